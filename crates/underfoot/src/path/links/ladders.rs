//! Climbs along columns of climbable blocks.

use super::derive::derived;
use crate::ground::imported::Kind;
use crate::ground::{Derived, Ground, Point, SegmentKind, UNITS, floor};
use crate::path::{Spot, Walker};
use crate::voxel::{Block, BlockType};
use crate::{Aabb, Cell};

/// A climb passes at most this many places to get off, which keeps a tall shaft's links few.
const PASSED_STOPS: usize = 8;
const SIDES: [[i64; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const CORNERS: [[i64; 2]; 4] = [[-1, -1], [1, -1], [-1, 1], [1, 1]];

/// An unbroken column of climbable blocks.
struct Ladder {
    centre: Point,
    /// Half its width, in plan units.
    half: i64,
    heights: [f32; 2],
    /// Whether it is climbed on its sides, like a wall, or within, like a rope.
    solid: bool,
}

/// A place to get on or off, and the height at which the feet cross between it and the ladder.
struct Stop {
    spot: Spot,
    level: f32,
}

fn moved(point: Point, [x, z]: [i64; 2], units: i64) -> Point {
    point + Point { x: x * units, z: z * units }
}

impl Walker<'_> {
    /// Half the width of the largest block that is looked at, in plan units.
    fn widest_half(&self) -> i64 {
        self.half_of(self.lattice.cell.max(self.ground.solids.voxels.block_size().into()))
    }

    fn half_of(&self, block: f64) -> i64 {
        floor(self.lattice.in_units(0.5 * block) + 0.5)
    }

    /// How far from the body's axis on a ladder it may step off, nearest first, in plan units.
    fn strides_off(&self, half: i64) -> [i64; 3] {
        let radius = i64::from(self.fit.radius);
        let (near, far) = (radius.min(half), radius.max(half));
        [near, far, far + 2 * self.spacing()].map(|units| units + radius + 1)
    }

    /// How far from a ladder's centre a climb may end, in plan units.
    pub(super) fn ladder_reach(&self) -> f64 {
        let half = self.widest_half();
        (half + i64::from(self.fit.radius) + self.strides_off(half)[2]) as f64
    }

    /// Adds the climbs that start in a slot.
    pub(super) fn add_climbs(&mut self, slot: u32, found: &mut Vec<Derived>) {
        let Some(extent) = self.extent(slot) else { return };
        let (area, mut ladders) = (self.column_round(extent, self.ladder_reach()), Vec::new());
        self.add_ladders(self.ground, area, &mut ladders);
        let mut sectors = Vec::new();
        self.ground.imported.touching(area, |sector| sectors.push(sector));
        sectors.sort_unstable_by_key(|sector| sector.order);
        for source in sectors.into_iter().filter_map(|sector| sector.source.as_ref()) {
            if let Kind::Baked(ground) = &source.kind {
                self.add_ladders(ground, area, &mut ladders);
            }
        }
        for ladder in &ladders {
            let (half, radius) = (ladder.half, i64::from(self.fit.radius));
            let beside = |side, units| moved(ladder.centre, side, units);
            if ladder.solid {
                for side in SIDES {
                    self.climb(slot, beside(side, half + radius + 1), ladder, found);
                }
            } else if !self.climb(slot, ladder.centre, ladder, found) && radius > half {
                // Wider than a block, it leans away from whatever the ladder hangs on.
                let mut axes =
                    SIDES.into_iter().chain(CORNERS).map(|side| beside(side, radius + 1 - half));
                axes.any(|axis| self.climb(slot, axis, ladder, found));
            }
        }
    }

    /// Adds the ladders of a ground's voxels that stand in an area.
    fn add_ladders(&self, ground: &Ground, area: Aabb, ladders: &mut Vec<Ladder>) {
        let grid = &ground.solids.voxels;
        let any = grid.palette().any(|(_, kind)| kind.is_climbable());
        let Some((first, last)) = any.then(|| grid.occupied()).flatten() else { return };
        let half = self.half_of(grid.block_size().into()).min(self.widest_half());
        let [min, max] = [area.min, area.max].map(|corner| {
            ((corner.wide() - grid.origin().wide()) / f64::from(grid.block_size()))
                .floor()
                .as_ivec3()
        });
        let solidity = |block: Block| {
            let kind = grid.block_type(block).filter(|kind| kind.is_climbable());
            kind.map(BlockType::traits).map(|traits| traits.stops_bodies())
        };
        let mut runs = Vec::new();
        for z in min.z.max(first.z)..=max.z.min(last.z) {
            for x in min.x.max(first.x)..=max.x.min(last.x) {
                grid.column_runs(x, z, &mut runs);
                for run in runs.chunk_by(|a, b| a.1 + 1 == b.0 && solidity(a.2) == solidity(b.2)) {
                    let Some(solid) = solidity(run[0].2) else { continue };
                    let cells = [run[0].0, run[run.len() - 1].1].map(|y| Cell::from([x, y, z]));
                    let (low, high) = ground.block_box(cells.into());
                    let cells = self.lattice.cells(0.5 * (low.x + high.x), 0.5 * (low.z + high.z));
                    let centre = Point::nearest(cells.map(|cells| cells * f64::from(UNITS)));
                    ladders.push(Ladder {
                        centre,
                        half,
                        heights: [low.y as f32, high.y as f32],
                        solid,
                    });
                }
            }
        }
    }

    /// Adds the climbs along one axis that start in a slot. Returns whether it has any in any slot.
    fn climb(&mut self, slot: u32, axis: Point, ladder: &Ladder, found: &mut Vec<Derived>) -> bool {
        let stops = self.stops(axis, ladder);
        let open: Vec<bool> = stops
            .windows(2)
            .map(|pair| self.is_shaft(axis, pair[0].level, pair[1].level))
            .collect();
        for (index, low) in stops.iter().enumerate() {
            let above = stops[index + 1..].iter().zip(&open[index..]).take(PASSED_STOPS + 1);
            for (high, _) in above.take_while(|(_, open)| **open) {
                let ways = [[low, high], [high, low]].into_iter();
                found.extend(ways.filter(|[from, _]| from.spot.node.slot == slot).map(
                    |[from, to]| {
                        let kind = SegmentKind::Climb { rise: to.spot.at.y - from.spot.at.y };
                        let via = [from, to].map(|stop| self.lattice.world(axis, stop.level));
                        derived(kind, &from.spot, via, &to.spot)
                    },
                ));
            }
        }
        open.contains(&true)
    }

    /// The places within a step of a ladder's heights from which the body can reach it, lowest first.
    fn stops(&mut self, axis: Point, ladder: &Ladder) -> Vec<Stop> {
        let [bottom, top] = ladder.heights;
        let (lowest, span) = (bottom - self.fit.step, top - bottom + 2.0 * self.fit.step);
        // Floors that the body fits between are more than this apart, so none is missed.
        let looks = (span / self.fit.height.max(self.lattice.cell_height)) as u32 + 1;
        let (depth, strides) = (span / looks as f32, self.strides_off(ladder.half));
        let mut stops = Vec::<Stop>::new();
        for side in [[0, 0]].into_iter().chain(SIDES) {
            for height in (1..=looks).map(|look| lowest + depth * look as f32) {
                let mut places =
                    strides.into_iter().take(if side == [0, 0] { 1 } else { strides.len() });
                let spot =
                    places.find_map(|units| self.landing(moved(axis, side, units), height, depth));
                let Some(spot) = spot else { continue };
                let beside = |stop: &&Stop| (stop.spot.at.y - spot.at.y).abs() <= 2.0 * depth;
                if !stops.iter().filter(beside).any(|stop| self.is_short_walk(&stop.spot, &spot)) {
                    let level = self.level_across(&spot, axis, spot.at.y);
                    stops.extend(level.map(|level| Stop { spot, level }));
                }
            }
        }
        stops.sort_by(|a, b| a.level.total_cmp(&b.level));
        stops
    }
}
