//! `underfoot.grid`: the palette grid. Its calls count in cells, except for rays and sweeps.

mod drawing;
mod palette;
mod reads;
mod writes;

use mlua::Value;
use underfoot::voxel::{Block, GridOptions, VoxelGrid};
use underfoot::{Cell, Vec3};

pub use self::drawing::ChunkKey;
use self::palette::{PaletteEntry, block_types};
use crate::bridge::{
    Arg, Blame, Length, Numbers, Problem, Result, Type, calls, classes, numbered, options,
};

classes! {
    /// Blocks in a lattice of cubes, with a named palette.
    VoxelGrid as Grid weighing 16:
        palette::methods, writes::methods, reads::methods, drawing::methods;
}

options!(
    /// The settings of a new grid.
    struct CreateOpts {
        /// Its cells run from 0 up to this. A chunked grid without it has no edge.
        size: Option<Cell>,
        /// The side of a cell in world units: 1.
        block_size: Option<Length>,
        /// Where the lowest corner of cell 0 is, in world units.
        origin: Option<Vec3>,
        /// Blocks 1, 2 and so on.
        palette: Option<Vec<PaletteEntry>>,
        /// The index of every cell, as u16, x changing fastest and z slowest. A list may
        /// leave out empty cells.
        grid: Option<Indices>,
        /// Whether it is drawn in chunks, and may have more than `MAX_DENSE_VOXELS` cells.
        chunked: Option<bool>,
        /// 8, 16, 32 or 64: 32.
        chunk_size: Option<u32>,
        /// Whether meshes have it: false.
        ambient_occlusion: Option<bool>,
    }
);

/// Read once the grid's size is known.
#[derive(Clone)]
struct Indices(Value);

impl Arg for Indices {
    fn given() -> Type {
        Numbers::<u16>::given()
    }

    fn read(value: &Value) -> Result<Self> {
        Ok(Self(value.clone()))
    }
}

impl Indices {
    fn write_to(&self, grid: &mut VoxelGrid) -> Result<()> {
        let size = grid.size().ok_or_else(|| Problem::new("it needs a size"))?.to_array();
        let Value::Table(list) = &self.0 else {
            let blocks = blocks(Numbers::read(&self.0)?);
            return Ok(grid.write_region([0; 3], size.map(|side| side - 1), &blocks)?);
        };
        let [width, height, depth] = size.map(|side| side as u64);
        for (place, block) in numbered(list, (width * height).saturating_mul(depth))? {
            let cell = [place % width, place / width % height, place / width / height];
            grid.set(cell.map(|part| part as i32), block)?;
        }
        Ok(())
    }
}

fn volume(size: [i64; 3]) -> u128 {
    size.into_iter().map(|side| side.max(0) as u128).product()
}

fn blocks(indices: Numbers<u16>) -> Vec<Block> {
    indices.0.into_iter().map(Block::from_index).collect()
}

fn make(opts: CreateOpts) -> Result<VoxelGrid> {
    let limit = VoxelGrid::MAX_DENSE_CELLS;
    let mut options = match (opts.size, opts.chunked == Some(true)) {
        (Some(size), true) => GridOptions::chunked(size),
        (None, true) => GridOptions::unbounded(),
        (Some(size), false) if volume(size.to_array().map(i64::from)) <= limit.into() => {
            GridOptions::dense(size)
        }
        _ => {
            let cause = format_args!(
                "a dense grid needs a size of at most MAX_DENSE_VOXELS ({limit}) cells; \
                 for more, pass chunked = true"
            );
            return Err(Problem::new(cause).within("size"));
        }
    };
    // Made after each setting, so that a refusal names the right one.
    VoxelGrid::new(options).blame("size")?;
    options = opts.block_size.iter().fold(options, |it, size| it.with_block_size(size.0));
    VoxelGrid::new(options).blame("blockSize")?;
    options = opts.chunk_size.into_iter().fold(options, GridOptions::with_chunk_size);
    VoxelGrid::new(options).blame("chunkSize")?;
    options = opts.origin.into_iter().fold(options, GridOptions::with_origin);
    options = options.with_ambient_occlusion(opts.ambient_occlusion == Some(true));
    let mut grid = VoxelGrid::new(options).blame("origin")?;
    grid.set_palette(block_types(opts.palette.unwrap_or_default())).blame("palette")?;
    opts.grid.iter().try_for_each(|indices| indices.write_to(&mut grid)).blame("grid")?;
    Ok(grid)
}

calls!(
    pub mod functions {
        /// A new grid.
        fn create(opts: CreateOpts) -> VoxelGrid {
            make(opts).blame("opts")?
        }
    }
);
