//! What a crowd keeps of each agent.

use glam::Vec2;

use super::crossing::Crossing;
use super::progress::Progress;
use super::route::Route;
use super::stairs::{Tread, Wariness};
use super::{Agent, AgentId, Event, State};
use crate::ground::{Point, TileKey};
use crate::path::{KeptGoal, Node, Spot, Walker};
use crate::{FlowField, Status, Vec3, Walk};

/// The agents that share a walk, and so a view of the ground.
pub(super) struct Group {
    pub walk: Walk,
    pub members: Vec<Member>,
}

pub(super) enum Order {
    Goal(KeptGoal),
    Field(FlowField),
}

impl Order {
    pub fn goal(&self) -> &KeptGoal {
        match self {
            Self::Goal(goal) => goal,
            Self::Field(field) => &field.0.goal,
        }
    }
}

/// A region, named so that it holds in any thread's view and through edits elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    pub tile: TileKey,
    region: u32,
}

impl Footing {
    #[inline]
    pub fn of(walker: &Walker, node: Node) -> Self {
        Self { tile: walker.slot(node.slot).key, region: node.region }
    }

    #[inline]
    pub fn node(self, walker: &mut Walker) -> Option<Node> {
        Some(Node { slot: walker.slot_of(self.tile)?, region: self.region })
    }
}

/// Who gives way to whom: the lower goes first. Whoever gives way takes on the rank of the one
/// who pushes, one step removed, and so can make room behind itself.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Rank(u64);

impl Rank {
    pub const LAST: Self = Self(u64::MAX << 8);
    /// That of an agent with nowhere to go but out of another.
    pub const SQUEEZED: Self = Self(Self::LAST.0 - (1 << 8));
    /// The longest line that one agent can push back.
    const DEPTH: u64 = 24;

    pub fn of(ticket: u64) -> Self {
        Self(ticket << 8)
    }

    pub fn is_borrowed(self) -> bool {
        self.0 & 0xff != 0
    }

    pub fn lent(self) -> Option<Self> {
        (self.0 & 0xff < Self::DEPTH).then_some(Self(self.0 + 1))
    }
}

/// An agent as the last step left it, which is all that its neighbours read.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub point: Point,
    /// In world units a second: how it moved, and how it would have liked to.
    pub velocity: Vec2,
    pub wish: Vec2,
    pub rank: Rank,
    pub radius: f32,
    /// Whether nothing makes it move.
    pub fixed: bool,
    /// Whether that is for longer than the crossing of a link.
    pub planted: bool,
    /// Seconds for which it still counts as held up with a wall at its side.
    pub wedged: f32,
    /// Once it has arrived, the goal that it was sent to.
    pub reached: Option<Vec3>,
}

impl Seen {
    /// Whether it made less than this part of a velocity, along that.
    #[inline]
    pub fn falls_short_of(&self, wanted: Vec2, part: f32) -> bool {
        self.velocity.dot(wanted) < part * wanted.length_squared()
    }
}

pub(super) struct Member {
    pub id: AgentId,
    pub speed: f32,
    /// The least that it squeezes to, and its radius at ease.
    pub radii: [f32; 2],
    pub stops_at_links: bool,
    pub seen: Seen,
    /// Where it stands, or on a link where it will land.
    pub at: Vec3,
    pub footing: Option<Footing>,
    /// Whether the next step must find its footing anew.
    pub unsettled: bool,
    /// The part of a plan unit by which rounding has left it behind.
    pub carry: Vec2,
    /// Where it stood, from a step up or down until that has been checked.
    pub stepped_from: Option<Tread>,
    pub wariness: Wariness,
    pub state: State,
    pub status: Status,
    pub event: Option<Event>,
    pub order: Option<Order>,
    pub wants_plan: bool,
    /// Whether the planner has it, in a queue or in hand.
    pub queued: bool,
    pub route: Route,
    pub wants_link: bool,
    pub crossing: Option<Crossing>,
    /// Its own rank while it has somewhere to go.
    pub ticket: Option<Rank>,
    /// Where it goes back to after it has been pushed aside.
    pub home: Option<(Vec3, Point)>,
    pub progress: Progress,
    /// Seconds for which it has had the right of way and got nowhere.
    pub straining: f32,
}

