//! Ground as other tools really bake it, and props that stand right on it.

use underfoot::cell::{CellGrid, Moves};
use underfoot::geodata::{GridCell, HeightGrid, LayeredGrid, Sector};
use underfoot::prop::Prop;
use underfoot::{Aabb, Body, Space, Status, Vec3, World};

use crate::navmeshes::{quads, ramp};
use crate::sectors::world_of;

/// Nine cells a side, level at the origin's height, and open where `is_open` says.
fn grid(origin: [f32; 3], cell: f32, is_open: impl Fn(u32, u32) -> bool) -> HeightGrid {
    let mut grid = HeightGrid::builder(origin, cell, 9, 9).unwrap();
    grid.fill(|x, z| if is_open(x, z) { GridCell::walkable(origin[1]) } else { GridCell::BLOCKED })
        .unwrap();
    grid.build().unwrap()
}

#[test]
fn a_passage_of_one_cell_stays_open_in_a_grid_that_does_not_line_up() {
    for (shift, cell) in [(0.5, 1.0), (0.37, 1.0), (0.0, 1.1), (0.25, 1.5)] {
        let yard = Sector::new("yard", grid([0.0; 3], 1.0, |_, _| true));
        let lane = grid([9.0, 0.0, shift], cell, |x, z| z == 3 || x == 4);
        let world = world_of(vec![yard, Sector::new("lane", lane)]);
        let end = [9.0 + 4.5 * cell, 0.0, shift + 8.5 * cell];
        let status = world.reachable([1., 0., 1.], end, &world.default_body());
        assert_eq!(status, Ok(Status::Complete), "cells of {cell}, shifted by {shift}");
    }
}

#[test]
fn the_rounding_of_an_origin_closes_no_passage() {
    for first in [-1000.3, 777.7, 5000.1] {
        let [west, east] =
            [first, first + 2.7].map(|x| grid([x, 0., 0.], 0.3, |x, z| z == 3 || x == 4));
        let world = world_of(vec![Sector::new("west", west), Sector::new("east", east)]);
        let [from, to] = [1.35, 4.05].map(|x| [first + x, 0., 2.55]);
        assert_eq!(
            world.reachable(from, to, &world.default_body()),
            Ok(Status::Complete),
            "{first}"
        );
    }
}

#[test]
fn a_grid_has_no_say_outside_its_box() {
    let sector = |name, grid: HeightGrid, [from, to]: [f32; 2]| {
        Sector::new(name, grid).with_bounds(Aabb::new([from, -5., 0.], [to, 5., 9.]))
    };
    let west = sector("west", grid([0.0; 3], 1.0, |_, _| true), [0.0, 7.5]);
    let east = sector("east", grid([5.0, 0.25, 0.0], 1.0, |x, _| x > 0), [7.5, 14.0]);
    let world = world_of(vec![west, east]);
    let body = world.default_body();
    assert_eq!(world.walkable([6.5, 0., 4.], &body), Ok(true));
    assert_eq!(world.reachable([1., 0., 4.], [13., 0.25, 4.], &body), Ok(Status::Complete));
}

#[test]
fn the_floor_of_a_plain_grid_hides_the_sector_under_it() {
    let [cave, field] = [("cave", -20.0), ("field", 0.0)].map(|(name, y)| {
        let bounds = Aabb::new([0., y - 2., 0.], [9., y + 5., 9.]);
        Sector::new(name, grid([0., y, 0.], 1.0, |_, _| true)).with_bounds(bounds)
    });
    let world = world_of(vec![cave, field]);
    assert_eq!(world.line_of_sight([1., -19., 1.], [7., 1., 4.]), Ok(false));
    assert_eq!(world.line_of_sight([1., -1., 1.], [7., 1., 4.]), Ok(true));
}

#[test]
fn layers_that_nearly_coincide_are_one_floor() {
    let mut row = LayeredGrid::builder([0.0; 3], 1.0, 4, 1).unwrap();
    for (x, y) in [(0, 0.0), (1, 0.0), (1, 0.01), (2, 0.0), (2, 0.0), (3, 0.0)] {
        row.add_layer(x, 0, y).unwrap();
    }
    let row = row.build().unwrap();
    let status = row.reachable([0.5, 0., 0.5], [3.5, 0., 0.5], &row.default_body());
    assert_eq!(status, Ok(Status::Complete));
}

#[test]
fn upright_triangles_join_the_treads_of_a_stair() {
    let corners =
        [[0., 0.], [2., 0.], [2., 0.25], [4., 0.25], [4.0002, 0.5], [6., 0.5], [6., 3.], [8., 3.]];
    let parts = corners
        .windows(2)
        .map(|ends| ramp([ends[0][0], ends[1][0]], [ends[0][1], ends[1][1]], [0., 3.]));
    let (vertices, triangles): (Vec<_>, Vec<_>) = (0..)
        .zip(parts)
        .map(|(quad, corners)| {
            (corners.map(Vec3::from), [[0, 1, 2], [0, 2, 3]].map(|all| all.map(|by| 4 * quad + by)))
        })
        .unzip();
    let stair =
        underfoot::geodata::Navmesh::from_triangles(vertices.concat(), triangles.concat()).unwrap();
    let (foot, landing, roof) = ([1., 0., 1.], [5., 0.5, 2.], [7., 3., 1.]);
    for body in [stair.default_body(), Body::default()] {
        let path = stair.path(foot, landing, &body).unwrap();
        assert!(path.is_complete() && path.length() < 4.5, "{path:?}");
        assert_eq!(stair.reachable(foot, roof, &body), Ok(Status::Unreachable));
    }
    assert_eq!(stair.line_of_sight([1., 1., 1.], [5., 1.5, 2.]), Ok(true));
    // With no riser between them, they are two floors.
    let apart = quads(&[ramp([0., 2.], [0.; 2], [0., 3.]), ramp([2., 6.], [0.5; 2], [0., 3.])]);
    assert_eq!(apart.reachable(foot, landing, &apart.default_body()), Ok(Status::Unreachable));
}

