//! Putting boxes into the grids, moving them and taking them out.

use super::frame::encloses;
use super::{BATCH, Entry, Grids, Home, MOST_IN_A_CELL, ROOT};
use crate::Aabb;
use crate::geom::prefetch;
use crate::nearby::kernel::GROUP;
use crate::nearby::store::{BoxId, Store, corners};

/// What a box's new bounds mean for its entry.
#[derive(Clone, Copy, Default)]
struct Change {
    entry: Entry,
    place: u32,
    /// Whether it still suits its bucket.
    stays: bool,
    /// Whether it is among boxes that could not be parted. They may have shrunk since.
    crowded: bool,
}

impl Grids {
    pub fn insert(&mut self, store: &Store, slot: u32) {
        self.house(store.boxes.len());
        self.patience -= 1;
        if self.patience < 0 {
            return self.rebuild(store, Some(slot));
        }
        let (corners, mut number) = (corners(store.boxes[slot as usize]), ROOT);
        loop {
            let grid = &mut self.grids[number as usize];
            grid.count += 1;
            if grid.count > grid.planned + grid.planned / 2 + 4 {
                let parent = grid.parent;
                return match number {
                    ROOT => self.rebuild(store, Some(slot)),
                    _ => self.divide(store, parent, slot),
                };
            }
            let sides = grid.frame.sides(corners);
            let home = grid.bucket_for(&self.buckets, sides);
            let bucket = &self.buckets[home as usize];
            if bucket.child != ROOT {
                number = bucket.child;
            } else if bucket.len >= grid.most_in(home) {
                return self.divide(store, home, slot);
            } else if bucket.len < bucket.capacity || self.enlarge(home) {
                let bucket = &mut self.buckets[home as usize];
                self.entries[bucket.range().end] = Entry { sides, slot };
                self.homes[slot as usize] = Home { bucket: home, place: bucket.len };
                bucket.len += 1;
                return;
            } else {
                return self.rebuild(store, Some(slot));
            }
        }
    }

    /// Moves a bucket's entries to a larger place at the end, if there is room.
    fn enlarge(&mut self, bucket: u32) -> bool {
        let bucket = &mut self.buckets[bucket as usize];
        let (start, capacity) = (self.entries.len() - GROUP, bucket.len + bucket.len / 2 + 4);
        let end = self.entries.len() + capacity as usize;
        if end > self.entries.capacity() {
            return false;
        }
        self.entries.resize(end, Entry::default());
        self.entries.copy_within(bucket.range(), start);
        (bucket.start, bucket.capacity) = (start as u32, capacity);
        true
    }

    /// Call this after the store has removed it.
    pub fn remove(&mut self, store: &Store, slot: u32) {
        self.unlink(slot);
        let root = &self.grids[ROOT as usize];
        if root.count + 16 < root.planned / 3 {
            self.rebuild(store, None);
        }
    }

    #[inline]
    fn unlink(&mut self, slot: u32) {
        let Home { bucket, place } = self.homes[slot as usize];
        let bucket = &mut self.buckets[bucket as usize];
        bucket.len -= 1;
        let last = self.entries[bucket.range().end];
        self.entries[(bucket.start + place) as usize] = last;
        self.homes[last.slot as usize].place = place;
        let mut number = bucket.grid;
        loop {
            let grid = &mut self.grids[number as usize];
            grid.count -= 1;
            if number == ROOT {
                break;
            }
            number = self.buckets[grid.parent as usize].grid;
        }
    }

    #[inline(always)]
    fn change(&self, slot: u32, home: Home, bounds: Aabb) -> Change {
        let (bucket, [min, max]) = (&self.buckets[home.bucket as usize], corners(bounds));
        let grid = &self.grids[bucket.grid as usize];
        let sides = grid.frame.sides([min, max]);
        let fenced = (min.cmpge(grid.fence[0]) & max.cmple(grid.fence[1])).all();
        Change {
            entry: Entry { sides, slot },
            place: bucket.start + home.place,
            stays: fenced & encloses(bucket.sides, sides),
            crowded: bucket.len > MOST_IN_A_CELL,
        }
    }

