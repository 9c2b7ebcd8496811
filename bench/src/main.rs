//! Races Underfoot against its peers: one thread, the same input, runs interleaved.

// Each group uses its own part of the harness.
#![cfg_attr(not(all(feature = "levels", feature = "voxels")), allow(dead_code))]

#[cfg(feature = "cells")]
mod cells;
mod data;
#[cfg(feature = "geodata")]
mod geodata;
mod harness;
#[cfg(feature = "levels")]
mod levels;
#[cfg(feature = "maps")]
mod maps;
#[cfg(feature = "nearby")]
mod nearby;
#[cfg(feature = "voxels")]
mod voxels;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use crate::harness::Report;

/// Races Underfoot against its peers. A ratio is the peer's time over ours, so higher is better.
#[derive(Parser)]
struct Arguments {
    /// The cases to run
    group: Group,
    /// Print a line of JSON for each case instead of a table
    #[arg(long)]
    json: bool,
    /// Measure how time and memory grow with ten times the work, instead of racing
    #[arg(long)]
    growth: bool,
    /// Run only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Run only the inputs whose name contains this
    #[arg(long, value_name = "TEXT")]
    input: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Group {
    /// Bakes, paths, edits and rays on real levels
    #[cfg(feature = "levels")]
    Levels,
    /// Meshing, rays, voxelising and memory
    #[cfg(feature = "voxels")]
    Voxels,
    /// Optimal paths and reachability on grids, flat and in 3D
    #[cfg(feature = "cells")]
    Cells,
    /// The index of moving boxes
    #[cfg(feature = "nearby")]
    Nearby,
    /// Paths on navmeshes and layered grids, and long routes
    #[cfg(feature = "geodata")]
    Geodata,
    /// Building, drawing and editing authored maps of two sizes
    #[cfg(feature = "maps")]
    Maps,
}

fn main() -> ExitCode {
    let Arguments { group, json, growth, case, input } = Arguments::parse();
    let report = Report::new(json, case, input);
    let run = match (group, growth) {
        #[cfg(feature = "levels")]
        (Group::Levels, false) => levels::run,
        #[cfg(feature = "levels")]
        (Group::Levels, true) => levels::growth,
        #[cfg(feature = "voxels")]
        (Group::Voxels, false) => voxels::run,
        #[cfg(feature = "voxels")]
        (Group::Voxels, true) => voxels::growth,
        #[cfg(feature = "cells")]
        (Group::Cells, false) => cells::run,
        #[cfg(feature = "cells")]
        (Group::Cells, true) => cells::growth,
        #[cfg(feature = "nearby")]
        (Group::Nearby, false) => nearby::run,
        #[cfg(feature = "nearby")]
        (Group::Nearby, true) => nearby::growth,
        #[cfg(feature = "geodata")]
        (Group::Geodata, false) => geodata::run,
        #[cfg(feature = "geodata")]
        (Group::Geodata, true) => geodata::growth,
        #[cfg(feature = "maps")]
        (Group::Maps, _) => maps::growth,
    };
    match run(&report).and_then(|()| report.finish()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
