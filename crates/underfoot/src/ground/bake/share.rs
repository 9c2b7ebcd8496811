//! Sorts a prop's triangles into the tiles that they lie over.

use std::sync::{Arc, OnceLock};

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::raster::claim;
use crate::Area;
use crate::ground::floors::Floor;
use crate::ground::lattice::{Lattice, TileKey, floor};
use crate::ground::tile::{FaceRef, Patch, Placed, Share};
use crate::prop::{Prop, PropId};

/// What a tile costs besides its floors, roughly.
pub(crate) const TILE_BYTES: f64 = 480.0;

/// Half-open ranges of columns along X and Z.
pub(super) type Columns = [(i64, i64); 2];

pub(super) fn columns_under(lattice: &Lattice, min: DVec3, max: DVec3) -> Columns {
    let (min, max) = (lattice.cells(min.x, min.z), lattice.cells(max.x, max.z));
    [0, 1].map(|axis| claim(min[axis], max[axis], 0.0))
}

/// The part of `columns` in one tile.
#[inline]
pub(crate) fn patch_in(lattice: &Lattice, key: TileKey, columns: Columns) -> Patch {
    let side = i64::from(lattice.tile_cells());
    let local =
        |axis: usize, column: i64| (column - i64::from(key[axis]) * side).clamp(0, side) as u8;
    let [(x0, x1), (z0, z1)] = columns;
    Patch { x0: local(0, x0), x1: local(0, x1), z0: local(1, z0), z1: local(1, z1) }
}

/// The first and last tile that `columns` reach.
#[inline]
pub(crate) fn tile_range(lattice: &Lattice, columns: Columns) -> [TileKey; 2] {
    let tile = |column: i64| (column >> lattice.tile_shift) as i32;
    [columns.map(|(first, _)| tile(first)), columns.map(|(_, end)| tile(end - 1))]
}

/// The same within the window. The first is past the last if there are none.
#[inline]
fn baked_range(lattice: &Lattice, columns: Columns) -> [TileKey; 2] {
    let ([min, max], [first, last]) = (tile_range(lattice, columns), lattice.window);
    [[0, 1].map(|axis| min[axis].max(first[axis])), [0, 1].map(|axis| max[axis].min(last[axis]))]
}

pub(super) fn tiles_under(
    lattice: &Lattice,
    columns: Columns,
) -> impl Iterator<Item = (TileKey, Patch)> {
    let [min, max] = baked_range(lattice, columns);
    let keys = (min[1]..=max[1]).flat_map(move |z| (min[0]..=max[0]).map(move |x| [x, z]));
    keys.map(move |key| (key, patch_in(lattice, key, columns)))
}

pub(super) fn tile_count(lattice: &Lattice, columns: Columns) -> f64 {
    let [min, max] = baked_range(lattice, columns);
    f64::from(max[0] - min[0] + 1).max(0.0) * f64::from(max[1] - min[1] + 1).max(0.0)
}

/// The box that the bake takes in place of a prop's triangles: an upright box's own, or the bounds
/// of something that stops nobody and only lends its area.
pub(crate) fn plain_box(prop: &Prop, part: u32) -> Option<(DVec3, DVec3)> {
    prop.aligned_box().or_else(|| {
        let (mesh, traits) = &prop.parts()[part as usize];
        if traits.stops_bodies() {
            return None;
        }
        let corners =
            mesh.vertices().iter().map(|vertex| prop.transform().0.transform_point3(vertex.wide()));
        corners.map(|corner| (corner, corner)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    })
}

pub(crate) fn part_traits(prop: &Prop, part: u32) -> crate::Traits {
    if prop.aligned_box().is_some() { prop.traits() } else { prop.parts()[part as usize].1 }
}

/// The parts of a prop that floors depend on.
fn baked_parts(prop: &Prop) -> impl Iterator<Item = u32> {
    let parts = match prop.is_kinematic() {
        true => 0,
        false if prop.aligned_box().is_some() => 1,
        false => prop.parts().len() as u32,
    };
    (0..parts).filter(|&part| {
        let traits = part_traits(prop, part);
        traits.stops_bodies() || traits.area() != Area::GROUND
    })
}

/// Roughly the bytes that baking a prop takes, from its size alone.
pub(super) fn estimate(lattice: &Lattice, prop: &Prop) -> f64 {
    let side = f64::from(lattice.tile_cells());
    let mut bytes = 0.0;
    for part in baked_parts(prop) {
        if let Some((min, max)) = plain_box(prop, part) {
            bytes += tile_count(lattice, columns_under(lattice, min, max)) * TILE_BYTES;
            continue;
        }
        let placed = Placed::new(prop, part);
        let (mut up, mut down, mut sloped, mut length) = (0.0, 0.0, 0.0, 0.0);
        for index in 0..prop.parts()[part as usize].0.triangles().len() as u32 {
            let [a, b, c] = placed.triangle(index);
            let area = 0.5 * ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z));
            *(if area > 0.0 { &mut up } else { &mut down }) += area.abs();
            sloped += if area > 0.0 && (a.y != b.y || a.y != c.y) { area } else { 0.0 };
            let size = a.max(b).max(c) - a.min(b).min(c);
            length += size.x + size.z;
        }
        let columns = |area: f64| area / (lattice.cell * lattice.cell);
        bytes += columns(f64::max(up, down)) / (side * side) * TILE_BYTES
            + length / (lattice.cell * side) * TILE_BYTES / 8.0
            + columns(sloped) * (size_of::<Floor>() + 4) as f64;
    }
    // Most of a prop may lie outside a window.
    bytes.min(tile_count(lattice, [(-1 << 30, 1 << 30); 2]) * TILE_BYTES)
}

