//! Bakes, paths, edits and rays on real levels.

mod rays;

use anyhow::Result;

use crate::data::{LEVELS, Level};
use crate::harness::Report;

pub fn run(report: &Report) -> Result<()> {
    let names = LEVELS.iter().map(|level| level.0).filter(|name| report.wants_input(name));
    let levels = names.map(Level::load).collect::<Result<Vec<_>>>()?;
    rays::race_parry(report, &levels)
}

pub fn growth(_report: &Report) -> Result<()> {
    Ok(())
}
