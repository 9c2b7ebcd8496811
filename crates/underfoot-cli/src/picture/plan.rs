//! One storey seen from above.
//!
//! As in an architect's plan, the level is cut at about waist height and what is above is taken
//! away. The cut follows the floors, so it suits hills and ramps as well as flat storeys.

use std::collections::VecDeque;
use std::ops::Range;

use rayon::prelude::*;
use underfoot::Body;

use super::canvas::{Canvas, SAMPLES};
use super::colour::{self, BARE, Colour, PAPER, WALL, mix};
use super::floors::Floors;
use super::frame::Frame;
use super::geometry::{Face, Geometry, dot};
use super::raster;
use super::tint::Tint;

const NOTHING: f32 = f32::NEG_INFINITY;
/// A face counts as a wall if the upward part of its normal is under this.
const UPRIGHT: f32 = 0.25;

pub struct Plan<'a> {
    pub geometry: &'a Geometry,
    pub floors: &'a Floors,
    pub tint: Option<&'a Tint>,
    pub body: &'a Body,
    pub frame: Frame,
    /// The floors shown in full. Others are faded where they show at all.
    pub storey: Range<f32>,
}

/// The surface that shows at a sample.
#[derive(Clone, Copy)]
struct Surface {
    height: f32,
    /// From 0 to 1, by how it faces a light in the north-west.
    light: f32,
}

/// Counts the faces of one prop above and below the cut, to tell whether the cut is inside it.
#[derive(Clone, Copy, Default)]
struct Winding {
    owner: u32,
    exits_above: i16,
    exits_below: i16,
}

impl Winding {
    fn is_inside(self) -> bool {
        self.exits_above > 0 && self.exits_below > 0
    }
}

