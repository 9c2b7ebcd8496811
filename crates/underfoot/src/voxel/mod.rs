//! Voxels: a palette grid with fills, queries, rays and a mesher.
//!
//! A [`VoxelGrid`] works alone, and is also what a world holds as its terrain or as a prop. Calls
//! that take a [`Cell`](crate::Cell) count in cells, and the rest are in world units.
//!
//! ```
//! use underfoot::voxel::{BlockType, MeshOptions, VoxelGrid};
//!
//! let mut grid = VoxelGrid::unbounded(1.0)?;
//! let stone = grid.add_block(BlockType::new("stone"))?;
//! grid.fill_box([0, 0, 0], [15, 3, 15], stone)?;
//! assert_eq!(grid.mesh(&MeshOptions::new())?.quad_count(), 6);
//! # Ok::<(), underfoot::Error>(())
//! ```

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
