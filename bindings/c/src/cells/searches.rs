//! Searches over a grid's cells, and over those of a world's floors.

use underfoot::{Cell, Space};

use super::moves::UfMoves;
use super::results::{UfCellField, UfCellPath, UfCellRange};
use super::{UfCells, read};
use crate::bridge::{UfError, call};
use crate::values::{UfCell, UfStatus, UfVec3};
use crate::world::{UfSpace, now};

/// Finds the cheapest path to one goal, or to whichever of several is cheapest to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_path(
    cells: *const UfCells,
    from: UfCell,
    goals: *const UfCell,
    goal_count: usize,
    moves: *const UfMoves,
    path: *mut UfCellPath,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut path) = (out!(status), unique!(path));
        let (goals, moves) = (list!(goals as Cell, goal_count), options!(moves).get()?);
        read(cells, |grid| Ok(grid.path_to_nearest_into(from, goals, &moves, &mut path.0)?))?;
        status.set(path.0.status())
    })
}

/// Whether any path joins two cells: complete if so. It is mostly a look-up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_reachable(
    cells: *const UfCells,
    from: UfCell,
    to: UfCell,
    moves: *const UfMoves,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        read(cells, |grid| out!(status).set(grid.reachable(from, to, &options!(moves).get()?)?))
    })
}

/// Finds the cells that a unit can get to for at most `max_cost`, which may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_range(
    cells: *const UfCells,
    from: UfCell,
    max_cost: f32,
    moves: *const UfMoves,
    range: *mut UfCellRange,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut range, moves) = (out!(status), unique!(range), options!(moves).get()?);
        read(cells, |grid| Ok(grid.range_into(from, max_cost, &moves, &mut range.0)?))?;
        status.set(range.0.status())
    })
}

/// Finds the way to the nearest source from every cell where that costs at most `max_cost`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_field(
    cells: *const UfCells,
    sources: *const UfCell,
    source_count: usize,
    max_cost: f32,
    moves: *const UfMoves,
    field: *mut UfCellField,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut field) = (out!(status), unique!(field));
        let (sources, moves) = (list!(sources as Cell, source_count), options!(moves).get()?);
        read(cells, |grid| Ok(grid.field_into(sources, max_cost, &moves, &mut field.0)?))?;
        status.set(field.0.status())
    })
}

/// `uf_cells_path` across the floors of any world. A floor stands for the cell that a body's feet
/// are in there, which on voxels is the empty one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_cell_path(
    space: *const UfSpace,
    from: UfCell,
    goals: *const UfCell,
    goal_count: usize,
    moves: *const UfMoves,
    path: *mut UfCellPath,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut path, now) = (out!(status), unique!(path), now(space)?);
        let (goals, walk) = (list!(goals as Cell, goal_count), options!(moves).over(&now)?);
        now.cell_path_to_nearest_into(from, goals, &walk, &mut path.0)?;
        status.set(path.0.status())
    })
}

/// `uf_cells_reachable` across the floors of any world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_cell_reachable(
    space: *const UfSpace,
    from: UfCell,
    to: UfCell,
    moves: *const UfMoves,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let now = now(space)?;
        out!(status).set(now.cell_reachable(from, to, &options!(moves).over(&now)?)?)
    })
}

/// `uf_cells_range` across the floors of any world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_cell_range(
    space: *const UfSpace,
    from: UfCell,
    max_cost: f32,
    moves: *const UfMoves,
    range: *mut UfCellRange,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut range, now) = (out!(status), unique!(range), now(space)?);
        now.cell_range_into(from, max_cost, &options!(moves).over(&now)?, &mut range.0)?;
        status.set(range.0.status())
    })
}

/// `uf_cells_field` across the floors of any world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_cell_field(
    space: *const UfSpace,
    sources: *const UfCell,
    source_count: usize,
    max_cost: f32,
    moves: *const UfMoves,
    field: *mut UfCellField,
    status: *mut UfStatus,
) -> UfError {
    call(|| {
        let (status, mut field, now) = (out!(status), unique!(field), now(space)?);
        let (sources, walk) = (list!(sources as Cell, source_count), options!(moves).over(&now)?);
        now.cell_field_into(sources, max_cost, &walk, &mut field.0)?;
        status.set(field.0.status())
    })
}

/// The cell of the floor that a unit with its feet at a point stands on or would drop to, if it can
/// stand there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_cell_under(
    space: *const UfSpace,
    at: UfVec3,
    moves: *const UfMoves,
    cell: *mut UfCell,
    found: *mut bool,
) -> UfError {
    call(|| {
        let now = now(space)?;
        out!(cell).set_if(now.cell_under(at, &options!(moves).over(&now)?)?, out!(found))
    })
}

/// The point on the ground in the middle of a cell, if a unit can stand there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_cell_point(
    space: *const UfSpace,
    cell: UfCell,
    moves: *const UfMoves,
    point: *mut UfVec3,
    found: *mut bool,
) -> UfError {
    call(|| {
        let now = now(space)?;
        out!(point).set_if(now.cell_point(cell, &options!(moves).over(&now)?)?, out!(found))
    })
}
