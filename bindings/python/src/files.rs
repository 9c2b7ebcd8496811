//! Reading levels, and writing meshes.

use std::io::Read as _;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use underfoot::prop::Prop;
use underfoot::{Aabb, Error, ErrorKind, voxel};
use underfoot_formats::document::Surface;
use underfoot_formats::{Choice, Format, Import, Mirror, Up, geo, merge};
use wildmatch::WildMatch;

use crate::bridge::{Any, Give, Options, Out, Read, Switch, call, class, detached, interruptible};
use crate::cells::CellGrid;
use crate::voxels::VoxelGrid;
use crate::world::{Limits, World};

pub fn warn(py: Python<'_>, path: &Path, warning: &str) -> PyResult<()> {
    let arguments = (format!("{}: {warning}", path.display()), class!(py, "ReadWarning"));
    py.import("warnings")?.call_method1("warn", arguments).map(drop)
}

/// `ReadOptions`.
pub struct Reading {
    pub import: Import,
    /// Each pattern, and whether it has matched.
    skips: Arc<[(WildMatch, AtomicBool)]>,
}

impl Reading {
    pub fn take(options: &Options<'_>) -> PyResult<Self> {
        let import = options.apply("scale", Import::new(), Import::scale)?;
        let import = options.apply("block_size", import, Import::block_size)?;
        let import = options.apply("threshold", import, Import::threshold)?;
        let import = options.apply("terrain_hiding", import, Import::terrain_hiding)?;
        let import = options.apply("edges_hiding", import, Import::edges_hiding)?;
        let mut import =
            options.apply("heights", import, |it, [low, high]: [f32; 2]| it.heights(low, high))?;
        let switches: [(_, Switch<Import>); 3] =
            [("flip_x", Import::flip_x), ("flip_z", Import::flip_z), ("opaque", Import::opaque)];
        for (name, switch) in switches {
            if options.take(name)? == Some(true) {
                import = switch(import);
            }
        }
        let up = options.choice("up", &[("y", Up::Y), ("z", Up::Z)])?;
        let mirror = options.choice("mirror", &[("x", Mirror::X), ("z", Mirror::Z)])?;
        import = mirror.into_iter().fold(up.into_iter().fold(import, Import::up), Import::mirror);
        if let Some(path) = options.take::<PathBuf>("surface")? {
            import = import.surface(call(options.py(), || Surface::read(path))?);
        }

        let patterns: Vec<String> = options.take("skip")?.unwrap_or_default();
        let skips: Arc<[(_, AtomicBool)]> =
            patterns.iter().map(|it| (WildMatch::new_case_insensitive(it), false.into())).collect();
        let kept = skips.clone();
        let import = import.filter(move |node| {
            let names = || node.ancestors().chain([node.name()]);
            let matching = kept.iter().filter(|(skip, _)| names().any(|name| skip.matches(name)));
            match matching.map(|(_, used)| used.store(true, Ordering::Relaxed)).count() {
                0 => Choice::Keep,
                _ => Choice::Skip,
            }
        });
        Ok(Self { import, skips })
    }

    pub fn read(&self, py: Python<'_>, path: PathBuf) -> PyResult<Part> {
        let scene = detached(py, || underfoot_formats::read(&path, &self.import))?;
        scene.warnings().iter().try_for_each(|warning| warn(py, &path, warning))?;
        Ok((path, scene))
    }

    /// Warns of each pattern that has matched nothing in what was read.
    pub fn finish(self, py: Python<'_>, path: &Path) -> PyResult<()> {
        let mut idle = self.skips.iter().filter(|(_, used)| !used.load(Ordering::Relaxed));
        idle.try_for_each(|(skip, _)| warn(py, path, &format!("skip {skip} matches no name")))
    }
}

/// The format that a file's first bytes show. Its reader reports any failure.
pub fn signed_format(path: &Path) -> Option<Format> {
    let mut start = Vec::new();
    let file = path.is_file().then(|| std::fs::File::open(path).ok())??;
    file.take(16).read_to_end(&mut start).ok().and_then(|_| Format::from_content(&start))
}

/// A scene, and what errors call it.
pub type Part = (PathBuf, underfoot_formats::Scene);

/// A level that is not baked, from `read` or made of props and voxels. Y is up.
#[pyclass(module = "underfoot", frozen)]
pub struct Scene(pub Part);

impl Scene {
    pub fn part_of_voxels(grid: voxel::VoxelGrid) -> Part {
        ("voxels".into(), underfoot_formats::Scene::new().with_voxels(grid))
    }

    pub fn props_in(props: Option<&Any<'_>>) -> PyResult<Vec<Prop>> {
        props.map_or(Ok(Vec::new()), |props| Read::read(props, "props"))
    }
}

