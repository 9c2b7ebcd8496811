//! Finds a block's stops, and measures the walks between them with the search over regions.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Post, block_of};
use crate::ground::blocks::{BLOCK_SHIFT, Block, BlockKey, Stop, mix};
use crate::ground::regions::Side;
use crate::ground::{Point, TileKey};
use crate::path::corridor::{Corridor, Step};
use crate::path::funnel::{Corner, Funnel};
use crate::path::targets::{Target, Targets};
use crate::path::{Node, Spot, Walker};
use crate::{Aabb, Vec3};

const WIDTH: i32 = 1 << BLOCK_SHIFT;

#[derive(Default)]
pub(super) struct Surveyor {
    corridor: Corridor,
    targets: Targets,
    funnel: Funnel,
    corners: Vec<Corner>,
}

impl Walker<'_> {
    /// A stop of a block that this version of the ground has. Its height is not filled in.
    pub(super) fn spot_at(&mut self, stop: &Stop) -> Spot {
        let slot = self.slot_of(stop.tile).expect("a stop's tile is part of its block's digest");
        Spot { node: Node { slot, region: stop.region }, point: stop.point, at: Vec3::ZERO }
    }

    /// A digest of what the walk pays for each kind of ground.
    pub(super) fn costs_digest(&self) -> u64 {
        let defaults = self.ground.areas.iter().map(|info| (info.area, Some(info.cost)));
        let costs = defaults.chain(self.walk.costs.iter().copied());
        costs.fold(0, |digest, (area, cost)| {
            mix(mix(digest, area.index()), cost.unwrap_or(f32::INFINITY).to_bits())
        })
    }

    /// Of the gates on one side of a tile that join the same two islands, adds the widest.
    fn add_gates(&mut self, tile: TileKey, side: Side, stops: &mut Vec<Stop>) {
        let Some(slot) = self.slot_of(tile) else { return };
        let mut gates = Vec::new();
        for index in 0..self.slot(slot).regions.border.side(side).len() {
            let node = Node { slot, region: self.slot(slot).regions.gate_region(side, index) };
            self.open_gates(node);
            let mut portals = self.portals(node).iter();
            let Some(portal) = portals
                .find(|it| it.across.region().is_none() && it.across.gate() == (side, index))
            else {
                continue;
            };
            let ([a, b], next) = (self.ends(node, portal), self.across(node, portal.across));
            if self.rate(node).is_finite() && self.rate(next).is_finite() {
                let (islands, point) = (
                    [node, next].map(|node| self.region(node).island),
                    Point { x: (a.x + b.x) >> 1, z: (a.z + b.z) >> 1 },
                );
                gates.push((
                    islands,
                    Reverse((b - a).dot(b - a)),
                    index,
                    Stop { tile, region: node.region, point },
                ));
            }
        }
        gates.sort_unstable_by_key(|&(islands, width, index, _)| (islands, width, index));
        gates.dedup_by_key(|(islands, ..)| *islands);
        gates.sort_unstable_by_key(|&(_, _, index, _)| index);
        stops.extend(gates.into_iter().map(|(.., stop)| stop));
    }

    /// The ends of the placed links that the body may take, in a block.
    fn link_stops(&mut self, key: BlockKey) -> Vec<Stop> {
        let (first, mut stops) = (key.map(|at| at << BLOCK_SHIFT), Vec::new());
        let corner = |by: i32, y: f32| {
            self.lattice.world(self.lattice.tile_origin(first.map(|at| at + by)), y)
        };
        let sideways = Vec3::new(1.0, 0.0, 1.0) * 2.0 * (self.walk.body.radius() + 0.25);
        let around = Aabb::new(corner(0, f32::MIN) - sideways, corner(WIDTH, f32::MAX) + sideways);
        if !self.ground.links.any_enabled() || self.ground.links.ending_in(around).is_empty() {
            return stops;
        }
        for tile in (0..WIDTH * WIDTH).map(|at| [first[0] + at % WIDTH, first[1] + at / WIDTH]) {
            let ends = self.slot_of(tile).map_or(Vec::new(), |slot| self.placed_ends(slot));
            for stop in
                ends.into_iter().map(|end| Stop { tile, region: end.node.region, point: end.point })
            {
                if !stops.contains(&stop) {
                    stops.push(stop);
                }
            }
        }
        stops
    }
}

