//! The shape that walks.

use super::floors::{Floor, slope_code};
use super::lattice::{Lattice, UNIT_SHIFT, UNITS, ceil};
use super::regions::Side;
use crate::error::{Result, ensure};

/// The widest body, as a radius in bake cells.
const MAX_RADIUS_CELLS: i32 = 256;
/// The longest jump, in bake cells.
const MAX_JUMP_CELLS: f64 = 1024.0;

/// An upright cylinder that walks, placed by the centre of its feet.
///
/// It keeps its radius from walls and from ledges higher than its step. Its underside is a cone,
/// so that it can climb slopes: ground at distance `d` from its axis is in the way only above
/// `step + d * tan(slope)`. It drops, jumps and climbs only if told that it can. A query given a
/// body with a NaN or negative measure returns an error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    radius: f32,
    height: f32,
    step: f32,
    slope: f32,
    tangent: f32,
    means: Means,
}

/// What a body can do besides walking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Abilities {
    pub drop: f32,
    pub jump: f32,
    pub climbs: bool,
}

impl Abilities {
    pub const NONE: Self = Self { drop: 0.0, jump: 0.0, climbs: false };
}

/// All that decides which links a body has, beyond its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Means {
    pub abilities: Abilities,
    pub flags: u32,
}

impl Body {
    /// A body with this radius and height in world units, a step of 0.5 and a slope limit of 45°.
    /// Radius 0 is a point.
    pub const fn new(radius: f32, height: f32) -> Self {
        let means = Means { abilities: Abilities::NONE, flags: 0 };
        Self { radius, height, step: 0.5, slope: 45.0, tangent: 1.0, means }
    }

    /// The same body with the highest rise or fall that it takes in its stride, in world units. The
    /// default is 0.5.
    #[must_use]
    pub const fn step(self, step: f32) -> Self {
        Self { step, ..self }
    }

    /// The same body with the steepest ground that it stands on, from 0 to 90 degrees. The default
    /// is 45.
    #[must_use]
    pub fn slope(self, degrees: f32) -> Self {
        let tangent = libm::tan(f64::from(degrees.clamp(0.0, 89.0)).to_radians()) as f32;
        Self { slope: degrees, tangent, ..self }
    }

    /// The same body with the furthest that it drops off a ledge, in world units. The default is 0.
    #[must_use]
    pub const fn drop(mut self, height: f32) -> Self {
        self.means.abilities.drop = height;
        self
    }

    /// The same body with the widest gap that it jumps, from ledge to ledge in world units. It lands
    /// at most a step higher, and at most a step or its drop lower. The default is 0.
    #[must_use]
    pub const fn jump(mut self, distance: f32) -> Self {
        self.means.abilities.jump = distance;
        self
    }

    /// The same body, able or not to go up and down
    /// [climbable](crate::voxel::BlockType::with_climbable) blocks. By default it is not.
    #[must_use]
    pub const fn climb(mut self, climbs: bool) -> Self {
        self.means.abilities.climbs = climbs;
        self
    }

    /// The same body with bits whose meaning is the game's own. It uses a [`Link`](crate::Link) only
    /// if it has all of the link's flags. The default is none.
    #[must_use]
    pub const fn flags(mut self, flags: u32) -> Self {
        self.means.flags = flags;
        self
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

    /// The furthest that it drops, in world units.
    pub const fn max_drop(&self) -> f32 {
        self.means.abilities.drop
    }

    /// The widest gap that it jumps, in world units.
    pub const fn max_jump(&self) -> f32 {
        self.means.abilities.jump
    }

    /// Whether it climbs.
    pub const fn can_climb(&self) -> bool {
        self.means.abilities.climbs
    }

    /// The flags that it has for links.
    pub const fn link_flags(&self) -> u32 {
        self.means.flags
    }

    #[inline]
    pub(crate) fn means(&self) -> Means {
        self.means
    }

    #[cold]
    fn check_abilities(&self, lattice: &Lattice) -> Result<()> {
        let Abilities { drop, jump, .. } = self.means.abilities;
        for (name, value) in [("drop", drop), ("jump", jump)] {
            ensure!(
                (0.0..=1e6).contains(&value),
                InvalidInput,
                "the body's {name} is {value:?}, but must be from 0 to 1e6"
            );
        }
        ensure!(
            f64::from(jump) <= MAX_JUMP_CELLS * lattice.cell,
            TooLarge,
            "the body's jump {jump} spans more than {MAX_JUMP_CELLS} bake cells; raise the cell size from {} to at least {}",
            lattice.cell as f32,
            jump / MAX_JUMP_CELLS as f32
        );
        Ok(())
    }

    #[inline]
    pub(crate) fn fit(&self, lattice: &Lattice) -> Result<Fit> {
        let Self { radius, height, step, slope, tangent, means } = *self;
        if means.abilities.drop.to_bits() | means.abilities.jump.to_bits() != 0 {
            self.check_abilities(lattice)?;
        }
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

    /// Whether its limit is 89° or more, the steepest that has a tangent here.
    pub fn takes_any_slope(&self) -> bool {
        self.tangent > 57.28
    }

    /// How many columns beyond a tile decide where the body stands in it.
    pub fn halo(&self) -> i32 {
        (self.radius >> UNIT_SHIFT) + 1
    }

    /// The bounds of a row's three strips, in each of which its disc crosses the same row edges.
    #[inline]
    pub fn strips(&self) -> [i32; 4] {
        let fraction = self.radius % UNITS;
        let outer = fraction.min(UNITS - fraction);
        [0, outer, UNITS - outer, UNITS]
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
        self.link_with_tops([floor, next], [floor.top(), next.top()], axis)
    }

    /// [`Self::link`], for a caller that has kept each [`Floor::top`].
    #[inline(always)]
    pub fn link_with_tops(
        &self,
        [floor, next]: [&Floor; 2],
        [top, next_top]: [f32; 2],
        axis: usize,
    ) -> Option<f32> {
        let rise = (next.mid - floor.mid) - 0.5 * (floor.tilt[axis] + next.tilt[axis]);
        let twist = 0.5 * (floor.tilt[1 - axis] - next.tilt[1 - axis]).abs();
        let (up, down) = (rise + floor.rough, next.rough - rise);
        let strides = (up + twist <= self.step) & (down + twist <= self.step);
        let fits = (floor.ceiling - next_top >= self.height) & (next.ceiling - top >= self.height);
        let open = floor.leaves(Side::ALL[2 * axis + 1]) & next.leaves(Side::ALL[2 * axis]);
        (strides & fits & open).then(|| rise.abs() + twist)
    }
}
