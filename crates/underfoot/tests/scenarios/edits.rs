use std::sync::atomic::{AtomicBool, Ordering};

use underfoot::Transform;
use underfoot::voxel::{Block, BlockType};

use super::*;

#[test]
fn edit_1_closing_a_door() {
    for mut world in
        worlds(room(10.0, 4.0, [0.0..1.5, 2.5..4.0].map(|z| block(4.0..5.0, 0.0..3.0, z))))
    {
        let (from, to) = ([1.0, 0.0, 2.0], [9.0, 0.0, 2.0]);
        let through = assert_straight(&world, from, to, &PERSON, 8.0);
        let aside = world.path([1.0, 0.0, 1.0], [3.0, 0.0, 3.0], &PERSON).unwrap();
        let door = || block(4.0..5.0, 0.0..3.0, 1.5..2.5);
        let changes = world.edit(|edit| edit.add(door()).and(edit.add(door()))).unwrap();
        assert!(changes.affects(&through) && !changes.affects(&aside));
        for &id in changes.added() {
            assert_cut_off(&world, from, to, &PERSON);
            assert!(!world.line_of_sight([1.0, 1.6, 2.0], [9.0, 1.6, 2.0]).unwrap());
            assert!(!world.is_valid(&through) && world.is_valid(&aside));
            world.edit(|edit| edit.remove(id)).unwrap();
        }
        assert_eq!(changes.added().len(), 2);
        assert_eq!(world.path(from, to, &PERSON).unwrap(), through);
        assert!(
            world.is_valid(&through)
                && world.line_of_sight([1.0, 1.6, 2.0], [9.0, 1.6, 2.0]).unwrap()
        );
    }
}

#[test]
fn edit_2_one_huge_edit_and_many_small_ones() {
    let mut world = World::builder().cell(0.25).props(room(64.0, 64.0, [])).build().unwrap();
    world.prepare(&PERSON).unwrap();
    let centres = |cells: std::iter::StepBy<std::ops::Range<u8>>| {
        cells.clone().flat_map(move |x| {
            cells.clone().map(move |z| [f32::from(x) + 0.5, 0.0, f32::from(z) + 0.5])
        })
    };
    let slab =
        world.edit(|edit| edit.add(block(8.0..56.0, 0.0..3.0, 8.0..56.0))).unwrap().added()[0];
    assert!(centres((8..56).step_by(1)).all(|at| !world.walkable(at, &PERSON).unwrap()));
    world.edit(|edit| edit.remove(slab)).unwrap();
    assert!(centres((8..56).step_by(1)).all(|at| world.walkable(at, &PERSON).unwrap()));
    let post = |[x, _, z]: [f32; 3]| block(x - 0.5..x + 0.5, 0.0..3.0, z - 0.5..z + 0.5);
    world
        .edit(|edit| centres((0..64).step_by(2)).try_for_each(|at| edit.add(post(at)).map(drop)))
        .unwrap();
    assert!(centres((0..64).step_by(2)).all(|at| !world.walkable(at, &PERSON).unwrap()));
    assert_straight(&world, [0.5, 0.0, 1.5], [63.5, 0.0, 1.5], &PERSON, 63.0);
}

#[test]
fn race_1_one_door_is_always_open() {
    let wall = [0.0..1.0, 2.0..6.0, 7.0..8.0].map(|z| block(4.0..5.0, 0.0..3.0, z));
    let mut world = World::builder().cell(0.25).props(room(10.0, 8.0, wall)).build().unwrap();
    let plug = world.edit(|edit| edit.add(block(4.0..5.0, 0.0..3.0, 1.0..2.0))).unwrap().added()[0];
    let (reader, done) = (world.reader(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    let now = reader.snapshot();
                    let path =
                        assert_shortest(&now, [1.0, 0.0, 4.0], [8.0, 0.0, 4.0], &PERSON, 8.59);
                    assert_eq!(path.points()[1].z > 4.0, now.version() % 2 == 1);
                    std::thread::yield_now();
                }
            });
        }
        for turn in 0..10_000 {
            world
                .edit(|edit| {
                    edit.place(plug, Transform::translation([0.0, 0.0, [5.0, 0.0][turn % 2]]))
                })
                .unwrap();
        }
        done.store(true, Ordering::Relaxed);
    });
}

