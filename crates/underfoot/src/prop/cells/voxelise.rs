//! Turning a prop into blocks.

use glam::{DVec3, IVec3};

use super::bits::Bits;
use super::raster::SLACK;
use super::{Fill, Lattice};
use crate::error::Result;
use crate::prop::Prop;
use crate::voxel::{Block, VoxelGrid};

impl VoxelGrid {
    /// Puts a block in every cell that a prop fills as placed, whatever its traits.
    /// [`Block::EMPTY`] carves it out. Like every fill, it stops at the grid's edge.
    ///
    /// # Errors
    /// A block that is not in the palette, a prop that a world would refuse, or one whose box spans
    /// more than [`Occupancy::MAX_CELLS`](crate::prop::Occupancy::MAX_CELLS) of the grid's cells.
    pub fn fill_prop(&mut self, prop: &Prop, fill: Fill, block: Block) -> Result<()> {
        prop.checked()?;
        // Even if no cell is filled, an unknown block is an error.
        self.clone().write_region([0; 3], [0; 3], &[block])?;
        let Some(bounds) = prop.bounds() else { return Ok(()) };
        let (origin, cell) = (self.origin().wide(), DVec3::splat(self.block_size().into()));
        let (start, end) = match self.size() {
            Some(size) => (IVec3::ZERO, size.to_array().into()),
            None => (IVec3::splat(-Self::CELL_LIMIT), IVec3::splat(Self::CELL_LIMIT)),
        };
        let low = ((bounds.min.wide() - origin) / cell - SLACK).floor().as_ivec3().max(start);
        let high = ((bounds.max.wide() - origin) / cell + SLACK).floor().as_ivec3().min(end - 1);
        if low.cmpgt(high).any() {
            return Ok(());
        }
        // Our bricks then coincide with the grid's.
        let first = low & !7;
        let lattice =
            Lattice { origin: origin + first.as_dvec3() * cell, cell, size: high - first + 1 };
        let mut blocks = [Block::EMPTY; 512];
        for (corner, slots) in Bits::new(prop, &lattice, fill)?.bricks() {
            let (min, max) = ((first + corner).to_array(), (first + corner + 7).to_array());
            self.read_region(min, max, &mut blocks)?;
            slots.for_each(|slot| blocks[slot as usize] = block);
            self.write_region(min, max, &blocks)?;
        }
        Ok(())
    }
}
