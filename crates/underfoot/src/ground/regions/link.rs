//! Chains the floors open to a body into runs along X, and finds where runs of adjacent rows meet.

use std::ops::Range;

use super::{NONE, Window};
use crate::ground::body::Fit;
use crate::ground::floors::{Floor, Terrain};
use crate::voxel::cpu::with_wide_vectors;

/// One open floor over columns `x0..x1`.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub floor: Floor,
    pub low: f32,
    pub top: f32,
    pub x0: i32,
    pub x1: i32,
    pub run: u32,
    /// Its index among the tile's own floors, or [`NONE`] in the halo.
    pub index: u32,
}

/// Where ground might poke through the body's cone, as [`Runs::mask`] gives it. That takes both
/// kinds of place under the body at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Bumps {
    /// Where it leaves the plane that it was on.
    creased: u64,
    /// Where it rises or falls quickly.
    steep: u64,
}

impl Bumps {
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { creased: self.creased | other.creased, steep: self.steep | other.steep }
    }

    #[inline]
    pub fn any_in(self, mask: u64) -> bool {
        (self.creased & mask != 0) & (self.steep & mask != 0)
    }

    #[inline]
    fn note(&mut self, mask: u64, creased: bool, steep: bool) {
        self.creased |= if creased { mask } else { 0 };
        self.steep |= if steep { mask } else { 0 };
    }
}

/// A maximal chain of linked floors in one row.
#[derive(Clone)]
pub(super) struct Run {
    pub x0: i32,
    pub x1: i32,
    pub low: f32,
    pub top: f32,
    pub ceiling: f32,
    pub bumps: Bumps,
    /// That of its first floor.
    pub terrain: Terrain,
    /// Whether its floors differ in area or cost.
    pub mixed: bool,
    /// The first and last of its contacts with the row below, then with the row above.
    contacts: [[u32; 2]; 2],
    /// A range of `Runs::order`.
    segments: Range<u32>,
}

/// A maximal stretch over which one run is linked to one run of the next row.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub x0: i32,
    pub x1: i32,
    /// The lower row's run, then the upper row's.
    pub runs: [u32; 2],
    /// The next contact of the upper run with the row below, then of the lower with the row above.
    next: [u32; 2],
}

/// Columns with the same open floors, ending at `x1`.
#[derive(Clone, Copy)]
struct Stretch {
    x1: i32,
    first: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct Runs {
    pub halo: i32,
    pub runs: Vec<Run>,
    /// The steepest rise across one column of any open floor.
    pub steepest: f32,
    /// For each row, the tile's columns in or beside which the ground makes a step.
    steps: Vec<u64>,
    first_row: i32,
    side: i32,
    segments: Vec<Segment>,
    /// Segments by run, then by x.
    order: Vec<u32>,
    contacts: Vec<Contact>,
    /// Where each row's runs start, and one more.
    rows: Vec<u32>,
    stretches: [Vec<Stretch>; 2],
    mask_shift: u32,
    /// Gaps and creases up to this cannot add up to a step under the body.
    smooth: f32,
    /// A rise in one column of more than this is a step, and not part of a slope.
    riser: f32,
}

/// Calls `linked` for the floors of two stacks that a body steps between, each at most once.
#[inline(always)]
fn pair_up(
    segments: &[Segment],
    [here, there]: [Stretch; 2],
    fit: Fit,
    axis: usize,
    mut linked: impl FnMut(usize, usize, f32),
) {
    let (mut a, mut b) = (here.first as usize, there.first as usize);
    while a < here.end as usize && b < there.end as usize {
        let (floor, next) = (&segments[a].floor, &segments[b].floor);
        match fit.link_with_tops([floor, next], [segments[a].top, segments[b].top], axis) {
            Some(gap) => {
                linked(a, b, gap);
                (a, b) = (a + 1, b + 1);
            }
            None if floor.ceiling < next.ceiling => a += 1,
            None => b += 1,
        }
    }
}

impl Runs {
    /// Links the rows that the body's disc reaches from `rows`.
    pub fn link(&mut self, window: &Window, fit: Fit, rows: Range<i32>) {
        with_wide_vectors(
            #[inline(always)]
            || self.link_inline(window, fit, rows),
        );
    }

    #[inline(always)]
    fn link_inline(&mut self, window: &Window, fit: Fit, rows: Range<i32>) {
        let side = window.lattice.tile_cells();
        self.halo = fit.halo();
        self.mask_shift = ((side + 2 * self.halo) as u32).div_ceil(64).next_power_of_two().ilog2();
        self.smooth = fit.step / (2 * self.halo + 2) as f32;
        self.riser = (0.4 * fit.step).min(0.9 * window.lattice.cell as f32).max(self.smooth);
        self.steepest = 0.0;
        self.runs.clear();
        self.segments.clear();
        self.contacts.clear();
        self.rows.clear();
        self.steps.clear();
        (self.side, self.first_row) = (side, (rows.start - self.halo).max(-self.halo));
        let rows = self.first_row..(rows.end + self.halo).min(side + self.halo);
        window.fetch_beside(rows.clone(), self.halo);
        for z in rows {
            self.rows.push(self.runs.len() as u32);
            self.steps.push(0);
            self.stretches.swap(0, 1);
            self.read_row(window, z, fit);
            if z > self.first_row {
                self.join_rows(fit);
            }
        }
        self.rows.push(self.runs.len() as u32);
        let mut start = 0;
        for run in &mut self.runs {
            let count = run.segments.end;
            run.segments = start..start;
            start += count;
        }
        self.order.resize(self.segments.len(), 0);
        for (index, segment) in self.segments.iter().enumerate() {
            let range = &mut self.runs[segment.run as usize].segments;
            self.order[range.end as usize] = index as u32;
            range.end += 1;
        }
    }

