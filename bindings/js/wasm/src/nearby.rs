//! The index of moving boxes, perception and interest sets.

use std::cell::RefCell;
use std::rc::Rc;

use underfoot::nearby::{self, BoxId, Cone, Neighbor, Watcher};
use underfoot::{Effort, ErrorKind, Layers};
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::failure::{Failure, Result};
use crate::options;
use crate::reply::{Answer, Reply, list, object, reply};
use crate::world::World;

const MAX_FOUND: usize = 1 << 26;

#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct NearbyIndex(Rc<RefCell<nearby::Nearby>>);

fn box_id(arg: &Arg) -> Result<BoxId> {
    arg.whole().map(BoxId::from_bits)
}

fn box_ids(arg: &Arg) -> Result<Vec<BoxId>> {
    Ok(arg.wholes()?.into_iter().map(BoxId::from_bits).collect())
}

fn sought(layers: JsValue) -> Result<Layers> {
    arg!(layers).or(Layers::ALL, Arg::layers)
}

fn neighbors(found: &[Neighbor]) -> Answer {
    let (ids, distances): (Vec<_>, Vec<_>) = found.iter().map(|it| (it.id, it.distance)).unzip();
    Ok(object! { ids: ids, distances: distances })
}

/// A cone, whose other fields go to `other`.
fn cone(arg: &Arg, other: &mut dyn FnMut(&str, &Arg) -> Result<()>) -> Result<Cone> {
    let (mut eye, mut facing, mut half_angle, mut range) = (None, None, None, None);
    arg.fields(&mut |key, value| {
        match key {
            "eye" => eye = Some(value.point()?),
            "facing" => facing = Some(value.point()?),
            "halfAngle" => half_angle = Some(value.size()?),
            "range" => range = Some(value.reach()?),
            _ => other(key, value)?,
        }
        Ok(())
    })?;
    let (eye, range) = (arg.needs("eye", eye)?, arg.needs("range", range)?);
    if (facing, half_angle) == (None, None) {
        return Ok(Cone::all_round(eye, range));
    }
    Ok(Cone::new(eye, arg.needs("facing", facing)?, arg.needs("halfAngle", half_angle)?, range))
}

