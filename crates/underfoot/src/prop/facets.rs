//! Every kind of shape as triangles in world space, found along a line.
//!
//! Trees are searched in a prop's own space, but triangles are tested as placed. Props that share
//! placed vertices therefore leave no crack between them.

use std::borrow::Borrow;
use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::filter::Sieve;
use super::line::{Line, Slabs, hair};
use super::mesh::BOX_TRIANGLES;
use super::{Hit, Prop, PropId, Shape};
use crate::geom::{Cell, Vec3};
use crate::voxel::VoxelGrid;

/// A triangle as placed, counter-clockwise from outside.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub corners: [DVec3; 3],
    /// Which of its prop's parts it is in, and its index there.
    pub part: u32,
    pub triangle: u32,
}

impl Facet {
    /// Points outward, and is twice the area long.
    #[inline]
    pub(super) fn normal(&self) -> DVec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    /// A hit on it that names nothing.
    #[inline]
    pub(super) fn hit(&self, point: DVec3, distance: f64, from_behind: bool) -> Hit {
        let normal = self.normal();
        // Rounding along the line must not lift the point off a level floor or a plumb wall.
        let [a, b, c] = self.corners;
        let point = point.max(a.min(b).min(c)).min(a.max(b).max(c));
        let scale = (if from_behind { -1.0 } else { 1.0 }) / normal.length().max(f64::MIN_POSITIVE);
        Hit {
            point: Vec3::narrow(point),
            normal: Vec3::narrow(normal * scale + 0.0),
            distance: distance as f32,
            from_behind,
            prop: None,
            cell: None,
            triangle: None,
        }
    }
}

/// Visits the triangles of the faces of a box that the line comes within `margin` of, up to
/// `reach`. As with every search along a line, `visit` returns the reach from then on, and the
/// search returns the last reach.
#[inline]
pub(super) fn box_facets(
    (min, max): (DVec3, DVec3),
    line: &Slabs,
    margin: f64,
    mut reach: f64,
    mut visit: impl FnMut(u32, [DVec3; 3]) -> f64,
) -> f64 {
    let ends = [min, max];
    let corner = |i: u32| {
        let end = |axis: u32| ends[(i >> axis & 1) as usize];
        DVec3::new(end(0).x, end(1).y, end(2).z)
    };
    for face in 0..6 {
        let (axis, mut low, mut high) = (face / 2, min, max);
        (low[axis], high[axis]) = (ends[face % 2][axis], ends[face % 2][axis]);
        let start = line.enter(low, high, margin);
        for triangle in [2 * face, 2 * face + 1] {
            if start <= reach {
                reach = visit(triangle as u32, BOX_TRIANGLES[triangle].map(corner));
            }
        }
    }
    reach
}

/// The cell of a point in the grid's space.
pub(super) fn cell_at(grid: &VoxelGrid, point: DVec3) -> Cell {
    let cells = (point - grid.origin().wide()) / f64::from(grid.block_size());
    cells.floor().as_ivec3().to_array().into()
}

/// A prop, with what it takes to get into its own space.
#[derive(Clone, Debug)]
pub(super) struct Instance<P = Arc<Prop>> {
    prop: P,
    to_local: DMat3,
    /// The most that a distance along an axis grows on the way there.
    stretch: f64,
    mirrored: bool,
}

impl<P: Borrow<Prop>> Instance<P> {
    pub(super) fn new(prop: P) -> Self {
        let to_local = prop.borrow().transform().0.matrix3.inverse();
        let stretch = (to_local.abs() * DVec3::ONE).max_element();
        Self { mirrored: prop.borrow().is_mirrored(), prop, to_local, stretch }
    }

    #[inline]
    pub(super) fn prop(&self) -> &Prop {
        self.prop.borrow()
    }

    #[inline]
    fn local(&self, point: DVec3) -> DVec3 {
        self.to_local * (point - self.prop().transform().0.translation)
    }

    /// Visits each facet within `margin` of the line up to `reach`, and a few others.
    #[inline]
    pub(super) fn facets_along(
        &self,
        line: &Line,
        margin: f64,
        mut reach: f64,
        sieve: Sieve,
        mut visit: impl FnMut(Facet) -> f64,
    ) -> f64 {
        let (prop, placing) = (self.prop(), &self.prop().transform().0);
        let (origin, direction) = (self.local(line.origin), self.to_local * line.direction);
        let margin = (margin + hair(line.origin) + hair(placing.translation)) * self.stretch;
        let mut offer = |part: u32, triangle: u32, [a, b, c]: [DVec3; 3]| {
            let (b, c) = if self.mirrored { (c, b) } else { (b, c) };
            let place = |corner: DVec3| placing.transform_point3(corner);
            visit(Facet { corners: [place(a), place(b), place(c)], part, triangle })
        };
        if let Shape::Cuboid(bounds) = prop.shape() {
            if sieve.takes(prop.traits()) {
                let (bounds, line) =
                    ((bounds.min.wide(), bounds.max.wide()), Slabs::new(origin, direction));
                reach = box_facets(bounds, &line, margin, reach, |i, corners| offer(0, i, corners));
            }
            return reach;
        }
        let line = Line::new(origin, direction);
        for (part, (mesh, traits)) in (0..).zip(prop.parts()) {
            if reach >= 0.0 && sieve.takes(*traits) {
                mesh.bvh().along(&line, margin, reach, |triangle, [a, b, c]| {
                    reach = offer(part, triangle, [a.wide(), b.wide(), c.wide()]);
                    reach
                });
            }
        }
        reach
    }

    /// Whether the point is in solid. One that is on a face may go either way.
    pub(super) fn encloses(&self, point: DVec3, sieve: Sieve) -> bool {
        let (prop, point) = (self.prop(), self.local(point));
        if let Shape::Cuboid(bounds) = prop.shape() {
            let inside = bounds.min.wide().cmplt(point) & point.cmplt(bounds.max.wide());
            return inside.all() && sieve.takes(prop.traits());
        }
        prop.parts().iter().any(|(mesh, traits)| sieve.takes(*traits) && mesh.encloses(point))
    }

    /// A hit on one of its facets.
    #[inline]
    pub(super) fn hit(
        &self,
        id: Option<PropId>,
        facet: &Facet,
        point: DVec3,
        distance: f64,
        from_behind: bool,
    ) -> Hit {
        let hit = Hit { prop: id, ..facet.hit(point, distance, from_behind) };
        match self.prop().shape() {
            Shape::Mesh(_) => Hit { triangle: Some(facet.triangle), ..hit },
            Shape::Cuboid(_) => hit,
            Shape::Voxels(grid) => Hit { cell: Some(self.cell_behind(grid, facet, point)), ..hit },
        }
    }

    fn cell_behind(&self, grid: &VoxelGrid, facet: &Facet, point: DVec3) -> Cell {
        // A face's own corners say which cells it covers, however the point was rounded.
        let mesh = &self.prop().parts()[facet.part as usize].0;
        let [a, b, c] = mesh.corners(facet.triangle as usize).map(Vec3::wide);
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let inset = max.abs().max(min.abs()) * f64::from(f32::EPSILON) + hair(max);
        let within = self.local(point).max(min + inset).min(max - inset);
        let normal = (b - a).cross(c - a);
        let across = normal.cmpne(DVec3::ZERO);
        cell_at(grid, DVec3::select(across, a - inset * normal.signum(), within))
    }
}
