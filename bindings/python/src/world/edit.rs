//! A transaction on a world, and what it changed.

use pyo3::prelude::*;
use underfoot::prop::{Prop, PropId};
use underfoot::{Aabb, Area, Cell, Error, ErrorKind, Link, LinkId, Result};

use super::{Held, Path, World};
use crate::bridge::{Any, Arg, Out, Shared, detached, invalid};
use crate::cells::CellGrid;
use crate::props::Transform;
use crate::sectors::Geodata;
use crate::voxels::VoxelGrid;

enum Stage {
    Unopened,
    Open(Box<underfoot::Edit>),
    Ended(Option<Py<Changes>>),
}

/// The changes that `with world.edit() as edit` gathers. It works until the block ends.
#[pyclass(module = "underfoot", frozen)]
pub struct Edit {
    world: Py<World>,
    stage: Shared<Stage>,
}

impl Edit {
    pub fn on(world: Py<World>) -> Self {
        Self { world, stage: Shared::new(Stage::Unopened) }
    }

    pub fn change<T>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut underfoot::Edit) -> Result<T>,
    ) -> PyResult<T> {
        let refused = |why| Err(Error::new(ErrorKind::InvalidInput, why));
        self.stage.call(py, |stage| match stage {
            Stage::Open(edit) => work(edit),
            Stage::Unopened => refused("an edit works inside `with world.edit() as edit:`"),
            Stage::Ended(_) => refused("the edit has ended"),
        })
    }
}

