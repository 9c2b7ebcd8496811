//! Which places are joined, kept exact under edits.
//!
//! Each chunk labels its own pieces and lists their links to other chunks. Blocks of 4 x 4 x 4
//! chunks join those into larger pieces, and so on up to one block. An edit labels its chunks again
//! and climbs only as far as something changes.

mod chunk;
mod joiner;

use glam::IVec3;

use self::chunk::Runs;
use self::joiner::Joiner;
use super::Terrain;
use super::pattern::{DIRECTIONS, Pattern, spanned};
use crate::cell::store::{Extent, ones, points};

const GROUP: i32 = 4;

/// From a piece of one block to a piece of another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    piece: u32,
    block: u32,
    theirs: u32,
}

#[derive(Clone, Default)]
struct Block {
    /// The faces that each piece touches, low and high for x, y and z. Pieces that touch none are
    /// whole islands: they have the highest numbers, and no entry here.
    faces: Vec<u8>,
    links: Vec<Link>,
    /// The piece of the block above that each piece belongs to.
    above: Vec<u32>,
}

struct Level {
    size: IVec3,
    blocks: Vec<Block>,
    /// Those whose pieces must be found again, and those whose links must.
    stale: Pending,
    unlinked: Pending,
}

/// A set of blocks.
struct Pending {
    list: Vec<u32>,
    listed: Vec<bool>,
}

impl Pending {
    fn add(&mut self, block: usize) {
        if !std::mem::replace(&mut self.listed[block], true) {
            self.list.push(block as u32);
        }
    }

    fn take(&mut self) -> Option<usize> {
        self.list.pop().map(|block| block as usize).inspect(|&block| self.listed[block] = false)
    }
}

impl Level {
    fn new(size: IVec3) -> Self {
        let count = size.element_product() as usize;
        let all = || Pending { list: (0..count as u32).rev().collect(), listed: vec![true; count] };
        Self { size, blocks: vec![Block::default(); count], stale: all(), unlinked: all() }
    }

    #[inline]
    fn index(&self, key: IVec3) -> usize {
        ((key.y * self.size.z + key.z) * self.size.x + key.x) as usize
    }

    fn key(&self, index: usize) -> IVec3 {
        let (x, rest) = (index as i32 % self.size.x, index as i32 / self.size.x);
        IVec3::new(x, rest / self.size.z, rest % self.size.z)
    }

    /// Notes that the links into a block and out of it may have changed.
    fn unlink(&mut self, key: IVec3, linkers: &[IVec3]) {
        for linker in linkers.iter().map(|&step| key + step) {
            if (linker.cmpge(IVec3::ZERO) & linker.cmplt(self.size)).all() {
                self.unlinked.add(self.index(linker));
            }
        }
    }

    /// The blocks that make up one of the level above.
    fn group(&self, above: IVec3) -> impl Iterator<Item = IVec3> + use<> {
        points(above * GROUP, (above * GROUP + GROUP).min(self.size) - 1)
    }
}

/// What joins two neighbouring places.
#[derive(Clone, Copy)]
struct Rule {
    pattern: &'static Pattern,
    /// Moves, of each opposite pair one.
    moves: u32,
    both_ways: bool,
}

pub(in crate::cell) struct Islands {
    rule: Rule,
    /// The steps from a block to those that may have links into it, itself included.
    linkers: Vec<IVec3>,
    runs: Vec<Runs>,
    /// From the chunks up.
    levels: Vec<Level>,
    joiner: Joiner,
    links: Vec<Link>,
}

impl Islands {
    pub(super) fn new(terrain: &Terrain, pattern: &'static Pattern, both_ways: bool) -> Self {
        let (moves, extent) = (pattern.joining(), terrain.grid.extent);
        let above = |&size: &IVec3| (size != IVec3::ONE).then(|| (size - 1) / GROUP + 1);
        let mut linkers: Vec<_> =
            ones(moves.into()).flat_map(|n| spanned(-DIRECTIONS[n])).collect();
        linkers.sort_unstable_by_key(IVec3::to_array);
        linkers.dedup();
        Self {
            rule: Rule { pattern, moves, both_ways },
            linkers,
            runs: vec![Runs::default(); extent.chunk_count()],
            levels: std::iter::successors(Some(extent.chunks), above).map(Level::new).collect(),
            joiner: Joiner::default(),
            links: Vec::new(),
        }
    }

    pub(super) fn is_for(&self, pattern: &Pattern, both_ways: bool) -> bool {
        let rule = &self.rule;
        rule.both_ways == both_ways
            && (std::ptr::eq(rule.pattern, pattern) || rule.moves == pattern.joining())
    }

