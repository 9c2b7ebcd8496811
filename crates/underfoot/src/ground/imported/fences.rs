//! Sight on a bare navmesh: its floors hide what is beyond them, and so do its border edges.
//!
//! A border edge stands like a fence from its own floor up to the next floor above.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::navmesh::height_on;
use super::{Imported, Polygons, Sector};
use crate::ground::regions::NONE;
use crate::{Aabb, Vec3};

pub(super) struct Look<'a> {
    pub polygons: &'a Polygons,
    pub sector: &'a Sector,
    pub imported: &'a Imported,
    pub ends: [DVec3; 2],
}

/// Which side of the line from `a` to `b` a place is on: 1 for left, or 0 within `margin`.
#[inline]
fn side(a: DVec2, b: DVec2, at: DVec2, margin: f64) -> i8 {
    let area = (b - a).perp_dot(at - a);
    if area * area <= margin * margin * a.distance_squared(b) { 0 } else { area.signum() as i8 }
}

impl Look<'_> {
    pub fn is_clear(&self, fenced: bool) -> bool {
        let (welded, [from, to]) = (self.polygons.welded(), self.ends);
        let fenced = fenced && from.xz().distance(to.xz()) > welded.tolerance;
        // The vertices that the line passes exactly through, with the sides that fences close.
        let mut touched = SmallVec::<[(u32, i8); 8]>::new();
        let mut clear = true;
        welded.index.along(from.xz(), to.xz(), |triangle| {
            let mut borders = (0..3)
                .map(|side| 3 * triangle as usize + side)
                .filter(|&edge| welded.twins[edge] == NONE);
            clear = clear
                && !self.crosses_floor(welded.corners(triangle))
                && !(fenced && borders.any(|edge| self.crosses_fence(edge, &mut touched)));
        });
        clear
    }

    fn crosses_floor(&self, corners @ [a, b, c]: [DVec3; 3]) -> bool {
        let (normal, margin) = ((b - a).cross(c - a), self.polygons.welded().tolerance);
        let [near, far] = self.ends.map(|end| normal.dot(end - a) / normal.y);
        near.min(far) < -2.0 * margin
            && near.max(far) > 2.0 * margin
            && height_on(
                corners,
                self.ends[0].lerp(self.ends[1], near / (near - far)).xz(),
                1e-4 * margin,
            )
            .is_some()
    }

    fn crosses_fence(&self, edge: usize, touched: &mut SmallVec<[(u32, i8); 8]>) -> bool {
        let (welded, [from, to]) = (self.polygons.welded(), self.ends.map(|end| end.xz()));
        let (vertices, margin) = (welded.ends(edge), welded.tolerance);
        let posts = vertices.map(|vertex| welded.vertices[vertex as usize].wide());
        let sides = posts.map(|post| side(from, to, post.xz(), margin));
        let (way, fence) = (to - from, (posts[1] - posts[0]).xz());
        let outward = -fence.perp().normalize();
        if sides[0] * sides[1] < 0 {
            let [near, far] = [from, to].map(|end| side(posts[0].xz(), posts[1].xz(), end, margin));
            let foot = || {
                posts[0].lerp(posts[1], way.perp_dot(from - posts[0].xz()) / way.perp_dot(fence))
            };
            return near.min(far) < 0 && near.max(far) >= 0 && self.stands_at(foot(), outward);
        }
        (0..2).filter(|&end| sides[end] == 0).any(|end| {
            let (along, length) = (way.dot(posts[end].xz() - from) / way.length(), way.length());
            if along < -margin || along > length + margin || !self.stands_at(posts[end], outward) {
                return false;
            }
            if along <= margin || along >= length - margin {
                // From a corner, the line may set out over the floor or into the fenced-off ground.
                let inward =
                    way * (8.0 * margin / length).min(0.5) * (0.5 * length - along).signum();
                let onward = posts[end] + DVec3::new(inward.x, 0.0, inward.y);
                // At a shallow angle that shows only further on.
                let middle = self.ends[0].lerp(self.ends[1], 0.5);
                return !self.has_floor_near(onward, self.polygons.tolerance.into())
                    || !self.has_floor_near(middle, f64::INFINITY);
            }
            // A fence along the line closes the side that it faces.
            let closes = if sides[1 - end] == 0 {
                way.perp_dot(outward).signum() as i8
            } else {
                sides[1 - end]
            };
            touched.push((vertices[end], closes));
            touched.contains(&(vertices[end], -closes))
        })
    }

    /// Whether a fence with its foot here reaches the line, and no other sector's floor goes on from it.
    fn stands_at(&self, foot: DVec3, outward: DVec2) -> bool {
        let ([from, to], margin) = (self.ends, 4.0 * self.polygons.welded().tolerance);
        let way = (to - from).xz();
        let y = from.lerp(to, way.dot((foot - from).xz()) / way.length_squared()).y;
        let leeway = f64::from(self.polygons.tolerance);
        // Below the foot by more than that, the line is on a lower storey.
        let mut reaches = y >= foot.y - leeway;
        self.polygons.heights(foot.xz(), |_, height| {
            let roofed = foot.y + margin < height && height <= y + margin;
            let nearer_below = y.max(height) < foot.y - margin && y - height < foot.y - y;
            reaches &= !(roofed || nearer_below);
        });
        let beyond = foot + DVec3::new(outward.x, 0.0, outward.y) * 4.0 * margin;
        reaches && !self.goes_on_elsewhere(beyond, leeway)
    }

    fn has_floor_near(&self, at: DVec3, leeway: f64) -> bool {
        self.polygons.nearest(at).is_some_and(|(_, height)| (height - at.y).abs() <= leeway)
            || self.goes_on_elsewhere(at, leeway)
    }

    fn goes_on_elsewhere(&self, at: DVec3, leeway: f64) -> bool {
        let (point, mut found) = (Vec3::narrow(at), false);
        self.imported.touching(Aabb::new(point, point), |other| {
            found |= other.order != self.sector.order
                && other.source.as_ref().is_none_or(|source| {
                    source
                        .nearest_height(point)
                        .is_some_and(|height| f64::from(height - point.y).abs() <= leeway)
                });
        });
        found
    }
}
