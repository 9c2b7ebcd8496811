//! Authored maps, alone or in a world.

mod drawing;
mod making;
mod reads;
mod writes;

use std::ffi::c_void;

use underfoot::map::{InstanceId, Layer, Map, Piece, Rect};

pub use self::making::UfFooting;
use crate::bridge::{Result, downcast, mismatch};
use crate::values::nth;
use crate::world::{Current, UfEdit, without_map};

/// What has a map: a `UfMap` or the `UfEdit` of a world that was made from one, or for reading
/// alone such a world or its snapshot.
pub type UfMapped = c_void;

/// Layers of cells, each standing on those below it. It needs no world.
pub struct UfMap {
    map: Map<Piece>,
    warnings: String,
}

/// A cell of a map.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfMapCell {
    /// Its column, along the world's X.
    pub x: i32,
    /// Its row, along the world's Z.
    pub y: i32,
}

/// A rectangle of a map's cells.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfMapRect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub w: i32,
    /// The number of rows.
    pub h: i32,
}

/// An instance on a map. It stays the same while the instance settles.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfInstanceId {
    /// Its layer, from 0 at the bottom.
    pub layer: u32,
    /// The cell that holds its piece.
    pub anchor: UfMapCell,
}

impl From<[i32; 2]> for UfMapCell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<UfMapCell> for [i32; 2] {
    fn from(cell: UfMapCell) -> Self {
        [cell.x, cell.y]
    }
}

impl From<Rect> for UfMapRect {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { x, y, w, h }
    }
}

impl From<InstanceId> for UfInstanceId {
    fn from(id: InstanceId) -> Self {
        Self { layer: id.layer() as u32, anchor: id.anchor().into() }
    }
}

impl From<UfInstanceId> for InstanceId {
    fn from(id: UfInstanceId) -> Self {
        Self::new(id.layer as usize, id.anchor.into())
    }
}

pub unsafe fn read<T>(
    map: *const UfMapped,
    read: impl FnOnce(&Map<Piece>) -> Result<T>,
) -> Result<T> {
    if let Some(map) = downcast::<UfMap>(map) {
        read(&shared!(map).map)
    } else if let Some(now) = Current::of(map)? {
        read(now.both().map.as_ref().ok_or_else(without_map)?.map())
    } else if let Some(edit) = downcast::<UfEdit>(map) {
        read(shared!(edit).map.as_ref().ok_or_else(without_map)?)
    } else {
        Err(mismatch(map, "map", "UfMap, UfEdit, UfWorld or UfSnapshot"))
    }
}

fn layer_of(map: &Map<Piece>, index: u32) -> Result<&Layer<Piece>> {
    nth(map.layers().iter(), index as usize, "layer")
}