#[test]
fn a_fork_has_its_own_doors_and_a_search_keeps_the_world_it_began_with() {
    let world = World::builder()
        .props(room(30.0, 6.0, [block(9.0..10.0, 0.0..3.0, 0.0..4.0)]))
        .build()
        .unwrap();
    let (from, to, mut fork) = ([1.0, 0.0, 1.0], [29.0, 0.0, 1.0], world.fork());
    let mut search = fork.begin_path(from, to, &PERSON).unwrap();
    assert_eq!(search.resume(1), Status::BudgetSpent);
    fork.edit(|edit| edit.add(block(9.0..10.0, 0.0..3.0, 4.0..6.0))).unwrap();
    assert_cut_off(&fork, from, to, &PERSON);
    while search.resume(1) == Status::BudgetSpent {}
    assert_eq!(search.into_path(), world.path(from, to, &PERSON).unwrap());
}

#[test]
fn a_kinematic_prop_answers_rays_and_heights_but_is_not_baked() {
    let mut world = World::builder().props(room(10.0, 4.0, [])).build().unwrap();
    let lift = world
        .edit(|edit| edit.add(block(4.0..6.0, 0.0..1.0, 0.0..4.0).kinematic()))
        .unwrap()
        .added()[0];
    let path = assert_straight(&world, [1.0, 0.0, 2.0], [9.0, 0.0, 2.0], &PERSON, 8.0);
    assert!(
        !world
            .edit(|edit| edit.place(lift, Transform::translation([0.0, 1.0, 0.0])))
            .unwrap()
            .affects(&path)
    );
    let under = world.ground_below([5.0, 5.0, 2.0]).unwrap().unwrap();
    assert_eq!((under.prop(), under.point().y), (Some(lift), 2.0));
    assert!(!world.line_of_sight([1.0, 1.6, 2.0], [9.0, 1.6, 2.0]).unwrap());
}

#[test]
fn digging_opens_a_way_and_names_the_chunks_to_redraw() {
    let mut world = World::new();
    world
        .edit(|edit| {
            let stone = edit.voxels().add_block(BlockType::new("stone"))?;
            edit.fill_box([-8, -1, 0], [8, -1, 4], stone)?;
            edit.fill_box([2, 0, 0], [2, 3, 4], stone)
        })
        .unwrap();
    let (from, to, snug) = ([-5.5, 0.0, 2.5], [6.5, 0.0, 2.5], Body::new(0.5, 2.0));
    assert_cut_off(&world, from, to, &snug);
    let changes = world.edit(|edit| edit.fill_box([2, 0, 2], [2, 1, 2], Block::EMPTY)).unwrap();
    assert_eq!(changes.chunks(), [[0, -1, 0].into(), [0, 0, 0].into()]);
    assert_straight(&world, from, to, &snug, 12.0);
    assert_cut_off(&world, from, to, &Body::new(0.51, 2.0));
}

#[test]
fn the_ids_of_a_dropped_edit_can_be_kept_from_the_next() {
    let mut world = World::builder().props(room(10.0, 4.0, [])).build().unwrap();
    let (mut dropped, mut next) = (world.begin_edit(), world.begin_edit());
    let stale = dropped.add(block(4.0..5.0, 0.0..3.0, 0.0..4.0)).unwrap();
    next.skip_ids_of(&dropped);
    let id = next.add(block(4.0..5.0, 0.0..3.0, 0.0..1.0)).unwrap();
    assert_eq!(world.commit(next).unwrap().added(), [id]);
    assert!(world.prop(stale).is_err() && world.prop(id).is_ok());
}

