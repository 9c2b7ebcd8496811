//! Getting a body's regions: from the cache on demand, or kept whole for a prepared body.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::bake::{patch_in, tile_range};
use super::body::{Body, Fit};
use super::islands::Joined;
use super::lattice::TileKey;
use super::regions::{Regions, Window};
use super::tile::{Patch, Tile};
use super::tile_map::TileMap;
use super::{Ground, next_serial};
use crate::Effort;
use crate::error::Result;

/// A body whose regions exist for every tile, with their islands joined.
#[derive(Clone)]
pub(crate) struct Prepared {
    pub body: Body,
    pub fit: Fit,
    pub tiles: TileMap<Arc<Regions>, Joined>,
}

pub(crate) enum Purpose<'a> {
    /// For a query, and then for the cache.
    Query,
    /// For a prepared body, perhaps with its old regions and the rows of floors that have changed.
    Prepared(Option<(&'a Regions, Range<i32>)>),
}

impl Prepared {
    /// Derives some tiles again, each with the rows of floors that changed in or near it.
    fn refresh(
        &mut self,
        ground: &Ground,
        keys: &[(TileKey, Range<i32>)],
        effort: &mut Effort,
    ) -> Result<()> {
        for (index, batch) in keys.chunks(Effort::BATCH).enumerate() {
            effort.report(index * Effort::BATCH, keys.len())?;
            let derived = effort.map(batch, |(key, rows)| {
                let changed = self.tiles.get(*key).map(|old| (&**old, rows.clone()));
                Some(ground.derive(
                    *key,
                    ground.tiles.get(*key)?,
                    self.fit,
                    Purpose::Prepared(changed),
                ))
            });
            for (&(key, _), regions) in batch.iter().zip(derived) {
                let stale = self.tiles.get(key).map(|old| &old.border)
                    != regions.as_ref().map(|new| &new.border);
                self.tiles.set(key, regions, stale);
            }
        }
        self.tiles.summarise();
        effort.report(keys.len(), keys.len())
    }
}

impl Ground {
    /// The columns that decide the regions of a patch, or whose regions it decides.
    pub(super) fn with_halo(&self, key: TileKey, patch: Patch, fit: Fit) -> [(i64, i64); 2] {
        let halo = i64::from(fit.halo());
        let along = |index: i32, from: u8, to: u8| {
            let corner = i64::from(index) << self.lattice.tile_shift;
            (corner + i64::from(from) - halo, corner + i64::from(to) + halo)
        };
        [along(key[0], patch.x0, patch.x1), along(key[1], patch.z0, patch.z1)]
    }

    /// Regions from the cache, or derived now.
    pub fn derive(&self, key: TileKey, tile: &Tile, fit: Fit, purpose: Purpose) -> Arc<Regions> {
        let side = self.lattice.tile_cells() as u8;
        let columns = self.with_halo(key, Patch::whole(side), fit);
        let [min, max] = tile_range(&self.lattice, columns);
        let mut tiles = SmallVec::<[_; 9]>::new();
        let (mut digest, mut alike) = (0u64, true);
        for near in (min[1]..=max[1]).flat_map(|z| (min[0]..=max[0]).map(move |x| [x, z])) {
            let neighbour = self.tiles.get(near);
            alike &=
                neighbour.is_some_and(|neighbour| Arc::ptr_eq(&neighbour.shared, &tile.shared));
            if let Some(neighbour) = neighbour {
                for zone in patch_in(&self.lattice, near, columns).zones(&self.lattice) {
                    digest = scramble(digest ^ neighbour.stamps.of(zone))
                        .wrapping_add(tiles.len() as u64);
                }
            }
            tiles.push(neighbour.map(|neighbour| neighbour.floors()));
        }
        let (cache, key) = match alike {
            true => (tile.shared.cache.get_or_init(Arc::default), (fit, 0)),
            false => (&tile.cache, (fit, digest)),
        };
        cache.get(key).unwrap_or_else(|| {
            let window =
                Window { tiles: &tiles, reach: (max[0] - min[0]) / 2, lattice: &self.lattice };
            let (changed, prepared) = match purpose {
                Purpose::Query => (None, false),
                Purpose::Prepared(changed) => (changed, true),
            };
            let regions = Arc::new(Regions::derive(&window, tile.floors(), fit, changed, prepared));
            if alike || !prepared {
                self.budget.keep(cache, key, &regions);
            }
            regions
        })
    }

    pub fn prepared_for(&self, fit: Fit) -> Option<&Prepared> {
        self.prepared.iter().find(|prepared| prepared.fit == fit)
    }

    /// Every tile's regions for a body, whether or not the ground keeps them.
    pub fn whole(&self, body: &Body, effort: &mut Effort) -> Result<Prepared> {
        let fit = body.fit(&self.lattice)?;
        if let Some(prepared) = self.prepared_for(fit) {
            return Ok(prepared.clone());
        }
        let mut prepared = Prepared { body: *body, fit, tiles: TileMap::default() };
        if let Some(key) = self.sheet_key(fit) {
            prepared.tiles.set(key, self.sheet(fit), true);
            prepared.tiles.summarise();
            return Ok(prepared);
        }
        let keys: Vec<_> = self.tiles.entries().into_iter().map(|(key, _)| (key, 0..0)).collect();
        prepared.refresh(self, &keys, effort)?;
        Ok(prepared)
    }

    pub fn set_prepared(&mut self, fit: Fit, prepared: Option<Prepared>) {
        self.prepared.retain(|prepared| prepared.fit != fit);
        self.prepared.extend(prepared);
        self.serial = next_serial();
    }

    pub(super) fn refresh_prepared(
        &mut self,
        changed: &[(TileKey, Patch)],
        had_sheets: bool,
        effort: &mut Effort,
    ) -> Result<()> {
        let mut all = std::mem::take(&mut self.prepared);
        let mut keys = Vec::new();
        for prepared in &mut all {
            if prepared.fit.is_point() && (had_sheets || self.sheets.is_some()) {
                *prepared = self.whole(&prepared.body, effort)?;
                continue;
            }
            keys.clear();
            for &(key, patch) in changed {
                let [min, max] =
                    tile_range(&self.lattice, self.with_halo(key, patch, prepared.fit));
                for near in (min[1]..=max[1]).flat_map(|z| (min[0]..=max[0]).map(move |x| [x, z])) {
                    let offset = (key[1] - near[1]) << self.lattice.tile_shift;
                    keys.push((near, offset + i32::from(patch.z0)..offset + i32::from(patch.z1)));
                }
            }
            keys.sort_unstable_by_key(|(key, rows)| (*key, rows.start));
            keys.dedup_by(|(key, rows), (kept_key, kept)| {
                kept.end = if key == kept_key { kept.end.max(rows.end) } else { kept.end };
                key == kept_key
            });
            prepared.refresh(self, &keys, effort)?;
        }
        self.prepared = all;
        Ok(())
    }
}

/// A one-to-one mix of all 64 bits.
pub(crate) fn scramble(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}
