//! What differs between two versions of a grid.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::IVec3;
use rustc_hash::FxHashSet;

use super::brick::Brick;
use super::cell_box::{CellBox, cell_of};
use super::mask::{Mask, offset};
use super::tree::Flow;
use super::{Block, BlockType, Face, VoxelGrid};
use crate::Cell;

/// The blocks whose palette entry has changed in a way that matters, by index.
struct Altered(Vec<bool>);

impl Altered {
    fn between(a: &VoxelGrid, b: &VoxelGrid, alike: fn(&BlockType, &BlockType) -> bool) -> Self {
        if Arc::ptr_eq(&a.palette, &b.palette) {
            return Self(Vec::new());
        }
        let pairs = a.palette.types().iter().zip(b.palette.types());
        let altered: Vec<bool> = pairs.map(|(a, b)| !alike(a, b)).collect();
        Self(if altered.contains(&true) { altered } else { Vec::new() })
    }

    fn has(&self, block: Block) -> bool {
        self.0.get(usize::from(block.index()) - 1) == Some(&true)
    }

    fn any(&self) -> bool {
        !self.0.is_empty()
    }

    /// The cells of a brick that hold another block than before, or an altered one.
    fn changed_cells(&self, now: Brick, before: Brick) -> Mask {
        let replaced = now.differing(&before);
        if self.any() { replaced | now.cells_where(|block| self.has(block)) } else { replaced }
    }
}

impl VoxelGrid {
    /// Visits the corner and the changed cells of each changed brick.
    fn changed_bricks(&self, older: &Self, altered: &Altered, mut visit: impl FnMut(IVec3, Mask)) {
        let _ = self.tree.compare(&older.tree, altered.any(), &mut |corner, leaves| {
            let bricks = leaves.iter().flatten().fold(Mask::NONE, |all, leaf| all | leaf.bricks);
            for place in bricks.slots() {
                let [now, before] =
                    leaves.map(|leaf| leaf.map_or(Brick::EMPTY, |l| l.brick(place)));
                let changed = altered.changed_cells(now, before);
                if changed.any() {
                    visit(corner + (offset(place) << 3), changed);
                }
            }
            Flow::Continue(())
        });
    }

    /// One tight box for each chunk with cells whose block, traits or height differ.
    pub(crate) fn differences(&self, older: &Self) -> Vec<(Cell, Cell)> {
        let mut boxes = BTreeMap::new();
        let altered = Altered::between(self, older, BlockType::acts_like);
        self.changed_bricks(older, &altered, |corner, cells| {
            let chunk = cell_of(corner >> self.chunk_shift());
            let bounds = boxes.entry(chunk).or_insert(CellBox::NOTHING);
            *bounds = bounds.union(cells.bounds(corner));
        });
        boxes.into_values().filter_map(CellBox::to_cells).collect()
    }

    /// The sorted keys of exactly the chunks whose mesh differs. Both grids have the same block
    /// size, origin and chunk size, or one is empty.
    pub(crate) fn chunks_to_redraw(&self, older: &Self) -> Vec<Cell> {
        let (recoloured, suspect) = if self.has_ambient_occlusion() == older.has_ambient_occlusion()
        {
            let drawn_alike =
                |a: &BlockType, b: &BlockType| a.looks_like(b) && a.height() == b.height();
            (
                Altered::between(self, older, BlockType::looks_like),
                Altered::between(self, older, drawn_alike),
            )
        } else {
            let everything = || Altered(vec![true; self.palette.types().len()]);
            (everything(), everything())
        };
        let mut chunks = BTreeSet::new();
        let mut seen = FxHashSet::default();
        let mut current_leaf = IVec3::MAX;
        self.changed_bricks(older, &suspect, |corner, cells| {
            // Forgetting keeps the set small; a brick on a leaf's border is only checked again.
            if std::mem::replace(&mut current_leaf, corner >> 6) != corner >> 6 {
                seen.clear();
            }
            let reach = cells.bounds(corner).grown(1);
            for chunk in reach.coarse(self.chunk_shift()).cells() {
                if chunks.contains(&cell_of(chunk)) {
                    continue;
                }
                let cube = CellBox::cube(chunk << self.chunk_shift(), self.chunk_size() as i32);
                let mut unseen = reach.within(cube).corners(3).filter(|&near| seen.insert(near));
                if unseen.any(|near| self.faces_differ(older, near, &recoloured)) {
                    chunks.insert(cell_of(chunk));
                }
            }
        });
        chunks.into_iter().collect()
    }

    /// Whether the brick at `corner` is drawn differently.
    fn faces_differ(&self, older: &Self, corner: IVec3, recoloured: &Altered) -> bool {
        let (now, before) = (self.tree.brick(corner), older.tree.brick(corner));
        if now.is_empty() && before.is_empty() {
            return false;
        }
        let changed = recoloured.changed_cells(now, before);
        let detailed = |grid: &Self| grid.options.ambient_occlusion || grid.palette.has_slabs();
        Face::ALL.into_iter().any(|face| {
            let exposed = |grid: &Self, own| {
                grid.palette.exposed(own, face, grid.tree.brick(corner + face.step() * 8))
            };
            let faces = exposed(self, now);
            let detail_differs = |slot| {
                let at = corner + offset(slot);
                self.face_detail(at, face) != older.face_detail(at, face)
            };
            faces != exposed(older, before)
                || (faces & changed).any()
                || ((detailed(self) || detailed(older)) && faces.slots().any(detail_differs))
        })
    }
}
