//! From a file to its reader.

use std::path::Path;

use underfoot::{Result, World};

use crate::io::{in_file, read_file, read_limited};
use crate::scene::SceneBuilder;
use crate::{Format, Import, Scene};

/// Reads the file at `path`, whose format is known by its content or, failing that, its name.
///
/// # Errors
/// The file cannot be read, is damaged, is past a limit or needs something that we do not read.
/// The message names the file, the place in it and the cause.
pub fn read(path: impl AsRef<Path>, import: &Import) -> Result<Scene> {
    let path = path.as_ref();
    read_named(&read_limited(path)?, path, import)
}

/// [`read`] for a file that has been read already, as a pipe can be only once.
#[doc(hidden)]
pub fn read_named(bytes: &[u8], path: &Path, import: &Import) -> Result<Scene> {
    parse(bytes, Some(path), import).map_err(|error| in_file(error, path))
}

/// Reads a file's contents from memory.
///
/// # Errors
/// As for [`read`]. Other files that it names must be supplied with [`Import::file`].
pub fn read_bytes(bytes: &[u8], import: &Import) -> Result<Scene> {
    parse(bytes, None, import)
}

/// Reads the file at `path` and bakes it on the caller's thread, or loads it if it is a saved world.
///
/// To see the reader's warnings, or to choose the bake's settings and threads, use [`read`] and
/// [`Scene::into_builder`].
///
/// # Errors
/// As for [`read`], or the level is too large to bake.
pub fn open(path: impl AsRef<Path>) -> Result<World> {
    open_with(path, &Import::new())
}

/// [`open`] with options for reading. They do not apply to a saved world, which is as it was saved.
///
/// # Errors
/// As for [`open`].
pub fn open_with(path: impl AsRef<Path>, import: &Import) -> Result<World> {
    let path = path.as_ref();
    let world = read_file(path).and_then(|bytes| world(&bytes, Some(path), import));
    world.map_err(|error| in_file(error, path))
}

/// [`open_with`] for a file's contents in memory.
///
/// # Errors
/// As for [`open`] and [`read_bytes`].
pub fn open_bytes(bytes: &[u8], import: &Import) -> Result<World> {
    world(bytes, None, import)
}

fn world(bytes: &[u8], path: Option<&Path>, import: &Import) -> Result<World> {
    match Format::of(bytes, path)? {
        Format::World => World::from_bytes(bytes),
        #[cfg(feature = "geo")]
        Format::GeoMap => {
            crate::geo::sectors_in(bytes, path, import)?.loaded_world(World::builder())
        }
        _ => parse(bytes, path, import)?.into_builder().build(),
    }
}

fn parse(bytes: &[u8], path: Option<&Path>, import: &Import) -> Result<Scene> {
    import.check()?;
    let format = Format::of(bytes, path)?;
    let name = path.and_then(Path::file_stem).map_or("mesh".into(), |stem| stem.to_string_lossy());
    let mut scene = SceneBuilder::new(format, import, &name);
    match format {
        #[cfg(feature = "obj")]
        Format::Obj => crate::obj::read(bytes, &mut scene),
        #[cfg(feature = "gltf")]
        Format::Gltf | Format::Glb => {
            crate::gltf::read(bytes, path.and_then(Path::parent), &mut scene)
        }
        #[cfg(feature = "fbx")]
        Format::Fbx => crate::fbx::read(bytes, &mut scene),
        #[cfg(feature = "stl")]
        Format::Stl => crate::stl::read(bytes, &mut scene),
        #[cfg(feature = "heightmap")]
        Format::Png if import.heights.is_some() => crate::heightmap::read(bytes, &mut scene),
        #[cfg(feature = "mask")]
        Format::Png => crate::image::read_mask(bytes, &mut scene),
        #[cfg(feature = "movingai")]
        Format::MovingAi | Format::MovingAi3d => crate::movingai::read_scene(bytes, &mut scene),
        #[cfg(feature = "vox")]
        Format::Vox => crate::vox::read(bytes, &mut scene),
        #[cfg(feature = "schem")]
        Format::Schem => crate::schem::read(bytes, &mut scene),
        #[cfg(feature = "geo")]
        Format::Geo => import.adapt(crate::geo::read_bytes(bytes)?).map(|it| scene.set_ground(it)),
        #[cfg(feature = "geo")]
        Format::GeoMap => {
            let world =
                crate::geo::sectors_in(bytes, path, import)?.loaded_world(World::builder())?;
            let mut scene = Scene::from(&world.snapshot());
            scene.format = Some(format);
            return Ok(scene);
        }
        #[cfg(feature = "polyanya")]
        Format::Polyanya => crate::polyanya::read_scene(bytes, &mut scene),
        #[cfg(feature = "document")]
        Format::Kdl | Format::Xml => crate::document::read_scene(bytes, &mut scene),
        #[cfg(feature = "tiled")]
        Format::Tmx | Format::TiledJson => crate::tiled::read_scene(bytes, path, &mut scene),
        Format::World => {
            let mut scene = Scene::from(&World::from_bytes(bytes)?.snapshot());
            scene.format = Some(format);
            return Ok(scene);
        }
        #[cfg(not(feature = "default"))]
        _ => Err(crate::error::error!(
            Unsupported,
            "this build was made without the {format} reader"
        )),
    }?;
    Ok(scene.finish())
}
