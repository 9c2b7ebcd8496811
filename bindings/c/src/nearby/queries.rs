//! Who is near, and who is seen.

use underfoot::nearby::{BoxId, Cone, Neighbor, Watcher};
use underfoot::{Effort, Layers};

use super::{UfBoxId, UfNearby};
use crate::bridge::{UfError, call, init};
use crate::space::UfFilter;
use crate::values::{UfAabb, UfLayers, UfRay, UfVec3};
use crate::world::{UfSpace, now};

/// A box, and how far away it is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfNeighbor {
    /// The box.
    pub id: UfBoxId,
    /// World units to its nearest point, or along a ray to where that enters it.
    pub distance: f32,
}

impl From<Neighbor> for UfNeighbor {
    fn from(found: Neighbor) -> Self {
        Self { id: found.id.to_bits(), distance: found.distance }
    }
}

/// Two boxes that share a point.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfBoxPair {
    /// The lower id.
    pub first: UfBoxId,
    /// The higher id.
    pub second: UfBoxId,
}

/// What an eye takes in.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfCone {
    /// Its tip.
    pub eye: UfVec3,
    /// Where it faces, at any length but zero.
    pub facing: UfVec3,
    /// The degrees from that to its side, from 0 to 180.
    pub half_angle: f32,
    /// How far it reaches, in world units. It may be infinite.
    pub range: f32,
}

impl From<UfCone> for Cone {
    fn from(cone: UfCone) -> Self {
        Self::new(cone.eye, cone.facing, cone.half_angle, cone.range)
    }
}

/// What an eye looks for.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfWatcher {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// A bit for each layer of boxes that counts. By default all do.
    pub looking_for: UfLayers,
    /// How far up each box it looks, from 0 at the bottom to 1 at the top. The default is 0.5.
    pub aiming_at: f32,
    /// The watcher's own box, to leave out, or 0.
    pub own_box: UfBoxId,
}

impl Default for UfWatcher {
    fn default() -> Self {
        Self { struct_size: 0, looking_for: UfLayers::MAX, own_box: 0, aiming_at: 0.5 }
    }
}

/// Sets the defaults. `size` is `sizeof(UfWatcher)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_watcher_init(options: *mut UfWatcher, size: usize) -> UfError {
    init(options, size)
}

/// The boxes that have a point within `radius` of `at`, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_within(
    index: *const UfNearby,
    at: UfVec3,
    radius: f32,
    layers: UfLayers,
    ids: *mut UfBoxId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mut found = spare!(BoxId);
        shared!(index).0.within(at, radius, Layers::from_bits(layers), &mut found)?;
        buffer!(ids, capacity, count).fill(found.iter().map(|id| id.to_bits()))
    })
}

/// The boxes that share a point with `area`, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_in_box(
    index: *const UfNearby,
    area: UfAabb,
    layers: UfLayers,
    ids: *mut UfBoxId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mut found = spare!(BoxId);
        shared!(index).0.in_box(area.into(), Layers::from_bits(layers), &mut found)?;
        buffer!(ids, capacity, count).fill(found.iter().map(|id| id.to_bits()))
    })
}

/// The boxes that have a point in a cone, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_in_cone(
    index: *const UfNearby,
    cone: UfCone,
    layers: UfLayers,
    ids: *mut UfBoxId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mut found = spare!(BoxId);
        shared!(index).0.in_cone(cone.into(), Layers::from_bits(layers), &mut found)?;
        buffer!(ids, capacity, count).fill(found.iter().map(|id| id.to_bits()))
    })
}

/// Up to `most` boxes within a distance of `at`, nearest first. The distance may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_nearest(
    index: *const UfNearby,
    at: UfVec3,
    most: usize,
    within: f32,
    layers: UfLayers,
    neighbors: *mut UfNeighbor,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mut found = spare!(Neighbor);
        shared!(index).0.nearest(at, most, within, Layers::from_bits(layers), &mut found)?;
        buffer!(neighbors, capacity, count).copy(&found)
    })
}

/// The boxes that a ray touches, in the order that it enters them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_along_ray(
    index: *const UfNearby,
    ray: UfRay,
    layers: UfLayers,
    neighbors: *mut UfNeighbor,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mut found = spare!(Neighbor);
        shared!(index).0.along_ray(ray.into(), Layers::from_bits(layers), &mut found)?;
        buffer!(neighbors, capacity, count).copy(&found)
    })
}

/// The pairs of boxes that share a point, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_pairs(
    index: *const UfNearby,
    layers: UfLayers,
    pairs: *mut UfBoxPair,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mut found = spare!([BoxId; 2]);
        shared!(index).0.pairs(Layers::from_bits(layers), &mut found)?;
        let found = found.iter().map(|pair| pair.map(BoxId::to_bits));
        buffer!(pairs, capacity, count)
            .fill(found.map(|[first, second]| UfBoxPair { first, second }))
    })
}

/// The boxes that are in a cone and in its eye's sight, in order of id. Boxes do not hide each
/// other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_perceive(
    index: *const UfNearby,
    space: *const UfSpace,
    cone: UfCone,
    watcher: *const UfWatcher,
    filter: *const UfFilter,
    ids: *mut UfBoxId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let UfWatcher { looking_for, own_box, aiming_at, .. } = options!(watcher);
        let watcher = Watcher::new(cone.into())
            .looking_for(Layers::from_bits(looking_for))
            .with_own_box(BoxId::from_bits(own_box))
            .aiming_at(aiming_at);
        let (filter, mut seen) = (UfFilter::read(filter)?, spare!(Vec<BoxId>));
        shared!(index).0.perceive(&*now(space)?, &[watcher], &filter, &mut seen, Effort::new())?;
        buffer!(ids, capacity, count).fill(seen.iter().flatten().map(|id| id.to_bits()))
    })
}