#[pymethods]
impl Edit {
    fn __enter__(this: Bound<'_, Self>) -> PyResult<Bound<'_, Self>> {
        let begun = this.get().world.get().0.call(this.py(), |writer| {
            let mut edit = writer.world.begin_edit();
            edit.skip_ids_of(&writer.given);
            Ok(edit)
        })?;
        this.get().stage.call(this.py(), |stage| match stage {
            Stage::Unopened => {
                *stage = Stage::Open(Box::new(begun));
                Ok(())
            }
            _ => Err(Error::new(ErrorKind::InvalidInput, "an edit can be entered only once")),
        })?;
        Ok(this)
    }

    #[pyo3(signature = (kind, _error, _traceback, /))]
    fn __exit__(&self, kind: &Any<'_>, _error: &Any<'_>, _traceback: &Any<'_>) -> PyResult<()> {
        let (py, is_whole) = (kind.py(), kind.is_none());
        let edit = self.stage.call(py, |stage| match stage {
            Stage::Open(edit) => {
                let edit = underfoot::Edit::clone(edit);
                *stage = Stage::Ended(None);
                Ok(edit)
            }
            _ => Err(Error::new(ErrorKind::InvalidInput, "the edit is not open")),
        })?;
        let changes = self.world.get().write(py, |writer, watch| {
            writer.given.skip_ids_of(&edit);
            is_whole.then(|| writer.world.commit_with(edit, watch.effort())).transpose()
        })?;
        let changes = changes.map(|changes| Py::new(py, Changes(changes))).transpose()?;
        *self.stage.lock(py)? = Stage::Ended(changes);
        Ok(())
    }

    /// What it changed, once its block has ended.
    #[getter]
    fn changes(&self, py: Python<'_>) -> PyResult<Py<Changes>> {
        let changes = match &*self.stage.lock(py)? {
            Stage::Ended(changes) => changes.as_ref().map(|changes| changes.clone_ref(py)),
            _ => None,
        };
        changes.ok_or_else(|| invalid(py, "the edit has not been applied"))
    }

    /// The world's voxels, to change by any of their methods.
    #[getter]
    fn voxels(this: Py<Self>) -> VoxelGrid {
        VoxelGrid(Held::Lent(this, |edit| Ok(edit.voxels())))
    }

    /// The world's grid of cells, to change by any of its methods. It must have one.
    #[getter]
    fn cells(this: Py<Self>) -> CellGrid {
        CellGrid(Held::Lent(this, underfoot::Edit::cells))
    }

    /// Adds a prop, and gives its id. That is good only if the edit is applied.
    fn add(&self, py: Python<'_>, prop: Arg<Prop>) -> PyResult<u64> {
        self.change(py, |edit| edit.add(prop.0).map(PropId::to_bits))
    }

    /// Takes a prop out.
    fn remove(&self, py: Python<'_>, id: Arg<u64>) -> PyResult<()> {
        self.change(py, |edit| edit.remove(PropId::from_bits(id.0)).map(drop))
    }

    /// Gives a prop a new transform in place of its old one.
    fn place(&self, py: Python<'_>, id: Arg<u64>, transform: &Transform) -> PyResult<()> {
        self.change(py, |edit| edit.place(PropId::from_bits(id.0), transform.0))
    }

    /// Puts another prop under an id.
    fn replace(&self, py: Python<'_>, id: Arg<u64>, prop: Arg<Prop>) -> PyResult<()> {
        self.change(py, |edit| edit.replace(PropId::from_bits(id.0), prop.0))
    }

    /// Adds a link, and gives its id.
    fn add_link(&self, py: Python<'_>, link: Arg<Link>) -> PyResult<u64> {
        self.change(py, |edit| edit.add_link(link.0).map(LinkId::to_bits))
    }

    /// Takes a link out.
    fn remove_link(&self, py: Python<'_>, id: Arg<u64>) -> PyResult<()> {
        self.change(py, |edit| edit.remove_link(LinkId::from_bits(id.0)).map(drop))
    }

    /// Switches a link on or off. Nothing is baked.
    fn set_link_enabled(&self, py: Python<'_>, id: Arg<u64>, enabled: bool) -> PyResult<()> {
        self.change(py, |edit| edit.set_link_enabled(LinkId::from_bits(id.0), enabled))
    }

    /// Names an area from 0 to 255, and sets its cost. Costs under 1 count as 1.
    fn define_area(&self, py: Python<'_>, area: Arg<Area>, name: &str, cost: f32) -> PyResult<()> {
        self.change(py, |edit| edit.define_area(area.0, name, cost))
    }

    /// Gives an area to the floors in a volume, and leaves those above and below alone.
    fn paint_area(&self, py: Python<'_>, volume: Arg<Aabb>, area: Arg<Area>) -> PyResult<()> {
        self.change(py, |edit| edit.paint_area(volume.0, area.0))
    }

    /// Multiplies the cost of the floors in a volume, in place of any cost painted before.
    fn paint_cost(&self, py: Python<'_>, volume: Arg<Aabb>, cost: f32) -> PyResult<()> {
        self.change(py, |edit| edit.paint_cost(volume.0, cost))
    }

    /// Gives a sector its ground, from `Sectors.load`.
    fn load_sector(&self, py: Python<'_>, name: &str, ground: &Geodata) -> PyResult<()> {
        self.change(py, |edit| py.detach(|| edit.load_sector(name, ground.0.clone())))
    }

    /// Lets go of a sector's ground. Queries under way keep it until they end.
    fn unload_sector(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.change(py, |edit| edit.unload_sector(name))
    }
}

/// What one edit changed. It keeps the versions before and after alive.
#[pyclass(module = "underfoot", frozen)]
pub struct Changes(pub underfoot::Changes);

#[pymethods]
impl Changes {
    /// The ids of the props that it added, in order.
    #[getter]
    fn added(&self) -> Vec<u64> {
        self.0.added().iter().map(|id| id.to_bits()).collect()
    }

    /// The chunks of voxels to draw again.
    #[getter]
    fn chunks(&self, py: Python<'_>) -> PyResult<Vec<Out<Cell>>> {
        detached(py, || Ok(self.0.chunks().iter().copied().map(Out).collect()))
    }

    /// Whether to ask again for a path that held before the edit.
    fn affects(&self, py: Python<'_>, path: &Path) -> PyResult<bool> {
        detached(py, || Ok(self.0.affects(&path.0)))
    }
}