/// The columns along X that a triangle may reach between two rows.
fn columns_between(corners: &[[f64; 2]; 3], near: f64, far: f64) -> (i64, i64) {
    let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
    for index in 0..3 {
        let ([px, pz], [qx, qz]) = (corners[index], corners[(index + 1) % 3]);
        if pz.max(qz) >= near && pz.min(qz) <= far {
            for (x, z) in [(px, pz), (qx, qz)] {
                let x = if pz == qz {
                    x
                } else {
                    px + (qx - px) * (z.clamp(near, far) - pz) / (qz - pz)
                };
                (low, high) = (low.min(x), high.max(x));
            }
        }
    }
    if low <= high { (floor(low) - 1, floor(high) + 2) } else { (0, 0) }
}

/// Calls `found` with the prop's share of each tile under it.
pub(super) fn share_out(
    lattice: &Lattice,
    id: PropId,
    prop: &Arc<Prop>,
    mut found: impl FnMut(TileKey, Share),
) {
    for part in baked_parts(prop) {
        let share = |patch, faces, upward| Share {
            id,
            prop: prop.clone(),
            part,
            patch,
            faces,
            upward,
            tops: OnceLock::new(),
        };
        if let Some((min, max)) = plain_box(prop, part) {
            for (key, patch) in tiles_under(lattice, columns_under(lattice, min, max)) {
                found(key, share(patch, Box::default(), 0));
            }
            continue;
        }
        for (key, (faces, upward)) in sort_faces(lattice, prop, part) {
            let patch = faces.iter().fold(Patch::NONE, |patch, face| patch.union(face.patch));
            found(key, share(patch, faces.into(), upward));
        }
    }
}

/// Per tile, the faces over it and how many of them, at the front, face up.
fn sort_faces(
    lattice: &Lattice,
    prop: &Prop,
    part: u32,
) -> FxHashMap<TileKey, (Vec<FaceRef>, u32)> {
    let mut tiles = FxHashMap::<TileKey, (Vec<FaceRef>, u32)>::default();
    let placed = Placed::new(prop, part);
    let side = i64::from(lattice.tile_cells());
    for triangle in 0..prop.parts()[part as usize].0.triangles().len() as u32 {
        let world = placed.triangle(triangle);
        let normal = (world[1] - world[0]).cross(world[2] - world[0]);
        let corners = world.map(|corner| lattice.cells(corner.x, corner.z));
        let extent = |axis: usize, facing: f64| {
            let [a, b, c] = corners.map(|corner| corner[axis]);
            claim(a.min(b).min(c), a.max(b).max(c), facing)
        };
        // A row's piece of a face can claim a column that the whole face only borders.
        let (x0, x1) = extent(0, normal.x);
        let columns = [(x0 - 1, x1 + 1), extent(1, normal.z)];
        let mut add = |key, patch| {
            let (faces, upward) = tiles.entry(key).or_default();
            faces.push(FaceRef { triangle, patch });
            if normal.y > 0.0 {
                let last = faces.len() - 1;
                faces.swap(*upward as usize, last);
                *upward += 1;
            }
        };
        let [min, max] = baked_range(lattice, columns);
        if min == max {
            add(min, patch_in(lattice, min, columns));
            continue;
        }
        for z in i64::from(min[1])..=i64::from(max[1]) {
            let rows = (columns[1].0.max(z * side), columns[1].1.min((z + 1) * side));
            let (from, to) = match min[1] == max[1] {
                true => columns[0],
                false => columns_between(&corners, rows.0 as f64 - 1.0, rows.1 as f64 + 1.0),
            };
            let along = (from.max(columns[0].0), to.min(columns[0].1));
            if along.0 < along.1 {
                tiles_under(lattice, [along, rows]).for_each(|(key, patch)| add(key, patch));
            }
        }
    }
    tiles
}
