//! Links as edges of the region graph, listed slot by slot as searches reach them.
//!
//! A *leap* is one way across a link, placed or derived, with both ends settled for one body.

mod clearance;
mod derive;
mod flights;
mod gaps;
mod islands;
mod ladders;
mod one_way;
mod shortcuts;
mod slants;
mod takeoffs;

use std::ops::Range;

pub(super) use shortcuts::Shortcuts;

use super::frontier::Marks;
use super::{Node, Spot, Walk, Walker};
use crate::ground::regions::NONE;
use crate::ground::{Body, Link, LinkId, Means, Passage, Point, SegmentKind};
use crate::{Aabb, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub from: Spot,
    pub to: Spot,
    pub passage: Passage,
    /// The cost in plan units.
    pub units: f32,
    /// Its place in arrays that cover all edges of the view.
    pub edge: u32,
    /// The region that its start hangs from.
    trunk: u32,
}

/// A leap as a flood that runs against it sees it.
#[derive(Clone, Copy)]
struct Arrival {
    trunk: u32,
    from: Node,
    point: Point,
}

/// Where a slot's leaps and arrivals are, once they have been listed.
#[derive(Clone, Default)]
struct Listed {
    leaps: Option<Range<usize>>,
    arrivals: Option<Range<usize>>,
}

#[derive(Default)]
pub(super) struct LinkView {
    pub means: Means,
    slots: Vec<Listed>,
    /// Each slot's by trunk, then by region.
    leaps: Vec<Leap>,
    /// Each slot's by trunk.
    arrivals: Vec<Arrival>,
    /// The regions that have a leap in them or in their dead ends.
    leading: Marks<()>,
    /// The trunks that a link leaves for, and those that one enters from, ground that is not loaded.
    loose: [Marks<()>; 2],
    islands: islands::IslandWalk,
}

impl LinkView {
    pub fn clear(&mut self, means: Means) {
        self.means = means;
        self.slots.clear();
        self.leaps.clear();
        self.arrivals.clear();
        self.leading.clear();
        self.loose.iter_mut().for_each(Marks::clear);
        self.islands.clear();
    }

    #[inline]
    fn listed(&mut self, slot: u32) -> &mut Listed {
        if self.slots.len() <= slot as usize {
            self.slots.resize(slot as usize + 1, Listed::default());
        }
        &mut self.slots[slot as usize]
    }
}

/// The part of a range of a sorted list in which items have this key.
fn having<T, K: Ord>(
    list: &[T],
    range: Range<usize>,
    key: K,
    of: impl Fn(&T) -> K,
) -> Range<usize> {
    let items = &list[range.clone()];
    range.start + items.partition_point(|item| of(item) < key)
        ..range.start + items.partition_point(|item| of(item) <= key)
}

