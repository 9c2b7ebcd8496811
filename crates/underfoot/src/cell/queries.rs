//! Paths, reachability, ranges and fields on a grid.

use super::board::{Board, StepGraph};
use super::journey::Journey;
use super::search::{Graph, Search};
use super::{CellField, CellGrid, CellPath, CellRange, CellSearch, Moves};
use crate::Status;
use crate::error::Result;
use crate::geom::Cell;

/// Queries work in memory that each thread keeps, and the `_into` forms allocate nothing once that
/// has grown. The first query on a thread takes time in proportion to the grid, and later ones
/// catch up with what has been edited since.
///
/// Each fails if `moves` has a bad setting, or is for hexes on squares or the reverse. Four and
/// eight neighbours stay in the layer that they start in.
impl CellGrid {
    /// The cheapest path between two cells. Of several, it is always the same one.
    ///
    /// # Errors
    /// The moves are hex on squares or the reverse, or have a size or a cost that is not usable. A
    /// bad start or goal is a [`Status`], not an error.
    pub fn path(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        moves: &Moves,
    ) -> Result<CellPath> {
        self.path_to_nearest(from, &[to.into()], moves)
    }

    /// As [`Self::path`], reusing the memory of `path`.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn path_into(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        moves: &Moves,
        path: &mut CellPath,
    ) -> Result<()> {
        self.path_to_nearest_into(from, &[to.into()], moves, path)
    }

    /// The path to whichever goal is cheapest to reach, and of those the first. Goals that the unit
    /// cannot stop on are left out, and the goal is bad if that leaves none.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn path_to_nearest(
        &self,
        from: impl Into<Cell>,
        goals: &[Cell],
        moves: &Moves,
    ) -> Result<CellPath> {
        let mut path = CellPath::default();
        self.path_to_nearest_into(from, goals, moves, &mut path).map(|()| path)
    }

    /// As [`Self::path_to_nearest`], reusing the memory of `path`.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn path_to_nearest_into(
        &self,
        from: impl Into<Cell>,
        goals: &[Cell],
        moves: &Moves,
        path: &mut CellPath,
    ) -> Result<()> {
        self.check(moves)?;
        self.find(from.into(), goals, moves, path);
        Ok(())
    }

    /// A search for the nearest of some goals, or for just one, to run a little at a time.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn begin_path(
        &self,
        from: impl Into<Cell>,
        goals: &[Cell],
        moves: &Moves,
    ) -> Result<CellSearch> {
        self.check(moves).map(|()| CellSearch::begin(self, from.into(), goals, moves))
    }

    /// Whether any path joins two cells: `Complete` if so.
    ///
    /// This is a look-up, whatever was edited and whatever the unit's size. It takes a search,
    /// within the budget of `moves`, only where the answer may hang on an exit that works one way
    /// or on the cells that `moves` lists.
    ///
    /// # Errors
    /// As for [`Self::path`].
    pub fn reachable(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        moves: &Moves,
    ) -> Result<Status> {
        self.check(moves)?;
        Ok(self.reach(from.into(), to.into(), moves))
    }

    /// The cells that a unit can get to for at most `max_cost`, which is in cells of length as
    /// [`CellPath::cost`] counts them, and may be infinite.
    ///
    /// # Errors
    /// As for [`Self::path`], or `max_cost` is negative or NaN.
    pub fn range(&self, from: impl Into<Cell>, max_cost: f32, moves: &Moves) -> Result<CellRange> {
        let mut range = CellRange::default();
        self.range_into(from, max_cost, moves, &mut range).map(|()| range)
    }

    /// As [`Self::range`], reusing the memory of `range`.
    ///
    /// # Errors
    /// As for [`Self::range`].
    pub fn range_into(
        &self,
        from: impl Into<Cell>,
        max_cost: f32,
        moves: &Moves,
        range: &mut CellRange,
    ) -> Result<()> {
        self.flood(Flood::Range(from.into(), range), max_cost, moves)
    }

    /// The cost and the way to the nearest source, for every cell from which that costs at most
    /// `max_cost`, which is as for [`Self::range`]. Sources that the unit cannot stand on are left
    /// out.
    ///
    /// # Errors
    /// As for [`Self::range`].
    pub fn field(&self, sources: &[Cell], max_cost: f32, moves: &Moves) -> Result<CellField> {
        let mut field = CellField::default();
        self.field_into(sources, max_cost, moves, &mut field).map(|()| field)
    }

    /// As [`Self::field`], reusing the memory of `field`.
    ///
    /// # Errors
    /// As for [`Self::range`].
    pub fn field_into(
        &self,
        sources: &[Cell],
        max_cost: f32,
        moves: &Moves,
        field: &mut CellField,
    ) -> Result<()> {
        self.flood(Flood::Field(sources, field), max_cost, moves)
    }

    fn check(&self, moves: &Moves) -> Result<()> {
        moves.check(self.hex_style().is_some())
    }

    fn find(&self, from: Cell, goals: &[Cell], moves: &Moves, path: &mut CellPath) {
        Journey { grid: self, from, goals, moves }.complete(path);
    }

    fn reach(&self, from: Cell, to: Cell, moves: &Moves) -> Status {
        let known = Board::with(self, moves.footprint, |board| {
            let Some(start) = board.terrain.stand(from) else { return Some(Status::BadStart) };
            let Some(goal) = board.terrain.stand(to) else { return Some(Status::BadGoal) };
            if !moves.marks(None).is_empty() {
                return None;
            }
            let mut joins = |both_ways| {
                let islands = board.islands(moves, both_ways);
                board.islands[islands].joins(start, goal)
            };
            match joins(false) {
                true => (!self.has_closed_exits() || joins(true)).then_some(Status::Complete),
                false => Some(Status::Unreachable),
            }
        });
        known.unwrap_or_else(|| Journey { grid: self, from, goals: &[to], moves }.status())
    }

    fn flood(&self, flood: Flood, max_cost: f32, moves: &Moves) -> Result<()> {
        self.check(moves)?;
        let marks = moves.marks(if let Flood::Range(from, _) = flood { Some(from) } else { None });
        Board::with(self, moves.footprint, |board| {
            board.marked(marks, |Board { terrain, .. }| match terrain.is_flown(moves) {
                true => {
                    flood.run(StepGraph::<true>::new(terrain, moves, marks, None), max_cost, moves)
                }
                false => {
                    flood.run(StepGraph::<false>::new(terrain, moves, marks, None), max_cost, moves)
                }
            })
        })
    }
}

enum Flood<'a> {
    Range(Cell, &'a mut CellRange),
    Field(&'a [Cell], &'a mut CellField),
}

impl Flood<'_> {
    fn run(self, mut graph: impl Graph, max_cost: f32, moves: &Moves) -> Result<()> {
        Search::with(|search| match self {
            Self::Range(from, range) => search.range(&mut graph, from, max_cost, moves, range),
            Self::Field(sources, field) => {
                search.field(&mut graph, sources.iter().copied(), max_cost, moves, field)
            }
        })
    }
}
