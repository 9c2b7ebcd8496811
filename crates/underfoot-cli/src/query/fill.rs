//! The `fill` request, on voxels and on a flat grid.

use underfoot::cell::CellGrid;
use underfoot::geodata::Sector;
use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Aabb, Cell, Edit, Result, Snapshot, Vec3};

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

/// Refuses to empty cells where a sector has blocks, which would stay. If `unloaded_are_baked`, a
/// sector that is not loaded may have some.
pub fn check_own_blocks(
    world: &Snapshot,
    min: Cell,
    max: Cell,
    unloaded_are_baked: bool,
) -> Result<()> {
    let emptied = volume(world.voxels(), min, max);
    let may_hide_blocks = unloaded_are_baked && world.voxels().palette().len() > 0;
    let has_blocks = |baked: Snapshot| {
        let grid = baked.voxels();
        let inset =
            Vec3::new(1.0, 1.0, 1.0) * (0.25 * grid.block_size().min(world.voxels().block_size()));
        let Some(held) = grid.bounds() else { return false };
        let [low, high] = [emptied.min + inset, emptied.max - inset].map(|at| at.to_array());
        let [least, most] = [held.min + inset, held.max - inset].map(|at| at.to_array());
        let first = grid.cell_at([0, 1, 2].map(|axis| low[axis].max(least[axis])));
        let last = grid.cell_at([0, 1, 2].map(|axis| high[axis].min(most[axis])));
        let blocks = first.zip(last).and_then(|(first, last)| grid.blocks_in(first, last).ok());
        blocks.is_some_and(|mut blocks| blocks.next().is_some())
    };
    let keeps = |sector: &Sector| match sector.ground() {
        Some(ground) => ground.as_world().is_some_and(has_blocks),
        None => may_hide_blocks && sector.bounds().touches(emptied),
    };
    world.sectors().find(keeps).map_or(Ok(()), |sector| {
        let has = if sector.ground().is_some() { "has" } else { "is not loaded, and may have" };
        Err(invalid(format!(
            "sector {:?} {has} blocks there, which cannot be edited; change the level and bake it again",
            sector.name()
        )))
    })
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
