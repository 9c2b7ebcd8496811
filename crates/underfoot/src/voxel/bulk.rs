//! Reading and writing many cells in one call.

use glam::IVec3;

use super::brick::{Brick, Loose};
use super::cell_box::{CellBox, cell_of, coords};
use super::fill::check_write_size;
use super::leaf::LEAF_SHIFT;
use super::mask::{Mask, slot};
use super::{Block, VoxelGrid};
use crate::Cell;
use crate::error::{Result, ensure};

/// A box of cells laid out in a buffer, x changing fastest and z slowest.
struct Layout(CellBox);

impl Layout {
    fn new(cells: CellBox, length: usize) -> Result<Self> {
        let (min, max, volume) = (cell_of(cells.min), cell_of(cells.max), cells.volume());
        ensure!(
            volume == length as u64,
            InvalidInput,
            "the buffer has {length} blocks, but the box from {min} to {max} has {volume} cells"
        );
        Ok(Self(cells))
    }

    /// Each row along x that `part` has in the brick at `corner`: its first slot there, and its
    /// range in the buffer.
    fn rows(
        &self,
        part: CellBox,
        corner: IVec3,
        mut visit: impl FnMut(usize, std::ops::Range<usize>),
    ) {
        let part = part.within(CellBox::cube(corner, 8));
        let [width, height, _] = self.0.size().map(|side| side as usize);
        let from_min = |at: i32, min: i32| at.abs_diff(min) as usize;
        let length = from_min(part.max.x, part.min.x) + 1;
        for z in part.min.z..part.max.z + 1 {
            for y in part.min.y..part.max.y + 1 {
                let row = from_min(y, self.0.min.y) + height * from_min(z, self.0.min.z);
                let start = from_min(part.min.x, self.0.min.x) + width * row;
                visit(slot(IVec3::new(part.min.x, y, z)), start..start + length);
            }
        }
    }
}

/// The cells of a brick that hold `block`.
fn matching(blocks: &[Block; 512], block: Block) -> Mask {
    let equal = blocks.map(|held| u8::from(held == block));
    // The product moves the low bit of each of eight bytes into the top byte.
    let row = |bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let rows = equal.as_chunks::<8>().0;
    Mask(std::array::from_fn(|z| u64::from_le_bytes(std::array::from_fn(|y| row(rows[8 * z + y])))))
}

/// The brick `old` with `blocks` in the cells of `written`.
fn overwritten(old: Brick, blocks: &[Block; 512], mut written: Mask) -> Loose {
    let mut loose = old.unpack();
    loose.erase(written);
    while written.any() {
        let block = blocks[written.first()];
        let cells = matching(blocks, block) & written;
        loose.add(block, cells);
        written &= !cells;
    }
    loose
}

impl VoxelGrid {
    /// Copies the cells from `min` to `max`, both included, into `blocks`: x changes fastest and z
    /// slowest. Cells out of bounds are empty.
    ///
    /// # Errors
    /// The box is inside out, or `blocks` has another length than its cells.
    pub fn read_region(
        &self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        blocks: &mut [Block],
    ) -> Result<()> {
        let layout = Layout::new(CellBox::checked(min, max)?, blocks.len())?;
        blocks.fill(Block::EMPTY);
        let mut unpacked = [Block::EMPTY; 512];
        self.tree.for_bricks(layout.0, |corner, brick| {
            if let Brick::Uniform(block) = brick {
                unpacked.fill(block);
            } else {
                unpacked.fill(Block::EMPTY);
                brick.for_blocks(
                    |_| true,
                    |block, cells| cells.slots().for_each(|n| unpacked[n] = block),
                );
            }
            layout.rows(layout.0, corner, |first, row| {
                blocks[row.clone()].copy_from_slice(&unpacked[first..first + row.len()]);
            });
        });
        Ok(())
    }

    /// Replaces the cells from `min` to `max`, both included, with `blocks`: x changes fastest and
    /// z slowest. Cells out of bounds are left out.
    ///
    /// # Errors
    /// As for [`Self::fill_box`], or `blocks` has another length than the box's cells.
    pub fn write_region(
        &mut self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        blocks: &[Block],
    ) -> Result<()> {
        let layout = Layout::new(CellBox::checked(min, max)?, blocks.len())?;
        let last = blocks.iter().fold(0, |last, block| block.index().max(last));
        self.palette.check(Block::from_index(last))?;
        let cells = layout.0.within(self.options.extent());
        check_write_size(cells)?;
        let mut gathered = [Block::EMPTY; 512];
        self.rewrite(cells, |corner, old| {
            layout.rows(cells, corner, |first, row| match blocks[row.clone()].first_chunk::<8>() {
                Some(whole) => gathered[first..first + 8].copy_from_slice(whole),
                None => gathered[first..first + row.len()].copy_from_slice(&blocks[row]),
            });
            let loose = overwritten(old, &gathered, Mask::of_box(cells, corner));
            (loose != old.unpack()).then_some(loose)
        });
        Ok(())
    }

    /// Does [`Self::set`] for each pair, but faster, and for all of them or none. Where a cell
    /// comes twice, the later block wins.
    ///
    /// # Errors
    /// As for [`Self::set`].
    pub fn set_many<C: Into<Cell>>(
        &mut self,
        cells: impl IntoIterator<Item = (C, Block)>,
    ) -> Result<()> {
        let mut writes = Vec::new();
        for (cell, block) in cells {
            let cell = cell.into();
            self.palette.check(block)?;
            self.check_in_bounds(cell)?;
            writes.push((coords(cell), block));
        }
        self.put_many(writes);
        Ok(())
    }

    fn put_many(&mut self, mut writes: Vec<(IVec3, Block)>) {
        let leaf_of = |at: IVec3| at >> LEAF_SHIFT;
        writes.sort_by_key(|&(at, _)| {
            let leaf = leaf_of(at).as_i64vec3();
            (leaf.z << 45) + (leaf.y << 27) + (leaf.x << 9) + slot(at >> 3) as i64
        });
        for in_leaf in writes.chunk_by(|a, b| leaf_of(a.0) == leaf_of(b.0)) {
            self.tree.edit_leaf(in_leaf[0].0, |leaf| {
                let mut gathered = [Block::EMPTY; 512];
                for in_brick in in_leaf.chunk_by(|a, b| a.0 >> 3 == b.0 >> 3) {
                    let (place, mut written) = (slot(in_brick[0].0 >> 3), Mask::NONE);
                    for &(at, block) in in_brick {
                        gathered[slot(at)] = block;
                        written.insert(slot(at));
                    }
                    leaf.store(place, &overwritten(leaf.brick(place), &gathered, written));
                }
                leaf.finish();
            });
        }
    }
}
