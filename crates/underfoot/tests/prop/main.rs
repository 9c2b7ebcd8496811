//! Meshes, props, voxelising, the octree and picking, through the public API.

mod allocation;
mod cells;
mod octree;
mod oracle;
mod picking;
mod refusals;