impl Member {
    pub fn new(id: AgentId, agent: &Agent, at: Vec3) -> Self {
        let seen = Seen {
            point: Point::default(),
            velocity: Vec2::ZERO,
            wish: Vec2::ZERO,
            rank: Rank::LAST,
            radius: agent.radius,
            fixed: false,
            planted: false,
            wedged: 0.0,
            reached: None,
        };
        Self {
            id,
            speed: agent.speed,
            radii: [agent.radius * agent.tightest, agent.radius],
            stops_at_links: agent.stops_at_links,
            seen,
            at,
            footing: None,
            unsettled: true,
            carry: Vec2::ZERO,
            stepped_from: None,
            wariness: Wariness::default(),
            state: State::Idle,
            status: Status::Complete,
            event: None,
            order: None,
            wants_plan: false,
            queued: false,
            route: Route::default(),
            wants_link: false,
            crossing: None,
            ticket: None,
            home: None,
            progress: Progress::default(),
            straining: 0.0,
        }
    }

    pub fn stand(&mut self, walker: &Walker, spot: &Spot) {
        self.footing = Some(Footing::of(walker, spot.node));
        (self.seen.point, self.at) = (spot.point, spot.at);
    }

    /// Changes its state, with an event if the game would want to know.
    pub fn enter(&mut self, state: State, status: Status) {
        let news = matches!(state, State::Arrived | State::Blocked | State::AtLink);
        if news && (state, status) != (self.state, self.status) {
            self.event = Some(Event { agent: self.id, state, status });
        }
        (self.state, self.status) = (state, status);
    }

    /// Takes another order, or none.
    pub fn obey(&mut self, order: Option<Order>) {
        (self.wants_plan, self.order) = (order.is_some(), order);
        (self.seen.reached, self.home, self.progress) = (None, None, Progress::default());
        if !self.wants_plan {
            self.route.clear();
        }
        if self.crossing.is_none() && (self.footing.is_some() || self.unsettled) {
            self.resume();
        }
    }

    /// Takes an order. One to much the same place as the last goes on with the same journey.
    pub fn renew(&mut self, order: Order) {
        let (known, goal) = (self.order.as_ref().map(Order::goal), order.goal());
        let is_near = |(a, b): (&Vec3, &Vec3)| a.distance(*b) <= 0.5 * self.radii[1];
        let is_alike = known.is_some_and(|known| {
            (known.within, known.points.len()) == (goal.within, goal.points.len())
                && known.points.iter().zip(&goal.points).all(is_near)
        });
        if self.state == State::Arrived && known == Some(goal) {
            self.order = Some(order);
        } else if is_alike && self.route.next().is_some() {
            (self.order, self.wants_plan) = (Some(order), true);
        } else {
            self.obey(Some(order));
        }
    }

    pub fn start_over(&mut self) {
        let order = self.order.take();
        self.obey(order);
    }

    /// Takes up its order after something else had held it.
    pub fn resume(&mut self) {
        let state = match self.order {
            None => State::Idle,
            Some(_) if self.is_planning() => State::Planning,
            Some(_) => State::Moving,
        };
        self.enter(state, Status::Complete);
    }

    /// Gives up a route that no longer holds, and asks for another.
    pub fn lose_route(&mut self) {
        self.route.clear();
        self.wants_plan = self.order.is_some();
        if self.state == State::Moving {
            self.resume();
        }
    }

    pub fn is_planning(&self) -> bool {
        self.wants_plan || self.queued
    }

    /// Ends its journey with a place of its own at the goal, or with none short of it.
    pub fn arrive(&mut self, home: Option<(Vec3, Point)>) {
        let points = &self.order.as_ref().map(Order::goal).map(|goal| &goal.points);
        self.seen.reached = points.and_then(|it| it.get(self.route.path.goal_index).copied());
        self.route.clear();
        (self.home, self.progress) = (home, Progress::default());
        self.enter(State::Arrived, if home.is_some() { Status::Complete } else { Status::Partial });
    }
}
