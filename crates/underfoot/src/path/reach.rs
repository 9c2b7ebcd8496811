//! Reachability without labels: floods from both ends in turn, until they meet or one runs out.
//! The start's flood follows links, and the goals' runs against them.

use super::frontier::{Marks, Queue};
use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::NONE;

#[derive(Clone, Copy, Default, PartialEq)]
enum Owner {
    #[default]
    Nobody,
    /// The start leads to it.
    Start,
    /// It leads to the goals now being asked about.
    Goal,
    /// The start is known not to lead to it.
    Cut,
}

#[derive(Default)]
struct Flood {
    /// Each region reached, and whether it has been spread from.
    nodes: Vec<(Node, bool)>,
    queue: Queue,
    /// Regions nearest to this are spread from first.
    toward: Point,
}

impl Flood {
    fn add(&mut self, node: Node, distance: f32) {
        self.queue.push(distance, self.nodes.len());
        self.nodes.push((node, false));
    }

    fn clear(&mut self) {
        self.nodes.clear();
        self.queue.clear();
    }
}

/// What is known of the regions joined to one start. It grows with each question.
#[derive(Default)]
pub(crate) struct Reach {
    start: Spot,
    owners: Marks<Owner>,
    /// From the start, then from the goals.
    floods: [Flood; 2],
    start_ran_out: bool,
    /// Whether links count the other way round.
    backward: bool,
    turn: usize,
}

impl Walker<'_> {
    /// The region that a dead end finally hangs from. Floods pass dead ends by.
    pub(super) fn trunk(&self, mut node: Node) -> Node {
        while self.region(node).parent != NONE {
            node.region = self.region(node).parent;
        }
        node
    }
}

impl Reach {
    pub fn begin(&mut self, walker: &Walker, start: &Spot) {
        self.begin_facing(walker, start, false);
    }

    /// If `backward`, it floods what leads to `start`, and must be asked about no goal.
    pub fn begin_facing(&mut self, walker: &Walker, start: &Spot, backward: bool) {
        (self.start, self.start_ran_out, self.backward, self.turn) = (*start, false, backward, 0);
        self.owners.clear();
        self.floods.iter_mut().for_each(Flood::clear);
        self.add_start(walker, start.node);
    }

    /// Floods from one more region.
    pub fn add_start(&mut self, walker: &Walker, node: Node) {
        let trunk = walker.trunk(node);
        if self.owners.get(walker.index(trunk)).is_none() {
            self.owners.set(walker.index(trunk), Owner::Start);
            self.floods[0].add(trunk, 0.0);
        }
    }

    /// Makes the start's flood go toward a point first.
    pub fn head_for(&mut self, point: Point) {
        self.floods[0].toward = point;
    }

    /// Spreads the start's flood from one region and returns that, unless it has run out.
    pub fn next_region(&mut self, walker: &mut Walker) -> Option<Node> {
        self.spread(walker, 0).map(|(node, _)| node)
    }

    /// Adds a goal to the question in hand. Returns whether it is joined, if that is known already.
    pub fn ask(&mut self, walker: &mut Walker, goal: Node, point: Point) -> Option<bool> {
        if let Some(joined) = walker.known_route(self.start.node, goal) {
            return Some(joined);
        }
        let trunk = walker.trunk(goal);
        match self.owners.get(walker.index(trunk)).unwrap_or_default() {
            Owner::Goal => {}
            Owner::Start => return Some(true),
            Owner::Cut => return Some(false),
            Owner::Nobody if self.start_ran_out => return Some(false),
            Owner::Nobody => {
                self.owners.set(walker.index(trunk), Owner::Goal);
                self.floods[1].add(trunk, 0.0);
                (self.floods[0].toward, self.floods[1].toward) = (point, self.start.point);
            }
        }
        None
    }

    /// Spreads from one region. Returns whether any goal asked about is joined, once that is known.
    pub fn step(&mut self, walker: &mut Walker) -> Option<bool> {
        self.turn ^= 1;
        match self.spread(walker, self.turn) {
            Some((_, met)) => met.then(|| self.settle(walker, true)),
            None => Some(self.settle(walker, false)),
        }
    }

    /// Spreads one side's flood from its next region, if it has one. Returns that, and whether it
    /// touches the other side.
    #[inline]
    fn spread(&mut self, walker: &mut Walker, side: usize) -> Option<(Node, bool)> {
        let (flood, own) = (&mut self.floods[side], [Owner::Start, Owner::Goal][side]);
        let Some(index) = flood.queue.pop() else {
            self.start_ran_out |= own == Owner::Start;
            return None;
        };
        flood.nodes[index].1 = true;
        let (node, linked) = (flood.nodes[index].0, walker.is_linked());
        walker.open_gates(node);
        let mut met = false;
        let mut enter = |walker: &Walker, next: Node, [right, left]: [Point; 2]| {
            let claims = match self.owners.get(walker.index(next)).unwrap_or_default() {
                Owner::Nobody => walker.rate(next).is_finite(),
                Owner::Cut => false,
                owner => {
                    met |= owner != own;
                    // The goals' flood is about to be forgotten, and this region must not be.
                    linked && owner == Owner::Goal && own == Owner::Start
                }
            };
            if claims {
                self.owners.set(walker.index(next), own);
                flood.add(next, (right + left).distance(flood.toward + flood.toward) as f32);
            }
        };
        for portal in &walker.portals(node)[..walker.region(node).live.into()] {
            enter(walker, walker.across(node, portal.across), walker.ends(node, portal));
        }
        if linked {
            let backward = self.backward != (own == Owner::Goal);
            walker
                .over_leaps(node, backward, |walker, next, point| enter(walker, next, [point; 2]));
        }
        Some((node, met))
    }

    /// Files the goals' flood under its verdict.
    fn settle(&mut self, walker: &Walker, joined: bool) -> bool {
        let [start, goals] = &mut self.floods;
        let linked = walker.is_linked();
        for (index, &(node, spread)) in goals.nodes.iter().enumerate() {
            if self.owners.get(walker.index(node)) != Some(Owner::Goal) {
                continue;
            }
            // Where links lead one way, the start need not lead to all that leads to the goal.
            let owner = match joined {
                true if linked && index > 0 => Owner::Nobody,
                true => Owner::Start,
                false => Owner::Cut,
            };
            self.owners.set(walker.index(node), owner);
            if owner == Owner::Start && (linked || !spread) {
                start.add(node, f32::MAX);
            }
        }
        goals.clear();
        joined
    }

    /// Whether one region is joined to the start. `None` if `budget` runs out first; asking about
    /// the same region again then goes on from there.
    pub fn joins(
        &mut self,
        walker: &mut Walker,
        goal: Node,
        point: Point,
        budget: &mut u64,
    ) -> Option<bool> {
        let mut verdict = self.ask(walker, goal, point);
        while verdict.is_none() && *budget > 0 {
            *budget -= 1;
            verdict = self.step(walker);
        }
        verdict
    }

    /// Every region joined to the start, dead ends aside.
    pub fn whole(&mut self, walker: &mut Walker) -> impl Iterator<Item = Node> {
        while self.next_region(walker).is_some() {}
        self.floods[0].nodes.iter().map(|&(node, _)| node)
    }
}
