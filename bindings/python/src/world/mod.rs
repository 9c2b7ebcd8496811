//! Worlds, their snapshots and what both can tell.

mod batches;
mod chunks;
mod edit;
mod held;
mod path;
mod queries;
mod writer;

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use underfoot::prop::PropId;
use underfoot::{Aabb, Body, Reader, Space as _, Walk, WorldBuilder};

pub use self::edit::{Changes, Edit};
pub use self::held::Held;
pub use self::path::Path;
pub use self::writer::World;
use crate::bridge::{Any, Arg, Give, Options, Out, call, detached, interruptible};
use crate::cells::CellGrid;
use crate::sectors::{Cut, give_sector};
use crate::voxels::VoxelGrid;

/// `LimitOptions`, which saved bytes do not hold and a pickle must.
#[derive(Clone, Copy, Default)]
pub struct Limits(Option<u64>, Option<u64>);

impl Limits {
    pub fn take(options: &Options<'_>) -> PyResult<Self> {
        Ok(Self(options.take("memory_limit")?, options.take("cache_budget")?))
    }

    pub fn on(self, builder: WorldBuilder) -> WorldBuilder {
        let budget = self.1.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
        let builder = self.0.into_iter().fold(builder, WorldBuilder::memory_limit);
        budget.into_iter().fold(builder, WorldBuilder::cache_budget)
    }

    fn load(self, py: Python<'_>, bytes: &[u8]) -> PyResult<underfoot::World> {
        let builder = self.on(underfoot::World::builder());
        interruptible(py, true, |watch| builder.build_from_bytes(bytes, watch.effort()))
    }
}

/// What a `World` or a `Snapshot` can be asked. Any number of threads may ask at once.
///
/// Calls that move a body first settle their points, and never through a wall. Without a `walk`
/// they are for the `default_body`.
#[pyclass(module = "underfoot", frozen, subclass)]
pub struct Space {
    reader: Reader,
    limits: Limits,
}

impl Space {
    pub fn now(&self) -> underfoot::Snapshot {
        self.reader.snapshot()
    }

    fn walking(&self, walk: Option<Arg<Walk>>) -> (underfoot::Snapshot, Walk) {
        let now = self.now();
        let walk = walk.map_or_else(|| Walk::new(&now.default_body()), |walk| walk.0);
        (now, walk)
    }
}

#[pymethods]
impl Space {
    /// How many edits the world has had since it was built or loaded.
    #[getter]
    fn version(&self) -> u64 {
        self.now().version()
    }

    /// The width of the bake's columns.
    #[getter]
    fn cell(&self) -> f32 {
        self.now().cell()
    }

    /// The box round all that is in it, unless it is empty.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> PyResult<Out<Option<Aabb>>> {
        detached(py, || Ok(Out(self.now().bounds())))
    }

    /// Roughly the memory that its baked tiles take.
    #[getter]
    fn baked_bytes(&self) -> u64 {
        self.now().baked_bytes()
    }

    /// The body that is asked with when none is given. It suits the world's blocks or ground.
    #[getter]
    fn default_body(&self) -> Out<Body> {
        Out(self.now().default_body())
    }

    /// Its voxels as they are now, to read. An edit changes them.
    #[getter]
    fn voxels(&self) -> VoxelGrid {
        VoxelGrid::fixed(self.now().voxels())
    }

    /// Its grid of cells as it is now, if that is its ground, to read. An edit changes it.
    #[getter]
    fn cells(&self) -> Option<CellGrid> {
        self.now().cells().map(CellGrid::fixed)
    }

    /// The prop with an id.
    fn prop<'py>(&self, py: Python<'py>, id: Arg<u64>) -> PyResult<Any<'py>> {
        call(py, || self.now().prop(PropId::from_bits(id.0)).cloned())?.give(py)
    }

    /// The id of the oldest prop with a name.
    fn prop_named(&self, name: &str) -> Option<u64> {
        self.now().prop_named(name).map(PropId::to_bits)
    }

    /// Every prop by its id, oldest first.
    fn props<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let all = PyDict::new(py);
        self.now().props().try_for_each(|(id, prop)| all.set_item(id.to_bits(), Out(prop)))?;
        Ok(all)
    }

    /// Every sector, loaded or not.
    fn sectors<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        self.now().sectors().map(|sector| give_sector(py, &sector)).collect()
    }

    /// A world of its own that starts from here, and costs only what comes to differ.
    fn fork(&self, py: Python<'_>) -> PyResult<Py<World>> {
        World::of(py, self.now().fork(), self.limits)
    }

    /// Plans to bake it again as sectors about `sector_size` wide, with its paint and links.
    fn cut(&self, py: Python<'_>, sector_size: f32) -> PyResult<Cut> {
        detached(py, || self.now().cut(sector_size)).map(Cut::from)
    }

    /// Its saved form. The same world always gives the same bytes.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &detached(py, || Ok(self.now().to_bytes()))?))
    }

    /// Saves it as a `.ufw` file. Whatever happens, the file is the old one or the new one.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        detached(py, || self.now().save(path))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        let (py, Limits(memory, cache)) = (this.py(), this.get().limits);
        let arguments = (this.get().to_bytes(py)?, memory, cache);
        Ok((this.get_type().getattr("_unpickle")?, arguments).into_pyobject(py)?.into_any())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let (class, now) = (this.get_type().name()?, this.get().now());
        let (version, props, tiles) = (now.version(), now.props().len(), now.tile_count());
        Ok(format!("<{class} version={version} props={props} tiles={tiles}>"))
    }
}

/// A world as it was at one moment. It never changes.
#[pyclass(module = "underfoot", frozen, extends = Space)]
pub struct Snapshot;

impl Snapshot {
    fn of(py: Python<'_>, now: &underfoot::Snapshot, limits: Limits) -> PyResult<Py<Self>> {
        let space = Space { reader: now.fork().reader(), limits };
        Py::new(py, PyClassInitializer::from(space).add_subclass(Self))
    }
}

#[pymethods]
impl Snapshot {
    #[staticmethod]
    fn _unpickle(
        py: Python<'_>,
        bytes: &[u8],
        memory: Option<u64>,
        cache: Option<u64>,
    ) -> PyResult<Py<Self>> {
        let limits = Limits(memory, cache);
        Self::of(py, &limits.load(py, bytes)?.snapshot(), limits)
    }
}
