//! A flat board as a graph whose steps jump over level ground to where a path may turn.
//!
//! This is jump point search (Harabor and Grastien). A jump goes diagonally and then straight. It
//! stops past the corner of an obstacle, and beside any cost or fence, where single moves take
//! over. The jumps from a point, its fan, are scanned once and kept.

use glam::{IVec2, IVec3};
use rustc_hash::FxHashMap;

use super::pattern::DIRECTIONS;
use super::scan::{STRAIGHTS, place_of, plan_of};
use super::{StepGraph, Terrain};
use crate::cell::moves::Neighbours;
use crate::cell::search::{Cost, FROM_NOWHERE, Graph, LENGTHS, MOST_STEERED_FOR, Node, Step, Via};
use crate::cell::store::{cell_of, coords, ones};
use crate::geom::Cell;

/// A diagonal pauses at each multiple of this in x, so that it goes on only if it is promising.
const PAUSE: i32 = 16;
const MOST_BYTES: usize = 64 << 20;

// A `Via` is one of three things. Below `UNSCANNED` it is the direction that was taken.
/// Plus the index of a jump whose end has no fan yet.
const UNSCANNED: Via = 256;
/// Plus 128 times the index of a fan's first jump, plus their number.
const FAN: Via = 1 << 30;
/// Fans past this are scanned each time, for a `Via` cannot name them.
const MOST_JUMPS: usize = 1 << 23;

#[derive(Clone, Copy)]
struct Jump {
    end: [u16; 2],
    via: Via,
    straight: u16,
    diagonal: u8,
    direction: u8,
}

/// The fans that have been scanned, which hold for as long as the board is unchanged.
#[derive(Default)]
pub(in crate::cell) struct Jumps {
    /// By node and the direction in which it was entered.
    fans: FxHashMap<(Node, u8), Via>,
    jumps: Vec<Jump>,
}

impl Jumps {
    pub fn clear(&mut self) {
        self.fans.clear();
        self.jumps.clear();
    }

    pub fn bytes(&self) -> usize {
        self.fans.len() * 16 + size_of_val(&self.jumps[..])
    }

    /// Call it between searches only, for they point into the fans.
    pub fn trim(&mut self) {
        if self.bytes() > MOST_BYTES {
            self.clear();
        }
    }
}

/// A goal, and the ends of the clear row and column through it.
#[derive(Clone, Copy, Default)]
struct Cross {
    goal: IVec2,
    low: IVec2,
    high: IVec2,
}

pub(in crate::cell) struct JumpGraph<'a> {
    steps: StepGraph<'a, false>,
    terrain: &'a Terrain,
    known: &'a mut Jumps,
    crosses: [Cross; MOST_STEERED_FOR],
    goal_count: usize,
}

impl<'a> JumpGraph<'a> {
    /// The board must suit jumps, and the goals be no more than [`MOST_STEERED_FOR`].
    pub fn new(steps: StepGraph<'a, false>, known: &'a mut Jumps, goals: &[Cell]) -> Self {
        let (terrain, mut crosses) = (steps.terrain, [Cross::default(); MOST_STEERED_FOR]);
        let places = goals.iter().filter_map(|&goal| terrain.stand(goal)).map(plan_of);
        let mut goal_count = 0;
        for goal in places.filter(|&goal| terrain.is_clear(goal)) {
            let [back, left, right, front] = STRAIGHTS.map(|step| terrain.clear_run(goal, step));
            let (low, high) = (goal - IVec2::new(left, back), goal + IVec2::new(right, front));
            crosses[goal_count] = Cross { goal, low, high };
            goal_count += 1;
        }
        Self { steps, terrain, known, crosses, goal_count }
    }

    #[inline(always)]
    fn step_to(&self, at: IVec2, cost: Cost, via: Via) -> Step {
        let (place, terrain) = (place_of(at), self.terrain);
        Step {
            node: terrain.numbering.index(place) as Node,
            cell: terrain.grid.cell_of(place),
            cost,
            via,
        }
    }

    /// Whether at most `reach` diagonal moves and then straight ones lead to a goal over clear
    /// ground. That is so wherever a fan passes over one.
    #[inline(always)]
    fn sees(&self, at: IVec2, Cross { goal, low, high }: Cross, reach: i32) -> bool {
        let diagonal = (goal - at).abs().min_element();
        diagonal <= reach && {
            let step = (goal - at).signum();
            let turn = at + step * diagonal;
            (turn.cmpge(low) & turn.cmple(high)).all()
                && (0..diagonal).all(|n| self.terrain.is_clear_square(at + step * n, step))
        }
    }

