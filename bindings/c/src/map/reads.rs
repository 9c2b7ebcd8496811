//! Looking things up on a map.

use std::ffi::c_char;

use underfoot::Space;
use underfoot::map::{Instance, Piece};

use super::{UfInstanceId, UfMapCell, UfMapRect, UfMapped, layer_of, read};
use crate::bridge::{Failure, UfError, call};
use crate::space::UfFilter;
use crate::values::{UfAabb, UfCell, UfRay, UfVec3};
use crate::world::{UfSpace, now, without_map};

/// The size of a map.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfMapInfo {
    /// Its columns.
    pub width: i32,
    /// Its rows.
    pub height: i32,
    /// Its layers.
    pub layer_count: u32,
}

/// One model over one or more cells of a layer.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfInstance {
    /// Its layer and anchor.
    pub id: UfInstanceId,
    /// The smallest rectangle round its cells.
    pub rect: UfMapRect,
    /// The box round it in world units, without its clearance.
    pub bounds: UfAabb,
    /// The game's own number for its piece, such as a tile's id.
    pub number: u32,
}

impl From<Instance<'_, Piece>> for UfInstance {
    fn from(instance: Instance<'_, Piece>) -> Self {
        Self {
            id: instance.id().into(),
            rect: instance.rect().into(),
            bounds: instance.bounds().into(),
            number: instance.value().number(),
        }
    }
}

/// Its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_info(map: *const UfMapped, info: *mut UfMapInfo) -> UfError {
    call(|| {
        read(map, |map| {
            let layer_count = map.layers().len() as u32;
            out!(info).set(UfMapInfo { width: map.width(), height: map.height(), layer_count })
        })
    })
}

/// The name of a layer, counted from 0 at the bottom.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_layer_name(
    map: *const UfMapped,
    layer: u32,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| read(map, |map| buffer!(name, capacity, count).write(layer_of(map, layer)?.name())))
}

/// A layer's instances.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_instances(
    map: *const UfMapped,
    layer: u32,
    instances: *mut UfInstance,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        read(map, |map| buffer!(instances, capacity, count).fill(layer_of(map, layer)?.instances()))
    })
}

/// The instance of a layer that covers a cell, if any does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_owner(
    map: *const UfMapped,
    layer: u32,
    cell: UfMapCell,
    instance: *mut UfInstance,
    found: *mut bool,
) -> UfError {
    call(|| {
        read(map, |map| {
            out!(instance).set_if(layer_of(map, layer)?.owner(cell.into()), out!(found))
        })
    })
}

/// The instance over a cell in the highest layer that has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_top(
    map: *const UfMapped,
    cell: UfMapCell,
    instance: *mut UfInstance,
    found: *mut bool,
) -> UfError {
    call(|| read(map, |map| out!(instance).set_if(map.top(cell.into()), out!(found))))
}

/// The world's y at the highest floor of a cell, unless that is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_surface(
    map: *const UfMapped,
    cell: UfMapCell,
    y: *mut f32,
    found: *mut bool,
) -> UfError {
    call(|| read(map, |map| out!(y).set_if(map.surface(cell.into()), out!(found))))
}

/// The name of an instance's piece: in a document, the word for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_piece_name(
    map: *const UfMapped,
    id: UfInstanceId,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let UfInstanceId { layer, anchor: UfMapCell { x, y } } = id;
        let missing =
            || Failure::new(UfError::NotFound, format!("layer {layer} has no anchor at {x},{y}"));
        read(map, |map| {
            buffer!(name, capacity, count)
                .write(map.instance(id.into()).ok_or_else(missing)?.value().name())
        })
    })
}

/// The boxes of a layer's stamps that have a tag or a name, latest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_landmarks(
    map: *const UfMapped,
    layer: u32,
    tag: *const c_char,
    rects: *mut UfMapRect,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        read(map, |map| {
            buffer!(rects, capacity, count)
                .fill(layer_of(map, layer)?.landmarks().rects(text!(tag)))
        })
    })
}

/// The cell over or under a point, inside the map or not. There is none for a point that is not
/// finite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_cell_at(
    map: *const UfMapped,
    point: UfVec3,
    cell: *mut UfMapCell,
    found: *mut bool,
) -> UfError {
    call(|| {
        read(map, |map| out!(cell).set_if(map.tiling().cell_at([point.x, point.z]), out!(found)))
    })
}

/// The centre of a cell in world units, on the map's plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_cell_center(
    map: *const UfMapped,
    cell: UfMapCell,
    center: *mut UfVec3,
) -> UfError {
    call(|| {
        read(map, |map| {
            let [x, z] = map.tiling().cell_center(cell.into());
            out!(center).set(UfVec3 { x, y: map.tiling().elevation(0.0), z })
        })
    })
}

/// A cell as the map's cell grid has it. They differ on hexes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_grid_cell(
    map: *const UfMapped,
    cell: UfMapCell,
    grid_cell: *mut UfCell,
) -> UfError {
    call(|| read(map, |map| out!(grid_cell).set(map.tiling().cell(cell.into()))))
}

/// The column and row of a cell of the map's cell grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_column_and_row(
    map: *const UfMapped,
    grid_cell: UfCell,
    cell: *mut UfMapCell,
) -> UfError {
    call(|| read(map, |map| out!(cell).set(map.tiling().column_and_row(grid_cell))))
}

/// The instance that a ray hits first in a world that was made from a map, unless it hits something
/// else or nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_instance_hit(
    space: *const UfSpace,
    ray: UfRay,
    filter: *const UfFilter,
    instance: *mut UfInstance,
    found: *mut bool,
) -> UfError {
    call(|| {
        let now = now(space)?;
        let map = now.both().map.as_ref().ok_or_else(without_map)?;
        let hit = map.raycast_with(ray.into(), &UfFilter::read(filter)?)?;
        out!(instance).set_if(hit.and_then(|hit| map.instance_hit(&hit)), out!(found))
    })
}
