//! Shared, immutable triangle meshes.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::bvh::Bvh;
use super::line::{Line, crossing_above};
use super::shells;
use crate::error::{Result, ensure};
use crate::geom::{Aabb, Vec3};

/// The triangles of a box whose corner `i` is at the high end of x, y and z by bits 0, 1 and 2.
/// They come in pairs, for the faces -X, +X, -Y, +Y, -Z and +Z.
#[rustfmt::skip]
pub(super) const BOX_TRIANGLES: [[u32; 3]; 12] = [
    [0, 4, 6], [0, 6, 2], [1, 3, 7], [1, 7, 5],
    [0, 1, 5], [0, 5, 4], [2, 6, 7], [2, 7, 3],
    [0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6],
];

pub(super) fn box_corners(Aabb { min, max }: Aabb) -> [Vec3; 8] {
    let ends = [min, max];
    std::array::from_fn(|i| Vec3::new(ends[i & 1].x, ends[i >> 1 & 1].y, ends[i >> 2].z))
}

/// Triangles that never change. Clones share them, so a mesh placed many times is held once.
///
/// Corners run counter-clockwise as seen from outside. Where triangles close up into a shell, its
/// inside is solid; the rest are sheets with no thickness.
#[derive(Clone)]
pub struct Mesh(Arc<Shared>);

struct Shared {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    bounds: Option<Aabb>,
    has_unused: bool,
    closed: OnceLock<Vec<bool>>,
    solid_bounds: OnceLock<Option<Aabb>>,
    bvh: OnceLock<Bvh>,
}

impl Mesh {
    /// The most triangles in one mesh.
    pub const MAX_TRIANGLES: usize = 1 << 26;
    /// The most vertices in one mesh.
    pub const MAX_VERTICES: usize = 3 * Self::MAX_TRIANGLES;
    /// The farthest that a vertex may lie from the origin on any axis, before or after placing.
    pub const MAX_COORDINATE: f32 = 1e9;

    /// A mesh whose triangles are indices into `vertices`. It may be empty, and triangles with no
    /// area are harmless.
    ///
    /// # Errors
    /// A coordinate that is not finite, an index past the end, or a size past the limits above.
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        for (count, limit, noun) in [
            (vertices.len(), Self::MAX_VERTICES, "vertices"),
            (triangles.len(), Self::MAX_TRIANGLES, "triangles"),
        ] {
            ensure!(
                count <= limit,
                TooLarge,
                "the mesh has {count} {noun}, but the limit is {limit}; split it into several"
            );
        }
        if let Some(index) = vertices.iter().position(|&vertex| !in_range(vertex)) {
            check_range(vertices[index], &format!("vertex {index}"))?;
        }
        let count = vertices.len();
        let mut used = vec![false; count];
        for (index, triangle) in triangles.iter().enumerate() {
            for &corner in triangle {
                ensure!(
                    (corner as usize) < count,
                    InvalidInput,
                    "triangle {index} uses vertex {corner}, but the mesh has {count} vertices"
                );
                used[corner as usize] = true;
            }
        }
        let has_unused = used.contains(&false);
        let corners = vertices.iter().zip(used).filter_map(|(&at, used)| used.then_some(at));
        let bounds = Aabb::around(corners);
        Ok(Self(Arc::new(Shared {
            vertices,
            triangles,
            bounds,
            has_unused,
            closed: OnceLock::new(),
            solid_bounds: OnceLock::new(),
            bvh: OnceLock::new(),
        })))
    }

    /// A box as twelve triangles.
    ///
    /// # Errors
    /// A box that is inside out, not finite or past [`Self::MAX_COORDINATE`].
    pub fn cuboid(bounds: Aabb) -> Result<Self> {
        Self::new(box_corners(bounds.checked("the box")?).into(), BOX_TRIANGLES.into())
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.vertices
    }

    /// The triangles, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    /// The smallest box round the triangles, if there are any.
    pub fn bounds(&self) -> Option<Aabb> {
        self.0.bounds
    }

    /// Does now the work that the first ray or sight line against this mesh would otherwise do.
    pub fn prepare_rays(&self) {
        self.bvh();
        self.solid_bounds();
    }

    /// Equal for clones of one mesh, and for no other mesh that is alive.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// For each triangle, whether it is part of a shell that bounds solid. The winding number over
    /// these triangles is above zero exactly inside solid.
    pub(crate) fn closed(&self) -> &[bool] {
        self.0.closed.get_or_init(|| shells::closed(self.vertices(), self.triangles()))
    }

    /// For each triangle that is [`Self::closed`], a number that it shares with the rest of its shell.
    pub(crate) fn shells(&self) -> impl Iterator<Item = Option<u32>> {
        shells::shells(self.vertices(), self.triangles())
    }

    /// Whether some vertex is the corner of no triangle.
    pub(super) fn has_unused_vertices(&self) -> bool {
        self.0.has_unused
    }

    /// The same mesh, which is new and bounds solid even though its edges need not pair up.
    pub(super) fn known_closed(self) -> Self {
        self.0.closed.get_or_init(|| vec![true; self.triangles().len()]);
        self
    }

    #[inline]
    pub(super) fn bvh(&self) -> &Bvh {
        self.0.bvh.get_or_init(|| Bvh::new(self))
    }

    fn solid_bounds(&self) -> Option<Aabb> {
        *self.0.solid_bounds.get_or_init(|| {
            let closed = self.closed().iter().enumerate().filter(|&(_, &closed)| closed);
            Aabb::around(closed.flat_map(|(triangle, _)| self.corners(triangle)))
        })
    }

    /// Whether the point is in solid. One that is on a face may go either way.
    pub(super) fn encloses(&self, point: DVec3) -> bool {
        if !self.solid_bounds().is_some_and(|bounds| bounds.contains(Vec3::narrow(point))) {
            return false;
        }
        let (closed, mut winding) = (self.closed(), 0);
        self.bvh().along(&Line::new(point, DVec3::Y), 0.0, f64::INFINITY, |triangle, corners| {
            if closed[triangle as usize] {
                winding += crossing_above(corners.map(|corner| corner.wide() - point));
            }
            f64::INFINITY
        });
        winding > 0
    }

    #[inline]
    pub(crate) fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.0.triangles[triangle].map(|corner| self.0.vertices[corner as usize])
    }
}

#[inline]
pub(super) fn in_range(point: Vec3) -> bool {
    point.to_array().iter().all(|coordinate| coordinate.abs() <= Mesh::MAX_COORDINATE)
}

#[inline]
pub(super) fn check_range(point: Vec3, name: &str) -> Result<()> {
    ensure!(
        in_range(point.finite(name)?),
        TooLarge,
        "{name} is {point}, but no coordinate may be beyond {:e}",
        Mesh::MAX_COORDINATE
    );
    Ok(())
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.triangles() == other.triangles() && self.vertices() == other.vertices())
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh")
            .field("vertices", &self.vertices().len())
            .field("triangles", &self.triangles().len())
            .field("bounds", &self.bounds())
            .finish()
    }
}
