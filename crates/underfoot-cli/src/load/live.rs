//! A level to edit: a world, or an authored map that keeps its world in step.

use std::ops::Deref;

use underfoot::map::{Map, MapWorld, Piece};
use underfoot::{Body, Edit, Effort, Error, ErrorKind, Result, Snapshot, World};

#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub enum Live {
    Plain(World),
    Authored(MapWorld<Piece>),
}

impl Live {
    pub fn map(&self) -> Option<&Map<Piece>> {
        match self {
            Self::Plain(_) => None,
            Self::Authored(level) => Some(level.map()),
        }
    }

    pub fn hex_map(&self) -> Option<&Map<Piece>> {
        self.map().filter(|map| map.tiling().hex_offset().is_some())
    }

    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Edit) -> Result<T>) -> Result<()> {
        match self {
            Self::Plain(world) => world.edit(edit).map(drop),
            Self::Authored(level) => level.edit(|both| edit(both.world())).map(drop),
        }
    }

    pub fn prepare(&mut self, body: &Body) -> Result<()> {
        match self {
            Self::Plain(world) => world.prepare_with(body, Effort::new().parallel()),
            Self::Authored(level) => level.prepare(body),
        }
    }

    /// Whether the id is like `layer/x,y`, and so the map's to give.
    pub fn is_from_map(&self, id: &str) -> bool {
        self.map()
            .zip(id.rsplit_once('/'))
            .is_some_and(|(map, (layer, _))| map.layer(layer).is_some())
    }

    /// Removes the instance, and all else follows.
    pub fn remove_instance(&mut self, id: &str) -> Result<()> {
        let found = self.map().and_then(|map| map.instance_named(id)).map(|it| it.id());
        match (self, found) {
            (Self::Authored(level), Some(instance)) => level.remove(instance).map(drop),
            _ => Err(Error::new(ErrorKind::NotFound, format!("no instance has the id {id:?}"))),
        }
    }
}

impl Deref for Live {
    type Target = Snapshot;

    fn deref(&self) -> &Snapshot {
        match self {
            Self::Plain(world) => world,
            Self::Authored(level) => level.world(),
        }
    }
}
