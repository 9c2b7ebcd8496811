//! Kinds of block.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use underfoot::voxel::{Block, BlockType};

use super::{UfBlock, UfVoxels, read, write};
use crate::bridge::{Failure, UfError, call, init};
use crate::values::{UfBool, UfLayers, UfStops, traits};

/// A linear colour. Each part is from 0 to 1.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfColor {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha.
    pub a: f32,
}

/// An entry of a palette: how a block looks, and what it does to bodies and sight.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfBlockType {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Its colour. The default is white.
    pub color: UfColor,
    /// The fraction of its cell that it fills, from the bottom. The default is 1.
    pub height: f32,
    /// Whether the faces behind it are drawn.
    pub transparent: UfBool,
    /// Whether bodies can climb it, like a ladder.
    pub climbable: UfBool,
    /// Whether it is a liquid, which never stops bodies.
    pub liquid: UfBool,
    /// What it stops.
    pub stops: MaybeUninit<UfStops>,
    /// A bit for each layer that it is on. The default is 1.
    pub layers: UfLayers,
    /// The kind of ground that it makes, from 0 to 255.
    pub area: u32,
    /// The name of its material, if any. A mesh has a submesh for each.
    pub material: *const c_char,
}

impl Default for UfBlockType {
    fn default() -> Self {
        Self {
            struct_size: 0,
            color: UfColor { r: 1.0, g: 1.0, b: 1.0, a: 1.0 },
            height: 1.0,
            transparent: 0,
            climbable: 0,
            liquid: 0,
            stops: MaybeUninit::new(UfStops::Default),
            layers: 1,
            area: 0,
            material: std::ptr::null(),
        }
    }
}

/// Sets the defaults. `size` is `sizeof(UfBlockType)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_block_type_init(options: *mut UfBlockType, size: usize) -> UfError {
    init(options, size)
}

/// Adds an entry to the palette, or replaces the one of the same name. There is room for 65,535.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_add_block(
    voxels: *mut UfVoxels,
    name: *const c_char,
    block_type: *const UfBlockType,
    block: *mut UfBlock,
) -> UfError {
    call(|| {
        let given = options!(block_type);
        let UfBlockType { color: UfColor { r, g, b, a }, material, .. } = given;
        let mut entry = BlockType::new(text!(name))
            .with_color([r, g, b, a])
            .with_height(given.height)
            .with_transparent(given.transparent != 0)
            .with_climbable(given.climbable != 0)
            .with_liquid(given.liquid != 0);
        if !material.is_null() {
            entry = entry.with_material(text!(material));
        }
        let traits = traits(entry.traits(), given.stops, given.layers, given.area)?;
        if traits != entry.traits() {
            entry = entry.with_traits(traits);
        }
        out!(block).set(write(voxels, |grid| grid.add_block(entry))?.index())
    })
}

/// The block with a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_block(
    voxels: *const UfVoxels,
    name: *const c_char,
    block: *mut UfBlock,
) -> UfError {
    call(|| read(voxels, |grid| out!(block).set(grid.block(text!(name))?.index())))
}

/// The name of a block of the palette.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_block_name(
    voxels: *const UfVoxels,
    block: UfBlock,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let missing =
            || Failure::new(UfError::NotFound, format!("the palette has no block {block}"));
        read(voxels, |grid| {
            buffer!(name, capacity, count)
                .write(grid.block_type(Block::from_index(block)).ok_or_else(missing)?.name())
        })
    })
}
