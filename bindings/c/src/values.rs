//! Points, boxes, transforms and the other small values that all parts share.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use underfoot::{Aabb, Area, Cell, Layers, Ray, Status, Traits, Transform, Vec3};

use crate::bridge::{Result, UfError, call, choice, invalid};

/// A truth value in an argument or a field. Anything but 0 is true.
pub type UfBool = u32;

/// A set of the 32 layers that things can be on, with a bit for each.
pub type UfLayers = u32;

/// A point or a direction, in world units. Space is right-handed, with Y up.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfVec3 {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
    /// Toward the viewer.
    pub z: f32,
}

/// A cell of a grid. On a flat grid y is 0, and a hex has q in x and r in z.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfCell {
    /// The index along X.
    pub x: i32,
    /// The index along Y, which is up.
    pub y: i32,
    /// The index along Z.
    pub z: i32,
}

/// An axis-aligned box, faces included.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfAabb {
    /// The corner with the lowest coordinates.
    pub min: UfVec3,
    /// The corner with the highest coordinates.
    pub max: UfVec3,
}

/// A half-line, or its first stretch.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfRay {
    /// Where it starts.
    pub origin: UfVec3,
    /// Its direction, of any length but zero.
    pub direction: UfVec3,
    /// How far it reaches, in world units. It may be infinite.
    pub max_distance: f32,
}

/// Moves, turns, scales or mirrors.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfTransform {
    /// A 4 x 4 matrix, column by column. The bottom row is not read.
    pub columns: [f64; 16],
}

/// How a query that moves something ended. None of these is an error, and only the first is
/// success.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum UfStatus {
    /// The whole request was met.
    #[default]
    Complete,
    /// The goal is unreachable, and the path ends at the closest approach, as was asked for.
    Partial,
    /// Both ends are standable, but no route joins them.
    Unreachable,
    /// The straight way is stopped. There may be another.
    Blocked,
    /// The start does not settle anywhere that the body can stand.
    BadStart,
    /// The goal does not settle anywhere that the body can stand.
    BadGoal,
    /// The search ran out of steps before it knew.
    BudgetSpent,
    /// The answer depends on a sector that is not loaded.
    NotLoaded,
}
choices!(UfStatus to NotLoaded);

const STATUSES: [Status; 8] = [
    Status::Complete,
    Status::Partial,
    Status::Unreachable,
    Status::Blocked,
    Status::BadStart,
    Status::BadGoal,
    Status::BudgetSpent,
    Status::NotLoaded,
];

/// What a prop, a block or a piece stops.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfStops {
    /// Bodies and sight, but not bodies if it is climbable or liquid, nor sight if transparent.
    Default,
    /// Bodies and sight.
    Both,
    /// Bodies alone, like glass.
    Bodies,
    /// Sight alone, like smoke.
    Sight,
    /// Nothing, like grass.
    Nothing,
}
choices!(UfStops to Nothing);

/// One of our types that is laid out as one of the library's.
///
/// # Safety
/// Every value of it is, bit for bit, a value of `T`.
pub unsafe trait Twin<T> {}

macro_rules! twins {
    ($($ours:ident = $theirs:ident { $($field:ident),+ }),+) => {$(
        // SAFETY: both are `repr(C)`, with the same fields in the same order.
        unsafe impl Twin<$theirs> for $ours {}

        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                Self { $($field: value.$field.into()),+ }
            }
        }

        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                Self { $($field: value.$field.into()),+ }
            }
        }
    )+};
}
twins!(UfVec3 = Vec3 { x, y, z }, UfCell = Cell { x, y, z }, UfAabb = Aabb { min, max });

pub fn twins<Ours: Twin<Theirs>, Theirs>(items: &[Ours]) -> &[Theirs] {
    const { assert!(size_of::<Ours>() == size_of::<Theirs>()) };
    // SAFETY: that is what `Twin` promises.
    unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), items.len()) }
}

