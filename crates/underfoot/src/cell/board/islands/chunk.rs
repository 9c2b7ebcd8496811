//! The pieces of one chunk, found a run of open places at a time, and their links out of it.

use glam::IVec3;

use super::{Joiner, Link, Rule};
use crate::cell::board::Terrain;
use crate::cell::board::pattern::{DIRECTIONS, spanned};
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
}

impl Runs {
    #[inline]
    pub fn piece(&self, place: IVec3) -> u32 {
        let row = self.rows.get(place.z as usize % SIDE);
        row.map_or(0, |row| self.pieces[row.run(place.x as usize % SIDE) as usize].into())
    }

    pub fn label(&mut self, terrain: &Terrain, rule: Rule, corner: IVec3, joiner: &mut Joiner) {
        let depth = (terrain.grid.extent.size.z - corner.z).min(SIDE as i32) as usize;
        let level_steps = || rule.steps().filter(|step| step.y == 0 && step.z == 1);
        let y_faces = if rule.steps().any(|step| step.y != 0) { 0b1100 } else { 0 };
        let first = |z: usize| corner + IVec3::Z * z as i32;
        let mut rows = [Row::default(); SIDE];
        joiner.clear();
        for (z, row) in rows.iter_mut().enumerate().take(depth) {
            let open = terrain.open.word(terrain.numbering.index(first(z)));
            let starts = open & !(rule.joined(terrain, first(z), IVec3::X) << 1);
            *row = Row { starts, first_run: joiner.count() };
            let faces = y_faces | u8::from(z == 0) << 4 | u8::from(z == SIDE - 1) << 5;
            for x in ones(starts) {
                let ends_row = (starts >> x == 1) & (open >> 63 == 1);
                joiner.add(faces | u8::from(x == 0) | u8::from(ends_row) << 1);
            }
        }
        for step in level_steps() {
            for z in 1..depth {
                let joined = rule.joined(terrain, first(z - 1), step) & !leaving(step.x);
                let next_starts = rows[z].starts.rotate_right(step.x as u32);
                for x in ones(joined & (!(joined << 1) | rows[z - 1].starts | next_starts)) {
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
        if joiner.piece_count() > 1 {
            self.rows.extend(rows);
            self.pieces.extend(joiner.pieces().iter().map(|&piece| piece as u16));
        }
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
