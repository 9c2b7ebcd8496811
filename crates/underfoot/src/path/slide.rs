//! Moving along the ground, and sliding along the walls that get in the way.

use super::corridor::Crossing;
use super::frontier::Marks;
use super::funnel::{Corner, Funnel};
use super::{Node, Spot, Walker};
use crate::Vec3;
use crate::ground::regions::{Across, NONE};
use crate::ground::{Point, UNITS};

/// A slanting wall's outline is a staircase. Looking this far ahead sees its true direction, where
/// a short move would stick in a notch.
const LOOK_AHEAD: f64 = 8.0 * UNITS as f64;
/// How far a slide may back away from where it is heading, to get round one of those stairs.
const BACK_OFF: f64 = UNITS as f64;

struct Reached {
    node: Node,
    parent: u32,
    portal: u32,
    /// The nearest that the way here has come to where the slide is heading.
    nearest: f64,
}

#[derive(Default)]
pub(crate) struct Slide {
    reached: Vec<Reached>,
    seen: Marks<()>,
    funnel: Funnel,
    corners: Vec<Corner>,
}

/// The nearest point of a segment, which is exact on the axis-aligned ones that a tile's walls are.
fn nearest_on([a, b]: [Point; 2], point: glam::DVec2) -> (Point, f64) {
    let along = (b - a).real();
    let offset = along * ((point - a.real()).dot(along) / along.length_squared()).clamp(0.0, 1.0);
    (a + Point::nearest(offset.to_array()), (a.real() + offset).distance(point))
}

impl Slide {
    /// Where the body ends up when its straight walk to `to` has met a wall of `node`.
    pub fn along(
        &mut self,
        walker: &mut Walker,
        start: &Spot,
        to: Point,
        (node, [a, b]): (Node, [Point; 2]),
    ) -> Vec3 {
        let way = (to - start.point).real();
        let share = (b - a).cross(a - start.point) as f64 / (b - a).cross(to - start.point) as f64;
        let contact = nearest_on([a, b], start.point.real() + way * share).0;
        let contact = Spot { node, point: walker.held_in(node, contact), at: start.at };
        let left = way.length() * (1.0 - share);
        let ahead = left.max(LOOK_AHEAD);
        let end = self.closest(walker, &contact, contact.point.real() + way.normalize() * ahead);
        self.funnel.pull(walker, &contact, &end, &mut self.corners);
        let length: f64 =
            self.corners.windows(2).map(|pair| pair[0].point.distance(pair[1].point)).sum();
        let mut allowed = (length * left / ahead).min(left);
        for pair in self.corners.windows(2) {
            let (from, segment) = (pair[0], (pair[1].point - pair[0].point).real());
            if allowed < segment.length() - 0.5 {
                // Rounding may put the point behind a wall that the segment runs along.
                let exact = segment.normalize() * allowed;
                let nudges = [[0.0, 0.0], [0.5, 0.5], [0.5, -0.5], [-0.5, 0.5], [-0.5, -0.5]];
                let mut points = nudges
                    .into_iter()
                    .map(|[x, z]| from.point + Point::nearest([exact.x + x, exact.y + z]));
                let reached = points.find_map(|point| walker.walk_to(from.node, from.point, point));
                let spot = reached.map_or_else(|| walker.spot_in(from.node, from.point), |it| it.0);
                return walker.on_own_side(spot).at;
            }
            allowed -= segment.length();
        }
        let spot = walker.spot_in(end.node, end.point);
        walker.on_own_side(spot).at
    }

    /// The point nearest to `heading` that can be had without backing away from it. Leaves the
    /// portals on the way there in the funnel.
    fn closest(&mut self, walker: &mut Walker, contact: &Spot, heading: glam::DVec2) -> Spot {
        let mut best = (contact.point.real().distance(heading), contact.point, 0);
        self.reached.clear();
        self.reached.push(Reached {
            node: contact.node,
            parent: NONE,
            portal: NONE,
            nearest: best.0,
        });
        self.seen.clear();
        self.seen.set(walker.index(contact.node), ());
        let (goal, mut index) = (Point::nearest(heading.to_array()), 0);
        while let Some(&Reached { node, nearest, .. }) =
            self.reached.get(index).filter(|_| best.0 > 0.0)
        {
            walker.open_gates(node);
            let slot = walker.slot(node.slot);
            let edges = &slot.regions.edges[walker.region(node).edge_range()];
            let mut inside = true;
            for (edge, next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
                let ends = [slot.origin + edge.from.into(), slot.origin + next.from.into()];
                inside &= (ends[1] - ends[0]).cross(goal - ends[0]) >= 0;
                if edge.across == Across::WALL
                    || walker.rate(walker.across(node, edge.across)).is_infinite()
                {
                    let (point, distance) = nearest_on(ends, heading);
                    best = if distance < best.0 - 1e-3 { (distance, point, index) } else { best };
                }
            }
            best = if inside { (0.0, goal, index) } else { best };
            for (number, portal) in walker.portals(node).iter().enumerate() {
                let (next, distance) = (
                    walker.across(node, portal.across),
                    nearest_on(walker.ends(node, portal), heading).1,
                );
                if distance <= nearest + BACK_OFF
                    && walker.rate(next).is_finite()
                    && self.seen.get(walker.index(next)).is_none()
                {
                    self.seen.set(walker.index(next), ());
                    self.reached.push(Reached {
                        node: next,
                        parent: index as u32,
                        portal: number as u32,
                        nearest: nearest.min(distance),
                    });
                }
            }
            index += 1;
        }
        let crossings = &mut self.funnel.crossings;
        crossings.clear();
        let (mut step, rate) = (&self.reached[best.2], walker.rate(contact.node));
        while let Some(parent) = self.reached.get(step.parent as usize) {
            let ends = walker.ends(parent.node, &walker.portals(parent.node)[step.portal as usize]);
            crossings.push(Crossing {
                ends,
                node: parent.node,
                portal: step.portal,
                rate,
                at: glam::Vec2::ZERO,
            });
            step = parent;
        }
        crossings.reverse();
        let node = self.reached[best.2].node;
        Spot { node, point: walker.held_in(node, best.1), at: contact.at }
    }
}
