//! Distance and flow toward the nearest of many sources.

use std::fmt;

use super::CellPath;
use super::tree::Tree;
use crate::Status;
use crate::geom::Cell;

/// For each cell, the cost of going to the nearest source and the first move of the way. Any number
/// of units can share it. It does not follow later edits.
#[derive(Clone, Default)]
pub struct CellField(pub(super) Tree);

impl CellField {
    /// Complete; bad goal, if the unit can stand on no source; or budget spent, in which case it
    /// holds the cheapest cells only.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// The cells that have a way to a source, in a fixed order in which each comes after its
    /// [`next`](Self::next).
    pub fn cells(&self) -> &[Cell] {
        &self.0.cells
    }

    /// The cost from a cell to its nearest source, as [`CellPath::cost`] counts it, if it is in the
    /// field.
    #[inline]
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<f32> {
        self.0.find(cell.into()).map(|index| self.0.branches[index].cost)
    }

    /// The cell to move to from this one. `None` on a source, and outside the field.
    #[inline]
    pub fn next(&self, cell: impl Into<Cell>) -> Option<Cell> {
        self.0.parent(self.0.find(cell.into())?).map(|index| self.0.cells[index])
    }

    /// Which of the sources a cell leads to, if it is in the field.
    #[inline]
    pub fn source_index(&self, cell: impl Into<Cell>) -> Option<usize> {
        self.0.find(cell.into()).map(|index| self.0.branches[index].root as usize)
    }

    /// The whole way from a cell to its nearest source. From outside the field it is unreachable.
    pub fn path_from(&self, cell: impl Into<Cell>) -> CellPath {
        let mut path = CellPath::default();
        self.path_into(cell, &mut path);
        path
    }

    /// As [`Self::path_from`], reusing the memory of `path`.
    pub fn path_into(&self, cell: impl Into<Cell>, path: &mut CellPath) {
        self.0.path_to_root(cell.into(), path);
    }
}

impl fmt::Debug for CellField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (status, cells) = (self.status(), self.0.cells.len());
        f.debug_struct("CellField").field("status", &status).field("cells", &cells).finish()
    }
}
