//! A board of level cost as a graph whose steps jump between the places where a path may turn.
//!
//! This is jump point search (Harabor and Grastien), scanning a word of cells at a time. Each step
//! goes diagonally and then straight. The steps from a point are scanned once and kept.

use glam::{IVec2, IVec3};
use rustc_hash::FxHashMap;

use super::{Bitmap, Terrain};
use crate::cell::moves::Neighbours;
use crate::cell::search::{Cost, FROM_NOWHERE, Graph, LENGTHS, Node, Step};
use crate::cell::store::{cell_of, coords};
use crate::geom::Cell;

/// Diagonal `4 + n` is the sum of straights `n` and `n + 1`.
const HEADINGS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];
/// A diagonal pauses at each multiple of this in x, so that it goes on only if it is promising.
const PAUSE: i32 = 16;
const MOST_BYTES: usize = 64 << 20;
const START: Node = 0;
const GOAL: Node = 1;
const UNSCANNED: u32 = u32::MAX;

type Place = [u16; 2];

#[derive(Clone, Copy)]
struct Jump {
    node: Node,
    place: Place,
    straight: u16,
    diagonal: u8,
    heading: u8,
}

/// The jumps on from one point in one heading, and a box around the places that they pass.
#[derive(Clone, Copy)]
struct Fan {
    first: u32,
    end: u32,
    low: Place,
    high: Place,
}

/// The points that scans have found, which hold for as long as the open places do.
#[derive(Default)]
pub(in crate::cell) struct Jumps {
    nodes: FxHashMap<Place, Node>,
    places: Vec<Place>,
    /// By node and heading.
    fan_indices: Vec<[u32; 8]>,
    fans: Vec<Fan>,
    jumps: Vec<Jump>,
}

impl Jumps {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.places.clear();
        self.fan_indices.clear();
        self.fans.clear();
        self.jumps.clear();
    }

    pub fn bytes(&self) -> usize {
        self.places.len() * 48 + size_of_val(&self.fans[..]) + size_of_val(&self.jumps[..])
    }

    /// Call it between searches only, for it changes the numbers of nodes.
    pub fn trim(&mut self) {
        if self.bytes() > MOST_BYTES {
            self.clear();
        }
    }

    fn add_node(&mut self, place: Place) -> Node {
        self.places.push(place);
        self.fan_indices.push([UNSCANNED; 8]);
        self.places.len() as Node - 1
    }
}

pub(in crate::cell) struct JumpGraph<'a> {
    terrain: &'a Terrain,
    known: &'a mut Jumps,
    goal: IVec2,
}

#[inline(always)]
fn plan(place: Place) -> IVec2 {
    IVec2::new(place[0].into(), place[1].into())
}

#[inline(always)]
fn packed(at: IVec2) -> Place {
    [at.x as u16, at.y as u16]
}

impl<'a> JumpGraph<'a> {
    /// The graph between two places where the unit can stand.
    pub fn new(terrain: &'a Terrain, known: &'a mut Jumps, from: IVec3, to: IVec3) -> Self {
        let ends = [from, to].map(|place| IVec2::new(place.x, place.z));
        while known.places.len() < 2 {
            known.add_node([0; 2]);
        }
        known.places[..2].copy_from_slice(&ends.map(packed));
        Self { terrain, known, goal: ends[1] }
    }

    #[inline(always)]
    fn cell_at(&self, at: IVec2) -> Cell {
        self.terrain.grid.cell_of(IVec3::new(at.x, 0, at.y))
    }

    #[inline(always)]
    fn is_open(&self, at: IVec2) -> bool {
        self.terrain.open.get(self.terrain.numbering.index(IVec3::new(at.x, 0, at.y)))
    }

    #[inline(always)]
    fn allows_diagonal(&self, at: IVec2, step: IVec2) -> bool {
        self.is_open(at + step)
            & self.is_open(at + step.with_x(0))
            & self.is_open(at + step.with_y(0))
    }

