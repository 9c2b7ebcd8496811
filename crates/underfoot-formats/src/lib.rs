//! Readers and writers of level and model files for Underfoot.
//!
//! ```
//! use underfoot_formats::{Import, read_bytes};
//!
//! let floor = b"o Floor\nv 0 0 0\nv 0 0 400\nv 400 0 400\nv 400 0 0\nf 1 2 3 4\n";
//! let scene = read_bytes(floor, &Import::new().scale(0.01))?;
//! assert_eq!(scene.props()[0].name(), Some("Floor"));
//! assert_eq!(scene.triangle_count(), 2);
//! # Ok::<(), underfoot::Error>(())
//! ```
//!
//! Each format is a Cargo feature, and all are on by default.

#![warn(clippy::missing_errors_doc)]
// The readers share helpers, and any one reader needs only some of them.
#![cfg_attr(
    not(feature = "default"),
    allow(dead_code, unused_imports, unused_variables, unreachable_patterns)
)]

mod cells;
mod error;
mod format;
mod ground;
mod import;
mod instances;
// For Underfoot's own crates, like all that is hidden.
#[doc(hidden)]
pub mod io;
mod merge;
mod pieces;
mod read;
mod scene;
mod voxels;
mod weld;
mod write;

#[cfg(feature = "document")]
pub mod document;
#[cfg(feature = "fbx")]
mod fbx;
#[cfg(feature = "geo")]
pub mod geo;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "heightmap")]
mod heightmap;
#[cfg(any(feature = "heightmap", feature = "mask"))]
mod image;
#[cfg(any(feature = "document", feature = "gltf", feature = "tiled"))]
mod json;
#[cfg(feature = "movingai")]
pub mod movingai;
#[cfg(feature = "obj")]
mod obj;
#[cfg(any(feature = "document", feature = "tiled"))]
mod place;
#[cfg(feature = "polyanya")]
pub mod polyanya;
#[cfg(feature = "schem")]
mod schem;
#[cfg(feature = "stl")]
mod stl;
#[cfg(feature = "tiled")]
pub mod tiled;
#[cfg(feature = "vox")]
mod vox;
#[cfg(any(feature = "document", feature = "tiled"))]
mod xml;

pub use format::Format;
#[cfg(feature = "mask")]
pub use image::Image;
pub use import::{Choice, Import, Mirror, Node, Up};
pub use merge::merge;
#[doc(hidden)]
pub use read::read_named;
pub use read::{open, open_bytes, open_with, read, read_bytes};
pub use scene::Scene;
pub use write::{write, write_bytes};
