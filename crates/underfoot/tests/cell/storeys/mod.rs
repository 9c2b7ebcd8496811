//! Cell searches on worlds, against Dijkstra's over the voxels themselves.

mod model;

use std::collections::BTreeSet;

use underfoot::cell::{CellGrid, Moves};
use underfoot::geodata::{Geodata, Sector};
use underfoot::prop::{Mesh, Prop};
use underfoot::voxel::{Block, GridOptions};
use underfoot::{
    Aabb, Area, Body, Cell, CellWalk, Scratch, Space, Status, Vec3, World, WorldBuilder,
};

use self::model::*;
use crate::for_seeds;

#[test]
fn paths_ranges_and_fields_equal_dijkstra_s_under_edits() {
    for_seeds(9, 40, |seed, rng| {
        let (mut world, mut model) = plain([1.0, 0.5, 1.0 / 3.0][seed as usize % 3], HALF);
        // With a prop in a tile, moves are walked over each of the bake's columns.
        let buried = Prop::cuboid(Aabb::new([-HALF as f32, 0.25, -9.0], [9.0, 0.5, 9.0]));
        let buried = Some(buried.with_traits(underfoot::Traits::PASSABLE.with_area(Area::new(1))));
        world
            .edit(|edit| buried.filter(|_| seed % 2 == 0).map(|it| edit.add(it)).transpose())
            .unwrap();
        let (height, step, count_rise) = (rng.i32(1..3), rng.i32(0..3), rng.bool());
        let (diagonals, cut_corners, blocked) =
            (rng.u8(..4) > 0, rng.u8(..3) == 0, BTreeSet::new());
        let mut rules = Rules { diagonals, cut_corners, count_rise, height, step, blocked };
        let mut checked = 0;
        for edits in [rng.usize(20..250), 1, 8, 1] {
            (0..edits).for_each(|_| model.edit(&mut world, rng, HALF));
            let above = model.solid.iter().map(|&[x, y, z]| [x, y + 1, z]);
            let floors: Vec<At> = above.filter(|&at| model.stands(&rules, at)).collect();
            let mut pick = || floors[rng.usize(..floors.len())];
            let from = pick();
            rules.blocked = (0..if edits == 8 { 200 } else { 0 }).map(|_| pick()).collect();
            rules.blocked.remove(&from);
            let (walk, moves) = (rules.walk(), |at| model.walks(&rules, at));
            let costs = dijkstra(from, moves);

            let goals: Vec<At> = (0..40).map(|_| pick()).collect();
            for &to in goals.iter().filter(|&to| !rules.blocked.contains(to)) {
                let (path, cost) =
                    (world.cell_path(from, to, &walk).unwrap(), costs.get(&to).copied());
                let status = if cost.is_some() { Status::Complete } else { Status::Unreachable };
                assert_eq!(
                    [path.status(), world.cell_reachable(from, to, &walk).unwrap()],
                    [status; 2]
                );
                assert_costs(path.is_complete().then_some(path.cost()), cost, (from, to, &rules));
                assert_costs(Some(path.cost()), Some(replay(path.cells(), moves)), (from, to));
                assert!(
                    cost.is_none()
                        || path.cells()[0] == from.into() && path.cells().ends_with(&[to.into()])
                );
                checked += usize::from(cost.is_some());
            }
            for few in [&goals[..3], &goals[..]] {
                let cells: Vec<Cell> = few.iter().map(|&goal| goal.into()).collect();
                let path = world.cell_path_to_nearest(from, &cells, &walk).unwrap();
                let least = few.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
                assert_costs(path.is_complete().then_some(path.cost()), least, (from, few));
                assert_eq!(
                    path,
                    Scratch::new().on(&world).cell_path_to_nearest(from, &cells, &walk).unwrap()
                );
            }
            let range = world.cell_range(from, 30.01, &walk).unwrap();
            for at in &floors {
                assert_costs(
                    range.cost_to(*at),
                    costs.get(at).copied().filter(|&it| it <= 30.01),
                    at,
                );
            }
            for &source in &goals[..2] {
                let field = world.cell_field(&[source.into()], f32::INFINITY, &walk).unwrap();
                assert_costs(field.cost(from), costs.get(&source).copied(), (from, source));
                assert_costs(
                    field.cost(from).or(Some(0.0)),
                    Some(replay(field.path_from(from).cells(), moves)),
                    source,
                );
            }
        }
        checked
    });
}

