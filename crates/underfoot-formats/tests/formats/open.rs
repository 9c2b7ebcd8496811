//! From a file to a world that answers.

use underfoot::voxel::{Block, MeshOptions};
use underfoot::{Body, Refusal, Space, Status, Vec3};
use underfoot_formats::{Format, Import, Mirror, open, open_with, read};

use crate::common::*;

#[test]
fn digging_through_the_house_opens_a_path_and_a_sight_line() {
    let Some(folder) = data("vox") else { return };
    let mut world =
        open_with(folder.join("scene_house6.vox"), &Import::new().block_size(0.125)).unwrap();
    let [west, indoors, east] = [3.5, 8.0, 13.0].map(|x| Vec3::new(x, 0.25, 3.75));
    let (person, eyes) = (Body::default(), Vec3::new(0.0, 1.6, 0.0));

    let before = world.snapshot();
    let changes =
        world.edit(|edit| edit.fill_box([30, 2, 26], [98, 17, 33], Block::EMPTY)).unwrap();
    let [old, new] = [&before, &*world].map(|now| {
        let across = now.path(west, east, &person).unwrap();
        assert!(across.is_complete());
        let inside = now.path(west, indoors, &person).unwrap().status();
        (inside, across.points().len() == 2, now.line_of_sight(west + eyes, east + eyes).unwrap())
    });
    assert_eq!((old, new), ((Status::BadGoal, false, false), (Status::Complete, true, true)));

    let mut redrawn = before.voxels().chunks();
    redrawn.retain(|&chunk| {
        let [old, new] =
            [&before, &*world].map(|it| it.voxels().chunk_mesh(chunk, &MeshOptions::new()));
        old != new
    });
    assert!(!redrawn.is_empty());
    assert_eq!(changes.chunks(), redrawn);
}

#[test]
fn a_shell_split_across_groups_is_solid_even_mirrored_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let [level, saved] = ["level.obj", "saved"].map(|name| folder.path().join(name));
    let corners: String = (0..8)
        .map(|n| format!("v {} {} {}\n", [3, 9][n & 1], [-1, 4][n >> 1 & 1], [3, 9][n >> 2]))
        .collect();
    let faces =
        "g sides\nf 1 5 7 3\nf 2 4 8 6\nf 1 3 4 2\nf 5 6 8 7\ng ends\nf 1 2 6 5\nf 3 7 8 4\n";
    let floor = "g floor\nv 0 0 0\nv 0 0 12\nv 12 0 12\nv 12 0 0\nf 9 10 11 12\n";
    std::fs::write(&level, corners + faces + floor).unwrap();

    let world = open_with(&level, &Import::new().mirror(Mirror::X)).unwrap();
    world.save(&saved).unwrap();
    for world in [world, open(&saved).unwrap()] {
        let refusal = |at: [f32; 3]| world.why_not(at, &Body::default()).unwrap();
        let places = [[-6.0, 0.0, 6.0], [-6.0, 4.0, 6.0], [-1.0, 0.0, 1.0]];
        assert_eq!(places.map(refusal), [Some(Refusal::InsideSolid), None, None]);
    }
    let scene = read(&saved, &Import::new()).unwrap();
    assert_eq!((scene.format(), names(&scene)), (Some(Format::World), vec!["sides", "floor"]));
}
