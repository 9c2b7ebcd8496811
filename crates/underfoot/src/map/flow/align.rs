//! Placing a size within a length.

use crate::map::Rect;

/// Where something goes along one axis of the space that it is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// At the left or top.
    #[default]
    Start,
    /// In the middle, or half a cell before it.
    Center,
    /// At the right or bottom.
    End,
    /// Over all of it.
    Stretch,
}

/// One edge of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first column.
    Left,
    /// The first row.
    Top,
    /// The last column.
    Right,
    /// The last row.
    Bottom,
}

/// Cells to leave free at each edge of a box. One number stands for the same at all four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Insets {
    pub(super) near: [i64; 2],
    pub(super) far: [i64; 2],
}

impl Insets {
    /// So many cells at each edge. A negative number counts as 0.
    pub fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        let cells = |count: i32| i64::from(count.max(0));
        Self { near: [left, top].map(cells), far: [right, bottom].map(cells) }
    }
}

impl From<i32> for Insets {
    fn from(all: i32) -> Self {
        Self::new(all, all, all, all)
    }
}

impl Align {
    /// How far in something starts that leaves `slack` cells over.
    pub(super) fn offset(self, slack: i64) -> i64 {
        match self {
            Self::Start | Self::Stretch => 0,
            Self::Center => slack / 2,
            Self::End => slack,
        }
    }
}

/// A size within a region. A side of 0 takes the whole length.
pub(super) fn aligned(align: [Align; 2], size: [i64; 2], region: Rect) -> Rect {
    let room = region.size();
    let size = [0, 1].map(|axis| match size[axis] == 0 || align[axis] == Align::Stretch {
        true => room[axis],
        false => size[axis].min(room[axis]),
    });
    let start = |axis: usize| region.start()[axis] + align[axis].offset(room[axis] - size[axis]);
    region.cut([start(0), start(1)], size)
}

/// A size against the edges of a region. Unlike an aligned one, it is cut only once it is placed.
pub(super) fn docked(align: [Align; 2], insets: Insets, size: [i64; 2], region: Rect) -> Rect {
    let [(x, w), (y, h)] = [0, 1].map(|axis| {
        let (near, far) = (insets.near[axis], insets.far[axis]);
        let (room, size) = (region.size()[axis], size[axis]);
        let (offset, length) = match if size == 0 { Align::Stretch } else { align[axis] } {
            Align::Stretch => (near, room - near - far),
            Align::End => (room - size - far, size),
            Align::Center => ((room - size) / 2, size),
            Align::Start => (near, size),
        };
        (region.start()[axis] + offset, length)
    });
    region.cut([x, y], [w, h])
}

/// Shares `free` cells out by weight, rounding each running total down so that none is lost.
pub(super) fn shares(
    free: i64,
    weights: impl Iterator<Item = f64> + Clone,
) -> impl Iterator<Item = i64> {
    let (total, free) = (weights.clone().sum::<f64>(), free.max(0));
    weights.scan((0.0, 0), move |(running, given), weight| {
        *running += weight;
        let due = match weight == 0.0 {
            true => *given,
            false if *running >= total => free,
            false => (free as f64 * *running / total) as i64,
        };
        Some(due - std::mem::replace(given, due))
    })
}
