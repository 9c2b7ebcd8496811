//! Bad input: each call gives an error that names the cause and changes nothing, or is harmless.

use underfoot::voxel::{Block, BlockType, GridOptions, MeshOptions, PasteOptions, VoxelGrid};
use underfoot::{Aabb, ErrorKind, Ray, Result};

use crate::model::stone_grid;

const STONE: Block = Block::from_index(1);
const UNKNOWN: Block = Block::from_index(9);

fn room(options: GridOptions) -> VoxelGrid {
    let (mut grid, stone) = stone_grid(options);
    grid.fill_box([0, 0, 0], [3, 0, 3], stone).unwrap();
    grid.clear_all_dirty();
    grid
}

#[track_caller]
fn refuses<T>(grid: &VoxelGrid, words: &str, call: impl FnOnce(&mut VoxelGrid) -> Result<T>) {
    let mut tried = grid.clone();
    let error = call(&mut tried).err().expect("the call was accepted");
    assert!(error.to_string().contains(words), "{error:?} does not say {words:?}");
    assert!(tried == *grid && !tried.is_dirty());
}

#[test]
fn crash_1_numbers_that_are_not_usable() {
    let grid = room(GridOptions::unbounded());
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30] {
        refuses(&grid, "block size", |_| VoxelGrid::unbounded(bad));
        refuses(&grid, "radius", |grid| grid.fill_sphere([0.0; 3], bad, STONE));
        refuses(&grid, "radius", |grid| grid.fill_cylinder([0.0; 3], [1.0; 3], bad, STONE));
        refuses(&grid, "height", |grid| grid.add_block(BlockType::new("stone").with_height(bad)));
        refuses(&grid, "color", |grid| grid.add_block(BlockType::new("new").with_color([bad; 4])));
        for axis in 0..3 {
            let mut point = [0.5; 3];
            point[axis] = bad;
            refuses(&grid, "origin", |_| {
                VoxelGrid::new(GridOptions::unbounded().with_origin(point))
            });
            refuses(&grid, "center", |grid| grid.fill_sphere(point, 1.0, STONE));
            refuses(&grid, "center", |grid| grid.blocks_in_sphere(point, 1.0).map(Iterator::count));
            refuses(&grid, "start", |grid| grid.fill_cylinder(point, [0.0; 3], 1.0, STONE));
            refuses(&grid, "end", |grid| grid.fill_cylinder([0.0; 3], point, 1.0, STONE));
            refuses(&grid, "box", |grid| grid.sweep_box(Aabb::new([0.0; 3], point), [1.0; 3]));
            refuses(&grid, "mo", |grid| grid.sweep_box(Aabb::new([0.0; 3], [1.0; 3]), point));
            assert_eq!(grid.cell_at(point), None);
            for (ray, name) in
                [(Ray::new(point, [1.0; 3]), "origin"), (Ray::new([9.0; 3], point), "direction")]
            {
                if bad.is_finite() {
                    assert_eq!(grid.raycast(ray), Ok(None));
                } else {
                    refuses(&grid, name, |grid| grid.raycast(ray));
                }
            }
        }
    }
    refuses(&grid, "radius is -1", |grid| grid.fill_sphere([0.0; 3], -1.0, STONE));
    refuses(&grid, "starts and ends", |grid| grid.fill_cylinder([1.0; 3], [1.0; 3], 1.0, STONE));
    refuses(&grid, "direction is zero", |grid| grid.raycast(Ray::new([0.0; 3], [0.0; 3])));
    refuses(&grid, "distance", |grid| grid.raycast(Ray::new([0.0; 3], [1.0; 3]).up_to(f32::NAN)));
    let (rays, mut hits) =
        ([[1.0; 3], [0.0; 3]].map(|along| Ray::new([0.0; 3], along)), vec![None]);
    refuses(&grid, "ray 1: ", |grid| grid.raycast_many(&rays, &mut hits));
    assert_eq!(hits, [None]);
}

#[test]
fn crash_1_the_dense_cap() {
    assert!(VoxelGrid::new(GridOptions::dense([256; 3])).is_ok());
    assert!(VoxelGrid::new(GridOptions::chunked([257, 256, 256])).is_ok());
    let error = VoxelGrid::new(GridOptions::dense([257, 256, 256])).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("2^24"), "{error}");
    for size in [[0, 1, 1], [1, -1, 1], [i32::MAX; 3], [i32::MIN; 3]] {
        assert!(VoxelGrid::new(GridOptions::chunked(size)).is_err());
    }
    assert!(VoxelGrid::new(GridOptions::unbounded().with_chunk_size(24)).is_err());
}

