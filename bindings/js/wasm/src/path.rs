//! Paths, and what finds and follows them.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::failure::Result;
use crate::reply::{Answer, Reply, list, object, reply};

#[wasm_bindgen]
#[derive(Clone)]
pub struct Path(pub(crate) Rc<underfoot::Path>);

impl From<underfoot::Path> for Path {
    fn from(path: underfoot::Path) -> Self {
        Self(Rc::new(path))
    }
}

#[wasm_bindgen]
impl Path {
    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn summary(&self) -> JsValue {
        let path = &self.0;
        object! {
            status: path.status(), points: path.points(), length: path.length(), cost: path.cost(),
            steps: path.steps(), goalIndex: path.goal_index(), refusal: path.refusal(),
        }
    }

    pub fn segments(&self) -> JsValue {
        list(self.0.segments())
    }
}

#[wasm_bindgen]
pub struct PathSearch(pub(crate) underfoot::PathSearch);

#[wasm_bindgen]
impl PathSearch {
    pub fn resume(&mut self, steps: JsValue) -> Answer {
        reply(self.0.resume(arg!(steps).steps()?))
    }

    pub fn path(&self) -> Path {
        self.0.path().clone().into()
    }
}

#[wasm_bindgen]
pub struct Follower(underfoot::Follower);

#[wasm_bindgen]
impl Follower {
    pub fn create(path: JsValue, stops_at_links: JsValue) -> Result<Self> {
        let follower = underfoot::Follower::new(&arg!(path).handle::<Path>("Path")?.0);
        let stops = arg!(stops_at_links).or(false, Arg::flag)?;
        Ok(Self(if stops { follower.stopping_at_links() } else { follower }))
    }

    pub fn step(&mut self, position: JsValue, distance: JsValue) -> Answer {
        reply(self.0.step(arg!(position).point()?, arg!(distance).reach()?)?)
    }

    pub fn finish_segment(&mut self) -> JsValue {
        self.0.finish_segment().js()
    }

    pub fn segment(&self) -> JsValue {
        self.0.segment().js()
    }

    pub fn has_arrived(&self) -> bool {
        self.0.has_arrived()
    }

    pub fn is_waiting(&self) -> bool {
        self.0.is_waiting()
    }

    pub fn remaining(&self, position: JsValue) -> Answer {
        reply(self.0.remaining(arg!(position).point()?))
    }
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct FlowField(pub(crate) underfoot::FlowField);

#[wasm_bindgen]
impl FlowField {
    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn status(&self) -> JsValue {
        self.0.status().js()
    }

    pub fn heading(&self, at: JsValue) -> Answer {
        reply(self.0.heading(arg!(at).point()?)?.map(|it| {
            object! { direction: it.direction(), next: it.next(), kind: it.kind().name(), cost: it.cost() }
        }))
    }

    pub fn path(&self, from: JsValue) -> Result<Path> {
        Ok(self.0.path(arg!(from).point()?)?.into())
    }
}
