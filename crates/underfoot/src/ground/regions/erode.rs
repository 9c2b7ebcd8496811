//! Shrinks runs by the body's radius, leaving the intervals on which its centre can stand.
//!
//! Each row is cut into three strips, at the radius's fraction of a cell from each of its edges.
//! Within a strip the body's disc always crosses the same row edges.

use std::ops::Range;

use super::link::Runs;
use super::rim::Rim;
use crate::ground::body::Fit;
use crate::ground::floors::Terrain;
use crate::ground::lattice::{Lattice, UNIT_SHIFT, UNITS};

pub(super) const STRIPS: usize = 3;
/// Chords are rounded up to this, which spares outlines many tiny steps.
const CHORD_GRAIN: i32 = UNITS / 8;
/// In place of a terrain: nothing can be stood on.
pub(super) const WALL: u16 = u16::MAX;

/// A closed range of x.
pub(super) type Span = [i32; 2];

/// Where the body's centre can stand in one strip, on one terrain, within the tile.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Interval {
    pub x: Span,
    pub run: u32,
    pub terrain: u16,
    /// The terrain just past each end, or [`WALL`].
    pub beyond: [u16; 2],
}

pub(super) struct Strip {
    pub z: Span,
    pub row: i32,
    pub intervals: Range<usize>,
}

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
    fn fit(&mut self, radius: i32) {
        if self.radius == radius {
            return;
        }
        let fraction = radius % UNITS;
        let outer = fraction.min(UNITS - fraction);
        (self.radius, self.cuts) = (radius, [0, outer, UNITS - outer, UNITS]);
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
                // A sliver takes the whole row's chord, or it would notch every slanting wall.
                let chord = distance
                    .map(|own| if outer < CHORD_GRAIN { edge * UNITS } else { own.min(radius) });
                Reach {
                    distance,
                    chord: chord.map(|distance| half_chord(radius.into(), distance).min(radius)),
                }
            };
            let deepest = self.depths[way].into_iter().max().unwrap_or(0);
            self.reaches[way] = (0..deepest as i32).map(reach).collect();
        }
    }
}

#[derive(Default)]
pub(super) struct Strips {
    /// From the last strip of the row before the tile to the first of the row after it. Equal
    /// strips of one row are one.
    pub strips: Vec<Strip>,
    pub intervals: Vec<Interval>,
    pub terrains: Vec<Terrain>,
    disc: Disc,
    /// For the run in hand, what the rows below and above allow in each strip.
    allowed: [[Vec<Span>; STRIPS]; 2],
    rim: Rim,
    row: [Vec<Interval>; STRIPS],
    /// The tile's width in units.
    width: i32,
}

impl Strips {
    pub fn erode(&mut self, runs: &Runs, lattice: &Lattice, fit: Fit) {
        self.disc.fit(fit.radius);
        self.rim.begin(runs, lattice, fit);
        self.width = lattice.tile_units();
        self.strips.clear();
        self.intervals.clear();
        self.terrains.clear();
        self.terrains.push(Terrain::PLAIN);
        let (side, cuts) = (lattice.tile_cells(), self.disc.cuts);
        let real = [0, 1, 2].map(|strip| cuts[strip] < cuts[strip + 1]);
        let first = usize::from(!real[0]);
        for row in -1..=side {
            let wanted = match row {
                -1 => [0, 1, 2].map(|strip| strip == 2 - first),
                _ if row == side => [0, 1, 2].map(|strip| strip == first),
                _ => real,
            };
            self.row.iter_mut().for_each(Vec::clear);
            for run in runs.in_row(row) {
                self.erode_run(runs, run, wanted);
            }
            for strip in (0..STRIPS).filter(|&strip| wanted[strip]) {
                let z = [row * UNITS + cuts[strip], row * UNITS + cuts[strip + 1]];
                match self.strips.last_mut() {
                    Some(last)
                        if last.row == row
                            && self.intervals[last.intervals.clone()] == self.row[strip] =>
                    {
                        last.z[1] = z[1];
                    }
                    _ => {
                        let start = self.intervals.len();
                        self.intervals.extend_from_slice(&self.row[strip]);
                        self.strips.push(Strip { z, row, intervals: start..self.intervals.len() });
                    }
                }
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
        bumps: u64,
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
                let bumps = bumps | runs.runs[next as usize].bumps;
                let rows = (depth as i32 + 1) * (2 * way as i32 - 1);
                self.rim.clear(runs, next, bumps, rows, &reach, &narrowed);
                self.follow(runs, way, next, depth + 1, narrowed, bumps);
            }
        }
    }

    fn terrain(&mut self, terrain: Terrain) -> u16 {
        let known = self.terrains.iter().position(|&known| known == terrain);
        known.unwrap_or_else(|| {
            self.terrains.push(terrain);
            self.terrains.len() - 1
        }) as u16
    }

    /// Splits a standable span where the terrain changes, and keeps the parts within the tile.
    #[inline]
    fn emit(&mut self, runs: &Runs, run: u32, strip: usize, [from, to]: Span) {
        if from >= to {
            return;
        }
        let own = &runs.runs[run as usize];
        let (mut start, mut before, mut current) = (from, WALL, self.terrain(own.terrain));
        if own.mixed {
            for segment in runs
                .segments_from(run, from >> UNIT_SHIFT)
                .take_while(|segment| segment.x0 * UNITS < to)
            {
                let (terrain, x) = (self.terrain(segment.floor.terrain()), segment.x0 * UNITS);
                if terrain != current && x > from {
                    self.keep(
                        strip,
                        Interval {
                            x: [start, x],
                            run,
                            terrain: current,
                            beyond: [before, terrain],
                        },
                    );
                    (start, before) = (x, current);
                }
                current = terrain;
            }
        }
        self.keep(
            strip,
            Interval { x: [start, to], run, terrain: current, beyond: [before, WALL] },
        );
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
