//! Laying grids out.

use std::ops::Range;

use glam::{UVec3, Vec3A};

use super::frame::{WITHIN_FRAME, encloses};
use super::plan::plan;
use super::{BATCH, Bucket, Entry, Grid, Grids, Home, ROOT};
use crate::Aabb;
use crate::geom::prefetch;
use crate::nearby::kernel::GROUP;
use crate::nearby::store::{Store, corners, reserve_gently};

/// Changes of cell for each box between two rebuilds.
const PATIENCE: i64 = 8;

/// The entries, buckets and grids that this many boxes usually take at most.
fn needs(count: usize) -> [usize; 3] {
    [count + count / 2 + 64, count / 12 + 32, count / 512 + 4]
}

/// Makes sure of room for more items, and then of half as much again so that this is seldom needed.
fn leave_room<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more + more / 2);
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
            self.pending.reserve_exact(self.homes.capacity());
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
        leave_room(&mut self.entries, count + count / 4 + 512);
        self.entries.resize(GROUP, Entry::default());
        self.lay_out(&store.boxes, 0..count, None);
        let [entries, buckets, grids] = needs(count / 5);
        leave_room(&mut self.entries, entries + 256);
        leave_room(&mut self.buckets, 2 * buckets + 64);
        leave_room(&mut self.grids, 4 * grids + 16);
        self.patience = PATIENCE * count as i64 + 256;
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
        let (mut numbers, mut sides) = ([0; BATCH], [[0; 3]; BATCH]);
        for batch in pending[slots.clone()].chunks(BATCH) {
            for ((number, sides), &slot) in numbers.iter_mut().zip(&mut sides).zip(batch) {
                *sides = sides_of(slot);
                *number = grid.rest + 1 + grid.cells.under(*sides);
                prefetch(buckets.as_ptr().wrapping_add(*number as usize));
            }
            for (number, &sides) in numbers[..batch.len()].iter_mut().zip(&sides) {
                if !encloses(buckets[*number as usize].sides, sides) {
                    *number = grid.rest;
                }
            }
            for (&bucket, &slot) in numbers.iter().zip(batch) {
                let len = &mut buckets[bucket as usize].len;
                homes[slot as usize] = Home { bucket, place: *len };
                *len += 1;
            }
        }

        // Full buckets come last, and only until their slots have been listed again.
        let mut end = (entries.len() - GROUP) as u32;
        for (bucket, number) in buckets[grid.buckets()].iter_mut().zip(grid.rest..) {
            if (1..=grid.most_in(number)).contains(&bucket.len) {
                (bucket.start, bucket.capacity) = (end, bucket.len + bucket.len / 4 + 1);
                end += bucket.capacity;
            }
        }
        let kept = end as usize;
        for bucket in buckets[grid.buckets()].iter_mut().filter(|it| it.len > it.capacity) {
            bucket.start = end;
            end += bucket.len;
        }
        reserve_gently(entries, end as usize + GROUP - entries.len());
        entries.resize(end as usize + GROUP, Entry::default());
        let (table, mut places) = (&mut entries[..], [0; BATCH]);
        for batch in pending[slots.clone()].chunks(BATCH) {
            for (to, &slot) in places.iter_mut().zip(batch) {
                let Home { bucket, place } = homes[slot as usize];
                *to = (buckets[bucket as usize].start + place) as usize;
                prefetch(table.as_ptr().wrapping_add(*to));
            }
            for (&place, &slot) in places.iter().zip(batch) {
                table[place] = Entry { sides: sides_of(slot), slot };
            }
        }
        for (slot, entry) in pending[slots.clone()].iter_mut().zip(&table[kept..end as usize]) {
            *slot = entry.slot;
        }
        entries.truncate(kept + GROUP);

        for number in grid.buckets() {
            let bucket = self.buckets[number];
            if bucket.len > bucket.capacity {
                let first = slots.start + bucket.start as usize - kept;
                self.lay_out(boxes, first..first + bucket.len as usize, Some(number as u32));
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
        reserve_gently(&mut self.buckets, cells.len() as usize + 1);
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
        reserve_gently(&mut self.grids, 1);
        self.grids.push(grid.clone());
        grid
    }
}
