//! What one observer knows of.

use underfoot::Layers;
use underfoot::nearby::Interest;

use super::{UfBoxId, UfNearby, box_ids};
use crate::bridge::{UfError, call};
use crate::values::{UfLayers, UfVec3};

/// The boxes that one observer knows of, and how they changed at the last update.
pub struct UfInterest(Interest);

/// A set with no members.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_interest_new(interest: *mut *mut UfInterest) -> UfError {
    call(|| made!(interest).set(UfInterest(Interest::new())))
}

/// Makes these the members. Order and repeats do not matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_interest_update(
    interest: *mut UfInterest,
    ids: *const UfBoxId,
    count: usize,
) -> UfError {
    call(|| {
        unique!(interest).0.update(&box_ids(ids, count)?);
        Ok(())
    })
}

/// Makes the members those within `enter` of `at`, and those already members that are still within
/// `leave`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_interest_update_within(
    interest: *mut UfInterest,
    index: *const UfNearby,
    at: UfVec3,
    enter: f32,
    leave: f32,
    layers: UfLayers,
) -> UfError {
    call(|| {
        let (index, layers) = (shared!(index), Layers::from_bits(layers));
        Ok(unique!(interest).0.update_within(&index.0, at, enter, leave, layers)?)
    })
}

/// The members, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_interest_members(
    interest: *const UfInterest,
    ids: *mut UfBoxId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(ids, capacity, count)
            .fill(shared!(interest).0.members().iter().map(|id| id.to_bits()))
    })
}

/// Those that the last update added, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_interest_entered(
    interest: *const UfInterest,
    ids: *mut UfBoxId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(ids, capacity, count)
            .fill(shared!(interest).0.entered().iter().map(|id| id.to_bits()))
    })
}

/// Those that the last update dropped, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_interest_left(
    interest: *const UfInterest,
    ids: *mut UfBoxId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(ids, capacity, count).fill(shared!(interest).0.left().iter().map(|id| id.to_bits()))
    })
}
