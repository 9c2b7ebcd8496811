//! Brings floors up to date with the solids, one patch of one tile at a time.

mod column;
mod cutters;
mod deferred;
mod raster;
mod sectors;
mod share;
mod tile;

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(crate) use self::share::TILE_BYTES;
use self::share::{columns_under, estimate, share_out, tile_count, tiles_under};
pub(super) use self::share::{part_traits, patch_in, plain_box, tile_range};
pub(super) use self::tile::block_spans;
use super::floors::Floors;
use super::lattice::{Lattice, MAX_CELL, TileKey};
use super::tile::{FaceRef, Patch, Share, SharedFloors, Stamps, Tile};
use super::{Ground, next_serial};
use crate::Effort;
use crate::error::{Result, ensure};
use crate::prop::{Prop, PropId, Shape};
use crate::{Aabb, Cell};

/// Heights past this are refused: `f32` no longer tells a step from a wall there.
const MAX_HEIGHT: f64 = 1e7;

/// What differs between a ground's tiles and its solids.
#[derive(Default)]
pub(crate) struct Change {
    pub removed: Vec<(PropId, Arc<Prop>)>,
    pub added: Vec<(PropId, Arc<Prop>)>,
    pub voxels: Vec<(Cell, Cell)>,
    pub painted: Vec<Aabb>,
    /// The corners of boxes in which the ground of sectors differs.
    pub imported: Vec<[DVec3; 2]>,
    /// The boxes of the sectors that differ in any way.
    pub declared: Vec<Aabb>,
}

impl Change {
    /// The change from no tiles to all of a ground's sources.
    pub fn everything_in(ground: &Ground) -> Self {
        let (mut bare, sectors) = (ground.solids.voxels.clone(), ground.imported.all());
        bare.clear();
        Self {
            added: ground.solids.props.iter().map(|(id, prop)| (id, prop.clone())).collect(),
            voxels: ground.solids.voxels.differences(&bare),
            imported: sectors
                .iter()
                .filter_map(|sector| Some(sector.source.as_ref()?.corners()))
                .collect(),
            declared: sectors.iter().map(|sector| sector.bounds).collect(),
            ..Self::default()
        }
    }
}

enum Outcome {
    Same,
    Baked(Floors),
    /// Floors of another world, or still to be baked.
    Shared(Arc<SharedFloors>),
}

struct Job {
    key: TileKey,
    patch: Patch,
    shares: SmallVec<[Arc<Share>; 2]>,
}

type Jobs = FxHashMap<TileKey, Job>;

/// Floors that many tiles have alike, such as those of a plain, are stored once.
#[derive(Default)]
struct Interned(Vec<Arc<SharedFloors>>);

impl Interned {
    const MOST: usize = 32;

    pub fn share(&mut self, floors: Floors) -> Arc<SharedFloors> {
        let uniform = floors.uniform().is_some();
        if let Some(known) = self.0.iter().rev().find(|known| uniform && *known.floors == floors) {
            return known.clone();
        }
        let shared = SharedFloors::new(floors);
        if uniform {
            if self.0.len() == Self::MOST {
                self.0.remove(0);
            }
            self.0.push(shared.clone());
        }
        shared
    }
}

impl Lattice {
    /// Refuses a box that lies too far out to bake.
    pub(crate) fn reaches(&self, min: DVec3, max: DVec3) -> Result<()> {
        let cells = [self.cells(min.x, min.z), self.cells(max.x, max.z)];
        ensure!(
            cells.as_flattened().iter().all(|cells| cells.abs() < MAX_CELL)
                && min.y.abs().max(max.y.abs()) <= MAX_HEIGHT,
            TooLarge,
            "it spans {:?} to {:?}, but a world with cells of {} reaches {:.0} from its origin and {MAX_HEIGHT:.0} up or down",
            min.as_vec3().to_array(),
            max.as_vec3().to_array(),
            self.cell as f32,
            MAX_CELL * self.cell
        );
        Ok(())
    }
}

impl Ground {
    /// Bakes what `change` touched. After an error the ground is half done and must be dropped.
    pub fn bake(&mut self, change: &Change, effort: &mut Effort) -> Result<()> {
        self.bake_jobs(&self.plan(change)?, change, effort)
    }

