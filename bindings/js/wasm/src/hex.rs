//! Hex coordinates. Hex (q, r) is the cell `[q, 0, r]`.

use underfoot::Cell;
use underfoot::cell::{Hex, HexOffset, HexStyle};
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::failure::Result;
use crate::reply::{Answer, list, reply};

pub const STYLES: [(&str, HexStyle); 2] = [("pointy", HexStyle::Pointy), ("flat", HexStyle::Flat)];
pub const OFFSETS: [(&str, HexOffset); 4] = [
    ("odd_rows", HexOffset::OddRows),
    ("even_rows", HexOffset::EvenRows),
    ("odd_columns", HexOffset::OddColumns),
    ("even_columns", HexOffset::EvenColumns),
];

/// Each of these lists about three million hexes.
const MAX_RADIUS: u32 = 1024;
const MAX_LINE: u32 = 3 << 20;

fn read(arg: Arg) -> Result<Hex> {
    arg.cell().map(Hex::from)
}

fn read_radius(arg: Arg) -> Result<u32> {
    let radius = arg.whole().ok().filter(|&radius| radius <= MAX_RADIUS);
    radius.ok_or_else(|| arg.must_be(format_args!("a whole number from 0 to {MAX_RADIUS}")))
}

fn cells(hexes: impl Iterator<Item = Hex>) -> Answer {
    reply(hexes.map(Cell::from).collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn hex_distance(from: JsValue, to: JsValue) -> Answer {
    reply(read(arg!(from))?.distance(read(arg!(to))?))
}

#[wasm_bindgen]
pub fn hex_ring(center: JsValue, radius: JsValue) -> Answer {
    cells(read(arg!(center))?.ring(read_radius(arg!(radius))?))
}

#[wasm_bindgen]
pub fn hex_range(center: JsValue, radius: JsValue) -> Answer {
    cells(read(arg!(center))?.range(read_radius(arg!(radius))?))
}

#[wasm_bindgen]
pub fn hex_line(from: JsValue, to: JsValue) -> Answer {
    let (from, to) = (read(arg!(from))?, arg!(to));
    let end = Hex::from(to.cell()?);
    match from.distance(end) <= MAX_LINE {
        true => cells(from.line(end)),
        false => Err(to.refuse(format_args!("is over {MAX_LINE} hexes away"))),
    }
}

#[wasm_bindgen]
pub fn hex_from_offset(column: JsValue, row: JsValue, offset: JsValue) -> Answer {
    let (column, row) = (arg!(column).whole()?, arg!(row).whole()?);
    reply(Cell::from(Hex::from_offset(column, row, arg!(offset).choice(&OFFSETS)?)))
}

#[wasm_bindgen]
pub fn hex_to_offset(hex: JsValue, offset: JsValue) -> Answer {
    Ok(list(read(arg!(hex))?.to_offset(arg!(offset).choice(&OFFSETS)?)))
}
