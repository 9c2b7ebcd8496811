//! The grid itself: what it holds, and reading it.

mod build;
mod edges;
mod edit;
mod extent;
mod layer;
mod nearest;
mod placement;
mod reader;
mod stored;
#[cfg(test)]
mod tests;
mod versions;

use std::fmt;
use std::sync::Arc;

use glam::IVec3;

pub(crate) use self::extent::{Extent, cell_of, coords, ones, points, span};
pub(crate) use self::layer::{Bits, Costs, Layer, SIDE};
pub use self::reader::{CellPublisher, CellReader};
use super::HexStyle;
use crate::geom::{Cell, Vec3};

/// A box of square or hex cells, each open or blocked, with costs, thin walls and one-way exits.
///
/// A flat grid is one cell high, so column `x` of row `z` is the cell `[x, 0, z]`, and a hex is the
/// cell `[q, 0, r]`. A clone takes constant time and never sees later edits: give one to each
/// search on another thread, or use a [`CellPublisher`].
///
/// A grid has at most 65,536 cells a side and 2^30 in all, counted with X and Z rounded up to a
/// multiple of 64. Two grids are equal if they have the same cells in the same place.
#[derive(Clone)]
pub struct CellGrid {
    pub(super) extent: Extent,
    origin: Vec3,
    cell_size: Vec3,
    hex_style: Option<HexStyle>,
    pub(super) flags: [Layer<Bits>; FLAGS],
    /// By the chunks of the lowest layer.
    pub(super) costs: Layer<Costs>,
    /// Shared by a grid and its clones, so that a thread can tell which board suits it.
    pub(super) family: Arc<()>,
}

pub(super) const BLOCKED: usize = 0;
/// Blocked and clear, or open and opaque.
const ODD_OPACITY: usize = 1;
/// A layer for each of the first three sides. A wall on the others belongs to the cell beyond it.
pub(super) const WALLS: usize = 2;
/// A layer for each of the six sides.
pub(super) const CLOSED_EXITS: usize = 5;
pub(super) const FLAGS: usize = 11;

impl CellGrid {
    /// The highest cost that a column can have.
    pub const MAX_COST: f32 = crate::traits::MAX_COST;

    /// The first cell.
    pub fn min(&self) -> Cell {
        cell_of(self.extent.min)
    }

    /// The last cell.
    pub fn max(&self) -> Cell {
        cell_of(self.extent.max())
    }

    /// The number of cells along each axis.
    pub fn size(&self) -> Cell {
        cell_of(self.extent.size)
    }

    /// How its hexes lie, or `None` if its cells are square.
    pub fn hex_style(&self) -> Option<HexStyle> {
        self.hex_style
    }

    /// Whether the cell is inside the grid's box.
    #[inline]
    pub fn in_bounds(&self, cell: impl Into<Cell>) -> bool {
        self.extent.place(cell.into()).is_some()
    }

    /// Whether the cell is inside the grid and not blocked.
    #[inline]
    pub fn is_walkable(&self, cell: impl Into<Cell>) -> bool {
        self.extent.place(cell.into()).is_some_and(|place| !self.flag(BLOCKED, place))
    }

    /// Whether the cell hides what is behind it. A blocked cell does, unless
    /// [`set_opaque`](Self::set_opaque) said otherwise, and so does every cell outside the grid.
    #[inline]
    pub fn is_opaque(&self, cell: impl Into<Cell>) -> bool {
        let place = self.extent.place(cell.into());
        place.is_none_or(|place| self.flag(BLOCKED, place) != self.flag(ODD_OPACITY, place))
    }

    /// The cost of entering a column, for each cell of length. It is 1 outside the grid.
    #[inline]
    pub fn cost(&self, x: i32, z: i32) -> f32 {
        self.extent.place(Cell::new(x, self.extent.min.y, z)).map_or(1.0, |at| self.cost_at(at))
    }

    /// The number of cells that are not blocked.
    pub fn walkable_count(&self) -> u64 {
        let mut count = self.extent.size.as_u64vec3().element_product();
        self.flags[BLOCKED].for_each(|_, rows| {
            count -= rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
        });
        count
    }

    /// Whether any column costs more than 1.
    #[inline]
    pub fn has_costs(&self) -> bool {
        !self.costs.is_blank()
    }

    #[inline]
    pub(super) fn cost_at(&self, place: IVec3) -> f32 {
        self.costs.get(self.extent.chunk(place.with_y(0)))[column(place)]
    }

    #[inline]
    pub(super) fn flag(&self, layer: usize, place: IVec3) -> bool {
        let rows = self.flags[layer].get(self.extent.chunk(place));
        rows[place.z as usize % SIDE] >> (place.x & 63) & 1 != 0
    }

    /// Bit `n` is set if the cell `[x + n, y, z]` is blocked or outside the grid.
    #[inline]
    pub(crate) fn row_bits(&self, x: i32, y: i32, z: i32) -> u64 {
        let first = IVec3::new(x, y, z).saturating_sub(self.extent.min);
        let last = (self.extent.size.x - 1).saturating_sub(first.x);
        if first.x < -63 || last < 0 || !self.extent.holds(first.with_x(0)) {
            return u64::MAX;
        }
        let word = |x: i32| {
            let inside = (0..self.extent.size.x).contains(&x);
            let rows = inside.then(|| self.flags[BLOCKED].get(self.extent.chunk(first.with_x(x))));
            u128::from(rows.map_or(u64::MAX, |rows| rows[first.z as usize % SIDE]))
        };
        let (aligned, shift) = (first.x & !63, first.x & 63);
        let next = if shift == 0 { 0 } else { word(aligned + 64) };
        ((word(aligned) | next << 64) >> shift) as u64 | !span(0, last.min(63))
    }
}

/// Where a place's column is in its chunk's [`Costs`].
#[inline]
pub(super) fn column(place: IVec3) -> usize {
    place.z as usize % SIDE * SIDE + place.x as usize % SIDE
}

impl fmt::Debug for CellGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellGrid")
            .field("min", &self.min())
            .field("size", &self.size())
            .field("hex_style", &self.hex_style)
            .finish_non_exhaustive()
    }
}
