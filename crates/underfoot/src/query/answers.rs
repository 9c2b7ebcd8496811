//! The queries behind [`Space`](super::Space), compiled once whatever types the caller passes.

use super::Asker;
use crate::Effort;
use crate::error::{Result, ensure};
use crate::ground::Body;
use crate::ground::blocks::BLOCK_SHIFT;
use crate::path::{Coarse, Goal, Path, Refusal, Spot, Status, Walk, Walker, follow_ground};
use crate::prop::{Filter, Hit};
use crate::{Error, Vec3};

/// The place where two islands come closest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap([Vec3; 2]);

impl Gap {
    /// The standable point on the start's side.
    pub fn near(&self) -> Vec3 {
        self.0[0]
    }

    /// The standable point on the goal's side.
    pub fn far(&self) -> Vec3 {
        self.0[1]
    }

    /// The distance between them, in world units. Each is a radius back from its wall or ledge.
    pub fn distance(&self) -> f32 {
        self.0[0].distance(self.0[1])
    }
}

fn not_negative(distance: f32, name: &str) -> Result<()> {
    ensure!(distance >= 0.0, InvalidInput, "{name} is {distance:?}, but must be 0 or more");
    Ok(())
}

/// The ends of a question whose answer holds no heights.
#[inline]
fn settle_ends(walker: &mut Walker, from: Vec3, to: Vec3) -> Result<Result<[Spot; 2], Status>> {
    let (from, to) = (from.finite("the start")?, to.finite("the goal")?);
    let Some(start) = walker.settle_in_plan(from) else {
        return Ok(Err(walker.unsettled(from, Status::BadStart)));
    };
    Ok(walker
        .settle_in_plan(to)
        .map(|goal| [start, goal])
        .ok_or_else(|| walker.unsettled(to, Status::BadGoal)))
}

