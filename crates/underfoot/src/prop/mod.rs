//! Placed triangle meshes, boxes and voxel grids, and the rays and sight lines that they stop.

mod mesh;
mod placed;
mod set;
mod shells;

pub use mesh::Mesh;
pub use placed::{Prop, Shape};
pub use set::PropId;
pub(crate) use set::Props;
