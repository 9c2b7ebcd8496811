//! Flow fields: one search backward from a goal, which leaves in each region its ways out.
//!
//! The search is Dijkstra's over points on portals. It only chooses corridors: a point's way is
//! pulled taut by the funnel when it is asked for, so it has no trace of those points.

mod spread;
mod trace;

use glam::Vec2;
use rustc_hash::FxHashMap;

pub(crate) use spread::Spread;
pub(crate) use trace::Trace;

use super::approach::Ball;
use super::{Node, Status, Walker};
use crate::Vec3;
use crate::ground::regions::NONE;
use crate::ground::{Point, TileKey};

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    /// Through this one of the region's portals.
    Portal(u32),
    /// Over this one of the region's leaps.
    Leap(u32),
    /// At this one of the flow's ends.
    End(u32),
}

/// A way out of a region, toward the goal.
#[derive(Clone, Copy)]
struct Way {
    /// From the flow's origin, and the cost from there, in plan units.
    at: Vec2,
    cost: f32,
    exit: Exit,
    /// The way out of the region that it leads to.
    next: u32,
    /// Another way out of the same region.
    sibling: u32,
}

impl Way {
    /// The length of the walk to it from a point of its region, given [`Flow::reach_of`] it.
    #[inline]
    fn walk_from(&self, at: Vec2, reach: f32) -> f32 {
        let left = at.distance(self.at) - reach;
        if left > 0.0 { left } else { 0.0 }
    }
}

struct End {
    point: Point,
    at: Vec3,
    /// Which of the caller's goals it stands for.
    goal: usize,
    /// Being this near to it, in plan units, is being within the goal's distance.
    reach: f32,
}

/// A field's ways. It names regions by tile, so any view of the same ground can read it.
pub(crate) struct Flow {
    pub status: Status,
    pub radius: f32,
    /// Whether ground was left out for being too far.
    cut: bool,
    ball: Option<Ball>,
    origin: Point,
    ends: Vec<End>,
    ways: Vec<Way>,
    /// Where each tile's regions start in `firsts`, which holds their first ways.
    tiles: FxHashMap<TileKey, u32>,
    firsts: Vec<u32>,
}

impl Flow {
    fn local(&self, point: Point) -> Vec2 {
        (point - self.origin).real().as_vec2()
    }

    /// How far short of a way's point a walk toward it may stop, in plan units.
    #[inline]
    fn reach_of(&self, way: &Way) -> f32 {
        if let Exit::End(end) = way.exit { self.ends[end as usize].reach } else { 0.0 }
    }

    fn add(&mut self, walker: &Walker, node: Node, way: Way) {
        let (slot, firsts) = (walker.slot(node.slot), &mut self.firsts);
        let start = *self.tiles.entry(slot.key).or_insert_with(|| {
            let start = firsts.len();
            firsts.resize(start + slot.regions.regions.len(), NONE);
            start as u32
        });
        let first = &mut firsts[(start + node.region) as usize];
        let sibling = std::mem::replace(first, self.ways.len() as u32);
        self.ways.push(Way { sibling, ..way });
    }

    fn ways_from(&self, walker: &Walker, node: Node) -> impl Iterator<Item = &Way> {
        let start = self.tiles.get(&walker.slot(node.slot).key);
        let first = start.map_or(NONE, |start| self.firsts[(start + node.region) as usize]);
        std::iter::successors(self.ways.get(first as usize), |way| {
            self.ways.get(way.sibling as usize)
        })
    }
}
