//! Reading and writing worlds.

use std::ffi::c_char;
use std::fs::File;
use std::io::Read;
use std::mem::MaybeUninit;

use underfoot::map::{Footing, MapWorld};
use underfoot::{Error, ErrorKind, World};
use underfoot_formats::document::Surface;
use underfoot_formats::geo::Sectors;
use underfoot_formats::{Format, Import, Mirror, Scene, Up};

use super::{UfBake, UfSpace, UfWorld, now};
use crate::bridge::{Result, UfError, call, choice, init, invalid, when};
use crate::effort::UfEffort;
use crate::values::UfBool;

/// The axis that points up in a file.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfUp {
    /// What the format says: Z for MagicaVoxel, the stated one for FBX, and Y for the rest.
    Default,
    /// Nothing is turned.
    Y,
    /// The file's (x, y, z) becomes (x, z, -y).
    Z,
}
choices!(UfUp to Z);

/// The axis to negate, for files from left-handed engines.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "C makes the values")]
pub enum UfMirror {
    /// Neither.
    None,
    /// x becomes -x.
    X,
    /// z becomes -z.
    Z,
}
choices!(UfMirror to Z);

/// How to read a file. Its axes are turned to Y up first, then mirrored, then scaled.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfImport {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Multiplies every length. The default is 1.
    pub scale: f32,
    /// Which axis is up in the file.
    pub up: MaybeUninit<UfUp>,
    /// Which axis to negate.
    pub mirror: MaybeUninit<UfMirror>,
    /// The size of a voxel, a map's cell or an image's pixel, before scaling. The default is 1.
    pub block_size: f32,
    /// The height of black in a PNG, which is a heightmap unless both heights are 0.
    pub low: f32,
    /// The height of white.
    pub high: f32,
    /// In a PNG mask, a pixel blocks when its red, green and blue are all below this. The default
    /// is 128.
    pub threshold: u32,
    /// Lays a mask's last column at x = 0.
    pub flip_x: UfBool,
    /// Lays a mask's bottom row at z = 0.
    pub flip_z: UfBool,
    /// Makes every voxel a solid cube, whatever the file says of glass, water or slabs.
    pub opaque: UfBool,
    /// Whether a grid's hills hide what is behind them. By default they do not.
    pub terrain_hiding: UfBool,
    /// Whether a navmesh's border edges hide what is behind them. By default they do.
    pub edges_hiding: UfBool,
    /// The path of the surface file that gives a map document its words, if any.
    pub surface: *const c_char,
    /// The text of such a file, in place of its path.
    pub surface_json: *const c_char,
}

impl Default for UfImport {
    fn default() -> Self {
        Self {
            struct_size: 0,
            scale: 1.0,
            up: MaybeUninit::new(UfUp::Default),
            mirror: MaybeUninit::new(UfMirror::None),
            block_size: 1.0,
            low: 0.0,
            high: 0.0,
            threshold: 128,
            flip_x: 0,
            flip_z: 0,
            opaque: 0,
            terrain_hiding: 0,
            edges_hiding: 1,
            surface: std::ptr::null(),
            surface_json: std::ptr::null(),
        }
    }
}

impl UfImport {
    pub unsafe fn get(self) -> Result<Import> {
        let Self { threshold, surface, surface_json, .. } = self;
        let too_high = |_| invalid(format!("threshold is {threshold}, which is over 255"));
        let import = Import::new()
            .scale(self.scale)
            .block_size(self.block_size)
            .threshold(threshold.try_into().map_err(too_high)?)
            .terrain_hiding(self.terrain_hiding != 0)
            .edges_hiding(self.edges_hiding != 0);
        let import = match choice(self.up, "up")? {
            UfUp::Default => import,
            UfUp::Y => import.up(Up::Y),
            UfUp::Z => import.up(Up::Z),
        };
        let mut import = match choice(self.mirror, "mirror")? {
            UfMirror::None => import,
            UfMirror::X => import.mirror(Mirror::X),
            UfMirror::Z => import.mirror(Mirror::Z),
        };
        if self.low != 0.0 || self.high != 0.0 {
            import = import.heights(self.low, self.high);
        }
        if !surface_json.is_null() {
            import = import.surface(Surface::from_json(text!(surface_json))?);
        } else if !surface.is_null() {
            import = import.surface(Surface::read(text!(surface))?);
        }
        let import = when(when(import, self.flip_x, Import::flip_x), self.flip_z, Import::flip_z);
        Ok(when(import, self.opaque, Import::opaque))
    }
}

