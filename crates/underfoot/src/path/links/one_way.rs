//! Steps through the exits of imported grids that their neighbours do not return.

use glam::DVec2;

use super::derive::derived;
use crate::ground::regions::Side;
use crate::ground::{Derived, Floor, Point, SegmentKind, UNIT_SHIFT};
use crate::path::{Spot, Walker};

impl Walker<'_> {
    /// Adds the step from a takeoff to just beyond its wall, if that wall is a one-way exit.
    pub(super) fn add_one_way(&mut self, from: &Spot, outward: DVec2, found: &mut Vec<Derived>) {
        let Some(side) =
            Side::ALL.into_iter().find(|side| side.offset().map(f64::from) == outward.to_array())
        else {
            return;
        };
        let (radius, [dx, dz]) = (i64::from(self.fit.radius), side.offset().map(i64::from));
        let to = from.point + Point { x: dx * (2 * radius + 1), z: dz * (2 * radius + 1) };
        let crossing = |aside: i64| {
            let aside = Point { x: dz.abs() * aside, z: dx.abs() * aside };
            self.crossing(from.at.y, [from.point + aside, to + aside], side)
        };
        // Every row under the body must let it through, and one of them not back.
        let rows = (-radius..radius).step_by(1 << UNIT_SHIFT).chain([radius - 1]);
        let one_way = rows.map(crossing).try_fold(false, |any, row| Some(any | row?.1));
        let (Some(true), Some((floor, _))) = (one_way, crossing(0)) else { return };
        let slack = self.lattice.slack();
        if let Some(to) =
            self.landing(to, floor.top() + slack, floor.top() - floor.low() + 2.0 * slack)
        {
            found.push(derived(SegmentKind::Walk, from, [from.at, to.at], &to));
        }
    }

    /// The floor that a line of columns leads to from a height, and whether an exit on it is one-way.
    fn crossing(&self, height: f32, ends: [Point; 2], side: Side) -> Option<(Floor, bool)> {
        let [mut column, last] = ends.map(|end| [end.x >> UNIT_SHIFT, end.z >> UNIT_SHIFT]);
        let floors = |[x, z]: [i64; 2]| {
            self.ground.column(x, z).iter().copied().filter(|floor| self.fit.stands_on(floor))
        };
        let apart = |floor: &Floor| (floor.mid - height).abs();
        let mut floor = floors(column).min_by(|a, b| apart(a).total_cmp(&apart(b)))?;
        let (axis, offset, mut one_way) = (side as usize / 2, side.offset(), false);
        while column != last {
            column[axis] += i64::from(offset[axis]);
            let next = floors(column).filter(|_| floor.leaves(side)).find(|&next| {
                let [here, next] = [floor, next].map(|floor| Floor { closed: 0, ..floor });
                let [low, high] = if offset[axis] > 0 { [here, next] } else { [next, here] };
                self.fit.link(&low, &high, axis).is_some()
            })?;
            (floor, one_way) = (next, one_way || !next.leaves(side.opposite()));
        }
        Some((floor, one_way))
    }
}
