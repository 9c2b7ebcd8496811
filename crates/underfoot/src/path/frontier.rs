//! The bookkeeping that every search shares: marks on what it has seen, and a queue of what is next.

/// Per-search marks on nodes or edges, all cleared at once by changing the stamp.
#[derive(Default)]
pub(super) struct Marks<T> {
    entries: Vec<(u32, T)>,
    stamp: u32,
}

impl<T: Copy + Default> Marks<T> {
    pub fn clear(&mut self) {
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.entries.clear();
            self.stamp = 1;
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.entries.get(index).filter(|entry| entry.0 == self.stamp).map(|entry| entry.1)
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        if index >= self.entries.len() {
            self.grow(index);
        }
        self.entries[index] = (self.stamp, value);
    }

    #[cold]
    fn grow(&mut self, index: usize) {
        self.entries.resize(index + 1024, Default::default());
    }
}

/// A priority queue of indices. Ties go to the later one, never to an address or a slot number.
#[derive(Default)]
pub(super) struct Queue {
    heap: std::collections::BinaryHeap<u64>,
    /// The best key since the last pop, or 0. It is often the next out, and so never enters the heap.
    held: u64,
}

impl Queue {
    pub fn clear(&mut self) {
        self.heap.clear();
        self.held = 0;
    }

    /// `priority` must not be negative, so that its bits sort as it does.
    #[inline]
    pub fn push(&mut self, priority: f32, index: usize) {
        let key = u64::from(!priority.to_bits()) << 32 | index as u64;
        let worse = key.min(self.held);
        self.held = key.max(self.held);
        if worse != 0 {
            self.heap.push(worse);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let key = match std::mem::take(&mut self.held) {
            0 => self.heap.pop()?,
            held if self.heap.peek().is_none_or(|&top| top < held) => held,
            held => std::mem::replace(&mut *self.heap.peek_mut()?, held),
        };
        Some(key as u32 as usize)
    }
}
