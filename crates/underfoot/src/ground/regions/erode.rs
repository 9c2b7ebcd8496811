//! Shrinks runs by the body's radius, leaving the intervals on which its centre can stand.
//!
//! Each row is cut into three strips, at the radius's fraction of a cell from each of its edges.
//! Within a strip the body's disc always crosses the same row edges.

use std::ops::Range;

use super::link::{Bumps, Runs};
use super::outline::{CLOSED, Interval, Outline, Span, Strip, WALL};
use super::rim::Rim;
use crate::ground::body::Fit;
use crate::ground::floors::{Floors, Terrain};
use crate::ground::lattice::{Lattice, UNIT_SHIFT, UNITS};

pub(super) const STRIPS: usize = 3;
/// Chords are rounded up to this, which spares outlines many tiny steps.
const CHORD_GRAIN: i32 = UNITS / 8;

/// Half the chord of a disc at a distance from its centre, rounded up.
pub(super) fn half_chord(radius: f64, distance: i32) -> i32 {
    let exact = (radius * radius - f64::from(distance) * f64::from(distance)).sqrt() as i32;
    (exact / CHORD_GRAIN + 1) * CHORD_GRAIN
}

/// A row edge that the disc may cross, as each strip sees it.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The least distance to it from the strip.
    pub distance: [i32; STRIPS],
    /// How far the disc extends along it.
    pub chord: [i32; STRIPS],
}

/// The body's disc on the lattice.
#[derive(Default)]
struct Disc {
    radius: i32,
    /// The strips' bounds within a row.
    cuts: [i32; STRIPS + 1],
    /// The row edges below and above, nearest first.
    reaches: [Vec<Reach>; 2],
    /// How many of those each strip crosses.
    depths: [[usize; STRIPS]; 2],
}

impl Disc {
    fn fit(&mut self, fit: Fit) {
        let radius = fit.radius;
        if self.radius == radius {
            return;
        }
        (self.radius, self.cuts) = (radius, fit.strips());
        for way in 0..2 {
            let gap = |strip: usize| {
                if way == 0 { self.cuts[strip] } else { UNITS - self.cuts[strip + 1] }
            };
            self.depths[way] = std::array::from_fn(|strip| {
                (radius - gap(strip) + UNITS - 1).max(0) as usize >> UNIT_SHIFT
            });
            let reach = |edge: i32| {
                let distance: [i32; STRIPS] =
                    std::array::from_fn(|strip| edge * UNITS + gap(strip));
                let chord = distance
                    .map(|distance| half_chord(radius.into(), distance.min(radius)).min(radius));
                Reach { distance, chord }
            };
            let deepest = self.depths[way].into_iter().max().unwrap_or(0);
            self.reaches[way] = (0..deepest as i32).map(reach).collect();
        }
    }
}

#[derive(Default)]
pub(super) struct Eroder {
    pub outline: Outline,
    /// The first run of the row in hand.
    first_run: u32,
    disc: Disc,
    /// For the run in hand, what the rows below and above allow in each strip.
    allowed: [[Vec<Span>; STRIPS]; 2],
    rim: Rim,
    row: [Vec<Interval>; STRIPS],
    /// The tile's width in units.
    width: i32,
}

impl Eroder {
    /// Makes the outline of `rows`, and takes the other rows from `old`.
    pub fn erode(
        &mut self,
        runs: &Runs,
        floors: &Floors,
        lattice: &Lattice,
        fit: Fit,
        rows: Range<i32>,
        (old, packed): (&Outline, &super::Regions),
    ) {
        self.disc.fit(fit);
        self.rim.begin(runs, lattice, fit);
        self.width = lattice.tile_units();
        let (side, outline) = (lattice.tile_cells(), &mut self.outline);
        outline.strips.clear();
        outline.intervals.clear();
        outline.joints.clear();
        outline.terrains.clear();
        outline.terrains.push(Terrain::PLAIN);
        outline.terrains.extend(old.terrains.iter().skip(1));
        outline.steps.clone_from(&packed.steps);
        outline.steps.resize(side as usize, 0);
        let own = rows.start.max(0)..rows.end.min(side);
        let [first, end] = [own.start, own.end].map(|row| floors.first_in_row(row as usize));
        outline.runs.clear();
        outline.runs.extend_from_slice(&packed.runs[..first]);
        outline.runs.resize(end, CLOSED);
        outline
            .runs
            .extend_from_slice(&packed.runs[packed.runs.len() - (floors.all().len() - end)..]);
        for row in own {
            outline.steps[row as usize] = runs.steps_in_row(row);
            let first_run = runs.in_row(row).start;
            for segment in runs.segments_in_row(row) {
                if let Some(run) = outline.runs.get_mut(segment.index as usize) {
                    *run = (segment.run - first_run) as u16;
                }
            }
        }
        outline.copy_strips(old, old.strips_in(-1..rows.start));
        rows.clone().for_each(|row| self.erode_row(runs, row, side));
        if let [next, rest @ ..] = old.strips_in(rows.end..side + 1) {
            push_strip(runs, &mut self.outline, next.row, next.z, old.intervals_of(next));
            self.outline.copy_strips(old, rest);
        }
    }

