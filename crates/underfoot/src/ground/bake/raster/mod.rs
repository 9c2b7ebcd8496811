//! Cuts triangles and boxes into pieces of rows, and the pieces into a stack of floors per column.

mod wash;

use glam::DVec3;

use self::wash::Wash;
use super::column::{Fragment, Surface, each_span, stack_floors};
use crate::Area;
use crate::ground::floors::{Floor, Floors, slope_code};
use crate::ground::lattice::{Lattice, ceil, floor};
use crate::ground::tile::Patch;

/// A column is its square less this margin, in cells, so that a face that ends on a lattice line
/// does not claim the next column.
pub(super) const INSET: f64 = 1.0 / 2048.0;
/// Cracks narrower than this, in cells, do not uncover a column's corner.
const HAIRLINE: f64 = 1.0 / 4096.0;
/// Faces that rise more than this across one column, in cell widths, get a tighter bound.
const STEEP: f64 = 1.0;

/// The columns that something from `min` to `max` claims. With no width to speak of, on a
/// lattice line, it claims the one behind it: the lower if `facing` is positive.
#[inline]
pub(super) fn claim(min: f64, max: f64, facing: f64) -> (i64, i64) {
    let (first, end) = (floor(min + INSET), ceil(max - INSET));
    match first < end {
        true => (first, end),
        false if facing > 0.0 => (end - 1, end),
        false => (first, first + 1),
    }
}

/// The first sample at or after `x`. Column `i` has samples `2i` and `2i + 1`, at its two sides.
#[inline]
fn first_sample(x: f64) -> i64 {
    ceil(x - INSET) + ceil(x - 1.0 + INSET)
}

/// The part of one surface in one row. Ranges are half-open.
#[derive(Clone, Copy, PartialEq)]
struct Piece {
    surface: u32,
    low: f32,
    high: f32,
    columns: [u8; 2],
    /// The samples that it covers from above, on the row's near and far edges.
    near: [u8; 2],
    far: [u8; 2],
    /// The columns whose first sample it lies over or under, if it is part of a closed shell.
    winding: [u8; 2],
}

pub(super) type Marker<'a> = &'a dyn Fn([u8; 2], &mut [Floor]);

#[derive(Default)]
pub(super) struct Raster {
    /// The tile's first column and row.
    corner: [f64; 2],
    patch: Option<Patch>,
    surfaces: Vec<Surface>,
    /// For steep surfaces, the heights within each column along X.
    profiles: Vec<[f32; 2]>,
    rows: Vec<Vec<Piece>>,
    washes: Vec<Wash>,
    columns: Vec<Vec<Fragment>>,
    stack: Vec<Floor>,
}

/// An edge with its ends in a fixed order, so that both triangles on it compute the same crossings.
#[derive(Clone, Copy)]
struct Edge {
    start: DVec3,
    dx: f64,
    dy: f64,
}

impl Edge {
    #[inline]
    fn new(start: DVec3, end: DVec3) -> Self {
        let per_row = if end.z > start.z { 1.0 / (end.z - start.z) } else { 0.0 };
        Self { start, dx: (end.x - start.x) * per_row, dy: (end.y - start.y) * per_row }
    }

    #[inline]
    fn at(&self, z: f64) -> (f64, f64) {
        let rows = z - self.start.z;
        (self.start.x + rows * self.dx, self.start.y + rows * self.dy)
    }
}

#[inline]
fn ordered(a: f64, b: f64) -> [f64; 2] {
    if a < b { [a, b] } else { [b, a] }
}

#[inline]
fn widen(range: &mut [f64; 2], [low, high]: [f64; 2]) {
    range[0] = if low < range[0] { low } else { range[0] };
    range[1] = if high > range[1] { high } else { range[1] };
}

const NOTHING: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];

/// Bits `from..to`.
#[inline]
fn bits(from: u8, to: u8) -> u64 {
    ((1u128 << to) - (1u128 << from)) as u64
}

impl Raster {
    pub fn begin(&mut self, corner: [i32; 2], patch: Patch) {
        (self.corner, self.patch) = (corner.map(f64::from), Some(patch));
        self.surfaces.clear();
        self.profiles.clear();
        self.washes.clear();
        self.rows.resize_with(64, Vec::new);
        self.columns.resize_with(64, Vec::new);
        self.rows[patch.z0.into()..patch.z1.into()].iter_mut().for_each(Vec::clear);
    }

