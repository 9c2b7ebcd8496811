//! Ground that was baked elsewhere: height grids, layered grids, navmeshes, and sectors of them.
//!
//! Each kind answers all of [`Space`] by itself. Put it in a [`World`](crate::World) to add doors
//! and links, or to load and unload it as a [`Sector`].
//!
//! ```
//! use underfoot::Space;
//! use underfoot::geodata::{GridCell, HeightGrid};
//!
//! let mut cells = HeightGrid::builder([0., 0., 0.], 1.0, 16, 16)?;
//! cells.fill(|x, z| if x == 8 && z < 12 { GridCell::BLOCKED } else { GridCell::walkable(0.0) })?;
//! let grid = cells.build()?;
//! assert!(!grid.line_of_sight([2., 1., 2.], [14., 1., 2.])?);
//! assert!(grid.path([2., 0., 2.], [14., 0., 2.], &grid.default_body())?.length() > 20.0);
//! # Ok::<(), underfoot::Error>(())
//! ```

mod cut;
mod export;
mod height_grid;
mod layered;
mod navmesh;
mod sector;
mod triangulate;

use std::sync::{Arc, OnceLock};

pub use cut::{Cut, SectorInput};
pub use height_grid::{GridCell, HeightGrid, HeightGridBuilder};
pub use layered::{Exits, Layer, LayeredGrid, LayeredGridBuilder};
pub use navmesh::{Navmesh, Portal};
pub use sector::Sector;

use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::ground::imported::{Kind, Source, Store, Strata};
use crate::prop::Mesh;
use crate::query::{Asker, Sealed};
use crate::{Aabb, Snapshot, Space};

/// Ground of any kind: a [`HeightGrid`], a [`LayeredGrid`] or a [`Navmesh`], which convert to it, a
/// flat [`CellGrid`], or a baked world. It never changes, and a clone is cheap.
#[derive(Clone)]
pub struct Geodata {
    source: Source,
    /// The world of this ground alone, made by the first query.
    alone: Arc<OnceLock<Snapshot>>,
}

impl Geodata {
    fn new(source: Source) -> Self {
        Self { source, alone: Arc::default() }
    }

    /// A cell grid as ground. Its floor is the bottom of its cells, and Y is ignored as on a
    /// [`HeightGrid`]. Opaque cells and thin walls hide things at every height.
    ///
    /// # Errors
    /// A grid of hexes, one that is more than a cell high, or one out of a world's range.
    pub fn from_cells(grid: CellGrid) -> Result<Self> {
        Source::of_cells(grid).map(Self::new)
    }

    /// A baked world as ground, with its voxels, props, paint and areas. They answer as they do in
    /// that world, except that they cannot be edited and hits do not name its props.
    ///
    /// # Errors
    /// A world that has sectors of its own, or links, which belong to the world that it is put in.
    pub fn from_world(world: &Snapshot) -> Result<Self> {
        ensure!(
            world.links().len() == 0,
            Unsupported,
            "a sector cannot hold links; add them to the world that it is put in"
        );
        Source::of_ground(world.asker().ground).map(Self::new)
    }

    /// The same ground with its true geometry, which then answers rays and sight in place of its
    /// walls, floors and edges. Where a body walks does not change. A baked world keeps its own.
    #[must_use]
    pub fn with_geometry(self, geometry: Mesh) -> Self {
        Self::new(self.source.with_geometry(geometry))
    }

    /// The mesh given to [`with_geometry`](Self::with_geometry).
    pub fn geometry(&self) -> Option<&Mesh> {
        self.source.geometry_mesh()
    }

    /// The box round it. A grid's spans its cells in plan, and its walkable heights.
    pub fn bounds(&self) -> Aabb {
        self.source.bounds
    }

    fn strata(&self) -> Option<&Strata> {
        let Kind::Grid(grid) = &self.source.kind else { return None };
        if let Store::Strata(strata) = &grid.store { Some(strata) } else { None }
    }

    /// The height grid that it is, if it is one.
    pub fn as_height_grid(&self) -> Option<HeightGrid> {
        self.strata().filter(|strata| !strata.is_layered()).map(|_| HeightGrid(self.clone()))
    }

    /// The layered grid that it is, if it is one.
    pub fn as_layered_grid(&self) -> Option<LayeredGrid> {
        self.strata().filter(|strata| strata.is_layered()).map(|_| LayeredGrid(self.clone()))
    }

    /// The navmesh that it is, if it is one.
    pub fn as_navmesh(&self) -> Option<Navmesh> {
        matches!(self.source.kind, Kind::Navmesh(_)).then(|| Navmesh(self.clone()))
    }

    /// The cell grid that it is, if it is one.
    pub fn as_cells(&self) -> Option<&CellGrid> {
        self.source.cells()
    }

    /// The baked world that it is, if it is one.
    pub fn as_world(&self) -> Option<Snapshot> {
        let Kind::Baked(ground) = &self.source.kind else { return None };
        Some(Snapshot::of_ground(ground))
    }

    fn hiding(self, hiding: bool) -> Self {
        Self::new(Source { hiding, ..self.source })
    }
}

impl Sealed for Geodata {
    #[inline]
    fn asker(&self) -> Asker<'_> {
        self.alone.get_or_init(|| Snapshot::of_source(&self.source)).asker()
    }
}

impl Space for Geodata {}

impl std::fmt::Debug for Geodata {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Geodata").field("bounds", &self.bounds()).finish_non_exhaustive()
    }
}

macro_rules! kinds_of_geodata {
    ($($kind:ident),+) => {$(
        impl From<$kind> for Geodata {
            fn from(ground: $kind) -> Self {
                ground.0
            }
        }

        impl Sealed for $kind {
            #[inline]
            fn asker(&self) -> Asker<'_> {
                self.0.asker()
            }
        }

        impl Space for $kind {}

        impl $kind {
            /// The box round it, as [`Geodata::bounds`] gives it.
            pub fn bounds(&self) -> Aabb {
                self.0.bounds()
            }
        }
    )+};
}
kinds_of_geodata!(HeightGrid, LayeredGrid, Navmesh);

macro_rules! kinds_of_grid {
    ($($kind:ident),+) => {$(
        impl $kind {
            fn strata(&self) -> &Strata {
                self.0.strata().expect("a grid is only made of strata")
            }

            /// The corner of cell 0, 0. Its Y is kept but not used: heights are absolute.
            pub fn origin(&self) -> crate::Vec3 {
                self.strata().origin
            }

            /// A cell's width, in world units.
            pub fn cell_size(&self) -> f32 {
                self.strata().cell
            }

            /// The number of cells along X.
            pub fn width(&self) -> u32 {
                self.strata().size[0]
            }

            /// The number of cells along Z.
            pub fn depth(&self) -> u32 {
                self.strata().size[1]
            }

            /// The step of its [default body](Space::default_body), in world units.
            pub fn max_step(&self) -> f32 {
                self.strata().step
            }

            /// The same grid, with hills and ledges hiding what is behind them or not. By default
            /// they do not. Rays always hit them.
            #[must_use]
            pub fn with_terrain_hiding(self, hiding: bool) -> Self {
                Self(self.0.hiding(hiding))
            }
        }
    )+};
}
kinds_of_grid!(HeightGrid, LayeredGrid);