impl Surveyor {
    /// A block from the cache, or made now.
    pub fn block(&mut self, walker: &mut Walker, key: BlockKey) -> Arc<Block> {
        let (ground, ends) = (walker.ground, walker.link_stops(key));
        let numbers =
            ends.iter().flat_map(|end| [end.point.x as u64, end.point.z as u64, end.region.into()]);
        let digest =
            numbers.fold(mix(ground.block_digest(key, walker.fit), walker.costs_digest()), mix);
        ground.budget.blocks.get(digest).unwrap_or_else(|| {
            let block = Arc::new(self.measure(walker, key, ends));
            ground.budget.blocks.keep(digest, &block, ground.budget.limit / 4);
            block
        })
    }

    fn measure(&mut self, walker: &mut Walker, key: BlockKey, ends: Vec<Stop>) -> Block {
        let (mut stops, mut side_starts, [x, z]) =
            (Vec::new(), [0; 5], key.map(|at| at << BLOCK_SHIFT));
        for side in Side::ALL {
            let across = (side as i32 & 1) * (WIDTH - 1);
            for along in 0..WIDTH {
                let tile = if side < Side::South {
                    [x + across, z + along]
                } else {
                    [x + along, z + across]
                };
                walker.add_gates(tile, side, &mut stops);
            }
            side_starts[side as usize + 1] = stops.len() as u32;
        }
        stops.extend(ends);
        let spots: Vec<_> = stops.iter().map(|stop| walker.spot_at(stop)).collect();
        let count = spots.len();
        let mut costs = vec![f32::INFINITY; count * count];
        // The first stop of each set that is joined within the block stands for the set, so that
        // few searches fail.
        let mut firsts = Vec::<usize>::new();
        for new in 0..count {
            costs[new * count + new] = 0.0;
            let leads =
                firsts.iter().map(|&first| (first, self.walk(walker, &spots[new], &spots[first])));
            let Some((first, cost)) = leads.into_iter().find(|(_, cost)| cost.is_finite()) else {
                firsts.push(new);
                continue;
            };
            for old in first..new {
                if costs[first * count + old].is_finite() {
                    let cost = if old == first {
                        cost
                    } else {
                        self.walk(walker, &spots[new], &spots[old])
                    };
                    (costs[new * count + old], costs[old * count + new]) = (cost, cost);
                }
            }
        }
        let corner = walker.lattice.tile_origin([x, z]);
        let places = stops.iter().map(|stop| (stop.point - corner).real().as_vec2()).collect();
        Block { stops, side_starts, places, costs }
    }

    /// The cost in plan units of the walk between two spots within their block. Infinite for none.
    pub fn walk(&mut self, walker: &mut Walker, from: &Spot, to: &Spot) -> f32 {
        if walker.straight(from.node, from.point, to.node, to.point) == Some([1.0; 2]) {
            return from.point.distance(to.point) as f32;
        }
        self.targets.list.clear();
        self.targets.list.push(Target { spot: *to, goal: 0, discount: 0.0 });
        self.targets.index(walker, from.point, None);
        self.corridor.on_foot = true;
        self.corridor.fence.set([Post { block: block_of(walker, from.node.slot), aim: None }]);
        self.corridor.begin(walker, from, &self.targets, false);
        let (_, Step::Found(_, last)) =
            self.corridor.advance(walker, from, &self.targets, u64::MAX - 1)
        else {
            return f32::INFINITY;
        };
        self.corridor.trace(walker, last, &mut self.funnel.crossings);
        self.funnel.pull(walker, from, to, &mut self.corners);
        self.corners
            .windows(2)
            .map(|pair| pair[0].point.distance(pair[1].point) as f32 * pair[1].rate)
            .sum()
    }
}
