//! Many rays at once, sixteen to an AVX-512 instruction.
//!
//! Every ray in a pool takes one leap per round, and finished rays make room for new ones, so
//! cache misses overlap and no branch depends on a ray. The arithmetic is `f32`. Wherever rounding
//! could change the order of two crossings, the ray is handed to `walk` instead: the answers are
//! the same bit for bit.
#![expect(unsafe_code)]

use std::arch::x86_64::*;
use std::array::from_fn;

use glam::IVec3;

use super::directory::Directory;
use super::pool::{CAPACITY, Column, END, FIRST, GAP, NOW, PERIOD, Pool, RATE, TAG};
use super::pool::{CELL, ID_SHIFT, LANES};
use crate::voxel::entry::Entry;

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && crate::voxel::cpu::has_avx2()
}

/// What one round found out.
pub(super) struct Round {
    /// For each ray of the pool: its cell, its leaf in the directory, and its brick's entry.
    cell: [Column; 3],
    leaf: Column,
    entry: Column,
    /// For each group of lanes, those in an occupied eighth of a brick, and in an occupied cell.
    near: [__mmask16; CAPACITY / LANES],
    inside: [__mmask16; CAPACITY / LANES],
    /// The tag and cell of each ray that is in an occupied cell.
    hits: [Column; 4],
    hit_count: usize,
    /// The tag of each ray that came too close to an edge to be sure.
    unsure: Column,
    unsure_count: usize,
}

impl Default for Round {
    fn default() -> Self {
        Self {
            cell: [Column::ZERO; 3],
            leaf: Column::ZERO,
            entry: Column::ZERO,
            near: [0; _],
            inside: [0; _],
            hits: [Column::ZERO; 4],
            hit_count: 0,
            unsure: Column::ZERO,
            unsure_count: 0,
        }
    }
}

#[target_feature(enable = "avx512f")]
fn load(column: &Column, first: usize) -> __m512i {
    let lanes = &column.0[first..first + LANES];
    // SAFETY: the slice has 64 bytes, and the load needs no alignment.
    unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) }
}

#[target_feature(enable = "avx512f")]
fn store(column: &mut Column, first: usize, value: __m512i) {
    let lanes = &mut column.0[first..first + LANES];
    // SAFETY: the slice has 64 bytes, and the store needs no alignment.
    unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), value) }
}

#[target_feature(enable = "avx512f")]
fn all(value: i32) -> __m512i {
    _mm512_set1_epi32(value)
}

#[target_feature(enable = "avx512f")]
fn and(value: __m512i, mask: i32) -> __m512i {
    _mm512_and_si512(value, all(mask))
}

/// The lanes of the group at `first` that hold one of `count` rays.
fn in_use(first: usize, count: usize) -> __mmask16 {
    ((1u32 << (count - first).min(LANES)) - 1) as u16
}

/// For each wanted lane, 32-bit word number `word` of the array whose address is `table[leaf]`.
///
/// # Safety
/// In each wanted lane, `leaf` is within `table`, and `word` is within that live array.
#[target_feature(enable = "avx512f")]
unsafe fn fetch(table: &[usize], leaf: __m512i, word: __m512i, wanted: __mmask16) -> __m512i {
    let half = |leaf: __m256i, word: __m256i, wanted: __mmask8| {
        let offsets = _mm512_slli_epi64::<2>(_mm512_cvtepu32_epi64(word));
        let (zero, table) = (_mm512_setzero_si512(), table.as_ptr().cast());
        // SAFETY: the caller vouches for the wanted lanes, and no other lane is read.
        unsafe {
            let arrays = _mm512_mask_i32gather_epi64::<8>(zero, wanted, leaf, table);
            let addresses = _mm512_add_epi64(arrays, offsets);
            _mm512_mask_i64gather_epi32::<1>(
                _mm256_setzero_si256(),
                wanted,
                addresses,
                std::ptr::null(),
            )
        }
    };
    let low = half(_mm512_castsi512_si256(leaf), _mm512_castsi512_si256(word), wanted as u8);
    let upper = |lanes| _mm512_extracti64x4_epi64::<1>(lanes);
    let high = half(upper(leaf), upper(word), (wanted >> 8) as u8);
    _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
}

/// All ones in the lanes of rays that head toward minus on an axis.
#[target_feature(enable = "avx512f")]
fn flips(tag: __m512i, axis: usize) -> __m512i {
    _mm512_srai_epi32::<31>(_mm512_sllv_epi32(tag, all(31 - axis as i32)))
}

