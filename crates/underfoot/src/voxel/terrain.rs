//! Filling from a height function.

use glam::IVec3;

use super::brick::Loose;
use super::cell_box::CellBox;
use super::fill::check_write_size;
use super::leaf::LEAF_SIDE;
use super::mask::{LOW_X, Mask};
use super::{Block, VoxelGrid};
use crate::Cell;
use crate::error::Result;

/// The heights of 8 x 8 columns, x changing fastest.
struct Patch {
    heights: [i32; 64],
    lowest: i64,
    highest: i64,
}

impl Patch {
    fn new(corner: IVec3, cells: CellBox, height: &mut dyn FnMut(i32, i32) -> i32) -> Self {
        let mut patch = Self { heights: [i32::MIN; 64], lowest: i64::MAX, highest: i64::MIN };
        let columns = CellBox { min: corner, max: corner + IVec3::new(7, 0, 7) };
        for at in columns.within(cells).cells() {
            let top = height(at.x, at.z);
            patch.heights[((at.x & 7) + 8 * (at.z & 7)) as usize] = top;
            patch.lowest = patch.lowest.min(top.into());
            patch.highest = patch.highest.max(top.into());
        }
        patch
    }

    /// In the brick whose lowest cells are at `y`, the cells under their column's height.
    fn below(&self, y: i64) -> Mask {
        if y >= self.highest {
            return Mask::NONE;
        }
        if y + 8 <= self.lowest {
            return Mask::ALL;
        }
        let column = |x: usize, z: usize| {
            let cells = (i64::from(self.heights[x + 8 * z]) - y).clamp(0, 8);
            LOW_X.unbounded_shr(64 - 8 * cells as u32) << x
        };
        Mask(std::array::from_fn(|z| (0..8).fold(0, |word, x| word | column(x, z))))
    }
}

impl VoxelGrid {
    /// Fills terrain inside the box from `min` to `max`, both included.
    ///
    /// `height(x, z)` is called once for each column in bounds, and gives the y of the first cell
    /// above the ground. `layers` lists blocks with their thickness in cells, from the surface
    /// down; give the last `u32::MAX` to reach the bottom of the box. Other cells stay as they are.
    ///
    /// ```
    /// # use underfoot::voxel::{BlockType, VoxelGrid};
    /// let mut grid = VoxelGrid::unbounded(1.0)?;
    /// let grass = grid.add_block(BlockType::new("grass"))?;
    /// let stone = grid.add_block(BlockType::new("stone"))?;
    /// let layers = [(grass, 1), (stone, u32::MAX)];
    /// grid.fill_from_heights([0, 0, 0], [99, 63, 99], &layers, |x, _z| 10 + x / 4)?;
    /// assert_eq!([8, 9, 10].map(|y| grid.get([0, y, 0]).index()), [2, 1, 0]);
    /// # Ok::<(), underfoot::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::fill_box`].
    pub fn fill_from_heights(
        &mut self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        layers: &[(Block, u32)],
        mut height: impl FnMut(i32, i32) -> i32,
    ) -> Result<()> {
        let cells = CellBox::checked(min, max)?.within(self.options.extent());
        layers.iter().try_for_each(|&(block, _)| self.palette.check(block))?;
        check_write_size(cells)?;
        if !cells.is_empty() {
            let floor = CellBox { max: cells.max.with_y(cells.min.y), ..cells };
            for corner in floor.corners(6) {
                let mut tower = CellBox::cube(corner, LEAF_SIDE).within(cells);
                tower.max.y = cells.max.y;
                self.fill_tower(tower, layers, &mut height);
            }
        }
        Ok(())
    }

    /// Fills cells that lie in one column of leaves.
    fn fill_tower(
        &mut self,
        mut cells: CellBox,
        layers: &[(Block, u32)],
        height: &mut dyn FnMut(i32, i32) -> i32,
    ) {
        let corner = (cells.min & -LEAF_SIDE).with_y(cells.min.y);
        let patches: Vec<Patch> = (0..64)
            .map(|n| Patch::new(corner + IVec3::new(n % 8, 0, n / 8) * 8, cells, height))
            .collect();
        let highest = patches.iter().map(|patch| patch.highest).max().unwrap_or(i64::MIN);
        cells.max.y = (highest - 1).clamp(i64::from(cells.min.y) - 1, cells.max.y.into()) as i32;
        self.rewrite(cells, |corner, old| {
            let patch = &patches[((corner.x >> 3 & 7) + (corner.z & 56)) as usize];
            let mut y = i64::from(corner.y);
            let mut left = patch.below(y) & Mask::of_box(cells, corner);
            let mut loose: Option<Loose> = None;
            for &(block, thickness) in layers {
                if !left.any() {
                    break;
                }
                y += i64::from(thickness);
                let layer = left & !patch.below(y);
                if layer.any() {
                    loose.get_or_insert_with(|| old.unpack()).paint(block, layer);
                    left &= !layer;
                }
            }
            loose
        });
    }
}
