//! Rows of flags with a clear border, in which a step in any direction is a fixed offset.

use glam::IVec3;

/// Bits before the first row and after the last, so that a wide read never leaves the bytes.
const MARGIN: usize = 192;

/// How places are numbered. Rows start on whole words and have at least one spare bit after them.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    first: usize,
    pub row: usize,
    pub layer: usize,
    bits: usize,
}

impl Numbering {
    pub fn new(size: IVec3) -> Self {
        let [x, y, z] = size.to_array().map(|side| side as usize);
        let row = (x / 64 + 1) * 64;
        let (layer, spare_layers) = (row * (z + 2), usize::from(y > 1));
        let first = MARGIN + spare_layers * layer + row;
        Self { first, row, layer, bits: 2 * MARGIN + (y + 2 * spare_layers) * layer }
    }

    #[inline(always)]
    pub fn index(&self, place: IVec3) -> usize {
        self.first.wrapping_add_signed(self.offset(place))
    }

    #[inline(always)]
    pub fn offset(&self, step: IVec3) -> isize {
        step.x as isize
            + step.z as isize * self.row as isize
            + step.y as isize * self.layer as isize
    }

    /// For an index in the lowest layer.
    #[inline(always)]
    pub fn flat_place(&self, index: usize) -> IVec3 {
        let (at, row) = ((index - self.first) as u32, self.row as u32);
        IVec3::new((at % row) as i32, 0, (at / row) as i32)
    }

    #[inline(always)]
    pub fn place(&self, index: usize) -> IVec3 {
        let (at, row, layer) = ((index - self.first) as u32, self.row as u32, self.layer as u32);
        let (y, at) = if at < layer { (0, at) } else { (at / layer, at % layer) };
        IVec3::new((at % row) as i32, y as i32, (at / row) as i32)
    }
}

/// It holds no memory until a bit is set.
#[derive(Default)]
pub(super) struct Bitmap(Vec<u8>);

impl Bitmap {
    pub fn clear(numbering: &Numbering) -> Self {
        Self(vec![0; numbering.bits / 8])
    }

    #[inline(always)]
    pub fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> bool {
        self.0[index / 8] >> (index % 8) & 1 != 0
    }

    pub fn flip(&mut self, numbering: &Numbering, index: usize) {
        if self.is_unused() {
            *self = Self::clear(numbering);
        }
        self.0[index / 8] ^= 1 << (index % 8);
    }

    /// The 64 bits from a byte on, lowest first.
    #[inline(always)]
    pub fn eight(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.bytes_at(byte))
    }

    #[inline(always)]
    fn bytes_at<const N: usize>(&self, first: usize) -> [u8; N] {
        // No board is so large, and saying so spares a test for overflow.
        let first = first as u32 as usize;
        self.0[first..first + N].try_into().unwrap_or([0; N])
    }

    /// The 64 bits from `index` on.
    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        (u128::from_le_bytes(self.bytes_at(index / 8)) >> (index % 8)) as u64
    }

    /// `index` must start a word.
    #[inline]
    pub fn set_word(&mut self, numbering: &Numbering, index: usize, word: u64) {
        if self.is_unused() && word != 0 {
            *self = Self::clear(numbering);
        }
        if let Some(bytes) = self.0.get_mut(index / 8..index / 8 + 8) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
    }

    /// The 3 x 3 bits around `index`, row by row.
    #[inline(always)]
    pub fn square(&self, numbering: &Numbering, index: usize) -> u32 {
        // Rows start on whole bytes, so one shift serves all three.
        let (middle, row) = ((index - 1) / 8, numbering.row / 8);
        let pair = |at: usize| u64::from(u16::from_le_bytes(self.bytes_at(at)));
        let rows = pair(middle - row) | pair(middle) << 16 | pair(middle + row) << 32;
        let rows = rows >> ((index - 1) % 8) & 0x7_0007_0007;
        (rows | rows >> 13 | rows >> 26) as u32 & 511
    }
}

/// Swaps the rows and columns of a square of bits, by swapping ever smaller corners.
pub(super) fn transpose(rows: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for width in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << width;
        for (upper, lower) in rows.chunks_exact_mut(2 * width).map(|both| both.split_at_mut(width))
        {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> width ^ *lower) & mask;
                *upper ^= swapped << width;
                *lower ^= swapped;
            }
        }
    }
}
