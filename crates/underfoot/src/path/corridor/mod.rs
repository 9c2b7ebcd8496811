//! A* over regions, which finds the corridor that a path runs through.
//!
//! Where ground costs 1, there is one node to a region, entered at the point that best serves the
//! way to the goal. Dearer ground bends paths at its borders, so the first dear region met starts
//! the search again with several nodes on each portal.

mod careful;

use glam::{IVec4, Vec2, Vec4};

use super::coarse::Fence;
use super::frontier::{Marks, Queue};
use super::targets::Targets;
use super::view::{Hops, LANES};
use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::NONE;

const CLOSED: f32 = -1.0;
/// Set in a visit's `portal` when the rest of that is the index of a leap.
const LEAP: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    entry: Vec2,
    cost: f32,
    parent: u32,
    /// Which of the parent's portals or which leap led here, or which target this is.
    portal: u32,
    /// Its place in `best`, or [`NONE`] for a target.
    key: u32,
    /// Whether its region may cost more than 1.
    dear: bool,
}

impl Visit {
    fn leap(&self) -> Option<u32> {
        (self.parent != NONE && self.portal >= LEAP).then(|| self.portal - LEAP)
    }
}

pub(super) enum Step {
    Going,
    /// This target, by the visit at this index.
    Found(usize, usize),
    Exhausted,
}

/// A portal of the corridor.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// The right end, then the left.
    pub ends: [Point; 2],
    /// The region before it, and which of that region's portals it is.
    pub node: Node,
    pub portal: u32,
    /// The cost per length after it.
    pub rate: f32,
    /// Where the search crossed it, from where the walk began.
    pub at: Vec2,
}

#[derive(Default)]
pub(super) struct Corridor {
    pub fence: Fence,
    /// Whether to leave links alone.
    pub on_foot: bool,
    /// Whether there is a node to each portal and not to each region.
    by_portal: bool,
    /// The way into the dead end that holds the one target, as an aim.
    mouth: Option<(Vec2, f32)>,
    weighted: bool,
    plain_is_cheap: bool,
    linked: bool,
    /// A portal shorter than this, in plan units, is too small a part of the way to sample finely.
    short_portal: f32,
    visits: Vec<Visit>,
    /// The rank of the best way yet to each node, or [`CLOSED`].
    best: Marks<f32>,
    queue: Queue,
}

/// [`Targets::through`] for several portals and one aim: each entry's x and z, the way there, and
/// the estimate from there.
#[inline(always)]
fn through_all(hops: &Hops, origin: Point, from: Vec2, (aim, reach): (Vec2, f32)) -> [Vec4; 4] {
    let local = |axis: usize, origin: i64| {
        IVec4::from(hops.ends[axis]).wrapping_sub(IVec4::splat(origin as i32)).as_vec4()
    };
    let (x, z) = (local(0, origin.x), local(1, origin.z));
    let (along_x, along_z) = (local(2, origin.x) - x, local(3, origin.z) - z);
    let [(on_near, off_near), (on_far, off_far)] = [from, aim].map(|point| {
        let (dx, dz) = (point.x - x, point.y - z);
        (along_x * dx + along_z * dz, (along_x * dz - along_z * dx).abs())
    });
    let off_far = off_far + 1e-3;
    let share = (on_near * off_far + on_far * off_near)
        / ((along_x * along_x + along_z * along_z) * (off_near + off_far));
    let share = share.max(Vec4::ZERO).min(Vec4::ONE);
    let (x, z) = (x + along_x * share, z + along_z * share);
    let [there, on] = [from, aim]
        .map(|point| ((point.x - x) * (point.x - x) + (point.y - z) * (point.y - z)).sqrt());
    [x, z, there, (on - reach).max(Vec4::ZERO)]
}

impl Corridor {
    pub fn begin(&mut self, walker: &Walker, start: &Spot, targets: &Targets, weighted: bool) {
        self.short_portal = targets.estimate(Vec2::ZERO) / 16.0;
        let weighted = weighted || walker.rate(start.node) != 1.0;
        // A sheet's regions are too large for one entry to stand for all, and it has few of them.
        self.by_portal = !weighted && walker.ground.sheet_key(walker.fit).is_some();
        self.weighted = weighted || self.by_portal;
        self.plain_is_cheap = walker.is_plain_cheap();
        self.linked = walker.is_linked() && !self.on_foot;
        self.mouth =
            (!self.weighted && !self.linked).then(|| targets.mouth(walker, start.node)).flatten();
        self.visits.clear();
        self.best.clear();
        self.queue.clear();
        let key = if self.weighted { 0 } else { walker.index(start.node) as u32 };
        self.push(
            Visit {
                node: start.node,
                entry: Vec2::ZERO,
                cost: 0.0,
                parent: NONE,
                portal: NONE,
                dear: false,
                key,
            },
            0.0,
        );
    }

