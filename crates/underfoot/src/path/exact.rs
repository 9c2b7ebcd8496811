//! The shortest path over regions at uniform cost, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A node is a root, which is a point that the path turns at, and a cone of sight from it through a
//! portal. Cones are bounded by vertices and not by computed crossings, so every test of sides is
//! exact; floats only order the queue.

use super::corridor::Step;
use super::frontier::{Marks, Queue};
use super::funnel::Corner;
use super::targets::Targets;
use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::{NONE, Portal};

#[derive(Clone, Copy)]
struct Root {
    corner: Corner,
    length: f64,
    parent: u32,
}

/// A portal as it was entered.
#[derive(Clone, Copy)]
struct Entry {
    /// The region before it, and the edges there that start at its right and left ends.
    from: Node,
    edges: [u32; 2],
    ends: [Point; 2],
}

#[derive(Clone, Copy)]
enum Sight {
    /// From outside the region, between the rays to these right and left points.
    Cone(Entry, [Point; 2]),
    /// From one end of the entry. If a point is given, only what is hidden behind the ray to it.
    Turn(Entry, usize, Option<Point>),
    /// From the start or the end of a leap, which is in the region.
    Start,
    /// At the end of a leap, before looking round.
    Landed,
    Target(usize),
}

#[derive(Clone, Copy)]
struct Visit {
    root: u32,
    node: Node,
    sight: Sight,
}

#[derive(Default)]
pub(super) struct Exact {
    /// Multiplies the estimate, which bounds how much too long the path may be.
    weight: f64,
    roots: Vec<Root>,
    visits: Vec<Visit>,
    /// The shortest way yet to each end of each portal.
    turns: Marks<f64>,
    queue: Queue,
}

impl Exact {
    pub fn begin(&mut self, walker: &mut Walker, start: &Spot, weight: f64) {
        self.weight = weight;
        self.roots.clear();
        self.visits.clear();
        self.turns.clear();
        self.queue.clear();
        self.roots.push(Root { corner: Corner::at(start, 1.0), length: 0.0, parent: NONE });
        self.look_round(walker, 0, 0.0);
    }

    /// Looks every way from a root that is not a turn.
    fn look_round(&mut self, walker: &mut Walker, root: u32, rest: f64) {
        let Corner { node, point, .. } = self.roots[root as usize].corner;
        walker.gather_fan(node, point);
        for index in 0..walker.view.fan.len() {
            self.push(Visit { root, node: walker.view.fan[index], sight: Sight::Start }, rest);
        }
    }

    /// Goes straight from a root to the start of a leap, and over it.
    fn take_leap(&mut self, walker: &Walker, targets: &Targets, root: u32, index: usize) {
        let (parent, leap) = (self.roots[root as usize], walker.leap(index));
        let there = parent.length + parent.corner.point.distance(leap.from.point);
        let (length, key) = (there + f64::from(leap.units), 2 * leap.edge as usize);
        if walker.rate(leap.to.node).is_infinite()
            || self.turns.get(key).is_some_and(|best| best <= length + 1e-6)
        {
            return;
        }
        self.turns.set(key, length);
        let ([takeoff, landing], first) =
            (Corner::of_leap(walker, index as u32), self.roots.len() as u32);
        self.roots.push(Root { corner: takeoff, length: there, parent: root });
        self.roots.push(Root { corner: landing, length, parent: first });
        self.push(
            Visit { root: first + 1, node: leap.to.node, sight: Sight::Landed },
            targets.estimate(targets.local(leap.to.point)).into(),
        );
    }

    /// `rest` bounds the way on from the visit's root.
    fn push(&mut self, visit: Visit, rest: f64) {
        let weight = if matches!(visit.sight, Sight::Target(_)) { 1.0 } else { self.weight };
        self.queue.push(
            (self.roots[visit.root as usize].length + weight * rest) as f32,
            self.visits.len(),
        );
        self.visits.push(visit);
    }

