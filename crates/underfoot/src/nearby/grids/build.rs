//! Laying grids out.

use std::ops::Range;

use glam::{UVec3, Vec3A};

use super::frame::{WITHIN_FRAME, encloses};
use super::plan::plan;
use super::{BATCH, Bucket, Entry, Grid, Grids, Home, ROOT};
use crate::Aabb;
use crate::nearby::kernel::{GROUP, prefetch};
use crate::nearby::store::{Store, corners, reserve_gently};

/// Changes of cell for each box between two rebuilds.
const PATIENCE: i64 = 8;

/// The entries, buckets and grids that this many boxes usually take at most.
fn needs(count: usize) -> [usize; 3] {
    [count + count / 2 + 64, count / 6 + 32, count / 96 + 16]
}

/// Makes sure of a quarter more than `need`, with some to spare so that this is seldom needed.
fn leave_room<T>(items: &mut Vec<T>, need: usize, least: usize) {
    if items.capacity() < need + need / 4 + least {
        items.reserve_exact(need + need / 3 + 2 * least - items.len());
    }
}

impl Grids {
    /// Lays out every live box, whether or not it has been inserted.
    pub fn rebuild_from(&mut self, store: &Store) {
        self.house(store.boxes.len());
        self.pending.clear();
        self.pending.extend(store.live_slots());
        self.lay_out_root(store);
    }

    /// Makes sure that this many slots have a home.
    #[inline]
    pub(super) fn house(&mut self, slots: usize) {
        if let Some(more @ 1..) = slots.checked_sub(self.homes.len()) {
            reserve_gently(&mut self.homes, more);
            self.homes.resize(slots, Home::default());
            self.pending.clear();
            self.pending.reserve_exact(2 * self.homes.capacity());
        }
    }

    /// Lays out anew what is in the grids, and one more slot.
    #[cold]
    pub(super) fn rebuild(&mut self, store: &Store, newcomer: Option<u32>) {
        // Slots are quicker to read in order, unless most have been vacated.
        if self.grids.is_empty() || self.len() > store.boxes.len() / 4 {
            return self.rebuild_from(store);
        }
        self.pending.clear();
        self.pending.extend(newcomer);
        for bucket in self.grids[ROOT as usize].buckets() {
            self.collect(bucket);
        }
        self.lay_out_root(store);
    }

    /// Gives a bucket a new grid for what it holds and one more slot, or rebuilds if there is no
    /// room for that.
    #[cold]
    pub(super) fn divide(&mut self, store: &Store, bucket: u32, newcomer: u32) {
        self.pending.clear();
        self.pending.push(newcomer);
        self.collect(bucket as usize);
        let [entries, buckets, grids] = needs(self.pending.len());
        if self.entries.len() + entries > self.entries.capacity()
            || self.buckets.len() + buckets > self.buckets.capacity()
            || self.grids.len() + grids > self.grids.capacity()
        {
            return self.rebuild(store, Some(newcomer));
        }
        self.lay_out(&store.boxes, 0..self.pending.len(), Some(bucket));
    }

    fn collect(&mut self, bucket: usize) {
        let bucket = self.buckets[bucket];
        self.pending.extend(self.entries[bucket.range()].iter().map(|entry| entry.slot));
        if bucket.child != ROOT {
            self.grids[bucket.child as usize].buckets().for_each(|bucket| self.collect(bucket));
        }
    }

    fn lay_out_root(&mut self, store: &Store) {
        let count = self.pending.len();
        self.grids.clear();
        self.buckets.clear();
        self.entries.clear();
        self.reserve(needs(count));
        self.entries.resize(GROUP, Entry::default());
        self.lay_out(&store.boxes, 0..count, None);
        self.reserve([self.entries.len(), self.buckets.len(), self.grids.len()]);
        self.patience = PATIENCE * count as i64 + 256;
    }

    fn reserve(&mut self, [entries, buckets, grids]: [usize; 3]) {
        leave_room(&mut self.entries, entries, 64);
        leave_room(&mut self.buckets, buckets, 32);
        leave_room(&mut self.grids, grids, 8);
    }