    /// [`Self::bake`] for an edit of the version with this serial.
    pub fn bake_edit(&mut self, from: u64, change: &Change, effort: &mut Effort) -> Result<()> {
        let jobs = self.plan(change)?;
        self.bake_jobs(&jobs, change, effort)?;
        if change.declared.is_empty() && change.imported.is_empty() {
            let baked: Vec<_> = jobs.iter().map(|job| (job.key, job.patch)).collect();
            self.extend_trail(from, &baked);
        }
        Ok(())
    }

    fn bake_jobs(&mut self, jobs: &[Job], change: &Change, effort: &mut Effort) -> Result<()> {
        if jobs.is_empty() && change.declared.is_empty() {
            return Ok(());
        }
        self.serial = next_serial();
        let had_sheets = self.sheets.is_some();
        self.reset_sheets();
        let common = (!change.imported.is_empty())
            .then(|| Arc::new((self.lattice, self.solids.voxels.clone(), self.paint.clone())));
        let (mut interned, mut changed) = (Interned::default(), Vec::new());
        let mut done = 0;
        for batch in jobs.chunks(Effort::BATCH) {
            effort.report(done, jobs.len())?;
            let baked = effort.map(batch, |job| self.bake_tile(job, &common));
            for (job, outcome) in batch.iter().zip(baked) {
                let floors = match outcome {
                    Outcome::Same => None,
                    Outcome::Baked(floors) => Some(interned.share(floors)),
                    Outcome::Shared(floors) => Some(floors),
                };
                let (differs, tiles) = (floors.is_some(), self.tile_count);
                self.store(job, floors);
                if differs || self.tile_count != tiles {
                    changed.push((job.key, job.patch));
                }
            }
            self.check_memory(0.0)?;
            done += batch.len();
        }
        effort.report(done, jobs.len())?;
        self.refresh_prepared(&changed, had_sheets, effort)
    }

    /// Fills an empty ground's tiles with floors that were baked earlier from the same solids.
    pub fn restore(
        &mut self,
        change: &Change,
        mut saved: FxHashMap<TileKey, Arc<SharedFloors>>,
    ) -> Result<()> {
        let mut bare = Floors::default();
        (0..self.lattice.tile_cells()).for_each(|_| bare.push(0, &[]));
        let bare = SharedFloors::new(bare);
        for job in self.plan(change)? {
            self.store(&job, Some(saved.remove(&job.key).unwrap_or_else(|| bare.clone())));
        }
        for (key, floors) in saved {
            self.store(&Job { key, patch: Patch::NONE, shares: SmallVec::new() }, Some(floors));
        }
        Ok(())
    }

    pub fn check_memory(&self, more: f64) -> Result<()> {
        let (bytes, limit) = (self.baked_bytes as f64 + more, self.memory_limit as f64);
        ensure!(
            bytes <= limit,
            TooLarge,
            "the bake would take at least {:.0} MB of memory, over its limit of {:.0} MB; raise the cell size from {} or check the level's scale",
            (bytes / 1e6).ceil(),
            limit / 1e6,
            self.lattice.cell as f32
        );
        Ok(())
    }

