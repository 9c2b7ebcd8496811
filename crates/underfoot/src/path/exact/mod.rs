//! The shortest path over regions at uniform cost, after Polyanya (Cui, Harabor and Grastien, 2017).
//!
//! A node is a root, which is a point that the path turns at, and a cone of sight from it through a
//! portal. Cones are bounded by vertices and not by computed crossings, so every test of sides is
//! exact; floats only order the queue and drop cones that are plainly no use.

mod rivals;

use glam::Vec2;

use self::rivals::{Reached, Rival};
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

/// How many cones in a row may skip the queue, each being all that the last one led to.
const MOST_SKIPS: u8 = 4;

#[derive(Clone, Copy)]
enum Sight {
    /// From outside the region, between the rays to these right and left points.
    Cone(Entry, [Point; 2], [Rival; 2]),
    /// From one end of the entry. If a point is given, only what is hidden behind the ray to it.
    Turn(Entry, usize, Option<Point>, Rival),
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
    reached: Reached,
    /// The last cone found, with what it sees of its portal from the root, if it is not yet queued.
    unqueued: Option<(Visit, [Vec2; 2])>,
    skips: u8,
    /// The lowest priority of a target in the queue. Nothing above it will come out.
    best_end: f32,
    queue: Queue,
}

impl Exact {
    pub fn begin(&mut self, walker: &mut Walker, start: &Spot, weight: f64) {
        self.weight = weight;
        self.roots.clear();
        self.visits.clear();
        self.turns.clear();
        self.reached.clear();
        (self.unqueued, self.skips, self.best_end) = (None, 0, f32::INFINITY);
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
    #[inline(always)]
    fn push(&mut self, visit: Visit, rest: f64) {
        let (length, ends) =
            (self.roots[visit.root as usize].length, matches!(visit.sight, Sight::Target(_)));
        let priority = (length + if ends { rest } else { self.weight * rest }) as f32;
        if priority > self.best_end {
            return;
        }
        self.best_end = if ends { priority } else { self.best_end };
        self.queue.push(priority, self.visits.len());
        self.visits.push(visit);
    }

    pub fn step(&mut self, walker: &mut Walker, targets: &Targets) -> Step {
        let visit = match self.unqueued.take() {
            Some((visit, _)) => visit,
            None => match self.queue.pop() {
                Some(index) => self.visits[index],
                None => return Step::Exhausted,
            },
        };
        let queued = self.visits.len();
        let step = self.expand(walker, targets, visit);
        self.skips += 1;
        if self.visits.len() > queued || self.unqueued.is_none() || self.skips > MOST_SKIPS {
            self.queue_cone(targets);
            self.skips = 0;
        }
        step
    }

    #[inline(always)]
    fn queue_cone(&mut self, targets: &Targets) {
        if let Some((visit, [right, left])) = self.unqueued.take() {
            let from = targets.local(self.roots[visit.root as usize].corner.point);
            let (point, rest) = targets.through(from, from + right, from + left);
            self.push(visit, f64::from(from.distance(point) + rest));
        }
    }

    #[inline(always)]
    fn expand(&mut self, walker: &mut Walker, targets: &Targets, visit: Visit) -> Step {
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
            Sight::Cone(.., [right, left])
                if self.reached.beats(right) || self.reached.beats(left) =>
            {
                return Step::Going;
            }
            Sight::Turn(.., rival) if self.reached.beats(rival) => return Step::Going,
            Sight::Cone(entry, rays, _) => (Some(entry), [Some(rays[0]), Some(rays[1])]),
            Sight::Turn(entry, end, ray, _) => {
                (Some(entry), if end == 0 { [None, ray] } else { [ray, None] })
            }
        };
        walker.open_gates(visit.node);
        let is_cone = matches!(visit.sight, Sight::Cone(..));
        // Positive where a point of the region is on the inner side of the right or left bound.
        let origin = walker.slot(visit.node.slot).origin;
        let line = |bound: Option<Point>, sign: i64| {
            bound.map_or((Point::default(), -1), |ray| {
                let way = Point { x: sign * (ray.x - root.x), z: sign * (ray.z - root.z) };
                (way, way.line_offset(root - origin))
            })
        };
        let lines = [line(bounds[0], 1), line(bounds[1], -1)];
        let inward = |side: usize, point: Point| {
            let ((way, offset), at) = (lines[side], point - origin);
            way.x * at.z - way.z * at.x - offset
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
        let (portals, forbids) = (walker.portals(visit.node), walker.forbids_any());
        let portals = if wanted(visit.node) { portals } else { &portals[..live] };
        for (number, portal) in portals.iter().enumerate() {
            let ends = [origin + portal.right.into(), origin + portal.left.into()];
            let (to, along) = (ends[0] - root, ends[1] - ends[0]);
            let facing = to.x * along.z - to.z * along.x;
            let in_sight = (facing > 0) & (inward(0, ends[1]) > 0) & (inward(1, ends[0]) > 0);
            if !in_sight && (is_cone || facing != 0) {
                continue;
            }
            let node = walker.across(visit.node, portal.across);
            let came_in = entry.is_some_and(|entry| entry.ends == [ends[1], ends[0]]);
            if came_in
                || (number >= live && !wanted(node))
                || (forbids && walker.rate(node).is_infinite())
            {
                continue;
            }
            if in_sight {
                let cut = |side: usize| bounds[side].filter(|_| inward(side, ends[side]) < 0);
                self.look_through(
                    walker,
                    targets,
                    Visit { node, ..visit },
                    entry_by(walker, visit.node, portal),
                    [cut(0), cut(1)],
                );
            } else if entry.is_some() || !root.is_on(ends[0], ends[1]) {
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
        if let Sight::Cone(entry, ..) = visit.sight {
            self.turn_into_shadows(walker, targets, visit, entry, |side, point| {
                inward(side, point)
            });
        }
        Step::Going
    }

    /// Goes on through a portal, of which the rays in `cut` hide the right and left ends.
    #[inline]
    fn look_through(
        &mut self,
        walker: &Walker,
        targets: &Targets,
        visit: Visit,
        entry: Entry,
        cut: [Option<Point>; 2],
    ) {
        let Root { corner: Corner { point: root, .. }, length, .. } =
            self.roots[visit.root as usize];
        let (right, along) =
            ((entry.ends[0] - root).real(), (entry.ends[1] - entry.ends[0]).real());
        let share = |side: usize| {
            let ray = cut[side].map(|ray| (ray - root).real());
            ray.map_or(side as f64, |ray| ray.perp_dot(right) / along.perp_dot(ray))
        };
        let (shares, width) = ([share(0), share(1)], along.length());
        let seen = [right + along * shares[0], right + along * shares[1]];
        let lengths = [length + seen[0].length(), length + seen[1].length()];
        // All that it sees may be nearer by way of one of the portal's ends.
        let rivals = [
            Rival::at(walker, &entry, 0, lengths[1], shares[1] * width),
            Rival::at(walker, &entry, 1, lengths[0], (1.0 - shares[0]) * width),
        ];
        if self.reached.beats(rivals[0]) || self.reached.beats(rivals[1]) {
            return;
        }
        self.reached.note(rivals[0], lengths[0] + shares[0] * width);
        self.reached.note(rivals[1], lengths[1] + (1.0 - shares[1]) * width);
        let sight = Sight::Cone(
            entry,
            [cut[0].unwrap_or(entry.ends[0]), cut[1].unwrap_or(entry.ends[1])],
            rivals,
        );
        self.queue_cone(targets);
        self.unqueued = Some((Visit { sight, ..visit }, [seen[0].as_vec2(), seen[1].as_vec2()]));
    }

    /// Turns at each end of the entry that bounds the cone and hides some of the region.
    fn turn_into_shadows(
        &mut self,
        walker: &Walker,
        targets: &Targets,
        visit: Visit,
        entry: Entry,
        inward: impl Fn(usize, Point) -> i64,
    ) {
        let slot = walker.slot(visit.node.slot);
        let edges = &slot.regions.edges[walker.region(visit.node).edge_range()];
        let corner = |index: usize| {
            slot.origin
                + edges[if index < edges.len() { index } else { index - edges.len() }].from.into()
        };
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
        let rival = Rival::at(walker, &entry, end, length, 0.0);
        if self.reached.beats(rival)
            || self.turns.get(key).is_some_and(|best| best <= length + 1e-6)
        {
            return;
        }
        self.turns.set(key, length);
        self.reached.note(rival, length);
        if point != parent.corner.point {
            let corner =
                Corner { point, node: entry.from, edge: entry.edges[end], rate: 1.0, leap: NONE };
            self.roots.push(Root { corner, length, parent: visit.root });
            visit.root = self.roots.len() as u32 - 1;
        }
        self.push(
            Visit { sight: Sight::Turn(entry, end, ray, rival), ..visit },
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
