//! One reading of every kind of grid: columns with floors, walls and exits.

use std::sync::Arc;

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::strata::{Strata, WALKABLE};
use crate::cell::CellGrid;
use crate::ground::lattice::{as_meant, floor};
use crate::ground::regions::Side;
use crate::{Aabb, Cell, Traits, Vec3};

#[derive(Clone)]
pub(crate) enum Store {
    Strata(Arc<Strata>),
    /// Flat and square.
    Cells(CellGrid),
}

#[derive(Clone)]
pub(crate) struct Grid {
    pub store: Store,
    /// Cell `i` covers `origin + i * size` up to the next.
    pub origin: DVec2,
    pub size: DVec2,
    /// The first cell, and the one past the last.
    pub cells: [I64Vec2; 2],
    /// The lowest and highest floors.
    pub heights: [f32; 2],
    /// The least room between a floor and the next above, at its own cell or a step away.
    pub clearance: f32,
    /// Whether some floor has a closed exit.
    pub has_exits: bool,
}

impl Grid {
    pub fn of_strata(strata: Strata) -> Self {
        let mut grid = Self {
            origin: strata.origin.wide().xz(),
            size: DVec2::splat(as_meant(strata.cell)),
            cells: [I64Vec2::ZERO, strata.size.map(i64::from).into()],
            heights: strata.height_range(),
            clearance: f32::INFINITY,
            has_exits: strata.flags.iter().any(|flags| flags >> 4 != 0),
            store: Store::Strata(Arc::new(strata)),
        };
        grid.clearance = grid.least_clearance();
        grid
    }

    pub fn of_cells(cells: CellGrid) -> Self {
        let (min, max, size) = (cells.min(), cells.max(), cells.cell_size());
        Self {
            origin: cells.origin().wide().xz(),
            size: DVec2::new(as_meant(size.x), as_meant(size.z)),
            cells: [[min.x, min.z], [max.x + 1, max.z + 1]].map(|at| at.map(i64::from).into()),
            heights: [cells.cell_bounds(min).min.y; 2],
            clearance: f32::INFINITY,
            has_exits: cells.has_walls() || cells.has_closed_exits(),
            store: Store::Cells(cells),
        }
    }

    fn least_clearance(&self) -> f32 {
        let mut least = f32::INFINITY;
        for z in (0..self.cells[1].y).filter(|_| self.is_layered()) {
            for cell in (0..self.cells[1].x).map(|x| I64Vec2::new(x, z)) {
                for (lower, upper) in self.floors(cell).zip(self.floors(cell).skip(1)) {
                    let next = Side::ALL.map(|side| self.nearest(beside(cell, side), lower));
                    let reached = next.into_iter().flatten().filter(|&next| {
                        (next - lower).abs() <= self.step() && next - lower < upper - next
                    });
                    let room = upper - reached.fold(lower, f32::max);
                    least = if room > 0.0 { least.min(room) } else { least };
                }
            }
        }
        least
    }

    #[inline]
    pub fn is_layered(&self) -> bool {
        matches!(&self.store, Store::Strata(strata) if strata.is_layered())
    }

    pub fn step(&self) -> f32 {
        match &self.store {
            Store::Strata(strata) => strata.step,
            Store::Cells(_) => 0.5 * self.size.min_element() as f32,
        }
    }

    #[inline]
    pub fn tolerance(&self) -> f32 {
        match &self.store {
            Store::Strata(strata) => strata.tolerance,
            Store::Cells(_) => f32::INFINITY,
        }
    }

    pub fn corner(&self, cell: I64Vec2, y: f64) -> DVec3 {
        let plan = self.origin + cell.as_dvec2() * self.size;
        DVec3::new(plan.x, y, plan.y)
    }

    /// How far rounding alone may put its lines from those of a lattice that starts at `origin`.
    pub fn misfit(&self, origin: DVec2) -> DVec2 {
        let far = self.corner(self.cells[1], 0.0).xz() - self.origin;
        2.0 * f64::from(f32::EPSILON) * (self.origin.abs() + origin.abs() + far.abs())
    }

    pub fn bounds(&self) -> Aabb {
        let corner =
            |end: usize| Vec3::narrow(self.corner(self.cells[end], self.heights[end].into()));
        Aabb::new(corner(0), corner(1))
    }

    #[inline]
    pub fn cell_at(&self, plan: DVec2) -> I64Vec2 {
        let cells =
            ((plan - self.origin) / self.size).clamp(DVec2::splat(-1e15), DVec2::splat(1e15));
        I64Vec2::new(floor(cells.x), floor(cells.y))
    }

    #[inline]
    pub fn holds(&self, cell: I64Vec2) -> bool {
        (self.cells[0].cmple(cell) & cell.cmplt(self.cells[1])).all()
    }

    /// A box over a column, rounded as the corners of a prop that is made to touch it are.
    pub fn plan_of(&self, cell: I64Vec2) -> Aabb {
        let corner = |past: i64| Vec3::narrow(self.corner(cell + past, 0.0));
        match &self.store {
            Store::Cells(cells) => cells.cell_bounds(self.named(cell)),
            Store::Strata(_) => Aabb::new(corner(0), corner(1)),
        }
    }

