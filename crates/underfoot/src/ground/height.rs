//! The true height of the ground, where a floor's plane is only a bound on it.

use glam::DVec3;

use super::Ground;
use super::bake::{block_spans, part_traits, plain_box};
use super::lattice::{Point, TileKey, UNITS, floor};
use super::tile::{Patch, Placed, Share, Tile};
use crate::voxel::Block;

/// The height of an upward-facing triangle over a place, edges included.
#[inline]
fn height_on([a, b, c]: [DVec3; 3], x: f64, z: f64, margin: f64) -> Option<f64> {
    let weight = |p: DVec3, q: DVec3| {
        let weight = (q.z - p.z) * (x - p.x) - (q.x - p.x) * (z - p.z);
        (weight >= -margin * ((q.x - p.x).abs() + (q.z - p.z).abs())).then_some(weight.max(0.0))
    };
    let (wa, wb, wc) = (weight(b, c)?, weight(c, a)?, weight(a, b)?);
    let total = wa + wb + wc;
    (total > 0.0).then(|| a.y + (wb * (b.y - a.y) + wc * (c.y - a.y)) / total)
}

fn share_heights(
    share: &Share,
    near: Patch,
    [x, z]: [f64; 2],
    margin: f64,
    mut found: impl FnMut(f64),
) {
    if !share.faces.is_empty() {
        let placed = Placed::new(&share.prop, share.part);
        for face in
            share.faces[..share.upward as usize].iter().filter(|face| face.patch.overlaps(near))
        {
            height_on(placed.triangle(face.triangle), x, z, margin).map(&mut found);
        }
    } else if part_traits(&share.prop, share.part).stops_bodies()
        && let Some((min, max)) = plain_box(&share.prop, share.part)
        && (min.x - margin..=max.x + margin).contains(&x)
        && (min.z - margin..=max.z + margin).contains(&z)
    {
        found(max.y);
    }
}

impl Ground {
    /// The true height at a place in a tile, given its floor's plane and roughness there.
    pub fn height_in(&self, key: TileKey, at: [f64; 2], plane: f32, rough: f32) -> f32 {
        let tile = self.tiles.get(key).filter(|_| rough > 0.0);
        tile.map_or(plane, |tile| {
            self.height_under(tile, self.lattice.tile_origin(key), at, plane, rough)
        })
    }

    /// The highest surface at a place in a tile, at most `rough` below `plane`. Over a crack too
    /// narrow for the bake to see, it is `plane`.
    pub fn height_under(
        &self,
        tile: &Tile,
        corner: Point,
        at: [f64; 2],
        plane: f32,
        rough: f32,
    ) -> f32 {
        let side = self.lattice.tile_cells() as f64;
        let column = |units: f64, origin: i64| {
            ((units - origin as f64) / f64::from(UNITS)).clamp(0.0, side - 1.0) as u8
        };
        let (x, z) = (column(at[0], corner.x), column(at[1], corner.z));
        let near = Patch { x0: x, x1: x + 1, z0: z, z1: z + 1 };
        let place = self.lattice.plan(at);
        let slack = self.lattice.slack();
        let range = f64::from(plane - rough - slack)..=f64::from(plane + slack);
        let mut highest = f64::NEG_INFINITY;
        let mut found = |height: f64| {
            if range.contains(&height) && height > highest {
                highest = height;
            }
        };
        for share in tile.shares.iter().filter(|share| share.patch.overlaps(near)) {
            share_heights(share, near, place, self.lattice.cell * 1e-6, &mut found);
        }
        let grid = &self.solids.voxels;
        if !grid.is_empty() {
            thread_local! {
                static RUNS: std::cell::RefCell<Vec<(i32, i32, Block)>> = const { std::cell::RefCell::new(Vec::new()) };
            }
            let cell = |world: f64, origin: f32| {
                floor((world - f64::from(origin)) / f64::from(grid.block_size())) as i32
            };
            RUNS.with_borrow_mut(|runs| {
                grid.column_runs(
                    cell(place[0], grid.origin().x),
                    cell(place[1], grid.origin().z),
                    runs,
                );
                block_spans(grid, runs, |_, top, traits| {
                    if traits.stops_bodies() {
                        found(top);
                    }
                });
            });
        }
        if highest.is_finite() { highest as f32 } else { plane }
    }
}
