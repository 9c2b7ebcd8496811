//! New maps, and what is made of them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use underfoot::Body;
use underfoot::map::{Footing, Map, Stamp, Tiling};
use underfoot_formats::Scene;

use super::{UfMap, UfMapped, read};
use crate::bridge::{Result, UfError, call, given, init, invalid};
use crate::cells::{UfCellGrid, UfHexOffset, hex_offset};
use crate::values::{UfBool, UfVec3};
use crate::world::UfImport;

/// The shape and size of a map's cells, and where they are.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfTiling {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Whether they are hexes, and not squares.
    pub hexes: UfBool,
    /// If so, which rows or columns are pushed on.
    pub offset: MaybeUninit<UfHexOffset>,
    /// The distance between the centres of neighbours, in world units. The default is 1.
    pub size: f32,
    /// The world units in a height of 1. With -1, the default, it is the size.
    pub level: f32,
    /// The lowest corner of the first square, or the middle of the foot of the first hex.
    pub origin: UfVec3,
}

impl Default for UfTiling {
    fn default() -> Self {
        let (offset, origin) = (MaybeUninit::new(UfHexOffset::OddRows), UfVec3::default());
        Self { struct_size: 0, hexes: 0, offset, size: 1.0, level: -1.0, origin }
    }
}

/// Sets the defaults. `size` is `sizeof(UfTiling)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_tiling_init(options: *mut UfTiling, size: usize) -> UfError {
    init(options, size)
}

/// How units stand, step and see on a map's cell grid, in world units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfFooting {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// The headroom that they need. The default is 1.8.
    pub height: f32,
    /// The highest rise or fall between cells that they take. The default is 0.5.
    pub step: f32,
    /// The height of their eyes. With -1, the default, those are half way up.
    pub eye: f32,
    /// Floors above this y are left out, such as the tops of walls. The default is infinity.
    pub up_to: f32,
}

impl Default for UfFooting {
    fn default() -> Self {
        let (height, step) = (Body::default().height(), Body::default().max_step());
        Self { struct_size: 0, height, step, eye: -1.0, up_to: f32::INFINITY }
    }
}

impl UfFooting {
    pub fn get(self) -> Footing {
        let footing = Footing::new(&Body::new(0.0, self.height).step(self.step)).up_to(self.up_to);
        given(self.eye).into_iter().fold(footing, Footing::eye)
    }
}

/// Sets the defaults. `size` is `sizeof(UfFooting)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_footing_init(options: *mut UfFooting, size: usize) -> UfError {
    init(options, size)
}

fn of_scene(scene: &Scene) -> Result<UfMap> {
    let missing = || invalid("the file is neither a map document nor a Tiled map".into());
    Ok(UfMap {
        map: scene.map().ok_or_else(missing)?.clone(),
        warnings: scene.warnings().join("\n"),
    })
}

/// An empty map with so many columns and rows, and a layer for each name, bottom first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_new(
    width: i32,
    height: i32,
    names: *const *const c_char,
    layer_count: usize,
    tiling: *const UfTiling,
    map: *mut *mut UfMap,
) -> UfError {
    call(|| {
        let (map, UfTiling { hexes, offset, size, level, origin, .. }) =
            (made!(map), options!(tiling));
        let offset = hex_offset(offset)?;
        let tiling = if hexes == 0 { Tiling::squares(size) } else { Tiling::hexes(offset, size) };
        let tiling = given(level).into_iter().fold(tiling.at(origin), Tiling::level);
        let mut builder = Map::builder(width, height).tiling(tiling);
        for &name in list!(names, layer_count) {
            builder = builder.layer(text!(name), Stamp::canvas());
        }
        map.set(UfMap {
            map: builder.build().map_err(underfoot::Error::from)?,
            warnings: String::new(),
        })
    })
}

/// Reads a Tiled map, or a map document in KDL or XML, whose surface is among the options. An error
/// has the line and the column.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_read(
    path: *const c_char,
    import: *const UfImport,
    map: *mut *mut UfMap,
) -> UfError {
    call(|| {
        made!(map).set(of_scene(&underfoot_formats::read(text!(path), &options!(import).get()?)?)?)
    })
}

/// `uf_map_read` for a file's contents. They cannot name other files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_read_bytes(
    bytes: *const u8,
    byte_count: usize,
    import: *const UfImport,
    map: *mut *mut UfMap,
) -> UfError {
    call(|| {
        let (map, bytes) = (made!(map), list!(bytes, byte_count));
        map.set(of_scene(&underfoot_formats::read_bytes(bytes, &options!(import).get()?)?)?)
    })
}

/// What the map's file may not have meant, a line for each thing. A world's are in
/// `uf_world_warnings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_warnings(
    map: *const UfMap,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(text, capacity, count).write(&shared!(map).warnings))
}

/// A map of its own with the same instances. It is cheap, so it serves as a step to undo to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_clone(map: *const UfMapped, clone: *mut *mut UfMap) -> UfError {
    call(|| {
        made!(clone).set(UfMap { map: read(map, |map| Ok(map.clone()))?, warnings: String::new() })
    })
}

/// The map as a flat grid in the same place, where each cell is its highest floor that has
/// headroom.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_map_cell_grid(
    map: *const UfMapped,
    footing: *const UfFooting,
    grid: *mut *mut UfCellGrid,
) -> UfError {
    call(|| {
        made!(grid).set(UfCellGrid(read(map, |map| Ok(map.cell_grid(&options!(footing).get())?))?))
    })
}
