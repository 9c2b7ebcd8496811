//! Optimal paths and reachability on grids, flat and in 3D.

mod edits;
mod growth;
mod map;
mod paths;
mod peer;

use anyhow::Result;

pub use self::growth::growth;
use crate::harness::Report;

pub fn run(report: &Report) -> Result<()> {
    paths::flat(report, "grid", 100.0, |_| {})?;
    paths::flat(report, "weighted", 10.0, map::Map::add_patches)?;
    edits::streams(report)?;
    edits::single_cells(report)?;
    paths::fly(report)
}
