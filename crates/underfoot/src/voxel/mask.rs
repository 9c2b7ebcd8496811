//! One bit for each cell of an 8 x 8 x 8 cube.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use glam::IVec3;

use super::cell_box::CellBox;

/// In one word of a mask, the cells at x = 0.
pub(super) const LOW_X: u64 = 0x0101_0101_0101_0101;

/// The place of `at` in the aligned 8 x 8 x 8 cube around it.
#[inline]
pub(super) fn slot(at: IVec3) -> usize {
    ((at.x & 7) | (at.y & 7) << 3 | (at.z & 7) << 6) as usize
}

/// The offset of a slot from its cube's lowest corner.
#[inline]
pub(super) fn offset(slot: usize) -> IVec3 {
    IVec3::new(slot as i32 & 7, slot as i32 >> 3 & 7, slot as i32 >> 6)
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// Cell (x, y, z) is bit `x + 8 * y` of word `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mask(pub [u64; 8]);

impl Mask {
    pub const NONE: Self = Self([0; 8]);
    pub const ALL: Self = Self([!0; 8]);

    /// The cells of `cells` that lie in the cube at `corner`.
    #[inline]
    pub fn of_box(cells: CellBox, corner: IVec3) -> Self {
        let part = cells.within(CellBox::cube(corner, 8));
        if part.is_empty() {
            return Self::NONE;
        }
        let CellBox { min, max } = part.moved(-corner);
        let along_x = LOW_X * ((2 << max.x) - (1 << min.x));
        let layer = along_x & (!0 << (8 * min.y)) & (!0 >> (56 - 8 * max.y));
        Self(from_fn(|z| if (min.z..=max.z).contains(&(z as i32)) { layer } else { 0 }))
    }

    /// Those of the 8 x 8 x 8 cubes of side `1 << shift` from `corner` that `cells` touch.
    #[inline]
    pub fn of_children(cells: CellBox, corner: IVec3, shift: i32) -> Self {
        let part = cells.within(CellBox::cube(corner, 8 << shift));
        if part.is_empty() {
            return Self::NONE;
        }
        Self::of_box(part.moved(-corner).coarse(shift), IVec3::ZERO)
    }

    #[inline]
    pub fn has(&self, slot: usize) -> bool {
        self.0[slot >> 6] >> (slot & 63) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, slot: usize) {
        self.0[slot >> 6] |= 1 << (slot & 63);
    }

    #[inline]
    pub fn set(&mut self, slot: usize, on: bool) {
        let word = &mut self.0[slot >> 6];
        *word = *word & !(1 << (slot & 63)) | u64::from(on) << (slot & 63);
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest slot that is set, in a mask that has one.
    #[inline(always)]
    pub fn first(&self) -> usize {
        let words = (0..8).fold(0u32, |all, z| all | u32::from(self.0[z] != 0) << z);
        let z = words.trailing_zeros() as usize & 7;
        z * 64 + self.0[z].trailing_zeros() as usize
    }

    #[inline]
    pub fn slots(self) -> impl Iterator<Item = usize> {
        (0..8).flat_map(move |z| bits(self.0[z]).map(move |bit| z * 64 + bit))
    }

    /// The tight box of the cells, for a cube at `corner`.
    pub fn bounds(&self, corner: IVec3) -> CellBox {
        let flat = self.0.iter().fold(0, |all, word| all | word);
        if flat == 0 {
            return CellBox::NOTHING;
        }
        let xs = flat.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        let zs = (0..8).fold(0u8, |all, z| all | u8::from(self.0[z] != 0) << z);
        let min = [xs.trailing_zeros(), flat.trailing_zeros() / 8, zs.trailing_zeros()];
        let max = [xs.ilog2(), flat.ilog2() / 8, zs.ilog2()];
        let at = |offset: [u32; 3]| corner + IVec3::from_array(offset.map(|n| n as i32));
        CellBox { min: at(min), max: at(max) }
    }

    /// The cells moved by less than 8 on each axis, without those that leave the cube.
    pub fn moved(self, by: IVec3) -> Self {
        (0..3).fold(self, |cells, axis| match by[axis] {
            back @ ..=0 => cells.slid(Self::NONE, axis, -back as usize),
            forward => Self::NONE.slid(cells, axis, 8 - forward as usize),
        })
    }

    /// The cells, each moved to the slot that `slots` gives for it.
    pub fn shuffled(self, slots: &[usize; 512]) -> Self {
        if self.count() > 256 {
            return !(!self).shuffled(slots);
        }
        let mut shuffled = Self::NONE;
        self.slots().for_each(|slot| shuffled.insert(slots[slot]));
        shuffled
    }

    /// For each cell, the bit of the cell `by` further along `axis`, where the cube `next` follows
    /// this one. `by` is 0 to 8.
    #[inline(always)]
    pub fn slid(self, next: Self, axis: usize, by: usize) -> Self {
        match (by, axis) {
            (0, _) => self,
            (8, _) => next,
            (_, 0) => {
                let own = LOW_X * (0xff >> by);
                Self(from_fn(|z| (self.0[z] >> by & own) | (next.0[z] << (8 - by) & !own)))
            }
            (_, 1) => Self(from_fn(|z| self.0[z] >> (8 * by) | next.0[z] << (64 - 8 * by))),
            _ => Self(from_fn(|z| if z + by < 8 { self.0[z + by] } else { next.0[z + by - 8] })),
        }
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),+) => {$(
        impl $name for Mask {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|z| self.0[z].$method(other.0[z])))
            }
        }
    )+};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Mask {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl BitOrAssign for Mask {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAndAssign for Mask {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}
