//! Long routes: chooses the blocks of tiles that the search over regions then keeps to.
//!
//! A block's costs depend only on its floors, the body and the walk's costs, so an edit outdates
//! just the blocks round it, and no answer depends on which were cached.

mod survey;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::survey::Surveyor;
use super::corridor::Step;
use super::frontier::{Marks, Queue};
use super::{Spot, Walker};
use crate::ground::Fit;
use crate::ground::blocks::{BLOCK_SHIFT, Block, BlockKey, Stop, mix};
use crate::ground::regions::{NONE, Side};

/// A search turns to blocks once it has taken this many steps toward a goal this many tiles away.
pub(super) const STEPS_BEFORE_BLOCKS: u64 = 1024;
const FAR_TILES: f64 = 20.0;
/// Stops are off the best line, so the way over them is a little long. So is the estimate, to match.
const WEIGHT: f32 = 1.03;
/// A search that has opened more blocks than this lets go of them before the next.
const MOST_OPENED: usize = 1 << 14;

fn block_of(walker: &Walker, slot: u32) -> BlockKey {
    walker.lattice.tile_of(walker.slot(slot).origin).map(|at| at >> BLOCK_SHIFT)
}

/// The blocks that a search keeps to. With none it goes anywhere.
#[derive(Default)]
pub(super) struct Fence {
    /// Sorted.
    blocks: Vec<BlockKey>,
    slots: Marks<bool>,
}

impl Fence {
    pub fn set(&mut self, blocks: impl IntoIterator<Item = BlockKey>) {
        self.blocks.clear();
        self.blocks.extend(blocks);
        self.blocks.sort_unstable();
        self.slots.clear();
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        !self.blocks.is_empty()
    }

    pub fn holds(&mut self, walker: &Walker, slot: u32) -> bool {
        self.slots.get(slot as usize).unwrap_or_else(|| {
            let inside = self.blocks.binary_search(&block_of(walker, slot)).is_ok();
            self.slots.set(slot as usize, inside);
            inside
        })
    }
}

struct Opened {
    key: BlockKey,
    block: Arc<Block>,
    /// Where its stops start in `best`.
    first: usize,
}

/// A stop, reached over its own block.
#[derive(Clone, Copy)]
struct Visit {
    opened: u32,
    /// [`NONE`] for the goal.
    stop: u32,
    cost: f32,
    parent: u32,
}

#[derive(Default)]
pub(crate) struct Coarse {
    /// The ground, the body, and a digest of the costs and flags that `opened` holds for.
    version: (u64, Fit, u64),
    opened: Vec<Opened>,
    indices: FxHashMap<BlockKey, u32>,
    surveyor: Surveyor,
    goal: Spot,
    visits: Vec<Visit>,
    /// The lowest cost yet of each stop, or minus one once it is closed.
    best: Marks<f32>,
    queue: Queue,
}

impl Coarse {
    /// Whether blocks know all the ways that a body has. They know nothing of drops and jumps.
    pub fn serves(walker: &Walker) -> bool {
        walker.ground.sheet_key(walker.fit).is_none() && !walker.derives_links()
    }

    pub(super) fn suits(walker: &Walker, start: &Spot, goal: &Spot) -> bool {
        start.point.distance(goal.point) >= FAR_TILES * f64::from(walker.lattice.tile_units())
            && Self::serves(walker)
    }

    /// Puts a block in the cache.
    pub fn prepare(&mut self, walker: &mut Walker, key: BlockKey) {
        self.surveyor.block(walker, key);
    }

    pub(super) fn begin(&mut self, walker: &mut Walker, start: &Spot, goal: &Spot) {
        let version =
            (walker.ground.serial, walker.fit, mix(walker.costs_digest(), walker.link_flags()));
        if std::mem::replace(&mut self.version, version) != version
            || self.opened.len() > MOST_OPENED
        {
            self.opened.clear();
            self.indices.clear();
        }
        self.goal = *goal;
        self.visits.clear();
        self.best.clear();
        self.queue.clear();
        let opened = self.open(walker, block_of(walker, start.node.slot));
        let block = self.opened[opened as usize].block.clone();
        for (index, stop) in (0..).zip(&block.stops) {
            let spot = walker.spot_at(stop);
            let cost = self.surveyor.walk(walker, start, &spot);
            self.push(Visit { opened, stop: index, cost, parent: NONE }, stop);
        }
    }

