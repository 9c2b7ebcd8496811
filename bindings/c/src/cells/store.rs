//! Reading and changing cells.

use super::{UfCells, read, write};
use crate::bridge::{UfError, call};
use crate::values::{UfBool, UfCell, UfVec3};

/// What is in a cell.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfCellInfo {
    /// Whether it is inside the grid and not blocked.
    pub walkable: UfBool,
    /// Whether it hides what is behind it.
    pub opaque: UfBool,
    /// The cost of entering its column, for each cell of length.
    pub cost: f32,
}

/// The first and the last cell of the grid's box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_extent(
    cells: *const UfCells,
    min: *mut UfCell,
    max: *mut UfCell,
) -> UfError {
    call(|| {
        let (min, max) = (out!(min), out!(max));
        read(cells, |grid| min.set(grid.min()).and(max.set(grid.max())))
    })
}

/// What is in a cell, inside the grid or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_get(
    cells: *const UfCells,
    cell: UfCell,
    info: *mut UfCellInfo,
) -> UfError {
    call(|| {
        read(cells, |grid| {
            let (walkable, opaque) = (grid.is_walkable(cell).into(), grid.is_opaque(cell).into());
            out!(info).set(UfCellInfo { walkable, opaque, cost: grid.cost(cell.x, cell.z) })
        })
    })
}

/// The cell that holds a point, unless that is outside the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_cell_at(
    cells: *const UfCells,
    point: UfVec3,
    cell: *mut UfCell,
    found: *mut bool,
) -> UfError {
    call(|| read(cells, |grid| out!(cell).set_if(grid.cell_at(point), out!(found))))
}

/// The centre of a cell in world units, half way up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_cell_center(
    cells: *const UfCells,
    cell: UfCell,
    center: *mut UfVec3,
) -> UfError {
    call(|| read(cells, |grid| out!(center).set(grid.cell_center(cell))))
}

/// The walkable cell nearest to `cell`, if one is at most `radius` cells from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_nearest_walkable(
    cells: *const UfCells,
    cell: UfCell,
    radius: u32,
    nearest: *mut UfCell,
    found: *mut bool,
) -> UfError {
    call(|| {
        read(cells, |grid| out!(nearest).set_if(grid.nearest_walkable(cell, radius), out!(found)))
    })
}

/// Blocks or opens a cell. That also makes it opaque or clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_set_blocked(
    cells: *mut UfCells,
    cell: UfCell,
    blocked: UfBool,
) -> UfError {
    call(|| write(cells, |grid| grid.set_blocked(cell, blocked != 0)))
}

/// Makes a blocked cell clear (a pit) or an open one opaque (smoke).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_set_opaque(
    cells: *mut UfCells,
    cell: UfCell,
    opaque: UfBool,
) -> UfError {
    call(|| write(cells, |grid| grid.set_opaque(cell, opaque != 0)))
}

/// Blocks or opens the cells from `min` to `max`, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_fill_box(
    cells: *mut UfCells,
    min: UfCell,
    max: UfCell,
    blocked: UfBool,
) -> UfError {
    call(|| write(cells, |grid| grid.fill_box(min, max, blocked != 0)))
}

/// Overwrites the cells from `min` to `max`, both included. A byte that is not 0 blocks. x changes
/// fastest and z slowest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_write_region(
    cells: *mut UfCells,
    min: UfCell,
    max: UfCell,
    blocked: *const u8,
    count: usize,
) -> UfError {
    call(|| {
        let blocked: Vec<bool> = list!(blocked, count).iter().map(|&byte| byte != 0).collect();
        write(cells, |grid| grid.write_region(min, max, &blocked))
    })
}

/// Sets the cost of entering the columns from `min` to `max`, both included. Their y is not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_fill_cost(
    cells: *mut UfCells,
    min: UfCell,
    max: UfCell,
    cost: f32,
) -> UfError {
    call(|| write(cells, |grid| grid.fill_cost([min.x, min.z], [max.x, max.z], cost)))
}

/// Puts up or takes down a thin wall between two cells that share a side. It stops moves and sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_set_wall(
    cells: *mut UfCells,
    cell: UfCell,
    neighbor: UfCell,
    wall: UfBool,
) -> UfError {
    call(|| write(cells, |grid| grid.set_wall(cell, neighbor, wall != 0)))
}

/// Allows or forbids the move from a cell to its neighbour. The move back stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_set_exit(
    cells: *mut UfCells,
    cell: UfCell,
    neighbor: UfCell,
    open: UfBool,
) -> UfError {
    call(|| write(cells, |grid| grid.set_exit(cell, neighbor, open != 0)))
}
