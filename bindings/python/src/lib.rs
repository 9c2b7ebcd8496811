//! The native module of the Python package. The plain values that it takes and gives are Python's
//! own classes, in `python/underfoot`.

#![cfg(feature = "extension")]
#![allow(unexpected_cfgs, reason = "PyO3's macros name systems that our Rust does not know")]

mod bridge;
mod cells;
mod crowd;
mod files;
mod nearby;
mod props;
mod sectors;
mod voxels;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        cells::CellGrid,
        crowd::Crowd,
        files::{Scene, open, read},
        nearby::Nearby,
        props::{Mesh, Transform},
        sectors::{Cut, Geodata, SectorBake, Sectors, bake_input, cut},
        voxels::VoxelGrid,
        world::{Changes, Edit, Path, Snapshot, Space, World},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
