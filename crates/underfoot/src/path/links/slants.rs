//! Drops off ledges that do not lie along the lattice. Their outline is a staircase, so straight off
//! a wall of it may be far from straight off the ledge.

use glam::DVec2;
use smallvec::SmallVec;

use super::flights::{CELL, Lane, TURNS};
use crate::ground::{Derived, Point, SegmentKind, UNIT_SHIFT};
use crate::path::{Spot, Walker};

/// How finely the place where the floors end is looked for, in plan units.
const PROBE: f64 = CELL / 8.0;

fn along(from: &Spot, way: DVec2, out: f64) -> Point {
    from.point + Point::nearest((way * out).to_array())
}

impl Walker<'_> {
    /// The bake has drawn both the ledge and its landing back.
    pub(super) fn slanting_drop_reach(&self) -> f64 {
        if self.drop_reach() > 0.0 { self.drop_reach() + 2.0 * CELL } else { 0.0 }
    }

    /// Adds a drop that is turned from `outward`, if that leaves the ledge sooner, or if no drop has
    /// `landed` straight out.
    pub(super) fn add_slanting_drop(
        &mut self,
        from: &Spot,
        outward: DVec2,
        landed: bool,
        found: &mut Vec<Derived>,
    ) {
        let reach = self.slanting_drop_reach();
        if reach == 0.0 || self.sheet_in(from.node.slot).is_some() {
            return;
        }
        let ways = TURNS.into_iter().map(|turn| outward.rotate(turn.into()));
        let ways = ways.filter(|&way| self.has_lower_floor(from, way, reach));
        let mut lanes: SmallVec<[_; 4]> =
            ways.filter_map(|way| Some((self.brink(from, way, reach)?, way))).collect();
        if landed && !lanes.is_empty() {
            let straight = self.brink(from, outward, reach).unwrap_or(reach);
            lanes.retain(|(brink, _)| *brink < straight - PROBE);
        }
        lanes.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (brink, way) in lanes {
            // Only a ledge that is off the lattice goes on past its floors.
            let [high, low] = [self.fit.step, -self.fit.step].map(|by| from.at.y + by);
            if !self.has_ground(along(from, way, brink), high, low) {
                continue;
            }
            let (reach, first) = (self.open_ahead(from, way, reach), found.len());
            let lane = Lane { way, square: false, pace: CELL, drop_reach: reach, reach };
            self.fly(from, &lane, &mut Vec::new(), found);
            if has_drop(&found[first..]) {
                return;
            }
        }
    }

    /// Whether there may be anything to drop to along a lane.
    fn has_lower_floor(&self, from: &Spot, way: DVec2, reach: f64) -> bool {
        let (least, depth) = (self.least_flight(), self.mover().1.drop + self.fit.step);
        [least, least.midpoint(reach), reach].into_iter().any(|out| {
            let Point { x, z } = along(from, way, out);
            self.ground.column(x >> UNIT_SHIFT, z >> UNIT_SHIFT).iter().any(|floor| {
                floor.low() < from.at.y - self.fit.step && from.at.y - depth <= floor.top()
            })
        })
    }

    /// How far along a lane the takeoff's floors end, if that is within `reach`.
    fn brink(&self, from: &Spot, way: DVec2, reach: f64) -> Option<f64> {
        let is_off = |out: f64| self.floor_beside([from.at.y; 2], along(from, way, out)).is_none();
        let outs = |first: f64, pace: f64| (0..).map(move |index| first + pace * f64::from(index));
        let strides = outs(self.fit.radius.into(), 4.0 * PROBE);
        let past = strides.take_while(|&out| out <= reach).find(|&out| is_off(out))?;
        outs(past - 3.0 * PROBE, PROBE).take(3).find(|&out| is_off(out)).or(Some(past))
    }
}

pub(super) fn has_drop(links: &[Derived]) -> bool {
    links.iter().any(|link| matches!(link.passage.kind, SegmentKind::Drop { .. }))
}
