//! Shortest and cheapest ways over a survey's patches, by searches that know only their corners.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{DVec2, DVec3, Vec3Swizzles};
use underfoot::{Survey, Vec3};

use super::faces::wide;

/// More than the rounding of a corner, and far less than any sliver's width.
const TOUCH: f64 = 4e-6;

struct Polygon {
    corners: Vec<DVec3>,
    /// What is across the edge that starts at each corner.
    across: Vec<Option<usize>>,
    cost: f64,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = ([DVec3; 2], Option<usize>)> {
        let next = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next).map(|(&a, &b)| [a, b]).zip(self.across.iter().copied())
    }

    fn holds(&self, place: DVec2) -> bool {
        self.edges().all(|([a, b], _)| aside(a.xz(), b.xz(), place) <= TOUCH)
    }
}

fn aside(a: DVec2, b: DVec2, place: DVec2) -> f64 {
    (b - a).normalize_or_zero().perp_dot(place - a)
}

fn segments_touch(one: [DVec2; 2], other: [DVec2; 2]) -> bool {
    let apart = |[a, b]: [DVec2; 2], ends: [DVec2; 2]| {
        let [p, q] = ends.map(|end| aside(a, b, end));
        p.min(q) > TOUCH
            || p.max(q) < -TOUCH
            || (ends[0].min(ends[1]) - a.max(b)).max_element() > TOUCH
    };
    !apart(one, other) && !apart(other, one)
}

/// A place in plan and the polygon that holds it.
pub type Site = (DVec2, usize);

pub struct Patches(Vec<Polygon>);

impl Patches {
    pub fn of(survey: &Survey) -> Self {
        let patches: Vec<_> = survey.patches().collect();
        let key = |a: Vec3, b: Vec3| [a.x, a.z, b.x, b.z].map(|value| (value + 0.0).to_bits());
        let ends = |patch: usize, edge: usize| {
            let corners = patches[patch].corners();
            (corners[edge], corners[(edge + 1) % corners.len()])
        };
        let mut open = HashMap::<_, Vec<(usize, f32)>>::new();
        for (index, patch) in patches.iter().enumerate() {
            for edge in (0..patch.walls().len()).filter(|&edge| !patch.walls()[edge]) {
                let (a, b) = ends(index, edge);
                open.entry(key(a, b)).or_default().push((index, a.y + b.y));
            }
        }
        let polygons = patches.iter().enumerate().map(|(index, patch)| {
            let across = patch.walls().iter().enumerate().map(|(edge, &wall)| {
                let (a, b) = ends(index, edge);
                let apart = |twin: &&(usize, f32)| (twin.1 - a.y - b.y).abs().to_bits();
                (!wall).then(|| open[&key(b, a)].iter().min_by_key(apart).unwrap().0)
            });
            let corners = patch.corners().iter().map(|&corner| wide(corner)).collect();
            Polygon { corners, across: across.collect(), cost: patch.cost().into() }
        });
        Self(polygons.collect())
    }

    /// Where a point is, if just one polygon is over or under it.
    pub fn site(&self, point: Vec3) -> Option<Site> {
        let place = wide(point).xz();
        let mut holders = (0..self.0.len()).filter(|&index| self.0[index].holds(place));
        holders.next().filter(|_| holders.next().is_none()).map(|index| (place, index))
    }

    /// Whether the straight line between two sites stays on the polygons.
    pub fn sees(&self, from: Site, to: Site) -> bool {
        let (mut met, mut next) = (vec![from.1], 0);
        while let Some(&polygon) = met.get(next) {
            if polygon == to.1 {
                return true;
            }
            for ([a, b], across) in self.0[polygon].edges() {
                let new = across.filter(|beyond| !met.contains(beyond));
                met.extend(new.filter(|_| segments_touch([from.0, to.0], [a.xz(), b.xz()])));
            }
            next += 1;
        }
        false
    }

    /// The shortest way in plan over the visibility graph of the walls' ends, if under `limit`.
    pub fn shortest(&self, from: Site, to: Site, limit: f64) -> Option<f64> {
        let mut sites = vec![from, to];
        for (index, polygon) in self.0.iter().enumerate() {
            let walls = polygon.edges().filter(|(_, across)| across.is_none());
            sites.extend(walls.map(|([a, _], _)| (a.xz(), index)));
        }
        sites.retain(|site| site.0.distance(from.0) + site.0.distance(to.0) <= limit);
        let mut lengths = vec![None; sites.len()];
        // Sight is the dear part, so it is tested only when a link comes to the front.
        let mut queue = BinaryHeap::from([(Reverse(0), 0, 0)]);
        while let Some((_, last, own)) = queue.pop() {
            if lengths.get(own)?.is_some() || !self.sees(sites[last], sites[own]) {
                continue;
            }
            let length = lengths[last].unwrap_or(0.0) + sites[last].0.distance(sites[own].0);
            if own == 1 {
                return Some(length);
            }
            lengths[own] = Some(length);
            for (next, site) in sites.iter().enumerate() {
                let least = length + sites[own].0.distance(site.0) + site.0.distance(to.0);
                if lengths[next].is_none() && least <= limit {
                    queue.push((Reverse(least.to_bits()), own, next));
                }
            }
        }
        None
    }

    /// The cheapest way over points at most `spacing` apart on every open edge.
    pub fn cheapest(&self, from: Site, to: Site, spacing: f64) -> Option<f64> {
        let mut points = vec![(from.0, [from.1; 2]), (to.0, [to.1; 2])];
        for (index, polygon) in self.0.iter().enumerate() {
            for ([a, b], across) in polygon.edges() {
                if let Some(beyond) = across.filter(|&beyond| beyond > index) {
                    let parts = (a.distance(b) / spacing).ceil();
                    let along = (0..=parts as u32).map(|part| a.lerp(b, f64::from(part) / parts));
                    points.extend(along.map(|point| (point.xz(), [index, beyond])));
                }
            }
        }
        let mut members = vec![Vec::new(); self.0.len()];
        for (index, (_, sides)) in points.iter().enumerate() {
            sides.iter().for_each(|&side| members[side].push(index));
        }
        let mut costs = vec![f64::INFINITY; points.len()];
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        while let Some((Reverse(cost), own)) = queue.pop() {
            let (cost, (place, sides)) = (f64::from_bits(cost), points[own]);
            if own == 1 {
                return Some(cost);
            }
            for side in sides {
                for &next in &members[side] {
                    let total = cost + place.distance(points[next].0) * self.0[side].cost;
                    if total < costs[next] {
                        costs[next] = total;
                        queue.push((Reverse(total.to_bits()), next));
                    }
                }
            }
        }
        None
    }
}
