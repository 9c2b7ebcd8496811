//! The line from one cell's centre to another's, walked exactly.
//!
//! Where the line runs through a corner or along an edge, it is clear if any way round that place
//! is. So grazing is clear, and things that touch seal the gap.

use super::Blocker;
use crate::cell::{CellGrid, Hex};
use crate::geom::Cell;

/// What stops a line, or nothing.
type Passage = Result<(), Blocker>;

/// A grid as sight meets it.
#[derive(Clone, Copy)]
pub(super) struct Obstacles<'a> {
    pub grid: &'a CellGrid,
    pub walled: bool,
    pub hexes: bool,
}

impl<'a> Obstacles<'a> {
    #[inline]
    pub fn of(grid: &'a CellGrid) -> Self {
        Self { grid, walled: grid.has_walls(), hexes: grid.hex_style().is_some() }
    }

    /// Both cells must be in the grid. The line then touches no cell outside it.
    #[inline]
    pub fn line(self, from: Cell, to: Cell) -> Passage {
        if self.hexes { self.over_hexes(from, to) } else { self.over_squares(from, to) }
    }

    #[inline]
    pub fn wall_between(self, from: Cell, to: Cell) -> bool {
        self.walled && self.grid.has_wall(from, to)
    }

    #[inline]
    fn cross(self, from: Cell, to: Cell) -> Passage {
        if self.wall_between(from, to) { Err(Blocker::Wall(from, to)) } else { Ok(()) }
    }

    #[inline]
    fn through(self, cell: Cell) -> Passage {
        if self.grid.is_opaque(cell) { Err(Blocker::Cell(cell)) } else { Ok(()) }
    }

    #[inline]
    fn by_way_of(self, from: Cell, between: Cell, to: Cell) -> Passage {
        self.cross(from, between)?;
        self.through(between)?;
        self.cross(between, to)
    }

    fn over_squares(self, from: Cell, to: Cell) -> Passage {
        let (start, end) = (from.to_array(), to.to_array());
        let steps = [0, 1, 2].map(|axis| (end[axis] - start[axis]).signum());
        let spans = [0, 1, 2].map(|axis| u64::from(end[axis].abs_diff(start[axis])));
        // The line leaves its nth cell along an axis at (2n + 1) / (2 span) of the way. Times the
        // product of the spans, that is a whole number.
        let pace =
            [0, 1, 2].map(|axis| spans[(axis + 1) % 3].max(1) * spans[(axis + 2) % 3].max(1));
        let mut due = [0, 1, 2].map(|axis| if spans[axis] == 0 { u64::MAX } else { pace[axis] });
        let mut at = from;
        while at != to {
            let soonest = due[0].min(due[1]).min(due[2]);
            let (mut next, mut crossed) = (at.to_array(), 0);
            for axis in 0..3 {
                let crosses = due[axis] == soonest;
                next[axis] += if crosses { steps[axis] } else { 0 };
                due[axis] += if crosses { 2 * pace[axis] } else { 0 };
                crossed += u32::from(crosses);
            }
            let next = Cell::from(next);
            if crossed == 1 { self.cross(at, next) } else { self.round_corner(at, next) }?;
            if next != to {
                self.through(next)?;
            }
            at = next;
        }
        Ok(())
    }

    /// Whether some order of steps along the axes leads to a cell that shares only an edge or a
    /// corner with `from`.
    fn round_corner(self, from: Cell, to: Cell) -> Passage {
        let mut blocker = None;
        for axis in 0..3 {
            let mut next = from.to_array();
            next[axis] = to.to_array()[axis];
            let way = match Cell::from(next) {
                next if next == from => continue,
                next if next == to => self.cross(from, to),
                next => (self.cross(from, next).and_then(|()| self.through(next)))
                    .and_then(|()| self.round_corner(next, to)),
            };
            let Err(stop) = way else { return Ok(()) };
            blocker.get_or_insert(stop);
        }
        blocker.map_or(Ok(()), Err)
    }

    fn over_hexes(self, from: Cell, to: Cell) -> Passage {
        let whole = Hex::from(to) - Hex::from(from);
        let across = |step: Hex| {
            i64::from(step.q) * i64::from(whole.r) - i64::from(step.r) * i64::from(whole.q)
        };
        // The line is `counts[0]` steps one way and `counts[1]` the next way round.
        let Some((ways, counts)) = (0..6).find_map(|n| {
            let ways = [Hex::NEIGHBORS[n], Hex::NEIGHBORS[(n + 1) % 6]];
            let counts = [-across(ways[1]), across(ways[0])];
            (counts[0] > 0 && counts[1] >= 0).then_some((ways, counts))
        }) else {
            return Ok(());
        };
        let (ahead, aside, [long, short]) = match counts {
            [first, second] if first >= second => (ways[0], ways[1], counts),
            [first, second] => (ways[1], ways[0], [second, first]),
        };
        let step = |cell: Cell, by: Hex| Cell::new(cell.x + by.q, cell.y, cell.z + by.r);
        // How far the line passes aside of the centre of `at`, and on the same scale, the corners
        // that end the edge ahead.
        let (mut at, mut off, upper, lower) = (from, 0, long - short, -long - 2 * short);
        while at != to {
            let (front, side, back) = (step(at, ahead), step(at, aside), step(at, ahead - aside));
            let (next, passage);
            if long == short {
                next = step(front, aside);
                passage = self.along_edge(at, [front, side], next);
            } else if off > upper {
                (next, passage, off) = (side, self.cross(at, side), off - 3 * long);
            } else if off < lower {
                (next, passage, off) = (back, self.cross(at, back), off + 3 * (long + short));
            } else {
                let brushed = (off == upper).then_some(side).or((off == lower).then_some(back));
                let round = |wall| match brushed {
                    Some(brushed) if self.by_way_of(at, brushed, front).is_ok() => Ok(()),
                    _ => Err(wall),
                };
                (next, passage, off) =
                    (front, self.cross(at, front).or_else(round), off + 3 * short);
            }
            passage?;
            if next != to {
                self.through(next)?;
            }
            at = next;
        }
        Ok(())
    }

    /// The line runs between two hexes, and may keep to either or change sides on the way.
    fn along_edge(self, from: Cell, [left, right]: [Cell; 2], to: Cell) -> Passage {
        let changing = |first, second| {
            self.by_way_of(from, first, second)?;
            self.through(second)?;
            self.cross(second, to)
        };
        self.by_way_of(from, left, to).or_else(|blocker| {
            let other = self.by_way_of(from, right, to);
            let other = other.or_else(|_| changing(left, right)).or_else(|_| changing(right, left));
            other.map_err(|_| blocker)
        })
    }
}
