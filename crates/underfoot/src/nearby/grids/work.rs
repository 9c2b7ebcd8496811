//! The memory that queries work in.

use std::cell::RefCell;

use crate::nearby::kernel::{GROUP, Kernel};

/// A list that can be written past its end, which spares a branch for each item.
#[derive(Default)]
pub struct Slots {
    items: Vec<u32>,
    pub len: usize,
}

impl Slots {
    /// The `count` places after the end.
    #[inline(always)]
    pub fn spare(&mut self, count: usize) -> &mut [u32] {
        if self.items.len() < self.len + count {
            self.grow(count);
        }
        &mut self.items[self.len..self.len + count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.items.resize((self.len + count).next_power_of_two().max(256), 0);
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[u32] {
        &self.items[..self.len]
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [u32] {
        &mut self.items[..self.len]
    }

    #[inline(always)]
    pub fn push(&mut self, item: u32) {
        self.spare(1)[0] = item;
        self.len += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.items[self.len])
    }

    /// Reads all before it moves any, so that the cache misses of `keep` overlap.
    #[inline(always)]
    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        let (items, mut kept) = (self.as_mut_slice(), 0);
        for item in items.iter_mut() {
            *item |= u32::from(keep(*item)).wrapping_sub(1);
        }
        for place in 0..items.len() {
            let item = items[place];
            items[kept] = item;
            kept += usize::from(item != u32::MAX);
        }
        self.len = kept;
    }

    #[inline(always)]
    pub fn sort(&mut self, kernel: impl Kernel) {
        self.spare(GROUP).fill(u32::MAX);
        kernel.sort(self.items[..self.len.next_multiple_of(GROUP)].as_chunks_mut().0);
    }
}

/// Each thread has one.
#[derive(Default)]
pub struct Work {
    /// Slots that may answer a query, as [`Kernel::test`] marks them.
    pub candidates: Slots,
    pub keys: Vec<(u64, u32)>,
    /// Two slots each, the lower in the high half.
    pub pairs: Vec<u64>,
    /// Buckets to read: where each starts, and how long it is.
    pub(super) spans: Slots,
    /// Groups of entries to read: where each starts, shifted over how many more than one it has.
    pub(super) groups: Slots,
    /// Grids to visit.
    pub(super) grids: Slots,
}

impl Work {
    #[inline(always)]
    pub fn with<T>(query: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static OWN: RefCell<Work> = RefCell::default());
        OWN.with_borrow_mut(query)
    }
}
