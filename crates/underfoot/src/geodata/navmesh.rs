//! Walkable triangles, as an engine exports them.

use super::Geodata;
use super::triangulate::triangulate;
use crate::Vec3;
use crate::error::Result;
use crate::ground::imported::{Kind, Polygons, Source};
use crate::ground::regions::NONE;
use crate::prop::Mesh;

/// An edge over which one triangle of a [`Navmesh`] is joined to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portal {
    to: u32,
    ends: [Vec3; 2],
}

impl Portal {
    /// The triangle beyond it, as an index into [`Navmesh::triangles`].
    pub fn to(&self) -> u32 {
        self.to
    }

    /// Its two ends, in world units.
    pub fn ends(&self) -> [Vec3; 2] {
        self.ends
    }
}

/// Triangles that are ground, in any number of storeys and wound either way.
///
/// They are joined by position and not by index, also where a corner lies on the side of a
/// neighbour. Those with no area in plan are passed over. A point walks the triangles themselves.
/// A body with a radius keeps that from their borders, with the bake's usual margin.
#[derive(Clone, Debug)]
pub struct Navmesh(pub(super) Geodata);

impl Navmesh {
    /// A navmesh whose triangles are indices into `vertices`, with a tolerance of 0.75 world units.
    ///
    /// # Errors
    /// No triangles, an index past the end, or a vertex that is not finite or out of a world's range.
    pub fn from_triangles(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self> {
        Self::of(Polygons::new(Mesh::new(vertices, triangles)?, Vec::new(), 0.75))
    }

    /// A navmesh of polygons, convex or not, which are cut into triangles in order.
    ///
    /// # Errors
    /// As [`from_triangles`](Self::from_triangles), or a polygon that has under 3 or over 1,024
    /// corners, or is too tangled to cut.
    pub fn from_polygons<P: AsRef<[u32]>>(
        vertices: Vec<Vec3>,
        polygons: impl IntoIterator<Item = P>,
    ) -> Result<Self> {
        let (points, mut triangles) = (Mesh::new(vertices, Vec::new())?, Vec::new());
        for (index, polygon) in polygons.into_iter().enumerate() {
            triangulate(points.vertices(), polygon.as_ref(), &mut triangles)
                .map_err(|error| error.at(format_args!("polygon {index}")))?;
        }
        triangles.shrink_to_fit();
        Self::from_triangles(points.vertices().to_vec(), triangles)
    }

    fn of(polygons: Polygons) -> Result<Self> {
        Source::of_polygons(polygons).map(|source| Self(Geodata::new(source)))
    }

    fn polygons(&self) -> &Polygons {
        match &self.0.source.kind {
            Kind::Navmesh(polygons) => polygons,
            _ => unreachable!("a navmesh is only made of polygons"),
        }
    }

    fn remade(&self, walls: Vec<[u32; 2]>, tolerance: f32) -> Result<Self> {
        let new = Self::of(Polygons::new(self.polygons().mesh.clone(), walls, tolerance))?;
        Ok(Self(Geodata::new(Source { kind: new.0.source.kind, ..self.0.source.clone() })))
    }

    /// The same mesh with another distance over or under it within which a point stands on it, in
    /// world units. The default is 0.75.
    ///
    /// # Errors
    /// A distance that is negative or not finite.
    pub fn with_tolerance(self, tolerance: f32) -> Result<Self> {
        self.remade(self.walls().to_vec(), tolerance)
    }

    /// The same mesh with these pairs of vertices as walls of no thickness, which keep the triangles
    /// on their two sides apart.
    ///
    /// # Errors
    /// An index past the end.
    pub fn with_walls(self, walls: Vec<[u32; 2]>) -> Result<Self> {
        self.remade(walls, self.tolerance())
    }

    /// The same mesh, with its border edges hiding what is behind them or not. By default they do,
    /// from their own floor up to the next. Floors always do.
    #[must_use]
    pub fn with_edges_hiding(self, hiding: bool) -> Self {
        Self(self.0.hiding(hiding))
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[Vec3] {
        self.polygons().mesh.vertices()
    }

    /// The triangles, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        self.polygons().mesh.triangles()
    }

    /// The walls, as given.
    pub fn walls(&self) -> &[[u32; 2]] {
        &self.polygons().walls
    }

    /// How far over or under it a point still stands on it, in world units.
    pub fn tolerance(&self) -> f32 {
        self.polygons().tolerance
    }

    /// Of the triangles over or under a point, the one nearest in height. A tie goes to the first.
    pub fn triangle_at(&self, at: impl Into<Vec3>) -> Option<u32> {
        let (triangle, _) = self.polygons().nearest(at.into().finite("the point").ok()?.wide())?;
        Some(self.polygons().welded().sources[triangle as usize])
    }

    /// The ways out of a triangle. An index past the end has none.
    pub fn portals(&self, triangle: u32) -> impl Iterator<Item = Portal> {
        let welded = self.polygons().welded();
        let first = welded.sources.partition_point(|&source| source < triangle);
        let end = welded.sources.partition_point(|&source| source <= triangle);
        (3 * first..3 * end).filter_map(move |edge| {
            let twin = Some(welded.twins[edge]).filter(|&twin| twin != NONE)?;
            let ends = welded.ends(edge).map(|end| welded.vertices[end as usize]);
            Some(Portal { to: welded.sources[twin as usize / 3], ends })
                .filter(|portal| portal.to != triangle)
        })
    }
}
