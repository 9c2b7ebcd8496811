//! Crowds.

use mlua::{Lua, Value};
use underfoot::crowd::{self, Agent, AgentId, State};
use underfoot::{FlowField, Path, Status, Vec3};

use crate::bridge::{
    Answer, Blame, Length, Packed, Result, Reused, Steps, Type, answers, calls, classes, options,
};
use crate::world::{SegmentInfo, Source, Target, Walker, walk};

/// A crowd with the world that it walks in.
pub struct Crowd {
    agents: crowd::Crowd,
    ground: Source,
}

classes! {
    /// Bodies that walk to their goals, keep clear of each other, and notice commits by themselves.
    Crowd as Crowd: methods;
}

options!(
    struct AgentOptions {
        /// Its top speed, in world units a second.
        speed: Length,
        body: Option<Walker>,
        /// How far it keeps from others: its body's radius.
        personal_radius: Option<Length>,
        /// The part of that radius that it may draw in to while others hold it up: 1.
        squeezing: Option<Length>,
        /// It waits at each link until `finishLink`.
        stops_at_links: Option<bool>,
    }
);

answers!(
    /// An agent arrived, was blocked or came to a link.
    struct CrowdEvent {
        id: AgentId,
        state: State,
        status: Status,
    }
);

impl Answer for State {
    fn kind() -> Type {
        Type::Words(&["idle", "planning", "moving", "at_link", "arrived", "blocked"])
            .named("AgentState", "What an agent is doing.")
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        self.name().write(lua)
    }
}

impl Crowd {
    /// Refuses a stale id, so that any later error is about another argument.
    fn agents_with(&mut self, id: AgentId) -> Result<&mut crowd::Crowd> {
        self.agents.state(id).blame("id")?;
        Ok(&mut self.agents)
    }
}

fn packed(points: &[Vec3], reused: Option<Reused>) -> Packed {
    Packed::of(points.iter().flat_map(|point| point.to_array())).reusing(reused)
}

calls!(
    pub mod functions {
        /// An empty crowd in a world.
        fn crowd(world: Source) -> Crowd {
            Crowd { agents: crowd::Crowd::new(), ground: world }
        }
    }
);

calls!(
    mod methods {
        /// Puts an agent where a point settles, and returns its id. Ids are never reused.
        fn add(this: &mut Crowd, at: Vec3, options: AgentOptions) -> AgentId {
            let now = this.ground.now();
            let mut agent = Agent::new(&walk(&now, options.body), options.speed.0);
            agent = options
                .personal_radius
                .iter()
                .fold(agent, |it, radius| it.personal_radius(radius.0));
            agent = options.squeezing.iter().fold(agent, |it, part| it.squeezing(part.0));
            if options.stops_at_links == Some(true) {
                agent = agent.stopping_at_links();
            }
            this.agents.add(&now, at, &agent)?
        }

        /// Takes an agent out.
        fn remove(this: &mut Crowd, id: AgentId) {
            this.agents.remove(id)?
        }

        /// Teleports an agent.
        fn place(this: &mut Crowd, id: AgentId, at: Vec3) {
            let now = this.ground.now();
            this.agents_with(id)?.place(&now, id, at).blame("at")?
        }

        /// Sends an agent somewhere. The same goal again costs nothing.
        fn setGoal(this: &mut Crowd, id: AgentId, goal: Target) {
            this.agents_with(id)?.set_goal(id, goal.goal()).blame("goal")?
        }

        /// Sends an agent to the goal of a flow field.
        fn followField(this: &mut Crowd, id: AgentId, field: &FlowField) {
            this.agents_with(id)?.follow_field(id, &field).blame("field")?
        }

        /// Takes away an agent's goal.
        fn stop(this: &mut Crowd, id: AgentId) {
            this.agents.stop(id)?
        }

        /// Sets an agent's top speed. With none, it is an obstacle.
        fn setSpeed(this: &mut Crowd, id: AgentId, speed: Length) {
            this.agents_with(id)?.set_speed(id, speed.0).blame("speed")?
        }

        /// Puts an agent at the far end of the link that it waits at.
        fn finishLink(this: &mut Crowd, id: AgentId) {
            this.agents.finish_link(id)?
        }

        /// Limits the search steps in one step of the crowd: 10,000.
        fn setBudget(this: &mut Crowd, steps: Steps) {
            this.agents.set_budget(steps.0)?
        }

        /// Moves everyone.
        fn step(this: &mut Crowd, seconds: Length) {
            let now = this.ground.now();
            this.agents.step(&now, seconds.0)?
        }

        /// What happened in the last step.
        fn events(this: &Crowd) -> Vec<CrowdEvent> {
            let events = this.agents.events().iter();
            events
                .map(|it| CrowdEvent { id: it.agent(), state: it.state(), status: it.status() })
                .collect()
        }

        /// Three f32 for each slot. Pass the last result back to save making a new buffer.
        fn positions(this: &Crowd, buffer: Option<Reused>) -> Packed {
            packed(this.agents.positions(), buffer)
        }

        /// The same, for velocities.
        fn velocities(this: &Crowd, buffer: Option<Reused>) -> Packed {
            packed(this.agents.velocities(), buffer)
        }

        /// An agent's slot in those buffers, counting from 0. It keeps it until it is removed.
        fn slot(this: &Crowd, id: AgentId) -> usize {
            this.agents.state(id).map(|_| id.index())?
        }

        /// Where an agent's feet are.
        fn position(this: &Crowd, id: AgentId) -> Vec3 {
            this.agents.position(id)?
        }

        /// In world units a second.
        fn velocity(this: &Crowd, id: AgentId) -> Vec3 {
            this.agents.velocity(id)?
        }

        /// What an agent is doing, and how its last search or walk ended.
        fn state(this: &Crowd, id: AgentId) -> (State, Status) {
            (this.agents.state(id)?, this.agents.status(id)?)
        }

        /// The path that an agent is on.
        fn path(this: &Crowd, id: AgentId) -> Option<Path> {
            this.agents.path(id)?.cloned()
        }

        /// The link that an agent is at.
        fn link(this: &Crowd, id: AgentId) -> Option<SegmentInfo> {
            this.agents.link(id)?.map(SegmentInfo::from)
        }

        /// Whether an id is that of an agent in it.
        fn contains(this: &Crowd, id: AgentId) -> bool {
            this.agents.contains(id)
        }

        /// The ids of all its agents.
        fn ids(this: &Crowd) -> Vec<AgentId> {
            this.agents.ids().collect()
        }
    }
);
