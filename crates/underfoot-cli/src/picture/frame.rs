//! The part of the ground that a plan shows.

use underfoot::{Aabb, Vec3};

use super::canvas::{SAMPLES, Spot};

/// Seen from above, with X to the right and Z down the page.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The world's X and Z at the top left.
    pub corner: [f64; 2],
    /// Samples in a world unit.
    pub scale: f64,
    /// In samples.
    pub size: [usize; 2],
}

impl Frame {
    /// Shows `area` and a narrow margin in about as many pixels as a square of `side` has.
    pub fn around(area: Aabb, side: f32) -> Self {
        let size = area.size();
        let longest = f64::from(size.x.max(size.z)).max(1e-6);
        let spans =
            [size.x, size.z].map(|span| f64::from(span).max(longest / 8.0) + longest * 0.04);
        let pixels = f64::from(side) / (spans[0] * spans[1]).sqrt().max(longest / 1.3);
        let centre = [(area.min.x, area.max.x), (area.min.z, area.max.z)]
            .map(|(min, max)| f64::midpoint(min.into(), max.into()));
        Self {
            corner: [0, 1].map(|axis| centre[axis] - spans[axis] / 2.0),
            scale: pixels * SAMPLES as f64,
            size: spans.map(|span| (span * pixels).ceil() as usize * SAMPLES),
        }
    }

    /// The world's X and Z in the middle of a sample.
    pub(super) fn place(&self, sample: usize) -> [f32; 2] {
        let indices = [sample % self.size[0], sample / self.size[0]];
        [0, 1].map(|axis| (self.corner[axis] + (indices[axis] as f64 + 0.5) / self.scale) as f32)
    }

    pub(super) fn len(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// The point's column and row in samples, and its height.
    pub fn project(&self, point: Vec3) -> [f64; 3] {
        let along = |at: f32, axis: usize| (f64::from(at) - self.corner[axis]) * self.scale;
        [along(point.x, 0), along(point.z, 1), point.y.into()]
    }

    /// The point's place in pixels.
    pub fn spot(&self, point: Vec3) -> Spot {
        let [x, y, _] = self.project(point).map(|at| at as f32 / SAMPLES as f32);
        [x, y]
    }

    /// The samples to the left, right, top and bottom of one, or itself where there is none.
    pub fn neighbours(&self, sample: usize) -> [usize; 4] {
        let (width, column) = (self.size[0], sample % self.size[0]);
        [
            sample - usize::from(column > 0),
            sample + usize::from(column + 1 < width),
            sample.checked_sub(width).unwrap_or(sample),
            if sample + width < self.len() { sample + width } else { sample },
        ]
    }
}
