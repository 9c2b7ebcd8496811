//! Eight lanes.
#![expect(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::Not;

use super::{Set, Vector, Width, instructions};
use crate::voxel::cpu::{GATHER, has_avx2, with_wide_vectors};

#[derive(Clone, Copy)]
pub struct Avx2(());

/// As a set, its lanes are all ones or all zeros.
#[derive(Clone, Copy)]
pub struct Eight(__m256i);

impl Eight {
    #[inline(always)]
    fn floats(self) -> __m256 {
        // SAFETY: both are 32 bytes of any value.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn of_floats(floats: __m256) -> Self {
        // SAFETY: as above.
        Self(unsafe { transmute::<__m256, __m256i>(floats) })
    }

    #[inline(always)]
    fn bits(self) -> u8 {
        // SAFETY: AVX2 was detected.
        unsafe { _mm256_movemask_ps(self.floats()) as u8 }
    }
}

impl Width for Avx2 {
    const LANES: usize = 8;
    type Set = Eight;
    type Vector = Eight;

    fn detect() -> Option<Self> {
        has_avx2().then_some(Self(()))
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        with_wide_vectors(work)
    }

    #[inline(always)]
    fn all(self, value: i32) -> Eight {
        // SAFETY: AVX2 was detected.
        Eight(unsafe { _mm256_set1_epi32(value) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Eight {
        // SAFETY: AVX2 was detected, the slice has 32 bytes, and the load needs no alignment.
        Eight(unsafe { _mm256_loadu_si256(from[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn listing(self, set: Eight) -> Eight {
        let numbers = GATHER[usize::from(set.bits())] as i64;
        // SAFETY: AVX2 was detected.
        Eight(unsafe { _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(numbers)) })
    }
}

instructions!(operators of Eight:
    Add add: _mm256_add_epi32,
    Sub sub: _mm256_sub_epi32,
    BitAnd bitand: _mm256_and_si256,
    BitOr bitor: _mm256_or_si256,
    BitXor bitxor: _mm256_xor_si256
);

impl Not for Eight {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ self.equals(self)
    }
}

impl Set for Eight {
    #[inline(always)]
    fn count(self) -> usize {
        self.bits().count_ones() as usize
    }
}

impl Vector for Eight {
    type Set = Self;

    instructions!(
        picked: _mm256_permutevar8x32_epi32,
        shifted_left: _mm256_sllv_epi32,
        shifted_right: _mm256_srlv_epi32,
        least: _mm256_min_epi32,
        most: _mm256_max_epi32,
        equals: _mm256_cmpeq_epi32,
        exceeds: _mm256_cmpgt_epi32
    );
    instructions!(on floats:
        add_f32: _mm256_add_ps,
        sub_f32: _mm256_sub_ps,
        mul_f32: _mm256_mul_ps,
        least_f32: _mm256_min_ps,
        most_f32: _mm256_max_ps
    );

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: AVX2 was detected, the slice has 32 bytes, and the store needs no alignment.
        unsafe { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn or_in(self, set: Self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self::of_floats(unsafe { _mm256_blendv_ps(self.floats(), other.floats(), set.floats()) })
    }

    #[inline(always)]
    fn to_f32(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self::of_floats(unsafe { _mm256_cvtepi32_ps(self.0) })
    }

    #[inline(always)]
    fn ceiling_f32(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_cvttps_epi32(_mm256_ceil_ps(self.floats())) })
    }

    #[inline(always)]
    fn compare_f32<const PREDICATE: i32>(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self::of_floats(unsafe { _mm256_cmp_ps::<PREDICATE>(self.floats(), other.floats()) })
    }
}
