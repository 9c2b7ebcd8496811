//! Agents that avoid each other.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use underfoot::crowd::{Agent, AgentId, Crowd, State};

use crate::bridge::{UfError, call, choice, given, init, when};
use crate::effort::UfEffort;
use crate::space::{UfFlowField, UfGoal, UfSegment, UfWalk};
use crate::values::{UfBool, UfStatus, UfVec3};
use crate::world::{UfSpace, now};

/// An agent of a crowd. Ids are never 0, and never reused.
pub type UfAgentId = u64;

/// Agents that walk to their goals, and keep clear of walls and of each other.
pub struct UfCrowd(Crowd);

/// How an agent moves among others.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfAgent {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Its top speed in plan, in world units a second. The default is 3. At 0 it is an obstacle.
    pub speed: f32,
    /// How far it keeps other agents off. With -1, the default, it is the body's radius.
    pub personal_radius: f32,
    /// The part of that to which it draws in while others hold it up, from 0 to 1. The default is
    /// 1.
    pub squeezing: f32,
    /// Whether it waits at the start of each link, for the game to take it across.
    pub stopping_at_links: UfBool,
}

impl Default for UfAgent {
    fn default() -> Self {
        Self {
            struct_size: 0,
            speed: 3.0,
            personal_radius: -1.0,
            squeezing: 1.0,
            stopping_at_links: 0,
        }
    }
}

/// Sets the defaults. `size` is `sizeof(UfAgent)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_agent_init(options: *mut UfAgent, size: usize) -> UfError {
    init(options, size)
}

/// What an agent is doing.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum UfAgentState {
    /// It has no goal.
    #[default]
    Idle,
    /// It waits for its turn to be given a route.
    Planning,
    /// It is on its way.
    Moving,
    /// It is crossing a link, or waits for the game to take it across.
    AtLink,
    /// It is at its goal, or as near as those who got there first allow.
    Arrived,
    /// It has no route, no ground, or no way past others. It goes on by itself when it can.
    Blocked,
}
choices!(UfAgentState to Blocked);

const STATES: [(UfAgentState, State); 6] = [
    (UfAgentState::Idle, State::Idle),
    (UfAgentState::Planning, State::Planning),
    (UfAgentState::Moving, State::Moving),
    (UfAgentState::AtLink, State::AtLink),
    (UfAgentState::Arrived, State::Arrived),
    (UfAgentState::Blocked, State::Blocked),
];

impl From<State> for UfAgentState {
    fn from(state: State) -> Self {
        STATES.iter().find(|pair| pair.1 == state).map_or(Self::Blocked, |pair| pair.0)
    }
}

/// One agent after the last step.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfAgentInfo {
    /// Where its feet are.
    pub position: UfVec3,
    /// How it moved, in world units a second.
    pub velocity: UfVec3,
    /// What it is doing.
    pub state: UfAgentState,
    /// If it is blocked, why. If it has arrived, partial when others kept it from the goal itself.
    pub status: UfStatus,
}

/// An agent has arrived, is blocked or has come to a link.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfAgentEvent {
    /// Who it is about.
    pub agent: UfAgentId,
    /// Which of those it is.
    pub state: UfAgentState,
    /// The agent's status at that moment.
    pub status: UfStatus,
}

/// An agent's row in the crowd's positions and velocities. A removed agent's row is given out
/// again.
#[unsafe(no_mangle)]
pub extern "C" fn uf_agent_id_index(id: UfAgentId) -> usize {
    AgentId::from_bits(id).index()
}

/// The stable name of a state, such as "at_link".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_agent_state_name(
    state: MaybeUninit<UfAgentState>,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(name, capacity, count).write(STATES[choice(state, "state")? as usize].1.name()))
}

/// An empty crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_new(crowd: *mut *mut UfCrowd) -> UfError {
    call(|| made!(crowd).set(UfCrowd(Crowd::new())))
}

/// Sets how many search steps one step of the crowd may spend on planning. The default is 10,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_set_budget(crowd: *mut UfCrowd, steps: u64) -> UfError {
    call(|| Ok(unique!(crowd).0.set_budget(steps)?))
}

/// Adds an idle agent where a point settles. One that does not settle is an error that says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_add(
    crowd: *mut UfCrowd,
    space: *const UfSpace,
    at: UfVec3,
    walk: *const UfWalk,
    agent: *const UfAgent,
    id: *mut UfAgentId,
) -> UfError {
    call(|| {
        let UfAgent { speed, personal_radius, squeezing, stopping_at_links, .. } = options!(agent);
        let agent = Agent::new(&options!(walk).get()?, speed).squeezing(squeezing);
        let agent = given(personal_radius).into_iter().fold(agent, Agent::personal_radius);
        let agent = when(agent, stopping_at_links, Agent::stopping_at_links);
        out!(id).set(unique!(crowd).0.add(&*now(space)?, at, &agent)?.to_bits())
    })
}

