//! Crowds and flow fields: worked scenes, and generated worlds checked at every step.

mod edits;
mod far;
mod fields;
mod grounds;
mod jams;
mod links;
mod meetings;
#[allow(dead_code)]
#[path = "../promises/oracle/mod.rs"]
mod oracle;
mod planning;
mod properties;
mod refusals;
#[path = "../common/seeds.rs"]
mod seeds;
mod squeezing;
mod stairs;
#[allow(dead_code)]
#[path = "../promises/worlds.rs"]
mod worlds;

use underfoot::crowd::{Agent, AgentId, Crowd, Event, State};
use underfoot::{Body, Space, Status, Vec3, World, WorldBuilder};

use crate::worlds::{PERSON, block};

const TICK: f32 = 0.05;
const SPEED: f32 = 1.5;

type Corners = [[f32; 3]; 2];

/// A floor with a wall just outside each side, and boxes in it.
fn room(width: f32, depth: f32, boxes: &[Corners]) -> WorldBuilder {
    let shell = [
        [[0.0, -1.0, 0.0], [width, 0.0, depth]],
        [[-1.0, 0.0, 0.0], [0.0, 8.0, depth]],
        [[width, 0.0, 0.0], [width + 1.0, 8.0, depth]],
        [[0.0, 0.0, -1.0], [width, 8.0, 0.0]],
        [[0.0, 0.0, depth], [width, 8.0, depth + 1.0]],
    ];
    World::builder().props(shell.iter().chain(boxes).map(|&[min, max]| block(min, max)))
}

fn plan_distance(a: Vec3, b: Vec3) -> f32 {
    (a.x - b.x).hypot(a.z - b.z)
}

/// A crowd in a world, which checks after each step what must always hold.
struct Run {
    world: World,
    crowd: Crowd,
    /// Each agent with its body and its personal radius.
    agents: Vec<(AgentId, Body, f32)>,
    events: Vec<Event>,
    seconds: f32,
}

impl Run {
    fn new(world: World) -> Self {
        Self { world, crowd: Crowd::new(), agents: Vec::new(), events: Vec::new(), seconds: 0.0 }
    }

    fn add(&mut self, at: impl Into<Vec3>, body: &Body, radius: f32, speed: f32) -> AgentId {
        let agent = Agent::new(body, speed).personal_radius(radius);
        let id = self.crowd.add(&self.world, at, &agent).unwrap();
        self.agents.push((id, *body, radius));
        id
    }

    fn send(&mut self, from: [f32; 3], to: [f32; 3]) -> AgentId {
        let id = self.add(from, &PERSON, 0.3, SPEED);
        self.crowd.set_goal(id, to).unwrap();
        id
    }

    #[track_caller]
    fn step(&mut self) {
        self.crowd.step(&self.world, TICK).unwrap();
        self.seconds += TICK;
        self.events.extend(self.crowd.events());
        let walks = |(id, ..): &&(AgentId, Body, f32)| self.state(*id) != State::AtLink;
        let walking: Vec<_> = self.agents.iter().filter(walks).collect();
        for (place, &&(id, body, radius)) in walking.iter().enumerate() {
            let at = self.at(id);
            let lost = self.crowd.status(id).unwrap() == Status::BadStart;
            let stands = self.world.walkable(at, &body).unwrap();
            assert!(stands || lost, "{id} is off the ground at {at} after {} s", self.seconds);
            for &&(other, _, theirs) in &walking[..place] {
                let there = self.at(other);
                assert!(
                    (at.y - there.y).abs() > 0.6
                        || plan_distance(at, there) >= radius + theirs - 0.01,
                    "{id} at {at} overlaps {other} at {there} after {} s",
                    self.seconds
                );
            }
        }
    }

    #[track_caller]
    fn wait(&mut self, seconds: f32) {
        (0..(seconds / TICK).round() as usize).for_each(|_| self.step());
    }

    /// Steps until everyone who has a goal has arrived, which must be within so many more seconds.
    #[track_caller]
    fn finish(&mut self, within: f32) {
        let deadline = self.seconds + within;
        loop {
            let busy = |&id: &AgentId| !matches!(self.state(id), State::Arrived | State::Idle);
            let late = self.crowd.ids().filter(busy).map(|id| (self.at(id), self.state(id)));
            let late: Vec<_> = late.collect();
            if late.is_empty() {
                return;
            }
            assert!(self.seconds < deadline, "after {} s these are left: {late:?}", self.seconds);
            self.step();
        }
    }

    fn at(&self, id: AgentId) -> Vec3 {
        self.crowd.position(id).unwrap()
    }

    fn state(&self, id: AgentId) -> State {
        self.crowd.state(id).unwrap()
    }

    fn news_of(&self, id: AgentId) -> Vec<(State, Status)> {
        let own = self.events.iter().filter(|event| event.agent() == id);
        own.map(|event| (event.state(), event.status())).collect()
    }
}

const ARRIVED: (State, Status) = (State::Arrived, Status::Complete);
