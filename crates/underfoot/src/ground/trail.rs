//! Where the last few edits fell, so that what was derived from an earlier version can be kept.

use std::sync::Arc;

use super::bake::tile_range;
use super::tile::Patch;
use super::{Fit, Ground, Point, TileKey, UNIT_SHIFT};

/// How many edits back a version remembers, and how many tiles each may have baked.
const EDITS: usize = 32;
const TILES: usize = 256;

#[derive(Clone)]
struct Mark {
    /// The serial of the ground that the edit started from.
    from: u64,
    /// The first and last of the tiles that it baked, along each axis.
    span: [TileKey; 2],
    baked: Arc<[(TileKey, Patch)]>,
}

#[derive(Clone, Default)]
pub(crate) struct Trail {
    /// The serial that the marks lead up to. Any other change of serial breaks the trail.
    to: u64,
    marks: Arc<[Mark]>,
}

impl Ground {
    /// Records that this ground differs from an earlier one only in its links and these patches.
    pub fn extend_trail(&mut self, from: u64, baked: &[(TileKey, Patch)]) {
        // A sheet is made anew by every edit.
        if from == self.serial || baked.len() > TILES || self.sheets.is_some() {
            return;
        }
        let span = baked.iter().fold([[i32::MAX; 2], [i32::MIN; 2]], |[min, max], ([x, z], _)| {
            [[min[0].min(*x), min[1].min(*z)], [max[0].max(*x), max[1].max(*z)]]
        });
        let earlier = if self.trail.to == from { &self.trail.marks[..] } else { &[] };
        let kept = earlier[earlier.len().saturating_sub(EDITS - 1)..].iter().cloned();
        let marks = kept.chain([Mark { from, span, baked: baked.into() }]).collect();
        self.trail = Trail { to: self.serial, marks };
    }

    /// The edits since the version with this serial, if they are remembered.
    #[inline]
    fn marks_since(&self, serial: u64) -> Option<&[Mark]> {
        let marks = &self.trail.marks;
        match marks.iter().rposition(|mark| mark.from == serial) {
            Some(first) if self.trail.to == self.serial => Some(&marks[first..]),
            _ => (serial == self.serial).then_some(&[]),
        }
    }

    /// Whether the floors in a rectangle are known to be as they were at `serial`.
    pub fn is_unchanged_since(&self, serial: u64, corners: [Point; 2]) -> bool {
        let [min, max] = corners.map(|corner| self.lattice.tile_of(corner));
        let [low, high] = corners.map(|corner| [corner.x >> UNIT_SHIFT, corner.z >> UNIT_SHIFT]);
        let touches = |&(key, patch): &(TileKey, Patch)| {
            let columns = self.with_halo(key, patch, Fit::default());
            (0..2).all(|axis| columns[axis].0 <= high[axis] && low[axis] <= columns[axis].1)
        };
        let disturbs = |Mark { span, baked, .. }: &Mark| {
            (0..2).all(|axis| span[0][axis] <= max[axis] && min[axis] <= span[1][axis])
                && baked.iter().any(touches)
        };
        self.marks_since(serial).is_some_and(|marks| !marks.iter().any(disturbs))
    }

    /// Replaces `keys` with the tiles, sorted, outside which a body's regions and the heights on
    /// them are as they were at `serial`. Returns false if that is not known.
    pub fn changed_since(&self, serial: u64, fit: Fit, keys: &mut Vec<TileKey>) -> bool {
        keys.clear();
        let Some(marks) = self.marks_since(serial) else { return false };
        for &(key, patch) in marks.iter().flat_map(|mark| &*mark.baked) {
            let [min, max] = tile_range(&self.lattice, self.with_halo(key, patch, fit));
            keys.push(key);
            keys.extend((min[0]..=max[0]).flat_map(|x| (min[1]..=max[1]).map(move |z| [x, z])));
        }
        keys.sort_unstable();
        keys.dedup();
        true
    }
}
