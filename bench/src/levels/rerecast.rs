//! The Rust port of Recast, with the same settings. It has no queries, so it stops at the detail mesh.

use anyhow::{Context, Result};
use rerecast::{
    AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh, TriMesh,
};

use crate::data::Level;

/// The level as the port wants it, which is made outside the timing.
pub fn input(level: &Level) -> TriMesh {
    TriMesh {
        vertices: level.vertices.iter().map(|&at| at.into()).collect(),
        indices: level.triangles.iter().map(|&triangle| triangle.into()).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; level.triangles.len()],
    }
}

pub fn bake(mut mesh: TriMesh) -> Result<(PolygonNavmesh, DetailNavmesh)> {
    let (height, climb, radius) = (10, 4, 2);
    mesh.mark_walkable_triangles(45f32.to_radians());
    let aabb = mesh.compute_aabb().context("the level is empty")?;
    let mut solid = HeightfieldBuilder { aabb, cell_size: 0.3, cell_height: 0.2 }.build()?;
    solid.populate_from_trimesh(mesh, height, climb)?;
    let mut open = solid.into_compact(height, climb)?;
    open.erode_walkable_area(radius);
    open.build_distance_field();
    open.build_regions(0, 64, 400)?;
    let polygons =
        open.build_contours(1.3, 40, BuildContoursFlags::DEFAULT).into_polygon_mesh(6)?;
    let detail = DetailNavmesh::new(&polygons, &open, 1.8, 0.2)?;
    Ok((polygons, detail))
}
