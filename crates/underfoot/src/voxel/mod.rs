//! Voxels: a palette grid with fills, queries, rays and a mesher.

mod brick;
mod cell_box;
mod changes;
mod chunks;
mod column;
mod cpu;
mod face;
mod fill;
mod grid;
mod leaf;
mod mask;
mod mesher;
mod options;
mod palette;
mod ray;
mod segment;
mod stored;
mod tree;

pub use face::Face;
pub use grid::VoxelGrid;
pub use mesher::{MeshOptions, Quad, Submesh, VoxelMesh};
pub use options::GridOptions;
pub use palette::{Block, BlockType};
pub use ray::VoxelHit;
