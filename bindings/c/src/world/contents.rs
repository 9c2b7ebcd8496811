//! What is in a world.

use std::ffi::c_char;

use underfoot::prop::PropId;

use super::{UfLinkId, UfPropId, UfSpace, now};
use crate::bridge::{UfError, call};
use crate::values::UfAabb;

/// Figures on one version of a world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfSpaceInfo {
    /// How many edits the world has had since it was built or loaded.
    pub version: u64,
    /// Roughly the memory that the baked tiles take.
    pub baked_bytes: u64,
    /// The memory in the cache that it shares with its forks.
    pub cached_bytes: u64,
    /// The width of the bake's columns, in world units.
    pub cell: f32,
    /// How many sectors it has, loaded or not.
    pub sector_count: u32,
}

/// Figures on the space as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_info(space: *const UfSpace, info: *mut UfSpaceInfo) -> UfError {
    call(|| {
        let now = now(space)?;
        out!(info).set(UfSpaceInfo {
            version: now.version(),
            baked_bytes: now.baked_bytes(),
            cached_bytes: now.cached_bytes() as u64,
            cell: now.cell(),
            sector_count: now.sectors().len() as u32,
        })
    })
}

/// The tight box of all voxels, props and loaded sectors, if there are any. It goes over them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_bounds(
    space: *const UfSpace,
    bounds: *mut UfAabb,
    found: *mut bool,
) -> UfError {
    call(|| out!(bounds).set_if(now(space)?.bounds(), out!(found)))
}

/// Every prop, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_props(
    space: *const UfSpace,
    ids: *mut UfPropId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(ids, capacity, count).fill(now(space)?.props().map(|(id, _)| id.to_bits())))
}

/// The oldest prop with a name, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_prop_named(
    space: *const UfSpace,
    name: *const c_char,
    id: *mut UfPropId,
) -> UfError {
    call(|| out!(id).set(now(space)?.prop_named(text!(name)).map_or(0, PropId::to_bits)))
}

/// A prop's name, which is empty if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_prop_name(
    space: *const UfSpace,
    id: UfPropId,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(name, capacity, count)
            .write(now(space)?.prop(PropId::from_bits(id))?.name().unwrap_or(""))
    })
}

/// Every link that was placed by hand, oldest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_links(
    space: *const UfSpace,
    ids: *mut UfLinkId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(ids, capacity, count).fill(now(space)?.links().map(|(id, _)| id.to_bits())))
}
