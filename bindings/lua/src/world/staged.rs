//! A world with the writes that it has not yet been given.

use underfoot::cell::CellGrid;
use underfoot::map::{InstanceId, Map, MapSnapshot, MapWorld, Piece};
use underfoot::voxel::VoxelGrid;
use underfoot::{Body, Changes, Edit, Effort, Error, ErrorKind, Result, Snapshot, World};

use crate::bridge::{Problem, Shared, share};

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
    /// Staged props, links, paint and sectors.
    edit: Option<Edit>,
    /// The last edit to be dropped since a commit. A script may still hold its ids.
    dropped: Option<Edit>,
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
        let (voxels, cells) = (share(voxels), cells.map(share));
        Self { now, voxels, cells, edit: None, dropped: None, draft: None }
    }

    fn begin_edit(&self) -> Edit {
        let mut edit = self.now.world.fork().begin_edit();
        self.dropped.iter().for_each(|dropped| edit.skip_ids_of(dropped));
        edit
    }

    /// Stages a write. One that fails leaves nothing behind.
    pub fn stage<T>(&mut self, write: impl FnOnce(&mut Edit) -> Result<T>) -> Result<T> {
        if let Some(edit) = &mut self.edit {
            return write(edit);
        }
        let mut edit = self.begin_edit();
        write(&mut edit).inspect(|_| self.edit = Some(edit))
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
        let mut edit = self.edit.clone().unwrap_or_else(|| self.begin_edit());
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
        self.now = commit.after.clone();
        (self.edit, self.dropped, self.draft) = (None, None, None);
        Ok(commit)
    }

    /// Drops all that is staged, and gives the grids the contents that they have in a version.
    pub fn revert_to(&mut self, world: &Snapshot) -> Result<()> {
        self.voxels.borrow_mut().restore(world.voxels())?;
        match (&self.cells, world.cells()) {
            (Some(own), Some(cells)) => own.borrow_mut().clone_from(cells),
            (_, cells) => self.cells = cells.cloned().map(share),
        }
        self.dropped = self.edit.take().or(self.dropped.take());
        self.draft = None;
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

    /// Refuses a change that takes effect at once, which would outdate a staged edit.
    pub fn check_no_open_edit(&self) -> Result<(), Problem> {
        let cause = "props, links, paint or sectors are staged; commit or revert first";
        self.edit.as_ref().map_or(Ok(()), |_| Err(Problem::new(cause).blameless()))
    }

    pub fn prepare(&mut self, effort: Effort, body: &Body) -> Result<()> {
        self.now = match self.now.map.as_ref().map(MapSnapshot::fork) {
            Some(mut map) => map.prepare(body).map(|()| map.into())?,
            None => {
                let mut world = self.now.world.fork();
                world.prepare_with(body, effort).map(|()| world.into())?
            }
        };
        Ok(())
    }
}
