//! Which moves the cells around a place allow, and which of those a search need not try.
//!
//! A set of moves has a bit for each of [`DIRECTIONS`]. A set of cells has a bit for each of the
//! 3 x 3 x 3 around the place, by x, then z, then y.

use std::array;
use std::sync::OnceLock;

use glam::{IVec2, IVec3};

use crate::cell::moves::Neighbours;
use crate::cell::search::{Cost, LENGTHS, Via};
use crate::cell::store::{ones, points};

/// Longer moves come later, so of equally good ones a search tries them first.
pub(super) const DIRECTIONS: [IVec3; 26] = {
    let (mut directions, mut count, mut n) = ([IVec3::ZERO; 26], 0, 27);
    while count < 26 {
        let (x, z, y) = (n % 3 - 1, n / 3 % 3 - 1, n / 9 % 3 - 1);
        if x * x + y * y + z * z == n / 27 {
            directions[count] = IVec3::new(x, y, z);
            count += 1;
        }
        n += 1;
    }
    directions
};

/// The index among [`DIRECTIONS`] of a step along X or Z.
#[inline(always)]
pub(super) fn straight_direction(step: IVec2) -> u8 {
    ((5 + step.x + 3 * step.y) / 2) as u8
}

pub(super) const ALL_CELLS: u32 = (1 << 27) - 1;
/// A set of cells that is never met.
const NEVER: u32 = u32::MAX;

#[inline(always)]
pub(super) fn cell_bit(step: IVec3) -> u32 {
    1 << ((step.y + 1) * 9 + (step.z + 1) * 3 + step.x + 1)
}

/// The box that a move spans, as steps from its start.
pub(super) fn spanned(step: IVec3) -> impl Iterator<Item = IVec3> + Clone {
    points(step.min(IVec3::ZERO), step.max(IVec3::ZERO))
}

pub(super) struct Pattern {
    pub neighbours: Neighbours,
    pub cut_corners: bool,
    pub moves: u32,
    pub lengths: [Cost; 26],
    /// The cells that each move needs open.
    brushed: [u32; 26],
    /// For a move in and a move on, the cells of a way round that is shorter, or as short with its
    /// longer move first. Some cheapest path takes the way round wherever it is open and level in
    /// cost. The last row is for a start, which was not entered.
    detours: [[u32; 26]; 27],
    /// The two tests worked out for all of one layer's cells. In flight, for all cells open.
    legal: Vec<u32>,
    needless: Vec<u32>,
}

impl Pattern {
    pub fn of(neighbours: Neighbours, cut_corners: bool) -> &'static Self {
        static PATTERNS: [[OnceLock<Box<Pattern>>; 2]; 4] =
            [const { [const { OnceLock::new() }; 2] }; 4];
        let cut = cut_corners && matches!(neighbours, Neighbours::Eight | Neighbours::Fly);
        PATTERNS[neighbours as usize][usize::from(cut)]
            .get_or_init(|| Self::new(neighbours, cut).into())
    }

    fn new(neighbours: Neighbours, cut_corners: bool) -> Self {
        let allowed = |step: IVec3| match neighbours {
            _ if step == IVec3::ZERO || step.abs().max_element() > 1 => false,
            Neighbours::Four => step.y == 0 && step.length_squared() == 1,
            Neighbours::Eight => step.y == 0,
            Neighbours::Hex => step.y == 0 && step.x != step.z,
            Neighbours::Fly => true,
        };
        let brushed = |from: IVec3, step: IVec3| match cut_corners || neighbours == Neighbours::Hex
        {
            true => cell_bit(from) | cell_bit(from + step),
            false => spanned(step).fold(0, |cells, step| cells | cell_bit(from + step)),
        };
        let detour = |entered: IVec3, onward: IVec3| {
            let (whole, first) = (entered + onward, (entered + onward).signum());
            match neighbours {
                _ if whole == IVec3::ZERO || allowed(whole) => brushed(-entered, whole),
                Neighbours::Eight | Neighbours::Fly if first != entered => {
                    brushed(-entered, first) | brushed(first - entered, whole - first)
                }
                _ => NEVER,
            }
        };
        let mut pattern = Self {
            neighbours,
            cut_corners,
            moves: (0..26).filter(|&n| allowed(DIRECTIONS[n])).fold(0, |moves, n| moves | 1 << n),
            lengths: DIRECTIONS.map(|step| match neighbours {
                Neighbours::Hex => LENGTHS[1],
                _ => LENGTHS[step.length_squared() as usize],
            }),
            brushed: DIRECTIONS
                .map(|step| if allowed(step) { brushed(IVec3::ZERO, step) } else { NEVER }),
            detours: array::from_fn(|via| {
                DIRECTIONS
                    .map(|onward| DIRECTIONS.get(via).map_or(NEVER, |&via| detour(via, onward)))
            }),
            legal: Vec::new(),
            needless: Vec::new(),
        };
        if neighbours == Neighbours::Fly {
            pattern.needless = pattern.detours.iter().map(|row| met(row, ALL_CELLS)).collect();
            return pattern;
        }
        pattern.legal = (0..512).map(|square| met(&pattern.brushed, square << 9)).collect();
        pattern.needless = vec![0; 27 * 512];
        for via in ones(pattern.moves.into()) {
            for square in 0..512 {
                pattern.needless[via * 512 + square] =
                    met(&pattern.detours[via], (square as u32) << 9);
            }
        }
        pattern
    }

    /// The moves worth making from a place that was entered by `via`. `level` is those of the
    /// `open` cells that cost the same as the place itself.
    #[inline(always)]
    pub fn onward<const FLYING: bool>(&self, via: Via, open: u32, level: u32) -> u32 {
        let via = (via as usize).min(26);
        if !FLYING {
            self.legal[open as usize >> 9] & !self.needless[via * 512 + (level as usize >> 9)]
        } else if level == ALL_CELLS {
            self.moves & !self.needless[via]
        } else {
            met(&self.brushed, open) & !met(&self.detours[via], level)
        }
    }

    /// The moves that join all that the pattern joins, and of each opposite pair only one.
    pub fn joining(&self) -> u32 {
        let joins = |&n: &usize| {
            let step = DIRECTIONS[n];
            let needed = self.cut_corners || self.lengths[n] == LENGTHS[1];
            needed && [step.y, step.z, step.x] > [0; 3]
        };
        ones(self.moves.into()).filter(joins).fold(0, |moves, n| moves | 1 << n)
    }
}

/// The moves all of whose `needs` are among `cells`.
#[inline]
fn met(needs: &[u32; 26], cells: u32) -> u32 {
    const BITS: [u32; 26] = {
        let (mut bits, mut n) = ([0; 26], 0);
        while n < 26 {
            bits[n] = 1 << n;
            n += 1;
        }
        bits
    };
    needs
        .iter()
        .zip(BITS)
        .fold(0, |moves, (need, bit)| moves | if need & !cells == 0 { bit } else { 0 })
}
