//! A map as one storey of a cell grid.

use smallvec::SmallVec;

use super::prices::Price;
use super::solids::Stuff;
use crate::Body;
use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::map::{Map, MapCell, Rect};

/// How units stand, step and see on a map's [cell grid](Map::cell_grid). All is in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Footing {
    height: f32,
    step: f32,
    eye: f32,
    highest: f32,
}

impl Footing {
    /// Units with a body's height and step, whose eyes are half way up.
    pub fn new(body: &Body) -> Self {
        let height = body.height();
        Self { height, step: body.max_step(), eye: height / 2.0, highest: f32::INFINITY }
    }

    /// Puts their eyes at this height above the floor.
    pub fn eye(self, height: f32) -> Self {
        Self { eye: height, ..self }
    }

    /// Leaves out floors above this y: the tops of walls, or the storey over the one that is wanted.
    pub fn up_to(self, y: f32) -> Self {
        Self { highest: y, ..self }
    }

    /// The highest floor of a cell that has headroom.
    fn floor<T: MapCell>(&self, map: &Map<T>, cell: [i32; 2]) -> Option<Floor> {
        let slack = map.tiling().level_height() / 1024.0;
        let mut column: SmallVec<[Stuff; 8]> = SmallVec::new();
        column.extend(Stuff::floor(map, cell).map(|(_, floor)| floor));
        for instance in map.column(cell) {
            column.push(Stuff::body(instance));
            column.extend(Stuff::paint(instance));
        }
        let solid = column.iter().filter(|stuff| stuff.traits.stops_bodies());
        let has_room = |y: f32| {
            let mut heights = solid.clone().map(Stuff::heights);
            heights.all(|[bottom, top]| top <= y || bottom + slack >= y + self.height)
        };
        let tops = solid.clone().map(|stuff| (stuff.heights()[1], stuff.price));
        let tops = tops.filter(|&(y, _)| y <= self.highest + slack && has_room(y));
        let (y, own) = tops.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        let lends = |stuff: &&Stuff| {
            let [bottom, top] = stuff.heights();
            !stuff.traits.stops_bodies() && (bottom - slack..=top + slack).contains(&y)
        };
        let lent = column.iter().filter(lends).map(|stuff| stuff.price).max();
        Some(Floor { y, cost: lent.filter(|&lent| lent != Price::Plain).unwrap_or(own).cost() })
    }

    /// Brings a grid up to date with the map, after a change within `changed`.
    pub(super) fn refresh<T: MapCell>(
        &self,
        map: &Map<T>,
        changed: Rect,
        grid: &mut CellGrid,
    ) -> Result<()> {
        let (tiling, read) = (map.tiling(), changed.grown(2, map.rect()));
        let floors: Vec<_> = read.cells().map(|cell| self.floor(map, cell)).collect();
        let floor_at = |[x, y]: [i32; 2]| floors[(x - read.x + (y - read.y) * read.w) as usize];
        let reach = self.step + tiling.level_height() / 1024.0;
        for cell in changed.grown(1, map.rect()).cells() {
            let (floor, at) = (floor_at(cell), tiling.cell(cell));
            let mut viewers: SmallVec<[f32; 8]> = floor.iter().map(|floor| floor.y).collect();
            for next in tiling.neighbors(cell).filter(|&next| read.contains(next)) {
                let (beyond, next) = (floor_at(next), tiling.cell(next));
                let is_open = floor.zip(beyond).is_none_or(|(a, b)| (a.y - b.y).abs() <= reach);
                if grid.can_leave(at, next) != is_open {
                    grid.set_exit(at, next, is_open)?;
                }
                viewers.extend(beyond.map(|floor| floor.y));
            }
            let mut screens = map.column(cell).filter(|it| it.value.traits().stops_sight());
            let is_opaque = screens.any(|screen| {
                let [bottom, top] = screen.heights();
                let hides = |y: &f32| (bottom..top).contains(&(y + self.eye));
                viewers.iter().any(hides) || (viewers.is_empty() && bottom < top)
            });
            if grid.is_walkable(at) != floor.is_some() {
                grid.set_blocked(at, floor.is_none())?;
            }
            if grid.is_opaque(at) != is_opaque {
                grid.set_opaque(at, is_opaque)?;
            }
            let cost = floor.map_or(1.0, |floor| floor.cost);
            if grid.cost(at.x, at.z) != cost {
                grid.set_cost(at.x, at.z, cost)?;
            }
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        for (what, length) in [("height", self.height), ("step", self.step), ("eye", self.eye)] {
            ensure!(
                length >= 0.0,
                InvalidInput,
                "the units' {what} is {length}, but must be 0 or more"
            );
        }
        ensure!(!self.highest.is_nan(), InvalidInput, "the highest floor is at NaN");
        Ok(())
    }
}

impl Default for Footing {
    fn default() -> Self {
        Self::new(&Body::default())
    }
}

#[derive(Clone, Copy)]
struct Floor {
    y: f32,
    cost: f32,
}

impl<T: MapCell> Map<T> {
    /// The map as a flat grid of squares or hexes in the same place, for a game of tactics.
    /// [`Tiling::cell`](crate::map::Tiling::cell) gives its cells.
    ///
    /// A cell is its highest floor that has headroom, at that floor's cost, and is blocked if it has
    /// none. There is no move between floors more than a step apart. A cell is opaque if something in
    /// it stops sight at the eye of a unit on it or beside it.
    ///
    /// # Errors
    /// A length in `footing` is negative or NaN.
    pub fn cell_grid(&self, footing: &Footing) -> Result<CellGrid> {
        footing.check()?;
        let tiling = self.tiling();
        let grid = match tiling.hex_offset() {
            Some(offset) => CellGrid::hex_rectangle(self.width(), self.height(), offset),
            None => CellGrid::new([self.width(), 1, self.height()]),
        };
        let size = [tiling.size(), tiling.level_height(), tiling.size()];
        let mut grid = grid?.placed(tiling.origin(), size)?;
        for y in (0..self.height()).step_by(64) {
            let band = Rect::new(0, y, self.width(), 64).intersection(self.rect());
            footing.refresh(self, band, &mut grid)?;
        }
        Ok(grid)
    }
}
