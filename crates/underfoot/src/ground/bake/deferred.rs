//! The tiles of sectors, which are baked when a query first reaches them.

use std::sync::Arc;

use glam::DVec3;

use super::sectors::Sectors;
use super::share::{Columns, columns_under};
use super::tile::{self, Inputs, corners_of};
use super::{Job, Outcome};
use crate::ground::imported::Kind;
use crate::ground::tile::{Patch, SharedFloors};
use crate::ground::{Ground, Lattice, Paint, TileKey};
use crate::voxel::VoxelGrid;
use crate::{Aabb, Vec3};

/// What deferred tiles need of the ground, which must not keep its other sectors alive.
pub(super) type Common = (Lattice, VoxelGrid, Paint);

impl Ground {
    /// The sectors whose boxes or ground claim a column of a tile, oldest first.
    fn sectors_over(&self, key: TileKey) -> Sectors {
        let (mut sectors, lattice) = (Sectors::new(), &self.lattice);
        if !self.imported.is_empty() {
            let [min, max] = corners_of(lattice, key, Patch::whole(lattice.tile_cells() as u8));
            let claims = |[low, high]: [DVec3; 2]| {
                let (own, theirs): (Columns, _) =
                    (columns_under(lattice, min, max), columns_under(lattice, low, high));
                (0..2).all(|axis| own[axis].0 < theirs[axis].1 && theirs[axis].0 < own[axis].1)
            };
            self.imported.touching(Aabb::new(Vec3::narrow(min), Vec3::narrow(max)), |sector| {
                let ground = sector.source.as_ref().is_some_and(|source| claims(source.corners()));
                if ground || claims([sector.bounds.min.wide(), sector.bounds.max.wide()]) {
                    sectors.push(sector.clone());
                }
            });
            sectors.sort_unstable_by_key(|sector| sector.order);
        }
        sectors
    }

    /// Does a job, or arranges for it to be done later.
    pub(super) fn bake_tile(&self, job: &Job, common: &Option<Arc<Common>>) -> Outcome {
        let (key, sectors) = (job.key, self.sectors_over(job.key));
        let whole = Patch::whole(self.lattice.tile_cells() as u8);
        // Unpacking floors only to throw them all away would make unloading as dear as loading.
        let old = self.tiles.get(key).filter(|_| common.is_none() || job.patch != whole);
        let mut loaded = sectors.iter().filter_map(|sector| sector.source.as_ref());
        let plain = old.is_none() && job.shares.is_empty() && self.solids.voxels.is_empty();
        match (common.as_ref().filter(|_| plain), loaded.next(), loaded.next()) {
            (Some(common), Some(first), second) => {
                if let (Kind::Baked(ground), None, true) =
                    (&first.kind, second, self.paint.is_empty())
                    && let Some(tile) = ground.tiles.get(key)
                {
                    return Outcome::Shared(tile.shared.clone());
                }
                let (common, sectors) = (common.clone(), sectors.clone());
                Outcome::Shared(SharedFloors::packed(0, move || {
                    let (lattice, voxels, paint) = &*common;
                    let inputs = Inputs { lattice, voxels, paint, sectors: &sectors };
                    tile::bake(&inputs, key, whole, None, &[]).unwrap_or_default()
                }))
            }
            _ => {
                let inputs = Inputs {
                    lattice: &self.lattice,
                    voxels: &self.solids.voxels,
                    paint: &self.paint,
                    sectors: &sectors,
                };
                let floors =
                    tile::bake(&inputs, key, job.patch, old.map(|tile| tile.floors()), &job.shares);
                // Only now does it show whether a deferred tile was empty.
                let bare =
                    || old.filter(|old| !old.shared.is_empty && old.floors().all().is_empty());
                floors
                    .or_else(|| Some(bare()?.floors().clone()))
                    .map_or(Outcome::Same, Outcome::Baked)
            }
        }
    }
}