#[pymethods]
impl Scene {
    #[new]
    #[pyo3(signature = (*, props=None, voxels=None))]
    fn new(py: Python<'_>, props: Option<&Any<'_>>, voxels: Option<&VoxelGrid>) -> PyResult<Self> {
        let mut scene = underfoot_formats::Scene::new().with_props(Self::props_in(props)?);
        call(py, || scene.props().iter().try_for_each(Prop::validate))?;
        if let Some(grid) = voxels {
            scene = scene.with_voxels(grid.0.now(py)?);
        }
        Ok(Self(("a scene".into(), scene)))
    }

    /// A named prop for each node, group or instance, in the file's order.
    fn props<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.0.1.props().iter().map(|prop| prop.give(py)).collect()
    }

    /// Its voxels, if it has any, to read.
    #[getter]
    fn voxels(&self) -> Option<VoxelGrid> {
        self.0.1.voxels().map(VoxelGrid::fixed)
    }

    /// Its flat grid of cells, if it is a Moving AI map or a mask, to read.
    #[getter]
    fn cells(&self) -> Option<CellGrid> {
        self.0.1.cells().map(CellGrid::fixed)
    }

    /// The box round all that is in it, unless it is empty.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> PyResult<Out<Option<Aabb>>> {
        detached(py, || Ok(Out(self.0.1.bounds())))
    }

    /// The number of its triangles, counting each instance.
    #[getter]
    fn triangle_count(&self) -> u64 {
        self.0.1.triangle_count()
    }

    /// Writes it as the `.obj` or the `.glb` that the path names.
    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        detached(py, || underfoot_formats::write(path, &self.0.1))
    }

    fn __repr__(&self) -> String {
        format!("<Scene props={} triangles={}>", self.0.1.props().len(), self.triangle_count())
    }
}

/// Reads a file, whose format is known by its content or else its name, and bakes nothing.
///
/// What the reader left out or changed is told as a `ReadWarning`.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn read(py: Python<'_>, path: PathBuf, options: Option<&Bound<'_, PyDict>>) -> PyResult<Scene> {
    let options = Options::new(py, options)?;
    let reading = Reading::take(&options)?;
    options.finish()?;
    let part = reading.read(py, path)?;
    reading.finish(py, &part.0).map(|()| Scene(part))
}

/// Reads a level and bakes it on every core, or loads a saved `.ufw`, or all of a `.geomap`.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn open(
    py: Python<'_>,
    path: PathBuf,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Py<World>> {
    let options = Options::new(py, options)?;
    let (limits, for_sources) = (Limits::take(&options)?, options.given());
    let (lattice, reading) = (options.lattice()?, Reading::take(&options)?);
    options.finish()?;
    let (named, empty) = (|error: Error| error.at(path.display()), underfoot::World::builder());
    let world = match signed_format(&path) {
        Some(Format::World) => load_saved(py, &path, limits, &for_sources)?,
        Some(Format::GeoMap) => {
            let sectors = detached(py, || geo::Sectors::read_with(&path, &reading.import))?;
            let mut files =
                sectors.manifest().entries().iter().map(|it| Format::from_path(it.file()));
            if files.all(|format| format == Some(Format::World)) {
                warn_of_ignored(py, &path, &for_sources)?;
            }
            detached(py, || sectors.world(limits.on(lattice(empty))))?
        }
        _ => {
            let part = reading.read(py, path.clone())?;
            reading.finish(py, &path)?;
            interruptible(py, true, |watch| {
                limits.on(lattice(merge(&[part])?)).build_with(watch.effort()).map_err(named)
            })?
        }
    };
    World::of(py, world, limits)
}

fn warn_of_ignored(py: Python<'_>, path: &Path, options: &[String]) -> PyResult<()> {
    if options.is_empty() {
        return Ok(());
    }
    warn(py, path, &format!("a baked world is used as it is, without {}", options.join(", ")))
}

/// Loads a `.ufw`, and warns of the options that therefore did nothing.
pub fn load_saved(
    py: Python<'_>,
    path: &Path,
    limits: Limits,
    ignored: &[String],
) -> PyResult<underfoot::World> {
    warn_of_ignored(py, path, ignored)?;
    interruptible(py, true, |watch| {
        let unread = |cause| Error::new(ErrorKind::Io, format!("cannot read it: {cause}"));
        let builder = limits.on(underfoot::World::builder());
        let bytes = std::fs::read(path).map_err(unread);
        let world = bytes.and_then(|bytes| builder.build_from_bytes(&bytes, watch.effort()));
        world.map_err(|error| error.at(path.display()))
    })
}