    /// Call this after the store has the new bounds.
    #[inline]
    pub fn update(&mut self, store: &Store, slot: u32) {
        let change = self.change(slot, self.homes[slot as usize], store.boxes[slot as usize]);
        self.entries[change.place as usize] = change.entry;
        self.patience -= i64::from(change.crowded);
        if !change.stays || self.patience < 0 {
            self.unlink(slot);
            self.insert(store, slot);
        }
    }

    /// The ids and boxes must have been checked.
    pub fn update_all(&mut self, store: &mut Store, ids: &[BoxId], boxes: &[Aabb]) {
        let (mut done, mut rehoused, large) = (0, 0, ids.len() > self.len() / 2);
        let (mut leavers, mut leaving) = ([0; 2 * BATCH], 0);
        for (batch, bounds) in ids.chunks(BATCH).zip(boxes.chunks(BATCH)) {
            leaving += self.update_batch(store, batch, bounds, &mut leavers[leaving..]);
            done += batch.len();
            // When so many change cell, it is quicker to start again.
            if self.patience < 0 || large && rehoused > done / 3 + self.len() / 64 + BATCH {
                for (id, &bounds) in ids.iter().zip(boxes).skip(done) {
                    store.boxes[id.index()] = bounds;
                }
                return self.rebuild(store, None);
            }
            if leaving >= BATCH / 4 || done == ids.len() {
                self.rehouse(store, &leavers[..leaving]);
                rehoused += std::mem::take(&mut leaving);
            }
        }
    }

    /// Updates boxes where they are. Lists those that must change bucket, and says how many.
    fn update_batch(
        &mut self,
        store: &mut Store,
        ids: &[BoxId],
        boxes: &[Aabb],
        leavers: &mut [u32],
    ) -> usize {
        let (mut homes, mut changes) = ([Home::default(); BATCH], [Change::default(); BATCH]);
        for (home, id) in homes.iter_mut().zip(ids) {
            *home = self.homes[id.index()];
            prefetch(self.buckets.as_ptr().wrapping_add(home.bucket as usize));
            prefetch(store.boxes.as_ptr().wrapping_add(id.index()));
        }
        for ((change, &home), (id, &bounds)) in
            changes.iter_mut().zip(&homes).zip(ids.iter().zip(boxes))
        {
            *change = self.change(id.index() as u32, home, bounds);
            prefetch(self.entries.as_ptr().wrapping_add(change.place as usize));
        }
        let (entries, stored) = (&mut self.entries[..], &mut store.boxes[..]);
        let (mut leaving, mut crowded) = (0, 0);
        for (change, &bounds) in changes.iter().zip(boxes) {
            entries[change.place as usize] = change.entry;
            stored[change.entry.slot as usize] = bounds;
            leavers[leaving] = change.entry.slot;
            leaving += usize::from(!change.stays);
            crowded += i64::from(change.crowded);
        }
        self.patience -= crowded;
        leaving
    }

    fn rehouse(&mut self, store: &Store, slots: &[u32]) {
        let root = &self.grids[ROOT as usize];
        let mut ends = [[0; 2]; 2 * BATCH];
        for (ends, &slot) in ends.iter_mut().zip(slots) {
            let from = &self.buckets[self.homes[slot as usize].bucket as usize];
            let sides = root.frame.sides(corners(store.boxes[slot as usize]));
            let to = &self.buckets[(root.rest + 1 + root.cells.under(sides)) as usize];
            *ends = [from.start + from.len - 1, to.start + to.len];
        }
        for &[last, next] in &ends[..slots.len()] {
            prefetch(&self.homes[self.entries[last as usize].slot as usize]);
            prefetch(self.entries.as_ptr().wrapping_add(next as usize));
        }
        for &slot in slots {
            self.unlink(slot);
            self.insert(store, slot);
        }
    }
}
