//! A grid as one unit sees it, laid out for searching.
//!
//! Each thread keeps a few boards, and brings one up to date from the difference between the
//! version that it last saw and the one that is asked about. All of it is a pure function of that
//! version, so no answer depends on what was asked before.

mod bitmap;
mod fences;
mod islands;
mod jumps;
mod pattern;
mod refresh;
mod scan;
mod shelf;
mod steps;

use glam::IVec3;

use self::bitmap::{Bitmap, Numbering};
pub(super) use self::islands::Islands;
pub(super) use self::jumps::{JumpGraph, Jumps};
use self::pattern::Pattern;
pub(super) use self::steps::StepGraph;
use super::moves::{Footprint, Marks, Neighbours};
use super::{CellGrid, Moves};
use crate::geom::Cell;

/// Where the unit can stand, and where a move needs a closer look.
pub(super) struct Terrain {
    grid: CellGrid,
    footprint: Footprint,
    numbering: Numbering,
    /// The places where the unit fits.
    open: Bitmap,
    /// The places of the lowest layer where it may pay more than 1, or on a flat grid is fenced.
    dear: Bitmap,
    plan_numbering: Numbering,
    /// The places where it covers a cell that owns a wall or a closed exit.
    fenced: Bitmap,
    /// `open` and `dear` with x and z swapped, for a flat grid of squares.
    open_columns: Bitmap,
    dear_columns: Bitmap,
    column_numbering: Numbering,
}

pub(super) struct Board {
    pub terrain: Terrain,
    /// The jumps that have been scanned since the last edit.
    pub jumps: Jumps,
    pub islands: Vec<Islands>,
    /// The bits that a query's own cells have flipped in `open` and in `dear`.
    flipped: [Vec<IVec3>; 2],
}

impl Terrain {
    fn pattern(&self, moves: &Moves) -> &'static Pattern {
        match moves.neighbours {
            Neighbours::Fly if self.grid.extent.size.y == 1 => {
                Pattern::of(Neighbours::Eight, moves.cut_corners)
            }
            neighbours => Pattern::of(neighbours, moves.cut_corners),
        }
    }

    /// The place of a cell, if the unit can stand there.
    #[inline]
    pub fn stand(&self, cell: Cell) -> Option<IVec3> {
        self.grid.extent.place(cell).filter(|&place| self.open.get(self.numbering.index(place)))
    }

    /// Whether moves are to eight neighbours, without cutting corners, on a flat grid.
    pub fn suits_jumps(&self, moves: &Moves) -> bool {
        let pattern = self.pattern(moves);
        pattern.neighbours == Neighbours::Eight && !pattern.cut_corners && self.has_columns()
    }

    /// Whether moves go between layers.
    pub fn is_flown(&self, moves: &Moves) -> bool {
        self.pattern(moves).neighbours == Neighbours::Fly
    }

    fn has_columns(&self) -> bool {
        !self.open_columns.is_unused()
    }

    fn column_index(&self, place: IVec3) -> usize {
        self.column_numbering.index(IVec3::new(place.z, 0, place.x))
    }

    fn flip_open(&mut self, place: IVec3) {
        self.open.flip(&self.numbering, self.numbering.index(place));
        if self.has_columns() {
            self.open_columns.flip(&self.column_numbering, self.column_index(place));
        }
    }

    fn flip_dear(&mut self, place: IVec3) {
        self.dear.flip(&self.plan_numbering, self.plan_numbering.index(place));
        if self.has_columns() {
            self.dear_columns.flip(&self.column_numbering, self.column_index(place));
        }
    }
}

impl Board {
    /// Brings up to date the islands of the grid itself, whatever cells the query lists, and gives
    /// their index. An exit that works one way
    /// joins its cells unless `both_ways` is asked for.
    pub fn islands(&mut self, moves: &Moves, both_ways: bool) -> usize {
        let pattern = self.terrain.pattern(moves);
        let known = self.islands.iter().position(|islands| islands.is_for(pattern, both_ways));
        let index = known.unwrap_or_else(|| {
            self.islands.push(Islands::new(&self.terrain, pattern, both_ways));
            self.islands.len() - 1
        });
        self.islands[index].refresh(&self.terrain);
        index
    }

    /// Lays a query's own cells on the board for the length of `work`.
    pub fn marked<T>(&mut self, marks: Marks, work: impl FnOnce(&mut Self) -> T) -> T {
        let (terrain, [closed, raised]) = (&mut self.terrain, &mut self.flipped);
        for (cell, mark) in marks.iter() {
            let (extent, numbering) = (terrain.grid.extent, terrain.numbering);
            let Some(covered) = extent.place(cell) else { continue };
            let places = terrain.footprint.steps().map(|step| covered - step);
            for place in places.filter(|&place| extent.holds(place)) {
                if mark.blocked && terrain.open.get(numbering.index(place)) {
                    terrain.flip_open(place);
                    closed.push(place);
                }
                let (dear, column) = (&terrain.dear, place.with_y(0));
                if (mark.ends_move || mark.cost > 1.0)
                    && (dear.is_unused() || !dear.get(terrain.plan_numbering.index(column)))
                {
                    terrain.flip_dear(column);
                    raised.push(column);
                }
            }
        }
        let result = work(self);
        let (terrain, [closed, raised]) = (&mut self.terrain, &mut self.flipped);
        closed.drain(..).for_each(|place| terrain.flip_open(place));
        raised.drain(..).for_each(|place| terrain.flip_dear(place));
        result
    }
}
