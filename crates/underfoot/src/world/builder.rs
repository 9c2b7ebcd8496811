//! A world's settings, and its first bake.

use std::sync::Arc;

use super::snapshot::State;
use super::{Edit, Snapshot, World};
use crate::Area;
use crate::Effort;
use crate::error::{Result, ensure};
use crate::ground::imported::{Sector, Source, Wishes};
use crate::ground::{CELLS, Change, DEFAULT_CELL, Ground, Lattice, as_meant};
use crate::prop::Prop;
use crate::voxel::VoxelGrid;

pub(super) const TILE_SHIFTS: std::ops::RangeInclusive<u32> = 3..=6;

/// Gathers a level and its settings, from [`World::builder`].
#[derive(Clone)]
#[must_use]
pub struct WorldBuilder {
    cell: Option<f32>,
    cell_height: Option<f32>,
    tile_cells: Option<u32>,
    pub(super) memory_limit: u64,
    pub(super) cache_budget: usize,
    voxels: Option<VoxelGrid>,
    props: Vec<Prop>,
    areas: Vec<(Area, String, f32)>,
    /// The cell that suits some of the props, and how many they are.
    suited: Option<(f32, usize)>,
    origin: Option<[f32; 2]>,
    window: Option<[[f32; 2]; 2]>,
    sectors: Vec<Result<Sector>>,
    wishes: Wishes,
}

impl Default for WorldBuilder {
    fn default() -> Self {
        // With 32-bit addresses, all of memory would run out before the usual limit was met.
        let memory_limit = if usize::BITS > 32 { 4 << 30 } else { 3 << 29 };
        let cache_budget = 256 << 20;
        Self {
            cell: None,
            cell_height: None,
            tile_cells: None,
            memory_limit,
            cache_budget,
            voxels: None,
            props: Vec::new(),
            areas: Vec::new(),
            suited: None,
            origin: None,
            window: None,
            sectors: Vec::new(),
            wishes: Wishes::default(),
        }
    }
}

impl WorldBuilder {
    /// The width of the bake's columns, in world units from 1e-4 to 1e4. Obstacles off the lattice
    /// grow by up to a cell; time and memory on sloping ground grow with the number of columns.
    ///
    /// The default is 1/12, the block size for a level of voxels alone, or what suits the sectors or a
    /// [map](crate::map::Map::add_to). With
    /// voxels or an imported grid it is rounded down to divide their cells, or to a multiple of them.
    pub fn cell(self, width: f32) -> Self {
        Self { cell: Some(width), ..self }
    }

    /// The thinnest gap between solids that the bake keeps, in world units. Heights themselves are
    /// never rounded. The default is half a cell, and at most 0.05.
    pub fn cell_height(self, height: f32) -> Self {
        Self { cell_height: Some(height), ..self }
    }

    /// The columns along a tile's side: 8, 16, 32 or 64. Larger tiles search faster, and smaller
    /// ones edit faster. The default is 64 for cells under 0.2, and otherwise 32.
    pub fn tile_cells(self, cells: u32) -> Self {
        Self { tile_cells: Some(cells), ..self }
    }

    /// The `[x, z]` in world units at which a column and a tile begin. The default is the origin of
    /// the voxels or of an imported grid, and otherwise zero.
    pub fn origin(self, origin: [f32; 2]) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Bakes floors only in the tiles under a rectangle from one `[x, z]` to another in world
    /// units, which makes the world one [sector](crate::geodata::Geodata::from_world) of a larger
    /// one.
    pub fn window(self, min: [f32; 2], max: [f32; 2]) -> Self {
        Self { window: Some([min, max]), ..self }
    }

    pub(crate) fn importing(mut self, sector: Result<Sector>) -> Self {
        sector.iter().flat_map(|sector| &sector.source).for_each(|source| self.wishes.add(source));
        self.sectors.push(sector);
        self
    }

    pub(crate) fn expecting(mut self, source: &Source) -> Self {
        self.wishes.add(source);
        self
    }

    /// Refuses a bake or an edit that would take the tiles past this many bytes. The default is
    /// 4 GiB, or 1.5 GiB on a 32-bit target such as WebAssembly.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// The bytes in which regions are cached for bodies that were not prepared. The default is 256 MiB.
    pub fn cache_budget(self, bytes: usize) -> Self {
        Self { cache_budget: bytes, ..self }
    }

    /// The world's voxels. Without this it has an empty, unbounded grid with blocks of size 1.
    pub fn voxels(self, grid: VoxelGrid) -> Self {
        Self { voxels: Some(grid), ..self }
    }

    /// Adds a prop.
    pub fn prop(self, prop: Prop) -> Self {
        self.props([prop])
    }

    /// Adds props. [`Snapshot::props`] lists them in the same order.
    pub fn props(mut self, props: impl IntoIterator<Item = Prop>) -> Self {
        self.props.extend(props);
        self
    }

    /// Names an area and sets its default cost, as [`Edit::define_area`] does.
    pub fn area(mut self, area: Area, name: &str, cost: f32) -> Self {
        self.areas.push((area, name.into(), cost));
        self
    }