#[test]
fn a_staged_edit_is_unseen_until_committed_and_refused_once_outdated() {
    let mut world = World::builder().props(room(10.0, 4.0, [])).build().unwrap();
    let (from, to) = ([1.0, 0.0, 2.0], [9.0, 0.0, 2.0]);
    let (mut shutting, outdated) = (world.begin_edit(), world.begin_edit());
    let wall = shutting.add(block(4.0..5.0, 0.0..3.0, 0.0..4.0)).unwrap();
    assert_straight(&world, from, to, &PERSON, 8.0);

    assert_eq!(world.commit(shutting).unwrap().added(), [wall]);
    assert_cut_off(&world, from, to, &PERSON);
    assert!(world.commit(outdated).unwrap_err().to_string().contains("has changed"));
    assert!(world.commit(World::new().begin_edit()).is_err());
    assert_cut_off(&world, from, to, &PERSON);
}

#[test]
fn changes_since_a_snapshot_span_many_edits_and_go_either_way() {
    let mut grid = underfoot::voxel::VoxelGrid::unbounded(1.0).unwrap();
    let stone = grid.add_block(underfoot::voxel::BlockType::new("stone")).unwrap();
    grid.fill_box([0, -1, 0], [99, -1, 9], stone).unwrap();
    let mut world = World::builder().voxels(grid).build().unwrap();
    let start = world.snapshot();
    let [west, middle, east] =
        [4.0, 40.0, 70.0].map(|x| world.path([x, 0.0, 5.0], [x + 8.0, 0.0, 5.0], &PERSON).unwrap());

    world.edit(|edit| edit.fill_box([8, 0, 1], [8, 3, 8], stone)).unwrap();
    let wall = world.edit(|edit| edit.add(block(44.0..45.0, 0.0..3.0, 0.0..10.0))).unwrap();
    world.edit(|edit| edit.remove(wall.added()[0])).unwrap();
    let gate = world.edit(|edit| edit.add(block(74.0..75.0, 0.0..3.0, 0.0..10.0))).unwrap();
    let since = world.changes_since(&start).unwrap();
    assert_eq!([&west, &middle, &east].map(|path| since.affects(path)), [true, false, true]);
    assert_eq!(since.added(), gate.added());
    assert_eq!(since.chunks(), [[0, -1, 0].into(), [0, 0, 0].into()]);

    let (edited, refused) = (world.snapshot(), world.path([70., 0., 5.], [78., 0., 5.], &PERSON));
    let refused = refused.unwrap();
    assert!(!world.changes_since(&edited).unwrap().affects(&refused));
    world.restore(&start);
    let undone = world.changes_since(&edited).unwrap();
    assert!(undone.affects(&refused) && undone.added().is_empty());
    assert_eq!(undone.chunks(), since.chunks());
    assert!(world.changes_since(&World::new()).is_err());
}

#[test]
fn a_path_is_affected_by_any_change_in_its_cost_and_by_no_paint_beside_it() {
    let mut world = World::builder().props(room(20.0, 10.0, [])).build().unwrap();
    let paint = |world: &mut World, [x, z]: [[f32; 2]; 2], cost| {
        world.edit(|edit| edit.paint_column_cost([x[0], z[0]], [x[1], z[1]], cost)).unwrap()
    };
    let path = world.path([1.0, 0.0, 1.0], [19.0, 0.0, 3.0], &PERSON).unwrap();
    // After the first, none of these changes the lowest or the highest rate on the way.
    for (x, cost) in [([0.0, 2.0], 50.0), ([6.0, 16.0], 50.0), ([6.0, 7.0], 1.0), ([9.0, 9.5], 7.0)]
    {
        assert!(paint(&mut world, [x, [0.0, 10.0]], cost).affects(&path), "{x:?} at {cost}");
        for start in [1.0, 4.0, 8.25, 15.0] {
            let beside = [[start, start + 1.5], [3.25, 3.5]];
            assert!(!paint(&mut world, beside, cost + 1.0).affects(&path), "{beside:?}");
        }
    }
}
