//! A rectangle of faces in eight bytes.

use std::fmt;

use glam::IVec3;

use crate::Cell;
use crate::voxel::cell_box::cell_of;
use crate::voxel::{Block, Face};

/// A rectangle of equal faces in a chunk, packed for a vertex shader.
///
/// | Bits | Meaning |
/// |---|---|
/// | 0-5, 6-11, 12-17 | x, y and z of [`Self::cell`] |
/// | 18-23, 24-29 | [`Self::size`], each less one |
/// | 30-36 | [`Self::covered`], in 128ths |
/// | 37-39 | [`Self::face`], as its place in [`Face::ALL`] |
/// | 40-47 | [`Self::shades`], two bits each |
/// | 48-63 | the index of [`Self::block`] |
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Quad(pub(super) u64);

impl Quad {
    /// The part that all quads of a slice share.
    #[inline(always)]
    pub(super) fn slice_bits(face: Face, slice: usize) -> u64 {
        (face as u64) << 37 | (slice as u64) << (6 * face.axis())
    }

    #[inline(always)]
    pub(super) fn size_bits(width: usize, height: usize) -> u64 {
        ((width - 1) << 18 | (height - 1) << 24) as u64
    }

    pub(super) fn detail_bits(covered: f32, shades: u8) -> u64 {
        ((covered * 128.0) as u64) << 30 | u64::from(shades) << 40
    }

    #[inline(always)]
    pub(super) fn with_block(self, block: Block) -> Self {
        Self(self.0 | u64::from(block.index()) << 48)
    }

    #[inline(always)]
    pub(super) fn offset(self) -> IVec3 {
        IVec3::from_array([0, 6, 12].map(|shift| (self.0 >> shift & 63) as i32))
    }

    /// Its bits.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The lowest of the cells whose faces it covers, counted from the chunk's lowest cell.
    #[inline]
    pub fn cell(self) -> Cell {
        cell_of(self.offset())
    }

    /// Its width and height in cells: along Z and Y for a face toward X, along X and Z for a top or
    /// bottom, and along X and Y for a face toward Z.
    #[inline]
    pub fn size(self) -> [u32; 2] {
        [18, 24].map(|shift| (self.0 >> shift & 63) as u32 + 1)
    }

    /// Which face of its cells it covers.
    #[inline]
    pub fn face(self) -> Face {
        Face::ALL[(self.0 >> 37 & 7) as usize]
    }

    /// The block in its cells. The top and sides of a slab end at the block's height.
    #[inline]
    pub fn block(self) -> Block {
        Block::from_index((self.0 >> 48) as u16)
    }

    /// For a side, the fraction of a cell that a slab beside it hides, rounded down to 128ths.
    #[inline]
    pub fn covered(self) -> f32 {
        (self.0 >> 30 & 127) as f32 / 128.0
    }

    /// The ambient occlusion of each corner, from 0 (open) to 3 (darkest): the lowest corner, the
    /// one along the width from it, the opposite one, and the one along the height.
    #[inline]
    pub fn shades(self) -> [u8; 4] {
        [40, 42, 44, 46].map(|shift| (self.0 >> shift & 3) as u8)
    }
}

impl fmt::Debug for Quad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quad")
            .field("cell", &self.cell())
            .field("size", &self.size())
            .field("face", &self.face())
            .field("block", &self.block())
            .field("covered", &self.covered())
            .field("shades", &self.shades())
            .finish()
    }
}
