//! From files and options to a world and a body.

mod effort;
mod inputs;
mod live;
mod options;

use std::path::Path;

use underfoot::geodata::Cut;
use underfoot::map::{Footing, Map, MapWorld, Piece};
use underfoot::voxel::{BlockType, VoxelGrid};
use underfoot::{Body, Error, ErrorKind, Result, Snapshot, Space, World, WorldBuilder};
use underfoot_formats::geo::Sectors;
use underfoot_formats::io::read_limited;
use underfoot_formats::{Format, Import, Scene, merge, read_named};

pub use self::effort::{effort, survey};
pub use self::inputs::Inputs;
pub use self::live::Live;
use self::options::Skips;
use crate::args::{BodyArgs, Reading};
use crate::report::warn;
use crate::scale;

/// A file's contents, baked only if it was saved so.
#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
pub enum Source {
    Scene(Scene),
    Saved(World),
}

enum Level {
    Gathered(Box<WorldBuilder>),
    Baked(World),
}

/// Reads files, and tells and keeps what there is to warn of.
pub struct Loader<'a> {
    reading: &'a Reading,
    pub warnings: Vec<String>,
    /// The files of the last manifest that was read.
    pub sectors: Option<Sectors>,
    /// The last file that was read, if that was an authored map.
    pub map: Option<Map<Piece>>,
    /// Whether a manifest's sectors are left for later.
    pub leaves_unloaded: bool,
    skips: Skips,
    import: Option<Import>,
}

