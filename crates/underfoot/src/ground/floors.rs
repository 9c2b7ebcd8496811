//! A tile's floors: per column, each surface that some body could stand on.

use std::ops::Range;

use super::regions::Side;
use crate::Area;
use crate::geom::{prefetch, prefetch_whole};

/// What walking on a floor costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terrain {
    pub area: Area,
    /// The painted cost, which multiplies the area's.
    pub cost: f32,
}

impl Terrain {
    pub const PLAIN: Self = Self { area: Area::GROUND, cost: 1.0 };
}

/// A slope's tangent in 1024ths.
#[inline]
pub(crate) fn slope_code(tangent: f32) -> u16 {
    (tangent * 1024.0 + 0.5) as u16
}

/// The ground in one column, as a plane: nothing solid is above the plane and under the ceiling,
/// and the ground is nowhere more than `rough` below it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Floor {
    /// The plane's height at the column's centre.
    pub mid: f32,
    /// The plane's rise across the column, along X and Z.
    pub tilt: [f32; 2],
    /// Zero when the plane is the true surface.
    pub rough: f32,
    pub ceiling: f32,
    pub cost: f32,
    /// The [`slope_code`] of the flattest face on top.
    pub slope: u16,
    pub area: Area,
    /// A bit for each [`Side`] toward which it may not be left.
    pub closed: u8,
}

impl Floor {
    #[inline]
    pub fn leaves(&self, side: Side) -> bool {
        self.closed >> side as u8 & 1 == 0
    }

    #[inline]
    fn half_rise(&self) -> f32 {
        0.5 * (self.tilt[0].abs() + self.tilt[1].abs())
    }

    #[inline]
    pub fn top(&self) -> f32 {
        self.mid + self.half_rise()
    }

    #[inline]
    pub fn low(&self) -> f32 {
        self.mid - self.half_rise() - self.rough
    }

    /// The plane's height at an offset from the column's centre, in cells.
    #[inline]
    pub fn plane(&self, dx: f32, dz: f32) -> f32 {
        self.mid + (self.tilt[0] * dx + self.tilt[1] * dz)
    }

    #[inline]
    pub fn terrain(&self) -> Terrain {
        Terrain { area: self.area, cost: self.cost }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Row {
    /// Bit `x` is set where column `x` starts a stretch. Bit 0 always is.
    starts: u64,
    first_stretch: u32,
}

/// Each row is stored as stretches of columns with equal floors, so level ground costs almost
/// nothing. Equal ground always has equal storage.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Floors {
    rows: Vec<Row>,
    /// Where each stretch's floors end; they start where the previous one's end.
    ends: Vec<u32>,
    /// Lowest first within a stretch.
    floors: Vec<Floor>,
}

impl Floors {
    #[inline]
    fn stretch(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[index] as usize
    }

    #[inline]
    fn stretch_index(&self, x: usize, z: usize) -> usize {
        let row = self.rows[z];
        (row.first_stretch + (row.starts << (63 - x)).count_ones() - 1) as usize
    }

    /// Which of [`Self::all`] are in a column.
    #[inline]
    pub fn column(&self, x: usize, z: usize) -> Range<usize> {
        self.stretch(self.stretch_index(x, z))
    }

    /// Asks the cache for the first or the second thing that [`Self::column`] reads.
    #[inline]
    pub fn fetch_column(&self, x: usize, z: usize, link: u32) {
        match link {
            0 => prefetch(&self.rows[z]),
            _ => prefetch(&self.ends[self.stretch_index(x, z)]),
        }
    }

    /// Asks the cache for the floors of a few columns, whose rows' misses then overlap.
    #[inline]
    pub fn fetch(&self, columns: Range<usize>, rows: Range<usize>) {
        rows.clone().for_each(|z| self.fetch_column(columns.start, z, 1));
        for z in rows {
            let (first, last) = (self.column(columns.start, z), self.column(columns.end - 1, z));
            prefetch_whole(&self.floors[first.start..last.end]);
        }
    }

    #[inline]
    pub fn all(&self) -> &[Floor] {
        &self.floors
    }

    /// Where a row starts in [`Self::all`]. The row after the last starts at the end.
    pub fn first_in_row(&self, z: usize) -> usize {
        self.rows
            .get(z)
            .map_or(self.floors.len(), |row| self.stretch(row.first_stretch as usize).start)
    }

