//! What a ray finds.

use crate::voxel::cell_box::{cell_of, coords};
use crate::voxel::{Block, Face};
use crate::{Cell, Vec3};

/// Where a ray meets a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VoxelHit {
    pub(super) cell: Cell,
    pub(super) point: Vec3,
    pub(super) distance: f32,
    pub(super) block: Block,
    pub(super) face: Option<Face>,
}

impl VoxelHit {
    /// The cell that was hit.
    #[inline]
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The block in that cell.
    #[inline]
    pub fn block(&self) -> Block {
        self.block
    }

    /// How far along the ray the hit is, in world units.
    #[inline]
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Where the hit is, in world units.
    #[inline]
    pub fn point(&self) -> Vec3 {
        self.point
    }

    /// The face that was hit, unless the ray starts inside the block.
    #[inline]
    pub fn face(&self) -> Option<Face> {
        self.face
    }

    /// The normal of that face, or zero if the ray starts inside the block.
    #[inline]
    pub fn normal(&self) -> Vec3 {
        self.face.map_or(Vec3::ZERO, Face::normal)
    }

    /// The cell across that face, where a player would build, unless the ray starts inside the block.
    #[inline]
    pub fn before(&self) -> Option<Cell> {
        self.face.map(|face| cell_of(coords(self.cell) + face.step()))
    }
}