/// Sets the defaults. `size` is `sizeof(UfImport)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_import_init(options: *mut UfImport, size: usize) -> UfError {
    init(options, size)
}

unsafe fn baked(scene: Scene, bake: UfBake, effort: UfEffort) -> Result<UfWorld> {
    let warnings = scene.warnings().to_vec();
    Ok(match scene.map().cloned() {
        Some(map) => {
            let builder = bake.onto(World::builder());
            UfWorld::new(MapWorld::with(map, builder, Footing::default(), effort.get())?, &warnings)
        }
        None => UfWorld::new(bake.onto(scene.into_builder()).build_with(effort.get())?, &warnings),
    })
}

/// What a file starts with tells its format, and where that fails the reader says why.
fn format_of(path: &str) -> Option<Format> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(64).read_to_end(&mut start).ok()?;
    Format::from_content(&start)
}

/// Reads a level of any format and bakes it, or loads a saved world. A map document or a Tiled map
/// gives a world that keeps its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_open(
    path: *const c_char,
    import: *const UfImport,
    bake: *const UfBake,
    effort: *const UfEffort,
    world: *mut *mut UfWorld,
) -> UfError {
    call(|| {
        let (world, path, import) = (made!(world), text!(path), options!(import).get()?);
        let (bake, effort) = (options!(bake), options!(effort));
        let builder = bake.onto(World::builder());
        let loaded = match format_of(path) {
            Some(Format::World) => std::fs::read(path)
                .map_err(|error| Error::new(ErrorKind::Io, error.to_string()))
                .and_then(|bytes| builder.build_from_bytes(&bytes, effort.get()))
                .map_err(|error| error.at(path)),
            Some(Format::GeoMap) => Sectors::read_with(path, &import)?.world(builder),
            _ => return world.set(baked(underfoot_formats::read(path, &import)?, bake, effort)?),
        };
        world.set(UfWorld::new(loaded?, &[]))
    })
}

/// `uf_world_open` for a file's contents. They cannot name other files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_open_bytes(
    bytes: *const u8,
    byte_count: usize,
    import: *const UfImport,
    bake: *const UfBake,
    effort: *const UfEffort,
    world: *mut *mut UfWorld,
) -> UfError {
    call(|| {
        let (world, bytes, import) =
            (made!(world), list!(bytes, byte_count), options!(import).get()?);
        let (bake, effort) = (options!(bake), options!(effort));
        world.set(match Format::from_content(bytes) {
            Some(Format::World) => UfWorld::new(
                bake.onto(World::builder()).build_from_bytes(bytes, effort.get())?,
                &[],
            ),
            _ => baked(underfoot_formats::read_bytes(bytes, &import)?, bake, effort)?,
        })
    })
}

/// What the reader left out of the world's file or changed, a line for each kind of thing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_world_warnings(
    world: *const UfWorld,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(text, capacity, count).write(&frozen!(world).warnings))
}

/// Saves the world as a `.ufw`. Whatever happens, the file is the old one or the new one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_save(space: *const UfSpace, path: *const c_char) -> UfError {
    call(|| Ok(now(space)?.save(text!(path))?))
}

/// The contents of that file. The same world always gives the same bytes. Each call makes them
/// anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_to_bytes(
    space: *const UfSpace,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(bytes, capacity, count).copy(&now(space)?.to_bytes()))
}

/// Writes the world's geometry as the `.obj` or `.glb` that the path names, to look at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_space_export(space: *const UfSpace, path: *const c_char) -> UfError {
    call(|| Ok(underfoot_formats::write(text!(path), &Scene::from(&*now(space)?))?))
}
