//! The ground of one sector, and what it answers by itself.

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use super::fences::Look;
use super::trace::{Heed, Trace};
use super::{Grid, Imported, Polygons, Sector, Store};
use crate::error::Result;
use crate::ground::Ground;
use crate::prop::{Filter, Hit, Solids, Stopping};
use crate::{Aabb, Ray, Traits, Vec3};

/// How far over or under its box a point still settles on a navmesh. On a grid it does from anywhere.
const SETTLES_WITHIN: f32 = 2.0;

#[derive(Clone)]
pub(crate) enum Kind {
    Grid(Arc<Grid>),
    Navmesh(Arc<Polygons>),
    /// A world of its own, with no sectors.
    Baked(Arc<Ground>),
}

#[derive(Clone)]
pub(crate) struct Source {
    pub kind: Kind,
    pub bounds: Aabb,
    /// Whether a grid's terrain, or a navmesh's border edges, hide things.
    pub hiding: bool,
    /// What answers rays and sight in its place.
    pub geometry: Option<Arc<Solids>>,
}

/// What a grid or a navmesh says of a point.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    /// Its floor nearest in height.
    pub height: Option<f32>,
    /// How far from that a point still stands on it. Infinite where Y is ignored.
    pub tolerance: f32,
    /// Whether the point is near enough to settle on it.
    pub settles: bool,
    pub layered: bool,
}

impl Source {
    /// Its bounds, without rounding a grid's to `f32`.
    pub fn corners(&self) -> [DVec3; 2] {
        match &self.kind {
            Kind::Grid(grid) => {
                [0, 1].map(|end| grid.corner(grid.cells[end], grid.heights[end].into()))
            }
            Kind::Navmesh(_) => [self.bounds.min.wide(), self.bounds.max.wide()],
            Kind::Baked(ground) => {
                let ([low, high], cell) = (ground.lattice.window_corners(), ground.lattice.cell);
                [self.bounds.min.wide() - cell, self.bounds.max.wide() + cell]
                    .map(|at| at.clamp(low, high))
            }
        }
    }

    /// False for a part of a cut level in a box that it only borders, or does not come near.
    pub fn belongs_in(&self, sector: Aabb) -> bool {
        let Kind::Baked(ground) = &self.kind else { return true };
        let ([low, high], cell) = (ground.lattice.window_corners(), ground.lattice.cell);
        let [min, max] = [sector.min, sector.max].map(|at| at.wide().xz());
        let enters = (max.cmpgt(low.xz() + cell) & min.cmplt(high.xz() - cell)).all();
        enters || sector.union(self.bounds) == sector
    }

    pub(super) fn has_one_way_exits(&self) -> bool {
        let Kind::Grid(grid) = &self.kind else { return false };
        match &grid.store {
            Store::Cells(cells) => cells.has_closed_exits(),
            Store::Strata(_) => grid.has_exits,
        }
    }

    #[inline]
    pub(super) fn nearest_height(&self, at: Vec3) -> Option<f32> {
        match &self.kind {
            Kind::Grid(grid) => grid.nearest(grid.cell_at(at.wide().xz()), at.y),
            Kind::Navmesh(polygons) => polygons.nearest(at.wide()).map(|(_, height)| height as f32),
            Kind::Baked(ground) => {
                let (below, above) = ground.solids.surfaces(at, &Filter::new());
                let heights = below.into_iter().chain(above).map(|hit| hit.point().y);
                heights.min_by(|a, b| (a - at.y).abs().total_cmp(&(b - at.y).abs()))
            }
        }
    }

    #[inline]
    pub(super) fn footing(&self, at: Vec3, sector: Aabb) -> Option<Footing> {
        let (tolerance, layered) = match &self.kind {
            Kind::Grid(grid) => (grid.tolerance(), grid.is_layered()),
            Kind::Navmesh(polygons) => (polygons.tolerance, false),
            Kind::Baked(_) => return None,
        };
        let (Aabb { min, max }, margin) =
            (sector.union(self.bounds), tolerance.max(SETTLES_WITHIN));
        let settles = layered || min.y - margin <= at.y && at.y <= max.y + margin;
        Some(Footing { height: self.nearest_height(at), tolerance, settles, layered })
    }

