//! Placing and removing instances.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use underfoot::Traits;
use underfoot::map::{InstanceId, Map, Piece, Span};

use super::{UfInstanceId, UfMap, UfMapped};
use crate::bridge::{Result, UfError, call, downcast, init, invalid, mismatch};
use crate::values::{UfBool, UfLayers, UfStops, UfVec3, traits};
use crate::world::{UfEdit, without_map};

/// What an instance is. Heights are in the map's levels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfPiece {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// On squares, the columns that it covers from its anchor on. The default is 1.
    pub columns: i32,
    /// The rows likewise.
    pub rows: i32,
    /// On hexes, how many steps from its anchor it covers. The default is 0.
    pub radius: i32,
    /// How far it lifts the layers above. The default is 1, and at 0 it is a flat floor.
    pub height: f32,
    /// How much of that is open space beneath it, as under a bridge.
    pub clearance: f32,
    /// The cost of walking on it or, if it stops no body, through it. The default is 1.
    pub cost: f32,
    /// What it stops.
    pub stops: MaybeUninit<UfStops>,
    /// A bit for each layer of rays that it is on. The default is 1.
    pub layers: UfLayers,
    /// The kind of ground that it makes, from 0 to 255.
    pub area: u32,
    /// The size at which its model was made. The default is 1 by 1 by 1.
    pub model_size: UfVec3,
    /// How far its model is turned, in degrees counter-clockwise from above.
    pub turn: f32,
    /// Whether its model is mirrored in X before it is turned.
    pub mirror: UfBool,
    /// A number of the game's own.
    pub number: u32,
    /// The key by which it is drawn, if that is not its name.
    pub model: *const c_char,
}

impl Default for UfPiece {
    fn default() -> Self {
        Self {
            struct_size: 0,
            columns: 1,
            rows: 1,
            radius: 0,
            height: 1.0,
            clearance: 0.0,
            cost: 1.0,
            stops: MaybeUninit::new(UfStops::Default),
            layers: 1,
            area: 0,
            model_size: UfVec3 { x: 1.0, y: 1.0, z: 1.0 },
            turn: 0.0,
            mirror: 0,
            number: 0,
            model: std::ptr::null(),
        }
    }
}

impl UfPiece {
    unsafe fn named(self, name: &str) -> Result<Piece> {
        let span = match (self.columns, self.rows, self.radius) {
            (1, 1, 0) => Span::One,
            (columns, rows, 0) => Span::Rect(columns, rows),
            (1, 1, radius) => Span::Radius(radius),
            _ => {
                return Err(invalid(
                    "a piece has a radius, or columns and rows, but not both".into(),
                ));
            }
        };
        let piece = Piece::new(name)
            .with_span(span)
            .with_height(self.height)
            .with_clearance(self.clearance)
            .with_cost(self.cost)
            .with_traits(traits(Traits::SOLID, self.stops, self.layers, self.area)?)
            .with_model_size(self.model_size)
            .with_turn(self.turn)
            .with_mirror(self.mirror != 0)
            .with_number(self.number);
        let model = self.model;
        Ok(if model.is_null() { piece } else { piece.with_model(text!(model)) })
    }
}

/// Sets the defaults. `size` is `sizeof(UfPiece)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_piece_init(options: *mut UfPiece, size: usize) -> UfError {
    init(options, size)
}

unsafe fn write(map: *mut UfMapped, id: InstanceId, piece: Option<Piece>) -> Result {
    let apply = |map: &mut Map<Piece>| match &piece {
        Some(piece) => map.place(id.layer(), id.anchor(), piece.clone()),
        None => map.remove(id),
    };
    if let Some(map) = downcast::<UfMap>(map) {
        apply(&mut unique!(map).map)?;
    } else if let Some(edit) = downcast::<UfEdit>(map) {
        let mut edit = unique!(edit);
        apply(edit.map.as_mut().ok_or_else(without_map)?)?;
        edit.map_writes.push((id, piece));
    } else {
        return Err(mismatch(map, "map", "UfMap or UfEdit, to be changed"));
    }
    Ok(())
}

/// Anchors an instance of a piece at a cell of a layer, in place of any that is anchored there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_place(
    map: *mut UfMapped,
    id: UfInstanceId,
    name: *const c_char,
    piece: *const UfPiece,
) -> UfError {
    call(|| write(map, id.into(), Some(options!(piece).named(text!(name))?)))
}

/// Takes an instance out. What stood on it settles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_remove(map: *mut UfMapped, id: UfInstanceId) -> UfError {
    call(|| write(map, id.into(), None))
}
