//! Turning a prop into blocks.

use glam::{DVec3, IVec3};

use super::bits::Bits;
use super::raster::SLACK;
use super::{Fill, Lattice};
use crate::error::{Result, ensure};
use crate::prop::Prop;
use crate::voxel::{Block, VoxelGrid};

/// Bricks in one aligned cube of this side are written together, since each write has a fixed cost.
const BATCH_SIDE: i32 = 32;

impl VoxelGrid {
    /// Puts a block in every cell that a prop fills as placed, whatever its traits.
    /// [`Block::EMPTY`] carves it out. Like every fill, it stops at the grid's edge.
    ///
    /// # Errors
    /// A block that is not in the palette, a prop that a world would refuse, or one whose box spans
    /// more than [`Occupancy::MAX_CELLS`](crate::prop::Occupancy::MAX_CELLS) of the grid's cells.
    pub fn fill_prop(&mut self, prop: &Prop, fill: Fill, block: Block) -> Result<()> {
        prop.validate()?;
        ensure!(
            block == Block::EMPTY || self.block_type(block).is_some(),
            NotFound,
            "block {} is not in the palette, which has {} entries",
            block.index(),
            self.palette().len()
        );
        let Some(bounds) = prop.bounds() else { return Ok(()) };
        let (origin, cell) = (self.origin().wide(), DVec3::splat(self.block_size().into()));
        let (start, end) = match self.size() {
            Some(size) => (IVec3::ZERO, size.to_array().into()),
            None => (IVec3::splat(-Self::MAX_EXTENT), IVec3::splat(Self::MAX_EXTENT)),
        };
        let low = ((bounds.min.wide() - origin) / cell - SLACK).floor().as_ivec3().max(start);
        let high = ((bounds.max.wide() - origin) / cell + SLACK).floor().as_ivec3().min(end - 1);
        if low.cmpgt(high).any() {
            return Ok(());
        }
        let first = low & -BATCH_SIDE;
        let lattice =
            Lattice { origin: origin + first.as_dvec3() * cell, cell, size: high - first + 1 };
        self.write_bits(&Bits::new(prop, &lattice, fill)?, first, block)
    }

    /// Bit zero is the grid's cell `first`.
    fn write_bits(&mut self, bits: &Bits, first: IVec3, block: Block) -> Result<()> {
        let batch_of = |brick: &IVec3| (*brick / BATCH_SIDE).to_array();
        let mut bricks: Vec<IVec3> = bits.bricks().collect();
        bricks.sort_by_key(batch_of);
        let mut blocks = Vec::new();
        for batch in bricks.chunk_by(|a, b| batch_of(a) == batch_of(b)) {
            let low = batch.iter().copied().fold(IVec3::MAX, IVec3::min);
            let size = batch.iter().copied().fold(IVec3::MIN, IVec3::max) + 8 - low;
            let (min, max) = ((first + low).to_array(), (first + low + size - 1).to_array());
            blocks.resize(size.element_product() as usize, Block::EMPTY);
            self.read_region(min, max, &mut blocks)?;
            let strides = IVec3::new(1, size.x, size.x * size.y);
            let cells = batch.iter().flat_map(|&brick| bits.cells_in(brick));
            cells.for_each(|cell| blocks[(cell - low).dot(strides) as usize] = block);
            self.write_region(min, max, &blocks)?;
        }
        Ok(())
    }
}
