//! The shape that walks.

use super::floors::{Floor, slope_code};
use super::lattice::{Lattice, UNIT_SHIFT, UNITS, ceil};
use super::regions::Side;
use crate::error::{Result, ensure};

/// The widest body, as a radius in bake cells.
const MAX_RADIUS_CELLS: i32 = 256;

/// An upright cylinder that walks, placed by the centre of its feet.
///
/// It keeps its radius from walls and from ledges higher than its step. Its underside is a cone,
/// so that it can climb slopes: ground at distance `d` from its axis is in the way only above
/// `step + d * tan(slope)`. A query given a body with a NaN or negative measure returns an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    radius: f32,
    height: f32,
    step: f32,
    slope: f32,
    tangent: f32,
}

impl Body {
    /// A body with a step of 0.5 and a slope limit of 45°. Radius 0 is a point.
    pub const fn new(radius: f32, height: f32) -> Self {
        Self { radius, height, step: 0.5, slope: 45.0, tangent: 1.0 }
    }

    /// The same body with the highest rise or fall that it takes in its stride, in world units.
    #[must_use]
    pub const fn step(self, step: f32) -> Self {
        Self { step, ..self }
    }

    /// The same body with the steepest ground that it stands on, from 0 to 90 degrees.
    #[must_use]
    pub fn slope(self, degrees: f32) -> Self {
        let tangent = libm::tan(f64::from(degrees.clamp(0.0, 89.0)).to_radians()) as f32;
        Self { slope: degrees, tangent, ..self }
    }

    /// Its radius, in world units.
    pub const fn radius(&self) -> f32 {
        self.radius
    }

    /// Its height, in world units.
    pub const fn height(&self) -> f32 {
        self.height
    }

    /// Its step, in world units.
    pub const fn max_step(&self) -> f32 {
        self.step
    }

    /// Its slope limit, in degrees.
    pub const fn max_slope(&self) -> f32 {
        self.slope
    }

    #[inline]
    pub(crate) fn fit(&self, lattice: &Lattice) -> Result<Fit> {
        let Self { radius, height, step, slope, tangent } = *self;
        let sane = 0.0..=1e6;
        ensure!(
            sane.contains(&radius),
            InvalidInput,
            "the body's radius is {radius:?}, but must be from 0 to 1e6"
        );
        ensure!(
            sane.contains(&height) && height > 0.0,
            InvalidInput,
            "the body's height is {height:?}, but must be above 0 and at most 1e6"
        );
        ensure!(
            sane.contains(&step),
            InvalidInput,
            "the body's step is {step:?}, but must be from 0 to 1e6"
        );
        ensure!(
            (0.0..=90.0).contains(&slope),
            InvalidInput,
            "the body's slope is {slope:?}, but must be from 0 to 90 degrees"
        );
        // Strictly below the true radius, so that an exact fit is a sliver and needs no special case.
        let units = (ceil(lattice.in_units(radius.into()) * (1.0 - 2e-7)) - 1).max(1);
        ensure!(
            units < i64::from(MAX_RADIUS_CELLS * UNITS),
            TooLarge,
            "the body's radius {radius} spans more than {MAX_RADIUS_CELLS} bake cells; raise the cell size from {} to at least {}",
            lattice.cell as f32,
            radius / MAX_RADIUS_CELLS as f32
        );
        let slack = lattice.slack();
        Ok(Fit {
            radius: units as i32,
            height: height - slack,
            step: step + slack,
            tangent,
            slope: slope_code(tangent),
        })
    }
}

impl Default for Body {
    /// A person: radius 0.3, height 1.8, step 0.5, slope 45°.
    fn default() -> Self {
        Self::new(0.3, 1.8)
    }
}

/// A body as one lattice sees it, with the slack already given. Equal fits have equal regions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Fit {
    /// In plan units.
    pub radius: i32,
    pub height: f32,
    pub step: f32,
    pub tangent: f32,
    slope: u16,
}

impl Fit {
    #[inline]
    pub fn is_point(&self) -> bool {
        self.radius == 1
    }

    /// How many columns beyond a tile decide where the body stands in it.
    pub fn halo(&self) -> i32 {
        (self.radius >> UNIT_SHIFT) + 1
    }

    #[inline]
    pub fn stands_on(&self, floor: &Floor) -> bool {
        (floor.slope <= self.slope)
            & (floor.rough <= self.step)
            & (floor.ceiling - floor.top() >= self.height)
    }

    /// Whether it steps between floors of adjacent columns, `next` being further along `axis`
    /// (0 for X, 1 for Z). If so, returns the largest gap between their planes on the shared edge.
    #[inline(always)]
    pub fn link(&self, floor: &Floor, next: &Floor, axis: usize) -> Option<f32> {
        let rise = (next.mid - floor.mid) - 0.5 * (floor.tilt[axis] + next.tilt[axis]);
        let twist = 0.5 * (floor.tilt[1 - axis] - next.tilt[1 - axis]).abs();
        let (up, down) = (rise + floor.rough, next.rough - rise);
        let (top, next_top) = (floor.top(), next.top());
        let strides = (up + twist <= self.step) & (down + twist <= self.step);
        let fits = (floor.ceiling - next_top >= self.height) & (next.ceiling - top >= self.height);
        let open = floor.leaves(Side::ALL[2 * axis + 1]) & next.leaves(Side::ALL[2 * axis]);
        (strides & fits & open).then(|| rise.abs() + twist)
    }
}