fn watcher(arg: &Arg) -> Result<Watcher> {
    let (mut layers, mut own, mut aim) = (Layers::ALL, None, None);
    let cone = cone(arg, &mut |key, value| {
        match key {
            "layers" => layers = value.layers()?,
            "own" => own = Some(box_id(value)?),
            "aim" => aim = Some(value.size()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let watcher =
        own.into_iter().fold(Watcher::new(cone).looking_for(layers), Watcher::with_own_box);
    Ok(aim.into_iter().fold(watcher, Watcher::aiming_at))
}

#[wasm_bindgen]
impl NearbyIndex {
    pub fn create() -> Self {
        Self::default()
    }

    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn size(&self) -> usize {
        self.0.borrow().len()
    }

    pub fn ids(&self) -> JsValue {
        self.0.borrow().ids().collect::<Vec<_>>().js()
    }

    pub fn has(&self, id: JsValue) -> Answer {
        reply(self.0.borrow().contains(box_id(&arg!(id))?))
    }

    pub fn bounds(&self, id: JsValue) -> Answer {
        let id = arg!(id);
        reply(id.blame(self.0.borrow().bounds(box_id(&id)?))?)
    }

    pub fn insert(&self, bounds: JsValue, layers: JsValue) -> Answer {
        let (bounds, layers) =
            (arg!(bounds).aabb()?, arg!(layers).or(Layers::DEFAULT, Arg::layers)?);
        reply(self.0.borrow_mut().insert(bounds, layers)?)
    }

    pub fn update(&self, id: JsValue, bounds: JsValue) -> Result<()> {
        let (id, bounds) = (arg!(id), arg!(bounds).aabb()?);
        id.blame(self.0.borrow_mut().update(box_id(&id)?, bounds))
    }

    pub fn set_layers(&self, id: JsValue, layers: JsValue) -> Result<()> {
        let id = arg!(id);
        id.blame(self.0.borrow_mut().set_layers(box_id(&id)?, arg!(layers).layers()?))
    }

    pub fn remove(&self, id: JsValue) -> Result<()> {
        let id = arg!(id);
        id.blame(self.0.borrow_mut().remove(box_id(&id)?))
    }

    pub fn insert_all(&self, boxes: JsValue, layers: JsValue) -> Answer {
        let (boxes, given, mut ids) = (arg!(boxes), arg!(layers), Vec::new());
        let layers = match given.has("length") {
            true => given.wholes()?.into_iter().map(Layers::from_bits).collect(),
            false => vec![given.or(Layers::DEFAULT, Arg::layers)?],
        };
        boxes.blame(self.0.borrow_mut().insert_all(&boxes.boxes()?, &layers, &mut ids))?;
        reply(ids)
    }

    pub fn update_all(&self, ids: JsValue, boxes: JsValue) -> Result<()> {
        let (ids, boxes) = (arg!(ids), arg!(boxes));
        ids.blame_or(&boxes, self.0.borrow_mut().update_all(&box_ids(&ids)?, &boxes.boxes()?))
    }

    pub fn remove_all(&self, ids: JsValue) -> Result<()> {
        let ids = arg!(ids);
        ids.blame(self.0.borrow_mut().remove_all(&box_ids(&ids)?))
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    pub fn within(&self, at: JsValue, radius: JsValue, layers: JsValue) -> Answer {
        let (at, radius, mut found) = (arg!(at).point()?, arg!(radius).reach()?, Vec::new());
        self.0.borrow().within(at, radius, sought(layers)?, &mut found)?;
        reply(found)
    }

    pub fn within_all(&self, points: JsValue, radius: JsValue, layers: JsValue) -> Answer {
        let (points, radius, layers) =
            (arg!(points).points()?, arg!(radius).reach()?, sought(layers)?);
        let (index, mut found) = (self.0.borrow(), Vec::new());
        let (mut ids, mut starts) = (Vec::new(), vec![0]);
        for point in points {
            index.within(point, radius, layers, &mut found)?;
            if ids.len() + found.len() > MAX_FOUND {
                let message = format!("points: over {MAX_FOUND} boxes are found; ask in parts");
                return Err(Failure::new(ErrorKind::TooLarge, message));
            }
            ids.extend(found.iter().map(|id| id.to_bits() as f64));
            starts.push(ids.len() as u32);
        }
        Ok(object! { ids: ids, starts: starts })
    }

    pub fn in_box(&self, area: JsValue, layers: JsValue) -> Answer {
        let mut found = Vec::new();
        self.0.borrow().in_box(arg!(area).aabb()?, sought(layers)?, &mut found)?;
        reply(found)
    }

    pub fn in_cone(&self, cone: JsValue, layers: JsValue) -> Answer {
        let (given, mut found) = (arg!(cone), Vec::new());
        let cone = self::cone(&given, &mut |_, value| Err(value.unknown()))?;
        given.blame(self.0.borrow().in_cone(cone, sought(layers)?, &mut found))?;
        reply(found)
    }

    pub fn nearest(&self, at: JsValue, count: JsValue, within: JsValue, layers: JsValue) -> Answer {
        let (at, count, mut found) = (arg!(at).point()?, arg!(count).whole()?, Vec::new());
        let within = arg!(within).or(f32::INFINITY, Arg::reach)?;
        self.0.borrow().nearest(at, count, within, sought(layers)?, &mut found)?;
        neighbors(&found)
    }

    pub fn along_ray(
        &self,
        from: JsValue,
        direction: JsValue,
        max: JsValue,
        layers: JsValue,
    ) -> Answer {
        let (ray, mut found) =
            (options::ray(&arg!(from), &arg!(direction), &arg!(max))?, Vec::new());
        self.0.borrow().along_ray(ray, sought(layers)?, &mut found)?;
        neighbors(&found)
    }

    pub fn pairs(&self, layers: JsValue) -> Answer {
        let mut pairs = Vec::new();
        self.0.borrow().pairs(sought(layers)?, &mut pairs)?;
        reply(pairs.as_flattened())
    }

    pub fn perceive(&self, world: JsValue, watchers: JsValue, filter: JsValue) -> Answer {
        let (world, given) = (arg!(world).handle::<World>("World")?, arg!(watchers));
        let (watchers, filter) = (given.items(watcher)?, options::filter(&arg!(filter))?);
        let (index, mut seen) = (self.0.borrow(), Vec::new());
        given.blame(index.perceive(&*world.now(), &watchers, &filter, &mut seen, Effort::new()))?;
        Ok(list(seen))
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Interest(nearby::Interest);

#[wasm_bindgen]
impl Interest {
    pub fn create() -> Self {
        Self::default()
    }

    pub fn update(&mut self, ids: JsValue) -> Answer {
        self.0.update(&box_ids(&arg!(ids))?);
        Ok(self.changes())
    }

    pub fn update_within(
        &mut self,
        index: JsValue,
        at: JsValue,
        enter: JsValue,
        leave: JsValue,
        layers: JsValue,
    ) -> Answer {
        let (index, at) = (arg!(index).handle::<NearbyIndex>("NearbyIndex")?, arg!(at).point()?);
        let (enter, leave) = (arg!(enter).reach()?, arg!(leave));
        leave.blame(self.0.update_within(
            &index.0.borrow(),
            at,
            enter,
            leave.reach()?,
            sought(layers)?,
        ))?;
        Ok(self.changes())
    }

    pub fn members(&self) -> JsValue {
        self.0.members().js()
    }

    fn changes(&self) -> JsValue {
        object! { entered: self.0.entered(), left: self.0.left() }
    }
}
