//! Looking along the rows and columns of a flat board, a word of places at a time.
//!
//! A place is clear if it is open and not dear, and rough if it or one around it is dear.

use glam::{IVec2, IVec3};

use super::{Bitmap, Terrain};

pub(super) const STRAIGHTS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y];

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
    /// How far it is to the first place that `stops` flags among the 64 from a given byte on. The
    /// first and the last of those are not believed, for each lacks a neighbour.
    #[inline(always)]
    fn distance_to(&self, stops: impl Fn(usize, bool) -> u64) -> usize {
        const INNER: u64 = u64::MAX >> 2 << 1;
        let (mut byte, bit) = (self.index / 8, self.index % 8);
        if self.forward {
            let mut found = stops(byte, true) & INNER & u64::MAX << 1 << bit;
            while found == 0 {
                byte += 7;
                found = stops(byte, true) & INNER;
            }
            byte * 8 + found.trailing_zeros() as usize - self.index
        } else {
            byte -= 7;
            let mut found = stops(byte, false) & INNER & u64::MAX >> (8 - bit);
            while found == 0 {
                byte -= 7;
                found = stops(byte, false) & INNER;
            }
            self.index - byte * 8 - found.ilog2() as usize
        }
    }
}

impl Terrain {
    #[inline(always)]
    fn lane(&self, at: IVec2, step: IVec2) -> Lane<'_> {
        let (open, dear, numbering, at) = match step.y {
            0 => (&self.open, &self.dear, &self.numbering, at),
            _ => (
                &self.open_columns,
                &self.dear_columns,
                &self.column_numbering,
                IVec2::new(at.y, at.x),
            ),
        };
        let index = numbering.index(place_of(at));
        Lane { open, dear, index, across: numbering.row, forward: step.x + step.y > 0 }
    }

    /// How far a straight run goes to a place that is rough or has just passed a corner, unless it
    /// is blocked first.
    #[inline(always)]
    pub(super) fn run(&self, at: IVec2, step: IVec2) -> Option<i32> {
        let lane = self.lane(at, step);
        let rows = |bitmap: &Bitmap, byte: usize| {
            let across = lane.across / 8;
            [bitmap.eight(byte - across), bitmap.eight(byte), bitmap.eight(byte + across)]
        };
        let turns = |byte: usize, forward: bool| {
            let [left, open, right] = rows(lane.open, byte);
            let emerging = |side: u64| side & !if forward { side << 1 } else { side >> 1 };
            !open | emerging(left) | emerging(right)
        };
        let length = match lane.dear.is_unused() {
            true => lane.distance_to(turns),
            false => lane.distance_to(|byte, forward| {
                let dear = rows(lane.dear, byte).into_iter().fold(0, |all, row| all | row);
                turns(byte, forward) | dear | dear << 1 | dear >> 1
            }),
        };
        let end = if lane.forward { lane.index + length } else { lane.index - length };
        lane.open.get(end).then_some(length as i32)
    }

    /// How many clear places follow in a straight line.
    pub(super) fn clear_run(&self, at: IVec2, step: IVec2) -> i32 {
        let lane = self.lane(at, step);
        let dear = |byte| if lane.dear.is_unused() { 0 } else { lane.dear.eight(byte) };
        lane.distance_to(|byte, _| !lane.open.eight(byte) | dear(byte)) as i32 - 1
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
