//! Takes out the corners that only the corridor forced: at a tile's corner in open ground.

use smallvec::SmallVec;

use super::Walker;
use super::funnel::Corner;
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
        // A turn of under 18° lengthens its two legs by about 1%, which is not worth the look.
        let (into, out) = (own.point - before.point, after.point - own.point);
        if 3 * into.cross(out).abs() < into.dot(out) {
            return false;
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

    /// Lists the corners of walls and of other ground in a triangle, from its tip at `own`. Returns
    /// false if it gives up.
    fn list_obstacles(
        &mut self,
        triangle: &Triangle,
        own: Corner,
        found: &mut Vec<Corner>,
    ) -> bool {
        let mut swept = std::mem::take(&mut self.view.fan);
        swept.clear();
        swept.push(own.node);
        let mut next = 0;
        while let Some(&node) = swept.get(next).filter(|_| swept.len() <= MOST_REGIONS) {
            self.open_gates(node);
            let (slot, edges) = (self.slot(node.slot), self.region(node).edge_range());
            let (sides, tip) = (triangle.sides_from(slot.origin), own.point - slot.origin);
            let look = |edge: usize| {
                let at = Point::from(slot.regions.edges[edge].from);
                let depths = sides.map(|[x, z, offset]| x * at.z - z * at.x - offset);
                let held = (depths[0] >= 0) & (depths[1] >= 0) & (depths[2] > 0) & (at != tip);
                let inside = depths.iter().fold(0, |bits, &depth| bits << 1 | u8::from(depth > 0));
                Seen { at, inside, is_obstacle: held && !slot.regions.vertices[edge].open }
            };
            let (mut edge, mut start) = (edges.end - 1, look(edges.end - 1));
            for following in edges {
                let (end, across) = (look(following), slot.regions.edges[edge].across);
                if end.is_obstacle {
                    let point = slot.origin + end.at;
                    found.push(Corner { point, node, edge: following as u32, ..own });
                }
                let enters = start.inside | end.inside == 0b111 || start.at == tip || end.at == tip;
                // What lies beyond two obstacles is behind the string too.
                if enters && !(start.is_obstacle && end.is_obstacle) && across != Across::WALL {
                    let beyond = self.across(node, across);
                    if self.rate(beyond) <= own.rate && !swept.contains(&beyond) {
                        swept.push(beyond);
                    }
                }
                (edge, start) = (following, end);
            }
            next += 1;
        }
        let finished = next == swept.len();
        self.view.fan = swept;
        finished
    }
}

/// A region's vertex, as a triangle sees it.
#[derive(Clone, Copy)]
struct Seen {
    /// From its tile's corner.
    at: Point,
    /// A bit for each side that it is strictly within.
    inside: u8,
    is_obstacle: bool,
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

    /// Each side's line from a tile's corner, with the inside on its left. The base is last.
    #[inline]
    fn sides_from(&self, origin: Point) -> [[i64; 3]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]].map(|[from, to]| {
            let way = to - from;
            let offset = way.line_offset(from - origin);
            [way.x, way.z, offset].map(|term| term * self.turn as i64)
        })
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
