//! Paths on navmeshes and layered grids, and long routes.

mod long;
mod meshes;
mod scale;
mod storeys;

use anyhow::Result;

use crate::harness::{Case, Report};

type Race = fn(&mut Case, &Report) -> Result<()>;

/// Each case, with its peer and the ratio to reach.
const RACES: [(&str, &str, f64, Race); 4] = [
    ("exact", "polyanya", 4.0, meshes::exact),
    ("corridor", "detour", 2.0, meshes::corridor),
    ("long", "detour", 5.0, long::race),
    ("storeys", "pathfinding", 30.0, storeys::race),
];

pub fn run(report: &Report) -> Result<()> {
    for (name, peer, target, race) in RACES {
        let Some(mut case) = report.case(name, peer, target) else { continue };
        race(&mut case, report)?;
        case.finish();
    }
    if report.wants("memory") {
        scale::loaded(report)?;
    }
    if report.wants("stream") {
        scale::streamed(report)?;
    }
    Ok(())
}

pub fn growth(report: &Report) -> Result<()> {
    meshes::growth(report)
}
