//! The places at which a search may end, and the estimate of how far they are.

use glam::Vec2;

use super::frontier::Marks;
use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::NONE;

/// The estimate looks at this many of the nearest targets, and bounds the rest by their distance.
const AIMS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub spot: Spot,
    /// Which of the caller's goals it stands for.
    pub goal: usize,
    /// How much sooner than at the spot the path is likely to end, in plan units.
    pub discount: f32,
}

/// A place that the estimate measures to.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub at: Vec2,
    /// Being this far from it is as good as being there.
    pub reach: f32,
    /// A lower bound on the cost from there: zero for a goal. For the way into a shortcut it is
    /// less by how far settling may move that, and so may be negative.
    pub then: f32,
}

impl Aim {
    #[inline(always)]
    pub fn estimate(&self, from: Vec2) -> f32 {
        let rest = from.distance(self.at) - self.reach;
        self.then + if rest > 0.0 { rest } else { 0.0 }
    }

    #[inline(always)]
    fn via(&self, from: Vec2, a: Vec2, b: Vec2) -> (Vec2, f32) {
        let point = a + (b - a) * crossing(from, a, b, self.at);
        (point, self.estimate(point))
    }
}

/// Positions here are in plan units from the start.
#[derive(Default)]
pub(super) struct Targets {
    pub list: Vec<Target>,
    pub origin: Point,
    aims: Vec<Aim>,
    /// The estimate is never more than this.
    cap: f32,
    /// Targets that are not aims are at least this far from the start.
    others: f32,
    /// For each region with a target in it or in its dead ends, the first target in it, or none.
    firsts: Marks<u32>,
    /// The next target in the same region.
    nexts: Vec<u32>,
}

/// Where on the segment from `a` to `b` the way from `from` to `to` is shortest, from 0 to 1.
#[inline]
pub(super) fn crossing(from: Vec2, a: Vec2, b: Vec2, to: Vec2) -> f32 {
    let (along, near, far) = (b - a, from - a, to - a);
    // Taking both offsets as positive mirrors a goal on the near side.
    let (off_near, off_far) = (along.perp_dot(near).abs(), along.perp_dot(far).abs());
    // The tiny addend gives the point nearest to `from` when all four are in line, with no branch.
    let off_far = off_far + 1e-3;
    let share = (along.dot(near) * off_far + along.dot(far) * off_near)
        / (along.length_squared() * (off_near + off_far));
    let share = if share > 0.0 { share } else { 0.0 };
    if share < 1.0 { share } else { 1.0 }
}

impl Targets {
    #[inline]
    pub fn local(&self, point: Point) -> Vec2 {
        (point - self.origin).real().as_vec2()
    }

    /// Readies `list` for a search from `origin`. With a `ball`, the search aims for that instead.
    pub fn index(&mut self, walker: &Walker, origin: Point, ball: Option<(Point, f32)>) {
        (self.origin, self.cap, self.others) = (origin, f32::INFINITY, f32::INFINITY);
        let mut aims = std::mem::take(&mut self.aims);
        aims.clear();
        let aim = |point: Point, reach: f32| Aim { at: self.local(point), reach, then: 0.0 };
        match ball {
            Some((centre, reach)) => aims.push(aim(centre, reach)),
            None => aims.extend(self.list.iter().map(|target| aim(target.spot.point, 0.0))),
        }
        if aims.len() > AIMS {
            aims.sort_unstable_by(|Aim { at: a, .. }, Aim { at: b, .. }| {
                (a.length_squared(), a.x, a.y)
                    .partial_cmp(&(b.length_squared(), b.x, b.y))
                    .unwrap_or(std::cmp::Ordering::Equal)
            });
            self.others = aims[AIMS].at.length();
            aims.truncate(AIMS);
        }
        self.aims = aims;
        self.firsts.clear();
        self.nexts.clear();
        for (index, target) in self.list.iter().enumerate() {
            let mut node = target.spot.node;
            self.nexts.push(self.firsts.get(walker.index(node)).unwrap_or(NONE));
            self.firsts.set(walker.index(node), index as u32);
            loop {
                node.region = walker.region(node).parent;
                if node.region == NONE || self.firsts.get(walker.index(node)).is_some() {
                    break;
                }
                self.firsts.set(walker.index(node), NONE);
            }
        }
    }

    /// Lowers the estimate to allow for other ways than on foot.
    pub fn add_aims(&mut self, aims: &[Aim], cap: f32) {
        self.aims.extend_from_slice(aims);
        self.cap = cap;
    }

    /// Whether a region holds a target, or has one in its dead ends.
    #[inline]
    pub fn leads_to_one(&self, walker: &Walker, node: Node) -> bool {
        self.firsts.get(walker.index(node)).is_some()
    }

    #[inline]
    pub fn index_leads_to_one(&self, index: usize) -> bool {
        self.firsts.get(index).is_some()
    }

    pub fn in_region(&self, walker: &Walker, node: Node) -> impl Iterator<Item = usize> {
        let real = |index: u32| (index != NONE).then_some(index as usize);
        std::iter::successors(self.firsts.get(walker.index(node)).and_then(real), move |&index| {
            real(self.nexts[index])
        })
    }

    /// The aim and how near to it a path may end, if there is just one.
    #[inline]
    pub fn only_aim(&self) -> Option<(Vec2, f32)> {
        (self.aims.len() == 1).then(|| (self.aims[0].at, self.aims[0].reach))
    }

    /// If the one target is deep in a dead end and the start is not in that, the middle of its mouth,
    /// and minus the way on from there. Aiming at that spares a search round the outside of a room.
    pub fn mouth(&self, walker: &Walker, start: Node) -> Option<(Vec2, f32)> {
        let ([target], [aim]) = (&self.list[..], &self.aims[..]) else { return None };
        let (mut node, mut at, mut way, mut width) = (target.spot.node, aim.at, 0.0, 0.0);
        while walker.region(node).parent != NONE && aim.reach == 0.0 {
            // A dead end's one live portal is the way out.
            let [right, left] =
                walker.ends(node, &walker.portals(node)[0]).map(|end| self.local(end));
            let middle = 0.5 * (right + left);
            (way, at, width) = (way + at.distance(middle), middle, right.distance(left));
            node.region = walker.region(node).parent;
        }
        (way > 2.0 * width && walker.trunk(start) != node).then_some((at, -way))
    }

    /// A lower bound on the way left from a point.
    #[inline]
    pub fn estimate(&self, from: Vec2) -> f32 {
        let aimed = self.aims.iter().fold(self.cap, |least, aim| least.min(aim.estimate(from)));
        let others =
            if self.others.is_finite() { self.others - from.length() } else { f32::INFINITY };
        aimed.min(others).max(0.0)
    }

    /// The best point at which to cross from `from` through a segment, and the estimate from there.
    #[inline(always)]
    pub fn through(&self, from: Vec2, a: Vec2, b: Vec2) -> (Vec2, f32) {
        match self.aims[..] {
            [aim] => aim.via(from, a, b),
            _ => self.through_any(from, a, b),
        }
    }

    #[inline(never)]
    fn through_any(&self, from: Vec2, a: Vec2, b: Vec2) -> (Vec2, f32) {
        let nearest = a + (b - a) * crossing(from, a, b, from);
        let mut best = (nearest, (self.others - a.length().max(b.length())).max(0.0).min(self.cap));
        for option in self.aims.iter().map(|aim| aim.via(from, a, b)) {
            if from.distance(option.0) + option.1 < from.distance(best.0) + best.1 {
                best = option;
            }
        }
        (best.0, best.1.max(-from.distance(best.0)))
    }
}
