//! Long routes: chooses the blocks of tiles that the search over regions then keeps to.
//!
//! A block's costs depend only on its floors, the body and the walk's costs, so an edit outdates
//! just the blocks round it, and no answer depends on which were cached.

mod fence;
mod survey;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::fence::Fence;
use self::fence::Post;
use self::survey::Surveyor;
use super::corridor::Step;
use super::frontier::{Marks, Queue};
use super::{Spot, Walker};
use crate::ground::blocks::{BLOCK_SHIFT, Block, BlockKey, Stop, mix};
use crate::ground::regions::{NONE, Side};
use crate::ground::{Fit, Point};

/// A search turns to blocks once it has taken this many steps toward a goal this many tiles away,
/// or at once for a goal three times as far.
const STEPS_BEFORE_BLOCKS: u64 = 384;
const FAR_TILES: f64 = 20.0;
/// Stops are off the best line, so the way over them is a little long. So is the estimate, to match.
const WEIGHT: f32 = 1.06;
/// The search over regions heads for the stop that is this many blocks further on.
const LOOK_AHEAD: usize = 1;
/// It overrates the cost from there on by this much, so as not to look back.
const EAGERNESS: f32 = 1.1;
/// In place of the cost of a stop of the first block.
const UNMEASURED: f32 = -2.0;
/// A search that has opened more blocks than this lets go of them before the next.
const MOST_OPENED: usize = 1 << 14;

fn block_of(walker: &Walker, slot: u32) -> BlockKey {
    walker.lattice.tile_of(walker.slot(slot).origin).map(|at| at >> BLOCK_SHIFT)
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
    start: Spot,
    goal: Spot,
    goal_block: BlockKey,
    frontier: Frontier,
}

#[derive(Default)]
struct Frontier {
    visits: Vec<Visit>,
    /// The lowest cost yet of each stop, or minus one once it is closed.
    best: Marks<f32>,
    queue: Queue,
}

impl Frontier {
    /// `first` is that of the visit's block, and `rest` the distance from its stop to the goal.
    #[inline]
    fn push(&mut self, visit: Visit, first: usize, rest: impl FnOnce() -> f32) {
        let mark = first + visit.stop as usize;
        if visit.cost < self.best.get(mark).unwrap_or(f32::INFINITY) {
            self.best.set(mark, visit.cost);
            self.queue.push(visit.cost + WEIGHT * rest(), self.visits.len());
            self.visits.push(visit);
        }
    }
}

impl Coarse {
    /// Whether blocks know all the ways that a body has. They know nothing of drops and jumps.
    pub fn serves(walker: &Walker) -> bool {
        walker.ground.sheet_key(walker.fit).is_none() && !walker.derives_links()
    }

    /// After how many steps a search should turn to blocks, if ever.
    pub(super) fn takes_over(walker: &Walker, start: &Spot, goal: &Spot) -> Option<u64> {
        let tiles = start.point.distance(goal.point) / f64::from(walker.lattice.tile_units());
        (tiles >= FAR_TILES && Self::serves(walker)).then_some(if tiles < 3.0 * FAR_TILES {
            STEPS_BEFORE_BLOCKS
        } else {
            0
        })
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
        (self.start, self.goal, self.goal_block) =
            (*start, *goal, block_of(walker, goal.node.slot));
        self.frontier.visits.clear();
        self.frontier.best.clear();
        self.frontier.queue.clear();
        let opened = self.open(walker, block_of(walker, start.node.slot));
        // Most stops never come up, so the walk to each is measured only when it does.
        for (index, stop) in (0..).zip(&self.opened[opened as usize].block.stops) {
            let least = start.point.distance(stop.point) as f32
                + WEIGHT * stop.point.distance(goal.point) as f32;
            self.frontier.queue.push(least, self.frontier.visits.len());
            self.frontier.visits.push(Visit {
                opened,
                stop: index,
                cost: UNMEASURED,
                parent: NONE,
            });
        }
    }

    fn open(&mut self, walker: &mut Walker, key: BlockKey) -> u32 {
        *self.indices.entry(key).or_insert_with(|| {
            let first = self.opened.last().map_or(0, |last| last.first + last.block.stops.len());
            self.opened.push(Opened { key, block: self.surveyor.block(walker, key), first });
            self.opened.len() as u32 - 1
        })
    }

    /// Leaves one block by one stop.
    pub(super) fn step(&mut self, walker: &mut Walker) -> Step {
        let (index, visit) = loop {
            let Some(index) = self.frontier.queue.pop() else { return Step::Exhausted };
            let visit = self.frontier.visits[index];
            if visit.stop == NONE {
                return Step::Found(0, index);
            }
            let Opened { ref block, first, .. } = self.opened[visit.opened as usize];
            if visit.cost == UNMEASURED {
                let spot = walker.spot_at(&block.stops[visit.stop as usize]);
                let cost = self.surveyor.walk(walker, &self.start, &spot);
                self.frontier.push(Visit { cost, ..visit }, first, || {
                    spot.point.distance(self.goal.point) as f32
                });
                continue;
            }
            let mark = first + visit.stop as usize;
            if self.frontier.best.get(mark) == Some(visit.cost) {
                self.frontier.best.set(mark, -1.0);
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
        let Opened { key, ref block, first } = self.opened[entry.opened as usize];
        let costs = &block.costs[entry.stop as usize * block.stops.len()..];
        let goal = (self.goal.point - walker.lattice.tile_origin(key.map(|at| at << BLOCK_SHIFT)))
            .real()
            .as_vec2();
        for ((index, place), cost) in (0..).zip(&block.places).zip(costs) {
            // Going straight back through a gate gains nothing, but one link may end where another starts.
            if index != entry.stop || index >= block.side_starts[4] {
                let visit = Visit { stop: index, cost: entry.cost + cost, ..entry };
                self.frontier.push(visit, first, || place.distance(goal));
            }
        }
        if key == self.goal_block {
            let from = walker.spot_at(&block.stops[entry.stop as usize]);
            let cost = entry.cost + self.surveyor.walk(walker, &from, &self.goal);
            if cost.is_finite() {
                self.frontier.queue.push(cost, self.frontier.visits.len());
                self.frontier.visits.push(Visit { stop: NONE, cost, ..entry });
            }
        }
    }

    /// The blocks on the way to a visit of the goal, from the last, each with the stop to head for.
    pub(super) fn posts(&self, last: usize, origin: Point) -> impl Iterator<Item = Post> {
        let (total, mut ahead) =
            (self.frontier.visits[last].cost, [self.frontier.visits[last]; LOOK_AHEAD + 1]);
        let visits = std::iter::successors(self.frontier.visits.get(last), |visit| {
            self.frontier.visits.get(visit.parent as usize)
        });
        visits.map(move |&visit| {
            ahead.rotate_left(1);
            ahead[LOOK_AHEAD] = visit;
            let stop =
                self.opened[ahead[0].opened as usize].block.stops.get(ahead[0].stop as usize);
            let at = (stop.map_or(self.goal.point, |stop| stop.point) - origin).real().as_vec2();
            Post {
                block: self.opened[visit.opened as usize].key,
                aim: Some((at, EAGERNESS * (ahead[0].cost - total))),
            }
        })
    }
}
