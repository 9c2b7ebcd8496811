//! Transactions, and what they changed.

use std::ffi::c_char;

use underfoot::map::{InstanceId, Map, MapSnapshot, Piece};
use underfoot::prop::PropId;
use underfoot::{Changes, Edit, Snapshot};

use super::{UfProp, UfPropId, UfShape, UfWorld};
use crate::bridge::{Frozen, UfError, call, invalid};
use crate::effort::UfEffort;
use crate::space::UfPath;
use crate::values::{self, UfAabb, UfCell, UfTransform};

/// Changes that are being gathered, which nobody sees until they are committed. Freeing it abandons
/// them. The calls on voxels, cell grids and maps take it too, and change the world's.
pub struct UfEdit {
    pub world: Edit,
    /// The map with the writes so far, and those writes. No piece is a removal.
    pub map: Option<Map<Piece>>,
    pub map_writes: Vec<(InstanceId, Option<Piece>)>,
    before: Snapshot,
}

/// What one edit changed. It keeps the versions before and after in memory.
pub struct UfChanges(pub Changes);

impl Frozen for UfChanges {}

/// Starts an edit of the world as it is now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_begin_edit(
    world: *const UfWorld,
    edit: *mut *mut UfEdit,
) -> UfError {
    call(|| {
        let (edit, now) = (made!(edit), frozen!(world).now.load());
        let (world, before) = (now.world.fork().begin_edit(), now.world.clone());
        let map = now.map.as_ref().map(|map| map.map().clone());
        edit.set(UfEdit { world, map, map_writes: Vec::new(), before })
    })
}

/// Applies an edit whole, or not at all. It is refused if the world has changed since the edit
/// began, so an edit is committed once. It must still be freed. `changes` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_commit(
    world: *mut UfWorld,
    edit: *mut UfEdit,
    effort: *const UfEffort,
    changes: *mut *mut UfChanges,
) -> UfError {
    call(|| {
        let changes = if changes.is_null() { None } else { Some(made!(changes)) };
        let (edit, effort) = (unique!(edit), options!(effort).get());
        let done = frozen!(world).change(|now| {
            let Some(mut world) = now.map.as_ref().map(MapSnapshot::fork) else {
                let mut world = now.world.fork();
                let done = world.commit_with(edit.world.clone(), effort)?;
                return Ok((world.into(), done));
            };
            // Only the very same version has its voxels at the same address.
            if !std::ptr::eq(edit.before.voxels(), now.world.voxels()) {
                return Err(invalid("the world has changed since this edit began".into()));
            }
            let done = world.edit_with(effort, |both| {
                both.world().clone_from(&edit.world);
                edit.map_writes.iter().try_for_each(|(id, piece)| match piece {
                    Some(piece) => both.place(id.layer(), id.anchor(), piece.clone()),
                    None => both.remove(*id),
                })
            })?;
            Ok((world.into(), done))
        })?;
        changes.map_or(Ok(()), |changes| changes.set(UfChanges(done)))
    })
}

/// Adds a prop. If the edit is abandoned, its id may later be given to another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_add(
    edit: *mut UfEdit,
    shape: *const UfShape,
    prop: *const UfProp,
    id: *mut UfPropId,
) -> UfError {
    call(|| out!(id).set(unique!(edit).world.add(options!(prop).of(frozen!(shape))?)?.to_bits()))
}

/// Takes a prop out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_remove(edit: *mut UfEdit, id: UfPropId) -> UfError {
    call(|| Ok(unique!(edit).world.remove(PropId::from_bits(id)).map(drop)?))
}

/// Gives a prop a new transform in place of its old one. For a kinematic prop nothing is baked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_place(
    edit: *mut UfEdit,
    id: UfPropId,
    transform: UfTransform,
) -> UfError {
    call(|| Ok(unique!(edit).world.place(PropId::from_bits(id), transform.into())?))
}

/// Puts another prop under an id, for instance a door that now stops nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_replace(
    edit: *mut UfEdit,
    id: UfPropId,
    shape: *const UfShape,
    prop: *const UfProp,
) -> UfError {
    call(|| {
        let prop = options!(prop).of(frozen!(shape))?;
        Ok(unique!(edit).world.replace(PropId::from_bits(id), prop)?)
    })
}

/// Names an area, from 0 to 255, and sets its default cost. Costs multiply length, and those under
/// 1 count as 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_define_area(
    edit: *mut UfEdit,
    area: u32,
    name: *const c_char,
    cost: f32,
) -> UfError {
    call(|| Ok(unique!(edit).world.define_area(values::area(area)?, text!(name), cost)?))
}

/// Gives an area to the floors in a volume, now and after later edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_paint_area(
    edit: *mut UfEdit,
    volume: UfAabb,
    area: u32,
) -> UfError {
    call(|| Ok(unique!(edit).world.paint_area(volume.into(), values::area(area)?)?))
}

/// Gives a cost to the floors in a volume. It multiplies their area's cost, so 1 wipes it off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_edit_paint_cost(
    edit: *mut UfEdit,
    volume: UfAabb,
    cost: f32,
) -> UfError {
    call(|| Ok(unique!(edit).world.paint_cost(volume.into(), cost)?))
}

/// The sorted keys of exactly the voxel chunks whose mesh is now different.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_changes_chunks(
    changes: *const UfChanges,
    chunks: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(chunks, capacity, count).copy(frozen!(changes).0.chunks()))
}

/// Whether to ask again for a path that held before the edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_changes_affects(
    changes: *const UfChanges,
    path: *const UfPath,
    affected: *mut bool,
) -> UfError {
    call(|| out!(affected).set(frozen!(changes).0.affects(&shared!(path).0)))
}
