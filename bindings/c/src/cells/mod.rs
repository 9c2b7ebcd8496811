//! Grids of squares, hexes and boxes, alone or in a world.

mod moves;
mod results;
mod searches;
mod sight;
mod store;

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use underfoot::cell::{CellGrid, HexOffset, HexStyle};

use crate::bridge::{Failure, Result, UfError, call, choice, downcast, invalid, mismatch};
use crate::values::{UfCell, UfVec3};
use crate::world::{Current, UfEdit, UfImport};

/// What has a cell grid: a `UfCellGrid` or the `UfEdit` of a world whose ground is one, or for
/// reading alone such a world or its snapshot, or one that was made from a map.
pub type UfCells = c_void;

/// A box of square or hex cells, each open or blocked, with costs, thin walls and one-way exits. It
/// needs no world.
pub struct UfCellGrid(pub CellGrid);

/// How hexes lie on the ground plan.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfHexStyle {
    /// Corners point along Z.
    Pointy,
    /// Corners point along X.
    Flat,
}
choices!(UfHexStyle to Flat);

/// Which rows or columns of a rectangle of hexes are pushed on by half a hex.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfHexOffset {
    /// Pointy hexes, with odd rows pushed toward +X.
    OddRows,
    /// Pointy hexes, with even rows pushed toward +X.
    EvenRows,
    /// Flat hexes, with odd columns pushed toward +Z.
    OddColumns,
    /// Flat hexes, with even columns pushed toward +Z.
    EvenColumns,
}
choices!(UfHexOffset to EvenColumns);

pub unsafe fn hex_offset(offset: MaybeUninit<UfHexOffset>) -> Result<HexOffset> {
    use HexOffset::{EvenColumns, EvenRows, OddColumns, OddRows};
    Ok([OddRows, EvenRows, OddColumns, EvenColumns][choice(offset, "the hex offset")? as usize])
}

pub unsafe fn read<T>(
    cells: *const UfCells,
    read: impl FnOnce(&CellGrid) -> Result<T>,
) -> Result<T> {
    if let Some(cells) = downcast::<UfCellGrid>(cells) {
        read(&shared!(cells).0)
    } else if let Some(now) = Current::of(cells)? {
        let missing = || Failure::new(UfError::NotFound, "the world has no cell grid".into());
        read(now.both().map.as_ref().map(|map| map.cells()).or(now.cells()).ok_or_else(missing)?)
    } else if let Some(edit) = downcast::<UfEdit>(cells) {
        read(unique!(edit).world.cells()?)
    } else {
        Err(mismatch(cells, "cells", "UfCellGrid, UfEdit, UfWorld or UfSnapshot"))
    }
}

unsafe fn write(
    cells: *mut UfCells,
    write: impl FnOnce(&mut CellGrid) -> underfoot::Result<()>,
) -> Result {
    if let Some(cells) = downcast::<UfCellGrid>(cells) {
        Ok(write(&mut unique!(cells).0)?)
    } else if let Some(edit) = downcast::<UfEdit>(cells) {
        Ok(write(unique!(edit).world.cells()?)?)
    } else {
        Err(mismatch(cells, "cells", "UfCellGrid or UfEdit, to be changed"))
    }
}

/// Open square cells of size 1 and cost 1, counted from zero at the origin. A flat grid is one cell
/// high.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_grid_new(size: UfCell, grid: *mut *mut UfCellGrid) -> UfError {
    call(|| made!(grid).set(UfCellGrid(CellGrid::new(size)?)))
}

/// The hexes at most `radius` steps from hex zero. The centres of neighbours are 1 apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_grid_hexagon(
    radius: u32,
    style: MaybeUninit<UfHexStyle>,
    grid: *mut *mut UfCellGrid,
) -> UfError {
    call(|| {
        let grid = made!(grid);
        let style = [HexStyle::Pointy, HexStyle::Flat][choice(style, "style")? as usize];
        grid.set(UfCellGrid(CellGrid::hexagon(radius, style)?))
    })
}

/// A rectangular map of hexes. Its cells are still named by q and r.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_grid_hex_rectangle(
    columns: i32,
    rows: i32,
    offset: MaybeUninit<UfHexOffset>,
    grid: *mut *mut UfCellGrid,
) -> UfError {
    call(|| {
        made!(grid).set(UfCellGrid(CellGrid::hex_rectangle(columns, rows, hex_offset(offset)?)?))
    })
}

/// The cells of a PNG mask or a flat Moving AI map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cell_grid_read(
    path: *const c_char,
    import: *const UfImport,
    grid: *mut *mut UfCellGrid,
) -> UfError {
    call(|| {
        let (grid, path) = (made!(grid), text!(path));
        let cells = underfoot_formats::read(path, &options!(import).get()?)?.cells().cloned();
        grid.set(UfCellGrid(cells.ok_or_else(|| invalid(format!("{path}: it has no cell grid")))?))
    })
}

/// A grid of its own with the same cells. It takes constant time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_clone(
    cells: *const UfCells,
    grid: *mut *mut UfCellGrid,
) -> UfError {
    call(|| made!(grid).set(UfCellGrid(read(cells, |grid| Ok(grid.clone()))?)))
}

/// A grid with the same cells elsewhere in the world. On hexes, the x and z of `cell_size` are both
/// the distance between neighbours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_placed(
    cells: *const UfCells,
    origin: UfVec3,
    cell_size: UfVec3,
    grid: *mut *mut UfCellGrid,
) -> UfError {
    call(|| {
        made!(grid)
            .set(UfCellGrid(read(cells, |grid| Ok(grid.clone().placed(origin, cell_size)?))?))
    })
}
