//! A world with the writes that it has not yet been given.

use underfoot::cell::CellGrid;
use underfoot::map::{InstanceId, Map, MapSnapshot, MapWorld, Piece};
use underfoot::voxel::VoxelGrid;
use underfoot::{Body, Changes, Edit, Effort, Error, ErrorKind, Result, Snapshot, World};

use crate::bridge::{Shared, share};

/// A world at one commit, with the map that it was made from.
#[derive(Clone)]
pub struct Version {
    pub world: Snapshot,
    pub map: Option<MapSnapshot<Piece>>,
}

pub struct Commit {
    pub changes: Changes,
    pub after: Version,
}

/// A piece to put down, or with none an instance to take away.
type MapWrite = (InstanceId, Option<Piece>);

pub struct Staged {
    pub now: Version,
    pub voxels: Shared<VoxelGrid>,
    pub cells: Option<Shared<CellGrid>>,
    /// Staged props, links and paint.
    edit: Option<Edit>,
    /// The map with its staged writes, which are checked against it, and those writes.
    draft: Option<(Map<Piece>, Vec<MapWrite>)>,
}

impl From<World> for Version {
    fn from(world: World) -> Self {
        Self { world: world.snapshot(), map: None }
    }
}

impl From<MapWorld<Piece>> for Version {
    fn from(map: MapWorld<Piece>) -> Self {
        Self { world: map.world().clone(), map: Some(map.snapshot()) }
    }
}

impl Version {
    pub fn mapped(&self) -> Result<&MapSnapshot<Piece>> {
        let missing = || Error::new(ErrorKind::NotFound, "the world was not made from a map");
        self.map.as_ref().ok_or_else(missing)
    }
}

impl Staged {
    pub fn new(now: impl Into<Version>) -> Self {
        let now = now.into();
        let (voxels, cells) = (now.world.voxels().clone(), now.world.cells().cloned());
        Self { now, voxels: share(voxels), cells: cells.map(share), edit: None, draft: None }
    }

    /// Stages a write. One that fails leaves nothing behind.
    pub fn stage<T>(&mut self, write: impl FnOnce(&mut Edit) -> Result<T>) -> Result<T> {
        let was_empty = self.edit.is_none();
        let outcome = write(self.edit.get_or_insert_with(|| self.now.world.fork().begin_edit()));
        self.edit.take_if(|_| was_empty && outcome.is_err());
        outcome
    }

    /// The map as it will be after the next commit.
    pub fn draft(&self) -> Result<&Map<Piece>> {
        self.draft.as_ref().map_or_else(|| Ok(self.now.mapped()?.map()), |(map, _)| Ok(map))
    }

    pub fn stage_on_map(&mut self, id: InstanceId, piece: Option<Piece>) -> Result<()> {
        let committed = self.now.mapped()?.map();
        let (map, writes) = self.draft.get_or_insert_with(|| (committed.clone(), Vec::new()));
        match &piece {
            Some(piece) => map.place(id.layer(), id.anchor(), piece.clone())?,
            None => map.remove(id)?,
        };
        writes.push((id, piece));
        Ok(())
    }

    /// What is staged, applied to a fork.
    pub fn preview(&self) -> Result<Commit> {
        let mut world = self.now.world.fork();
        let mut edit = self.edit.clone().unwrap_or_else(|| world.begin_edit());
        edit.voxels().clone_from(&self.voxels.borrow());
        if let Some(cells) = &self.cells {
            edit.cells()?.clone_from(&cells.borrow());
        }
        let Some(mut map) = self.now.map.as_ref().map(MapSnapshot::fork) else {
            return Ok(Commit { changes: world.commit(edit)?, after: world.into() });
        };
        let changes = map.edit(|both| {
            *both.world() = edit;
            self.draft.iter().flat_map(|(_, writes)| writes).try_for_each(|(id, piece)| match piece
            {
                Some(piece) => both.place(id.layer(), id.anchor(), piece.clone()),
                None => both.remove(*id),
            })
        })?;
        Ok(Commit { changes, after: map.into() })
    }

    pub fn commit(&mut self) -> Result<Commit> {
        let commit = self.preview()?;
        (self.now, self.edit, self.draft) = (commit.after.clone(), None, None);
        Ok(commit)
    }

    /// Drops all that is staged, and gives the grids the contents that they have in a version.
    pub fn revert_to(&mut self, world: &Snapshot) -> Result<()> {
        self.voxels.borrow_mut().restore(world.voxels())?;
        match (&self.cells, world.cells()) {
            (Some(own), Some(cells)) => own.borrow_mut().clone_from(cells),
            (_, cells) => self.cells = cells.cloned().map(share),
        }
        (self.edit, self.draft) = (None, None);
        Ok(())
    }

    pub fn restore(&mut self, earlier: &Version) -> Result<()> {
        if self.now.map.is_some() != earlier.map.is_some() {
            return Err(Error::new(ErrorKind::InvalidInput, "only one of the two has a map"));
        }
        self.revert_to(&earlier.world)?;
        self.now = match (self.now.map.as_ref().map(MapSnapshot::fork), &earlier.map) {
            (Some(mut map), Some(earlier)) => {
                map.restore(earlier);
                map.into()
            }
            _ => {
                let mut world = self.now.world.fork();
                world.restore(&earlier.world);
                world.into()
            }
        };
        Ok(())
    }

    /// Whether props, links or paint are staged. Preparing would outdate their edit.
    pub fn has_open_edit(&self) -> bool {
        self.edit.is_some()
    }

    pub fn prepare(&mut self, effort: Effort, body: &Body) -> Result<()> {
        self.now = match self.now.map.as_ref().map(MapSnapshot::fork) {
            Some(mut map) => map.prepare(body).map(|()| map.into())?,
            None => {
                let mut world = self.now.world.fork();
                world.prepare_with(effort, body).map(|()| world.into())?
            }
        };
        Ok(())
    }
}