    pub fn step(&mut self, walker: &mut Walker, targets: &Targets) -> Step {
        let Some(index) = self.queue.pop() else { return Step::Exhausted };
        let visit = self.visits[index];
        let root = self.roots[visit.root as usize].corner.point;
        let (entry, bounds) = match visit.sight {
            Sight::Target(target) => return Step::Found(target, visit.root as usize),
            Sight::Landed => {
                let Root { corner, length, .. } = self.roots[visit.root as usize];
                let best = self.turns.get(2 * walker.leap(corner.leap as usize).edge as usize);
                if best == Some(length) {
                    self.look_round(
                        walker,
                        visit.root,
                        targets.estimate(targets.local(root)).into(),
                    );
                }
                return Step::Going;
            }
            Sight::Start => (None, [None; 2]),
            Sight::Cone(entry, rays) => (Some(entry), rays.map(Some)),
            Sight::Turn(entry, end, ray) => {
                (Some(entry), if end == 0 { [None, ray] } else { [ray, None] })
            }
        };
        walker.open_gates(visit.node);
        let is_cone = matches!(visit.sight, Sight::Cone(..));
        // Positive where a point is on the inner side of the right or left bound.
        let inward = |side: usize, point: Point| {
            bounds[side].map_or(1, |ray| (ray - root).cross(point - root) * [1, -1][side])
        };
        let sees = |point: Point| !is_cone || (inward(0, point) >= 0 && inward(1, point) >= 0);
        let linked = walker.is_linked();
        for index in if linked { walker.leaps_from(visit.node) } else { 0..0 } {
            if sees(walker.leap(index).from.point) {
                self.take_leap(walker, targets, visit.root, index);
            }
        }
        let wanted = |node: Node| {
            targets.leads_to_one(walker, node) || (linked && walker.leads_to_leap(node))
        };
        for target in targets.in_region(walker, visit.node) {
            let end = &targets.list[target];
            if sees(end.spot.point) {
                let rest = (root.distance(end.spot.point) - f64::from(end.discount)).max(0.0);
                self.push(Visit { sight: Sight::Target(target), ..visit }, rest);
            }
        }
        let live = usize::from(walker.region(visit.node).live);
        for (number, portal) in walker.portals(visit.node).iter().enumerate() {
            let (ends, node) =
                (walker.ends(visit.node, portal), walker.across(visit.node, portal.across));
            let came_in = entry.is_some_and(|entry| entry.ends == [ends[1], ends[0]]);
            if came_in || (number >= live && !wanted(node)) || walker.rate(node).is_infinite() {
                continue;
            }
            let facing = (ends[0] - root).cross(ends[1] - root);
            if facing > 0 && inward(0, ends[1]) > 0 && inward(1, ends[0]) > 0 {
                let rays = [0, 1].map(|side| {
                    bounds[side].filter(|_| inward(side, ends[side]) < 0).unwrap_or(ends[side])
                });
                let sight = Sight::Cone(entry_by(walker, visit.node, portal), rays);
                self.push(Visit { node, sight, ..visit }, estimate(targets, root, ends, rays));
            } else if facing == 0 && !is_cone && (entry.is_some() || !root.is_on(ends[0], ends[1]))
            {
                // Edge-on: round the root itself, or along the portal to its near end.
                let end = usize::from(root.distance(ends[1]) < root.distance(ends[0]));
                self.turn(
                    walker,
                    targets,
                    Visit { node, ..visit },
                    entry_by(walker, visit.node, portal),
                    end,
                    None,
                );
            }
        }
        if let Sight::Cone(entry, _) = visit.sight {
            self.turn_into_shadows(walker, targets, visit, entry, |side, point| {
                inward(side, point)
            });
        }
        Step::Going
    }

    /// Turns at each end of the entry that bounds the cone and hides some of the region.
    fn turn_into_shadows(
        &mut self,
        walker: &Walker,
        targets: &Targets,
        visit: Visit,
        entry: Entry,
        inward: impl Fn(usize, Point) -> i128,
    ) {
        let slot = walker.slot(visit.node.slot);
        let edges = &slot.regions.edges[walker.region(visit.node).edge_range()];
        let corner = |index: usize| slot.origin + edges[index % edges.len()].from.into();
        let root = self.roots[visit.root as usize].corner.point;
        for (end, point) in
            entry.ends.into_iter().enumerate().filter(|&(end, point)| inward(end, point) == 0)
        {
            let Some(own) = (0..edges.len()).find(|&index| corner(index) == point) else {
                continue;
            };
            let onward =
                inward(end, corner(if end == 0 { own + 1 } else { own + edges.len() - 1 }));
            let open =
                walker.slot(entry.from.slot).regions.vertices[entry.edges[end] as usize].open;
            if onward == 0 || (onward < 0 && !open) {
                self.turn(walker, targets, visit, entry, end, Some(point + (point - root)));
            }
        }
    }

    fn turn(
        &mut self,
        walker: &Walker,
        targets: &Targets,
        mut visit: Visit,
        entry: Entry,
        end: usize,
        ray: Option<Point>,
    ) {
        let (parent, point) = (self.roots[visit.root as usize], entry.ends[end]);
        let length = parent.length + parent.corner.point.distance(point);
        let key = 2 * (walker.slot(entry.from.slot).first_edge + entry.edges[0]) as usize + end;
        if self.turns.get(key).is_some_and(|best| best <= length + 1e-6) {
            return;
        }
        self.turns.set(key, length);
        if point != parent.corner.point {
            let corner =
                Corner { point, node: entry.from, edge: entry.edges[end], rate: 1.0, leap: NONE };
            self.roots.push(Root { corner, length, parent: visit.root });
            visit.root = self.roots.len() as u32 - 1;
        }
        self.push(
            Visit { sight: Sight::Turn(entry, end, ray), ..visit },
            targets.estimate(targets.local(point)).into(),
        );
    }

    /// Replaces `corners` with the path through a root to `end`.
    pub fn trace(&self, root: usize, end: &Spot, corners: &mut Vec<Corner>) {
        corners.clear();
        corners.push(Corner::at(end, 1.0));
        let roots = std::iter::successors(self.roots.get(root), |root| {
            self.roots.get(root.parent as usize)
        });
        corners.extend(roots.map(|root| root.corner));
        corners.reverse();
    }
}

fn entry_by(walker: &Walker, from: Node, portal: &Portal) -> Entry {
    Entry { from, edges: walker.end_edges(from, portal), ends: walker.ends(from, portal) }
}

/// A lower bound on the way from `root` through the part of a portal between two rays.
fn estimate(targets: &Targets, root: Point, ends: [Point; 2], rays: [Point; 2]) -> f64 {
    let (a, along) = ((ends[0] - root).real(), (ends[1] - ends[0]).real());
    let from = targets.local(root);
    let [right, left] = rays.map(|ray| {
        let ray = (ray - root).real();
        from + (a + along * (ray.perp_dot(a) / along.perp_dot(ray))).as_vec2()
    });
    let (point, rest) = targets.through(from, right, left);
    f64::from(from.distance(point) + rest)
}
