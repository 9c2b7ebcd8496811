//! Sixteen lanes.
#![expect(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Set, Vector, Width, instructions};
use crate::voxel::cpu::has_avx2;

#[derive(Clone, Copy)]
pub struct Avx512(());

#[derive(Clone, Copy)]
pub struct Sixteen(__m512i);

impl Sixteen {
    #[inline(always)]
    fn floats(self) -> __m512 {
        // SAFETY: both are 64 bytes of any value.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn of_floats(floats: __m512) -> Self {
        // SAFETY: as above.
        Self(unsafe { transmute::<__m512, __m512i>(floats) })
    }
}

impl Width for Avx512 {
    const LANES: usize = 16;
    type Set = __mmask16;
    type Vector = Sixteen;

    fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512dq") && has_avx2())
            .then_some(Self(()))
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512dq,avx2,popcnt,bmi1,bmi2,lzcnt")]
        fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` comes only from `detect`.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn all(self, value: i32) -> Sixteen {
        // SAFETY: AVX-512 was detected.
        Sixteen(unsafe { _mm512_set1_epi32(value) })
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> Sixteen {
        // SAFETY: AVX-512 was detected, the slice has 64 bytes, and the load needs no alignment.
        Sixteen(unsafe { _mm512_loadu_si512(from[..16].as_ptr().cast()) })
    }

    #[inline(always)]
    fn listing(self, set: __mmask16) -> Sixteen {
        // SAFETY: AVX-512 was detected.
        Sixteen(unsafe { _mm512_maskz_compress_epi32(set, self.counting().0) })
    }
}

instructions!(operators of Sixteen:
    Add add: _mm512_add_epi32,
    Sub sub: _mm512_sub_epi32,
    BitAnd bitand: _mm512_and_si512,
    BitOr bitor: _mm512_or_si512,
    BitXor bitxor: _mm512_xor_si512
);

impl Set for __mmask16 {
    #[inline(always)]
    fn count(self) -> usize {
        self.count_ones() as usize
    }
}

impl Vector for Sixteen {
    type Set = __mmask16;

    instructions!(
        shifted_left: _mm512_sllv_epi32,
        shifted_right: _mm512_srlv_epi32,
        least: _mm512_min_epi32,
        most: _mm512_max_epi32
    );
    instructions!(on floats:
        add_f32: _mm512_add_ps,
        sub_f32: _mm512_sub_ps,
        mul_f32: _mm512_mul_ps,
        least_f32: _mm512_min_ps,
        most_f32: _mm512_max_ps
    );

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: AVX-512 was detected, the slice has 64 bytes, and the store needs no alignment.
        unsafe { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn picked(self, numbers: Self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_permutexvar_epi32(numbers.0, self.0) })
    }

    #[inline(always)]
    fn or_in(self, set: __mmask16, other: Self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_mask_mov_epi32(self.0, set, other.0) })
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __mmask16 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_cmpeq_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn exceeds(self, other: Self) -> __mmask16 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_cmpgt_epi32_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn to_f32(self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self::of_floats(unsafe { _mm512_cvtepi32_ps(self.0) })
    }

    #[inline(always)]
    fn ceiling_f32(self) -> Self {
        const UP: i32 = _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC;
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_cvt_roundps_epi32::<UP>(self.floats()) })
    }

    #[inline(always)]
    fn compare_f32<const PREDICATE: i32>(self, other: Self) -> __mmask16 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_cmp_ps_mask::<PREDICATE>(self.floats(), other.floats()) }
    }
}
