//! Painting shapes, a leaf or a brick at a time.

use std::sync::Arc;

use glam::IVec3;

use super::brick::{Brick, Loose};
use super::cell_box::{CellBox, cell_of, coords};
use super::leaf::{LEAF_SHIFT, LEAF_SIDE, Leaf};
use super::mask::{Mask, slot};
use super::shape::{Round, Shape, line};
use super::{Block, VoxelGrid};
use crate::error::{Result, ensure};
use crate::{Cell, Vec3};

/// The most leaves that one call may write: 16,384 x 64 x 16,384 cells, or 2,560 cubed.
const MAX_LEAVES: u64 = 1 << 16;

/// Refuses a write that would take too long or too much memory.
pub(super) fn check_write_size(cells: CellBox) -> Result<()> {
    check_leaf_count(cells, cells.coarse(LEAF_SHIFT).volume())
}

fn check_leaf_count(cells: CellBox, leaves: u64) -> Result<()> {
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
    /// Puts a block in every cell from `min` to `max`, both included.
    ///
    /// Like every fill, it stops at the grid's edge. What is left may span 65,536 aligned cubes of
    /// 64 cells a side, which is 2,560 cells cubed; erasing has no such limit.
    ///
    /// # Errors
    /// The box is inside out or past that limit, or the block is not in the palette.
    pub fn fill_box(
        &mut self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        block: Block,
    ) -> Result<()> {
        self.fill(&CellBox::checked(min, max)?, block)
    }

    /// Puts a block in every cell whose centre is within `radius` of `center`, in world units.
    ///
    /// # Errors
    /// The centre or the radius is not finite or is far out of the grid's range, the radius is
    /// negative, or as for [`Self::fill_box`].
    pub fn fill_sphere(
        &mut self,
        center: impl Into<Vec3>,
        radius: f32,
        block: Block,
    ) -> Result<()> {
        self.fill(&Round::sphere(&self.options, center.into(), radius)?, block)
    }

    /// Puts a block in every cell whose centre is in the cylinder with flat ends at `from` and
    /// `to`, in world units.
    ///
    /// # Errors
    /// As for [`Self::fill_sphere`], or the two ends are one point.
    pub fn fill_cylinder(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radius: f32,
        block: Block,
    ) -> Result<()> {
        self.fill(&Round::cylinder(&self.options, from.into(), to.into(), radius)?, block)
    }

    /// Puts a block in the cells of a straight line, both ends included: one cell for each step
    /// along its longest axis. Swapping the ends gives the same cells.
    ///
    /// # Errors
    /// The block is not in the palette, or the line is past the limit of [`Self::fill_box`].
    pub fn fill_line(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        block: Block,
    ) -> Result<()> {
        self.palette.check(block)?;
        let (from, to) = (coords(from), coords(to));
        let within = if block.is_empty() { self.tree.bounds() } else { self.options.extent() };
        let bounds = CellBox { min: from.min(to), max: from.max(to) }.within(within);
        if !block.is_empty() {
            check_leaf_count(bounds, bounds.coarse(LEAF_SHIFT).size().into_iter().sum())?;
        }
        line(from, to, bounds).for_each(|at| self.put(at, block));
        Ok(())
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
            self.tree.leaves_in(bounds).map(|(corner, _)| corner).collect()
        } else {
            bounds.corners(LEAF_SHIFT).collect()
        };
        let mut whole = None;
        for corner in corners {
            let cube = CellBox::cube(corner, LEAF_SIDE);
            if bounds.covers(cube) && shape.covers(cube) {
                let whole = whole.get_or_insert_with(|| Arc::new(Leaf::uniform(block)));
                self.tree.edit(corner, |leaf| *leaf = Some(whole.clone()));
            } else if shape.may_touch(cube) {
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
    }

    /// Offers `change` each brick that `cells` touch, a leaf at a time. It is given the brick's
    /// corner and contents, and may return new contents.
    pub(super) fn rewrite(
        &mut self,
        cells: CellBox,
        mut change: impl FnMut(IVec3, Brick) -> Option<Loose>,
    ) {
        for leaf_corner in cells.corners(LEAF_SHIFT) {
            let mut corners = cells.within(CellBox::cube(leaf_corner, LEAF_SIDE)).corners(3);
            let mut next_change = |leaf: Option<&Leaf>| {
                corners.find_map(|corner| {
                    let place = slot(corner >> 3);
                    Some((place, change(corner, leaf.map_or(Brick::EMPTY, |l| l.brick(place)))?))
                })
            };
            // A leaf that does not change stays shared.
            let Some((place, loose)) = next_change(self.tree.leaf_around(leaf_corner)) else {
                continue;
            };
            self.tree.edit_leaf(leaf_corner, |leaf| {
                leaf.store(place, &loose);
                while let Some((place, loose)) = next_change(Some(leaf)) {
                    leaf.store(place, &loose);
                }
                leaf.finish();
            });
        }
    }
}
