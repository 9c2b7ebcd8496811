//! The cells of a height grid or a layered grid, in no more memory than their file takes.

use std::ops::Range;

use crate::Vec3;

/// In a layer's flags. The upper four bits are its closed exits, by [`Side`](crate::ground::regions::Side).
pub(crate) const WALKABLE: u8 = 1;
/// In the flags of a height grid's cell.
pub(crate) const BLOCKED: u8 = 2;
/// In a layered cell's end.
pub(crate) const WALL: u32 = 1 << 31;

#[derive(Clone)]
pub(crate) struct Strata {
    pub origin: Vec3,
    pub cell: f32,
    pub size: [u32; 2],
    pub step: f32,
    /// How far from a layer a point still stands on it. Infinite for a height grid.
    pub tolerance: f32,
    /// Where each cell's layers end. Empty for a height grid, whose cells have one each.
    pub ends: Vec<u32>,
    /// Lowest first within a cell.
    pub heights: Vec<f32>,
    pub flags: Vec<u8>,
}

impl Strata {
    #[inline]
    pub fn is_layered(&self) -> bool {
        !self.ends.is_empty()
    }

    #[inline]
    pub fn index(&self, x: i64, z: i64) -> Option<usize> {
        let [width, depth] = self.size.map(i64::from);
        ((0..width).contains(&x) && (0..depth).contains(&z)).then(|| (z * width + x) as usize)
    }

    #[inline]
    pub fn layers(&self, cell: usize) -> Range<usize> {
        if !self.is_layered() {
            return cell..cell + 1;
        }
        let start = cell.checked_sub(1).map_or(0, |before| self.ends[before] & !WALL);
        start as usize..(self.ends[cell] & !WALL) as usize
    }

    #[inline]
    pub fn is_wall(&self, cell: usize) -> bool {
        match self.is_layered() {
            true => self.ends[cell] & WALL != 0,
            false => self.flags[cell] & BLOCKED != 0,
        }
    }

    /// The lowest and highest walkable heights, or zeros.
    pub fn height_range(&self) -> [f32; 2] {
        let walkable =
            self.heights.iter().zip(&self.flags).filter(|(_, flags)| *flags & WALKABLE != 0);
        let ranges = walkable.map(|(&height, _)| [height; 2]);
        ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or([0.0; 2])
    }
}
