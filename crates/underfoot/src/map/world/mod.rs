//! A map together with the world and the cell grid that are made from it.

mod cells;
mod convert;
mod edit;
mod prices;
mod props;
mod solids;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub use cells::Footing;
pub use edit::MapEdit;

use self::prices::Prices;
use super::{Instance, InstanceId, Map, MapCell};
use crate::cell::CellGrid;
use crate::error::Result;
use crate::prop::Hit;
use crate::query::{Asker, Sealed};
use crate::{Body, Changes, Effort, Reader, Snapshot, Space, World, WorldBuilder};

/// A map that answers every query of a [`World`], and keeps its instances, that world and a cell
/// grid in step through edits. It derefs to its latest [`MapSnapshot`].
pub struct MapWorld<T> {
    now: MapSnapshot<T>,
    world: World,
}

/// A [`MapWorld`] as it was at one moment. It never changes, and a clone is cheap.
#[derive(Clone)]
pub struct MapSnapshot<T> {
    map: Arc<Map<T>>,
    world: Snapshot,
    cells: CellGrid,
    footing: Footing,
    prices: Arc<Prices>,
}

impl<T: MapCell> MapWorld<T> {
    /// Bakes a map with the default settings.
    ///
    /// # Errors
    /// As for [`Map::to_world`].
    pub fn new(map: Map<T>) -> Result<Self> {
        Self::with(map, World::builder(), Footing::default(), Effort::new())
    }

    /// Bakes a map [into a builder](Map::add_to), and makes its [cell grid](Map::cell_grid).
    ///
    /// # Errors
    /// As for [`Map::to_world`] and [`Map::cell_grid`], or the bake was cancelled.
    pub fn with(
        map: Map<T>,
        builder: WorldBuilder,
        footing: Footing,
        effort: Effort,
    ) -> Result<Self> {
        let cells = map.cell_grid(&footing)?;
        let (builder, prices) = map.priced_into(builder)?;
        let world = builder.build_with(effort)?;
        let (map, prices) = (Arc::new(map), Arc::new(prices));
        Ok(Self {
            now: MapSnapshot { map, world: world.snapshot(), cells, footing, prices },
            world,
        })
    }

    /// All of it as it is now.
    pub fn snapshot(&self) -> MapSnapshot<T> {
        self.now.clone()
    }

    /// Goes back to a snapshot: instances, heights, paths, sight and all. See [`World::restore`].
    pub fn restore(&mut self, snapshot: &MapSnapshot<T>) {
        self.world.restore(&snapshot.world);
        self.now = MapSnapshot { world: self.world.snapshot(), ..snapshot.clone() };
    }

    /// Applies an edit whole, or not at all. Only what is near the changed cells is worked out again.
    ///
    /// # Errors
    /// As for [`World::edit`] and [`Map::props`].
    pub fn edit<R>(
        &mut self,
        edit: impl FnOnce(&mut MapEdit<'_, T>) -> Result<R>,
    ) -> Result<Changes> {
        self.edit_with(Effort::new(), edit)
    }

    /// [`edit`](Self::edit) in parallel, with progress or open to cancelling.
    ///
    /// # Errors
    /// As for [`edit`](Self::edit), or it was cancelled.
    pub fn edit_with<R>(
        &mut self,
        effort: Effort,
        edit: impl FnOnce(&mut MapEdit<'_, T>) -> Result<R>,
    ) -> Result<Changes> {
        let mut next = None;
        let changes = self.world.edit_with(effort, |world| {
            let mut draft = MapEdit::on(&self.now, world);
            edit(&mut draft)?;
            draft.commit().map(|done| next = Some(done))
        })?;
        self.now = next.unwrap_or_else(|| self.snapshot());
        self.now.world = self.world.snapshot();
        Ok(changes)
    }

    /// [Removes one instance](Map::remove), as an edit of its own.
    ///
    /// # Errors
    /// As for [`Map::remove`] and [`Self::edit`].
    pub fn remove(&mut self, id: InstanceId) -> Result<Changes> {
        self.edit(|edit| edit.remove(id))
    }

    /// See [`World::prepare`].
    ///
    /// # Errors
    /// As for [`World::prepare`].
    pub fn prepare(&mut self, body: &Body) -> Result<()> {
        self.prepare_with(body, Effort::new())
    }

    /// See [`World::prepare_with`].
    ///
    /// # Errors
    /// As for [`World::prepare_with`].
    pub fn prepare_with(&mut self, body: &Body, effort: Effort) -> Result<()> {
        self.world.prepare_with(body, effort)?;
        self.now.world = self.world.snapshot();
        Ok(())
    }

    /// A handle through which other threads get the latest version of the world.
    pub fn reader(&self) -> Reader {
        self.world.reader()
    }

    /// The world alone.
    pub fn into_world(self) -> World {
        self.world
    }
}

impl<T: MapCell> MapSnapshot<T> {
    /// The layers and their instances, to look up and to draw.
    pub fn map(&self) -> &Map<T> {
        &self.map
    }

    /// The world, to save or to look into. [`Space`]'s queries can be put to `self`.
    pub fn world(&self) -> &Snapshot {
        &self.world
    }

    /// The map's [cell grid](Map::cell_grid). It knows nothing of other props in the world.
    pub fn cells(&self) -> &CellGrid {
        &self.cells
    }

    /// The instance that a ray hit, unless it hit something else.
    pub fn instance_hit(&self, hit: &Hit) -> Option<Instance<'_, T>> {
        self.map.instance_hit(&self.world, hit)
    }

    /// A map and world of their own that start from here, and cost only what comes to differ.
    pub fn fork(&self) -> MapWorld<T> {
        MapWorld { now: self.clone(), world: self.world.fork() }
    }
}

impl<T> Deref for MapWorld<T> {
    type Target = MapSnapshot<T>;

    fn deref(&self) -> &MapSnapshot<T> {
        &self.now
    }
}

impl<T> Sealed for MapSnapshot<T> {
    #[inline]
    fn asker(&self) -> Asker<'_> {
        self.world.asker()
    }
}

impl<T> Sealed for MapWorld<T> {
    #[inline]
    fn asker(&self) -> Asker<'_> {
        self.world.asker()
    }
}

impl<T> Space for MapSnapshot<T> {}

impl<T> Space for MapWorld<T> {}

impl<T> fmt::Debug for MapSnapshot<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapSnapshot")
            .field("map", &self.map)
            .field("world", &self.world)
            .finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for MapWorld<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MapWorld").field(&self.now).finish()
    }
}
