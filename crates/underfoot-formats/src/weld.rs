//! Meshes from loose corners.

use rustc_hash::FxHashMap;
use underfoot::prop::Mesh;
use underfoot::{Result, Vec3};

/// Collects triangles, giving corners at the same place one vertex. Files split vertices wherever
/// normals, textures or materials change, none of which matters here.
#[derive(Default)]
pub(crate) struct Welder {
    known: FxHashMap<[u32; 3], u32>,
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Welder {
    pub(crate) fn vertex(&mut self, point: Vec3) -> u32 {
        // Adding zero turns -0.0 into 0.0.
        let key = point.to_array().map(|coordinate| (coordinate + 0.0).to_bits());
        *self.known.entry(key).or_insert_with(|| {
            self.vertices.push(point);
            self.vertices.len() as u32 - 1
        })
    }

    pub(crate) fn triangle(&mut self, corners: [Vec3; 3]) {
        let triangle = corners.map(|corner| self.vertex(corner));
        self.triangles.push(triangle);
    }

    /// The mesh, if there is a triangle.
    pub(crate) fn finish(self) -> Result<Option<Mesh>> {
        (!self.triangles.is_empty()).then(|| Mesh::new(self.vertices, self.triangles)).transpose()
    }
}
