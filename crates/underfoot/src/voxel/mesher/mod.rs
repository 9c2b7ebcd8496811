//! From blocks to quads and triangles.
//!
//! `surface` finds the faces that show as bit masks, a brick at a time. `sheet` turns those into
//! 64-bit rows for each slice, `detail` cuts the rows where shade or slabs differ, and `sheet`
//! merges them greedily. No stage reads cells one by one, except for each finished quad's block.

mod buffers;
mod detail;
mod quad;
mod sheet;
mod surface;

use std::borrow::Cow;
use std::cell::RefCell;

pub use self::buffers::{Submesh, VoxelMesh};
use self::detail::Details;
pub use self::quad::Quad;
use self::sheet::Sheets;
use self::surface::Surface;
use super::cell_box::CellBox;
use super::cpu::with_wide_vectors;
use super::leaf::LEAF_SIDE;
use super::{Block, VoxelGrid};
use crate::error::{Result, ensure};
use crate::{Cell, Effort};

/// The most quads in one mesh, whose buffers then take 3.6 GB.
const MAX_QUADS: usize = 1 << 24;

/// How to mesh. Ambient occlusion is a setting of the grid:
/// see [`GridOptions::with_ambient_occlusion`](super::GridOptions::with_ambient_occlusion).
#[derive(Clone, Debug, PartialEq)]
pub struct MeshOptions {
    greedy: bool,
    highest_cell: i32,
}

impl Default for MeshOptions {
    fn default() -> Self {
        Self { greedy: true, highest_cell: i32::MAX }
    }
}

impl MeshOptions {
    /// Greedy meshing of every cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether equal faces merge into larger quads, as they do by default.
    #[must_use]
    pub fn with_greedy(self, greedy: bool) -> Self {
        Self { greedy, ..self }
    }

    /// Makes a cut-away view: cells whose index is above `y` count as empty, so the cut is capped.
    /// Dirty flags describe the uncut mesh, so mesh a chunk on the cut again after any edit in or
    /// beside it.
    #[must_use]
    pub fn with_cut_above(self, y: i32) -> Self {
        Self { highest_cell: y, ..self }
    }
}

#[derive(Default)]
struct Scratch {
    surface: Surface,
    sheets: Sheets,
    details: Details,
}

impl Scratch {
    /// Appends the quads of `cube`, which is a chunk or a leaf.
    #[inline(always)]
    fn mesh(&mut self, grid: &VoxelGrid, cube: CellBox, greedy: bool, quads: &mut Vec<Quad>) {
        let Some(leaf) = grid.tree.leaf_around(cube.min) else { return };
        if !self.surface.find(grid, leaf, cube) {
            return;
        }
        let first = quads.len();
        let mut details = self.details.prepared(grid, cube);
        self.sheets.merge(&self.surface, greedy, details.as_mut(), quads);
        for quad in &mut quads[first..] {
            *quad = quad.with_block(self.surface.block(leaf, *quad));
        }
    }
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl VoxelGrid {
    /// The mesh of the whole grid. Mesh a large one by chunks.
    ///
    /// # Errors
    /// It has over 2^24 quads.
    pub fn mesh(&self, options: &MeshOptions) -> Result<VoxelMesh> {
        let grid = self.cut(self.tree.bounds(), options);
        let (mut quads, mut pieces) = (Vec::new(), Vec::new());
        for (corner, _) in grid.tree.leaves_in(grid.tree.bounds()) {
            let first = quads.len();
            grid.append_quads(CellBox::cube(corner, LEAF_SIDE), options, &mut quads);
            pieces.push((corner, first..quads.len()));
            ensure!(
                quads.len() <= MAX_QUADS,
                TooLarge,
                "the grid's mesh has more than {MAX_QUADS} quads; mesh it chunk by chunk"
            );
        }
        Ok(VoxelMesh::build(&grid, &quads, &pieces))
    }

    /// The mesh of one chunk, which takes its neighbours into account. It is empty if the chunk is.
    pub fn chunk_mesh(&self, chunk: impl Into<Cell>, options: &MeshOptions) -> VoxelMesh {
        let Some(cube) = self.chunk_cells(chunk.into()) else { return VoxelMesh::default() };
        let (grid, mut quads) = (self.cut(cube, options), Vec::new());
        grid.append_quads(cube, options, &mut quads);
        VoxelMesh::build(&grid, &quads, &[(cube.min, 0..quads.len())])
    }

    /// [`Self::chunk_mesh`] for each key, in the same order.
    ///
    /// # Errors
    /// It was cancelled.
    pub fn chunk_meshes(
        &self,
        chunks: &[Cell],
        options: &MeshOptions,
        mut effort: Effort,
    ) -> Result<Vec<VoxelMesh>> {
        let mut meshes = Vec::with_capacity(chunks.len());
        for batch in chunks.chunks(Effort::BATCH) {
            meshes.extend(effort.map(batch, |&chunk| self.chunk_mesh(chunk, options)));
            effort.report(meshes.len(), chunks.len())?;
        }
        Ok(meshes)
    }

    /// Replaces `quads` with the mesh of one chunk in its packed form.
    pub fn chunk_quads(
        &self,
        chunk: impl Into<Cell>,
        options: &MeshOptions,
        quads: &mut Vec<Quad>,
    ) {
        quads.clear();
        if let Some(cube) = self.chunk_cells(chunk.into()) {
            self.cut(cube, options).append_quads(cube, options, quads);
        }
    }

    fn append_quads(&self, cube: CellBox, options: &MeshOptions, quads: &mut Vec<Quad>) {
        SCRATCH.with_borrow_mut(|scratch| {
            with_wide_vectors(
                #[inline(always)]
                || scratch.mesh(self, cube, options.greedy, quads),
            );
        });
    }

    /// The grid without the cells in and beside `cells` that the options cut away.
    fn cut(&self, cells: CellBox, options: &MeshOptions) -> Cow<'_, Self> {
        let mut above = cells.grown(1).within(self.tree.bounds());
        if above.is_empty() || above.max.y <= options.highest_cell {
            return Cow::Borrowed(self);
        }
        above.min.y = above.min.y.max(options.highest_cell + 1);
        let mut cut = self.clone();
        cut.paint(&above, Block::EMPTY);
        Cow::Owned(cut)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::voxel::{BlockType, GridOptions};

    #[test]
    fn portable_and_wide_code_give_the_same_quads() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut grid = VoxelGrid::new(GridOptions::unbounded().with_chunk_size(64)).unwrap();
        for name in ["a", "b", "c", "d", "e"] {
            grid.add_block(BlockType::new(name).with_transparent(name == "e")).unwrap();
        }
        for _ in 0..300 {
            let min = [(); 3].map(|()| rng.i32(-4..64));
            let max = min.map(|low| low + rng.i32(0..12));
            grid.fill_box(min, max, Block::from_index(rng.u16(0..6))).unwrap();
        }
        let (mut portable, mut wide) = (Vec::new(), Vec::new());
        Scratch::default().mesh(&grid, CellBox::cube(glam::IVec3::ZERO, 64), true, &mut portable);
        grid.chunk_quads([0, 0, 0], &MeshOptions::new(), &mut wide);
        assert!(portable.len() > 1000);
        assert_eq!(portable, wide);
    }
}
