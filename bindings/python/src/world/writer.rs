//! The world's one writer.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use underfoot::prop::Prop;
use underfoot::{Body, Result, WorldBuilder};
use underfoot_formats::merge;

use super::{Edit, Limits, Snapshot, Space};
use crate::bridge::{Any, Arg, Options, Shared, Watch, interruptible, wrong_type};
use crate::cells::CellGrid;
use crate::files::Scene;
use crate::voxels::VoxelGrid;

pub struct Writer {
    pub world: underfoot::World,
    /// An edit of an empty world, which counts the ids that Python may hold, even of abandoned edits.
    pub given: underfoot::Edit,
}

/// A level that can be asked and edited. One bake serves bodies of every size.
///
/// It is baked, on every core, from any `Scene`s, props and voxels, or a flat grid of cells. It
/// takes copies. With nothing given it is empty, and has voxels of size 1.
#[pyclass(module = "underfoot", frozen, extends = Space)]
pub struct World(pub Shared<Writer>);

impl World {
    fn parts(world: underfoot::World, limits: Limits) -> PyClassInitializer<Self> {
        let space = PyClassInitializer::from(Space { reader: world.reader(), limits });
        space.add_subclass(Self(Shared::new(Writer {
            world,
            given: underfoot::World::new().begin_edit(),
        })))
    }

    pub fn of(py: Python<'_>, world: underfoot::World, limits: Limits) -> PyResult<Py<Self>> {
        Py::new(py, Self::parts(world, limits))
    }

    pub fn write<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Writer, &Watch) -> Result<T> + Send,
    ) -> PyResult<T> {
        let writer = &mut *self.0.lock(py)?;
        interruptible(py, true, |watch| work(writer, watch))
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (*scenes, props=None, voxels=None, cells=None, **options))]
    fn new(
        py: Python<'_>,
        scenes: Vec<Any<'_>>,
        props: Option<&Any<'_>>,
        voxels: Option<&VoxelGrid>,
        cells: Option<&CellGrid>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let options = Options::new(py, options)?;
        let (lattice, limits) = (options.lattice()?, Limits::take(&options)?);
        options.finish()?;
        let scenes = scenes.iter().map(|it| match it.cast::<Scene>() {
            Ok(scene) => Ok(scene.get().0.clone()),
            Err(_) => Err(wrong_type(it, "an argument with no keyword", "a Scene")),
        });
        let mut scenes = scenes.collect::<PyResult<Vec<_>>>()?;
        let props: Vec<Prop> = Scene::props_in(props)?;
        let voxels = voxels.map(|grid| grid.0.now(py)).transpose()?;
        let cells = cells.map(|grid| grid.0.now(py)).transpose()?;
        // Beside a scene's own they are laid over those, and do not take their place.
        scenes.extend(voxels.map(Scene::part_of_voxels));
        let world = interruptible(py, true, |watch| {
            let builder = cells.into_iter().fold(merge(&scenes)?.props(props), WorldBuilder::cells);
            limits.on(lattice(builder)).build_with(watch.effort())
        })?;
        Ok(Self::parts(world, limits))
    }

    /// A world from `to_bytes`, of this release or any earlier one.
    #[staticmethod]
    #[pyo3(signature = (data, **options))]
    fn from_bytes(
        py: Python<'_>,
        data: PyBackedBytes,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<Self>> {
        let options = Options::new(py, options)?;
        let Limits(memory, cache) = Limits::take(&options)?;
        options.finish()?;
        Self::_unpickle(py, &data, memory, cache)
    }

    #[staticmethod]
    fn _unpickle(
        py: Python<'_>,
        bytes: &[u8],
        memory: Option<u64>,
        cache: Option<u64>,
    ) -> PyResult<Py<Self>> {
        let limits = Limits(memory, cache);
        Self::of(py, limits.load(py, bytes)?, limits)
    }

    /// The world as it is now. It is cheap, and later edits do not change it.
    fn snapshot(this: &Bound<'_, Self>) -> PyResult<Py<Snapshot>> {
        let space = this.as_super().get();
        Snapshot::of(this.py(), &space.now(), space.limits)
    }

    /// For a `with` block, at whose end all of the edit is applied, or none if the block raises.
    ///
    /// Until then the world answers as before. Only what the edit touched is baked again. It is
    /// refused if the world was edited or prepared meanwhile.
    fn edit(this: Py<Self>) -> Edit {
        Edit::on(this)
    }

    /// Goes back to an earlier snapshot, or on to a fork. It counts as an edit.
    fn restore(&self, py: Python<'_>, snapshot: &Space) -> PyResult<()> {
        self.0.detached(py, |writer| {
            writer.world.restore(&snapshot.now());
            Ok(())
        })
    }

    /// Derives a body's regions everywhere and keeps them through edits, so that no query pays
    /// for that and `UNREACHABLE` is a look-up.
    fn prepare(&self, py: Python<'_>, body: Arg<Body>) -> PyResult<()> {
        self.write(py, |writer, watch| writer.world.prepare_with(&body.0, watch.effort()))
    }

    /// Stops keeping a body prepared.
    fn unprepare(&self, py: Python<'_>, body: Arg<Body>) -> PyResult<()> {
        self.0.detached(py, |writer| writer.world.unprepare(&body.0))
    }
}
