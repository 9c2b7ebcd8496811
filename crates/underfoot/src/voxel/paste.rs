//! Copying and pasting, and moving, mirroring and turning a whole grid.

use std::sync::Arc;

use glam::{I64Vec3, IVec3};

use super::brick::{Brick, Loose};
use super::cell_box::{CellBox, cell_of, coords};
use super::leaf::{LEAF_SHIFT, LEAF_SIDE, Leaf};
use super::mask::{Mask, offset};
use super::tree::Tree;
use super::{Block, GridOptions, VoxelGrid};
use crate::Cell;
use crate::error::{Result, ensure};

/// One of the three axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// To the right.
    X,
    /// Up.
    Y,
    /// Toward the viewer.
    Z,
}

/// How [`VoxelGrid::paste`] treats what is already there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PasteOptions {
    erasing: bool,
    keeping: bool,
}

impl PasteOptions {
    /// The source's blocks replace what is there, and its empty cells change nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether the source's empty cells erase: those within its size, or if it is unbounded
    /// those within the box of its blocks.
    #[must_use]
    pub fn with_empty_cells(self, erasing: bool) -> Self {
        Self { erasing, ..self }
    }

    /// Sets whether blocks that are already there stay, so that only empty cells are written.
    #[must_use]
    pub fn with_existing_kept(self, keeping: bool) -> Self {
        Self { keeping, ..self }
    }
}

/// Those of `cells` that land in `target` when moved by `by`.
fn landing_in(cells: CellBox, by: I64Vec3, target: CellBox) -> CellBox {
    let (min, max) = (target.min.as_i64vec3() - by, target.max.as_i64vec3() - by);
    let (min, max) = (min.max(cells.min.as_i64vec3()), max.min(cells.max.as_i64vec3()));
    if min.cmpgt(max).any() {
        return CellBox::NOTHING;
    }
    CellBox { min: min.as_ivec3(), max: max.as_ivec3() }
}

/// The 8 x 8 x 8 cells from `corner`, which need not be aligned, with their blocks renamed.
fn window(tree: &Tree, corner: IVec3, wanted: Mask, rename: &impl Fn(Block) -> Block) -> Loose {
    let mut loose = Loose::default();
    for source in CellBox::cube(corner, 8).corners(3) {
        tree.brick(source).for_blocks(
            |_| true,
            |block, cells| loose.add(rename(block), cells.moved(source - corner) & wanted),
        );
    }
    loose
}

impl VoxelGrid {
    /// The cells from `min` to `max`, both included, as a grid of that size with the same palette.
    /// Its cell zero is `min`, and its origin is zero.
    ///
    /// # Errors
    /// The box is inside out, or has a side of over [`Self::MAX_EXTENT`].
    pub fn copy_region(&self, min: impl Into<Cell>, max: impl Into<Cell>) -> Result<Self> {
        let cells = CellBox::checked(min, max)?;
        let size = cells.size().map(|side| side.min(i32::MAX as u64) as i32);
        let dense = self.options.dense && cells.volume() <= Self::MAX_DENSE_CELLS;
        let (size, origin) = (Some(size.into()), crate::Vec3::ZERO);
        let mut copy = Self::new(GridOptions { size, dense, origin, ..self.options })?;
        copy.palette = self.palette.clone();
        copy.stamp(&self.tree, -cells.min.as_i64vec3(), false, |block| block);
        Ok(copy)
    }

    /// Writes the blocks of `source` with its cell zero at `at`, and leaves out what falls out of
    /// bounds. Blocks are matched by name; those that this palette lacks are added to it.
    ///
    /// # Errors
    /// The palette has no room for the blocks that it lacks.
    pub fn paste(
        &mut self,
        at: impl Into<Cell>,
        source: &Self,
        options: &PasteOptions,
    ) -> Result<()> {
        let by = coords(at).as_i64vec3();
        let frame = landing_in(source.frame(), by, self.options.extent());
        if frame.is_empty() {
            return Ok(());
        }
        let mut palette = self.palette.clone();
        let mut renamed = vec![Block::EMPTY; source.palette.types().len() + 1];
        for (block, _) in source.count_blocks(cell_of(frame.min), cell_of(frame.max))? {
            let entry = &source.palette[block];
            renamed[usize::from(block.index())] = palette
                .find(entry.name())
                .or_else(|_| Arc::make_mut(&mut palette).add(entry.clone()))?;
        }
        self.palette = palette;
        if options.erasing && !options.keeping {
            self.paint(&frame.moved(by.as_ivec3()), Block::EMPTY);
        }
        self.stamp(&source.tree, by, options.keeping, |block| renamed[usize::from(block.index())]);
        Ok(())
    }

    /// Moves every block by whole cells. Those that leave a bounded grid are lost; an unbounded
    /// grid refuses to move any past [`Self::MAX_EXTENT`].
    ///
    /// # Errors
    /// A block of an unbounded grid would pass that limit.
    pub fn translate(&mut self, by: impl Into<Cell>) -> Result<()> {
        let by = by.into();
        self.check_room(coords(by).as_i64vec3(), self.tree.bounds())?;
        let old = std::mem::take(&mut self.tree);
        self.stamp(&old, coords(by).as_i64vec3(), false, |block| block);
        Ok(())
    }

