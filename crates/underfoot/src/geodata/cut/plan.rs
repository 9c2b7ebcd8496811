//! Sorts a level's geometry into sectors, in one pass over it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use crate::Cell;
use crate::error::{Result, ensure};
use crate::ground::{Ground, Lattice};
use crate::prop::{Mesh, Prop, Shape};
use crate::voxel::VoxelGrid;

const MAX_SECTORS: usize = 1 << 20;

/// A sector's row and column.
pub(super) type Key = [i32; 2];

#[derive(Default)]
pub(super) struct Contents {
    /// In the order of the level's props.
    pub pieces: Vec<Piece>,
    /// Whether anything is in it, and not merely near it.
    is_used: bool,
}

/// What a sector has of a prop.
pub(super) struct Piece {
    prop: Arc<Prop>,
    /// In order. `None` is all of it.
    triangles: Option<Vec<u32>>,
}

impl Piece {
    pub fn prop(&self) -> Result<Arc<Prop>> {
        let (Shape::Mesh(whole), Some(chosen)) = (self.prop.shape(), &self.triangles) else {
            return Ok(self.prop.clone());
        };
        let (mut vertices, mut renamed) = (Vec::new(), FxHashMap::default());
        let mut rename = |corner: u32| {
            *renamed.entry(corner).or_insert_with(|| {
                vertices.push(whole.vertices()[corner as usize]);
                vertices.len() as u32 - 1
            })
        };
        let triangles =
            chosen.iter().map(|&index| whole.triangles()[index as usize].map(&mut rename));
        let triangles = triangles.collect();
        let part = Mesh::new(vertices, triangles)?;
        // Without its neighbours a sheet might close up, and so turn solid.
        let was_closed = chosen.iter().map(|&index| &whole.closed()[index as usize]);
        Ok(match was_closed.eq(part.closed()) {
            true => Arc::new(Prop::clone(&self.prop).with_shape(Shape::Mesh(part))),
            false => self.prop.clone(),
        })
    }
}

/// How far outside a box geometry may still claim a column in it, in world units.
pub(super) fn margin(lattice: &Lattice, min: DVec2, max: DVec2) -> f64 {
    2.0 * lattice.cell + min.abs().max(max.abs()).max_element() * f64::from(f32::EPSILON)
}

/// The corners of the voxels over a rectangle, less `inset` blocks on each side.
pub(super) fn columns_of(grid: &VoxelGrid, corners: [DVec2; 2], inset: f64) -> Option<[Cell; 2]> {
    let (low, high) = grid.occupied()?;
    let [min, max] =
        corners.map(|at| (at - grid.origin().wide().xz()) / f64::from(grid.block_size()));
    let [min, max] = [min + inset, max - inset].map(|at| at.floor().as_ivec2());
    let min = Cell::new(min.x.max(low.x), low.y, min.y.max(low.z));
    let max = Cell::new(max.x.min(high.x), high.y, max.y.min(high.z));
    (min.x <= max.x && min.z <= max.z).then_some([min, max])
}

pub(super) struct Planner<'a> {
    lattice: &'a Lattice,
    /// A sector's width, in world units.
    side: f64,
    sectors: BTreeMap<Key, Contents>,
}

impl<'a> Planner<'a> {
    pub fn plan(ground: &'a Ground, tiles: i32) -> Result<BTreeMap<Key, Contents>> {
        let lattice = &ground.lattice;
        let side = f64::from(tiles * lattice.tile_cells()) * lattice.cell;
        let mut planner = Self { lattice, side, sectors: BTreeMap::new() };
        for (_, prop) in ground.solids.props.iter().filter(|(_, prop)| !prop.is_kinematic()) {
            planner.add_prop(prop)?;
        }
        planner.add_voxels(ground)?;
        planner.sectors.retain(|_, contents| contents.is_used);
        Ok(planner.sectors)
    }

    fn corners(&self, [z, x]: Key) -> [DVec2; 2] {
        let min = DVec2::from(self.lattice.origin) + DVec2::new(x.into(), z.into()) * self.side;
        [min, min + self.side]
    }

    /// The columns and rows of the sectors under a box that is grown by a distance.
    fn under(&self, [min, max]: [DVec3; 2], grown: f64) -> [RangeInclusive<i32>; 2] {
        let index =
            |at: DVec2| ((at - DVec2::from(self.lattice.origin)) / self.side).floor().as_ivec2();
        let (first, last) = (index(min.xz() - grown), index(max.xz() + grown));
        [first.x..=last.x, first.y..=last.y]
    }

    /// Refuses too many sectors, whether they are there or `count` are about to be.
    fn check_count(&self, count: f64) -> Result<()> {
        ensure!(
            count.max(self.sectors.len() as f64) <= MAX_SECTORS as f64,
            TooLarge,
            "the level would have over {MAX_SECTORS} sectors of size {}; choose a larger size",
            self.side as f32
        );
        Ok(())
    }

