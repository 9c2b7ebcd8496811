//! The grid: its settings, its palette and single cells.

use std::fmt;
use std::sync::Arc;

use glam::{DVec3, IVec3};

use super::cell_box::{cell_of, coords};
use super::chunks::Drawn;
use super::leaf::Leaf;
use super::palette::Palette;
use super::tree::{Flow, Tree};
use super::{Block, BlockType, GridOptions};
use crate::error::{Result, ensure};
use crate::{Cell, Vec3};

/// Blocks in a lattice of cubes, with a named palette.
///
/// A clone costs the same whatever the size, and shares all memory with its original. A write to
/// either then copies only the 64 x 64 x 64 cells around it.
#[derive(Clone)]
pub struct VoxelGrid {
    pub(super) options: GridOptions,
    pub(super) palette: Arc<Palette>,
    pub(super) tree: Tree,
    pub(super) drawn: Option<Arc<Drawn>>,
}

impl VoxelGrid {
    /// The most cells in a dense grid: 2^24.
    pub const MAX_DENSE_CELLS: u64 = 1 << 24;
    /// The most cells along a side of a bounded grid: 2^22. Those of an unbounded one run from minus
    /// this up to, but without, this.
    pub const MAX_EXTENT: i32 = 1 << 22;

    /// An empty grid with an empty palette.
    ///
    /// # Errors
    /// A setting is out of the range that [`GridOptions`] gives for it.
    pub fn new(options: GridOptions) -> Result<Self> {
        options.check()?;
        Ok(Self { options, palette: Arc::default(), tree: Tree::default(), drawn: None })
    }

    /// An empty chunked grid with no edge, whose cells are `block_size` world units wide.
    ///
    /// # Errors
    /// The size is not from 1e-6 to 1e6.
    pub fn unbounded(block_size: f32) -> Result<Self> {
        Self::new(GridOptions::unbounded().with_block_size(block_size))
    }

    /// The settings that it was made with.
    pub fn options(&self) -> GridOptions {
        self.options
    }

    /// The side of a cell, in world units.
    #[inline]
    pub fn block_size(&self) -> f32 {
        self.options.block_size
    }

    /// Where the lowest corner of cell zero is, in world units.
    #[inline]
    pub fn origin(&self) -> Vec3 {
        self.options.origin
    }

    /// The side of a chunk, in cells.
    #[inline]
    pub fn chunk_size(&self) -> u32 {
        self.options.chunk_size
    }

    /// The number of cells along each axis, unless it is unbounded.
    pub fn size(&self) -> Option<Cell> {
        self.options.size
    }

    /// Whether it was made with [`GridOptions::dense`].
    pub fn is_dense(&self) -> bool {
        self.options.dense
    }

    /// Whether its meshes have ambient occlusion.
    pub fn has_ambient_occlusion(&self) -> bool {
        self.options.ambient_occlusion
    }

    /// Turns ambient occlusion on or off, which dirties every chunk that has a mesh.
    pub fn set_ambient_occlusion(&mut self, ambient_occlusion: bool) {
        self.options.ambient_occlusion = ambient_occlusion;
    }

    /// Whether the cell can be written.
    #[inline]
    pub fn in_bounds(&self, cell: impl Into<Cell>) -> bool {
        self.options.extent().contains(coords(cell))
    }

    /// Adds an entry to the palette, or replaces the one of the same name. There is room for 65,535.
    ///
    /// # Errors
    /// The palette is full, the name is empty or too long, or the height or the colour is out of
    /// its range.
    pub fn add_block(&mut self, block_type: BlockType) -> Result<Block> {
        Arc::make_mut(&mut self.palette).add(block_type)
    }

    /// Replaces the palette; its first entry is block 1. Cells keep their indices.
    ///
    /// # Errors
    /// Two entries share a name, one is refused by [`Self::add_block`], or a cell holds a block
    /// past the end.
    pub fn set_palette(&mut self, types: impl IntoIterator<Item = BlockType>) -> Result<()> {
        let palette = Palette::of(types)?;
        let length = palette.types().len();
        if let Some((min, max)) = self.occupied().filter(|_| length < self.palette.types().len()) {
            let last =
                self.count_blocks(min, max)?.last().map_or(Block::EMPTY, |&(block, _)| block);
            ensure!(
                usize::from(last.index()) <= length,
                InvalidInput,
                "the new palette has {length} entries, but cells hold block {} ({:?})",
                last.index(),
                self.palette[last].name()
            );
        }
        self.palette = Arc::new(palette);
        Ok(())
    }

