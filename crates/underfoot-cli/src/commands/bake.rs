//! `underfoot bake`.

use std::path::{Path, PathBuf};

use serde_json::json;
use underfoot::Result;
use underfoot_formats::{Format, Scene};

use super::check_output;
use super::info::contents;
use crate::args::{BodyArgs, Reading};
use crate::load::{self, Inputs, Loader};
use crate::report::{
    self, Report, counted, json_bounds, json_number, json_point, number, point, rough,
};

/// How many islands the text lists. The JSON has them all.
const ISLANDS_SHOWN: usize = 8;

pub fn bake(
    inputs: &[PathBuf],
    output: &Path,
    body: &BodyArgs,
    reading: &Reading,
) -> Result<Report> {
    let names = ".ufw, or in .geomap with --sector-size";
    check_output(output, &[Format::World], names, &Inputs::new(inputs, reading))?;
    let mut loader = Loader::new(reading);
    let world = loader.world(inputs, body)?;
    let body = load::body(body, &world);
    let survey = load::survey(&world, &body)?;
    let islands = survey.islands();
    if islands.is_empty() {
        let why = "the body can stand nowhere in it; check --scale, --block and --up, and that a \
                   mesh's floors face up";
        loader.warn(output, why);
    }
    world.save(output)?;

    let Report { mut lines, mut json, .. } = contents(&Scene::from(&world.snapshot()));
    lines.insert(0, format!("Wrote {}", output.display()));
    lines.push(format!(
        "  baked   {} of cell {}",
        counted(world.tile_count(), "tile"),
        number(world.cell())
    ));
    lines.push(format!("{} for {}", counted(islands.len(), "island"), report::body(&body)));
    for (number, island) in (1..=ISLANDS_SHOWN).zip(islands) {
        lines.push(format!(
            "  {number}: area {}, at {}",
            rough(island.plan_area()),
            point(island.point())
        ));
    }
    if let Some(rest @ [_, ..]) = islands.get(ISLANDS_SHOWN..) {
        let area: f32 = rest.iter().map(|island| island.plan_area()).sum();
        lines.push(format!(
            "  and {} of area {} in all",
            counted(rest.len(), "smaller one"),
            rough(area)
        ));
    }

    let islands = islands.iter().map(|island| {
        json!({
            "plan_area": json_number(island.plan_area()),
            "point": json_point(island.point()),
            "bounds": json_bounds(Some(island.bounds())),
        })
    });
    json["islands"] = islands.collect();
    json["file"] = json!(output.to_string_lossy());
    json["cell"] = json_number(world.cell());
    json["body"] = report::json_body(&body);
    json["warnings"] = json!(loader.warnings);
    Ok(Report::new(lines, json))
}
