//! Expanding the nodes that the fast loop cannot: those with targets, leaps or costs.

use glam::Vec2;

use super::{CLOSED, Corridor, LEAP, Visit};
use crate::ground::regions::NONE;
use crate::path::links::Leap;
use crate::path::targets::Targets;
use crate::path::{Node, Spot, Walker};

/// Nodes on a portal when costs differ: the best point toward the goal, then evenly spaced ones.
const SAMPLES: usize = 8;

impl Corridor {
    /// Expands a node that has targets or leaps in reach, or costs to mind.
    #[inline(never)]
    pub(super) fn expand_with_care(
        &mut self,
        walker: &mut Walker,
        start: &Spot,
        targets: &Targets,
        visit: Visit,
        index: u32,
    ) {
        let rate = walker.rate(visit.node);
        if rate.is_infinite() {
            return;
        } else if rate != 1.0 && (self.by_portal || !self.weighted) {
            return self.begin(walker, start, targets, true);
        }
        walker.open_gates(visit.node);
        for leap in if self.linked { walker.leaps_from(visit.node) } else { 0..0 } {
            self.take_leap(walker, targets, &visit, index, leap);
        }
        let linked = self.linked;
        let wanted = |node: Node| {
            targets.leads_to_one(walker, node) || (linked && walker.leads_to_leap(node))
        };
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
        let (portals, live) =
            (walker.portals(visit.node), usize::from(walker.region(visit.node).live));
        for (number, portal) in
            portals[..if wanted(visit.node) { portals.len() } else { live }].iter().enumerate()
        {
            if number >= live && !wanted(walker.across(visit.node, portal.across)) {
                continue;
            }
            let (node, ends) = (
                walker.across(visit.node, portal.across),
                walker.ends(visit.node, portal).map(|end| targets.local(end)),
            );
            let next = Visit {
                node,
                parent: index,
                portal: number as u32,
                key: walker.index(node) as u32,
                ..visit
            };
            if self.weighted {
                let key =
                    1 + (walker.slot(visit.node.slot).first_edge + portal.edge) * SAMPLES as u32;
                self.sample(walker, &visit, Visit { key, ..next }, ends, targets);
            } else if self.best.get(next.key as usize) != Some(CLOSED) {
                let (entry, rest) = targets.through(visit.entry, ends[0], ends[1]);
                let cost = visit.cost + visit.entry.distance(entry);
                self.push(
                    Visit { entry, cost, dear: walker.rate(node) != 1.0, ..next },
                    cost + rest,
                );
            }
        }
    }

    /// Goes from a visit, which is at `index`, over a leap that starts in its region.
    fn take_leap(
        &mut self,
        walker: &Walker,
        targets: &Targets,
        visit: &Visit,
        index: u32,
        leap: usize,
    ) {
        let Leap { from, to, units, edge, .. } = walker.leap(leap);
        let (entry, rate) = (targets.local(to.point), walker.rate(to.node));
        let there = walker.rate(visit.node) * visit.entry.distance(targets.local(from.point));
        let cost = visit.cost + there + units;
        let key =
            if self.weighted { 1 + edge * SAMPLES as u32 } else { walker.index(to.node) as u32 };
        if rate.is_finite() {
            let (portal, dear) = (LEAP + leap as u32, rate != 1.0);
            let next = Visit { node: to.node, entry, cost, parent: index, portal, key, dear };
            self.push(next, cost + targets.estimate(entry));
        }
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
        let returns = visit.leap().is_none()
            && self
                .visits
                .get(visit.parent as usize)
                .is_some_and(|parent| parent.node == next.node);
        // Dipping into cheap ground and back out pays, but a U-turn on equal ground never does.
        if beyond.is_infinite() || (returns && beyond <= rate) {
            return;
        }
        let (entry, rest) = targets.through(visit.entry, a, b);
        let cost = visit.cost + rate * visit.entry.distance(entry);
        self.push(Visit { entry, cost, ..next }, cost + rest);
        if self.by_portal {
            return;
        }
        let gaps = if beyond == rate || a.distance_squared(b) < self.short_portal.powi(2) {
            2
        } else {
            SAMPLES - 2
        };
        for (key, sample) in (next.key + 1..).zip(0..=gaps) {
            let entry = a + (b - a) * (sample as f32 / gaps as f32);
            let cost = visit.cost + rate * visit.entry.distance(entry);
            // A fixed point's estimate never changes, so its cost alone ranks the ways to it.
            if self.best.get(key as usize).is_none_or(|best| cost < best) {
                self.best.set(key as usize, cost);
                self.queue.push(cost + targets.estimate(entry), self.visits.len());
                self.visits.push(Visit { entry, cost, key, ..next });
            }
        }
    }
}
