//! Grids of squares, hexes and boxes.

use underfoot::cell::{self, Mask};
use underfoot::prop::Occupancy;
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::cell_results::{CellField, CellRange, CellSearch};
use crate::failure::Result;
use crate::held::Held;
use crate::hex::{OFFSETS, STYLES};
use crate::options;
use crate::reply::{Answer, object, reply};
use crate::voxels::{FILLS, VoxelGrid};

#[wasm_bindgen]
#[derive(Clone)]
pub struct CellGrid(pub(crate) Held<cell::CellGrid>);

impl From<cell::CellGrid> for CellGrid {
    fn from(grid: cell::CellGrid) -> Self {
        Self(Held::own(grid))
    }
}

fn mask(arg: &Arg) -> Result<Mask> {
    let (mut width, mut height, mut data) = (None, None, None);
    let (mut threshold, mut flip_x, mut flip_z) = (128, false, false);
    arg.fields(&mut |key, value| {
        match key {
            "width" => width = Some(value.whole()?),
            "height" => height = Some(value.whole()?),
            "data" => data = Some(value.bytes()?),
            "threshold" => threshold = value.whole()?,
            "flipX" => flip_x = value.flag()?,
            "flipZ" => flip_z = value.flag()?,
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let (width, height) = (arg.needs("width", width)?, arg.needs("height", height)?);
    let mask = arg.blame(Mask::from_rgba(width, height, &arg.needs("data", data)?, threshold))?;
    let mask = if flip_x { mask.flip_x() } else { mask };
    Ok(if flip_z { mask.flip_z() } else { mask })
}

#[wasm_bindgen]
impl CellGrid {
    pub fn create(size: JsValue) -> Result<Self> {
        let size = arg!(size);
        Ok(size.blame(cell::CellGrid::new(size.cell()?))?.into())
    }

    pub fn between(min: JsValue, max: JsValue, hexes: JsValue) -> Result<Self> {
        let (min, max, hexes) = (arg!(min).cell()?, arg!(max), arg!(hexes));
        let grid = match hexes.is_absent() {
            true => cell::CellGrid::between(min, max.cell()?),
            false => cell::CellGrid::hexes(min, max.cell()?, hexes.choice(&STYLES)?),
        };
        Ok(max.blame(grid)?.into())
    }

    pub fn hexagon(radius: JsValue, style: JsValue) -> Result<Self> {
        let (radius, style) = (arg!(radius), arg!(style).choice(&STYLES)?);
        Ok(radius.blame(cell::CellGrid::hexagon(radius.whole()?, style))?.into())
    }

    pub fn hex_rectangle(columns: JsValue, rows: JsValue, offset: JsValue) -> Result<Self> {
        let (columns, rows) = (arg!(columns).whole()?, arg!(rows).whole()?);
        Ok(cell::CellGrid::hex_rectangle(columns, rows, arg!(offset).choice(&OFFSETS)?)?.into())
    }

    pub fn from_voxels(voxels: JsValue, min: JsValue, max: JsValue) -> Result<Self> {
        let (voxels, min, max) = (VoxelGrid::copy_of(&arg!(voxels))?, arg!(min).cell()?, arg!(max));
        Ok(max.blame(cell::CellGrid::from_voxels(&voxels, min, max.cell()?))?.into())
    }

    pub fn from_prop(prop: JsValue, size: JsValue, fill: JsValue) -> Result<Self> {
        let (prop, size) = (options::prop(&arg!(prop))?, arg!(size).cell()?);
        let occupancy = Occupancy::new(&prop, size, arg!(fill).choice(&FILLS)?)?;
        Ok(cell::CellGrid::from_occupancy(&occupancy)?.into())
    }

    pub fn placed(&self, origin: JsValue, cell_size: JsValue) -> Result<Self> {
        let (origin, size) = (arg!(origin).point()?, arg!(cell_size));
        Ok(size.blame(self.0.copy()?.placed(origin, size.point()?))?.into())
    }

    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn copy(&self) -> Result<Self> {
        Ok(self.0.copy()?.into())
    }

    pub fn info(&self) -> Answer {
        let grid = self.0.read()?;
        let style = STYLES.iter().find(|(_, style)| Some(*style) == grid.hex_style());
        Ok(object! {
            min: grid.min(), max: grid.max(), size: grid.size(), origin: grid.origin(),
            cellSize: grid.cell_size(), hexes: style.map(|(name, _)| *name),
        })
    }

    pub fn cell_at(&self, point: JsValue) -> Answer {
        reply(self.0.read()?.cell_at(arg!(point).point()?))
    }

    pub fn cell_center(&self, cell: JsValue) -> Answer {
        reply(self.0.read()?.cell_center(arg!(cell).cell()?))
    }

    pub fn is_walkable(&self, cell: JsValue) -> Answer {
        reply(self.0.read()?.is_walkable(arg!(cell).cell()?))
    }

    pub fn is_opaque(&self, cell: JsValue) -> Answer {
        reply(self.0.read()?.is_opaque(arg!(cell).cell()?))
    }

    pub fn cost(&self, x: JsValue, z: JsValue) -> Answer {
        reply(self.0.read()?.cost(arg!(x).whole()?, arg!(z).whole()?))
    }

    pub fn nearest_walkable(&self, cell: JsValue, radius: JsValue) -> Answer {
        reply(self.0.read()?.nearest_walkable(arg!(cell).cell()?, arg!(radius).whole()?))
    }

    pub fn set_blocked(&self, cell: JsValue, blocked: JsValue) -> Result<()> {
        let cell = arg!(cell);
        cell.blame(self.0.write()?.set_blocked(cell.cell()?, arg!(blocked).flag()?))
    }

    pub fn set_opaque(&self, cell: JsValue, opaque: JsValue) -> Result<()> {
        let cell = arg!(cell);
        cell.blame(self.0.write()?.set_opaque(cell.cell()?, arg!(opaque).flag()?))
    }

    pub fn fill_box(&self, min: JsValue, max: JsValue, blocked: JsValue) -> Result<()> {
        let (min, max) = (arg!(min).cell()?, arg!(max));
        max.blame(self.0.write()?.fill_box(min, max.cell()?, arg!(blocked).flag()?))
    }

    pub fn write_region(&self, min: JsValue, max: JsValue, blocked: JsValue) -> Result<()> {
        let (min, max, given) = (arg!(min).cell()?, arg!(max).cell()?, arg!(blocked));
        let blocked: Vec<_> = given.wholes::<u8>()?.into_iter().map(|it| it != 0).collect();
        given.blame(self.0.write()?.write_region(min, max, &blocked))
    }

    pub fn set_cost(&self, x: JsValue, z: JsValue, cost: JsValue) -> Result<()> {
        Ok(self.0.write()?.set_cost(arg!(x).whole()?, arg!(z).whole()?, arg!(cost).size()?)?)
    }

    pub fn fill_cost(&self, min: JsValue, max: JsValue, cost: JsValue) -> Result<()> {
        Ok(self.0.write()?.fill_cost(
            arg!(min).column()?,
            arg!(max).column()?,
            arg!(cost).size()?,
        )?)
    }

    pub fn set_wall(&self, cell: JsValue, neighbor: JsValue, wall: JsValue) -> Result<()> {
        let (cell, neighbor) = (arg!(cell).cell()?, arg!(neighbor));
        neighbor.blame(self.0.write()?.set_wall(cell, neighbor.cell()?, arg!(wall).flag()?))
    }

    pub fn set_exit(&self, cell: JsValue, neighbor: JsValue, open: JsValue) -> Result<()> {
        let (cell, neighbor) = (arg!(cell).cell()?, arg!(neighbor));
        neighbor.blame(self.0.write()?.set_exit(cell, neighbor.cell()?, arg!(open).flag()?))
    }

    pub fn can_leave(&self, cell: JsValue, neighbor: JsValue) -> Answer {
        reply(self.0.read()?.can_leave(arg!(cell).cell()?, arg!(neighbor).cell()?))
    }

    pub fn fill_from_mask(&self, image: JsValue) -> Result<()> {
        self.0.write()?.fill_from_mask(&mask(&arg!(image))?);
        Ok(())
    }

    pub fn cost_from_mask(&self, image: JsValue, cost: JsValue) -> Result<()> {
        Ok(self.0.write()?.cost_from_mask(&mask(&arg!(image))?, arg!(cost).size()?)?)
    }

    pub fn path(&self, from: JsValue, to: JsValue, moves: JsValue) -> Answer {
        let (from, to, moves) = (arg!(from).cell()?, arg!(to).cell()?, arg!(moves));
        reply(&moves.blame(self.0.read()?.path(from, to, &options::moves(&moves)?))?)
    }

    pub fn path_to_nearest(&self, from: JsValue, goals: JsValue, moves: JsValue) -> Answer {
        let (from, goals) = (arg!(from).cell()?, arg!(goals).cells()?);
        reply(&self.0.read()?.path_to_nearest(from, &goals, &options::moves(&arg!(moves))?)?)
    }

    pub fn begin_path(&self, from: JsValue, goals: JsValue, moves: JsValue) -> Result<CellSearch> {
        let (from, goals) = (arg!(from).cell()?, arg!(goals).cells()?);
        Ok(CellSearch(self.0.read()?.begin_path(from, &goals, &options::moves(&arg!(moves))?)?))
    }

    pub fn reachable(&self, from: JsValue, to: JsValue, moves: JsValue) -> Answer {
        let (from, to, moves) = (arg!(from).cell()?, arg!(to).cell()?, arg!(moves));
        reply(moves.blame(self.0.read()?.reachable(from, to, &options::moves(&moves)?))?)
    }

    pub fn range(&self, from: JsValue, max_cost: JsValue, moves: JsValue) -> Result<CellRange> {
        let (from, max_cost) = (arg!(from).cell()?, arg!(max_cost).reach()?);
        Ok(CellRange(self.0.read()?.range(from, max_cost, &options::moves(&arg!(moves))?)?))
    }

    pub fn field(&self, sources: JsValue, max_cost: JsValue, moves: JsValue) -> Result<CellField> {
        let (sources, max_cost) = (arg!(sources).cells()?, arg!(max_cost).reach()?);
        Ok(CellField(self.0.read()?.field(&sources, max_cost, &options::moves(&arg!(moves))?)?))
    }

    pub fn line_of_sight(&self, from: JsValue, to: JsValue) -> Answer {
        reply(self.0.read()?.line_of_sight(arg!(from).cell()?, arg!(to).cell()?)?)
    }

    pub fn field_of_view(&self, viewer: JsValue, radius: JsValue) -> Answer {
        let view = self.0.read()?.field_of_view(arg!(viewer).cell()?, arg!(radius).reach()?)?;
        reply(view.cells().collect::<Vec<_>>())
    }
}
