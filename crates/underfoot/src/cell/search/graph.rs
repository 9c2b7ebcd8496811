//! What the search asks of the ground under it.

use crate::cell::moves::Neighbours;
use crate::geom::Cell;

/// A place where the unit can stand. The search keeps 16 bytes for each run of 64 numbers up to the
/// highest, and 1 kB for each run that it touches, so a graph should number places near each other
/// together, from 0 up. No answer depends on the numbers, so they may be handed out on first use.
pub(crate) type Node = u32;

/// Cost in fixed point, so that sums are exact and equal routes tie.
pub(crate) type Cost = u64;

/// The length of a move along 0, 1, 2 and 3 axes at once.
pub(crate) const LENGTHS: [Cost; 4] = [0, 1 << 24, 23_726_566, 29_058_991];

/// The cost of a move of this length into a cell that costs `rate`, which is at least 1.
#[inline]
pub(crate) fn price(length: Cost, rate: f32) -> Cost {
    (length as i64 as f64 * f64::from(rate)) as i64 as Cost
}

#[inline]
pub(crate) fn in_cells(cost: Cost) -> f64 {
    cost as f64 / LENGTHS[1] as f64
}

/// One way on from a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub node: Node,
    pub cell: Cell,
    /// At least `LENGTHS[1]`.
    pub cost: Cost,
    pub via: Via,
}

/// A graph's own note, below 2^31, of how a node was entered. It is handed back when that node is
/// expanded, so that the graph can leave out moves that another route makes as cheaply.
pub(crate) type Via = u32;

/// The `via` of a node that the search starts from.
pub(crate) const FROM_NOWHERE: Via = 255;

/// Where one unit can stand and move under one [`Moves`](crate::cell::Moves).
///
/// A graph applies the neighbours, corner cutting and footprint, and the `blocked` and `cost` of
/// `Moves::marks(start).under(cell)`. [`Search`](super::Search) applies the rest: cells that end a
/// move or cannot be stopped on, the budget, partial paths and corners. Steps must be given in an
/// order that depends only on the cells, because it breaks ties: the last is tried first.
pub(crate) trait Graph {
    /// Whether to search from both ends. It pays where one end can be far cheaper than the other,
    /// as in flight, where a search toward a sheltered goal floods the open space before it.
    const RACES: bool = false;

    /// The node at a caller's cell, if the unit can stand there.
    fn node(&mut self, cell: Cell) -> Option<Node>;

    /// The cell of a node that this graph gave.
    fn cell(&self, node: Node) -> Cell;

    /// Visits the moves out of `node`.
    fn successors(&mut self, node: Node, via: Via, visit: impl FnMut(Step));

    /// Visits the moves into `node`. Each step names the cell that the move leaves, and has the
    /// cost of entering `node` from there. Fields use it.
    fn predecessors(&mut self, node: Node, via: Via, visit: impl FnMut(Step));

    /// The search steers by the `distance` of these neighbours, so no step may cost less than that.
    /// Only that of `Fly` counts height.
    fn neighbours(&self) -> Neighbours;

    /// False only if there is surely no route. It must not depend on what is cached.
    fn may_reach(&mut self, _from: Cell, _to: Cell) -> bool {
        true
    }

    /// Adds the cells of one step to a path, after `from` and up to `to`.
    fn trace(&self, _from: Cell, to: Cell, cells: &mut Vec<Cell>) {
        cells.push(to);
    }
}
