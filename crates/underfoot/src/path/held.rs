//! Checks a path that was found earlier against the ground as it is now.

use super::links::Leap;
use super::outcome::Waypoint;
use super::{Node, Path, Walker};
use crate::ground::{Ground, Point, SegmentKind, UNITS, scramble};

impl Path {
    /// Whether it has points and no edit since it was found has come near it, where that is known.
    #[inline]
    pub(crate) fn is_undisturbed(&self, ground: &Ground) -> bool {
        match self.found_in.around {
            Some(around) => ground.is_unchanged_since(self.found_in.serial, around),
            None => self.found_in.serial == ground.serial && !self.corners.is_empty(),
        }
    }

    /// Keeps what [`Self::is_undisturbed`] needs, so that it reads no corner.
    pub(super) fn note_surroundings(&mut self, ground: &Ground) {
        let Some(first) = self.corners.first().filter(|_| self.passages.is_empty()) else { return };
        let margin = ground.lattice.in_units(self.margin(ground).into()) as i64 + i64::from(UNITS);
        let widened = |[min, max]: [Point; 2], Waypoint { point, .. }: &Waypoint| {
            let (x, z) = (point.x, point.z);
            let low = Point { x: min.x.min(x - margin), z: min.z.min(z - margin) };
            [low, Point { x: max.x.max(x + margin), z: max.z.max(z + margin) }]
        };
        self.found_in.around = Some(self.corners.iter().fold([first.point; 2], widened));
    }

    /// How far from its segments in plan an edit can spoil it, in world units.
    pub(crate) fn margin(&self, ground: &Ground) -> f32 {
        let (body, cell) = (&self.walk.body, ground.lattice.cell as f32);
        // A link depends on where its ends settle, on the lanes beside it and on its ladder.
        let block = if body.can_climb() { ground.solids.voxels.block_size() } else { 0.0 };
        let links = 6.0 * body.radius() + 0.5 + body.max_jump() + 2.0 * block + 8.0 * cell;
        body.radius() + 2.0 * cell + if self.passages.is_empty() { 0.0 } else { links }
    }
}

impl Walker<'_> {
    /// If the body can follow the path from end to end, a digest of the costs that it meets.
    pub fn rates_along(&mut self, path: &Path) -> Option<u64> {
        let (first, last) = (path.corners.first()?, path.corners.last()?);
        let start = self.settle_by(first.at, self.walk.standing())?;
        let end = self.settle_by(last.at, self.walk.standing())?;
        // Rounding to `f32` may have moved the start a little from where the search had it.
        let stride = self.stride(start.node, start.point, first.point);
        let mut node = stride.wall.is_none().then_some(stride.node)?;
        let (mut digest, mut passages) = (0, path.passages.iter());
        for pair in path.corners.windows(2) {
            let cost;
            (node, cost) = if pair[1].leaps {
                let leap = self.same_leap(node, [&pair[0], &pair[1]], passages.next()?.1.kind)?;
                (leap.to.node, leap.passage.cost)
            } else {
                let stride = self.priced_stride(node, pair[0].point, pair[1].point);
                stride.wall.is_none().then_some((stride.node, stride.cost[0] as f32))?
            };
            digest = scramble(digest ^ u64::from(cost.to_bits()));
        }
        ((self.spot_in(node, last.point).at.y - end.at.y).abs() <= self.fit.step).then_some(digest)
    }

    /// The leap that a path took from a point of `node`, if the body still has it.
    fn same_leap(&mut self, node: Node, ends: [&Waypoint; 2], kind: SegmentKind) -> Option<Leap> {
        let same = |walker: &Self, leap: &Leap| {
            let alike = match kind {
                SegmentKind::Link { .. } => leap.passage.kind == kind,
                _ => leap.passage.kind.name() == kind.name(),
            };
            alike
                && [leap.from.point, leap.to.point] == ends.map(|end| end.point)
                && (leap.to.at.y - ends[1].at.y).abs() <= walker.fit.step
                && walker.rate(leap.to.node).is_finite()
        };
        self.gather_fan(node, ends[0].point);
        // Listing leaps works in the fan too.
        let fan = smallvec::SmallVec::<[Node; 16]>::from_slice(&self.view.fan);
        fan.into_iter().find_map(|node| {
            self.leaps_from(node).map(|index| *self.leap(index)).find(|leap| same(self, leap))
        })
    }
}
