//! A tile's id and its flips.

use underfoot::map::Piece;

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const THIRD_OF_A_TURN: u32 = 1 << 28;

/// A placed tile, as Tiled stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(pub(super) u32);

impl Tile {
    /// The tile that a cell of a [`TiledMap`](super::TiledMap) was made from.
    pub fn of(piece: &Piece) -> Self {
        Self(piece.number())
    }

    /// Its global id, from 1, without the flags.
    pub fn id(self) -> u32 {
        self.0 & !(HORIZONTAL | VERTICAL | DIAGONAL | THIRD_OF_A_TURN)
    }

    /// Whether it is flipped or turned in any way. Its cell's turn and mirroring say how.
    pub fn is_flipped(self) -> bool {
        self.0 != self.id()
    }

    /// The id with Tiled's four flags in its top bits.
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Its flips as a mirroring of X and then a turn, in degrees anticlockwise from above.
    pub(super) fn pose(self, is_hex: bool) -> (bool, f32) {
        let has = |flag: u32| self.0 & flag != 0;
        // On squares the diagonal flip comes first. On hexes that flag is a turn, and comes last.
        let (mut mirrored, mut clockwise) =
            if has(DIAGONAL) && !is_hex { (true, 270) } else { (false, 0) };
        for (flag, half_turns) in [(HORIZONTAL, 0), (VERTICAL, 180)] {
            if has(flag) {
                (mirrored, clockwise) = (!mirrored, half_turns - clockwise);
            }
        }
        if is_hex {
            clockwise += 60 * i32::from(has(DIAGONAL)) + 120 * i32::from(has(THIRD_OF_A_TURN));
        }
        (mirrored, (-clockwise).rem_euclid(360) as f32)
    }
}
