//! A search for the cheapest way to any of some goals.

use super::frontier::Purpose;
use super::visits::Visits;
use super::{Cost, Graph, Node, Search, in_cells};
use crate::Status;
use crate::cell::moves::{Marks, Neighbours};
use crate::cell::store::coords;
use crate::cell::{CellPath, Moves};
use crate::geom::Cell;

/// With more goals than this, to steer for the nearest takes longer than it saves.
const MOST_STEERED_FOR: usize = 24;

#[derive(Clone, Copy)]
struct Goal {
    node: Node,
    cell: Cell,
    index: usize,
}

/// What a search for a path keeps between its turns.
#[derive(Default)]
pub(super) struct Route {
    start: Cell,
    /// Those that may be reached, by node.
    goals: Vec<Goal>,
    /// All that were asked for, if the path may be partial.
    wished: Vec<Cell>,
    found: Option<(Cost, Goal)>,
    under_way: bool,
}

struct Seeking<'a> {
    goals: &'a [Goal],
    neighbours: Neighbours,
    marks: Marks<'a>,
    found: &'a mut Option<(Cost, Goal)>,
    limit: Cost,
}

impl Seeking<'_> {
    /// Of several goals the first in the list wins a tie, so equally cheap routes are followed too.
    fn limit_after(found: Option<(Cost, Goal)>, goals: usize) -> Cost {
        found.map_or(Cost::MAX, |(cost, _)| cost.saturating_sub((goals == 1).into()))
    }
}

impl<G: Graph> Purpose<G> for Seeking<'_> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> Cost {
        let distance = |goal: &Goal| self.neighbours.distance(coords(goal.cell) - coords(cell));
        match self.goals {
            [goal] => distance(goal),
            goals if goals.len() > MOST_STEERED_FOR => 0,
            goals => goals.iter().map(distance).min().unwrap_or(0),
        }
    }

    #[inline(always)]
    fn limit(&self) -> Cost {
        self.limit
    }

    #[inline(always)]
    fn arrive(&mut self, graph: &G, node: Node, _: Cost, visits: &mut Visits) -> bool {
        if let Ok(at) = self.goals.binary_search_by_key(&node, |goal| goal.node) {
            let (cost, goal) = (visits.of(node).cost, self.goals[at]);
            if self.found.is_none_or(|(best, first)| (cost, goal.index) < (best, first.index)) {
                *self.found = Some((cost, goal));
                self.limit = Self::limit_after(*self.found, self.goals.len());
            }
            return false;
        }
        self.marks.is_empty()
            || visits.of(node).cost == 0
            || !self.marks.under(graph.cell(node)).ends_move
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
    pub fn begin(
        &mut self,
        graph: &mut impl Graph,
        from: Cell,
        goals: impl IntoIterator<Item = Cell>,
        moves: &Moves,
        path: &mut CellPath,
    ) {
        let route = &mut self.route;
        route.goals.clear();
        route.wished.clear();
        (route.found, route.under_way) = (None, false);
        let Some(start) = graph.node(from) else { return path.reset(Status::BadStart) };
        route.start = graph.cell(start);
        let (marks, mut failure) = (moves.marks(Some(route.start)), Status::BadGoal);
        for (index, wished) in goals.into_iter().enumerate() {
            route.wished.extend(moves.partial.then_some(wished));
            let Some(node) = graph.node(wished) else { continue };
            let cell = graph.cell(node);
            if !marks.under(cell).pass_only {
                failure = Status::Unreachable;
                route.goals.extend(graph.may_reach(route.start, cell).then_some(Goal {
                    node,
                    cell,
                    index,
                }));
            }
        }
        if route.goals.is_empty() && route.wished.is_empty() {
            return path.reset(failure);
        }
        route.goals.sort_unstable_by_key(|goal| (goal.node, goal.index));
        route.goals.dedup_by_key(|goal| goal.node);
        route.under_way = true;
        path.reset(Status::BudgetSpent);
        self.ahead.clear();
        self.ahead.start_at(start, 0);
    }

    /// Takes up to `steps` more steps. `graph` must number its nodes as it did before.
    pub fn resume(
        &mut self,
        graph: &mut impl Graph,
        moves: &Moves,
        steps: u64,
        path: &mut CellPath,
    ) {
        let Route { start, goals, found, under_way: true, .. } = &mut self.route else { return };
        let (marks, limit) = (moves.marks(Some(*start)), Seeking::limit_after(*found, goals.len()));
        let mut seeking = Seeking { goals, neighbours: graph.neighbours(), marks, found, limit };
        let mut left = steps;
        let ended = self.ahead.run::<_, false>(graph, &mut seeking, &mut left);
        path.steps += steps - left;
        if !ended {
            return;
        }
        self.route.under_way = false;
        let found = self.route.found.map(|(cost, goal)| (Status::Complete, cost, goal));
        let Some((status, cost, goal)) = found.or_else(|| self.closest_approach(graph, marks))
        else {
            path.status = Status::Unreachable;
            return;
        };
        (path.status, path.cost, path.goal_index) = (status, in_cells(cost), goal.index);
        self.turns.clear();
        let visits = &mut self.ahead.visits;
        let back = |&node: &Node| Some(visits.of(node).parent).filter(|&parent| parent != node);
        self.turns
            .extend(std::iter::successors(Some(goal.node), back).map(|node| graph.cell(node)));
        path.cells.push(self.route.start);
        self.turns.windows(2).rev().for_each(|pair| graph.trace(pair[1], pair[0], &mut path.cells));
        if moves.corners_only {
            path.keep_corners();
        }
    }

    fn closest_approach(&self, graph: &impl Graph, marks: Marks) -> Option<(Status, Cost, Goal)> {
        let wished = Some(&self.route.wished).filter(|wished| !wished.is_empty())?;
        let visits = self.ahead.visits.all().map(|(node, cost)| (graph.cell(node), node, cost));
        let approaches = visits.filter(|&(cell, ..)| !marks.under(cell).pass_only).flat_map(
            |(cell, node, cost)| {
                wished.iter().enumerate().map(move |(index, &goal)| {
                    let step = coords(goal).saturating_sub(coords(cell));
                    (graph.neighbours().distance(step), cost, index, cell, node)
                })
            },
        );
        let (_, cost, index, cell, node) = approaches.min()?;
        Some((Status::Partial, cost, Goal { node, cell, index }))
    }
}
