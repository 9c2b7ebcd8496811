//! A transaction on a world.

use std::cell::RefCell;
use std::rc::Rc;

use underfoot::map::InstanceId;
use underfoot::prop::PropId;
use underfoot::{ErrorKind, LinkId};
use wasm_bindgen::prelude::*;

use crate::arg::arg;
use crate::cell_grid::CellGrid;
use crate::failure::{Failure, Result};
use crate::held::{Draft, Held};
use crate::level::MapChange;
use crate::map::AuthoredMap;
use crate::options;
use crate::reply::{Answer, list, object, reply};
use crate::voxels::VoxelGrid;
use crate::world::World;

#[wasm_bindgen]
impl World {
    pub fn begin_edit(&self) -> Edit {
        let level = self.world.borrow();
        let draft = Draft(Rc::new(RefCell::new(Some(level.begin_edit()))));
        Edit { draft, map: level.map(), to_map: Vec::new() }
    }

    pub fn commit(&self, edit: &mut Edit) -> Answer {
        let to_map = std::mem::take(&mut edit.to_map);
        let changes = self.world.borrow_mut().commit(edit.draft.take()?, to_map)?;
        Ok(object! {
            added: list(changes.added().iter().copied()),
            addedLinks: list(changes.added_links().iter().copied()),
            chunks: list(changes.chunks().iter().copied()),
        })
    }
}

#[wasm_bindgen]
pub struct Edit {
    draft: Draft,
    /// A copy of the world's map. Changes are tried on it, so that a bad one is refused at once.
    map: Option<AuthoredMap>,
    to_map: Vec<MapChange>,
}

impl Edit {
    fn map(&mut self) -> Result<&mut AuthoredMap> {
        self.draft.get()?;
        self.map.as_mut().ok_or_else(|| Failure::new(ErrorKind::NotFound, "the world has no map"))
    }
}

#[wasm_bindgen]
impl Edit {
    pub fn abandon(&mut self) {
        let _ = self.draft.take();
        self.map = None;
    }

    pub fn remove_instance(&mut self, layer: JsValue, cell: JsValue) -> Result<()> {
        let (map, cell) = (self.map()?, arg!(cell));
        let owner = map.layer(&arg!(layer))?.owner(cell.column()?).map(|it| it.id());
        let id = owner.ok_or_else(|| cell.refuse("is empty in that layer"))?;
        cell.blame(map.map.remove(id))?;
        self.to_map.push(MapChange::Remove(id));
        Ok(())
    }

    pub fn place_instance(&mut self, layer: JsValue, cell: JsValue, piece: JsValue) -> Result<()> {
        let (map, cell) = (self.map()?, arg!(cell));
        let id = InstanceId::new(map.layer(&arg!(layer))?.index(), cell.column()?);
        let piece = map.pieces.named(&arg!(piece))?;
        cell.blame(map.map.place(id.layer(), id.anchor(), piece.clone()))?;
        self.to_map.push(MapChange::Place(id, piece));
        Ok(())
    }

    pub fn voxels(&self) -> VoxelGrid {
        VoxelGrid(Held::InEdit(self.draft.clone()))
    }

    pub fn cells(&self) -> Result<CellGrid> {
        self.draft.get()?.cells()?;
        Ok(CellGrid(Held::InEdit(self.draft.clone())))
    }

    pub fn add(&self, prop: JsValue) -> Answer {
        let given = arg!(prop);
        let prop = options::prop(&given)?;
        reply(given.blame(self.draft.get()?.add(prop))?)
    }

    pub fn remove(&self, id: JsValue) -> Result<()> {
        let id = arg!(id);
        id.blame(self.draft.get()?.remove(PropId::from_bits(id.whole()?))).map(drop)
    }

    pub fn place(&self, id: JsValue, transform: JsValue) -> Result<()> {
        let (id, transform) = (arg!(id), arg!(transform));
        let (number, placing) = (PropId::from_bits(id.whole()?), options::transform(&transform)?);
        id.blame_or(&transform, self.draft.get()?.place(number, placing))
    }

    pub fn replace(&self, id: JsValue, prop: JsValue) -> Result<()> {
        let (id, given) = (arg!(id), arg!(prop));
        let (number, prop) = (PropId::from_bits(id.whole()?), options::prop(&given)?);
        id.blame_or(&given, self.draft.get()?.replace(number, prop))
    }

    pub fn add_link(&self, link: JsValue) -> Answer {
        let link = arg!(link);
        reply(link.blame(self.draft.get()?.add_link(options::link(&link)?))?)
    }

    pub fn remove_link(&self, id: JsValue) -> Result<()> {
        let id = arg!(id);
        id.blame(self.draft.get()?.remove_link(LinkId::from_bits(id.whole()?))).map(drop)
    }

    pub fn set_link_enabled(&self, id: JsValue, enabled: JsValue) -> Result<()> {
        let (id, enabled) = (arg!(id), arg!(enabled).flag()?);
        id.blame(self.draft.get()?.set_link_enabled(LinkId::from_bits(id.whole()?), enabled))
    }

    pub fn define_area(&self, area: JsValue, name: JsValue, cost: JsValue) -> Result<()> {
        let (area, name, cost) = (arg!(area).area()?, arg!(name).text()?, arg!(cost));
        cost.blame(self.draft.get()?.define_area(area, &name, cost.size()?))
    }

    pub fn paint_area(&self, volume: JsValue, area: JsValue) -> Result<()> {
        Ok(self.draft.get()?.paint_area(arg!(volume).aabb()?, arg!(area).area()?)?)
    }

    pub fn paint_cost(&self, volume: JsValue, cost: JsValue) -> Result<()> {
        let (volume, cost) = (arg!(volume).aabb()?, arg!(cost));
        cost.blame(self.draft.get()?.paint_cost(volume, cost.size()?))
    }

    pub fn paint_column_area(&self, min: JsValue, max: JsValue, area: JsValue) -> Result<()> {
        let (min, max) = (arg!(min).plan()?, arg!(max).plan()?);
        Ok(self.draft.get()?.paint_column_area(min, max, arg!(area).area()?)?)
    }

    pub fn paint_column_cost(&self, min: JsValue, max: JsValue, cost: JsValue) -> Result<()> {
        let (min, max) = (arg!(min).plan()?, arg!(max).plan()?);
        Ok(self.draft.get()?.paint_column_cost(min, max, arg!(cost).size()?)?)
    }
}
