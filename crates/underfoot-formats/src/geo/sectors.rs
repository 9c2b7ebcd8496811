//! The world of a `.geomap`, loaded whole or a few sectors at a time.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use underfoot::geodata::{Geodata, HeightGrid, Navmesh, Sector};
use underfoot::nearby::{BoxId, Nearby};
use underfoot::{Aabb, Changes, Effort, Layers, Result, Vec3, World, WorldBuilder};

use super::decode::{Header, header};
use super::{Entry, Manifest};
use crate::error::{ensure, error};
use crate::io::{quoted, read_file};
use crate::{Format, Import};

/// A navmesh no wider than this wants the usual lattice, whatever is in it.
const SMALL_NAVMESH: f32 = 512.0;

/// The sector files of a `.geomap`, from which a world is loaded whole or streamed.
///
/// A sector's name in the world is its id. One whose id is taken by an earlier sector has `#` and
/// its place in the list, from 0, added.
///
/// ```no_run
/// use underfoot::World;
/// use underfoot_formats::geo::Sectors;
///
/// let sectors = Sectors::read("realm.geomap")?;
/// let mut world = sectors.unloaded_world(World::builder())?;
/// let players = [[10.0, 0.0, 20.0].into()];
/// sectors.keep_near(&mut world, &players, 200.0, 300.0)?;
/// # Ok::<(), underfoot::Error>(())
/// ```
pub struct Sectors {
    /// `None` if the manifest came from memory.
    path: Option<PathBuf>,
    manifest: Manifest,
    import: Import,
    /// As the world has them, one for each entry.
    declared: Vec<Sector>,
    by_name: FxHashMap<String, usize>,
    /// Their boxes, laid flat.
    plan: Nearby,
    by_box: FxHashMap<BoxId, usize>,
}

