//! The palette grid.

use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;
use pyo3::types::PyString;
use underfoot::voxel::{self, Block, BlockType, GridOptions};
use underfoot::{Aabb, Cell, Error, ErrorKind, Result, Traits, Vec3};

use crate::bridge::{Any, Arg, Out, Read, array, call, checked, rows_of};
use crate::world::Held;

/// The most cells that `read_region` gives, which take 2 GiB.
const MAX_REGION: u64 = 1 << 30;

/// A block's name or index, or None for nothing.
enum Named {
    Name(String),
    Index(Block),
}

impl Named {
    fn within(&self, grid: &voxel::VoxelGrid) -> Result<Block> {
        match self {
            Self::Name(name) => grid.block(name),
            Self::Index(block) => Ok(*block),
        }
    }
}

impl Read for Named {
    fn read(value: &Any<'_>, _: &str) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() {
            return value.extract().map(Self::Name);
        }
        let index = Option::read(value, "a block that is not a name or None")?;
        Ok(Self::Index(index.map_or(Block::EMPTY, Block::from_index)))
    }
}

/// Blocks in a lattice of cubes, with a named palette. Without a `size` it has no edge.
///
/// A block is given as its name or its index, and None or 0 is nothing.
#[pyclass(module = "underfoot", frozen)]
pub struct VoxelGrid(pub Held<voxel::VoxelGrid>);

impl VoxelGrid {
    pub fn fixed(grid: &voxel::VoxelGrid) -> Self {
        Self(Held::Fixed(grid.clone()))
    }
}

#[pymethods]
impl VoxelGrid {
    #[new]
    #[pyo3(signature = (size=None, *, block_size=1.0, origin=None))]
    fn new(
        py: Python<'_>,
        size: Option<Arg<Cell>>,
        block_size: f32,
        origin: Option<Arg<Vec3>>,
    ) -> PyResult<Self> {
        let options = size.map_or_else(GridOptions::unbounded, |size| GridOptions::chunked(size.0));
        let options = options.with_origin(origin.map_or(Vec3::ZERO, |origin| origin.0));
        call(py, || voxel::VoxelGrid::new(options.with_block_size(block_size)))
            .map(Held::own)
            .map(Self)
    }

    /// The side of a cell.
    #[getter]
    fn block_size(&self, py: Python<'_>) -> PyResult<f32> {
        self.0.read(py, |grid| Ok(grid.block_size()))
    }

    /// Where the lowest corner of cell zero is.
    #[getter]
    fn origin(&self, py: Python<'_>) -> PyResult<Out<Vec3>> {
        self.0.read(py, |grid| Ok(Out(grid.origin())))
    }

    /// The number of cells that are not empty.
    #[getter]
    fn solid_count(&self, py: Python<'_>) -> PyResult<u64> {
        self.0.read(py, |grid| Ok(grid.solid_count()))
    }

