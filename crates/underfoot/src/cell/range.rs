//! Where a unit can go in one turn.

use std::fmt;

use super::CellPath;
use super::tree::Tree;
use crate::Status;
use crate::geom::Cell;

/// The cells that a unit can stop on within some cost, with the cheapest path to each.
#[derive(Clone, Default)]
pub struct CellRange {
    pub(super) tree: Tree,
    stops: Vec<Cell>,
    order: Vec<(u32, Cell)>,
}

impl CellRange {
    /// Complete, bad start, or budget spent. In the last case it holds the cheapest cells only.
    pub fn status(&self) -> Status {
        self.tree.status
    }

    /// The cells, cheapest first, so the start leads. Those of equal cost are sorted.
    pub fn cells(&self) -> &[Cell] {
        &self.stops
    }

    /// Whether the unit can stop on a cell.
    #[inline]
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.tree.find(cell.into()).is_some()
    }

    /// The cost of the cheapest path to a cell, as [`CellPath::cost`] counts it, if it is in the
    /// range.
    #[inline]
    pub fn cost_to(&self, cell: impl Into<Cell>) -> Option<f32> {
        self.tree.find(cell.into()).map(|index| self.tree.branches[index].cost)
    }

    /// The cheapest path to a cell, with no new search. One that is not in the range is
    /// unreachable.
    pub fn path_to(&self, cell: impl Into<Cell>) -> CellPath {
        let mut path = CellPath::default();
        self.path_into(cell, &mut path);
        path
    }

    /// As [`Self::path_to`], reusing the memory of `path`.
    pub fn path_into(&self, cell: impl Into<Cell>, path: &mut CellPath) {
        self.tree.path_to_root(cell.into(), path);
        path.cells.reverse();
    }

    pub(super) fn list_stops(&mut self, may_stop: impl Fn(Cell) -> bool) {
        self.order.clear();
        for index in 0..self.tree.cells.len() {
            match self.tree.cells[index] {
                // Costs are never negative, so their bits sort as they do.
                cell if may_stop(cell) => {
                    self.order.push((self.tree.branches[index].cost.to_bits(), cell))
                }
                cell => self.tree.hide(cell),
            }
        }
        self.order.sort_unstable();
        self.stops.clear();
        self.stops.extend(self.order.iter().map(|&(_, cell)| cell));
    }
}

impl fmt::Debug for CellRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellRange")
            .field("status", &self.status())
            .field("cells", &self.stops)
            .finish()
    }
}
