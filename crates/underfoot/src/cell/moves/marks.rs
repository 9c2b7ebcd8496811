//! The cells that one query lists as blocked, dear, pass-only or ending a move.

use super::Moves;
use crate::cell::store::{cell_of, coords};
use crate::geom::Cell;

/// What one query says about a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub blocked: bool,
    pub pass_only: bool,
    pub ends_move: bool,
    pub cost: f32,
}

impl Mark {
    pub(super) const NONE: Self =
        Self { blocked: false, pass_only: false, ends_move: false, cost: 1.0 };
}

/// The cells that a query lists.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    pub(super) moves: &'a Moves,
    pub(super) start: Option<Cell>,
}

impl Marks<'_> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.moves.marks.is_empty()
    }

    /// Each listed cell, in no fixed order.
    pub fn iter(self) -> impl Iterator<Item = (Cell, Mark)> {
        self.moves.marks.iter().map(move |(&cell, &mark)| (cell, self.applied(cell, mark)))
    }

    /// The worst of all that the unit covers when it stands at `cell`.
    #[inline]
    pub fn under(self, cell: Cell) -> Mark {
        if self.is_empty() { Mark::NONE } else { self.gather(cell) }
    }

    fn gather(self, cell: Cell) -> Mark {
        let cells =
            self.moves.footprint.steps().map(|step| cell_of(coords(cell).wrapping_add(step)));
        let marks =
            cells.filter_map(|cell| Some(self.applied(cell, *self.moves.marks.get(&cell)?)));
        marks.fold(Mark::NONE, |all, mark| Mark {
            blocked: all.blocked | mark.blocked,
            pass_only: all.pass_only | mark.pass_only,
            ends_move: all.ends_move | mark.ends_move,
            cost: all.cost.max(mark.cost),
        })
    }

    fn applied(self, cell: Cell, mark: Mark) -> Mark {
        let step = self.start.map(|start| coords(cell).saturating_sub(coords(start)));
        match step.is_some_and(|step| self.moves.footprint.covers(step)) {
            true => Mark { blocked: false, pass_only: false, ..mark },
            false => mark,
        }
    }
}
