//! How a unit moves over cells.

use underfoot::cell::{self, CellGrid};
use underfoot::{Cell, CellWalk, Snapshot};

use crate::bridge::{Length, Steps, options, words};
use crate::world::{Walker, walk};

options!(
    /// How a unit moves. Listed cells count for this query alone.
    pub struct Moves {
        /// `eight`, or on hexes `hex`.
        neighbors: Option<Neighbors>,
        cut_corners: Option<bool>,
        /// The unit covers a box whose lowest corner is its cell.
        size: Option<Cell>,
        /// The unit covers the cells around its own.
        radius: Option<u32>,
        /// Other units.
        blocked: Option<Vec<Cell>>,
        /// Danger.
        dear: Option<Vec<DearCells>>,
        /// It may pass through these but not stop.
        pass_only: Option<Vec<Cell>>,
        /// It may stop on these but not pass through.
        ends_move: Option<Vec<Cell>>,
        /// A path has just its ends and its turns.
        corners_only: Option<bool>,
        /// With no way to a goal, a path leads as close as it can.
        partial: Option<bool>,
        /// The most steps of a search. `beginPath` takes no notice of it.
        budget: Option<Steps>,
    }

    struct DearCells {
        cells: Vec<Cell>,
        cost: Length,
    }
);

#[derive(Clone, Copy)]
struct Neighbors(fn() -> cell::Moves);

words!(Neighbors:
    "four" => Self(cell::Moves::four),
    "eight" => Self(cell::Moves::eight),
    "hex" => Self(cell::Moves::hex),
    "fly" => Self(cell::Moves::fly),
);

pub fn rules(grid: Option<&CellGrid>, given: Option<Moves>) -> cell::Moves {
    use cell::Moves;

    let usual =
        if grid.and_then(CellGrid::hex_style).is_some() { Moves::hex } else { Moves::eight };
    let Some(given) = given else { return usual() };
    let mut moves = given.neighbors.map_or_else(usual, |Neighbors(make)| make());
    moves = given.size.into_iter().fold(moves, Moves::size);
    moves = given.radius.into_iter().fold(moves, Moves::radius);
    moves = given.blocked.into_iter().fold(moves, Moves::blocked);
    moves =
        given.dear.into_iter().flatten().fold(moves, |moves, it| moves.dear(it.cells, it.cost.0));
    moves = given.pass_only.into_iter().fold(moves, Moves::pass_only);
    moves = given.ends_move.into_iter().fold(moves, Moves::ends_move);
    moves = given.budget.iter().fold(moves, |moves, steps| moves.budget(steps.0));
    moves = if given.cut_corners == Some(true) { moves.cut_corners() } else { moves };
    moves = if given.corners_only == Some(true) { moves.corners_only() } else { moves };
    if given.partial == Some(true) { moves.partial() } else { moves }
}

pub fn cell_walk(now: &Snapshot, moves: Option<Moves>, body: Option<Walker>) -> CellWalk {
    CellWalk::new(rules(now.cells(), moves)).body(walk(now, body).body())
}
