//! The voxel grid, against a plain map and other code too simple to be wrong.

mod edits;
mod meshing;
mod model;
mod rays;
mod refusals;
mod sweeps;
