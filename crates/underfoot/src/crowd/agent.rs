//! What the game says of an agent, and hears of it.

use std::fmt;

use crate::error::{Result, ensure};
use crate::nearby::BoxId;
use crate::{AsWalk, Status, Walk};

/// An agent of a [`Crowd`](super::Crowd). Ids are never reused and fit in 53 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(super) BoxId);

impl AgentId {
    /// The id as a number, which is never 0.
    pub const fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// The id with this number. A crowd refuses one that it did not hand out.
    pub const fn from_bits(bits: u64) -> Self {
        Self(BoxId::from_bits(bits))
    }

    /// Its row in the crowd's [`positions`](super::Crowd::positions) and in the game's own arrays.
    /// A new crowd counts from 0, and a removed agent's row is given out again.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.index()
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How an agent moves. One description can be added any number of times.
#[derive(Clone, Debug, PartialEq)]
pub struct Agent {
    pub(super) walk: Walk,
    pub(super) speed: f32,
    pub(super) radius: f32,
    pub(super) tightest: f32,
    pub(super) stops_at_links: bool,
}

impl Agent {
    /// An agent with a [`Body`](crate::Body) or a [`Walk`], and a top speed in plan, in world units
    /// a second from 0 to 1e6. One with a speed of 0 is an obstacle that nobody pushes aside.
    pub fn new(walk: &impl AsWalk, speed: f32) -> Self {
        let walk = walk.as_walk().into_owned();
        Self { radius: walk.body().radius(), tightest: 1.0, walk, speed, stops_at_links: false }
    }

    /// Keeps other agents off by this radius in world units, and only walls by the body's, which is
    /// otherwise used for both. A point on a navmesh that was shrunk when it was made needs one.
    #[must_use]
    pub fn personal_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Lets it draw in toward other agents while they hold it up, down to this part of its radius,
    /// from 0 to 1. The default of 1 is never. It fills out again where there is room. Crowds that
    /// meet in a passage then shoulder through each other, and do not queue. Walls are kept off as
    /// before.
    #[must_use]
    pub fn squeezing(self, tightest: f32) -> Self {
        Self { tightest, ..self }
    }

    /// Makes it wait at the start of each link, for the game to play that out and then call
    /// [`Crowd::finish_link`](super::Crowd::finish_link).
    #[must_use]
    pub fn stopping_at_links(self) -> Self {
        Self { stops_at_links: true, ..self }
    }
}

pub(super) fn check_measure(value: f32, name: &str) -> Result<()> {
    ensure!(
        (0.0..=1e6).contains(&value),
        InvalidInput,
        "the agent's {name} is {value:?}, but must be from 0 to 1e6"
    );
    Ok(())
}

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// It has no goal.
    Idle,
    /// It waits for its turn to be given a route, and meanwhile keeps to any that it had.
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

impl State {
    /// A stable name in snake case, such as `at_link`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Planning => "planning",
            Self::Moving => "moving",
            Self::AtLink => "at_link",
            Self::Arrived => "arrived",
            Self::Blocked => "blocked",
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().replace('_', " "))
    }
}

/// An agent has arrived, is blocked or has come to a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub(super) agent: AgentId,
    pub(super) state: State,
    pub(super) status: Status,
}

impl Event {
    /// Who it is about.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// [`State::Arrived`], [`State::Blocked`] or [`State::AtLink`].
    pub fn state(&self) -> State {
        self.state
    }

    /// The agent's [`status`](super::Crowd::status) at that moment.
    pub fn status(&self) -> Status {
        self.status
    }
}
