//! Fetching the ground under many points before it is read.
//!
//! Settling a point follows a chain of some twenty pointers, and in a large world each one misses
//! the cache. Following many chains a link at a time lets those misses overlap.

use smallvec::SmallVec;

use super::Walker;
use crate::Vec3;
use crate::geom::{prefetch, prefetch_whole};
use crate::ground::{Point, UNIT_SHIFT, floor};

/// How many points to fetch for at a time. All that they need fits in the nearest cache.
pub(crate) const FETCHED: usize = 16;

impl Walker<'_> {
    /// It changes no answer.
    pub fn fetch_under(&mut self, points: impl Iterator<Item = Vec3>) {
        if self.ground.sheet_key(self.fit).is_some() {
            return;
        }
        let mut places = SmallVec::<[(u32, [u16; 2]); FETCHED]>::new();
        for at in points {
            let [x, z] = self.lattice.units(at).map(floor);
            let key = self.lattice.tile_of(Point { x, z });
            let Some(slot) = self.slot_of(key) else { continue };
            let local = Point { x, z } - self.lattice.tile_origin(key);
            prefetch_whole(self.slot(slot));
            places.push((slot, [local.x as u16, local.z as u16]));
        }
        for &(slot, _) in &places {
            let slot = self.slot(slot);
            prefetch_whole(&*slot.shared);
            prefetch_whole(&*slot.regions);
            prefetch_whole(&*slot.tile);
        }
        for link in 0..5 {
            places.iter().for_each(|&(slot, local)| self.fetch_link(slot, local, link));
        }
    }

    /// Asks for one link of each chain, given that those before it have come.
    #[inline(always)]
    fn fetch_link(&self, slot: u32, [x, z]: [u16; 2], link: u32) {
        let (slot, [column, row]) =
            (self.slot(slot), [x, z].map(|it| usize::from(it >> UNIT_SHIFT)));
        let (floors, regions) = (&*slot.shared.floors, &*slot.regions);
        slot.tile.fetch_tops(self.lattice, [column as u8, row as u8], link);
        if link < 2 {
            floors.fetch_column(column, row, link);
            return match link {
                0 => prefetch(&regions.row_starts[row]),
                _ => {
                    prefetch(regions.rects.as_ptr().wrapping_add(regions.row_starts[row] as usize))
                }
            };
        }
        let Some(lowest) = floors.column(column, row).next() else { return };
        if link == 2 {
            prefetch_whole(&floors.all()[lowest]);
            prefetch(&regions.runs[lowest]);
        } else if let Some(rect) = regions.rect_at(lowest, x, z) {
            let region = &regions.regions[regions.rects[rect as usize].region as usize];
            match link {
                3 => prefetch_whole(region),
                _ => prefetch_whole(&regions.edges[region.edge_range()]),
            }
        }
    }
}
