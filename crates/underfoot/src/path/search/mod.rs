//! One path search from start to finish, in steps that can be paused.

mod arrival;

use glam::Vec2;

use super::approach::{Ball, closest_targets};
use super::coarse::Coarse;
use super::corridor::{Corridor, Step};
use super::exact::Exact;
use super::funnel::{Corner, Funnel};
use super::goal::Goal;
use super::links::Shortcuts;
use super::options::Precision;
use super::targets::{Target, Targets};
use super::unloaded::Doubt;
use super::{Path, Reach, Spot, Status, Walker};
use crate::error::Result;
use crate::{Aabb, Vec3};

/// Most searches end within this many steps, and are spared the flood that guards against an
/// unreachable goal.
const STEPS_BEFORE_FLOODING: u64 = 96;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Done,
    Corridor,
    Exact,
    /// Choosing the blocks that a long route runs through.
    Coarse,
    /// Looking for the closest approach to an unreachable goal.
    Closest,
    /// Finding out whether a sector that is not loaded could hold a way.
    Doubt,
}

#[derive(Default)]
pub(crate) struct Search {
    stage: Stage,
    start: Spot,
    ball: Option<Ball>,
    /// The caller's goals that settled, each with its index.
    goals: Vec<(usize, Vec3)>,
    targets: Targets,
    /// Whether the targets stand in for a goal that is unreachable.
    partial: bool,
    /// Whether a route to some target is known to exist.
    joined: bool,
    flooding: bool,
    shortcuts: Shortcuts,
    /// A way that costs more than this, in plan units, may be beaten by a shortcut that the
    /// estimate does not allow for.
    least_by_shortcut: f32,
    pub reach: Reach,
    pub doubt: Doubt,
    pub coarse: Coarse,
    /// The step at which the search will turn to blocks.
    blocks_at: u64,
    corridor: Corridor,
    exact: Exact,
    funnel: Funnel,
    corners: Vec<Corner>,
    /// The corners of one walk between leaps.
    leg: Vec<Corner>,
}

impl Search {
    /// Settles the ends and takes any answer that needs no search.
    pub fn begin(
        &mut self,
        walker: &mut Walker,
        from: Vec3,
        goal: Goal,
        path: &mut Path,
    ) -> Result<()> {
        from.finite("the start")?;
        let (points, within) = goal.checked()?;
        self.ball = within.map(|radius| Ball { centre: points[0], radius });
        path.reset(walker.walk);
        path.found_in.serial = walker.ground.serial;
        (self.stage, self.partial) = (Stage::Done, false);
        let Some(start) = walker.settle(from) else {
            path.refuse(walker.unsettled(from, Status::BadStart), Some(walker.refusal(from)));
            return Ok(());
        };
        self.start = start;
        self.goals.clear();
        self.targets.list.clear();
        if let Some(ball) = self.ball {
            let centre = ball.in_plan(walker).0;
            let inside = start.at.distance(ball.centre) <= ball.radius;
            if let Some(end) = if inside {
                Some(start)
            } else {
                ball.enter(walker, &Corner::at(&start, 1.0), centre, 1.0)
                    .filter(|end| self.beats_shortcuts(walker, end))
            } {
                self.go_straight(walker, &end, path);
                return Ok(());
            }
            ball.add_targets(walker, &mut self.targets.list);
            self.goals.push((0, ball.centre));
        } else {
            for (goal, &point) in points.iter().enumerate() {
                if let Some(spot) = walker.settle(point) {
                    self.targets.list.push(Target { spot, goal, discount: 0.0 });
                    self.goals.push((goal, spot.at));
                }
            }
        }
        if self.targets.list.is_empty() {
            let status =
                points.iter().fold(Status::BadGoal, |status, &at| walker.unsettled(at, status));
            path.refuse(status, points.first().map(|&point| walker.refusal(point)));
            return Ok(());
        }
        if walker.ground.imported.any_unloaded() {
            self.begin_doubt(walker, from, points);
        }
        // Targets known to be cut off stay in the list: they steer the search, and so the path
        // would otherwise show whether the body is prepared.
        let mut hopeless = true;
        self.joined = self.targets.list.iter().any(|target| {
            let known = walker.known_route(start.node, target.spot.node);
            hopeless &= known == Some(false);
            known == Some(true)
        });
        self.flooding = false;
        match hopeless {
            true => self.give_up(walker, path),
            false => self.route(walker, path),
        }
        Ok(())
    }

