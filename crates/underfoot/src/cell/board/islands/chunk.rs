//! The pieces of one chunk, found a run of open places at a time, and their links out of it.

use glam::IVec3;

use super::{Joiner, Link, Rule};
use crate::cell::board::Terrain;
use crate::cell::board::pattern::{DIRECTIONS, spanned};
use crate::cell::moves::Neighbours;
use crate::cell::store::{SIDE, ones};

#[derive(Clone, Copy, Default)]
struct Row {
    /// The first place of each run.
    starts: u64,
    first_run: u32,
}

impl Row {
    /// The run that an open place is in.
    #[inline]
    fn run(self, x: usize) -> u32 {
        self.first_run + (self.starts << (63 - x)).count_ones() - 1
    }
}

/// Empty if the chunk is all one piece.
#[derive(Clone, Default)]
pub(super) struct Runs {
    rows: Vec<Row>,
    pieces: Vec<u16>,
    /// Each run's place on the rim and its piece, unless that is 0.
    rim: Vec<[u16; 2]>,
}

impl Runs {
    #[inline]
    pub fn piece(&self, place: IVec3) -> u32 {
        let row = self.rows.get(place.z as usize % SIDE);
        row.map_or(0, |row| self.pieces[row.run(place.x as usize % SIDE) as usize].into())
    }

    /// Returns whether the places on the chunk's rim may now be in pieces of other numbers.
    pub fn label(
        &mut self,
        terrain: &Terrain,
        rule: Rule,
        corner: IVec3,
        joiner: &mut Joiner,
    ) -> bool {
        let depth = (terrain.grid.extent.size.z - corner.z).min(SIDE as i32) as usize;
        let y_faces = if rule.spans_layers() { 0b1100 } else { 0 };
        let first = |z: usize| corner + IVec3::Z * z as i32;
        let (mut rows, mut open, fenced) =
            ([Row::default(); SIDE], [0; SIDE], !terrain.fenced.is_unused());
        joiner.clear();
        for z in 0..depth {
            open[z] = terrain.open.word(terrain.numbering.index(first(z)));
            let joined = if fenced { rule.joined(terrain, first(z), IVec3::X) } else { open[z] };
            let starts = open[z] & !(joined << 1);
            rows[z] = Row { starts, first_run: joiner.count() };
            let faces = y_faces | u8::from(z == 0) << 4 | u8::from(z == SIDE - 1) << 5;
            joiner.add_row(
                starts.count_ones(),
                faces,
                [open[z] as u8 & 1, (open[z] >> 62) as u8 & 2],
            );
        }
        for step in rule.steps().filter(|step| step.y == 0 && step.z == 1) {
            let across = |row: u64| row.rotate_right(step.x as u32);
            for z in 1..depth {
                let joined = !leaving(step.x)
                    & match step.x {
                        _ if fenced => rule.joined(terrain, first(z - 1), step),
                        0 => open[z - 1] & open[z],
                        // Where a place beside a diagonal is open, straight moves join its ends.
                        _ => open[z - 1] & across(open[z]) & !open[z] & !across(open[z - 1]),
                    };
                for x in
                    ones(joined & (!(joined << 1) | rows[z - 1].starts | across(rows[z].starts)))
                {
                    joiner.join(
                        rows[z - 1].run(x),
                        rows[z].run(x.wrapping_add_signed(step.x as isize)),
                    );
                }
            }
        }
        joiner.number();
        self.rows.clear();
        self.pieces.clear();
        let kept = self.rim.len();
        if joiner.piece_count() > 1 {
            self.rows.extend(rows);
            self.pieces.extend(joiner.pieces().iter().map(|&piece| piece as u16));
            let ends = (0..depth).flat_map(|z| ones(open[z] & (1 | 1 << 63)).map(move |x| (x, z)));
            let sides =
                [0, SIDE - 1].into_iter().flat_map(|z| ones(rows[z].starts).map(move |x| (x, z)));
            let rim = ends
                .chain(sides)
                .map(|(x, z)| [(z * SIDE + x) as u16, self.pieces[rows[z].run(x) as usize]]);
            rim.filter(|&[_, piece]| piece != 0).for_each(|entry| self.rim.push(entry));
        }
        let changed = self.rim[..kept] != self.rim[kept..];
        self.rim.drain(..kept);
        changed
    }
}

/// The place of a row from which a step along x leaves the chunk.
#[inline]
fn leaving(step: i32) -> u64 {
    u64::from(step < 0) | u64::from(step > 0) << 63
}

pub(super) fn link(
    terrain: &Terrain,
    rule: Rule,
    corner: IVec3,
    runs: &[Runs],
    links: &mut Vec<Link>,
) {
    let extent = &terrain.grid.extent;
    let (own, last) = (&runs[extent.chunk(corner)], (corner.z + 63).min(extent.size.z - 1));
    for step in rule.steps() {
        let sideways = step.x != 0 || step.y != 0;
        for first in (if sideways { corner.z } else { last }..=last).map(|z| corner.with_z(z)) {
            let whole_row = step.y != 0 || (first.z + step.z) >> 6 != first.z >> 6;
            let mut joined = rule.joined(terrain, first, step);
            if !whole_row {
                joined &= leaving(step.x);
            } else if terrain.fenced.is_unused() {
                // Side by side, two such moves join the same runs, unless they enter two chunks.
                joined &= !(joined << 1) | leaving(step.x) | leaving(step.x) << 1;
            }
            for from in ones(joined).map(|x| first + IVec3::X * x as i32) {
                let block = extent.chunk(from + step);
                let link = Link {
                    piece: own.piece(from),
                    block: block as u32,
                    theirs: runs[block].piece(from + step),
                };
                if links.last() != Some(&link) {
                    links.push(link);
                }
            }
        }
    }
}

impl Rule {
    pub(super) fn spans_layers(self) -> bool {
        self.pattern.neighbours == Neighbours::Fly
    }

    fn steps(self) -> impl Iterator<Item = IVec3> {
        ones(self.moves.into()).map(|direction| DIRECTIONS[direction])
    }

    /// Of the 64 places from `first`, those that are joined to the place a step away.
    #[inline(always)]
    fn joined(self, terrain: &Terrain, first: IVec3, step: IVec3) -> u64 {
        let open = |at| terrain.open.word(terrain.numbering.index(at));
        let joined = open(first) & open(first + step);
        if terrain.fenced.is_unused() {
            joined
        } else {
            self.past_fences(terrain, first, step, joined)
        }
    }

    #[inline(never)]
    fn past_fences(self, terrain: &Terrain, first: IVec3, step: IVec3, joined: u64) -> u64 {
        let fenced =
            spanned(step).map(|at| terrain.fenced.word(terrain.numbering.index(first + at)));
        let parted = |&x: &usize| {
            let from = first + IVec3::X * x as i32;
            let there = terrain.lets_pass(self.pattern, from, step);
            let back = terrain.lets_pass(self.pattern, from + step, -step);
            !if self.both_ways { there && back } else { there || back }
        };
        let doubtful = joined & fenced.fold(0, |all, word| all | word);
        ones(doubtful).filter(parted).fold(joined, |joined, x| joined ^ 1 << x)
    }
}
