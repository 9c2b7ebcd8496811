//! The nodes that wait to be expanded, in buckets of nearly equal cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cost, Node};

/// A bucket spans a sixteenth of a cell.
const SHIFT: u32 = 20;
const BUCKETS: usize = 4096;
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    key: Cost,
    node: Node,
    next: u32,
}

/// Gives out buckets in order, and the latest entry of each first.
pub(super) struct Queue {
    /// A ring of lists that starts at `current`.
    heads: Box<[u32; BUCKETS]>,
    filled: [u64; BUCKETS / 64],
    filled_words: u64,
    entries: Vec<Entry>,
    free: u32,
    len: usize,
    current: u64,
    /// What is beyond the ring, each with its turn, so that node numbers break no tie.
    far: BinaryHeap<Reverse<(Cost, u64, Node)>>,
    turn: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            heads: Box::new([END; BUCKETS]),
            filled: [0; BUCKETS / 64],
            filled_words: 0,
            entries: Vec::new(),
            free: END,
            len: 0,
            current: 0,
            far: BinaryHeap::new(),
            turn: 0,
        }
    }
}

impl Queue {
    pub fn clear(&mut self) {
        for word in crate::cell::store::ones(std::mem::take(&mut self.filled_words)) {
            self.filled[word] = 0;
            self.heads[word * 64..][..64].fill(END);
        }
        self.entries.clear();
        self.far.clear();
        (self.free, self.len, self.current) = (END, 0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, key: Cost, node: Node) {
        let bucket = (key >> SHIFT).max(self.current);
        if bucket - self.current >= BUCKETS as u64 {
            return self.push_far(key, node);
        }
        let slot = bucket as usize % BUCKETS;
        let entry = Entry { key, node, next: self.heads[slot] };
        if let Some(spare) = self.entries.get_mut(self.free as usize) {
            self.heads[slot] = self.free;
            self.free = std::mem::replace(spare, entry).next;
        } else {
            self.heads[slot] = self.entries.len() as u32;
            self.entries.push(entry);
        }
        self.len += 1;
        self.filled[slot / 64] |= 1 << (slot % 64);
        self.filled_words |= 1 << (slot / 64);
    }

    #[inline(never)]
    fn push_far(&mut self, key: Cost, node: Node) {
        self.turn += 1;
        self.far.push(Reverse((key, self.turn, node)));
    }

    /// The next entry, unless its whole bucket is above `limit`.
    #[inline(always)]
    pub fn pop(&mut self, limit: Cost) -> Option<(Cost, Node)> {
        if self.heads[self.current as usize % BUCKETS] == END {
            self.advance(limit)?;
        }
        let head = &mut self.heads[self.current as usize % BUCKETS];
        let entry = &mut self.entries[*head as usize];
        self.free = std::mem::replace(head, std::mem::replace(&mut entry.next, self.free));
        self.len -= 1;
        Some((entry.key, entry.node))
    }

    #[inline]
    fn advance(&mut self, limit: Cost) -> Option<()> {
        let slot = self.current as usize % BUCKETS;
        let (word, bit) = (slot / 64, slot % 64);
        self.filled[word] &= !(1 << bit);
        self.filled_words &= !(u64::from(self.filled[word] == 0) << word);
        let near = if self.filled[word] >> bit != 0 {
            self.current + u64::from((self.filled[word] >> bit).trailing_zeros())
        } else if self.filled_words != 0 {
            let ahead = self.filled_words.rotate_right(word as u32 + 1).trailing_zeros() + 1;
            let first = self.filled[(word + ahead as usize) % 64].trailing_zeros();
            self.current - bit as u64 + u64::from(ahead * 64 + first)
        } else {
            u64::MAX
        };
        let far = self.far.peek().map_or(u64::MAX, |entry| entry.0.0 >> SHIFT);
        if near.min(far) > limit >> SHIFT {
            return None;
        }
        self.current = near.min(far);
        if far == self.current {
            self.bring_near();
        }
        Some(())
    }

    #[inline(never)]
    fn bring_near(&mut self) {
        while let Some(&Reverse((key, _, node))) = self.far.peek()
            && key >> SHIFT == self.current
        {
            self.far.pop();
            self.push(key, node);
        }
    }

    /// No entry has a lower key than this.
    pub fn floor(&self) -> Cost {
        self.current << SHIFT
    }

    /// The entries in the ring.
    pub fn len(&self) -> usize {
        self.len
    }
}
