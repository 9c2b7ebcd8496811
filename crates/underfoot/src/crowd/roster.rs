//! The crowd, and the calls that add agents, give them orders and read them.

use super::agent::check_measure;
use super::edits::Version;
use super::member::{Group, Member, Order, Seen};
use super::planner::Planner;
use super::{Agent, AgentId, Event, State};
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::ground::TileKey;
use crate::nearby::{BoxId, Nearby};
use crate::path::KeptGoal;
use crate::{Aabb, FlowField, Goal, Layers, Path, Segment, Space, Status, Vec3, Walk};

/// Agents that walk to their goals on any ground, and keep clear of walls and of each other.
///
/// The same calls give the same positions, bit for bit, on any number of threads. A refused call
/// changes nothing. Once the crowd has grown to fit its routes, a step on the caller's thread in an
/// unchanged world allocates nothing.
#[derive(Default)]
pub struct Crowd {
    pub(super) groups: Vec<Group>,
    /// By row: each agent's group and place in that, and what others and the game read of it.
    pub(super) places: Vec<(usize, usize)>,
    pub(super) seen: Vec<Seen>,
    pub(super) positions: Vec<Vec3>,
    pub(super) velocities: Vec<Vec3>,
    /// It also hands out the ids.
    pub(super) index: Nearby,
    pub(super) events: Vec<Event>,
    pub(super) planner: Planner,
    pub(super) budget: Budget,
    /// The world of the last step, and whether anyone has been put down since.
    pub(super) version: Version,
    pub(super) any_unsettled: bool,
    /// How many ranks have been given out, and how many moves made.
    pub(super) tickets: u64,
    pub(super) count: u64,
    pub(super) at_links: Vec<AgentId>,
    /// The rows of those who have just stepped up or down, and whether they must go back.
    pub(super) on_stairs: Vec<(usize, bool)>,
    pub(super) changed: Vec<TileKey>,
    pub(super) found: Vec<BoxId>,
}

/// Search steps for each step of the crowd.
pub(super) struct Budget(pub u64);

impl Default for Budget {
    fn default() -> Self {
        Self(10_000)
    }
}

/// Where an agent that is put down at a point stands.
fn settled(space: &impl Space, at: Vec3, walk: &Walk) -> Result<Vec3> {
    space.settle(at, walk)?.ok_or_else(|| {
        let why = space.why_not(at, walk).ok().flatten().map(|why| format!(": {why}"));
        let message = format!("the agent cannot stand at {at}{}", why.unwrap_or_default());
        Error::new(ErrorKind::InvalidInput, message)
    })
}

impl Crowd {
    /// An empty crowd.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many search steps, as [`Walk::budget`] counts them, one step of the crowd may spend
    /// on planning. The default is 10,000. With any budget above 0, everyone's turn comes.
    ///
    /// # Errors
    /// `steps` is 0.
    pub fn set_budget(&mut self, steps: u64) -> Result<()> {
        ensure!(steps > 0, InvalidInput, "the budget is 0, but must be at least 1 step");
        self.budget = Budget(steps);
        Ok(())
    }

    /// The search steps that one step of the crowd may spend on planning.
    pub fn budget(&self) -> u64 {
        self.budget.0
    }

    /// Adds an idle agent where a point settles. One that does not settle is an error that says
    /// why. Agents that are put down on top of each other move apart.
    ///
    /// # Errors
    /// The point is not finite or does not settle, the walk is one that a [`Space`] refuses, or a
    /// measure of the agent is out of its range.
    pub fn add(
        &mut self,
        space: &impl Space,
        at: impl Into<Vec3>,
        agent: &Agent,
    ) -> Result<AgentId> {
        let at = settled(space, at.into(), &agent.walk)?;
        self.enrol(at, agent)
    }

