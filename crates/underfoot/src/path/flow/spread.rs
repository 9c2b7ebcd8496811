//! Building a flow.

use std::ops::Range;

use smallvec::SmallVec;

use super::{End, Exit, Flow, Way};
use crate::ground::regions::NONE;
use crate::ground::{Point, UNITS};
use crate::path::approach::Ball;
use crate::path::frontier::{Marks, Queue};
use crate::path::targets::Target;
use crate::path::{KeptGoal, Node, Status, Walker};

/// The most points on one portal.
const SAMPLES: u32 = 7;
/// Ways through those points are longer than taut ones, so the search goes this much too far.
const OVERSHOOT: f64 = 1.25;

#[derive(Default)]
pub(crate) struct Spread {
    targets: Vec<Target>,
    /// For each way, its region and whether it has been spread from.
    nodes: Vec<(Node, bool)>,
    /// The way at each point of each portal and at each leap, or [`NONE`]. A view may span far more
    /// ground than a field, so a region's points get their places when the search first comes to it.
    found: Vec<u32>,
    portal_places: Marks<u32>,
    queue: Queue,
    /// For each region, which of `landings` end in it.
    listed: Marks<[u32; 2]>,
    /// Each with its place in `found`.
    landings: Vec<[u32; 2]>,
}

impl Spread {
    pub fn run(&mut self, walker: &mut Walker, goal: &KeptGoal, radius: f32) -> Flow {
        let ball = goal.within.map(|radius| Ball { centre: goal.points[0], radius });
        self.targets.clear();
        match ball {
            Some(ball) => ball.add_targets(walker, &mut self.targets),
            None => {
                self.targets.extend(goal.points.iter().enumerate().filter_map(|(goal, &at)| {
                    Some(Target { spot: walker.settle(at)?, goal, discount: 0.0 })
                }))
            }
        }
        let unsettled = |status, &at| walker.unsettled(at, status);
        let mut flow = Flow {
            status: match self.targets.is_empty() {
                true => goal.points.iter().fold(Status::BadGoal, unsettled),
                false => Status::Complete,
            },
            radius,
            cut: false,
            ball,
            origin: self.targets.first().map_or(Point::default(), |target| target.spot.point),
            ends: Vec::new(),
            ways: Vec::new(),
            tiles: Default::default(),
            firsts: Vec::new(),
        };
        self.nodes.clear();
        self.found.clear();
        self.portal_places.clear();
        self.queue.clear();
        self.listed.clear();
        self.landings.clear();
        for (end, &Target { spot, goal, .. }) in (0..).zip(&self.targets) {
            flow.ends.push(End { point: spot.point, at: spot.at, goal });
            let (at, exit) = (flow.local(spot.point), Exit::End(end));
            flow.add(walker, spot.node, Way { at, cost: 0.0, exit, next: NONE, sibling: NONE });
            self.queue.push(0.0, self.nodes.len());
            self.nodes.push((spot.node, false));
        }
        let beyond = f64::from(radius) + f64::from(goal.within.unwrap_or(0.0));
        let limit = OVERSHOOT * walker.lattice.in_units(beyond);
        let limit = limit as f32 + (walker.lattice.tile_units() / 4) as f32;
        while let Some(index) = self.queue.pop() {
            flow.cut = flow.ways[index].cost > limit;
            if flow.cut {
                break;
            } else if !std::mem::replace(&mut self.nodes[index].1, true) {
                self.over_portals(walker, &mut flow, index);
                if walker.is_linked() {
                    self.over_leaps(walker, &mut flow, index);
                }
            }
        }
        flow
    }

