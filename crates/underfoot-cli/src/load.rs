//! From files and options to a world and a body.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use underfoot::voxel::{BlockType, PasteOptions, VoxelGrid};
use underfoot::{
    Body, Effort, Error, ErrorKind, Result, Snapshot, Space, Survey, World, WorldBuilder,
};
use underfoot_formats::{Choice, Format, Import, Mirror, Scene, Up};
use wildmatch::WildMatch;

use crate::args::{BodyArgs, MirrorAxis, Reading, UpAxis};
use crate::report::warn;
use crate::scale;

/// A file's contents, baked only if it was saved so.
#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
pub enum Source {
    Scene(Scene),
    Saved(World),
}

/// Reads files, and tells and keeps what there is to warn of.
pub struct Loader<'a> {
    reading: &'a Reading,
    pub warnings: Vec<String>,
}

impl<'a> Loader<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        Self { reading, warnings: Vec::new() }
    }

    pub fn warn(&mut self, path: &Path, warning: &str) {
        let warning = format!("{}: {warning}", path.display());
        warn(&warning);
        self.warnings.push(warning);
    }

    pub fn source(&mut self, path: &Path) -> Result<Source> {
        if is_saved_world(path) {
            if *self.reading != Reading::default() {
                self.warn(
                    path,
                    "a saved world is used as it is, so the options for reading are ignored",
                );
            }
            return underfoot_formats::open(path).map(Source::Saved);
        }
        let skips = Skips::new(&self.reading.skip);
        let scene = underfoot_formats::read(path, &import(self.reading, skips.clone()))?;
        scene.warnings().iter().for_each(|warning| self.warn(path, warning));
        let Reading { threshold, flip_x, flip_z, .. } = *self.reading;
        if (threshold.is_some() || flip_x || flip_z) && scene.format() != Some(Format::Png) {
            self.warn(path, "it is not a PNG, so --threshold, --flip-x and --flip-z are ignored");
        }
        for pattern in skips.unused() {
            self.warn(
                path,
                &format!("--skip {pattern} matches no name; `underfoot info` lists some"),
            );
        }
        Ok(Source::Scene(scene))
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
        let mut scenes = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            let scene = match self.source(path)? {
                Source::Saved(world) if paths.len() == 1 => return Ok(world),
                Source::Saved(world) => {
                    self.warn(
                        path,
                        "its props and voxels are baked again, without its areas and paint",
                    );
                    Scene::from(&world.snapshot())
                }
                Source::Scene(scene) => scene,
            };
            if let Some(doubt) =
                scale::doubt(&scene, self.reading, body).filter(|_| paths.len() == 1)
            {
                self.warn(path, &doubt);
            }
            scenes.push((path, scene));
        }
        let names: Vec<_> = scenes.iter().map(|(path, _)| path.display().to_string()).collect();
        self.bake(merge(scenes)?).map_err(|error| error.at(names.join(", ")))
    }

    pub fn empty_world(&self) -> Result<World> {
        let block = self.reading.block.unwrap_or(1.0) * self.reading.scale.unwrap_or(1.0);
        let mut voxels = VoxelGrid::unbounded(block)?;
        // With a kind of block from the start, its cells are voxels before the first is filled too.
        voxels.add_block(BlockType::new("solid"))?;
        self.bake(World::builder().voxels(voxels))
    }

    fn bake(&self, builder: WorldBuilder) -> Result<World> {
        let builder = self.reading.cell.into_iter().fold(builder, WorldBuilder::cell);
        let builder = self.reading.cell_height.into_iter().fold(builder, WorldBuilder::cell_height);
        builder.build_with(effort("Baking")).map_err(|error| match error.kind() {
            ErrorKind::TooLarge => {
                Error::new(error.kind(), format!("{error} (see --cell, --scale and --skip)"))
            }
            _ => error,
        })
    }
}

fn is_saved_world(path: &Path) -> bool {
    let mut start = Vec::new();
    // Peeking at a pipe would take bytes from the reader, which also reports any failure here.
    path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(16).read_to_end(&mut start)).is_ok()
        && Format::from_content(&start) == Some(Format::World)
}

/// The patterns of `--skip`, each with whether it has matched.
#[derive(Clone)]
struct Skips(Arc<[(WildMatch, AtomicBool)]>);

impl Skips {
    fn new(patterns: &[String]) -> Self {
        Self(
            patterns.iter().map(|it| (WildMatch::new_case_insensitive(it), false.into())).collect(),
        )
    }

    fn matches(&self, name: &str) -> bool {
        let matching = self.0.iter().filter(|(pattern, _)| pattern.matches(name));
        matching.map(|(_, used)| used.store(true, Ordering::Relaxed)).count() > 0
    }