/// Takes an agent out. Its id is an error from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_remove(crowd: *mut UfCrowd, id: UfAgentId) -> UfError {
    call(|| Ok(unique!(crowd).0.remove(AgentId::from_bits(id))?))
}

/// Puts an agent down somewhere else. It keeps its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_place(
    crowd: *mut UfCrowd,
    space: *const UfSpace,
    id: UfAgentId,
    at: UfVec3,
) -> UfError {
    call(|| Ok(unique!(crowd).0.place(&*now(space)?, AgentId::from_bits(id), at)?))
}

/// Sends an agent to a goal. Giving it the one that it has changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_set_goal(
    crowd: *mut UfCrowd,
    id: UfAgentId,
    goal: *const UfGoal,
) -> UfError {
    call(|| Ok(unique!(crowd).0.set_goal(AgentId::from_bits(id), UfGoal::read(goal)?)?))
}

/// Sends an agent to the goal of a field that was made for its body, and spares it the search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_follow_field(
    crowd: *mut UfCrowd,
    id: UfAgentId,
    field: *const UfFlowField,
) -> UfError {
    call(|| Ok(unique!(crowd).0.follow_field(AgentId::from_bits(id), &frozen!(field).0)?))
}

/// Takes an agent's goal away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_stop(crowd: *mut UfCrowd, id: UfAgentId) -> UfError {
    call(|| Ok(unique!(crowd).0.stop(AgentId::from_bits(id))?))
}

/// Changes an agent's top speed, in world units a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_set_speed(
    crowd: *mut UfCrowd,
    id: UfAgentId,
    speed: f32,
) -> UfError {
    call(|| Ok(unique!(crowd).0.set_speed(AgentId::from_bits(id), speed)?))
}

/// Puts an agent that is at a link at its far end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_finish_link(crowd: *mut UfCrowd, id: UfAgentId) -> UfError {
    call(|| Ok(unique!(crowd).0.finish_link(AgentId::from_bits(id))?))
}

/// Plans within the budget, and moves every agent by so many seconds. Agents notice the world's
/// edits by themselves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_step(
    crowd: *mut UfCrowd,
    space: *const UfSpace,
    seconds: f32,
    effort: *const UfEffort,
) -> UfError {
    call(|| Ok(unique!(crowd).0.step_with(&*now(space)?, seconds, options!(effort).get())?))
}

/// Where an agent is, and what it is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_agent(
    crowd: *const UfCrowd,
    id: UfAgentId,
    info: *mut UfAgentInfo,
) -> UfError {
    call(|| {
        let (crowd, id) = (shared!(crowd), AgentId::from_bits(id));
        out!(info).set(UfAgentInfo {
            position: crowd.0.position(id)?.into(),
            velocity: crowd.0.velocity(id)?.into(),
            state: crowd.0.state(id)?.into(),
            status: crowd.0.status(id)?.into(),
        })
    })
}

/// The link that an agent is at, if it is at one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_link(
    crowd: *const UfCrowd,
    id: UfAgentId,
    link: *mut UfSegment,
    found: *mut bool,
) -> UfError {
    call(|| out!(link).set_if(shared!(crowd).0.link(AgentId::from_bits(id))?, out!(found)))
}

/// Every agent's id, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_ids(
    crowd: *const UfCrowd,
    ids: *mut UfAgentId,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(ids, capacity, count).fill(shared!(crowd).0.ids().map(AgentId::to_bits)))
}

/// Where every agent's feet are, by `uf_agent_id_index`. A row with no agent is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_positions(
    crowd: *const UfCrowd,
    positions: *mut UfVec3,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(positions, capacity, count).copy(shared!(crowd).0.positions()))
}

/// How every agent moved in the last step, in the same rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_velocities(
    crowd: *const UfCrowd,
    velocities: *mut UfVec3,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(velocities, capacity, count).copy(shared!(crowd).0.velocities()))
}

/// What happened in the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_crowd_events(
    crowd: *const UfCrowd,
    events: *mut UfAgentEvent,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let crowd = shared!(crowd);
        buffer!(events, capacity, count).fill(crowd.0.events().iter().map(|event| UfAgentEvent {
            agent: event.agent().to_bits(),
            state: event.state().into(),
            status: event.status().into(),
        }))
    })
}
