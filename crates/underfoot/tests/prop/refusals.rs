use underfoot::ErrorKind::{self, InvalidInput, TooLarge};
use underfoot::prop::{Fill, Mesh, Occupancy, Octree, Prop};
use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Aabb, Camera, Ray, Result, Transform, Vec3};

#[track_caller]
fn refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

fn cube() -> Prop {
    Prop::cuboid(Aabb::new([0.0; 3], [1.0; 3]))
}

fn downward() -> Ray {
    Ray::new([0.5, 5.0, 0.5], [0.0, -1.0, 0.0])
}

#[test]
fn bad_meshes_and_props_are_named() {
    let mesh =
        |last: f32, corner| Mesh::new(vec![Vec3::ZERO, [last; 3].into()], vec![[0, 1, corner]]);
    refused(mesh(f32::NAN, 0), InvalidInput, "vertex 1");
    refused(mesh(1e30, 0), TooLarge, "vertex 1");
    refused(mesh(1.0, 2), InvalidInput, "triangle 0 uses vertex 2");
    refused(
        Prop::cuboid(Aabb::new([1.0; 3], [0.0; 3])).raycast(downward()),
        InvalidInput,
        "exceeds max",
    );
    let placed = |transform| cube().with_name("door").with_transform(transform).raycast(downward());
    refused(
        placed(Transform::scale([1.0, 0.0, 1.0])),
        InvalidInput,
        "\"door\": the transform is singular",
    );
    refused(placed(Transform::turn(f32::NAN)), InvalidInput, "NaN");
    refused(placed(Transform::translation([1e30; 3])), TooLarge, "as placed");
    refused(cube().raycast(Ray::between([1.0; 3], [1.0; 3])), InvalidInput, "direction is zero");

    let mut sparse = VoxelGrid::unbounded(1.0).unwrap();
    let stone = sparse.add_block(BlockType::new("stone")).unwrap();
    sparse.set_many([([0; 3], stone), ([4_000_000; 3], stone)]).unwrap();
    refused(Prop::voxels(sparse).raycast(downward()), TooLarge, "the blocks span");
}

#[test]
fn an_empty_mesh_is_harmless() {
    let empty = Mesh::new(vec![Vec3::ZERO], vec![]).unwrap();
    assert_eq!((empty.bounds(), empty.raycast(downward())), (None, Ok(None)));
    refused(Octree::new(&Prop::mesh(empty), 3), InvalidInput, "empty");
}

#[test]
fn too_many_cells_are_refused_and_nothing_changes() {
    refused(Occupancy::new(&cube(), [4, 0, 4], Fill::Surface), InvalidInput, "[4, 0, 4]");
    refused(Occupancy::new(&cube(), [i32::MAX; 3], Fill::Surface), TooLarge, "larger cells");
    refused(Octree::new(&cube(), 17), TooLarge, "limit is 16");
    refused(Octree::new(&cube(), 16), TooLarge, "at depth 16");

    let mut grid = VoxelGrid::unbounded(1e-4).unwrap();
    let stone = grid.add_block(BlockType::new("stone")).unwrap();
    refused(grid.fill_prop(&cube(), Fill::Solid, stone), TooLarge, "larger cells");
    refused(
        grid.fill_prop(&cube(), Fill::Solid, Block::from_index(9)),
        ErrorKind::NotFound,
        "block 9",
    );
    assert!(grid.is_empty());
}

#[test]
fn bad_cameras_are_named() {
    let ray = |camera: Camera| camera.ray([1.0, 1.0], [8, 8]);
    let good = Camera::perspective([0.0; 3], [1.0; 3], 60.0);
    refused(good.ray([1.0, 1.0], [8, 0]), InvalidInput, "8 x 0");
    refused(good.ray([f32::NAN, 1.0], [8, 8]), InvalidInput, "pixel");
    refused(ray(good.with_up([2.0; 3])), InvalidInput, "up direction");
    refused(ray(Camera::perspective([1.0; 3], [1.0; 3], 60.0)), InvalidInput, "both");
    refused(ray(Camera::perspective([0.0; 3], [1.0; 3], 180.0)), InvalidInput, "180");
    refused(ray(Camera::orthographic([0.0; 3], [1.0; 3], -1.0)), InvalidInput, "height");
    refused(ray(Camera::from_matrix([[1.0; 4]; 4], 0.0, 1.0)), InvalidInput, "no inverse");
}