impl Round {
    /// The index, cell and entry axis of each ray that is in an occupied cell.
    pub fn hits(&self) -> impl Iterator<Item = (usize, IVec3, Option<usize>)> {
        (0..self.hit_count).map(|n| {
            let [tag, x, y, z] = from_fn(|column| self.hits[column].0[n]);
            let axis = Some(tag as usize >> 3 & 3).filter(|&axis| axis < 3);
            (tag as usize >> ID_SHIFT, IVec3::new(x as i32, y as i32, z as i32), axis)
        })
    }

    /// The index of each ray that must be cast alone.
    pub fn unsure(&self) -> impl Iterator<Item = usize> {
        self.unsure.0[..self.unsure_count].iter().map(|&tag| tag as usize >> ID_SHIFT)
    }

    /// Moves every ray out of the empty cube that it is in, and removes those that have finished.
    /// Three short loops keep more loads in flight than one long one.
    #[target_feature(enable = "avx512f,avx512dq,popcnt,bmi1,bmi2")]
    pub fn run(&mut self, pool: &mut Pool, directory: &Directory) {
        let count = pool.count;
        for first in (0..count).step_by(LANES) {
            self.find_bricks(pool, directory, first);
        }
        for first in (0..count).step_by(LANES) {
            self.find_cells(directory, first);
        }
        (pool.count, self.hit_count, self.unsure_count) = (0, 0, 0);
        for first in (0..count).step_by(LANES) {
            self.leap(pool, directory, first, in_use(first, count));
        }
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    fn find_bricks(&mut self, pool: &Pool, directory: &Directory, first: usize) {
        let tag = load(&pool.columns[TAG], first);
        let mut wanted = in_use(first, pool.count);
        let (mut leaf, mut brick, mut eighth) = (all(0), all(0), all(0));
        for axis in 0..3 {
            let cell = _mm512_xor_si512(load(&pool.columns[CELL + axis], first), flips(tag, axis));
            store(&mut self.cell[axis], first, cell);
            let leaves = _mm512_srli_epi32::<6>(cell);
            wanted = _mm512_mask_cmplt_epu32_mask(wanted, leaves, all(directory.size[axis]));
            let shifted = _mm512_sllv_epi32(leaves, all(directory.shifts[axis]));
            leaf = _mm512_or_si512(leaf, shifted);
            let bricks = _mm512_rolv_epi32(cell, all(3 * axis as i32 - 3));
            brick = _mm512_or_si512(brick, and(bricks, 7 << (3 * axis)));
            let halves = _mm512_srlv_epi32(cell, all(2 - axis as i32));
            eighth = _mm512_or_si512(eighth, and(halves, 1 << axis));
        }
        // SAFETY: `wanted` keeps the leaves within the directory, and each has 512 entries.
        let entry = unsafe { fetch(directory.entries(), leaf, brick, wanted) };
        store(&mut self.leaf, first, leaf);
        store(&mut self.entry, first, entry);
        let occupied = _mm512_test_epi32_mask(entry, all(Entry::KIND as i32));
        let bit = _mm512_sllv_epi32(all(1 << Entry::EIGHTHS_SHIFT), eighth);
        self.near[first / LANES] = _mm512_mask_test_epi32_mask(occupied, entry, bit);
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    fn find_cells(&mut self, directory: &Directory, first: usize) {
        let (entry, near) = (load(&self.entry, first), self.near[first / LANES]);
        let kind = and(entry, Entry::KIND as i32);
        let mixed = _mm512_mask_cmpneq_epi32_mask(near, kind, all(Entry::UNIFORM as i32));
        let [x, y, z] = [0, 1, 2].map(|axis| and(load(&self.cell[axis], first), 7));
        let start = _mm512_srli_epi32::<{ Entry::PAYLOAD_SHIFT }>(entry);
        let layer = _mm512_slli_epi32::<1>(_mm512_add_epi32(start, z));
        let word = _mm512_or_si512(layer, _mm512_srli_epi32::<2>(y));
        // SAFETY: these lanes fetched a mixed entry from their leaf, and such an entry names the
        // first of at least eight 64-bit words in that leaf.
        let half = unsafe { fetch(directory.words(), load(&self.leaf, first), word, mixed) };
        let bit = _mm512_rolv_epi32(all(1), _mm512_or_si512(x, _mm512_slli_epi32::<3>(y)));
        self.inside[first / LANES] = _mm512_test_epi32_mask(half, bit) | (near & !mixed);
    }

    /// How many cells past the ray's own are empty on each axis, at least, as a mask to round its
    /// cell up with and a number to add.
    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    fn room(&self, tag: __m512i, first: usize) -> (__m512i, __m512i) {
        let entry = load(&self.entry, first);
        let empty = _mm512_testn_epi32_mask(entry, all(Entry::KIND as i32));
        let rounding = _mm512_maskz_mov_epi32(!self.near[first / LANES], all(3));
        let octant = and(tag, 7);
        let shift = _mm512_add_epi32(_mm512_add_epi32(octant, octant), octant);
        let bricks =
            _mm512_srlv_epi32(_mm512_srli_epi32::<{ Entry::CLEARANCE_SHIFT - 3 }>(entry), shift);
        (
            _mm512_mask_mov_epi32(rounding, empty, all(7)),
            _mm512_maskz_and_epi32(empty, bricks, all(56)),
        )
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512dq,popcnt")]
    fn leap(&mut self, pool: &mut Pool, directory: &Directory, first: usize, used: __mmask16) {
        let mut ray: [__m512i; END + 1] = from_fn(|column| load(&pool.columns[column], first));
        let float = |lanes: __m512i| _mm512_castsi512_ps(lanes);
        let (rounding, more) = self.room(ray[TAG], first);
        let last = [0, 1, 2].map(|axis| {
            let far = _mm512_add_epi32(_mm512_or_si512(ray[CELL + axis], rounding), more);
            _mm512_min_epi32(far, _mm512_or_si512(ray[CELL + axis], all(63)))
        });
        let times @ [x, y, z] = [0, 1, 2].map(|axis| {
            let passed = _mm512_cvtepi32_ps(_mm512_sub_epi32(last[axis], ray[FIRST + axis]));
            _mm512_mul_ps(_mm512_add_ps(passed, float(ray[GAP + axis])), float(ray[PERIOD + axis]))
        });
        let time = _mm512_min_ps(_mm512_min_ps(x, y), z);
        let second = _mm512_max_ps(_mm512_min_ps(x, y), _mm512_min_ps(_mm512_max_ps(x, y), z));

        // A time is off by under 4e-7 of itself. Taking only the crossings before `surely` can leave
        // a ray a cell behind but never ahead, and if that matters its next time is a close call.
        let scaled = |factor, term| {
            _mm512_add_ps(_mm512_mul_ps(time, _mm512_set1_ps(factor)), _mm512_set1_ps(term))
        };
        let (surely, doubt) = (scaled(1.0 - 1e-6, -1e-8), scaled(2e-6, 1e-7));
        let closest =
            _mm512_min_ps(_mm512_sub_ps(second, time), _mm512_sub_ps(time, float(ray[NOW])));
        let sure = _mm512_mask_cmp_ps_mask::<_CMP_GT_OQ>(used, closest, doubt);
        let inside = self.inside[first / LANES];
        self.record(ray[TAG], first, sure & inside, used & !sure);

        let mut going =
            _mm512_mask_cmp_ps_mask::<_CMP_LE_OQ>(sure & !inside, surely, float(ray[END]));
        let mut tag = and(ray[TAG], !24);
        for axis in 0..3 {
            let moved = _mm512_mul_ps(surely, float(ray[RATE + axis]));
            let passed = _mm512_cvt_roundps_epi32::<{ _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC }>(
                _mm512_sub_ps(moved, float(ray[GAP + axis])),
            );
            let cell =
                _mm512_max_epi32(ray[CELL + axis], _mm512_add_epi32(ray[FIRST + axis], passed));
            let leaving = _mm512_cmp_ps_mask::<_CMP_EQ_OQ>(times[axis], time);
            ray[CELL + axis] = _mm512_mask_add_epi32(cell, leaving, last[axis], all(1));
            tag = _mm512_mask_or_epi32(tag, leaving, tag, all(8 * axis as i32));
            let backward = _mm512_test_epi32_mask(tag, all(1 << axis));
            let (min, max) = (directory.cells.min[axis], directory.cells.max[axis]);
            let edge = _mm512_mask_blend_epi32(backward, all(max), all(!min));
            going = _mm512_mask_cmple_epi32_mask(going, ray[CELL + axis], edge);
        }
        (ray[TAG], ray[NOW]) = (tag, _mm512_castps_si512(time));

        let lanes = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
        let order = _mm512_maskz_compress_epi32(going, lanes);
        let count = pool.count;
        for (column, lanes) in pool.columns.iter_mut().zip(ray) {
            store(column, count, _mm512_permutexvar_epi32(order, lanes));
        }
        pool.count += going.count_ones() as usize;
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512dq,popcnt")]
    fn record(&mut self, tag: __m512i, first: usize, hits: __mmask16, unsure: __mmask16) {
        let [x, y, z] = [0, 1, 2].map(|axis| load(&self.cell[axis], first));
        for (column, lanes) in self.hits.iter_mut().zip([tag, x, y, z]) {
            store(column, self.hit_count, _mm512_maskz_compress_epi32(hits, lanes));
        }
        self.hit_count += hits.count_ones() as usize;
        if unsure != 0 {
            store(&mut self.unsure, self.unsure_count, _mm512_maskz_compress_epi32(unsure, tag));
            self.unsure_count += unsure.count_ones() as usize;
        }
    }
}
