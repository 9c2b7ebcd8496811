//! The game's kinds of cell, and its maps.

use underfoot::Traits;
use underfoot::cell::HexOffset;
use underfoot::map::{Map, Piece, Span};
use underfoot_formats::document::{Document, Surface};

use crate::Result;

/// A wall with a gate one cell wide and a barricade two wide, which carries a banner.
pub const FORT: &str = "map 24 16 {
    element spawn 2 2; element objective 2 2
    layer ground { fill grass; fillRect 4 0 2 16 marsh }
    layer walls {
        fillRect 12 0 1 3 wall; fillRect 12 4 1 6 wall; fillRect 12 12 1 4 wall
        set 12 10 barricade
        fillRect 9 6 1 3 hedge
        spawn x=1 y=7; objective x=20 y=7
    }
    layer things { set 12 10 banner }
}";

/// Hexes, with a wood in the middle.
pub const FIELD: &str = "map 41 41 {
    layer ground { fill grass }
    layer trees { fillRect 26 18 2 5 wood }
}";

pub fn surface() -> Result<Surface<Piece>> {
    let piece = |name, height| Piece::new(name).with_height(height);
    let pieces = [
        piece("grass", 0.5),
        piece("marsh", 0.5).with_cost(2.0),
        piece("wall", 3.0),
        piece("hedge", 1.0),
        piece("barricade", 3.0).with_span(Span::Rect(1, 2)),
        piece("banner", 2.0).with_traits(Traits::PASSABLE),
        piece("wood", 2.0).with_traits(Traits::SMOKE).with_cost(2.0),
    ];
    let words = pieces.iter().fold(Surface::builder(), |all, it| all.word(it.name(), it.clone()));
    Ok(words.build()?)
}

pub fn on_squares(text: &str) -> Result<Map<Piece>> {
    Ok(Document::build(text, &surface()?)?.into_map())
}

pub fn on_hexes(text: &str) -> Result<Map<Piece>> {
    Ok(Document::build(text, &surface()?.on_hexes(HexOffset::OddRows))?.into_map())
}
