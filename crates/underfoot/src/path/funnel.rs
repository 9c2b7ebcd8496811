//! Pulls a path taut through its corridor.

use super::corridor::Crossing;
use super::taut::straighten;
use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::NONE;

/// How often the points where the cost changes are slid along their portals.
const ROUNDS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: Point,
    /// A region that holds it.
    pub node: Node,
    /// The edge of that region that starts at it, or [`NONE`].
    pub edge: u32,
    /// The cost per length of the segment that ends here.
    pub rate: f32,
    /// The leap that leads here, or [`NONE`] for a walk.
    pub leap: u32,
}

impl Corner {
    pub fn at(spot: &Spot, rate: f32) -> Self {
        Self { point: spot.point, node: spot.node, edge: NONE, rate, leap: NONE }
    }

    /// Where a leap starts and where it ends.
    pub fn of_leap(walker: &Walker, index: u32) -> [Self; 2] {
        let leap = walker.leap(index as usize);
        [Self::at(&leap.from, 1.0), Self { leap: index, ..Self::at(&leap.to, 1.0) }]
    }
}

/// A point where the cost changes.
#[derive(Clone, Copy)]
struct Change {
    crossing: usize,
    point: Point,
    /// Its index among the corners.
    corner: usize,
}

#[derive(Default)]
pub(super) struct Funnel {
    pub crossings: Vec<Crossing>,
    changes: Vec<Change>,
}

/// Appends the corners of the shortest way from the last of `corners` through `crossings` to `end`.
fn pull(walker: &Walker, crossings: &[Crossing], end: Corner, corners: &mut Vec<Corner>) {
    match walker.has_forks(end.node.slot) {
        true => pull_string::<true>(walker, crossings, end, corners),
        false => pull_string::<false>(walker, crossings, end, corners),
    }
}

fn pull_string<const FORKS: bool>(
    walker: &Walker,
    crossings: &[Crossing],
    end: Corner,
    corners: &mut Vec<Corner>,
) {
    let mut apex = corners.last().map_or(end.point, |corner| corner.point);
    let mut first = 0;
    'apex: loop {
        while crossings
            .get(first)
            .is_some_and(|crossing| apex.is_on(crossing.ends[0], crossing.ends[1]))
        {
            first += 1;
        }
        let Some(opening) = crossings.get(first) else { break };
        // The funnel's right and left sides, and the portals that they end on.
        let mut sides = opening.ends.map(|point| (point - apex, first));
        for index in first + 1..=crossings.len() {
            let ends = crossings.get(index).map_or([end.point; 2], |crossing| crossing.ends);
            for (side, sign) in [(0, 1), (1, -1)] {
                let ray = ends[side] - apex;
                if sides[side].0.cross(ray) * sign < 0 {
                    continue;
                }
                let beyond = sides[1 - side].0.cross(ray) * sign;
                let turns_at = match FORKS && beyond == 0 {
                    true => doubles_back(sides, 1 - side, ray, index),
                    false => (beyond > 0).then_some(1 - side),
                };
                if let Some(turns_at) = turns_at {
                    let (other, at) = sides[turns_at];
                    let Crossing { node, portal, .. } = crossings[at];
                    let edge =
                        walker.end_edges(node, &walker.portals(node)[portal as usize])[turns_at];
                    (apex, first) = (apex + other, at + 1);
                    corners.push(Corner { point: apex, node, edge, rate: end.rate, leap: NONE });
                    continue 'apex;
                }
                sides[side] = (ray, index);
            }
        }
        break;
    }
    corners.push(end);
}

/// The side at whose end the way turns back, if `ray`, which is in line with the side `met`, falls
/// short of it. That happens where a ramp's side lies over the edge of the floor beside it.
#[cold]
fn doubles_back(sides: [(Point, usize); 2], met: usize, ray: Point, index: usize) -> Option<usize> {
    let line = sides[met].0;
    let in_line = (0..2).filter(|&side| sides[side].0.cross(line) == 0);
    let nearest = in_line.min_by_key(|&side| sides[side].0.dot(line))?;
    let (end, portal) = sides[nearest];
    (portal < index && ray.dot(line) < end.dot(line)).then_some(nearest)
}

/// How many units a portal spans along its longer axis.
fn span([a, b]: [Point; 2]) -> i64 {
    (b.x - a.x).abs().max((b.z - a.z).abs())
}

/// The point so many of those units along a portal. It is exact on axis-aligned ones, and only a
/// sheet has others where the cost changes.
fn point_along(ends @ [a, b]: [Point; 2], units: i64) -> Point {
    a + Point::nearest(((b - a).real() / span(ends) as f64 * units as f64).into())
}

/// The cheapest point on a portal between two corners, each with its side's rate.
fn refract(ends: [Point; 2], sides: [(Point, f32); 2]) -> Point {
    let at = |units: i64| point_along(ends, units);
    let cost = |units: i64| {
        sides
            .iter()
            .map(|&(corner, rate)| corner.distance(at(units)) * f64::from(rate))
            .sum::<f64>()
    };
    let (mut low, mut high) = (0, span(ends));
    while low < high {
        let middle = (low + high) / 2;
        if cost(middle + 1) < cost(middle) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    at(low)
}

impl Funnel {
    /// Replaces `corners` with the path through `crossings`.
    pub fn pull(
        &mut self,
        walker: &mut Walker,
        start: &Spot,
        end: &Spot,
        corners: &mut Vec<Corner>,
    ) {
        let first_rate = walker.rate(start.node);
        self.changes.clear();
        let mut rate = first_rate;
        for (index, crossing) in self.crossings.iter().enumerate() {
            if std::mem::replace(&mut rate, crossing.rate) != crossing.rate {
                let near = start.point + Point::nearest(crossing.at.as_dvec2().to_array());
                let [a, b] = crossing.ends;
                let units = (near - a).dot(b - a) * i128::from(span([a, b])) / (b - a).dot(b - a);
                let point = point_along([a, b], (units as i64).clamp(0, span([a, b])));
                self.changes.push(Change { crossing: index, point, corner: 0 });
            }
        }
        for round in 0.. {
            corners.clear();
            corners.push(Corner::at(start, first_rate));
            let (mut from, mut rate) = (0, first_rate);
            for change in &mut self.changes {
                let crossing = &self.crossings[change.crossing];
                let corner = Corner {
                    point: change.point,
                    node: crossing.node,
                    edge: NONE,
                    rate,
                    leap: NONE,
                };
                pull(walker, &self.crossings[from..change.crossing], corner, corners);
                (from, rate, change.corner) =
                    (change.crossing + 1, crossing.rate, corners.len() - 1);
            }
            pull(walker, &self.crossings[from..], Corner::at(end, rate), corners);
            if round == ROUNDS || !self.slide(corners) {
                break;
            }
        }
        straighten(walker, corners);
    }

    /// Returns whether any point moved.
    fn slide(&mut self, corners: &mut [Corner]) -> bool {
        let mut moved = false;
        for change in &mut self.changes {
            let [before, own, after] =
                [change.corner - 1, change.corner, change.corner + 1].map(|index| corners[index]);
            let point = refract(
                self.crossings[change.crossing].ends,
                [(before.point, own.rate), (after.point, after.rate)],
            );
            moved |= point != change.point;
            (change.point, corners[change.corner].point) = (point, point);
        }
        moved
    }
}
