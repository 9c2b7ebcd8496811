//! Points on the outline's corners, where one region does not tell the whole story.

use super::{Spot, Walker};
use crate::ground::{Point, floor};

impl Walker<'_> {
    /// The spot, or one right beside it if another piece of ground touches there, corner to corner,
    /// and a later query would take the position for that one's.
    pub fn on_own_side(&mut self, spot: Spot) -> Spot {
        let rounding = spot.at.x.abs().max(spot.at.z.abs()) * f32::EPSILON;
        let by = floor(self.lattice.in_units(rounding.into())) + 1;
        let slot = self.slot(spot.node.slot);
        let at_corner =
            slot.regions.edges[self.region(spot.node).edge_range()].iter().any(|edge| {
                let offset = slot.origin + edge.from.into() - spot.point;
                offset.x.abs().max(offset.z.abs()) <= by
            });
        if !at_corner || self.settles_back(&spot) {
            return spot;
        }
        let mut diagonals = [[by, by], [by, -by], [-by, by], [-by, -by]].into_iter();
        let inward = diagonals.find_map(|[x, z]| {
            let (moved, _) = self.walk_to(spot.node, spot.point, spot.point + Point { x, z })?;
            self.settles_back(&moved).then_some(moved)
        });
        inward.unwrap_or(spot)
    }

    fn settles_back(&mut self, spot: &Spot) -> bool {
        self.settle(spot.at).is_some_and(|again| {
            again.node == spot.node
                || self.straight(spot.node, spot.point, again.node, again.point).is_some()
        })
    }
}
