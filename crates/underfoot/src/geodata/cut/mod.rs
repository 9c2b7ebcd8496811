//! Cutting a level into sectors that bake apart.

mod input;
mod plan;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

pub use self::input::SectorInput;
use self::plan::{Contents, Key, Planner};
use super::Sector;
use crate::error::{Result, ensure};
use crate::ground::{Ground, Lattice, MAX_CELL, Paint};
use crate::prop::PropId;
use crate::query::Sealed;
use crate::voxel::{PasteOptions, VoxelGrid};
use crate::{Aabb, Error, ErrorKind, Snapshot, Vec3, World, WorldBuilder};

/// The plan for cutting a level into square sectors on one lattice, from [`WorldBuilder::cut`] or
/// [`Snapshot::cut`]. Loaded into its [`frame`](Self::frame) in any order, they answer as the whole
/// level does.
///
/// ```
/// use underfoot::geodata::Geodata;
/// use underfoot::prop::Prop;
/// use underfoot::{Aabb, Body, Effort, Space, World};
///
/// let floor = Prop::cuboid(Aabb::new([0., -1., 0.], [64., 0., 16.]));
/// let cut = World::builder().cell(0.25).prop(floor).cut(16.0)?;
/// let mut world = cut.frame()?;
/// for sector in cut.sectors() {
///     let file = cut.input(sector.name())?.bake(Effort::new())?;
///     let ground = Geodata::from_world(&World::from_bytes(&file)?.snapshot())?;
///     world.edit(|edit| {
///         edit.add_sector(sector.clone())?;
///         edit.load_sector(sector.name(), ground)
///     })?;
/// }
/// assert_eq!(world.path([1., 0., 8.], [63., 0., 8.], &Body::default())?.length(), 62.0);
/// # Ok::<(), underfoot::Error>(())
/// ```
pub struct Cut {
    level: Snapshot,
    /// Along a sector's side.
    tiles: i32,
    /// Those of the whole level, which every sector's box spans.
    heights: [f32; 2],
    sectors: BTreeMap<Key, Contents>,
}

impl WorldBuilder {
    /// Plans to bake this level as sectors about `sector_size` world units wide, and bakes nothing.
    ///
    /// # Errors
    /// As for [`build`](Self::build) and [`Snapshot::cut`].
    pub fn cut(self, sector_size: f32) -> Result<Cut> {
        self.unbaked()?.cut(sector_size)
    }
}

impl Snapshot {
    /// Plans to bake this world again as sectors about `sector_size` wide, in world units. The size
    /// is rounded to a whole number of tiles.
    ///
    /// # Errors
    /// A size that is not above 0, a world with imported ground, or over 2^20 sectors.
    pub fn cut(&self, sector_size: f32) -> Result<Cut> {
        let (ground, is_size) = (self.asker().ground, sector_size > 0.0 && sector_size.is_finite());
        ensure!(is_size, InvalidInput, "the sector size is {sector_size:?}, but must be above 0");
        ensure!(
            ground.imported.is_empty(),
            Unsupported,
            "only meshes and voxels are cut into sectors, and this world has imported ground"
        );
        let tile_cells = f64::from(ground.lattice.tile_cells());
        let tiles = (f64::from(sector_size) / (ground.lattice.cell * tile_cells)).round();
        let tiles = tiles.clamp(1.0, MAX_CELL / tile_cells) as i32;
        let heights = ground.bounds().map_or([0.0; 2], |bounds| [bounds.min.y, bounds.max.y]);
        Ok(Cut { level: self.clone(), tiles, heights, sectors: Planner::plan(ground, tiles)? })
    }
}

impl Cut {
    fn ground(&self) -> &Ground {
        self.level.asker().ground
    }

    /// The width of a sector, in world units.
    pub fn sector_size(&self) -> f32 {
        let lattice = &self.ground().lattice;
        (f64::from(self.tiles * lattice.tile_cells()) * lattice.cell) as f32
    }