    fn unused(&self) -> impl Iterator<Item = &WildMatch> {
        let unused = self.0.iter().filter(|(_, used)| !used.load(Ordering::Relaxed));
        unused.map(|(pattern, _)| pattern)
    }
}

fn import(reading: &Reading, skips: Skips) -> Import {
    let mut import =
        Import::new().scale(reading.scale.unwrap_or(1.0)).block_size(reading.block.unwrap_or(1.0));
    if let Some(axis) = reading.up {
        import = import.up(if axis == UpAxis::Y { Up::Y } else { Up::Z });
    }
    if let Some(axis) = reading.mirror {
        import = import.mirror(if axis == MirrorAxis::X { Mirror::X } else { Mirror::Z });
    }
    if let Some([low, high]) = reading.heights {
        import = import.heights(low, high);
    }
    import = reading.threshold.into_iter().fold(import, Import::threshold);
    if reading.flip_x {
        import = import.flip_x();
    }
    if reading.flip_z {
        import = import.flip_z();
    }
    if reading.opaque {
        import = import.opaque();
    }
    import.filter(move |node| {
        let names = node.ancestors().chain([node.name()]);
        if names.filter(|name| skips.matches(name)).count() > 0 {
            Choice::Skip
        } else {
            Choice::Keep
        }
    })
}

/// A builder of all the scenes, with the finest cell that they suggest if each suggests one.
fn merge(scenes: Vec<(&Path, Scene)>) -> Result<WorldBuilder> {
    let cells: Option<Vec<f32>> = scenes.iter().map(|(_, scene)| scene.suggested_cell()).collect();
    let finest = cells.into_iter().flatten().reduce(f32::min);
    let mut builder = finest.into_iter().fold(World::builder(), WorldBuilder::cell);
    let mut grids = scenes.iter().filter_map(|(path, scene)| Some((path, scene.cells()?)));
    builder =
        grids.next().into_iter().fold(builder, |builder, (_, grid)| builder.cells(grid.clone()));
    if let Some((path, _)) = grids.next() {
        let message = "a world has one grid of cells, and an earlier file gave it";
        return Err(Error::new(ErrorKind::InvalidInput, message).at(path.display()));
    }
    let mut voxels: Option<VoxelGrid> = None;
    for (path, scene) in &scenes {
        builder = builder.props(scene.props().iter().cloned());
        match (&mut voxels, scene.voxels()) {
            (Some(all), Some(more)) => {
                overlay(all, more).map_err(|error| error.at(path.display()))?
            }
            (None, first) => voxels = first.cloned(),
            (Some(_), None) => {}
        }
    }
    Ok(voxels.into_iter().fold(builder, WorldBuilder::voxels))
}

fn overlay(all: &mut VoxelGrid, more: &VoxelGrid) -> Result<()> {
    let (size, other) = (all.block_size(), more.block_size());
    if size != other || all.origin() != more.origin() {
        let message = format!(
            "its voxels, of size {other}, are not on the lattice of the earlier ones, of size {size}"
        );
        return Err(Error::new(ErrorKind::InvalidInput, message));
    }
    all.paste([0, 0, 0], more, &PasteOptions::new())
}

/// Work on all threads, with a progress bar if it takes a while and standard error is a terminal.
pub fn effort(doing: &'static str) -> Effort<'static> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length()
        .with_style(style)
        .with_message(doing)
        .with_finish(ProgressFinish::AndClear);
    let started = Instant::now();
    Effort::new().parallel().on_progress(move |progress| {
        if started.elapsed() > Duration::from_millis(200) {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
        }
        ControlFlow::Continue(())
    })
}

pub fn survey(now: &Snapshot, body: &Body) -> Result<Survey> {
    now.survey(body, effort("Finding islands"))
}

/// The body that `args` describe, with the defaults that suit this world.
pub fn body(args: &BodyArgs, now: &Snapshot) -> Body {
    let (usual, voxels) = (now.default_body(), now.voxels());
    let block = if voxels.is_empty() { 0.0 } else { voxels.block_size() };
    let body =
        Body::new(args.radius.unwrap_or(usual.radius()), args.height.unwrap_or(usual.height()));
    let body = body.step(args.step.unwrap_or(usual.max_step().max(block)));
    let body = body.drop(args.drop.unwrap_or(0.0)).jump(args.jump.unwrap_or(0.0));
    let body = body.climb(args.climb).flags(args.flags.unwrap_or(0));
    body.slope(args.slope.unwrap_or(usual.max_slope()))
}
