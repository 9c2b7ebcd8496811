//! Grids of square cells, and their searches.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use underfoot::cell::{self, Moves};
use underfoot::{Cell, Status};

use crate::bridge::{Any, Arg, Out, array, call, checked, class};
use crate::voxels::last_cell;
use crate::world::Held;

/// A box of square cells, each open or blocked, with a cost for each column.
///
/// They start open, and count from (0, 0, 0). A flat grid is one cell high: (width, 1, depth).
#[pyclass(module = "underfoot", frozen)]
pub struct CellGrid(pub Held<cell::CellGrid>);

impl CellGrid {
    pub fn fixed(grid: &cell::CellGrid) -> Self {
        Self(Held::Fixed(grid.clone()))
    }
}

#[pymethods]
impl CellGrid {
    #[new]
    fn new(py: Python<'_>, size: Arg<Cell>) -> PyResult<Self> {
        call(py, || cell::CellGrid::new(size.0)).map(Held::own).map(Self)
    }

    /// The number of cells along each axis.
    #[getter]
    fn size(&self, py: Python<'_>) -> PyResult<Out<Cell>> {
        self.0.read(py, |grid| Ok(Out(grid.size())))
    }

    /// A grid of its own with the same cells. It costs the same whatever the size.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.0.now(py).map(Held::own).map(Self)
    }

    /// Whether a cell is inside the grid and not blocked.
    fn is_walkable(&self, py: Python<'_>, cell: Arg<Cell>) -> PyResult<bool> {
        self.0.read(py, |grid| Ok(grid.is_walkable(cell.0)))
    }

    /// Blocks or opens a cell.
    fn set_blocked(&self, py: Python<'_>, cell: Arg<Cell>, blocked: bool) -> PyResult<()> {
        self.0.write(py, |grid| grid.set_blocked(cell.0, blocked))
    }

    /// Blocks or opens the cells from `min` to `max`, both included.
    fn fill_box(
        &self,
        py: Python<'_>,
        min: Arg<Cell>,
        max: Arg<Cell>,
        blocked: bool,
    ) -> PyResult<()> {
        self.0.fill(py, |grid| grid.fill_box(min.0, max.0, blocked))
    }

    /// Replaces the cells from `min` on with an array of booleans, indexed by `[x, y, z]`.
    fn write_region(&self, py: Python<'_>, min: Arg<Cell>, blocked: &Any<'_>) -> PyResult<()> {
        let blocked = checked::<bool>(blocked, "blocked", &[&[None; 3]])?;
        // numpy takes any byte but 0 for true, and Rust must not.
        let blocked = checked::<u8>(&blocked.call_method1("view", ("u1",))?, "", &[&[None; 3]])?;
        let Some(max) = call(py, || last_cell(min.0, blocked.shape()))? else { return Ok(()) };
        let view = blocked.as_array().reversed_axes();
        self.0.fill(py, |grid| {
            grid.write_region(min.0, max, &view.iter().map(|&it| it != 0).collect::<Vec<_>>())
        })
    }

    /// Sets the cost of entering the columns from `min` to `max`, both (x, z) and included.
    fn fill_cost(
        &self,
        py: Python<'_>,
        min: Arg<[i32; 2]>,
        max: Arg<[i32; 2]>,
        cost: f32,
    ) -> PyResult<()> {
        self.0.fill(py, |grid| grid.fill_cost(min.0, max.0, cost))
    }

    /// The cheapest path between two cells.
    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Arg<Cell>,
        goal: Arg<Cell>,
        moves: Arg<Moves>,
    ) -> PyResult<Any<'py>> {
        let path = self.0.search(py, |grid| grid.path(start.0, goal.0, &moves.0))?;
        class!(py, "CellPath").call1((Out(path.status()), Out(path.cells().to_vec()), path.cost()))
    }

    /// Whether any path joins two cells.
    fn reachable(
        &self,
        py: Python<'_>,
        start: Arg<Cell>,
        goal: Arg<Cell>,
        moves: Arg<Moves>,
    ) -> PyResult<Out<Status>> {
        self.0.search(py, |grid| grid.reachable(start.0, goal.0, &moves.0).map(Out))
    }

    /// The cells that a unit can get to for at most `max_cost`, and what each costs.
    fn range<'py>(
        &self,
        py: Python<'py>,
        start: Arg<Cell>,
        max_cost: f32,
        moves: Arg<Moves>,
    ) -> PyResult<Any<'py>> {
        let (status, cells, costs) = self.0.search(py, |grid| {
            let range = grid.range(start.0, max_cost, &moves.0)?;
            let costs = range.cells().iter().map(|&it| range.cost_to(it).unwrap_or(f32::NAN));
            Ok((range.status(), range.cells().to_vec(), costs.collect::<Vec<_>>()))
        })?;
        class!(py, "CellRange").call1((Out(status), Out(cells), array(py, costs)))
    }

    /// Whether no blocked cell lies between the centres of two cells.
    fn line_of_sight(&self, py: Python<'_>, start: Arg<Cell>, end: Arg<Cell>) -> PyResult<bool> {
        self.0.read(py, |grid| grid.line_of_sight(start.0, end.0))
    }

    /// The cells of the viewer's layer that it sees within a radius, of shape (n, 3).
    fn field_of_view(
        &self,
        py: Python<'_>,
        viewer: Arg<Cell>,
        radius: f32,
    ) -> PyResult<Out<Vec<Cell>>> {
        self.0.search(py, |grid| Ok(Out(grid.field_of_view(viewer.0, radius)?.cells().collect())))
    }
}
