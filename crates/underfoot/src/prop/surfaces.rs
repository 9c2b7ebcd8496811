//! The ground below and above a point, on the true geometry.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::facets::{Facet, cell_at};
use super::filter::{Filter, Sieve, Stopping};
use super::line::{Line, f32_step, hair};
use super::mesh::in_range;
use super::ray::{coarse, past_ties};
use super::{Hit, Solids};
use crate::geom::Vec3;

/// Ways to step aside from a point: two in each quadrant, and none along an axis or a diagonal.
#[rustfmt::skip]
const ASIDE: [[f64; 2]; 8] = [
    [0.9, 0.4], [-0.9, -0.4], [-0.4, 0.9], [0.4, -0.9],
    [0.4, 0.9], [-0.4, -0.9], [-0.9, 0.4], [0.9, -0.4],
];

impl Solids {
    /// The nearest exposed top at or below `at`, and the nearest above it, on the vertical line. A
    /// top up to two `f32` steps above counts as below. By default, what stops bodies counts.
    pub(crate) fn surfaces(&self, at: Vec3, filter: &Filter) -> (Option<Hit>, Option<Hit>) {
        (self.surface_below(at, filter), self.surface_above(at, filter))
    }

    /// The first half of [`Self::surfaces`].
    pub(crate) fn surface_below(&self, at: Vec3, filter: &Filter) -> Option<Hit> {
        self.first_top(at, -1.0, filter.or(Stopping::Bodies))
    }

    /// The second half of [`Self::surfaces`].
    pub(crate) fn surface_above(&self, at: Vec3, filter: &Filter) -> Option<Hit> {
        self.first_top(at, 1.0, filter.or(Stopping::Bodies))
    }

    /// `heading` is 1 for up and -1 for down.
    fn first_top(&self, at: Vec3, heading: f64, sieve: Sieve) -> Option<Hit> {
        let asked = at.wide();
        if !asked.is_finite() || !in_range(Vec3 { y: 0.0, ..at }) {
            return None;
        }
        let margin = hair(asked.with_y(0.0));
        let divide = asked.y + 2.0 * f32_step(at).y + margin;
        // From very far off, the heights of nearby tops would round to the same distance.
        let start = asked.with_y(divide.clamp(-1e10, 1e10));
        let line = Line::new(start, DVec3::Y * heading);
        let is_ahead = |height: f64| (height > divide) == (heading > 0.0);

        let mut best = None;
        let mut rank = (u64::MAX, None, 0, 0);
        let mut reach = f64::INFINITY;
        for (from, to) in self.columns(start, heading, margin) {
            self.voxels.boxes_along(from, to, 0.0, |min, max, kind| {
                let (t, point) = ((max.y - start.y).abs(), asked.with_y(max.y));
                if !is_ahead(max.y) || !sieve.takes(kind.traits()) {
                    return ControlFlow::Continue(());
                }
                if coarse(t) >= rank.0 {
                    return ControlFlow::Break(());
                }
                let centre = (min + max) / 2.0;
                let covers = |spot: DVec2| (min.xz().cmplt(spot) & spot.cmplt(max.xz())).all();
                if self.is_exposed(point, centre.xz(), |spot| covers(spot).then_some(max.y), sieve)
                {
                    let corners = [max, max.with_z(min.z), max.with_x(min.x)];
                    let top = Facet { corners, part: 0, triangle: 0 };
                    let hit = top.hit(point, (max.y - asked.y).abs(), false);
                    best = Some(Hit { cell: Some(cell_at(&self.voxels, centre)), ..hit });
                    (rank.0, reach) = (coarse(t), past_ties(t));
                }
                ControlFlow::Continue(())
            });
        }

        self.prop_facets(&line, margin, reach, sieve, |id, instance, facet| {
            if let Some(height) = height_on(&facet, asked.xz(), margin).filter(|&y| is_ahead(y)) {
                let (t, point) = ((height - start.y).abs(), asked.with_y(height));
                let own_rank = (coarse(t), Some(id), facet.part, facet.triangle);
                let centre = facet.corners.iter().sum::<DVec3>().xz() / 3.0;
                let on_top = |aside| height_on(&facet, aside, 0.0);
                if own_rank < rank && self.is_exposed(point, centre, on_top, sieve) {
                    let distance = (height - asked.y).abs();
                    best = Some(instance.hit(Some(id), &facet, point, distance, false));
                    (rank, reach) = (own_rank, past_ties(t));
                }
            }
            reach
        });
        best
    }

    /// The middle lines, from `start` to past the terrain, of the one, two or four columns of cells
    /// at a spot. Only within one column do blocks come strictly in order.
    fn columns(
        &self,
        start: DVec3,
        heading: f64,
        margin: f64,
    ) -> impl Iterator<Item = (DVec3, DVec3)> {
        let (origin, size) = (self.voxels.origin().wide(), f64::from(self.voxels.block_size()));
        self.voxels.occupied().into_iter().flat_map(move |(low, high)| {
            let end =
                origin.y + size * f64::from(if heading > 0.0 { high.y + 2 } else { low.y - 1 });
            let [far, near] = [margin, -margin].map(|by| ((start + by - origin) / size).floor());
            let others =
                [true, near.x != far.x, near.z != far.z, near.x != far.x && near.z != far.z];
            let cells = [far, far.with_x(near.x), near.with_x(far.x), near].into_iter().zip(others);
            cells.filter(|&(_, is_new)| is_new).map(move |(cell, _)| {
                let middle = origin + (cell + 0.5) * size;
                (middle.with_y(start.y), middle.with_y(end))
            })
        })
    }

    /// Whether there is air over any part of a top right next to `point`. Looking beside the point
    /// finds the floor at the foot of a wall, and not the seams between the wall's blocks.
    fn is_exposed(
        &self,
        point: DVec3,
        centre: DVec2,
        height_at: impl Fn(DVec2) -> Option<f64>,
        sieve: Sieve,
    ) -> bool {
        let step = 16.0 * hair(point);
        // Enough to cover for a solid whose `f32` bottom just misses the top that it rests on.
        let lift = 2.0 * f32_step(Vec3::narrow(point)).y + step;
        let inward = (centre - point.xz()).normalize_or_zero() + DVec2::new(1e-3, 3e-4);
        ASIDE.map(DVec2::from).into_iter().chain([inward]).any(|way| {
            let aside = point.xz() + way * step;
            height_at(aside)
                .is_some_and(|y| !self.enclose(DVec3::new(aside.x, y + lift, aside.y), sieve))
        })
    }
}

/// The height of a facet that faces up, if it comes within `margin` of the spot.
fn height_on(facet: &Facet, spot: DVec2, margin: f64) -> Option<f64> {
    let [a, b, c] = facet.corners;
    let [p, q, r] = [a.xz() - spot, b.xz() - spot, c.xz() - spot];
    let (mut weights, mut outline) = ([0.0; 3], 0.0);
    for (weight, (from, to)) in weights.iter_mut().zip([(q, r), (r, p), (p, q)]) {
        let (area, length) = (to.perp_dot(from), (to - from).abs().element_sum());
        if area < -margin * length {
            return None;
        }
        (*weight, outline) = (area.max(0.0), outline + length);
    }
    // A wall that rounding has tilted is no top.
    let is_top = facet.normal().y > outline * hair(a);
    let in_box =
        p.min(q).min(r).max_element() <= margin && p.max(q).max(r).min_element() >= -margin;
    let [u, v, w] = weights;
    (is_top && in_box).then(|| a.y + (v * (b.y - a.y) + w * (c.y - a.y)) / (u + v + w))
}