    #[cold]
    fn begin_doubt(&mut self, walker: &Walker, from: Vec3, points: &[Vec3]) {
        let imported = &walker.ground.imported;
        let missing = match self.ball {
            Some(Ball { centre, radius }) => {
                let around = Vec3::new(radius, radius, radius);
                imported.unloaded_touches(Aabb::new(centre - around, centre + around))
            }
            None => {
                let mut settled = self.goals.iter().peekable();
                points.iter().enumerate().any(|(index, &at)| {
                    let own = settled.next_if(|(goal, _)| *goal == index);
                    walker.awaits_sector(at, own.map(|&(_, to)| to))
                })
            }
        };
        let goals = self.targets.list.iter().map(|target| target.spot);
        let waiting = [walker.awaits_sector(from, Some(self.start.at)), missing];
        self.doubt.begin(walker, &self.start, goals, waiting);
    }

    /// Starts on the way to the targets.
    fn route(&mut self, walker: &mut Walker, path: &mut Path) {
        let start = self.start;
        self.leave_blocks();
        if let (&[Target { spot, goal, .. }], None) = (&self.targets.list[..], self.ball)
            && walker.straight(start.node, start.point, spot.node, spot.point) == Some([1.0; 2])
            && self.beats_shortcuts(walker, &spot)
        {
            path.goal_index = goal;
            return self.go_straight(walker, &spot, path);
        }
        self.aim(walker);
        let several = self.targets.list.len() > 1 && self.ball.is_none();
        if self.least_by_shortcut.is_finite()
            && (several || self.least_by_shortcut < self.targets.estimate(Vec2::ZERO))
        {
            self.route_by_shortcuts(walker);
        } else if let Precision::Bounded(weight) = walker.walk.precision {
            self.exact.begin(walker, &start, weight);
            self.stage = Stage::Exact;
        } else {
            if let ([target], None) = (&self.targets.list[..], self.ball)
                && let Some(steps) = Coarse::takes_over(walker, &start, &target.spot)
            {
                self.blocks_at = path.steps + steps;
            }
            self.corridor.begin(walker, &start, &self.targets, false);
            self.stage = Stage::Corridor;
        }
    }

    /// Readies the estimate, as if there were no shortcuts.
    fn aim(&mut self, walker: &Walker) {
        self.targets.index(walker, self.start.point, self.ball.map(|ball| ball.in_plan(walker)));
        self.least_by_shortcut = match walker.ground.links.shortcuts.is_empty() {
            true => f32::INFINITY,
            false => self.shortcuts.weigh(walker, &self.targets),
        };
    }

    /// Whether no shortcut can be cheaper than the straight walk to a spot.
    #[inline]
    fn beats_shortcuts(&mut self, walker: &Walker, end: &Spot) -> bool {
        walker.ground.links.shortcuts.is_empty() || {
            self.aim(walker);
            self.start.point.distance(end.point) as f32 <= self.least_by_shortcut
        }
    }

    /// A way by a shortcut may pass twice through one region, which one node to a region cannot tell.
    fn route_by_shortcuts(&mut self, walker: &mut Walker) {
        self.shortcuts.add_aims(&mut self.targets);
        self.least_by_shortcut = f32::INFINITY;
        let weight = match walker.walk.precision {
            Precision::Bounded(weight) => weight,
            Precision::Fast => 1.0,
        };
        self.exact.begin(walker, &self.start, weight);
        self.stage = Stage::Exact;
    }