    /// Makes a grid of some pending slots by a counting sort, and then grids of its full buckets.
    fn lay_out(&mut self, boxes: &[Aabb], slots: Range<usize>, parent: Option<u32>) {
        if parent.is_some() {
            for &slot in self.pending[slots.clone()].iter().take(512) {
                prefetch(&boxes[slot as usize]);
                prefetch(&self.homes[slot as usize]);
            }
        }
        let grid = self.add_grid(boxes, slots.clone(), parent);
        let Self { buckets, entries, homes, pending, .. } = self;
        let (buckets, homes) = (&mut buckets[..], &mut homes[..]);
        let sides_of = |slot: u32| grid.frame.sides(corners(boxes[slot as usize]));
        let mut numbers = [0; BATCH];
        for batch in pending[slots.clone()].chunks(BATCH) {
            for (number, &slot) in numbers.iter_mut().zip(batch) {
                *number = grid.bucket_for(buckets, sides_of(slot));
            }
            for (&bucket, &slot) in numbers.iter().zip(batch) {
                let len = &mut buckets[bucket as usize].len;
                homes[slot as usize] = Home { bucket, place: *len };
                *len += 1;
            }
        }

        // A full bucket gets no entries. Its slots wait after the pending ones instead.
        let (mut end, mut waiting) = ((entries.len() - GROUP) as u32, 0);
        for (bucket, number) in buckets[grid.buckets()].iter_mut().zip(grid.rest..) {
            if bucket.len > grid.most_in(number) {
                bucket.start = waiting;
                waiting += bucket.len;
            } else if bucket.len > 0 {
                (bucket.start, bucket.capacity) = (end, bucket.len + bucket.len / 4 + 2);
                end += bucket.capacity;
            }
        }
        entries.resize(end as usize + GROUP, Entry::default());
        let queue = pending.len();
        pending.resize(queue + waiting as usize, 0);
        let (listed, waiting) = pending.split_at_mut(queue);
        let mut places = [(0, false); BATCH];
        for batch in listed[slots.clone()].chunks(BATCH) {
            for (to, &slot) in places.iter_mut().zip(batch) {
                let Home { bucket, place } = homes[slot as usize];
                let bucket = &buckets[bucket as usize];
                *to = (bucket.start + place, bucket.capacity == 0);
                prefetch(entries.as_ptr().wrapping_add(to.0 as usize));
            }
            for (&(place, waits), &slot) in places.iter().zip(batch) {
                if waits {
                    waiting[place as usize] = slot;
                } else {
                    entries[place as usize] = Entry { sides: sides_of(slot), slot };
                }
            }
        }
        pending.copy_within(queue.., slots.start);
        pending.truncate(queue);

        for number in grid.buckets() {
            let bucket = self.buckets[number];
            if bucket.len > bucket.capacity {
                let Range { start, end } = bucket.range();
                self.lay_out(boxes, slots.start + start..slots.start + end, Some(number as u32));
            }
        }
    }

    /// Appends an empty grid that suits some pending slots.
    fn add_grid(&mut self, boxes: &[Aabb], slots: Range<usize>, parent: Option<u32>) -> Grid {
        let (number, count) = (self.grids.len() as u32, slots.len() as u32);
        let (frame, cells) = plan(boxes, &self.pending[slots]);
        let (mut fence, mut depth) = ([Vec3A::MIN, Vec3A::MAX], 0);
        if let Some(parent) = parent {
            let bucket = &mut self.buckets[parent as usize];
            (bucket.child, bucket.start, bucket.len, bucket.capacity) = (number, 0, 0, 0);
            let above = &self.grids[bucket.grid as usize];
            let [min, max] = above.frame.inside(bucket.sides);
            (fence, depth) = ([min.max(above.fence[0]), max.min(above.fence[1])], above.depth + 1);
        }
        let (rest, parent) = (self.buckets.len() as u32, parent.unwrap_or_default());
        let empty = Bucket { grid: number, ..Bucket::default() };
        self.buckets.push(empty);
        for y in 0..cells.counts.y {
            for z in 0..cells.counts.z {
                let row = (0..cells.counts.x).map(|x| UVec3::new(x, y, z));
                self.buckets.extend(row.map(|at| Bucket { sides: cells.sides(at, at), ..empty }));
            }
        }
        let true_to_scale = frame.scale.min_element() == frame.scale.max_element()
            && encloses(WITHIN_FRAME, cells.sides(UVec3::ZERO, cells.counts - 1));
        let planned = count;
        let grid = Grid { frame, fence, cells, true_to_scale, rest, parent, depth, count, planned };
        self.grids.push(grid.clone());
        grid
    }
}
