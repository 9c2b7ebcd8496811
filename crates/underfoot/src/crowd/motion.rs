//! One agent's part of a step. It reads others only as the last step left them, so agents can move
//! in any order and on any thread.

use glam::Vec2;

use super::State;
use super::avoid::{HORIZON, Pace, Surroundings};
use super::member::{Member, Rank, Seen};
use super::route::Stance;
use crate::ground::Point;
use crate::nearby::{BoxId, Nearby};
use crate::path::{Search, Spot, Walker};
use crate::{Layers, Path, Status, Vec3};

/// An agent that has strayed looks for its next corner once in this many steps.
const LOOK_EVERY: u64 = 6;
/// Seconds without getting nearer after which an agent is blocked.
const PATIENCE: f32 = 10.0;
/// Seconds for which one that was pushed off its goal tries to walk straight back.
const HOMING: f32 = 4.0;
/// How long it counts as wedged, in seconds, so that whoever makes way does not turn back at once.
const WEDGED: f32 = 0.5;
/// Seconds without getting nearer after which it goes round agents that nothing moves.
const SKIRTING: f32 = 1.0;
/// One that makes less than this part of its speed is getting nowhere.
const STOPPED: f32 = 0.15;
/// One that may squeeze does so when it makes less than this part of its speed.
const HINDERED: f32 = 0.55;
/// How fast it draws in and fills out, in radii a second.
const DRAWING_IN: f32 = 5.0;
const FILLING_OUT: f32 = 0.6;

/// What every agent reads in a step.
pub(super) struct Scene<'a> {
    pub seen: &'a [Seen],
    pub index: &'a Nearby,
    pub seconds: f32,
    pub count: u64,
}

/// One thread's memory for moving agents.
#[derive(Default)]
pub(super) struct Work {
    found: Vec<BoxId>,
    around: Surroundings,
    detour: Path,
}

impl Member {
    /// Returns the end of its move if that has still to be put on the ground.
    pub fn advance(
        &mut self,
        scene: &Scene,
        walker: &mut Walker,
        search: &mut Search,
        work: &mut Work,
    ) -> Option<Spot> {
        let (unit, seconds) = (walker.lattice.unit() as f32, scene.seconds);
        self.wants_link = false;
        if self.seen.fixed {
            self.stand_still(seconds);
            return None;
        }
        let near = scene.index.bounds(self.id.0).ok()?;
        scene.index.in_box(near, Layers::ALL, &mut work.found).ok()?;
        work.around.gather(scene.seen, self.id.index(), &work.found, unit, self.speed * seconds);
        let target = self.aim(scene, walker, search, work);
        let way = target.map_or(Vec2::ZERO, |it| (it - self.seen.point).real().as_vec2() * unit);
        let mut own = (way / seconds).clamp_length_max(self.speed);
        if self.progress.stalled > SKIRTING && self.route.next().is_some() {
            // It tries each way round for twice as long as the last, in case a wall closes one.
            let turns_left = ((self.progress.stalled / SKIRTING + 1.0) as u32).ilog2() % 2 == 1;
            let round = work.around.skirt(scene.seen, &self.seen, own, turns_left);
            self.route.strayed |= round != own;
            own = round;
        }
        let rank = self.ticket.filter(|_| self.route.next().is_some()).unwrap_or(Rank::LAST);
        let (wish, rank) = work.around.give_way(scene.seen, &self.seen, (own, rank), self.speed);
        // One who has got under or over another can take no step until it is clear again.
        let clear = self.wariness.lasts().then(|| work.around.way_clear()).flatten();
        let wish = clear.map_or(wish, |way| way * self.speed);
        (self.seen.wish, self.seen.rank) = (wish, rank);
        self.seen.wedged = (self.seen.wedged - seconds).max(0.0);
        if wish == Vec2::ZERO {
            self.seen.velocity = Vec2::ZERO;
            self.squeeze(false, &work.around, seconds);
            return None;
        }
        // What lies past the goal is not in the way.
        let ends = wish == own && (self.route.is_on_last_leg() || self.route.next().is_none());
        let horizon = if ends { HORIZON.min(way.length() / self.speed) } else { HORIZON };
        let pace = Pace { seconds, horizon: horizon.max(seconds), strain: self.straining, unit };
        if way.length() <= self.speed * seconds {
            // A corner must be met exactly.
            self.carry = Vec2::ZERO;
        }
        let mut unplaced = None;
        self.seen.velocity = self.travel(scene, walker, &mut work.around, pace, &mut unplaced);
        self.route.strayed |= self.seen.velocity != own;
        let held = !rank.is_borrowed() && self.seen.falls_short_of(own, STOPPED);
        self.straining = (self.straining + if held { seconds } else { -seconds }).max(0.0);
        if self.seen.falls_short_of(wish, STOPPED) && !work.around.walls.is_empty() {
            self.seen.wedged = WEDGED;
        }
        let hindered = self.seen.falls_short_of(own, HINDERED);
        self.squeeze(hindered && self.route.next().is_some(), &work.around, seconds);
        unplaced
    }

