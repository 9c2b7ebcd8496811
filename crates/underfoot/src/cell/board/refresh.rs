//! Drawing a board from its grid, and again where the grid has changed.

use std::sync::Arc;

use glam::IVec3;

use super::bitmap::{Bitmap, Numbering, transpose};
use super::{Board, Terrain};
use crate::cell::CellGrid;
use crate::cell::moves::Footprint;
use crate::cell::store::{BLOCKED, FLAGS, SIDE, WALLS, column, ones, points};

impl Board {
    pub(super) fn new(grid: &CellGrid, footprint: Footprint) -> Self {
        let size = grid.extent.size;
        let numbering = Numbering::new(size);
        let column_numbering = Numbering::new(IVec3::new(size.z, 1, size.x));
        let flat_squares = size.y == 1 && grid.hex_style().is_none();
        let mut terrain = Terrain {
            grid: grid.clone(),
            footprint,
            numbering,
            open: Bitmap::clear(&numbering),
            dear_columns: Bitmap::default(),
            open_columns: if flat_squares {
                Bitmap::clear(&column_numbering)
            } else {
                Bitmap::default()
            },
            column_numbering,
            dear: Bitmap::default(),
            plan_numbering: Numbering::new(size.with_y(1)),
            fenced: Bitmap::default(),
        };
        terrain.grid.family = Arc::default();
        terrain.draw_open([IVec3::ZERO, size - 1]);
        if grid.has_costs() || !terrain.fenced.is_unused() {
            terrain.draw_dear([IVec3::ZERO, size - 1]);
        }
        Self {
            terrain,
            jumps: Default::default(),
            islands: Vec::new(),
            flipped: Default::default(),
        }
    }

    /// Catches up with another version of its grid.
    #[inline]
    pub(super) fn follow(&mut self, grid: &CellGrid) {
        if !self.terrain.grid.shares_all(grid) {
            self.redraw(grid);
        }
    }

    fn redraw(&mut self, grid: &CellGrid) {
        let Self { terrain, jumps, islands, .. } = self;
        let before = terrain.grid.take_cells_of(grid);
        let (footprint, last) = (terrain.footprint, grid.extent.size - 1);
        let under = |[low, high]: [IVec3; 2], margin: i32| {
            [low - footprint.high - margin, high - footprint.low + margin]
                .map(|at| at.clamp(IVec3::ZERO, last))
        };
        for layer in [BLOCKED].into_iter().chain(WALLS..FLAGS) {
            grid.flag_differences(&before, layer, |cells| {
                // A wall also stops diagonal moves between the cells around it.
                let places = under(cells, (layer != BLOCKED).into());
                terrain.draw_open(places);
                if layer != BLOCKED {
                    terrain.draw_dear(places);
                }
                islands.iter_mut().for_each(|islands| islands.touch(places));
                jumps.clear();
            });
        }
        grid.cost_differences(&before, |cells| {
            terrain.draw_dear(under(cells, 0));
            jumps.clear();
        });
    }
}

impl Terrain {
    fn draw_open(&mut self, places: [IVec3; 2]) {
        let has_fences = self.grid.has_walls() || self.grid.has_closed_exits();
        for (chunk, [low, high]) in self.grid.extent.parts(places) {
            let corner = self.grid.extent.corner(chunk);
            for first in (low.z..=high.z).map(|z| corner.with_z(z)) {
                let blocked = |at: IVec3| {
                    let cell = self.grid.cell_of(at);
                    self.grid.row_bits(cell.x, cell.y, cell.z)
                };
                let mut open = !self.spread(first, blocked);
                let fenced =
                    if has_fences { self.spread(first, |at| self.fence_owners(at)) } else { 0 };
                if self.footprint != Footprint::ONE {
                    for x in ones(open & fenced) {
                        open ^= u64::from(self.straddles_wall(first + IVec3::X * x as i32)) << x;
                    }
                }
                let index = self.numbering.index(first);
                self.open.set_word(&self.numbering, index, open);
                self.fenced.set_word(&self.numbering, index, fenced);
            }
            if self.has_columns() {
                let rows = self.transposed(&self.open, corner);
                rows.for_each(|(index, word)| {
                    self.open_columns.set_word(&self.column_numbering, index, word)
                });
            }
        }
    }

    fn draw_dear(&mut self, places: [IVec3; 2]) {
        let extent = self.grid.extent;
        let dear = |grid: &CellGrid, at: IVec3| {
            let costs = extent.holds(at).then(|| grid.costs.stored(extent.chunk(at))).flatten();
            let row = costs.map_or(&[][..], |costs| &costs[column(at)..][..SIDE]);
            row.iter().rfold(0, |bits, &cost| bits << 1 | u64::from(cost > 1.0))
        };
        for (chunk, [low, high]) in extent.parts(places.map(|place| place.with_y(0))) {
            let corner = extent.corner(chunk);
            for first in (low.z..=high.z).map(|z| corner.with_z(z)) {
                let index = self.plan_numbering.index(first);
                let mut word = self.spread(first, |at| dear(&self.grid, at.with_y(0)));
                if self.has_columns() && !self.fenced.is_unused() {
                    word |= self.fenced.word(index);
                }
                self.dear.set_word(&self.plan_numbering, index, word);
            }
            if self.has_columns() && !self.dear.is_unused() {
                let rows = self.transposed(&self.dear, corner);
                rows.for_each(|(index, word)| {
                    self.dear_columns.set_word(&self.column_numbering, index, word)
                });
            }
        }
    }

    /// The columns of one chunk of a flat grid, each with its index.
    fn transposed(
        &self,
        bitmap: &Bitmap,
        corner: IVec3,
    ) -> impl Iterator<Item = (usize, u64)> + use<> {
        let (mut bits, size) = ([0; SIDE], self.grid.extent.size);
        for (row, z) in bits.iter_mut().zip(corner.z..size.z) {
            *row = bitmap.word(self.numbering.index(corner.with_z(z)));
        }
        transpose(&mut bits);
        let indices = (self.column_index(corner)..).step_by(self.column_numbering.row);
        indices.zip(bits).take((size.x - corner.x) as usize)
    }

    fn fence_owners(&self, first: IVec3) -> u64 {
        if !self.grid.extent.holds(first) {
            return 0;
        }
        let rows =
            self.grid.flags[WALLS..].iter().map(|layer| layer.get(self.grid.extent.chunk(first)));
        rows.fold(0, |owners, rows| owners | rows[first.z as usize % SIDE])
    }

    /// Of the 64 places from `first`, those where the unit covers a cell that `word` flags. `word`
    /// is asked for whole words of chunks, which may be outside the grid.
    #[inline]
    fn spread(&self, first: IVec3, word: impl Fn(IVec3) -> u64) -> u64 {
        if self.footprint == Footprint::ONE {
            return word(first);
        }
        let (low, high, mut flagged) = (self.footprint.low, self.footprint.high, 0);
        for row in points(low.with_x(0), high.with_x(0)) {
            let [left, middle, right] =
                [-64, 0, 64].map(|x| u128::from(word(first + row.with_x(x))));
            for x in (low.x..=high.x).filter(|&x| self.footprint.covers(row.with_x(x))) {
                let both = if x < 0 { left | middle << 64 } else { middle | right << 64 };
                flagged |= (both >> (x & 63)) as u64;
            }
        }
        flagged
    }
}
