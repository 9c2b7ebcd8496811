//! One step of a whole crowd.

use std::cell::RefCell;

use rayon::prelude::*;

use super::Crowd;
use super::avoid::{ELBOW_ROOM, HORIZON};
use super::crossing::room;
use super::member::{Member, Rank};
use super::motion::{Scene, Work};
use super::planner::Roll;
use crate::error::{Result, ensure};
use crate::path::{Batch, FETCHED};
use crate::query::Asker;
use crate::{Effort, Space, Vec3, Walk};

/// A longer step is taken in parts, in seconds, so that agents still flow.
const LONGEST_PART: f32 = 0.126;
const LONGEST_STEP: f32 = 60.0;
/// Seconds of getting nowhere after which an agent lets all others go first.
const STRAIN: f32 = 1.5;
/// Agents that a thread takes at a time.
const CHUNK: usize = 64;

thread_local!(static WORK: RefCell<Work> = RefCell::default());

impl Crowd {
    /// Plans within the budget, and moves every agent by so many seconds, from 0 to 60.
    ///
    /// `space` may be another version of the world than in the last step. Agents find out by
    /// themselves what has changed.
    ///
    /// # Errors
    /// The time is out of that range, or `space` refuses an agent's body.
    pub fn step(&mut self, space: &impl Space, seconds: f32) -> Result<()> {
        self.step_with(space, seconds, Effort::new())
    }

    /// [`step`](Self::step) with agents moved in parallel. The result is the same.
    ///
    /// # Errors
    /// As for [`Self::step`], or it was cancelled before it began.
    pub fn step_with(&mut self, space: &impl Space, seconds: f32, effort: Effort) -> Result<()> {
        self.step_on(space.asker(), seconds, effort)
    }

    fn step_on(&mut self, asker: Asker, seconds: f32, mut effort: Effort) -> Result<()> {
        ensure!(
            (0.0..=LONGEST_STEP).contains(&seconds),
            InvalidInput,
            "the time step is {seconds:?}, but must be from 0 to {LONGEST_STEP} seconds"
        );
        for group in self.groups.iter().filter(|group| !group.members.is_empty()) {
            group.walk.body().fit(&asker.ground.lattice)?;
        }
        effort.report(0, self.len())?;
        self.events.clear();
        self.catch_up(asker)?;
        for member in self.groups.iter_mut().flat_map(|group| &mut group.members) {
            if member.wants_plan
                && !member.queued
                && member.footing.is_some()
                && member.crossing.is_none()
            {
                self.planner.ask(member);
            }
        }
        self.planner.run(
            asker,
            Roll { groups: &mut self.groups, places: &self.places },
            self.budget.0,
        )?;
        // A microsecond moves nobody, and dividing by less could overflow.
        let parts = if seconds < 1e-6 { 0 } else { (seconds / LONGEST_PART) as u32 + 1 };
        for _ in 0..parts {
            let part = seconds / parts as f32;
            self.publish(part)?;
            self.move_all(asker, part, effort.is_parallel())?;
            if !self.at_links.is_empty() {
                self.publish(0.0)?;
                self.start_crossings(asker)?;
            }
        }
        for member in self.groups.iter_mut().flat_map(|group| &mut group.members) {
            self.events.extend(member.event.take());
            let (row, at) = (member.id.index(), member.position());
            if parts > 0 {
                self.velocities[row] = (at - self.positions[row]) * (1.0 / seconds);
            }
            self.positions[row] = at;
        }
        Ok(())
    }

    /// Shows each agent to its neighbours, in a box that holds all whom it must mind in the next
    /// so many seconds.
    fn publish(&mut self, seconds: f32) -> Result<()> {
        for group in &mut self.groups {
            let height = group.walk.body().height();
            for member in &mut group.members {
                self.events.extend(member.event.take());
                if member.route.next().is_none() && !member.is_planning() {
                    member.ticket = None;
                } else if member.ticket.is_none() || member.straining > STRAIN {
                    self.tickets += 1;
                    (member.ticket, member.straining) = (Some(Rank::of(self.tickets)), 0.0);
                }
                let seen = &mut member.seen;
                seen.planted = member.speed == 0.0 || member.footing.is_none();
                seen.fixed = seen.planted || member.crossing.is_some();
                self.seen[member.id.index()] = *seen;
                let near = (1.0 + ELBOW_ROOM) * seen.radius + member.speed * seconds;
                let ahead = Vec3::new(seen.velocity.x, 0.0, seen.velocity.y) * (0.75 * HORIZON);
                let swept = room(member.at + ahead, seen.radius, height);
                let mut minded = room(member.at, near, height).union(swept);
                if let Some(rise) = member.wariness.pass(seconds) {
                    minded =
                        minded.union(room(member.at + Vec3::new(0.0, rise, 0.0), near, height));
                }
                self.index.update(member.id.0, minded)?;
            }
        }
        Ok(())
    }

    fn move_all(&mut self, asker: Asker, seconds: f32, parallel: bool) -> Result<()> {
        self.count += 1;
        let scene = Scene { seen: &self.seen, index: &self.index, seconds, count: self.count };
        let ground = asker.ground;
        if parallel {
            self.groups.par_iter_mut().try_for_each(|group| {
                let chunks = group.members.par_chunks_mut(CHUNK);
                chunks.try_for_each(|chunk| advance(Asker::new(ground), &group.walk, &scene, chunk))
            })?;
        } else {
            for group in self.groups.iter_mut().filter(|group| !group.members.is_empty()) {
                advance(asker, &group.walk, &scene, &mut group.members)?;
            }
        }
        for member in self.groups.iter().flat_map(|group| &group.members) {
            if member.wants_link {
                self.at_links.push(member.id);
            }
            if member.stepped_from.is_some() {
                self.on_stairs.push((member.id.index(), false));
            }
        }
        self.check_stairs(&ground.lattice)
    }
}

fn advance(asker: Asker, walk: &Walk, scene: &Scene, members: &mut [Member]) -> Result<()> {
    asker.walking(walk, |walker, tools| {
        WORK.with_borrow_mut(|work| {
            for members in members.chunks_mut(FETCHED) {
                members.iter().for_each(|member| member.route.fetch());
                let (mut moved, mut ends) = (Batch::new(), Batch::new());
                for member in members {
                    match member.advance(scene, walker, &mut tools.search, work) {
                        Some(end) => {
                            moved.push(member);
                            ends.push(end);
                        }
                        None => member.cross(scene.seconds),
                    }
                }
                walker.stand_all(&mut ends);
                moved.iter_mut().zip(&ends).for_each(|(member, end)| member.move_to(walker, end));
            }
        });
        Ok(())
    })
}