    /// Offers a way to the region across each portal of another way's region.
    fn over_portals(&mut self, walker: &mut Walker, flow: &mut Flow, index: usize) {
        let (node, from) = (self.nodes[index].0, flow.ways[index]);
        walker.open_gates(node);
        let (rate, portals) = (walker.rate(node), walker.portals(node));
        // From a dead end the only way is out, unless a leap starts or ends there.
        let count =
            if walker.is_linked() { portals.len() } else { walker.region(node).live.into() };
        let places = self.portal_places.get(walker.index(node)).unwrap_or_else(|| {
            let first = self.found.len();
            self.found.resize(first + count * SAMPLES as usize, NONE);
            first as u32
        });
        self.portal_places.set(walker.index(node), places);
        for (number, portal) in (0..).zip(&portals[..count]) {
            let before = walker.across(node, portal.across);
            let outer = walker.rate(before);
            // Dipping into cheap ground and back out pays, but a U-turn on equal ground never does.
            if outer.is_infinite() || (from.exit == Exit::Portal(number) && outer <= rate) {
                continue;
            }
            let [right, left] = walker.ends(node, portal);
            let (a, b) = (flow.local(right), flow.local(left));
            let gaps = match a.distance(b) / UNITS as f32 {
                ..2.0 => 1,
                _ if outer != rate => SAMPLES - 1,
                ..12.0 => 2,
                _ => 4,
            };
            let exit = || {
                let twin = |it| walker.ends(before, it) == [left, right];
                Some(Exit::Portal(walker.portals(before).iter().position(twin)? as u32))
            };
            let first_key = places + number * SAMPLES;
            for sample in 0..=gaps {
                let at = a + (b - a) * (sample as f32 / gaps as f32);
                // A toll on each portal keeps rounding from leading a way round and round a vertex.
                let cost = (from.cost + rate * at.distance(from.at)) * (1.0 + 1e-6) + 1.0;
                let way = Way { at, cost, next: index as u32, ..from };
                self.offer(walker, flow, (first_key + sample, before), way, exit);
            }
        }
    }

    /// Offers a way to the start of each leap that ends in another way's region.
    fn over_leaps(&mut self, walker: &mut Walker, flow: &mut Flow, index: usize) {
        let (node, from) = (self.nodes[index].0, flow.ways[index]);
        for landing in self.landings_in(walker, node) {
            let (number, place) = (self.landings[landing][0] as usize, self.landings[landing][1]);
            let leap = *walker.leap(number);
            let exit = Exit::Leap((number - walker.leaps_from(leap.from.node).start) as u32);
            let walked = walker.rate(node) * flow.local(leap.to.point).distance(from.at);
            let (at, cost) = (flow.local(leap.from.point), from.cost + walked + leap.units + 1.0);
            if walker.rate(leap.from.node).is_finite() {
                let way = Way { at, cost, next: index as u32, ..from };
                self.offer(walker, flow, (place, leap.from.node), way, || Some(exit));
            }
        }
    }

    fn landings_in(&mut self, walker: &mut Walker, node: Node) -> Range<usize> {
        let [start, end] = self.listed.get(walker.index(node)).unwrap_or_else(|| {
            let (start, mut slots) = (self.landings.len(), SmallVec::<[u32; 8]>::new());
            walker.over_leaps(walker.trunk(node), true, |_, from, _| {
                if !slots.contains(&from.slot) {
                    slots.push(from.slot);
                }
            });
            for slot in slots {
                let leaps = walker.open_leaps(slot).filter(|&it| walker.leap(it).to.node == node);
                for leap in leaps {
                    self.landings.push([leap as u32, self.found.len() as u32]);
                    self.found.push(NONE);
                }
            }
            [start as u32, self.landings.len() as u32]
        });
        self.listed.set(walker.index(node), [start, end]);
        start as usize..end as usize
    }

    /// Keeps a way out of a region if it is the best yet at its point.
    #[inline]
    fn offer(
        &mut self,
        walker: &Walker,
        flow: &mut Flow,
        (key, node): (u32, Node),
        way: Way,
        exit: impl FnOnce() -> Option<Exit>,
    ) {
        let index = self.found[key as usize];
        if index != NONE {
            let known = &mut flow.ways[index as usize];
            if way.cost < known.cost && !self.nodes[index as usize].1 {
                (known.cost, known.next) = (way.cost, way.next);
                self.queue.push(way.cost, index as usize);
            }
        } else if let Some(exit) = exit() {
            self.found[key as usize] = self.nodes.len() as u32;
            self.queue.push(way.cost, self.nodes.len());
            self.nodes.push((node, false));
            flow.add(walker, node, Way { exit, ..way });
        }
    }
}
