//! The index of moving boxes.

mod interest;
mod queries;

use underfoot::nearby::{BoxId, Nearby};
use underfoot::{Aabb, Layers};

use crate::bridge::{Result, Spare, UfError, call};
use crate::values::{UfAabb, UfLayers};

/// A box in a nearby index. Ids are never 0, and never reused.
pub type UfBoxId = u64;

/// An index of moving boxes, of any sizes and anywhere. It needs no world. Each box has a bit for
/// each of the 32 layers that it is on, and a query counts only those on the layers that it is
/// given.
pub struct UfNearby(Nearby);

unsafe fn box_ids(ids: *const UfBoxId, count: usize) -> Result<Spare<BoxId>> {
    Ok(spare!(BoxId).holding(list!(ids, count).iter().map(|&id| BoxId::from_bits(id))))
}

/// A small number for keeping data on each box in an array. A removed box's number is given out
/// again.
#[unsafe(no_mangle)]
pub extern "C" fn uf_box_id_index(id: UfBoxId) -> usize {
    BoxId::from_bits(id).index()
}

/// An empty index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_new(index: *mut *mut UfNearby) -> UfError {
    call(|| made!(index).set(UfNearby(Nearby::new())))
}

/// How many boxes there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_len(index: *const UfNearby, count: *mut usize) -> UfError {
    call(|| out!(count).set(shared!(index).0.len()))
}

/// Whether a box has this id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_contains(
    index: *const UfNearby,
    id: UfBoxId,
    contained: *mut bool,
) -> UfError {
    call(|| out!(contained).set(shared!(index).0.contains(BoxId::from_bits(id))))
}

/// Where a box is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_bounds(
    index: *const UfNearby,
    id: UfBoxId,
    bounds: *mut UfAabb,
) -> UfError {
    call(|| out!(bounds).set(shared!(index).0.bounds(BoxId::from_bits(id))?))
}

/// Adds a box. A point is a box of no size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_insert(
    index: *mut UfNearby,
    bounds: UfAabb,
    layers: UfLayers,
    id: *mut UfBoxId,
) -> UfError {
    call(|| {
        out!(id).set(unique!(index).0.insert(bounds.into(), Layers::from_bits(layers))?.to_bits())
    })
}

/// Adds `count` boxes on the same layers, all or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_insert_all(
    index: *mut UfNearby,
    boxes: *const UfAabb,
    count: usize,
    layers: UfLayers,
    ids: *mut UfBoxId,
) -> UfError {
    call(|| {
        let (ids, mut added) = (buffer!(ids, count), spare!(BoxId));
        let (boxes, layers) = (list!(boxes as Aabb, count), [Layers::from_bits(layers)]);
        unique!(index).0.insert_all(boxes, &layers, &mut added)?;
        ids.fill(added.iter().map(|id| id.to_bits()))
    })
}

/// Moves or resizes a box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_update(
    index: *mut UfNearby,
    id: UfBoxId,
    bounds: UfAabb,
) -> UfError {
    call(|| Ok(unique!(index).0.update(BoxId::from_bits(id), bounds.into())?))
}

/// Moves or resizes `count` boxes, all or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_update_all(
    index: *mut UfNearby,
    ids: *const UfBoxId,
    boxes: *const UfAabb,
    count: usize,
) -> UfError {
    call(|| Ok(unique!(index).0.update_all(&box_ids(ids, count)?, list!(boxes as Aabb, count))?))
}

/// Puts a box on other layers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_set_layers(
    index: *mut UfNearby,
    id: UfBoxId,
    layers: UfLayers,
) -> UfError {
    call(|| Ok(unique!(index).0.set_layers(BoxId::from_bits(id), Layers::from_bits(layers))?))
}

/// Takes a box out. Its id is an error from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_remove(index: *mut UfNearby, id: UfBoxId) -> UfError {
    call(|| Ok(unique!(index).0.remove(BoxId::from_bits(id))?))
}

/// Takes out every box, and keeps the memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_nearby_clear(index: *mut UfNearby) -> UfError {
    call(|| {
        unique!(index).0.clear();
        Ok(())
    })
}
