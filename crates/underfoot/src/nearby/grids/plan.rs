//! Choosing a grid for some boxes, from a sample of them.

use glam::{DVec3, UVec3};

use super::frame::{Cells, Frame, TOP};
use crate::Aabb;
use crate::nearby::store::corners;

const BOXES_PER_CELL: f64 = 18.0;
/// Clusters leave most cells empty, and get up to this many times as many.
const MOST_REFINEMENT: f64 = 6.0;
const LEAST_TO_REFINE: usize = 2048;
const MOST_CELLS_A_SIDE: f64 = 512.0;
const MOST_SAMPLES: usize = 256;
/// Frames keep between these spans, so that their scales and offsets are ordinary `f32`s.
const SPANS: [f64; 2] = [1e-30, 1e38];

/// Some of the boxes, at uneven steps so that a repeating pattern of them is seen whole.
fn spread(boxes: &[Aabb], slots: &[u32], count: usize) -> impl Iterator<Item = Aabb> {
    let stride = ((slots.len() as u64) << 16) / count.max(1) as u64;
    (0..count as u64).map(move |row| {
        let place = (((row << 16) + row * 40503 % 65536) * stride) >> 32;
        boxes[slots[place as usize] as usize]
    })
}

/// The sample's centres and sizes along each axis, each sorted.
struct Sample {
    columns: [[f32; MOST_SAMPLES]; 6],
    len: usize,
}

impl Sample {
    fn take(&mut self, boxes: &[Aabb], slots: &[u32]) {
        self.len = (slots.len() / 16).clamp(16, MOST_SAMPLES).min(slots.len()).max(1);
        for (row, bounds) in spread(boxes, slots, self.len.min(slots.len())).enumerate() {
            let [min, max] = corners(bounds).map(|corner| corner * 0.5);
            for axis in 0..3 {
                self.columns[axis][row] = min[axis] + max[axis];
                self.columns[3 + axis][row] = max[axis] - min[axis];
            }
        }
        for column in &mut self.columns {
            let ordered = |value: &f32| {
                let bits = value.to_bits() as i32;
                bits ^ (bits >> 31 & i32::MAX)
            };
            column[..self.len].sort_unstable_by_key(ordered);
        }
    }

    fn at(&self, first_column: usize, percent: usize) -> DVec3 {
        let row = ((self.len - 1) * percent + 50) / 100;
        DVec3::from_array([0, 1, 2].map(|axis| self.columns[first_column + axis][row].into()))
    }

    fn half_size(&self, percent: usize) -> DVec3 {
        self.at(3, percent)
    }

    /// The box round the centres, less those far from the bulk.
    fn bulk(&self) -> [DVec3; 2] {
        let (mut low, mut high) = (self.at(0, 10), self.at(0, 90));
        let reach = (high - low).max_element();
        for axis in 0..3 {
            let near = low[axis] - reach..=high[axis] + reach;
            let centres = self.columns[axis][..self.len].iter().map(|&centre| f64::from(centre));
            let mut kept = centres.filter(|centre| near.contains(centre));
            low[axis] = kept.next().unwrap_or(low[axis]);
            high[axis] = kept.next_back().unwrap_or(high[axis]);
        }
        // A sample falls short of the ends by about one of its gaps.
        let short = (high - low) / self.len as f64;
        [low - short, high + short]
    }
}

/// The side of the cubes that cut a box, which may be flat or thin, into `count` cells.
fn cube_side(extent: DVec3, count: f64) -> f64 {
    let area = (extent * DVec3::new(extent.y, extent.z, extent.x)).max_element();
    let volume = extent.element_product();
    (extent.max_element() / count).max((area / count).sqrt()).max(libm::cbrt(volume / count))
}

pub fn plan(boxes: &[Aabb], slots: &[u32]) -> (Frame, Cells) {
    let mut sample = Sample { columns: [[0.0; MOST_SAMPLES]; 6], len: 0 };
    sample.take(boxes, slots);
    let count = (slots.len() as f64 / BOXES_PER_CELL).max(1.0);
    let (frame, cells) = fit(&sample, count);
    if slots.len() >= LEAST_TO_REFINE {
        let excess = company(boxes, slots, &frame, &cells) / (2.0 * BOXES_PER_CELL);
        if excess > 1.5 {
            return fit(&sample, count * excess.min(MOST_REFINEMENT));
        }
    }
    (frame, cells)
}

/// About how many others a box shares its cell with, from how often two of a sample do.
fn company(boxes: &[Aabb], slots: &[u32], frame: &Frame, cells: &Cells) -> f64 {
    let mut numbers = [0; 4096];
    let numbers = &mut numbers[..(4 * slots.len().isqrt()).min(4096)];
    for (bounds, number) in spread(boxes, slots, numbers.len()).zip(&mut *numbers) {
        *number = cells.under(frame.sides(corners(bounds)));
    }
    numbers.sort_unstable();
    let shared: usize = numbers.chunk_by(u32::eq).map(|same| same.len() * (same.len() - 1)).sum();
    shared as f64 * slots.len() as f64 / numbers.len().pow(2) as f64
}

/// A grid of about `count` cells over the bulk of a sample.
fn fit(sample: &Sample, count: f64) -> (Frame, Cells) {
    let [low, high] = sample.bulk();
    let (extent, middle) = (high - low, (low + high) * 0.5);
    let side = cube_side(extent, count);

    // Most boxes must fit a cell wherever they are, and nearly all should if that is cheap.
    let generous = sample.half_size(97) * 1.25;
    let generous = generous.clamp(DVec3::splat(side / 16.0), DVec3::splat(side / 4.0));
    let margin = (sample.half_size(75) * 1.5).max(generous);
    let least_width = (margin * 1.5).max(DVec3::splat(side.max(SPANS[0])));
    let counts = (extent / least_width + 0.5).min(DVec3::splat(MOST_CELLS_A_SIDE));
    let counts = counts.as_uvec3().max(UVec3::ONE);

    // Distances need one scale on all axes. Only an axis with one cell may be squeezed further,
    // so that very tall boxes do not coarsen the ground plan.
    let needed = extent * 1.5 + margin * 4.0 + middle.abs() * f64::from(f32::EPSILON);
    let divided = DVec3::select(counts.cmpgt(UVec3::ONE), needed, DVec3::ZERO).max_element();
    let common = if divided > 0.0 { divided } else { needed.max_element() };
    let span = needed.max(DVec3::splat(common.max(SPANS[0])));
    let rim = UVec3::select(span.cmpgt(DVec3::splat(SPANS[1])), UVec3::ZERO, UVec3::ONE);
    let span = span.min(DVec3::splat(SPANS[1]));

    let scale = f64::from(TOP) / span;
    let origin = (middle - span * 0.5).max(DVec3::splat(f32::MIN.into()));
    let width = (extent * scale / counts.as_dvec3()).as_uvec3().clamp(UVec3::ONE, TOP / counts);
    let margin = (margin * scale + 2.0).as_uvec3().min(UVec3::splat(TOP));
    let frame = Frame { origin: origin.as_vec3a(), scale: scale.as_vec3a() };
    (frame, Cells::new(counts, width, margin, rim))
}
