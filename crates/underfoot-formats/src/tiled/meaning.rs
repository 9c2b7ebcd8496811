//! What a tile's properties make of it.

use underfoot::map::Piece;
use underfoot::{Error, Result, Traits};

use super::schema::Properties;
use super::tile::Tile;
use super::tilesets::Tilesets;
use crate::error::error;
use crate::io::quoted;
use crate::pieces::{check, parse_colour};

/// How high a solid tile is unless it says, in cells.
const WALL_HEIGHT: f32 = 2.0;

/// The cell for `tile`. `inherited` are the properties of its layer and then of each group round it.
pub(super) fn piece(
    tile: Tile,
    inherited: &[&Properties],
    tilesets: &Tilesets,
    is_hex: bool,
) -> Result<Piece> {
    let known = tilesets.tile(tile.id());
    if let Some(why) = known.missing {
        return Err(Error::new(why.kind(), why.to_string()));
    }
    let sources = || known.own.into_iter().chain(inherited.iter().copied()).chain(known.of_tileset);
    let text = |name: &str| sources().find_map(|it| it.get(name)).filter(|it| !it.is_empty());
    let flag = |name| {
        typed(name, text(name), "true or false", |text| match &*text.to_ascii_lowercase() {
            "true" | "yes" | "1" => Some(true),
            "false" | "no" | "0" => Some(false),
            _ => None,
        })
    };
    let number = |name| typed(name, text(name), "a number", |text| text.parse::<f32>().ok());
    let colour = typed("color", text("color").or(text("colour")), "a colour", |text| {
        // Tiled puts alpha first.
        parse_colour(text)
            .map(|[a, r, g, b]| if text.len() > 7 { [r, g, b, a] } else { [a, r, g, b] })
    })?;

    let (height, solid) = (number("height")?, flag("solid")?);
    let solid = solid.unwrap_or(height.is_some_and(|height| height > 0.0));
    let (mirrored, turn) = tile.pose(is_hex);
    let piece = Piece::new(&tile.id().to_string())
        .with_number(tile.bits())
        .with_mirror(mirrored)
        .with_turn(turn)
        .with_height(height.unwrap_or(if solid { WALL_HEIGHT } else { 0.0 }))
        .with_clearance(number("clearance")?.unwrap_or(0.0))
        .with_cost(number("cost")?.unwrap_or(1.0))
        .with_traits(Traits::stopping(solid, flag("opaque")?.unwrap_or(solid)));
    let piece = text("model").or(known.class).into_iter().fold(piece, Piece::with_model);
    check(colour.into_iter().fold(piece, Piece::with_color))
}

fn typed<T>(
    name: &str,
    text: Option<&str>,
    wanted: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let refuse =
        |text| error!(InvalidInput, "its `{name}` is {}, but must be {wanted}", quoted(text));
    text.map(|text| parse(text.trim()).ok_or_else(|| refuse(text))).transpose()
}
