use underfoot::cell::{CellGrid, HexStyle};
use underfoot::geodata::{Geodata, GridCell, HeightGrid, LayeredGrid, Navmesh, Sector};
use underfoot::{Aabb, Body, Effort, Ray, Result, Space, Vec3, World};

use crate::navmeshes::{quads, ramp};

#[track_caller]
fn refused<T>(result: Result<T>, cause: &str) {
    let error = result.err().expect("it was accepted").to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn bad_ground_names_its_cause() {
    refused(HeightGrid::builder([0.; 3], 0.0, 4, 4), "cell size is 0");
    refused(HeightGrid::builder([f32::NAN; 3], 1.0, 4, 4), "origin");
    refused(HeightGrid::builder([0.; 3], 1.0, 0, 4), "needs a cell");
    refused(LayeredGrid::builder([0.; 3], 1.0, u32::MAX, u32::MAX), "limit");
    let mut grid = HeightGrid::builder([0.; 3], 1.0, 4, 4).unwrap();
    refused(grid.set(4, 0, GridCell::EMPTY), "[4, 0] is outside");
    refused(grid.set(1, 2, GridCell::walkable(f32::NAN)), "[1, 2] has the height NaN");
    grid.set_max_step(-1.0);
    refused(grid.build(), "step is -1");

    let square = [[0., 0., 0.], [1., 0., 0.], [1., 0., 1.], [0., 0., 1.]].map(Vec3::from).to_vec();
    refused(Navmesh::from_triangles(square.clone(), vec![]), "no triangles");
    refused(Navmesh::from_triangles(square.clone(), vec![[0, 1, 4]]), "vertex 4");
    refused(Navmesh::from_polygons(square.clone(), [[0, 1]]), "polygon 0: it has 2 corners");
    refused(
        Navmesh::from_polygons(square.clone(), [[0, 1, 2, 3]]).unwrap().with_walls(vec![[0, 9]]),
        "vertex 9",
    );
    refused(Geodata::from_cells(CellGrid::hexagon(2, HexStyle::Flat).unwrap()), "hexes");
    refused(World::builder().cells(CellGrid::new([2, 2, 2]).unwrap()).build(), "one cell high");
}

#[test]
fn a_refused_edit_of_sectors_changes_nothing() {
    let mesh = quads(&[ramp([0., 4.], [0., 0.], [0., 4.])]);
    let mut world = World::builder().sector(Sector::new("yard", mesh.clone())).build().unwrap();
    let before = world.to_bytes();
    refused(world.edit(|edit| edit.add_sector(Sector::new("yard", mesh.clone()))), "has this name");
    refused(
        world.edit(|edit| edit.unload_sector("yard").and(edit.load_sector("cellar", mesh.clone()))),
        "no sector \"cellar\"",
    );
    refused(
        world.edit(|edit| edit.add_sector(Sector::unloaded("far", Aabb::new([0.; 3], [1e30; 3])))),
        "reaches",
    );
    refused(world.edit(|edit| edit.cells().map(drop)), "not a cell grid");
    refused(Geodata::from_world(&world), "cannot be a sector");
    assert!(world.to_bytes() == before);
}

#[test]
fn wild_numbers_and_flat_triangles_end_quietly() {
    let mut grid = HeightGrid::builder([0.; 3], 1.0, 4, 4).unwrap();
    grid.fill(|x, _| if x == 2 { GridCell::BLOCKED } else { GridCell::walkable(0.0) }).unwrap();
    let upright = Navmesh::from_triangles(
        [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.]].map(Vec3::from).to_vec(),
        vec![[0, 1, 2]],
    );
    let grounds: [Geodata; 3] = [
        grid.build().unwrap().into(),
        quads(&[ramp([0., 4.], [0., 1.], [0., 4.])]).into(),
        upright.unwrap().into(),
    ];
    let numbers = [0.0, 1.0, -1e-30, 4.0, 9e8, -1e30, f32::MAX, f32::INFINITY, f32::NAN];
    for (ground, body) in grounds
        .iter()
        .flat_map(|ground| [(ground, ground.default_body()), (ground, Body::default())])
    {
        for index in 0..9usize.pow(3) {
            let (wild, home) = (
                Vec3::new(numbers[index % 9], numbers[index / 9 % 9], numbers[index / 81]),
                Vec3::new(1., 0., 1.),
            );
            let finite = wild.to_array().iter().all(|number| number.is_finite());
            let accepted = [
                ground.path(home, wild, &body).is_ok(),
                ground.why_not(wild, &body).is_ok(),
                ground.nearest_standable(wild, f32::MAX, &body).is_ok(),
                ground.move_along_ground(home, wild, &body).is_ok(),
                ground.straight_walk(wild, home, &body).is_ok(),
                ground.nearest_floor(wild).is_ok(),
            ];
            assert_eq!(accepted, [finite; 6], "{wild}");
            let lines = [
                ground.line_of_sight(home, wild).is_ok(),
                ground.raycast(Ray::new(home, wild)).is_ok(),
                ground.raycast(Ray::new(wild, home)).is_ok(),
            ];
            assert!(finite || lines == [false; 3], "{wild}");
        }
    }
    assert!(
        grounds[2].survey(&grounds[2].default_body(), Effort::new()).unwrap().islands().is_empty()
    );
}
