//! Handing the latest grid to other threads.

use std::sync::Arc;

use arc_swap::ArcSwap;

use super::CellGrid;
use crate::error::Result;

/// The one writer of a grid that other threads search. They never wait for it, and never see half
/// of an edit.
///
/// ```
/// use underfoot::cell::{CellGrid, CellPublisher};
///
/// let mut publisher = CellPublisher::new(CellGrid::new([64, 1, 64])?);
/// let reader = publisher.reader();
/// let before = reader.snapshot();
/// publisher.edit(|grid| grid.fill_cost([0, 0], [9, 9], 4.0))?;
/// assert_eq!((before.cost(5, 5), reader.snapshot().cost(5, 5)), (1.0, 4.0));
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Debug)]
pub struct CellPublisher(CellReader);

impl CellPublisher {
    /// Publishes a first version.
    pub fn new(grid: CellGrid) -> Self {
        Self(CellReader(Arc::new(ArcSwap::from_pointee(grid))))
    }

    /// A handle from which any thread can take the latest version.
    pub fn reader(&self) -> CellReader {
        self.0.clone()
    }

    /// The grid as its last edit left it.
    pub fn snapshot(&self) -> CellGrid {
        self.0.snapshot()
    }

    /// Makes some changes and publishes them all at once.
    ///
    /// # Errors
    /// Whatever `change` returns, in which case nothing is published.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut CellGrid) -> Result<T>) -> Result<T> {
        let mut grid = self.snapshot();
        let result = change(&mut grid)?;
        self.0.0.store(Arc::new(grid));
        Ok(result)
    }
}

/// The latest version of a [`CellPublisher`]'s grid, for any thread.
#[derive(Clone, Debug)]
pub struct CellReader(Arc<ArcSwap<CellGrid>>);

impl CellReader {
    /// The grid as its last edit left it. Later edits do not change it.
    pub fn snapshot(&self) -> CellGrid {
        CellGrid::clone(&self.0.load())
    }
}