    /// The box round its blocks in world units, if there are any.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> PyResult<Out<Option<Aabb>>> {
        self.0.search(py, |grid| Ok(Out(grid.bounds())))
    }

    /// The lowest and the highest cell of the box round its blocks, if there are any.
    fn occupied(&self, py: Python<'_>) -> PyResult<Option<(Out<Cell>, Out<Cell>)>> {
        self.0.search(py, |grid| Ok(grid.occupied().map(|(min, max)| (Out(min), Out(max)))))
    }

    /// A grid of its own with the same blocks. It costs the same whatever the size.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.0.now(py).map(Held::own).map(Self)
    }

    /// Adds a kind of block, or replaces the one of the same name, and gives its index.
    ///
    /// `height` is the part of its cell that it fills, and `color` is linear RGBA. Without
    /// `traits` it stops bodies unless it is climbable or liquid, and sight unless it is
    /// transparent.
    #[pyo3(signature = (
        name, *, color=None, traits=None, height=1.0, transparent=false, climbable=false,
        liquid=false
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn add_block(
        &self,
        py: Python<'_>,
        name: &str,
        color: Option<Arg<[f32; 4]>>,
        traits: Option<Arg<Traits>>,
        height: f32,
        transparent: bool,
        climbable: bool,
        liquid: bool,
    ) -> PyResult<u16> {
        let kind = BlockType::new(name).with_height(height).with_transparent(transparent);
        let kind = kind.with_climbable(climbable).with_liquid(liquid);
        let kind = color.into_iter().fold(kind, |kind, color| kind.with_color(color.0));
        let kind = traits.into_iter().fold(kind, |kind, traits| kind.with_traits(traits.0));
        self.0.write(py, |grid| grid.add_block(kind).map(Block::index))
    }

    /// The name of each kind of block, by its index.
    fn palette(&self, py: Python<'_>) -> PyResult<std::collections::BTreeMap<u16, String>> {
        self.0.read(py, |grid| {
            Ok(grid.palette().map(|(block, kind)| (block.index(), kind.name().into())).collect())
        })
    }

    /// The index of the block in a cell. It is 0 if the cell is empty or out of bounds.
    fn get(&self, py: Python<'_>, cell: Arg<Cell>) -> PyResult<u16> {
        self.0.read(py, |grid| Ok(grid.get(cell.0).index()))
    }

    /// Puts a block in a cell.
    fn set(&self, py: Python<'_>, cell: Arg<Cell>, block: Arg<Named>) -> PyResult<()> {
        self.0.write(py, |grid| grid.set(cell.0, block.0.within(grid)?))
    }

    /// Puts a block in each cell of an array of shape (n, 3): in all of them, or none.
    fn set_many(&self, py: Python<'_>, cells: &Any<'_>, block: Arg<Named>) -> PyResult<()> {
        let cells = rows_of::<i32, Cell>(cells, "cells")?;
        self.0.fill(py, |grid| {
            let block = block.0.within(grid)?;
            grid.set_many(cells.into_iter().map(|cell| (cell, block)))
        })
    }

    /// Puts a block in every cell from `min` to `max`, both included.
    fn fill_box(
        &self,
        py: Python<'_>,
        min: Arg<Cell>,
        max: Arg<Cell>,
        block: Arg<Named>,
    ) -> PyResult<()> {
        self.0.fill(py, |grid| grid.fill_box(min.0, max.0, block.0.within(grid)?))
    }

    /// Puts a block in every cell whose centre is in a sphere, which is in world units.
    fn fill_sphere(
        &self,
        py: Python<'_>,
        center: Arg<Vec3>,
        radius: f32,
        block: Arg<Named>,
    ) -> PyResult<()> {
        self.0.fill(py, |grid| grid.fill_sphere(center.0, radius, block.0.within(grid)?))
    }

    /// The blocks from `min` to `max`, both included, as an array indexed by `[x, y, z]`.
    fn read_region<'py>(
        &self,
        py: Python<'py>,
        min: Arg<Cell>,
        max: Arg<Cell>,
    ) -> PyResult<Any<'py>> {
        let (low, high) = (min.0.to_array(), max.0.to_array());
        let [x, y, z] =
            [0, 1, 2].map(|axis| (i64::from(high[axis]) - i64::from(low[axis]) + 1).max(0) as u64);
        let blocks = self.0.search(py, |grid| {
            let count = x.saturating_mul(y).saturating_mul(z);
            if count > MAX_REGION {
                let message = format!("the region has {x} x {y} x {z} cells; the limit is 2^30");
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
            let mut blocks = vec![Block::EMPTY; count as usize];
            grid.read_region(min.0, max.0, &mut blocks)?;
            Ok(blocks.into_iter().map(Block::index).collect::<Vec<_>>())
        })?;
        array(py, blocks).call_method1("reshape", (z, y, x))?.getattr("T")
    }

    /// Replaces the cells from `min` on with an array of blocks, indexed by `[x, y, z]`.
    fn write_region(&self, py: Python<'_>, min: Arg<Cell>, blocks: &Any<'_>) -> PyResult<()> {
        let blocks = checked::<u16>(blocks, "blocks", &[&[None; 3]])?;
        let Some(max) = call(py, || last_cell(min.0, blocks.shape()))? else { return Ok(()) };
        let view = blocks.as_array().reversed_axes();
        self.0.fill(py, |grid| {
            let mut blocks = Vec::with_capacity(view.len());
            view.iter().for_each(|&index| blocks.push(Block::from_index(index)));
            grid.write_region(min.0, max, &blocks)
        })
    }
}

/// The far corner of an array of cells that starts at `min`, unless it is empty.
pub fn last_cell(min: Cell, shape: &[usize]) -> Result<Option<Cell>> {
    if shape.contains(&0) {
        return Ok(None);
    }
    let last = |first: i32, axis: usize| {
        let last = i32::try_from(i64::from(first) + shape[axis] as i64 - 1);
        last.map_err(|_| Error::new(ErrorKind::TooLarge, "the region runs past the last cell"))
    };
    Ok(Some(Cell::new(last(min.x, 0)?, last(min.y, 1)?, last(min.z, 2)?)))
}
