//! What thin walls and closed exits do to a unit's moves.

use glam::IVec3;

use super::Terrain;
use super::pattern::{Pattern, spanned};

impl Terrain {
    /// Whether a wall runs between two of the cells that the unit covers. All must be in the grid.
    pub(super) fn straddles_wall(&self, place: IVec3) -> bool {
        self.footprint.steps().any(|step| {
            let inside = |side: usize| self.footprint.covers(step + self.grid.sides()[side]);
            (0..3).any(|side| inside(side) && self.grid.walled(place + step, side))
        })
    }

    /// Whether they allow a move between two places where the unit fits. A diagonal move needs each
    /// way of making it a side at a time to be free, or just one if it may cut corners.
    pub(super) fn lets_pass(&self, pattern: &Pattern, from: IVec3, step: IVec3) -> bool {
        let crosses = |from: IVec3, across: IVec3| {
            let side = self.grid.sides().iter().position(|&side| side == across)?;
            Some(self.footprint.steps().all(|covered| self.grid.passes(from + covered, side)))
        };
        let axes = |step: IVec3| {
            IVec3::AXES.map(|axis| axis * step).into_iter().filter(|&part| part != IVec3::ZERO)
        };
        crosses(from, step).unwrap_or_else(|| match pattern.cut_corners {
            true => axes(step).any(|first| {
                crosses(from, first) == Some(true)
                    && self.lets_pass(pattern, from + first, step - first)
            }),
            false => spanned(step)
                .all(|done| axes(step - done).all(|next| crosses(from + done, next) == Some(true))),
        })
    }
}
