//! What the readers of authored maps share.

use underfoot::Result;
use underfoot::cell::HexOffset;
use underfoot::map::{MapCell, Piece, Tiling};

use crate::error::ensure;
use crate::io::checked_name;

pub(crate) const SQRT_3: f32 = 1.732_050_8;

/// Cells whose sides are `size` long, which is also the unit of height. A body that fits between
/// two squares then fits between two hexes.
pub(crate) fn tiling(hexes: Option<HexOffset>, size: f32) -> Tiling {
    hexes.map_or(Tiling::squares(size), |offset| Tiling::hexes(offset, SQRT_3 * size)).level(size)
}

/// Red, green, blue and alpha from `#rgb`, `#rrggbb` or `#rrggbbaa`.
pub(crate) fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#').chars().map(|it| Some(it.to_digit(16)? as u8));
    match digits.take(9).collect::<Option<Vec<u8>>>()?[..] {
        [r, g, b] => Some([17 * r, 17 * g, 17 * b, 255]),
        ref pairs if matches!(pairs.len(), 6 | 8) => {
            Some([0, 2, 4, 6].map(|n| pairs.get(n).map_or(255, |high| 16 * high + pairs[n + 1])))
        }
        _ => None,
    }
}

/// Refuses a piece where it is described, and not later where it is used.
pub(crate) fn check(piece: Piece) -> Result<Piece> {
    checked_name(piece.model())?;
    let measures =
        [("height", piece.height()), ("clearance", piece.clearance()), ("cost", piece.cost())];
    for (name, value) in measures {
        let is_usable = (0.0..=1e6).contains(&value);
        ensure!(is_usable, InvalidInput, "its `{name}` is {value}, but must be from 0 to 1e6");
    }
    ensure!(
        piece.clearance() <= piece.height(),
        InvalidInput,
        "its `clearance` is part of its `height`, so it cannot be more"
    );
    let has_size = piece.model_size().to_array().iter().all(|side| (1e-9..=1e9).contains(side));
    ensure!(has_size, InvalidInput, "each side of its `model_size` must be from 1e-9 to 1e9");
    Ok(piece)
}
