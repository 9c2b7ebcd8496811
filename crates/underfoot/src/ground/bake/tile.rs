//! Feeds what lies over one patch to the rasteriser, and splices the result into the tile's floors.

use std::cell::RefCell;
use std::sync::Arc;

use glam::DVec3;

use super::raster::{Raster, claim};
use super::share::{part_traits, plain_box};
use crate::ground::Ground;
use crate::ground::floors::Floors;
use crate::ground::lattice::{TileKey, UNITS};
use crate::ground::paint::{Coat, Stroke};
use crate::ground::tile::{Patch, Placed, Share};
use crate::voxel::{Block, VoxelGrid};
use crate::{Aabb, Area, Traits};

#[derive(Default)]
struct Baker {
    raster: Raster,
    floors: Floors,
    /// Volumes that stop nobody but lend their area to the floors in them.
    lenders: Vec<(Area, DVec3, DVec3)>,
    strokes: Vec<(u64, Stroke)>,
    runs: [Vec<(i32, i32, Block)>; 2],
}

thread_local! {
    static BAKER: RefCell<Baker> = RefCell::default();
}

/// The tile's floors with `patch` baked again, or `None` if they come out as they were.
pub(super) fn bake(
    ground: &Ground,
    key: TileKey,
    patch: Patch,
    shares: &[Arc<Share>],
) -> Option<Floors> {
    let side = ground.lattice.tile_cells() as u8;
    let old = ground.tiles.get(key).map(|tile| tile.floors());
    let patch = if old.is_some() { patch } else { Patch { x0: 0, x1: side, z0: 0, z1: side } };
    if !patch.overlaps(patch) {
        return None;
    }
    BAKER.with_borrow_mut(|baker| {
        baker.raster.begin(key.map(|index| index * i32::from(side)), patch);
        baker.lenders.clear();
        for share in shares.iter().filter(|share| share.patch.overlaps(patch)) {
            baker.add_share(ground, share, patch);
        }
        let corner = ground.lattice.tile_origin(key).real();
        let plan = |x: u8, z: u8| {
            let [x, z] = ground
                .lattice
                .plan((corner + glam::DVec2::new(x.into(), z.into()) * f64::from(UNITS)).into());
            DVec3::new(x, 0.0, z)
        };
        let (min, max) = (plan(patch.x0, patch.z0), plan(patch.x1, patch.z1));
        baker.add_voxels(ground, min, max);
        baker.add_coats(ground, min, max);
        baker.splice(ground, patch, old);
        (old != Some(&baker.floors)).then(|| baker.floors.clone())
    })
}

/// Calls `found` with the lowest and highest y and the traits of each box in a column of blocks.
pub(in crate::ground) fn block_spans(
    grid: &VoxelGrid,
    runs: &[(i32, i32, Block)],
    mut found: impl FnMut(f64, f64, Traits),
) {
    let height = |cells: f64| f64::from(grid.origin().y) + cells * f64::from(grid.block_size());
    for &(low, high, block) in runs {
        let Some(kind) = grid.block_type(block) else { continue };
        let (traits, part) = (kind.traits(), f64::from(kind.height()));
        if part == 1.0 || !traits.stops_bodies() {
            found(height(low.into()), height(f64::from(high) + part), traits);
        } else {
            (low..=high).for_each(|slab| {
                found(height(slab.into()), height(f64::from(slab) + part), traits)
            });
        }
    }
}

impl Baker {
    fn add_box(&mut self, ground: &Ground, min: DVec3, max: DVec3, traits: Traits) {
        let (min, max) =
            (self.raster.local(&ground.lattice, min), self.raster.local(&ground.lattice, max));
        if traits.stops_bodies() {
            self.raster.add_box(min, max, traits.area());
        } else if traits.area() != Area::GROUND {
            self.lenders.push((traits.area(), min, max));
        }
    }

    fn add_share(&mut self, ground: &Ground, share: &Share, patch: Patch) {
        let traits = part_traits(&share.prop, share.part);
        if let Some((min, max)) = plain_box(&share.prop, share.part) {
            return self.add_box(ground, min, max, traits);
        }
        let placed = Placed::new(&share.prop, share.part);
        let closed = share.prop.parts()[share.part as usize].0.closed();
        for face in share.faces.iter().filter(|face| face.patch.overlaps(patch)) {
            let corners = placed
                .triangle(face.triangle)
                .map(|corner| self.raster.local(&ground.lattice, corner));
            self.raster.add_triangle(
                corners,
                ground.lattice.cell,
                traits.area(),
                closed[face.triangle as usize],
            );
        }
    }

    fn add_voxels(&mut self, ground: &Ground, min: DVec3, max: DVec3) {
        let grid = &ground.solids.voxels;
        if grid.is_empty() {
            return;
        }
        let (origin, size) = (grid.origin().wide(), f64::from(grid.block_size()));
        let (min, max) = ((min - origin) / size, (max - origin) / size);
        let ((x0, x1), (z0, z1)) = (claim(min.x, max.x, 0.0), claim(min.z, max.z, 0.0));
        let [mut runs, mut next] = std::mem::take(&mut self.runs);
        for z in z0..z1 {
            // Equal columns side by side go in as one box.
            let mut from = x0;
            grid.column_runs(x0 as i32, z as i32, &mut runs);
            for x in x0 + 1..=x1 {
                if x < x1 {
                    grid.column_runs(x as i32, z as i32, &mut next);
                    if next == runs {
                        continue;
                    }
                }
                let corner = |x: i64, y, z: i64| {
                    DVec3::new(origin.x + x as f64 * size, y, origin.z + z as f64 * size)
                };
                block_spans(grid, &runs, |low, high, traits| {
                    self.add_box(ground, corner(from, low, z), corner(x, high, z + 1), traits);
                });
                std::mem::swap(&mut runs, &mut next);
                from = x;
            }
        }
        self.runs = [runs, next];
    }

    /// Of overlapping lenders the highest area wins, and paint goes over them all.
    fn add_coats(&mut self, ground: &Ground, min: DVec3, max: DVec3) {
        self.lenders.sort_unstable_by_key(|&(area, ..)| area);
        for &(area, min, max) in &self.lenders {
            self.raster.add_wash(min, max, Coat::Area(area));
        }
        ground
            .paint
            .over(Aabb::new(crate::Vec3::narrow(min), crate::Vec3::narrow(max)), &mut self.strokes);
        for (_, Stroke { volume, coat }) in &self.strokes {
            let [min, max] = [volume.min, volume.max]
                .map(|corner| self.raster.local(&ground.lattice, corner.wide()));
            self.raster.add_wash(min, max, *coat);
        }
    }

    fn splice(&mut self, ground: &Ground, patch: Patch, old: Option<&Floors>) {
        let side = ground.lattice.tile_cells() as usize;
        let none = Floors::default();
        let old = old.unwrap_or(&none);
        let whole = usize::from(patch.x1 - patch.x0) == side;
        self.floors.clear();
        self.floors.copy_rows(old, 0..patch.z0.into());
        for z in patch.z0..patch.z1 {
            self.floors.copy_columns(old, z.into(), 0..patch.x0.into());
            self.raster.finish_row(z, whole, &ground.lattice, &mut self.floors);
            self.floors.copy_columns(old, z.into(), patch.x1.into()..side);
        }
        self.floors.copy_rows(old, patch.z1.into()..side);
    }
}
