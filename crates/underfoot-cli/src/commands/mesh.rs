//! `underfoot mesh` and `underfoot convert`.

use std::path::Path;

use serde_json::json;
use underfoot::prop::{Mesh, Prop};
use underfoot::{Result, Vec3};
use underfoot_formats::{Format, Scene};

use super::export::{export, sectors};
use super::info::contents;
use super::{check_distinct, check_output};
use crate::args::{BodyArgs, ExportArgs, Reading};
use crate::load::{self, Loader};
use crate::report::Report;

const MESH_FORMATS: [Format; 3] = [Format::Obj, Format::Glb, Format::Geo];

pub fn mesh(
    path: &Path,
    output: &Path,
    walkable: bool,
    args: &ExportArgs,
    body: &BodyArgs,
    reading: &Reading,
) -> Result<Report> {
    check_output(output, &MESH_FORMATS, ".obj, .glb or .geo")?;
    check_distinct(path, output)?;
    if args.is_asked() || Format::from_path(output) == Some(Format::Geo) {
        return export(path, output, args, body, reading);
    }
    if walkable {
        return walkable_mesh(path, output, body, reading);
    }
    let scene = Loader::new(reading).scene(path)?.with_map_as_props()?.with_sectors_as_props()?;
    underfoot_formats::write(output, &scene)?;
    Ok(wrote(output, &scene))
}

fn walkable_mesh(path: &Path, output: &Path, body: &BodyArgs, reading: &Reading) -> Result<Report> {
    let world = Loader::new(reading).world(&[path], body)?;
    let survey = load::survey(&world, &load::body(body, &world))?;
    let mut islands: Vec<(Vec<Vec3>, Vec<[u32; 3]>)> =
        vec![Default::default(); survey.islands().len()];
    for patch in survey.patches() {
        let (vertices, triangles) = &mut islands[patch.island()];
        let first = vertices.len() as u32;
        vertices.extend(patch.corners());
        triangles.extend((first + 2..vertices.len() as u32).map(|last| [first, last - 1, last]));
    }
    let props = (1..).zip(islands).map(|(number, (vertices, triangles))| {
        Ok(Prop::mesh(Mesh::new(vertices, triangles)?).with_name(format!("island {number}")))
    });
    let scene = Scene::new().with_props(props.collect::<Result<Vec<_>>>()?);
    underfoot_formats::write(output, &scene)?;
    Ok(wrote(output, &scene))
}

pub fn convert(
    input: &Path,
    output: &Path,
    args: &ExportArgs,
    body: &BodyArgs,
    reading: &Reading,
) -> Result<Report> {
    let formats = [&MESH_FORMATS[..], &[Format::World, Format::GeoMap]].concat();
    check_output(output, &formats, ".obj, .glb, .ufw, .geo or .geomap")?;
    match Format::from_path(output).filter(|_| !args.is_asked()) {
        Some(Format::World) => {}
        Some(Format::GeoMap) => {
            return check_distinct(input, output).and_then(|()| sectors(input, output, reading));
        }
        _ => return mesh(input, output, false, args, body, reading),
    }
    let world = Loader::new(reading).world(&[input], &BodyArgs::default())?;
    world.save(output)?;
    Ok(wrote(output, &Scene::from(&world.snapshot())))
}

pub(super) fn wrote(output: &Path, scene: &Scene) -> Report {
    let mut report = contents(scene);
    report.lines.insert(0, format!("Wrote {}", output.display()));
    report.json["file"] = json!(output.to_string_lossy());
    report
}
