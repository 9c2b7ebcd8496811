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
use crate::voxel::Block;
use crate::voxel::entry::Entry;
use crate::voxel::mask::offset;

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512dq")
        && crate::voxel::cpu::has_avx2()
}

/// What one round finds out.
#[derive(Default)]
pub(super) struct Round {
    /// For each ray of the pool: its brick (its leaf's place times 512, plus the brick's), its slot
    /// in that brick, and the brick's entry.
    brick: Column,
    slot: Column,
    entry: Column,
    /// For each group of lanes, those in an occupied eighth of any brick, and of a mixed one.
    near: [[__mmask16; 2]; CAPACITY / LANES],
    /// For each ray of the latter kind, its leaf and a half word's place there, then that half word.
    wanted: List<2>,
    /// The tag, brick and slot of each ray that is in an occupied cell.
    hits: List<3>,
    /// The tag of each ray that came too close to an edge to be sure.
    unsure: List<1>,
}

struct List<const N: usize> {
    columns: [Column; N],
    count: usize,
}

impl<const N: usize> Default for List<N> {
    fn default() -> Self {
        Self { columns: [Column::default(); N], count: 0 }
    }
}

impl<const N: usize> List<N> {
    #[inline]
    #[target_feature(enable = "avx512f,popcnt")]
    fn push(&mut self, chosen: __mmask16, values: [__m512i; N]) {
        for (column, lanes) in self.columns.iter_mut().zip(values) {
            store(column, self.count, _mm512_maskz_compress_epi32(chosen, lanes));
        }
        self.count += chosen.count_ones() as usize;
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = [usize; N]> {
        (0..self.count.min(CAPACITY)).map(|row| from_fn(|n| self.columns[n].0[row] as usize))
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

/// All ones in the lanes of rays that head toward minus on an axis.
#[target_feature(enable = "avx512f")]
fn flips(tag: __m512i, axis: usize) -> __m512i {
    _mm512_srai_epi32::<31>(_mm512_sllv_epi32(tag, all(31 - axis as i32)))
}

impl Round {
    /// The index, cell, block and entry axis of each ray that is in an occupied cell.
    #[inline(always)]
    pub fn hits(
        &self,
        directory: &Directory,
    ) -> impl Iterator<Item = (usize, IVec3, Block, Option<usize>)> {
        self.hits.rows().map(|[tag, brick, slot]| {
            let at = directory.leaf_corner(brick >> 9) + (offset(brick & 511) << 3) + offset(slot);
            let axis = Some(tag >> 3 & 3).filter(|&axis| axis < 3);
            (
                tag >> ID_SHIFT,
                at,
                directory.leaves[brick >> 9].brick(brick & 511).block_in(slot),
                axis,
            )
        })
    }

    /// The index of each ray that must be cast alone.
    pub fn unsure(&self) -> impl Iterator<Item = usize> {
        self.unsure.rows().map(|[tag]| tag >> ID_SHIFT)
    }

    /// Moves every ray out of the empty cube that it is in, and removes those that have finished.
    ///
    /// The grid is read in short scalar loops of their own. They keep more loads in flight than
    /// gather instructions do, which are also slow on many processors.
    #[target_feature(enable = "avx512f,avx512dq,popcnt,bmi1,bmi2")]
    pub fn run(&mut self, pool: &mut Pool, directory: &Directory) {
        let (count, leaves) = (pool.count, &directory.leaves[..]);
        (pool.count, self.wanted.count, self.hits.count, self.unsure.count) = (0, 0, 0, 0);
        for first in (0..count).step_by(LANES) {
            self.locate(pool, directory, first);
        }
        for (entry, &brick) in self.entry.0.iter_mut().zip(&self.brick.0[..count]) {
            *entry = leaves[brick as usize >> 9].entries[brick as usize & 511].0;
        }
        for first in (0..count).step_by(LANES) {
            self.choose_words(first, in_use(first, count));
        }
        let [places, halves] = &mut self.wanted.columns;
        for (half, &leaf) in halves.0.iter_mut().zip(&places.0[..self.wanted.count]) {
            *half = (leaves[leaf as usize].words[*half as usize / 2] >> (*half % 2 * 32)) as u32;
        }
        self.wanted.count = 0;
        for first in (0..count).step_by(LANES) {
            self.leap(pool, directory, first, in_use(first, count));
        }
        for [_, brick, _] in self.hits.rows() {
            let leaf = leaves[brick >> 9];
            leaf.prefetch(leaf.entries[brick & 511]);
        }
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    fn locate(&mut self, pool: &Pool, directory: &Directory, first: usize) {
        let tag = load(&pool.columns[TAG], first);
        let (mut brick, mut slot) = (all(0), all(0));
        for axis in 0..3 {
            let cell = _mm512_xor_si512(load(&pool.columns[CELL + axis], first), flips(tag, axis));
            let leaf =
                _mm512_sllv_epi32(_mm512_srli_epi32::<6>(cell), all(directory.shifts[axis] + 9));
            let digit =
                |up: i32| and(_mm512_rolv_epi32(cell, all(3 * axis as i32 - up)), 7 << (3 * axis));
            brick = _mm512_or_si512(_mm512_or_si512(brick, leaf), digit(3));
            slot = _mm512_or_si512(slot, digit(0));
        }
        store(&mut self.brick, first, brick);
        store(&mut self.slot, first, slot);
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512dq,popcnt")]
    fn choose_words(&mut self, first: usize, used: __mmask16) {
        let (entry, slot) = (load(&self.entry, first), load(&self.slot, first));
        let high_bit = |axis: i32| and(_mm512_srlv_epi32(slot, all(2 * axis + 2)), 1 << axis);
        let eighth = _mm512_or_si512(_mm512_or_si512(high_bit(0), high_bit(1)), high_bit(2));
        let bit = _mm512_sllv_epi32(all(1 << Entry::EIGHTHS_SHIFT), eighth);
        let kind = and(entry, Entry::KIND as i32);
        let near =
            _mm512_mask_test_epi32_mask(used & _mm512_test_epi32_mask(kind, kind), entry, bit);
        let mixed = _mm512_mask_cmpneq_epi32_mask(near, kind, all(Entry::UNIFORM as i32));
        self.near[first / LANES] = [near, mixed];

        let start = _mm512_srli_epi32::<{ Entry::PAYLOAD_SHIFT }>(entry);
        let half = _mm512_add_epi32(_mm512_add_epi32(start, start), _mm512_srli_epi32::<5>(slot));
        self.wanted.push(mixed, [_mm512_srli_epi32::<9>(load(&self.brick, first)), half]);
    }

    /// The lanes of the next group that are in an occupied cell, and those in an empty square of
    /// 2 x 2 x 1 cells.
    #[inline]
    #[target_feature(enable = "avx512f,avx512dq,popcnt")]
    fn test_cells(&mut self, first: usize) -> (__mmask16, __mmask16) {
        let ([near, mixed], slot) = (self.near[first / LANES], load(&self.slot, first));
        let halves =
            _mm512_maskz_expand_epi32(mixed, load(&self.wanted.columns[1], self.wanted.count));
        self.wanted.count += mixed.count_ones() as usize;
        let inside = _mm512_test_epi32_mask(halves, _mm512_rolv_epi32(all(1), slot));
        let square = _mm512_rolv_epi32(all(0x303), and(slot, 0b10110));
        (inside | (near & !mixed), _mm512_mask_testn_epi32_mask(mixed, halves, square))
    }

    /// How many cells past the ray's own are empty on each axis, at least, as a mask to round its
    /// cell up with and a number to add.
    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    fn room(&self, tag: __m512i, first: usize) -> (__m512i, __m512i) {
        let entry = load(&self.entry, first);
        let empty = _mm512_testn_epi32_mask(entry, all(Entry::KIND as i32));
        let rounding = _mm512_maskz_mov_epi32(!self.near[first / LANES][0], all(3));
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
        let (inside, in_square) = self.test_cells(first);
        let last = [0, 1, 2].map(|axis| {
            let rounding =
                _mm512_mask_mov_epi32(rounding, if axis < 2 { in_square } else { 0 }, all(1));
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
        self.hits
            .push(sure & inside, [ray[TAG], load(&self.brick, first), load(&self.slot, first)]);
        if sure != used {
            self.unsure.push(used & !sure, [ray[TAG]]);
        }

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
}
