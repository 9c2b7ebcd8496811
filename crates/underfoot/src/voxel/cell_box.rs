//! Boxes of whole cells.

use glam::IVec3;

use crate::Cell;
use crate::error::{Result, ensure};

#[inline]
pub(super) fn coords(cell: impl Into<Cell>) -> IVec3 {
    IVec3::from_array(cell.into().to_array())
}

#[inline]
pub(super) fn cell_of(at: IVec3) -> Cell {
    at.to_array().into()
}

/// The cells from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CellBox {
    pub min: IVec3,
    pub max: IVec3,
}

impl CellBox {
    /// No cells; a union with it changes nothing.
    pub const NOTHING: Self = Self { min: IVec3::MAX, max: IVec3::MIN };

    #[inline]
    pub fn cube(min: IVec3, side: i32) -> Self {
        Self { min, max: min + (side - 1) }
    }

    /// A caller's box, refused if it is inside out.
    pub fn checked(min: impl Into<Cell>, max: impl Into<Cell>) -> Result<Self> {
        let (min, max) = (min.into(), max.into());
        let cells = Self { min: coords(min), max: coords(max) };
        ensure!(!cells.is_empty(), InvalidInput, "the box's min {min} exceeds its max {max}");
        Ok(cells)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    #[inline]
    pub fn contains(self, at: IVec3) -> bool {
        (self.min.cmple(at) & at.cmple(self.max)).all()
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub fn moved(self, by: IVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn grown(self, by: i32) -> Self {
        if self.is_empty() { self } else { Self { min: self.min - by, max: self.max + by } }
    }

    /// The number of cells along each axis.
    pub fn size(self) -> [u64; 3] {
        (self.max.as_i64vec3() - self.min.as_i64vec3() + 1).to_array().map(|n| n.max(0) as u64)
    }

    pub fn volume(self) -> u64 {
        self.size().into_iter().fold(1, u64::saturating_mul)
    }

    /// The same space, counted in cubes of side `1 << shift`.
    #[inline]
    pub fn coarse(self, shift: i32) -> Self {
        if self.is_empty() { self } else { Self { min: self.min >> shift, max: self.max >> shift } }
    }

    /// Every cell, with x changing fastest and z slowest.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec3> {
        let Self { min, max } = self;
        std::iter::successors((!self.is_empty()).then_some(min), move |at| {
            if at.x < max.x {
                Some(at.with_x(at.x + 1))
            } else if at.y < max.y {
                Some(IVec3::new(min.x, at.y + 1, at.z))
            } else {
                (at.z < max.z).then(|| min.with_z(at.z + 1))
            }
        })
    }

    /// The lowest corners of the aligned cubes of side `1 << shift` that it touches.
    #[inline]
    pub fn corners(self, shift: i32) -> impl Iterator<Item = IVec3> {
        self.coarse(shift).cells().map(move |at| at << shift)
    }

    pub fn to_cells(self) -> Option<(Cell, Cell)> {
        (!self.is_empty()).then(|| (cell_of(self.min), cell_of(self.max)))
    }
}
