//! What a style paints with.

use std::fmt;

use super::Style;
use super::sheet::{Painted, STEP, Shared, Spot};
use crate::map::{Rect, Span};

/// A stamp's box, for a [custom style](Style::custom) to paint in. Its first cell is `[0, 0]`.
pub struct Brush<'a, T> {
    pub(super) painted: &'a mut Painted<T>,
    pub(super) shared: &'a mut Shared,
    pub(super) span_of: fn(&T) -> Span,
    pub(super) frame: Rect,
    /// The landmark that is painting.
    pub(super) painter: u32,
    pub(super) source: Option<u32>,
}

impl<T: Clone> Brush<'_, T> {
    /// The box's columns and rows.
    pub fn size(&self) -> [i32; 2] {
        [self.frame.w, self.frame.h]
    }

    /// Where the box is in the grid.
    pub fn rect(&self) -> Rect {
        self.frame
    }

    /// What has been painted in a cell so far.
    pub fn get(&self, cell: [i32; 2]) -> Option<&T> {
        self.painted.grid.get(self.in_grid(cell.map(i64::from))?)
    }

    /// Paints a cell, in the box or not. Outside the grid it does nothing.
    pub fn set(&mut self, cell: [i32; 2], value: T) {
        self.plot(cell.map(i64::from), value);
    }

    /// Paints the box with another style.
    pub fn paint(&mut self, style: &Style<T>) {
        if self.shared.rehearsing && !style.is_rehearsed {
            return;
        }
        let outer = self.source;
        self.source = style.source.or(outer);
        (style.paint)(self);
        self.source = outer;
    }

    pub(super) fn whole(&self) -> Rect {
        Rect::new(0, 0, self.frame.w, self.frame.h)
    }

    pub(super) fn afford(&mut self, work: u64) -> bool {
        self.shared.afford(work)
    }

    /// Paints in the part of the box from a cell to its far corner.
    pub(super) fn paint_from(&mut self, [x, y]: [i32; 2], style: &Style<T>) {
        let outer = self.frame;
        self.frame = Rect::new(outer.x + x, outer.y + y, outer.w - x, outer.h - y);
        self.paint(style);
        self.frame = outer;
    }

    pub(super) fn plot(&mut self, cell: [i64; 2], value: T) {
        let mut value = Some(value);
        self.update(self.painted.grid.bounds(), cell, [1, 1], |_, old| {
            *old = value.take();
            true
        });
    }

    /// [`Self::set`], on record for errors and warnings.
    pub(super) fn set_traced(&mut self, [x, y]: [i32; 2], value: T) {
        if !self.whole().contains([x, y]) {
            let Rect { w, h, .. } = self.frame;
            self.shared.warnings.add("set-outside-box", self.source, || {
                format!("the cell ({x}, {y}) is set outside its box of {w} x {h}")
            });
        }
        if let Some(cell) = self.in_grid([x.into(), y.into()]).filter(|_| self.afford(STEP)) {
            let spot = Spot { cell, span: (self.span_of)(&value), source: self.source };
            self.painted.spots.push(spot);
            self.set([x, y], value);
        }
    }

    /// Paints a rectangle, cut to the box.
    pub(super) fn cover(&mut self, rect: Rect, value_at: impl Fn([i32; 2]) -> T) {
        self.cover_within(self.frame, rect.start(), rect.size(), value_at);
    }

    /// Paints the outline of a rectangle. What is outside the box is missing.
    pub(super) fn outline(&mut self, rect: Rect, value_at: impl Fn([i32; 2]) -> T) {
        let ([x, y], [w, h]) = (rect.start(), rect.size());
        let rows = [([x, y], [w, 1]), ([x, y + h - 1], [w, 1])];
        let columns = [([x, y], [1, h]), ([x + w - 1, y], [1, h])];
        for (start, size) in rows.into_iter().chain(columns).filter(|_| !rect.is_empty()) {
            self.cover_within(self.frame, start, size, &value_at);
        }
    }

    pub(super) fn cover_within(
        &mut self,
        clip: Rect,
        start: [i64; 2],
        size: [i64; 2],
        value_at: impl Fn([i32; 2]) -> T,
    ) {
        self.update(clip, start, size, |cell, old| {
            *old = Some(value_at(cell));
            true
        });
    }

    /// Lets `change` at each cell of the box. It returns whether it painted the cell.
    pub(super) fn rewrite(&mut self, change: impl FnMut([i32; 2], &mut Option<T>) -> bool) {
        self.update(self.frame, [0, 0], self.frame.size(), change);
    }

    fn update(
        &mut self,
        clip: Rect,
        start: [i64; 2],
        size: [i64; 2],
        mut change: impl FnMut([i32; 2], &mut Option<T>) -> bool,
    ) {
        let frame = self.frame;
        let rect = clip.cut([0, 1].map(|axis| frame.start()[axis] + start[axis]), size);
        if !self.afford(1 + rect.area() + rect.h as u64) || self.shared.rehearsing {
            return;
        }
        let Painted { grid, landmarks, .. } = &mut *self.painted;
        let any_landmarks = landmarks.iter().len() > 0;
        for y in rect.rows() {
            let values = rect.columns().zip(&mut grid.cells.row_mut(y)[rect.in_row()]);
            let mut painters = any_landmarks.then(|| landmarks.painters.row_mut(y));
            for (x, value) in values {
                if change([x - frame.x, y - frame.y], value)
                    && let Some(painters) = &mut painters
                {
                    painters[x as usize] = if value.is_some() { self.painter } else { 0 };
                }
            }
        }
    }

    fn in_grid(&self, cell: [i64; 2]) -> Option<[i32; 2]> {
        let start = [0, 1].map(|axis| self.frame.start()[axis] + cell[axis]);
        let rect = self.painted.grid.bounds().cut(start, [1, 1]);
        (!rect.is_empty()).then_some([rect.x, rect.y])
    }
}

impl<T> fmt::Debug for Brush<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Brush").field("rect", &self.frame).finish_non_exhaustive()
    }
}
