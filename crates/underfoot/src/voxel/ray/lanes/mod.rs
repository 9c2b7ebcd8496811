//! The operations that `wave` needs on vectors of 32-bit lanes, in each width.

mod avx2;
mod avx512;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

pub(super) use self::avx2::Avx2;
pub(super) use self::avx512::Avx512;

/// Proof that this processor has some instructions, and the only source of their vectors.
pub(super) trait Width: Copy {
    const LANES: usize;
    /// Some of a vector's lanes.
    type Set: Set;
    type Vector: Vector<Set = Self::Set>;

    fn detect() -> Option<Self>;
    /// Only what is inlined into `work` is compiled for these instructions.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
    fn all(self, value: i32) -> Self::Vector;
    /// The first [`Self::LANES`] of a slice.
    fn load(self, from: &[u32]) -> Self::Vector;
    /// The numbers of a set's lanes, in order, and then any numbers.
    fn listing(self, set: Self::Set) -> Self::Vector;

    #[inline(always)]
    fn all_f32(self, value: f32) -> Self::Vector {
        self.all(value.to_bits() as i32)
    }

    /// Each lane's own number.
    #[inline(always)]
    fn counting(self) -> Self::Vector {
        self.load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }
}

pub(super) trait Set:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn count(self) -> usize;
}

/// Lanes are `i32`s, except to the calls that name `f32`.
pub(super) trait Vector:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    type Set;

    fn store(self, to: &mut [u32]);
    /// The lane that each of `numbers` names.
    fn picked(self, numbers: Self) -> Self;
    /// Itself, but `other` in a set's lanes.
    fn or_in(self, set: Self::Set, other: Self) -> Self;
    fn shifted_left(self, by: Self) -> Self;
    /// Zeros come in.
    fn shifted_right(self, by: Self) -> Self;
    fn least(self, other: Self) -> Self;
    fn most(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self::Set;
    fn exceeds(self, other: Self) -> Self::Set;

    fn to_f32(self) -> Self;
    /// The next whole number up, as an integer.
    fn ceiling_f32(self) -> Self;
    fn add_f32(self, other: Self) -> Self;
    fn sub_f32(self, other: Self) -> Self;
    fn mul_f32(self, other: Self) -> Self;
    fn least_f32(self, other: Self) -> Self;
    fn most_f32(self, other: Self) -> Self;
    /// `PREDICATE` is one of the `_CMP_` constants.
    fn compare_f32<const PREDICATE: i32>(self, other: Self) -> Self::Set;
}

/// Writes calls that are one instruction on two values of a wrapper, which proves that it exists.
macro_rules! instructions {
    ($($call:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $call(self, other: Self) -> Self {
            // SAFETY: a wrapper comes only from a `Width` that was detected.
            Self(unsafe { $instruction(self.0, other.0) })
        }
    )*};
    (on floats: $($call:ident: $instruction:ident),*) => {$(
        #[inline(always)]
        fn $call(self, other: Self) -> Self {
            // SAFETY: a wrapper comes only from a `Width` that was detected.
            Self::of_floats(unsafe { $instruction(self.floats(), other.floats()) })
        }
    )*};
    (operators of $wrapper:ty: $($operator:ident $call:ident: $instruction:ident),*) => {$(
        impl std::ops::$operator for $wrapper {
            type Output = Self;
            instructions!($call: $instruction);
        }
    )*};
}
use instructions;