    /// Finds or scans the fan of a node that has come by a single move or an unscanned jump.
    #[inline(never)]
    fn fan(&mut self, node: Node, at: IVec2, via: Via) -> (usize, usize) {
        let jump = via.checked_sub(UNSCANNED).map(|index| index as usize);
        let direction = jump.map_or(via as u8, |index| self.known.jumps[index].direction);
        let fan = match self.known.fans.get(&(node, direction)) {
            Some(&fan) => fan,
            None => {
                let first = self.known.jumps.len();
                let keep = first < MOST_JUMPS && usize::from(direction) < DIRECTIONS.len();
                self.scan(node, at, direction, keep);
                if !keep {
                    return (first, self.known.jumps.len());
                }
                let fan = FAN + (first * 128 + self.known.jumps.len() - first) as Via;
                self.known.fans.insert((node, direction), fan);
                fan
            }
        };
        if let Some(index) = jump {
            self.known.jumps[index].via = fan;
        }
        unpack(fan)
    }

    fn scan(&mut self, node: Node, at: IVec2, entered: u8, keep: bool) {
        let (terrain, jumps) = (self.terrain, &mut self.known.jumps);
        let mut add = |end: IVec2, straight: i32, diagonal: u8, direction: usize| {
            let unscanned = keep && !terrain.is_rough(end);
            jumps.push(Jump {
                end: [end.x as u16, end.y as u16],
                via: if unscanned { UNSCANNED + jumps.len() as Via } else { direction as Via },
                straight: straight as u16,
                diagonal,
                direction: direction as u8,
            });
        };
        for direction in ones(self.steps.level_moves(node, entered.into()).into()) {
            let step = plan_of(DIRECTIONS[direction]);
            if step.x == 0 || step.y == 0 {
                terrain
                    .run(at, step)
                    .inspect(|&length| add(at + step * length, length, 0, direction));
                continue;
            }
            let straights = [step.with_y(0), step.with_x(0)];
            let directions = straights
                .map(|step| DIRECTIONS.iter().take_while(|&&it| it != place_of(step)).count());
            let mut at = at;
            for diagonal in 1.. {
                at += step;
                if at.x % PAUSE == 0 || terrain.is_rough(at) {
                    add(at, 0, diagonal, direction);
                    break;
                }
                for (step, direction) in straights.into_iter().zip(directions) {
                    terrain
                        .run(at, step)
                        .inspect(|&length| add(at + step * length, length, diagonal, direction));
                }
                if !terrain.is_clear_square(at, step) {
                    break;
                }
            }
        }
    }
}

#[inline(always)]
fn unpack(fan: Via) -> (usize, usize) {
    let first = (fan - FAN) as usize / 128;
    (first, first + fan as usize % 128)
}

impl Graph for JumpGraph<'_> {
    fn node(&mut self, cell: Cell) -> Option<Node> {
        self.steps.node(cell)
    }

    #[inline]
    fn cell(&self, node: Node) -> Cell {
        self.steps.cell(node)
    }

    #[inline(always)]
    fn successors(&mut self, node: Node, via: Via, mut visit: impl FnMut(Step)) {
        let at = plan_of(self.terrain.numbering.flat_place(node as usize));
        if via < UNSCANNED && self.terrain.is_rough(at) {
            return self.steps.successors(node, via, visit);
        }
        let starts = (DIRECTIONS.len() as Via..UNSCANNED).contains(&via);
        for &cross in &self.crosses[..self.goal_count] {
            if self.sees(at, cross, if starts { i32::MAX } else { PAUSE }) && at != cross.goal {
                let cost = Neighbours::Eight.distance(place_of(cross.goal - at));
                visit(self.step_to(cross.goal, cost, FROM_NOWHERE));
            }
        }
        let kept = self.known.jumps.len();
        let (first, end) = if via >= FAN { unpack(via) } else { self.fan(node, at, via) };
        for jump in &self.known.jumps[first..end] {
            let cost =
                Cost::from(jump.straight) * LENGTHS[1] + Cost::from(jump.diagonal) * LENGTHS[2];
            visit(self.step_to(IVec2::new(jump.end[0].into(), jump.end[1].into()), cost, jump.via));
        }
        if starts || kept >= MOST_JUMPS {
            self.known.jumps.truncate(kept);
        }
    }

    fn predecessors(&mut self, node: Node, via: Via, visit: impl FnMut(Step)) {
        self.steps.predecessors(node, via, visit);
    }

    #[inline(always)]
    fn neighbours(&self) -> Neighbours {
        Neighbours::Eight
    }

    fn may_reach(&mut self, from: Cell, to: Cell) -> bool {
        self.steps.may_reach(from, to)
    }

    fn trace(&self, from: Cell, to: Cell, cells: &mut Vec<Cell>) {
        let (from, whole) = (coords(from), coords(to) - coords(from));
        let (reach, sign) = (whole.abs(), whole.signum());
        let along = |n: i32| cell_of(from + reach.min(IVec3::new(n, 0, n)) * sign);
        cells.extend((1..reach.max_element() + 1).map(along));
    }
}
