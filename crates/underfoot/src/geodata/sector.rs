//! Putting ground in a world, whole or as sectors that come and go.

use std::sync::Arc;

use super::Geodata;
use crate::cell::CellGrid;
use crate::error::Result;
use crate::ground::imported::{self, Source};
use crate::query::Sealed;
use crate::{Aabb, Edit, Snapshot, Vec3, WorldBuilder};

/// A named box of a world, and its ground if that is loaded.
///
/// Sectors may be of any kinds and cell sizes, side by side or stacked. Bodies cross between them
/// wherever their floors meet within a step. A point's owner is the sector whose box is over or
/// under it and nearest in height, the oldest on a tie. Only the owner answers for its height.
#[derive(Clone, Debug)]
pub struct Sector {
    name: Arc<str>,
    bounds: Aabb,
    ground: Option<Geodata>,
}

impl Sector {
    /// A loaded sector, whose box is its ground's bounds.
    pub fn new(name: &str, ground: impl Into<Geodata>) -> Self {
        let ground = ground.into();
        Self { name: name.into(), bounds: ground.bounds(), ground: Some(ground) }
    }

    /// A sector to be [loaded](Edit::load_sector) later. Until then, whatever depends on its box is
    /// answered with [`Status::NotLoaded`](crate::Status::NotLoaded), or for rays, sight and heights
    /// with [`ErrorKind::NotLoaded`](crate::ErrorKind::NotLoaded).
    pub fn unloaded(name: &str, bounds: Aabb) -> Self {
        Self { name: name.into(), bounds, ground: None }
    }

    /// The same sector with another box.
    #[must_use]
    pub fn with_bounds(self, bounds: Aabb) -> Self {
        Self { bounds, ..self }
    }

    /// Its name, which no other sector of a world may have.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its box, in world units.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Its ground, if that is loaded.
    pub fn ground(&self) -> Option<&Geodata> {
        self.ground.as_ref()
    }

    fn of(sector: &imported::Sector) -> Self {
        Self {
            name: sector.name.clone(),
            bounds: sector.bounds,
            ground: sector.source.clone().map(Geodata::new),
        }
    }

    fn into_imported(self) -> imported::Sector {
        let source = self.ground.map(|ground| ground.source);
        imported::Sector { name: self.name, order: 0, bounds: self.bounds, source }
    }
}

impl WorldBuilder {
    /// Gives the world imported ground, as a sector with an empty name.
    pub fn geodata(self, ground: impl Into<Geodata>) -> Self {
        self.sector(Sector::new("", ground))
    }

    /// Gives the world a flat grid of squares as its ground, which [`Edit::cells`] can change. See
    /// [`Geodata::from_cells`].
    pub fn cells(self, grid: CellGrid) -> Self {
        self.importing(
            Geodata::from_cells(grid).map(|ground| Sector::new("", ground).into_imported()),
        )
    }

    /// Adds a sector. Those that are loaded decide the default lattice: a baked world's own, or else
    /// the cells of the finest grid, cut finer if there is a navmesh.
    pub fn sector(self, sector: Sector) -> Self {
        self.importing(Ok(sector.into_imported()))
    }

    /// Chooses the default lattice as if this ground were loaded, for a world that will load its like.
    pub fn suited_to(self, ground: &Geodata) -> Self {
        self.expecting(&ground.source)
    }
}

impl Edit {
    /// Adds a sector, loaded or not.
    ///
    /// # Errors
    /// A name that is taken, or a box that is not finite, inside out or out of the world's range.
    pub fn add_sector(&mut self, sector: Sector) -> Result<()> {
        self.declare_sector(sector.into_imported())
    }

    /// Takes a sector out of the world, so that its box is empty and not merely unloaded.
    ///
    /// # Errors
    /// No sector has this name.
    pub fn remove_sector(&mut self, name: &str) -> Result<()> {
        self.drop_sector(name)
    }

    /// Gives a sector its ground, in place of any that it has. Its box stays.
    ///
    /// # Errors
    /// No sector has this name, or the ground is out of the world's range or is another part of a
    /// cut level.
    pub fn load_sector(&mut self, name: &str, ground: impl Into<Geodata>) -> Result<()> {
        self.set_source(name, Some(ground.into().source))
    }

    /// Lets go of a sector's ground. Queries under way keep it until they end.
    ///
    /// # Errors
    /// No sector has this name.
    pub fn unload_sector(&mut self, name: &str) -> Result<()> {
        self.set_source(name, None)
    }
}

impl Snapshot {
    /// Every sector, oldest first.
    pub fn sectors(&self) -> impl ExactSizeIterator<Item = Sector> {
        self.asker().ground.imported.all().into_iter().map(Sector::of)
    }

    /// The sector with this name.
    pub fn sector(&self, name: &str) -> Option<Sector> {
        self.asker().ground.imported.get(name).map(|sector| Sector::of(sector))
    }

    /// The name of the sector that owns a point.
    pub fn sector_at(&self, at: impl Into<Vec3>) -> Option<&str> {
        self.asker().ground.imported.owner(at.into()).map(|sector| &*sector.name)
    }

    /// The cell grid that is the world's ground, if its only sector is one.
    pub fn cells(&self) -> Option<&CellGrid> {
        self.asker().ground.imported.lone()?.source.as_ref().and_then(Source::cells)
    }
}
