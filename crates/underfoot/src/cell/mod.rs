//! Worlds whose rules are in cells: squares, hexes and boxes of voxels.
//!
//! A [`CellGrid`] needs no world and can be edited at any time. It gives optimal paths, ranges and
//! fields for some [`Moves`], and lines of sight and fields of view.
//!
//! ```
//! use underfoot::cell::{CellGrid, Moves};
//!
//! let mut grid = CellGrid::new([8, 1, 8])?;
//! grid.fill_box([4, 0, 0], [4, 0, 6], true)?;
//! assert_eq!(grid.path([0, 0, 0], [7, 0, 0], &Moves::four())?.cost(), 21.0);
//! # Ok::<(), underfoot::Error>(())
//! ```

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