impl From<UfRay> for Ray {
    fn from(ray: UfRay) -> Self {
        Self::new(ray.origin, ray.direction).up_to(ray.max_distance)
    }
}

impl From<Transform> for UfTransform {
    fn from(transform: Transform) -> Self {
        let columns = transform.to_columns();
        Self { columns: std::array::from_fn(|index| columns[index / 4][index % 4]) }
    }
}

impl From<UfTransform> for Transform {
    fn from(UfTransform { columns }: UfTransform) -> Self {
        Self::from_columns([0, 4, 8, 12].map(|first| [0, 1, 2, 3].map(|row| columns[first + row])))
    }
}

impl From<Status> for UfStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Complete => Self::Complete,
            Status::Partial => Self::Partial,
            Status::Blocked => Self::Blocked,
            Status::BadStart => Self::BadStart,
            Status::BadGoal => Self::BadGoal,
            Status::BudgetSpent => Self::BudgetSpent,
            Status::NotLoaded => Self::NotLoaded,
            _ => Self::Unreachable,
        }
    }
}

pub fn area(index: u32) -> Result<Area> {
    let fault = |_| invalid(format!("the area is {index}, but must be from 0 to 255"));
    u8::try_from(index).map(Area::new).map_err(fault)
}

pub unsafe fn traits(
    default: Traits,
    stops: MaybeUninit<UfStops>,
    layers: UfLayers,
    area_index: u32,
) -> Result<Traits> {
    let traits = match choice(stops, "stops")? {
        UfStops::Default => default,
        UfStops::Both => Traits::SOLID,
        UfStops::Bodies => Traits::GLASS,
        UfStops::Sight => Traits::SMOKE,
        UfStops::Nothing => Traits::PASSABLE,
    };
    Ok(traits.with_layers(Layers::from_bits(layers)).with_area(area(area_index)?))
}

/// An index that may be missing, as -1.
pub fn index_or_none(index: Option<usize>) -> i32 {
    index.map_or(-1, |index| index as i32)
}

/// The item at an index that the caller gave.
pub fn nth<T>(mut items: impl ExactSizeIterator<Item = T>, index: usize, name: &str) -> Result<T> {
    let count = items.len();
    items
        .nth(index)
        .ok_or_else(|| invalid(format!("there is no {name} {index}; there are {count}")))
}

/// Indices in threes.
pub fn triangles(indices: &[u32]) -> Result<Vec<[u32; 3]>> {
    match indices.as_chunks() {
        (triangles, []) => Ok(triangles.to_vec()),
        _ => Err(invalid(format!("there are {} indices, but a triangle takes 3", indices.len()))),
    }
}

/// The stable name of a status, such as "bad_goal".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_status_name(
    status: MaybeUninit<UfStatus>,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(name, capacity, count).write(STATUSES[choice(status, "status")? as usize].name())
    })
}

/// Moves by `offset`.
#[unsafe(no_mangle)]
pub extern "C" fn uf_transform_translation(offset: UfVec3) -> UfTransform {
    Transform::translation(offset).into()
}

/// Scales each axis about the origin. A negative factor mirrors.
#[unsafe(no_mangle)]
pub extern "C" fn uf_transform_scale(factors: UfVec3) -> UfTransform {
    Transform::scale(factors).into()
}

/// Turns about the Y axis, counter-clockwise as seen from above. Quarter turns are exact.
#[unsafe(no_mangle)]
pub extern "C" fn uf_transform_turn(degrees: f32) -> UfTransform {
    Transform::turn(degrees).into()
}

/// Turns by a quaternion, which need not have length 1.
#[unsafe(no_mangle)]
pub extern "C" fn uf_transform_rotation(x: f32, y: f32, z: f32, w: f32) -> UfTransform {
    Transform::rotation([x, y, z, w]).into()
}

/// One transform followed by another.
#[unsafe(no_mangle)]
pub extern "C" fn uf_transform_then(first: UfTransform, next: UfTransform) -> UfTransform {
    Transform::from(first).then(next.into()).into()
}
