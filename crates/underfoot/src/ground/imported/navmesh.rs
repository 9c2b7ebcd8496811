//! A navmesh as it was given, and the heights of its storeys.

use std::sync::OnceLock;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Welded;
use crate::ground::lattice::DEFAULT_CELL;
use crate::prop::Mesh;
use crate::{Aabb, Vec3};

/// The most columns along a side of a navmesh at its default cell.
const COLUMNS: f64 = 8192.0;

pub(crate) struct Polygons {
    pub mesh: Mesh,
    /// Pairs of vertices between which triangles stay apart.
    pub walls: Vec<[u32; 2]>,
    /// How far from a triangle a point still stands on it.
    pub tolerance: f32,
    welded: OnceLock<Welded>,
    clearance: OnceLock<f32>,
}

impl Polygons {
    pub fn new(mesh: Mesh, walls: Vec<[u32; 2]>, tolerance: f32) -> Self {
        Self { mesh, walls, tolerance, welded: OnceLock::new(), clearance: OnceLock::new() }
    }

    pub fn bounds(&self) -> Aabb {
        self.mesh.bounds().unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO))
    }

    pub fn default_cell(&self) -> f64 {
        Self::cell_for(self.bounds())
    }

    /// The bake's usual cell, or for a large mesh a power of two, so that whole numbers stay exact.
    fn cell_for(bounds: Aabb) -> f64 {
        let longest = bounds.size().wide().xz().max_element();
        let cells = std::iter::successors(Some(0.125), |cell| Some(2.0 * cell));
        let mut cells = [DEFAULT_CELL].into_iter().chain(cells);
        cells.find(|cell| longest <= COLUMNS * cell).unwrap_or(DEFAULT_CELL)
    }

    /// The distance within which the vertices of a mesh with these bounds are one.
    pub fn welds_within(bounds @ Aabb { min, max }: Aabb) -> f64 {
        let rounding =
            min.wide().abs().max(max.wide().abs()).max_element() * f64::from(f32::EPSILON);
        (Self::cell_for(bounds) / 128.0).max(rounding)
    }

    #[inline]
    pub fn welded(&self) -> &Welded {
        self.welded.get_or_init(|| {
            Welded::new(&self.mesh, &self.walls, Self::welds_within(self.bounds()), self.tolerance)
        })
    }

    /// Calls `found` with each welded triangle over a place, in order, and its height there.
    #[inline]
    pub fn heights(&self, at: DVec2, mut found: impl FnMut(u32, f64)) {
        let welded = self.welded();
        for &triangle in welded.index.at(at) {
            if let Some(height) = height_on(welded.corners(triangle), at, welded.tolerance) {
                found(triangle, height);
            }
        }
    }

    /// The welded triangle nearest in height over or under a point, and that height.
    #[inline]
    pub fn nearest(&self, at: DVec3) -> Option<(u32, f64)> {
        let mut best: Option<(u32, f64)> = None;
        self.heights(at.xz(), |triangle, height| {
            if best.is_none_or(|(_, best)| (height - at.y).abs() < (best - at.y).abs()) {
                best = Some((triangle, height));
            }
        });
        best
    }

    /// The least room between storeys, as seen from the middles and corners of triangles.
    pub fn clearance(&self) -> f32 {
        *self.clearance.get_or_init(|| {
            let (welded, mut least) = (self.welded(), f64::INFINITY);
            for corners in
                (0..welded.triangles.len() as u32).map(|triangle| welded.corners(triangle))
            {
                let middle = corners.iter().sum::<DVec3>() / 3.0;
                for at in
                    corners.map(|corner| corner.lerp(middle, 0.25)).into_iter().chain([middle])
                {
                    self.heights(at.xz(), |_, height| {
                        let apart = (height - at.y).abs();
                        least =
                            if apart > 16.0 * welded.tolerance { least.min(apart) } else { least };
                    });
                }
            }
            least as f32
        })
    }
}

/// The height of a counter-clockwise triangle, if it comes within `margin` of a place.
#[inline]
pub(super) fn height_on([a, b, c]: [DVec3; 3], at: DVec2, margin: f64) -> Option<f64> {
    let [p, q, r] = [a, b, c].map(|corner| corner.xz() - at);
    let weight = |from: DVec2, to: DVec2| {
        let area = from.perp_dot(to);
        (area >= 0.0 || area * area <= margin * margin * from.distance_squared(to))
            .then(|| area.max(0.0))
    };
    let (u, v, w) = (weight(q, r)?, weight(r, p)?, weight(p, q)?);
    // The margins of a sharp corner reach far past it.
    let in_box =
        p.min(q).min(r).max_element() <= margin && p.max(q).max(r).min_element() >= -margin;
    in_box.then(|| a.y + (v * (b.y - a.y) + w * (c.y - a.y)) / (u + v + w))
}