    fn open(&mut self, walker: &mut Walker, key: BlockKey) -> u32 {
        *self.indices.entry(key).or_insert_with(|| {
            let first = self.opened.last().map_or(0, |last| last.first + last.block.stops.len());
            self.opened.push(Opened { key, block: self.surveyor.block(walker, key), first });
            self.opened.len() as u32 - 1
        })
    }

    #[inline]
    fn push(&mut self, visit: Visit, stop: &Stop) {
        let mark = self.opened[visit.opened as usize].first + visit.stop as usize;
        if visit.cost < self.best.get(mark).unwrap_or(f32::INFINITY) {
            self.best.set(mark, visit.cost);
            self.queue.push(
                visit.cost + WEIGHT * stop.point.distance(self.goal.point) as f32,
                self.visits.len(),
            );
            self.visits.push(visit);
        }
    }

    /// Leaves one block by one stop.
    pub(super) fn step(&mut self, walker: &mut Walker) -> Step {
        let (index, visit) = loop {
            let Some(index) = self.queue.pop() else { return Step::Exhausted };
            let visit = self.visits[index];
            if visit.stop == NONE {
                return Step::Found(0, index);
            }
            let mark = self.opened[visit.opened as usize].first + visit.stop as usize;
            if self.best.get(mark) == Some(visit.cost) {
                self.best.set(mark, -1.0);
                break (index as u32, visit);
            }
        };
        let Opened { key, ref block, .. } = self.opened[visit.opened as usize];
        if let Some(side) =
            Side::ALL.into_iter().find(|&side| visit.stop < block.side_starts[side as usize + 1])
        {
            let nth = visit.stop - block.side_starts[side as usize];
            let opened = self.open(walker, [0, 1].map(|axis| key[axis] + side.offset()[axis]));
            let stop =
                self.opened[opened as usize].block.side_starts[side.opposite() as usize] + nth;
            self.cross(walker, Visit { opened, stop, parent: index, ..visit });
            return Step::Going;
        }
        let from = walker.spot_at(&block.stops[visit.stop as usize]);
        for leap in walker.leaps_from(from.node) {
            let leap = *walker.leap(leap);
            if leap.from.point == from.point {
                let opened = self.open(walker, block_of(walker, leap.to.node.slot));
                let block = &self.opened[opened as usize].block;
                let mut ends = (0..).zip(&block.stops).skip(block.side_starts[4] as usize);
                let is_end =
                    |stop: &Stop| (stop.point, stop.region) == (leap.to.point, leap.to.node.region);
                if let Some((stop, _)) = ends.find(|(_, stop)| is_end(stop)) {
                    self.cross(
                        walker,
                        Visit { opened, stop, cost: visit.cost + leap.units, parent: index },
                    );
                }
            }
        }
        Step::Going
    }

    /// Goes on over a block from the stop at which it was entered.
    fn cross(&mut self, walker: &mut Walker, entry: Visit) {
        let Opened { key, ref block, .. } = self.opened[entry.opened as usize];
        let (block, count) = (block.clone(), block.stops.len());
        let costs = &block.costs[entry.stop as usize * count..][..count];
        for ((index, stop), cost) in (0..).zip(&block.stops).zip(costs) {
            // Going straight back through a gate gains nothing, but one link may end where another starts.
            if index != entry.stop || index >= block.side_starts[4] {
                self.push(Visit { stop: index, cost: entry.cost + cost, ..entry }, stop);
            }
        }
        if key == block_of(walker, self.goal.node.slot) {
            let from = walker.spot_at(&block.stops[entry.stop as usize]);
            let cost = entry.cost + self.surveyor.walk(walker, &from, &self.goal);
            if cost.is_finite() {
                self.queue.push(cost, self.visits.len());
                self.visits.push(Visit { stop: NONE, cost, ..entry });
            }
        }
    }

    /// The blocks on the way to a visit.
    pub(super) fn blocks_to(&self, last: usize) -> impl Iterator<Item = BlockKey> {
        let visits = std::iter::successors(self.visits.get(last), |visit| {
            self.visits.get(visit.parent as usize)
        });
        visits.map(|visit| self.opened[visit.opened as usize].key)
    }
}