    /// Goes on for at most `budget` steps. The status stays "budget spent" until it is done.
    pub fn run(&mut self, walker: &mut Walker, mut budget: u64, path: &mut Path) {
        while self.stage != Stage::Done {
            if self.stage == Stage::Doubt {
                let before = budget;
                path.status = self.doubt.run(walker, &mut budget);
                path.steps += before - budget;
                if path.status != Status::BudgetSpent {
                    self.stage = Stage::Done;
                }
                return;
            }
            if self.stage == Stage::Closest {
                let before = budget;
                let found = closest_targets(
                    walker,
                    &mut self.reach,
                    &self.start,
                    &self.goals,
                    &mut budget,
                    &mut self.targets.list,
                );
                path.steps += before - budget;
                if !found {
                    return;
                }
                (self.partial, self.joined, self.ball) = (true, true, None);
                self.route(walker, path);
                continue;
            }
            if budget == 0 {
                return;
            }
            if path.steps >= self.blocks_at {
                self.coarse.begin(walker, &self.start, &self.targets.list[0].spot);
                (self.stage, self.blocks_at) = (Stage::Coarse, u64::MAX);
            }
            let undisturbed = if self.joined {
                u64::MAX
            } else {
                STEPS_BEFORE_FLOODING.saturating_sub(path.steps).max(1)
            };
            let (taken, step) = match self.stage {
                Stage::Exact => (1, self.exact.step(walker, &self.targets)),
                Stage::Coarse => (1, self.coarse.step(walker)),
                _ => self.corridor.advance(
                    walker,
                    &self.start,
                    &self.targets,
                    budget.min(undisturbed).min(self.blocks_at - path.steps),
                ),
            };
            budget -= taken;
            path.steps += taken;
            match step {
                Step::Going if self.joined || path.steps < STEPS_BEFORE_FLOODING => {}
                Step::Going => self.flood(walker, path),
                Step::Found(_, last) if self.stage == Stage::Coarse => {
                    self.refine(walker, Some(last))
                }
                // Blocks take an island for joined though a forbidden area may cut it.
                Step::Exhausted if self.stage == Stage::Coarse || self.corridor.fence.is_set() => {
                    self.refine(walker, None)
                }
                Step::Found(target, last) => {
                    self.arrive(walker, self.targets.list[target], last, path)
                }
                Step::Exhausted => self.give_up(walker, path),
            }
        }
    }

    /// Searches the regions again: those of the blocks on the way to a visit, or else all.
    fn refine(&mut self, walker: &mut Walker, last: Option<usize>) {
        self.corridor
            .fence
            .set(last.into_iter().flat_map(|last| self.coarse.posts(last, self.start.point)));
        self.corridor.begin(walker, &self.start, &self.targets, false);
        (self.stage, self.joined) = (Stage::Corridor, self.joined || last.is_some());
    }

    #[inline]
    fn leave_blocks(&mut self) {
        self.blocks_at = u64::MAX;
        if self.corridor.fence.is_set() {
            self.corridor.fence.set([]);
        }
    }

    /// Floods alongside the search, so that a goal in a pen is given up in about the pen's size.
    fn flood(&mut self, walker: &mut Walker, path: &mut Path) {
        if !std::mem::replace(&mut self.flooding, true) {
            self.reach.begin(walker, &self.start);
            let mut verdicts = self
                .targets
                .list
                .iter()
                .map(|target| self.reach.ask(walker, target.spot.node, target.spot.point));
            self.joined = verdicts.any(|verdict| verdict == Some(true));
            return;
        }
        match self.reach.step(walker).or_else(|| self.reach.step(walker)) {
            Some(true) => self.joined = true,
            Some(false) => self.give_up(walker, path),
            None => {}
        }
    }

    fn give_up(&mut self, walker: &Walker, path: &mut Path) {
        if walker.walk.partial && !self.partial {
            self.reach.begin(walker, &self.start);
            self.stage = Stage::Closest;
        } else if walker.ground.imported.any_unloaded() {
            self.stage = Stage::Doubt;
        } else {
            (self.stage, path.status) = (Stage::Done, Status::Unreachable);
        }
    }
}
