//! A persistent map from tiles to values: a tree of 4 x 4 blocks that copies only the path it changes.

use std::sync::Arc;

use super::lattice::TileKey;

/// Children of a block, row by row along Z.
pub(crate) const BLOCK: usize = 16;
/// Every base-4 digit is 1, which puts the origin well inside a block at each level. Worlds gather
/// round the origin, and would otherwise need the tree's full height.
const BIAS: u32 = 0x5555_5555;

fn biased(key: TileKey) -> [u64; 2] {
    key.map(|index| (index as u32).wrapping_add(BIAS).into())
}

fn child_index([x, z]: [u64; 2], level: u32) -> usize {
    let shift = 2 * (level - 1);
    ((x >> shift & 3) | (z >> shift & 3) << 2) as usize
}

/// What a block knows about its children, kept up to date by [`TileMap::summarise`].
pub(crate) trait Summary<T>: Sized {
    fn of_leaves(leaves: [Option<&T>; BLOCK]) -> Self;
    fn of_blocks(blocks: [Option<&Self>; BLOCK]) -> Self;
    /// Whether the block above could tell the two apart.
    fn looks_like(&self, other: &Self) -> bool;
}

#[derive(Clone)]
enum Children<T, S> {
    Leaves([Option<T>; BLOCK]),
    Blocks([Option<Arc<Block<T, S>>>; BLOCK]),
}

#[derive(Clone)]
struct Block<T, S> {
    children: Children<T, S>,
    summary: Option<Arc<S>>,
    stale: bool,
}

impl<T: Clone, S: Clone> Block<T, S> {
    fn new(level: u32) -> Arc<Self> {
        let children = match level {
            1 => Children::Leaves(Default::default()),
            _ => Children::Blocks(Default::default()),
        };
        Arc::new(Self { children, summary: None, stale: true })
    }

    /// Returns whether the block is now empty.
    fn set(&mut self, key: [u64; 2], level: u32, value: Option<T>, stale: bool) -> bool {
        self.stale |= stale;
        let index = child_index(key, level);
        match &mut self.children {
            Children::Leaves(leaves) => {
                leaves[index] = value;
                leaves.iter().all(Option::is_none)
            }
            Children::Blocks(blocks) => {
                let child = blocks[index].get_or_insert_with(|| Self::new(level - 1));
                if Arc::make_mut(child).set(key, level - 1, value, stale) {
                    blocks[index] = None;
                    self.summary = None;
                }
                blocks.iter().all(Option::is_none)
            }
        }
    }

    fn visit<'a>(
        &'a self,
        corner: [u64; 2],
        level: u32,
        range: &[[u64; 2]; 2],
        visit: &mut impl FnMut(TileKey, &'a T),
    ) {
        let side = 1 << (2 * (level - 1));
        for index in 0..BLOCK {
            let at =
                [corner[0] + (index as u64 & 3) * side, corner[1] + (index as u64 >> 2) * side];
            if (0..2).any(|axis| at[axis] > range[1][axis] || at[axis] + side <= range[0][axis]) {
                continue;
            }
            match &self.children {
                Children::Leaves(leaves) => {
                    if let Some(value) = &leaves[index] {
                        visit(at.map(|index| (index as u32).wrapping_sub(BIAS) as i32), value);
                    }
                }
                Children::Blocks(blocks) => {
                    if let Some(block) = &blocks[index] {
                        block.visit(at, level - 1, range, visit);
                    }
                }
            }
        }
    }

    /// Returns whether the block looks different from above.
    fn summarise(&mut self) -> bool
    where
        S: Summary<T>,
    {
        self.stale = false;
        let fresh = match &mut self.children {
            Children::Leaves(leaves) => S::of_leaves(leaves.each_ref().map(Option::as_ref)),
            Children::Blocks(blocks) => {
                let mut changed = self.summary.is_none();
                for block in blocks.iter_mut().flatten().filter(|block| block.stale) {
                    changed |= Arc::make_mut(block).summarise();
                }
                if !changed {
                    return false;
                }
                S::of_blocks(blocks.each_ref().map(|block| block.as_ref()?.summary.as_deref()))
            }
        };
        let changed = self.summary.as_ref().is_none_or(|old| !old.looks_like(&fresh));
        self.summary = Some(Arc::new(fresh));
        changed
    }
}

#[derive(Clone)]
pub(crate) struct TileMap<T, S = ()> {
    root: Option<Arc<Block<T, S>>>,
    level: u32,
    /// Any biased key under the root.
    anchor: [u64; 2],
}

