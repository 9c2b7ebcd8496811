//! A grid of so many cells over a box, filled from a prop.

use std::fmt;

use glam::IVec3;

use super::bits::{Bits, MAX_CELLS};
use super::{Fill, Lattice, bounds_of};
use crate::error::{Result, ensure};
use crate::geom::{Aabb, Cell, Vec3};
use crate::prop::Prop;

/// A box cut into X x Y x Z equal cells, which need not be cubes, each filled by a prop or free.
///
/// Cells count from zero. It is a picture of the prop as it was placed, and does not follow it.
#[derive(Clone)]
pub struct Occupancy {
    lattice: Lattice,
    bits: Bits,
}

impl Occupancy {
    /// The most cells, counted with each side rounded up to a multiple of 8.
    pub const MAX_CELLS: u64 = MAX_CELLS;

    /// Cuts up the prop's own box. A box that is flat is thickened about its middle, until its
    /// cells are as thick as they are long.
    ///
    /// # Errors
    /// A prop that is empty or that a world would refuse, a side under 1, or too many cells.
    pub fn new(prop: &Prop, size: impl Into<Cell>, fill: Fill) -> Result<Self> {
        Self::within(bounds_of(prop)?, prop, size, fill)
    }

    /// Cuts up another box. What lies outside it is left out.
    ///
    /// # Errors
    /// As [`Self::new`], or a box that is inside out or not finite. The prop may be empty.
    pub fn within(bounds: Aabb, prop: &Prop, size: impl Into<Cell>, fill: Fill) -> Result<Self> {
        let size = size.into();
        let sides = IVec3::from(size.to_array());
        ensure!(
            sides.min_element() > 0,
            InvalidInput,
            "the size is {size}, but each side must be 1 or more"
        );
        prop.validate()?;
        let lattice = Lattice::over(bounds.checked("the box to cut up")?, sides);
        Ok(Self { bits: Bits::new(prop, &lattice, fill)?, lattice })
    }

    /// The number of cells along each axis.
    pub fn size(&self) -> Cell {
        self.lattice.size.to_array().into()
    }

    /// The box that the cells cover, in world units.
    pub fn bounds(&self) -> Aabb {
        self.lattice.bounds(IVec3::ZERO, self.lattice.size)
    }

    /// The box of one cell, unless it is outside the grid.
    pub fn cell_bounds(&self, cell: impl Into<Cell>) -> Option<Aabb> {
        self.inside(cell.into()).map(|cell| self.lattice.bounds(cell, IVec3::ONE))
    }

    /// The cell that holds a point, unless it is outside [`Self::bounds`].
    pub fn cell_at(&self, point: impl Into<Vec3>) -> Option<Cell> {
        self.lattice.cell_at(point.into()).map(|cell| cell.to_array().into())
    }

    /// Whether the prop fills a cell. None outside the grid is filled.
    #[inline]
    pub fn is_filled(&self, cell: impl Into<Cell>) -> bool {
        self.inside(cell.into()).is_some_and(|cell| self.bits.get(cell))
    }

    /// The number of filled cells.
    pub fn filled_count(&self) -> u64 {
        self.bits.count()
    }

    /// Every filled cell. The order is always the same, but is not sorted.
    pub fn filled(&self) -> impl Iterator<Item = Cell> {
        let cells = self.bits.bricks().flat_map(|first| self.bits.cells_in(first));
        cells.map(|cell| cell.to_array().into())
    }

    #[inline]
    fn inside(&self, cell: Cell) -> Option<IVec3> {
        let cell = IVec3::from(cell.to_array());
        (cell.cmpge(IVec3::ZERO) & cell.cmplt(self.lattice.size)).all().then_some(cell)
    }
}

impl fmt::Debug for Occupancy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Occupancy")
            .field("size", &self.size())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