    fn erode_row(&mut self, runs: &Runs, row: i32, side: i32) {
        let cuts = self.disc.cuts;
        let first = usize::from(cuts[0] == cuts[1]);
        let wanted = [0, 1, 2].map(|strip| match row {
            -1 => strip == 2 - first,
            _ if row == side => strip == first,
            _ => cuts[strip] < cuts[strip + 1],
        });
        self.row.iter_mut().for_each(Vec::clear);
        self.first_run = runs.in_row(row).start;
        for run in runs.in_row(row) {
            self.erode_run(runs, run, wanted);
        }
        for strip in (0..STRIPS).filter(|&strip| wanted[strip]) {
            let (outline, z) =
                (&mut self.outline, [row * UNITS + cuts[strip], row * UNITS + cuts[strip + 1]]);
            let own = &self.row[strip];
            let same = outline
                .strips
                .last()
                .is_some_and(|last| last.row == row && outline.intervals_of(last) == own);
            match outline.strips.last_mut() {
                Some(last) if same => last.z[1] = z[1],
                _ => push_strip(runs, outline, row, z, own),
            }
        }
    }

    fn erode_run(&mut self, runs: &Runs, run: u32, wanted: [bool; STRIPS]) {
        let (radius, own) = (self.disc.radius, &runs.runs[run as usize]);
        // One unit past the tile shows whether an interval goes on.
        let span =
            [(own.x0 * UNITS + radius).max(-1), (own.x1 * UNITS - radius).min(self.width + 1)];
        if span[0] >= span[1] {
            return;
        }
        let spans = wanted.map(|wanted| if wanted { span } else { [0, 0] });
        self.rim.begin_run(runs, run);
        self.rim.clear(
            runs,
            run,
            own.bumps,
            0,
            &Reach { distance: [0; STRIPS], chord: [radius; STRIPS] },
            &spans,
        );
        for way in 0..2 {
            self.allowed[way].iter_mut().for_each(Vec::clear);
            self.follow(runs, way, run, 0, spans, own.bumps);
        }
        for strip in 0..STRIPS {
            self.rim.cuts[strip].sort_unstable();
            let (mut below, mut above) = (0, 0);
            while let (Some(&a), Some(&b)) =
                (self.allowed[0][strip].get(below), self.allowed[1][strip].get(above))
            {
                let (mut from, to) = (a[0].max(b[0]), a[1].min(b[1]));
                for index in 0..self.rim.cuts[strip].len() {
                    let [start, end] = self.rim.cuts[strip][index];
                    self.emit(runs, run, strip, [from, start.min(to)]);
                    from = from.max(end);
                }
                self.emit(runs, run, strip, [from, to]);
                below += usize::from(a[1] == to);
                above += usize::from(b[1] == to);
            }
        }
    }

    /// Follows contacts away from the run in hand. `spans` is where the disc fits so far.
    fn follow(
        &mut self,
        runs: &Runs,
        way: usize,
        run: u32,
        depth: usize,
        mut spans: [Span; STRIPS],
        bumps: Bumps,
    ) {
        let mut going = false;
        for (strip, span) in spans.iter_mut().enumerate() {
            if depth == self.disc.depths[way][strip] && span[0] < span[1] {
                self.allowed[way][strip].push(std::mem::take(span));
            }
            going |= span[0] < span[1];
        }
        if !going {
            return;
        }
        let reach = self.disc.reaches[way][depth];
        for contact in runs.contacts(run, way) {
            let (from, to) = (contact.x0 * UNITS, contact.x1 * UNITS);
            let narrowed: [Span; STRIPS] = std::array::from_fn(|strip| {
                [
                    spans[strip][0].max(from + reach.chord[strip]),
                    spans[strip][1].min(to - reach.chord[strip]),
                ]
            });
            if narrowed.iter().any(|span| span[0] < span[1]) {
                let next = contact.runs[way];
                let bumps = bumps.union(runs.runs[next as usize].bumps);
                let rows = (depth as i32 + 1) * (2 * way as i32 - 1);
                self.rim.clear(runs, next, bumps, rows, &reach, &narrowed);
                self.follow(runs, way, next, depth + 1, narrowed, bumps);
            }
        }
    }