    /// The bitmap whose rows run along a straight heading, the place's bit, and a row's length.
    #[inline(always)]
    fn lane(&self, at: IVec2, heading: usize) -> (&'a Bitmap, usize, usize) {
        let Terrain { open, numbering, columns, column_numbering, .. } = self.terrain;
        match heading % 2 {
            0 => (open, numbering.index(IVec3::new(at.x, 0, at.y)), numbering.row),
            _ => (columns, column_numbering.index(IVec3::new(at.y, 0, at.x)), column_numbering.row),
        }
    }

    /// How far it is to the first place that is blocked or has just passed a corner, and whether
    /// it is the latter.
    #[inline(always)]
    fn run(&self, at: IVec2, heading: usize) -> (usize, bool) {
        const STRIDE: usize = Bitmap::WINDOW - 1;
        let (bitmap, index, row) = self.lane(at, heading);
        let mut gone = 0;
        loop {
            let first = if heading < 2 { index + gone } else { index - gone - STRIDE };
            let [left, open, right] = [first - row, first, first + row].map(|at| bitmap.window(at));
            if heading < 2 {
                let stops =
                    (!open | left & !(left << 1) | right & !(right << 1)) >> 1 << (64 - STRIDE);
                if stops != 0 {
                    let ahead = stops.trailing_zeros() as usize + STRIDE - 63;
                    return (gone + ahead, open >> ahead & 1 != 0);
                }
            } else {
                let stops = (!open | left & !(left >> 1) | right & !(right >> 1)) << (64 - STRIDE);
                if stops != 0 {
                    let ahead = stops.leading_zeros() as usize + 1;
                    return (gone + ahead, open >> (STRIDE - ahead) & 1 != 0);
                }
            }
            gone += STRIDE;
        }
    }

    /// Whether the goal can be reached by going diagonally and then straight.
    fn sees_goal(&self, mut at: IVec2) -> bool {
        let step = (self.goal - at).signum();
        while at.x != self.goal.x && at.y != self.goal.y {
            if !self.allows_diagonal(at, step) {
                return false;
            }
            at += step;
        }
        let (bitmap, first, _) = self.lane(at.min(self.goal), (at.x == self.goal.x).into());
        let length = (self.goal - at).abs().max_element() as usize;
        (0..length).step_by(64).all(|gone| {
            bitmap.word(first + gone).trailing_ones() as usize >= (length - gone).min(64)
        })
    }

    #[inline(never)]
    fn scan(&mut self, at: IVec2, via: u8) -> Fan {
        let first = self.known.jumps.len() as u32;
        let mut bounds = [at; 2];
        match usize::from(via) {
            heading @ 0..4 => {
                self.scan_straight(at, heading, 0, &mut bounds);
                for (side, diagonal) in
                    [((heading + 1) % 4, heading), ((heading + 3) % 4, (heading + 3) % 4)]
                {
                    let beside = at + HEADINGS[side];
                    if self.is_open(beside) && !self.is_open(beside - HEADINGS[heading]) {
                        self.scan_straight(at, side, 0, &mut bounds);
                        self.scan_diagonal(at, diagonal, &mut bounds);
                    }
                }
            }
            heading @ 4..8 => {
                self.scan_straight(at, heading % 4, 0, &mut bounds);
                self.scan_straight(at, (heading + 1) % 4, 0, &mut bounds);
                self.scan_diagonal(at, heading % 4, &mut bounds);
            }
            _ => (0..4).for_each(|heading| {
                self.scan_straight(at, heading, 0, &mut bounds);
                self.scan_diagonal(at, heading, &mut bounds);
            }),
        }
        let [low, high] = bounds.map(packed);
        Fan { first, end: self.known.jumps.len() as u32, low, high }
    }