impl<T, S> Default for TileMap<T, S> {
    fn default() -> Self {
        Self { root: None, level: 1, anchor: [0; 2] }
    }
}

impl<T: Clone, S: Clone> TileMap<T, S> {
    fn covers(&self, [x, z]: [u64; 2]) -> bool {
        ((x ^ self.anchor[0]) | (z ^ self.anchor[1])) >> (2 * self.level) == 0
    }

    pub fn get(&self, key: TileKey) -> Option<&T> {
        self.descend(key, |_, _| {})
    }

    /// Like `get`, showing each block's summary and the child taken on the way down.
    #[inline]
    pub fn descend<'a>(
        &'a self,
        key: TileKey,
        mut passing: impl FnMut(Option<&'a S>, usize),
    ) -> Option<&'a T> {
        let key = biased(key);
        let mut block = self.root.as_ref().filter(|_| self.covers(key))?;
        let mut level = self.level;
        loop {
            let index = child_index(key, level);
            passing(block.summary.as_deref(), index);
            match &block.children {
                Children::Leaves(leaves) => return leaves[index].as_ref(),
                Children::Blocks(blocks) => block = blocks[index].as_ref()?,
            }
            level -= 1;
        }
    }

    /// Names the block `level` levels above a tile.
    pub fn block_of(key: TileKey, level: u32) -> [u32; 2] {
        biased(key).map(|index| (index >> (2 * level)) as u32)
    }

    /// Stores or removes a value. `stale` says that summaries above it may no longer hold.
    pub fn set(&mut self, key: TileKey, value: Option<T>, stale: bool) {
        // Making a block only to remove it would drop a summary that nothing marks as stale.
        if value.is_none() && self.get(key).is_none() {
            return;
        }
        let key = biased(key);
        let mut root = self.root.take().unwrap_or_else(|| {
            (self.level, self.anchor) = (1, key);
            Block::new(1)
        });
        while !self.covers(key) {
            self.level += 1;
            let mut blocks: [_; BLOCK] = Default::default();
            blocks[child_index(self.anchor, self.level)] = Some(root);
            root =
                Arc::new(Block { children: Children::Blocks(blocks), summary: None, stale: true });
        }
        let empty = Arc::make_mut(&mut root).set(key, self.level, value, stale);
        self.root = (!empty).then_some(root);
    }

    /// Visits the tiles from `min` to `max` inclusive, in an order that depends on their keys alone.
    pub fn visit<'a>(&'a self, min: TileKey, max: TileKey, mut visit: impl FnMut(TileKey, &'a T)) {
        if let Some(root) = &self.root {
            let corner = self.anchor.map(|index| index >> (2 * self.level) << (2 * self.level));
            root.visit(corner, self.level, &[biased(min), biased(max)], &mut visit);
        }
    }

    pub fn entries(&self) -> Vec<(TileKey, &T)> {
        let mut entries = Vec::new();
        self.visit([-1 << 30; 2], [1 << 30; 2], |key, value| entries.push((key, value)));
        entries
    }

    pub fn summarise(&mut self)
    where
        S: Summary<T>,
    {
        if let Some(root) = self.root.as_mut().filter(|root| root.stale) {
            Arc::make_mut(root).summarise();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn agrees_with_a_plain_map_and_leaves_clones_alone() {
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let reach = 1 << random.u32(1..22);
            let (mut map, mut plain) = (TileMap::<u32>::default(), BTreeMap::new());
            let mut kept = (map.clone(), plain.clone());
            for step in 0..300 {
                let key = [random.i32(-reach..reach), random.i32(-3..3)];
                let value = random.bool().then_some(step);
                map.set(key, value, false);
                plain.remove(&key);
                plain.extend(value.map(|value| (key, value)));
                assert_eq!(map.get(key), plain.get(&key), "seed {seed}");
                if step == 150 {
                    kept = (map.clone(), plain.clone());
                }
            }
            for (map, plain) in [(map, plain), kept] {
                let listed: BTreeMap<_, _> =
                    map.entries().into_iter().map(|(key, &value)| (key, value)).collect();
                assert_eq!(listed, plain, "seed {seed}");
                let mut inside = 0;
                map.visit([-reach / 2, -1], [0, 1], |_, _| inside += 1);
                let expected =
                    plain.keys().filter(|[x, z]| (-reach / 2..=0).contains(x) && z.abs() <= 1);
                assert_eq!(inside, expected.count(), "seed {seed}");
            }
        }
    }
}
