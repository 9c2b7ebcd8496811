//! Finding routes within a budget of search steps.
//!
//! Agents take turns in order of asking. A search that runs long moves to a second line with half
//! of the budget, so that short ones do not wait for it. Either line can stop in the middle of a
//! search and go on in the next step, in the version of the world that it began in.

use std::collections::VecDeque;

use super::edits::walks_alike;
use super::member::{Group, Member, Order};
use super::{AgentId, State};
use crate::error::Result;
use crate::ground::Ground;
use crate::path::{Search, Trace, Views};
use crate::query::Asker;
use crate::{FlowField, Path, Status, Walk};

/// What starting on an agent counts for in search steps, and what finding a closest approach does.
const START_STEPS: u64 = 32;
const APPROACH_STEPS: u64 = 160;
/// A search that takes more steps is a long one.
const SHORT_STEPS: u64 = 1024;

#[derive(Default)]
struct Line {
    waiting: VecDeque<AgentId>,
    /// Whose search is under way.
    current: Option<AgentId>,
    /// The world that it began in, once it has been left unfinished.
    held: Option<Ground>,
    views: Views,
    search: Search,
    path: Path,
    /// For reading fields, which may be of other versions than the searches are.
    field_views: Views,
    trace: Trace,
}

#[derive(Default)]
pub(super) struct Planner {
    short: Line,
    long: Line,
    /// Who has the odd step of the budget.
    turn: bool,
}

/// The crowd's agents, by id.
pub(super) struct Roll<'a> {
    pub groups: &'a mut [Group],
    pub places: &'a [(usize, usize)],
}

impl Roll<'_> {
    fn get(&mut self, id: AgentId) -> Option<(&Walk, &mut Member)> {
        let &(group, place) = self.places.get(id.index())?;
        let Group { walk, members } = self.groups.get_mut(group)?;
        Some((walk, members.get_mut(place).filter(|member| member.id == id)?))
    }
}

impl Planner {
    pub fn ask(&mut self, member: &mut Member) {
        member.queued = true;
        self.short.waiting.push_back(member.id);
    }

    pub fn run(&mut self, asker: Asker, mut roll: Roll, budget: u64) -> Result<()> {
        self.turn = !self.turn;
        let half = budget / 2 + (budget & u64::from(self.turn));
        let left = self.long.run(asker, &mut roll, half, None)?;
        let long = Some(&mut self.long.waiting);
        let left = self.short.run(asker, &mut roll, budget - half + left, long)?;
        self.long.run(asker, &mut roll, left, None).map(drop)
    }
}

impl Line {
    /// Returns what is left of the budget. Long searches go to `long`, if there is such a line.
    fn run(
        &mut self,
        asker: Asker,
        roll: &mut Roll,
        mut budget: u64,
        mut long: Option<&mut VecDeque<AgentId>>,
    ) -> Result<u64> {
        while budget > 0 {
            let resumed = self.current.take();
            let Some(id) = resumed.or_else(|| self.waiting.pop_front()) else { break };
            let Some((walk, member)) = roll.get(id) else { continue };
            if member.order.is_none() || member.footing.is_none() || member.crossing.is_some() {
                (member.queued, member.wants_plan) = (false, member.order.is_some());
                continue;
            }
            if resumed.is_none() {
                (member.wants_plan, budget) = (false, budget.saturating_sub(START_STEPS));
                if !self.begin(asker, walk, member)? {
                    continue;
                }
            }
            let ground = self.held.as_ref().filter(|_| resumed.is_some()).unwrap_or(asker.ground);
            let most = walk.budget.min(if long.is_some() { SHORT_STEPS } else { u64::MAX });
            let before = self.path.steps();
            let steps = budget.min(most.saturating_sub(before));
            self.search.run(&mut self.views.resume(ground, walk), steps, &mut self.path);
            let approach = APPROACH_STEPS * u64::from(self.path.status() == Status::Partial);
            budget = budget.saturating_sub(self.path.steps() - before + approach);
            let is_current = walks_alike(ground, asker.ground);
            if self.path.status() != Status::BudgetSpent || self.path.steps() >= walk.budget {
                member.take_plan(&self.path, asker.rates_along(&self.path), is_current);
            } else if let Some(long) = long.as_mut().filter(|_| self.path.steps() >= most) {
                long.push_back(id);
            } else {
                if self.held.as_ref().is_none_or(|held| !walks_alike(held, ground)) {
                    self.held = Some(ground.clone());
                }
                self.current = Some(id);
                return Ok(0);
            }
        }
        self.held.take_if(|held| self.current.is_none() && !walks_alike(held, asker.ground));
        Ok(budget)
    }

    /// Starts a search and returns true, unless the agent's field has its route.
    fn begin(&mut self, asker: Asker, walk: &Walk, member: &mut Member) -> Result<bool> {
        let Some(order) = &member.order else { return Ok(false) };
        if let Order::Field(FlowField(field)) = order {
            let mut walker = self.field_views.walker(&field.ground, &field.walk)?;
            self.trace.run(&mut walker, &field.flow, member.at, &mut self.path);
            // The agent's own walk has the last word, in the world as it is now.
            self.path.walk.clone_from(walk);
            if let rates @ Some(_) = asker.rates_along(&self.path) {
                member.take_plan(&self.path, rates, true);
                return Ok(false);
            }
        }
        let mut walker = self.views.walker(asker.ground, walk)?;
        self.search.begin(&mut walker, member.at, order.goal().goal(), &mut self.path)?;
        Ok(true)
    }
}

impl Member {
    /// `rates` is the path's digest in the world as it is now, which `is_current` says it was found in.
    fn take_plan(&mut self, path: &Path, rates: Option<u64>, is_current: bool) {
        self.queued = false;
        self.wants_plan |= !is_current && (rates.is_none() || !path.is_complete());
        let found = !path.points().is_empty();
        if found && (is_current || rates.is_some()) {
            self.route.follow(path, rates);
            self.progress.change_route();
            // An edit that changes nothing for a blocked agent is no news.
            let is_futile = !path.is_complete() && path.length() <= 2.0 * self.seen.radius;
            let is_held = self.status == Status::Blocked;
            if self.state != State::Blocked || !(is_futile || is_held) {
                self.resume();
            }
        } else if !found && (!self.wants_plan || !is_current) {
            self.route.clear();
            self.enter(State::Blocked, path.status());
        }
    }
}