    /// Calls `found` with each floor of a grid or a navmesh over or under a point.
    pub fn floors(&self, at: Vec3, mut found: impl FnMut(Hit)) {
        let plan = at.wide().xz();
        let hit = |y: f32, normal| Hit::at(Vec3 { y, ..at }, normal, (y - at.y).abs(), false);
        match &self.kind {
            Kind::Grid(grid) => {
                let (cell, up) = (grid.cell_at(plan), Vec3::new(0.0, 1.0, 0.0));
                grid.floors(cell).for_each(|y| found(hit(y, up).in_cell(grid.named(cell))));
            }
            Kind::Navmesh(polygons) => polygons.heights(plan, |triangle, y| {
                let [a, b, c] = polygons.welded().corners(triangle);
                let hit = hit(y as f32, Vec3::narrow((c - a).cross(b - a).normalize() + 0.0));
                found(hit.on_triangle(polygons.welded().sources[triangle as usize]));
            }),
            Kind::Baked(_) => {}
        }
    }

    /// The true geometry, if it has any.
    pub fn solids(&self) -> Option<&Solids> {
        match &self.kind {
            Kind::Baked(ground) => Some(&ground.solids),
            _ => self.geometry.as_deref(),
        }
    }
}

impl Imported {
    /// The first thing of a sector that a checked ray meets.
    pub fn ray_in(&self, sector: &Sector, ray: Ray, filter: &Filter) -> Result<Option<Hit>> {
        let Some(source) = &sector.source else { return Ok(None) };
        let sieve = filter.or(Stopping::Either);
        Ok(match (source.solids(), &source.kind) {
            (Some(solids), _) => solids.ray(ray, &filter.for_other_world())?.map(Hit::without_prop),
            (None, Kind::Grid(grid)) => {
                let (from, way) = (ray.origin().wide(), ray.direction().wide().normalize());
                let trace =
                    Trace { grid, sector, imported: self, sieve, heed: Heed::Ray, from, way };
                trace.hit(f64::from(ray.max_distance()) * (1.0 + f64::from(f32::EPSILON) / 2.0))
            }
            (None, Kind::Navmesh(polygons)) if sieve.takes(Traits::SOLID) => {
                polygons.mesh.raycast(ray)?.map(Hit::with_front_normal)
            }
            _ => None,
        })
    }

    /// Whether nothing of a sector lies between two points.
    pub fn sight_in(&self, sector: &Sector, ends: [Vec3; 2], filter: &Filter) -> Result<bool> {
        let Some(source) = &sector.source else { return Ok(true) };
        let (sieve, [from, to]) = (filter.or(Stopping::Sight), ends.map(Vec3::wide));
        Ok(match (source.solids(), &source.kind) {
            (Some(solids), _) => {
                solids.line_of_sight(ends[0], ends[1], &filter.for_other_world())?
            }
            (None, Kind::Grid(grid)) => {
                let heed = if source.hiding { Heed::Terrain } else { Heed::Storeys };
                let trace =
                    Trace { grid, sector, imported: self, sieve, heed, from, way: to - from };
                // An end that rounding has put just inside a wall counts as on it.
                let rounding = |at: DVec3| at.xz().abs().max_element() * f64::from(f32::EPSILON);
                let (rounding, length) =
                    (rounding(from).max(rounding(to)), (to - from).xz().length());
                let spare = if length > 4.0 * rounding { rounding / length } else { 0.0 };
                trace.first_stop([spare, 1.0 - spare]).is_none()
            }
            (None, Kind::Navmesh(polygons)) if sieve.takes(Traits::SOLID) => {
                // Nothing stands at a border edge to stop a body that is being settled.
                let fenced = source.hiding && sieve.takes(Traits::SMOKE);
                Look { polygons, sector, imported: self, ends: [from, to] }.is_clear(fenced)
            }
            _ => true,
        })
    }
}