impl Walker<'_> {
    /// Whether the body may have any way to go but on foot.
    #[inline]
    pub fn is_linked(&self) -> bool {
        self.ground.links.any_enabled() || self.derives_links()
    }

    #[inline]
    pub(super) fn derives_links(&self) -> bool {
        self.ground.derives_for(self.view.links.means.abilities)
    }

    pub(super) fn link_flags(&self) -> u32 {
        self.view.links.means.flags
    }

    /// Where the placed links that the body may take start or end in a slot.
    pub(super) fn placed_ends(&mut self, slot: u32) -> Vec<Spot> {
        self.unrestricted(|walker| {
            let mut ends: Vec<_> =
                walker.placed_leaps(slot, 0).iter().map(|leap| leap.from).collect();
            ends.extend(walker.placed_leaps(slot, 1).iter().map(|leap| leap.to));
            ends
        })
    }

    #[inline]
    pub(super) fn leap(&self, index: usize) -> &Leap {
        &self.view.links.leaps[index]
    }

    /// The leaps that start in a slot.
    #[inline]
    pub(super) fn open_leaps(&mut self, slot: u32) -> Range<usize> {
        self.view.links.listed(slot).leaps.clone().unwrap_or_else(|| self.list_leaps(slot))
    }

    /// Whether a region of a slot whose leaps are open has one, or has one in its dead ends.
    #[inline]
    pub(super) fn leads_to_leap(&self, node: Node) -> bool {
        self.view.links.leading.get(self.index(node)).is_some()
    }

    /// The leaps that start in a region.
    pub(super) fn leaps_from(&mut self, node: Node) -> Range<usize> {
        let all = self.open_leaps(node.slot);
        if !self.leads_to_leap(node) {
            return 0..0;
        }
        let key = (self.trunk(node).region, node.region);
        having(&self.view.links.leaps, all, key, |leap| (leap.trunk, leap.from.node.region))
    }

    /// Calls `visit` with the other end of each leap that starts in a trunk or its dead ends, or
    /// that ends there if `backward`.
    pub(super) fn over_leaps(
        &mut self,
        trunk: Node,
        backward: bool,
        mut visit: impl FnMut(&Self, Node, Point),
    ) {
        if backward {
            let listed = self.view.links.listed(trunk.slot).arrivals.clone();
            let all = listed.unwrap_or_else(|| self.list_arrivals(trunk.slot));
            let arrivals = &self.view.links.arrivals;
            for arrival in &arrivals[having(arrivals, all, trunk.region, |arrival| arrival.trunk)] {
                visit(self, self.trunk(arrival.from), arrival.point);
            }
        } else {
            let all = self.open_leaps(trunk.slot);
            let leaps = &self.view.links.leaps;
            for leap in &leaps[having(leaps, all, trunk.region, |leap| leap.trunk)] {
                visit(self, self.trunk(leap.to.node), leap.to.point);
            }
        }
    }

    /// Whether a link leads out of a trunk that has been flooded, or into it if `backward`, with its
    /// other end in a sector that is not loaded.
    pub(super) fn has_loose_link(&self, trunk: Node, backward: bool) -> bool {
        self.view.links.loose[usize::from(backward)].get(self.index(trunk)).is_some()
    }

    #[inline(never)]
    fn list_leaps(&mut self, slot: u32) -> Range<usize> {
        let mut found = self.unrestricted(|walker| {
            let mut found = walker.placed_leaps(slot, 0);
            found.extend(walker.derived_leaps(slot));
            found
        });
        found.sort_by_key(|leap| (leap.trunk, leap.from.node.region));
        for leap in &mut found {
            leap.edge = self.view.add_edge(size_of::<Leap>());
            let mut node = leap.from.node;
            while node.region != NONE && !self.leads_to_leap(node) {
                let index = self.index(node);
                self.view.links.leading.set(index, ());
                node.region = self.region(node).parent;
            }
        }
        let links = &mut self.view.links;
        let range = links.leaps.len()..links.leaps.len() + found.len();
        links.leaps.extend(found);
        links.listed(slot).leaps.insert(range).clone()
    }

    #[inline(never)]
    fn list_arrivals(&mut self, slot: u32) -> Range<usize> {
        let mut found = self.unrestricted(|walker| walker.placed_leaps(slot, 1));
        for near in self.slots_in_reach(slot) {
            let leaps = self.open_leaps(near);
            found.extend(self.view.links.leaps[leaps].iter().filter(|leap| {
                leap.to.node.slot == slot && !matches!(leap.passage.kind, SegmentKind::Link { .. })
            }));
        }
        let arrival = |leap: &Leap| Arrival {
            trunk: self.trunk(leap.to.node).region,
            from: leap.from.node,
            point: leap.from.point,
        };
        let mut found: Vec<_> = found.iter().map(arrival).collect();
        found.sort_by_key(|arrival| arrival.trunk);
        let links = &mut self.view.links;
        let range = links.arrivals.len()..links.arrivals.len() + found.len();
        links.arrivals.extend(found);
        links.listed(slot).arrivals.insert(range).clone()
    }

    fn new_leap(&self, from: Spot, to: Spot, passage: Passage) -> Leap {
        let units = self.lattice.in_units(passage.cost.into()) as f32;
        Leap { from, to, passage, units, edge: NONE, trunk: self.trunk(from.node).region }
    }

    /// The default walk of a body made from the fit alone, so that all who share a view agree on
    /// where the ends of links settle.
    pub(super) fn fitted_walk(&self) -> Walk {
        let radius = f64::from(self.fit.radius + 1) * self.lattice.unit();
        Walk::new(&Body::new(radius as f32, self.fit.height).step(self.fit.step))
    }

    /// The ways over placed links that may start or end in a slot.
    fn ways_near(&self, slot: u32) -> Vec<(LinkId, Link, [Vec3; 2])> {
        if !self.ground.links.any_enabled() {
            return Vec::new();
        }
        let sideways = self.lattice.in_units(self.fitted_walk().settling().sideways.into());
        let links = self.extent(slot).map(|extent| self.column_round(extent, sideways));
        let links = links.map_or(Vec::new(), |area| self.ground.links.ending_in(area));
        let flags = self.view.links.means.flags;
        let ways = |(id, &link): (_, &Link)| link.ways(flags).map(move |ends| (id, link, ends));
        links.into_iter().flat_map(ways).collect()
    }

    /// The leaps over placed links that have this end, 0 or 1, in a slot.
    fn placed_leaps(&mut self, slot: u32, end: usize) -> Vec<Leap> {
        let ways = self.ways_near(slot);
        let leap = |(id, link, ends): (LinkId, Link, [Vec3; 2])| {
            let near = self.settle(ends[end]).filter(|spot| spot.node.slot == slot)?;
            let far = self.settle(ends[1 - end]);
            if far.is_none() && self.awaits_sector(ends[1 - end], None) {
                let index = self.index(self.trunk(near.node));
                self.view.links.loose[end].set(index, ());
            }
            let [from, to] = if end == 0 { [near, far?] } else { [far?, near] };
            let kind = SegmentKind::Link { id, tag: link.tag(), number: link.number() };
            // Adding zero turns a negative zero, whose bits would sort last, into a plain one.
            let cost = link.cost().map_or(from.at.distance(to.at), |cost| cost + 0.0);
            Some(self.new_leap(from, to, Passage { kind, via: [from.at, to.at], cost }))
        };
        ways.into_iter().filter_map(leap).collect()
    }

    /// The lowest and highest corners in plan of a slot's regions, if it has any.
    fn extent(&self, slot: u32) -> Option<[Point; 2]> {
        let slot = self.slot(slot);
        let corners = slot.regions.edges.iter().map(|edge| [slot.origin + edge.from.into(); 2]);
        corners.reduce(spanning)
    }

    /// All heights over a rectangle in plan, and at least `margin` plan units round it.
    fn column_round(&self, [min, max]: [Point; 2], margin: f64) -> Aabb {
        let corner = |point: Point, sign: f32| {
            let [x, z] = self.lattice.plan((point.real() + f64::from(sign) * margin).to_array());
            let at = Vec3::new(x as f32, sign * f32::MAX, z as f32);
            let forgiven = sign * (4.0 * self.lattice.rounding(at) + self.lattice.slack());
            at + Vec3::new(forgiven, 0.0, forgiven)
        };
        Aabb::new(corner(min, -1.0), corner(max, 1.0))
    }
}

fn spanning(a: [Point; 2], b: [Point; 2]) -> [Point; 2] {
    [
        Point { x: a[0].x.min(b[0].x), z: a[0].z.min(b[0].z) },
        Point { x: a[1].x.max(b[1].x), z: a[1].z.max(b[1].z) },
    ]
}
