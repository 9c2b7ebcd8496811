//! Stamps made of other stamps.

use std::sync::Arc;

use super::layout::Layout;
use super::table::Table;
use super::{Align, Insets, Line, Side, Stamp, Tracks};

impl<T: Clone> Stamp<T> {
    /// Children that are each [aligned](Self::aligned) in the whole box, and may overlap. It takes
    /// all the room that it is given.
    pub fn stack(children: impl IntoIterator<Item = Self>) -> Self {
        Self::parent([0, 0], Layout::Stack, children.into_iter().collect())
    }

    /// Children that are each given the whole box, whatever their size. It is as large as the largest.
    pub fn overlay(children: impl IntoIterator<Item = Self>) -> Self {
        let children: Vec<_> = children.into_iter().collect();
        Self::parent(largest(&children), Layout::Overlay([0, 0]), children)
    }

    /// An [overlay](Self::overlay) of a given size, whose children get no more than that.
    pub fn group(width: i32, height: i32, children: impl IntoIterator<Item = Self>) -> Self {
        let size = [width, height].map(|side| i64::from(side.max(0)));
        Self::parent(size, Layout::Overlay(size), children.into_iter().collect())
    }

    /// Children at random places, where they lie wholly in the box and do not overlap one another.
    /// It is an error if one has no such place. It is as large as the largest.
    pub fn scatter(seed: i32, children: impl IntoIterator<Item = Self>) -> Self {
        let children: Vec<_> = children.into_iter().collect();
        Self::parent(largest(&children), Layout::Scatter(seed), children)
    }

    /// Children in columns and rows: in [an area](Self::in_area), in [given tracks](Self::in_tracks),
    /// or else in the first free tracks that seem large enough. Its size on an axis is that of the
    /// fixed tracks, and of the automatic ones round the children whose places are given.
    pub fn grid(tracks: Tracks, children: impl IntoIterator<Item = Self>) -> Self {
        let children: Vec<_> = children.into_iter().collect();
        match Table::new(tracks, &children) {
            Ok(table) => {
                Self::parent(table.size(&children), Layout::Table(Arc::new(table)), children)
            }
            Err(fault) => Self::canvas().changed(|node| node.fault = Some(fault)),
        }
    }

    /// Children from left to right.
    pub fn row(line: Line, children: impl IntoIterator<Item = Self>) -> Self {
        Self::in_line(0, line, children.into_iter().collect())
    }

    /// Children from top to bottom.
    pub fn column(line: Line, children: impl IntoIterator<Item = Self>) -> Self {
        Self::in_line(1, line, children.into_iter().collect())
    }

    /// A band `thickness` cells deep along one edge of whatever box it is given, in which `band` is
    /// painted.
    pub fn strip(side: Side, thickness: i32, band: Self) -> Self {
        // A side of 0 would take all the room.
        let thickness = if thickness > 0 { thickness } else { -1 };
        let edge = if matches!(side, Side::Left | Side::Top) { Align::Start } else { Align::End };
        match side {
            Side::Left | Side::Right => band.sized(thickness, 0).docked(edge, Align::Stretch, 0),
            Side::Top | Side::Bottom => band.sized(0, thickness).docked(Align::Stretch, edge, 0),
        }
    }

    /// This, and another to its right. Each has just its own size.
    pub fn beside(self, right: Self) -> Self {
        self.followed_by(0, right)
    }

    /// This, and another below it. Each has just its own size.
    pub fn above(self, below: Self) -> Self {
        self.followed_by(1, below)
    }

    /// So many of it side by side.
    pub fn repeat(self, count: u32) -> Self {
        let [width, height] = self.wide_size();
        let layout = Layout::Repeat(count);
        Self::parent([width.saturating_mul(count.into()), height], layout, vec![self])
    }

    /// This at its own size, with free cells round it.
    pub fn inset(self, insets: impl Into<Insets>) -> Self {
        let (Insets { near, far }, own) = (insets.into(), self.wide_size());
        let size = [0, 1].map(|axis| near[axis] + own[axis].max(0) + far[axis]);
        Self::parent(size, Layout::Fixed([near; 2]), vec![self])
    }

    /// This at its own size, moved right and down by so many cells. It grows by a positive amount.
    /// By a negative one it moves out of its place, as far as its parent's edge.
    pub fn offset(self, right: i32, down: i32) -> Self {
        let (by, own) = ([right, down].map(i64::from), self.wide_size());
        let size = [0, 1].map(|axis| by[axis].max(0) + own[axis].max(0));
        Self::parent(size, Layout::Fixed([by; 2]), vec![self])
    }

    /// This against the edges of whatever box it is given. What is centred ignores the insets, and
    /// what is stretched or has a side of 0 runs between them.
    pub fn docked(self, across: Align, down: Align, insets: impl Into<Insets>) -> Self {
        let layout = Layout::Docked([across, down], insets.into());
        Self::parent([0, 0], layout, vec![self])
    }

    /// This at a cell of whatever box it is given. A side of 0 runs to the far edge.
    pub fn at(self, x: i32, y: i32) -> Self {
        self.docked(Align::Start, Align::Start, Insets::new(x, y, 0, 0))
    }

    /// This over the whole of whatever box it is given.
    pub fn stretch(self) -> Self {
        self.docked(Align::Stretch, Align::Stretch, 0)
    }

    fn followed_by(self, axis: usize, next: Self) -> Self {
        let mut start = [0, 0];
        start[axis] = self.wide_size()[axis].max(0);
        let children = vec![self, next];
        Self::parent(in_line(axis, 0, &children), Layout::Fixed([[0, 0], start]), children)
    }

    fn in_line(axis: usize, line: Line, children: Vec<Self>) -> Self {
        Self::parent(in_line(axis, line.gap, &children), Layout::Line(axis, line), children)
    }
}

fn largest<T: Clone>(children: &[Stamp<T>]) -> [i64; 2] {
    [0, 1].map(|axis| children.iter().map(|child| child.wide_size()[axis]).max().unwrap_or(0))
}

/// The size of children one after another along an axis.
fn in_line<T: Clone>(axis: usize, gap: i64, children: &[Stamp<T>]) -> [i64; 2] {
    let mut size = largest(children);
    size[axis] =
        children.iter().map(|child| child.wide_size()[axis].max(0) + gap).sum::<i64>() - gap;
    size
}
