//! Refines triangles until they follow the ground, while keeping them wide enough to be walked.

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
    fn turned(self, side: usize) -> [u32; 3] {
        [0, 1, 2].map(|by| self.corners[(side + by) % 3])
    }

    fn edge(self, side: usize) -> [u32; 2] {
        let [a, b, _] = self.turned(side);
        [a.min(b), a.max(b)]
    }
}

/// The triangle on the left of each edge.
type Owners = FxHashMap<[u32; 2], usize>;

impl Cover<'_> {
    fn plan(&self, vertex: u32) -> DVec2 {
        self.vertices[vertex as usize].xz()
    }

    fn length(&self, [a, b]: [u32; 2]) -> f64 {
        self.plan(a).distance(self.plan(b))
    }

    /// Where a triangle is narrowest. It is negative for one that is turned over.
    fn width(&self, corners: [u32; 3]) -> f64 {
        let [a, b, c] = corners.map(|corner| self.plan(corner));
        (b - a).perp_dot(c - a) / a.distance(b).max(b.distance(c)).max(c.distance(a)).max(1e-9)
    }

    /// Makes one vertex of two that are too close to tell apart, whatever their heights.
    pub fn collapse_short_edges(&mut self) {
        let mut merged: Vec<Option<u32>> = vec![None; self.vertices.len()];
        for triangle in &self.triangles {
            for [kept, gone] in (0..3).map(|side| triangle.edge(side)) {
                let (kept, is_free) =
                    (merged[kept as usize].unwrap_or(kept), merged[gone as usize].is_none());
                if is_free && self.length([kept, gone]) < self.thinnest {
                    (merged[kept as usize], merged[gone as usize]) = (Some(kept), Some(kept));
                }
            }
        }
        self.triangles.retain_mut(|Triangle { corners, .. }| {
            *corners = corners.map(|corner| merged[corner as usize].unwrap_or(corner));
            (0..3).all(|side| corners[side] != corners[(side + 1) % 3])
        });
    }

    /// Flips edges while that widens the thinner of their two triangles. Between regions it does so
    /// only to be rid of a sliver.
    fn widen(&mut self, owners: &mut Owners) {
        let mut waiting: Vec<_> =
            (0..self.triangles.len()).filter(|&it| !self.triangles[it].fits).collect();
        while let Some(index) = waiting.pop() {
            let own = self.triangles[index];
            let flip = (0..3).find_map(|side| {
                let [a, b, c] = own.turned(side);
                let (next, other) =
                    owners.get(&[b, a]).map(|&next| (next, self.triangles[next]))?;
                let d = other.corners.into_iter().find(|corner| ![a, b].contains(corner))?;
                let widths = [own, other].map(|it| self.width(it.corners));
                let (old, new) = (widths[0].min(widths[1]), [[a, d, c], [d, b, c]]);
                let is_free = own.surface == other.surface || old < self.thinnest;
                let is_wider = new.iter().all(|&it| self.width(it) > old + 0.01 * old.abs() + 1e-6);
                let is_new =
                    c != d && !owners.contains_key(&[c, d]) && !owners.contains_key(&[d, c]);
                let surface = if widths[0] < widths[1] { other.surface } else { own.surface };
                (is_free && is_wider && is_new).then_some(([a, b], next, new, surface))
            });
            let Some(([a, b], next, new, surface)) = flip else { continue };
            owners.remove(&[a, b]);
            owners.remove(&[b, a]);
            for (index, corners) in [index, next].into_iter().zip(new) {
                self.put(index, Triangle { corners, surface, fits: false }, owners);
                waiting.push(index);
            }
        }
    }

    fn put(&mut self, index: usize, triangle: Triangle, owners: &mut Owners) {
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
        let Some(side) = sides.max_by_key(|&side| rank(side)) else { return };
        let ([a, b, c], middle, next) =
            (own.turned(side), self.vertices.len() as u32, beyond(side));
        let at = self.vertices[a as usize].midpoint(self.vertices[b as usize]);
        let height = self.surfaces[own.surface as usize].height(at, self.plan(c));
        self.vertices.push(at.with_y(height.unwrap_or(at.y)));
        if [[a, middle, c], [middle, b, c]].iter().any(|&half| self.width(half) < self.thinnest) {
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