    /// The columns that it holds which a segment in plan enters or touches, and a few beside them.
    pub fn cells_touching(&self, ends: [DVec2; 2]) -> impl Iterator<Item = I64Vec2> {
        const SPARE: f64 = 1e-3;
        let [a, b] = ends.map(|end| (end - self.origin) / self.size);
        let held = move |axis: usize, one: f64, other: f64| {
            let [first, last] = [one.min(other) - SPARE, one.max(other) + SPARE].map(floor);
            first.max(self.cells[0][axis])..=last.min(self.cells[1][axis] - 1)
        };
        held(0, a.x, b.x).flat_map(move |x| {
            let shares =
                [x as f64 - SPARE, x as f64 + 1.0 + SPARE].map(|it| (it - a.x) / (b.x - a.x));
            let shares = if a.x == b.x { [0.0, 1.0] } else { shares };
            let [one, other] = shares.map(|share| a.lerp(b, share.clamp(0.0, 1.0)).y);
            held(1, one, other).map(move |z| I64Vec2::new(x, z))
        })
    }

    /// The name of a column that it holds.
    #[inline]
    pub fn named(&self, cell: I64Vec2) -> Cell {
        let y = if let Store::Cells(cells) = &self.store { cells.min().y } else { 0 };
        [cell.x as i32, y, cell.y as i32].into()
    }

    #[inline]
    fn layers(&self, cell: I64Vec2) -> impl Iterator<Item = (f32, u8)> + Clone {
        let (heights, flags): (&[f32], &[u8]) = match &self.store {
            Store::Strata(strata) => {
                let layers = strata.index(cell.x, cell.y).map_or(0..0, |cell| strata.layers(cell));
                (&strata.heights[layers.clone()], &strata.flags[layers])
            }
            Store::Cells(cells) if self.holds(cell) && cells.is_walkable(self.named(cell)) => {
                (&self.heights, &[WALKABLE])
            }
            Store::Cells(_) => (&[], &[]),
        };
        heights
            .iter()
            .copied()
            .zip(flags.iter().copied())
            .filter(|(_, flags)| flags & WALKABLE != 0)
    }

    /// The heights of a column's floors, lowest first.
    #[inline]
    pub fn floors(&self, cell: I64Vec2) -> impl Iterator<Item = f32> + Clone {
        self.layers(cell).map(|(height, _)| height)
    }

    /// A tie goes to the lower.
    #[inline]
    pub fn nearest(&self, cell: I64Vec2, y: f32) -> Option<f32> {
        self.floors(cell).reduce(|best, next| if next - y < y - best { next } else { best })
    }

    /// What fills a column from bottom to top.
    #[inline]
    pub fn filling(&self, cell: I64Vec2) -> Option<Traits> {
        match &self.store {
            Store::Strata(strata) => {
                strata.is_wall(strata.index(cell.x, cell.y)?).then_some(Traits::SOLID)
            }
            Store::Cells(cells) => {
                let named = self.named(cell);
                (self.holds(cell) && cells.is_opaque(named))
                    .then(|| Traits::stopping(!cells.is_walkable(named), true))
            }
        }
    }

    /// Whether a thin wall stands between two adjacent columns.
    #[inline]
    pub fn is_parted(&self, cell: I64Vec2, next: I64Vec2) -> bool {
        self.has_exits
            && matches!(&self.store, Store::Cells(cells) if cells.has_wall(self.named(cell), self.named(next)))
    }

    /// Whether floors need more than their heights: exits, costs, or a choice between near layers.
    pub fn has_marks(&self) -> bool {
        self.has_exits
            || self.clearance <= 2.0 * self.step()
            || matches!(&self.store, Store::Cells(cells) if cells.has_costs())
    }

    pub fn cost(&self, cell: I64Vec2) -> f32 {
        match &self.store {
            Store::Cells(cells) => cells.cost(cell.x as i32, cell.y as i32),
            Store::Strata(_) => 1.0,
        }
    }

    /// Whether a floor at about `y` may not be left toward a side. Layers less than `gap` apart are
    /// one floor.
    pub fn is_closed(&self, cell: I64Vec2, y: f32, side: Side, gap: f32) -> bool {
        let next = beside(cell, side);
        if let Store::Cells(cells) = &self.store {
            let open = |cell| self.holds(cell) && cells.is_walkable(self.named(cell));
            return open(cell)
                && open(next)
                && !cells.can_leave(self.named(cell), self.named(next));
        }
        let Some(own) = self.nearest(cell, y).filter(|own| (own - y).abs() <= self.step()) else {
            return false;
        };
        // Of two layers within a step of the neighbour's, only the nearer is joined to it.
        let outranked = self.nearest(next, own).is_some_and(|theirs| {
            (theirs - own).abs() <= self.step()
                && self.nearest(cell, theirs).is_some_and(|best| (best - own).abs() >= gap)
        });
        outranked
            || self
                .layers(cell)
                .any(|(height, flags)| height == own && flags >> (4 + side as u8) & 1 == 1)
    }
}

fn beside(cell: I64Vec2, side: Side) -> I64Vec2 {
    cell + I64Vec2::from(side.offset().map(i64::from))
}
