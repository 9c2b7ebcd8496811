//! Worlds whose rules are in cells: squares, hexes and boxes of voxels.

mod hex;
mod mask;
mod sight;
mod store;

pub use hex::{Hex, HexOffset, HexStyle};
pub use mask::Mask;
pub use sight::{Blocker, FieldOfView};
pub use store::{CellGrid, CellPublisher, CellReader};
