//! Where a ray or a vertical line meets something.

use super::PropId;
use crate::geom::{Cell, Vec3};
use crate::voxel::VoxelHit;

/// A point on a block or prop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    pub(super) distance: f32,
    pub(super) from_behind: bool,
    pub(super) prop: Option<PropId>,
    pub(super) cell: Option<Cell>,
    pub(super) triangle: Option<u32>,
}

impl Hit {
    /// Where it is, in world units.
    pub fn point(&self) -> Vec3 {
        self.point
    }

    /// The unit normal of the surface, on the side that the ray came from. It is zero if the ray
    /// starts inside a block of the terrain or a wall of a grid. On a navmesh it follows the
    /// triangle's winding instead.
    pub fn normal(&self) -> Vec3 {
        self.normal
    }

    /// How far it is from where the query started, in world units.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Whether the ray met the back of a sheet, or came from inside a solid.
    pub fn is_from_behind(&self) -> bool {
        self.from_behind
    }

    /// The prop, if it is on one of a world's props.
    pub fn prop(&self) -> Option<PropId> {
        self.prop
    }

    /// The cell, if it is on a block: in the prop's grid if there is a prop, or else in the terrain.
    /// On a grid's ground, it is the column.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The index into [`Mesh::triangles`](super::Mesh::triangles), if it is on a mesh.
    pub fn triangle(&self) -> Option<u32> {
        self.triangle
    }

    pub(crate) fn at(point: Vec3, normal: Vec3, distance: f32, from_behind: bool) -> Self {
        Self { point, normal, distance, from_behind, prop: None, cell: None, triangle: None }
    }

    pub(crate) fn in_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub(crate) fn on_triangle(self, triangle: u32) -> Self {
        Self { triangle: Some(triangle), ..self }
    }

    pub(crate) fn with_distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    pub(crate) fn without_prop(self) -> Self {
        Self { prop: None, ..self }
    }

    pub(crate) fn with_front_normal(self) -> Self {
        Self {
            normal: if self.from_behind { Vec3::ZERO - self.normal } else { self.normal },
            ..self
        }
    }

    pub(super) fn on_block(hit: VoxelHit) -> Self {
        Self {
            point: hit.point(),
            normal: hit.normal(),
            distance: hit.distance(),
            from_behind: hit.face().is_none(),
            prop: None,
            cell: Some(hit.cell()),
            triangle: None,
        }
    }
}
