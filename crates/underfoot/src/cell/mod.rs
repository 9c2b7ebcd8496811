//! Worlds whose rules are in cells: squares, hexes and boxes of voxels.

mod hex;

pub use hex::{Hex, HexOffset, HexStyle};
