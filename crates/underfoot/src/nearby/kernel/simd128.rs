//! The inner loops in WebAssembly's vectors. The npm package's tests hold them to a scan.

use std::arch::wasm32::*;

use super::{GROUP, Kernel, Portable, Probe};
use crate::nearby::grids::{Entry, Sides};

/// Past this many groups, a sorting network does more work than it saves.
const MOST_GROUPS_TO_MERGE: usize = 256;

/// For each set of four lanes, the bytes that bring them to the front.
static PACK: [v128; 16] = {
    let (mut table, mut set) = ([u32x4(0, 0, 0, 0); 16], 0);
    while set < 16 {
        let (mut words, mut lane, mut kept) = ([0; 4], 0, 0);
        while lane < 4 {
            words[kept] = 0x0302_0100 + 0x0404_0404 * lane;
            kept += set >> lane & 1;
            lane += 1;
        }
        table[set] = u32x4(words[0], words[1], words[2], words[3]);
        set += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Simd128;

#[inline]
pub fn detect() -> Option<Simd128> {
    Some(Simd128)
}

impl Simd128 {
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn load(words: [u32; 4]) -> v128 {
    // SAFETY: both are the same 16 bytes, and any bits are valid.
    unsafe { std::mem::transmute(words) }
}

#[inline(always)]
#[allow(unsafe_code)]
fn store(lanes: v128) -> [u32; 4] {
    // SAFETY: as for `load`.
    unsafe { std::mem::transmute(lanes) }
}

#[inline(always)]
fn squared_gaps(sides: v128, probe: v128) -> v128 {
    let gaps = u16x8_sub_sat(sides, probe);
    i32x4_dot_i16x8(gaps, gaps)
}

impl Kernel for Simd128 {
    #[inline(always)]
    fn reaches(self, probe: &Probe, sides: &Sides) -> bool {
        let lanes = |[x, y, z]: Sides| u32x4(x, y, z, 0);
        let [x, y, z, _] = store(squared_gaps(lanes(*sides), lanes(probe.sides)));
        x + y + z <= probe.limit
    }

    #[inline(always)]
    fn test(self, entries: &[Entry], count: usize, probe: &Probe, marked: &mut [u32; GROUP]) -> u8 {
        let (halves, mut set) = (entries[..GROUP].as_chunks::<4>().0, 0);
        for (half, marked) in marked.as_chunks_mut().0.iter_mut().enumerate() {
            let entry = |nth: usize| {
                let Entry { sides: [x, y, z], slot } = halves[half][nth];
                load([x, y, z, slot])
            };
            let (a, b, c, d) = (entry(0), entry(1), entry(2), entry(3));
            let (xy0, xy1) = (u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<0, 4, 1, 5>(c, d));
            let (zs0, zs1) = (u32x4_shuffle::<2, 6, 3, 7>(a, b), u32x4_shuffle::<2, 6, 3, 7>(c, d));
            let along = |axis: usize, sides| squared_gaps(sides, u32x4_splat(probe.sides[axis]));
            let sum = u32x4_add(
                u32x4_add(
                    along(0, u64x2_shuffle::<0, 2>(xy0, xy1)),
                    along(1, u64x2_shuffle::<1, 3>(xy0, xy1)),
                ),
                along(2, u64x2_shuffle::<0, 2>(zs0, zs1)),
            );
            let shifted = u32x4_shl(u64x2_shuffle::<1, 3>(zs0, zs1), 1);
            *marked = store(u32x4_sub(shifted, u32x4_ge(sum, u32x4_splat(probe.doubtful))));
            set |= u32x4_bitmask(u32x4_le(sum, u32x4_splat(probe.limit))) << (4 * half);
        }
        set & ((1u32 << count) - 1) as u8
    }

    #[inline(always)]
    fn pick(self, marked: &[u32; GROUP], set: u8, to: &mut [u32]) -> usize {
        let (to, mut found) = (&mut to[..GROUP], 0);
        for (&half, set) in marked.as_chunks().0.iter().zip([set & 15, set >> 4]) {
            let packed = u8x16_swizzle(load(half), PACK[usize::from(set)]);
            to[found..][..4].copy_from_slice(&store(packed));
            found += set.count_ones() as usize;
        }
        found
    }

    fn sort(self, groups: &mut [[u32; GROUP]]) {
        match groups.len() > MOST_GROUPS_TO_MERGE {
            true => Portable.sort(groups),
            false => bitonic_sort(groups.as_flattened_mut().as_chunks_mut().0),
        }
    }
}

#[inline(always)]
fn reverse(lanes: v128) -> v128 {
    u32x4_shuffle::<3, 2, 1, 0>(lanes, lanes)
}

/// Orders lanes 0 and 1, and lanes 2 and 3.
#[inline(always)]
fn order_pairs(lanes: v128) -> v128 {
    let partners = u32x4_shuffle::<1, 0, 3, 2>(lanes, lanes);
    u32x4_shuffle::<0, 5, 2, 7>(u32x4_min(lanes, partners), u32x4_max(lanes, partners))
}

/// Leaves the smaller of each lane and its partner in the low half, and then orders each half.
#[inline(always)]
fn order_halves(lanes: v128, partners: v128) -> v128 {
    order_pairs(u64x2_shuffle::<0, 3>(u32x4_min(lanes, partners), u32x4_max(lanes, partners)))
}

/// Batcher's network, in the form where every comparison puts the smaller first. The vectors that
/// are missing from a power of two would then never move, so they are skipped.
fn bitonic_sort(fours: &mut [[u32; 4]]) {
    for four in fours.iter_mut() {
        let lanes = order_pairs(load(*four));
        *four = store(order_halves(lanes, reverse(lanes)));
    }
    let (len, mut run) = (fours.len(), 1);
    while run < len {
        order_across(fours, run, 2 * run - 1, reverse);
        for gap in (0..run.ilog2()).rev().map(|bit| 1 << bit) {
            order_across(fours, gap, gap, |lanes| lanes);
        }
        for four in fours.iter_mut() {
            let lanes = load(*four);
            *four = store(order_halves(lanes, u64x2_shuffle::<1, 0>(lanes, lanes)));
        }
        run *= 2;
    }
}

/// Orders each vector whose index has `bit`, once turned, with the one whose index differs by `flip`.
#[inline(always)]
fn order_across(fours: &mut [[u32; 4]], bit: usize, flip: usize, turn: impl Fn(v128) -> v128) {
    let mut high = bit;
    while high < fours.len() {
        let (a, b) = (load(fours[high ^ flip]), turn(load(fours[high])));
        (fours[high ^ flip], fours[high]) = (store(u32x4_min(a, b)), store(turn(u32x4_max(a, b))));
        high = (high + 1) | bit;
    }
}
