//! A* over regions, which finds the corridor that a path runs through.
//!
//! Where ground costs 1, there is one node to a region, entered at the point that best serves the
//! way to the goal. Dearer ground bends paths at its borders, so the first dear region met starts
//! the search again with several nodes on each portal.

use glam::Vec2;

use super::targets::Targets;
use super::view::{Marks, Queue};
use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::NONE;

/// Nodes on a portal when costs differ: the best point toward the goal, then evenly spaced ones.
const SAMPLES: usize = 8;
const CLOSED: f32 = -1.0;

#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    entry: Vec2,
    cost: f32,
    parent: u32,
    /// Which of the parent's portals led here, or which target this is.
    portal: u32,
    /// Its place in `best`, or [`NONE`] for a target.
    key: u32,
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
    /// Where the search crossed it.
    pub at: Vec2,
}

#[derive(Default)]
pub(super) struct Corridor {
    pub weighted: bool,
    visits: Vec<Visit>,
    /// The lowest estimate yet of a whole path through each node, or [`CLOSED`].
    best: Marks<f32>,
    queue: Queue,
}

impl Corridor {
    pub fn begin(&mut self, walker: &Walker, start: &Spot, weighted: bool) {
        self.weighted = weighted || walker.rate(start.node) != 1.0;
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

    /// Expands one node.
    #[inline]
    pub fn step(&mut self, walker: &mut Walker, start: &Spot, targets: &Targets) -> Step {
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
        let rate = walker.rate(visit.node);
        if rate != 1.0 && !self.weighted {
            self.begin(walker, start, true);
            return Step::Going;
        }
        walker.open_gates(visit.node);
        let wanted = targets.leads_to_one(walker, visit.node);
        if wanted {
            for target in targets.in_region(walker, visit.node) {
                let end = &targets.list[target];
                let rest =
                    (visit.entry.distance(targets.local(end.spot.point)) - end.discount).max(0.0);
                let cost = visit.cost + (rest * rate).max(targets.estimate(visit.entry));
                self.push(
                    Visit { cost, parent: index, portal: target as u32, key: NONE, ..visit },
                    cost,
                );
            }
        }
        let (portals, live) =
            (walker.portals(visit.node), usize::from(walker.region(visit.node).live));
        let corner = targets.local(walker.slot(visit.node.slot).origin);
        let local = |[x, z]: [u16; 2]| corner + Vec2::new(x.into(), z.into());
        for (number, portal) in
            portals[..if wanted { portals.len() } else { live }].iter().enumerate()
        {
            let node = walker.across(visit.node, portal.across);
            if number >= live && !targets.leads_to_one(walker, node) {
                continue;
            }
            let next = Visit {
                node,
                parent: index,
                portal: number as u32,
                key: walker.index(node) as u32,
                ..visit
            };
            let ends = [local(portal.right), local(portal.left)];
            if self.weighted {
                let edge = walker.slot(visit.node.slot).first_edge + portal.edge;
                self.sample(
                    walker,
                    &visit,
                    Visit { key: 1 + edge * SAMPLES as u32, ..next },
                    ends,
                    targets,
                );
            } else if self.best.get(next.key as usize) != Some(CLOSED)
                && walker.rate(node).is_finite()
            {
                let (entry, rest) = targets.through(visit.entry, ends[0], ends[1]);
                let cost = visit.cost + visit.entry.distance(entry);
                self.push(Visit { entry, cost, ..next }, cost + rest);
            }
        }
        Step::Going
    }

    /// Reaches each sample point of a portal.
    fn sample(
        &mut self,
        walker: &Walker,
        visit: &Visit,
        next: Visit,
        [a, b]: [Vec2; 2],
        targets: &Targets,
    ) {
        let (rate, beyond) = (walker.rate(visit.node), walker.rate(next.node));
        let returns =
            self.visits.get(visit.parent as usize).is_some_and(|parent| parent.node == next.node);
        // Dipping into cheap ground and back out pays, but a U-turn on equal ground never does.
        if beyond.is_infinite() || (returns && beyond <= rate) {
            return;
        }
        let gaps = if beyond == rate { 2 } else { SAMPLES - 2 };
        let spaced = (0..=gaps).map(|sample| a + (b - a) * (sample as f32 / gaps as f32));
        for (key, entry) in
            (next.key..).zip(std::iter::once(targets.through(visit.entry, a, b).0).chain(spaced))
        {
            let cost = visit.cost + rate * visit.entry.distance(entry);
            self.push(Visit { entry, cost, key, ..next }, cost + targets.estimate(entry));
        }
    }

    /// Replaces `crossings` with the portals from the start to a visit.
    pub fn trace(&self, walker: &Walker, last: usize, crossings: &mut Vec<Crossing>) {
        crossings.clear();
        let mut visit = &self.visits[last];
        while let Some(parent) = self.visits.get(visit.parent as usize) {
            let ends =
                walker.ends(parent.node, &walker.portals(parent.node)[visit.portal as usize]);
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
    }
}
