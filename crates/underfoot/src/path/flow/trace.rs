//! Reading one point's way out of a flow.

use glam::Vec2;

use super::{Exit, Flow, Way};
use crate::Vec3;
use crate::ground::regions::NONE;
use crate::path::corridor::Crossing;
use crate::path::funnel::{Corner, Funnel};
use crate::path::outcome::Waypoint;
use crate::path::targets::crossing;
use crate::path::taut::straighten;
use crate::path::{Node, Path, Spot, Status, Walker};

/// A way that crosses a portal between its points is taken if it costs under this part of the best
/// through them. Far from the goal none can, so none is worked out.
const WORTHWHILE: f32 = 0.9;

#[derive(Default)]
pub(crate) struct Trace {
    funnel: Funnel,
    corners: Vec<Corner>,
    /// The corners of one walk between leaps.
    leg: Vec<Corner>,
}

impl Trace {
    /// Replaces `path` with the way from a point. The walker must be on the flow's ground.
    pub fn run(&mut self, walker: &mut Walker, flow: &Flow, from: Vec3, path: &mut Path) {
        path.reset(walker.walk);
        let Some(start) = walker.settle(from) else {
            return path
                .refuse(walker.unsettled(from, Status::BadStart), Some(walker.refusal(from)));
        };
        if flow.status != Status::Complete {
            path.status = flow.status;
        } else if let Some((end, goal)) = self.follow(walker, flow, start) {
            (path.status, path.goal_index) = (Status::Complete, goal);
            walker.decide_forks(&mut self.corners);
            self.write(walker, [start.at, end], path);
            if path.cost() > flow.radius {
                path.reset(walker.walk);
            }
        } else if !flow.cut {
            let doubtful = walker.ground.imported.any_unloaded();
            path.status = if doubtful { Status::NotLoaded } else { Status::Unreachable };
        }
    }

    /// Fills `corners`, and returns where they end and at which goal.
    fn follow(
        &mut self,
        walker: &mut Walker,
        flow: &Flow,
        mut start: Spot,
    ) -> Option<(Vec3, usize)> {
        self.corners.clear();
        self.funnel.crossings.clear();
        if flow.ball.is_some_and(|ball| start.at.distance(ball.centre) <= ball.radius) {
            self.corners.extend([Corner::at(&start, 1.0); 2]);
            return Some((start.at, 0));
        }
        let (mut node, mut at) = (start.node, flow.local(start.point));
        let mut way = loop {
            let rate = Some(walker.rate(node)).filter(|rate| rate.is_finite())?;
            let ways = flow.ways_from(walker, node);
            let ranked =
                ways.map(|way| (way.cost + rate * way.walk_from(at, flow.reach_of(way)), way));
            if let Some((cost, way)) = ranked.min_by(|a, b| a.0.total_cmp(&b.0)) {
                break shortcut(walker, flow, node, at, WORTHWHILE * cost).unwrap_or(way);
            }
            // A dead end has no ways of its own.
            let parent = Some(walker.region(node).parent);
            let portals = walker.portals(node);
            let out = portals.iter().position(|portal| portal.across.region() == parent)?;
            let [a, b] = walker.ends(node, &portals[out]).map(|end| flow.local(end));
            at = a + (b - a) * crossing(at, a, b, at);
            node = self.cross(walker, node, out as u32, at - flow.local(start.point));
        };
        let mut arrival = NONE;
        loop {
            match way.exit {
                Exit::Portal(portal) => {
                    node = self.cross(walker, node, portal, way.at - flow.local(start.point));
                }
                Exit::Leap(number) => {
                    let index = walker.leaps_from(node).start + number as usize;
                    let leap = *walker.leap(index);
                    self.add_leg(walker, [&start, &leap.from], arrival);
                    (start, node, arrival) = (leap.to, leap.to.node, index as u32);
                }
                Exit::End(end) => {
                    let end = &flow.ends[end as usize];
                    let spot = Spot { node, point: end.point, at: end.at };
                    self.add_leg(walker, [&start, &spot], arrival);
                    let trimmed = flow.ball.and_then(|ball| ball.trim(walker, &mut self.corners));
                    return Some((trimmed.unwrap_or(spot).at, end.goal));
                }
            }
            way = &flow.ways[way.next as usize];
        }
    }

    /// Adds a portal to the corridor, and returns the region beyond it.
    fn cross(&mut self, walker: &mut Walker, node: Node, portal: u32, at: Vec2) -> Node {
        walker.open_gates(node);
        let own = &walker.portals(node)[portal as usize];
        let (ends, next) = (walker.ends(node, own), walker.across(node, own.across));
        self.funnel.crossings.push(Crossing { ends, node, portal, rate: walker.rate(next), at });
        next
    }

    /// Adds the walk through the corridor, to whose start the leap `arrival` led.
    fn add_leg(&mut self, walker: &mut Walker, [from, to]: [&Spot; 2], arrival: u32) {
        if walker.straight(from.node, from.point, to.node, to.point) == Some([1.0; 2]) {
            self.leg.clear();
            self.leg.extend([Corner::at(from, 1.0), Corner::at(to, 1.0)]);
        } else {
            self.funnel.pull(walker, from, to, &mut self.leg);
            straighten(walker, &mut self.leg);
        }
        self.leg[0].leap = arrival;
        let idle = from.point == to.point && arrival != NONE;
        self.corners.extend(&self.leg[..if idle { 1 } else { self.leg.len() }]);
        self.funnel.crossings.clear();
    }

    fn write(&self, walker: &mut Walker, [start, end]: [Vec3; 2], path: &mut Path) {
        for (index, &Corner { point, node, rate, leap, .. }) in self.corners.iter().enumerate() {
            if leap != NONE {
                path.push_leap(walker.leap(leap as usize), rate, walker.lattice.slack());
                continue;
            }
            let at = match index {
                0 => start,
                _ if index + 1 == self.corners.len() => end,
                _ => match self.corners[index + 1].leap {
                    NONE => walker.spot_in(node, point).at,
                    next => walker.leap(next as usize).from.at,
                },
            };
            path.corners.push(Waypoint { point, at, rate, leaps: false });
            path.push_point(at, rate);
        }
    }
}

/// The cheapest way out of a region that costs less than `bound` from `at`, if it may cross its portal
/// anywhere. From close beside a long portal, each of the points on that is a detour.
fn shortcut<'a>(
    walker: &mut Walker,
    flow: &'a Flow,
    node: Node,
    at: Vec2,
    mut bound: f32,
) -> Option<&'a Way> {
    walker.open_gates(node);
    let mut best = None;
    for way in flow.ways_from(walker, node) {
        let Exit::Portal(portal) = way.exit else { continue };
        let next = &flow.ways[way.next as usize];
        let reach = flow.reach_of(next);
        if next.cost + next.walk_from(at, reach) >= bound {
            continue;
        }
        let portal = &walker.portals(node)[portal as usize];
        let [a, b] = walker.ends(node, portal).map(|end| flow.local(end));
        let [rate, beyond] = [node, walker.across(node, portal.across)].map(|it| walker.rate(it));
        // The best place is between the nearest to each side, and is the middle one at equal rates.
        for [from, to] in [[at, at], [at, next.at], [next.at, next.at]] {
            let through = a.lerp(b, crossing(from, a, b, to));
            let cost =
                next.cost + rate * at.distance(through) + beyond * next.walk_from(through, reach);
            if cost < bound {
                (best, bound) = (Some(way), cost);
            }
        }
    }
    best
}
