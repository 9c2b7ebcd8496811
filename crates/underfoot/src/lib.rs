//! A game's knowledge of space.

mod error;
pub mod geom;
mod traits;

pub mod voxel;

pub mod prop;

pub use error::{Error, ErrorKind, Result};
pub use geom::{Aabb, Cell, Ray, Transform, Vec3};
pub use traits::{Area, Layers, Traits};
