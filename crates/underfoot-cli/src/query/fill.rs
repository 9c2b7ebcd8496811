//! The `fill` request, on voxels and on a flat grid.

use underfoot::cell::CellGrid;
use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Aabb, Cell, Edit, Result, Vec3};

use super::fields::invalid;

pub fn fill(edit: &mut Edit, min: Cell, max: Cell, name: Option<String>) -> Result<()> {
    let grid = edit.voxels();
    // A grid clips fills at its edge, but an unbounded one has no edge that a caller expects.
    let must_fit = name.is_some() && grid.size().is_none();
    if let Some(far) = [min, max].into_iter().find(|&cell| must_fit && !grid.in_bounds(cell)) {
        let (far, limit) = (<[i32; 3]>::from(far), VoxelGrid::MAX_EXTENT);
        return Err(invalid(format!("the cell {far:?} is not within {limit} cells of the origin")));
    }
    let block = match name {
        Some(name) => grid.block(&name).or_else(|_| grid.add_block(BlockType::new(name)))?,
        None => Block::EMPTY,
    };
    grid.fill_box(min, max, block)
}

/// The space that a fill takes up.
pub fn volume(grid: &VoxelGrid, min: Cell, max: Cell) -> Aabb {
    let corner = |cell: Cell, past: f32| {
        grid.origin() + Vec3::from(cell.to_array().map(|it| it as f32 + past)) * grid.block_size()
    };
    Aabb::new(corner(min, 0.0), corner(max, 1.0))
}

pub fn fill_cells(grid: &mut CellGrid, min: Cell, max: Cell, blocked: bool) -> Result<()> {
    let y = grid.min().y;
    if min.y <= max.y && !(min.y..=max.y).contains(&y) {
        return Err(invalid(format!(
            "{min} to {max} misses the grid, whose cells are [i, {y}, k]"
        )));
    }
    grid.fill_box(min, max, blocked)
}
