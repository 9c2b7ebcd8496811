//! Authored maps: a 3D level from layers of 2D cells, each with a height.
//!
//! [`Stamp`]s paint the layers of a [`Map`]. A [`DrawList`] gives its instances' transforms, and a
//! [`MapWorld`] answers every query of a world on it.
//!
//! ```
//! use underfoot::map::{Map, Piece, Stamp, Style};
//!
//! let (grass, wall) = (Piece::new("grass").with_height(0.5), Piece::new("wall").with_height(2.0));
//! let hut = Stamp::new(4, 3).with(Style::border(wall)).tagged("hut");
//! let map = Map::builder(32, 32)
//!     .layer("ground", Stamp::canvas().with(Style::fill(grass)))
//!     .layer("huts", Stamp::scatter(7, vec![hut; 5]))
//!     .build()?;
//!
//! let first = map.layers()[1].landmarks().rects("hut").last().unwrap();
//! assert_eq!(map.surface([first.x, first.y]), Some(2.5));
//! # Ok::<(), underfoot::Error>(())
//! ```

mod bits;
mod builder;
mod cell;
mod draw;
mod flow;
mod grid;
mod instance;
mod landmarks;
mod layer;
mod occupancy;
mod piece;
mod plane;
mod problem;
mod rect;
mod stack;
mod tiling;
mod world;

pub use builder::{MAX_LAYERS, MapBuilder};
pub use cell::{MapCell, Span};
pub use draw::{Batch, DrawList};
pub use flow::{Align, Brush, Insets, Line, MAX_DEPTH, Side, Stamp, Style, Track, Tracks};
pub use grid::{Grid, MAX_CELLS, MAX_SIDE};
pub use instance::{Instance, InstanceId};
pub use landmarks::{Landmark, Landmarks};
pub use layer::Layer;
pub use occupancy::Occupancy;
pub use piece::Piece;
pub use problem::Problem;
pub use rect::Rect;
pub use stack::Map;
pub use tiling::Tiling;
pub use world::{Footing, MapEdit, MapSnapshot, MapWorld};
