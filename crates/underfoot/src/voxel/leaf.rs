//! 8 x 8 x 8 bricks in one allocation: the unit that clones of a grid share.

use glam::IVec3;

use super::Block;
use super::brick::{Brick, Loose, Mixed};
use super::cell_box::CellBox;
use super::entry::{Entry, measure_clearances};
use super::mask::{Mask, offset, slot};
use crate::geom::prefetch;

/// A leaf has `1 << LEAF_SHIFT` cells along each side.
pub(super) const LEAF_SHIFT: i32 = 6;
pub(super) const LEAF_SIDE: i32 = 1 << LEAF_SHIFT;

#[derive(Clone, Debug)]
pub(super) struct Leaf {
    pub entries: [Entry; 512],
    /// The mixed bricks, with gaps where one has changed its size.
    pub words: Vec<u64>,
    unused_words: usize,
    stale_clearances: bool,
    /// The bricks that are not empty.
    pub bricks: Mask,
    /// The bricks that have no empty cell.
    pub full: Mask,
    pub count: u32,
    /// The tight box of the occupied cells, from the leaf's corner.
    pub bounds: CellBox,
}

/// Stands in for a leaf that is not there, to spare a branch.
pub(super) static EMPTY: Leaf = Leaf::uniform(Block::EMPTY);

impl Leaf {
    pub const fn uniform(block: Block) -> Self {
        let full = !block.is_empty();
        let whole = CellBox { min: IVec3::ZERO, max: IVec3::splat(LEAF_SIDE - 1) };
        Self {
            entries: [Entry::uniform(block); 512],
            words: Vec::new(),
            unused_words: 0,
            stale_clearances: false,
            bricks: if full { Mask::ALL } else { Mask::NONE },
            full: if full { Mask::ALL } else { Mask::NONE },
            count: (full as u32) << (3 * LEAF_SHIFT),
            bounds: if full { whole } else { CellBox::NOTHING },
        }
    }

