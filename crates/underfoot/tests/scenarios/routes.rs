use underfoot::Effort;
use underfoot::geodata::{Geodata, Sector};
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{Area, Goal, Traits, Transform, Walk};

use super::*;

#[test]
fn detour_1_clutter_elsewhere() {
    let posts = (1..=8).map(|k| block(4.0 * k as f32..4.0 * k as f32 + 1.0, 0.0..3.0, 30.0..31.0));
    for world in worlds(room(40.0, 40.0, posts.chain([block(19.0..21.0, 0.0..3.0, 19.0..25.0)]))) {
        assert_straight(&world, [2.0, 0.0, 3.0], [38.0, 0.0, 18.0], &PERSON, 39.0);
        assert_straight(&world, [38.0, 0.0, 18.0], [2.0, 0.0, 3.0], &PERSON, 39.0);
        assert_shortest(&world, [14.0, 0.0, 20.0], [26.0, 0.0, 20.0], &PERSON, 12.33);
        assert_shortest(&world, [26.0, 0.0, 20.0], [14.0, 0.0, 20.0], &PERSON, 12.33);
    }
}

#[test]
fn seam_1_a_door_on_a_tile_corner() {
    let props = room(
        37.0,
        21.0,
        [block(16.0..17.0, 0.0..3.0, 0.0..15.0), block(16.0..17.0, 0.0..3.0, 16.0..21.0)],
    );
    let check = |world: &World, by: Vec3| {
        let moved = |point: [f32; 3]| (Vec3::from(point) + by).to_array();
        assert_straight(world, moved([1.0, 0.0, 15.5]), moved([36.0, 0.0, 15.5]), &PERSON, 35.0);
        assert_cut_off(world, moved([1.0, 0.0, 15.5]), moved([36.0, 0.0, 15.5]), &LARGE);
        assert!(world.walkable(moved([36.5, 0.0, 20.5]), &PERSON).unwrap());
    };
    for by in [[0.0; 3], [-1000.0, -64.0, -1000.0], [100_000.0, 0.0, 100_000.0]] {
        let moved =
            || props.iter().map(|prop| prop.clone().with_transform(Transform::translation(by)));
        for (cell, tile) in [(0.25, 32), (0.25, 64), (0.5, 64), (1.0, 8), (1.0 / 12.0, 64)] {
            check(
                &World::builder().cell(cell).tile_cells(tile).props(moved()).build().unwrap(),
                by.into(),
            );
        }
        // Two sectors that meet at x = 16, through the door.
        let level = World::builder().cell(0.25).origin([by[0] + 16.0, by[2] - 8.0]).props(moved());
        let cut = level.cut(32.0).unwrap();
        let mut world = cut.frame().unwrap();
        for sector in cut.sectors() {
            let file = cut.input(sector.name()).unwrap().bake(Effort::new()).unwrap();
            let ground = Geodata::from_world(&World::from_bytes(&file).unwrap()).unwrap();
            world.edit(|edit| edit.add_sector(Sector::new(sector.name(), ground))).unwrap();
        }
        assert_eq!(world.sectors().len(), 2);
        check(&world, by.into());
        let mut grid = VoxelGrid::unbounded(1.0).unwrap();
        let stone = grid.add_block(BlockType::new("stone")).unwrap();
        for Aabb { min, max } in moved().filter_map(|prop| prop.bounds()) {
            grid.fill_box(
                min.to_array().map(|at| at as i32),
                max.to_array().map(|at| at as i32 - 1),
                stone,
            )
            .unwrap();
        }
        check(&World::builder().voxels(grid).build().unwrap(), by.into());
    }
}

#[test]
fn stall_1_a_pen_in_a_field() {
    let pen = || {
        let ends = [500.0..501.0, 505.0..506.0];
        let along = ends.clone().map(|z| block(500.0..506.0, 0.0..3.0, z));
        along.into_iter().chain(ends.map(|x| block(x, 0.0..3.0, 501.0..505.0)))
    };
    let field =
        |side: f32| World::builder().cell(0.25).props(room(side, side, pen())).build().unwrap();
    let (mut world, from, goal) = (field(1024.0), [10.0, 0.0, 503.0], [503.0, 0.0, 503.0]);
    let [wide, narrow] =
        [&world, &field(512.0)].map(|world| world.path(from, goal, &PERSON).unwrap());
    assert_eq!([wide.status(), narrow.status()], [Status::Unreachable; 2]);
    assert!(wide.steps() <= 2 * narrow.steps() && wide.steps() < 200, "{} steps", wide.steps());

    let partial = Walk::new(&PERSON).partial();
    let path = world.path(from, goal, &partial).unwrap();
    assert_eq!((path.status(), path.points().len()), (Status::Partial, 2));
    assert_at(path.points()[1], [499.7, 0.0, 503.0]);
    assert_near(path.length(), 489.7);

    let path = world.path(from, Goal::within(goal, 3.5), &PERSON).unwrap();
    assert_eq!(path.status(), Status::Complete);
    assert_at(*path.points().last().unwrap(), [499.5, 0.0, 503.0]);
    let gap = world.closest_gap(from, goal, &PERSON).unwrap().unwrap();
    assert_near(gap.distance(), 1.6);

    world.edit(|edit| edit.paint_column_cost([490.0, 490.0], [516.0, 516.0], 5.0)).unwrap();
    let path = world.path(from, goal, &partial).unwrap();
    assert_eq!(path.status(), Status::Partial);
    assert_near(path.points().last().unwrap().distance(goal.into()), 3.3);
}

