//! A map of hexes as a cell grid, with the boxes, blocks and costs that requests have added.

use underfoot::cell::{CellGrid, HexOffset, HexStyle};
use underfoot::map::{Footing, Grid, Map, MapWorld, Piece, Rect};
use underfoot::prop::Filter;
use underfoot::{Aabb, Body, Edit, Ray, Result, Space, Vec3};

type Level = MapWorld<Piece>;

#[derive(Default)]
pub struct Hexes {
    /// In order: hexes that were given a cost or, with none, in which something came or went.
    edits: Vec<(Rect, Option<f32>)>,
    known: Option<Edited>,
}

/// The grid for the last body, after the first `applied` edits.
struct Edited {
    footing: Footing,
    applied: usize,
    grid: CellGrid,
    painted: Grid<f32>,
}

impl Hexes {
    pub fn note_solids(&mut self, map: &Map<Piece>, Aabb { min, max }: Aabb) {
        self.edits.push((map.window([min.x, min.z], [max.x, max.z]), None));
    }

    pub fn note_cost(&mut self, hexes: Rect, cost: f32) {
        self.edits.push((hexes, Some(cost.max(1.0))));
    }

    pub fn note_new_map(&mut self) {
        self.known = None;
    }

    pub fn grid<'a>(&'a mut self, level: &'a Level, body: &Body) -> Result<&'a CellGrid> {
        let (footing, map) = (Footing::new(body), level.map());
        let is_usual = footing == Footing::default();
        if is_usual && self.edits.is_empty() {
            return Ok(level.cells());
        }
        let mut edited = match self.known.take().filter(|known| known.footing == footing) {
            Some(known) => known,
            None => Edited {
                footing,
                applied: 0,
                grid: if is_usual { level.cells().clone() } else { map.cell_grid(&footing)? },
                painted: Grid::new(map.width(), map.height())?,
            },
        };
        for &(hexes, cost) in &self.edits[edited.applied..] {
            hexes.cells().try_for_each(|cell| edited.refresh(level, body, cell, cost))?;
        }
        edited.applied = self.edits.len();
        Ok(&self.known.insert(edited).grid)
    }
}

impl Edited {
    fn refresh(
        &mut self,
        level: &Level,
        body: &Body,
        cell: [i32; 2],
        paint: Option<f32>,
    ) -> Result<()> {
        let (map, here) = (level.map(), floor(level, body, cell)?);
        let at = map.tiling().cell(cell);
        if let Some(cost) = paint {
            self.painted.set(cell, cost)?;
        } else {
            self.grid.set_blocked(at, here.is_none())?;
            for next in map.tiling().neighbors(cell).filter(|&next| map.rect().contains(next)) {
                let ends = here.zip(floor(level, body, next)?);
                let is_open = ends.map_or(Ok(true), |(a, b)| can_step(level, body, a, b))?;
                self.grid.set_exit(at, map.tiling().cell(next), is_open)?;
                self.grid.set_exit(map.tiling().cell(next), at, is_open)?;
            }
        }
        let is_on_map = here.map(|point| point.y) == map.surface(cell);
        let own = if is_on_map { level.cells().cost(at.x, at.z) } else { 1.0 };
        let cost = own * self.painted.get(cell).unwrap_or(&1.0);
        self.grid.set_cost(at.x, at.z, cost.min(CellGrid::MAX_COST))
    }
}

fn slack(level: &Level) -> f32 {
    level.map().tiling().size() / 1024.0
}

/// The middle of a hex: on the map if there is headroom, and otherwise on top of what was added.
fn floor(level: &Level, body: &Body, cell: [i32; 2]) -> Result<Option<Vec3>> {
    let ([x, z], solid) = (level.map().tiling().cell_center(cell), Filter::new().stopping_bodies());
    if let Some(y) = level.map().surface(cell) {
        let up = Ray::new([x, y + slack(level), z], [0.0, 1.0, 0.0]);
        let is_high = |ceiling: f32| ceiling + slack(level) >= y + body.height();
        if level
            .raycast_with(up, &solid)?
            .is_none_or(|it| !it.is_from_behind() && is_high(it.point().y))
        {
            return Ok(Some(Vec3::new(x, y, z)));
        }
    }
    let sky = level.world().bounds().map_or(0.0, |all| all.max.y) + level.map().tiling().size();
    Ok(level.ground_below([x, sky, z])?.map(|hit| hit.point()))
}

/// Whether two floors are within a step, with nothing just above that height between them.
fn can_step(level: &Level, body: &Body, from: Vec3, to: Vec3) -> Result<bool> {
    let reach = body.max_step() + slack(level);
    let knee = Vec3::new(from.x, from.y.max(to.y) + reach, from.z);
    let across = Ray::new(knee, [to.x - from.x, 0.0, to.z - from.z]);
    let across = across.up_to(level.map().tiling().size());
    let is_level = (from.y - to.y).abs() <= reach;
    Ok(is_level && level.raycast_with(across, &Filter::new().stopping_bodies())?.is_none())
}

/// The map's hexes from one column and row to another.
pub fn between(map: &Map<Piece>, min: [i32; 2], max: [i32; 2]) -> Rect {
    let size = [map.width(), map.height()];
    let [x, y] = [0, 1].map(|axis| min[axis].clamp(0, size[axis]));
    let [right, bottom] = [0, 1].map(|axis| max[axis].clamp(-1, size[axis] - 1));
    Rect::new(x, y, right + 1 - x, bottom + 1 - y)
}

/// A world is painted in boxes, so each straight line of hexes gets one of the same area.
pub fn paint_cost(edit: &mut Edit, map: &Map<Piece>, hexes: Rect, cost: f32) -> Result<()> {
    let tiling = map.tiling();
    let is_pointy = tiling.hex_offset().map(HexOffset::style) == Some(HexStyle::Pointy);
    let [along, across] = [1.0, 0.75f32.sqrt()].map(|part| part * tiling.size() / 2.0);
    let Rect { x, y, w, h } = hexes;
    let (firsts, length, half) = match is_pointy {
        true => (Rect::new(x, y, w.min(1), h), [w - 1, 0], [along, across]),
        false => (Rect::new(x, y, w, h.min(1)), [0, h - 1], [across, along]),
    };
    firsts.cells().try_for_each(|first| {
        let [start, end] =
            [first, [0, 1].map(|n| first[n] + length[n])].map(|it| tiling.cell_center(it));
        let (min, max) = ([0, 1].map(|n| start[n] - half[n]), [0, 1].map(|n| end[n] + half[n]));
        edit.paint_column_cost(min, max, cost)
    })
}
