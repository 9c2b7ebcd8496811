//! Building a flow.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::{End, Exit, Flow, Way};
use crate::ground::regions::NONE;
use crate::ground::{Point, UNITS};
use crate::path::approach::Ball;
use crate::path::frontier::{Marks, Queue};
use crate::path::targets::{Target, crossing};
use crate::path::{KeptGoal, Node, Status, Walker};

/// The most points on one portal.
const SAMPLES: u32 = 7;
/// Ways through those points are longer than taut ones, so the search goes this much too far.
const OVERSHOOT: f64 = 1.25;

/// A point on a portal, or the start of a leap, from which a way leads into a region.
#[derive(Clone, Copy)]
struct Sample {
    at: Vec2,
    /// The cost of the best way yet from here, and which that is, or [`NONE`].
    cost: f32,
    way: u32,
    /// The region that the way leaves.
    before: Node,
    /// The portal that it is on, unless turning back through that can pay.
    closes: u32,
    portal: u32,
}

impl Sample {
    fn new(at: Vec2, before: Node) -> Self {
        Self { at, cost: f32::INFINITY, way: NONE, before, closes: NONE, portal: NONE }
    }
}

#[derive(Default)]
pub(crate) struct Spread {
    targets: Vec<Target>,
    /// The regions that hold a target, or have one in their dead ends.
    with_ends: Marks<()>,
    /// No way within the radius goes further from the origin than this, in plan units.
    horizon: f32,
    /// For each way, its region and whether it has been spread from.
    nodes: Vec<(Node, bool)>,
    /// A view may span far more ground than a field, so a region's samples are listed when the search
    /// first comes to it.
    samples: Vec<Sample>,
    sampled: Marks<[u32; 2]>,
    queue: Queue,
    /// For each region, which of `landings` end in it.
    listed: Marks<[u32; 2]>,
    /// Each with its sample.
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
        self.with_ends.clear();
        self.nodes.clear();
        self.samples.clear();
        self.sampled.clear();
        self.queue.clear();
        self.listed.clear();
        self.landings.clear();
        for (end, &Target { spot, goal, discount }) in (0..).zip(&self.targets) {
            flow.ends.push(End { point: spot.point, at: spot.at, goal, reach: discount });
            let mut node = spot.node;
            while node.region != NONE && self.with_ends.get(walker.index(node)).is_none() {
                self.with_ends.set(walker.index(node), ());
                node.region = walker.region(node).parent;
            }
            let (at, exit) = (flow.local(spot.point), Exit::End(end));
            flow.add(walker, spot.node, Way { at, cost: 0.0, exit, next: NONE, sibling: NONE });
            self.queue.push(0.0, self.nodes.len());
            self.nodes.push((spot.node, false));
        }
        let beyond = f64::from(radius) + f64::from(goal.within.unwrap_or(0.0));
        let limit = OVERSHOOT * walker.lattice.in_units(beyond);
        let limit = limit as f32 + (walker.lattice.tile_units() / 4) as f32;
        let furthest = flow.ways.iter().map(|way| way.at.length()).fold(0.0, f32::max);
        let reach = walker.lattice.in_units(beyond + f64::from(goal.within.unwrap_or(0.0))) as f32;
        self.horizon =
            if walker.is_linked() { f32::INFINITY } else { furthest + reach + UNITS as f32 };
        while let Some(index) = self.queue.pop() {
            if flow.ways[index].cost > limit {
                flow.cut = true;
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
        let known = self.sampled.get(walker.index(node));
        let [start, end] = known.unwrap_or_else(|| self.sample_portals(walker, flow, node));
        let left_by = if let Exit::Portal(number) = from.exit { number } else { NONE - 1 };
        let (rate, reach) = (walker.rate(node), flow.reach_of(&from));
        for place in start as usize..end as usize {
            let sample = &self.samples[place];
            // A toll on each portal keeps rounding from leading a way round and round a vertex.
            let cost = (from.cost + rate * from.walk_from(sample.at, reach)) * (1.0 + 1e-6) + 1.0;
            if (cost < sample.cost) & (sample.closes != left_by) {
                let Sample { before, portal, .. } = *sample;
                self.offer(walker, flow, place, (cost, index), || {
                    let [right, left] = walker.ends(node, &walker.portals(node)[portal as usize]);
                    let twin = |it| walker.ends(before, it) == [left, right];
                    Some(Exit::Portal(walker.portals(before).iter().position(twin)? as u32))
                });
            }
        }
    }

    /// Lists the points on a region's portals, and returns where they are in `samples`.
    fn sample_portals(&mut self, walker: &mut Walker, flow: &mut Flow, node: Node) -> [u32; 2] {
        walker.open_gates(node);
        let (rate, portals, start) = (walker.rate(node), walker.portals(node), self.samples.len());
        // From a dead end the only way is out, unless a leap or a target is in it.
        let live = if walker.is_linked() { portals.len() } else { walker.region(node).live.into() };
        let has_end = |node| self.with_ends.get(walker.index(node)).is_some();
        let count = if has_end(node) { portals.len() } else { live };
        for (number, portal) in (0..).zip(&portals[..count]) {
            let before = walker.across(node, portal.across);
            let outer = walker.rate(before);
            if outer.is_infinite() || (number as usize >= live && !has_end(before)) {
                continue;
            }
            let [a, b] = walker.ends(node, portal).map(|end| flow.local(end));
            if a.lerp(b, crossing(Vec2::ZERO, a, b, Vec2::ZERO)).length() > self.horizon {
                flow.cut = true;
                continue;
            }
            let gaps = match a.distance(b) / UNITS as f32 {
                ..2.0 => 1,
                _ if outer != rate => SAMPLES - 1,
                ..12.0 => 2,
                _ => 4,
            };
            // Dipping into cheap ground and back out pays, but a U-turn on equal ground never does.
            let closes = if outer <= rate { number } else { NONE };
            self.samples.extend((0..=gaps).map(|sample| Sample {
                closes,
                portal: number,
                ..Sample::new(a + (b - a) * (sample as f32 / gaps as f32), before)
            }));
        }
        let range = [start as u32, self.samples.len() as u32];
        self.sampled.set(walker.index(node), range);
        range
    }

    /// Offers a way to the start of each leap that ends in another way's region.
    fn over_leaps(&mut self, walker: &mut Walker, flow: &mut Flow, index: usize) {
        let (node, from) = (self.nodes[index].0, flow.ways[index]);
        for landing in self.landings_in(walker, flow, node) {
            let [number, place] = self.landings[landing].map(|it| it as usize);
            let leap = *walker.leap(number);
            let exit = Exit::Leap((number - walker.leaps_from(leap.from.node).start) as u32);
            let walked = from.walk_from(flow.local(leap.to.point), flow.reach_of(&from));
            let cost = from.cost + walker.rate(node) * walked + leap.units + 1.0;
            if cost < self.samples[place].cost && walker.rate(leap.from.node).is_finite() {
                self.offer(walker, flow, place, (cost, index), || Some(exit));
            }
        }
    }

    fn landings_in(&mut self, walker: &mut Walker, flow: &Flow, node: Node) -> Range<usize> {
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
                    self.landings.push([leap as u32, self.samples.len() as u32]);
                    let start = walker.leap(leap).from;
                    self.samples.push(Sample::new(flow.local(start.point), start.node));
                }
            }
            [start as u32, self.landings.len() as u32]
        });
        self.listed.set(walker.index(node), [start, end]);
        start as usize..end as usize
    }

    /// Keeps a way that is the best yet from its sample. `next` is the way that it leads to.
    #[inline]
    fn offer(
        &mut self,
        walker: &Walker,
        flow: &mut Flow,
        sample: usize,
        (cost, next): (f32, usize),
        exit: impl FnOnce() -> Option<Exit>,
    ) {
        let (sample, next) = (&mut self.samples[sample], next as u32);
        if let Some(known) = flow.ways.get_mut(sample.way as usize) {
            (known.cost, known.next) = (cost, next);
        } else if let Some(exit) = exit() {
            sample.way = self.nodes.len() as u32;
            self.nodes.push((sample.before, false));
            flow.add(walker, sample.before, Way { at: sample.at, cost, exit, next, sibling: NONE });
        } else {
            return;
        }
        sample.cost = cost;
        self.queue.push(cost, sample.way as usize);
    }
}