#[test]
fn a_door_on_a_mask_stops_flight_and_sight_along_the_floor() {
    let mut cells = CellGrid::new([9, 1, 3]).unwrap();
    cells.fill_box([4, 0, 0], [4, 0, 1], true).unwrap();
    cells.fill_cost([6, 0], [6, 2], 3.0).unwrap();
    let crate_in_corner = Prop::cuboid(Aabb::new([0., 0., 0.], [1., 1., 1.]));
    let mut world = World::builder().cells(cells).prop(crate_in_corner).build().unwrap();
    let flight = |world: &World, to| world.cell_path([0, 0, 2], to, &Moves::fly()).unwrap();
    let sight = |world: &World| world.line_of_sight([0.5, 0., 2.5], [8.5, 0., 2.5]).unwrap();
    assert_eq!((flight(&world, [8, 0, 2]).cost(), sight(&world)), (10.0, true));
    assert_eq!(flight(&world, [0, 0, 0]).status(), Status::BadGoal);

    world.edit(|edit| edit.add(Prop::cuboid(Aabb::new([4., 0., 2.], [5., 2., 3.])))).unwrap();
    assert_eq!((flight(&world, [8, 0, 2]).status(), sight(&world)), (Status::Unreachable, false));
    world.edit(|edit| edit.cells()?.set_blocked([4, 0, 0], false)).unwrap();
    assert!(flight(&world, [8, 0, 2]).is_complete());
}

#[test]
fn a_box_made_from_a_cell_seals_sight_with_the_wall_beside_it_at_any_size() {
    for (size, x) in [0.3, 0.6, 1.0, 1.2].into_iter().flat_map(|it| (0..6).map(move |x| (it, x))) {
        let mut grid = CellGrid::new([8, 1, 3]).unwrap().placed([0.1, 0., 0.], [size; 3]).unwrap();
        grid.fill_box([x, 0, 1], [x, 0, 1], true).unwrap();
        let door = grid.cell_bounds([x + 1, 0, 1]);
        let world = World::builder().cells(grid).prop(Prop::cuboid(door)).build().unwrap();
        let [from, to] = [0.5, 2.5].map(|z| [door.min.x, 0.5 * size, z * size]);
        assert_eq!(world.line_of_sight(from, to), Ok(false), "beside {x} of size {size}");
    }
}

#[test]
fn a_box_seals_sight_with_a_grids_walls_as_another_wall_would() {
    crate::seeds::for_seeds(40, 1, |_, rng| {
        let mut grid = CellGrid::new([6, 1, 6]).unwrap();
        let mut cell = || [rng.i32(0..6), 0, rng.i32(0..6)];
        let (walls, doors) = ([(); 5].map(|()| cell()), [(); 5].map(|()| cell()));
        walls.into_iter().for_each(|at| grid.fill_box(at, at, true).unwrap());
        let boxes = doors.map(|[x, _, z]| [x as f32, z as f32]);
        let boxes = boxes.map(|[x, z]| Prop::cuboid(Aabb::new([x, 0., z], [x + 1., 3., z + 1.])));
        let apart = [World::builder().cells(grid.clone()), World::builder().props(boxes.clone())];
        let apart = apart.map(|builder| builder.build().unwrap());
        let both = World::builder().cells(grid.clone()).props(boxes).build().unwrap();
        doors.into_iter().for_each(|at| grid.fill_box(at, at, true).unwrap());
        let (walled, mut sealed) = (World::builder().cells(grid).build().unwrap(), 0);
        for _ in 0..400 {
            let mut half = || 0.5 * rng.u8(1..12) as f32;
            let [from, to] = [(); 2].map(|()| [half(), 1.0, half()]);
            let sees = |world: &World| from == to || world.line_of_sight(from, to).unwrap();
            assert_eq!(sees(&both), sees(&walled), "{from:?} to {to:?}, {walls:?} and {doors:?}");
            sealed += usize::from(!sees(&both) && apart.iter().all(sees));
        }
        sealed
    });
}

#[test]
fn a_box_elsewhere_leaves_a_flat_grid_heedless_of_height() {
    let far = Prop::cuboid(Aabb::new([4., 0., 2.], [5., 3., 3.]));
    let props = [far, Prop::cuboid(Aabb::new([0., 50., 0.], [1., 51., 1.]))];
    let world =
        World::builder().cells(CellGrid::new([5, 1, 3]).unwrap()).props(props).build().unwrap();
    let nearest = |at| world.nearest_standable(at, 1.0, &world.default_body()).unwrap();
    assert_eq!(nearest([0.5, 1.5, 0.5]), Some([0.5, 0.0, 0.5].into()));
    assert_eq!(nearest([4.5, 3.5, 2.5]), Some([4.5, 3.0, 2.5].into()));
}

#[test]
fn the_cells_of_a_navmesh_are_one_wide() {
    let mesh = quads(&[ramp([0., 8.], [0.; 2], [0., 4.])]);
    assert_eq!(mesh.cell_path([1, 0, 1], [6, 0, 1], &Moves::four()).unwrap().cost(), 5.0);
    assert_eq!(mesh.cell_bounds([6, 0, 1]), Aabb::new([6., 0., 1.], [7., 1., 2.]));
}
