//! Legs on a navmesh that run along a ramp's side and along the edge of the floor beside it at once.
//!
//! In plan the two are one line, so a walk from the ramp's foot could take either.

use super::funnel::Corner;
use super::{Spot, Walker};
use crate::ground::Point;
use crate::ground::regions::NONE;

/// How far along such a leg, and to the side of it, the corner that decides it lies, in plan units.
const ALONG: f64 = 8.0;
const ASIDE: f64 = 3.0;

impl Walker<'_> {
    #[inline]
    pub(super) fn has_forks(&self, slot: u32) -> bool {
        self.sheet_in(slot).is_some_and(|(on, _)| on.sheet.has_forks)
    }

    /// Adds a corner just after the start of each such leg, on the side that leads to its end.
    #[inline]
    pub(super) fn decide_forks(&mut self, corners: &mut Vec<Corner>) {
        if corners.first().is_some_and(|first| self.has_forks(first.node.slot)) {
            for index in (1..corners.len()).rev() {
                if let Some(spot) = self.side_that_arrives(corners[index - 1], corners[index]) {
                    corners.insert(index, Corner::at(&spot, corners[index].rate));
                }
            }
        }
    }

    #[cold]
    fn side_that_arrives(&mut self, from: Corner, to: Corner) -> Option<Spot> {
        let way = (to.point - from.point).real();
        let way = (to.leap == NONE && way.length() > 4.0 * ALONG).then(|| way.normalize())?;
        let [Some(left), Some(right)] = [ASIDE, -ASIDE].map(|aside| {
            let point = from.point + Point::nearest((way * ALONG + way.perp() * aside).into());
            Some(self.walk_to(from.node, from.point, point)?.0)
        }) else {
            return None;
        };
        match [left, right].map(|it| self.straight(it.node, it.point, to.node, to.point).is_some())
        {
            [true, false] => Some(left),
            [false, true] => Some(right),
            _ => None,
        }
    }

    /// Whether a straight walk that failed did so by taking the wrong side of a fork. From the other
    /// end there is only one way.
    #[inline]
    pub fn is_straight_past_fork(&mut self, [from, to]: &[Spot; 2]) -> bool {
        self.has_forks(from.node.slot)
            && self.straight(to.node, to.point, from.node, from.point).is_some()
    }
}
