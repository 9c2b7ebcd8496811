//! Authored maps: worked examples, and generated maps against slow and obvious rules.

#[allow(dead_code, reason = "its `main` only prints")]
#[path = "../../examples/bridge.rs"]
mod bridge;
mod drawing;
mod layers;
mod layouts;
mod refusals;
#[path = "../common/seeds.rs"]
mod seeds;
mod styles;
mod worlds;

use fastrand::Rng;
use underfoot::Traits;
use underfoot::cell::HexOffset;
use underfoot::map::{Grid, Map, MapCell, Piece, Span, Stamp, Style, Tiling};

/// The rows that a stamp paints, with spaces between them and `.` for an empty cell.
fn picture(width: i32, height: i32, stamp: &Stamp<char>) -> String {
    let mut grid = Grid::new(width, height).unwrap();
    stamp.paint(&mut grid).unwrap();
    let row = |y| (0..width).map(|x| grid.get([x, y]).unwrap_or(&'.')).collect::<String>();
    (0..height).map(row).collect::<Vec<_>>().join(" ")
}

fn block<T: Clone + Send + Sync + 'static>(width: i32, height: i32, value: T) -> Stamp<T> {
    Stamp::new(width, height).with(Style::fill(value))
}

fn any_tiling(rng: &mut Rng) -> Tiling {
    use HexOffset::*;
    let size = [1.0, 0.5, 1.7, 3.0][rng.usize(..4)];
    let offset = [OddRows, EvenRows, OddColumns, EvenColumns][rng.usize(..4)];
    let tiling = if rng.bool() { Tiling::squares(size) } else { Tiling::hexes(offset, size) };
    tiling.at([(); 3].map(|()| f32::from(rng.i8(-50..50)) * 0.3)).level(1.0)
}

/// Floors, walls, spans, arches, water, smoke and flat roads. No two heights differ by just a step.
fn any_piece(rng: &mut Rng, tiling: &Tiling) -> Piece {
    let piece = match rng.u8(..10) {
        0 => Piece::new("wall").with_height(2.25),
        1 => Piece::new("arch").with_height(3.0).with_clearance(2.625),
        2 => Piece::new("water").with_height(0.375).with_traits(Traits::PASSABLE),
        3 => Piece::new("smoke").with_height(1.5).with_traits(Traits::SMOKE),
        4 => Piece::new("road").with_height(0.0),
        _ => Piece::new("earth").with_height(0.375),
    };
    let span = match tiling.hex_offset() {
        Some(_) => Span::Radius(rng.i32(1..3)),
        None => Span::Rect(rng.i32(1..5), rng.i32(1..5)),
    };
    let piece = piece.with_cost([1.0, 1.0, 2.0, 3.5][rng.usize(..4)]);
    if rng.u8(..8) == 0 { piece.with_span(span) } else { piece }
}

fn any_cell(rng: &mut Rng, [width, height]: [i32; 2]) -> [i32; 2] {
    [rng.i32(0..width), rng.i32(0..height)]
}

/// Three layers, which get sparser on the way up.
fn any_map(rng: &mut Rng, size: [i32; 2]) -> Map<Piece> {
    let tiling = any_tiling(rng);
    let mut builder = Map::builder(size[0], size[1]).tiling(tiling);
    for name in ["low", "middle", "a/b c"] {
        builder = builder.layer(name, Stamp::canvas());
    }
    let mut map = builder.build().unwrap();
    for (layer, tenths) in [30, 4, 1].into_iter().enumerate() {
        for _ in 0..size[0] * size[1] * tenths / 10 {
            let piece = any_piece(rng, &tiling);
            if layer > 0 || piece.model() == "earth" || rng.u8(..4) == 0 {
                map.place(layer, any_cell(rng, size), piece).ok();
            }
        }
    }
    map
}

/// The same cells built anew, in a map that may be larger.
fn rebuilt(map: &Map<Piece>, [width, height]: [i32; 2]) -> Map<Piece> {
    let mut builder = Map::builder(width, height).tiling(*map.tiling());
    for layer in map.layers() {
        let mut grid = Grid::new(width, height).unwrap();
        layer.grid().iter().for_each(|(cell, piece)| grid.set(cell, piece.clone()).unwrap());
        builder = builder.grid(layer.name(), grid);
    }
    builder.build().unwrap()
}
