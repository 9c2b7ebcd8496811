//! What searches over cells leave to be asked.

use underfoot::cell;
use wasm_bindgen::prelude::*;

use crate::arg::arg;
use crate::reply::{Answer, Reply, object, reply};

#[wasm_bindgen]
pub struct CellSearch(pub(crate) cell::CellSearch);

#[wasm_bindgen]
impl CellSearch {
    pub fn resume(&mut self, steps: JsValue) -> Answer {
        reply(self.0.resume(arg!(steps).steps()?))
    }

    pub fn path(&self) -> JsValue {
        self.0.path().js()
    }
}

#[wasm_bindgen]
pub struct CellRange(pub(crate) cell::CellRange);

#[wasm_bindgen]
impl CellRange {
    pub fn summary(&self) -> JsValue {
        object! { status: self.0.status(), cells: self.0.cells() }
    }

    pub fn contains(&self, cell: JsValue) -> Answer {
        reply(self.0.contains(arg!(cell).cell()?))
    }

    pub fn cost_to(&self, cell: JsValue) -> Answer {
        reply(self.0.cost_to(arg!(cell).cell()?))
    }

    pub fn path_to(&self, cell: JsValue) -> Answer {
        reply(&self.0.path_to(arg!(cell).cell()?))
    }
}

#[wasm_bindgen]
pub struct CellField(pub(crate) cell::CellField);

#[wasm_bindgen]
impl CellField {
    pub fn summary(&self) -> JsValue {
        object! { status: self.0.status(), cells: self.0.cells() }
    }

    pub fn cost(&self, cell: JsValue) -> Answer {
        reply(self.0.cost(arg!(cell).cell()?))
    }

    pub fn next(&self, cell: JsValue) -> Answer {
        reply(self.0.next(arg!(cell).cell()?))
    }

    pub fn source_index(&self, cell: JsValue) -> Answer {
        reply(self.0.source_index(arg!(cell).cell()?))
    }

    pub fn path_from(&self, cell: JsValue) -> Answer {
        reply(&self.0.path_from(arg!(cell).cell()?))
    }
}