    fn patch(&self) -> Patch {
        self.patch.unwrap_or(Patch::NONE)
    }

    /// A world point with x and z in cells from the tile's corner.
    #[inline]
    pub fn local(&self, lattice: &Lattice, point: DVec3) -> DVec3 {
        let [x, z] = lattice.cells(point.x, point.z);
        DVec3::new(x - self.corner[0], point.y, z - self.corner[1])
    }

    #[inline]
    fn clip_x(&self, (first, end): (i64, i64), per_column: i64) -> [u8; 2] {
        let patch = self.patch();
        let (low, high) = (i64::from(patch.x0) * per_column, i64::from(patch.x1) * per_column);
        let (first, end) = (first.max(low), end.min(high));
        if first < end { [first as u8, end as u8] } else { [0, 0] }
    }

    fn clip_z(&self, (first, end): (i64, i64)) -> std::ops::Range<usize> {
        let patch = self.patch();
        first.clamp(patch.z0.into(), patch.z1.into()) as usize
            ..end.clamp(patch.z0.into(), patch.z1.into()) as usize
    }

    #[inline]
    fn samples(&self, [low, high]: [f64; 2]) -> [u8; 2] {
        self.clip_x((first_sample(low - HAIRLINE), first_sample(high + HAIRLINE)), 2)
    }

    /// A solid box between two local points.
    pub fn add_box(&mut self, min: DVec3, max: DVec3, area: Area) {
        let columns = self.clip_x(claim(min.x, max.x, 0.0), 1);
        if columns[0] == columns[1] {
            return;
        }
        let samples = self.samples([min.x, max.x]);
        let surface = self.surfaces.len() as u32;
        self.surfaces.push(Surface::level(max.y, area, 0));
        let covered =
            |z: f64| if min.z - HAIRLINE <= z && z <= max.z + HAIRLINE { samples } else { [0, 0] };
        for z in self.clip_z(claim(min.z, max.z, 0.0)) {
            let (near, far) = (covered(z as f64 + INSET), covered(z as f64 + 1.0 - INSET));
            let (low, high) = (min.y as f32, max.y as f32);
            self.rows[z].push(Piece { surface, low, high, columns, near, far, winding: [0, 0] });
        }
    }

    /// A solid box between two local points, with no floor on top.
    pub fn add_wall(&mut self, min: DVec3, max: DVec3) {
        let surface = self.surfaces.len() as u32;
        self.add_box(min, max, Area::GROUND);
        for z in self.clip_z(claim(min.z, max.z, 0.0)) {
            if let Some(piece) = self.rows[z].last_mut().filter(|piece| piece.surface == surface) {
                (piece.near, piece.far) = ([0; 2], [0; 2]);
            }
        }
    }

