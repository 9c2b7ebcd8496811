//! One grid's blocked cells in another's box.

use glam::IVec3;

use super::CellGrid;
use super::store::{BLOCKED, Bits, Extent, SIDE, span};

impl CellGrid {
    /// Blocks just the cells that are blocked in `other`, whatever its box. It takes time in
    /// proportion to the chunks that have some, or none if the boxes are the same.
    pub(crate) fn copy_blocked(&mut self, other: &Self) {
        if self.extent == other.extent {
            self.flags[BLOCKED] = other.flags[BLOCKED].clone();
            return;
        }
        self.flags[BLOCKED] = Default::default();
        self.add_blocked(other);
    }

    /// Blocks those cells as well as its own.
    pub(crate) fn add_blocked(&mut self, other: &Self) {
        let (ours, theirs) = (self.extent, other.extent);
        other.flags[BLOCKED].for_each(|chunk, rows: &Bits| {
            let corner = theirs.corner(chunk) + theirs.min - ours.min;
            let (low, high) =
                (corner.max(IVec3::ZERO), (corner + Extent::CHUNK).min(ours.size) - 1);
            if low.cmpgt(high).any() {
                return;
            }
            for (chunk, [low, high]) in ours.parts([low, high]) {
                self.flags[BLOCKED].edit(chunk, |copy| {
                    for z in low.z..=high.z {
                        let row =
                            rows[(z - corner.z) as usize] >> (low.x - corner.x) << (low.x & 63);
                        copy[z as usize % SIDE] |= row & span(low.x & 63, high.x & 63);
                    }
                });
            }
        });
    }
}
