//! Asking what is in a region.

use std::collections::BTreeMap;

use glam::IVec3;

use super::cell_box::{CellBox, cell_of, coords};
use super::leaf::LEAF_SIDE;
use super::mask::{Mask, offset};
use super::shape::{Round, Shape, line};
use super::{Block, Face, VoxelGrid};
use crate::error::Result;
use crate::{Aabb, Cell, Vec3};

impl VoxelGrid {
    /// The cell that holds a point in world units, unless that is out of bounds.
    pub fn cell_at(&self, point: impl Into<Vec3>) -> Option<Cell> {
        let cells = self.in_cells(point.into().wide()).floor();
        Some(cell_of(cells.as_ivec3())).filter(|&cell| cells.is_finite() && self.in_bounds(cell))
    }

    /// The centre of a cell, in world units.
    pub fn cell_center(&self, cell: impl Into<Cell>) -> Vec3 {
        Vec3::narrow(self.in_world(coords(cell).as_dvec3() + 0.5))
    }

    /// The box of [`Self::occupied`] in world units, counting a slab as its whole cell.
    pub fn bounds(&self) -> Option<Aabb> {
        let corner = |at: IVec3| Vec3::narrow(self.in_world(at.as_dvec3()));
        self.occupied().map(|(min, max)| Aabb::new(corner(coords(min)), corner(coords(max) + 1)))
    }

    /// The blocks across the six faces of a cell, in the order of [`Face::ALL`].
    pub fn neighbors(&self, cell: impl Into<Cell>) -> [Block; 6] {
        let at = coords(cell);
        Face::ALL.map(|face| self.tree.get(at.saturating_add(face.step())))
    }

    /// Every cell that is not empty, with its block. The order depends only on the cells.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, Block)> {
        self.blocks_in_shape(self.tree.bounds())
    }

    /// The cells from `min` to `max`, both included, that are not empty. It skips empty space and
    /// is lazy, so `filter` and `take` cost only what they read.
    ///
    /// # Errors
    /// The box is inside out.
    pub fn blocks_in(
        &self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
    ) -> Result<impl Iterator<Item = (Cell, Block)>> {
        Ok(self.blocks_in_shape(CellBox::checked(min, max)?))
    }

    /// Every cell in bounds from `min` to `max`, empty ones too: x changes fastest and z slowest.
    ///
    /// # Errors
    /// The box is inside out.
    pub fn cells_in(
        &self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
    ) -> Result<impl Iterator<Item = (Cell, Block)>> {
        let cells = CellBox::checked(min, max)?.within(self.options.extent());
        Ok(cells.cells().map(|at| (cell_of(at), self.tree.get(at))))
    }

    /// Those cells that [`Self::fill_sphere`] would fill that are not empty.
    ///
    /// # Errors
    /// The centre or the radius is not finite or is far out of the grid's range, or the radius is
    /// negative.
    pub fn blocks_in_sphere(
        &self,
        center: impl Into<Vec3>,
        radius: f32,
    ) -> Result<impl Iterator<Item = (Cell, Block)>> {
        Ok(self.blocks_in_shape(Round::sphere(&self.options, center.into(), radius)?))
    }

    /// Those cells that [`Self::fill_line`] would fill that are not empty, starting at `from`.
    pub fn blocks_on_line(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> impl Iterator<Item = (Cell, Block)> {
        line(coords(from), coords(to), self.tree.bounds())
            .map(|at| (cell_of(at), self.tree.get(at)))
            .filter(|(_, block)| !block.is_empty())
    }

    /// How many of the cells from `min` to `max` hold each block, by ascending index. Blocks that
    /// are not there, and empty cells, are left out.
    ///
    /// # Errors
    /// The box is inside out.
    pub fn count_blocks(
        &self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
    ) -> Result<Vec<(Block, u64)>> {
        let (cells, mut counts) = (CellBox::checked(min, max)?, BTreeMap::new());
        self.tree.for_bricks(cells, |corner, brick| {
            let wanted = Mask::of_box(cells, corner);
            brick.for_blocks(
                |_| true,
                |block, held| {
                    *counts.entry(block).or_insert(0) += u64::from((held & wanted).count())
                },
            );
        });
        Ok(counts.into_iter().filter(|&(_, count)| count > 0).collect())
    }

    /// [`Self::count_blocks`] with each block's name, in the order of the names.
    ///
    /// # Errors
    /// The box is inside out.
    pub fn count_by_name(
        &self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
    ) -> Result<BTreeMap<&str, u64>> {
        let counts = self.count_blocks(min, max)?.into_iter();
        Ok(counts.map(|(block, count)| (self.palette[block].name(), count)).collect())
    }

    pub(super) fn blocks_in_shape(
        &self,
        shape: impl Shape + Copy,
    ) -> impl Iterator<Item = (Cell, Block)> {
        let bounds = shape.bounds();
        self.tree
            .leaves_in(bounds)
            .filter(move |&(corner, _)| shape.may_touch(CellBox::cube(corner, LEAF_SIDE)))
            .flat_map(move |(corner, leaf)| leaf.bricks_in(bounds, corner))
            .flat_map(move |(corner, brick)| {
                let cells = brick.occupied() & shape.cells(corner);
                cells.slots().map(move |slot| (cell_of(corner + offset(slot)), brick.get(slot)))
            })
    }
}