    #[inline]
    fn push(&mut self, visit: Visit, estimate: f32) {
        if visit.key != NONE {
            if self.best.get(visit.key as usize).is_some_and(|best| best <= estimate) {
                return;
            }
            self.best.set(visit.key as usize, estimate);
        }
        self.queue.push(estimate, self.visits.len());
        self.visits.push(visit);
    }

    /// Expands up to `most` nodes. Returns how many, and what came of the last.
    #[inline]
    pub fn advance(
        &mut self,
        walker: &mut Walker,
        start: &Spot,
        targets: &Targets,
        most: u64,
    ) -> (u64, Step) {
        match self.linked {
            true => self.steps::<true>(walker, start, targets, most),
            false => self.steps::<false>(walker, start, targets, most),
        }
    }

    #[inline(never)]
    fn steps<const LINKED: bool>(
        &mut self,
        walker: &mut Walker,
        start: &Spot,
        targets: &Targets,
        most: u64,
    ) -> (u64, Step) {
        let aim = self.mouth.or(targets.only_aim());
        for taken in 1..=most {
            match self.step::<LINKED>(walker, start, targets, aim) {
                Step::Going => {}
                step => return (taken, step),
            }
        }
        (most, Step::Going)
    }

    #[inline(always)]
    fn step<const LINKED: bool>(
        &mut self,
        walker: &mut Walker,
        start: &Spot,
        targets: &Targets,
        mut aim: Option<(Vec2, f32)>,
    ) -> Step {
        let (index, visit) = loop {
            let Some(index) = self.queue.pop() else { return Step::Exhausted };
            let visit = self.visits[index];
            if visit.key == NONE {
                return Step::Found(visit.portal as usize, visit.parent as usize);
            }
            if self.best.get(visit.key as usize) != Some(CLOSED) {
                break (index as u32, visit);
            }
        };
        self.best.set(visit.key as usize, CLOSED);
        if self.fence.is_set() {
            let Some(post) = self.fence.post(walker, visit.node.slot) else { return Step::Going };
            aim = post.aim.or(aim);
        }
        if LINKED {
            walker.open_leaps(visit.node.slot);
        }
        match aim {
            Some(aim)
                if !(self.weighted
                    | visit.dear
                    | (LINKED && walker.leads_to_leap(visit.node))
                    | targets.index_leads_to_one(visit.key as usize)) =>
            {
                for (block, hops) in (0..).zip(walker.hops(visit.node, visit.key as usize)) {
                    let [x, z, there, rest] = through_all(hops, targets.origin, visit.entry, aim);
                    let (costs, best) = (
                        there + visit.cost,
                        hops.indices.map(|index| self.best.get(index as usize).unwrap_or(f32::MAX)),
                    );
                    let estimates = costs + rest;
                    let mut better = estimates.cmplt(best.into()).bitmask() & u32::from(hops.used);
                    while better != 0 {
                        let lane = better.trailing_zeros() as usize % LANES;
                        better &= better - 1;
                        let next = Visit {
                            node: hops.nodes[lane],
                            entry: Vec2::new(x[lane], z[lane]),
                            cost: costs[lane],
                            parent: index,
                            portal: block * LANES as u32 + lane as u32,
                            key: hops.indices[lane],
                            dear: hops.special >> lane & 1 == 1 || !self.plain_is_cheap,
                        };
                        self.best.set(next.key as usize, estimates[lane]);
                        self.queue.push(estimates[lane], self.visits.len());
                        self.visits.push(next);
                    }
                }
            }
            _ => self.expand_with_care(walker, start, targets, visit, index),
        }
        Step::Going
    }

    /// Replaces `crossings` with the portals of the last walk on the way to a visit. If that walk
    /// begins at a leap's end and not at the start, returns the leap and the visit before it.
    pub fn trace(
        &self,
        walker: &Walker,
        last: usize,
        crossings: &mut Vec<Crossing>,
    ) -> Option<(u32, usize)> {
        crossings.clear();
        let mut visit = &self.visits[last];
        while let Some(parent) =
            self.visits.get(visit.parent as usize).filter(|_| visit.portal < LEAP)
        {
            let ends = walker.ends_of(
                parent.node,
                (!self.weighted).then_some(parent.key as usize),
                visit.portal as usize,
            );
            let rate = if self.weighted { walker.rate(visit.node) } else { 1.0 };
            crossings.push(Crossing {
                ends,
                node: parent.node,
                portal: visit.portal,
                rate,
                at: visit.entry,
            });
            visit = parent;
        }
        crossings.reverse();
        let leap = visit.leap()?;
        crossings.iter_mut().for_each(|crossing| crossing.at -= visit.entry);
        Some((leap, visit.parent as usize))
    }
}
