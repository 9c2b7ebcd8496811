//! Putting a query into a grid's steps, so that it misses nothing and is sure of much.

use glam::{DVec3, UVec3, Vec3A};

use super::frame::{TOP, WITHIN_FRAME, encloses, pack, unpack};
use super::{Grid, Sides};
use crate::nearby::kernel::Probe;

/// Rounding can change the gap along each axis by a step, and so a distance by nearly this.
const ROUNDING: f32 = 1.8;

/// The probe for what touches a box. It is a step smaller on each side, so that what it touches
/// outright is sure to touch the true box, and it reaches out to make up for that.
#[inline(always)]
pub(super) fn touching(sides: Sides) -> Probe {
    let [low, high] = unpack(sides);
    let sides = pack(high.saturating_sub(UVec3::ONE), (low + 1).min(UVec3::splat(TOP)));
    let shrunk = high.cmpgt(UVec3::ZERO) & low.cmplt(UVec3::splat(TOP));
    Probe { sides, limit: 6, doubtful: shrunk.all().into() }
}

/// The probes for what is within `radius` of a box, in a grid's rest and in its cells, and how many
/// steps the second reaches. That is negative if the cells are out of reach.
#[inline(always)]
pub(super) fn probes(
    grid: &Grid,
    corners: [Vec3A; 2],
    sides: Sides,
    radius: f32,
) -> (Probe, Probe, f32) {
    if radius == 0.0 {
        return (touching(sides), touching(sides), 0.0);
    }
    let ([low, high], steps) = (unpack(sides), radius * grid.frame.scale.max_element());
    let square = |steps: f32| (steps * steps) as u32;
    let mut reach = steps + ROUNDING;
    let plain = Probe { sides: pack(high, low), limit: square(reach), doubtful: 0 };
    if !grid.true_to_scale {
        return (plain, plain, reach);
    }
    if encloses(WITHIN_FRAME, sides) {
        return (plain, Probe { doubtful: square((steps - ROUNDING).max(0.0)), ..plain }, reach);
    }
    // The box was drawn in to the frame's edge, which used up some of the radius.
    let [min, max] = grid.frame.extent();
    let gap = (min - corners[1].as_dvec3()).max(corners[0].as_dvec3() - max).max(DVec3::ZERO);
    let left = f64::from(radius).powi(2) * (1.0 + 1e-6) - gap.length_squared();
    reach = if left < 0.0 {
        -1.0
    } else {
        (left.sqrt() * f64::from(grid.frame.scale.x)) as f32 + ROUNDING
    };
    (plain, Probe { limit: square(reach), ..plain }, reach)
}
