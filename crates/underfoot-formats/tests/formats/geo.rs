//! `.geo` files made here: what is refused, and converting.

use underfoot::geodata::{Exits, Geodata, GridCell, HeightGrid, Layer, LayeredGrid, Navmesh};
use underfoot::prop::Mesh;
use underfoot::{Aabb, ErrorKind, Space, Vec3, World};
use underfoot_formats::{Format, Import, Mirror, Up, geo};

use crate::common::*;

/// Three cells from (10, 20): ground at 2, a wall, and ground at 3.
fn kinds() -> [Geodata; 3] {
    let mut grid = HeightGrid::builder([10., 0., 20.], 1.0, 3, 1).unwrap();
    let cells = [GridCell::walkable(2.0), GridCell::BLOCKED, GridCell::walkable(3.0)];
    grid.fill(|x, _| cells[x as usize]).unwrap();
    let mut layers = LayeredGrid::builder([10., 0., 20.], 1.0, 3, 1).unwrap();
    layers.add_layer(0, 0, 2.0).unwrap().set_wall(1, 0).unwrap().add_layer(2, 0, 3.0).unwrap();
    let square = |x: f32, y| [[x, y, 20.], [x, y, 21.], [x + 1., y, 21.], [x + 1., y, 20.]];
    let corners = [square(10.0, 2.0), square(12.0, 3.0)].concat().into_iter().map(Vec3::from);
    let mesh = Navmesh::from_polygons(corners.collect(), [[0, 1, 2, 3], [4, 5, 6, 7]]).unwrap();
    [grid.build().unwrap().into(), layers.build().unwrap().into(), mesh.into()]
}

#[test]
fn counts_indices_and_numbers_are_checked() {
    use ErrorKind::{Corrupt, TooLarge, Unsupported};
    let (files, nan) = (kinds().map(|it| geo::write_bytes(&it).unwrap()), f32::NAN.to_bits());
    for (kind, offset, value, refusal, words) in [
        (0, 0, 0, Corrupt, "does not begin with SNGD"),
        (0, 4, 2, Unsupported, "the version is 2"),
        (0, 5, 4, Unsupported, "the kind is 4"),
        (0, 6, nan, Corrupt, "origin"),
        (0, 18, 0, Corrupt, "the cell size is 0"),
        (0, 22, u32::MAX, Corrupt, "the width is -1"),
        (0, 26, 1 << 30, TooLarge, "too large"),
        (0, 26, 1 << 20, Corrupt, "cut short"),
        (0, 30, nan, Corrupt, "the step is NaN"),
        (0, 34, 2, Corrupt, "the cell count is 2"),
        (0, 39, nan, Corrupt, "cell [0, 0] has the height NaN"),
        (1, 34, nan, Corrupt, "the tolerance is NaN"),
        (1, 39, 1 << 30, Corrupt, "cell [0, 0]: the file is cut short"),
        (1, 43, nan, Corrupt, "cell [0, 0] has the height NaN"),
        (2, 6, 1 << 30, Corrupt, "cut short"),
        (2, 22, nan, Corrupt, "vertex 1"),
        (2, 106, 11, Corrupt, "11 indices"),
        (2, 110, 8, Corrupt, "triangle 0 uses vertex 8"),
        (2, 122, u32::MAX, Corrupt, "triangle 1: an index is -1"),
    ] {
        let mut bytes = files[kind].clone();
        bytes[offset..offset + 4].copy_from_slice(&u32::to_le_bytes(value));
        assert_refused(geo::read_bytes(&bytes), refusal, words);
    }
}

#[test]
fn no_damage_to_a_file_panics_in_reading_or_asking() {
    let (mut rng, mut read) = (fastrand::Rng::with_seed(1), 0);
    for file in kinds().map(|it| geo::write_bytes(&it).unwrap()).iter().cycle().take(3000) {
        let mut bytes = file.clone();
        (0..rng.u8(1..4)).for_each(|_| bytes[rng.usize(6..file.len())] = rng.u8(..));
        if let Ok(ground) = geo::read_bytes(&bytes) {
            let Aabb { min, max } = ground.bounds();
            let path = ground.path(min, max, &ground.default_body());
            read += usize::from(ground.line_of_sight(min, max).and(path).is_ok());
        }
    }
    assert!(read > 300);
}

#[test]
fn what_the_format_cannot_hold_is_refused_and_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let ([grid, _, mesh], path) = (kinds(), folder.path().join("a.geo"));
    geo::write(&path, &grid).unwrap();
    let mut fenced = LayeredGrid::builder([0.0; 3], 1.0, 1, 1).unwrap();
    fenced.add_layer(0, 0, Layer::new(0.0).with_exits(Exits::POS_X)).unwrap();
    let (mesh, cube) = (mesh.as_navmesh().unwrap(), Mesh::cuboid(grid.bounds()).unwrap());
    for (ground, words) in [
        (fenced.build().unwrap().into(), "cannot hold exits"),
        (mesh.clone().with_walls(vec![[0, 2]]).unwrap().into(), "cannot hold walls"),
        (mesh.with_tolerance(2.0).unwrap().into(), "tolerance"),
        (grid.clone().with_geometry(cube), "attached geometry"),
        (Geodata::from_world(&World::new()).unwrap(), "a baked world"),
    ] {
        assert_refused(geo::write(&path, &ground), ErrorKind::Unsupported, words);
    }
    assert_eq!(std::fs::read(&path).unwrap(), geo::write_bytes(&grid).unwrap());
}

#[test]
fn ground_is_known_by_content_and_converted_only_when_asked() {
    for ground in kinds() {
        let bytes = geo::write_bytes(&ground).unwrap();
        let height = |import: Import, x: f32, z: f32| {
            let scene = underfoot_formats::read_bytes(&bytes, &import).unwrap();
            assert_eq!(scene.format(), Some(Format::Geo));
            let world = scene.into_builder().build().unwrap();
            world.nearest_floor([x, 0.0, z]).unwrap().map(|hit| hit.point().y)
        };
        assert_eq!(height(Import::new(), 10.5, 20.5), Some(2.0));
        assert_eq!(height(Import::new().scale(2.0).mirror(Mirror::X), -21.0, 41.0), Some(4.0));
        assert_eq!(height(Import::new().scale(2.0).mirror(Mirror::X), -23.0, 41.0), None);
        assert_eq!(height(Import::new().mirror(Mirror::Z), 12.5, -20.5), Some(3.0));
        if ground.as_navmesh().is_none() {
            let turned = underfoot_formats::read_bytes(&bytes, &Import::new().up(Up::Z));
            assert_refused(turned, ErrorKind::Unsupported, "Z cannot be up");
        }
        let drawn = underfoot_formats::write_bytes(Format::Obj, &parse(&bytes).unwrap()).unwrap();
        let top = if ground.as_navmesh().is_some() { 3.0 } else { 5.0 };
        assert_bounds(parse(drawn).unwrap().bounds(), [10., 2., 20.], [13., top, 21.]);
    }
}
