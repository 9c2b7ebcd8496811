//! A level as the triangles to draw.

use underfoot::prop::{Mesh, Shape};
use underfoot::voxel::{MeshOptions, VoxelGrid, VoxelMesh};
use underfoot::{Aabb, Traits, Transform, Vec3};
use underfoot_formats::Scene;

use super::colour::{self, Colour};

pub struct Face {
    /// Counter-clockwise from outside.
    pub corners: [Vec3; 3],
    /// Of length 1.
    pub normal: Vec3,
    /// The same for the faces of one prop or grid, which come in a run.
    pub owner: u32,
    pub colour: Colour,
    pub opacity: f32,
    pub stops_bodies: bool,
}

pub struct Geometry {
    faces: Vec<Face>,
    bounds: Aabb,
}

pub fn cross(u: Vec3, v: Vec3) -> Vec3 {
    Vec3::new(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x)
}

pub fn dot(u: Vec3, v: Vec3) -> f32 {
    u.x * v.x + u.y * v.y + u.z * v.z
}

/// What the faces of a prop or block have in common.
#[derive(Clone, Copy)]
struct Look {
    owner: u32,
    colour: Colour,
    opacity: f32,
    traits: Traits,
}

impl Geometry {
    /// `None` if there is nothing to draw.
    pub fn of(scene: &Scene) -> Option<Self> {
        let mut geometry = Self { faces: Vec::new(), bounds: scene.bounds()? };
        if let Some(grid) = scene.voxels() {
            geometry.add_grid(grid, &Transform::IDENTITY, 0);
        }
        for (index, prop) in scene.visible_props() {
            let (owner, traits) = (index as u32 + 1, prop.traits());
            let (colour, opacity) = match scene.color(index) {
                Some([r, g, b, a]) => ([r, g, b].map(f32::from), f32::from(a) / 255.0),
                None => (colour::BARE, if traits.stops_sight() { 1.0 } else { 0.4 }),
            };
            let look = Look { owner, colour, opacity, traits };
            let mesh = match prop.shape() {
                Shape::Mesh(mesh) => Some(mesh.clone()),
                Shape::Cuboid(bounds) => Mesh::cuboid(*bounds).ok(),
                Shape::Voxels(grid) => {
                    geometry.add_grid(grid, prop.transform(), owner);
                    continue;
                }
                _ => None,
            };
            let Some(mesh) = mesh else { continue };
            let triangles = mesh.triangles().iter();
            let corners = triangles.map(|triangle| triangle.map(|n| mesh.vertices()[n as usize]));
            geometry.add(corners.map(|corners| (corners, look)), prop.transform());
        }
        Some(geometry)
    }

    fn add_grid(&mut self, grid: &VoxelGrid, transform: &Transform, owner: u32) {
        let look = |(_, block): (_, &underfoot::voxel::BlockType)| Look {
            owner,
            colour: colour::from_linear(block.color()),
            opacity: if block.is_transparent() { block.color()[3].min(0.6) } else { 1.0 },
            traits: block.traits(),
        };
        let looks: Vec<Look> = grid.palette().map(look).collect();
        for chunk in grid.chunks() {
            let mesh: VoxelMesh = grid.chunk_mesh(chunk, &MeshOptions::new());
            let triangles = mesh.indices().as_chunks::<3>().0.iter().map(|triangle| {
                let block = mesh.blocks()[triangle[0] as usize / 4];
                let corners = triangle.map(|n| mesh.positions()[n as usize].into());
                (corners, looks[usize::from(block.index()) - 1])
            });
            self.add(triangles, transform);
        }
    }

    fn add(&mut self, triangles: impl Iterator<Item = ([Vec3; 3], Look)>, transform: &Transform) {
        let [x, y, z, _] =
            transform.to_columns().map(|[x, y, z, _]| Vec3::new(x as f32, y as f32, z as f32));
        let mirrored = dot(cross(x, y), z) < 0.0;
        for (corners, Look { owner, colour, opacity, traits }) in triangles {
            let [a, b, c] = corners.map(|corner| transform.apply(corner));
            let corners @ [a, b, c] = if mirrored { [a, c, b] } else { [a, b, c] };
            let normal = cross(b - a, c - a);
            if normal.length() > 0.0 {
                let (normal, stops_bodies) =
                    (normal * normal.length().recip(), traits.stops_bodies());
                self.faces.push(Face { corners, normal, owner, colour, opacity, stops_bodies });
            }
        }
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The bounds without a vast, nearly empty surround such as an apron or a sky box.
    pub fn detailed_part(&self) -> Aabb {
        let (mut min, mut max) = (self.bounds.min.to_array(), self.bounds.max.to_array());
        let corners = || self.faces.iter().flat_map(|face| face.corners);
        for axis in [0, 2] {
            let mut places: Vec<f32> = corners().map(|corner| corner.to_array()[axis]).collect();
            let (outliers, last) = (places.len() / 100, places.len().saturating_sub(1));
            if outliers == 0 {
                break;
            }
            let low = *places.select_nth_unstable_by(outliers, f32::total_cmp).1;
            let high = *places.select_nth_unstable_by(last - outliers, f32::total_cmp).1;
            let spread = high - low;
            if spread > 0.0 && max[axis] - min[axis] > 4.0 * spread {
                let near = places.iter().filter(|&&at| low - spread < at && at < high + spread);
                min[axis] = near.clone().fold(low, |min, &at| min.min(at));
                max[axis] = near.fold(high, |max, &at| max.max(at));
            }
        }
        Aabb::new(min, max)
    }
}
