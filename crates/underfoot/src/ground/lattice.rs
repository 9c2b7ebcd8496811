//! The bake's grid of columns and tiles, and the integer plan coordinates that keep walking exact.

use std::ops::{Add, Sub};

use crate::Vec3;

pub(crate) const UNIT_SHIFT: u32 = 9;
/// Plan units along one side of a cell.
pub(crate) const UNITS: i32 = 1 << UNIT_SHIFT;
/// How far from the origin, in cells, anything may be baked.
pub(crate) const MAX_CELL: f64 = (1u32 << 26) as f64;

/// The coarsest that divides a quarter and lets the default body through a door 0.9 wide at any angle.
pub(crate) const DEFAULT_CELL: f64 = 1.0 / 12.0;
pub(crate) const CELLS: std::ops::RangeInclusive<f64> = 1e-4..=1e4;
const EVERYWHERE: [TileKey; 2] = [[-1 << 29; 2], [1 << 29; 2]];

/// The number that someone meant by an `f32`, so that cells of 0.3 stay on multiples of 0.3 far out.
pub(crate) fn as_meant(value: f32) -> f64 {
    let per_unit = (1.0 / f64::from(value)).round();
    if (1.0 / per_unit) as f32 == value {
        1.0 / per_unit
    } else {
        value.to_string().parse().unwrap_or(value.into())
    }
}

/// A tile's index along X and Z.
pub(crate) type TileKey = [i32; 2];

/// Rounds down without the library call that `f64::floor` is on baseline x86-64.
#[inline]
pub(crate) fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole.wrapping_sub(i64::from(whole as f64 > value))
}

#[inline]
pub(crate) fn ceil(value: f64) -> i64 {
    let whole = value as i64;
    whole.wrapping_add(i64::from((whole as f64) < value))
}

/// A place or an offset in plan, in [`UNITS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: i64,
    pub z: i64,
}

impl Point {
    #[inline]
    pub fn nearest([x, z]: [f64; 2]) -> Self {
        Self { x: floor(x + 0.5), z: floor(z + 0.5) }
    }

    /// Positive when `other` points to the left of `self`, with X to the right and Z up the page.
    #[inline]
    pub fn cross(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.z) - i128::from(self.z) * i128::from(other.x)
    }

    /// [`Self::cross`] of a way and a point, as the offset of a line that regions' corners are tested
    /// against. Corners are from 0 to 2^23 and ways under 2^38, so holding it to 2^62 keeps every sign.
    #[inline]
    pub fn line_offset(self, through: Self) -> i64 {
        self.cross(through).clamp(-1 << 62, 1 << 62) as i64
    }

    #[inline]
    pub fn dot(self, other: Self) -> i128 {
        i128::from(self.x) * i128::from(other.x) + i128::from(self.z) * i128::from(other.z)
    }

    #[inline]
    pub fn real(self) -> glam::DVec2 {
        glam::DVec2::new(self.x as f64, self.z as f64)
    }

    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).real().length()
    }

    /// Whether it lies on the closed segment from `a` to `b`.
    #[inline]
    pub fn is_on(self, a: Self, b: Self) -> bool {
        (a - self).cross(b - self) == 0 && (a - self).dot(b - self) <= 0
    }
}

impl From<[u16; 2]> for Point {
    #[inline]
    fn from([x, z]: [u16; 2]) -> Self {
        Self { x: x.into(), z: z.into() }
    }
}

impl From<[i32; 2]> for Point {
    #[inline]
    fn from([x, z]: [i32; 2]) -> Self {
        Self { x: x.into(), z: z.into() }
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }
}

/// Where the columns lie in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub origin: [f64; 2],
    /// A column's width in world units.
    pub cell: f64,
    /// Gaps thinner than this are closed.
    pub cell_height: f32,
    /// A tile is `1 << tile_shift` columns wide.
    pub tile_shift: u32,
    /// The first and last tile that may be baked.
    pub window: [TileKey; 2],
    cells_per_world: f64,
}

