//! The world: one writer, any number of readers, and a saved form.

mod builder;
mod changes;
mod edit;
mod file;
mod links;
mod sectors;
mod snapshot;

use std::ops::Deref;
use std::sync::Arc;

use arc_swap::ArcSwap;

pub use builder::WorldBuilder;
pub use changes::Changes;
pub use edit::Edit;
pub(crate) use file::signed;
pub use snapshot::Snapshot;

use self::snapshot::State;
use crate::Effort;
use crate::error::{Result, ensure};
use crate::ground::Body;
use crate::ground::imported::Kind;
use crate::query::{Asker, Sealed, Space};

/// A level that can be edited, and asked through [`Space`].
///
/// Each edit publishes a new immutable [`Snapshot`] that shares all that the edit left alone. A
/// world derefs to its latest snapshot.
pub struct World {
    now: Snapshot,
    published: Arc<ArcSwap<State>>,
}

impl World {
    /// An empty world with the default settings.
    pub fn new() -> Self {
        Self::builder().build().expect("the default settings are valid")
    }

    /// Gathers a level and its settings, to bake in one go.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    /// The world as it is now. It is cheap, can go to any thread and never changes.
    pub fn snapshot(&self) -> Snapshot {
        self.now.clone()
    }

    /// A handle through which other threads get the latest snapshot without waiting for an edit.
    pub fn reader(&self) -> Reader {
        Reader(self.published.clone())
    }

    /// Applies an edit whole, or not at all if `edit` or the bake that follows returns an error.
    /// Only the columns that it touched are baked again.
    ///
    /// # Errors
    /// Whatever `edit` returns, or as for [`Self::commit`].
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Edit) -> Result<T>) -> Result<Changes> {
        self.edit_with(Effort::new(), edit)
    }

    /// [`edit`](Self::edit) in parallel, with progress or open to cancelling.
    ///
    /// # Errors
    /// As for [`Self::edit`], or it was cancelled.
    pub fn edit_with<T>(
        &mut self,
        effort: Effort,
        edit: impl FnOnce(&mut Edit) -> Result<T>,
    ) -> Result<Changes> {
        let mut draft = self.begin_edit();
        edit(&mut draft)?;
        self.commit_with(draft, effort)
    }

    /// Starts an edit that is gathered over several calls, where a closure does not suit. Nobody
    /// sees it until it is [committed](Self::commit), and dropping it abandons it.
    pub fn begin_edit(&self) -> Edit {
        Edit::on(&self.now)
    }

    /// Applies an edit from [`begin_edit`](Self::begin_edit) whole, or not at all. It is refused if
    /// the world has been edited or prepared since then.
    ///
    /// # Errors
    /// The edit began on another version, changed the voxels' block size or origin, put something
    /// too far from the origin, or would pass the memory limit.
    pub fn commit(&mut self, edit: Edit) -> Result<Changes> {
        self.commit_with(edit, Effort::new())
    }

    /// [`commit`](Self::commit) in parallel, with progress or open to cancelling.
    ///
    /// # Errors
    /// As for [`Self::commit`], or it was cancelled.
    pub fn commit_with(&mut self, edit: Edit, effort: Effort) -> Result<Changes> {
        ensure!(
            Arc::ptr_eq(&edit.before.0, &self.now.0),
            InvalidInput,
            "the world has changed since this edit began, or it began on another world"
        );
        let changes = edit.commit(effort)?;
        self.publish(changes.snapshot().clone());
        Ok(changes)
    }

    /// Goes back to an earlier snapshot, or on to a fork's. It counts as an edit: readers see it, the
    /// version goes up, and ids that were given out since are not given out again.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let (now, then) = (&self.now.0, State::clone(&snapshot.0));
        let (version, next_id) = (now.version + 1, now.next_id.max(then.next_id));
        self.publish(Snapshot(Arc::new(State { version, next_id, ..then })));
    }

    /// Derives a body's regions and links everywhere and keeps them, outside the cache's budget, through all
    /// later edits. No query then pays for deriving, and "unreachable" is a look-up. Answers do not
    /// change, except that a search that would have spent its budget may know that it cannot succeed.
    ///
    /// # Errors
    /// The body is [unusable](Space#errors).
    pub fn prepare(&mut self, body: &Body) -> Result<()> {
        self.prepare_with(body, Effort::new())
    }

    /// [`prepare`](Self::prepare) in parallel, with progress or open to cancelling.
    ///
    /// # Errors
    /// As for [`Self::prepare`], or it was cancelled.
    pub fn prepare_with(&mut self, body: &Body, mut effort: Effort) -> Result<()> {
        let mut state = State::clone(&self.now.0);
        let prepared = state.ground.whole(body, &mut effort)?;
        state.ground.set_prepared(prepared.fit, Some(prepared));
        links::prepare_links(&mut state.ground, &self.now.0.ground, body, &mut effort)?;
        Asker::new(&state.ground).prepare_blocks(body, &mut effort)?;
        self.publish(Snapshot(Arc::new(state)));
        Ok(())
    }

    /// Stops keeping a body prepared, and any that differ from it only in abilities or flags.
    ///
    /// # Errors
    /// The body is [unusable](Space#errors).
    pub fn unprepare(&mut self, body: &Body) -> Result<()> {
        let mut state = State::clone(&self.now.0);
        let fit = body.fit(&state.ground.lattice)?;
        state.ground.set_prepared(fit, None);
        state.ground.links.prepared.retain(|((own, _), _)| *own != fit);
        state.ground.start_shelf();
        state.ground.inherit_links(&self.now.0.ground, &[]);
        self.publish(Snapshot(Arc::new(state)));
        Ok(())
    }

    /// Builds now what each mesh would otherwise build when the first ray or sight line meets it.
    pub fn prepare_rays(&self) {
        for source in
            self.now.0.ground.imported.all().into_iter().filter_map(|sector| sector.source.as_ref())
        {
            match (source.solids(), &source.kind) {
                (Some(solids), _) => solids.prepare_rays(),
                (None, Kind::Navmesh(polygons)) => polygons.mesh.prepare_rays(),
                _ => {}
            }
        }
        self.now.0.ground.solids.prepare_rays();
    }

    fn publish(&mut self, snapshot: Snapshot) {
        self.published.store(snapshot.0.clone());
        self.now = snapshot;
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Snapshot> for World {
    fn from(now: Snapshot) -> Self {
        Self { published: Arc::new(ArcSwap::new(now.0.clone())), now }
    }
}

impl Deref for World {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        &self.now
    }
}

impl Sealed for World {
    #[inline]
    fn asker(&self) -> Asker<'_> {
        self.now.asker()
    }
}

impl Space for World {}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("World").field(&self.now).finish()
    }
}

/// Gives any thread a [`World`]'s latest snapshot, and never waits for its writer.
#[derive(Clone)]
pub struct Reader(Arc<ArcSwap<State>>);

impl Reader {
    /// The world as its last edit left it.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.0.load_full())
    }
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Reader").field(&self.snapshot()).finish()
    }
}
