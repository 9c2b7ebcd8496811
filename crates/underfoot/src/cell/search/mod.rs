//! The one search over cells. It serves paths, ranges and fields on any [`Graph`].

mod flood;
mod frontier;
mod graph;
mod queue;
mod route;
mod visits;

use std::cell::RefCell;

use self::frontier::Frontier;
pub(crate) use self::graph::{
    Cost, FROM_NOWHERE, Graph, LENGTHS, Node, Step, Via, in_cells, price,
};
pub(crate) use self::route::MOST_STEERED_FOR;
use self::route::Route;
use crate::geom::Cell;

/// The memory of a search. Call `Moves::check` first, then `path`, `range` or `field`; or `begin`
/// and `resume` on one that is kept for the purpose.
#[derive(Default)]
pub(crate) struct Search {
    ahead: Frontier,
    behind: Frontier,
    route: Route,
    /// The cells of a path's nodes.
    turns: Vec<Cell>,
}

impl Search {
    /// Works in this thread's own search, which allocates nothing once it has grown.
    #[inline]
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static OWN: RefCell<Search> = RefCell::default();
        }
        OWN.with_borrow_mut(work)
    }
}
