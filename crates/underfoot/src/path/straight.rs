//! The straight walk across regions, in exact arithmetic.

use glam::DVec2;

use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::Across;

/// How far a straight walk got. `PRICES` is 1 if it adds up its cost, and otherwise 0.
#[derive(Clone, Copy)]
pub(crate) struct Stride<const PRICES: usize = 0> {
    /// The region that holds the end, or in which the walk was stopped.
    pub node: Node,
    /// The edge that stopped it.
    pub wall: Option<[Point; 2]>,
    /// The lowest and highest cost per length on the way.
    pub rates: [f32; 2],
    /// The cost in plan units, if nothing stopped it.
    pub cost: [f64; PRICES],
}

/// Whether the segment from `a` to `b` comes within a distance of that from zero to `way`.
fn passes_within(distance: f64, [a, b]: [DVec2; 2], way: DVec2) -> bool {
    let sides = [a, b].map(|end| way.perp_dot(end));
    let is_near = |offset: DVec2, along: DVec2| {
        let share = offset.dot(along) / along.length_squared().max(1.0);
        offset.distance_squared(along * share.clamp(0.0, 1.0)) <= distance * distance
    };
    let crosses =
        sides[0] * sides[1] < 0.0 && (b - a).perp_dot(a) * (b - a).perp_dot(a - way) < 0.0;
    crosses || is_near(a, way) || is_near(b, way) || is_near(-a, b - a) || is_near(way - a, b - a)
}

