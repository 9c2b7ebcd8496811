//! Instances grouped by model, to draw.

use std::ffi::c_char;

use underfoot::map::{DrawList, Rect};

use super::{UfInstanceId, UfMapRect, UfMapped, layer_of, read};
use crate::bridge::{UfError, call};
use crate::values::{UfAabb, nth};

/// Instances to draw, in a batch for each model. Keep one, and clear and fill it each frame.
pub struct UfDrawList(DrawList);

/// The cells over or under a box in world units, such as a camera's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_window(
    map: *const UfMapped,
    area: UfAabb,
    window: *mut UfMapRect,
) -> UfError {
    call(|| {
        let UfAabb { min, max } = area;
        read(map, |map| out!(window).set(map.window([min.x, min.z], [max.x, max.z])))
    })
}

/// An empty list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_draw_list_new(list: *mut *mut UfDrawList) -> UfError {
    call(|| made!(list).set(UfDrawList(DrawList::default())))
}

/// Empties it, and keeps its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_draw_list_clear(list: *mut UfDrawList) -> UfError {
    call(|| {
        unique!(list).0.clear();
        Ok(())
    })
}

/// Adds the instances of a layer that meet a window. The time follows the window, not the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_draw_list_add(
    list: *mut UfDrawList,
    map: *const UfMapped,
    layer: u32,
    window: UfMapRect,
) -> UfError {
    call(|| {
        let UfMapRect { x, y, w, h } = window;
        read(map, |map| {
            unique!(list).0.add(layer_of(map, layer)?, Some(Rect::new(x, y, w, h)));
            Ok(())
        })
    })
}

/// How many batches there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_draw_list_batch_count(
    list: *const UfDrawList,
    count: *mut usize,
) -> UfError {
    call(|| out!(count).set(shared!(list).0.batches().len()))
}

/// The key that a batch's instances share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_draw_list_model(
    list: *const UfDrawList,
    batch: usize,
    model: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(model, capacity, count)
            .write(nth(shared!(list).0.batches(), batch, "batch")?.model())
    })
}

/// A 4 x 4 matrix for each instance of a batch, as 16 floats, column by column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_draw_list_transforms(
    list: *const UfDrawList,
    batch: usize,
    floats: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(floats, capacity, count)
            .copy(nth(shared!(list).0.batches(), batch, "batch")?.floats())
    })
}

/// Whose each of those matrices is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_draw_list_instances(
    list: *const UfDrawList,
    batch: usize,
    ids: *mut UfInstanceId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(ids, capacity, count)
            .copy(nth(shared!(list).0.batches(), batch, "batch")?.instances())
    })
}