#[test]
fn crash_1_unknown_blocks() {
    let grid = room(GridOptions::dense([4; 3]));
    refuses(&grid, "\"lava\"", |grid| grid.set_named([0; 3], "lava"));
    refuses(&grid, "block 9", |grid| grid.set([0; 3], UNKNOWN));
    refuses(&grid, "block 9", |grid| grid.fill_box([0; 3], [1; 3], UNKNOWN));
    refuses(&grid, "block 9", |grid| grid.fill_line([0; 3], [1; 3], UNKNOWN));
    refuses(&grid, "block 9", |grid| grid.write_region([0, 1, 0], [1, 1, 0], &[STONE, UNKNOWN]));
    refuses(&grid, "block 9", |grid| grid.set_many([([1; 3], STONE), ([2; 3], UNKNOWN)]));
    let layers = [(STONE, 1), (UNKNOWN, 1)];
    refuses(&grid, "block 9", |grid| grid.fill_from_heights([0; 3], [3; 3], &layers, |_, _| 3));
    refuses(&grid, "\"stone\"", |grid| grid.set_palette([]));
    refuses(&grid, "two blocks", |grid| grid.set_palette(["a", "a"].map(BlockType::new)));
    refuses(&grid, "name is empty", |grid| grid.add_block(BlockType::new("")));
}

#[test]
fn writes_out_of_bounds_or_too_large() {
    let (small, open) = (room(GridOptions::dense([4; 3])), room(GridOptions::unbounded()));
    refuses(&small, "[4, 0, 0] is outside", |grid| grid.set([4, 0, 0], STONE));
    refuses(&small, "outside", |grid| grid.set_many([([1; 3], STONE), ([-1; 3], STONE)]));
    refuses(&small, "exceeds", |grid| grid.fill_box([1; 3], [0; 3], STONE));
    refuses(&small, "8 cells", |grid| grid.write_region([0; 3], [1; 3], &[STONE; 7]));
    refuses(&small, "buffer", |grid| grid.read_region([i32::MIN; 3], [i32::MAX; 3], &mut []));
    refuses(&small, "size", |grid| grid.copy_region([i32::MIN; 3], [i32::MAX; 3]));
    refuses(&open, "outside", |grid| grid.set([VoxelGrid::MAX_EXTENT, 0, 0], STONE));
    refuses(&open, "in parts", |grid| grid.fill_box([i32::MIN; 3], [i32::MAX; 3], STONE));
    refuses(&open, "in parts", |grid| grid.fill_sphere([0.0; 3], 1e5, STONE));
    refuses(&open, "in parts", |grid| grid.fill_line([i32::MIN; 3], [i32::MAX; 3], STONE));
    refuses(&open, "in parts", |grid| grid.fill_from_heights([0; 3], [99_999; 3], &[], |_, _| 0));
    refuses(&open, "moving by", |grid| grid.translate([i32::MAX, 0, 0]));
}

#[test]
fn a_paste_that_overflows_the_palette_changes_nothing() {
    let mut full = room(GridOptions::unbounded());
    full.set_palette((0..65_534).map(|n| BlockType::new(format!("{n:05}")))).unwrap();
    full.clear_all_dirty();
    let mut source = room(GridOptions::unbounded());
    let wood = source.add_block(BlockType::new("wood")).unwrap();
    source.set([0, 1, 0], wood).unwrap();
    refuses(&full, "no room for block \"wood\"", |grid| {
        grid.paste([0; 3], &source, &PasteOptions::new())
    });
}

#[test]
fn extreme_cells_are_harmless() {
    for end in [i32::MIN, i32::MAX] {
        let mut grid = room(GridOptions::dense([4; 3]));
        let (before, at) = (grid.clone(), [end; 3]);
        grid.fill_box(at, at, STONE).unwrap();
        grid.write_region(at, at, &[STONE]).unwrap();
        grid.fill_line(at, [end, 0, 0], STONE).unwrap();
        grid.paste(at, &before, &PasteOptions::new().with_empty_cells(true)).unwrap();
        grid.fill_from_heights(at, at, &[(STONE, 1)], |_, _| 0).unwrap();
        grid.fill_from_heights([0; 3], [3; 3], &[(STONE, 1)], |_, _| end).unwrap();
        grid.clear_dirty(at);
        assert_eq!(grid, before);
        assert_eq!((grid.get(at), grid.neighbors(at)), (Block::EMPTY, [Block::EMPTY; 6]));
        assert!(grid.copy_region(at, at).unwrap().is_empty());
        assert!(grid.chunk_mesh(at, &MeshOptions::new()).is_empty());
        let cut = grid.mesh(&MeshOptions::new().with_cut_above(end)).unwrap();
        assert_eq!(cut.is_empty(), end < 0);
        assert_eq!(grid.blocks_on_line([i32::MIN, 0, 0], [i32::MAX, 0, 0]).count(), 4);
        grid.translate(at).unwrap();
        assert!(grid.is_empty());
    }
}