    /// Columns `x0..x1` as bits, several columns to a bit when the window is wider than 64.
    #[inline]
    pub fn mask(&self, x0: i32, x1: i32) -> u64 {
        let bit = |x: i32| ((x + self.halo).max(0) >> self.mask_shift).min(63);
        (u64::MAX << bit(x0)) & (u64::MAX >> (63 - bit(x1 - 1)))
    }

    /// A range of columns that holds every creased place, or every steep one, whichever is tighter.
    #[inline]
    pub fn columns_near(&self, bumps: Bumps) -> [i32; 2] {
        let span = |mask: u64| {
            [mask.trailing_zeros(), 64 - mask.leading_zeros()]
                .map(|bit| ((bit as i32) << self.mask_shift) - self.halo)
        };
        let (creased, steep) = (span(bumps.creased), span(bumps.steep));
        if creased[1] - creased[0] < steep[1] - steep[0] { creased } else { steep }
    }

    /// Notes a step among columns `x0..x1` of the row last read.
    fn note_step(steps: &mut [u64], side: i32, x0: i32, x1: i32) {
        if let Some(row) = steps.last_mut() {
            *row |= ((1u128 << x1.clamp(0, side)) - (1u128 << x0.clamp(0, side))) as u64;
        }
    }

    /// How far one plane can stray from the next under the body, for each column crossed.
    #[inline]
    fn crease(&self, floor: &Floor, next: &Floor) -> f32 {
        ((floor.tilt[0] - next.tilt[0]).abs() + (floor.tilt[1] - next.tilt[1]).abs())
            * (self.halo + 1) as f32
    }

    #[inline(always)]
    fn read_row(&mut self, window: &Window, z: i32, fit: Fit) {
        let (shift, side, reach) =
            (window.lattice.tile_shift, window.lattice.tile_cells(), window.reach);
        let tile_z = z >> shift;
        self.stretches[1].clear();
        let mut before = Stretch { x1: 0, first: 0, end: 0 };
        for tile_x in -reach..=reach {
            let corner = tile_x * side;
            let columns = (-self.halo - corner).max(0)..(side + self.halo - corner).min(side);
            let Some(floors) =
                window.tiles[((tile_z + reach) * (2 * reach + 1) + tile_x + reach) as usize]
            else {
                before = Stretch { x1: corner + columns.end, first: 0, end: 0 };
                self.stretches[1].push(before);
                continue;
            };
            let own = tile_x == 0 && tile_z == 0;
            for (columns, stack) in floors
                .stretches((z & (side - 1)) as usize, columns.start as usize..columns.end as usize)
            {
                let (x0, x1) = (corner + columns.start as i32, corner + columns.end as i32);
                let first = self.segments.len() as u32;
                for (index, floor) in stack.clone().zip(&floors.all()[stack]) {
                    if fit.stands_on(floor) {
                        let index = if own { index as u32 } else { NONE };
                        let (low, top) = (floor.low(), floor.top());
                        let run = self.extend_run(&mut before, floor, [low, top], [x0, x1], fit);
                        self.segments.push(Segment { floor: *floor, low, top, x0, x1, run, index });
                    }
                }
                before = Stretch { x1, first, end: self.segments.len() as u32 };
                self.stretches[1].push(before);
            }
        }
    }

