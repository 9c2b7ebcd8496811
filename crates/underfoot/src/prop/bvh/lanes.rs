//! Eight numbers at a time, and the version of that for any processor.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use super::{MAX_DEPTH, WIDTH};

/// Children that wait their turn, with how far along the line each begins.
pub(super) struct Stack {
    pub children: [u32; Self::SIZE],
    pub starts: [f32; Self::SIZE],
    pub len: usize,
}

impl Stack {
    /// Each level leaves seven, and the last writes eight.
    pub const SIZE: usize = ((WIDTH - 1) * MAX_DEPTH + 1).next_power_of_two();
}

pub(super) trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn splat(value: f32) -> Self;
    fn load(values: &[f32; WIDTH]) -> Self;
    fn abs(self) -> Self;
    /// Compares bits as signed integers, which is quicker, and right unless both are negative.
    fn min_bits(self, other: Self) -> Self;
    fn max_bits(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// A bit for each lane that is at most that of `other`; NaN never is.
    fn at_most(self, other: Self) -> u32;
    /// Of the children that start no later than they end, returns the last in `order` and pushes
    /// the rest.
    fn descend(
        starts: Self,
        ends: Self,
        children: &[u32; WIDTH],
        order: u32,
        stack: &mut Stack,
    ) -> Option<u32>;
}

#[derive(Clone, Copy)]
pub(super) struct Portable([f32; WIDTH]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),+) => {$(
        impl $name for Portable {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }
    )+};
}
operators!(Add add, Sub sub, Mul mul);

#[inline(always)]
fn signed(value: f32) -> i32 {
    value.to_bits() as i32
}

impl Lanes for Portable {
    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    fn load(values: &[f32; WIDTH]) -> Self {
        Self(*values)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(from_fn(|lane| self.0[lane].abs()))
    }

    #[inline(always)]
    fn min_bits(self, other: Self) -> Self {
        self.zip(other, |a, b| if signed(a) < signed(b) { a } else { b })
    }

    #[inline(always)]
    fn max_bits(self, other: Self) -> Self {
        self.zip(other, |a, b| if signed(a) > signed(b) { a } else { b })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, |a, b| if a < b { a } else { b })
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        (0..WIDTH).fold(0, |bits, lane| bits | u32::from(self.0[lane] <= other.0[lane]) << lane)
    }

    #[inline(always)]
    fn descend(
        starts: Self,
        ends: Self,
        children: &[u32; WIDTH],
        order: u32,
        stack: &mut Stack,
    ) -> Option<u32> {
        let mut top = stack.len;
        for place in 0..WIDTH {
            let lane = (order >> (4 * place)) as usize % WIDTH;
            stack.children[top % Stack::SIZE] = children[lane];
            stack.starts[top % Stack::SIZE] = starts.0[lane];
            top += usize::from(signed(starts.0[lane]) <= signed(ends.0[lane]));
        }
        (top > stack.len).then(|| {
            stack.len = top - 1;
            stack.children[stack.len]
        })
    }
}