#[test]
fn flights_equal_dijkstra_s_within_the_extent_under_edits() {
    for_seeds(12, 10, |_, rng| {
        let ((mut world, mut model), mut checked) = (plain(1.0, 6), 0);
        for edits in [20, 1, 1, 0, 5, 1] {
            (0..edits).for_each(|_| model.edit(&mut world, rng, 6));
            if rng.u8(..4) == 0 {
                let (x, z) = (rng.i32(-8..8), rng.i32(-8..8));
                let post = Aabb::new(
                    [x, 9, z].map(|it| it as f32),
                    [x + 2, 11, z + 1].map(|it| it as f32),
                );
                world.edit(|edit| edit.add(Prop::cuboid(post))).unwrap();
                model.solid.extend(cells([x, 9, z], [x + 1, 10, z]));
            }
            let [from, to] = [(); 2].map(|()| [rng.i32(-8..8), rng.i32(-1..TOP), rng.i32(-8..8)]);
            let all = || model.solid.iter().chain([&from, &to]);
            let along = |axis: usize| all().map(move |at| at[axis]);
            let extent = [
                [0, 1, 2].map(|n| along(n).min().unwrap()),
                [0, 1, 2].map(|n| along(n).max().unwrap()),
            ];
            let path = world.cell_path(from, to, &Moves::fly()).unwrap();
            if let Some(end) = [from, to].iter().position(|end| model.solid.contains(end)) {
                assert_eq!(path.status(), [Status::BadStart, Status::BadGoal][end]);
                continue;
            }
            let moves = |at| model.flights(extent, at);
            let cost = dijkstra(from, moves).get(&to).copied();
            assert_costs(path.is_complete().then_some(path.cost()), cost, (from, to));
            assert_costs(Some(path.cost()), Some(replay(path.cells(), moves)), (from, to));
            checked += path.cells().len();
        }
        checked
    });
}

#[test]
fn a_bounded_grid_of_voxels_holds_a_flight_in() {
    let mut world = empty_world(GridOptions::chunked([5, 4, 3]), 1.0);
    let fly =
        |world: &World, to: At| world.cell_path([0, 0, 0], to, &Moves::fly()).unwrap().status();
    world.edit(|edit| edit.fill_box([2, 0, 0], [2, 2, 2], STONE)).unwrap();
    assert_eq!(
        [[4, 0, 0], [5, 0, 0]].map(|to| fly(&world, to)),
        [Status::Complete, Status::BadGoal]
    );
    world.edit(|edit| edit.fill_box([2, 3, 0], [2, 3, 2], STONE)).unwrap();
    assert_eq!(fly(&world, [4, 0, 0]), Status::Unreachable);
}

#[test]
fn a_thin_door_between_two_centres_shuts_the_way() {
    for moves in [Moves::four(), Moves::eight(), Moves::eight().cut_corners()] {
        let (mut world, _) = plain(1.0 / 12.0, 2);
        let status =
            |world: &World| world.cell_path([-2, 1, -2], [1, 1, 1], &moves).unwrap().status();
        assert_eq!(status(&world), Status::Complete);
        let door = Prop::cuboid(Aabb::new([-0.05, 1.0, -2.0], [0.05, 2.5, 2.0])).with_name("door");
        let open = world.snapshot();
        world.edit(|edit| edit.add(door)).unwrap();
        assert_eq!([status(&world), status(&open.fork())], [Status::Unreachable, Status::Complete]);
        let door = world.prop_named("door").unwrap();
        world.edit(|edit| edit.remove(door)).unwrap();
        assert_eq!(status(&world), Status::Complete);
    }
}

