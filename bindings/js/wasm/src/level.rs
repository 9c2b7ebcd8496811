//! A world, which may be kept in step with the map that it was made from.

use std::ops::Deref;
use std::rc::Rc;

use underfoot::map::{InstanceId, MapWorld, Piece};
use underfoot::{Body, Changes, Edit, Error, ErrorKind, Result, Snapshot, World};

use crate::map::{AuthoredMap, Pieces};

pub enum Level {
    Plain(World),
    Mapped(Box<MapWorld<Piece>>, Rc<Pieces>),
}

pub enum MapChange {
    Remove(InstanceId),
    Place(InstanceId, Piece),
}

impl Deref for Level {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        match self {
            Self::Plain(world) => world,
            Self::Mapped(world, _) => world.world(),
        }
    }
}

impl Level {
    pub fn mapped(&self) -> Option<&MapWorld<Piece>> {
        match self {
            Self::Plain(_) => None,
            Self::Mapped(world, _) => Some(world),
        }
    }

    pub fn map(&self) -> Option<AuthoredMap> {
        let Self::Mapped(world, pieces) = self else { return None };
        Some(AuthoredMap {
            map: world.map().clone(),
            pieces: pieces.clone(),
            warnings: Rc::new([]),
        })
    }

    pub fn fork(&self) -> Self {
        match self {
            Self::Plain(world) => Self::Plain(world.fork()),
            Self::Mapped(world, pieces) => Self::Mapped(Box::new(world.fork()), pieces.clone()),
        }
    }

    pub fn restore(&mut self, earlier: &Self) -> Result<()> {
        match (self, earlier) {
            (Self::Plain(world), Self::Plain(earlier)) => world.restore(earlier),
            (Self::Mapped(world, own), Self::Mapped(earlier, pieces))
                if Rc::ptr_eq(own, pieces) =>
            {
                world.restore(earlier);
            }
            _ => return Err(Error::new(ErrorKind::InvalidInput, "it is not a fork of this world")),
        }
        Ok(())
    }

    pub fn prepare(&mut self, body: &Body) -> Result<()> {
        match self {
            Self::Plain(world) => world.prepare(body),
            Self::Mapped(world, _) => world.prepare(body),
        }
    }

    pub fn unprepare(&mut self, body: &Body) -> Result<()> {
        match self {
            Self::Plain(world) => world.unprepare(body),
            Self::Mapped(..) => {
                Err(Error::new(ErrorKind::Unsupported, "a map's world keeps its prepared bodies"))
            }
        }
    }

    pub fn begin_edit(&self) -> Edit {
        World::from(Snapshot::clone(self)).begin_edit()
    }

    pub fn commit(&mut self, edit: Edit, to_map: Vec<MapChange>) -> Result<Changes> {
        match self {
            Self::Plain(world) => world.commit(edit),
            Self::Mapped(world, _) => world.edit(|both| {
                *both.world() = edit;
                to_map.into_iter().try_for_each(|change| match change {
                    MapChange::Remove(id) => both.remove(id),
                    MapChange::Place(id, piece) => both.place(id.layer(), id.anchor(), piece),
                })
            }),
        }
    }
}
