//! Blocking cells and pricing columns.

use std::sync::Arc;

use glam::IVec3;

use super::{BLOCKED, CellGrid, Extent, ODD_OPACITY, SIDE, cell_of, column, span};
use crate::error::{Result, ensure};
use crate::geom::Cell;
use crate::traits::checked_cost;

impl CellGrid {
    /// Blocks or opens a cell. That also makes it opaque or clear.
    ///
    /// # Errors
    /// The cell is outside the grid.
    pub fn set_blocked(&mut self, cell: impl Into<Cell>, blocked: bool) -> Result<()> {
        let place = self.extent.checked_place(cell.into())?;
        self.set_flag(BLOCKED, place, blocked);
        self.set_flag(ODD_OPACITY, place, false);
        Ok(())
    }

    /// Makes a blocked cell clear (a pit) or an open one opaque (smoke), until it is next blocked
    /// or opened.
    ///
    /// # Errors
    /// The cell is outside the grid.
    pub fn set_opaque(&mut self, cell: impl Into<Cell>, opaque: bool) -> Result<()> {
        let place = self.extent.checked_place(cell.into())?;
        self.set_flag(ODD_OPACITY, place, opaque != self.flag(BLOCKED, place));
        Ok(())
    }

    /// Blocks or opens the cells from `min` to `max`, both included, that are inside the grid.
    ///
    /// # Errors
    /// The box is inside out.
    pub fn fill_box(
        &mut self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        blocked: bool,
    ) -> Result<()> {
        let Some(places) = self.extent.clip(min.into(), max.into())? else { return Ok(()) };
        let (row, mut full) = (if blocked { u64::MAX } else { 0 }, None);
        for (chunk, [low, high]) in self.extent.parts(places) {
            if blocked && high - low + 1 == Extent::CHUNK {
                self.flags[BLOCKED].share(chunk, full.get_or_insert_with(|| Arc::new([row; SIDE])));
            }
            self.write_rows(chunk, [low, high], |_| row);
        }
        Ok(())
    }

    /// Overwrites the cells from `min` to `max`, both included, where `true` blocks. In `blocked`,
    /// x changes fastest and z slowest, so a flat map is given row by row.
    ///
    /// # Errors
    /// The region is not wholly inside the grid, or `blocked` has another length than its cells.
    pub fn write_region(
        &mut self,
        min: impl Into<Cell>,
        max: impl Into<Cell>,
        blocked: &[bool],
    ) -> Result<()> {
        let region =
            Extent::between(min.into(), max.into()).map_err(|error| error.at("the region"))?;
        let (size, first) = (region.size, self.extent.checked_place(cell_of(region.min))?);
        let last = self.extent.checked_place(cell_of(region.max()))?;
        ensure!(
            blocked.len() == size.element_product() as usize,
            InvalidInput,
            "a region of {} has {} cells, but {} were given",
            cell_of(size),
            size.element_product(),
            blocked.len()
        );
        for (chunk, [low, high]) in self.extent.parts([first, last]) {
            self.write_rows(chunk, [low, high], |z| {
                let at = low.with_z(z) - first;
                let row = &blocked[((at.z * size.y + at.y) * size.x + at.x) as usize..];
                pack(&row[..=(high.x - low.x) as usize]) << (low.x & 63)
            });
        }
        Ok(())
    }

    /// Sets the cost of entering a column, which multiplies the length of a move and is 1 at first.
    /// A cost under 1 is raised to 1.
    ///
    /// # Errors
    /// The column is outside the grid, or the cost is NaN or over [`Self::MAX_COST`].
    pub fn set_cost(&mut self, x: i32, z: i32, cost: f32) -> Result<()> {
        self.extent.checked_place(Cell::new(x, self.extent.min.y, z))?;
        self.set_costs(&[[x, z]], cost)
    }

    /// Sets the cost of each column `[x, z]` of a list. Those outside the grid are left out.
    ///
    /// # Errors
    /// The cost is NaN or over [`Self::MAX_COST`].
    pub fn set_costs(&mut self, columns: &[[i32; 2]], cost: f32) -> Result<()> {
        let (cost, extent) = (checked_cost(cost)?, self.extent);
        let place = |&[x, z]: &[i32; 2]| extent.place(Cell::new(x, extent.min.y, z));
        let mut places = columns.iter().filter_map(place).peekable();
        while let Some(chunk) = places.peek().map(|&place| extent.chunk(place)) {
            self.costs.edit(chunk, |costs| {
                while let Some(place) = places.next_if(|&place| extent.chunk(place) == chunk) {
                    costs[column(place)] = cost;
                }
            });
        }
        Ok(())
    }

    /// Sets the cost of the columns from `min` to `max`, both `[x, z]` and included, that are
    /// inside the grid.
    ///
    /// # Errors
    /// The rectangle is inside out, or the cost is NaN or over [`Self::MAX_COST`].
    pub fn fill_cost(&mut self, min: [i32; 2], max: [i32; 2], cost: f32) -> Result<()> {
        let (cost, mut whole) = (checked_cost(cost)?, None);
        let [min, max] = [min, max].map(|[x, z]| Cell::new(x, self.extent.min.y, z));
        let Some(places) = self.extent.clip(min, max)? else { return Ok(()) };
        for (chunk, [low, high]) in self.extent.parts(places) {
            if high - low + 1 == Extent::CHUNK {
                self.costs.share(chunk, whole.get_or_insert_with(|| Arc::new([cost; SIDE * SIDE])));
                continue;
            }
            self.costs.edit(chunk, |costs| {
                for z in low.z..=high.z {
                    costs[column(low.with_z(z))..=column(high.with_z(z))].fill(cost);
                }
            });
        }
        Ok(())
    }

    pub(super) fn set_flag(&mut self, layer: usize, place: IVec3, set: bool) {
        if self.flag(layer, place) != set {
            let flip =
                |rows: &mut [u64; SIDE]| rows[place.z as usize % SIDE] ^= 1 << (place.x & 63);
            self.flags[layer].edit(self.extent.chunk(place), flip);
        }
    }

    /// Overwrites a part of one chunk with the blocked bits that `row` gives for each z.
    fn write_rows(&mut self, chunk: usize, [low, high]: [IVec3; 2], row: impl Fn(i32) -> u64) {
        let mask = span(low.x & 63, high.x & 63);
        for (layer, kept) in [(BLOCKED, mask), (ODD_OPACITY, 0)] {
            let before = self.flags[layer].get(chunk);
            let mut rows = *before;
            for z in low.z..=high.z {
                let bits = &mut rows[z as usize % SIDE];
                *bits = *bits & !mask | if kept == 0 { 0 } else { row(z) & kept };
            }
            if rows != *before {
                self.flags[layer].edit(chunk, |stored| *stored = rows);
            }
        }
    }
}

/// Up to 64 flags as bits.
fn pack(flags: &[bool]) -> u64 {
    let (eights, rest) = flags.as_chunks::<8>();
    let tail = rest.iter().rfold(0, |bits, &flag| bits << 1 | u64::from(flag));
    // The multiplication gathers the lowest bit of each byte into the top byte.
    eights.iter().rfold(tail, |bits, eight| {
        bits << 8
            | u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