    /// Refuses more instances of meshes than could be listed by tile, before any triangle is read.
    pub fn check_instances<'a>(&self, props: impl Iterator<Item = &'a Prop>) -> Result<()> {
        // Most of a prop may lie outside a window.
        let is_whole = self.lattice == self.lattice.without_window();
        let listed = props.filter(|prop| {
            let is_mesh = matches!(prop.shape(), Shape::Mesh(_));
            is_whole && is_mesh && !prop.is_kinematic() && prop.traits().stops_bodies()
        });
        let triangles: u64 = listed.map(|prop| prop.triangle_count() as u64).sum();
        ensure!(
            triangles <= self.memory_limit / size_of::<FaceRef>() as u64,
            TooLarge,
            "its props place {triangles} triangles, too many for its limit of {:.0} MB of memory",
            self.memory_limit as f64 / 1e6
        );
        Ok(())
    }

    fn job<'a>(&self, jobs: &'a mut Jobs, key: TileKey, patch: Patch) -> &'a mut Job {
        let job = jobs.entry(key).or_insert_with(|| {
            let shares = self.tiles.get(key).map(|tile| tile.shares.clone()).unwrap_or_default();
            Job { key, patch, shares }
        });
        job.patch = job.patch.union(patch);
        job
    }

    fn plan(&self, change: &Change) -> Result<Vec<Job>> {
        self.check_instances(change.added.iter().map(|(_, prop)| &**prop))?;
        let lattice = &self.lattice;
        let estimated = |props: &[(PropId, Arc<Prop>)]| {
            props.iter().map(|(_, prop)| estimate(lattice, prop)).sum::<f64>()
        };
        self.check_memory(estimated(&change.added) - estimated(&change.removed))?;
        let mut jobs = Jobs::default();
        for (id, prop) in change.removed.iter().filter(|(_, prop)| !prop.is_kinematic()) {
            let Some(bounds) = prop.bounds() else { continue };
            self.visit_tiles_under(bounds, |key, _, tile| {
                for share in tile.shares.iter().filter(|share| share.id == *id) {
                    self.job(&mut jobs, key, share.patch).shares.retain(|share| share.id != *id);
                }
            });
        }
        for (id, prop) in &change.added {
            share_out(lattice, *id, prop, |key, share| {
                self.job(&mut jobs, key, share.patch).shares.push(Arc::new(share));
            });
        }
        // Stacked chunks share a footprint.
        let mut footprints = Vec::with_capacity(change.voxels.len());
        for &cells in &change.voxels {
            let (min, max) = self.block_box(cells);
            lattice.reaches(min, max).map_err(|error| error.at("a block is out of range"))?;
            footprints.push(columns_under(lattice, min, max));
        }
        footprints
            .extend(change.imported.iter().map(|&[min, max]| columns_under(lattice, min, max)));
        footprints.sort_unstable();
        footprints.dedup();
        let mut new_tiles = 0.0;
        for columns in footprints {
            self.check_memory(
                (tile_count(lattice, columns) - self.tile_count as f64) * TILE_BYTES,
            )?;
            for (key, patch) in tiles_under(lattice, columns) {
                new_tiles += f64::from(!jobs.contains_key(&key) && self.tiles.get(key).is_none());
                self.job(&mut jobs, key, patch);
            }
            self.check_memory(new_tiles * TILE_BYTES)?;
        }
        for &volume in &change.painted {
            self.visit_tiles_under(volume, |key, patch, _| {
                self.job(&mut jobs, key, patch);
            });
        }
        let mut jobs: Vec<Job> = jobs.into_values().collect();
        jobs.sort_unstable_by_key(|job| [job.key[1], job.key[0]]);
        Ok(jobs)
    }

    /// Visits the tiles under a box, with a margin for rounding.
    fn visit_tiles_under(&self, volume: Aabb, mut visit: impl FnMut(TileKey, Patch, &Tile)) {
        let lattice = &self.lattice;
        let limit = DVec3::splat(2.0 * MAX_CELL * lattice.cell);
        let (min, max) =
            (volume.min.wide().clamp(-limit, limit), volume.max.wide().clamp(-limit, limit));
        let margin = |corner: DVec3| corner.abs() * f64::from(f32::EPSILON) + 2.0 * lattice.cell;
        let columns = columns_under(lattice, min - margin(min), max + margin(max));
        let [first, last] = tile_range(lattice, columns);
        self.tiles
            .visit(first, last, |key, tile| visit(key, patch_in(lattice, key, columns), tile));
    }

    /// `floors` is `None` when they are as they were.
    fn store(&mut self, job: &Job, floors: Option<Arc<SharedFloors>>) {
        let old = self.tiles.get(job.key);
        let shares = job.shares.clone();
        let tile = match (old, floors) {
            (None, None) => return,
            (Some(old), None) => Tile {
                shared: old.shared.clone(),
                shares,
                stamps: old.stamps.clone(),
                cache: old.cache.clone(),
            },
            (_, Some(shared)) => {
                let stamps = old.map_or(Stamps::all(self.serial), |old| {
                    old.stamps.renewed(job.patch.zones(&self.lattice), self.serial)
                });
                Tile { shared, shares, stamps, cache: Arc::default() }
            }
        };
        let bytes = |tile: &Tile| TILE_BYTES as u64 + tile.shared.bytes;
        let tile = (!tile.shares.is_empty() || !tile.shared.is_empty).then_some(tile);
        self.baked_bytes =
            self.baked_bytes + tile.as_ref().map_or(0, bytes) - old.map_or(0, |old| bytes(old));
        self.tile_count =
            self.tile_count + usize::from(tile.is_some()) - usize::from(old.is_some());
        self.changed_in.set(job.key, tile.as_ref().map(|tile| tile.stamps.newest), false);
        self.tiles.set(job.key, tile.map(Arc::new), false);
    }
}
