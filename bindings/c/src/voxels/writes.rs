//! Changing voxels.

use std::mem::MaybeUninit;

use underfoot::Cell;
use underfoot::voxel::{Axis, Block, PasteOptions, VoxelGrid};

use super::{UfBlock, UfVoxels, read, write};
use crate::bridge::{Result, UfError, call, choice, init, invalid};
use crate::values::{UfBool, UfCell, UfVec3};

/// One of the three axes.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfAxis {
    /// To the right.
    X,
    /// Up.
    Y,
    /// Toward the viewer.
    Z,
}
choices!(UfAxis to Z);

const AXES: [Axis; 3] = [Axis::X, Axis::Y, Axis::Z];

/// A layer of terrain.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfStratum {
    /// Its thickness in cells. The largest number reaches the bottom.
    pub thickness: u32,
    /// Its block.
    pub block: UfBlock,
}

/// How a paste treats what is already there.
#[derive(Default)]
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfPasteOptions {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Whether the source's empty cells erase.
    pub empty_cells: UfBool,
    /// Whether blocks that are already there stay.
    pub existing_kept: UfBool,
}

/// Sets the defaults. `size` is `sizeof(UfPasteOptions)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_paste_options_init(
    options: *mut UfPasteOptions,
    size: usize,
) -> UfError {
    init(options, size)
}

/// Puts a block in a cell, which must be in bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_set(
    voxels: *mut UfVoxels,
    cell: UfCell,
    block: UfBlock,
) -> UfError {
    call(|| write(voxels, |grid| grid.set(cell, Block::from_index(block))))
}

/// Puts each of `count` blocks in its cell, all or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_set_many(
    voxels: *mut UfVoxels,
    cells: *const UfCell,
    blocks: *const UfBlock,
    count: usize,
) -> UfError {
    call(|| {
        let (cells, blocks) = (list!(cells as Cell, count), list!(blocks as Block, count));
        write(voxels, |grid| grid.set_many(cells.iter().copied().zip(blocks.iter().copied())))
    })
}

/// Fills the cells from `min` to `max`, both included. Like every fill, it stops at the grid's
/// edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_fill_box(
    voxels: *mut UfVoxels,
    min: UfCell,
    max: UfCell,
    block: UfBlock,
) -> UfError {
    call(|| write(voxels, |grid| grid.fill_box(min, max, Block::from_index(block))))
}

/// Fills the cells whose centres are within `radius` of `center`, in world units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_fill_sphere(
    voxels: *mut UfVoxels,
    center: UfVec3,
    radius: f32,
    block: UfBlock,
) -> UfError {
    call(|| write(voxels, |grid| grid.fill_sphere(center, radius, Block::from_index(block))))
}

/// Fills the cells whose centres are in the cylinder with flat ends at `from` and `to`, in world
/// units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_fill_cylinder(
    voxels: *mut UfVoxels,
    from: UfVec3,
    to: UfVec3,
    radius: f32,
    block: UfBlock,
) -> UfError {
    call(|| write(voxels, |grid| grid.fill_cylinder(from, to, radius, Block::from_index(block))))
}

/// Fills the cells of a straight line, both ends included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_fill_line(
    voxels: *mut UfVoxels,
    from: UfCell,
    to: UfCell,
    block: UfBlock,
) -> UfError {
    call(|| write(voxels, |grid| grid.fill_line(from, to, Block::from_index(block))))
}

/// Fills terrain in the box from `min` to `max`, with strata from the surface down. `heights` has
/// the y of the first cell above the ground for each column of the box, with x changing fastest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_fill_from_heights(
    voxels: *mut UfVoxels,
    min: UfCell,
    max: UfCell,
    strata: *const UfStratum,
    stratum_count: usize,
    heights: *const i32,
    height_count: usize,
) -> UfError {
    call(|| {
        let (strata, heights) = (list!(strata, stratum_count), list!(heights, height_count));
        let (width, depth) = (max.x.abs_diff(min.x), max.z.abs_diff(min.z));
        let columns = (u128::from(width) + 1) * (u128::from(depth) + 1);
        if columns != height_count as u128 {
            return Err(invalid(format!("there are {height_count} heights for {columns} columns")));
        }
        let strata = strata.iter().map(|layer| (Block::from_index(layer.block), layer.thickness));
        let height = |x: i32, z: i32| {
            heights[z.abs_diff(min.z) as usize * (width as usize + 1) + x.abs_diff(min.x) as usize]
        };
        write(voxels, |grid| grid.fill_from_heights(min, max, &strata.collect::<Vec<_>>(), height))
    })
}

/// Replaces the cells from `min` to `max`, both included. In `blocks`, x changes fastest and z
/// slowest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_write_region(
    voxels: *mut UfVoxels,
    min: UfCell,
    max: UfCell,
    blocks: *const UfBlock,
    count: usize,
) -> UfError {
    call(|| {
        let blocks = list!(blocks as Block, count);
        write(voxels, |grid| grid.write_region(min, max, blocks))
    })
}

/// Writes the blocks of `source` with its cell zero at `at`. They are matched by name, and added to
/// the palette if they are new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_paste(
    voxels: *mut UfVoxels,
    at: UfCell,
    source: *const UfVoxels,
    options: *const UfPasteOptions,
) -> UfError {
    call(|| {
        let UfPasteOptions { empty_cells, existing_kept, .. } = options!(options);
        let options = PasteOptions::new()
            .with_empty_cells(empty_cells != 0)
            .with_existing_kept(existing_kept != 0);
        let source = read(source, |grid| Ok(grid.clone()))?;
        write(voxels, |grid| grid.paste(at, &source, &options))
    })
}

/// Moves every block by whole cells. Those that leave a bounded grid are lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_translate(voxels: *mut UfVoxels, by: UfCell) -> UfError {
    call(|| write(voxels, |grid| grid.translate(by)))
}

/// Reverses the order of the cells along an axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_mirror(
    voxels: *mut UfVoxels,
    axis: MaybeUninit<UfAxis>,
) -> UfError {
    call(|| {
        let axis = AXES[choice(axis, "axis")? as usize];
        alter(voxels, |grid| grid.mirror(axis))
    })
}

/// Turns by quarter turns, counter-clockwise as seen from the positive end of the axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_rotate(
    voxels: *mut UfVoxels,
    axis: MaybeUninit<UfAxis>,
    quarter_turns: i32,
) -> UfError {
    call(|| {
        let axis = AXES[choice(axis, "axis")? as usize];
        alter(voxels, |grid| grid.rotate(axis, quarter_turns))
    })
}

/// Empties every cell, and keeps the palette.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_clear(voxels: *mut UfVoxels) -> UfError {
    call(|| alter(voxels, VoxelGrid::clear))
}

/// Clears the dirty flag of every chunk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_clear_all_dirty(voxels: *mut UfVoxels) -> UfError {
    call(|| alter(voxels, VoxelGrid::clear_all_dirty))
}

/// Clears the dirty flag of one chunk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_clear_dirty(voxels: *mut UfVoxels, chunk: UfCell) -> UfError {
    call(|| alter(voxels, |grid| grid.clear_dirty(chunk)))
}

unsafe fn alter(voxels: *mut UfVoxels, change: impl FnOnce(&mut VoxelGrid)) -> Result {
    write(voxels, |grid| {
        change(grid);
        Ok(())
    })
}
