//! `underfoot bake --sector-size`, and what is told of a world's sectors.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use underfoot::Result;
use underfoot::geodata::Sector;
use underfoot_formats::{Format, geo};

use super::check_output;
use crate::args::{BodyArgs, Reading};
use crate::load::{self, Inputs, Loader};
use crate::report::{Report, counted, json_bounds, json_number, number, point};

/// How many sectors the text lists. The JSON has them all.
const SECTORS_SHOWN: usize = 12;

pub fn bake_sectors(
    inputs: &[PathBuf],
    output: &Path,
    size: f32,
    body: &BodyArgs,
    reading: &Reading,
) -> Result<Report> {
    let names = ".geomap, as --sector-size writes a manifest";
    let spared = Inputs::new(inputs, reading);
    check_output(output, &[Format::GeoMap], names, &spared)?;
    let mut loader = Loader::new(reading);
    let cut = loader.cut(inputs, size, body)?;
    spared.check_spared_by_sectors(output, cut.sectors())?;
    let done = geo::bake_sectors(output, &cut, load::effort("Baking sectors"))?;
    for file in &done.stale {
        loader.warn(file, "it is named like a sector, but is not one of this level's");
    }
    let (size, baked, skipped) = (cut.sector_size(), done.baked.len(), done.skipped.len());
    let mut lines = vec![
        format!("Wrote {}", output.display()),
        format!("  {} of size {}", counted(baked + skipped, "sector"), number(size)),
        format!("  {baked} baked and {skipped} unchanged"),
    ];
    lines.extend(done.removed.iter().map(|file| format!("  removed {}", file.display())));
    let json = json!({
        "file": output.to_string_lossy(),
        "sector_size": json_number(size),
        "cell": json_number(cut.frame()?.cell()),
        "sectors": cut.sectors().map(|it| describe(&it).1).collect::<Value>(),
        "baked": done.baked,
        "skipped": done.skipped,
        "removed": done.removed.iter().map(|file| file.to_string_lossy()).collect::<Value>(),
        "warnings": loader.warnings,
    });
    Ok(Report::new(lines, json))
}

/// Indented lines, and a list.
pub(super) fn listing(sectors: &[Sector]) -> (Vec<String>, Value) {
    let (texts, all): (Vec<_>, Vec<_>) = sectors.iter().map(describe).unzip();
    let mut lines = Vec::new();
    for (sector, text) in sectors.iter().zip(texts).take(SECTORS_SHOWN) {
        let [min, max] = [sector.bounds().min, sector.bounds().max].map(point);
        lines.push(match sector.name() {
            "" => format!("  ground  {text}"),
            name => format!("  sector  {name:?}, from {min} to {max}: {text}"),
        });
    }
    let more = sectors.len() - lines.len();
    lines.extend((more > 0).then(|| format!("          and {}", counted(more, "more sector"))));
    (lines, all.into())
}

fn describe(sector: &Sector) -> (String, Value) {
    let grid = |kind: &str, [width, depth]: [u32; 2], cell: f32, step: f32| {
        let text = format!(
            "a {kind} grid of {width} x {depth} cells of size {}, step {}",
            number(cell),
            number(step)
        );
        let (kind, [cell, step]) = (format!("{kind}_grid"), [cell, step].map(json_number));
        (text, json!({ "kind": kind, "size": [width, depth], "cell_size": cell, "step": step }))
    };
    let ground = sector.ground();
    let (text, mut json) = if let Some(it) = ground.and_then(|it| it.as_height_grid()) {
        grid("height", [it.width(), it.depth()], it.cell_size(), it.max_step())
    } else if let Some(it) = ground.and_then(|it| it.as_layered_grid()) {
        let (text, mut json) =
            grid("layered", [it.width(), it.depth()], it.cell_size(), it.max_step());
        let row = |z| (0..it.width()).map(|x| it.layers(x, z).len()).sum::<usize>();
        let layers: usize = (0..it.depth()).map(row).sum();
        (json["layers"], json["tolerance"]) = (json!(layers), json_number(it.tolerance()));
        (format!("{text}, with {}", counted(layers, "layer")), json)
    } else if let Some(it) = ground.and_then(|it| it.as_navmesh()) {
        let (triangles, walls) = (it.triangles().len(), it.walls().len());
        let json = json!({ "kind": "navmesh", "triangles": triangles, "walls": walls });
        (format!("a navmesh of {}", counted(triangles, "triangle")), json)
    } else if let Some(it) = ground.and_then(|it| it.as_world()) {
        let tiles = it.tile_count();
        (
            format!("baked, in {}", counted(tiles, "tile")),
            json!({ "kind": "baked", "tiles": tiles }),
        )
    } else if ground.is_some() {
        ("a grid of cells".into(), json!({ "kind": "cells" }))
    } else {
        ("not loaded".into(), json!({}))
    };
    (json["id"], json["bounds"]) = (json!(sector.name()), json_bounds(Some(sector.bounds())));
    (text, json)
}
