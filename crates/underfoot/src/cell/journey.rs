//! One search for a path on a grid: choosing its graph, and running it at once or over frames.

use std::cell::RefCell;
use std::fmt;

use super::board::{Board, JumpGraph, Jumps, StepGraph};
use super::search::{Graph, MOST_STEERED_FOR, Search};
use super::{CellGrid, CellPath, Moves};
use crate::Status;
use crate::geom::Cell;

#[derive(Clone, Copy)]
pub(super) struct Journey<'a> {
    pub grid: &'a CellGrid,
    pub from: Cell,
    pub goals: &'a [Cell],
    pub moves: &'a Moves,
}

/// What a search keeps between its turns.
struct Turn<'a> {
    search: &'a mut Search,
    /// Jumps of its own, for when the board's are of other cells or may be dropped meanwhile.
    jumps: Option<&'a mut Jumps>,
    begins: bool,
    steps: u64,
    path: &'a mut CellPath,
}

thread_local! {
    static SPARE_JUMPS: RefCell<Jumps> = RefCell::default();
    static SPARE_PATH: RefCell<CellPath> = RefCell::default();
}

impl Journey<'_> {
    pub fn complete(self, path: &mut CellPath) {
        Search::with(|search| {
            SPARE_JUMPS.with_borrow_mut(|spare| {
                let jumps = (!self.moves.marks(None).is_empty()).then(|| {
                    spare.clear();
                    spare
                });
                self.take(Turn { search, jumps, begins: true, steps: self.moves.budget, path });
            });
        });
    }

    /// How it ends, with no closest approach.
    pub fn status(self) -> Status {
        SPARE_PATH.with_borrow_mut(|path| {
            self.complete(path);
            match path.status() {
                Status::Partial => Status::Unreachable,
                status => status,
            }
        })
    }

    fn take(self, mut turn: Turn) {
        let Self { grid, from, goals, moves } = self;
        let marks = moves.marks(Some(from));
        Board::with(grid, moves.footprint, |board| {
            let islands = board.islands(moves, false);
            board.marked(marks, |Board { terrain, jumps, islands: all, .. }| {
                let islands = Some(&all[islands]);
                if terrain.is_flown(moves) {
                    return self
                        .search(&mut StepGraph::<true>::new(terrain, moves, marks, islands), turn);
                }
                let mut steps = StepGraph::<false>::new(terrain, moves, marks, islands);
                let jumping = terrain.suits_jumps(moves) && goals.len() <= MOST_STEERED_FOR;
                if !jumping || self.may_fall_short(&mut steps) {
                    return self.search(&mut steps, turn);
                }
                jumps.trim();
                let jumps = turn.jumps.take().unwrap_or(jumps);
                self.search(&mut JumpGraph::new(steps, jumps, goals), turn);
            });
        });
    }

    /// Whether it may end at a closest approach, which can be a cell that jumps pass over.
    fn may_fall_short(self, graph: &mut impl Graph) -> bool {
        let Self { grid, from, goals, moves } = self;
        let mut joined = |&goal: &Cell| {
            graph.node(from).and(graph.node(goal)).is_some() && graph.may_reach(from, goal)
        };
        moves.partial
            && (grid.has_closed_exits()
                || !moves.marks(None).is_empty()
                || !goals.iter().any(&mut joined))
    }

    fn search(self, graph: &mut impl Graph, Turn { search, begins, steps, path, .. }: Turn) {
        if begins {
            search.begin(graph, self.from, self.goals.iter().copied(), self.moves, path);
        }
        search.resume(graph, self.moves, steps, path);
    }
}

/// A search under way, from [`CellGrid::begin_path`]. It keeps the grid as it was, and may move
/// between threads. However its steps are divided, it finds the path that one call would.
pub struct CellSearch {
    grid: CellGrid,
    from: Cell,
    goals: Vec<Cell>,
    moves: Moves,
    search: Search,
    jumps: Jumps,
    path: CellPath,
}

impl CellSearch {
    pub(super) fn begin(grid: &CellGrid, from: Cell, goals: &[Cell], moves: &Moves) -> Self {
        let (grid, goals, moves) = (grid.clone(), goals.to_vec(), moves.clone());
        let (search, jumps, path) = Default::default();
        let mut search = Self { grid, from, goals, moves, search, jumps, path };
        search.take(true, 0);
        search
    }

    /// Takes up to `steps` more steps, whatever the budget of its moves. The status is
    /// [`Status::BudgetSpent`] until the search has ended.
    pub fn resume(&mut self, steps: u64) -> Status {
        if self.path.status() == Status::BudgetSpent {
            self.take(false, steps);
        }
        self.path.status()
    }

    /// The result so far, which has no cells until the search has ended.
    pub fn path(&self) -> &CellPath {
        &self.path
    }

    /// The result so far, ending the search.
    pub fn into_path(self) -> CellPath {
        self.path
    }

    fn take(&mut self, begins: bool, steps: u64) {
        let Self { grid, from, goals, moves, search, jumps, path } = self;
        let journey = Journey { grid, from: *from, goals, moves };
        journey.take(Turn { search, jumps: Some(jumps), begins, steps, path });
    }
}

impl fmt::Debug for CellSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellSearch").field("path", &self.path).finish_non_exhaustive()
    }
}
