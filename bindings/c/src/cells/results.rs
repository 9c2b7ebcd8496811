//! Paths, ranges and fields of cells.

use underfoot::cell::{CellField, CellPath, CellRange};

use crate::bridge::{UfError, call};
use crate::values::{UfCell, UfStatus, index_or_none};

/// The cheapest way over cells to a goal, or why there is none. Keep one and fill it again.
pub struct UfCellPath(pub CellPath);

/// The cells that a unit can stop on within some cost, with the path to each. Keep one and fill it
/// again.
pub struct UfCellRange(pub CellRange);

/// For each cell, the cost and the way to the nearest source. Keep one and fill it again.
pub struct UfCellField(pub CellField);

/// What a search over cells found.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfCellPathInfo {
    /// The steps that it took, as a budget counts them.
    pub steps: u64,
    /// How it ended.
    pub status: UfStatus,
    /// How many cells the path has. There are none unless it is complete or partial.
    pub cell_count: u32,
    /// The sum of its moves' costs.
    pub cost: f32,
    /// Which of several goals it leads to or toward, or -1 if it has no cells.
    pub goal_index: i32,
}

/// An empty path, for searches to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_path_new(path: *mut *mut UfCellPath) -> UfError {
    call(|| made!(path).set(UfCellPath(CellPath::default())))
}

/// Its status and its measures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_path_info(
    path: *const UfCellPath,
    info: *mut UfCellPathInfo,
) -> UfError {
    call(|| {
        let path = &shared!(path).0;
        out!(info).set(UfCellPathInfo {
            steps: path.steps(),
            status: path.status().into(),
            cell_count: path.cells().len() as u32,
            cost: path.cost(),
            goal_index: index_or_none(path.goal_index()),
        })
    })
}

/// Its cells from the start to the end, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_path_cells(
    path: *const UfCellPath,
    cells: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(cells, capacity, count).copy(shared!(path).0.cells()))
}

/// An empty range, for searches to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_range_new(range: *mut *mut UfCellRange) -> UfError {
    call(|| made!(range).set(UfCellRange(CellRange::default())))
}

/// Its cells, cheapest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_range_cells(
    range: *const UfCellRange,
    cells: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(cells, capacity, count).copy(shared!(range).0.cells()))
}

/// The cost of the cheapest path to a cell, if that is in the range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_range_cost_to(
    range: *const UfCellRange,
    cell: UfCell,
    cost: *mut f32,
    found: *mut bool,
) -> UfError {
    call(|| out!(cost).set_if(shared!(range).0.cost_to(cell), out!(found)))
}

/// The cheapest path to a cell, with no new search. One that is not in the range is unreachable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_range_path_to(
    range: *const UfCellRange,
    cell: UfCell,
    path: *mut UfCellPath,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut path) = (out!(status), unique!(path));
        shared!(range).0.path_into(cell, &mut path.0);
        status.set(path.0.status())
    })
}

/// An empty field, for searches to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_field_new(field: *mut *mut UfCellField) -> UfError {
    call(|| made!(field).set(UfCellField(CellField::default())))
}

/// The cells that have a way to a source. Each comes after the one that it leads to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_field_cells(
    field: *const UfCellField,
    cells: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(cells, capacity, count).copy(shared!(field).0.cells()))
}

/// The cost from a cell to its nearest source, if it is in the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_field_cost(
    field: *const UfCellField,
    cell: UfCell,
    cost: *mut f32,
    found: *mut bool,
) -> UfError {
    call(|| out!(cost).set_if(shared!(field).0.cost(cell), out!(found)))
}

/// The cell to move to from this one. There is none on a source, or outside the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_field_next(
    field: *const UfCellField,
    cell: UfCell,
    next: *mut UfCell,
    found: *mut bool,
) -> UfError {
    call(|| out!(next).set_if(shared!(field).0.next(cell), out!(found)))
}

/// The whole way from a cell to its nearest source. From outside the field that is unreachable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_field_path_from(
    field: *const UfCellField,
    cell: UfCell,
    path: *mut UfCellPath,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut path) = (out!(status), unique!(path));
        shared!(field).0.path_into(cell, &mut path.0);
        status.set(path.0.status())
    })
}