    fn enrol(&mut self, at: Vec3, agent: &Agent) -> Result<AgentId> {
        check_measure(agent.speed, "speed")?;
        check_measure(agent.radius, "personal radius")?;
        ensure!(
            (0.0..=1.0).contains(&agent.tightest),
            InvalidInput,
            "the agent squeezes to {:?} of its radius, but that must be from 0 to 1",
            agent.tightest
        );
        let id = AgentId(self.index.insert(Aabb::new(at, at), Layers::DEFAULT)?);
        let (member, row) = (Member::new(id, agent, at), id.index());
        let same = self.groups.iter().position(|group| group.walk == agent.walk);
        let empty = || self.groups.iter().position(|group| group.members.is_empty());
        let group = same.or_else(empty).unwrap_or(self.groups.len());
        if group == self.groups.len() {
            self.groups.push(Group { walk: agent.walk.clone(), members: Vec::new() });
        }
        let rows = self.places.len().max(row + 1);
        self.places.resize(rows, (0, 0));
        self.seen.resize(rows, member.seen);
        self.positions.resize(rows, Vec3::ZERO);
        self.velocities.resize(rows, Vec3::ZERO);
        let Group { walk, members } = &mut self.groups[group];
        (self.places[row], self.positions[row]) = ((group, members.len()), at);
        walk.clone_from(&agent.walk);
        members.push(member);
        self.any_unsettled = true;
        Ok(id)
    }

    /// Takes an agent out. Its id is an error from then on.
    ///
    /// # Errors
    /// The id is stale.
    pub fn remove(&mut self, id: AgentId) -> Result<()> {
        let (group, place) = self.place_of(id)?;
        self.index.remove(id.0)?;
        let members = &mut self.groups[group].members;
        members.swap_remove(place);
        if let Some(moved) = members.get(place) {
            self.places[moved.id.index()] = (group, place);
        }
        (self.positions[id.index()], self.velocities[id.index()]) = (Vec3::ZERO, Vec3::ZERO);
        Ok(())
    }

    /// Puts an agent down somewhere else, as [`add`](Self::add) would. It keeps its goal.
    ///
    /// # Errors
    /// The id is stale, or the point is not finite or does not settle.
    pub fn place(&mut self, space: &impl Space, id: AgentId, at: impl Into<Vec3>) -> Result<()> {
        let at = settled(space, at.into(), &self.groups[self.place_of(id)?.0].walk)?;
        let member = self.member_mut(id)?;
        (member.at, member.unsettled, member.footing, member.crossing) = (at, true, None, None);
        member.route.clear();
        member.start_over();
        (self.positions[id.index()], self.any_unsettled) = (at, true);
        Ok(())
    }

