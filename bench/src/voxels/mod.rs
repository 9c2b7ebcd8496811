//! Meshing, rays, voxelising and memory.

use anyhow::Result;

use crate::harness::Report;

pub fn run(_report: &Report) -> Result<()> {
    Ok(())
}

pub fn growth(_report: &Report) -> Result<()> {
    Ok(())
}
