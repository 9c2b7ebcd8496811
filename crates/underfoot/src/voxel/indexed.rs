//! Spheres and cylinders measured in cells, which are the same whatever the grid's place and scale.

use super::shape::Round;
use super::{Block, GridOptions, VoxelGrid};
use crate::error::Result;
use crate::{Cell, Vec3};

/// The layout in whose world units the centre of each cell is its index.
fn ruler() -> GridOptions {
    GridOptions::unbounded().with_origin([-0.5; 3])
}

impl VoxelGrid {
    /// [`Self::fill_sphere`] measured in cells, with the centre of each cell at its index.
    ///
    /// # Errors
    /// As for [`Self::fill_sphere`].
    pub fn fill_cell_sphere(
        &mut self,
        center: impl Into<Vec3>,
        radius: f32,
        block: Block,
    ) -> Result<()> {
        self.fill(&Round::sphere(&ruler(), center.into(), radius)?, block)
    }

    /// [`Self::fill_cylinder`] measured in cells, with the centre of each cell at its index.
    ///
    /// # Errors
    /// As for [`Self::fill_cylinder`].
    pub fn fill_cell_cylinder(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radius: f32,
        block: Block,
    ) -> Result<()> {
        self.fill(&Round::cylinder(&ruler(), from.into(), to.into(), radius)?, block)
    }

    /// Those cells that [`Self::fill_cell_sphere`] would fill that are not empty.
    ///
    /// # Errors
    /// As for [`Self::blocks_in_sphere`].
    pub fn blocks_in_cell_sphere(
        &self,
        center: impl Into<Vec3>,
        radius: f32,
    ) -> Result<impl Iterator<Item = (Cell, Block)>> {
        Ok(self.blocks_in_shape(Round::sphere(&ruler(), center.into(), radius)?))
    }
}
