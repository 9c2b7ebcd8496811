//! Rays and sight on a grid, over every column that the line crosses.

use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use super::{Grid, Imported, Sector, clip};
use crate::prop::{Hit, Sieve};
use crate::{Traits, Vec3};

/// A floor hides one point from another only if it is more than this inside their range of heights.
const FLOOR_MARGIN: f64 = 1e-3;

/// What the ground does to a line, walls aside.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heed {
    /// A ray stops at floors and at the sides of ledges.
    Ray,
    /// So does sight with terrain, but it may graze them.
    Terrain,
    /// Only the floors that lie between the two ends, of a layered grid or over another sector.
    Storeys,
}

pub(super) struct Trace<'a> {
    pub grid: &'a Grid,
    pub sector: &'a Sector,
    pub imported: &'a Imported,
    pub sieve: Sieve<'a>,
    pub heed: Heed,
    pub from: DVec3,
    pub way: DVec3,
}

/// Where along the line it stops, the normal there, and the column.
type Stop = (f64, DVec3, I64Vec2);

impl Trace<'_> {
    pub fn hit(&self, reach: f64) -> Option<Hit> {
        let (along, normal, cell) = self.first_stop([0.0, reach])?;
        let mut point = self.from + self.way * along;
        if normal.y != 0.0 {
            let floor = self.grid.nearest(cell, point.y as f32).map(f64::from);
            point.y = floor.filter(|floor| (floor - point.y).abs() < 1e-6).unwrap_or(point.y);
        }
        let (distance, behind) =
            (along * self.way.length(), normal.y < 0.0 || normal == DVec3::ZERO);
        let hit = Hit::at(Vec3::narrow(point), Vec3::narrow(normal + 0.0), distance as f32, behind);
        Some(hit.in_cell(self.grid.named(cell)))
    }

    pub fn first_stop(&self, [first, last]: [f64; 2]) -> Option<Stop> {
        let grid = self.grid;
        let (start, way) = ((self.from.xz() - grid.origin) / grid.size, self.way.xz() / grid.size);
        let corners = grid.cells.map(|cell| cell.as_dvec2().extend(0.0));
        let [enter, leave] = clip(start.extend(0.0), way.extend(0.0), corners)?;
        let (mut along, end) = (enter.max(first), leave.min(last));
        if along > end || (along == end && way != DVec2::ZERO && self.heed != Heed::Ray) {
            return None;
        }
        let heading = way.to_array().map(|way| i64::from(way > 0.0) - i64::from(way < 0.0));
        let at = start + way * along;
        let mut cell =
            DVec2::select(way.cmplt(DVec2::ZERO), at.ceil() - 1.0, at.floor()).as_i64vec2();
        cell = cell.clamp(grid.cells[0], grid.cells[1] - 1);
        let border = |cell: I64Vec2, axis: usize, ahead: bool| match heading[axis] {
            0 => f64::INFINITY,
            sign => {
                ((cell[axis] + i64::from((sign > 0) == ahead)) as f64 - start[axis]) / way[axis]
            }
        };
        // A line along the border of two columns only grazes a wall that is on one side.
        let other = I64Vec2::from(way.cmpeq(DVec2::ZERO) & start.cmpeq(start.floor()));
        let at_far_end = other * I64Vec2::from(at.cmpge(grid.cells[1].as_dvec2()));
        let step = |axis: usize| I64Vec2::AXES[axis] * heading[axis];
        let mut entered = (0..2).find(|&axis| (border(cell, axis, false) - along).abs() < 1e-12);
        let mut before = entered.map(|axis| cell - step(axis));
        loop {
            let exits = [0, 1].map(|axis| border(cell, axis, true));
            let axis = usize::from(exits[1] < exits[0]);
            let until = exits[axis].min(end).max(along);
            let normal = entered.map_or(DVec3::ZERO, |axis| face(step(axis)));
            let sides = [cell + at_far_end, cell + at_far_end - other];
            let stop = self.wall(sides, [along, until], normal).or_else(|| {
                let side = before.filter(|&before| self.meets_ledge(before, cell, along));
                side.map(|_| (along, normal)).or_else(|| self.floor(cell, [along, until]))
            });
            if let Some((along, normal)) = stop {
                return Some((along, normal, cell));
            } else if until >= end {
                return None;
            }
            let at_corner = (exits[1 - axis] - until) * way[1 - axis].abs() < 1e-9;
            let next = cell + step(axis) + if at_corner { step(1 - axis) } else { I64Vec2::ZERO };
            let is_wall = |cell| self.wall([cell; 2], [until; 2], normal).is_some();
            let shut = |[from, via, to]: [I64Vec2; 3]| {
                is_wall(via) || self.is_parted(from, via) || self.is_parted(via, to)
            };
            // Through a corner or along a border there are two ways by, and the line needs one.
            let is_shut = match at_corner {
                true => shut([cell, cell + step(0), next]) && shut([cell, cell + step(1), next]),
                false if other == I64Vec2::ZERO => self.is_parted(cell, next),
                false => [at_far_end, at_far_end - other].into_iter().all(|lane| {
                    is_wall(cell + lane) || shut([cell + lane, next + lane, next + lane])
                }),
            };
            if is_shut {
                return Some((until, face(step(axis)), cell + step(axis)));
            }
            (before, cell, entered, along) = (Some(cell), next, Some(axis), until);
            if !grid.holds(cell) {
                return None;
            }
        }
    }

    fn height(&self, along: f64) -> f64 {
        if self.way.y == 0.0 { self.from.y } else { self.from.y + self.way.y * along }
    }

    fn is_parted(&self, cell: I64Vec2, next: I64Vec2) -> bool {
        self.grid.is_parted(cell, next) && self.sieve.takes(Traits::SOLID)
    }

    fn middle(&self, cell: I64Vec2) -> DVec2 {
        self.grid.corner(cell, 0.0).xz() + 0.5 * self.grid.size
    }

    fn wall_heights(&self, cell: I64Vec2) -> [f64; 2] {
        self.imported.wall_heights(self.sector, self.middle(cell))
    }

    /// The lowest floor that another sector has where a cell outside the grid would be.
    #[cold]
    fn lowest_beyond(&self, cell: I64Vec2, y: f64) -> Option<f64> {
        let (at, mut lowest) = (Vec3::narrow(self.middle(cell).extend(y).xzy()), f32::INFINITY);
        let source = self.imported.answering(at)?.source.as_ref()?;
        source.floors(at, |floor| lowest = lowest.min(floor.point().y));
        lowest.is_finite().then_some(lowest.into())
    }

    /// Where a stretch of the line is first in a wall that fills both of `sides`.
    #[inline]
    fn wall(
        &self,
        sides: [I64Vec2; 2],
        [along, until]: [f64; 2],
        normal: DVec3,
    ) -> Option<(f64, DVec3)> {
        let filled = |cell| self.grid.filling(cell).is_some_and(|traits| self.sieve.takes(traits));
        if !(filled(sides[0]) && filled(sides[1])) {
            return None;
        }
        let ([low, high], y) = (self.wall_heights(sides[0]), self.height(along));
        if low < y && y < high {
            return Some((along, normal));
        }
        let (end, up) = if y <= low { (low, -1.0) } else { (high, 1.0) };
        let meets = (end - self.from.y) / self.way.y;
        (self.way.y * up < 0.0 && meets < until).then_some((meets, DVec3::Y * up))
    }

    /// Whether the line, passing from one column to the next, meets the side of the higher ground.
    #[inline]
    fn meets_ledge(&self, before: I64Vec2, cell: I64Vec2, along: f64) -> bool {
        if self.heed == Heed::Storeys || !self.sieve.takes(Traits::SOLID) {
            return false;
        }
        let y = self.height(along);
        let lowest = |cell| match self.grid.holds(cell) {
            true => self.grid.floors(cell).next().map(f64::from),
            false => self.lowest_beyond(cell, y),
        };
        let faces = |from: I64Vec2, to: I64Vec2| {
            let bottom = || match lowest(from) {
                Some(ground) => ground - FLOOR_MARGIN,

                // Beside an empty cell, the lowest layer may be a bridge.
                None if self.grid.is_layered() => f64::INFINITY,
                None if !self.grid.holds(from) => self.sector.bounds.min.y.into(),
                None => self.wall_heights(to)[0],
            };
            lowest(to).is_some_and(|top| y < top - FLOOR_MARGIN && bottom() <= y)
        };
        faces(before, cell) || (self.heed == Heed::Terrain && faces(cell, before))
    }

    /// The first floor of a column that a stretch of the line passes through.
    #[inline]
    fn floor(&self, cell: I64Vec2, [along, until]: [f64; 2]) -> Option<(f64, DVec3)> {
        let counts = self.heed != Heed::Storeys || self.grid.is_layered();
        let lowest = self.from.y + self.way.y.min(0.0);
        let from_below =
            || lowest < f64::from(self.sector.bounds.min.y) && lowest < self.wall_heights(cell)[0];
        if self.way.y == 0.0 || !(counts || from_below()) || !self.sieve.takes(Traits::SOLID) {
            return None;
        }
        let margin = FLOOR_MARGIN / self.way.y.abs();
        let meetings =
            self.grid.floors(cell).map(|floor| (f64::from(floor) - self.from.y) / self.way.y);
        let stops = meetings.filter(|&meets| {
            (along..=until).contains(&meets)
                && match self.heed {
                    // A ray may leave the floor that it starts on.
                    Heed::Ray => meets > 0.0 || self.way.y < 0.0,
                    _ => margin < meets && meets < 1.0 - margin,
                }
        });
        stops.reduce(f64::min).map(|meets| (meets, DVec3::Y * -self.way.y.signum()))
    }
}

/// The normal of the face that a step into the next column comes through.
fn face(step: I64Vec2) -> DVec3 {
    DVec3::new(-step.x as f64, 0.0, -step.y as f64)
}
