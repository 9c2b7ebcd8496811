//! The moves that a search for a path can leave out, and the straight runs that it can leap.
//!
//! After one move, a second is left out if another way between the same ends is cheaper, or as cheap
//! and ends with a move of lower rank. Some cheapest way into each place ends with the lowest rank
//! of all, and that move is never left out. On level ground this is jump point search (Harabor and
//! Grastien, 2011), but it needs no rule for stairs, costs or walls.

use super::links::{LEAPS, ONWARD, REVERSIBLE, WAYS};
use super::map::{Map, SIDE};
use crate::cell::search::{Cost, Node};
use crate::cell::store::ones;
use crate::ground::Ground;

/// What a leap depends on lies four cells past its end, and must lie within the next tile.
const LONGEST_LEAP: u8 = SIDE as u8 - 4;

/// A run of plain straight moves, from which it is never worth turning before the end.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(2))]
pub(super) struct Leap {
    pub end: Node,
    pub moves: u8,
    /// The directions worth taking at its end.
    pub onward: u8,
}

fn rank(direction: usize) -> usize {
    if direction < 4 { direction % 2 } else { 2 }
}

impl Map {
    /// Makes sure that a place's links and `onward` are known.
    #[inline]
    pub fn prune(&mut self, ground: &Ground, node: Node) {
        if self.place(node).known & ONWARD == 0 {
            self.find_onward(ground, node);
        }
    }

    fn find_onward(&mut self, ground: &Ground, node: Node) {
        let (mut around, mut level) = ([0; 8], self.is_two_way(ground, node));
        for (direction, open) in around.iter_mut().enumerate() {
            let Some(next) = self.place(node).only(direction) else { continue };
            level &= self.is_two_way(ground, next);
            *open = self.place(next).open;
        }
        let pattern = level.then_some((self.place(node).open, around));
        let onward = pattern.and_then(|pattern| self.patterns.get(&pattern).copied());
        let onward = onward.unwrap_or_else(|| {
            let onward = self.compare_ways(node);
            self.patterns.extend(pattern.map(|pattern| (pattern, onward)));
            onward
        });
        let place = &mut self.places[node as usize];
        place.onward = onward;
        place.known |= if level { ONWARD | REVERSIBLE } else { ONWARD };
    }

    fn compare_ways(&self, node: Node) -> [u8; 8] {
        let moves = |from: Node| {
            (0..8).filter_map(move |way| {
                self.place(from).only(way).map(|to| (way, to, self.cost(from, way, to)))
            })
        };
        let slot = |way: usize| WAYS[way][1] * 5 + WAYS[way][0];
        let pairs = || {
            moves(node).flat_map(|(first, next, so_far)| {
                moves(next).map(move |(second, end, cost)| {
                    let column = (12 + slot(first) + slot(second)) as usize;
                    ([first, second], column, end, (so_far + cost, rank(second)))
                })
            })
        };
        // The best way to one place of each column within two moves.
        let mut best: [Option<(Node, (Cost, usize))>; 25] = [None; 25];
        best[12] = Some((node, (0, 0)));
        for (way, next, cost) in moves(node) {
            best[(12 + slot(way)) as usize] = Some((next, (cost, usize::MAX)));
        }
        for (_, column, end, merit) in pairs() {
            if best[column].is_none_or(|(known, least)| known == end && merit < least) {
                best[column] = Some((end, merit));
            }
        }
        let place = self.place(node);
        let mut onward: [u8; 8] = std::array::from_fn(|way| {
            place.only(way).map_or(u8::MAX, |next| self.place(next).open)
        });
        for ([first, second], column, end, merit) in pairs() {
            if best[column].is_some_and(|(known, least)| known == end && least < merit) {
                onward[first] &= !(1 << second);
            }
        }
        onward
    }

    /// The leap from a pruned place, in a straight direction that is plain.
    #[inline]
    pub fn leap(&mut self, ground: &Ground, node: Node, direction: usize) -> Leap {
        if self.place(node).known & LEAPS << direction == 0 {
            self.find_leap(ground, node, direction);
        }
        self.place(node).leaps[direction]
    }

    fn find_leap(&mut self, ground: &Ground, node: Node, direction: usize) {
        let (ahead, mut leap) = (1 << direction, Leap { end: node, moves: 0, onward: 0 });
        loop {
            let from = self.place(leap.end);
            let (end, onward) = (from.links[direction], from.onward[direction]);
            leap = Leap { end, moves: leap.moves + 1, onward };
            if onward != ahead || leap.moves == LONGEST_LEAP {
                break;
            }
            self.prune(ground, end);
            if self.place(end).known & REVERSIBLE == 0 {
                break;
            }
        }
        let place = &mut self.places[node as usize];
        (place.leaps[direction], place.known) = (leap, place.known | LEAPS << direction);
    }
}

/// The directions in a set of them.
#[inline]
pub(super) fn directions(set: u8) -> impl Iterator<Item = usize> {
    ones(set.into())
}
