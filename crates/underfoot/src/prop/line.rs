//! Lines against triangles and boxes, in `f64`.

use glam::DVec3;

use crate::geom::{Aabb, Vec3};

/// The points `origin + t * direction`.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub origin: DVec3,
    pub direction: DVec3,
    /// Right-handed, with the one that it runs along most last.
    pub axes: [usize; 3],
    /// How far it drifts on the first two axes per unit of the last.
    pub shear: [f64; 2],
    /// How much `t` grows per unit of the last axis.
    pub per_main_axis: f64,
}

/// Where a line meets a triangle.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub t: f64,
    /// Whether it comes from the outside.
    pub entering: bool,
}

impl Line {
    #[inline]
    pub(super) fn new(origin: DVec3, direction: DVec3) -> Self {
        let size = direction.abs();
        let flat = usize::from(size.y > size.x);
        let main = if size.z > size.x && size.z > size.y { 2 } else { flat };
        let axes = [[1, 2, 0], [2, 0, 1], [0, 1, 2]][main];
        let along = direction.to_array();
        let shear = [along[axes[0]] / along[main], along[axes[1]] / along[main]];
        Self { origin, direction, axes, shear, per_main_axis: along[main].recip() }
    }

    #[inline]
    pub(super) fn at(&self, t: f64) -> DVec3 {
        self.origin + self.direction * t
    }

    /// A box that holds all within `margin` of it from 0 to `reach`, which may be infinite.
    #[inline]
    pub(super) fn bounds(&self, reach: f64, margin: f64) -> Aabb {
        let end = self.at(reach.min(1e200));
        let (min, max) = (self.origin.min(end), self.origin.max(end));
        let room = |side: DVec3| side.abs() * f64::from(f32::EPSILON) + 2.0 * margin;
        Aabb::new(Vec3::narrow(min - room(min)), Vec3::narrow(max + room(max)))
    }

    /// A point as seen along the line: two offsets from it, and its `t`.
    #[inline]
    pub(super) fn project(&self, point: DVec3) -> DVec3 {
        let offset = (point - self.origin).to_array();
        let [x, y, depth] = [offset[self.axes[0]], offset[self.axes[1]], offset[self.axes[2]]];
        DVec3::new(x - depth * self.shear[0], y - depth * self.shear[1], depth * self.per_main_axis)
    }

    /// Where it meets a triangle, edges included, unless it lies in its plane.
    ///
    /// Triangles that share an edge compute the same area for it, so none slips between them (Woop,
    /// Benthin and Wald, "Watertight ray/triangle intersection", 2013).
    #[inline]
    pub(super) fn crossing(&self, [a, b, c]: [DVec3; 3]) -> Option<Crossing> {
        let (t, area) = pierce([self.project(a), self.project(b), self.project(c)])?;
        Some(Crossing { t, entering: (area < 0.0) == (self.per_main_axis > 0.0) })
    }
}

/// The z at which the z axis meets a triangle, and twice its signed area as seen along that axis.
#[inline]
pub(super) fn pierce([a, b, c]: [DVec3; 3]) -> Option<(f64, f64)> {
    let (u, v, w) = (b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
    // All three are zero for a triangle seen edge on, which passes both tests.
    let inside = ((u >= 0.0) & (v >= 0.0) & (w >= 0.0)) != ((u <= 0.0) & (v <= 0.0) & (w <= 0.0));
    let area = u + v + w;
    inside.then(|| (a.z + (v * (b.z - a.z) + w * (c.z - a.z)) / area, area))
}

/// A line that is ready to be tested against boxes.
pub(super) struct Slabs {
    origin: DVec3,
    /// Finite, so that a line in the side of a box gives no NaN.
    reciprocal: DVec3,
}

impl Slabs {
    #[inline]
    pub(super) fn new(origin: DVec3, direction: DVec3) -> Self {
        Self {
            origin,
            reciprocal: direction.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200)),
        }
    }

    /// The first `t` from zero on in the box grown by `margin`, or NaN if there is none.
    #[inline]
    pub(super) fn enter(&self, min: DVec3, max: DVec3, margin: f64) -> f64 {
        let a = (min - self.origin - margin) * self.reciprocal;
        let b = (max - self.origin + margin) * self.reciprocal;
        let (start, end) = (a.min(b).max_element(), a.max(b).min_element());
        let start = if start > 0.0 { start } else { 0.0 };
        if start <= end { start } else { f64::NAN }
    }
}

/// A distance far below an `f32` step at `point`, and far above the rounding of `f64` there.
#[inline]
pub(super) fn hair(point: DVec3) -> f64 {
    (point.abs().max_element() + 256.0) * (1.0 / (1u64 << 40) as f64)
}

/// For each coordinate, at least the gap to the next `f32`, and at most twice that.
#[inline]
pub(super) fn f32_step(point: Vec3) -> DVec3 {
    point.wide().abs() * f64::from(f32::EPSILON)
}

/// The height at which the Y axis meets a triangle, with 1 if it faces up and -1 if it faces down.
/// Where triangles share an edge on the axis, exactly one of them claims it, so they can be counted.
#[inline]
pub(super) fn vertical_crossing([a, b, c]: [DVec3; 3]) -> Option<(f64, i32)> {
    let weigh = |p: DVec3, q: DVec3| {
        let area = p.z * q.x - p.x * q.z;
        let ties = [area, q.z - p.z, p.x - q.x];
        (area, ties.into_iter().find(|&tie| tie != 0.0).map_or(0, |tie| tie.signum() as i32))
    };
    let [(u, turn), (v, second), (w, third)] = [weigh(b, c), weigh(c, a), weigh(a, b)];
    let area = u + v + w;
    (turn == second && turn == third && area != 0.0)
        .then(|| (a.y + (v * (b.y - a.y) + w * (c.y - a.y)) / area, turn))
}

/// What a triangle adds to the winding number of the origin.
#[inline]
pub(super) fn crossing_above(corners: [DVec3; 3]) -> i32 {
    vertical_crossing(corners).map_or(0, |(height, turn)| if height > 0.0 { turn } else { 0 })
}
