//! Whether anything solid is in the space that an upright cylinder moves through.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::filter::{Filter, Stopping};
use super::line::Line;
use super::solids::{STOP, Solids};

/// Triangles meet the sloping underside as this many steps, each no higher than it.
const RINGS: u32 = 4;

/// All within `radius` of a segment in plan, between two heights. Its underside rises by `tangent`
/// for each unit from the segment. Touching it is not being in it.
#[derive(Clone, Copy)]
pub(crate) struct Swept {
    pub ends: [DVec2; 2],
    pub radius: f64,
    pub bottom: f64,
    pub top: f64,
    pub tangent: f64,
}

fn to_segment(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let share = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
    point.distance_squared(a + (b - a) * share.clamp(0.0, 1.0))
}

impl Swept {
    /// The distance in plan to a convex polygon, which may be flat or a point.
    fn distance(&self, polygon: &[DVec2]) -> f64 {
        let [a, b] = self.ends;
        let (mut least, mut left, mut right) = (f64::INFINITY, false, false);
        for (&p, &q) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (side_a, side_b) = ((q - p).perp_dot(a - p), (q - p).perp_dot(b - p));
            if side_a * side_b < 0.0 && (b - a).perp_dot(p - a) * (b - a).perp_dot(q - a) < 0.0 {
                return 0.0;
            }
            (left, right) = (left || side_a > 0.0, right || side_a < 0.0);
            let ends = to_segment(a, [p, q]).min(to_segment(b, [p, q]));
            least = least.min(ends).min(to_segment(p, self.ends));
        }
        let (low, high) = polygon.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), &corner| {
            (low.min(corner), high.max(corner))
        });
        let inside = left != right && a.cmpge(low).all() && a.cmple(high).all();
        if inside { 0.0 } else { least.sqrt() }
    }

    /// Whether a box is plainly clear of it.
    fn misses(&self, min: DVec3, max: DVec3) -> bool {
        let [a, b] = self.ends;
        max.y <= self.bottom
            || min.y >= self.top
            || min.xz().cmpge(a.max(b) + self.radius).any()
            || max.xz().cmple(a.min(b) - self.radius).any()
    }

    fn meets_box(&self, min: DVec3, max: DVec3) -> bool {
        let corners = [min.xz(), DVec2::new(max.x, min.z), max.xz(), DVec2::new(min.x, max.z)];
        !self.misses(min, max) && {
            let distance = self.distance(&corners);
            distance < self.radius && max.y > self.bottom + distance * self.tangent
        }
    }

    fn meets_triangle(&self, corners: [DVec3; 3]) -> bool {
        let [a, b, c] = corners;
        if self.misses(a.min(b).min(c), a.max(b).max(c)) {
            return false;
        }
        let under_top = clipped(&corners, |corner| self.top - corner.y);
        let rings = if self.tangent > 0.0 { RINGS } else { 1 };
        let width = self.radius / f64::from(rings);
        (0..rings).any(|ring| {
            let bottom = self.bottom + f64::from(ring) * width * self.tangent;
            let plan: SmallVec<[DVec2; 8]> =
                clipped(&under_top, |corner| corner.y - bottom).iter().map(|at| at.xz()).collect();
            !plan.is_empty() && self.distance(&plan) < f64::from(ring + 1) * width
        })
    }
}

/// The part of a polygon in which `depth` is above zero.
fn clipped(polygon: &[DVec3], depth: impl Fn(DVec3) -> f64) -> SmallVec<[DVec3; 8]> {
    let mut kept = SmallVec::new();
    for (&p, &q) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (depth(p), depth(q));
        kept.extend((here > 0.0).then_some(p));
        kept.extend(((here > 0.0) != (there > 0.0)).then(|| p.lerp(q, here / (here - there))));
    }
    kept
}

impl Solids {
    /// Whether a block or the surface of a prop is in a swept space. By default, what stops
    /// bodies counts.
    pub(crate) fn obstruct(&self, swept: &Swept, filter: &Filter) -> bool {
        let (sieve, [a, b]) = (filter.or(Stopping::Bodies), swept.ends);
        let half = 0.5 * (swept.top - swept.bottom);
        let (heights, margin) = match a == b {
            true => ([swept.bottom, swept.top], swept.radius),
            false => ([swept.bottom + half; 2], DVec2::new(swept.radius, half).length()),
        };
        let (from, to) = (DVec3::new(a.x, heights[0], a.y), DVec3::new(b.x, heights[1], b.y));
        let mut met = false;
        self.voxels.boxes_along(from, to, margin, |min, max, kind| {
            met = sieve.takes(kind.traits()) && swept.meets_box(min, max);
            if met { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if !met {
            self.prop_facets(&Line::new(from, to - from), margin, 1.0, sieve, |_, _, facet| {
                met = met || swept.meets_triangle(facet.corners);
                if met { STOP } else { 1.0 }
            });
        }
        met
    }
}
