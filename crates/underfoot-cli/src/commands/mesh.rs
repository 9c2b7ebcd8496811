//! `underfoot mesh` and `underfoot convert`.

use std::path::Path;

use serde_json::json;
use underfoot::prop::{Mesh, Prop};
use underfoot::{Error, ErrorKind, Result, Vec3};
use underfoot_formats::{Format, Scene};

use super::check_output;
use super::export::{export, sectors};
use super::info::contents;
use crate::args::{BodyArgs, ExportArgs, Reading};
use crate::load::{self, Inputs, Loader};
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
    let because = args.flag().map(|flag| format!(", as {flag} is given")).unwrap_or_default();
    let names = format!(".obj, .glb or .geo{because}");
    check_output(output, &MESH_FORMATS, &names, &Inputs::new([path], reading))?;
    if args.flag().is_some() || Format::from_path(output) == Some(Format::Geo) {
        return export(path, output, args, body, reading);
    }
    if walkable {
        return walkable_mesh(path, output, body, reading);
    }
    let mut loader = Loader::new(reading);
    let scene = loader.scene(path)?.with_map_as_props()?.with_sectors_as_props()?;
    underfoot_formats::write(output, &scene)?;
    Ok(wrote(output, &scene, &loader))
}

fn walkable_mesh(path: &Path, output: &Path, body: &BodyArgs, reading: &Reading) -> Result<Report> {
    let mut loader = Loader::new(reading);
    let world = loader.world(&[path], body)?;
    let survey = load::survey(&world, &load::body(body, &world))?;
    if survey.islands().is_empty() {
        let why = "the body can stand nowhere, so there is nothing to export";
        return Err(Error::new(ErrorKind::InvalidInput, why).at(path.display()));
    }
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
    Ok(wrote(output, &scene, &loader))
}

pub fn convert(
    input: &Path,
    output: &Path,
    args: &ExportArgs,
    body: &BodyArgs,
    reading: &Reading,
) -> Result<Report> {
    let format = Format::from_path(output);
    if args.flag().is_some() || format.is_some_and(|format| MESH_FORMATS.contains(&format)) {
        return mesh(input, output, false, args, body, reading);
    }
    let (names, inputs) = (".obj, .glb, .ufw, .geo or .geomap", Inputs::new([input], reading));
    check_output(output, &[Format::World, Format::GeoMap], names, &inputs)?;
    if format == Some(Format::GeoMap) {
        return sectors(input, output, reading);
    }
    let mut loader = Loader::new(reading);
    let world = loader.world(&[input], &BodyArgs::default())?;
    world.save(output)?;
    Ok(wrote(output, &Scene::from(&world.snapshot()), &loader))
}

pub(super) fn wrote(output: &Path, scene: &Scene, loader: &Loader) -> Report {
    let mut report = contents(scene);
    report.lines.insert(0, format!("Wrote {}", output.display()));
    report.json["file"] = json!(output.to_string_lossy());
    report.json["warnings"] = json!(loader.warnings);
    report
}
