//! The best-first search itself: A* with an estimate, and Dijkstra's without.

use super::queue::Queue;
use super::visits::{EXPANDED, Visit, Visits};
use super::{Cost, FROM_NOWHERE, Graph, Node, Step, Via};
use crate::cell::moves::Neighbours;
use crate::geom::Cell;

/// What a search is for.
pub(super) trait Purpose<G> {
    /// A lower bound on the cost that is left after `cell`.
    fn estimate(&self, neighbours: Neighbours, cell: Cell) -> Cost;

    /// Routes that must cost more than this are of no use.
    fn limit(&self) -> Cost;

    /// Is told of each node as its turn comes, and says whether to go on from it.
    fn arrive(&mut self, graph: &G, node: Node, cost: Cost, visits: &mut Visits) -> bool;
}

/// Within a bucket nodes come out of order, so one may be expanded again at a lower cost, and a
/// search ends only when no bucket under its limit is left. With no estimate, a step is longer than
/// a bucket is wide, so each node has its final cost when its turn comes.
#[derive(Default)]
pub(super) struct Frontier {
    pub visits: Visits,
    pub queue: Queue,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.visits.clear();
        self.queue.clear();
    }

    /// Returns false if the search starts there already.
    pub fn start_at(&mut self, node: Node, estimate: Cost) -> bool {
        let visit = Visit { cost: 0, parent: node, via: FROM_NOWHERE };
        let new = self.visits.improve(node, visit);
        if new {
            self.queue.push(estimate, node);
        }
        new
    }

    /// Searches until it has ended, which it reports, or `steps` is used up.
    #[inline(never)]
    pub fn run<G: Graph, const BACKWARD: bool>(
        &mut self,
        graph: &mut G,
        purpose: &mut impl Purpose<G>,
        steps: &mut u64,
    ) -> bool {
        let (Self { visits, queue }, neighbours) = (self, graph.neighbours());
        while let Some((key, node)) = queue.pop(purpose.limit()) {
            let visit = visits.of(node);
            let Visit { cost: so_far, via, .. } = *visit;
            if via & EXPANDED != 0 || key > purpose.limit() {
                continue;
            }
            if *steps == 0 {
                queue.push(key, node);
                return false;
            }
            *steps -= 1;
            visit.via |= EXPANDED;
            if !purpose.arrive(graph, node, so_far, visits) {
                continue;
            }
            let purpose = &*purpose;
            steps_of::<BACKWARD>(
                graph,
                node,
                via,
                #[inline(always)]
                |step| {
                    let cost = so_far.saturating_add(step.cost);
                    if visits.improve(step.node, Visit { cost, parent: node, via: step.via }) {
                        let key = cost.saturating_add(purpose.estimate(neighbours, step.cell));
                        queue.push(key, step.node);
                    }
                },
            );
        }
        true
    }
}

#[inline(always)]
fn steps_of<const BACKWARD: bool>(
    graph: &mut impl Graph,
    node: Node,
    via: Via,
    visit: impl FnMut(Step),
) {
    match BACKWARD {
        true => graph.predecessors(node, via, visit),
        false => graph.successors(node, via, visit),
    }
}