    #[inline(always)]
    pub fn brick(&self, place: usize) -> Brick<'_> {
        self.brick_of(self.entries[place])
    }

    #[inline(always)]
    pub fn brick_of(&self, entry: Entry) -> Brick<'_> {
        match entry.width() {
            None => Brick::Uniform(entry.block()),
            Some(width) => {
                let words = &self.words[entry.start()..][..Mixed::len(width)];
                Brick::Mixed(Mixed { words, width })
            }
        }
    }

    /// The occupied cells of a brick, found without a branch on its kind.
    #[inline(always)]
    pub fn occupied(&self, place: usize) -> Mask {
        static UNIFORM: [[u64; 8]; 2] = [Mask::NONE.0, Mask::ALL.0];
        let entry = self.entries[place];
        let (words, start) = std::hint::select_unpredictable(
            entry.width().is_some(),
            (&self.words[..], entry.start()),
            (UNIFORM.as_flattened(), 8 * usize::from(!entry.is_empty())),
        );
        Mask(words[start..start + 8].as_chunks().0[0])
    }

    /// The bricks that are not empty and that `cells` touch, with their corners, for a leaf at
    /// `corner`.
    pub fn bricks_in(
        &self,
        cells: CellBox,
        corner: IVec3,
    ) -> impl Iterator<Item = (IVec3, Brick<'_>)> {
        let places = (self.bricks & Mask::of_children(cells, corner, 3)).slots();
        places.map(move |place| (corner + (offset(place) << 3), self.brick(place)))
    }

    /// Starts to fetch the first words of a mixed brick, which for most bricks are all of them.
    #[inline(always)]
    pub fn prefetch(&self, entry: Entry) {
        // For any other brick, ask for something that is surely in the cache.
        let first = self.words.as_ptr().wrapping_add(entry.start());
        let mixed = entry.width().is_some();
        let first = std::hint::select_unpredictable(mixed, first, EMPTY.entries.as_ptr().cast());
        for word in [0, 8, 16] {
            prefetch(first.wrapping_add(word));
        }
    }

    /// The block at `at`, of which only the place within the leaf counts.
    #[inline(always)]
    pub fn get(&self, at: IVec3) -> Block {
        self.brick(slot(at >> 3)).get(slot(at))
    }

    /// Changes one cell, which holds another block.
    pub fn set(&mut self, at: IVec3, block: Block) {
        let at = at & (LEAF_SIDE - 1);
        let place = slot(at >> 3);
        if self.flip_bits(place, slot(at), block).is_none() {
            let mut loose = self.brick(place).unpack();
            loose.paint(block, Mask::of_box(CellBox::cube(at, 1), at & !7));
            self.store(place, &loose);
            self.refresh_clearances();
        }
        if !block.is_empty() {
            self.bounds = self.bounds.union(CellBox::cube(at, 1));
        } else if !self.bounds.grown(-1).contains(at) {
            self.measure();
        }
        if self.unused_words > self.words.len() / 8 + 32 {
            self.compact();
        }
    }

    /// Changes a cell in place, if its brick stays mixed and keeps the same blocks.
    fn flip_bits(&mut self, place: usize, slot: usize, block: Block) -> Option<()> {
        let Brick::Mixed(mixed) = self.brick(place) else { return None };
        let filled = !block.is_empty();
        let index = if filled { mixed.blocks().position(|held| held == block)? } else { 0 };
        let mut cell = Mask::NONE;
        cell.insert(slot);
        let was_filled = mixed.occupied().has(slot);
        let was_last = was_filled && mixed.cells_of(mixed.index_at(slot)) == cell;
        if was_last || (mixed.width == 0 && filled && mixed.occupied() == !cell) {
            return None;
        }
        let (width, bit) = (mixed.width, 1 << (slot & 63));
        let value = index << 1 | usize::from(filled);
        for number in 0..=width {
            let word = &mut self.words[self.entries[place].start() + 8 * number + (slot >> 6)];
            *word = if value >> number & 1 == 0 { *word & !bit } else { *word | bit };
        }
        self.count = self.count + u32::from(filled) - u32::from(was_filled);
        let occupied = self.occupied(place);
        self.full.set(place, occupied == Mask::ALL);
        self.entries[place] = Entry::mixed(self.entries[place].start(), width, occupied);
        Some(())
    }

    /// Replaces a brick. [`Self::finish`] must follow.
    pub fn store(&mut self, place: usize, loose: &Loose) {
        let old = self.entries[place];
        let occupied = loose.occupied();
        self.count = self.count + occupied.count() - self.occupied(place).count();
        let entry = loose.uniform().map(Entry::uniform).unwrap_or_else(|| {
            let len = Mixed::len(loose.width());
            let start = if len == old.len() { old.start() } else { self.append(len) };
            loose.pack(&mut self.words[start..start + len]);
            Entry::mixed(start, loose.width(), occupied)
        });
        if entry.len() != old.len() {
            self.unused_words += old.len();
        }
        if !(entry.is_empty() && old.is_empty()) {
            self.entries[place] = entry;
        }
        self.stale_clearances |= entry.is_empty() != old.is_empty();
        self.bricks.set(place, occupied.any());
        self.full.set(place, occupied == Mask::ALL);
    }

    fn append(&mut self, len: usize) -> usize {
        let start = self.words.len();
        if start + len > self.words.capacity() {
            // Doubling would leave a third of the memory of a grid unused.
            self.words.reserve_exact(len + start / 8);
        }
        self.words.resize(start + len, 0);
        start
    }

    /// Brings the bounds and clearances up to date and gives back spare memory.
    pub fn finish(&mut self) {
        self.refresh_clearances();
        self.measure();
        if self.unused_words + self.words.capacity() - self.words.len() > self.words.len() / 32 {
            self.compact();
        }
    }

    fn refresh_clearances(&mut self) {
        if std::mem::take(&mut self.stale_clearances) {
            measure_clearances(self.bricks, &mut self.entries);
        }
    }

    fn measure(&mut self) {
        let mut bounds = CellBox::NOTHING;
        let inner = Mask::of_box(self.bricks.bounds(IVec3::ZERO).grown(-1), IVec3::ZERO);
        for place in (self.bricks & !inner).slots() {
            let corner = offset(place) << 3;
            if !bounds.covers(CellBox::cube(corner, 8)) {
                bounds = bounds.union(self.occupied(place).bounds(corner));
            }
        }
        self.bounds = bounds;
    }

    fn compact(&mut self) {
        let mut words = Vec::with_capacity(self.words.len() - self.unused_words);
        for entry in &mut self.entries {
            if entry.width().is_some() {
                let start = words.len();
                words.extend_from_slice(&self.words[entry.start()..][..entry.len()]);
                *entry = entry.moved_to(start);
            }
        }
        (self.words, self.unused_words) = (words, 0);
    }
}
