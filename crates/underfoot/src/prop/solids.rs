//! The true geometry of a world, and searches through all of it.

use std::ops::ControlFlow;

use glam::DVec3;

use super::facets::{Facet, Instance, box_facets};
use super::filter::{Filter, Sieve, Stopping};
use super::line::{Line, Slabs, f32_step, hair};
use super::{Prop, PropId, Props, Shape};
use crate::geom::{Aabb, Vec3};
use crate::voxel::VoxelGrid;

/// What a search along a line is told to stop with.
pub(super) const STOP: f64 = -1.0;

/// The terrain and the props of one version of a world.
#[derive(Clone)]
pub(crate) struct Solids {
    pub voxels: VoxelGrid,
    pub props: Props,
}

impl Solids {
    pub(crate) fn prepare_rays(&self) {
        // A box needs no tree, and that of blocks is quick to build.
        let is_mesh = |prop: &Prop| matches!(prop.shape(), Shape::Mesh(_));
        for (_, prop) in self.props.iter().filter(|(_, prop)| is_mesh(prop)) {
            prop.parts().iter().for_each(|(mesh, _)| mesh.prepare_rays());
        }
    }

    #[inline]
    pub(crate) fn has_any(&self) -> bool {
        !(self.props.by_place.is_empty() && self.voxels.is_empty())
    }

    /// Whether there is solid on every side of the point, to an `f32` step away. The seam between
    /// two solids is inside, and a surface is not. By default, what stops bodies counts.
    pub(crate) fn inside(&self, at: Vec3, filter: &Filter) -> bool {
        self.inside_for(at, filter.or(Stopping::Bodies))
    }

    pub(super) fn inside_for(&self, at: Vec3, sieve: Sieve) -> bool {
        let (point, hair) = (at.wide(), hair(at.wide()));
        let reach = f32_step(at) + 4.0 * hair;
        // Uneven, so that no probe lies on a face through the point.
        let centre = point + DVec3::new(1.0, 0.37, 0.71) * hair;
        let faces = [DVec3::Y, DVec3::X, DVec3::Z].into_iter().flat_map(|way| [way, -way]);
        let sign = |bit: i32| f64::from(1 - 2 * (bit & 1));
        let corners = (0..8).map(|i| DVec3::new(sign(i), sign(i >> 1), sign(i >> 2)));
        point.is_finite()
            && faces.chain(corners).all(|way| self.enclose(centre + way * reach, sieve))
    }

    /// Whether the point is in solid. One that is on a face may go either way.
    pub(super) fn enclose(&self, point: DVec3, sieve: Sieve) -> bool {
        let mut inside = false;
        self.voxels.boxes_along(point, point, 0.0, |min, max, kind| {
            inside |= (min.cmple(point) & point.cmplt(max)).all() && sieve.takes(kind.traits());
            ControlFlow::Continue(())
        });
        let at = Vec3::narrow(point);
        self.props.by_place.touching(Aabb::new(at, at), |id, instance| {
            inside = inside
                || sieve.takes_prop(PropId::from_bits(id), instance.prop())
                    && instance.encloses(point, sieve);
        });
        inside
    }

    /// Visits each facet of a prop within `margin` of the line up to `reach`, and a few others.
    /// `visit` returns the reach from then on.
    #[inline]
    pub(super) fn prop_facets<'a>(
        &'a self,
        line: &Line,
        margin: f64,
        mut reach: f64,
        sieve: Sieve,
        mut visit: impl FnMut(PropId, &'a Instance, Facet) -> f64,
    ) {
        let Some(all) = self.props.by_place.bounds() else { return };
        let slabs = Slabs::new(line.origin, line.direction);
        let padding = margin + hair(line.origin) + hair(all.min.wide().abs().max(all.max.wide()));
        let enter = |bounds: Aabb| slabs.enter(bounds.min.wide(), bounds.max.wide(), padding);
        self.props.by_place.along(line.bounds(reach, padding), reach, enter, |id, instance| {
            let id = PropId::from_bits(id);
            if sieve.takes_prop(id, instance.prop()) {
                let visit = |facet| visit(id, instance, facet);
                reach = instance.facets_along(line, margin, reach, sieve, visit);
            }
            reach
        });
    }

    /// Visits each facet of a block or prop within `margin` of the line from 0 to 1.
    pub(super) fn all_facets(
        &self,
        line: &Line,
        margin: f64,
        sieve: Sieve,
        mut visit: impl FnMut(Facet),
    ) {
        let slabs = Slabs::new(line.origin, line.direction);
        self.voxels.boxes_along(line.origin, line.at(1.0), margin, |min, max, kind| {
            if sieve.takes(kind.traits()) {
                box_facets((min, max), &slabs, margin, 1.0, |triangle, corners| {
                    visit(Facet { corners, part: 0, triangle });
                    1.0
                });
            }
            ControlFlow::Continue(())
        });
        self.prop_facets(line, margin, 1.0, sieve, |_, _, facet| {
            visit(facet);
            1.0
        });
    }
}
