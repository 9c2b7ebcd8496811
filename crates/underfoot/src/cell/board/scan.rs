//! Looking along the rows and columns of a flat board, a word of places at a time.
//!
//! A place is clear if it is open and not dear, and rough if it or one around it is dear.

use glam::{IVec2, IVec3};

use super::{Bitmap, Terrain};

pub(super) const STRAIGHTS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y];

/// The places that one window settles: it also holds one before them and one after.
const STRIDE: usize = Bitmap::WINDOW - 2;

#[inline(always)]
pub(super) fn place_of(at: IVec2) -> IVec3 {
    IVec3::new(at.x, 0, at.y)
}

#[inline(always)]
pub(super) fn plan_of(place: IVec3) -> IVec2 {
    IVec2::new(place.x, place.z)
}

/// A row or a column, from some place on.
struct Lane<'a> {
    open: &'a Bitmap,
    dear: &'a Bitmap,
    index: usize,
    across: usize,
    forward: bool,
}

impl Lane<'_> {
    /// How far it is to the first place that `stops` flags, given where a window starts.
    #[inline(always)]
    fn distance_to(&self, stops: impl Fn(usize) -> u64) -> usize {
        let mut gone = 0;
        loop {
            let first =
                if self.forward { self.index + gone } else { self.index - gone - STRIDE - 1 };
            let stops = stops(first) >> 1 << (64 - STRIDE);
            match self.forward {
                _ if stops == 0 => gone += STRIDE,
                true => return gone + stops.trailing_zeros() as usize + STRIDE - 63,
                false => return gone + stops.leading_zeros() as usize + 1,
            }
        }
    }
}

impl Terrain {
    #[inline(always)]
    fn lane(&self, at: IVec2, step: IVec2) -> Lane<'_> {
        let (side, numbering, at) = match step.y {
            0 => (0, &self.numbering, at),
            _ => (1, &self.column_numbering, IVec2::new(at.y, at.x)),
        };
        Lane {
            open: [&self.open, &self.open_columns][side],
            dear: [&self.dear, &self.dear_columns][side],
            index: numbering.index(place_of(at)),
            across: numbering.row,
            forward: step.x + step.y > 0,
        }
    }

    /// How far a straight run goes to a place that is rough or has just passed a corner, unless it
    /// is blocked first.
    #[inline]
    pub(super) fn run(&self, at: IVec2, step: IVec2) -> Option<i32> {
        let lane = self.lane(at, step);
        let length = lane.distance_to(|first| {
            let rows = [first - lane.across, first, first + lane.across];
            let [left, open, right] = rows.map(|row| lane.open.window(row));
            let emerging = |side: u64| side & !if lane.forward { side << 1 } else { side >> 1 };
            let dear = match lane.dear.is_unused() {
                true => 0,
                false => rows.iter().fold(0, |dear, &row| dear | lane.dear.window(row)),
            };
            !open | emerging(left) | emerging(right) | dear | dear << 1 | dear >> 1
        });
        let end = if lane.forward { lane.index + length } else { lane.index - length };
        lane.open.get(end).then_some(length as i32)
    }

    /// How many clear places follow in a straight line.
    pub(super) fn clear_run(&self, at: IVec2, step: IVec2) -> i32 {
        let lane = self.lane(at, step);
        let dear = |first| if lane.dear.is_unused() { 0 } else { lane.dear.window(first) };
        lane.distance_to(|first| !lane.open.window(first) | dear(first)) as i32 - 1
    }

    #[inline(always)]
    pub(super) fn is_clear(&self, at: IVec2) -> bool {
        let index = self.numbering.index(place_of(at));
        self.open.get(index) && (self.dear.is_unused() || !self.dear.get(index))
    }

    /// Whether the three places that a diagonal move brushes are clear.
    #[inline(always)]
    pub(super) fn is_clear_square(&self, at: IVec2, step: IVec2) -> bool {
        self.is_clear(at + step)
            && self.is_clear(at + step.with_x(0))
            && self.is_clear(at + step.with_y(0))
    }

    #[inline(always)]
    pub(super) fn is_rough(&self, at: IVec2) -> bool {
        !self.dear.is_unused()
            && self.dear.square(&self.numbering, self.numbering.index(place_of(at))) != 0
    }
}
