//! A search for the cheapest way to any of some goals.

use std::cmp::Reverse;

use glam::IVec3;

use super::frontier::Purpose;
use super::queue::Queue;
use super::visits::Visits;
use super::{Cost, Graph, Node, Search, in_cells};
use crate::Status;
use crate::cell::moves::{Marks, Neighbours};
use crate::cell::store::coords;
use crate::cell::{CellPath, Moves};
use crate::geom::Cell;

/// With more goals than this, to steer for the nearest takes longer than it saves.
pub(crate) const MOST_STEERED_FOR: usize = 16;
/// The steps that one end of a race takes before the lead is judged again.
const LAP: u64 = 64;
/// How many times as many laps as the other end the one that leads may run.
const MOST_LEAD: u64 = 8;

#[derive(Clone, Copy, Default)]
struct Goal {
    node: Node,
    cell: Cell,
    index: usize,
}

/// What a search for a path keeps between its turns.
#[derive(Default)]
pub(super) struct Route {
    start: Goal,
    /// Those that may be reached, by node.
    goals: Vec<Goal>,
    /// All that were asked for, if the path may be partial.
    wished: Vec<Cell>,
    found: Option<(Cost, Goal)>,
    under_way: bool,
    /// In a race a second search runs back from the goal, and the first to end gives the path.
    races: bool,
    backward: bool,
    /// The laps that each end has run, the start first.
    laps: [u64; 2],
}

struct Seeking<'a> {
    goals: &'a [Goal],
    only: Option<(Node, IVec3)>,
    marks: Option<Marks<'a>>,
    found: Option<(Cost, Goal)>,
    limit: Cost,
}

impl<'a> Seeking<'a> {
    fn new(goals: &'a [Goal], marks: Marks<'a>, found: Option<(Cost, Goal)>) -> Self {
        let only = (goals.len() == 1).then(|| (goals[0].node, coords(goals[0].cell)));
        let marks = Some(marks).filter(|marks| !marks.is_empty());
        let mut seeking = Self { goals, only, marks, found: None, limit: Cost::MAX };
        found.inspect(|&(cost, goal)| seeking.reach(cost, goal));
        seeking
    }

    /// Of several goals the first in the list wins a tie, so equally cheap routes are followed too.
    fn reach(&mut self, cost: Cost, goal: Goal) {
        if self.found.is_none_or(|(best, first)| (cost, goal.index) < (best, first.index)) {
            self.found = Some((cost, goal));
            self.limit = cost.saturating_sub(self.only.is_some().into());
        }
    }

    #[inline(never)]
    fn nearest(&self, neighbours: Neighbours, cell: Cell) -> Cost {
        let steered = if self.goals.len() > MOST_STEERED_FOR { &[] } else { self.goals };
        steered
            .iter()
            .map(|goal| neighbours.distance(coords(goal.cell) - coords(cell)))
            .min()
            .unwrap_or(0)
    }
}

impl<G: Graph> Purpose<G> for Seeking<'_> {
    #[inline(always)]
    fn estimate(&self, neighbours: Neighbours, cell: Cell) -> Cost {
        match self.only {
            Some((_, goal)) => neighbours.distance(goal - coords(cell)),
            None => self.nearest(neighbours, cell),
        }
    }

    #[inline(always)]
    fn limit(&self) -> Cost {
        self.limit
    }

    #[inline(always)]
    fn arrive(&mut self, graph: &G, node: Node, cost: Cost, _: &mut Visits) -> bool {
        if self.only.is_none_or(|(goal, _)| goal == node)
            && let Ok(at) = self.goals.binary_search_by_key(&node, |goal| goal.node)
        {
            self.reach(cost, self.goals[at]);
            return false;
        }
        self.marks.is_none_or(|marks| cost == 0 || !marks.under(graph.cell(node)).ends_move)
    }
}

impl Search {
    /// Finds the cheapest path to any of `goals`, within the budget of `moves`.
    pub fn path(
        &mut self,
        graph: &mut impl Graph,
        from: Cell,
        goals: impl IntoIterator<Item = Cell>,
        moves: &Moves,
        path: &mut CellPath,
    ) {
        self.begin(graph, from, goals, moves, path);
        self.resume(graph, moves, moves.budget, path);
    }

