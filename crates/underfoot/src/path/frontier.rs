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
    /// A heap with four children to a parent, the highest key first. It is half as deep as a binary
    /// one, and choosing a child takes no branch.
    heap: Vec<u64>,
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
            self.raise(self.heap.len() - 1, worse);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let key = match (std::mem::take(&mut self.held), self.heap.first()) {
            (0, _) => self
                .heap
                .pop()
                .map(|last| if self.heap.is_empty() { last } else { self.replace_top(last) })?,
            (held, Some(&top)) if top > held => self.replace_top(held),
            (held, _) => held,
        };
        Some(key as u32 as usize)
    }

    /// Puts a key in the heap at a place, or as far above it as it belongs.
    #[inline]
    fn raise(&mut self, mut place: usize, key: u64) {
        while place > 0 && self.heap[(place - 1) / 4] < key {
            self.heap[place] = self.heap[(place - 1) / 4];
            place = (place - 1) / 4;
        }
        self.heap[place] = key;
    }

    /// Takes the highest key out of the heap, and puts another in.
    #[inline]
    fn replace_top(&mut self, key: u64) -> u64 {
        let (top, mut place) = (self.heap[0], 0);
        while let Some(&[a, b, c, d]) = self.heap.get(4 * place + 1..4 * place + 5) {
            let (first, second) = (a.max(b), c.max(d));
            if key > first.max(second) {
                self.heap[place] = key;
                return top;
            }
            self.heap[place] = first.max(second);
            place = 4 * place
                + 1
                + if second > first { 2 + usize::from(d > c) } else { usize::from(b > a) };
        }
        let last = (4 * place + 1..self.heap.len()).max_by_key(|&child| self.heap[child]);
        if let Some(child) = last.filter(|&child| self.heap[child] > key) {
            self.heap[place] = self.heap[child];
            place = child;
        }
        self.heap[place] = key;
        top
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_gives_the_lowest_priority_and_of_those_the_latest() {
        for seed in 0..50 {
            let (mut random, mut queue, mut plain) =
                (fastrand::Rng::with_seed(seed), Queue::default(), Vec::new());
            for index in 0..600 {
                if random.u32(0..600) > index as u32 {
                    let priority = random.u8(0..40);
                    queue.push(priority.into(), index);
                    plain.push((std::cmp::Reverse(priority), index));
                    plain.sort_unstable();
                } else {
                    assert_eq!(queue.pop(), plain.pop().map(|(_, index)| index), "seed {seed}");
                }
            }
        }
    }
}
