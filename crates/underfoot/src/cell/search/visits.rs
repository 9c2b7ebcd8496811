//! What a search knows of each node, in pages that are handed out as it gets there.

use super::{Cost, Node, Via};
use crate::cell::store::ones;

#[derive(Clone, Copy, Default)]
pub(super) struct Visit {
    pub cost: Cost,
    /// Its own node, for a start.
    pub parent: Node,
    /// With [`EXPANDED`] set once the node has been, at this cost.
    pub via: Via,
}

pub(super) const EXPANDED: Via = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Page {
    seen: u64,
    first: usize,
}

/// Pages are never wiped: `seen` says which of their visits count. So every search works in the
/// same few, which stay in the processor's cache.
#[derive(Default)]
pub(super) struct Visits {
    pages: Vec<Page>,
    used: Vec<u32>,
    visits: Vec<Visit>,
}

impl Visits {
    pub fn clear(&mut self) {
        self.used.drain(..).for_each(|page| self.pages[page as usize].seen = 0);
    }

    /// The visit of a node that has had one.
    #[inline(always)]
    pub fn of(&mut self, node: Node) -> &mut Visit {
        &mut self.visits[self.pages[node as usize / 64].first + node as usize % 64]
    }

    /// Records a visit if it is the node's first or cheapest.
    #[inline(always)]
    pub fn improve(&mut self, node: Node, visit: Visit) -> bool {
        let page = match self.pages.get_mut(node as usize / 64) {
            Some(page) if page.seen != 0 => page,
            _ => {
                self.open_page(node as usize / 64);
                &mut self.pages[node as usize / 64]
            }
        };
        let (known, bit) = (&mut self.visits[page.first + node as usize % 64], 1 << (node % 64));
        if page.seen & bit != 0 && known.cost <= visit.cost {
            return false;
        }
        page.seen |= bit;
        *known = visit;
        true
    }

    #[inline(never)]
    fn open_page(&mut self, page: usize) {
        if page >= self.pages.len() {
            self.pages.resize(page + 1, Page::default());
        }
        let first = self.used.len() * 64;
        if first == self.visits.len() {
            self.visits.resize(first + 64, Visit::default());
        }
        self.pages[page].first = first;
        self.used.push(page as u32);
    }

    /// Every node that has had a visit, with its cost.
    pub fn all(&self) -> impl Iterator<Item = (Node, Cost)> {
        self.used.iter().flat_map(move |&index| {
            let Page { seen, first } = self.pages[index as usize];
            ones(seen).map(move |at| (index * 64 + at as u32, self.visits[first + at].cost))
        })
    }
}
