//! A grid with one height to a cell.

use super::Geodata;
use crate::Vec3;
use crate::error::Result;
use crate::ground::imported::{BLOCKED, Source, Strata, WALKABLE, checked_height};

/// One cell of a [`HeightGrid`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridCell {
    flags: u8,
    height: f32,
}

impl GridCell {
    /// No ground, and nothing that hides.
    pub const EMPTY: Self = Self { flags: 0, height: 0.0 };
    /// A wall at every height.
    pub const BLOCKED: Self = Self { flags: BLOCKED, height: 0.0 };

    /// Level ground at a height in world units.
    pub const fn walkable(height: f32) -> Self {
        Self { flags: WALKABLE, height }
    }

    /// The same cell at another height. Empty and blocked cells keep theirs only to give it back.
    #[must_use]
    pub const fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Whether it is ground.
    pub const fn is_walkable(self) -> bool {
        self.flags == WALKABLE
    }

    /// Whether it is a wall.
    pub const fn is_blocked(self) -> bool {
        self.flags == BLOCKED
    }

    /// Its height, in world units.
    pub const fn height(self) -> f32 {
        self.height
    }
}

/// Square cells that are each empty, a wall, or level ground. A point's Y is ignored for standing.
#[derive(Clone, Debug)]
pub struct HeightGrid(pub(super) Geodata);

impl HeightGrid {
    /// Starts on a grid of empty cells with a step of 1. Cell `x, z` begins at `origin + [x, 0, z]
    /// * cell_size`, in world units. `width` and `depth` count the cells along X and Z.
    ///
    /// # Errors
    /// A size that is zero or over 2^28 cells, or a cell size that is not from 1e-4 to 1e4.
    pub fn builder(
        origin: impl Into<Vec3>,
        cell_size: f32,
        width: u32,
        depth: u32,
    ) -> Result<HeightGridBuilder> {
        let mut strata = Strata::bare(origin.into(), cell_size, [width, depth])?;
        let count = width as usize * depth as usize;
        (strata.heights, strata.flags) = (vec![0.0; count], vec![0; count]);
        Ok(HeightGridBuilder(strata))
    }

    /// A cell, unless it is outside the grid.
    pub fn cell(&self, x: u32, z: u32) -> Option<GridCell> {
        let (strata, index) = (self.strata(), self.strata().index(x.into(), z.into())?);
        Some(GridCell { flags: strata.flags[index], height: strata.heights[index] })
    }
}

/// Gathers the cells of a [`HeightGrid`].
#[derive(Clone)]
pub struct HeightGridBuilder(Strata);

impl HeightGridBuilder {
    /// Sets the highest rise or fall between cells that the default body takes, in world units.
    pub fn set_max_step(&mut self, step: f32) -> &mut Self {
        self.0.step = step;
        self
    }

    /// Sets one cell.
    ///
    /// # Errors
    /// A cell outside the grid, or ground whose height is not finite or past 1e7.
    pub fn set(&mut self, x: u32, z: u32, cell: GridCell) -> Result<&mut Self> {
        let index = self.0.checked_index(x, z)?;
        if cell.is_walkable() {
            checked_height(cell.height, [x, z])?;
        }
        (self.0.flags[index], self.0.heights[index]) = (cell.flags, cell.height);
        Ok(self)
    }

    /// Sets every cell to what `cell` gives for its `x` and `z`, row by row.
    ///
    /// # Errors
    /// As [`set`](Self::set). The cells before the bad one are then set.
    pub fn fill(&mut self, mut cell: impl FnMut(u32, u32) -> GridCell) -> Result<&mut Self> {
        let [width, depth] = self.0.size;
        for z in 0..depth {
            (0..width).try_for_each(|x| self.set(x, z, cell(x, z)).map(drop))?;
        }
        Ok(self)
    }

    /// The grid.
    ///
    /// # Errors
    /// A step that is negative or not finite.
    pub fn build(self) -> Result<HeightGrid> {
        Source::of_strata(self.0).map(|source| HeightGrid(Geodata::new(source)))
    }
}

impl std::fmt::Debug for HeightGridBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("HeightGridBuilder").field("size", &self.0.size).finish_non_exhaustive()
    }
}
