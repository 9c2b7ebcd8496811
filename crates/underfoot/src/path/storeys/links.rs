//! The moves out of a place.

use smallvec::{SmallVec, smallvec};

use super::map::{Map, Place};
use super::stride::{approach, is_fenced, steps};
use crate::cell::search::{Cost, LENGTHS, Node, price};
use crate::ground::Ground;

/// The steps in x and z. Diagonal `4 + n` lies between straight `n` and the next.
pub(super) const WAYS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Bits of `Place::known`.
const STRAIGHTS: u16 = 1;
const DIAGONALS: u16 = 2;
pub(super) const ONWARD: u16 = 4;
/// Its moves in were compared with its moves out, and are `TWO_WAY` if they are the same.
const COMPARED: u16 = 8;
const TWO_WAY: u16 = 16;
/// It and its neighbours are `TWO_WAY`, so `onward` holds for a search that runs backward too.
pub(super) const REVERSIBLE: u16 = 32;
/// The first of a bit for each leap.
pub(super) const LEAPS: u16 = 64;

const NOWHERE: Node = Node::MAX;
/// Marks a link as an index into `Map::forks`.
const FORK: Node = 1 << 31;

type Nodes = SmallVec<[Node; 4]>;

/// The two straight directions that a diagonal lies between.
#[inline]
pub(super) fn sides(diagonal: usize) -> [usize; 2] {
    [diagonal - 4, (diagonal - 3) % 4]
}

#[inline]
pub(super) fn length(direction: usize) -> Cost {
    LENGTHS[1 + direction / 4]
}

impl Place {
    /// Where a direction leads, if that is to just one place.
    #[inline]
    pub fn only(&self, direction: usize) -> Option<Node> {
        Some(self.links[direction]).filter(|&link| link < FORK)
    }
}

impl Map {
    /// Where a direction leads, lowest first. The place's links must be known.
    #[inline]
    pub fn targets(&self, node: Node, direction: usize) -> &[Node] {
        match &self.place(node).links[direction] {
            &NOWHERE => &[],
            &fork @ FORK.. => &self.forks[(fork - FORK) as usize],
            only => std::slice::from_ref(only),
        }
    }

    /// The length of a move, which is its cost on ground that costs 1.
    #[inline]
    pub fn length(&self, from: Node, direction: usize, to: Node) -> Cost {
        let rise = f64::from(self.place(to).floor.mid) - f64::from(self.place(from).floor.mid);
        if !self.rules.count_rise || rise == 0.0 {
            return length(direction);
        }
        let (rise, plan) = (rise / self.rules.frame.size.x, (1 + direction / 4) as f64);
        (((plan + rise * rise).sqrt() * LENGTHS[1] as f64) as Cost).max(length(direction))
    }

    #[inline]
    pub fn cost(&self, from: Node, direction: usize, to: Node) -> Cost {
        price(self.length(from, direction, to), self.place(to).rate)
    }

    /// Makes sure that a place's straight links are known.
    #[inline]
    pub fn link_straights(&mut self, ground: &Ground, node: Node) {
        if self.place(node).known & STRAIGHTS == 0 {
            self.find_straights(ground, node);
        }
    }

    /// Makes sure that all of a place's links are known.
    #[inline]
    pub fn link(&mut self, ground: &Ground, node: Node) {
        if self.place(node).known & DIAGONALS == 0 {
            self.find_diagonals(ground, node);
        }
    }

    /// Whether the moves into a place are just its own, all plain, taken the other way.
    pub fn is_two_way(&mut self, ground: &Ground, node: Node) -> bool {
        self.link(ground, node);
        if self.place(node).known & COMPARED == 0 {
            let Place { cell, tile, links, open, plain, .. } = *self.place(node);
            let mut returns = |direction: usize| {
                let ([x, z], back) = (WAYS[direction], direction ^ 2);
                self.column(ground, [cell.x + x, cell.z + z], tile).1.all(|next| {
                    self.link(ground, next);
                    let comes_back = self.targets(next, back).contains(&node);
                    let is_plain = self.place(next).plain >> back & 1 == 1;
                    if next == links[direction] { comes_back && is_plain } else { !comes_back }
                })
            };
            let two_way = open == plain && (0..8).all(&mut returns);
            self.places[node as usize].known |= if two_way { COMPARED | TWO_WAY } else { COMPARED };
        }
        self.place(node).known & TWO_WAY != 0
    }