    /// The stretches of row `z` cut to `columns`, each with its range of [`Self::all`].
    #[inline]
    pub fn stretches(
        &self,
        z: usize,
        columns: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let mut x = columns.start;
        let mut index = if columns.is_empty() { 0 } else { self.stretch_index(x, z) };
        let mut later = if columns.is_empty() { 0 } else { self.rows[z].starts & (!1 << x) };
        std::iter::from_fn(move || {
            (x < columns.end).then(|| {
                let start = x;
                x = (later.trailing_zeros() as usize).min(columns.end);
                later &= later.wrapping_sub(1);
                index += 1;
                (start..x, self.stretch(index - 1))
            })
        })
    }

    /// The one stack of level floors that every column has, if there is such a stack.
    pub fn uniform(&self) -> Option<&[Floor]> {
        let stack = &self.floors[self.stretch(0)];
        let same = self.ends.len() == self.rows.len()
            && stack.iter().all(|floor| floor.tilt == [0.0; 2] && floor.closed == 0)
            && (1..self.ends.len()).all(|index| self.floors[self.stretch(index)] == *stack);
        same.then_some(stack)
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.rows.len(), self.ends.len(), self.floors.len())
    }

    pub fn bytes_for(rows: usize, stretches: usize, floors: usize) -> usize {
        rows * size_of::<Row>() + stretches * size_of::<u32>() + floors * size_of::<Floor>()
    }

    pub fn with_capacity(rows: usize, stretches: usize, floors: usize) -> Self {
        Self {
            rows: Vec::with_capacity(rows),
            ends: Vec::with_capacity(stretches),
            floors: Vec::with_capacity(floors),
        }
    }

    /// No floors, with room for these and some more stretches of one floor each.
    pub fn room_for(&self, more: usize) -> Self {
        Self::with_capacity(self.rows.len(), self.ends.len() + more, self.floors.len() + more)
    }

    pub fn shrink_to_fit(&mut self) {
        self.ends.shrink_to_fit();
        self.floors.shrink_to_fit();
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.ends.clear();
        self.floors.clear();
    }

    /// Gives `stack` to the columns from `x` until the next push. Column 0 starts a new row.
    #[inline]
    pub fn push(&mut self, x: usize, stack: &[Floor]) {
        if x == 0 {
            self.rows.push(Row { starts: 0, first_stretch: self.ends.len() as u32 });
        } else if self.floors[self.stretch(self.ends.len() - 1)] == *stack
            && stack.iter().all(|floor| floor.tilt[0] == 0.0 && floor.closed == 0)
        {
            return;
        }
        if let Some(row) = self.rows.last_mut() {
            row.starts |= 1 << x;
        }
        match stack {
            [only] => self.floors.push(*only),
            _ => self.floors.extend_from_slice(stack),
        }
        self.ends.push(self.floors.len() as u32);
    }

    /// Pushes some columns of a row of `source`.
    pub fn copy_columns(&mut self, source: &Self, z: usize, columns: Range<usize>) {
        for (columns, stack) in source.stretches(z, columns) {
            self.push(columns.start, &source.floors[stack]);
        }
    }

    /// Appends whole rows of `source`.
    pub fn copy_rows(&mut self, source: &Self, rows: Range<usize>) {
        if rows.is_empty() {
            return;
        }
        let first = source.rows[rows.start].first_stretch;
        let end =
            source.rows.get(rows.end).map_or(source.ends.len(), |row| row.first_stretch as usize);
        let floors = source.stretch(first as usize).start..source.ends[end - 1] as usize;
        let (stretch_base, floor_base) = (self.ends.len() as u32, self.floors.len() as u32);
        let moved =
            |row: &Row| Row { first_stretch: row.first_stretch - first + stretch_base, ..*row };
        self.rows.extend(source.rows[rows].iter().map(moved));
        self.ends.extend(
            source.ends[first as usize..end]
                .iter()
                .map(|end| end - floors.start as u32 + floor_base),
        );
        self.floors.extend_from_slice(&source.floors[floors]);
    }

    /// Appends a copy of the last row.
    pub fn repeat_row(&mut self) {
        let Some(&row) = self.rows.last() else { return };
        let stretches = row.first_stretch as usize..self.ends.len();
        let floors = self.stretch(stretches.start).start..self.floors.len();
        self.rows.push(Row { first_stretch: stretches.end as u32, ..row });
        for index in stretches {
            self.ends.push(self.ends[index] + floors.len() as u32);
        }
        self.floors.extend_from_within(floors);
    }
}
