//! A grid of the game's own cells.

use std::fmt;

use super::plane::Plane;
use super::{Rect, Tiling};
use crate::error::{Result, ensure};

/// The most columns, and the most rows, of a grid.
pub const MAX_SIDE: i32 = 1 << 16;
/// The most cells of a grid, and of all a map's layers together.
pub const MAX_CELLS: u64 = 1 << 26;

/// Columns and rows of squares or hexes, each empty or holding a value of the game's own type.
///
/// A cell is `[x, y]`, counted from `[0, 0]`. A clone takes constant time and never sees later edits.
#[derive(Clone, PartialEq)]
pub struct Grid<T> {
    pub(super) cells: Plane<Option<T>>,
    tiling: Tiling,
}

impl<T: Clone> Grid<T> {
    /// Empty squares of size 1.
    ///
    /// # Errors
    /// A side under 1, or a size past [`MAX_SIDE`] or [`MAX_CELLS`].
    pub fn new(width: i32, height: i32) -> Result<Self> {
        ensure!(
            width > 0 && height > 0,
            InvalidInput,
            "the map is {width} x {height} cells, but both sides must be at least 1"
        );
        ensure!(
            width.max(height) <= MAX_SIDE && Rect::new(0, 0, width, height).area() <= MAX_CELLS,
            TooLarge,
            "the map is {width} x {height} cells, but the limit is {MAX_SIDE} a side and \
             {MAX_CELLS} in all"
        );
        Ok(Self { cells: Plane::new(width, height, None), tiling: Tiling::default() })
    }

    /// The same cells with another shape, size or place.
    ///
    /// # Errors
    /// An origin that is not finite, or a size or level outside 0.001 to 10,000.
    pub fn with_tiling(self, tiling: Tiling) -> Result<Self> {
        Ok(Self { tiling: tiling.checked()?, ..self })
    }

    /// Fills a cell.
    ///
    /// # Errors
    /// The cell is outside the grid.
    pub fn set(&mut self, cell: [i32; 2], value: T) -> Result<()> {
        self.check(cell)?;
        self.cells.row_mut(cell[1])[cell[0] as usize] = Some(value);
        Ok(())
    }

    /// Empties a cell, and returns what was in it.
    pub fn clear(&mut self, cell: [i32; 2]) -> Option<T> {
        self.get(cell)?;
        self.cells.row_mut(cell[1])[cell[0] as usize].take()
    }
}

impl<T> Grid<T> {
    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.bounds().w
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.bounds().h
    }

    /// All its cells.
    pub fn bounds(&self) -> Rect {
        self.cells.bounds()
    }

    /// Where its cells are.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    /// What is in a cell, unless that is empty or outside the grid.
    #[inline]
    pub fn get(&self, cell: [i32; 2]) -> Option<&T> {
        self.cells.get(cell)?.as_ref()
    }

    /// The filled cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], &T)> {
        self.bounds().rows().flat_map(move |y| {
            let row = (0..).zip(self.cells.row(y));
            row.filter_map(move |(x, value)| Some(([x, y], value.as_ref()?)))
        })
    }

    /// A grid in the same place, with another value for each filled cell.
    pub fn map<U: Clone>(&self, mut convert: impl FnMut([i32; 2], &T) -> U) -> Grid<U> {
        let mut cells = Plane::new(self.width(), self.height(), None);
        for y in self.bounds().rows() {
            for ((x, old), new) in (0..).zip(self.cells.row(y)).zip(cells.row_mut(y)) {
                *new = old.as_ref().map(|old| convert([x, y], old));
            }
        }
        Grid { cells, tiling: self.tiling }
    }

    pub(super) fn check(&self, [x, y]: [i32; 2]) -> Result<()> {
        ensure!(
            self.bounds().contains([x, y]),
            InvalidInput,
            "the cell ({x}, {y}) is outside the map of {} x {}",
            self.width(),
            self.height()
        );
        Ok(())
    }
}

impl<T> fmt::Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("size", &[self.width(), self.height()])
            .field("tiling", &self.tiling)
            .finish_non_exhaustive()
    }
}
