//! The queries over a world's cells, each put to a grid or to the floors.

use super::Asker;
use crate::cell::search::{Graph, Search};
use crate::cell::{CellField, CellGrid, CellPath, CellRange};
use crate::error::Result;
use crate::path::{Frame, Gait, Storeys, grid_of};
use crate::{Cell, Status, Vec3};

#[allow(clippy::large_enum_variant, reason = "one lives on the stack for the length of a query")]
enum Board<'a> {
    Grid(&'a CellGrid),
    Floors(Storeys<'a>),
}

impl Asker<'_> {
    /// Works on whatever holds the cells for a unit that starts at `from` and has these `ends`.
    fn on_cells<T>(
        self,
        gait: Gait,
        from: Option<Cell>,
        ends: &[Cell],
        work: impl FnOnce(Board) -> Result<T>,
    ) -> Result<T> {
        let ground = self.ground;
        gait.moves.check(false)?;
        let fit = gait.fit(ground)?;
        let is_bare =
            !ground.solids.has_any() && ground.paint.is_empty() && ground.areas.is_empty();
        if let Some(grid) = grid_of(ground).filter(|_| is_bare) {
            return work(Board::Grid(grid));
        }
        self.working(|_, tools| {
            work(match gait.flies() {
                true => Board::Grid(tools.cells.air(ground, ends.iter().copied().chain(from))?),
                false => Board::Floors(tools.cells.storeys(ground, gait, fit, from)?),
            })
        })
    }

    pub(super) fn cell_path(
        self,
        from: Cell,
        goals: &[Cell],
        gait: Gait,
        path: &mut CellPath,
    ) -> Result<()> {
        self.on_cells(gait, Some(from), goals, |board| match board {
            Board::Grid(grid) => grid.path_to_nearest_into(from, goals, gait.moves, path),
            Board::Floors(mut floors) => {
                floors.aim_at(goals);
                let ends = goals.iter().copied();
                Search::with(|search| search.path(&mut floors, from, ends, gait.moves, path));
                if floors.allow_for_unloaded(path.status(), from, goals) == Status::NotLoaded {
                    path.reset(Status::NotLoaded);
                }
                Ok(())
            }
        })
    }

    pub(super) fn cell_reachable(self, from: Cell, to: Cell, gait: Gait) -> Result<Status> {
        let known = self.on_cells(gait, Some(from), &[to], |board| match board {
            Board::Grid(grid) => grid.reachable(from, to, gait.moves).map(Some),
            Board::Floors(mut floors) => Ok(match (floors.node(from), floors.node(to)) {
                (None, _) => Some(Status::BadStart),
                (_, None) => Some(Status::BadGoal),
                _ if !floors.knows_routes() => None,
                _ if floors.may_reach(from, to) => Some(Status::Complete),
                _ => Some(Status::Unreachable),
            }
            .map(|status| floors.allow_for_unloaded(status, from, &[to]))),
        })?;
        known.map_or_else(
            || {
                let mut path = CellPath::default();
                self.cell_path(from, &[to], gait, &mut path)?;
                Ok(if path.status() == Status::Partial {
                    Status::Unreachable
                } else {
                    path.status()
                })
            },
            Ok,
        )
    }

    pub(super) fn cell_range(
        self,
        from: Cell,
        max_cost: f32,
        gait: Gait,
        range: &mut CellRange,
    ) -> Result<()> {
        self.on_cells(gait, Some(from), &[], |board| match board {
            Board::Grid(grid) => grid.range_into(from, max_cost, gait.moves, range),
            Board::Floors(mut floors) => {
                Search::with(|search| search.range(&mut floors, from, max_cost, gait.moves, range))
            }
        })
    }

    pub(super) fn cell_field(
        self,
        sources: &[Cell],
        max_cost: f32,
        gait: Gait,
        field: &mut CellField,
    ) -> Result<()> {
        self.on_cells(gait, None, sources, |board| match board {
            Board::Grid(grid) => grid.field_into(sources, max_cost, gait.moves, field),
            Board::Floors(mut floors) => Search::with(|search| {
                search.field(&mut floors, sources.iter().copied(), max_cost, gait.moves, field)
            }),
        })
    }

    pub(super) fn cell_under(self, at: Vec3, gait: Gait) -> Result<Option<Cell>> {
        let at = at.finite("the point")?;
        if gait.flies() {
            return Ok(Some(Frame::of(self.ground).cell_at(at)));
        }
        self.on_floors(gait, |floors| floors.under(at))
    }

    pub(super) fn cell_point(self, cell: Cell, gait: Gait) -> Result<Option<Vec3>> {
        if gait.flies() {
            return Ok(Some(Vec3::narrow(Frame::of(self.ground).in_world(cell, 0.5))));
        }
        self.on_floors(gait, |floors| floors.point(cell))
    }

    fn on_floors<T>(self, gait: Gait, work: impl FnOnce(&mut Storeys) -> T) -> Result<T> {
        let fit = gait.fit(self.ground)?;
        self.working(|_, tools| Ok(work(&mut tools.cells.storeys(self.ground, gait, fit, None)?)))
    }
}
