//! Flat maps and voxel maps.

use underfoot::cell::CellGrid;
use underfoot::{Cell, Result};

use super::lines::{Lines, cell, exactly, side, words};
use crate::error::ensure;
use crate::io::quoted;

pub(super) fn read(lines: &mut Lines) -> Result<CellGrid> {
    let Some(size) = voxel_size(lines)? else { return flat(lines) };
    let mut grid = CellGrid::new(size)?;
    voxels(lines, size, |cell| grid.set_blocked(cell, true))?;
    Ok(grid)
}

fn flat(lines: &mut Lines) -> Result<CellGrid> {
    let kind = lines.optional("type").unwrap_or("octile");
    ensure!(
        kind.to_ascii_lowercase().starts_with("octile"),
        Unsupported,
        "the type is {}, but a map's must be octile",
        quoted(kind)
    );
    let [width, height] = lines.width_and_height()?;
    let mut grid = CellGrid::new([width, 1, height])?;
    grid.write_region([0, 0, 0], grid.size(), &lines.rows([width, height])?)?;
    ensure!(lines.next().is_none(), Corrupt, "the map has more rows than its height, {height}");
    Ok(grid)
}

/// The size of a voxel map, or `None` if it is not one.
fn voxel_size(lines: &mut Lines) -> Result<Option<Cell>> {
    let Some(sides) = lines.optional("voxel") else { return Ok(None) };
    let [x, y, z] = exactly(words(sides), "the size along x, y and z")?;
    Ok(Some(Cell::new(side(x, "size")?, side(y, "size")?, side(z, "size")?)))
}

fn voxels(lines: &mut Lines, size: Cell, mut block: impl FnMut(Cell) -> Result<()>) -> Result<()> {
    while let Some(line) = lines.next() {
        block(cell(exactly(words(line), "x, y and z")?, "voxel", Some(size))?)?;
    }
    Ok(())
}
