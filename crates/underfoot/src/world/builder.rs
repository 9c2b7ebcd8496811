//! A world's settings, and its first bake.

use std::sync::Arc;

use super::snapshot::State;
use super::{Edit, Snapshot, World};
use crate::error::{Result, ensure};
use crate::ground::{Change, Effort, Ground, Lattice};
use crate::prop::Prop;
use crate::voxel::VoxelGrid;

/// The coarsest that divides a quarter and lets the default body through a door 0.9 wide at any angle.
const DEFAULT_CELL: f64 = 1.0 / 12.0;
pub(super) const CELLS: std::ops::RangeInclusive<f64> = 1e-4..=1e4;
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
}

impl Default for WorldBuilder {
    fn default() -> Self {
        let (memory_limit, cache_budget) = (4 << 30, 256 << 20);
        Self {
            cell: None,
            cell_height: None,
            tile_cells: None,
            memory_limit,
            cache_budget,
            voxels: None,
            props: Vec::new(),
        }
    }
}

/// The number that someone meant by an `f32`, so that cells of 0.3 stay on multiples of 0.3 far out.
fn as_meant(value: f32) -> f64 {
    let per_unit = (1.0 / f64::from(value)).round();
    if (1.0 / per_unit) as f32 == value {
        1.0 / per_unit
    } else {
        value.to_string().parse().unwrap_or(value.into())
    }
}

impl WorldBuilder {
    /// The width of the bake's columns, in world units. Obstacles off the lattice grow by up to a
    /// cell; time and memory on sloping ground grow with the number of columns.
    ///
    /// The default is 1/12, or the block size for a level of voxels alone. With voxels it is rounded
    /// down to divide the block size, or to a multiple of it.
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

    /// Refuses a bake or an edit that would take the tiles past this many bytes. The default is 4 GiB.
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

    /// Bakes the world on the caller's thread.
    pub fn build(self) -> Result<World> {
        self.build_with(Effort::new())
    }

    /// Bakes the world in parallel, with progress or open to cancelling.
    pub fn build_with(self, mut effort: Effort) -> Result<World> {
        let lattice = self.lattice()?;
        let voxels = self.voxels.map_or_else(|| VoxelGrid::unbounded(1.0), Ok)?;
        let ground = Ground::new(lattice, voxels, self.memory_limit, self.cache_budget);
        let mut draft = Edit::on(&Snapshot(Arc::new(State { ground, version: 0, next_id: 1 })));
        for prop in self.props {
            draft.add(prop)?;
        }
        let mut state = draft.state;
        let everything = everything_in(&state.ground);
        state.ground.bake(&everything, &mut effort)?;
        Ok(Snapshot(Arc::new(state)).into())
    }

    fn lattice(&self) -> Result<Lattice> {
        let grid = self.voxels.as_ref();
        let only_voxels = grid.filter(|grid| !grid.is_empty() && self.props.is_empty());
        let mut cell = self
            .cell
            .map(as_meant)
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
        if let Some(block) = grid.map(|grid| f64::from(grid.block_size())) {
            cell = if cell < block {
                block / (block / cell - 1e-4).ceil()
            } else {
                block * (cell / block + 1e-4).floor()
            };
            check(cell)?;
        }
        let cell_height = self.cell_height.unwrap_or((0.5 * cell as f32).min(0.05));
        ensure!(
            cell_height > 0.0 && cell_height <= 1e4,
            InvalidInput,
            "the cell height is {cell_height:?}, but must be above 0 and at most 1e4"
        );
        let tile_cells = self.tile_cells.unwrap_or(if cell < 0.2 { 64 } else { 32 });
        ensure!(
            tile_cells.is_power_of_two() && TILE_SHIFTS.contains(&tile_cells.ilog2()),
            InvalidInput,
            "a tile is to be {tile_cells} cells wide, but must be 8, 16, 32 or 64"
        );
        let origin = grid.map_or([0.0; 2], |grid| [grid.origin().x.into(), grid.origin().z.into()]);
        Ok(Lattice::new(origin, cell, cell_height, tile_cells.ilog2()))
    }
}

/// The change from no tiles to all of a ground's solids.
pub(super) fn everything_in(ground: &Ground) -> Change {
    let mut bare = ground.solids.voxels.clone();
    bare.clear();
    let added = ground.solids.props.iter().map(|(id, prop)| (id, prop.clone())).collect();
    Change { added, voxels: ground.solids.voxels.differences(&bare), ..Change::default() }
}

impl std::fmt::Debug for WorldBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WorldBuilder")
            .field("cell", &self.cell)
            .field("props", &self.props.len())
            .finish_non_exhaustive()
    }
}