#[test]
fn body_2_corners_that_touch_are_passed_only_by_cutting() {
    for cell in [1.0, 0.25] {
        for flip in [0, -1] {
            let (mut world, _) = plain(cell, 3);
            let at = |x: i32, y, z| [x ^ flip, y, z];
            for [x, z] in cells([0, 0, 0], [2, 0, 2]).flat_map(|[x, _, z]| [[x, z - 3], [x - 3, z]])
            {
                world.edit(|edit| edit.fill_box(at(x, 1, z), at(x, 3, z), STONE)).unwrap();
            }
            world
                .edit(|edit| edit.add(Prop::cuboid(Aabb::new([-1., 9., -1.], [1., 10., 1.]))))
                .unwrap();
            let path = |moves| world.cell_path(at(-2, 1, -2), at(1, 1, 1), &moves).unwrap();
            assert_eq!(path(Moves::eight()).status(), Status::Unreachable);
            assert_eq!(path(Moves::eight().cut_corners()).cells().len(), 4);
        }
    }
}

#[test]
fn a_wide_unit_needs_a_wide_gap_and_areas_set_the_price() {
    let (mut world, _) = plain(1.0, 6);
    world.edit(|edit| edit.fill_box([0, 1, -6], [0, 3, 3], STONE)).unwrap();
    world.edit(|edit| edit.fill_box([0, 1, -3], [0, 2, -3], Block::EMPTY)).unwrap();
    let cost = |world: &World, size: i32| {
        let moves = Moves::four().size([size, 1, size]);
        let path = world.cell_path([-4, 1, -3], [2, 1, -3], &moves).unwrap();
        assert_eq!(world.cell_reachable([-4, 1, -3], [2, 1, -3], &moves).unwrap(), path.status());
        path.is_complete().then_some(path.cost())
    };
    assert_eq!([1, 2, 3].map(|size| cost(&world, size)), [Some(6.0), Some(20.0), None]);
    world.edit(|edit| edit.define_area(Area::GROUND, "mud", 2.0)).unwrap();
    assert_eq!(cost(&world, 1), Some(12.0));
}

#[test]
fn on_a_mesh_cells_are_bake_columns_and_lead_back_to_points() {
    let corners = [[0., 0., 0.], [0., 0., 2.], [8., 4., 2.], [8., 4., 0.]].map(Vec3::from);
    let ramp = Prop::mesh(Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]).unwrap());
    let world = World::builder().prop(ramp).cell(0.5).build().unwrap();
    let walk = CellWalk::new(Moves::eight()).count_rise();
    let under = |at: [f32; 3]| world.cell_under(at, &walk).unwrap();
    let [from, to] = [[0.3, 0.2, 1.2], [7.9, 9.0, 1.2]].map(|at| under(at).unwrap());
    assert_eq!([from, to], [[0, 0, 2].into(), [15, 7, 2].into()]);
    assert_eq!([under([7.0, 0.0, 1.0]), under([1e30, 0.0, 1.0])], [None; 2]);

    let path = world.cell_path(from, to, &walk).unwrap();
    assert!((path.cost() - 15.0 * 1.25_f32.sqrt()).abs() < 1e-3);
    for &cell in path.cells() {
        let point = world.cell_point(cell, &walk).unwrap().unwrap();
        assert!((point.y - point.x / 2.0).abs() < 1e-4 && world.cell_bounds(cell).contains(point));
    }
    for far in [[15, 0, 2], [i32::MAX, 0, i32::MIN]] {
        assert_eq!(world.cell_path(from, far, &walk).unwrap().status(), Status::BadGoal);
    }
    let slow = CellWalk::new(Moves::eight()).body(&Body::default().slope(20.0));
    assert_eq!(world.cell_path(from, to, &slow).unwrap().status(), Status::BadStart);
    assert!(world.cell_path(from, to, &Moves::hex()).is_err());
    assert!(world.cell_path(from, to, &slow.body(&Body::new(0.0, f32::NAN))).is_err());
    // A sheet has no inside, but leaves no gap.
    assert_eq!(
        world.cell_reachable([1, 7, 1], [14, 0, 1], &Moves::fly()).unwrap(),
        Status::Unreachable
    );
}

