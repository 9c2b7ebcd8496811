//! A leaf's 32-bit record of one brick.

use super::Block;
use super::brick::Mixed;
use super::mask::Mask;

/// Bits 0 to 3 tell the kind of brick.
///
/// - 0, empty. From bit 8 come three bits for each octant of directions: the brick's clearance.
/// - 1 to 10, mixed, with indices one bit narrower than that. Bits 4 to 11 tell which of its eight
///   cubes of 4 x 4 x 4 cells are occupied, and from bit 12 comes its first word in the leaf.
/// - 15, uniform. Bits 4 to 11 are set, and from bit 12 comes the block.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub(super) struct Entry(pub u32);

impl Entry {
    pub const KIND: u32 = 15;
    #[cfg(target_arch = "x86_64")]
    pub const UNIFORM: u32 = 15;
    pub const EIGHTHS_SHIFT: u32 = 4;
    pub const CLEARANCE_SHIFT: u32 = 8;
    pub const PAYLOAD_SHIFT: u32 = 12;
    /// An empty brick of an empty leaf.
    const ALL_CLEAR: Self = Self(!0 << Self::CLEARANCE_SHIFT);

    pub const fn uniform(block: Block) -> Self {
        match block.index() {
            0 => Self::ALL_CLEAR,
            index => Self((index as u32) << Self::PAYLOAD_SHIFT | 0xfff),
        }
    }

    pub fn mixed(start: usize, width: usize, occupied: Mask) -> Self {
        let mut eighths = 0;
        for (z, half) in occupied.0.as_chunks::<4>().0.iter().enumerate() {
            let flat = half[0] | half[1] | half[2] | half[3];
            for (n, shift) in [0, 4, 32, 36].into_iter().enumerate() {
                eighths |= u32::from(flat >> shift & 0x0f0f_0f0f != 0) << (4 * z + n);
            }
        }
        Self(eighths << Self::EIGHTHS_SHIFT | (width as u32 + 1)).moved_to(start)
    }

    pub fn moved_to(self, start: usize) -> Self {
        Self((start as u32) << Self::PAYLOAD_SHIFT | self.0 & 0xfff)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 & Self::KIND == 0
    }

    /// The width of its indices, if it is mixed.
    #[inline(always)]
    pub fn width(self) -> Option<usize> {
        Some((self.0 & Self::KIND).wrapping_sub(1) as usize).filter(|&width| width < 10)
    }

    /// The first word of a mixed brick.
    #[inline(always)]
    pub fn start(self) -> usize {
        (self.0 >> Self::PAYLOAD_SHIFT) as usize
    }

    /// The number of words that it takes.
    pub fn len(self) -> usize {
        self.width().map_or(0, Mixed::len)
    }

    /// The block of a brick that is not mixed.
    #[inline(always)]
    pub fn block(self) -> Block {
        if self.is_empty() { Block::EMPTY } else { Block::from_index(self.start() as u16) }
    }

    /// For an empty brick: the cube that reaches this many bricks further on each axis, toward an
    /// octant, is empty as far as it lies in the leaf. Bit `n` of the octant means minus on axis `n`.
    #[inline(always)]
    pub fn clearance(self, octant: u32) -> i32 {
        (self.0 >> (Self::CLEARANCE_SHIFT + 3 * octant) & 7) as i32
    }
}

/// Writes the clearances of the entries that are not among `bricks`.
pub(super) fn measure_clearances(bricks: Mask, entries: &mut [Entry; 512]) {
    // For each bit of an entry from its lowest clearance up, the bricks that have it set.
    let mut planes = [Mask::NONE; 24];
    for (octant, digits) in planes.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let mut blocked = bricks;
        for clearance in 1..8usize {
            for axis in 0..3 {
                blocked |= match octant >> axis & 1 {
                    0 => blocked.slid(Mask::NONE, axis, 1),
                    _ => Mask::NONE.slid(blocked, axis, 7),
                };
            }
            // The bricks that are still clear count up by one, which flips these bits.
            for digit in &mut digits[..=clearance.trailing_zeros() as usize] {
                *digit = *digit ^ !blocked;
            }
        }
    }
    for (z, layer) in entries.as_chunks_mut::<64>().0.iter_mut().enumerate() {
        let mut rows = [0; 32];
        for (row, plane) in rows[Entry::CLEARANCE_SHIFT as usize..].iter_mut().zip(&planes) {
            *row = plane.0[z];
        }
        transpose_halves(&mut rows);
        for (bit, entry) in layer.iter_mut().enumerate() {
            if entry.is_empty() {
                entry.0 = (rows[bit % 32] >> (bit & 32)) as u32;
            }
        }
    }
}

/// Transposes the two 32 x 32 bit matrices that the low and the high halves of the words make.
fn transpose_halves(rows: &mut [u64; 32]) {
    let (mut apart, mut low) = (16, 0x0000_ffff_0000_ffff_u64);
    while apart > 0 {
        for first in (0..32).filter(|first| first & apart == 0) {
            let swapped = (rows[first] >> apart ^ rows[first + apart]) & low;
            rows[first] ^= swapped << apart;
            rows[first + apart] ^= swapped;
        }
        apart /= 2;
        low ^= low << apart;
    }
}
