//! Black and white pictures, laid over a grid of any size.

use std::fmt;

use super::CellGrid;
use crate::error::{Result, ensure};
use crate::geom::Cell;

/// A picture whose pixels each block or are open, to lay over a grid.
///
/// It is stretched to the grid: each column of cells reads the one pixel under its centre. Row 0
/// lies at the lowest z, and column 0 at the lowest x, unless flipped.
///
/// ```
/// use underfoot::cell::{CellGrid, Mask};
///
/// let mask = Mask::from_rgba(2, 1, &[0, 0, 0, 255, 255, 255, 255, 255], 128)?;
/// let mut grid = CellGrid::new([8, 1, 4])?;
/// grid.fill_from_mask(&mask.flip_x());
/// assert!(grid.is_walkable([3, 0, 0]) && !grid.is_walkable([4, 0, 0]));
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    /// Columns, then rows.
    size: [u32; 2],
    flipped: [bool; 2],
    /// A bit for each pixel that blocks, row by row.
    bits: Vec<u64>,
}

impl Mask {
    /// A mask from whether each pixel blocks, row by row.
    ///
    /// # Errors
    /// There are no pixels, or not `width * height` of them.
    pub fn new(width: u32, height: u32, blocks: impl IntoIterator<Item = bool>) -> Result<Self> {
        let pixels = u64::from(width) * u64::from(height);
        ensure!(pixels > 0, InvalidInput, "the mask is {width} x {height}, but must have a pixel");
        let (mut bits, mut count, mut word) = (Vec::new(), 0u64, 0);
        for blocks in blocks {
            ensure!(
                count < pixels,
                InvalidInput,
                "a mask of {width} x {height} has {pixels} pixels, but more were given"
            );
            word |= u64::from(blocks) << (count % 64);
            count += 1;
            if count % 64 == 0 || count == pixels {
                bits.push(std::mem::take(&mut word));
            }
        }
        ensure!(
            count == pixels,
            InvalidInput,
            "a mask of {width} x {height} has {pixels} pixels, but {count} were given"
        );
        Ok(Self { size: [width, height], flipped: [false; 2], bits })
    }

    /// A mask in which a pixel blocks when its red, green and blue are all below `threshold`. So
    /// pure blue is open.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn from_colors(
        width: u32,
        height: u32,
        colors: impl IntoIterator<Item = [u8; 3]>,
        threshold: u8,
    ) -> Result<Self> {
        Self::new(width, height, colors.into_iter().map(|[r, g, b]| r.max(g).max(b) < threshold))
    }

    /// [`from_colors`](Self::from_colors) for four bytes to a pixel. Alpha is ignored.
    ///
    /// # Errors
    /// There are no pixels, or not `4 * width * height` bytes.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8], threshold: u8) -> Result<Self> {
        let (pixels, rest) = rgba.as_chunks();
        ensure!(rest.is_empty(), InvalidInput, "{} bytes are not whole RGBA pixels", rgba.len());
        Self::from_colors(width, height, pixels.iter().map(|&[r, g, b, _]| [r, g, b]), threshold)
    }

    /// The same mask, to be laid mirrored along X.
    #[must_use]
    pub fn flip_x(mut self) -> Self {
        self.flipped[0] ^= true;
        self
    }

    /// The same mask, to be laid mirrored along Z.
    #[must_use]
    pub fn flip_z(mut self) -> Self {
        self.flipped[1] ^= true;
        self
    }

    /// The number of columns of pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The number of rows of pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// The pixel under the centre of one of `cells` cells along an axis.
    fn pixel_under(&self, axis: usize, cell: i32, cells: i32) -> u64 {
        let cell = if self.flipped[axis] { cells - 1 - cell } else { cell };
        (2 * cell as u64 + 1) * u64::from(self.size[axis]) / (2 * cells as u64)
    }

    /// Visits the columns of a grid in bands of rows: the first cell of each, and whether each
    /// column of it blocks.
    fn lay(&self, min: Cell, size: Cell, mut visit: impl FnMut(Cell, &[bool])) {
        const BAND: i32 = 64;
        let columns: Vec<u64> = (0..size.x).map(|x| self.pixel_under(0, x, size.x)).collect();
        let mut blocked = Vec::new();
        for first in (0..size.z).step_by(BAND as usize) {
            blocked.clear();
            for z in first..size.z.min(first + BAND) {
                let start = self.pixel_under(1, z, size.z) * u64::from(self.size[0]);
                let pixels = columns.iter().map(|column| start + column);
                blocked.extend(pixels.map(|n| self.bits[(n / 64) as usize] >> (n % 64) & 1 == 1));
            }
            visit(Cell { z: min.z + first, ..min }, &blocked);
        }
    }
}

impl CellGrid {
    /// Blocks each column of cells whose pixel blocks, and opens the rest. On hexes the mask's
    /// columns and rows run along q and r.
    pub fn fill_from_mask(&mut self, mask: &Mask) {
        let size = self.size();
        mask.lay(self.min(), size, |first, blocked| {
            let [x, z] = [first.x + size.x - 1, first.z + blocked.len() as i32 / size.x - 1];
            for y in first.y..first.y + size.y {
                let written = self.write_region(Cell { y, ..first }, [x, y, z], blocked);
                written.expect("each band is inside the grid");
            }
        });
    }

    /// Gives a cost to each column whose pixel is open, and leaves the rest as they are. A cost
    /// under 1 is raised to 1.
    ///
    /// # Errors
    /// The cost is NaN or over [`Self::MAX_COST`].
    pub fn cost_from_mask(&mut self, mask: &Mask, cost: f32) -> Result<()> {
        let (width, mut columns, mut result) = (self.size().x, Vec::new(), Ok(()));
        mask.lay(self.min(), self.size(), |first, blocked| {
            columns.clear();
            // Square by square, as costs are stored.
            for left in (0..width).step_by(64) {
                for (z, row) in (first.z..).zip(blocked.chunks_exact(width as usize)) {
                    let open = (left..width.min(left + 64)).filter(|&x| !row[x as usize]);
                    columns.extend(open.map(|x| [first.x + x, z]));
                }
            }
            result = self.set_costs(&columns, cost);
        });
        result
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut mask = f.debug_struct("Mask");
        mask.field("size", &self.size).field("flipped", &self.flipped).finish_non_exhaustive()
    }
}
