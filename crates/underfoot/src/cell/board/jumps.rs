//! A flat board as a graph whose steps jump over level ground to where a path may turn.
//!
//! This is jump point search (Harabor and Grastien). A jump goes diagonally and then straight. It
//! stops past the corner of an obstacle, and beside any cost or fence, where single moves take
//! over. The jumps from a point, its fan, are scanned once and kept.

use glam::{IVec2, IVec3};
use rustc_hash::FxHashMap;

use super::pattern::{DIRECTIONS, straight_direction};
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
    /// The jumps after so many belong to no fan, and make way for the next.
    kept: usize,
}

impl Jumps {
    pub fn clear(&mut self) {
        self.fans.clear();
        self.jumps.clear();
        self.kept = 0;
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

    /// Whether diagonal moves and then straight ones lead to a goal over clear ground. That is so
    /// wherever a fan passes over one.
    #[inline(never)]
    fn sees(&self, at: IVec2, &Cross { goal, low, high }: &Cross) -> bool {
        let (diagonal, step) = ((goal - at).abs().min_element(), (goal - at).signum());
        let turn = at + step * diagonal;
        at != goal
            && (turn.cmpge(low) & turn.cmple(high)).all()
            && (0..diagonal).all(|n| self.terrain.is_clear_square(at + step * n, step))
    }

    /// Finds or scans the fan of a node that has come by a single move or an unscanned jump.
    #[inline(never)]
    fn fan(&mut self, node: Node, at: IVec2, via: Via) -> (usize, usize) {
        let jump = via.checked_sub(UNSCANNED).map(|index| index as usize);
        let direction = jump.map_or(via as u8, |index| self.known.jumps[index].direction);
        let fan = match self.known.fans.get(&(node, direction)) {
            Some(&fan) => fan,
            None => {
                let first = self.known.kept;
                self.known.jumps.truncate(first);
                let keep = first < MOST_JUMPS && usize::from(direction) < DIRECTIONS.len();
                self.scan(node, at, direction, keep);
                if !keep {
                    return (first, self.known.jumps.len());
                }
                let fan = FAN + (first * 128 + self.known.jumps.len() - first) as Via;
                self.known.kept = self.known.jumps.len();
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
        let mut scan = Scan { terrain: self.terrain, jumps: &mut self.known.jumps, keep };
        for direction in ones(self.steps.level_moves(node, entered.into()).into()) {
            match plan_of(DIRECTIONS[direction]) {
                IVec2 { x, y: 0 } => scan.straight(at, IVec2::new(x, 0), 0),
                IVec2 { x: 0, y } => scan.straight(at, IVec2::new(0, y), 0),
                step => scan.diagonal(at, step, direction as u8),
            }
        }
    }
}

struct Scan<'a> {
    terrain: &'a Terrain,
    jumps: &'a mut Vec<Jump>,
    keep: bool,
}

impl Scan<'_> {
    #[inline(always)]
    fn add(&mut self, end: IVec2, straight: i32, diagonal: u8, direction: u8) {
        let unscanned = self.keep && !self.terrain.is_rough(end);
        let via = if unscanned { UNSCANNED + self.jumps.len() as Via } else { direction.into() };
        let (end, straight) = ([end.x as u16, end.y as u16], straight as u16);
        self.jumps.push(Jump { end, via, straight, diagonal, direction });
    }

    #[inline(always)]
    fn straight(&mut self, at: IVec2, step: IVec2, diagonal: u8) {
        if let Some(length) = self.terrain.run(at, step) {
            self.add(at + step * length, length, diagonal, straight_direction(step));
        }
    }

    /// Its first move must be legal.
    #[inline(always)]
    fn diagonal(&mut self, mut at: IVec2, step: IVec2, direction: u8) {
        for diagonal in 1.. {
            at += step;
            if at.x % PAUSE == 0 || self.terrain.is_rough(at) {
                return self.add(at, 0, diagonal, direction);
            }
            self.straight(at, step.with_y(0), diagonal);
            self.straight(at, IVec2::new(0, step.y | 1), diagonal);
            if !self.terrain.is_clear_square(at, step) {
                return;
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
        let reach = if via == FROM_NOWHERE { i32::MAX } else { PAUSE };
        for cross in &self.crosses[..self.goal_count] {
            if (cross.goal - at).abs().min_element() <= reach && self.sees(at, cross) {
                let cost = Neighbours::Eight.distance(place_of(cross.goal - at));
                visit(self.step_to(cross.goal, cost, FROM_NOWHERE));
            }
        }
        let (first, end) = if via >= FAN { unpack(via) } else { self.fan(node, at, via) };
        for jump in &self.known.jumps[first..end] {
            let cost =
                Cost::from(jump.straight) * LENGTHS[1] + Cost::from(jump.diagonal) * LENGTHS[2];
            visit(self.step_to(IVec2::new(jump.end[0].into(), jump.end[1].into()), cost, jump.via));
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
