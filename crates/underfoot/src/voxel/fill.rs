//! Painting shapes, a leaf or a brick at a time.

use std::sync::Arc;

use glam::IVec3;

use super::brick::{Brick, Loose};
use super::cell_box::{CellBox, cell_of};
use super::leaf::{LEAF_SHIFT, LEAF_SIDE, Leaf};
use super::mask::{Mask, slot};
use super::{Block, VoxelGrid};
use crate::Cell;
use crate::error::{Result, ensure};

/// The most leaves that one call may write: 16,384 x 64 x 16,384 cells, or 2,560 cubed.
const MAX_LEAVES: u64 = 1 << 16;

/// A set of cells.
pub(super) trait Shape {
    /// A box around it.
    fn bounds(&self) -> CellBox;
    /// Whether it surely holds all of `cube`.
    fn covers(&self, cube: CellBox) -> bool;
    /// Its cells in the brick at `corner`.
    fn cells(&self, corner: IVec3) -> Mask;
}

impl Shape for CellBox {
    fn bounds(&self) -> CellBox {
        *self
    }

    fn covers(&self, cube: CellBox) -> bool {
        CellBox::covers(*self, cube)
    }

    fn cells(&self, corner: IVec3) -> Mask {
        Mask::of_box(*self, corner)
    }
}

/// Refuses a write that would take too long or too much memory.
pub(super) fn check_write_size(cells: CellBox) -> Result<()> {
    let leaves = cells.coarse(LEAF_SHIFT).volume();
    ensure!(
        leaves <= MAX_LEAVES,
        TooLarge,
        "the fill from {} to {} spans {leaves} cubes of 64 cells a side, but one call may span \
         {MAX_LEAVES}; fill it in parts",
        cell_of(cells.min),
        cell_of(cells.max)
    );
    Ok(())
}

impl VoxelGrid {
    /// Puts a block in every cell from `min` to `max`, both included. Like every fill, it stops at
    /// the grid's edge.
    pub fn fill_box(
        &mut self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        block: Block,
    ) -> Result<()> {
        self.fill(&CellBox::checked(min, max)?, block)
    }

    pub(super) fn fill(&mut self, shape: &dyn Shape, block: Block) -> Result<()> {
        self.palette.check(block)?;
        if !block.is_empty() {
            check_write_size(shape.bounds().within(self.options.extent()))?;
        }
        self.paint(shape, block);
        Ok(())
    }

    pub(super) fn paint(&mut self, shape: &dyn Shape, block: Block) {
        let bounds = shape.bounds().within(self.options.extent());
        let corners: Vec<IVec3> = if block.is_empty() {
            self.tree.leaves(bounds).into_iter().map(|(corner, _)| corner).collect()
        } else {
            bounds.corners(LEAF_SHIFT).collect()
        };
        let mut whole = None;
        for corner in corners {
            let cube = CellBox::cube(corner, LEAF_SIDE);
            if bounds.covers(cube) && shape.covers(cube) {
                let whole = whole.get_or_insert_with(|| Arc::new(Leaf::uniform(block)));
                self.tree.edit(corner, |leaf| *leaf = Some(whole.clone()));
                continue;
            }
            self.rewrite(bounds.within(cube), |corner, old| {
                if old == Brick::Uniform(block) {
                    return None;
                }
                let cells = shape.cells(corner) & Mask::of_box(bounds, corner);
                cells.any().then(|| {
                    let mut loose = old.unpack();
                    loose.paint(block, cells);
                    loose
                })
            });
        }
    }

    /// Offers `change` each brick that `cells`, which lie in one leaf, touch. It is given the
    /// brick's corner and contents, and may return new contents.
    pub(super) fn rewrite(
        &mut self,
        cells: CellBox,
        mut change: impl FnMut(IVec3, Brick) -> Option<Loose>,
    ) {
        self.tree.edit_leaf(cells.min, |leaf| {
            for corner in cells.corners(3) {
                let place = slot(corner >> 3);
                if let Some(loose) = change(corner, leaf.brick(place)) {
                    leaf.store(place, &loose);
                }
            }
            leaf.finish();
        });
    }
}
