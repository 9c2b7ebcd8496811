//! Height grids and layered grids.

use std::mem::MaybeUninit;

use underfoot::geodata::{Exits, GridCell, HeightGrid, Layer, LayeredGrid};

use super::UfGeodata;
use crate::bridge::{UfError, call, choice, init, invalid};
use crate::effort::UfEffort;
use crate::space::UfWalk;
use crate::values::{UfBool, UfVec3};
use crate::world::{UfSpace, now};

/// The size and place of a height grid or a layered grid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfGeodataOptions {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// The corner of the first cell. Its y is kept but not used: heights are absolute.
    pub origin: UfVec3,
    /// A cell's width, in world units. The default is 1.
    pub cell_size: f32,
    /// The highest rise or fall between cells that its default body takes. The default is 1.
    pub max_step: f32,
    /// How far over or under a layer a point still stands on it. The default is 2.
    pub tolerance: f32,
    /// Whether hills and ledges hide what is behind them. By default they do not.
    pub terrain_hiding: UfBool,
}

impl Default for UfGeodataOptions {
    fn default() -> Self {
        let origin = UfVec3::default();
        Self {
            struct_size: 0,
            origin,
            cell_size: 1.0,
            max_step: 1.0,
            tolerance: 2.0,
            terrain_hiding: 0,
        }
    }
}

/// Sets the defaults. `size` is `sizeof(UfGeodataOptions)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_options_init(
    options: *mut UfGeodataOptions,
    size: usize,
) -> UfError {
    init(options, size)
}

/// What a cell of a height grid is, or one entry of a layered grid.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
pub enum UfFloorKind {
    /// No ground, and nothing that hides. In a layered grid, a layer that is kept but never seen.
    Empty,
    /// Level ground.
    Walkable,
    /// A wall at every height.
    Blocked,
}
choices!(UfFloorKind to Blocked);

/// A cell of a height grid, or a floor or a wall in a cell of a layered grid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfFloor {
    /// What it is.
    pub kind: MaybeUninit<UfFloorKind>,
    /// Its height, in world units.
    pub height: f32,
}

/// A floor or a wall to put in a layered grid.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfLayer {
    /// Its cell along X.
    pub x: u32,
    /// Its cell along Z.
    pub z: u32,
    /// What it is. A wall drops the cell's earlier layers, and a layer its wall.
    pub floor: UfFloor,
    /// The ways in which it may not be left: 1 toward -X, 2 toward +X, 4 toward -Z and 8 toward +Z.
    pub closed_exits: u32,
}

impl UfFloor {
    fn new(walkable: bool, blocked: bool, height: f32) -> Self {
        let open = if walkable { UfFloorKind::Walkable } else { UfFloorKind::Empty };
        Self { kind: MaybeUninit::new(if blocked { UfFloorKind::Blocked } else { open }), height }
    }
}

/// A grid of `width` by `depth` cells with one height each, given row by row. A point's y is
/// ignored for standing on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_height_grid(
    width: u32,
    depth: u32,
    cells: *const UfFloor,
    count: usize,
    options: *const UfGeodataOptions,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| {
        let (ground, cells, options) = (made!(ground), list!(cells, count), options!(options));
        if u64::from(width) * u64::from(depth) != count as u64 {
            return Err(invalid(format!(
                "there are {count} cells for a grid of {width} x {depth}"
            )));
        }
        let mut grid = HeightGrid::builder(options.origin, options.cell_size, width, depth)?;
        grid.set_max_step(options.max_step);
        for (index, floor) in (0..).zip(cells) {
            let cell = match choice(floor.kind, "a cell's kind")? {
                UfFloorKind::Empty => GridCell::EMPTY.with_height(floor.height),
                UfFloorKind::Walkable => GridCell::walkable(floor.height),
                UfFloorKind::Blocked => GridCell::BLOCKED.with_height(floor.height),
            };
            grid.set(index % width, index / width, cell)?;
        }
        ground.set(UfGeodata::new(grid.build()?.with_terrain_hiding(options.terrain_hiding != 0)))
    })
}

/// A grid of `width` by `depth` cells with any number of floors each. A point is on the one nearest
/// in height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_layered_grid(
    width: u32,
    depth: u32,
    layers: *const UfLayer,
    count: usize,
    options: *const UfGeodataOptions,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| {
        let (ground, layers, options) = (made!(ground), list!(layers, count), options!(options));
        let mut grid = LayeredGrid::builder(options.origin, options.cell_size, width, depth)?;
        grid.set_max_step(options.max_step).set_tolerance(options.tolerance);
        for &UfLayer { x, z, floor, closed_exits } in layers {
            if closed_exits > 15 {
                return Err(invalid(format!("closed_exits is {closed_exits}, which is over 15")));
            }
            let ways = [(1, Exits::NEG_X), (2, Exits::POS_X), (4, Exits::NEG_Z), (8, Exits::POS_Z)];
            let closed = ways.into_iter().filter(|(bit, _)| closed_exits & bit != 0);
            let exits = closed.fold(Exits::ALL, |exits, (_, way)| exits.without(way));
            let layer = Layer::new(floor.height).with_exits(exits);
            match choice(floor.kind, "a layer's kind")? {
                UfFloorKind::Blocked => grid.set_wall(x, z)?,
                kind => grid.add_layer(x, z, layer.with_walkable(kind == UfFloorKind::Walkable))?,
            };
        }
        ground.set(UfGeodata::new(grid.build()?.with_terrain_hiding(options.terrain_hiding != 0)))
    })
}

/// What is in a cell of either kind of grid, lowest first. Outside the grid there is nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_floors(
    ground: *const UfGeodata,
    x: u32,
    z: u32,
    floors: *mut UfFloor,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let (floors, ground) = (buffer!(floors, capacity, count), &frozen!(ground).ground);
        if let Some(grid) = ground.as_height_grid() {
            let cell = grid.cell(x, z);
            return floors
                .fill(cell.map(|it| UfFloor::new(it.is_walkable(), it.is_blocked(), it.height())));
        }
        let grid =
            ground.as_layered_grid().ok_or_else(|| invalid("ground is not a grid".into()))?;
        let layers = grid.layers(x, z).map(|it| UfFloor::new(it.is_walkable(), false, it.height()));
        floors.fill(layers.chain(grid.is_wall(x, z).then(|| UfFloor::new(false, true, 0.0))))
    })
}

/// Where the walk's body can stand, as a layered grid that is walked by its own default body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_to_layered_grid(
    space: *const UfSpace,
    cell_size: f32,
    walk: *const UfWalk,
    effort: *const UfEffort,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| {
        let (ground, body, effort) = (made!(ground), options!(walk).body(), options!(effort).get());
        ground.set(UfGeodata::new(LayeredGrid::from_space(
            &*now(space)?,
            cell_size,
            &body,
            effort,
        )?))
    })
}

/// The same as a height grid, which has one floor in each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_to_height_grid(
    space: *const UfSpace,
    cell_size: f32,
    walk: *const UfWalk,
    effort: *const UfEffort,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| {
        let (ground, body, effort) = (made!(ground), options!(walk).body(), options!(effort).get());
        ground.set(UfGeodata::new(HeightGrid::from_space(&*now(space)?, cell_size, &body, effort)?))
    })
}
