//! From the visit that reached a target to the corners of the path.

use super::{Search, Stage};
use crate::ground::regions::NONE;
use crate::path::funnel::Corner;
use crate::path::outcome::Waypoint;
use crate::path::targets::Target;
use crate::path::taut::straighten;
use crate::path::{Path, Spot, Status, Walker};

impl Search {
    pub(super) fn arrive(
        &mut self,
        walker: &mut Walker,
        target: Target,
        last: usize,
        path: &mut Path,
    ) {
        (self.joined, path.goal_index) = (true, target.goal);
        self.leave_blocks();
        if self.stage == Stage::Exact {
            self.exact.trace(last, &target.spot, &mut self.corners);
            straighten(walker, &mut self.corners);
            let mut segments = self.corners.windows(2).filter(|pair| pair[1].leap == NONE);
            // A sheet with one terrain has no dear ground to look for.
            let plain = walker.is_plain_cheap()
                && walker.sheet_in(target.spot.node.slot).is_some()
                && walker.slot(target.spot.node.slot).regions.terrains.len() == 1;
            if !plain
                && segments.any(|pair| {
                    walker.stride(pair[0].node, pair[0].point, pair[1].point).rates[1] > 1.0
                })
            {
                // The shortest way may not be the cheapest.
                self.corridor.begin(walker, &self.start, &self.targets, true);
                self.stage = Stage::Corridor;
                return;
            }
        } else if self.targets.list.len() > 1 && self.ball.is_none() {
            // A search that aims at this target alone finds a better way to it.
            self.targets.list.clear();
            self.targets.list.push(target);
            return self.route(walker, path);
        } else {
            self.pull_taut(walker, target.spot, last);
        }
        let end =
            self.ball.and_then(|ball| ball.trim(walker, &mut self.corners)).unwrap_or(target.spot);
        if self.least_by_shortcut.is_finite() && self.cost(walker) > self.least_by_shortcut {
            return self.route_by_shortcuts(walker);
        }
        self.finish(walker, &end, path);
    }

    /// Replaces `corners` with the way through the corridor to a visit, walk by walk from the last.
    fn pull_taut(&mut self, walker: &mut Walker, mut end: Spot, mut last: usize) {
        self.corners.clear();
        while let Some((leap, before)) =
            self.corridor.trace(walker, last, &mut self.funnel.crossings)
        {
            let (from, to) = (walker.leap(leap as usize).from, walker.leap(leap as usize).to);
            self.funnel.pull(walker, &to, &end, &mut self.leg);
            self.leg[0].leap = leap;
            self.corners.extend(self.leg.iter().rev());
            (end, last) = (from, before);
        }
        if self.corners.is_empty() {
            return self.funnel.pull(walker, &self.start, &end, &mut self.corners);
        }
        self.funnel.pull(walker, &self.start, &end, &mut self.leg);
        self.corners.extend(self.leg.iter().rev());
        self.corners.reverse();
        straighten(walker, &mut self.corners);
    }

    /// The cost along `corners`, in plan units.
    fn cost(&self, walker: &Walker) -> f32 {
        let costs = self.corners.windows(2).map(|pair| match pair[1].leap {
            NONE => pair[0].point.distance(pair[1].point) as f32 * pair[1].rate,
            leap => walker.leap(leap as usize).units,
        });
        costs.sum()
    }

    pub(super) fn go_straight(&mut self, walker: &mut Walker, end: &Spot, path: &mut Path) {
        self.corners.clear();
        self.corners.extend([Corner::at(&self.start, 1.0), Corner::at(end, 1.0)]);
        self.finish(walker, end, path);
    }

    fn finish(&mut self, walker: &mut Walker, end: &Spot, path: &mut Path) {
        if matches!(self.corners[..], [.., landing, last] if landing.leap != NONE && landing.point == last.point)
        {
            self.corners.pop();
        }
        walker.decide_forks(&mut self.corners);
        for (index, corner) in self.corners.iter().enumerate() {
            let Corner { point, rate, leap, .. } = *corner;
            if leap != NONE {
                path.push_leap(walker.leap(leap as usize), rate, walker.lattice.slack());
                continue;
            }
            let at = match corner.edge {
                _ if index == 0 => self.start.at,
                _ if index + 1 == self.corners.len() => end.at,
                _ if self.corners[index + 1].leap != NONE => {
                    walker.leap(self.corners[index + 1].leap as usize).from.at
                }
                NONE => walker.spot_in(corner.node, corner.point).at,
                edge => walker.lattice.world(
                    corner.point,
                    walker.vertex_height(corner.node.slot, edge, corner.point),
                ),
            };
            path.corners.push(Waypoint { point, at, rate, leaps: false });
            path.push_point(at, rate);
        }
        path.note_surroundings(walker.ground);
        (self.stage, path.status) =
            (Stage::Done, if self.partial { Status::Partial } else { Status::Complete });
    }
}
