//! The index behind the `Nearby` class. That class checks its own arguments and counts in bins,
//! so these calls take plain numbers, and answer in memory that it reads in place.

use underfoot::nearby::{BoxId, Nearby};
use underfoot::{Aabb, Layers, Vec3};
use wasm_bindgen::prelude::*;

use crate::failure::Result;

#[wasm_bindgen]
#[derive(Default)]
pub struct Bins {
    index: Nearby,
    ids: Vec<BoxId>,
    found: Vec<BoxId>,
    /// How many were found, and then their slots.
    answer: Vec<u32>,
}

fn corner(x: f32, y: f32, z: f32) -> Vec3 {
    [x, y, z].map(|it| it.clamp(f32::MIN, f32::MAX)).into()
}

#[wasm_bindgen]
impl Bins {
    pub fn create() -> Self {
        Self::default()
    }

    /// Adds a box, and gives its slot.
    pub fn insert(
        &mut self,
        x0: f32,
        y0: f32,
        z0: f32,
        x1: f32,
        y1: f32,
        z1: f32,
    ) -> Result<usize> {
        let bounds = Aabb { min: corner(x0, y0, z0), max: corner(x1, y1, z1) };
        let id = self.index.insert(bounds, Layers::DEFAULT)?;
        self.ids.resize(self.ids.len().max(id.index() + 1), id);
        self.ids[id.index()] = id;
        Ok(id.index())
    }

    #[allow(clippy::too_many_arguments, reason = "plain numbers cross without allocating")]
    pub fn update(
        &mut self,
        slot: usize,
        x0: f32,
        y0: f32,
        z0: f32,
        x1: f32,
        y1: f32,
        z1: f32,
    ) -> Result<()> {
        let bounds = Aabb { min: corner(x0, y0, z0), max: corner(x1, y1, z1) };
        Ok(self.index.update(self.ids[slot], bounds)?)
    }

    pub fn remove(&mut self, slot: usize) -> Result<()> {
        Ok(self.index.remove(self.ids[slot])?)
    }

    /// Finds what touches a box, and gives the answer's place in memory, in words.
    pub fn query(&mut self, x0: f32, y0: f32, z0: f32, x1: f32, y1: f32, z1: f32) -> Result<usize> {
        let area = Aabb { min: corner(x0, y0, z0), max: corner(x1, y1, z1) };
        self.index.in_box(area, Layers::ALL, &mut self.found)?;
        self.answer.clear();
        self.answer.push(self.found.len() as u32);
        self.answer.extend(self.found.iter().map(|id| id.index() as u32));
        Ok(self.answer.as_ptr() as usize / size_of::<u32>())
    }
}