    fn lattice_of(&self, [z, x]: Key) -> Lattice {
        let (mut lattice, first) = (self.ground().lattice, [x, z].map(|index| index * self.tiles));
        lattice.window = [first, first.map(|tile| tile + self.tiles - 1)];
        lattice
    }

    /// The sectors that have something in them, not loaded, row by row. Their names count from the
    /// lattice's origin, as in `x3_z-1`, so they stay when the level grows.
    pub fn sectors(&self) -> impl ExactSizeIterator<Item = Sector> {
        let [bottom, top] = self.heights;
        self.sectors.keys().map(move |&key @ [z, x]| {
            let [low, high] = self.lattice_of(key).window_corners();
            // Rounded inward, so that no box claims a column of the next.
            let up =
                |at: f64| if f64::from(at as f32) < at { (at as f32).next_up() } else { at as f32 };
            let bounds =
                Aabb::new([up(low.x), bottom, up(low.z)], [-up(-high.x), top, -up(-high.z)]);
            Sector::unloaded(&format!("x{x}_z{z}"), bounds)
        })
    }

    /// The world to put the sectors in. It has their lattice, and what belongs to none of them: the
    /// level's areas, kinds of block, kinematic props and links, with the ids that they have there.
    ///
    /// # Errors
    /// It is past the level's memory limit.
    pub fn frame(&self) -> Result<World> {
        self.level.frame_on(self.bare(self.ground().lattice))
    }

    fn bare(&self, lattice: Lattice) -> Ground {
        let (level, limits) = (self.ground(), self.ground().limits());
        let mut ground = Ground::new(lattice, level.solids.voxels.clone(), limits.0, limits.1);
        ground.solids.voxels.clear();
        ground.areas = level.areas.clone();
        ground
    }

    /// All that one sector is baked from: the triangles that touch it, the closed shells over it
    /// whole, and its voxels and paint. The time that it takes depends on those alone.
    ///
    /// # Errors
    /// A name that is not one of [`sectors`](Self::sectors).
    pub fn input(&self, name: &str) -> Result<SectorInput> {
        let found = name.strip_prefix('x').and_then(|rest| {
            let (x, z) = rest.split_once("_z")?;
            self.sectors.get_key_value(&[z.parse().ok()?, x.parse().ok()?])
        });
        let missing = || Error::new(ErrorKind::NotFound, format!("the cut has no sector {name:?}"));
        let (&key, contents) = found.ok_or_else(missing)?;
        let (level, mut ground) = (self.ground(), self.bare(self.lattice_of(key)));
        for (id, piece) in (1..).zip(&contents.pieces) {
            ground.solids.props.insert(PropId::from_bits(id), piece.prop()?);
        }
        let [low, high] = ground.lattice.window_corners();
        let margin = DVec3::new(1.0, 0.0, 1.0) * plan::margin(&level.lattice, low.xz(), high.xz());
        let near = [low - margin, high + margin];
        copy_columns(&level.solids.voxels, near, &mut ground.solids.voxels)?;
        let [low, high] = near.map(|corner| Vec3::narrow(corner.with_y(0.0)));
        let mut strokes = Vec::new();
        level.paint.over(Aabb::new(low, high), &mut strokes);
        ground.paint = Paint::restore(strokes.into_iter().map(|(_, stroke)| stroke).collect());
        Ok(SectorInput::new(Arc::new(ground)))
    }
}

fn copy_columns(from: &VoxelGrid, corners: [DVec3; 2], to: &mut VoxelGrid) -> Result<()> {
    match plan::columns_of(from, corners.map(Vec3Swizzles::xz), 0.0) {
        Some([min, max]) => to.paste(min, &from.copy_region(min, max)?, &PasteOptions::new()),
        None => Ok(()),
    }
}

impl std::fmt::Debug for Cut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cut")
            .field("sector_size", &self.sector_size())
            .field("sectors", &self.sectors.len())
            .finish_non_exhaustive()
    }
}
