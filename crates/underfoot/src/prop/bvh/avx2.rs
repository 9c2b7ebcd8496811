//! The lanes as AVX2 registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{Add, Mul, Sub};

use super::lanes::{Lanes, Stack};
use super::walk::{Probe, walk};
use super::{Bvh, WIDTH};
use crate::geom::Vec3;
use crate::prop::line::Line;
use crate::voxel::cpu::GATHER;

/// Proof that this processor has the instructions used here.
pub(super) struct Supported(());

impl Supported {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    #[inline]
    pub(super) fn walk(
        self,
        bvh: &Bvh,
        line: &Line,
        margin: f64,
        reach: f64,
        visit: impl FnMut(u32, [Vec3; 3]) -> f64,
    ) {
        // SAFETY: `self` comes only from `detect`.
        unsafe { walk_with_avx2(bvh, line, margin, reach, visit) }
    }
}

#[target_feature(enable = "avx2,popcnt")]
fn walk_with_avx2(
    bvh: &Bvh,
    line: &Line,
    margin: f64,
    reach: f64,
    visit: impl FnMut(u32, [Vec3; 3]) -> f64,
) {
    walk::<Avx2>(bvh, &Probe::new(line, margin), reach, visit);
}

/// Private, so that only `walk_with_avx2` can reach its methods.
#[derive(Clone, Copy)]
struct Avx2(__m256);

macro_rules! binary {
    ($method:ident, $intrinsic:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: `Avx2` is used only where AVX2 was detected.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    };
    ($method:ident, bits $intrinsic:ident) => {
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: `Avx2` is used only where AVX2 was detected.
            Self(unsafe {
                let (a, b) = (_mm256_castps_si256(self.0), _mm256_castps_si256(other.0));
                _mm256_castsi256_ps($intrinsic(a, b))
            })
        }
    };
}

impl Add for Avx2 {
    type Output = Self;
    binary!(add, _mm256_add_ps);
}

impl Sub for Avx2 {
    type Output = Self;
    binary!(sub, _mm256_sub_ps);
}

impl Mul for Avx2 {
    type Output = Self;
    binary!(mul, _mm256_mul_ps);
}

impl Lanes for Avx2 {
    binary!(min, _mm256_min_ps);
    binary!(max, _mm256_max_ps);
    binary!(min_bits, bits _mm256_min_epi32);
    binary!(max_bits, bits _mm256_max_epi32);

    #[inline(always)]
    fn splat(value: f32) -> Self {
        // SAFETY: `Avx2` is used only where AVX2 was detected.
        Self(unsafe { _mm256_set1_ps(value) })
    }

    #[inline(always)]
    fn load(values: &[f32; WIDTH]) -> Self {
        // SAFETY: as above, and the array is as long as the load.
        Self(unsafe { _mm256_loadu_ps(values.as_ptr()) })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        // SAFETY: `Avx2` is used only where AVX2 was detected.
        Self(unsafe { _mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0) })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        // SAFETY: `Avx2` is used only where AVX2 was detected.
        unsafe { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0)) as u32 }
    }

    #[inline(always)]
    fn descend(
        starts: Self,
        ends: Self,
        children: &[u32; WIDTH],
        order: u32,
        stack: &mut Stack,
    ) -> Option<u32> {
        // SAFETY: `Avx2` is used only where AVX2 was detected, and every load and store covers
        // exactly an array or a checked slice of eight.
        unsafe {
            let shifts = _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28);
            let order = _mm256_srlv_epi32(_mm256_set1_epi32(order as i32), shifts);
            let (start_bits, end_bits) =
                (_mm256_castps_si256(starts.0), _mm256_castps_si256(ends.0));
            let missed = _mm256_castsi256_ps(_mm256_cmpgt_epi32(start_bits, end_bits));
            let hit = !_mm256_movemask_ps(_mm256_permutevar8x32_ps(missed, order)) as u8;
            let nearest = hit.checked_ilog2()?;

            let children =
                _mm256_permutevar8x32_epi32(_mm256_loadu_si256(children.as_ptr().cast()), order);
            let starts = _mm256_permutevar8x32_ps(starts.0, order);
            let mut ordered = [0u32; WIDTH];
            _mm256_storeu_si256(ordered.as_mut_ptr().cast(), children);

            let gather = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(GATHER[usize::from(hit)] as i64));
            let free = stack.len..stack.len + WIDTH;
            let children = _mm256_permutevar8x32_epi32(children, gather);
            _mm256_storeu_si256(stack.children[free.clone()].as_mut_ptr().cast(), children);
            let starts = _mm256_permutevar8x32_ps(starts, gather);
            _mm256_storeu_ps(stack.starts[free].as_mut_ptr(), starts);
            stack.len += hit.count_ones() as usize - 1;
            Some(ordered[nearest as usize])
        }
    }
}