#[test]
fn costs_bend_a_path_and_leave_the_bridge_above_alone() {
    const MUD: Area = Area::new(1);
    for mut world in worlds(room(20.0, 12.0, [block(0.0..20.0, 3.0..3.25, 0.0..4.0)])) {
        let (from, to, on_bridge) =
            ([1.0, 0.0, 2.0], [19.0, 0.0, 2.0], [[1.0, 3.25, 2.0], [19.0, 3.25, 2.0]]);
        world.edit(|edit| edit.paint_area(bounds(9.0..11.0, -0.5..0.5, 0.0..8.0), MUD)).unwrap();
        assert_straight(&world, from, to, &PERSON, 18.0);
        assert_near(world.path(from, to, &Walk::new(&PERSON).cost(MUD, 2.0)).unwrap().cost(), 20.0);
        // Round by (9, 8) and (11, 8): two sides of 10 and the 2 between.
        for walk in [
            Walk::new(&PERSON).cost(MUD, 9.0),
            Walk::new(&PERSON).forbid(MUD),
            Walk::new(&PERSON).forbid(MUD).exact(),
        ] {
            let cost = world.path(from, to, &walk).unwrap().cost();
            assert!((21.99..22.0 * 1.03).contains(&cost), "{cost} for {walk:?}");
            assert_near(world.path(on_bridge[0], on_bridge[1], &walk).unwrap().cost(), 18.0);
        }
        world.edit(|edit| edit.define_area(MUD, "mud", 2.0)).unwrap();
        assert_near(world.path(from, to, &PERSON).unwrap().cost(), 20.0);
        assert_near(world.path(from, to, &Walk::new(&PERSON).cost(MUD, 0.2)).unwrap().cost(), 18.0);
        world.edit(|edit| edit.paint_column_cost([4.0, 0.0], [5.0, 12.0], 3.0)).unwrap();
        assert_near(world.path(on_bridge[0], on_bridge[1], &PERSON).unwrap().cost(), 20.0);
    }
}

#[test]
fn water_lends_its_area_to_the_floor_inside_it() {
    const WATER: Area = Area::new(7);
    let pool = block(4.0..6.0, 0.0..1.0, 0.0..4.0).with_traits(Traits::PASSABLE.with_area(WATER));
    for world in worlds(room(10.0, 4.0, [pool])) {
        let (from, to, dry) = ([1.0, 0.0, 2.0], [9.0, 0.0, 2.0], Walk::new(&PERSON).forbid(WATER));
        assert_straight(&world, from, to, &PERSON, 8.0);
        assert_eq!(world.path(from, to, &dry).unwrap().status(), Status::Unreachable);
        assert_eq!(world.reachable(from, to, &dry).unwrap(), Status::Unreachable);
        assert_eq!(world.why_not([5.0, 0.0, 2.0], &dry).unwrap().unwrap().name(), "forbidden");
    }
}

#[test]
fn the_nearest_goal_is_the_nearest_by_path() {
    for world in worlds(room(20.0, 10.0, [block(4.0..5.0, 0.0..3.0, 0.0..9.0)])) {
        let goals =
            [[3.0, 0.0, 1.0], [4.5, 0.0, 4.0], [13.0, 0.0, 1.0], [19.0, 0.0, 9.0]].map(Vec3::from);
        let path = world.path([6.0, 0.0, 1.0], Goal::nearest_of(&goals), &PERSON).unwrap();
        assert_eq!((path.status(), path.goal_index()), (Status::Complete, Some(2)));
        assert_near(path.length(), 7.0);
        assert_eq!(
            world.path([6.0, 0.0, 1.0], Goal::nearest_of(&[]), &PERSON).unwrap().status(),
            Status::BadGoal
        );
    }
}
