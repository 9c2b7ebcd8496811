//! A world's source geometry as plain triangles in `f64`, in a grid of bins.

use std::collections::HashSet;

use glam::{DMat4, DVec2, DVec3, Vec3Swizzles};
use underfoot::prop::Shape;
use underfoot::voxel::VoxelGrid;
use underfoot::{Snapshot, Vec3};

pub fn wide(point: Vec3) -> DVec3 {
    DVec3::from(point.to_array().map(f64::from))
}

pub fn narrow(point: DVec3) -> Vec3 {
    point.as_vec3().to_array().into()
}

pub struct Face {
    pub corners: [DVec3; 3],
    /// As long as twice the area.
    pub normal: DVec3,
    pub min: DVec3,
    pub max: DVec3,
    /// Whether it bounds a solid.
    closed: bool,
}

impl Face {
    /// Its height over a place in plan, edges included.
    pub fn height_at(&self, place: DVec2) -> Option<f64> {
        let [a, b, c] = self.corners;
        let weights = [(b, c), (c, a), (a, b)]
            .map(|(p, q)| (place - p.xz()).perp_dot(q.xz() - p.xz()) / self.normal.y);
        let inside = !self.is_upright() && weights.iter().all(|&weight| weight >= -1e-9);
        inside.then(|| a.y + weights[1] * (b.y - a.y) + weights[2] * (c.y - a.y))
    }

    fn is_upright(&self) -> bool {
        self.normal.y * self.normal.y <= 1e-16 * self.normal.length_squared()
    }

    pub fn tangent(&self) -> f64 {
        self.normal.xz().length() / self.normal.y.abs()
    }
}

pub struct Faces {
    pub all: Vec<Face>,
    origin: DVec2,
    bin: f64,
    columns: usize,
    bins: Vec<Vec<u32>>,
}

impl Faces {
    /// All that stops bodies and stays put.
    pub fn of(world: &Snapshot) -> Self {
        let mut all = Vec::new();
        add_blocks(&mut all, world.voxels(), DMat4::IDENTITY);
        for (_, prop) in world.props() {
            let placing = DMat4::from_cols_array_2d(&prop.transform().to_columns());
            match prop.shape() {
                _ if prop.is_kinematic() || !prop.traits().stops_bodies() => {}
                Shape::Cuboid(bounds) => {
                    add_box(&mut all, wide(bounds.min), wide(bounds.max), placing)
                }
                Shape::Voxels(grid) => add_blocks(&mut all, grid, placing),
                Shape::Mesh(mesh) => {
                    let sides = |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)];
                    let edges: HashSet<_> = mesh.triangles().iter().flat_map(sides).collect();
                    let closed = edges.iter().all(|&(a, b)| edges.contains(&(b, a)));
                    for triangle in mesh.triangles() {
                        let corners = triangle.map(|index| wide(mesh.vertices()[index as usize]));
                        add_face(&mut all, corners, placing, closed);
                    }
                }
                other => panic!("the oracle does not know {other:?}"),
            }
        }
        Self::binned(all)
    }

    fn binned(all: Vec<Face>) -> Self {
        let origin = all.iter().map(|face| face.min.xz()).reduce(DVec2::min).unwrap_or_default();
        let end = all.iter().map(|face| face.max.xz()).fold(origin, DVec2::max);
        let bin = ((end - origin).max_element() / 1024.0).max(0.5);
        let [columns, rows] = ((end - origin) / bin).to_array().map(|count| count as usize + 1);
        let mut faces = Self { all, origin, bin, columns, bins: vec![Vec::new(); columns * rows] };
        for index in 0..faces.all.len() {
            for bin in faces.bins_under(faces.all[index].min.xz(), faces.all[index].max.xz()) {
                faces.bins[bin].push(index as u32);
            }
        }
        faces
    }

    fn bins_under(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.columns, self.bins.len() / self.columns);
        let [[x0, z0], [x1, z1]] = [min, max].map(|place| {
            let bin = (place - self.origin) / self.bin;
            [(bin.x as usize).min(columns - 1), (bin.y as usize).min(rows - 1)]
        });
        (z0..z1 + 1).flat_map(move |z| z * columns + x0..z * columns + x1 + 1)
    }

    /// The faces whose boxes touch a box, some of them more than once.
    pub fn touching(&self, min: DVec3, max: DVec3) -> impl Iterator<Item = &Face> {
        let near = self.bins_under(min.xz(), max.xz()).flat_map(|bin| &self.bins[bin]);
        near.map(|&index| &self.all[index as usize])
            .filter(move |face| face.min.cmple(max).all() && face.max.cmpge(min).all())
    }

    /// The faces over a place between two heights, whichever way they look.
    pub fn crossing(
        &self,
        place: DVec2,
        low: f64,
        high: f64,
    ) -> impl Iterator<Item = (f64, &Face)> {
        self.touching(DVec3::new(place.x, low, place.y), DVec3::new(place.x, high, place.y))
            .filter_map(move |face| Some((face.height_at(place)?, face)))
            .filter(move |(height, _)| (low..=high).contains(height))
    }

    /// The upward faces over a place between two heights.
    pub fn tops(&self, place: DVec2, low: f64, high: f64) -> impl Iterator<Item = (f64, &Face)> {
        self.crossing(place, low, high).filter(|(_, face)| face.normal.y > 0.0)
    }

    /// Whether the way straight up leaves more solids than it enters.
    pub fn encloses(&self, point: DVec3) -> bool {
        // Off any lattice, so that no edge is counted twice.
        let place = point.xz() + DVec2::new(3.1e-6, 1.7e-6);
        let above = self.crossing(place, point.y, f64::INFINITY).filter(|(_, face)| face.closed);
        above.map(|(_, face)| face.normal.y.signum()).sum::<f64>() > 0.0
    }
}

fn add_face(all: &mut Vec<Face>, corners: [DVec3; 3], placing: DMat4, closed: bool) {
    let mut corners = corners.map(|corner| placing.transform_point3(corner));
    if placing.determinant() < 0.0 {
        corners.swap(1, 2);
    }
    let [a, b, c] = corners;
    let normal = (b - a).cross(c - a);
    if normal != DVec3::ZERO {
        all.push(Face { corners, normal, min: a.min(b).min(c), max: a.max(b).max(c), closed });
    }
}

fn add_box(all: &mut Vec<Face>, min: DVec3, max: DVec3, placing: DMat4) {
    let corner = |bits: u8| {
        DVec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min)
    };
    for quad in [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
    {
        let [a, b, c, d] = quad.map(corner);
        add_face(all, [a, b, c], placing, true);
        add_face(all, [a, c, d], placing, true);
    }
}

fn add_blocks(all: &mut Vec<Face>, grid: &VoxelGrid, placing: DMat4) {
    let size = f64::from(grid.block_size());
    for (cell, block) in grid.blocks() {
        let kind = grid.block_type(block).unwrap();
        if kind.traits().stops_bodies() {
            let cell = DVec3::from(cell.to_array().map(f64::from));
            let [min, max] = [cell, cell + DVec3::new(1.0, kind.height().into(), 1.0)]
                .map(|corner| wide(grid.origin()) + corner * size);
            add_box(all, min, max, placing);
        }
    }
}