impl Lattice {
    pub fn new(origin: [f64; 2], cell: f64, cell_height: f32, tile_shift: u32) -> Self {
        Self {
            origin,
            cell,
            cell_height,
            tile_shift,
            window: EVERYWHERE,
            cells_per_world: 1.0 / cell,
        }
    }

    pub fn default_cell_height(cell: f64) -> f32 {
        (0.5 * cell as f32).min(0.05)
    }

    /// The same lattice, cut to the tiles under a rectangle.
    pub fn with_window(self, [min, max]: [[f32; 2]; 2]) -> Self {
        // Half a cell inside, so that a corner which rounding has moved claims no further tile.
        let tile = |[x, z]: [f32; 2], by: f64| {
            self.tile_of(Point::nearest(self.units(Vec3::new(x, 0.0, z)).map(|units| units + by)))
        };
        let (first, last) = (tile(min, 0.5 * f64::from(UNITS)), tile(max, -0.5 * f64::from(UNITS)));
        Self { window: [first, [0, 1].map(|axis| last[axis].max(first[axis]))], ..self }
    }

    pub fn without_window(self) -> Self {
        Self { window: EVERYWHERE, ..self }
    }

    /// The window as a box of every height.
    pub fn window_corners(&self) -> [glam::DVec3; 2] {
        [0, 1].map(|end| {
            let [x, z] = self.plan(
                self.tile_origin(self.window[end].map(|index| index + end as i32)).real().into(),
            );
            glam::DVec3::new(x, [f64::MIN, f64::MAX][end], z)
        })
    }

    #[inline]
    pub fn tile_cells(&self) -> i32 {
        1 << self.tile_shift
    }

    #[inline]
    pub fn tile_units(&self) -> i32 {
        UNITS << self.tile_shift
    }

    /// By how much heights may miss a limit, so that rounding never spoils an exact fit.
    #[inline]
    pub fn slack(&self) -> f32 {
        self.cell as f32 / 256.0
    }

    /// The length of one plan unit in world units.
    #[inline]
    pub fn unit(&self) -> f64 {
        self.cell / f64::from(UNITS)
    }

    /// A length in world units as plan units.
    #[inline]
    pub fn in_units(&self, length: f64) -> f64 {
        length * self.cells_per_world * f64::from(UNITS)
    }

    #[inline]
    pub fn cells(&self, x: f64, z: f64) -> [f64; 2] {
        [(x - self.origin[0]) * self.cells_per_world, (z - self.origin[1]) * self.cells_per_world]
    }

    /// A point's plan position in units, held to a range in which no integer overflows.
    #[inline]
    pub fn units(&self, at: Vec3) -> [f64; 2] {
        let limit = 4.0 * MAX_CELL;
        self.cells(at.x.into(), at.z.into())
            .map(|cells| cells.clamp(-limit, limit) * f64::from(UNITS))
    }

    /// One `f32` step at a point's distance from zero, or a little more. Every query forgives it.
    #[inline]
    pub fn rounding(&self, at: Vec3) -> f32 {
        // Further out than this the point is nowhere near any ground.
        (at.x.abs().max(at.z.abs()) * f32::EPSILON).min((16.0 * self.cell) as f32)
    }

    #[inline]
    pub fn plan(&self, [x, z]: [f64; 2]) -> [f64; 2] {
        [self.origin[0] + x * self.unit(), self.origin[1] + z * self.unit()]
    }

    #[inline]
    pub fn world(&self, point: Point, y: f32) -> Vec3 {
        let [x, z] = self.plan(point.real().to_array());
        Vec3::new(x as f32, y, z as f32)
    }

    #[inline]
    pub fn tile_of(&self, point: Point) -> TileKey {
        let shift = self.tile_shift + UNIT_SHIFT;
        [(point.x >> shift) as i32, (point.z >> shift) as i32]
    }

    #[inline]
    pub fn tile_origin(&self, [x, z]: TileKey) -> Point {
        let shift = self.tile_shift + UNIT_SHIFT;
        Point { x: i64::from(x) << shift, z: i64::from(z) << shift }
    }
}
