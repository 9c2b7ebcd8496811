//! Sight between cells, and the lines and rings of hexes.

use underfoot::Cell;
use underfoot::cell::{Blocker, FieldOfView, Hex};

use super::{UfCells, read};
use crate::bridge::{Result, UfError, call, invalid};
use crate::values::{UfBool, UfCell};

/// The cells that a viewer sees, or a side of viewers. Keep one and fill it again.
pub struct UfFieldOfView(FieldOfView);

/// What stops a line of sight between cells.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfBlocker {
    /// The opaque cell, or the one on the viewer's side of a thin wall.
    pub cell: UfCell,
    /// Whether it is a thin wall.
    pub wall: UfBool,
    /// If so, the cell on its other side.
    pub beyond: UfCell,
}

/// Whether no opaque cell or thin wall lies between the centres of two cells. It is exact and
/// symmetric.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_line_of_sight(
    cells: *const UfCells,
    from: UfCell,
    to: UfCell,
    visible: *mut bool,
) -> UfError {
    call(|| read(cells, |grid| out!(visible).set(grid.line_of_sight(from, to)?)))
}

/// `uf_cells_line_of_sight` for `count` pairs of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_lines_of_sight(
    cells: *const UfCells,
    from: *const UfCell,
    to: *const UfCell,
    count: usize,
    visible: *mut bool,
) -> UfError {
    call(|| {
        let (visible, mut answers) = (buffer!(visible, count), spare!(bool));
        let (from, to) = (list!(from as Cell, count), list!(to as Cell, count));
        let ends = spare!((Cell, Cell)).holding(from.iter().copied().zip(to.iter().copied()));
        read(cells, |grid| Ok(grid.lines_of_sight(&ends, &mut answers)?))?;
        visible.copy(&answers)
    })
}

/// The first thing that stops the line of sight, if anything does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_sight_blocker(
    cells: *const UfCells,
    from: UfCell,
    to: UfCell,
    blocker: *mut UfBlocker,
    found: *mut bool,
) -> UfError {
    call(|| {
        let first =
            read(cells, |grid| Ok(grid.sight_blocker(from, to)?))?.map(|first| match first {
                Blocker::Cell(cell) => {
                    UfBlocker { cell: cell.into(), wall: 0, beyond: cell.into() }
                }
                Blocker::Wall(cell, beyond) => {
                    UfBlocker { cell: cell.into(), wall: 1, beyond: beyond.into() }
                }
                _ => UfBlocker::default(),
            });
        out!(blocker).set_if(first, out!(found))
    })
}

/// Finds exactly the cells within `radius` to which a viewer has a line of sight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_cells_field_of_view(
    cells: *const UfCells,
    viewer: UfCell,
    radius: f32,
    view: *mut UfFieldOfView,
) -> UfError {
    call(|| {
        read(cells, |grid| Ok(grid.field_of_view_into(viewer, radius, &mut unique!(view).0)?))
    })
}

/// A view of nothing, to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_field_of_view_new(view: *mut *mut UfFieldOfView) -> UfError {
    call(|| made!(view).set(UfFieldOfView(FieldOfView::default())))
}

/// The cells seen, by y, then z, then x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_field_of_view_cells(
    view: *const UfFieldOfView,
    cells: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(cells, capacity, count).fill(shared!(view).0.cells()))
}

/// Whether a cell is seen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_field_of_view_contains(
    view: *const UfFieldOfView,
    cell: UfCell,
    seen: *mut bool,
) -> UfError {
    call(|| out!(seen).set(shared!(view).0.contains(cell)))
}

/// Forgets every cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_field_of_view_clear(view: *mut UfFieldOfView) -> UfError {
    call(|| {
        unique!(view).0.clear();
        Ok(())
    })
}

/// Adds the cells that another sees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_field_of_view_union_with(
    view: *mut UfFieldOfView,
    other: *const UfFieldOfView,
) -> UfError {
    call(|| {
        unique!(view).0.union_with(&shared!(other).0);
        Ok(())
    })
}

/// Takes away the cells that another sees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_field_of_view_difference_with(
    view: *mut UfFieldOfView,
    other: *const UfFieldOfView,
) -> UfError {
    call(|| {
        unique!(view).0.difference_with(&shared!(other).0);
        Ok(())
    })
}

/// No grid is wider, and counting a longer list would hold the caller up.
fn within_a_grid(steps: u32) -> Result<u32> {
    (steps <= 1 << 16).then_some(steps).ok_or_else(|| {
        invalid(format!("{steps} steps are more than the 65536 of the largest grid"))
    })
}

fn hex(cell: UfCell) -> Hex {
    Cell::from(cell).into()
}

/// The fewest steps between two hexes over open ground.
#[unsafe(no_mangle)]
pub extern "C" fn uf_hex_distance(from: UfCell, to: UfCell) -> u32 {
    hex(from).distance(hex(to))
}

/// The hexes exactly `radius` steps from one, each a neighbour of the one before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_hex_ring(
    center: UfCell,
    radius: u32,
    hexes: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(hexes, capacity, count)
            .fill(hex(center).ring(within_a_grid(radius)?).map(Cell::from))
    })
}

/// A shortest chain of hexes along a straight line, both ends included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_hex_line(
    from: UfCell,
    to: UfCell,
    hexes: *mut UfCell,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        within_a_grid(uf_hex_distance(from, to))?;
        buffer!(hexes, capacity, count).fill(hex(from).line(hex(to)).map(Cell::from))
    })
}
