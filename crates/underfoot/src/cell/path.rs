//! What a search for a path of cells returns.

use super::store::coords;
use crate::Status;
use crate::geom::Cell;

/// The cheapest way to a goal, or why there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct CellPath {
    pub(super) status: Status,
    pub(super) cells: Vec<Cell>,
    pub(super) cost: f64,
    pub(super) steps: u64,
    pub(super) goal_index: usize,
}

impl CellPath {
    /// How the search ended. A cell that is blocked or outside the grid is a bad start or goal.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it leads all the way to a goal.
    pub fn is_complete(&self) -> bool {
        self.status.is_complete()
    }

    /// Every cell from the start to the end, both included, or just the corners if the moves asked
    /// for that. Empty unless the status is complete or partial.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The sum of each move's length in cells times the cost of the cell that it enters. It is 0
    /// when there are no cells.
    pub fn cost(&self) -> f32 {
        self.cost as f32
    }

    /// The steps that the search took, as [`Moves::budget`](super::Moves::budget) counts them.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Which of several goals it leads to or toward. `None` when it has no cells.
    pub fn goal_index(&self) -> Option<usize> {
        (!self.cells.is_empty()).then_some(self.goal_index)
    }

    pub(crate) fn reset(&mut self, status: Status) {
        self.cells.clear();
        (self.status, self.cost, self.steps, self.goal_index) = (status, 0.0, 0, 0);
    }

    pub(super) fn keep_corners(&mut self) {
        let (cells, mut kept) = (&mut self.cells, 1);
        let Some(mut before) = cells.first().map(|&cell| coords(cell)) else { return };
        for index in 1..cells.len() {
            let at = coords(cells[index]);
            if cells.get(index + 1).is_none_or(|&after| coords(after) - at != at - before) {
                cells[kept] = cells[index];
                kept += 1;
            }
            before = at;
        }
        cells.truncate(kept);
    }
}

impl Default for CellPath {
    /// An empty path for a query to fill. Until then its status is [`Status::BudgetSpent`]: nothing
    /// has been searched.
    fn default() -> Self {
        Self { status: Status::BudgetSpent, cells: Vec::new(), cost: 0.0, steps: 0, goal_index: 0 }
    }
}
