//! Voxel grids, alone or in a world.

mod mesh;
mod palette;
mod reads;
mod writes;

use std::ffi::{c_char, c_void};

use underfoot::voxel::{Block, GridOptions, VoxelGrid};

use crate::bridge::{Result, UfError, call, downcast, init, invalid, mismatch};
use crate::values::{Twin, UfBool, UfCell, UfVec3};
use crate::world::{Current, UfEdit, UfImport};

/// What has voxels: a `UfVoxelGrid` or a `UfEdit`, or for reading alone a `UfWorld` or a
/// `UfSnapshot`.
pub type UfVoxels = c_void;

/// What a cell holds: 0 for nothing, or else an entry of its grid's palette, counted from 1.
pub type UfBlock = u16;

// SAFETY: a block is a transparent `u16`.
unsafe impl Twin<Block> for UfBlock {}

/// Blocks in a lattice of cubes, with a named palette. It needs no world.
pub struct UfVoxelGrid(VoxelGrid);

pub unsafe fn read<T>(
    voxels: *const UfVoxels,
    read: impl FnOnce(&VoxelGrid) -> Result<T>,
) -> Result<T> {
    if let Some(now) = Current::of(voxels)? {
        read(now.voxels())
    } else if let Some(voxels) = downcast::<UfVoxelGrid>(voxels) {
        read(&shared!(voxels).0)
    } else if let Some(edit) = downcast::<UfEdit>(voxels) {
        read(unique!(edit).world.voxels())
    } else {
        Err(mismatch(voxels, "voxels", "UfVoxelGrid, UfEdit, UfWorld or UfSnapshot"))
    }
}

unsafe fn write<T>(
    voxels: *mut UfVoxels,
    write: impl FnOnce(&mut VoxelGrid) -> underfoot::Result<T>,
) -> Result<T> {
    if let Some(voxels) = downcast::<UfVoxelGrid>(voxels) {
        Ok(write(&mut unique!(voxels).0)?)
    } else if let Some(edit) = downcast::<UfEdit>(voxels) {
        Ok(write(unique!(edit).world.voxels())?)
    } else {
        Err(mismatch(voxels, "voxels", "UfVoxelGrid or UfEdit, to be changed"))
    }
}

/// The extent, place and chunk size of a voxel grid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfGridOptions {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// The number of cells along each axis. With zero, the default, it has no edge, and negative
    /// cells are ordinary.
    pub size: UfCell,
    /// The side of a cell, in world units. The default is 1.
    pub block_size: f32,
    /// Where the lowest corner of cell zero is.
    pub origin: UfVec3,
    /// The side of a chunk, in cells: 8, 16, 32 or 64. The default is 32.
    pub chunk_size: u32,
    /// Whether its meshes have ambient occlusion.
    pub ambient_occlusion: UfBool,
}

impl Default for UfGridOptions {
    fn default() -> Self {
        let (size, origin) = Default::default();
        Self { struct_size: 0, size, block_size: 1.0, origin, chunk_size: 32, ambient_occlusion: 0 }
    }
}

/// Sets the defaults. `size` is `sizeof(UfGridOptions)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_grid_options_init(options: *mut UfGridOptions, size: usize) -> UfError {
    init(options, size)
}

/// An empty grid with an empty palette.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_grid_new(
    options: *const UfGridOptions,
    grid: *mut *mut UfVoxelGrid,
) -> UfError {
    call(|| {
        let (grid, options) = (made!(grid), options!(options));
        let extent = match options.size {
            UfCell { x: 0, y: 0, z: 0 } => GridOptions::unbounded(),
            size => GridOptions::chunked(size),
        };
        let options = extent
            .with_block_size(options.block_size)
            .with_origin(options.origin)
            .with_chunk_size(options.chunk_size)
            .with_ambient_occlusion(options.ambient_occlusion != 0);
        grid.set(UfVoxelGrid(VoxelGrid::new(options)?))
    })
}

/// The voxels of a MagicaVoxel file or a Sponge schematic, as a grid with no edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_grid_read(
    path: *const c_char,
    import: *const UfImport,
    grid: *mut *mut UfVoxelGrid,
) -> UfError {
    call(|| {
        let (grid, path) = (made!(grid), text!(path));
        let voxels = underfoot_formats::read(path, &options!(import).get()?)?.voxels().cloned();
        grid.set(UfVoxelGrid(voxels.ok_or_else(|| invalid(format!("{path}: it has no voxels")))?))
    })
}

/// A grid of its own with the same blocks. It takes constant time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_clone(
    voxels: *const UfVoxels,
    grid: *mut *mut UfVoxelGrid,
) -> UfError {
    call(|| made!(grid).set(UfVoxelGrid(read(voxels, |grid| Ok(grid.clone()))?)))
}

/// The cells from `min` to `max`, both included, as a grid of that size whose cell zero is `min`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_copy_region(
    voxels: *const UfVoxels,
    min: UfCell,
    max: UfCell,
    grid: *mut *mut UfVoxelGrid,
) -> UfError {
    call(|| made!(grid).set(UfVoxelGrid(read(voxels, |grid| Ok(grid.copy_region(min, max)?))?)))
}
