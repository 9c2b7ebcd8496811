//! The contents of a `.geomap`, for tools that write their own sectors.

use std::ffi::c_char;

use underfoot_formats::geo::{Entry, Manifest};

use crate::bridge::{UfError, call};
use crate::values::{UfAabb, nth};

/// The entries of a `.geomap`: for each sector an id, a file and a box.
pub struct UfManifest(Vec<Entry>);

/// A manifest with no entries yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_manifest_new(manifest: *mut *mut UfManifest) -> UfError {
    call(|| made!(manifest).set(UfManifest(Vec::new())))
}

/// The entries in the contents of a `.geomap`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_manifest_from_bytes(
    bytes: *const u8,
    byte_count: usize,
    manifest: *mut *mut UfManifest,
) -> UfError {
    call(|| {
        made!(manifest)
            .set(UfManifest(Manifest::from_bytes(list!(bytes, byte_count))?.entries().to_vec()))
    })
}

/// Adds an entry. Its file is named from the manifest's folder, and must not be outside that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_manifest_add(
    manifest: *mut UfManifest,
    id: *const c_char,
    file: *const c_char,
    bounds: UfAabb,
) -> UfError {
    call(|| {
        unique!(manifest).0.push(Entry::new(text!(id), text!(file), bounds.into())?);
        Ok(())
    })
}

/// Each entry's box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_manifest_bounds(
    manifest: *const UfManifest,
    boxes: *mut UfAabb,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(boxes, capacity, count).fill(shared!(manifest).0.iter().map(Entry::bounds)))
}

/// One entry's id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_manifest_id(
    manifest: *const UfManifest,
    index: usize,
    id: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(id, capacity, count).write(nth(shared!(manifest).0.iter(), index, "entry")?.id())
    })
}

/// One entry's file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_manifest_file(
    manifest: *const UfManifest,
    index: usize,
    file: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(file, capacity, count)
            .write(nth(shared!(manifest).0.iter(), index, "entry")?.file())
    })
}

/// The contents of a `.geomap` of these entries, of which there must be at least one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_manifest_to_bytes(
    manifest: *const UfManifest,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(bytes, capacity, count)
            .copy(&Manifest::new(shared!(manifest).0.clone())?.to_bytes())
    })
}
