//! What a world's solids and paint put over a navmesh, as upright boxes.

use glam::{DVec3, IVec2, Vec3Swizzles};

use super::tile::{BAKER, corners_of};
use crate::ground::Ground;
use crate::ground::lattice::{Point, UNITS};
use crate::ground::paint::{Coat, Stroke};
use crate::ground::regions::{Cutter, MAX_UNITS};
use crate::ground::tile::Patch;
use crate::{Aabb, Vec3};

impl Ground {
    /// In plan units from `corner`. Solids come first, tile by tile, grown to whole columns.
    pub(in crate::ground) fn cutters(&self, within: Aabb, corner: Point) -> Vec<Cutter> {
        let (lattice, voxels) = (&self.lattice, &self.solids.voxels);
        let place = |units: glam::DVec2| {
            (units - corner.real())
                .round()
                .clamp([-MAX_UNITS; 2].into(), [2.0 * MAX_UNITS; 2].into())
                .as_ivec2()
        };
        let (mut solids, mut lenders) = (Vec::<Cutter>::new(), Vec::new());
        let side = lattice.tile_cells() as u8;
        self.visit_tiles_under(within, |key, _, tile| {
            let patch = match voxels.is_empty() {
                true => {
                    tile.shares.iter().fold(Patch::NONE, |patch, share| patch.union(share.patch))
                }
                false => Patch::whole(side),
            };
            if !patch.overlaps(patch) {
                return;
            }
            let origin = lattice.tile_origin(key).real();
            let column =
                |x: u8, z: u8| place(origin + (IVec2::new(x.into(), z.into()) * UNITS).as_dvec2());
            BAKER.with_borrow_mut(|baker| {
                baker.begin(lattice, key, patch);
                baker.add_solids(
                    lattice,
                    &tile.shares,
                    voxels,
                    patch,
                    corners_of(lattice, key, patch),
                );
                let (mut row, mut open) = (Vec::<Cutter>::new(), Vec::<usize>::new());
                for z in patch.z0..patch.z1 {
                    baker.raster.solids_in_row(z, lattice, |[x0, x1], heights| {
                        let (min, max) = (column(x0, z), column(x1, z + 1));
                        match row
                            .iter_mut()
                            .find(|last| last.max.x == min.x && last.heights == heights)
                        {
                            Some(last) => last.max = max,
                            None => row.push(Cutter { min, max, heights, coat: None }),
                        }
                    });
                    let extended = row.drain(..).map(|new| {
                        let key = |cutter: &Cutter| (cutter.min.x, cutter.max.x, cutter.heights);
                        let same = open.iter().copied().find(|&old| key(&solids[old]) == key(&new));
                        same.inspect(|&old| solids[old].max = new.max).unwrap_or_else(|| {
                            solids.push(new);
                            solids.len() - 1
                        })
                    });
                    open = extended.collect();
                }
                let (low, high) = (column(patch.x0, patch.z0), column(patch.x1, patch.z1));
                lenders.extend(baker.lenders.iter().map(|&(area, min, max)| {
                    let [from, to] = [min, max].map(|at: DVec3| {
                        place(origin + at.xz() * f64::from(UNITS)).clamp(low, high)
                    });
                    let heights = [min.y as f32 - lattice.slack(), max.y as f32 + lattice.slack()];
                    (area, Cutter { min: from, max: to, heights, coat: Some(Coat::Area(area)) })
                }));
            });
        });
        lenders.sort_by_key(|&(area, _)| area);
        solids.extend(lenders.into_iter().map(|(_, cutter)| cutter));
        solids.extend(self.paint.all().into_iter().map(|Stroke { volume, coat }| {
            let [min, max] =
                [volume.min, volume.max].map(|at: Vec3| place(lattice.units(at).into()));
            let heights = [volume.min.y - lattice.slack(), volume.max.y + lattice.slack()];
            Cutter { min, max, heights, coat: Some(coat) }
        }));
        solids
    }
}
