//! From solids to floors, and from floors to the regions where one body can stand.

mod bake;
pub(crate) mod blocks;
mod body;
mod cache;
mod floors;
mod height;
pub(crate) mod imported;
mod islands;
mod lattice;
mod links;
mod look;
mod paint;
mod prepared;
pub(crate) mod regions;
mod sheet;
mod tile;
mod tile_map;
mod trail;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec3, IVec3};

pub(crate) use bake::{Change, TILE_BYTES};
pub use body::Body;
pub(crate) use body::{Abilities, Fit, Means};
pub(crate) use floors::{Floor, Floors, Terrain};
pub(crate) use islands::Label;
pub(crate) use lattice::{
    CELLS, DEFAULT_CELL, Lattice, MAX_CELL, Point, TileKey, UNIT_SHIFT, UNITS, as_meant, floor,
};
pub(crate) use links::{Derived, IslandGraph, Join, Mover, Passage};
pub use links::{Link, LinkId, LinkTag, SegmentKind};
pub use paint::AreaInfo;
pub(crate) use paint::{Coat, Paint, Stroke};
pub(crate) use prepared::{Prepared, Purpose, scramble};
pub(crate) use tile::{SharedFloors, Tile};

use self::cache::{Budget, TileCache};
use self::imported::Imported;
use self::tile_map::TileMap;
use crate::prop::{Props, Solids};
use crate::voxel::VoxelGrid;
use crate::{Aabb, Area, Cell, Vec3};

/// The version of the method that makes floors. Saved floors of another version are baked again,
/// so raise it with any change to what the bake computes.
pub(crate) const BAKE_METHOD: u32 = 2;

/// Tells versions of ground apart for caches. It never reaches an answer.
fn next_serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// One version of everything that queries read. A clone shares all of it.
#[derive(Clone)]
pub(crate) struct Ground {
    pub serial: u64,
    trail: trail::Trail,
    pub lattice: Lattice,
    pub solids: Solids,
    pub imported: Imported,
    /// If points walk on a sheet: the tile at its corner, and the sheets made so far.
    sheets: Option<(TileKey, Arc<TileCache>)>,
    pub paint: Paint,
    pub links: links::Links,
    /// Sorted by area.
    pub areas: Arc<Vec<AreaInfo>>,
    pub tiles: TileMap<Arc<Tile>>,
    /// For each tile, the serial of the ground in which any of its floors last changed. Apart from
    /// the tiles, so that many can be read without a cache miss for each.
    changed_in: TileMap<u64>,
    pub prepared: Vec<Prepared>,
    pub budget: Arc<Budget>,
    memory_limit: u64,
    pub baked_bytes: u64,
    pub tile_count: usize,
}

impl Ground {
    /// Ground with no tiles yet, even if `voxels` has blocks.
    pub fn new(lattice: Lattice, voxels: VoxelGrid, memory_limit: u64, cache_limit: usize) -> Self {
        Self {
            serial: next_serial(),
            trail: trail::Trail::default(),
            lattice,
            solids: Solids { voxels, props: Props::default() },
            imported: Imported::default(),
            sheets: None,
            paint: Paint::default(),
            links: links::Links::default(),
            areas: Arc::default(),
            tiles: TileMap::default(),
            changed_in: TileMap::default(),
            prepared: Vec::new(),
            budget: Arc::new(Budget::new(cache_limit)),
            memory_limit,
            baked_bytes: 0,
            tile_count: 0,
        }
    }

    /// Its memory limit and cache budget, in bytes.
    pub fn limits(&self) -> (u64, usize) {
        (self.memory_limit, self.budget.limit)
    }

    /// The same ground with no body prepared.
    pub fn unprepared(&self) -> Self {
        let links = self.links.unprepared();
        Self { prepared: Vec::new(), links, serial: next_serial(), ..self.clone() }
    }

    /// The tight box of all voxels, props and loaded sectors, if there are any.
    pub fn bounds(&self) -> Option<Aabb> {
        let voxels = self.solids.voxels.occupied().map(|cells| self.block_box(cells));
        let voxels = voxels.map(|(min, max)| Aabb::new(Vec3::narrow(min), Vec3::narrow(max)));
        let sectors = self
            .imported
            .all()
            .into_iter()
            .filter_map(|sector| Some(sector.source.as_ref()?.bounds));
        let props = self.solids.props.iter().filter_map(|(_, prop)| prop.bounds());
        props.chain(voxels).chain(sectors).reduce(Aabb::union)
    }

    /// The world box of the voxels from one cell to another, both included.
    pub fn block_box(&self, (min, max): (Cell, Cell)) -> (DVec3, DVec3) {
        let grid = &self.solids.voxels;
        let corner = |cell: Cell, past: f64| {
            grid.origin().wide()
                + (IVec3::from(cell.to_array()).as_dvec3() + past) * f64::from(grid.block_size())
        };
        (corner(min, 0.0), corner(max, 1.0))
    }

    /// The floors of a column, lowest first.
    pub fn column(&self, x: i64, z: i64) -> &[Floor] {
        let (shift, within) = (self.lattice.tile_shift, i64::from(self.lattice.tile_cells()) - 1);
        self.tiles.get([(x >> shift) as i32, (z >> shift) as i32]).map_or(&[], |tile| {
            &tile.floors().all()[tile.floors().column((x & within) as usize, (z & within) as usize)]
        })
    }

    #[inline]
    pub fn area_cost(&self, area: Area) -> f32 {
        self.areas
            .binary_search_by_key(&area, |info| info.area)
            .map_or(1.0, |index| self.areas[index].cost)
    }
}
