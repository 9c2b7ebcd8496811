//! Reading voxels.

use super::{UfBlock, UfVoxels, read};
use crate::bridge::{UfError, call};
use crate::values::{UfAabb, UfBool, UfCell, UfRay, UfVec3};

/// A cell, and what it holds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfVoxel {
    /// The cell.
    pub cell: UfCell,
    /// Its block.
    pub block: UfBlock,
}

/// How many cells hold a block.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfBlockCount {
    /// The number of cells.
    pub count: u64,
    /// The block.
    pub block: UfBlock,
}

/// Where a ray meets a block, or a miss.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfVoxelHit {
    /// Whether anything was hit. If not, every field is 0.
    pub found: UfBool,
    /// Where it is.
    pub point: UfVec3,
    /// The normal of the face, or zero if the ray starts inside the block.
    pub normal: UfVec3,
    /// How far along the ray it is.
    pub distance: f32,
    /// The cell that was hit.
    pub cell: UfCell,
    /// The cell across that face, where a player would build. From inside a block it is the same
    /// cell.
    pub before: UfCell,
    /// The block that was hit.
    pub block: UfBlock,
}

/// Where a moving box is stopped, or that it is not.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfSweepHit {
    /// Whether anything is in the way.
    pub found: UfBool,
    /// How much of the motion is free, from 0 to 1.
    pub fraction: f32,
    /// The normal of the face that the box meets, or zero if it starts inside the block.
    pub normal: UfVec3,
    /// The cell that stops it.
    pub cell: UfCell,
    /// The block in that cell.
    pub block: UfBlock,
}

/// The block in a cell. Cells out of bounds are empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_get(
    voxels: *const UfVoxels,
    cell: UfCell,
    block: *mut UfBlock,
) -> UfError {
    call(|| read(voxels, |grid| out!(block).set(grid.get(cell).index())))
}

/// Copies the cells from `min` to `max`, both included, which must be `count` in all. x changes
/// fastest and z slowest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_read_region(
    voxels: *const UfVoxels,
    min: UfCell,
    max: UfCell,
    blocks: *mut UfBlock,
    count: usize,
) -> UfError {
    call(|| {
        let blocks = buffer!(blocks, count).into_blocks();
        read(voxels, |grid| Ok(grid.read_region(min, max, blocks)?))
    })
}

/// The cells from `min` to `max`, both included, that are not empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_blocks_in(
    voxels: *const UfVoxels,
    min: UfCell,
    max: UfCell,
    found: *mut UfVoxel,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        read(voxels, |grid| {
            let blocks =
                grid.blocks_in(min, max)?.map(|(cell, block)| (cell.into(), block.index()));
            buffer!(found, capacity, count)
                .fill(blocks.map(|(cell, block)| UfVoxel { cell, block }))
        })
    })
}

/// How many of the cells from `min` to `max` hold each block that is there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_count_blocks(
    voxels: *const UfVoxels,
    min: UfCell,
    max: UfCell,
    counts: *mut UfBlockCount,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let found = read(voxels, |grid| Ok(grid.count_blocks(min, max)?))?;
        buffer!(counts, capacity, count).fill(
            found.into_iter().map(|(block, count)| UfBlockCount { count, block: block.index() }),
        )
    })
}

/// The tight box of all blocks in world units, if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_bounds(
    voxels: *const UfVoxels,
    bounds: *mut UfAabb,
    found: *mut bool,
) -> UfError {
    call(|| read(voxels, |grid| out!(bounds).set_if(grid.bounds(), out!(found))))
}

/// The cell that holds a point, unless that is out of bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_cell_at(
    voxels: *const UfVoxels,
    point: UfVec3,
    cell: *mut UfCell,
    found: *mut bool,
) -> UfError {
    call(|| read(voxels, |grid| out!(cell).set_if(grid.cell_at(point), out!(found))))
}

/// The centre of a cell, in world units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_cell_center(
    voxels: *const UfVoxels,
    cell: UfCell,
    center: *mut UfVec3,
) -> UfError {
    call(|| read(voxels, |grid| out!(center).set(grid.cell_center(cell))))
}

/// The first block of any kind along a ray.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_raycast(
    voxels: *const UfVoxels,
    ray: UfRay,
    hit: *mut UfVoxelHit,
) -> UfError {
    call(|| {
        let first = read(voxels, |grid| Ok(grid.raycast(ray.into())?))?;
        out!(hit).set(first.map_or_else(UfVoxelHit::default, |hit| UfVoxelHit {
            found: 1,
            point: hit.point().into(),
            normal: hit.normal().into(),
            distance: hit.distance(),
            cell: hit.cell().into(),
            before: hit.before().unwrap_or(hit.cell()).into(),
            block: hit.block().index(),
        }))
    })
}

/// Moves a box by `motion`, and reports the first block that stops bodies in its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_sweep_box(
    voxels: *const UfVoxels,
    moving: UfAabb,
    motion: UfVec3,
    hit: *mut UfSweepHit,
) -> UfError {
    call(|| {
        let first = read(voxels, |grid| Ok(grid.sweep_box(moving.into(), motion)?))?;
        let free = UfSweepHit { fraction: 1.0, ..Default::default() };
        out!(hit).set(first.map_or(free, |hit| UfSweepHit {
            found: 1,
            fraction: hit.fraction(),
            normal: hit.normal().into(),
            cell: hit.cell().into(),
            block: hit.block().index(),
        }))
    })
}

/// The sorted keys of the chunks that hold a block. A key is a cell divided by the chunk size,
/// rounded down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_chunks(
    voxels: *const UfVoxels,
    chunks: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| read(voxels, |grid| buffer!(chunks, capacity, count).fill(grid.chunks())))
}

/// The sorted keys of the chunks whose mesh has changed since their flag was cleared. For a world's
/// voxels use `uf_changes_chunks` instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_dirty_chunks(
    voxels: *const UfVoxels,
    chunks: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| read(voxels, |grid| buffer!(chunks, capacity, count).fill(grid.dirty_chunks())))
}