    fn find_straights(&mut self, ground: &Ground, node: Node) {
        let place = &mut self.places[node as usize];
        (place.known, place.open, place.plain, place.links) = (STRAIGHTS, 0, 0, [NOWHERE; 8]);
        for direction in 0..4 {
            let targets = self.reached(ground, node, direction);
            self.set_link(node, direction, targets);
        }
    }

    fn find_diagonals(&mut self, ground: &Ground, node: Node) {
        self.link_straights(ground, node);
        self.places[node as usize].known |= DIAGONALS;
        let count = if self.rules.diagonals { 8 } else { 4 };
        for (direction, way) in WAYS.into_iter().enumerate().take(count).skip(4) {
            let mut targets = self.reached(ground, node, direction);
            if !self.rules.cut_corners {
                targets.retain(|&mut target| self.brushes_open(ground, node, direction, target));
            } else if !ground.imported.is_empty() {
                let Place { cell, floor, .. } = *self.place(node);
                let columns = self.rules.frame.columns([cell.x, cell.z], 1);
                let corner = [0, 1].map(|axis| columns[usize::from(way[axis] > 0)][axis]);
                targets.retain(|_| !is_fenced(ground, &self.rules.fit, floor.mid, corner, way));
            }
            self.set_link(node, direction, targets);
        }
    }

    /// Whether there is a step to both cells that a diagonal brushes, and on from one of them. The
    /// other may be parted from the end by its height, but by nothing else.
    fn brushes_open(&mut self, ground: &Ground, node: Node, direction: usize, end: Node) -> bool {
        let [first, second] = sides(direction);
        let mut joined = false;
        for (out, on) in [(first, second), (second, first)] {
            let mut open = false;
            for index in 0..self.targets(node, out).len() {
                let side = self.targets(node, out)[index];
                self.link_straights(ground, side);
                let leads_on = self.targets(side, on).contains(&end);
                let apart = (self.place(side).floor.mid - self.place(end).floor.mid).abs();
                open |= leads_on || apart > self.rules.fit.step;
                joined |= leads_on;
            }
            if !open {
                return false;
            }
        }
        joined
    }

    /// The places next door to whose centres the body can walk straight.
    #[inline]
    fn reached(&mut self, ground: &Ground, node: Node, direction: usize) -> Nodes {
        let (Place { cell, tile, .. }, way) = (*self.place(node), WAYS[direction]);
        let ends = [[cell.x, cell.z], [cell.x + way[0], cell.z + way[1]]];
        let (next_tile, nodes) = self.column(ground, ends[1], tile);
        let (floor, fit, frame) = (self.place(node).floor, &self.rules.fit, &self.rules.frame);
        let is_even = |tile: u32| self.tiles[tile as usize].even;
        let (floors, way) = match nodes.is_empty() || is_even(tile) && is_even(next_tile) {
            true => (smallvec![floor], way),
            false => approach(ground, fit, floor, ends.map(|end| frame.column(end))),
        };
        let to = |node: &Node| &self.place(*node).floor;
        nodes.filter(|node| floors.iter().any(|from| steps(fit, from, to(node), way))).collect()
    }

    #[inline]
    fn set_link(&mut self, node: Node, direction: usize, targets: Nodes) {
        let (link, plain) = match targets[..] {
            [] => return,
            [only] => {
                let level = self.place(only).cell.y == self.place(node).cell.y;
                (only, level && self.cost(node, direction, only) == length(direction))
            }
            _ => {
                self.forks.push(targets);
                (FORK + self.forks.len() as Node - 1, false)
            }
        };
        let place = &mut self.places[node as usize];
        place.links[direction] = link;
        place.open |= 1 << direction;
        place.plain |= u8::from(plain) << direction;
    }
}
