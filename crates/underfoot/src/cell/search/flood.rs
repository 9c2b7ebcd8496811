//! Searches with no goal, which record all that they reach.

use super::frontier::Purpose;
use super::visits::Visits;
use super::{Cost, Graph, LENGTHS, Node, Search, in_cells};
use crate::Status;
use crate::cell::moves::{Marks, Neighbours};
use crate::cell::tree::{Branch, Tree};
use crate::cell::{CellField, CellRange, Moves};
use crate::error::{Result, ensure};
use crate::geom::Cell;

struct Flooding<'a> {
    marks: Marks<'a>,
    limit: Cost,
    tree: &'a mut Tree,
}

impl<G: Graph> Purpose<G> for Flooding<'_> {
    #[inline(always)]
    fn estimate(&self, _: Neighbours, _: Cell) -> Cost {
        0
    }

    #[inline(always)]
    fn limit(&self) -> Cost {
        self.limit
    }

    /// A node's cost is now final, so its `parent` is free to hold its own place in the tree.
    #[inline(always)]
    fn arrive(&mut self, graph: &G, node: Node, cost: Cost, visits: &mut Visits) -> bool {
        if cost == 0 {
            return true;
        }
        let cell = graph.cell(node);
        let parent = std::mem::replace(&mut visits.of(node).parent, self.tree.cells.len() as u32);
        let parent = visits.of(parent).parent;
        let root = self.tree.branches[parent as usize].root;
        self.tree.push(cell, Branch { cost: in_cells(cost) as f32, parent, root });
        !self.marks.under(cell).ends_move
    }
}

/// It forgives the rounding of `f32`, so that three moves of 1.1 fit in 3.3.
fn limit_of(max_cost: f32) -> Result<Cost> {
    ensure!(max_cost >= 0.0, InvalidInput, "the highest cost is {max_cost}, but must be 0 or more");
    Ok((f64::from(max_cost) * (1.0 + 2.0 * f64::from(f32::EPSILON)) * LENGTHS[1] as f64) as Cost)
}

impl Search {
    /// Finds every cell that the unit can get to for at most `max_cost`.
    pub fn range(
        &mut self,
        graph: &mut impl Graph,
        from: Cell,
        max_cost: f32,
        moves: &Moves,
        range: &mut CellRange,
    ) -> Result<()> {
        let limit = limit_of(max_cost)?;
        self.plant(graph, [from], &mut range.tree, Status::BadStart);
        let marks = moves.marks(range.tree.cells.first().copied());
        self.flood::<_, false>(graph, moves, Flooding { marks, limit, tree: &mut range.tree });
        range.list_stops(|cell| !marks.under(cell).pass_only);
        Ok(())
    }

    /// Finds the cheapest way to a source from every cell that has one for at most `max_cost`.
    pub fn field(
        &mut self,
        graph: &mut impl Graph,
        sources: impl IntoIterator<Item = Cell>,
        max_cost: f32,
        moves: &Moves,
        field: &mut CellField,
    ) -> Result<()> {
        let (marks, limit) = (moves.marks(None), limit_of(max_cost)?);
        self.plant(graph, sources, &mut field.0, Status::BadGoal);
        self.flood::<_, true>(graph, moves, Flooding { marks, limit, tree: &mut field.0 });
        Ok(())
    }

    fn plant(
        &mut self,
        graph: &mut impl Graph,
        roots: impl IntoIterator<Item = Cell>,
        tree: &mut Tree,
        without_roots: Status,
    ) {
        self.ahead.clear();
        tree.reset(without_roots);
        for (root, cell) in (0..).zip(roots) {
            if let Some(node) = graph.node(cell)
                && self.ahead.start_at(node, 0)
            {
                let parent = tree.cells.len() as u32;
                self.ahead.visits.of(node).parent = parent;
                tree.push(graph.cell(node), Branch { cost: 0.0, parent, root });
            }
        }
    }

    fn flood<G: Graph, const BACKWARD: bool>(
        &mut self,
        graph: &mut G,
        moves: &Moves,
        mut flooding: Flooding,
    ) {
        flooding.tree.corners_only = moves.corners_only;
        if !flooding.tree.cells.is_empty() {
            let ended = self.ahead.run::<G, BACKWARD>(graph, &mut flooding, &mut { moves.budget });
            flooding.tree.status = if ended { Status::Complete } else { Status::BudgetSpent };
        }
    }
}
