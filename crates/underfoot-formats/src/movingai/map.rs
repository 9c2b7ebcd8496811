//! Flat maps and voxel maps.

use underfoot::cell::{CellGrid, Mask};
use underfoot::voxel::{BlockType, GridOptions, VoxelGrid};
use underfoot::{Cell, Result};

use super::lines::{Lines, cell, exactly, side, words};
use crate::Up;
use crate::error::ensure;
use crate::io::quoted;
use crate::scene::SceneBuilder;

pub(super) fn read(lines: &mut Lines) -> Result<CellGrid> {
    let Some(size) = voxel_size(lines)? else {
        let (mut grid, blocked) = flat(lines)?;
        return grid.write_region(grid.min(), grid.max(), &blocked).map(|()| grid);
    };
    let mut grid = CellGrid::new(size)?;
    voxels(lines, size, |cell| grid.set_blocked(cell, true))?;
    Ok(grid)
}

/// A voxel map becomes voxels that keep its box. However it is turned or mirrored, their cells count
/// up from 0.
pub(super) fn read_scene(lines: &mut Lines, scene: &mut SceneBuilder) -> Result<()> {
    let Some(size) = voxel_size(lines)? else {
        let (grid, blocked) = flat(lines)?;
        let mask = Mask::new(grid.size().x as u32, grid.size().z as u32, blocked)?;
        return crate::cells::place(mask, scene);
    };
    let (block_size, signs) = (scene.import.block_size * scene.import.scale, scene.import.signs());
    let is_turned = scene.import.up == Some(Up::Z);
    let sides = if is_turned { [size.x, size.z, size.y] } else { size.to_array() };
    let origin = [0, 1, 2].map(|n| signs[n].min(0.0) * sides[n] as f32 * block_size + 0.0);
    let options = GridOptions::chunked(sides).with_block_size(block_size).with_origin(origin);
    let mut grid = VoxelGrid::new(options)?;
    let block = grid.add_block(BlockType::new("solid"))?;
    voxels(lines, size, |Cell { x, y, z }| {
        let at = if is_turned { [x, z, size.y - 1 - y] } else { [x, y, z] };
        grid.set(
            [0, 1, 2].map(|n| if signs[n] < 0.0 { sides[n] - 1 - at[n] } else { at[n] }),
            block,
        )
    })?;
    scene.set_voxels(grid);
    Ok(())
}

/// An open grid of the map's size, and whether each of its cells is to be blocked.
fn flat(lines: &mut Lines) -> Result<(CellGrid, Vec<bool>)> {
    let kind = lines.optional("type").unwrap_or("octile");
    ensure!(
        kind.to_ascii_lowercase().starts_with("octile"),
        Unsupported,
        "the type is {}, but a map's must be octile",
        quoted(kind)
    );
    let [width, height] = lines.width_and_height()?;
    let map = (CellGrid::new([width, 1, height])?, lines.rows([width, height])?);
    ensure!(lines.next().is_none(), Corrupt, "the map has more rows than its height, {height}");
    Ok(map)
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
