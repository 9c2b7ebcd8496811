//! Worlds whose rules are in cells: squares, hexes and boxes of voxels.

mod hex;
mod store;

pub use hex::{Hex, HexOffset, HexStyle};
pub use store::{CellGrid, CellPublisher, CellReader};