    fn stand_still(&mut self, seconds: f32) {
        let (seen, full) = (&mut self.seen, self.radii[1]);
        (seen.velocity, seen.wish, seen.wedged) = (Vec2::ZERO, Vec2::ZERO, 0.0);
        if self.crossing.is_some() {
            return;
        }
        seen.radius = (seen.radius + FILLING_OUT * full * seconds).min(full);
        let is_there = self.route.is_on_last_leg() && self.route.path.is_complete();
        if is_there && !self.is_planning() && self.route.next().is_some_and(|it| it.at == self.at) {
            self.arrive(Some((self.at, self.seen.point)));
        }
    }

    /// Draws in if it may and is hindered, and otherwise fills out into the room that there is.
    #[inline]
    fn squeeze(&mut self, hindered: bool, around: &Surroundings, seconds: f32) {
        let ([least, full], radius) = (self.radii, &mut self.seen.radius);
        if hindered {
            *radius = (*radius - DRAWING_IN * full * seconds).max(least);
        } else if *radius < full {
            // A slight overlap is what makes a crowd at rest spread out.
            let room = 0.5 * (around.least_gap() + 0.05 * *radius).max(0.0);
            *radius = (*radius + room.min(FILLING_OUT * full * seconds)).min(full);
        }
    }

    pub fn stance(&self, walker: &mut Walker) -> Option<Stance> {
        Some(Stance { node: self.footing?.node(walker)?, point: self.seen.point, at: self.at })
    }

    /// The point to head for, if any. It notes having arrived, or being blocked or at a link.
    #[inline]
    fn aim(
        &mut self,
        scene: &Scene,
        walker: &mut Walker,
        search: &mut Search,
        work: &mut Work,
    ) -> Option<Point> {
        if self.route.next().is_none() {
            return self.way_home(scene, walker, &work.around);
        }
        let (stance, unit) = (self.stance(walker)?, walker.lattice.unit() as f32);
        let due = (scene.count + self.id.index() as u64).is_multiple_of(LOOK_EVERY);
        let looks = self.route.doubtful || (due && self.route.strayed);
        let radius = self.seen.radius.max(8.0 * unit);
        self.route.advance(walker, &stance, (2.0 * radius / unit).into(), looks);
        let next = self.route.next()?;
        let distance = stance.point.distance(next.point) as f32 * unit;
        // A step may be higher than half of the body, so height alone does not tell storeys apart.
        let level = (next.at.y - self.at.y).abs() <= 0.5 * walker.fit.height + distance
            || (distance <= 2.0 * radius && stance.sees(walker, next.point, next.at.y).is_some());
        // Right over or under its corner, it has been pushed onto another storey.
        let looks = looks || (distance <= radius && !level);
        if looks && !self.route.mend(walker, &stance, search, &mut work.detour) {
            self.lose_route();
            return None;
        }
        let leeway = radius * if self.progress.stalled > 0.5 { 2.0 } else { 0.25 };
        self.wants_link = level && distance <= leeway && self.route.is_at_link();
        let heading = (next.point - stance.point).real().as_vec2().normalize_or_zero();
        self.keep_track(distance + next.rest * unit, heading, scene.seconds);
        if !self.is_planning() {
            let is_there = self.route.is_on_last_leg() && level && distance <= 0.1 * radius;
            self.end_journey(scene, &work.around, is_there.then_some((next.at, next.point)));
        }
        Some(self.route.next()?.point)
    }

