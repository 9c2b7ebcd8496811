//! The coarser level: blocks of tiles, each with what it costs to cross, and their cache.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Fit, Ground, Point, TileKey, scramble};

/// A block is `1 << BLOCK_SHIFT` tiles wide.
pub(crate) const BLOCK_SHIFT: u32 = 2;

pub(crate) type BlockKey = [i32; 2];

/// A place where a long route may enter or leave a block.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stop {
    pub tile: TileKey,
    pub region: u32,
    pub point: Point,
}

pub(crate) struct Block {
    /// Those on each side in turn, which match the next block's one for one, then the ends of links.
    pub stops: Vec<Stop>,
    pub side_starts: [u32; 5],
    /// Where each is from the block's corner, apart from the rest so that a search reads less.
    pub places: Vec<glam::Vec2>,
    /// For each stop, the cost in plan units of the walk within the block to each. Infinite for none.
    pub costs: Vec<f32>,
}

impl Block {
    fn bytes(&self) -> usize {
        128 + size_of_val(&*self.stops) + size_of_val(&*self.places) + size_of_val(&*self.costs)
    }
}

/// Blocks by a digest of all that they were made from. The oldest go first.
#[derive(Default)]
pub(crate) struct BlockCache(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    blocks: FxHashMap<u64, Arc<Block>>,
    order: VecDeque<u64>,
    bytes: usize,
}

impl BlockCache {
    pub fn get(&self, digest: u64) -> Option<Arc<Block>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).blocks.get(&digest).cloned()
    }

    pub fn keep(&self, digest: u64, block: &Arc<Block>, limit: usize) {
        let Kept { blocks, order, bytes } =
            &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if blocks.insert(digest, block.clone()).is_none() {
            order.push_back(digest);
            *bytes += block.bytes();
        }
        while *bytes > limit {
            let Some(oldest) = order.pop_front().and_then(|digest| blocks.remove(&digest)) else {
                break;
            };
            *bytes -= oldest.bytes();
        }
    }
}

/// A digest with one more number in it.
#[inline]
pub(crate) fn mix(digest: u64, number: impl Into<u64>) -> u64 {
    scramble(digest ^ number.into()).wrapping_add(0x9e37_79b9_7f4a_7c15)
}

impl Ground {
    /// A digest of the versions of the floors that decide a body's regions in and beside a block.
    pub fn block_digest(&self, key: BlockKey, fit: Fit) -> u64 {
        let ring = 1 + (fit.halo() as u32).div_ceil(1 << self.lattice.tile_shift) as i32;
        let (min, max) = (
            key.map(|at| (at << BLOCK_SHIFT) - ring),
            key.map(|at| ((at + 1) << BLOCK_SHIFT) - 1 + ring),
        );
        let numbers = [key[0] as u32, key[1] as u32, fit.radius as u32];
        let mut digest = numbers
            .into_iter()
            .chain([fit.height, fit.step, fit.tangent].map(f32::to_bits))
            .fold(0, mix);
        self.changed_in.visit(min, max, |[x, z], &newest| {
            digest = mix(mix(digest, newest), u64::from(x as u32) << 32 | u64::from(z as u32));
        });
        digest
    }
}
