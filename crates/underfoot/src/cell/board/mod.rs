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
mod shelf;
mod steps;

use glam::IVec3;

use self::bitmap::{Bitmap, Numbering};
use self::islands::Islands;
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
    /// `open` with x and z swapped, for a flat grid of squares.
    columns: Bitmap,
    column_numbering: Numbering,
    /// The places of the lowest layer where it may pay more than 1.
    dear: Bitmap,
    plan_numbering: Numbering,
    /// The places where it covers a cell that owns a wall or a closed exit.
    fenced: Bitmap,
}

pub(super) struct Board {
    pub terrain: Terrain,
    /// The jumps that have been scanned since the last edit.
    pub jumps: Jumps,
    islands: Vec<Islands>,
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
        pattern.neighbours == Neighbours::Eight && !pattern.cut_corners && !self.columns.is_unused()
    }

    fn flip_open(&mut self, place: IVec3) {
        self.open.flip(self.numbering.index(place));
        if !self.columns.is_unused() {
            self.columns.flip(self.column_numbering.index(IVec3::new(place.z, 0, place.x)));
        }
    }
}

impl Board {
    /// The islands of the grid itself, whatever cells the query lists. An exit that works one way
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

    /// Whether two places where the unit can stand are on one of those islands.
    pub fn joins(&self, islands: usize, from: IVec3, to: IVec3) -> bool {
        self.islands[islands].joins(from, to)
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
                if mark.ends_move || mark.cost > 1.0 {
                    if terrain.dear.is_unused() {
                        terrain.dear = Bitmap::clear(&terrain.plan_numbering);
                    }
                    let column = terrain.plan_numbering.index(place.with_y(0));
                    if !terrain.dear.get(column) {
                        terrain.dear.flip(column);
                        raised.push(place.with_y(0));
                    }
                }
            }
        }
        let result = work(self);
        let (terrain, [closed, raised]) = (&mut self.terrain, &mut self.flipped);
        closed.drain(..).for_each(|place| terrain.flip_open(place));
        raised.drain(..).for_each(|place| terrain.dear.flip(terrain.plan_numbering.index(place)));
        result
    }
}
