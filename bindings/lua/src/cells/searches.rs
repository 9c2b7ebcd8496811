//! Paths, ranges and fields over cells, on a grid or across the floors of a world.

use underfoot::cell::{self, CellField, CellGrid, CellRange, CellSearch};
use underfoot::{Aabb, Cell, Snapshot, Space, Status, Vec3};

use super::moves::{Moves, cell_walk, rules};
use crate::bridge::{Call, Limit, Steps, answers, calls, classes, listed};
use crate::world::{Walker, found, verdict};

classes! {
    /// A search for a path over cells, on the grid as it was when it began.
    CellSearch as CellSearch weighing 32: search;
    /// The cells that a unit can stop on.
    CellRange as CellRange weighing 8: range;
    /// For each cell, the cost to the nearest source and the next move.
    CellField as CellField weighing 128: field;
}

answers!(
    /// The cheapest way over cells.
    struct CellPath {
        /// From the start to the goal, both included.
        cells: Vec<Cell>,
        cost: f32,
        /// Which of the goals it leads to, counting from 1.
        goal_index: Option<usize>,
    }
);

type Outcome = (Option<CellPath>, Status);

fn outcome(path: &cell::CellPath) -> Outcome {
    found(path.status(), || CellPath {
        cells: path.cells().to_vec(),
        cost: path.cost(),
        goal_index: path.goal_index().map(|index| index + 1),
    })
}

calls!(
    pub mod of_grid {
        /// The cheapest path, or nil and the reason.
        fn path(this: &CellGrid, from: Cell, to: Cell, moves: Option<Moves>) -> Outcome {
            outcome(&this.path(from, to, &rules(Some(&this), moves)).blame("moves")?)
        }

        /// The same, to whichever goal is cheapest.
        fn pathToNearest(
            this: &CellGrid,
            from: Cell,
            goals: Vec<Cell>,
            moves: Option<Moves>,
        ) -> Outcome {
            outcome(&this.path_to_nearest(from, &goals, &rules(Some(&this), moves))?)
        }

        /// Begins a search for that path, to be spread over frames.
        fn beginPath(
            this: &CellGrid,
            from: Cell,
            goals: Vec<Cell>,
            moves: Option<Moves>,
        ) -> CellSearch {
            this.begin_path(from, &goals, &rules(Some(&this), moves))?
        }

        /// Whether there is any way there.
        fn reachable(
            this: &CellGrid,
            from: Cell,
            to: Cell,
            moves: Option<Moves>,
        ) -> (bool, Status) {
            verdict(this.reachable(from, to, &rules(Some(&this), moves)).blame("moves")?)
        }

        /// The cells that a unit can get to for at most a cost.
        fn range(this: &CellGrid, from: Cell, max_cost: Limit, moves: Option<Moves>) -> CellRange {
            this.range(from, max_cost.0, &rules(Some(&this), moves))?
        }

        /// The ways to the nearest of some cells, for any number of units.
        fn field(
            this: &CellGrid,
            sources: Vec<Cell>,
            max_cost: Limit,
            moves: Option<Moves>,
        ) -> CellField {
            this.field(&sources, max_cost.0, &rules(Some(&this), moves))?
        }
    }
);

calls!(
    pub mod of_world {
        /// The cheapest path over its cells, or nil and the reason. On voxels, a body's cell is
        /// the empty one that its feet are in. Links are not taken.
        fn cellPath(
            this: Snapshot,
            from: Cell,
            to: Cell,
            moves: Option<Moves>,
            body: Option<Walker>,
        ) -> Outcome {
            outcome(&this.cell_path(from, to, &cell_walk(&this, moves, body))?)
        }

        /// The same, to whichever goal is cheapest.
        fn cellPathToNearest(
            this: Snapshot,
            from: Cell,
            goals: Vec<Cell>,
            moves: Option<Moves>,
            body: Option<Walker>,
        ) -> Outcome {
            outcome(&this.cell_path_to_nearest(from, &goals, &cell_walk(&this, moves, body))?)
        }

        /// Whether there is any way there over its cells.
        fn cellReachable(
            this: Snapshot,
            from: Cell,
            to: Cell,
            moves: Option<Moves>,
            body: Option<Walker>,
        ) -> (bool, Status) {
            verdict(this.cell_reachable(from, to, &cell_walk(&this, moves, body))?)
        }

        /// The cells that a unit can get to for at most a cost.
        fn cellRange(
            this: Snapshot,
            from: Cell,
            max_cost: Limit,
            moves: Option<Moves>,
            body: Option<Walker>,
        ) -> CellRange {
            this.cell_range(from, max_cost.0, &cell_walk(&this, moves, body))?
        }

        /// The ways to the nearest of some cells, for any number of units.
        fn cellField(
            this: Snapshot,
            sources: Vec<Cell>,
            max_cost: Limit,
            moves: Option<Moves>,
            body: Option<Walker>,
        ) -> CellField {
            this.cell_field(&sources, max_cost.0, &cell_walk(&this, moves, body))?
        }

        /// The cell that a body at a point stands in.
        fn cellUnder(this: Snapshot, at: Vec3, body: Option<Walker>) -> Option<Cell> {
            this.cell_under(at, &cell_walk(&this, None, body))?
        }

        /// The ground in the middle of a cell.
        fn cellPoint(this: Snapshot, cell: Cell, body: Option<Walker>) -> Option<Vec3> {
            this.cell_point(cell, &cell_walk(&this, None, body))?
        }

        /// A cell's box.
        fn cellBounds(this: Snapshot, cell: Cell) -> Aabb {
            this.cell_bounds(cell)
        }
    }
);

fn search() -> Vec<Call> {
    Call::with_wait(resuming())
}

calls!(
    mod resuming {
        /// Takes up to `steps` more steps. Until the search ends, it gives nil and `budget_spent`.
        fn resume(this: &mut CellSearch, steps: Steps) -> Outcome {
            this.resume(steps.0);
            outcome(this.path())
        }
    }
);

calls!(
    mod range {
        /// `complete`, or why it is not.
        fn status(this: &CellRange) -> Status {
            this.status()
        }

        /// All of its cells.
        fn cells(this: &CellRange) -> Vec<Cell> {
            listed(this.cells().iter().copied())?
        }

        /// What it costs to get to a cell, or nil if that is out of range.
        fn costTo(this: &CellRange, cell: Cell) -> Option<f32> {
            this.cost_to(cell)
        }

        /// The way to a cell, with no new search.
        fn pathTo(this: &CellRange, cell: Cell) -> Outcome {
            outcome(&this.path_to(cell))
        }
    }
);

calls!(
    mod field {
        /// `complete`, or why it is not.
        fn status(this: &CellField) -> Status {
            this.status()
        }

        /// The cost from a cell to its nearest source, or nil outside the field.
        fn cost(this: &CellField, cell: Cell) -> Option<f32> {
            this.cost(cell)
        }

        /// The cell to move to next, or nil on a source and outside the field.
        fn next(this: &CellField, cell: Cell) -> Option<Cell> {
            this.next(cell)
        }

        /// Which source is nearest, counting from 1.
        fn sourceIndex(this: &CellField, cell: Cell) -> Option<usize> {
            this.source_index(cell).map(|index| index + 1)
        }

        /// The whole way from a cell.
        fn pathFrom(this: &CellField, cell: Cell) -> Outcome {
            outcome(&this.path_from(cell))
        }
    }
);
