//! The inner loops in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{GROUP, Kernel, Portable, Probe};
use crate::nearby::grids::{Entry, Sides};
use crate::voxel::cpu::{GATHER, has_avx2};

/// Past this many groups, a sorting network does more work than it saves.
const MOST_GROUPS_TO_MERGE: usize = 4096;

/// Proof that this processor has the instructions used here.
#[derive(Clone, Copy)]
pub struct Avx2(());

#[inline]
pub fn detect() -> Option<Avx2> {
    has_avx2().then_some(Avx2(()))
}

impl Avx2 {
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` comes only from `detect`.
        unsafe { with_avx2(work) }
    }
}

/// The lanes that the first so many entries land in: even ones low, odd ones high.
const FILLED: [u8; 16] = [0, 1, 0x11, 0x13, 0x33, 0x37, 0x77, 0x7f, 0xff, 0, 0, 0, 0, 0, 0, 0];

impl Kernel for Avx2 {
    #[inline(always)]
    fn reaches(self, probe: &Probe, sides: &Sides) -> bool {
        // SAFETY: AVX2 was detected.
        unsafe {
            let load = |[x, y, z]: Sides| _mm_setr_epi32(x as i32, y as i32, z as i32, 0);
            let gaps = _mm_subs_epu16(load(*sides), load(probe.sides));
            let squares = _mm_madd_epi16(gaps, gaps);
            let sums = _mm_add_epi32(squares, _mm_shuffle_epi32::<0x4e>(squares));
            let sum = _mm_add_epi32(sums, _mm_shuffle_epi32::<0xb1>(sums));
            _mm_cvtsi128_si32(sum) as u32 <= probe.limit
        }
    }

    #[inline(always)]
    fn test(self, entries: &[Entry], count: usize, probe: &Probe, marked: &mut [u32; GROUP]) -> u8 {
        let from = entries[..GROUP].as_ptr().cast::<__m256i>();
        // SAFETY: AVX2 was detected. A group of entries is four registers, and of candidates one.
        unsafe {
            let (a, b) = (_mm256_loadu_si256(from), _mm256_loadu_si256(from.add(1)));
            let (c, d) = (_mm256_loadu_si256(from.add(2)), _mm256_loadu_si256(from.add(3)));
            let (xy0, xy1) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
            let (zs0, zs1) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
            let axes = [
                _mm256_unpacklo_epi64(xy0, xy1),
                _mm256_unpackhi_epi64(xy0, xy1),
                _mm256_unpacklo_epi64(zs0, zs1),
            ];
            let mut sum = _mm256_setzero_si256();
            for (words, side) in axes.into_iter().zip(probe.sides) {
                let gaps = _mm256_subs_epu16(words, _mm256_set1_epi32(side as i32));
                sum = _mm256_add_epi32(sum, _mm256_madd_epi16(gaps, gaps));
            }
            let raised = _mm256_max_epu32(sum, _mm256_set1_epi32(probe.doubtful as i32));
            let shifted = _mm256_slli_epi32::<1>(_mm256_unpackhi_epi64(zs0, zs1));
            let candidates = _mm256_sub_epi32(shifted, _mm256_cmpeq_epi32(raised, sum));
            _mm256_storeu_si256(marked.as_mut_ptr().cast(), candidates);
            let capped = _mm256_min_epu32(sum, _mm256_set1_epi32(probe.limit as i32));
            let near = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(capped, sum)));
            near as u8 & FILLED[count & 15]
        }
    }

    #[inline(always)]
    fn pick(self, marked: &[u32; GROUP], set: u8, to: &mut [u32]) -> usize {
        let to = &mut to[..GROUP];
        // SAFETY: AVX2 was detected, and both slices are a register long.
        unsafe {
            let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(GATHER[usize::from(set)] as i64));
            let kept =
                _mm256_permutevar8x32_epi32(_mm256_loadu_si256(marked.as_ptr().cast()), order);
            _mm256_storeu_si256(to.as_mut_ptr().cast(), kept);
        }
        set.count_ones() as usize
    }

    #[inline(always)]
    fn sort(self, groups: &mut [[u32; GROUP]]) {
        if groups.len() > MOST_GROUPS_TO_MERGE {
            return Portable.sort(groups);
        }
        // SAFETY: AVX2 was detected.
        unsafe { bitonic_sort(groups) }
    }
}

/// Orders each lane with its partner. The lanes in `HIGH` take the larger.
#[inline]
#[target_feature(enable = "avx2")]
fn exchange<const HIGH: i32>(values: __m256i, partners: __m256i) -> __m256i {
    let (low, high) = (_mm256_min_epu32(values, partners), _mm256_max_epu32(values, partners));
    _mm256_blend_epi32::<HIGH>(low, high)
}

#[inline]
#[target_feature(enable = "avx2")]
fn reverse(values: __m256i) -> __m256i {
    _mm256_permutevar8x32_epi32(values, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0))
}

/// Sorts each half of a register that rises and then falls.
#[inline]
#[target_feature(enable = "avx2")]
fn merge_halves(values: __m256i) -> __m256i {
    let values = exchange::<0xcc>(values, _mm256_shuffle_epi32::<0x4e>(values));
    exchange::<0xaa>(values, _mm256_shuffle_epi32::<0xb1>(values))
}

/// Batcher's network, in the form where every comparison puts the smaller first. The groups that
/// are missing from a power of two would then never move, so they are skipped.
#[target_feature(enable = "avx2")]
fn bitonic_sort(groups: &mut [[u32; GROUP]]) {
    // SAFETY: a group and a register are the same 32 bytes.
    let load = |group: [u32; GROUP]| unsafe { std::mem::transmute::<_, __m256i>(group) };
    // SAFETY: as above.
    let store = |values: __m256i| unsafe { std::mem::transmute::<_, [u32; GROUP]>(values) };
    for group in groups.iter_mut() {
        let values = load(*group);
        let values = exchange::<0xaa>(values, _mm256_shuffle_epi32::<0xb1>(values));
        let values = exchange::<0xcc>(values, _mm256_shuffle_epi32::<0x1b>(values));
        let values = exchange::<0xaa>(values, _mm256_shuffle_epi32::<0xb1>(values));
        *group = store(merge_halves(exchange::<0xf0>(values, reverse(values))));
    }
    let (len, mut run) = (groups.len(), 1);
    while run < len {
        let mut high = run;
        while high < len {
            let low = high ^ (2 * run - 1);
            let (a, b) = (load(groups[low]), reverse(load(groups[high])));
            groups[low] = store(_mm256_min_epu32(a, b));
            groups[high] = store(reverse(_mm256_max_epu32(a, b)));
            high = (high + 1) | run;
        }
        let mut gap = run / 2;
        while gap > 0 {
            let mut high = gap;
            while high < len {
                let (a, b) = (load(groups[high - gap]), load(groups[high]));
                groups[high - gap] = store(_mm256_min_epu32(a, b));
                groups[high] = store(_mm256_max_epu32(a, b));
                high = (high + 1) | gap;
            }
            gap /= 2;
        }
        for group in groups.iter_mut() {
            let values = load(*group);
            let across = _mm256_permute4x64_epi64::<0x4e>(values);
            *group = store(merge_halves(exchange::<0xf0>(values, across)));
        }
        run *= 2;
    }
}
