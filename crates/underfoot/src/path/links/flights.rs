//! Drops and jumps from one takeoff: out level, then straight down.

use glam::DVec2;

use super::derive::derived;
use super::slants::has_drop;
use crate::Vec3;
use crate::ground::{Derived, Point, SegmentKind, UNITS};
use crate::path::{Spot, Walker};

pub(super) const CELL: f64 = UNITS as f64;
/// The cosines and sines of the turns from straight out that are also tried: 22.5° and 45°.
pub(super) const TURNS: [[f64; 2]; 4] = {
    use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;
    let (cos, sin) = (0.923_879_532_511_286_7, 0.382_683_432_365_089_8);
    [[cos, sin], [cos, -sin], [DIAGONAL, DIAGONAL], [DIAGONAL, -DIAGONAL]]
};

/// One direction from a takeoff. Lengths are in plan units.
pub(super) struct Lane {
    pub way: DVec2,
    /// Whether it leads straight off the wall.
    pub square: bool,
    /// Between the places at which a landing is looked for.
    pub pace: f64,
    /// A landing up to here needs no jump.
    pub drop_reach: f64,
    pub reach: f64,
}

impl Walker<'_> {
    /// From a radius behind a ledge to a radius beyond it. The unit puts it inside the landing.
    pub(super) fn least_flight(&self) -> f64 {
        f64::from(2 * self.fit.radius + 1)
    }

    /// A ledge that slants, or is off the lattice, has its landing further out.
    pub(super) fn drop_reach(&self) -> f64 {
        let radius = f64::from(self.fit.radius);
        let margin = (2.0 * radius).max(self.lattice.in_units(0.5)).clamp(CELL, 3.0 * CELL);
        if self.mover().1.drop > 0.0 { self.least_flight() + radius + margin } else { 0.0 }
    }

    fn jump_reach(&self) -> f64 {
        let gap = self.lattice.in_units(self.mover().1.jump.into());
        if gap > 0.0 { self.least_flight() + gap * (1.0 + 2e-7) + 0.5 } else { 0.0 }
    }

    pub(super) fn flight_reach(&self) -> f64 {
        self.slanting_drop_reach().max(self.jump_reach())
    }

    pub(super) fn add_flights(&mut self, from: &Spot, outward: DVec2, found: &mut Vec<Derived>) {
        let (mut landings, first) = (Vec::new(), found.len());
        for tread in self.treads(from, outward) {
            self.fly_lanes(&tread, outward, &mut landings, found);
        }
        self.add_slanting_drop(from, outward, has_drop(&found[first..]), found);
    }

    fn fly_lanes(
        &mut self,
        from: &Spot,
        outward: DVec2,
        landings: &mut Vec<Spot>,
        found: &mut Vec<Derived>,
    ) {
        let reach = self.open_ahead(from, outward, self.drop_reach().max(self.jump_reach()));
        if reach < self.least_flight() {
            return;
        }
        let spacing = self.spacing() as f64;
        // Whole cells, so that on the lattice each place is the very edge of a landing.
        let pace = CELL * (spacing / CELL).ceil();
        let straight =
            Lane { way: outward, square: true, pace, drop_reach: self.drop_reach(), reach };
        self.fly(from, &straight, landings, found);
        for turn in TURNS.into_iter().take(if self.jump_reach() > 0.0 { TURNS.len() } else { 0 }) {
            let way = outward.rotate(turn.into());
            let reach = self.open_ahead(from, way, self.jump_reach());
            let pace = spacing.min(self.lattice.in_units(0.25).max(0.25 * CELL));
            self.fly(
                from,
                &Lane { way, square: false, pace, drop_reach: 0.0, reach },
                landings,
                found,
            );
        }
    }

    /// Adds a link to each piece of ground on a lane that cannot be walked to from `landings`.
    pub(super) fn fly(
        &mut self,
        from: &Spot,
        lane: &Lane,
        landings: &mut Vec<Spot>,
        found: &mut Vec<Derived>,
    ) {
        let (step, least) = (self.fit.step, self.least_flight());
        let depth = step + self.mover().1.drop.max(step);
        let mut next = least;
        while next <= lane.reach {
            let out = next;
            // Cell by cell while it may be a drop, and last of all the very furthest place.
            next += if out + CELL <= lane.drop_reach { CELL } else { lane.pace };
            next = if out + 1.0 < lane.reach { next.min(lane.reach) } else { next };
            let point = from.point + Point::nearest((lane.way * out).to_array());
            let Some(to) = self.landing(point, from.at.y + step, depth) else { continue };
            if landings.iter().chain([from]).any(|known| self.is_short_walk(known, &to)) {
                continue;
            }
            let Some(kind) = self.kind_of(from, &to, lane, out) else { continue };
            let Some(level) = self.level_across(from, to.point, from.at.y.max(to.at.y)) else {
                return;
            };
            if self.is_shaft(to.point, to.at.y, level) {
                found.push(derived(
                    kind,
                    from,
                    [from.at, to.at].map(|at| Vec3 { y: level, ..at }),
                    &to,
                ));
                landings.push(to);
            }
        }
    }

    /// What it takes to land `out` plan units along a lane, unless the ground on the way is whole.
    fn kind_of(&self, from: &Spot, to: &Spot, lane: &Lane, out: f64) -> Option<SegmentKind> {
        let fall = from.at.y - to.at.y;
        let leaves_ground = fall > self.fit.step || self.has_gap(from, to);
        let drops = leaves_ground && out <= lane.drop_reach && fall > self.lattice.slack();
        if drops && (out == self.least_flight() || self.is_backed(from, to)) {
            return Some(SegmentKind::Drop { height: fall });
        }
        // Ground that is too narrow to walk along is a gap too.
        let narrow = || lane.square && self.has_gap_aside(from, to.point, lane.way);
        let jumps = out <= self.jump_reach() && (leaves_ground || narrow());
        jumps.then_some(SegmentKind::Jump { rise: -fall })
    }

    /// Whether one spot serves for another. One on another area does not, as a walk may forbid that.
    pub(super) fn is_short_walk(&mut self, from: &Spot, to: &Spot) -> bool {
        let area = |spot: &Spot| {
            let terrain = usize::from(self.region(spot.node).terrain);
            self.slot(spot.node.slot).regions.terrains.get(terrain).map(|terrain| terrain.area)
        };
        area(from) == area(to) && self.straight(from.node, from.point, to.node, to.point).is_some()
    }
}