    #[inline(always)]
    fn scan_straight(&mut self, at: IVec2, heading: usize, diagonal: u8, bounds: &mut [IVec2; 2]) {
        let (length, turns) = self.run(at, heading);
        let end = at + HEADINGS[heading] * (length - usize::from(!turns)) as i32;
        *bounds = [bounds[0].min(end), bounds[1].max(end)];
        if turns {
            self.add_jump(end, length as u16, diagonal, heading);
        }
    }

    fn scan_diagonal(&mut self, mut at: IVec2, first: usize, bounds: &mut [IVec2; 2]) {
        let step = HEADINGS[4 + first];
        for diagonal in 1.. {
            if !self.allows_diagonal(at, step) {
                return;
            }
            at += step;
            if at.x % PAUSE == 0 {
                *bounds = [bounds[0].min(at), bounds[1].max(at)];
                return self.add_jump(at, 0, diagonal, 4 + first);
            }
            self.scan_straight(at, first, diagonal, bounds);
            self.scan_straight(at, (first + 1) % 4, diagonal, bounds);
        }
    }

    fn add_jump(&mut self, at: IVec2, straight: u16, diagonal: u8, heading: usize) {
        let (place, next) = (packed(at), self.known.places.len() as Node);
        let node = *self.known.nodes.entry(place).or_insert(next);
        if node == next {
            self.known.add_node(place);
        }
        self.known.jumps.push(Jump { node, place, straight, diagonal, heading: heading as u8 });
    }
}

impl Graph for JumpGraph<'_> {
    fn node(&mut self, cell: Cell) -> Option<Node> {
        [START, GOAL].into_iter().find(|&node| self.cell(node) == cell)
    }

    #[inline]
    fn cell(&self, node: Node) -> Cell {
        self.cell_at(plan(self.known.places[node as usize]))
    }

    #[inline(always)]
    fn successors(&mut self, node: Node, via: u8, mut visit: impl FnMut(Step)) {
        let at = |graph: &Self| plan(graph.known.places[node as usize]);
        let index = self.known.fan_indices[node as usize].get(usize::from(via)).copied();
        let fan = match index {
            None if self.sees_goal(at(self)) => {
                Fan { first: 0, end: 0, low: [0; 2], high: [u16::MAX; 2] }
            }
            None => self.scan(at(self), FROM_NOWHERE),
            Some(UNSCANNED) => {
                let fan = self.scan(at(self), via);
                self.known.fan_indices[node as usize][usize::from(via)] =
                    self.known.fans.len() as u32;
                self.known.fans.push(fan);
                fan
            }
            Some(index) => self.known.fans[index as usize],
        };
        if (self.goal.cmpge(plan(fan.low)) & self.goal.cmple(plan(fan.high))).all()
            && self.sees_goal(at(self))
        {
            let step = self.goal - at(self);
            let cost = Neighbours::Eight.distance(IVec3::new(step.x, 0, step.y));
            visit(Step { node: GOAL, cell: self.cell_at(self.goal), cost, via: 0 });
        } else {
            for jump in &self.known.jumps[fan.first as usize..fan.end as usize] {
                let cost =
                    Cost::from(jump.straight) * LENGTHS[1] + Cost::from(jump.diagonal) * LENGTHS[2];
                visit(Step {
                    node: jump.node,
                    cell: self.cell_at(plan(jump.place)),
                    cost,
                    via: jump.heading,
                });
            }
        }
        if index.is_none() && fan.end > fan.first {
            self.known.jumps.truncate(fan.first as usize);
        }
    }

    fn predecessors(&mut self, _: Node, _: u8, _: impl FnMut(Step)) {
        unreachable!("jumps are scanned from the start only");
    }

    fn neighbours(&self) -> Neighbours {
        Neighbours::Eight
    }

    fn trace(&self, from: Cell, to: Cell, cells: &mut Vec<Cell>) {
        let (from, whole) = (coords(from), coords(to) - coords(from));
        let (reach, sign) = (whole.abs(), whole.signum());
        cells.extend(
            (1..reach.max_element() + 1).map(|n| cell_of(from + reach.min(IVec3::splat(n)) * sign)),
        );
    }
}
