//! Feeds what lies over one patch to the rasteriser, and splices the result into the tile's floors.

use std::cell::RefCell;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::raster::{Marker, Raster, claim};
use super::sectors::{mark, marked};
use super::share::{part_traits, plain_box};
use crate::ground::floors::{Floor, Floors};
use crate::ground::imported::{Kind, Sector};
use crate::ground::lattice::{Lattice, TileKey, UNITS};
use crate::ground::paint::{Coat, Paint, Stroke};
use crate::ground::tile::{Patch, Placed, Share};
use crate::voxel::{Block, VoxelGrid};
use crate::{Aabb, Area, Traits};

#[derive(Default)]
pub(super) struct Baker {
    pub raster: Raster,
    floors: Floors,
    /// Volumes that stop nobody but lend their area to the floors in them.
    pub lenders: Vec<(Area, DVec3, DVec3)>,
    strokes: Vec<(u64, Stroke)>,
    runs: [Vec<(i32, i32, Block)>; 2],
}

thread_local! {
    pub(super) static BAKER: RefCell<Baker> = RefCell::default();
}

/// What a tile's floors depend on besides its shares of props.
pub(super) struct Inputs<'a> {
    pub lattice: &'a Lattice,
    pub voxels: &'a VoxelGrid,
    pub paint: &'a Paint,
    /// Those over the tile, loaded or not.
    pub sectors: &'a [Arc<Sector>],
}

/// The lowest and highest corners of a patch in plan.
pub(super) fn corners_of(lattice: &Lattice, key: TileKey, patch: Patch) -> [DVec3; 2] {
    [[patch.x0, patch.z0], [patch.x1, patch.z1]].map(|column| {
        let offset = DVec2::from(column.map(f64::from)) * f64::from(UNITS);
        let [x, z] = lattice.plan((lattice.tile_origin(key).real() + offset).into());
        DVec3::new(x, 0.0, z)
    })
}

/// The tile's floors with `patch` baked again, or `None` if they come out as they were.
pub(super) fn bake(
    inputs: &Inputs,
    key: TileKey,
    patch: Patch,
    old: Option<&Floors>,
    shares: &[Arc<Share>],
) -> Option<Floors> {
    let lattice = inputs.lattice;
    let patch = if old.is_some() { patch } else { Patch::whole(lattice.tile_cells() as u8) };
    if !patch.overlaps(patch) {
        return None;
    }
    BAKER.with_borrow_mut(|baker| {
        let corners = corners_of(lattice, key, patch);
        baker.begin(lattice, key, patch);
        baker.add_solids(lattice, shares, inputs.voxels, patch, corners);
        baker.add_sectors(inputs, key, patch, corners);
        baker.add_coats(inputs, corners);
        let first = corners_of(lattice, key, Patch::whole(1))[0].xz();
        let marker = |column: [u8; 2], stack: &mut [Floor]| {
            mark(inputs, first + (DVec2::from(column.map(f64::from)) + 0.5) * lattice.cell, stack)
        };
        let marker = marked(inputs.sectors).next().map(|_| &marker as Marker);
        let Baker { raster, floors, .. } = baker;
        let Some(old) = old else {
            splice(raster, lattice, patch, &Floors::default(), marker, floors);
            return Some(floors.clone());
        };
        // The size is nearly known, so the floors are written where they will stay.
        let mut floors =
            old.room_for(usize::from(patch.x1 - patch.x0 + 1) * usize::from(patch.z1 - patch.z0));
        splice(raster, lattice, patch, old, marker, &mut floors);
        floors.shrink_to_fit();
        (floors != *old).then_some(floors)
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
    pub fn begin(&mut self, lattice: &Lattice, key: TileKey, patch: Patch) {
        self.raster.begin(key.map(|index| index * lattice.tile_cells()), patch);
        self.lenders.clear();
    }

    pub fn add_solids(
        &mut self,
        lattice: &Lattice,
        shares: &[Arc<Share>],
        voxels: &VoxelGrid,
        patch: Patch,
        corners: [DVec3; 2],
    ) {
        for share in shares.iter().filter(|share| share.patch.overlaps(patch)) {
            self.add_share(lattice, share, patch);
        }
        self.add_voxels(lattice, voxels, corners);
    }

    fn add_box(&mut self, lattice: &Lattice, min: DVec3, max: DVec3, traits: Traits) {
        let (min, max) = (self.raster.local(lattice, min), self.raster.local(lattice, max));
        if traits.stops_bodies() {
            self.raster.add_box(min, max, traits.area());
        } else if traits.area() != Area::GROUND {
            self.lenders.push((traits.area(), min, max));
        }
    }

    fn add_share(&mut self, lattice: &Lattice, share: &Share, patch: Patch) {
        let traits = part_traits(&share.prop, share.part);
        if let Some((min, max)) = plain_box(&share.prop, share.part) {
            return self.add_box(lattice, min, max, traits);
        }
        let placed = Placed::new(&share.prop, share.part);
        let closed = share.prop.parts()[share.part as usize].0.closed();
        for face in share.faces.iter().filter(|face| face.patch.overlaps(patch)) {
            let corners =
                placed.triangle(face.triangle).map(|corner| self.raster.local(lattice, corner));
            self.raster.add_triangle(
                corners,
                lattice.cell,
                traits.area(),
                closed[face.triangle as usize],
            );
        }
    }

    fn add_voxels(&mut self, lattice: &Lattice, grid: &VoxelGrid, [min, max]: [DVec3; 2]) {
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
                    self.add_box(lattice, corner(from, low, z), corner(x, high, z + 1), traits);
                });
                std::mem::swap(&mut runs, &mut next);
                from = x;
            }
        }
        self.runs = [runs, next];
    }

    /// Of overlapping lenders the highest area wins, and paint goes over them all.
    fn add_coats(&mut self, inputs: &Inputs, [min, max]: [DVec3; 2]) {
        self.lenders.sort_unstable_by_key(|&(area, ..)| area);
        for &(area, min, max) in &self.lenders {
            self.raster.add_wash(min, max, Coat::Area(area));
        }
        let baked =
            inputs.sectors.iter().filter_map(|sector| match &sector.source.as_ref()?.kind {
                Kind::Baked(ground) => Some(&ground.paint),
                _ => None,
            });
        for paint in baked.chain([inputs.paint]) {
            paint.over(
                Aabb::new(crate::Vec3::narrow(min), crate::Vec3::narrow(max)),
                &mut self.strokes,
            );
            for (_, Stroke { volume, coat }) in &self.strokes {
                let [min, max] = [volume.min, volume.max]
                    .map(|corner| self.raster.local(inputs.lattice, corner.wide()));
                self.raster.add_wash(min, max, *coat);
            }
        }
    }
}

/// Replaces `floors` with the raster's in the patch, and the old ones round it.
fn splice(
    raster: &mut Raster,
    lattice: &Lattice,
    patch: Patch,
    old: &Floors,
    mark: Option<Marker>,
    floors: &mut Floors,
) {
    let side = lattice.tile_cells() as usize;
    let whole = usize::from(patch.x1 - patch.x0) == side;
    floors.clear();
    floors.copy_rows(old, 0..patch.z0.into());
    for z in patch.z0..patch.z1 {
        floors.copy_columns(old, z.into(), 0..patch.x0.into());
        raster.finish_row(z, whole, lattice, floors, mark);
        floors.copy_columns(old, z.into(), patch.x1.into()..side);
    }
    floors.copy_rows(old, patch.z1.into()..side);
}
