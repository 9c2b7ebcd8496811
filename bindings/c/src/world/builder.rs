//! Gathering a level to bake.

use std::ffi::c_char;

use underfoot::geodata::Sector;
use underfoot::map::{Footing, Map, MapWorld, Piece};
use underfoot::{World, WorldBuilder};

use super::{UfProp, UfShape, UfWorld};
use crate::bridge::{Result, UfError, call, given, init};
use crate::cells::{self, UfCells};
use crate::effort::UfEffort;
use crate::geodata::UfGeodata;
use crate::map::{self, UfFooting, UfMapped};
use crate::values::UfAabb;
use crate::voxels::{self, UfVoxels};

/// The settings of a bake.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfBake {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// The width of the bake's columns, in world units. With -1, the default, it is 1/12 or what
    /// suits the level.
    pub cell: f32,
    /// The thinnest gap between solids that is kept. With -1, the default, it is half a cell and at
    /// most 0.05.
    pub cell_height: f32,
    /// The columns along a tile's side: 8, 16, 32 or 64. With 0, the default, it suits the cell.
    pub tile_cells: u32,
    /// Refuses a bake or an edit that would take more bytes than this. With 0, the default, it is 4
    /// GiB.
    pub memory_limit: u64,
    /// The bytes of cache for bodies that were not prepared. With 0, the default, it is 256 MiB.
    pub cache_budget: u64,
}

impl Default for UfBake {
    fn default() -> Self {
        Self {
            struct_size: 0,
            cell: -1.0,
            cell_height: -1.0,
            tile_cells: 0,
            memory_limit: 0,
            cache_budget: 0,
        }
    }
}

impl UfBake {
    pub fn onto(self, mut builder: WorldBuilder) -> WorldBuilder {
        builder = given(self.cell).into_iter().fold(builder, WorldBuilder::cell);
        builder = given(self.cell_height).into_iter().fold(builder, WorldBuilder::cell_height);
        if self.tile_cells != 0 {
            builder = builder.tile_cells(self.tile_cells);
        }
        if self.memory_limit != 0 {
            builder = builder.memory_limit(self.memory_limit);
        }
        if self.cache_budget != 0 {
            builder = builder.cache_budget(self.cache_budget.try_into().unwrap_or(usize::MAX));
        }
        builder
    }
}

/// Sets the defaults. `size` is `sizeof(UfBake)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_bake_init(options: *mut UfBake, size: usize) -> UfError {
    init(options, size)
}

/// Gathers a level, to bake in one go. It keeps copies of what it is given, which are cheap.
pub struct UfWorldBuilder {
    level: WorldBuilder,
    map: Option<(Map<Piece>, Footing)>,
}

unsafe fn extend(
    builder: *mut UfWorldBuilder,
    add: impl FnOnce(WorldBuilder) -> WorldBuilder,
) -> Result {
    let mut builder = unique!(builder);
    builder.level = add(std::mem::take(&mut builder.level));
    Ok(())
}

/// Starts on an empty level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_new(builder: *mut *mut UfWorldBuilder) -> UfError {
    call(|| made!(builder).set(UfWorldBuilder { level: World::builder(), map: None }))
}

/// Adds a prop. `uf_space_props` lists them in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_prop(
    builder: *mut UfWorldBuilder,
    shape: *const UfShape,
    prop: *const UfProp,
) -> UfError {
    call(|| {
        let prop = options!(prop).of(frozen!(shape))?;
        extend(builder, |level| level.prop(prop))
    })
}

/// Sets the world's voxels. Without this it has an empty, unbounded grid with blocks of size 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_voxels(
    builder: *mut UfWorldBuilder,
    voxels: *const UfVoxels,
) -> UfError {
    call(|| {
        let grid = voxels::read(voxels, |grid| Ok(grid.clone()))?;
        extend(builder, |level| level.voxels(grid))
    })
}

/// Gives the world a flat grid of squares as its ground, which edits can change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_cells(
    builder: *mut UfWorldBuilder,
    cells: *const UfCells,
) -> UfError {
    call(|| {
        let grid = cells::read(cells, |grid| Ok(grid.clone()))?;
        extend(builder, |level| level.cells(grid))
    })
}

/// Gives the world imported ground, as a sector with an empty name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_geodata(
    builder: *mut UfWorldBuilder,
    ground: *const UfGeodata,
) -> UfError {
    call(|| {
        let ground = frozen!(ground).ground.clone();
        extend(builder, |level| level.geodata(ground))
    })
}

/// Adds a loaded sector that owns a box, which is usually its ground's bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_sector(
    builder: *mut UfWorldBuilder,
    name: *const c_char,
    ground: *const UfGeodata,
    bounds: UfAabb,
) -> UfError {
    call(|| {
        let sector = Sector::new(text!(name), frozen!(ground).ground.clone());
        extend(builder, |level| level.sector(sector.with_bounds(bounds.into())))
    })
}

/// Makes the world from an authored map, whose instances and cell grid it keeps in step through
/// edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_map(
    builder: *mut UfWorldBuilder,
    map: *const UfMapped,
    footing: *const UfFooting,
) -> UfError {
    call(|| {
        let map = map::read(map, |map| Ok(map.clone()))?;
        unique!(builder).map = Some((map, options!(footing).get()));
        Ok(())
    })
}

/// Bakes the world. The builder stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_builder_build(
    builder: *const UfWorldBuilder,
    bake: *const UfBake,
    effort: *const UfEffort,
    world: *mut *mut UfWorld,
) -> UfError {
    call(|| {
        let (world, builder, effort) = (made!(world), shared!(builder), options!(effort).get());
        let level = options!(bake).onto(builder.level.clone());
        world.set(match builder.map.clone() {
            Some((map, footing)) => UfWorld::new(MapWorld::with(map, level, footing, effort)?, &[]),
            None => UfWorld::new(level.build_with(effort)?, &[]),
        })
    })
}
