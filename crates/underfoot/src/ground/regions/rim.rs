//! Finds where the body's rim would meet a ceiling or ground that its centre is clear of.

use super::erode::{Reach, STRIPS, half_chord};
use super::link::{Bumps, Runs, Segment};
use super::outline::Span;
use crate::ground::body::Fit;
use crate::ground::lattice::{Lattice, UNIT_SHIFT, UNITS};

#[derive(Default)]
pub(super) struct Rim {
    /// Open ranges of x that the run in hand loses, in each strip.
    pub cuts: [Vec<Span>; STRIPS],
    fit: Fit,
    /// The cone's rise over one plan unit.
    rise: f32,
    /// The most that smooth ground under the rim lies below the feet.
    dip: f32,
    run: u32,
    low: f32,
    top: f32,
}

impl Rim {
    pub fn begin(&mut self, runs: &Runs, lattice: &Lattice, fit: Fit) {
        self.fit = fit;
        self.rise = fit.tangent * lattice.unit() as f32;
        self.dip = fit.step + runs.steepest * (runs.halo + 1) as f32;
    }

    pub fn begin_run(&mut self, runs: &Runs, run: u32) {
        let own = &runs.runs[run as usize];
        (self.run, self.low, self.top) = (run, own.low, own.top);
        self.cuts.iter_mut().for_each(Vec::clear);
    }

    /// Checks the floors of `other`, a run `rows` away, against feet in `spans`. `bumps` covers
    /// the runs between the two.
    #[inline]
    pub fn clear(
        &mut self,
        runs: &Runs,
        other: u32,
        bumps: Bumps,
        rows: i32,
        reach: &Reach,
        spans: &[Span; STRIPS],
    ) {
        let run = &runs.runs[other as usize];
        // Without bumps nothing reaches the cone. Every such short cut must skip only what `compare` would
        // pass, since a neighbouring tile sees other bumps and has to find the same outline.
        let rises = bumps.any_in(u64::MAX) && run.top - self.low > self.fit.step;
        let presses = run.ceiling - self.top < self.fit.height;
        if rises || presses {
            self.compare(runs, other, bumps, rows, reach, spans, presses);
        }
    }

    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "the slow half of `clear`")]
    fn compare(
        &mut self,
        runs: &Runs,
        other: u32,
        bumps: Bumps,
        rows: i32,
        reach: &Reach,
        spans: &[Span; STRIPS],
        presses: bool,
    ) {
        let (mut from, mut to, mut chord, mut nearest) = (i32::MAX, i32::MIN, 0, i32::MAX);
        for strip in (0..STRIPS).filter(|&strip| spans[strip][0] < spans[strip][1]) {
            (from, to) = (from.min(spans[strip][0]), to.max(spans[strip][1]));
            (chord, nearest) = (chord.max(reach.chord[strip]), nearest.min(reach.distance[strip]));
        }
        let (allowance, run) =
            (self.fit.step + nearest as f32 * self.rise, &runs.runs[other as usize]);
        if !presses {
            if run.top - self.low <= allowance {
                return;
            }
            // Only ground beside a bump can matter, and only to feet within a halo of that.
            let [first, end] = runs.columns_near(bumps);
            (from, to) =
                (from.max((first - 2 * runs.halo) * UNITS), to.min((end + 2 * runs.halo) * UNITS));
            if from >= to {
                return;
            }
        }
        let mut feet = runs.segments_from(self.run, from >> UNIT_SHIFT).peekable();
        for under in runs.segments_from(other, (from - chord) >> UNIT_SHIFT) {
            let (left, right) = (under.x0 * UNITS - chord, (under.x1 * UNITS + chord).min(to));
            if left >= to {
                break;
            }
            let (top, ceiling) = (under.top, under.floor.ceiling);
            let low_roof = presses && ceiling - self.top < self.fit.height;
            if !low_roof && top - self.low <= allowance {
                continue;
            }
            let bumpy = bumps.any_in(runs.mask(under.x0 - runs.halo, under.x1 + runs.halo));
            let cramped = low_roof && ceiling - top < self.fit.height + self.dip;
            if !bumpy && !cramped {
                continue;
            }
            while feet.next_if(|foot| foot.x1 * UNITS <= left).is_some() {}
            for foot in feet.clone().take_while(|foot| foot.x0 * UNITS < right) {
                if ceiling - foot.top < self.fit.height {
                    self.cut(foot, under, spans, reach.chord);
                } else if top - foot.low > allowance {
                    self.cut_cone(foot, under, rows, reach, spans, runs.halo);
                }
            }
        }
    }

    /// Cuts out where `under` pokes through the cone, if it is more than a step above the foot's
    /// own plane carried on to it. If it is not, it is under the cone wherever the body stands.
    fn cut_cone(
        &mut self,
        foot: &Segment,
        under: &Segment,
        rows: i32,
        reach: &Reach,
        spans: &[Span; STRIPS],
        halo: i32,
    ) {
        let (own, other) = (&foot.floor, &under.floor);
        let twist =
            0.5 * ((own.tilt[0] - other.tilt[0]).abs() + (own.tilt[1] - other.tilt[1]).abs());
        // A foot that tilts along X is one column wide, and sees each column differently.
        let (columns, width) = match own.tilt[0] {
            0.0 => (under.x0..under.x0 + 1, under.x1 - under.x0),
            _ => (under.x0.max(foot.x0 - halo)..under.x1.min(foot.x1 + halo), 1),
        };
        for x in columns {
            if other.mid - own.plane((x - foot.x0) as f32, rows as f32) + twist + own.rough
                > self.fit.step
            {
                let cone = f64::from((under.top - foot.low - self.fit.step) / self.rise).min(1e6);
                let chords = std::array::from_fn(|strip| match reach.distance[strip] {
                    distance if f64::from(distance) < cone => {
                        half_chord(cone, distance).min(reach.chord[strip])
                    }
                    _ => 0,
                });
                self.cut(foot, &Segment { x0: x, x1: x + width, ..*under }, spans, chords);
            }
        }
    }

    fn cut(
        &mut self,
        foot: &Segment,
        under: &Segment,
        spans: &[Span; STRIPS],
        chords: [i32; STRIPS],
    ) {
        for (strip, cuts) in
            self.cuts.iter_mut().enumerate().filter(|&(strip, _)| chords[strip] > 0)
        {
            let from = (foot.x0 * UNITS).max(under.x0 * UNITS - chords[strip]).max(spans[strip][0]);
            let to = (foot.x1 * UNITS).min(under.x1 * UNITS + chords[strip]).min(spans[strip][1]);
            match cuts.last_mut() {
                _ if from >= to => {}
                Some(last) if from <= last[1] && last[0] <= to => {
                    *last = [last[0].min(from), last[1].max(to)]
                }
                _ => cuts.push([from, to]),
            }
        }
    }
}