#[test]
fn a_grid_under_a_prop_keeps_its_own_answers_with_walls_and_one_way_exits() {
    for_seeds(24, 20, |seed, rng| {
        let mut grid = CellGrid::between([-HALF, 0, -4], [8, 0, 9]).unwrap();
        let all: Vec<At> = cells(grid.min().into(), grid.max().into()).collect();
        for &[x, y, z] in &all {
            let next = if rng.bool() { [x + 1, y, z] } else { [x, y, z + 1] };
            let ends = if rng.bool() { [[x, y, z], next] } else { [next, [x, y, z]] };
            // An edge off the grid is refused. A world has no walls beside blocked cells to round.
            _ = match rng.u8(..12) {
                0 if seed % 2 == 0 => grid.set_blocked([x, y, z], true),
                1 => grid.set_cost(x, z, 3.0),
                2..=5 => grid.set_wall(ends[0], ends[1], true),
                6..=8 if seed % 3 == 0 => grid.set_exit(ends[0], ends[1], false),
                _ => Ok(()),
            };
        }
        let cloud = Prop::cuboid(Aabb::new([0.0, 9.0, 0.0], [1.0, 10.0, 1.0]));
        let builder = World::builder().cells(grid.clone()).cell([1.0, 0.5][rng.usize(..2)]);
        let world = builder.prop(cloud).build().unwrap();
        let diagonals = if seed % 2 == 0 { Moves::eight() } else { Moves::eight().cut_corners() };
        let mut found = 0;
        for moves in [Moves::four(), diagonals].iter().cycle().take(80) {
            let [from, to] = [(); 2].map(|()| all[rng.usize(..all.len())]);
            let [ours, theirs] =
                [world.cell_path(from, to, moves), grid.path(from, to, moves)].map(Result::unwrap);
            assert_eq!(
                [ours.status(), world.cell_reachable(from, to, moves).unwrap()],
                [theirs.status(); 2]
            );
            assert_costs(Some(ours.cost()), Some(theirs.cost().into()), (from, to, moves));
            found += usize::from(ours.is_complete());
        }
        found
    });
}

#[test]
fn a_route_that_may_lie_in_a_sector_that_is_not_loaded_says_so() {
    let ground = |x: i32| {
        let mut grid = CellGrid::between([x, 0, 0], [x + 39, 0, 3]).unwrap();
        grid.fill_box([90, 0, 0], [90, 0, 3], true).unwrap();
        Geodata::from_cells(grid).unwrap()
    };
    let sector = |x: i32| Sector::new(&x.to_string(), ground(x));
    let builder = [0, 40, 80].map(sector).into_iter().fold(World::builder(), WorldBuilder::sector);
    let mut world = builder.build().unwrap();
    let statuses = |world: &World| {
        [50, 85, 95].map(|x| {
            let status = world.cell_path([1, 0, 1], [x, 0, 1], &Moves::eight()).unwrap().status();
            assert_eq!(
                world.cell_reachable([1, 0, 1], [x, 0, 1], &Moves::eight()).unwrap(),
                status
            );
            status
        })
    };
    assert_eq!(statuses(&world), [Status::Complete, Status::Complete, Status::Unreachable]);
    world.edit(|edit| edit.unload_sector("40")).unwrap();
    assert_eq!(statuses(&world), [Status::NotLoaded, Status::NotLoaded, Status::Unreachable]);
}
