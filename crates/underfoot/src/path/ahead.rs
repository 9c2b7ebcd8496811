//! Settling many points at once, and putting many on the ground.
//!
//! Each point follows a chain of some twenty pointers, and in a large world each one misses the
//! cache. Following many chains a link at a time lets those misses overlap. No answer differs.

use smallvec::SmallVec;

use super::{Node, Place, Spot, Walker};
use crate::Vec3;
use crate::geom::{prefetch, prefetch_whole};
use crate::ground::{Point, Tile, UNIT_SHIFT, floor};

/// How many points to take at a time. All that they need fits in the nearest cache.
pub(crate) const FETCHED: usize = 32;

pub(crate) type Batch<T> = SmallVec<[T; FETCHED]>;

impl Walker<'_> {
    /// [`Self::settle_in_plan`] for each point.
    pub fn settle_all_in_plan(&mut self, points: &[Vec3]) -> Batch<Option<Spot>> {
        if self.ground.sheet_key(self.fit).is_some() {
            return points.iter().map(|&at| self.settle_in_plan(at)).collect();
        }
        let mut columns = Batch::new();
        for &at in points {
            let [x, z] = self.lattice.units(at).map(floor);
            let key = self.lattice.tile_of(Point { x, z });
            let Some(slot) = self.slot_of(key) else { continue };
            prefetch_whole(self.slot(slot));
            columns.push((slot, self.column_of(Point { x, z } - self.lattice.tile_origin(key))));
        }
        self.fetch_floors::<true>(&columns);
        let places: Batch<_> = points.iter().map(|&at| self.place_in_plan(at)).collect();
        let mut nodes = self.nodes_of(places.iter().flatten()).into_iter();
        places.iter().map(|place| Some(self.spot_of(place.as_ref()?, nodes.next()?))).collect()
    }

    /// Gives each spot the position that [`Self::spot_in`] finds for its region and point.
    pub fn stand_all(&mut self, spots: &mut [Spot]) {
        if self.ground.sheet_key(self.fit).is_some() {
            return spots.iter_mut().for_each(|spot| *spot = self.spot_in(spot.node, spot.point));
        }
        let column = |&Spot { node, point, .. }: &Spot| {
            (node.slot, self.column_of(point - self.slot(node.slot).origin))
        };
        let columns: Batch<_> = spots.iter().map(column).collect();
        self.fetch_floors::<false>(&columns);
        let mut rough = Batch::new();
        for (index, spot) in spots.iter_mut().enumerate() {
            let ground = self.ground_in(spot.node, spot.point);
            match ground[1] == 0.0 {
                true => spot.at = self.on_ground(spot.node.slot, spot.point, ground),
                false => rough.push((index, ground)),
            }
        }
        for link in 0..Tile::TOP_LINKS {
            for (slot, column) in rough.iter().map(|&(index, _)| columns[index]) {
                self.slot(slot).tile.fetch_tops(self.lattice, column, link);
            }
        }
        for (index, ground) in rough {
            let spot = &mut spots[index];
            spot.at = self.on_ground(spot.node.slot, spot.point, ground);
        }
    }

    /// The column of a point that is given from its tile's corner, and may be on its far border.
    #[inline]
    fn column_of(&self, local: Point) -> [u8; 2] {
        let last = i64::from(self.lattice.tile_cells()) - 1;
        [local.x, local.z].map(|units| (units >> UNIT_SHIFT).clamp(0, last) as u8)
    }

    /// Asks the cache for the floors of some slots' columns, and for the rectangles over them.
    #[inline]
    fn fetch_floors<const RECTS: bool>(&self, columns: &[(u32, [u8; 2])]) {
        let each = || columns.iter().map(|&(slot, at)| (self.slot(slot), at.map(usize::from)));
        for (slot, _) in each() {
            prefetch_whole(&slot.shared.floors);
            prefetch(&slot.regions.edges);
            if RECTS {
                prefetch(&slot.regions.regions);
                prefetch(&slot.regions.row_starts);
                prefetch(&slot.regions.runs);
            }
        }
        for (slot, [column, row]) in each() {
            slot.shared.floors.fetch_column(column, row, 0);
            if RECTS {
                prefetch(&slot.regions.row_starts[row]);
            }
        }
        for (slot, [column, row]) in each() {
            slot.shared.floors.fetch_column(column, row, 1);
            if RECTS {
                let first = slot.regions.row_starts[row] as usize;
                prefetch(slot.regions.rects.as_ptr().wrapping_add(first));
                prefetch(slot.regions.rects.as_ptr().wrapping_add(first + 2));
            }
        }
        for (slot, [column, row]) in each() {
            let stack = slot.shared.floors.column(column, row);
            if RECTS {
                prefetch(slot.regions.runs.as_ptr().wrapping_add(stack.start));
            }
            prefetch_whole(&slot.shared.floors.all()[stack]);
        }
    }

    /// [`Self::node_of`] for each place. Their walks take a step each in turn.
    fn nodes_of<'a>(&self, places: impl Iterator<Item = &'a Place>) -> Batch<Node> {
        let (mut nodes, mut walks) = (Batch::new(), Batch::new());
        for place in places {
            let slot = self.slot(place.slot);
            let (regions, local) = (&*slot.regions, Point::nearest(place.plan) - slot.origin);
            let rect = &regions.rects[place.rect as usize];
            prefetch(&regions.regions[rect.region as usize]);
            walks.push((nodes.len(), regions, rect, local.x as i32, local.z as i32));
            nodes.push(Node { slot: place.slot, region: rect.region });
        }
        while !walks.is_empty() {
            for &(index, regions, ..) in &walks {
                let region = &regions.regions[nodes[index].region as usize];
                prefetch_whole(&regions.edges[region.edge_range()]);
            }
            walks.retain(|&mut (index, regions, rect, x, z)| {
                let region = &mut nodes[index].region;
                let beyond = regions.region_toward(rect, *region, x, z);
                *region = beyond.unwrap_or(*region);
                prefetch(&regions.regions[*region as usize]);
                beyond.is_some()
            });
        }
        nodes
    }
}
