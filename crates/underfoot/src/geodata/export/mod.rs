//! Any world as a grid or a navmesh, for engines and servers that take nothing else.

mod cover;
mod layers;
mod slivers;
mod surface;
mod triangles;

use self::layers::Floors;
use super::{HeightGrid, LayeredGrid, Navmesh};
use crate::error::{Result, ensure};
use crate::ground::Ground;
use crate::{Body, Effort, Space};

impl HeightGrid {
    /// As [`LayeredGrid::from_space`], but with one floor to a cell: of several, the lowest of those
    /// on the largest island. A route that needs the others is lost.
    ///
    /// # Errors
    /// As for [`LayeredGrid::from_space`].
    pub fn from_space(
        space: &impl Space,
        cell_size: f32,
        body: &Body,
        effort: Effort,
    ) -> Result<Self> {
        check_loaded(space.asker().ground)?;
        layers::flatten(&layers::sample(space, cell_size, body, Floors::One, effort)?)
    }
}

impl LayeredGrid {
    /// Where a body can stand in a world, sampled in cells `cell_size` world units wide.
    ///
    /// The body's radius, height and slope are spent in the making, so the grid is walked by its own
    /// [default body](Space::default_body). Its step is the body's, or more where slopes need it. It
    /// never joins neighbours that the body cannot walk between, but it loses a passage that leaves
    /// the body's centre less than a cell. A cell with no layer is a wall if it hides the body's head.
    /// Links, areas and costs are left out.
    ///
    /// # Errors
    /// A world with nowhere to stand or with a sector that is not loaded, or a grid past its limits.
    pub fn from_space(
        space: &impl Space,
        cell_size: f32,
        body: &Body,
        effort: Effort,
    ) -> Result<Self> {
        check_loaded(space.asker().ground)?;
        layers::sample(space, cell_size, body, Floors::All, effort)
    }
}

impl Navmesh {
    /// Where a body can stand in a world, as triangles that keep within its step of the ground and
    /// are joined wherever it can walk. They share their vertices, and face up. So that an exact
    /// fit stays open, the body counts as a hair slimmer: by 0.003, or more in a world over 680 wide.
    ///
    /// The body's radius, height and slope are spent in the making, so the mesh is walked by its own
    /// [default body](Space::default_body). Links, areas and costs are left out.
    ///
    /// # Errors
    /// A world with nowhere to stand or with a sector that is not loaded.
    pub fn from_space(space: &impl Space, body: &Body, effort: Effort) -> Result<Self> {
        let ground = space.asker().ground;
        check_loaded(ground)?;
        triangles::cover(ground, body, effort)
    }
}

fn check_loaded(ground: &Ground) -> Result<()> {
    for sector in ground.imported.all() {
        ensure!(sector.source.is_some(), NotLoaded, "sector {:?} is not loaded", sector.name);
    }
    Ok(())
}

fn nowhere() -> crate::Error {
    let message = "the body can stand nowhere, so there is nothing to export";
    crate::Error::new(crate::ErrorKind::InvalidInput, message)
}
