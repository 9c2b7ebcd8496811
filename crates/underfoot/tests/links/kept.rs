//! What is cached, prepared or carried through edits never shows in an answer.

use underfoot::voxel::{Block, BlockType};
use underfoot::{
    Body, Edit, Link, Path, Result, Scratch, SegmentKind, Snapshot, Space, Status, Walk, World,
};

use crate::seeds::for_seeds_and;
use crate::worlds::{Level, STONE, between, block, one_of, stances};

fn meddle(edit: &mut Edit, rng: &mut fastrand::Rng, ladder: Block) -> Result<()> {
    let [x, y, z] = [rng.i32(-8..8), rng.i32(-1..3), rng.i32(-8..8)];
    let at = [x, y, z].map(|cell| cell as f32 + rng.f32());
    match rng.u8(..6) {
        0 => edit.fill_box([x, 0, z], [x, rng.i32(2..7), z], ladder),
        1 => edit.fill_box([x, y, z], [x + rng.i32(0..3), y + 2, z + 1], STONE),
        2 => edit.fill_box([x, y - 2, z], [x + 1, y + 1, z + rng.i32(0..5)], Block::EMPTY),
        3 => edit.add(block(at, [at[0] + 0.02, at[1] + 1.0, at[2] + 4.0])).map(drop),
        4 => edit.add_link(Link::one_way([at[0], 0.0, at[2]], [at[2], y as f32, at[0]])).map(drop),
        _ => edit.set([x, y, z], one_of(rng, &[STONE, Block::EMPTY])),
    }
}

/// Whether an end of one of a path's links is at another height in two versions, or the way between
/// them has another cost. Such a path can still be walked, but its cost has changed.
fn has_reshaped_link(path: &Path, body: &Body, versions: [&Snapshot; 2]) -> bool {
    path.segments().filter(|segment| segment.kind() != SegmentKind::Walk).any(|link| {
        let [old, new] = versions.map(|version| {
            let way = version.path(link.from(), link.to(), &Walk::new(body).exact()).unwrap();
            (way.points().first().copied(), way.points().last().copied(), way.cost())
        });
        old != new
    })
}

#[test]
fn edited_and_prepared_worlds_answer_as_fresh_ones() {
    for_seeds_and(24, &[70], 100, |seed, rng| {
        let level = Level { tile_cells: 8, ..Level::any(seed, rng) };
        let body =
            level.body(rng).drop(between(rng, 1.0, 4.0)).jump(one_of(rng, &[0.0, 2.0])).climb(true);
        let mut world = level.build();
        let kind = BlockType::new("ladder").with_climbable(true);
        world.edit(|edit| edit.voxels().add_block(kind)).unwrap();
        let ladder = world.voxels().block("ladder").unwrap();
        let mut prepared = world.fork();
        prepared.prepare(&body).unwrap();
        let (mut held, mut checked) = (Vec::<Path>::new(), 0);
        for _ in 0..8 {
            let (mut same, before) = (rng.clone(), world.snapshot());
            let changes = world.edit(|edit| meddle(edit, rng, ladder)).unwrap();
            prepared.edit(|edit| meddle(edit, &mut same, ladder)).unwrap();
            for path in held.drain(..) {
                let (affected, valid) = (changes.affects(&path), world.is_valid(&path));
                assert!(affected || valid, "{path:?}");
                assert!(
                    !(affected && valid) || has_reshaped_link(&path, &body, [&before, &world]),
                    "{path:?}"
                );
            }
            let fresh = World::from_bytes(&world.to_bytes()).unwrap();
            for pair in stances(&fresh, &body, rng, 20).windows(2) {
                let path = fresh.path(pair[0], pair[1], &body).unwrap();
                assert_eq!(world.path(pair[0], pair[1], &body).unwrap(), path);
                let known = prepared.path(pair[0], pair[1], &body).unwrap();
                assert_eq!(known.points(), path.points());
                let flooded = world.reachable(pair[0], pair[1], &body).unwrap();
                let known =
                    prepared.reachable(pair[0], pair[1], &Walk::new(&body).budget(0)).unwrap();
                assert_eq!([flooded, known], [path.status(); 2]);
                held.extend(path.is_complete().then_some(path));
                checked += 1;
            }
        }
        checked
    });
}

#[test]
fn a_flood_costs_about_twice_the_smaller_side_whichever_way_the_drops_lead() {
    let plain = block([0.0, -1.0, 0.0], [400.0, 0.0, 400.0]);
    let (pillar, body) =
        (block([50.0, 0.0, 50.0], [54.0, 3.0, 54.0]), crate::worlds::PERSON.drop(3.0));
    let world = World::builder().cell(0.25).props([plain, pillar]).build().unwrap();
    let (top, far) = ([52.0, 3.0, 52.0], [390.0, 0.0, 390.0]);
    assert_eq!(
        world.reachable(far, top, &Walk::new(&body).budget(8)).unwrap(),
        Status::Unreachable
    );
    assert!(world.path(far, top, &body).unwrap().steps() < 110);
    assert!(world.path(top, far, &body).unwrap().is_complete());
}

#[test]
fn queries_over_links_allocate_nothing_once_warm() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let (mut world, body) = (Level::voxels(rng).build(), crate::worlds::PERSON.drop(3.0).jump(1.0));
    let places = stances(&world, &body, rng, 40);
    crate::add_link(&mut world, Link::two_way(places[0], places[1]).with_cost(0.5));
    let (mut scratch, mut path, mut followed) = (Scratch::new(), Path::default(), Path::default());
    let mut ask = |world: &World| {
        let (space, mut linked) = (scratch.on(world), 0);
        let counted = allocation_counter::measure(|| {
            for pair in places.windows(2) {
                space.path_into(pair[0], pair[1], &Walk::new(&body).partial(), &mut path).unwrap();
                space.follow_ground_into(&path, &mut followed);
                space.reachable(pair[0], pair[1], &body).unwrap();
                linked += usize::from(space.is_valid(&path) && path.takes_links());
            }
        });
        assert!(linked > 0);
        counted.count_total
    };
    assert!(ask(&world) > 0 && ask(&world) == 0);
    world.prepare(&body).unwrap();
    assert!(ask(&world) > 0 && ask(&world) == 0);
}