impl Plan<'_> {
    pub fn draw(&self) -> Canvas {
        let (floor, island) = self.highest_floors();
        let level = self.spread(&floor);
        let waist =
            (0.5 * self.body.height()).max(1.1 * self.body.max_step()).max(self.floors.cell);
        let (surface, mut wall) = self.cut(|sample| level[sample] + waist);
        for face in self.solid_faces().filter(|face| face.normal.y.abs() < UPRIGHT) {
            self.trace(face, |sample, heights| {
                wall[sample] |= heights.contains(&(level[sample] + waist))
            });
        }

        // At the top of a stair, the cut grazes the floor that the stair leads to.
        for (sample, wall) in wall.iter_mut().enumerate() {
            let is_landing = (floor[sample] - level[sample]).abs() <= 2.0 * waist;
            *wall &= !(is_landing && floor[sample] >= self.storey.start);
        }

        let sample_width = 1.0 / self.frame.scale as f32;
        let ledge = 1.05 * self.body.max_step() + 2.0 * sample_width;
        Canvas::from_samples(self.frame.size, |sample| {
            let Surface { height, light } = surface[sample];
            let near = self.frame.neighbours(sample);
            let is_ledge = |other: &usize| (surface[*other].height - height).abs() > ledge;
            let stands = (height - floor[sample]).abs() <= waist;
            let tinted = self.tint.and_then(|tint| tint.colour(&self.frame, sample, height, waist));
            let colour = match () {
                _ if wall[sample] || near.iter().any(|&other| wall[other]) => WALL,
                _ if near.iter().any(is_ledge) => mix(WALL, BARE, 0.3),
                _ if height == NOTHING => PAPER,
                _ if stands || tinted.is_some() => {
                    let colour =
                        tinted.unwrap_or_else(|| self.floor_colour(island[sample], height));
                    let spot = [sample % self.frame.size[0], sample / self.frame.size[0]];
                    let spot = spot.map(|at| at as f32 / SAMPLES as f32);
                    let dearness = self.floors.dearness(&self.frame, sample, height);
                    colour::hatched(colour, dearness, spot).map(|it| it * (0.75 + 0.3 * light))
                }
                _ => BARE.map(|part| part * (0.55 + 0.53 * light)),
            };
            let shown = if stands && !wall[sample] { floor[sample] } else { level[sample] };
            if self.storey.contains(&shown) { colour } else { colour::faded(colour) }
        })
    }

    fn is_in_storey(&self, floor: f32) -> bool {
        floor > NOTHING && self.storey.contains(&floor)
    }

    fn floor_colour(&self, island: u32, height: f32) -> Colour {
        if self.tint.is_some() {
            return colour::UNREACHED;
        }
        let Range { start, end } = self.floors.heights;
        let share = if end > start { (height - start) / (end - start) } else { 0.5 };
        colour::by_height(self.floors.colour(island), share)
    }

    fn solid_faces(&self) -> impl Iterator<Item = &Face> {
        self.geometry.faces().iter().filter(|face| face.stops_bodies)
    }

    fn fill(&self, corners: [underfoot::Vec3; 3], visit: impl FnMut(usize, f32)) {
        raster::fill(self.frame.size, corners.map(|corner| self.frame.project(corner)), visit);
    }

    /// The height and island of the highest place to stand under the storey's top or, with none
    /// there, of the lowest over it.
    fn highest_floors(&self) -> (Vec<f32>, Vec<u32>) {
        let highest = |sample| {
            let mut floors = self.floors.at(&self.frame, sample);
            let lowest = floors.next().unwrap_or((NOTHING, 0));
            floors.take_while(|&(height, _)| height < self.storey.end).last().unwrap_or(lowest)
        };
        (0..self.frame.len()).into_par_iter().map(highest).unzip()
    }

    /// A floor's height for every sample: its own in this storey, or the highest within a body's
    /// reach, or the nearest.
    fn spread(&self, floor: &[f32]) -> Vec<f32> {
        let mut level: Vec<_> =
            floor.iter().map(|&it| if it < self.storey.end { it } else { NOTHING }).collect();
        // Enough to cross the margin that the body keeps, and a thin wall beyond it.
        let (radius, cell) = (self.body.radius(), self.floors.cell);
        // A point keeps no margin, and the walls of its grids are whole cells.
        let beyond =
            if radius > 0.0 { (3.5 * cell).min(1.5 * radius) } else { 0.6 * self.body.height() };
        let reach = f64::from(radius + beyond) * self.frame.scale;
        let width = self.frame.size[0];
        let (mut left, mut step) = ((reach.ceil() as usize).min(width), 1);
        while left > 0 {
            // Each pass may shift as far as all those before it have reached.
            let shift = step.min(left);
            level.chunks_mut(width).for_each(|row| widen(row, shift));
            widen(&mut level, shift * width);
            (left, step) = (left - shift, 2 * step);
        }

        for (level, &own) in level.iter_mut().zip(floor) {
            if self.is_in_storey(own) {
                *level = own;
            }
        }

        let mut queue: VecDeque<_> = (0..level.len()).filter(|&it| level[it] > NOTHING).collect();
        if queue.is_empty() {
            level.fill(
                self.geometry.bounds().max.y.clamp(self.storey.start, self.storey.end.next_down()),
            );
        }
        while let Some(sample) = queue.pop_front() {
            for next in self.frame.neighbours(sample) {
                if level[next] == NOTHING {
                    level[next] = level[sample];
                    queue.push_back(next);
                }
            }
        }
        level
    }

    /// The highest surface under the cut (or, with none, the lowest over it), and whether the cut
    /// is inside a solid.
    fn cut(&self, height_of_cut: impl Fn(usize) -> f32) -> (Vec<Surface>, Vec<bool>) {
        let mut surface = vec![Surface { height: NOTHING, light: 0.0 }; self.frame.len()];
        let mut windings = vec![Winding::default(); self.frame.len()];
        for face in self.solid_faces().filter(|face| face.normal.y != 0.0) {
            let upward = face.normal.y.signum();
            let light = dot(face.normal * upward, [-0.37, 0.85, -0.37].into()).max(0.0);
            self.fill(face.corners, |sample, height| {
                let (cut, known) = (height_of_cut(sample), surface[sample].height);
                let is_better = match (height <= cut, known <= cut) {
                    (true, true) => height > known,
                    (true, false) => true,
                    (false, _) => known == NOTHING || height < known,
                };
                if is_better {
                    surface[sample] = Surface { height, light };
                }
                let winding = &mut windings[sample];
                if winding.owner != face.owner {
                    if winding.is_inside() {
                        return;
                    }
                    *winding = Winding { owner: face.owner, ..Winding::default() };
                }
                if height > cut {
                    winding.exits_above = winding.exits_above.saturating_add(upward as i16);
                } else {
                    winding.exits_below = winding.exits_below.saturating_sub(upward as i16);
                }
            });
        }
        (surface, windings.into_iter().map(Winding::is_inside).collect())
    }

    /// Visits the samples under an upright face, with the heights that it spans over each.
    fn trace(&self, face: &Face, mut visit: impl FnMut(usize, Range<f32>)) {
        let mut corners = face.corners.map(|corner| self.frame.project(corner));
        let along = usize::from(face.normal.x.abs() > face.normal.z.abs());
        corners.sort_by(|a, b| a[along].total_cmp(&b[along]));
        let [first, middle, last] = corners;
        let size = self.frame.size;
        let sample = |at: f64| ((at - 0.5).ceil() as usize).min(size[along]);
        for line in sample(first[along])..sample(last[along]) {
            let at = line as f64 + 0.5;
            let crossing = |from: [f64; 3], to: [f64; 3]| {
                let share = (at - from[along]) / (to[along] - from[along]);
                [1 - along, 2].map(|axis| from[axis] + share * (to[axis] - from[axis]))
            };
            let a = crossing(first, last);
            let b =
                if at < middle[along] { crossing(first, middle) } else { crossing(middle, last) };
            let across = f64::midpoint(a[0], b[0]);
            if (0.0..size[1 - along] as f64).contains(&across) {
                let [column, row] =
                    if along == 0 { [line, across as usize] } else { [across as usize, line] };
                visit(row * size[0] + column, a[1].min(b[1]) as f32..a[1].max(b[1]) as f32);
            }
        }
    }
}

/// Raises each value to those `shift` places before and after it.
fn widen(values: &mut [f32], shift: usize) {
    for n in shift..values.len() {
        values[n - shift] = values[n - shift].max(values[n]);
    }
    for n in (shift..values.len()).rev() {
        values[n] = values[n].max(values[n - shift]);
    }
}
