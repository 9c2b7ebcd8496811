//! Reachability without labels: floods from both ends in turn, until they meet or one runs out.

use super::frontier::{Marks, Queue};
use super::{Node, Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::NONE;

#[derive(Clone, Copy, Default, PartialEq)]
enum Owner {
    /// Joined to the start.
    #[default]
    Start,
    /// Joined to the goals now being asked about.
    Goal,
    /// Known not to be joined to the start.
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
    turn: usize,
}

impl Walker<'_> {
    /// The region that a dead end finally hangs from. Floods pass dead ends by.
    fn trunk(&self, mut node: Node) -> Node {
        while self.region(node).parent != NONE {
            node.region = self.region(node).parent;
        }
        node
    }
}

impl Reach {
    pub fn begin(&mut self, walker: &Walker, start: &Spot) {
        (self.start, self.start_ran_out, self.turn) = (*start, false, 0);
        self.owners.clear();
        self.floods.iter_mut().for_each(Flood::clear);
        let trunk = walker.trunk(start.node);
        self.owners.set(walker.index(trunk), Owner::Start);
        self.floods[0].add(trunk, 0.0);
    }

    /// Adds a goal to the question in hand. Returns whether it is joined, if that is known already.
    pub fn ask(&mut self, walker: &mut Walker, goal: Node, point: Point) -> Option<bool> {
        if let Some(joined) = walker.known_joined(self.start.node, goal) {
            return Some(joined);
        }
        let trunk = walker.trunk(goal);
        match self.owners.get(walker.index(trunk)) {
            Some(Owner::Goal) => {}
            Some(owner) => return Some(owner == Owner::Start),
            None if self.start_ran_out => return Some(false),
            None => {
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
        let (flood, own) = (&mut self.floods[self.turn], [Owner::Start, Owner::Goal][self.turn]);
        let Some(index) = flood.queue.pop() else {
            self.start_ran_out |= own == Owner::Start;
            return Some(self.settle(walker, false));
        };
        flood.nodes[index].1 = true;
        let node = flood.nodes[index].0;
        walker.open_gates(node);
        let mut met = false;
        for portal in &walker.portals(node)[..walker.region(node).live.into()] {
            let next = walker.across(node, portal.across);
            match self.owners.get(walker.index(next)) {
                Some(owner) => met |= owner != own,
                None if walker.rate(next).is_finite() => {
                    self.owners.set(walker.index(next), own);
                    let [right, left] = walker.ends(node, portal);
                    flood.add(next, (right + left).distance(flood.toward + flood.toward) as f32);
                }
                None => {}
            }
        }
        met.then(|| self.settle(walker, true))
    }

    /// Files the goals' flood under its verdict.
    fn settle(&mut self, walker: &Walker, joined: bool) -> bool {
        let [start, goals] = &mut self.floods;
        for &(node, spread) in &goals.nodes {
            self.owners.set(walker.index(node), if joined { Owner::Start } else { Owner::Cut });
            if joined && !spread {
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
        while !self.start_ran_out {
            self.turn = 1;
            self.step(walker);
        }
        self.floods[0].nodes.iter().map(|&(node, _)| node)
    }
}
