//! Reading levels, models and masks.

use underfoot::World;
use underfoot::cell::{CellGrid, Mask};
use underfoot::map::Piece;
use underfoot::prop::Prop;
use underfoot::voxel::VoxelGrid;
use underfoot_formats::document::Surface;
use underfoot_formats::{Image, Import, Mirror, Up};

use crate::bridge::{Blame, Length, Numbers, Result, answers, calls, options, words};
use crate::maps::Map;
use crate::world::Staged;

words!(Up: "y" => Up::Y, "z" => Up::Z);
words!(Mirror: "x" => Mirror::X, "z" => Mirror::Z);

options!(
    /// How a file is read.
    pub struct ReadOptions {
        scale: Option<Length>,
        /// The file's upward axis.
        up: Option<Up>,
        mirror: Option<Mirror>,
        /// The side of a voxel: 1.
        block_size: Option<Length>,
        /// The heights of black and white, which make a PNG a heightmap and not a mask.
        heights: Option<[f32; 2]>,
        /// A mask's pixel blocks when its red, green and blue are all under this: 128.
        threshold: Option<u8>,
        /// What the names of a map document stand for.
        surface: Option<Surface<Piece>>,
    }
);

answers!(
    /// What a file holds.
    struct Contents {
        props: Vec<Prop>,
        voxels: Option<VoxelGrid>,
        cells: Option<CellGrid>,
        map: Option<Map>,
        warnings: Vec<String>,
    }
);

pub fn import(options: Option<ReadOptions>) -> Import {
    let mut import = Import::new();
    let Some(options) = options else { return import };
    import = options.scale.iter().fold(import, |it, scale| it.scale(scale.0));
    import = options.up.into_iter().fold(import, Import::up);
    import = options.mirror.into_iter().fold(import, Import::mirror);
    import = options.block_size.iter().fold(import, |it, size| it.block_size(size.0));
    import = options.heights.into_iter().fold(import, |it, [low, high]| it.heights(low, high));
    import = options.surface.into_iter().fold(import, Import::surface);
    options.threshold.into_iter().fold(import, Import::threshold)
}

/// The PNG that the argument `path` names, flipped along Z and X if asked.
pub fn mask(
    path: &str,
    threshold: Option<u8>,
    [flip_z, flip_x]: [Option<bool>; 2],
) -> Result<Mask> {
    let mask = Image::read(path).blame("path")?.to_mask(threshold.unwrap_or(128));
    let mask = if flip_z == Some(true) { mask.flip_z() } else { mask };
    Ok(if flip_x == Some(true) { mask.flip_x() } else { mask })
}

calls!(
    pub mod functions {
        /// Reads any file that Underfoot knows and bakes it, or loads a saved world.
        fn open(path: String, options: Option<ReadOptions>) -> Staged {
            Staged::new(underfoot_formats::open_with(path, &import(options)).blame("path")?)
        }

        /// Loads a world from what `toBytes` gave.
        fn fromBytes(bytes: Numbers<u8>) -> Staged {
            Staged::new(World::from_bytes(&bytes.0)?)
        }

        /// Reads a file without baking it, such as a MagicaVoxel model.
        fn read(path: String, options: Option<ReadOptions>) -> Contents {
            let scene = underfoot_formats::read(path, &import(options));
            let scene = scene.and_then(|scene| scene.with_sectors_as_props()).blame("path")?;
            Contents {
                props: scene.props().to_vec(),
                voxels: scene.voxels().cloned(),
                cells: scene.cells().cloned(),
                map: scene
                    .map()
                    .map(|map| Map { layers: map.clone(), warnings: scene.warnings().to_vec() }),
                warnings: scene.warnings().to_vec(),
            }
        }
    }
);