    fn terrain(&mut self, terrain: Terrain) -> u16 {
        let terrains = &mut self.outline.terrains;
        let known = terrains.iter().position(|&known| known == terrain);
        known.unwrap_or_else(|| {
            terrains.push(terrain);
            terrains.len() - 1
        }) as u16
    }

    /// Splits a standable span where the terrain changes, and keeps the parts within the tile.
    #[inline]
    fn emit(&mut self, runs: &Runs, run: u32, strip: usize, [from, to]: Span) {
        if from >= to {
            return;
        }
        let own = &runs.runs[run as usize];
        let (terrain, heights) = (self.terrain(own.terrain), [own.low, own.top]);
        let mut interval = Interval {
            x: [from, to],
            run: (run - self.first_run) as u16,
            terrain,
            beyond: [WALL; 2],
            heights,
        };
        if own.mixed {
            for segment in runs
                .segments_from(run, from >> UNIT_SHIFT)
                .take_while(|segment| segment.x0 * UNITS < to)
            {
                let (terrain, x) = (self.terrain(segment.floor.terrain()), segment.x0 * UNITS);
                if terrain != interval.terrain && x > from {
                    self.keep(
                        strip,
                        Interval {
                            x: [interval.x[0], x],
                            beyond: [interval.beyond[0], terrain],
                            ..interval
                        },
                    );
                    (interval.x[0], interval.beyond[0]) = (x, interval.terrain);
                }
                interval.terrain = terrain;
            }
        }
        self.keep(strip, interval);
    }

    #[inline]
    fn keep(&mut self, strip: usize, mut interval: Interval) {
        if interval.x[0] < 0 {
            (interval.x[0], interval.beyond[0]) = (0, interval.terrain);
        }
        if interval.x[1] > self.width {
            (interval.x[1], interval.beyond[1]) = (self.width, interval.terrain);
        }
        if interval.x[0] < interval.x[1] {
            self.row[strip].push(interval);
        }
    }
}

fn push_strip(runs: &Runs, outline: &mut Outline, row: i32, z: Span, intervals: &[Interval]) {
    let starts = (outline.intervals.len() as u32, outline.joints.len() as u32);
    if let Some(before) = outline.strips.last().cloned() {
        find_joints(runs, outline, &before, intervals, row);
    }
    outline.intervals.extend_from_slice(intervals);
    let (intervals, joints) =
        (starts.0..outline.intervals.len() as u32, starts.1..outline.joints.len() as u32);
    outline.strips.push(Strip { z, row, intervals, joints });
}

/// Appends the joints between the strip `before` and the intervals `uppers` of `row`.
fn find_joints(runs: &Runs, outline: &mut Outline, before: &Strip, uppers: &[Interval], row: i32) {
    let lowers = &outline.intervals[before.intervals.start as usize..before.intervals.end as usize];
    let first_runs = [before.row, row].map(|row| runs.in_row(row).start);
    for (lower, below) in (0..).zip(lowers) {
        let mut join = |run: u16, within: Span| {
            for (upper, above) in (0..).zip(uppers).filter(|(_, above)| above.run == run) {
                let x = [below.x[0].max(above.x[0]), below.x[1].min(above.x[1])];
                if x[0] < x[1] && within[0] <= x[0] && x[1] <= within[1] {
                    outline.joints.push([lower, upper]);
                }
            }
        };
        if before.row == row {
            join(below.run, below.x);
        } else {
            for contact in runs.contacts(first_runs[0] + u32::from(below.run), 1) {
                join(
                    (contact.runs[1] - first_runs[1]) as u16,
                    [contact.x0 * UNITS, contact.x1 * UNITS],
                );
            }
        }
    }
}
