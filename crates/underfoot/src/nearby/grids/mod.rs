//! Grids within grids, which narrow a query down to a few boxes.
//!
//! A grid has a bucket for each cell and one for the rest: boxes that are too large for a cell or
//! outside the frame. A bucket that gets too full becomes a grid of its own, fitted to its boxes.

mod build;
mod edit;
mod frame;
mod gather;
mod pairs;
mod plan;
mod probes;
mod walk;
mod work;

use std::ops::Range;

use glam::Vec3A;

pub(super) use frame::Sides;
use frame::{Cells, Frame, encloses};
pub(super) use walk::Visitor;
pub(super) use work::{Slots, Work};

/// The first grid, which is no bucket's child.
const ROOT: u32 = 0;
const MOST_IN_A_CELL: u32 = 160;
/// Lower, since every query of a grid reads these.
const MOST_IN_THE_REST: u32 = 32;
const MOST_DEPTH: u32 = 24;
/// Bulk work goes in stages over this many boxes, reading in one and writing in the next. Their
/// cache misses then overlap, even on processors that are kept from reading ahead of a write.
const BATCH: usize = 64;

/// A box as its bucket holds it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Entry {
    pub sides: Sides,
    pub slot: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Bucket {
    /// What its boxes keep within.
    sides: Sides,
    grid: u32,
    start: u32,
    len: u32,
    capacity: u32,
    /// The grid that holds its boxes instead, or `ROOT` for none.
    child: u32,
}

impl Bucket {
    #[inline(always)]
    fn range(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

#[derive(Clone)]
struct Grid {
    frame: Frame,
    /// A box within this suits every grid above.
    fence: [Vec3A; 2],
    cells: Cells,
    /// Whether steps measure the boxes in its cells alike on every axis, with none cut short.
    true_to_scale: bool,
    /// The bucket for the rest. Those of the cells follow it.
    rest: u32,
    /// The bucket whose child this is, unless it is the root.
    parent: u32,
    depth: u32,
    /// The boxes in it and below it, now and when it was laid out.
    count: u32,
    planned: u32,
}

impl Grid {
    fn buckets(&self) -> Range<usize> {
        self.rest as usize..(self.rest + 1 + self.cells.len()) as usize
    }

    #[inline(always)]
    fn bucket_for(&self, buckets: &[Bucket], sides: Sides) -> u32 {
        let cell = self.rest + 1 + self.cells.under(sides);
        if encloses(buckets[cell as usize].sides, sides) { cell } else { self.rest }
    }

    /// How many boxes one of its buckets holds before it becomes a grid.
    #[inline]
    fn most_in(&self, bucket: u32) -> u32 {
        match bucket == self.rest {
            _ if self.depth == MOST_DEPTH => u32::MAX,
            true => MOST_IN_THE_REST,
            // These boxes lie on top of each other, and another grid would not part them.
            false if self.cells.len() == 1 => u32::MAX,
            false => MOST_IN_A_CELL,
        }
    }
}

/// Where a slot's entry is.
#[derive(Clone, Copy, Default)]
struct Home {
    bucket: u32,
    place: u32,
}

/// Grids, buckets and entries are only ever appended, within the capacity that the last rebuild
/// reserved. Running out of it is the cue for the next, which also drops what was abandoned.
#[derive(Clone, Default)]
pub(super) struct Grids {
    grids: Vec<Grid>,
    buckets: Vec<Bucket>,
    /// Ends with a group of padding, so that any bucket can be read in whole groups.
    entries: Vec<Entry>,
    homes: Vec<Home>,
    /// The slots that are being laid out.
    pending: Vec<u32>,
    /// How many more changes that may spoil the layout are borne before a rebuild.
    patience: i64,
}

impl Grids {
    pub fn len(&self) -> usize {
        self.grids.first().map_or(0, |root| root.count as usize)
    }
}
