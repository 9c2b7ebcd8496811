//! Ground that was baked elsewhere.

mod grids;
mod manifest;
mod navmesh;
mod sectors;
mod snap;

use std::ffi::c_char;
use std::sync::OnceLock;

use underfoot::World;
use underfoot::geodata::Geodata;
use underfoot_formats::geo;

use crate::bridge::{Frozen, Result, UfError, call};
use crate::values::{UfAabb, UfVec3};
use crate::world::Version;

/// A height grid, a layered grid, a navmesh or a baked sector. It never changes. It answers every
/// query by itself, and in a world it takes doors and links too.
pub struct UfGeodata {
    pub ground: Geodata,
    alone: OnceLock<underfoot::Result<Version>>,
}

impl Frozen for UfGeodata {}

impl UfGeodata {
    fn new(ground: impl Into<Geodata>) -> Self {
        Self { ground: ground.into(), alone: OnceLock::new() }
    }

    /// The world of this ground alone.
    #[inline]
    pub fn alone(&self) -> Result<&Version> {
        let build = || World::builder().geodata(self.ground.clone()).build().map(Version::from);
        self.alone.get_or_init(build).as_ref().map_err(|error| error.clone().into())
    }
}

/// The kinds of geodata.
#[repr(u32)]
#[derive(Clone, Copy, Default, PartialEq)]
pub enum UfGeodataKind {
    /// A sector that Underfoot baked, or a cell grid.
    #[default]
    Baked,
    /// Square cells that are each empty, a wall or level ground.
    HeightGrid,
    /// Square cells that are each a wall or any number of level floors.
    LayeredGrid,
    /// Triangles that are ground.
    Navmesh,
}

/// The kind and the measures of some geodata. Those of other kinds are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfGeodataInfo {
    /// Its kind.
    pub kind: UfGeodataKind,
    /// The box round it. A grid's spans its cells in plan, and its walkable heights.
    pub bounds: UfAabb,
    /// The corner of a grid's first cell.
    pub origin: UfVec3,
    /// The width of a grid's cells, in world units.
    pub cell_size: f32,
    /// A grid's cells along X.
    pub width: u32,
    /// A grid's cells along Z.
    pub depth: u32,
    /// The step of a grid's default body.
    pub max_step: f32,
    /// How far over or under a layer or a triangle a point still stands on it.
    pub tolerance: f32,
}

/// Reads a `.geo` of any kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_read(
    path: *const c_char,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| made!(ground).set(UfGeodata::new(geo::read(text!(path))?)))
}

/// Reads the contents of a `.geo`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_read_bytes(
    bytes: *const u8,
    byte_count: usize,
    ground: *mut *mut UfGeodata,
) -> UfError {
    call(|| made!(ground).set(UfGeodata::new(geo::read_bytes(list!(bytes, byte_count))?)))
}

/// Writes a `.geo`, whole or not at all. That cannot hold closed exits, a navmesh's own tolerance
/// or a baked sector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_write(
    ground: *const UfGeodata,
    path: *const c_char,
) -> UfError {
    call(|| Ok(geo::write(text!(path), &frozen!(ground).ground)?))
}

/// The contents of that file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_write_bytes(
    ground: *const UfGeodata,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(bytes, capacity, count).copy(&geo::write_bytes(&frozen!(ground).ground)?))
}

/// Its kind and its measures.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_geodata_info(
    ground: *const UfGeodata,
    info: *mut UfGeodataInfo,
) -> UfError {
    call(|| out!(info).set(UfGeodataInfo::of(&frozen!(ground).ground)))
}

impl UfGeodataInfo {
    fn of(ground: &Geodata) -> Self {
        let plain = Self { bounds: ground.bounds().into(), ..Self::default() };
        macro_rules! of_grid {
            ($kind:ident, $grid:ident) => {
                Self {
                    kind: UfGeodataKind::$kind,
                    origin: $grid.origin().into(),
                    cell_size: $grid.cell_size(),
                    width: $grid.width(),
                    depth: $grid.depth(),
                    max_step: $grid.max_step(),
                    ..plain
                }
            };
        }
        if let Some(grid) = ground.as_height_grid() {
            of_grid!(HeightGrid, grid)
        } else if let Some(grid) = ground.as_layered_grid() {
            Self { tolerance: grid.tolerance(), ..of_grid!(LayeredGrid, grid) }
        } else if let Some(mesh) = ground.as_navmesh() {
            Self { kind: UfGeodataKind::Navmesh, tolerance: mesh.tolerance(), ..plain }
        } else {
            plain
        }
    }
}
