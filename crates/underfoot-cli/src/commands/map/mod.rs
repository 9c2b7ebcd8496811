//! `underfoot map`.

mod summary;
mod watch;

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};
use underfoot::map::{Map, Piece};
use underfoot::{Error, ErrorKind, Result};
use underfoot_formats::document::{Diagnostic, Document, dump};
use underfoot_formats::io::read_limited;
use underfoot_formats::tiled::TiledMap;
use underfoot_formats::{Format, Scene};

use super::{check_output, file_name};
use crate::args::{BodyArgs, PictureArgs, Reading, UpAxis};
use crate::load::{self, Inputs, Loader};
use crate::picture::{self, Marks};
use crate::report::{Report, tell, warn};

#[derive(Args)]
pub struct MapArgs {
    /// A KDL or XML document, which needs --surface, or a Tiled map
    #[arg(value_name = "DOC")]
    document: PathBuf,
    /// Print each layer's cells, instances, landmarks and feet
    #[arg(long)]
    dump: bool,
    /// Build again whenever the map, its surface or its tilesets change. A fault keeps the last good map
    #[arg(long)]
    watch: bool,
    /// Write a picture, a mesh or a world of each good build. May be repeated
    #[arg(short, long, value_name = "OUT.png|OUT.obj|OUT.glb|OUT.ufw")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    body: BodyArgs,
}

/// Why there is no map, and where if a document is at fault.
struct Failure(Error, Option<Diagnostic>);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error, None)
    }
}

struct Built {
    map: Map<Piece>,
    format: Format,
    warnings: Vec<Value>,
    first_cell: [i32; 2],
}

pub fn map(args: &MapArgs, reading: &Reading, as_json: bool) -> Result<Report> {
    let inputs = Inputs::new([&args.document], reading);
    for output in &args.output {
        let formats = [Format::Png, Format::Obj, Format::Glb, Format::World];
        check_output(output, &formats, ".png, .obj, .glb or .ufw", &inputs)?;
    }
    match args.watch {
        true => watch::watch(args, reading, as_json),
        false => Ok(attempt(args, reading)),
    }
}

fn attempt(args: &MapArgs, reading: &Reading) -> Report {
    let mut loader = Loader::new(reading);
    let built = build(&args.document, &mut loader);
    let built = built.and_then(|built| Ok(write(&built.map, args, &loader).map(|()| built)?));
    let Built { map, format, mut warnings, first_cell } = match built {
        Ok(built) => built,
        Err(Failure(error, fault)) => {
            tell(format_args!("error: {error}"));
            let mut json = fault.as_ref().map_or(json!({}), json_diagnostic);
            json["error"] = json!(error.to_string());
            return Report { lines: Vec::new(), json, passed: false };
        }
    };
    let is_turned = reading.mirror.is_some() || reading.up == Some(UpAxis::Z);
    let unturned =
        is_turned.then(|| "a map is never turned, so --up and --mirror are ignored".into());
    let is_drawn = args.output.iter().any(|path| Format::from_path(path) == Some(Format::Png));
    let undrawn = (!is_drawn && args.picture != PictureArgs::default())
        .then(|| "without -o OUT.png, the options for a picture are ignored".into());
    let idle = loader.idle_options(Some(format), false);
    for warning in idle.into_iter().chain(unturned).chain(undrawn) {
        loader.warn(&args.document, &warning);
        warnings.push(json!({ "message": warning }));
    }
    let mut report = summary::of(&args.document, &map);
    report.lines.extend(args.output.iter().map(|path| format!("Wrote {}", path.display())));
    report.json["warnings"] = warnings.into();
    report.json["first_cell"] = json!(first_cell);
    if args.dump {
        let text = dump(&map);
        report.lines = vec![text.trim_end_matches('\n').into()];
        report.json["dump"] = text.into();
    }
    report
}

fn build(path: &Path, loader: &mut Loader) -> Result<Built, Failure> {
    let refuse = |kind, why: String| Error::new(kind, why).at(path.display());
    let bytes = read_limited(path)?;
    match Format::from_content(&bytes).or(Format::from_path(path)) {
        Some(format @ (Format::Tmx | Format::TiledJson)) => {
            let tiled = TiledMap::read(path, &loader.import()?)?;
            tiled.warnings().iter().for_each(|warning| loader.warn(path, warning));
            let warnings = tiled.warnings().iter().map(|it| json!({ "message": it })).collect();
            Ok(Built { first_cell: tiled.first_cell(), map: tiled.into_map(), format, warnings })
        }
        format @ (Some(Format::Kdl | Format::Xml) | None) => {
            let format = format.unwrap_or(Format::Kdl);
            let import = loader.import()?;
            let needed =
                || refuse(ErrorKind::InvalidInput, "a document needs --surface FILE".into());
            let built = Document::build(bytes, &import.sized_surface().ok_or_else(needed)?);
            let document = built.map_err(|fault| {
                let message = format!("{}:{fault:#}", path.display());
                Failure(Error::new(ErrorKind::InvalidInput, message), Some(fault))
            })?;
            document.warnings().iter().for_each(|it| warn(format_args!("{}:{it}", path.display())));
            let warnings = document.warnings().iter().map(json_diagnostic).collect();
            Ok(Built { map: document.into_map(), format, warnings, first_cell: [0, 0] })
        }
        Some(other) => {
            let why = format!("its format is {other}, and not that of an authored map; try `info`");
            Err(refuse(ErrorKind::Unsupported, why).into())
        }
    }
}

fn json_diagnostic(it: &Diagnostic) -> Value {
    json!({ "code": it.code(), "line": it.line(), "column": it.column(), "message": it.message() })
}

fn write(map: &Map<Piece>, args: &MapArgs, loader: &Loader) -> Result<()> {
    if args.output.is_empty() {
        return Ok(());
    }
    let scene = Scene::from_map(map.clone())?;
    let is_baked =
        |path: &&PathBuf| matches!(Format::from_path(path), Some(Format::Png | Format::World));
    let (baked, meshes): (Vec<_>, Vec<_>) = args.output.iter().partition(is_baked);
    if !baked.is_empty() {
        let world = loader.bake(scene.clone().into_builder())?;
        let (name, body) = (file_name(&args.document), load::body(&args.body, &world));
        for path in baked {
            if Format::from_path(path) == Some(Format::World) {
                world.save(path)?;
            } else {
                let (marks, map) = (Marks::default(), Some(map));
                picture::of_level(&name, &world, map, &body, marks, &args.picture)?.0.save(path)?;
            }
        }
    }
    meshes.into_iter().try_for_each(|path| underfoot_formats::write(path, &scene))
}
