//! A layer while it is being painted.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::map::problem::Warnings;
use crate::map::{Grid, Landmarks, Problem, Span};

/// What it costs to lay out one stamp or keep one record, in cells painted.
pub(super) const STEP: u64 = 16;

/// What the layers of one build have in common.
pub(in crate::map) struct Shared {
    pub warnings: Warnings,
    /// Whether this is only a rehearsal, which lays stamps out and counts their work, but paints nothing.
    pub rehearsing: bool,
    limit: u64,
    spent: u64,
}

impl Shared {
    pub fn new(cells: u64, limit: Option<u64>) -> Self {
        Self {
            warnings: Warnings::default(),
            rehearsing: false,
            limit: limit.unwrap_or((1 << 27) + 16 * cells),
            spent: 0,
        }
    }

    pub fn is_overdrawn(&self) -> bool {
        self.spent > self.limit
    }

    /// Pays in advance for some work, and says whether it may be done. Once refused, all is.
    #[inline]
    pub(super) fn afford(&mut self, work: u64) -> bool {
        self.spent = self.spent.saturating_add(work);
        self.spent <= self.limit
    }

    #[inline]
    pub(super) fn spend(&mut self, work: u64) -> Result<(), Problem> {
        if self.afford(work) {
            return Ok(());
        }
        let limit = self.limit;
        let message = format!("painting it is more work than the limit of {limit} cells");
        Err(Problem::new("too-large", message))
    }
}

/// A cell that a style set on its own. Only such a cell can be traced back to its source.
#[derive(Clone, Copy)]
pub(in crate::map) struct Spot {
    pub cell: [i32; 2],
    pub span: Span,
    pub source: Option<u32>,
}

pub(in crate::map) struct Painted<T> {
    pub grid: Grid<T>,
    pub landmarks: Landmarks,
    pub spots: Vec<Spot>,
}

pub(super) struct Sheet<'a, T> {
    pub painted: Painted<T>,
    pub shared: &'a mut Shared,
    pub span_of: fn(&T) -> Span,
    pub names: FxHashSet<Arc<str>>,
}
