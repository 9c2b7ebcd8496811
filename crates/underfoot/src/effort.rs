//! How a long job runs: on which threads, and who hears of its progress.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::error::{Result, ensure};

/// How far a job has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Tiles, sectors or items of a batch, finished.
    pub done: usize,
    /// How many there are in all.
    pub total: usize,
}

type Listener<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

/// Threads, progress and cancelling for a bake, a large edit, preparing a body or a batch of
/// queries. The default runs on the caller's thread and tells nobody. The result never depends on it.
#[derive(Default)]
pub struct Effort<'a> {
    parallel: bool,
    listener: Option<Listener<'a>>,
}

impl<'a> Effort<'a> {
    /// Tiles between two reports.
    pub(crate) const BATCH: usize = 128;

    /// Runs on the caller's thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spreads the work over the current `rayon` thread pool, which has one thread a core unless
    /// the program chose otherwise.
    #[must_use]
    pub fn parallel(self) -> Self {
        Self { parallel: true, ..self }
    }

    /// Calls `listener` now and then, on the caller's thread. If it breaks, the job ends with
    /// [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled) and changes nothing.
    #[must_use]
    pub fn on_progress(self, listener: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    #[doc(hidden)]
    pub fn is_parallel(&self) -> bool {
        self.parallel
    }

    #[doc(hidden)]
    pub fn report(&mut self, done: usize, total: usize) -> Result<()> {
        let flow = self.listener.as_mut().map(|listener| listener(Progress { done, total }));
        ensure!(
            flow != Some(ControlFlow::Break(())),
            Cancelled,
            "cancelled after {done} of {total}"
        );
        Ok(())
    }

    pub(crate) fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> R + Sync + Send,
    ) -> Vec<R> {
        if self.parallel && items.len() > 1 {
            items.par_iter().map(work).collect()
        } else {
            items.iter().map(work).collect()
        }
    }
}

impl std::fmt::Debug for Effort<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Effort").field("parallel", &self.parallel).finish_non_exhaustive()
    }
}
