//! A path search that is spread over frames.

use super::Scratch;
use crate::Vec3;
use crate::error::Result;
use crate::ground::Ground;
use crate::path::{Goal, Path, Status, Walk};

/// A search under way, from [`Space::begin_path`](crate::Space::begin_path). However its steps are
/// divided, it finds the path that one call would. Dropping it cancels it.
pub struct PathSearch {
    ground: Ground,
    walk: Walk,
    scratch: Scratch,
    path: Path,
}

impl PathSearch {
    pub(super) fn begin(ground: &Ground, from: Vec3, goal: Goal, walk: &Walk) -> Result<Self> {
        let (mut scratch, mut path) = (Scratch::new(), Path::default());
        let (views, tools) = scratch.0.get_mut();
        let mut walker = views.walker(ground, walk)?;
        tools.search.begin(&mut walker, from, goal, &mut path)?;
        Ok(Self { ground: ground.clone(), walk: walk.clone(), scratch, path })
    }

    /// Takes up to `steps` more steps, whatever the walk's own budget. The status is
    /// [`Status::BudgetSpent`] until the search has ended.
    pub fn resume(&mut self, steps: u64) -> Status {
        let (views, tools) = self.scratch.0.get_mut();
        tools.search.run(&mut views.resume(&self.ground, &self.walk), steps, &mut self.path);
        self.path.status()
    }

    /// The result so far, which has no points until the search has ended.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The result so far, ending the search.
    pub fn into_path(self) -> Path {
        self.path
    }
}

impl std::fmt::Debug for PathSearch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PathSearch").field("path", &self.path).finish_non_exhaustive()
    }
}
