//! Rectangles of cells.

use std::fmt;
use std::ops::Range;

/// A rectangle of cells. It is empty unless both sides are above 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub w: i32,
    /// The number of rows.
    pub h: i32,
}

impl Rect {
    /// `w` by `h` cells from the cell `[x, y]`.
    #[inline]
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// Whether it has no cells.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether the cell is in it.
    #[inline]
    pub fn contains(self, [x, y]: [i32; 2]) -> bool {
        let within = |at: i32, first: i32, length: i32| {
            (0..i64::from(length)).contains(&(i64::from(at) - i64::from(first)))
        };
        within(x, self.x, self.w) && within(y, self.y, self.h)
    }

    /// The cells that are in both. There may be none.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        self.cut(other.start(), other.size())
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = [i32; 2]> + Clone {
        self.rows().flat_map(move |y| self.columns().map(move |x| [x, y]))
    }

    #[inline]
    pub(super) const fn of([x, y]: [i32; 2]) -> Self {
        Self::new(x, y, 1, 1)
    }

    #[inline]
    pub(super) fn start(self) -> [i64; 2] {
        [self.x.into(), self.y.into()]
    }

    #[inline]
    pub(super) fn size(self) -> [i64; 2] {
        [self.w.into(), self.h.into()]
    }

    pub(super) fn area(self) -> u64 {
        self.w.max(0) as u64 * self.h.max(0) as u64
    }

    #[inline]
    pub(super) fn columns(self) -> Range<i32> {
        self.x..self.x.saturating_add(self.w)
    }

    #[inline]
    pub(super) fn rows(self) -> Range<i32> {
        self.y..self.y.saturating_add(if self.is_empty() { 0 } else { self.h })
    }

    /// Its part of a row. It must lie in the grid.
    #[inline]
    pub(super) fn in_row(self) -> Range<usize> {
        self.x as usize..(self.x + self.w) as usize
    }

    /// What it shares with a rectangle whose numbers may not fit in 32 bits.
    #[inline]
    pub(super) fn cut(self, start: [i64; 2], size: [i64; 2]) -> Self {
        let [(x, w), (y, h)] = [0, 1].map(|axis| {
            let first = start[axis].max(self.start()[axis]);
            let end = (start[axis] + size[axis]).min(self.start()[axis] + self.size()[axis]);
            (first, end - first)
        });
        if w <= 0 || h <= 0 {
            return Self::default();
        }
        Self::new(x as i32, y as i32, w as i32, h as i32)
    }

    /// The smallest rectangle round two that lie in a grid.
    pub(super) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.w).max(other.x + other.w);
        Self::new(x, y, right - x, (self.y + self.h).max(other.y + other.h) - y)
    }

    /// With `by` fewer cells at each edge. A side that runs out leaves the other its length.
    pub(super) fn inset(self, by: i32) -> Self {
        let by = by.min(self.w.max(self.h));
        Self::new(self.x + by, self.y + by, (self.w - 2 * by).max(0), (self.h - 2 * by).max(0))
    }

    /// With `by` more cells at each edge.
    pub(super) fn grown(self, by: i32, within: Self) -> Self {
        let by = i64::from(by);
        within.cut(self.start().map(|at| at - by), self.size().map(|length| length + 2 * by))
    }

    /// The blocks of `side` cells a side that it meets. It must lie in a grid.
    pub(super) fn blocks(self, side: i32) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let last = [self.x + self.w - 1, self.y + self.h - 1];
        Self::of([self.x / side, self.y / side]).union(Self::of(last.map(|at| at / side)))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} from ({}, {})", self.w, self.h, self.x, self.y)
    }
}
