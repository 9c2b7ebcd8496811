//! What differs between two versions of a grid.

use glam::IVec3;

use super::{Bits, CLOSED_EXITS, CellGrid, Costs, SIDE, WALLS, cell_of};
use crate::geom::Cell;

/// The first and last place of the set bits of a chunk, which must have some.
fn bounds(row: impl Fn(usize) -> u64) -> [IVec3; 2] {
    let (mut columns, mut rows) = (0, 0u64);
    for z in 0..SIDE {
        columns |= row(z);
        rows |= u64::from(row(z) != 0) << z;
    }
    let place = |count: fn(u64) -> u32| IVec3::new(count(columns) as i32, 0, count(rows) as i32);
    [place(u64::trailing_zeros), place(u64::ilog2)]
}

impl CellGrid {
    /// Boxes, with both corners included, that cover every cell that differs in any way, and the
    /// cells on both sides of a wall that does. It takes time in proportion to the difference.
    pub(crate) fn differences(&self, other: &Self) -> Vec<(Cell, Cell)> {
        let (ours, theirs) = (self.extent, other.extent);
        if !self.lies_like(other) {
            return vec![(
                cell_of(ours.min.min(theirs.min)),
                cell_of(ours.max().max(theirs.max())),
            )];
        }
        let mut boxes = Vec::new();
        let mut add = |[low, high]: [IVec3; 2]| boxes.push((self.cell_of(low), self.cell_of(high)));
        for layer in 0..self.flags.len() {
            self.flag_differences(other, layer, |[low, high]| {
                let wall = (WALLS..CLOSED_EXITS).contains(&layer);
                let across = if wall { self.sides()[layer - WALLS] } else { IVec3::ZERO };
                add([low.min(low + across), high.max(high + across)]);
            });
        }
        self.cost_differences(other, |[low, high]| add([low, high.with_y(ours.size.y - 1)]));
        boxes
    }

    /// Visits a box of places for each chunk in which one layer of flags differs.
    pub(in crate::cell) fn flag_differences(
        &self,
        other: &Self,
        layer: usize,
        mut visit: impl FnMut([IVec3; 2]),
    ) {
        self.flags[layer].differences(&other.flags[layer], |chunk, ours: &Bits, theirs| {
            visit(bounds(|z| ours[z] ^ theirs[z]).map(|at| at + self.extent.corner(chunk)));
        });
    }

    /// Visits a box of places in the lowest layer for each chunk whose costs differ.
    pub(in crate::cell) fn cost_differences(
        &self,
        other: &Self,
        mut visit: impl FnMut([IVec3; 2]),
    ) {
        self.costs.differences(&other.costs, |chunk, ours: &Costs, theirs| {
            let differs = |at: usize| u64::from(ours[at] != theirs[at]);
            let rows: Bits = std::array::from_fn(|z| {
                (0..SIDE).fold(0, |row, x| row | differs(z * SIDE + x) << x)
            });
            visit(bounds(|z| rows[z]).map(|at| at + self.extent.corner(chunk)));
        });
    }

    /// Whether both hold the very same chunks.
    #[inline]
    pub(in crate::cell) fn shares_all(&self, other: &Self) -> bool {
        self.flags.iter().zip(&other.flags).all(|(ours, theirs)| ours.is(theirs))
            && self.costs.is(&other.costs)
    }

    /// Becomes another version of the same box, and returns the one that it was.
    pub(in crate::cell) fn take_cells_of(&mut self, other: &Self) -> Self {
        std::mem::replace(self, Self { family: self.family.clone(), ..other.clone() })
    }

    fn lies_like(&self, other: &Self) -> bool {
        let layout = |grid: &Self| (grid.extent, grid.hex_style, grid.origin, grid.cell_size);
        layout(self) == layout(other)
    }
}

impl PartialEq for CellGrid {
    fn eq(&self, other: &Self) -> bool {
        self.lies_like(other) && self.differences(other).is_empty()
    }
}