impl Asker<'_> {
    pub(super) fn walkable(self, at: Vec3, walk: &Walk) -> Result<bool> {
        self.walking(walk, |walker, _| Ok(walker.standing_place(at.finite("the point")?).is_some()))
    }

    pub(super) fn why_not(self, at: Vec3, walk: &Walk) -> Result<Option<Refusal>> {
        let walkable = self.walkable(at, walk)?;
        self.walking(walk, |walker, _| Ok((!walkable).then(|| walker.refusal(at))))
    }

    pub(super) fn ground_below(self, at: Vec3, filter: &Filter) -> Result<Option<Hit>> {
        Ok(self
            .ground
            .surface_below(self.ground.loaded_at(at.finite("the point")?, filter)?, filter))
    }

    pub(super) fn nearest_floor(self, at: Vec3, filter: &Filter) -> Result<Option<Hit>> {
        Ok(
            match self
                .ground
                .surfaces(self.ground.loaded_at(at.finite("the point")?, filter)?, filter)
            {
                (Some(below), Some(above)) if above.point().y - at.y < at.y - below.point().y => {
                    Some(above)
                }
                (below, above) => below.or(above),
            },
        )
    }

    pub(super) fn nearest(self, at: Vec3, within: f32, walk: &Walk) -> Result<Option<Vec3>> {
        not_negative(within, "the distance to look within")?;
        self.walking(walk, |walker, _| {
            Ok(walker.nearest(walker.levelled(at.finite("the point")?), within))
        })
    }

    pub(super) fn settle(self, at: Vec3, walk: &Walk) -> Result<Option<Vec3>> {
        self.walking(walk, |walker, _| {
            let place = walker.settled_place(at.finite("the point")?);
            Ok(place.map(|place| walker.position(&place)))
        })
    }

    pub(super) fn straight(self, from: Vec3, to: Vec3, walk: &Walk) -> Result<Status> {
        self.walking(walk, |walker, _| {
            Ok(match settle_ends(walker, from, to)? {
                Ok(ends @ [a, b]) => match walker.refuses_straight([from, to], &ends) {
                    Some(status) => status,
                    None if walker.straight(a.node, a.point, b.node, b.point).is_some()
                        || walker.is_straight_past_fork(&ends)
                        || walker.is_straight_but_for_rounding(&ends) =>
                    {
                        Status::Complete
                    }
                    None => walker.stopped(&ends),
                },
                Err(status) => status,
            })
        })
    }

    pub(super) fn reachable(self, from: Vec3, to: Vec3, walk: &Walk) -> Result<Status> {
        self.walking(walk, |walker, tools| {
            let [start, goal] = match settle_ends(walker, from, to)? {
                Ok(ends) => ends,
                Err(status) => return Ok(status),
            };
            let (search, mut budget) = (&mut tools.search, walk.budget);
            let joined = walker.known_route(start.node, goal.node).or_else(|| {
                search.reach.begin(walker, &start);
                search.reach.joins(walker, goal.node, goal.point, &mut budget)
            });
            Ok(match joined {
                Some(true) => Status::Complete,
                Some(false) if walker.ground.imported.any_unloaded() => {
                    let waiting = [(from, start), (to, goal)]
                        .map(|(at, spot)| walker.awaits_sector(at, Some(spot.at)));
                    search.doubt.begin(walker, &start, [goal].into_iter(), waiting);
                    search.doubt.run(walker, &mut budget)
                }
                Some(false) => Status::Unreachable,
                None => Status::BudgetSpent,
            })
        })
    }

    pub(super) fn gap(self, from: Vec3, to: Vec3, walk: &Walk) -> Result<Option<Gap>> {
        if self.reachable(from, to, walk)? != Status::Unreachable {
            return Ok(None);
        }
        self.walking(walk, |walker, tools| {
            let ends = walker.settle(from).zip(walker.settle(to)).map(<[Spot; 2]>::from);
            Ok(ends.map(|[start, goal]| Gap(walker.gap(&mut tools.search.reach, &start, &goal))))
        })
    }

    pub(super) fn random_point(
        self,
        centre: Vec3,
        radius: f32,
        seed: u64,
        walk: &Walk,
    ) -> Result<Option<Vec3>> {
        not_negative(radius, "the radius to draw within")?;
        self.walking(walk, |walker, tools| {
            let centre = walker.levelled(centre.finite("the centre")?);
            let start = walker.settle(centre);
            Ok(start.and_then(|start| {
                walker.random_point(&mut tools.search.reach, &start, centre, radius, seed)
            }))
        })
    }

    pub(super) fn path(self, from: Vec3, goal: Goal, walk: &Walk, path: &mut Path) -> Result<()> {
        self.walking(walk, |walker, tools| {
            tools.search.begin(walker, from, goal, path)?;
            tools.search.run(walker, walk.budget, path);
            Ok(())
        })
    }

    /// Measures the blocks of a large world now, so that its first long routes need not.
    pub(crate) fn prepare_blocks(self, body: &Body, effort: &mut Effort) -> Result<()> {
        const LARGE: usize = 1024;
        let (ground, walk) = (self.ground, Walk::new(body));
        if ground.tile_count < LARGE
            || !self.walking(&walk, |walker, _| Ok(Coarse::serves(walker)))?
        {
            return Ok(());
        }
        let mut keys: Vec<_> = ground
            .tiles
            .entries()
            .into_iter()
            .map(|(key, _)| key.map(|at| at >> BLOCK_SHIFT))
            .collect();
        keys.sort_unstable();
        keys.dedup();
        for (index, batch) in keys.chunks(Effort::BATCH).enumerate() {
            effort.report(index * Effort::BATCH, keys.len())?;
            let measure = |&key: &_| {
                Asker::new(ground).walking(&walk, |walker, tools| {
                    tools.search.coarse.prepare(walker, key);
                    Ok(())
                })
            };
            effort.map(batch, measure).into_iter().collect::<Result<()>>()?;
        }
        effort.report(keys.len(), keys.len())
    }

    pub(super) fn follow_ground(self, path: &Path, followed: &mut Path) {
        self.working(|views, tools| {
            let walker = views.walker(self.ground, &path.walk).ok();
            follow_ground(self.ground, walker, path, &mut tools.profile, followed);
        });
    }

    pub(crate) fn rates_along(self, path: &Path) -> Option<u64> {
        self.walking(&path.walk, |walker, _| Ok(walker.rates_along(path))).ok()?
    }

    /// Answers each question into its slot of `answers`. An error names the first bad question.
    pub(crate) fn batch<Q: Sync, A: Send + Default>(
        self,
        questions: &[Q],
        answers: &mut Vec<A>,
        mut effort: Effort,
        answer: impl Fn(Asker, &Q, &mut A) -> Result<()> + Sync,
    ) -> Result<()> {
        use rayon::prelude::*;
        const CHUNK: usize = 16 * 1024;
        answers.resize_with(questions.len(), A::default);
        let (ground, total) = (self.ground, questions.len());
        for (chunk, (questions, answers)) in
            questions.chunks(CHUNK).zip(answers.chunks_mut(CHUNK)).enumerate()
        {
            let fail = |index: usize, result: Result<()>| -> Option<Error> {
                result.err().map(|error| error.at(format_args!("item {}", chunk * CHUNK + index)))
            };
            let error = if effort.is_parallel() {
                let items = questions.par_iter().zip(answers).enumerate();
                items
                    .filter_map(|(index, (q, a))| {
                        Some((index, fail(index, answer(Asker::new(ground), q, a))?))
                    })
                    .min_by_key(|e| e.0)
                    .map(|e| e.1)
            } else {
                questions
                    .iter()
                    .zip(answers)
                    .enumerate()
                    .find_map(|(index, (q, a))| fail(index, answer(self, q, a)))
            };
            error.map_or(Ok(()), Err)?;
            effort.report(chunk * CHUNK + questions.len(), total)?;
        }
        Ok(())
    }
}
