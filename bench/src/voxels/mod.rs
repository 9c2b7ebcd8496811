//! Meshing, rays, voxelising and memory.

mod large;
mod mesh;
mod plain;
mod rays;
mod scenes;
mod voxelise;

use anyhow::{Result, ensure};

use self::scenes::Scene;
use crate::harness::{Report, memory};

/// The terrain and every `.vox` file.
fn each_scene(report: &Report, mut visit: impl FnMut(&Scene) -> Result<()>) -> Result<()> {
    if report.wants_input("terrain") {
        visit(&Scene::terrain([248, 124, 248]))?;
    }
    let names = Scene::file_names()?;
    let mut wanted = names.iter().filter(|name| report.wants_input(name));
    wanted.try_for_each(|name| visit(&Scene::file(name)?))
}

pub fn run(report: &Report) -> Result<()> {
    if let Some(mut case) = report.case("mesh", "binary-greedy-meshing", 2.0) {
        each_scene(report, |scene| {
            let [ours, theirs] = mesh::race(&mut case, scene)?;
            ensure!(ours * 100 <= theirs * 101, "{}: {ours} quads against {theirs}", scene.name);
            Ok(())
        })?;
        case.finish();
    }
    rays::run(report)?;
    voxelise::run(report)?;
    if let Some(mut case) = report.case("memory", "flat-bytes", 5.0) {
        each_scene(report, |scene| {
            let (used, grid) = memory(|| scene.grid(32));
            ensure!(grid?.solid_count() == scene.solid_cells().count() as u64, "cells were lost");
            case.bytes(&scene.name, [used.held, scene.cells.len() as f64], "palette included");
            Ok(())
        })?;
        case.finish();
    }
    Ok(())
}

pub fn growth(report: &Report) -> Result<()> {
    if report.wants("largest") {
        large::largest(report)?;
    }
    large::growth(report)
}