    /// Takes no step yet. The status is `BudgetSpent` unless the answer is known without any.
    pub fn begin<G: Graph>(
        &mut self,
        graph: &mut G,
        from: Cell,
        goals: impl IntoIterator<Item = Cell>,
        moves: &Moves,
        path: &mut CellPath,
    ) {
        let route = &mut self.route;
        route.goals.clear();
        route.wished.clear();
        (route.found, route.under_way, route.backward) = (None, false, false);
        let Some(node) = graph.node(from) else { return path.reset(Status::BadStart) };
        let start = Goal { node, cell: graph.cell(node), index: 0 };
        let (marks, mut failure) = (moves.marks(Some(start.cell)), Status::BadGoal);
        for (index, wished) in goals.into_iter().enumerate() {
            route.wished.extend(moves.partial.then_some(wished));
            let Some(node) = graph.node(wished) else { continue };
            let goal = Goal { node, cell: graph.cell(node), index };
            if !marks.under(goal.cell).pass_only {
                failure = Status::Unreachable;
                route.goals.extend(graph.may_reach(start.cell, goal.cell).then_some(goal));
            }
        }
        if route.goals.is_empty() && route.wished.is_empty() {
            return path.reset(failure);
        }
        route.goals.sort_unstable_by_key(|goal| (goal.node, goal.index));
        route.goals.dedup_by_key(|goal| goal.node);
        (route.start, route.under_way, route.laps) = (start, true, [0; 2]);
        route.races = G::RACES && route.goals.len() == 1 && !moves.partial;
        path.reset(Status::BudgetSpent);
        let estimate = Purpose::<G>::estimate(
            &Seeking::new(&route.goals, marks, None),
            graph.neighbours(),
            start.cell,
        );
        self.ahead.clear();
        self.ahead.start_at(start.node, estimate);
        if route.races {
            self.behind.clear();
            self.behind.start_at(route.goals[0].node, estimate);
        }
    }

    /// Takes up to `steps` more steps. `graph` must number its nodes as it did before.
    pub fn resume(
        &mut self,
        graph: &mut impl Graph,
        moves: &Moves,
        steps: u64,
        path: &mut CellPath,
    ) {
        let marks = moves.marks(Some(self.route.start.cell));
        if !self.route.under_way
            || !self.run(graph, marks, path.steps.saturating_add(steps), &mut path.steps)
        {
            return;
        }
        self.route.under_way = false;
        let Route { found, backward, .. } = self.route;
        let found = found.map(|(cost, goal)| (Status::Complete, cost, goal));
        let Some((status, cost, end)) = found.or_else(|| self.closest_approach(graph, marks))
        else {
            path.status = Status::Unreachable;
            return;
        };
        path.goal_index = if backward { self.route.goals[0].index } else { end.index };
        (path.status, path.cost) = (status, in_cells(cost));
        let visits = if backward { &mut self.behind.visits } else { &mut self.ahead.visits };
        let back = |&node: &Node| Some(visits.of(node).parent).filter(|&parent| parent != node);
        self.turns.clear();
        self.turns.extend(std::iter::successors(Some(end.node), back).map(|node| graph.cell(node)));
        if !backward {
            self.turns.reverse();
        }
        path.cells.push(self.route.start.cell);
        self.turns.windows(2).for_each(|pair| graph.trace(pair[0], pair[1], &mut path.cells));
        if moves.corners_only {
            path.keep_corners();
        }
    }

    /// Searches until it has ended, which it reports, or `taken` is up to `most`.
    fn run<G: Graph>(&mut self, graph: &mut G, marks: Marks, most: u64, taken: &mut u64) -> bool {
        let Self { route, ahead, behind, .. } = self;
        loop {
            let lap = if route.races { LAP - *taken % LAP } else { u64::MAX };
            let allowed = lap.min(most - *taken);
            let (mut left, start) = (allowed, [route.start]);
            let goals = if route.backward { &start[..] } else { &route.goals };
            let mut seeking = Seeking::new(goals, marks, route.found);
            let ended = match G::RACES && route.backward {
                true => behind.run::<G, true>(graph, &mut seeking, &mut left),
                false => ahead.run::<G, false>(graph, &mut seeking, &mut left),
            };
            (route.found, *taken) = (seeking.found, *taken + allowed - left);
            if ended || allowed < lap {
                return ended;
            }
            if route.found.is_none() {
                // Each ends when its queue's floor has risen to the path's cost. While the floors are
                // level, the end that is hemmed in, with the shorter queue, is the likelier to.
                let lead = |queue: &Queue| (queue.floor(), Reverse(queue.len()));
                let leader = lead(&behind.queue) > lead(&ahead.queue);
                route.laps[usize::from(route.backward)] += 1;
                let [leading, trailing] = [leader, !leader].map(|end| route.laps[usize::from(end)]);
                route.backward = leader != (leading > MOST_LEAD * trailing);
            }
        }
    }

    fn closest_approach(&self, graph: &impl Graph, marks: Marks) -> Option<(Status, Cost, Goal)> {
        let wished = Some(&self.route.wished).filter(|wished| !wished.is_empty())?;
        let visits = self.ahead.visits.all().map(|(node, cost)| (graph.cell(node), node, cost));
        let stops = visits.filter(|&(cell, ..)| !marks.under(cell).pass_only);
        let approaches = stops.flat_map(|(cell, node, cost)| {
            wished.iter().enumerate().map(move |(index, &goal)| {
                let step = coords(goal).saturating_sub(coords(cell));
                (graph.neighbours().distance(step), cost, index, cell, node)
            })
        });
        let (_, cost, index, cell, node) = approaches.min()?;
        Some((Status::Partial, cost, Goal { node, cell, index }))
    }
}
