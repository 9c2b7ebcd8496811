//! Where a body can stand in a tile, strip by strip, before it is cut into regions.
//!
//! Each row stands alone, so after an edit only the rows within the body's reach are made again.

use std::ops::Range;

use crate::ground::floors::Terrain;

/// In place of a terrain: nothing can be stood on.
pub(super) const WALL: u16 = u16::MAX;
/// In place of a run: the floor does not suit the body.
pub(super) const CLOSED: u16 = u16::MAX;

/// A closed range of x.
pub(super) type Span = [i32; 2];

/// Where the body's centre can stand in one strip, on one terrain, within the tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub x: Span,
    /// Which of its row's runs it is on.
    pub run: u16,
    pub terrain: u16,
    /// The terrain just past each end, or [`WALL`].
    pub beyond: [u16; 2],
    /// The range of its run's heights.
    pub heights: [f32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Strip {
    pub z: Span,
    pub row: i32,
    pub intervals: Range<u32>,
    pub joints: Range<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Outline {
    /// From the last strip of the row before the tile to the first of the row after it. Equal
    /// strips of one row are one.
    pub strips: Vec<Strip>,
    /// In each strip by run, then by x.
    pub intervals: Vec<Interval>,
    /// For each strip, the intervals of the one before and of its own that overlap and are linked,
    /// counted from the start of each strip and sorted by the former.
    pub joints: Vec<[u32; 2]>,
    pub terrains: Vec<Terrain>,
    /// For each of the tile's floors, its run, or [`CLOSED`].
    pub runs: Vec<u16>,
    /// For each row, the columns in or beside which the ground makes a step.
    pub steps: Vec<u64>,
}

impl Outline {
    #[inline]
    pub fn intervals_of(&self, strip: &Strip) -> &[Interval] {
        &self.intervals[strip.intervals.start as usize..strip.intervals.end as usize]
    }

    #[inline]
    pub fn joints_of(&self, strip: &Strip) -> &[[u32; 2]] {
        &self.joints[strip.joints.start as usize..strip.joints.end as usize]
    }

    /// The strips of some rows.
    pub fn strips_in(&self, rows: Range<i32>) -> &[Strip] {
        let first = |row| self.strips.partition_point(|strip| strip.row < row);
        &self.strips[first(rows.start)..first(rows.end)]
    }

    /// Appends some consecutive strips of `source`.
    pub fn copy_strips(&mut self, source: &Self, strips: &[Strip]) {
        let (Some(first), Some(last)) = (strips.first(), strips.last()) else { return };
        let (intervals, joints) = (self.intervals.len() as u32, self.joints.len() as u32);
        let moved =
            |range: &Range<u32>, from: u32, to: u32| range.start - from + to..range.end - from + to;
        self.strips.extend(strips.iter().map(|strip| Strip {
            intervals: moved(&strip.intervals, first.intervals.start, intervals),
            joints: moved(&strip.joints, first.joints.start, joints),
            ..strip.clone()
        }));
        let all = Strip {
            intervals: first.intervals.start..last.intervals.end,
            joints: first.joints.start..last.joints.end,
            ..first.clone()
        };
        self.intervals.extend_from_slice(source.intervals_of(&all));
        self.joints.extend_from_slice(source.joints_of(&all));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.strips)
            + size_of_val(&*self.intervals)
            + size_of_val(&*self.joints)
            + size_of_val(&*self.runs)
    }
}
