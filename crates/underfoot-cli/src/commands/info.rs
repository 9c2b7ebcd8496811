//! `underfoot info`.

use std::path::Path;

use serde_json::json;
use underfoot::Result;
use underfoot::geodata::Sector;
use underfoot::voxel::VoxelGrid;
use underfoot_formats::{Format, Scene};

use super::sectors::listing;
use crate::args::Reading;
use crate::load::{Loader, Source};
use crate::report::{Report, counted, json_bounds, json_number, number, point};

/// How many names the text lists. The JSON has them all.
const NAMES_SHOWN: usize = 12;

pub fn info(path: &Path, reading: &Reading) -> Result<Report> {
    let mut loader = Loader::new(reading);
    let (scene, saved) = match loader.source(path)? {
        Source::Scene(scene) => (scene, None),
        Source::Saved(world) => (Scene::from(&world.snapshot()), Some(world)),
    };
    let of_world = if loader.sectors.is_some() { Format::GeoMap } else { Format::World };
    let format = scene.format().unwrap_or(of_world);
    let mut report = contents(&scene);
    report.lines.insert(0, format!("{}: {format}", path.display()));

    let mut names: Vec<&str> = scene.props().iter().filter_map(|prop| prop.name()).collect();
    if let Some(map) = scene.map() {
        // Its layers are what --skip takes, and there is a prop for each cell.
        names = map.layers().iter().map(|layer| layer.name()).collect();
    }
    names.sort_unstable();
    names.dedup();
    let palette = scene.voxels().into_iter().flat_map(VoxelGrid::palette);
    let blocks: Vec<&str> = palette.map(|(_, block)| block.name()).collect();
    for (label, names) in [("names", &names), ("blocks", &blocks)] {
        let shown: Vec<_> =
            names.iter().take(NAMES_SHOWN).map(|name| format!("{name:?}")).collect();
        match names.len() - shown.len() {
            _ if names.is_empty() => {}
            0 => report.lines.push(format!("  {label:8}{}", shown.join(", "))),
            more => report.lines.push(format!("  {label:8}{} and {more} more", shown.join(", "))),
        }
        report.json[label] = json!(names);
    }
    if let Some(world) = saved {
        report.lines.push(format!(
            "  baked   {} of cell {}",
            counted(world.tile_count(), "tile"),
            number(world.cell())
        ));
        report.json["links"] = json!(world.links().len());
        report.json["cell"] = json_number(world.cell());
        report.json["cell_height"] = json_number(world.cell_height());
    }
    report.json["format"] = json!(format.name());
    report.json["warnings"] = json!(loader.warnings);
    Ok(report)
}

/// The counts and bounds, as indented lines.
pub(super) fn contents(whole: &Scene) -> Report {
    // Baked sectors overlap, so they are counted as the level that they were cut from.
    let is_baked = |sector: &Sector| sector.ground().is_none_or(|it| it.as_world().is_some());
    let level = whole.sectors().iter().all(is_baked).then(|| whole.clone().with_sectors_as_props());
    let (level, (mut lines, sectors)) = (level.and_then(Result::ok), listing(whole.sectors()));
    let scene = level.as_ref().unwrap_or(whole);
    let (props, triangles) = (scene.props().len(), scene.triangle_count());
    let voxels = scene.voxels().map_or(0, VoxelGrid::solid_count);
    if props > 0 {
        lines.push(format!(
            "  meshes  {} in {}",
            counted(triangles, "triangle"),
            counted(props, "prop")
        ));
    }
    if let Some(grid) = scene.voxels() {
        lines.push(format!(
            "  voxels  {} of size {}",
            counted(voxels, "block"),
            number(grid.block_size())
        ));
    }
    let cells = scene.cells().map(|grid| {
        let (size, open) = (grid.size(), grid.walkable_count());
        let (width, text) = (grid.cell_size().x, counted(open, "open cell"));
        lines.push(format!(
            "  cells   {} x {} of size {}, with {text}",
            size.x,
            size.z,
            number(width)
        ));
        json!({ "size": size.to_array(), "open": open, "cell_size": json_number(width) })
    });
    let map = scene.map().map(|map| {
        let (size @ [width, height], layers) = ([map.width(), map.height()], map.layers().len());
        let instances: usize = map.layers().iter().map(|layer| layer.occupancy().len()).sum();
        let contents =
            format!("{} in {}", counted(instances, "instance"), counted(layers, "layer"));
        lines.push(format!("  map     {width} x {height}, with {contents}"));
        json!({ "size": size, "layers": layers, "instances": instances })
    });
    lines.push(scene.bounds().map_or("  empty".into(), |bounds| {
        let size = bounds.size().to_array().map(number).join(" x ");
        format!("  bounds  {} to {} ({size})", point(bounds.min), point(bounds.max))
    }));
    let json = json!({
        "props": props,
        "triangles": triangles,
        "voxels": voxels,
        "cells": cells,
        "map": map,
        "sectors": sectors,
        "block_size": scene.voxels().map(|grid| json_number(grid.block_size())),
        "bounds": json_bounds(scene.bounds()),
    });
    Report::new(lines, json)
}
