//! The blocks of 8 x 8 x 8 cells, packed for keeping and unpacked for editing.

use smallvec::SmallVec;

use super::Block;
use super::mask::Mask;

/// A packed brick. Equal contents pack to equal words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Brick<'a> {
    /// The same block, or nothing, in every cell.
    Uniform(Block),
    Mixed(Mixed<'a>),
}

/// A mask of the occupied cells, then `width` masks that each hold one bit of every cell's index,
/// then the blocks that those indices stand for: ascending, four to a word, padded with zeros.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mixed<'a> {
    pub words: &'a [u64],
    pub width: usize,
}

impl Mixed<'_> {
    /// The number of words in a brick whose indices have `width` bits.
    #[inline]
    pub const fn len(width: usize) -> usize {
        8 + 8 * width + (1usize << width).div_ceil(4)
    }

    #[inline(always)]
    fn mask(&self, number: usize) -> Mask {
        Mask(self.words.as_chunks().0[number])
    }

    #[inline(always)]
    pub fn occupied(&self) -> Mask {
        self.mask(0)
    }

    /// Bit `bit` of every cell's index.
    #[inline(always)]
    pub fn plane(&self, bit: usize) -> Mask {
        self.mask(1 + bit)
    }

    #[inline(always)]
    pub fn block(&self, index: usize) -> Block {
        Block::from_index((self.words[8 + 8 * self.width + index / 4] >> (index % 4 * 16)) as u16)
    }

    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = Block> {
        (0..1 << self.width).map(move |index| self.block(index)).take_while(|b| !b.is_empty())
    }

    #[inline(always)]
    pub fn index_at(&self, slot: usize) -> usize {
        (0..self.width).fold(0, |index, bit| {
            index | ((self.words[8 + 8 * bit + (slot >> 6)] >> (slot & 63)) as usize & 1) << bit
        })
    }

    /// The cells whose index is `index`.
    #[inline(always)]
    pub fn cells_of(&self, index: usize) -> Mask {
        let mut cells = self.occupied();
        for bit in 0..self.width {
            cells &= self.plane(bit) ^ Mask([(index as u64 >> bit & 1).wrapping_sub(1); 8]);
        }
        cells
    }
}

impl Brick<'_> {
    pub const EMPTY: Self = Self::Uniform(Block::EMPTY);

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Uniform(Block::EMPTY))
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Block {
        let occupied = self.occupied_words()[slot >> 6] >> (slot & 63) & 1 != 0;
        if occupied { self.block_in(slot) } else { Block::EMPTY }
    }

    /// The block of an occupied cell.
    #[inline(always)]
    pub fn block_in(&self, slot: usize) -> Block {
        match self {
            Self::Uniform(block) => *block,
            Self::Mixed(mixed) => mixed.block(mixed.index_at(slot)),
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> Mask {
        Mask(*self.occupied_words())
    }

    #[inline(always)]
    pub fn occupied_words(&self) -> &[u64; 8] {
        match self {
            Self::Uniform(Block::EMPTY) => &Mask::NONE.0,
            Self::Uniform(_) => &Mask::ALL.0,
            Self::Mixed(mixed) => &mixed.words.as_chunks().0[0],
        }
    }

    /// The block of an occupied cell, and all the cells that hold it.
    #[inline(always)]
    pub fn cells_like(&self, slot: usize) -> (Block, Mask) {
        match self {
            Self::Uniform(block) => (*block, Mask::ALL),
            Self::Mixed(mixed) => {
                let index = mixed.index_at(slot);
                (mixed.block(index), mixed.cells_of(index))
            }
        }
    }

    /// Visits each block that is present and `wanted`, ascending, with its cells.
    #[inline(always)]
    pub fn for_blocks(&self, wanted: impl Fn(Block) -> bool, mut visit: impl FnMut(Block, Mask)) {
        match *self {
            Self::Uniform(block) if !block.is_empty() && wanted(block) => visit(block, Mask::ALL),
            Self::Uniform(_) => {}
            Self::Mixed(mixed) => {
                for (index, block) in mixed.blocks().enumerate() {
                    if wanted(block) {
                        visit(block, mixed.cells_of(index));
                    }
                }
            }
        }
    }

    /// The occupied cells whose block is `wanted`.
    #[inline]
    pub fn cells_where(&self, wanted: impl Fn(Block) -> bool) -> Mask {
        let mut all = Mask::NONE;
        self.for_blocks(wanted, |_, cells| all |= cells);
        all
    }

    /// The cells that hold another block in `other`.
    pub fn differing(&self, other: &Self) -> Mask {
        if self == other {
            return Mask::NONE;
        }
        let mut differing = self.occupied() | other.occupied();
        self.for_blocks(
            |_| true,
            |block, cells| differing &= !(cells & other.cells_where(|theirs| theirs == block)),
        );
        differing
    }

    pub fn unpack(&self) -> Loose {
        let mut loose = Loose::default();
        self.for_blocks(|_| true, |block, cells| loose.0.push((block, cells)));
        loose
    }
}

/// An unpacked brick: each block that is present, ascending, with its cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Loose(SmallVec<[(Block, Mask); 4]>);

impl Loose {
    pub fn parts(&self) -> &[(Block, Mask)] {
        &self.0
    }

    pub fn occupied(&self) -> Mask {
        self.0.iter().fold(Mask::NONE, |all, &(_, cells)| all | cells)
    }

    pub fn erase(&mut self, erased: Mask) {
        self.0.retain(|(_, cells)| {
            *cells &= !erased;
            cells.any()
        });
    }

    /// Puts `block` in `cells`, which are empty.
    #[inline]
    pub fn add(&mut self, block: Block, cells: Mask) {
        if !block.is_empty() && cells.any() {
            *self.cells_mut(block) |= cells;
        }
    }

    /// The cells of `block`, to which the caller adds at least one that is empty.
    #[inline]
    pub fn cells_mut(&mut self, block: Block) -> &mut Mask {
        let place = self.0.binary_search_by_key(&block, |part| part.0).unwrap_or_else(|place| {
            self.0.insert(place, (block, Mask::NONE));
            place
        });
        &mut self.0[place].1
    }

    pub fn paint(&mut self, block: Block, cells: Mask) {
        self.erase(cells);
        self.add(block, cells);
    }

    /// The one block that fills it, or `EMPTY` if it is empty.
    pub fn uniform(&self) -> Option<Block> {
        match self.0[..] {
            [] => Some(Block::EMPTY),
            [(block, Mask::ALL)] => Some(block),
            _ => None,
        }
    }

    /// The bits needed for each cell's index.
    pub fn width(&self) -> usize {
        self.0.len().next_power_of_two().ilog2() as usize
    }

    /// Writes it in the form of [`Mixed`].
    pub fn pack(&self, words: &mut [u64]) {
        let width = self.width();
        words.fill(0);
        let (masks, blocks) = words.split_at_mut(8 + 8 * width);
        let masks = masks.as_chunks_mut().0;
        for (index, &(block, cells)) in self.0.iter().enumerate() {
            blocks[index / 4] |= u64::from(block.index()) << (index % 4 * 16);
            for number in super::mask::bits(1 | (index as u64) << 1) {
                masks[number] = (Mask(masks[number]) | cells).0;
            }
        }
    }
}