    /// Adds a floor to the run that it is linked to among those `before` it, or to a new one. It
    /// uses them up as `pair_up` does, one floor of the new stack at a time.
    #[inline(always)]
    fn extend_run(
        &mut self,
        before: &mut Stretch,
        floor: &Floor,
        [low, top]: [f32; 2],
        [x0, x1]: [i32; 2],
        fit: Fit,
    ) -> u32 {
        let mut linked = None;
        while linked.is_none() && before.first < before.end {
            let last = &self.segments[before.first as usize];
            if let Some(gap) = fit.link_with_tops([&last.floor, floor], [last.top, top], 0) {
                let stray = gap + self.crease(&last.floor, floor);
                let climb = (floor.mid - last.floor.mid).abs();
                linked =
                    Some((last.run, gap, [stray, climb], last.floor.terrain() != floor.terrain()));
            } else if last.floor.ceiling >= floor.ceiling {
                break;
            }
            before.first += 1;
        }
        let (index, gap, [stray, climb], mixed) = linked.unwrap_or_else(|| {
            let contacts = [[NONE; 2]; 2];
            let (ceiling, terrain) = (floor.ceiling, floor.terrain());
            self.runs.push(Run {
                x0,
                x1,
                low,
                top,
                ceiling,
                bumps: Bumps::default(),
                terrain,
                mixed: false,
                contacts,
                segments: 0..0,
            });
            (self.runs.len() as u32 - 1, 0.0, [0.0; 2], false)
        });
        let rise = floor.tilt[0].abs() + floor.tilt[1].abs();
        let (rough, tilted) = (floor.rough > self.smooth, rise + floor.rough > self.smooth);
        let (creased, steep) = (rough | (stray > self.smooth), tilted | (climb > self.smooth));
        if creased | steep {
            let end = if tilted { x1 } else { x0 + 1 };
            let mask = self.mask(x0 - 1, end);
            self.runs[index as usize].bumps.note(mask, creased, steep);
            if (floor.rough > self.riser) | (gap > self.riser) {
                Self::note_step(&mut self.steps, self.side, x0 - 1, end);
            }
        }
        self.steepest = if rise > self.steepest { rise } else { self.steepest };
        let run = &mut self.runs[index as usize];
        run.x1 = x1;
        run.low = if low < run.low { low } else { run.low };
        run.top = if top > run.top { top } else { run.top };
        run.ceiling = if floor.ceiling < run.ceiling { floor.ceiling } else { run.ceiling };
        run.mixed |= mixed;
        run.segments.end += 1;
        index
    }

    #[inline(always)]
    fn join_rows(&mut self, fit: Fit) {
        let (mut lower, mut upper, mut x0) = (0, 0, -self.halo);
        let mut steps = std::mem::take(&mut self.steps);
        let (mut runs, mut contacts) =
            (std::mem::take(&mut self.runs), std::mem::take(&mut self.contacts));
        while let (Some(&below), Some(&above)) =
            (self.stretches[0].get(lower), self.stretches[1].get(upper))
        {
            let x1 = below.x1.min(above.x1);
            pair_up(&self.segments, [below, above], fit, 1, |a, b, gap| {
                let pair = [self.segments[a].run, self.segments[b].run];
                let (floor, next) = (&self.segments[a].floor, &self.segments[b].floor);
                let (creased, steep) = (
                    gap + self.crease(floor, next) > self.smooth,
                    (next.mid - floor.mid).abs() > self.smooth,
                );
                if creased | steep {
                    let mask = self.mask(x0, x1);
                    pair.into_iter()
                        .for_each(|run| runs[run as usize].bumps.note(mask, creased, steep));
                    if gap > self.riser {
                        Self::note_step(&mut steps, self.side, x0, x1);
                    }
                }
                match contacts.get_mut(runs[pair[0] as usize].contacts[1][1] as usize) {
                    Some(last) if last.runs == pair && last.x1 == x0 => last.x1 = x1,
                    _ => {
                        let index = contacts.len() as u32;
                        contacts.push(Contact { x0, x1, runs: pair, next: [NONE; 2] });
                        for way in 0..2 {
                            let [first, last] = &mut runs[pair[1 - way] as usize].contacts[way];
                            match contacts.get_mut(*last as usize) {
                                Some(previous) => previous.next[way] = index,
                                None => *first = index,
                            }
                            *last = index;
                        }
                    }
                }
            });
            lower += usize::from(below.x1 == x1);
            upper += usize::from(above.x1 == x1);
            x0 = x1;
        }
        (self.runs, self.contacts, self.steps) = (runs, contacts, steps);
    }

    pub fn steps_in_row(&self, z: i32) -> u64 {
        self.steps[(z - self.first_row) as usize]
    }

    pub fn in_row(&self, z: i32) -> Range<u32> {
        let row = (z - self.first_row) as usize;
        self.rows[row]..self.rows[row + 1]
    }

    /// A run's contacts, left to right, with the row below (`way` 0) or above (1).
    #[inline]
    pub fn contacts(&self, run: u32, way: usize) -> impl Iterator<Item = &Contact> {
        let first = self.contacts.get(self.runs[run as usize].contacts[way][0] as usize);
        std::iter::successors(first, move |contact| self.contacts.get(contact.next[way] as usize))
    }

    /// A run's segments, left to right, from the one that holds or follows column `x`.
    #[inline]
    pub fn segments_from(&self, run: u32, x: i32) -> impl Iterator<Item = &Segment> + Clone {
        let Run { x0, x1, segments, .. } = &self.runs[run as usize];
        let order = &self.order[segments.start as usize..segments.end as usize];
        // On a slope each column is a segment.
        let skipped = match order.len() == (x1 - x0) as usize {
            true => (x.clamp(*x0, *x1) - x0) as usize,
            false => order.partition_point(|&index| self.segments[index as usize].x1 <= x),
        };
        order[skipped..].iter().map(|&index| &self.segments[index as usize])
    }

    /// The segments of row `z`.
    pub fn segments_in_row(&self, z: i32) -> &[Segment] {
        let runs = self.in_row(z);
        let start = |run: u32| {
            self.runs
                .get(run as usize)
                .map_or(self.segments.len(), |run| run.segments.start as usize)
        };
        &self.segments[start(runs.start)..start(runs.end)]
    }
}
