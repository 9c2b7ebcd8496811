//! Shapes, and how they are placed.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use underfoot::prop::{Mesh, Prop};
use underfoot::{Traits, Transform, Vec3};

use crate::bridge::{Frozen, Result, UfError, call, init, when};
use crate::values::{UfAabb, UfBool, UfLayers, UfStops, UfTransform, UfVec3, traits, triangles};
use crate::voxels::{self, UfVoxels};

/// A prop in a world. Ids are never 0, and those of a committed edit are never reused.
pub type UfPropId = u64;

/// What props are made of, in its own space. It never changes, and all props of it share it.
pub struct UfShape(Prop);

impl Frozen for UfShape {}

/// How a shape is placed in a world, and what it does there.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfProp {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// What it stops. A shape of voxels has its blocks' traits instead.
    pub stops: MaybeUninit<UfStops>,
    /// A bit for each layer that it is on. The default is 1.
    pub layers: UfLayers,
    /// The kind of ground that it makes, from 0 to 255.
    pub area: u32,
    /// Whether it moves with no bake, like a lift. Rays and sight then see it, and paths do not.
    pub kinematic: UfBool,
    /// A name to find it by, if any. Names need not be unique.
    pub name: *const c_char,
    /// What takes the shape into the world. By default it stays where it is.
    pub transform: UfTransform,
}

impl Default for UfProp {
    fn default() -> Self {
        Self {
            struct_size: 0,
            stops: MaybeUninit::new(UfStops::Default),
            layers: 1,
            area: 0,
            transform: Transform::IDENTITY.into(),
            name: std::ptr::null(),
            kinematic: 0,
        }
    }
}

impl UfProp {
    pub unsafe fn of(self, shape: &UfShape) -> Result<Prop> {
        let traits = traits(Traits::SOLID, self.stops, self.layers, self.area)?;
        let prop = shape.0.clone().with_transform(self.transform.into()).with_traits(traits);
        let name = self.name;
        let prop = if name.is_null() { prop } else { prop.with_name(text!(name)) };
        prop.validate()?;
        Ok(when(prop, self.kinematic, Prop::kinematic))
    }
}

/// Sets the defaults. `size` is `sizeof(UfProp)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_prop_init(options: *mut UfProp, size: usize) -> UfError {
    init(options, size)
}

/// Triangles, with three indices each, counter-clockwise from outside. They are solid where they
/// close up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_shape_mesh(
    vertices: *const UfVec3,
    vertex_count: usize,
    indices: *const u32,
    index_count: usize,
    shape: *mut *mut UfShape,
) -> UfError {
    call(|| {
        let (shape, vertices) = (made!(shape), list!(vertices as Vec3, vertex_count));
        let mesh = Mesh::new(vertices.to_vec(), triangles(list!(indices, index_count))?)?;
        shape.set(UfShape(Prop::mesh(mesh)))
    })
}

/// A solid box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_shape_cuboid(bounds: UfAabb, shape: *mut *mut UfShape) -> UfError {
    call(|| {
        let (shape, cuboid) = (made!(shape), Prop::cuboid(bounds.into()));
        cuboid.validate()?;
        shape.set(UfShape(cuboid))
    })
}

/// A copy of a small voxel grid, such as a vehicle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_shape_voxels(
    voxels: *const UfVoxels,
    shape: *mut *mut UfShape,
) -> UfError {
    call(|| made!(shape).set(UfShape(Prop::voxels(voxels::read(voxels, |grid| Ok(grid.clone()))?))))
}