    /// Notes that a box of places has changed.
    pub fn touch(&mut self, [low, high]: [IVec3; 2]) {
        let level = &mut self.levels[0];
        for key in points(low / Extent::CHUNK, high / Extent::CHUNK) {
            level.stale.add(level.index(key));
            let inner = [key * Extent::CHUNK + 1, key * Extent::CHUNK + 62];
            let on_rim = (low.cmplt(inner[0]) | high.cmpgt(inner[1])).bitmask() & 0b101 != 0;
            if on_rim || self.rule.spans_layers() {
                level.unlink(key, &self.linkers);
            }
        }
    }

    #[inline]
    pub fn refresh(&mut self, terrain: &Terrain) {
        for height in 0..self.levels.len() {
            if self.levels[height].stale.list.is_empty() {
                return;
            }
            self.refresh_level(terrain, height);
        }
    }

    fn refresh_level(&mut self, terrain: &Terrain, height: usize) {
        while let Some(index) = self.levels[height].stale.take() {
            let key = self.levels[height].key(index);
            let renumbered = match height.checked_sub(1) {
                None => self.runs[index].label(
                    terrain,
                    self.rule,
                    key * Extent::CHUNK,
                    &mut self.joiner,
                ),
                Some(below) => {
                    join_group(&mut self.levels[below], key, &mut self.joiner);
                    true
                }
            };
            let level = &mut self.levels[height];
            if renumbered {
                level.unlink(key, &self.linkers);
            }
            if level.blocks[index].faces != self.joiner.faces() {
                self.joiner.faces().clone_into(&mut level.blocks[index].faces);
                self.outdate_above(height, key);
            }
        }
        while let Some(index) = self.levels[height].unlinked.take() {
            let key = self.levels[height].key(index);
            self.links.clear();
            match height.checked_sub(1) {
                None => chunk::link(
                    terrain,
                    self.rule,
                    key * Extent::CHUNK,
                    &self.runs,
                    &mut self.links,
                ),
                Some(below) => {
                    link_group(&self.levels[below], &self.levels[height], key, &mut self.links)
                }
            }
            self.links.sort_unstable();
            self.links.dedup();
            let links = &mut self.levels[height].blocks[index].links;
            if *links != self.links {
                links.clone_from(&self.links);
                self.outdate_above(height, key);
            }
        }
    }

    fn outdate_above(&mut self, height: usize, key: IVec3) {
        if let Some(above) = self.levels.get_mut(height + 1) {
            above.stale.add(above.index(key / GROUP));
        }
    }

    /// Both places must be open.
    pub fn joins(&self, from: IVec3, to: IVec3) -> bool {
        self.island(from) == self.island(to)
    }

    /// The level, block and piece at which a place's island is whole.
    fn island(&self, place: IVec3) -> (usize, IVec3, u32) {
        let mut key = place / Extent::CHUNK;
        let mut piece = self.runs[self.levels[0].index(key)].piece(place);
        for (height, level) in self.levels.iter().enumerate() {
            match level.blocks[level.index(key)].above.get(piece as usize) {
                Some(&above) => (key, piece) = (key / GROUP, above),
                None => return (height, key, piece),
            }
        }
        (self.levels.len(), key, piece)
    }
}

/// Finds the pieces of the block `above` from those of its group.
fn join_group(level: &mut Level, above: IVec3, joiner: &mut Joiner) {
    let slot = |key: IVec3| (key % GROUP).dot(IVec3::new(1, GROUP * GROUP, GROUP)) as usize;
    let mut firsts = [0; GROUP.pow(3) as usize];
    joiner.clear();
    for key in level.group(above) {
        let outer = |axis: usize| {
            u8::from(key[axis] % GROUP == 0) | u8::from(key[axis] % GROUP == GROUP - 1) << 1
        };
        let outer = outer(0) | outer(1) << 2 | outer(2) << 4;
        firsts[slot(key)] = joiner.count();
        level.blocks[level.index(key)].faces.iter().for_each(|faces| joiner.add(faces & outer));
    }
    for key in level.group(above) {
        for link in &level.blocks[level.index(key)].links {
            let other = level.key(link.block as usize);
            if other / GROUP == above {
                joiner.join(firsts[slot(key)] + link.piece, firsts[slot(other)] + link.theirs);
            }
        }
    }
    joiner.number();
    for key in level.group(above) {
        let index = level.index(key);
        let block = &mut level.blocks[index];
        joiner.pieces()[firsts[slot(key)] as usize..][..block.faces.len()]
            .clone_into(&mut block.above);
    }
}

/// Finds the links of the block `above` from those that leave its group.
fn link_group(level: &Level, upper: &Level, above: IVec3, links: &mut Vec<Link>) {
    for block in level.group(above).map(|key| &level.blocks[level.index(key)]) {
        for link in &block.links {
            let other = level.key(link.block as usize) / GROUP;
            if other != above {
                links.push(Link {
                    piece: block.above[link.piece as usize],
                    block: upper.index(other) as u32,
                    theirs: level.blocks[link.block as usize].above[link.theirs as usize],
                });
            }
        }
    }
}