    /// Calls `found` with each sector near a box for which `reaches` holds of its corners. A box
    /// with no width on a border is in the sector behind the way that it is `facing`.
    fn visit(
        &mut self,
        bounds @ [min, max]: [DVec3; 2],
        facing: DVec3,
        reaches: impl Fn([DVec2; 2]) -> bool,
        mut found: impl FnMut(Key),
    ) -> Result<()> {
        let (margin, inset) = (margin(self.lattice, min.xz(), max.xz()), self.lattice.unit());
        let middle = min.midpoint(max) - facing.signum() * 0.5 * inset;
        let inner = self.under([(min + inset).min(middle), (max - inset).max(middle)], 0.0);
        let [columns, rows] = self.under(bounds, margin);
        self.check_count(columns.clone().count() as f64 * rows.clone().count() as f64)?;
        for key @ [z, x] in rows.flat_map(|z| columns.clone().map(move |x| [z, x])) {
            let [low, high] = self.corners(key);
            if reaches([low - margin, high + margin]) {
                let contents = self.sectors.entry(key).or_default();
                contents.is_used |= inner[0].contains(&x) && inner[1].contains(&z);
                found(key);
            }
        }
        Ok(())
    }

    fn add_prop(&mut self, prop: &Arc<Prop>) -> Result<()> {
        let Some(bounds) = prop.bounds() else { return Ok(()) };
        let bounds @ [min, max] = [bounds.min.wide(), bounds.max.wide()];
        let near = self.under(bounds, margin(self.lattice, min.xz(), max.xz()));
        let is_in_one = near.iter().all(|range| range.start() == range.end());
        let mut pieces = BTreeMap::new();
        match prop.shape() {
            // What stops nobody lends its area to all of its box.
            Shape::Mesh(mesh) if prop.traits().stops_bodies() && !is_in_one => {
                for (key, mut chosen) in self.share_out(prop, mesh)? {
                    chosen.sort_unstable();
                    pieces.insert(key, (chosen.len() < mesh.triangles().len()).then_some(chosen));
                }
            }
            _ => {
                self.visit(bounds, DVec3::NEG_ONE, |_| true, |key| pieces.extend([(key, None)]))?
            }
        }
        for (key, triangles) in pieces {
            let piece = Piece { prop: prop.clone(), triangles };
            self.sectors.entry(key).and_modify(|contents| contents.pieces.push(piece));
        }
        Ok(())
    }

    fn share_out(&mut self, prop: &Prop, mesh: &Mesh) -> Result<FxHashMap<Key, Vec<u32>>> {
        let mut chosen = FxHashMap::<Key, Vec<u32>>::default();
        let mut shells = BTreeMap::<u32, ([DVec3; 2], Vec<u32>)>::new();
        for ((index, corners @ [a, b, c]), shell) in (0..).zip(prop.placed(mesh)).zip(mesh.shells())
        {
            let bounds @ [min, max] = [a.min(b).min(c), a.max(b).max(c)];
            if let Some(shell) = shell {
                let ([low, high], members) = shells.entry(shell).or_insert((bounds, Vec::new()));
                (*low, *high) = (low.min(min), high.max(max));
                members.push(index);
            } else {
                let (facing, reaches) = ((b - a).cross(c - a), |area| touches(corners, area));
                self.visit(bounds, facing, reaches, |key| {
                    chosen.entry(key).or_default().push(index)
                })?;
            }
        }
        // By their boxes, so that a hollow never goes without the solid round it.
        for (bounds, members) in shells.into_values() {
            let add = |key| chosen.entry(key).or_default().extend(&members);
            self.visit(bounds, DVec3::NEG_ONE, |_| true, add)?;
        }
        Ok(chosen)
    }

    fn add_voxels(&mut self, ground: &Ground) -> Result<()> {
        let grid = &ground.solids.voxels;
        let side = grid.chunk_size() as i32;
        for chunk in grid.chunks() {
            let first = chunk.to_array().map(|index| index * side);
            let (min, max) = ground.block_box((first.into(), first.map(|at| at + side - 1).into()));
            // Only the blocks themselves, and not their chunk, put a sector to use.
            let [columns, rows] = self.under([min, max], -self.lattice.unit());
            for key in rows.flat_map(|z| columns.clone().map(move |x| [z, x])) {
                let Some([from, to]) = columns_of(grid, self.corners(key), 1e-4) else { continue };
                let from =
                    Cell::new(from.x.max(first[0]), from.y.max(first[1]), from.z.max(first[2]));
                let last = first.map(|at| at + side - 1);
                let to = Cell::new(to.x.min(last[0]), to.y.min(last[1]), to.z.min(last[2]));
                if from.x <= to.x && from.z <= to.z && !grid.count_blocks(from, to)?.is_empty() {
                    self.sectors.entry(key).or_default().is_used = true;
                    self.check_count(0.0)?;
                }
            }
        }
        Ok(())
    }
}

/// Whether no side of a triangle, seen in plan, has all of a rectangle beyond it.
fn touches(triangle: [DVec3; 3], [min, max]: [DVec2; 2]) -> bool {
    let [a, b, c] = triangle.map(|corner| corner.xz() - min.midpoint(max));
    [[a, b, c], [b, c, a], [c, a, b]].into_iter().all(|[from, to, other]| {
        let across = (to - from).perp();
        let (side, tip, reach) =
            (across.dot(from), across.dot(other), across.abs().dot(max - min) / 2.0);
        side.min(tip) <= reach && -reach <= side.max(tip)
    })
}
