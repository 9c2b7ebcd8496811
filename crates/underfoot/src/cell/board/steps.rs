//! A board as a graph whose steps are single moves. It serves every rule.

use glam::IVec3;

use super::pattern::{DIRECTIONS, Pattern, cell_bit};
use super::{Bitmap, Islands, Terrain};
use crate::cell::Moves;
use crate::cell::moves::{Footprint, Marks, Neighbours};
use crate::cell::search::{FROM_NOWHERE, Graph, Node, Step, Via, price};
use crate::cell::store::{SIDE, cell_of, column, coords, ones};
use crate::geom::Cell;

const MIDDLE: u32 = 1 << 13;

pub(in crate::cell) struct StepGraph<'a, const FLYING: bool> {
    pub(super) terrain: &'a Terrain,
    pattern: &'static Pattern,
    marks: Marks<'a>,
    islands: Option<&'a Islands>,
    offsets: [i32; 26],
    has_costs: bool,
    has_fences: bool,
}

impl<'a, const FLYING: bool> StepGraph<'a, FLYING> {
    /// `marks` must have been laid on the board.
    pub fn new(
        terrain: &'a Terrain,
        moves: &Moves,
        marks: Marks<'a>,
        islands: Option<&'a Islands>,
    ) -> Self {
        let grid = &terrain.grid;
        Self {
            terrain,
            pattern: terrain.pattern(moves),
            marks,
            islands,
            offsets: DIRECTIONS.map(|step| terrain.numbering.offset(step) as i32),
            has_costs: !terrain.dear.is_unused() && (grid.has_costs() || !marks.is_empty()),
            has_fences: !terrain.fenced.is_unused()
                && (grid.has_walls() || grid.has_closed_exits()),
        }
    }

    /// The moves worth making from a place with no cost or fence around it.
    pub(super) fn level_moves(&self, node: Node, via: Via) -> u32 {
        let open = self.around(&self.terrain.open, node as usize);
        self.pattern.onward::<FLYING>(via, open, open)
    }

    /// The cost of entering a place where the unit fits.
    #[inline]
    fn rate(&self, place: IVec3) -> f32 {
        let Terrain { grid, footprint, .. } = self.terrain;
        let own = self.marks.under(grid.cell_of(place)).cost;
        if *footprint == Footprint::ONE {
            return own.max(grid.cost_at(place));
        }
        let plan = footprint.steps().take_while(|step| step.y == footprint.low.y);
        plan.map(|step| grid.cost_at(place + step)).fold(own, f32::max)
    }

    /// The cost of a dear place, and those of the `dear` cells around it that cost the same.
    #[inline]
    fn level_with(&self, place: IVec3, dear: u32) -> (f32, u32) {
        let Terrain { grid, footprint, .. } = self.terrain;
        if !self.marks.is_empty() {
            return (self.rate(place), 0);
        }
        let mid_chunk = |at: i32| (1..SIDE as i32 - 1).contains(&(at & 63));
        if *footprint == Footprint::ONE && mid_chunk(place.x) && mid_chunk(place.z) {
            let costs = grid.costs.get(grid.extent.chunk(place.with_y(0)));
            let around = &costs[column(place) - SIDE - 1..][..2 * SIDE + 3];
            let same = |n: usize| u32::from(around[n / 3 * SIDE + n % 3] == around[SIDE + 1]) << n;
            return (around[SIDE + 1], dear & in_each_layer((0..9).map(same).sum()));
        }
        let rate = self.rate(place);
        let same = |&&step: &&IVec3| dear & cell_bit(step) != 0 && self.rate(place + step) == rate;
        (rate, DIRECTIONS.iter().filter(same).fold(MIDDLE, |level, &step| level | cell_bit(step)))
    }

    #[inline(always)]
    fn around(&self, bitmap: &Bitmap, index: usize) -> u32 {
        let numbering = &self.terrain.numbering;
        let square = |index| bitmap.square(numbering, index);
        match FLYING {
            true => {
                square(index - numbering.layer)
                    | square(index) << 9
                    | square(index + numbering.layer) << 18
            }
            false => square(index) << 9,
        }
    }

    #[inline(always)]
    fn expand<const BACKWARD: bool>(&self, node: Node, via: Via, mut visit: impl FnMut(Step)) {
        let (terrain, index) = (self.terrain, node as usize);
        let place = terrain.numbering.place(index);
        let open = self.around(&terrain.open, index);
        let (mut dear, mut level, mut rate) = (0, open, 1.0);
        if self.has_costs {
            let plan = &terrain.plan_numbering;
            dear = open & in_each_layer(terrain.dear.square(plan, plan.index(place.with_y(0))));
            level = open & !dear;
            if dear & MIDDLE != 0 {
                (rate, level) = self.level_with(place, dear);
            }
        }
        let moves = match self.has_fences && self.around(&terrain.fenced, index) != 0 {
            true => self.past_fences(
                place,
                self.pattern.onward::<FLYING>(FROM_NOWHERE, open, open),
                BACKWARD,
            ),
            false => self.pattern.onward::<FLYING>(via, open, level),
        };
        let cell = coords(terrain.grid.cell_of(place));
        for direction in ones(moves.into()) {
            let (step, mut cost) = (DIRECTIONS[direction], self.pattern.lengths[direction]);
            if dear != 0 {
                cost = match cell_bit(step) {
                    bit if BACKWARD || level & bit != 0 => price(cost, rate),
                    bit if dear & bit != 0 => price(cost, self.rate(place + step)),
                    _ => cost,
                };
            }
            let node = node.wrapping_add_signed(self.offsets[direction]);
            visit(Step { node, cell: cell_of(cell + step), cost, via: direction as Via });
        }
    }

    #[inline(never)]
    fn past_fences(&self, place: IVec3, moves: u32, backward: bool) -> u32 {
        let passes = |&direction: &usize| match DIRECTIONS[direction] {
            step if backward => self.terrain.lets_pass(self.pattern, place + step, -step),
            step => self.terrain.lets_pass(self.pattern, place, step),
        };
        ones(moves.into()).filter(passes).fold(0, |moves, direction| moves | 1 << direction)
    }
}

#[inline(always)]
fn in_each_layer(square: u32) -> u32 {
    square | square << 9 | square << 18
}

impl<const FLYING: bool> Graph for StepGraph<'_, FLYING> {
    const RACES: bool = FLYING;

    fn node(&mut self, cell: Cell) -> Option<Node> {
        self.terrain.stand(cell).map(|place| self.terrain.numbering.index(place) as Node)
    }

    #[inline]
    fn cell(&self, node: Node) -> Cell {
        self.terrain.grid.cell_of(self.terrain.numbering.place(node as usize))
    }

    #[inline(always)]
    fn successors(&mut self, node: Node, via: Via, visit: impl FnMut(Step)) {
        self.expand::<false>(node, via, visit);
    }

    #[inline(always)]
    fn predecessors(&mut self, node: Node, via: Via, visit: impl FnMut(Step)) {
        self.expand::<true>(node, via, visit);
    }

    #[inline(always)]
    fn neighbours(&self) -> Neighbours {
        if FLYING { Neighbours::Fly } else { self.pattern.neighbours }
    }

    fn may_reach(&mut self, from: Cell, to: Cell) -> bool {
        let [from, to] = [from, to].map(|cell| coords(cell) - self.terrain.grid.extent.min);
        self.islands.is_none_or(|islands| islands.joins(from, to))
    }
}
