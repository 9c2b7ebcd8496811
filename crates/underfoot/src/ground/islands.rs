//! Which tiles' islands are joined, summarised up the tile tree so that an edit redoes one branch.

use std::sync::Arc;

use super::lattice::TileKey;
use super::regions::{Regions, Side};
use super::tile_map::{BLOCK, Summary, TileMap};

/// Equal for two regions exactly when a body can walk between them. Its value means nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label {
    level: u32,
    block: [u32; 2],
    index: u32,
}

/// What a tile or block shows of its islands: which of them each gate on its border belongs to.
/// The islands with gates are numbered first, in the order of their gates.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Border {
    /// The island of each gate, side after side.
    pub islands: Vec<u32>,
    pub side_starts: [u32; 5],
    /// How many islands have a gate.
    pub open: u32,
}

impl Border {
    pub fn side(&self, side: Side) -> &[u32] {
        &self.islands
            [self.side_starts[side as usize] as usize..self.side_starts[side as usize + 1] as usize]
    }
}

#[derive(Clone)]
pub(crate) struct Joined {
    border: Border,
    /// Where each child's open islands start in `joined`.
    firsts: [u32; BLOCK],
    /// The block's island for each open island of each child.
    joined: Vec<u32>,
}

fn root(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}

impl Joined {
    fn of(children: [Option<&Border>; BLOCK]) -> Self {
        let mut count = 0;
        let firsts = children.map(|child| {
            count += child.map_or(0, |border| border.open);
            count - child.map_or(0, |border| border.open)
        });
        let gates = |child: usize, side| {
            children[child]
                .map_or(&[][..], |border| border.side(side))
                .iter()
                .map(move |island| firsts[child] + island)
        };
        let mut parents: Vec<u32> = (0..count).collect();
        for child in 0..BLOCK {
            for (side, next, inside) in
                [(Side::East, child + 1, child % 4 < 3), (Side::North, child + 4, child < 12)]
            {
                if inside {
                    for (here, there) in gates(child, side).zip(gates(next, side.opposite())) {
                        let (here, there) = (root(&mut parents, here), root(&mut parents, there));
                        parents[here as usize] = there;
                    }
                }
            }
        }
        let (mut joined, mut numbered) = (vec![u32::MAX; count as usize], 0);
        let mut number = |index: u32, joined: &mut [u32]| {
            let root = root(&mut parents, index) as usize;
            if joined[root] == u32::MAX {
                joined[root] = numbered;
                numbered += 1;
            }
            joined[root]
        };
        let mut border = Border::default();
        for (side, first, stride) in
            [(Side::West, 0, 4), (Side::East, 3, 4), (Side::South, 0, 1), (Side::North, 12, 1)]
        {
            for child in (0..4).map(|along| first + along * stride) {
                border.islands.extend(gates(child, side).map(|index| number(index, &mut joined)));
            }
            border.side_starts[side as usize + 1] = border.islands.len() as u32;
        }
        border.open = border.islands.iter().max().map_or(0, |last| last + 1);
        for index in 0..count {
            joined[index as usize] = number(index, &mut joined);
        }
        Self { border, firsts, joined }
    }
}

impl Summary<Arc<Regions>> for Joined {
    fn of_leaves(leaves: [Option<&Arc<Regions>>; BLOCK]) -> Self {
        Self::of(leaves.map(|regions| Some(&regions?.border)))
    }

    fn of_blocks(blocks: [Option<&Self>; BLOCK]) -> Self {
        Self::of(blocks.map(|block| Some(&block?.border)))
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.border == other.border
    }
}

impl TileMap<Arc<Regions>, Joined> {
    /// The whole island that a tile's own island `index` is part of.
    pub fn island(&self, key: TileKey, mut index: u32) -> Label {
        let mut path = smallvec::SmallVec::<[(&Joined, usize); 16]>::new();
        let regions =
            self.descend(key, |joined, child| path.extend(joined.map(|joined| (joined, child))));
        let (mut open, mut level) = (regions.map_or(0, |regions| regions.border.open), 0);
        while let Some((block, child)) = path.pop().filter(|_| index < open) {
            index = block.joined[(block.firsts[child] + index) as usize];
            (open, level) = (block.border.open, level + 1);
        }
        Label { level, block: Self::block_of(key, level), index }
    }
}