    /// Reverses the order of the cells along an axis: within the size of a bounded grid, or about
    /// the origin of an unbounded one, where cell `i` becomes `-1 - i`. Slabs stay upright.
    pub fn mirror(&mut self, axis: Axis) {
        let mut flipped = [false; 3];
        flipped[axis as usize] = true;
        self.reorient([0, 1, 2], flipped);
    }

    /// Turns by quarter turns, counter-clockwise as seen from the positive end of the axis. An
    /// unbounded grid turns about its origin. A bounded one still starts at cell zero, and its size
    /// turns with it. Slabs stay upright.
    pub fn rotate(&mut self, axis: Axis, quarter_turns: i32) {
        let (a, b) = ((axis as usize + 1) % 3, (axis as usize + 2) % 3);
        let (mut axes, mut flipped) = ([0, 1, 2], [false; 3]);
        for _ in 0..quarter_turns.rem_euclid(4) {
            axes.swap(a, b);
            (flipped[a], flipped[b]) = (!flipped[b], flipped[a]);
        }
        self.reorient(axes, flipped);
    }

    /// Each axis takes the old axis that `axes` names, and is then reversed if `flipped`.
    fn reorient(&mut self, axes: [usize; 3], flipped: [bool; 3]) {
        let permute = |at: IVec3| IVec3::from_array(axes.map(|axis| at[axis]));
        let flipped = glam::BVec3::from_array(flipped);
        // Not `i` is `-1 - i`, which keeps bricks and leaves whole.
        let turn = |at: IVec3| IVec3::select(flipped, !permute(at), permute(at));
        let slots: [usize; 512] = std::array::from_fn(|slot| super::mask::slot(turn(offset(slot))));
        let mut turned = Tree::default();
        for (corner, old) in self.tree.leaves_in(self.tree.bounds()) {
            let mut leaf = Leaf::uniform(Block::EMPTY);
            for place in old.bricks.slots() {
                let mut loose = Loose::default();
                old.brick(place)
                    .for_blocks(|_| true, |block, cells| loose.add(block, cells.shuffled(&slots)));
                leaf.store(slots[place], &loose);
            }
            leaf.finish();
            turned.edit(turn(corner), |slot| *slot = Some(Arc::new(leaf)));
        }
        let Some(size) = self.options.size.map(|size| permute(coords(size))) else {
            self.tree = turned;
            return;
        };
        (self.options.size, self.tree) = (Some(cell_of(size)), Tree::default());
        self.stamp(&turned, IVec3::select(flipped, size, IVec3::ZERO).as_i64vec3(), false, |b| b);
    }

    fn check_room(&self, by: I64Vec3, cells: CellBox) -> Result<()> {
        let fits = cells.is_empty() || landing_in(cells, by, self.options.extent()) == cells;
        ensure!(
            fits || self.options.size.is_some(),
            TooLarge,
            "moving by {by} would put blocks more than {} cells from the origin",
            Self::MAX_EXTENT
        );
        Ok(())
    }

    /// The cells that a paste of this grid covers.
    fn frame(&self) -> CellBox {
        if self.options.size.is_some() { self.options.extent() } else { self.tree.bounds() }
    }

    /// Writes the blocks of `source`, moved by `by`; with `keeping`, only into empty cells.
    fn stamp(
        &mut self,
        source: &Tree,
        by: I64Vec3,
        keeping: bool,
        rename: impl Fn(Block) -> Block,
    ) {
        let cells = landing_in(source.bounds(), by, self.options.extent());
        if cells.is_empty() {
            return;
        }
        let by = by.as_ivec3();
        let mut targets = Vec::new();
        for (corner, leaf) in source.leaves_in(cells) {
            let moved = leaf.bounds.moved(corner).within(cells).moved(by);
            let parts = moved.corners(LEAF_SHIFT).map(|corner| CellBox::cube(corner, LEAF_SIDE));
            targets.extend(parts.map(|cube| (cell_of(cube.min), cube.within(moved))));
        }
        targets.sort_unstable_by_key(|&(corner, _)| corner);
        for parts in targets.chunk_by(|a, b| a.0 == b.0) {
            let target = parts.iter().fold(CellBox::NOTHING, |all, part| all.union(part.1));
            self.rewrite(target, |corner, old: Brick| {
                let free = if keeping { !old.occupied() } else { Mask::ALL };
                let new = window(source, corner - by, Mask::of_box(target, corner) & free, &rename);
                (!new.parts().is_empty()).then(|| {
                    let mut loose = old.unpack();
                    loose.erase(new.occupied());
                    new.parts().iter().for_each(|&(block, cells)| loose.add(block, cells));
                    loose
                })
            });
        }
    }
}
