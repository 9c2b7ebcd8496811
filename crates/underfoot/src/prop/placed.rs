//! A shape with a place, traits and a name.

use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::blocks;
use super::mesh::{BOX_TRIANGLES, Mesh, box_corners, check_range};
use crate::error::{Result, ensure};
use crate::geom::{Aabb, Transform, Vec3};
use crate::traits::Traits;
use crate::voxel::VoxelGrid;

pub(super) type Parts = Arc<[(Mesh, Traits)]>;

/// What a prop is made of, in its own space.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// Triangles, solid where they close up.
    Mesh(Mesh),
    /// A solid box.
    Cuboid(Aabb),
    /// Blocks, each with the traits of its type.
    Voxels(VoxelGrid),
}

/// Something to put in a world: a level, a door, a cart. Clones share the geometry.
///
/// Building one never fails; a world refuses a prop whose box is inside out or whose transform
/// is not finite or flattens it.
#[derive(Clone, Debug)]
pub struct Prop {
    shape: Shape,
    transform: Transform,
    traits: Traits,
    name: Option<Arc<str>>,
    kinematic: bool,
    bounds: OnceLock<Option<Aabb>>,
    parts: OnceLock<Result<Parts>>,
}

impl Prop {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            transform: Transform::IDENTITY,
            traits: Traits::SOLID,
            name: None,
            kinematic: false,
            bounds: OnceLock::new(),
            parts: OnceLock::new(),
        }
    }

    /// A fixed prop of triangles that stops bodies and sight.
    pub fn mesh(mesh: Mesh) -> Self {
        Self::new(Shape::Mesh(mesh))
    }

    /// A fixed box that stops bodies and sight.
    pub fn cuboid(bounds: Aabb) -> Self {
        Self::new(Shape::Cuboid(bounds))
    }

    /// A fixed prop of blocks, such as a vehicle. The blocks' own traits apply, and not the prop's.
    ///
    /// A world refuses one whose blocks span more than [`VoxelGrid::MAX_DENSE_CELLS`] cells, or
    /// have more than four million separate faces.
    pub fn voxels(grid: VoxelGrid) -> Self {
        Self::new(Shape::Voxels(grid))
    }

    /// The same prop placed by `transform`, instead of by any earlier one. A transform that
    /// mirrors keeps the outside outside.
    #[must_use]
    pub fn with_transform(self, transform: Transform) -> Self {
        Self { transform, bounds: OnceLock::new(), ..self }
    }

    pub(crate) fn with_shape(self, shape: Shape) -> Self {
        Self { shape, bounds: OnceLock::new(), parts: OnceLock::new(), ..self }
    }

    /// The same prop with other traits.
    #[must_use]
    pub fn with_traits(self, traits: Traits) -> Self {
        Self { traits, parts: OnceLock::new(), ..self }
    }

    /// The same prop with a name to find it by. Names need not be unique.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into().into()), ..self }
    }

    /// The same prop, but one that moves with no rebuild, like a lift or a cart. It answers rays,
    /// sight and the ground below, and paths take no notice of it.
    #[must_use]
    pub fn kinematic(self) -> Self {
        Self { kinematic: true, ..self }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What it is made of.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// What takes its shape into the world.
    pub fn transform(&self) -> &Transform {
        &self.transform
    }

    /// What it stops, its layers and its area.
    pub fn traits(&self) -> Traits {
        self.traits
    }

    /// Whether it moves with no rebuild.
    pub fn is_kinematic(&self) -> bool {
        self.kinematic
    }

    /// How many triangles its surface has.
    pub fn triangle_count(&self) -> usize {
        match &self.shape {
            Shape::Mesh(mesh) => mesh.triangles().len(),
            Shape::Cuboid(_) => BOX_TRIANGLES.len(),
            Shape::Voxels(_) => self.parts().iter().map(|(mesh, _)| mesh.triangles().len()).sum(),
        }
    }

    /// The smallest box round it as placed, unless it is empty.
    pub fn bounds(&self) -> Option<Aabb> {
        *self.bounds.get_or_init(|| match &self.shape {
            Shape::Cuboid(bounds) => self.bounds_of(box_corners(*bounds)),
            Shape::Mesh(mesh) => self.bounds_of_mesh(mesh),
            Shape::Voxels(_) => {
                let parts = self.parts().iter();
                parts.filter_map(|(mesh, _)| self.bounds_of_mesh(mesh)).reduce(Aabb::union)
            }
        })
    }

    fn bounds_of_mesh(&self, mesh: &Mesh) -> Option<Aabb> {
        if self.keeps_axes() {
            return self.bounds_of(box_corners(mesh.bounds()?));
        }
        if !mesh.has_unused_vertices() {
            return self.bounds_of(mesh.vertices().iter().copied());
        }
        let corners = mesh.triangles().as_flattened().iter();
        self.bounds_of(corners.map(|&corner| mesh.vertices()[corner as usize]))
    }

    /// Rounded outward, so that the placed points are inside.
    fn bounds_of(&self, points: impl IntoIterator<Item = Vec3>) -> Option<Aabb> {
        let placed = points.into_iter().map(|at| self.transform.0.transform_point3(at.wide()));
        let (min, max) = placed.map(|at| (at, at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let down = |x: f64| if f64::from(x as f32) > x { (x as f32).next_down() } else { x as f32 };
        Some(Aabb::new(min.to_array().map(down), max.to_array().map(|x| -down(-x))))
    }

    fn keeps_axes(&self) -> bool {
        let columns = self.transform.0.matrix3.to_cols_array_2d();
        columns.iter().all(|column| column.iter().filter(|&&entry| entry != 0.0).count() == 1)
    }

    pub(super) fn shared_name(&self) -> Option<&Arc<str>> {
        self.name.as_ref()
    }

    /// Whether the transform turns counter-clockwise corners clockwise.
    pub(crate) fn is_mirrored(&self) -> bool {
        self.transform.0.matrix3.determinant() < 0.0
    }

    /// Refuses a prop that no world can hold, such as one that its transform flattens. Adding it
    /// to a world checks the same.
    ///
    /// # Errors
    /// Its box is inside out, its transform is not finite or flattens it, or it is past a limit of
    /// size or range.
    pub fn validate(&self) -> Result<()> {
        self.check_geometry().map_err(|error| match self.name() {
            Some(name) => error.at(format_args!("prop {name:?}")),
            None => error,
        })
    }

    fn check_geometry(&self) -> Result<()> {
        ensure!(self.transform.0.is_finite(), InvalidInput, "the transform has a NaN or infinity");
        let matrix = self.transform.0.matrix3;
        let lengths = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(DVec3::length);
        ensure!(
            matrix.determinant().abs() > 1e-9 * lengths.iter().product::<f64>(),
            InvalidInput,
            "the transform is singular: it flattens the prop"
        );
        for scale in lengths {
            ensure!(
                (1e-9..=1e9).contains(&scale),
                TooLarge,
                "the transform scales by {scale:e}, but the range is 1e-9 to 1e9"
            );
        }
        if let Shape::Cuboid(bounds) = self.shape {
            bounds.checked("the box")?;
            check_range(bounds.min, "the box's min")?;
            check_range(bounds.max, "the box's max")?;
        }
        if let Shape::Voxels(_) = self.shape {
            self.try_parts().as_ref().map_err(Clone::clone)?;
        }
        self.bounds().map_or(Ok(()), |bounds| {
            check_range(bounds.min, "the lowest corner as placed")?;
            check_range(bounds.max, "the highest corner as placed")
        })
    }

    /// The lowest and highest corner of a cuboid that is still axis-aligned as placed.
    pub(crate) fn aligned_box(&self) -> Option<(DVec3, DVec3)> {
        let Shape::Cuboid(bounds) = self.shape else { return None };
        let [a, b] =
            [bounds.min, bounds.max].map(|at| self.transform.0.transform_point3(at.wide()));
        self.keeps_axes().then(|| (a.min(b), a.max(b)))
    }

    /// The shape as meshes in its own space. See [`Self::is_mirrored`] before placing them.
    pub(crate) fn parts(&self) -> &[(Mesh, Traits)] {
        self.try_parts().as_deref().unwrap_or_default()
    }

    /// The corners of the triangles of one of its parts as placed, counter-clockwise from outside.
    pub(crate) fn placed<'a>(&'a self, part: &'a Mesh) -> impl Iterator<Item = [DVec3; 3]> + 'a {
        let mirrored = self.is_mirrored();
        let place = |&corner: &u32| {
            self.transform.0.transform_point3(part.vertices()[corner as usize].wide())
        };
        part.triangles().iter().map(move |[a, b, c]| {
            let (b, c) = if mirrored { (c, b) } else { (b, c) };
            [place(a), place(b), place(c)]
        })
    }

    fn try_parts(&self) -> &Result<Parts> {
        self.parts.get_or_init(|| match &self.shape {
            Shape::Mesh(mesh) => Ok([(mesh.clone(), self.traits)].into()),
            Shape::Cuboid(bounds) => Ok([(Mesh::cuboid(*bounds)?, self.traits)].into()),
            Shape::Voxels(grid) => blocks::parts(grid),
        })
    }
}
