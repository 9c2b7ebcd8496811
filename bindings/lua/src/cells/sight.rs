//! Sight from cell to cell.

use underfoot::Cell;
use underfoot::cell::{Blocker, CellGrid, FieldOfView};

use crate::bridge::{Limit, calls, classes, listed};

classes! {
    /// A set of cells that are seen.
    FieldOfView as FieldOfView: view;
}

fn combined(
    a: &FieldOfView,
    b: &FieldOfView,
    by: fn(&mut FieldOfView, &FieldOfView),
) -> FieldOfView {
    let mut view = a.clone();
    by(&mut view, b);
    view
}

calls!(
    pub mod of_grid {
        /// Whether one cell's centre is seen from another's and, if not, the cell that is in the
        /// way or that lies behind the wall that is.
        fn lineOfSight(this: &CellGrid, from: Cell, to: Cell) -> (bool, Option<Cell>) {
            match this.sight_blocker(from, to)? {
                None => (true, None),
                Some(Blocker::Cell(cell) | Blocker::Wall(_, cell)) => (false, Some(cell)),
                Some(_) => (false, None),
            }
        }

        /// The cells within a radius that have a line of sight.
        fn fieldOfView(this: &CellGrid, viewer: Cell, radius: Limit) -> FieldOfView {
            this.field_of_view(viewer, radius.0)?
        }
    }
);

calls!(
    mod view {
        /// Whether a cell is seen.
        fn contains(this: &FieldOfView, cell: Cell) -> bool {
            this.contains(cell)
        }

        /// All of them.
        fn cells(this: &FieldOfView) -> Vec<Cell> {
            listed(this.cells())?
        }

        /// How many there are.
        fn count(this: &FieldOfView) -> usize {
            this.len()
        }

        /// The cells of either.
        fn union(this: &FieldOfView, other: &FieldOfView) -> FieldOfView {
            combined(&this, &other, FieldOfView::union_with)
        }

        /// The cells of this one that the other lacks.
        fn difference(this: &FieldOfView, other: &FieldOfView) -> FieldOfView {
            combined(&this, &other, FieldOfView::difference_with)
        }

        /// The cells of both.
        fn intersection(this: &FieldOfView, other: &FieldOfView) -> FieldOfView {
            combined(&this, &other, FieldOfView::intersect_with)
        }
    }
);
