//! Agents that walk a world together.

use underfoot::Space;
use underfoot::crowd::{self, AgentId};
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::failure::Result;
use crate::options::{self, OwnedGoal};
use crate::path::{FlowField, Path};
use crate::reply::{Answer, Reply, list, object, reply};
use crate::world::World;

#[wasm_bindgen]
pub struct Crowd {
    crowd: crowd::Crowd,
    world: World,
}

impl Crowd {
    /// An id that the crowd knows.
    fn member(&self, id: JsValue) -> Result<AgentId> {
        let given: Arg = arg!(id);
        let id = AgentId::from_bits(given.whole()?);
        given.blame(self.crowd.state(id)).map(|_| id)
    }
}

#[wasm_bindgen]
impl Crowd {
    pub fn create(world: JsValue) -> Result<Self> {
        Ok(Self { crowd: crowd::Crowd::new(), world: arg!(world).handle("World")? })
    }

    pub fn set_budget(&mut self, steps: JsValue) -> Result<()> {
        let steps = arg!(steps);
        steps.blame(self.crowd.set_budget(steps.steps()?))
    }

    pub fn add(&mut self, at: JsValue, agent: JsValue) -> Answer {
        let (at, now) = (arg!(at), self.world.now());
        let (point, agent) = (at.point()?, options::agent(&arg!(agent), now.default_body())?);
        reply(self.crowd.add(&*now, point, &agent)?)
    }

    pub fn remove(&mut self, id: JsValue) -> Result<()> {
        Ok(self.crowd.remove(self.member(id)?)?)
    }

    pub fn place(&mut self, id: JsValue, at: JsValue) -> Result<()> {
        let (id, at) = (self.member(id)?, arg!(at));
        at.blame(self.crowd.place(&*self.world.now(), id, at.point()?))
    }

    pub fn set_goal(&mut self, id: JsValue, goal: JsValue) -> Result<()> {
        let (id, goal) = (self.member(id)?, arg!(goal));
        goal.blame(self.crowd.set_goal(id, OwnedGoal::read(&goal)?.goal()))
    }

    pub fn follow_field(&mut self, id: JsValue, field: JsValue) -> Result<()> {
        let (id, field) = (self.member(id)?, arg!(field));
        field.blame(self.crowd.follow_field(id, &field.handle::<FlowField>("FlowField")?.0))
    }

    pub fn stop(&mut self, id: JsValue) -> Result<()> {
        Ok(self.crowd.stop(self.member(id)?)?)
    }

    pub fn set_speed(&mut self, id: JsValue, speed: JsValue) -> Result<()> {
        Ok(self.crowd.set_speed(self.member(id)?, arg!(speed).size()?)?)
    }

    pub fn finish_link(&mut self, id: JsValue) -> Result<()> {
        Ok(self.crowd.finish_link(self.member(id)?)?)
    }

    pub fn step(&mut self, seconds: JsValue) -> Answer {
        let seconds = arg!(seconds);
        seconds.blame(self.crowd.step(&*self.world.now(), seconds.size()?))?;
        let events = self.crowd.events().iter();
        Ok(list(
            events.map(
                |it| object! { id: it.agent(), state: it.state().name(), status: it.status() },
            ),
        ))
    }

    pub fn size(&self) -> usize {
        self.crowd.len()
    }

    pub fn ids(&self) -> JsValue {
        list(self.crowd.ids())
    }

    pub fn has(&self, id: JsValue) -> Answer {
        reply(self.crowd.contains(AgentId::from_bits(arg!(id).whole()?)))
    }

    pub fn positions(&self) -> JsValue {
        self.crowd.positions().js()
    }

    pub fn velocities(&self) -> JsValue {
        self.crowd.velocities().js()
    }

    pub fn agent(&self, id: JsValue) -> Answer {
        let (id, crowd) = (self.member(id)?, &self.crowd);
        Ok(object! {
            position: crowd.position(id)?, velocity: crowd.velocity(id)?,
            state: crowd.state(id)?.name(), status: crowd.status(id)?, link: crowd.link(id)?,
        })
    }

    pub fn path(&self, id: JsValue) -> Result<Option<Path>> {
        Ok(self.crowd.path(self.member(id)?)?.cloned().map(Path::from))
    }
}