impl Walker<'_> {
    /// Walks from a point of `node` toward `to`. At the end of a wall the way can lie behind the
    /// wall as one region sees it, and be open from another that meets at that point.
    #[inline]
    pub fn stride(&mut self, node: Node, from: Point, to: Point) -> Stride {
        self.stride_with(node, from, to)
    }

    /// [`Self::stride`] with its cost.
    pub fn priced_stride(&mut self, node: Node, from: Point, to: Point) -> Stride<1> {
        self.stride_with(node, from, to)
    }

    #[inline]
    fn stride_with<const PRICES: usize>(
        &mut self,
        node: Node,
        from: Point,
        to: Point,
    ) -> Stride<PRICES> {
        let mut from = self.held_in(node, from);
        let mut stride = self.stride_to_wall::<PRICES>(node, from, to);
        while let Some(end) = stride.wall.into_iter().flatten().find(|end| end.is_on(from, to)) {
            let Some(mut onward) = self.stride_from_fan::<PRICES>(stride.node, end, to) else {
                break;
            };
            for (cost, before) in onward.cost.iter_mut().zip(stride.cost) {
                *cost += before - f64::from(self.rate(stride.node)) * end.distance(to);
            }
            let rates =
                [onward.rates[0].min(stride.rates[0]), onward.rates[1].max(stride.rates[1])];
            (from, stride) = (end, Stride { rates, ..onward });
        }
        stride
    }

    #[cold]
    fn stride_from_fan<const PRICES: usize>(
        &mut self,
        node: Node,
        from: Point,
        to: Point,
    ) -> Option<Stride<PRICES>> {
        self.gather_fan(node, from);
        let mut strides = (1..self.view.fan.len())
            .map(|at| self.stride_to_wall::<PRICES>(self.view.fan[at], from, to));
        strides.find(|stride| !stride.wall.is_some_and(|ends| ends.contains(&from)))
    }

    /// Stops at the first wall that a region on the way sees, even at the wall's very end.
    #[inline]
    fn stride_to_wall<const PRICES: usize>(
        &mut self,
        node: Node,
        from: Point,
        to: Point,
    ) -> Stride<PRICES> {
        let rate = self.rate(node);
        // Until the rate changes, the rest of the way is priced at the present one.
        let length = if PRICES > 0 { from.distance(to) } else { 0.0 };
        let mut stride =
            Stride { node, wall: None, rates: [rate; 2], cost: [f64::from(rate) * length; PRICES] };
        // Exactly through a vertex there may be two ways round, of which one can end at a wall.
        let mut other_way = None;
        let way = to - from;
        loop {
            self.open_gates(stride.node);
            let slot = self.slot(stride.node.slot);
            let edges = &slot.regions.edges[self.region(stride.node).edge_range()];
            let (start, end) = (from - slot.origin, to - slot.origin);
            let offset = way.line_offset(start);
            let side = |corner: Point| way.x * corner.z - way.z * corner.x - offset;
            let (mut edge, mut next_stride, mut wall) = (&edges[edges.len() - 1], None, None);
            let mut right_side = side(edge.from.into());
            for next in edges {
                let (right, left) = (Point::from(edge.from), Point::from(next.from));
                let left_side = side(left);
                let leaves = |span: Point| span.x * (end.z - right.z) < span.z * (end.x - right.x);
                if right_side <= 0 && left_side >= 0 && leaves(left - right) {
                    let beyond = (edge.across != Across::WALL)
                        .then(|| self.across(stride.node, edge.across));
                    match beyond
                        .map(|node| (node, self.rate(node)))
                        .filter(|(_, rate)| rate.is_finite())
                    {
                        Some((node, rate)) => {
                            let rates = [stride.rates[0].min(rate), stride.rates[1].max(rate)];
                            let mut cost = stride.cost;
                            if PRICES > 0 && rate != self.rate(stride.node) {
                                let [beyond, whole] =
                                    [end - right, way].map(|it| (left - right).cross(it) as f64);
                                let change = f64::from(rate) - f64::from(self.rate(stride.node));
                                cost = cost.map(|cost| cost + change * length * beyond / whole);
                            }
                            other_way = next_stride
                                .replace(Stride { node, wall: None, rates, cost })
                                .or(other_way);
                        }
                        None => wall = Some([slot.origin + right, slot.origin + left]),
                    }
                    if right_side != 0 && left_side != 0 {
                        other_way = None;
                        break;
                    }
                }
                (edge, right_side) = (next, left_side);
            }
            match (next_stride, wall) {
                (Some(next), _) => stride = next,
                (None, None) => return stride,
                (None, Some(_)) => match other_way.take() {
                    Some(other) => stride = other,
                    None => return Stride { wall, ..stride },
                },
            }
        }
    }

    /// The lowest and highest rate of the straight walk to a point of `goal`, if there is one.
    #[inline]
    pub fn straight(&mut self, node: Node, from: Point, goal: Node, to: Point) -> Option<[f32; 2]> {
        let stride = self.stride(node, from, to);
        if stride.wall.is_some() {
            return None;
        }
        if stride.node != goal {
            // It ended on another storey, unless the end is on a border of the goal's region.
            self.gather_fan(stride.node, to);
            self.view.fan.contains(&goal).then_some(())?;
        }
        Some(stride.rates)
    }

    /// Far from the origin, rounding moves a path's corners, so the line between two may clip a wall.
    /// This is whether some walk joins two spots within one `f32` step of that line.
    #[inline]
    pub fn is_straight_but_for_rounding(&mut self, [from, to]: &[Spot; 2]) -> bool {
        let step = |a: f32, b: f32| {
            let most = a.abs().max(b.abs());
            self.lattice.in_units((most.next_up() - most).into())
        };
        let steps = DVec2::new(step(from.at.x, to.at.x), step(from.at.z, to.at.z));
        if steps.max_element() <= 1.0 {
            return false;
        }
        // Both the band and the regions are convex, so the portals that it meets are all that matter.
        let (width, way) = (steps.length() + 1.0, (to.point - from.point).real());
        let local = |end: Point| (end - from.point).real();
        self.gather(from.node, |right, left| passes_within(width, [right, left].map(local), way));
        self.view.fan.contains(&to.node)
    }

    /// The spot that a straight walk to `to` ends on, and its rates.
    pub fn walk_to(&mut self, node: Node, from: Point, to: Point) -> Option<(Spot, [f32; 2])> {
        let stride = self.stride(node, from, to);
        stride.wall.is_none().then(|| (self.spot_in(stride.node, to), stride.rates))
    }
}
