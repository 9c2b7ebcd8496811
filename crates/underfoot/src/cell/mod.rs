//! Worlds whose rules are in cells: squares, hexes and boxes of voxels.

mod board;
mod copying;
mod field;
mod hex;
mod journey;
mod mask;
pub(crate) mod moves;
mod path;
mod queries;
mod range;
pub(crate) mod search;
mod sight;
pub(crate) mod store;
mod tree;

pub use field::CellField;
pub use hex::{Hex, HexOffset, HexStyle};
pub use journey::CellSearch;
pub use mask::Mask;
pub use moves::Moves;
pub use path::CellPath;
pub use range::CellRange;
pub use sight::{Blocker, FieldOfView};
pub use store::{CellGrid, CellPublisher, CellReader};
