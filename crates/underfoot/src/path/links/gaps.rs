//! Whether the ground under a flight is broken. Over whole ground a body walks or stays.

use glam::DVec2;

use crate::ground::{Floor, Point, UNIT_SHIFT, UNITS};
use crate::path::{Spot, Walker};

const HALF_CELL: f64 = UNITS as f64 / 2.0;

/// The lowest and highest ground in a column.
pub(super) type Heights = [f32; 2];

fn apart(a: Heights, b: Heights) -> f32 {
    (a[0] - b[1]).max(b[0] - a[1])
}

/// The points between two, about half a cell apart.
fn between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let count = (from.distance(to) / HALF_CELL) as i64 + 2;
    let way = (to - from).real() / count as f64;
    (1..count).map(move |index| from + Point::nearest((way * index as f64).to_array()))
}

impl Walker<'_> {
    /// The floor under a point that is within a step of some ground.
    pub(super) fn floor_beside(&self, ground: Heights, point: Point) -> Option<Heights> {
        let heights = |floor: &Floor| [floor.low(), floor.top()];
        let stack = self.ground.column(point.x >> UNIT_SHIFT, point.z >> UNIT_SHIFT).iter();
        let mut standable = stack.filter(|floor| self.fit.stands_on(floor)).map(heights);
        standable.find(|&floor| apart(floor, ground) <= self.fit.step)
    }

    /// The floor that those under a straight line lead to, unless they break off.
    fn floor_at_end(&self, ground: Heights, [from, to]: [Point; 2]) -> Option<Heights> {
        between(from, to).chain([to]).try_fold(ground, |last, point| self.floor_beside(last, point))
    }

    /// Whether the floors under the straight line between two spots break off, or lead to another
    /// storey.
    pub(super) fn has_gap(&self, from: &Spot, to: &Spot) -> bool {
        // A sheet's walls are its true edges.
        self.ground.sheet_key(self.fit).is_some()
            || self
                .floor_at_end([from.at.y; 2], [from.point, to.point])
                .is_none_or(|end| apart(end, [to.at.y; 2]) > self.fit.step)
    }

    /// Whether the floors break off anywhere under the body's width, along its way or across it.
    pub(super) fn has_gap_aside(&self, from: &Spot, to: Point, way: DVec2) -> bool {
        let rim = way.perp() * f64::from(self.fit.radius);
        let rims = [rim, -rim].map(|rim| Point::nearest(rim.to_array()));
        let start = [from.at.y; 2];
        let breaks_along =
            |aside: Point| self.floor_at_end(start, [from.point + aside, to + aside]).is_none();
        let whole_across = |last: Heights, point: Point| {
            let middle = self.floor_beside(last, point)?;
            let whole = |&rim: &Point| self.floor_at_end(middle, [point, point + rim]).is_some();
            rims.iter().all(whole).then_some(middle)
        };
        // Nearly every such gap is at a rim.
        rims.into_iter().chain(between(rims[0], rims[1])).any(breaks_along)
            || between(from.point, to).try_fold(start, whole_across).is_none()
    }

    /// Whether the way to a landing crosses no chasm, so that walking off is enough.
    pub(super) fn is_backed(&self, from: &Spot, to: &Spot) -> bool {
        let (high, low) = (from.at.y + self.fit.step, to.at.y - self.fit.step);
        between(from.point, to.point).all(|point| self.has_ground(point, high, low))
    }
}