    pub(crate) fn defined_areas(&self) -> Vec<Area> {
        self.areas.iter().map(|(area, ..)| *area).collect()
    }

    /// Adds props for which `cell` is fine enough. It is the default if there are no others.
    pub(crate) fn suited_props(self, cell: f32, props: Vec<Prop>) -> Self {
        Self { suited: Some((cell, props.len())), ..self }.props(props)
    }

    pub(crate) fn voxels_unless_given(self, grid: VoxelGrid) -> Self {
        Self { voxels: self.voxels.or(Some(grid)), ..self }
    }

    /// Bakes the world on the caller's thread.
    ///
    /// # Errors
    /// A setting is out of its range, a prop, area or sector is one that an [`Edit`] refuses,
    /// something is too far from the origin, or the bake would pass the memory limit.
    pub fn build(self) -> Result<World> {
        self.build_with(Effort::new())
    }

    /// Bakes the world in parallel, with progress or open to cancelling.
    ///
    /// # Errors
    /// As for [`Self::build`], or it was cancelled.
    pub fn build_with(self, mut effort: Effort) -> Result<World> {
        let mut state = Arc::unwrap_or_clone(self.unbaked()?.0);
        let everything = Change::everything_in(&state.ground);
        state.ground.bake(&everything, &mut effort)?;
        Ok(Snapshot(Arc::new(state)).into())
    }

    /// The level with no tiles, which no query may see.
    pub(crate) fn unbaked(self) -> Result<Snapshot> {
        let lattice = self.lattice()?;
        let voxels = self.voxels.map_or_else(|| VoxelGrid::unbounded(1.0), Ok)?;
        let ground = Ground::new(lattice, voxels, self.memory_limit, self.cache_budget);
        let mut draft = Edit::on(&Snapshot(Arc::new(State::of(ground))));
        for prop in self.props {
            draft.add(prop)?;
        }
        for (area, name, cost) in self.areas {
            draft.define_area(area, &name, cost)?;
        }
        for sector in self.sectors {
            draft.declare_sector(sector?)?;
        }
        Ok(Snapshot(Arc::new(draft.state)))
    }

    fn lattice(&self) -> Result<Lattice> {
        let grid = self.voxels.as_ref();
        let (wished, grid_cell) = self.wishes.granted().unzip();
        let only_voxels = grid.filter(|grid| !grid.is_empty() && self.props.is_empty());
        let suited = self.suited.filter(|&(_, count)| count == self.props.len());
        let mut cell = self
            .cell
            .map(as_meant)
            .or(wished.map(|wished| wished.cell))
            .or(suited.map(|(cell, _)| as_meant(cell)))
            .or(only_voxels.map(|grid| grid.block_size().into()))
            .unwrap_or(DEFAULT_CELL);
        let check = |cell: f64| {
            ensure!(
                CELLS.contains(&cell),
                InvalidInput,
                "the cell size is {:?}, but must be from 1e-4 to 1e4",
                cell as f32
            );
            Ok(())
        };
        check(cell)?;
        let blocks = grid.map(|grid| f64::from(grid.block_size()));
        if let Some(block) = blocks.filter(|_| wished.is_none()).or(grid_cell.flatten()) {
            cell = if cell < block {
                block / (block / cell - 1e-4).ceil()
            } else {
                block * (cell / block + 1e-4).floor()
            };
            check(cell)?;
        }
        let wished_cell = wished.filter(|wished| wished.cell == cell);
        let cell_height = self.cell_height.or(wished_cell.map(|wished| wished.cell_height));
        let cell_height = cell_height.unwrap_or(Lattice::default_cell_height(cell));
        ensure!(
            cell_height > 0.0 && cell_height <= 1e4,
            InvalidInput,
            "the cell height is {cell_height:?}, but must be above 0 and at most 1e4"
        );
        let tile_cells = self
            .tile_cells
            .or(wished_cell.map(|wished| wished.tile_cells() as u32))
            .unwrap_or(if cell < 0.2 { 64 } else { 32 });
        ensure!(
            tile_cells.is_power_of_two() && TILE_SHIFTS.contains(&tile_cells.ilog2()),
            InvalidInput,
            "a tile is to be {tile_cells} cells wide, but must be 8, 16, 32 or 64"
        );
        let of_voxels = grid.map(|grid| [grid.origin().x, grid.origin().z].map(f64::from));
        let origin = self.origin.map(|origin| origin.map(f64::from));
        let origin =
            origin.or(wished.map(|wished| wished.origin)).or(of_voxels).unwrap_or([0.0; 2]);
        ensure!(
            origin.iter().all(|at| at.is_finite()),
            InvalidInput,
            "the origin is {origin:?}, but must be finite"
        );
        let lattice = Lattice::new(origin, cell, cell_height, tile_cells.ilog2());
        let Some([min, max]) = self.window else { return Ok(lattice) };
        crate::Aabb::new([min[0], 0.0, min[1]], [max[0], 0.0, max[1]]).checked("the window")?;
        Ok(lattice.with_window([min, max]))
    }
}

impl std::fmt::Debug for WorldBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WorldBuilder")
            .field("cell", &self.cell)
            .field("props", &self.props.len())
            .finish_non_exhaustive()
    }
}
