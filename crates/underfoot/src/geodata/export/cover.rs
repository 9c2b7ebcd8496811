//! Refines triangles until they follow the ground.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::surface::Surface;
use crate::Effort;
use crate::error::Result;
use crate::ground::UNITS;
use crate::ground::regions::Regions;

/// Triangles that are shorter than this many units are split no further.
const SHORTEST: f64 = UNITS as f64 / 8.0;

pub(super) struct Cover<'a> {
    pub surfaces: Vec<Surface<'a>>,
    /// In plan units, with heights in world units.
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<Triangle>,
    /// A navmesh would pass over a triangle that is much thinner than this many units.
    pub thinnest: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub corners: [u32; 3],
    pub surface: u32,
    /// Whether it is known to keep to the ground.
    pub fits: bool,
}

impl Triangle {
    /// Its corners, from the start of a side.
    pub fn turned(self, side: usize) -> [u32; 3] {
        [0, 1, 2].map(|by| self.corners[(side + by) % 3])
    }

    pub fn edge(self, side: usize) -> [u32; 2] {
        let [a, b, _] = self.turned(side);
        [a.min(b), a.max(b)]
    }
}

/// The triangle on the left of each edge.
pub(super) type Owners = FxHashMap<[u32; 2], usize>;

impl Cover<'_> {
    pub fn plan(&self, vertex: u32) -> DVec2 {
        self.vertices[vertex as usize].xz()
    }

    pub fn length(&self, [a, b]: [u32; 2]) -> f64 {
        self.plan(a).distance(self.plan(b))
    }

    /// Where a triangle is narrowest. It is negative for one that is turned over.
    pub fn width(&self, corners: [u32; 3]) -> f64 {
        let [a, b, c] = corners.map(|corner| self.plan(corner));
        (b - a).perp_dot(c - a) / a.distance(b).max(b.distance(c)).max(c.distance(a)).max(1e-9)
    }

    pub fn is_sliver(&self, corners: [u32; 3]) -> bool {
        self.width(corners) < self.thinnest
    }

    pub fn put(&mut self, index: usize, triangle: Triangle, owners: &mut Owners) {
        owners.extend((0..3).map(|side| triangle.turned(side)).map(|[a, b, _]| ([a, b], index)));
        match self.triangles.get_mut(index) {
            Some(old) => *old = triangle,
            None => self.triangles.push(triangle),
        }
    }

    /// Halves an edge of each triangle that is more than `limit` from the ground, until none is.
    pub fn follow_ground(&mut self, limit: f32, effort: &mut Effort) -> Result<()> {
        let is_level = |regions: &Regions| {
            let heights = regions.rects.iter().flat_map(|rect| rect.heights);
            let [low, high] =
                heights.fold([f32::MAX, f32::MIN], |to, y| [to[0].min(y), to[1].max(y)]);
            high - low <= 0.25 * limit
        };
        let (mut level, mut owners) = (FxHashMap::default(), Owners::default());
        for Surface { key, regions, .. } in &self.surfaces {
            level.entry(*key).or_insert_with(|| is_level(regions));
        }
        (0..self.triangles.len())
            .for_each(|index| self.put(index, self.triangles[index], &mut owners));
        loop {
            self.widen(&mut owners);
            let straying = effort.map(&self.triangles, |triangle| {
                let corners = triangle.corners.map(|corner| self.vertices[corner as usize]);
                let surface = &self.surfaces[triangle.surface as usize];
                let is_flat =
                    || corners.iter().all(|at| at.y == corners[0].y) && level[&surface.key];
                !triangle.fits && !is_flat() && surface.strays(corners, limit.into())
            });
            let total = self.triangles.len();
            self.triangles.iter_mut().for_each(|triangle| triangle.fits = true);
            for index in (0..total).filter(|&index| straying[index]) {
                // One that a neighbour's split has just changed is looked at again first.
                if self.triangles[index].fits {
                    self.split(index, &mut owners);
                }
            }
            effort.report(total, self.triangles.len())?;
            if self.triangles.len() == total {
                return Ok(());
            }
        }
    }

    /// A long border of the region goes before the longest edge, so that a corridor is cut across
    /// and never along.
    fn split(&mut self, index: usize, owners: &mut Owners) {
        let own = self.triangles[index];
        let length = |side: usize| self.length(own.edge(side));
        let longest = (0..3).map(length).fold(SHORTEST, f64::max);
        let beyond = |side: usize| owners.get(&[own.turned(side)[1], own.corners[side]]).copied();
        let rank = |side: usize| {
            let is_border =
                beyond(side).is_none_or(|next| self.triangles[next].surface != own.surface);
            let is_thin = self.width(own.corners) < longest / 8.0;
            (is_border && is_thin, length(side).to_bits())
        };
        let sides = (0..3).filter(|&side| length(side) >= (0.45 * longest).max(SHORTEST));
        if let Some(side) = sides.max_by_key(|&side| rank(side)) {
            self.split_edge(index, own.turned(side), 0.5, owners);
        }
    }

    /// Adds a vertex a share of the way from a triangle's corner `a` to `b`, unless that would cut
    /// a sliver from it.
    pub fn split_edge(
        &mut self,
        index: usize,
        [a, b, c]: [u32; 3],
        share: f64,
        owners: &mut Owners,
    ) {
        let (middle, next) = (self.vertices.len() as u32, owners.get(&[b, a]).copied());
        let at = self.vertices[a as usize].lerp(self.vertices[b as usize], share);
        let height = self.surfaces[self.triangles[index].surface as usize].height(at, self.plan(c));
        self.vertices.push(at.with_y(height.unwrap_or(at.y)));
        if self.is_sliver([a, middle, c]) || self.is_sliver([middle, b, c]) {
            self.vertices.pop();
            return;
        }
        for (index, [from, to]) in
            [(index, [a, b])].into_iter().chain(next.map(|next| (next, [b, a])))
        {
            let Triangle { corners, surface, .. } = self.triangles[index];
            let tip = corners.into_iter().find(|corner| ![a, b].contains(corner)).unwrap_or(c);
            owners.remove(&[from, to]);
            let halves = [(index, [from, middle, tip]), (self.triangles.len(), [middle, to, tip])];
            for (index, corners) in halves {
                self.put(index, Triangle { corners, surface, fits: false }, owners);
            }
        }
    }
}
