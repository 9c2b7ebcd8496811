use underfoot::prop::{Mesh, Prop};
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{Aabb, ErrorKind, Transform};
use underfoot_formats::io::write_atomically;
use underfoot_formats::{Format, Scene, write, write_bytes};

use crate::common::*;

fn unit_box() -> Aabb {
    Aabb::new([0.0; 3], [1.0; 3])
}

#[test]
fn props_come_back_where_they_were() {
    let cube = Prop::mesh(Mesh::cuboid(unit_box()).unwrap());
    let sheared = Transform::turn(30.0).then(Transform::scale([-3.0, 1.0, 1.0]));
    let scene = Scene::new().with_props([
        cube.clone().with_name("here"),
        cube.clone().with_name("there").with_transform(Transform::translation([5.0, 0.0, 0.0])),
        cube.with_name("sheared and mirrored").with_transform(sheared),
        Prop::cuboid(unit_box()).with_transform(Transform::scale([2.0; 3])),
    ]);
    let Aabb { min, max } = scene.bounds().unwrap();
    for format in [Format::Obj, Format::Glb] {
        let back = parse(write_bytes(format, &scene).unwrap()).unwrap();
        assert_eq!(back.format(), Some(format));
        assert_eq!(names(&back), ["here", "there", "sheared and mirrored", "prop 3"]);
        assert_bounds(back.bounds(), min.into(), max.into());
        assert!((volume(back.props()) - 13.0).abs() < 1e-4, "{format}");
        let [a, b] = [0, 1].map(|n| mesh_of(&back.props()[n]).vertices().as_ptr());
        assert_eq!(a == b, format == Format::Glb);
    }
}

#[test]
fn a_name_stays_a_name() {
    let name = "a\"\nv 9 9 9\nf 1 2 3\\";
    let scene = Scene::new().with_props([Prop::cuboid(unit_box()).with_name(name)]);
    for (format, expected) in [(Format::Obj, "a\"_v 9 9 9_f 1 2 3_"), (Format::Glb, name)] {
        let back = parse(write_bytes(format, &scene).unwrap()).unwrap();
        assert_eq!((names(&back), back.triangle_count()), (vec![expected], 12));
    }
}

#[test]
fn voxels_keep_their_colours_and_materials() {
    let mut grid = VoxelGrid::unbounded(0.5).unwrap();
    let brick = BlockType::new("brick").with_color([1.0, 0.0, 0.0, 1.0]);
    let pane = BlockType::new("pane").with_material("glass").with_transparent(true);
    for (x, block) in [(0, brick), (2, pane)] {
        let block = grid.add_block(block).unwrap();
        grid.set([x, 0, 0], block).unwrap();
    }
    let scene = Scene::new().with_voxels(grid);
    for (format, words) in [
        (Format::Obj, ["v 0.5 0.5 0.5 1.000 0.000 0.000\n", "o voxels\n"]),
        (Format::Glb, [r#""alphaMode":"BLEND","name":"glass""#, "COLOR_0"]),
    ] {
        let bytes = write_bytes(format, &scene).unwrap();
        assert!(words.iter().all(|words| String::from_utf8_lossy(&bytes).contains(words)));
        assert_eq!(area(parse(bytes).unwrap().props()), 3.0);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.fbx");
    std::fs::write(&path, "old").unwrap();
    assert_refused(write(&path, &Scene::new()), ErrorKind::Unsupported, "level.fbx");
    let halfway = write_atomically(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(std::io::Error::other("the disk is full"))
    });
    assert_refused(halfway, ErrorKind::Io, "the disk is full");
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
