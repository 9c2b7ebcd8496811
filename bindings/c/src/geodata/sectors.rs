//! A world's sectors, and streaming them from their files.

use std::ffi::c_char;

use underfoot::geodata::Sector;
use underfoot::{Vec3, World};
use underfoot_formats::geo::{Sectors, bake_sectors};

use super::UfGeodata;
use crate::bridge::{Frozen, UfError, call};
use crate::effort::UfEffort;
use crate::values::{UfAabb, UfBool, UfVec3, nth};
use crate::world::{UfBake, UfChanges, UfEdit, UfImport, UfSpace, UfWorld, now};

/// The sector files of a `.geomap`, from which a world is streamed. It never changes.
pub struct UfSectors(Sectors);

impl Frozen for UfSectors {}

/// One sector of a world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfSectorInfo {
    /// The box that it owns.
    pub bounds: UfAabb,
    /// Whether it has its ground.
    pub loaded: UfBool,
}

/// The box and the state of a sector, counted from the oldest. `uf_space_info` has their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_sector(
    space: *const UfSpace,
    index: usize,
    info: *mut UfSectorInfo,
) -> UfError {
    call(|| {
        let sector = nth(now(space)?.sectors(), index, "sector")?;
        let (bounds, loaded) = (sector.bounds().into(), sector.ground().is_some().into());
        out!(info).set(UfSectorInfo { bounds, loaded })
    })
}

/// The name of a sector, counted from the oldest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_sector_name(
    space: *const UfSpace,
    index: usize,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(name, capacity, count).write(nth(now(space)?.sectors(), index, "sector")?.name())
    })
}

/// The name of the sector that owns a point, if any does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_sector_at(
    space: *const UfSpace,
    at: UfVec3,
    found: *mut bool,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let (found, name, now) = (out!(found), buffer!(name, capacity, count), now(space)?);
        let owner = now.sector_at(at);
        found.set(owner.is_some())?;
        name.write(owner.unwrap_or(""))
    })
}

/// Adds a sector that owns a box and is not loaded yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_add_sector(
    edit: *mut UfEdit,
    name: *const c_char,
    bounds: UfAabb,
) -> UfError {
    call(|| Ok(unique!(edit).world.add_sector(Sector::unloaded(text!(name), bounds.into()))?))
}

/// Takes a sector out, so that its box is empty and not merely unloaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_remove_sector(edit: *mut UfEdit, name: *const c_char) -> UfError {
    call(|| Ok(unique!(edit).world.remove_sector(text!(name))?))
}

/// Gives a sector its ground, in place of any that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_load_sector(
    edit: *mut UfEdit,
    name: *const c_char,
    ground: *const UfGeodata,
) -> UfError {
    call(|| Ok(unique!(edit).world.load_sector(text!(name), frozen!(ground).ground.clone())?))
}

/// Lets go of a sector's ground. Queries under way keep it until they end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_unload_sector(edit: *mut UfEdit, name: *const c_char) -> UfError {
    call(|| Ok(unique!(edit).world.unload_sector(text!(name))?))
}

/// Bakes a world again as sectors about `sector_size` wide, and writes them beside a `.geomap`.
/// Unchanged ones are skipped. Progress counts sectors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_bake_sectors(
    space: *const UfSpace,
    path: *const c_char,
    sector_size: f32,
    effort: *const UfEffort,
) -> UfError {
    call(|| {
        let (path, effort, cut) = (text!(path), options!(effort), now(space)?.cut(sector_size)?);
        Ok(bake_sectors(path, &cut, effort.get()).map(drop)?)
    })
}

/// Reads a `.geomap` and checks that its files are there, but loads none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_sectors_read(
    path: *const c_char,
    import: *const UfImport,
    sectors: *mut *mut UfSectors,
) -> UfError {
    call(|| {
        made!(sectors).set(UfSectors(Sectors::read_with(text!(path), &options!(import).get()?)?))
    })
}

/// The world of these sectors, with none loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_sectors_unloaded_world(
    sectors: *const UfSectors,
    bake: *const UfBake,
    world: *mut *mut UfWorld,
) -> UfError {
    call(|| {
        let (world, builder) = (made!(world), options!(bake).onto(World::builder()));
        world.set(UfWorld::new(frozen!(sectors).0.unloaded_world(builder)?, &[]))
    })
}

/// Reads one sector's ground, for `uf_edit_load_sector`. A loading thread can do this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_sectors_load(
    sectors: *const UfSectors,
    name: *const c_char,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| made!(ground).set(UfGeodata::new(frozen!(sectors).0.load(text!(name))?)))
}

/// Loads the sectors within `load_within` of any point in plan, and unloads those beyond
/// `unload_beyond` from all, in one edit. Its changes are NULL if there was nothing to do.
/// `changes` itself may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_sectors_keep_near(
    sectors: *const UfSectors,
    world: *mut UfWorld,
    points: *const UfVec3,
    count: usize,
    load_within: f32,
    unload_beyond: f32,
    changes: *mut *mut UfChanges,
) -> UfError {
    call(|| {
        let changes = if changes.is_null() { None } else { Some(made!(changes)) };
        let (sectors, points) = (&frozen!(sectors).0, list!(points as Vec3, count));
        let done = frozen!(world)
            .change_plain(|world| sectors.keep_near(world, points, load_within, unload_beyond))?;
        changes.zip(done).map_or(Ok(()), |(changes, done)| changes.set(UfChanges(done)))
    })
}
