//! Cutting a level into sectors, baking them and streaming them.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use underfoot::geodata::{self, Sector, SectorInput};
use underfoot::{Effort, Error, ErrorKind, Result, Vec3, WorldBuilder};
use underfoot_formats::{Format, geo, merge};

use crate::bridge::{Any, Options, Out, Read, Rows, Shared};
use crate::bridge::{class, detached, interruptible, invalid};
use crate::files::{Reading, Scene, load_saved, signed_format, warn};
use crate::world::{Changes, Limits, World};

pub fn give_sector<'py>(py: Python<'py>, sector: &Sector) -> PyResult<Any<'py>> {
    class!(py, "Sector").call1((sector.name(), Out(sector.bounds()), sector.ground().is_some()))
}

/// The plan for baking a level as square sectors, from `cut` or `Space.cut`.
#[pyclass(module = "underfoot", frozen)]
pub struct Cut(Arc<geodata::Cut>);

impl From<geodata::Cut> for Cut {
    fn from(cut: geodata::Cut) -> Self {
        Self(Arc::new(cut))
    }
}

#[pymethods]
impl Cut {
    /// The width of a sector, which was rounded to whole tiles.
    #[getter]
    fn sector_size(&self) -> f32 {
        self.0.sector_size()
    }

    /// The sectors that have something in them, row by row.
    fn sectors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.0.sectors().map(|sector| give_sector(py, &sector)).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Cut sectors={} sector_size={}>", self.0.sectors().len(), self.sector_size())
    }
}

/// Plans to bake files and `Scene`s as one level, in sectors about `sector_size` wide.
///
/// It bakes nothing, so the level never has to fit in memory baked. A lone `.ufw` keeps its paint
/// and links.
#[pyfunction]
#[pyo3(signature = (*levels, sector_size, **options))]
pub fn cut(
    py: Python<'_>,
    levels: Vec<Any<'_>>,
    sector_size: f32,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Cut> {
    let options = Options::new(py, options)?;
    let (given, lattice) = (options.given(), options.lattice()?);
    let (for_files, reading) = (options.given(), Reading::take(&options)?);
    options.finish()?;
    if let Some(name) =
        for_files.first().filter(|_| levels.iter().all(|it| it.is_instance_of::<Scene>()))
    {
        return Err(invalid(py, format!("{name} is for reading files, and there is none to read")));
    }
    let mut parts = Vec::new();
    for level in &levels {
        if let Ok(scene) = level.cast::<Scene>() {
            parts.push(scene.get().0.clone());
            continue;
        }
        let path = PathBuf::read(level, "a level that is not a Scene")?;
        if signed_format(&path) == Some(Format::World) {
            if levels.len() == 1 {
                let world = load_saved(py, &path, Limits::default(), &given)?;
                return detached(py, || world.cut(sector_size).map(Cut::from));
            }
            warn(
                py,
                &path,
                "it is baked again with the others, without any areas, paint and links",
            )?;
        }
        parts.push(reading.read(py, path)?);
    }
    reading.finish(py, &parts.last().ok_or_else(|| invalid(py, "there is no level to cut"))?.0)?;
    detached(py, || lattice(merge(&parts)?).cut(sector_size).map(Cut::from))
}

/// The steps that `bake_sectors` and its twin on Dask share.
#[pyclass(module = "underfoot._native", frozen)]
pub struct SectorBake(Shared<Option<Steps>>);

type Steps = geo::SectorBake<Arc<geodata::Cut>>;

fn under_way<T>(bake: Option<T>) -> Result<T> {
    bake.ok_or_else(|| Error::new(ErrorKind::InvalidInput, "the bake has finished"))
}

#[pymethods]
impl SectorBake {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, cut: &Cut) -> PyResult<Self> {
        detached(py, || Ok(Self(Shared::new(Some(Steps::begin(path, cut.0.clone())?)))))
    }

    /// The input of a sector, unless it has not changed.
    fn wanted<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let input = self.0.detached(py, |bake| {
            Ok(under_way(bake.as_mut())?.wanted(name)?.map(|input| input.to_bytes()))
        })?;
        Ok(input.map(|bytes| PyBytes::new(py, &bytes)))
    }

    /// Keeps what `bake_input` gave.
    fn store(&self, py: Python<'_>, name: &str, file: &[u8]) -> PyResult<()> {
        self.0.detached(py, |bake| under_way(bake.as_mut())?.store(name, file))
    }

    /// Bakes a sector on every core and keeps it, unless it has not changed.
    fn bake_here(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        let bake = &mut *self.0.lock(py)?;
        interruptible(py, true, |watch| under_way(bake.as_mut())?.bake_here(name, watch.effort()))
    }

    /// Lets the tests see what a fault of ours would do.
    #[cfg(debug_assertions)]
    #[staticmethod]
    fn _panic(py: Python<'_>) -> PyResult<()> {
        detached(py, || panic!("on purpose"))
    }

    /// Puts the files in place, and writes the manifest.
    fn finish<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let done = self.0.detached(py, |bake| under_way(bake.take())?.finish())?;
        class!(py, "Baked").call1((done.baked, done.skipped, done.removed, done.stale))
    }
}

/// A sector's file from its input, on the caller's thread.
#[pyfunction]
pub fn bake_input<'py>(py: Python<'py>, input: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    let file = detached(py, || SectorInput::from_bytes(input)?.bake(Effort::new()))?;
    Ok(PyBytes::new(py, &file))
}

/// One sector's ground, from `Sectors.load`.
#[pyclass(module = "underfoot", frozen)]
pub struct Geodata(pub geodata::Geodata);

/// The files of a `.geomap`, to load a few at a time. It checks that they are there.
#[pyclass(module = "underfoot", frozen)]
pub struct Sectors(geo::Sectors);

#[pymethods]
impl Sectors {
    #[new]
    #[pyo3(signature = (path, **options))]
    fn new(py: Python<'_>, path: PathBuf, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let options = Options::new(py, options)?;
        let reading = Reading::take(&options)?;
        options.finish()?;
        detached(py, || geo::Sectors::read_with(path, &reading.import)).map(Self)
    }

    /// Its world, with no sector loaded.
    #[pyo3(signature = (**options))]
    fn unloaded_world(
        &self,
        py: Python<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<World>> {
        let options = Options::new(py, options)?;
        let limits = Limits::take(&options)?;
        options.finish()?;
        let world = detached(py, || self.0.unloaded_world(limits.on(WorldBuilder::default())))?;
        World::of(py, world, limits)
    }

    /// Reads one sector, for `Edit.load_sector`. Any thread may call it.
    fn load(&self, py: Python<'_>, name: &str) -> PyResult<Geodata> {
        detached(py, || self.0.load(name)).map(Geodata)
    }

    /// In one edit, loads the sectors within a distance of any point in plan, and unloads those
    /// beyond another from all. It gives None if there was nothing to do.
    fn keep_near(
        &self,
        world: &World,
        points: &Any<'_>,
        load_within: f32,
        unload_beyond: f32,
    ) -> PyResult<Option<Changes>> {
        let (py, rows) = (points.py(), Rows::new(points, "points")?);
        let points: Vec<Vec3> = rows.rows()?.iter().map(|&row| row.into()).collect();
        let changes = world.0.detached(py, |writer| {
            self.0.keep_near(&mut writer.world, &points, load_within, unload_beyond)
        })?;
        Ok(changes.map(Changes))
    }
}
