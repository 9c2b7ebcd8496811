//! Voxels: a palette grid with fills, queries, rays and a mesher.

mod brick;
mod bulk;
mod cell_box;
mod changes;
mod chunks;
mod column;
pub(crate) mod cpu;
mod entry;
mod face;
mod fill;
mod grid;
mod indexed;
mod leaf;
mod mask;
mod mesher;
mod options;
mod palette;
mod paste;
mod query;
mod ray;
mod segment;
mod shape;
mod stored;
mod sweep;
mod terrain;
#[cfg(test)]
mod tests;
mod tree;

pub use face::Face;
pub use grid::VoxelGrid;
pub use mesher::{MeshOptions, Quad, Submesh, VoxelMesh};
pub use options::GridOptions;
pub use palette::{Block, BlockType};
pub use paste::{Axis, PasteOptions};
pub use ray::VoxelHit;
pub use sweep::SweepHit;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/voxels.md")]
struct Manual;
