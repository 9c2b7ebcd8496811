//! Chunks, the pieces in which a grid is drawn, and which of them need drawing again.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::VoxelGrid;
use super::cell_box::{CellBox, cell_of, coords};
use super::leaf::LEAF_SIDE;
use super::mask::Mask;
use crate::Cell;
use crate::error::{Result, ensure};

/// The grid as it was when a dirty flag was last cleared. Comparing with it on demand is exact,
/// and costs a write nothing.
#[derive(Clone)]
pub(super) struct Drawn {
    grid: VoxelGrid,
    /// The chunks that were dirty then and have not been cleared.
    pending: BTreeSet<Cell>,
}

impl VoxelGrid {
    /// The key of the chunk that holds a cell: the cell divided by the chunk size, rounded down.
    pub fn chunk_of(&self, cell: impl Into<Cell>) -> Cell {
        cell_of(coords(cell) >> self.chunk_shift())
    }

    /// The sorted keys of the chunks that hold a block.
    pub fn chunks(&self) -> Vec<Cell> {
        let (shift, mut keys) = (self.chunk_shift(), Vec::new());
        for (corner, leaf) in self.tree.leaves_in(self.tree.bounds()) {
            for chunk in CellBox::cube(corner, LEAF_SIDE).corners(shift) {
                let bricks = CellBox::cube(chunk, 1 << shift).coarse(3);
                if (Mask::of_box(bricks, corner >> 3) & leaf.bricks).any() {
                    keys.push(cell_of(chunk >> shift));
                }
            }
        }
        keys.sort_unstable();
        keys
    }

    /// The cells of a chunk, unless no grid has such a chunk.
    pub(super) fn chunk_cells(&self, key: Cell) -> Option<CellBox> {
        let (shift, key) = (self.chunk_shift(), coords(key));
        let known = self.options.extent().coarse(shift).contains(key);
        known.then(|| CellBox::cube(key << shift, 1 << shift))
    }

    /// The sorted keys of exactly the chunks whose mesh has changed since their flag was cleared,
    /// including those whose mesh is now empty. In a new grid, that is every chunk with a mesh.
    pub fn dirty_chunks(&self) -> Vec<Cell> {
        let mut dirty = self.changed_since_drawn();
        dirty.extend(self.drawn.iter().flat_map(|drawn| &drawn.pending));
        dirty.sort_unstable();
        dirty.dedup();
        dirty
    }

    /// Whether any chunk is dirty.
    pub fn is_dirty(&self) -> bool {
        match &self.drawn {
            Some(drawn) => !drawn.pending.is_empty() || !self.changed_since_drawn().is_empty(),
            None => !self.is_empty(),
        }
    }

    /// Clears the dirty flag of one chunk.
    pub fn clear_dirty(&mut self, chunk: impl Into<Cell>) {
        let changed = self.changed_since_drawn();
        let drawn = self.drawn.take();
        let mut pending =
            drawn.map(|drawn| Arc::unwrap_or_clone(drawn).pending).unwrap_or_default();
        pending.extend(changed);
        pending.remove(&chunk.into());
        self.drawn = Some(Arc::new(Drawn { grid: self.clone(), pending }));
    }

    /// Clears every dirty flag.
    pub fn clear_all_dirty(&mut self) {
        self.drawn = None;
        self.drawn = Some(Arc::new(Drawn { grid: self.clone(), pending: BTreeSet::new() }));
    }

    /// Returns [`Self::dirty_chunks`] and clears their flags.
    pub fn take_dirty(&mut self) -> Vec<Cell> {
        let dirty = self.dirty_chunks();
        self.clear_all_dirty();
        dirty
    }

    /// Flags every chunk that holds a block, for instance after a renderer has lost its meshes.
    pub fn mark_all_dirty(&mut self) {
        let pending = self.take_dirty().into_iter().chain(self.chunks()).collect();
        self.drawn = None;
        self.drawn = Some(Arc::new(Drawn { grid: self.clone(), pending }));
    }

    /// Takes the cells, palette and size of an earlier clone, for undo. Unlike an assignment, it
    /// leaves dirty exactly the chunks that now differ from what was last drawn.
    ///
    /// # Errors
    /// A grid with another block size, origin or chunk size.
    pub fn restore(&mut self, earlier: &Self) -> Result<()> {
        let layout = |grid: &Self| (grid.block_size(), grid.origin(), grid.chunk_size());
        ensure!(
            layout(self) == layout(earlier),
            InvalidInput,
            "the grid to restore has another block size, origin or chunk size"
        );
        *self = Self { drawn: self.drawn.take(), ..earlier.clone() };
        Ok(())
    }

    fn changed_since_drawn(&self) -> Vec<Cell> {
        match &self.drawn {
            Some(drawn) => self.chunks_to_redraw(&drawn.grid),
            None => self.chunks_to_redraw(&self.emptied()),
        }
    }

    /// A grid with the same settings and palette, and no blocks.
    pub(super) fn emptied(&self) -> Self {
        let (options, palette) = (self.options, self.palette.clone());
        Self { options, palette, tree: Default::default(), drawn: None }
    }
}