impl Sectors {
    /// Reads a `.geomap` and checks that its files are there, but loads none.
    ///
    /// # Errors
    /// As for [`Manifest::read`], or a file is missing or links outside the manifest's folder.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_with(path, &Import::new())
    }

    /// [`read`](Self::read) with options for reading, which apply to each sector as it is loaded.
    ///
    /// # Errors
    /// As for [`Self::read`].
    pub fn read_with(path: impl AsRef<Path>, import: &Import) -> Result<Self> {
        let path = path.as_ref();
        Self::of(Some(path), Manifest::read(path)?, import)
            .map_err(|error| error.at(path.display()))
    }

    pub(crate) fn of(path: Option<&Path>, manifest: Manifest, import: &Import) -> Result<Self> {
        import.check()?;
        let is_movable = manifest.frame.is_none() || !import.converts();
        ensure!(is_movable, Unsupported, "baked sectors cannot be scaled, turned or mirrored");
        let (declared, by_name, by_box) = Default::default();
        let (path, import, plan) = (path.map(PathBuf::from), import.clone(), Nearby::new());
        let mut all = Self { path, manifest, import, declared, by_name, plan, by_box };
        for (index, entry) in all.manifest.entries().iter().enumerate() {
            all.in_file(entry, |_| Ok(()))?;
            let (mut name, bounds) = (entry.id().to_owned(), all.import.place_box(entry.bounds()));
            while all.by_name.contains_key(&name) {
                name += &format!("#{index}");
            }
            all.declared.push(Sector::unloaded(&name, bounds));
            all.by_name.insert(name, index);
            let plan = Aabb::new(flat(bounds.min), flat(bounds.max));
            all.by_box.insert(all.plan.insert(plan, Layers::DEFAULT)?, index);
        }
        Ok(all)
    }

    /// What the file says.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// Calls `read` with an entry's file, and names the sector in any error.
    fn in_file<T>(&self, entry: &Entry, read: impl FnOnce(File<'_>) -> Result<T>) -> Result<T> {
        let file = match (self.import.supplied(entry.file()), &self.path) {
            (Some(bytes), _) => Ok(File::Supplied(bytes)),
            (_, Some(path)) => entry.path_in(path.parent().unwrap_or(Path::new(""))).map(File::At),
            _ => Err(error!(
                Unsupported,
                "a manifest names other files: supply {}, or read it from its own",
                quoted(entry.file())
            )),
        };
        let value = file.and_then(|file| read(file).map_err(|error| error.at(entry.file())));
        value.map_err(|error| error.at(format_args!("sector {}", quoted(entry.id()))))
    }

    fn named<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.path.iter().fold(error, |error, it| error.at(it.display())))
    }

    /// Reads one sector's ground, for [`Edit::load_sector`](underfoot::Edit::load_sector). Any thread
    /// may call it.
    ///
    /// # Errors
    /// No sector has this name, or its file is missing or damaged.
    pub fn load(&self, name: &str) -> Result<Geodata> {
        let missing = || error!(NotFound, "it has no sector {}", quoted(name));
        self.named(self.by_name.get(name).ok_or_else(missing).and_then(|&index| self.ground(index)))
    }

    fn ground(&self, index: usize) -> Result<Geodata> {
        let entry = &self.manifest.entries()[index];
        self.in_file(entry, |file| {
            let bytes = match file {
                File::Supplied(bytes) => Cow::Borrowed(bytes),
                File::At(path) => read_file(&path)?.into(),
            };
            self.import.adapt(match Format::of(&bytes, Some(entry.file().as_ref()))? {
                Format::World => Geodata::from_world(&World::from_bytes(&bytes)?.snapshot())?,
                _ => super::read_bytes(&bytes)?,
            })
        })
    }

    /// A world with every sector loaded. `builder` may give it more, such as limits and props.
    ///
    /// # Errors
    /// A sector's file is missing or damaged, or the builder refuses the world.
    pub fn world(&self, builder: WorldBuilder) -> Result<World> {
        self.named(self.loaded_world(builder))
    }

    pub(crate) fn loaded_world(&self, builder: WorldBuilder) -> Result<World> {
        let (mut world, sectors) = (self.frame(builder)?, self.loaded()?);
        world.edit(|edit| sectors.into_iter().try_for_each(|sector| edit.add_sector(sector)))?;
        Ok(world)
    }

    fn loaded(&self) -> Result<Vec<Sector>> {
        // Any number of entries may name one file.
        let mut read = FxHashMap::<&str, Geodata>::default();
        let sectors = self.declared.iter().enumerate().map(|(index, sector)| {
            let file = self.manifest.entries()[index].file();
            let ground = read.get(file).cloned().map_or_else(|| self.ground(index), Ok)?;
            read.insert(file, ground.clone());
            Ok(Sector::new(sector.name(), ground).with_bounds(sector.bounds()))
        });
        sectors.collect()
    }

    /// The same [`world`](Self::world) with no sector loaded. Its lattice comes from the files'
    /// headers, and the caller's to overrule. If the sectors were [baked](super::bake_sectors), it
    /// is their frame, and `builder` gives only its limits.
    ///
    /// # Errors
    /// As for [`world`](Self::world).
    pub fn unloaded_world(&self, builder: WorldBuilder) -> Result<World> {
        let mut world = self.named(self.frame(builder))?;
        let mut sectors = self.declared.iter().cloned();
        self.named(world.edit(|edit| sectors.try_for_each(|sector| edit.add_sector(sector))))?;
        Ok(world)
    }

    fn frame(&self, mut builder: WorldBuilder) -> Result<World> {
        if let Some(frame) = &self.manifest.frame {
            return builder
                .build_from_bytes(frame, Effort::new())
                .map_err(|error| error.at("its frame"));
        }
        let mut has_baked = false;
        for (index, entry) in self.manifest.entries().iter().enumerate() {
            let (bounds, header) = (
                self.declared[index].bounds(),
                self.in_file(entry, |file| read_header(file, entry))?,
            );
            let like = match header {
                Some(Header::Grid(plan)) => self.in_file(entry, |_| {
                    let corner =
                        self.import.corner(plan.origin, plan.cell_size, [plan.width, plan.depth]);
                    let cell = plan.cell_size * self.import.scale;
                    Ok(HeightGrid::builder(corner, cell, 1, 1)
                        .map_err(super::as_damage)?
                        .build()?
                        .into())
                })?,
                Some(Header::Navmesh) if bounds.size().x.max(bounds.size().z) <= SMALL_NAVMESH => {
                    let corners = vec![flat(bounds.min), flat(bounds.max)];
                    Navmesh::from_triangles(corners, vec![[0, 1, 1]])?.into()
                }
                // Baked sectors as a rule share their lattice, and any that does not is baked again.
                None if std::mem::replace(&mut has_baked, true) => continue,
                _ => self.ground(index)?,
            };
            builder = builder.suited_to(&like);
        }
        builder.build()
    }

    /// Loads each sector that comes within `load_within` of a point in plan, and unloads each that
    /// is beyond `unload_beyond` from them all, in one edit. Both are in world units. Those between
    /// stay as they are, so pacing along a border loads nothing twice. Returns `None` if there was
    /// nothing to do.
    ///
    /// Sectors that the world has from elsewhere, or no longer has, are left alone.
    ///
    /// # Errors
    /// Distances that are negative or the wrong way round, a point that is not finite, or a file
    /// that is missing or damaged. The world is then as it was.
    pub fn keep_near(
        &self,
        world: &mut World,
        points: &[Vec3],
        load_within: f32,
        unload_beyond: f32,
    ) -> Result<Option<Changes>> {
        ensure!(
            0.0 <= load_within && load_within <= unload_beyond && unload_beyond.is_finite(),
            InvalidInput,
            "sectors are to load within {load_within} and unload beyond {unload_beyond}, but both \
             must be finite, and from 0 up in that order"
        );
        let (wanted, kept) = (self.near(points, load_within)?, self.near(points, unload_beyond)?);
        let (mut loads, mut unloads) = (Vec::new(), Vec::new());
        for sector in world.sectors() {
            match (self.by_name.get(sector.name()), sector.ground()) {
                (Some(&index), None) if wanted.contains(&index) => {
                    loads.push((self.declared[index].name(), self.named(self.ground(index))?));
                }
                (Some(&index), Some(_)) if !kept.contains(&index) => {
                    unloads.push(self.declared[index].name());
                }
                _ => {}
            }
        }
        let changes = (!loads.is_empty() || !unloads.is_empty()).then(|| {
            world.edit(|edit| {
                unloads.into_iter().try_for_each(|name| edit.unload_sector(name))?;
                loads.into_iter().try_for_each(|(name, ground)| edit.load_sector(name, ground))
            })
        });
        changes.transpose()
    }

    fn near(&self, points: &[Vec3], distance: f32) -> Result<FxHashSet<usize>> {
        let (mut all, mut found) = (FxHashSet::default(), Vec::new());
        for &point in points {
            self.plan.within(flat(point), distance, Layers::ALL, &mut found)?;
            all.extend(found.iter().map(|id| self.by_box[id]));
        }
        Ok(all)
    }
}

enum File<'a> {
    Supplied(&'a [u8]),
    At(PathBuf),
}

fn flat(at: Vec3) -> Vec3 {
    Vec3 { y: 0.0, ..at }
}

/// The start of a `.geo`, or `None` for a baked world.
fn read_header(file: File<'_>, entry: &Entry) -> Result<Option<Header>> {
    let mut start = Vec::new();
    let read = match file {
        File::Supplied(bytes) => bytes.take(64).read_to_end(&mut start),
        File::At(at) => std::fs::File::open(at).and_then(|it| it.take(64).read_to_end(&mut start)),
    };
    read.map_err(|cause| error!(Io, "cannot read it: {cause}"))?;
    match Format::of(&start, Some(entry.file().as_ref()))? {
        Format::World => Ok(None),
        _ => header(&start).map(Some),
    }
}

impl std::fmt::Debug for Sectors {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sectors").field("path", &self.path).finish_non_exhaustive()
    }
}
