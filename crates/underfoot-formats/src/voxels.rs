//! What the voxel readers share.

use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Result, Traits};

use crate::error::ensure;
use crate::{Import, Up};

/// A grid that is filled in a file's own axes.
pub(crate) struct Voxels {
    pub(crate) grid: VoxelGrid,
    /// For a Z-up file, the file's y that lands on z = 0.
    far_side: Option<i64>,
    mirrored: [bool; 3],
    opaque: bool,
}

impl Voxels {
    pub(crate) fn new(import: &Import, usual_up: Up, far_side: i64) -> Result<Self> {
        Ok(Self {
            grid: VoxelGrid::unbounded(import.block_size * import.scale)?,
            far_side: (import.up.unwrap_or(usual_up) == Up::Z).then_some(far_side),
            mirrored: import.signs().map(|sign| sign < 0.0),
            opaque: import.opaque,
        })
    }

    /// Adds a block to the palette, with the traits that a filter `chose` if it did.
    pub(crate) fn add_block(&mut self, usual: BlockType, chose: Option<Traits>) -> Result<Block> {
        let [r, g, b, _] = usual.color();
        let block = if self.opaque {
            BlockType::new(usual.name()).with_color([r, g, b, 1.0])
        } else {
            usual
        };
        self.grid.add_block(match chose {
            Some(traits) => block.with_traits(traits),
            None => block,
        })
    }

    pub(crate) fn set(&mut self, [x, y, z]: [i64; 3], block: Block) -> Result<()> {
        let cell = self.far_side.map_or([x, y, z], |far_side| [x, z, far_side - 1 - y]);
        let cell =
            [0, 1, 2].map(|axis| if self.mirrored[axis] { -1 - cell[axis] } else { cell[axis] });
        let limit = i64::from(VoxelGrid::MAX_EXTENT);
        ensure!(
            cell.iter().all(|index| (-limit..limit).contains(index)),
            TooLarge,
            "it puts a voxel at {cell:?}, over {limit} cells from the origin"
        );
        self.grid.set(cell.map(|index| index as i32), block)
    }
}

/// An sRGB colour as linear red, green, blue and alpha.
pub(crate) fn linear(srgb: [u8; 3], alpha: f32) -> [f32; 4] {
    let [r, g, b] = srgb.map(|part| match f64::from(part) / 255.0 {
        dark @ ..=0.04045 => (dark / 12.92) as f32,
        part => libm::pow((part + 0.055) / 1.055, 2.4) as f32,
    });
    [r, g, b, alpha]
}

/// A linear colour's red, green and blue in sRGB, from 0 to 1.
pub(crate) fn srgb([r, g, b, _]: [f32; 4]) -> [f32; 3] {
    [r, g, b].map(|part| match part {
        ..=0.003_130_8 => part * 12.92,
        _ => 1.055 * libm::powf(part, 1.0 / 2.4) - 0.055,
    })
}