    /// The block with this name.
    ///
    /// # Errors
    /// No entry has this name.
    pub fn block(&self, name: &str) -> Result<Block> {
        self.palette.find(name)
    }

    /// The palette's entry for a block. [`Block::EMPTY`] has none.
    #[inline]
    pub fn block_type(&self, block: Block) -> Option<&BlockType> {
        self.palette.get(block)
    }

    /// Every entry of the palette, in the order of their indices.
    pub fn palette(&self) -> impl ExactSizeIterator<Item = (Block, &BlockType)> {
        let types = self.palette.types().iter().enumerate();
        types.map(|(place, entry)| (Block::from_index(place as u16 + 1), entry))
    }

    /// The block in a cell. Cells out of bounds are empty.
    #[inline]
    pub fn get(&self, cell: impl Into<Cell>) -> Block {
        self.tree.get(coords(cell))
    }

    /// Puts a block in a cell.
    ///
    /// # Errors
    /// The cell is out of bounds, or the block is not in the palette.
    pub fn set(&mut self, cell: impl Into<Cell>, block: Block) -> Result<()> {
        self.set_cell(cell.into(), block)
    }

    fn set_cell(&mut self, cell: Cell, block: Block) -> Result<()> {
        self.palette.check(block)?;
        self.check_in_bounds(cell)?;
        self.put(coords(cell), block);
        Ok(())
    }

    /// Puts the block with this name in a cell.
    ///
    /// # Errors
    /// The cell is out of bounds, or no entry has this name.
    pub fn set_named(&mut self, cell: impl Into<Cell>, name: &str) -> Result<()> {
        self.set(cell, self.block(name)?)
    }

    /// The name of the block in a cell, unless it is empty.
    pub fn name_at(&self, cell: impl Into<Cell>) -> Option<&str> {
        self.block_type(self.get(cell)).map(BlockType::name)
    }

    pub(super) fn put(&mut self, at: IVec3, block: Block) {
        if self.tree.get(at) != block {
            self.tree.edit_leaf(at, |leaf| leaf.set(at, block));
        }
    }

    #[inline]
    pub(super) fn check_in_bounds(&self, cell: Cell) -> Result<()> {
        let extent = self.options.extent();
        ensure!(
            extent.contains(coords(cell)),
            InvalidInput,
            "cell {cell} is outside the grid, which runs from {} to {}",
            cell_of(extent.min),
            cell_of(extent.max)
        );
        Ok(())
    }

    /// Empties every cell, and keeps the palette.
    pub fn clear(&mut self) {
        self.tree = Tree::default();
    }

    /// The number of cells that are not empty.
    pub fn solid_count(&self) -> u64 {
        self.tree.count
    }

    /// Whether every cell is empty.
    pub fn is_empty(&self) -> bool {
        self.tree.count == 0
    }

    /// The lowest and highest corner cells of the tight box around all blocks, if there are any.
    pub fn occupied(&self) -> Option<(Cell, Cell)> {
        self.tree.bounds().to_cells()
    }

    #[inline]
    pub(super) fn chunk_shift(&self) -> i32 {
        self.options.chunk_size.trailing_zeros() as i32
    }

    /// A point in world units, counted in cells.
    #[inline]
    pub(super) fn in_cells(&self, point: DVec3) -> DVec3 {
        self.options.in_cells(point)
    }

    /// A point counted in cells, in world units.
    #[inline]
    pub(super) fn in_world(&self, point: DVec3) -> DVec3 {
        self.origin().wide() + point * f64::from(self.block_size())
    }
}

/// Grids are equal if their settings, palettes and cells are. Dirty flags do not count.
impl PartialEq for VoxelGrid {
    fn eq(&self, other: &Self) -> bool {
        let mut compare = |_, leaves: [Option<&Leaf>; 2]| match leaves {
            [Some(a), Some(b)] if (0..512).all(|n| a.brick(n) == b.brick(n)) => Flow::Continue(()),
            _ => Flow::Break(()),
        };
        (self.options, &self.palette) == (other.options, &other.palette)
            && self.tree.compare(&other.tree, false, &mut compare).is_continue()
    }
}

impl fmt::Debug for VoxelGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VoxelGrid")
            .field("options", &self.options)
            .field("block_types", &self.palette.types().len())
            .field("solid_count", &self.solid_count())
            .field("occupied", &self.occupied())
            .finish()
    }
}