    /// Sends an agent to a point or another [`Goal`]. Giving it the goal that it has changes nothing.
    ///
    /// # Errors
    /// The id is stale, or the goal has a point that is not finite or a negative distance.
    pub fn set_goal<'g>(&mut self, id: AgentId, goal: impl Into<Goal<'g>>) -> Result<()> {
        let (member, goal) = (self.member_mut(id)?, KeptGoal::new(goal.into())?);
        if !matches!(&member.order, Some(Order::Goal(known)) if *known == goal) {
            member.renew(Order::Goal(goal));
        }
        Ok(())
    }

    /// Sends an agent to the goal of a field that was made for its body. It reads its route from
    /// the field, and searches only where that has none or an edit has spoilt it.
    ///
    /// # Errors
    /// The id is stale, or the field was made for another body.
    pub fn follow_field(&mut self, id: AgentId, field: &FlowField) -> Result<()> {
        ensure!(
            self.groups[self.place_of(id)?.0].walk.body() == field.0.walk.body(),
            InvalidInput,
            "the field was made for another body than agent {id} has; make one for each body"
        );
        let member = self.member_mut(id)?;
        if !matches!(&member.order, Some(Order::Field(known)) if std::sync::Arc::ptr_eq(&known.0, &field.0))
        {
            member.renew(Order::Field(field.clone()));
        }
        Ok(())
    }

    /// Takes an agent's goal away. One that is on a link first gets to its end.
    ///
    /// # Errors
    /// The id is stale.
    pub fn stop(&mut self, id: AgentId) -> Result<()> {
        self.member_mut(id).map(|member| member.obey(None))
    }

    /// Changes an agent's top speed, in world units a second.
    ///
    /// # Errors
    /// The id is stale, or the speed is not from 0 to 1e6.
    pub fn set_speed(&mut self, id: AgentId, speed: f32) -> Result<()> {
        check_measure(speed, "speed")?;
        self.member_mut(id).map(|member| member.speed = speed)
    }

    /// Puts an agent that is at a link at its far end, where room has been kept for it.
    ///
    /// # Errors
    /// The id is stale, or the agent is not at a link.
    pub fn finish_link(&mut self, id: AgentId) -> Result<()> {
        let member = self.member_mut(id)?;
        let state = member.state;
        ensure!(state == State::AtLink, InvalidInput, "agent {id} is {state}, not at a link");
        member.land();
        self.positions[id.index()] = member.at;
        Ok(())
    }

    /// How many agents there are.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    /// Whether an agent has this id.
    pub fn contains(&self, id: AgentId) -> bool {
        self.index.contains(id.0)
    }

    /// Every agent's id, in order.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.index.ids().map(AgentId)
    }

    /// Where every agent's feet are, by [`AgentId::index`]. A row with no agent is zero.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// How every agent moved in the last step, in world units a second, by [`AgentId::index`].
    pub fn velocities(&self) -> &[Vec3] {
        &self.velocities
    }

    /// Where one agent's feet are.
    ///
    /// # Errors
    /// The id is stale.
    pub fn position(&self, id: AgentId) -> Result<Vec3> {
        self.place_of(id).map(|_| self.positions[id.index()])
    }

    /// How one agent moved in the last step, in world units a second.
    ///
    /// # Errors
    /// The id is stale.
    pub fn velocity(&self, id: AgentId) -> Result<Vec3> {
        self.place_of(id).map(|_| self.velocities[id.index()])
    }

    /// What an agent is doing.
    ///
    /// # Errors
    /// The id is stale.
    pub fn state(&self, id: AgentId) -> Result<State> {
        self.member(id).map(|member| member.state)
    }

    /// More on its state. For a blocked agent: how its search ended, `BadStart` if it has lost its
    /// ground, or `Blocked` if others have held it up for 10 seconds. For one that has arrived:
    /// `Partial` if others kept it from the goal itself. Otherwise `Complete`.
    ///
    /// # Errors
    /// The id is stale.
    pub fn status(&self, id: AgentId) -> Result<Status> {
        self.member(id).map(|member| member.status)
    }

    /// The link that an agent is at, if it is at one.
    ///
    /// # Errors
    /// The id is stale.
    pub fn link(&self, id: AgentId) -> Result<Option<Segment>> {
        let member = self.member(id)?;
        Ok(member.crossing.as_ref().filter(|_| member.state == State::AtLink).map(|it| it.segment))
    }

    /// The path that an agent is following, from where that was planned.
    ///
    /// # Errors
    /// The id is stale.
    pub fn path(&self, id: AgentId) -> Result<Option<&Path>> {
        self.member(id).map(|member| member.route.next().map(|_| &*member.route.path))
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn place_of(&self, id: AgentId) -> Result<(usize, usize)> {
        ensure!(self.contains(id), NotFound, "agent {id} was removed, or was never in this crowd");
        Ok(self.places[id.index()])
    }

    fn member(&self, id: AgentId) -> Result<&Member> {
        self.place_of(id).map(|(group, place)| &self.groups[group].members[place])
    }

    fn member_mut(&mut self, id: AgentId) -> Result<&mut Member> {
        self.place_of(id).map(|(group, place)| &mut self.groups[group].members[place])
    }
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Crowd").field("len", &self.len()).finish_non_exhaustive()
    }
}