    /// A triangle of local points. `cell` is a column's width in world units.
    pub fn add_triangle(&mut self, corners: [DVec3; 3], cell: f64, area: Area, closed: bool) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        if normal == DVec3::ZERO {
            return;
        }
        let [mut a, mut b, mut c] = corners;
        if b.z < a.z {
            std::mem::swap(&mut a, &mut b);
        }
        if c.z < b.z {
            std::mem::swap(&mut b, &mut c);
        }
        if b.z < a.z {
            std::mem::swap(&mut a, &mut b);
        }
        let rows = self.clip_z(claim(a.z, c.z, normal.z));
        if rows.is_empty() {
            return;
        }
        let surface = self.surfaces.len() as u32;
        let described = self.describe([a, b, c], normal, cell, area, closed);
        self.surfaces.push(described);
        let (long, lower, upper) = (Edge::new(a, c), Edge::new(a, b), Edge::new(b, c));
        // The extents along X and Y of the triangle's cut at `z`, which must be within it.
        let cut = |z: f64| {
            let ((x0, y0), (x1, y1)) =
                (long.at(z), if z < b.z { lower.at(z) } else { upper.at(z) });
            (ordered(x0, x1), ordered(y0, y1))
        };
        for z in rows {
            let (near_z, far_z) = (z as f64 + INSET, z as f64 + 1.0 - INSET);
            let mut piece = Piece {
                surface,
                low: 0.0,
                high: 0.0,
                columns: [0; 2],
                near: [0; 2],
                far: [0; 2],
                winding: [0; 2],
            };
            let (mut xs, mut ys) = (NOTHING, NOTHING);
            if a.z <= near_z && near_z < c.z {
                (xs, ys) = cut(near_z);
                if described.upward {
                    piece.near = self.samples(xs);
                }
                if described.winding != 0 {
                    piece.winding = self.clip_x((ceil(xs[0] - INSET), ceil(xs[1] - INSET)), 1);
                }
            }
            if a.z <= far_z && far_z < c.z {
                let (far_xs, far_ys) = cut(far_z);
                if described.upward {
                    piece.far = self.samples(far_xs);
                }
                widen(&mut xs, far_xs);
                widen(&mut ys, far_ys);
            }
            for corner in [a, b, c] {
                if near_z - 2.0 * INSET <= corner.z && corner.z <= far_z + 2.0 * INSET {
                    widen(&mut xs, [corner.x; 2]);
                    widen(&mut ys, [corner.y; 2]);
                }
            }
            if xs[0] <= xs[1] {
                piece.columns = self.clip_x(claim(xs[0], xs[1], normal.x), 1);
                (piece.low, piece.high) = (ys[0] as f32, ys[1] as f32);
                if piece.columns[0] < piece.columns[1] {
                    self.rows[z].push(piece);
                }
            }
        }
    }

    fn describe(
        &mut self,
        corners: [DVec3; 3],
        normal: DVec3,
        cell: f64,
        area: Area,
        closed: bool,
    ) -> Surface {
        let [a, b, c] = corners;
        let winding = if closed { i8::from(normal.y < 0.0) - i8::from(normal.y > 0.0) } else { 0 };
        if a.y == b.y && b.y == c.y {
            return Surface { upward: normal.y > 0.0, ..Surface::level(a.y, area, winding) };
        }
        let mut surface = Surface {
            corners,
            upward: false,
            planar: false,
            varies: true,
            ..Surface::level(0.0, area, winding)
        };
        let mut tangent = f64::INFINITY;
        if normal.y != 0.0 {
            let tilt = [-normal.x / normal.y, -normal.z / normal.y];
            tangent = (tilt[0] * tilt[0] + tilt[1] * tilt[1]).sqrt() / cell;
            if tangent < 60.0 {
                let height = a.y + tilt[0] * (0.5 - a.x) + tilt[1] * (0.5 - a.z);
                let slope = slope_code(tangent as f32);
                surface = Surface {
                    height,
                    tilt,
                    slope,
                    upward: normal.y > 0.0,
                    planar: true,
                    ..surface
                };
            }
        }
        if tangent > STEEP {
            self.add_profile(corners, normal.x, &mut surface);
        }
        surface
    }

    /// Bounds a steep face by its outline as seen along Z, since its plane bounds it poorly.
    fn add_profile(&mut self, [a, b, c]: [DVec3; 3], facing: f64, surface: &mut Surface) {
        let (first, end) = claim(a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x), facing);
        let [from, to] = self.clip_x((first, end), 1);
        if end - first < 2 || from == to {
            return;
        }
        let start = self.profiles.len();
        self.profiles.resize(start + usize::from(to - from), [f32::INFINITY, f32::NEG_INFINITY]);
        for (p, q) in [(a, b), (b, c), (c, a)] {
            let (p, q) = if p.x <= q.x { (p, q) } else { (q, p) };
            let rise = if q.x > p.x { (q.y - p.y) / (q.x - p.x) } else { 0.0 };
            for x in floor(p.x - INSET).max(from.into())..=floor(q.x + INSET).min(i64::from(to) - 1)
            {
                let left =
                    if p.x >= x as f64 { p.y } else { p.y + rise * ((x as f64).min(q.x) - p.x) };
                let right = if q.x <= (x + 1) as f64 {
                    q.y
                } else {
                    p.y + rise * ((x + 1) as f64 - p.x).max(0.0)
                };
                let [low, high] = ordered(left, right);
                let range = &mut self.profiles[start + (x - i64::from(from)) as usize];
                *range = [range[0].min(low as f32), range[1].max(high as f32)];
            }
        }
        surface.profile = Some((start as u32, [from, to]));
    }

    /// The columns of row `z` that may differ from the one before, and whether a slope is among them.
    #[inline]
    fn starts(&self, z: u8) -> (u64, bool) {
        let (pieces, mut starts, mut varies) =
            (&self.rows[usize::from(z)], 1u64 << self.patch().x0, false);
        for piece in pieces {
            let [from, to] = piece.columns;
            starts |= 1 << from | bits(to, to + 1);
            if self.surfaces[piece.surface as usize].varies {
                starts |= bits(from, to);
                varies = true;
            } else {
                for sample in [piece.near, piece.far].as_flattened() {
                    starts |= bits(sample / 2, sample / 2 + 1 + sample % 2);
                }
                starts |= bits(piece.winding[0], piece.winding[0] + 1)
                    | bits(piece.winding[1], piece.winding[1] + 1);
            }
        }
        (starts, varies)
    }

    /// Calls `found` with the columns and heights of each solid span in row `z`, left to right.
    pub fn solids_in_row(
        &mut self,
        z: u8,
        lattice: &Lattice,
        mut found: impl FnMut([u8; 2], [f32; 2]),
    ) {
        let patch = self.patch();
        let mut starts = self.starts(z).0 & bits(patch.x0, patch.x1);
        self.scatter(z, starts);
        while starts != 0 {
            let x = starts.trailing_zeros() as u8;
            starts &= starts - 1;
            let (fragments, end) =
                (&mut self.columns[usize::from(x)], patch.x1.min(starts.trailing_zeros() as u8));
            each_span(fragments, lattice, |span, start, top, _| {
                found([x, end], [span[start].low, top])
            });
            fragments.clear();
        }
    }

    /// Pushes the patch's columns of row `z` onto `floors`. `whole` says that the patch is as wide
    /// as the tile. `mark` may change each column's floors before they are coated.
    pub fn finish_row(
        &mut self,
        z: u8,
        whole: bool,
        lattice: &Lattice,
        floors: &mut Floors,
        mark: Option<Marker>,
    ) {
        let (patch, row) = (self.patch(), usize::from(z));
        let (mut starts, varies) = if mark.is_some() { (u64::MAX, true) } else { self.starts(z) };
        let mut repeats = whole && !varies && z > patch.z0 && self.rows[row] == self.rows[row - 1];
        for wash in &self.washes {
            repeats &= z != wash.patch.z0 && z != wash.patch.z1;
            if (wash.patch.z0..wash.patch.z1).contains(&z) {
                starts |= 1 << wash.patch.x0 | bits(wash.patch.x1, wash.patch.x1 + 1);
            }
        }
        if repeats {
            return floors.repeat_row();
        }
        starts &= bits(patch.x0, patch.x1);
        self.scatter(z, starts);
        while starts != 0 {
            let x = starts.trailing_zeros() as u8;
            starts &= starts - 1;
            let fragments = &mut self.columns[usize::from(x)];
            stack_floors(fragments, &self.surfaces, [x, z], lattice, &mut self.stack);
            fragments.clear();
            if let Some(mark) = mark {
                mark([x, z], &mut self.stack);
            }
            self.coat(x, z, lattice.slack());
            floors.push(x.into(), &self.stack);
        }
    }

    /// Hands each piece of a row to the columns in `starts`.
    fn scatter(&mut self, z: u8, starts: u64) {
        let holds = |range: [u8; 2], index: u8| u8::from((range[0] <= index) & (index < range[1]));
        for piece in &self.rows[usize::from(z)] {
            let surface = &self.surfaces[piece.surface as usize];
            let mut columns = starts & bits(piece.columns[0], piece.columns[1]);
            while columns != 0 {
                let x = columns.trailing_zeros() as u8;
                columns &= columns - 1;
                let mut fragment = Fragment {
                    low: piece.low,
                    high: piece.high,
                    surface: piece.surface,
                    corners: 0,
                    winding: 0,
                };
                if surface.upward {
                    let sides = |samples| holds(samples, 2 * x) | holds(samples, 2 * x + 1) << 1;
                    fragment.corners = sides(piece.near) | sides(piece.far) << 2;
                }
                fragment.winding = surface.winding * holds(piece.winding, x) as i8;
                if surface.varies {
                    if surface.planar {
                        let (mid, half) = (
                            surface.mid([x, z]),
                            0.5 * (surface.tilt[0].abs() + surface.tilt[1].abs()),
                        );
                        fragment.narrow([(mid - half) as f32, (mid + half) as f32]);
                    }
                    if let Some((start, range)) =
                        surface.profile.filter(|&(_, range)| holds(range, x) == 1)
                    {
                        fragment.narrow(self.profiles[start as usize + usize::from(x - range[0])]);
                    }
                }
                self.columns[usize::from(x)].push(fragment);
            }
        }
    }
}
