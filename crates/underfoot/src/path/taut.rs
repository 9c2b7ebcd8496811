//! Takes out the corners that only the corridor forced: at a tile's corner in open ground.

use smallvec::SmallVec;

use super::funnel::Corner;
use super::{Node, Walker};
use crate::ground::Point;
use crate::ground::regions::{Across, NONE};

/// A corner stays if cutting it would sweep more regions than this.
const MOST_REGIONS: usize = 256;

/// 1 where the way from `a` through `b` to `c` turns left, -1 for right and 0 for neither.
#[inline]
fn turn(a: Point, b: Point, c: Point) -> i128 {
    (b - a).cross(c - a).signum()
}

/// Drops corners that turn nothing, and pulls the path in where a corner has no wall inside it.
pub(super) fn straighten(walker: &mut Walker, corners: &mut Vec<Corner>) {
    // Corners of walls that the path has since lifted away from.
    let mut lifted = SmallVec::<[Point; 8]>::new();
    let mut index = 1;
    while let Some(&[before, own, after]) = corners.get(index - 1..index + 2) {
        let plain = own.leap == NONE && after.leap == NONE && own.rate == after.rate;
        if (own.leap == NONE && own.point == before.point)
            || (plain && own.point.is_on(before.point, after.point))
        {
            corners.remove(index);
            continue;
        }
        let vertices = &walker.slot(own.node.slot).regions.vertices;
        let is_open = || vertices.get(own.edge as usize).is_some_and(|vertex| vertex.open);
        if !(plain && (is_open() || lifted.contains(&own.point)) && walker.cut(before, own, after))
        {
            index += 1;
            continue;
        }
        let way = &walker.view.cut;
        let outer = [index.wrapping_sub(2), index + 2].map(|at| corners.get(at));
        let inner = [way.first().unwrap_or(&after), way.last().unwrap_or(&before)];
        lifted.retain(|point| *point != own.point);
        for ((outer, end), inner) in outer.into_iter().zip([before, after]).zip(inner) {
            let turn_to = |next: &Corner| outer.map(|it| turn(it.point, end.point, next.point));
            if turn_to(&own) != turn_to(inner) {
                lifted.push(end.point);
            }
        }
        corners.splice(index..=index, way.iter().copied());
        index -= usize::from(index > 1 && lifted.contains(&before.point));
    }
}

impl Walker<'_> {
    /// Fills `view.cut` with the corners of a shorter way from `before` to `after`, which is the
    /// shortest in their triangle with `own`. Returns whether there is one, on ground no dearer.
    fn cut(&mut self, before: Corner, own: Corner, after: Corner) -> bool {
        let is_walk = |walker: &mut Self, from: &Corner, to: &Corner| {
            let rates = walker.straight(from.node, from.point, to.node, to.point);
            rates.is_some_and(|rates| rates[1] <= own.rate)
        };
        self.view.cut.clear();
        if is_walk(self, &before, &after) {
            return true;
        }
        let mut way = std::mem::take(&mut self.view.cut);
        let triangle = Triangle::new([before.point, own.point, after.point]);
        let found = self.list_obstacles(&triangle, own, &mut way) && {
            triangle.wrap(&mut way);
            let starts = [&before].into_iter().chain(&way);
            !way.is_empty()
                && starts.zip(way.iter().chain([&after])).all(|(from, to)| is_walk(self, from, to))
        };
        self.view.cut = way;
        found
    }

    /// Lists the ends of walls and of dearer ground in a triangle, from its tip at `own`. Returns
    /// false if it gives up.
    fn list_obstacles(
        &mut self,
        triangle: &Triangle,
        own: Corner,
        found: &mut Vec<Corner>,
    ) -> bool {
        self.gather_fan(own.node, own.point);
        let mut swept = std::mem::take(&mut self.view.fan);
        swept.retain(|&node| self.rate(node) <= own.rate);
        let mut next = 0;
        while let Some(&node) = swept.get(next).filter(|_| swept.len() <= MOST_REGIONS) {
            self.open_gates(node);
            let (slot, edges) = (self.slot(node.slot), self.region(node).edge_range());
            for edge in edges.clone() {
                let ends = [edge, if edge + 1 == edges.end { edges.start } else { edge + 1 }];
                let points = ends.map(|end| slot.origin + slot.regions.edges[end].from.into());
                if !triangle.meets(points) {
                    continue;
                }
                let across = slot.regions.edges[edge].across;
                let beyond: Option<Node> =
                    (across != Across::WALL).then(|| self.across(node, across));
                match beyond.filter(|&beyond| self.rate(beyond) <= own.rate) {
                    Some(beyond) if swept.contains(&beyond) => {}
                    Some(beyond) => swept.push(beyond),
                    None => {
                        let corner =
                            |(point, edge)| Corner { point, node, edge: edge as u32, ..own };
                        let inside =
                            points.into_iter().zip(ends).filter(|end| triangle.holds(end.0));
                        found.extend(inside.map(corner));
                    }
                }
            }
            next += 1;
        }
        let finished = next == swept.len();
        self.view.fan = swept;
        finished
    }
}

/// A corner of a path, between the one before it and the one after.
struct Triangle {
    corners: [Point; 3],
    turn: i128,
}

impl Triangle {
    fn new(corners @ [a, b, c]: [Point; 3]) -> Self {
        Self { corners, turn: turn(a, b, c) }
    }

    /// For each side, 1 if a point is on its inner side, 0 if on it, and otherwise -1. The base is last.
    fn sides(&self, point: Point) -> [i128; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]].map(|[from, to]| turn(from, to, point) * self.turn)
    }

    /// Whether a point is in it, but neither on its base nor at its tip.
    fn holds(&self, point: Point) -> bool {
        let [first, second, base] = self.sides(point);
        first >= 0 && second >= 0 && base > 0 && point != self.corners[1]
    }

    /// Whether a segment enters it.
    fn meets(&self, [from, to]: [Point; 2]) -> bool {
        let turns = self.corners.map(|corner| turn(from, to, corner));
        self.sides(from).into_iter().zip(self.sides(to)).all(|(from, to)| from.max(to) > 0)
            && turns.contains(&1)
            && turns.contains(&-1)
    }

    /// Keeps the points that a string from one end of the base to the other rests on, in order.
    fn wrap(&self, points: &mut Vec<Corner>) {
        let ([mut from, _, end], mut kept) = (self.corners, 0);
        loop {
            let mut outermost = (end, None);
            for (index, &Corner { point, .. }) in points.iter().enumerate().skip(kept) {
                let side = turn(from, outermost.0, point) * self.turn;
                if side < 0 || (side == 0 && point != outermost.0 && outermost.0.is_on(from, point))
                {
                    outermost = (point, Some(index));
                }
            }
            let (point, Some(index)) = outermost else { return points.truncate(kept) };
            points.swap(kept, index);
            (from, kept) = (point, kept + 1);
        }
    }
}
