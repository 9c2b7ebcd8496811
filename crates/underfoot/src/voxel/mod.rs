//! Palette voxel grids.
