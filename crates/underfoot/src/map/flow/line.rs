//! Rows and columns of stamps.

use super::align::shares;
use super::{Align, Stamp};
use crate::map::Rect;

/// The options of a [row](Stamp::row) or a [column](Stamp::column).
///
/// By default children touch, start at the top left and never wrap. A child whose side along the
/// line is 0 is skipped unless it [expands](Stamp::expand); across the line, 0 takes it all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Line {
    pub(super) gap: i64,
    align: Align,
    justify: Align,
    wrap: bool,
}

impl Line {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves so many cells between children, and between lines.
    pub fn gap(self, cells: i32) -> Self {
        Self { gap: cells.max(0).into(), ..self }
    }

    /// Says where each child goes across its line.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Says where the children go along a line that they do not fill. To stretch is to start.
    pub fn justify(self, justify: Align) -> Self {
        Self { justify, ..self }
    }

    /// Begins a new line where a child would not fit. Each line is as thick as its thickest child.
    pub fn wrap(self) -> Self {
        Self { wrap: true, ..self }
    }

    pub(super) fn boxes<T: Clone>(
        self,
        along: usize,
        children: &[Stamp<T>],
        inner: Rect,
    ) -> Vec<Rect> {
        // Both ways, this swaps x and y with along and across.
        let turned = |[a, b]: [i64; 2]| if along == 0 { [a, b] } else { [b, a] };
        let size_of = |child: &Stamp<T>| turned(child.wide_size().map(|side| side.max(0)));
        let ([first, mut across], room) = (turned(inner.start()), turned(inner.size()));
        let (mut boxes, mut rest) = (Vec::with_capacity(children.len()), children);
        while let Some(leader) = rest.first() {
            let (mut count, mut used) = (1, size_of(leader)[0]);
            while let Some(next) = rest.get(count).map(|next| used + self.gap + size_of(next)[0])
                && (!self.wrap || next <= room[0])
            {
                (count, used) = (count + 1, next);
            }
            let line;
            (line, rest) = rest.split_at(count);
            let thickest = line.iter().map(|child| size_of(child)[1]).max().unwrap_or(0);
            let thickness = if self.wrap && thickest > 0 { thickest } else { room[1] };
            let expands = line.iter().any(|child| child.0.expand > 0);
            let slack = (room[0] - used).max(0);
            let mut at = first + if expands { 0 } else { self.justify.offset(slack) };
            let extras = shares(slack, line.iter().map(|child| f64::from(child.0.expand)));
            for (child, extra) in line.iter().zip(extras) {
                let [length, own] = size_of(child);
                let own = if own == 0 || self.align == Align::Stretch { thickness } else { own };
                let start = [at, across + self.align.offset(thickness - own)];
                boxes.push(inner.cut(turned(start), turned([length + extra, own])));
                at += length + extra + self.gap;
            }
            across += thickness + self.gap;
        }
        boxes
    }
}