impl<'a> Loader<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        let (skips, warnings) = (Skips::new(&reading.skip), Vec::new());
        let (sectors, map, import) = Default::default();
        Self { reading, warnings, sectors, map, leaves_unloaded: false, skips, import }
    }

    pub fn import(&mut self) -> Result<Import> {
        if let Some(import) = &self.import {
            return Ok(import.clone());
        }
        let import = options::import(self.reading, self.skips.clone());
        let surface =
            self.reading.surface.as_ref().map(|it| options::surface(it, self.reading.hex));
        let import = surface.transpose()?.into_iter().fold(import, Import::surface);
        let geometry = self.reading.geometry.as_ref().map(|path| options::geometry(path, &import));
        Ok(self
            .import
            .insert(geometry.transpose()?.into_iter().fold(import, Import::geometry))
            .clone())
    }

    pub fn warn(&mut self, path: &Path, warning: &str) {
        // A line and a column join the path, as editors expect.
        let space = if warning.starts_with(|it: char| it.is_ascii_digit()) { "" } else { " " };
        let warning = format!("{}:{space}{warning}", path.display());
        warn(&warning);
        self.warnings.push(warning);
    }

    pub fn source(&mut self, path: &Path) -> Result<Source> {
        // A pipe can be read only once.
        let bytes = read_limited(path)?;
        let format = Format::from_content(&bytes);
        if format == Some(Format::GeoMap) {
            return self.manifest(path).map(Source::Saved);
        }
        if self.leaves_unloaded {
            self.warn(path, "it is not a .geomap, so --unloaded is ignored");
        }
        if format == Some(Format::World) {
            if *self.reading != Reading::default() {
                self.warn(
                    path,
                    "a saved world is used as it is, so the options for reading are ignored",
                );
            }
            return World::from_bytes(&bytes)
                .map(Source::Saved)
                .map_err(|it| it.at(path.display()));
        }
        let scene = read_named(&bytes, path, &self.import()?)?;
        scene.warnings().iter().for_each(|warning| self.warn(path, warning));
        for warning in self.idle_options(scene.format(), !scene.sectors().is_empty()) {
            self.warn(path, &warning);
        }
        self.map = scene.map().cloned();
        Ok(Source::Scene(scene))
    }

    /// A warning for each option that did nothing to the file that was just read.
    pub fn idle_options(&self, format: Option<Format>, has_sectors: bool) -> Vec<String> {
        options::idle(self.reading, &self.skips, format, has_sectors)
    }

    fn manifest(&mut self, path: &Path) -> Result<World> {
        if !path.is_file() {
            let why = "a manifest names the files beside it, so it cannot come through a pipe";
            return Err(Error::new(ErrorKind::Unsupported, why).at(path.display()));
        }
        let (sectors, builder) =
            (Sectors::read_with(path, &self.import()?)?, self.sized(World::builder()));
        let world = match self.leaves_unloaded {
            true => sectors.unloaded_world(builder)?,
            false => sectors.world(builder)?,
        };
        let is_baked = sectors
            .manifest()
            .entries()
            .iter()
            .all(|it| Format::from_path(it.file()) == Some(Format::World));
        if is_baked && *self.reading != Reading::default() {
            self.warn(
                path,
                "baked sectors are used as they are, so the options for reading are ignored",
            );
        } else {
            for warning in self.idle_options(Some(Format::GeoMap), true) {
                self.warn(path, &warning);
            }
        }
        self.sectors = Some(sectors);
        Ok(world)
    }

    /// The file's props and voxels, without baking them.
    pub fn scene(&mut self, path: &Path) -> Result<Scene> {
        Ok(match self.source(path)? {
            Source::Scene(scene) => scene,
            Source::Saved(world) => Scene::from(&world.snapshot()),
        })
    }

    /// One world of all the files. It warns if its scale is implausible for the body.
    pub fn world(&mut self, paths: &[impl AsRef<Path>], body: &BodyArgs) -> Result<World> {
        match self.level(paths, body)? {
            Level::Baked(world) => Ok(world),
            Level::Gathered(builder) => self.bake(*builder).map_err(|error| error.at(names(paths))),
        }
    }

    /// The world of one file, which stays in step with its map if that is an authored one.
    pub fn live(&mut self, path: &Path) -> Result<Live> {
        let live = match (self.level(&[path], &BodyArgs::default())?, self.map.take()) {
            (Level::Baked(world), _) => Ok(Live::Plain(world)),
            (Level::Gathered(builder), None) => self.bake(*builder).map(Live::Plain),
            (_, Some(map)) => {
                let builder = self.sized(World::builder());
                MapWorld::with(map, builder, Footing::default(), effort("Baking"))
                    .map(Live::Authored)
            }
        };
        live.map_err(|error| error.at(path.display()))
    }

    /// The plan for baking all the files as sectors.
    pub fn cut(&mut self, paths: &[impl AsRef<Path>], size: f32, body: &BodyArgs) -> Result<Cut> {
        let cut = match self.level(paths, body)? {
            Level::Baked(world) => world.cut(size),
            Level::Gathered(builder) => self.sized(*builder).cut(size),
        };
        cut.map_err(|error| error.at(names(paths)))
    }

    fn level(&mut self, paths: &[impl AsRef<Path>], body: &BodyArgs) -> Result<Level> {
        let mut scenes = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let scene = match self.source(path)? {
                Source::Saved(world) if paths.len() == 1 => return Ok(Level::Baked(world)),
                Source::Saved(world) => {
                    self.warn(
                        path,
                        "it is baked again with the others, without any areas, paint and links",
                    );
                    Scene::from(&world.snapshot())
                }
                Source::Scene(scene) => scene,
            };
            scenes.push((path, scene));
        }
        let all: Vec<_> = scenes.iter().map(|(_, scene)| scene).collect();
        if let Some(doubt) = scale::doubt(&all, self.reading, body) {
            self.warn(names(paths).as_ref(), &doubt);
        }
        Ok(Level::Gathered(Box::new(merge(&scenes)?)))
    }

    pub fn empty_world(&self) -> Result<World> {
        let block = self.reading.block.unwrap_or(1.0) * self.reading.scale.unwrap_or(1.0);
        let mut voxels = VoxelGrid::unbounded(block)?;
        // With a kind of block from the start, its cells are voxels before the first is filled too.
        voxels.add_block(BlockType::new("solid"))?;
        self.bake(World::builder().voxels(voxels))
    }

    fn sized(&self, builder: WorldBuilder) -> WorldBuilder {
        let builder = self.reading.cell.into_iter().fold(builder, WorldBuilder::cell);
        self.reading.cell_height.into_iter().fold(builder, WorldBuilder::cell_height)
    }

    pub fn bake(&self, builder: WorldBuilder) -> Result<World> {
        self.sized(builder).build_with(effort("Baking")).map_err(|error| match error.kind() {
            ErrorKind::TooLarge => {
                Error::new(error.kind(), format!("{error} (see --cell, --scale and --skip)"))
            }
            _ => error,
        })
    }
}

fn names(paths: &[impl AsRef<Path>]) -> String {
    paths.iter().map(|path| path.as_ref().display().to_string()).collect::<Vec<_>>().join(", ")
}

/// The body that `args` describe, with the defaults that suit this world.
pub fn body(args: &BodyArgs, now: &Snapshot) -> Body {
    body_like(args, now.default_body())
}

pub fn body_like(args: &BodyArgs, usual: Body) -> Body {
    let body =
        Body::new(args.radius.unwrap_or(usual.radius()), args.height.unwrap_or(usual.height()));
    let body = body.step(args.step.unwrap_or(usual.max_step()));
    let body = body.drop(args.drop.unwrap_or(0.0)).jump(args.jump.unwrap_or(0.0));
    let body = body.climb(args.climb).flags(args.flags.unwrap_or(0));
    body.slope(args.slope.unwrap_or(usual.max_slope()))
}
