//! The settings that a grid is made with.

use glam::IVec3;

use super::VoxelGrid;
use super::cell_box::{CellBox, coords};
use crate::error::{Result, ensure};
use crate::{Cell, Vec3};

/// The extent, place and chunk size of a new [`VoxelGrid`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridOptions {
    pub(super) size: Option<Cell>,
    pub(super) dense: bool,
    pub(super) block_size: f32,
    pub(super) origin: Vec3,
    pub(super) chunk_size: u32,
    pub(super) ambient_occlusion: bool,
}

impl GridOptions {
    /// A chunked grid with no edge, in which negative cells are ordinary.
    pub fn unbounded() -> Self {
        Self {
            size: None,
            dense: false,
            block_size: 1.0,
            origin: Vec3::ZERO,
            chunk_size: 32,
            ambient_occlusion: false,
        }
    }

    /// A chunked grid of the cells from zero up to, but without, `size`.
    pub fn chunked(size: impl Into<Cell>) -> Self {
        Self { size: Some(size.into()), ..Self::unbounded() }
    }

    /// A small grid, such as a prop, of the cells from zero up to, but without, `size`. It has at
    /// most [`VoxelGrid::MAX_DENSE_CELLS`], so the whole of it always fits one flat array.
    pub fn dense(size: impl Into<Cell>) -> Self {
        Self { dense: true, ..Self::chunked(size) }
    }

    /// Sets the side of a cell in world units, from 1e-6 to 1e6. The default is 1.
    #[must_use]
    pub fn with_block_size(self, block_size: f32) -> Self {
        Self { block_size, ..self }
    }

    /// Sets where the lowest corner of cell zero is, in world units. The default is zero.
    #[must_use]
    pub fn with_origin(self, origin: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Sets the side of a chunk in cells: 8, 16, 32 (the default) or 64.
    #[must_use]
    pub fn with_chunk_size(self, chunk_size: u32) -> Self {
        Self { chunk_size, ..self }
    }

    /// Sets whether meshes have ambient occlusion; by default they do not. It belongs to the grid
    /// because it decides which chunks an edit dirties.
    #[must_use]
    pub fn with_ambient_occlusion(self, ambient_occlusion: bool) -> Self {
        Self { ambient_occlusion, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        let Self { block_size, chunk_size, origin, .. } = *self;
        ensure!(
            (1e-6..=1e6).contains(&block_size),
            InvalidInput,
            "the block size is {block_size}, but must be from 1e-6 to 1e6"
        );
        ensure!(
            matches!(chunk_size, 8 | 16 | 32 | 64),
            InvalidInput,
            "the chunk size is {chunk_size}, but must be 8, 16, 32 or 64"
        );
        ensure!(
            origin.finite("the grid's origin")?.wide().abs().max_element() <= 1e12,
            TooLarge,
            "the grid's origin is {origin}, but must be within 1e12 of zero"
        );
        let Some(size) = self.size else { return Ok(()) };
        let (sides, limit) = (coords(size), VoxelGrid::MAX_EXTENT);
        ensure!(
            sides.min_element() > 0,
            InvalidInput,
            "the grid's size is {size}, but each side must be 1 or more"
        );
        ensure!(
            sides.max_element() <= limit,
            TooLarge,
            "the grid's size is {size}, but no side may exceed {limit}"
        );
        let (cells, cap) = (self.extent().volume(), VoxelGrid::MAX_DENSE_CELLS);
        ensure!(
            !self.dense || cells <= cap,
            TooLarge,
            "a dense grid of size {size} has {cells} cells, but the limit is {cap} (2^24); \
             make it chunked"
        );
        Ok(())
    }

    /// The cells that can be written.
    #[inline]
    pub(super) fn extent(&self) -> CellBox {
        match self.size {
            Some(size) => CellBox { min: IVec3::ZERO, max: coords(size) - 1 },
            None => CellBox::cube(IVec3::splat(-VoxelGrid::MAX_EXTENT), 2 * VoxelGrid::MAX_EXTENT),
        }
    }

    /// A point in world units, counted in cells.
    #[inline]
    pub(super) fn in_cells(&self, point: glam::DVec3) -> glam::DVec3 {
        (point - self.origin.wide()) / f64::from(self.block_size)
    }
}