    /// Notes whether the way left, in world units, is getting shorter.
    fn keep_track(&mut self, left: f32, heading: Vec2, seconds: f32) {
        let forward = self.seen.velocity.dot(heading);
        let enough = (0.5 * self.radii[1]).min(0.25 * self.speed);
        if self.progress.note(left, forward * seconds, enough, seconds) {
            if self.state == State::Blocked {
                self.resume();
            }
        } else if self.progress.stalled > PATIENCE && self.state == State::Moving {
            self.enter(State::Blocked, Status::Blocked);
        }
    }

    /// Ends the journey if it is at the route's end, which is then given, or need go no nearer.
    fn end_journey(&mut self, scene: &Scene, around: &Surroundings, end: Option<(Vec3, Point)>) {
        let Some(goal) = self.order.as_ref().map(|order| order.goal()) else { return };
        if end.is_none() && goal.within.is_none() && self.progress.stalled <= 0.5 {
            return;
        }
        let Some(&centre) = goal.points.get(self.route.path.goal_index) else { return };
        let nearly = self.route.is_on_last_leg() || self.progress.stalled > 1.0;
        if !self.route.path.is_complete() {
            if end.is_some() || (self.route.is_on_last_leg() && self.progress.stalled > 1.0) {
                self.route.clear();
                self.enter(State::Blocked, Status::Unreachable);
            }
        } else if goal.within.is_some_and(|distance| self.at.distance(centre) <= distance) {
            self.arrive(Some((self.at, self.seen.point)));
        } else if let Some(end) = end
            .filter(|&end| goal.within.is_none() || end.0 == self.at || self.progress.stalled > 0.5)
        {
            self.arrive(Some(end));
        } else if nearly
            && self.progress.stalled > 0.5
            && around.is_crowded_at(scene.seen, &self.seen, centre)
        {
            self.arrive(None);
        }
    }

    /// The place where it arrived, while it is off that and can walk straight back.
    fn way_home(
        &mut self,
        scene: &Scene,
        walker: &mut Walker,
        around: &Surroundings,
    ) -> Option<Point> {
        let (home, point) = self.home?;
        if home == self.at {
            self.progress.stalled = 0.0;
            return None;
        }
        let (goal, within) = (self.seen.reached?, self.order.as_ref()?.goal().within);
        if within.is_some_and(|distance| self.at.distance(goal) <= distance) {
            self.home = Some((self.at, self.seen.point));
            return None;
        } else if around.is_crowded_at(scene.seen, &self.seen, goal) && self.progress.stalled > 0.5
        {
            // Those who share a goal would take it from each other for ever.
            (self.home, self.status) = (None, Status::Partial);
            return None;
        }
        self.progress.stalled += scene.seconds;
        if point == self.seen.point {
            // On the very edge of a step it may stand on either tread, and takes its goal's.
            let stance = self.stance(walker)?;
            if (home.y - self.at.y).abs() > walker.lattice.cell_height
                && walker.standing_place(home).is_some()
                && stance.sees(walker, point, home.y).is_some()
            {
                self.move_to(walker, &Spot { node: stance.node, point, at: home });
            }
            (self.home, self.progress.stalled) = (Some((self.at, point)), 0.0);
        } else if self.stance(walker)?.sees(walker, point, home.y).is_none()
            || self.progress.stalled > HOMING
        {
            self.start_over();
        } else {
            return Some(point);
        }
        None
    }
}
