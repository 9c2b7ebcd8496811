//! Hexes in axial coordinates, and where they lie on the ground plan.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use crate::error::{Result, ensure};
use crate::geom::Cell;

/// A hex in axial coordinates. On a grid it is the cell `[q, 0, r]`.
///
/// Arithmetic stops at the ends of `i32`, which are outside every grid.
///
/// ```
/// use underfoot::cell::{Hex, HexOffset};
///
/// let archer = Hex::from_offset(2, -1, HexOffset::OddRows);
/// assert_eq!(archer.range(3).count(), 37);
/// assert!(archer.ring(3).all(|hex| hex.distance(archer) == 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Hex {
    /// The index that grows toward +X.
    pub q: i32,
    /// The index that grows toward +Z.
    pub r: i32,
}

/// Which rows or columns of a rectangular hex map are pushed on by half a hex. Row -1 is odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HexOffset {
    /// Pointy hexes, with odd rows pushed toward +X.
    OddRows,
    /// Pointy hexes, with even rows pushed toward +X.
    EvenRows,
    /// Flat hexes, with odd columns pushed toward +Z.
    OddColumns,
    /// Flat hexes, with even columns pushed toward +Z.
    EvenColumns,
}

/// How hexes lie on the ground plan. It changes where they are, never which are neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum HexStyle {
    /// Corners point along Z, and hexes of one `r` make a row along X.
    #[default]
    Pointy,
    /// Corners point along X, and hexes of one `q` make a column along Z.
    Flat,
}

impl Hex {
    /// The steps to the six neighbours, turning from +X toward +Z. Step `n + 3` undoes step `n`.
    pub const NEIGHBORS: [Self; 6] = [
        Self::new(1, 0),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(0, -1),
        Self::new(1, -1),
    ];

    /// The hex with these axial coordinates.
    #[inline]
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    /// The hex at a column and row of a rectangular map.
    pub fn from_offset(column: i32, row: i32, offset: HexOffset) -> Self {
        let [q, r] = offset.slant(column, row);
        Self::new(column.saturating_sub(q), row.saturating_sub(r))
    }

    /// Its column and row on a rectangular map.
    pub fn to_offset(self, offset: HexOffset) -> [i32; 2] {
        let [q, r] = offset.slant(self.q, self.r);
        [self.q.saturating_add(q), self.r.saturating_add(r)]
    }

    /// The fewest steps to `other` over open ground.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        let [q, r] = self.step_to(other);
        u32::try_from(q.abs().max(r.abs()).max((q + r).abs())).unwrap_or(u32::MAX)
    }

    /// The six hexes that share an edge with it, in the order of [`Self::NEIGHBORS`].
    #[inline]
    pub fn neighbors(self) -> [Self; 6] {
        Self::NEIGHBORS.map(|step| self + step)
    }

    /// The hexes exactly `radius` steps away, each a neighbour of the one before. It starts toward
    /// +X and turns toward +Z. A ring of radius 0 is the hex itself.
    pub fn ring(self, radius: u32) -> impl Iterator<Item = Self> + Clone {
        let radius = i64::from(radius);
        (0..(6 * radius).max(1)).map(move |place| {
            let (side, along) = ((place / radius.max(1)) as usize, place % radius.max(1));
            let (corner, onward) = (Self::NEIGHBORS[side], Self::NEIGHBORS[(side + 2) % 6]);
            let reach = |corner, onward| i64::from(corner) * radius + i64::from(onward) * along;
            self.moved([reach(corner.q, onward.q), reach(corner.r, onward.r)])
        })
    }

    /// The hexes at most `radius` steps away, ring by ring from the hex itself outward.
    pub fn range(self, radius: u32) -> impl Iterator<Item = Self> + Clone {
        (0..=radius).flat_map(move |radius| self.ring(radius))
    }

    /// A shortest chain of hexes along the straight line to `other`, both ends included. The line
    /// back is the same hexes in reverse.
    pub fn line(self, other: Self) -> impl Iterator<Item = Self> + Clone {
        let [q, r] = self.step_to(other);
        let steps = q.abs().max(r.abs()).max((q + r).abs());
        (0..=steps).map(move |step| {
            // Halves round up whichever end the line starts from.
            let part = |whole: i64| {
                let twice = 2 * i128::from(whole) * i128::from(step) + i128::from(steps);
                twice.div_euclid(2 * i128::from(steps.max(1))) as i64
            };
            // Where q + r changes fastest, it must be exact for each hex to touch the last.
            let r = if (q + r).abs() == steps { part(q + r) - part(q) } else { part(r) };
            self.moved([part(q), r])
        })
    }

    #[inline]
    fn step_to(self, other: Self) -> [i64; 2] {
        [i64::from(other.q) - i64::from(self.q), i64::from(other.r) - i64::from(self.r)]
    }

    fn moved(self, [q, r]: [i64; 2]) -> Self {
        let add = |from: i32, by: i64| {
            (i64::from(from) + by).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        Self::new(add(self.q, q), add(self.r, r))
    }
}

impl HexOffset {
    /// The style of hex that makes such a map a rectangle.
    pub fn style(self) -> HexStyle {
        match self {
            Self::OddRows | Self::EvenRows => HexStyle::Pointy,
            Self::OddColumns | Self::EvenColumns => HexStyle::Flat,
        }
    }

    /// Offset coordinates less axial ones. It depends only on the coordinate that both share.
    fn slant(self, column: i32, row: i32) -> [i32; 2] {
        match self {
            Self::OddRows => [row >> 1, 0],
            Self::EvenRows => [(row >> 1) + (row & 1), 0],
            Self::OddColumns => [0, column >> 1],
            Self::EvenColumns => [0, (column >> 1) + (column & 1)],
        }
    }
}

/// The distance between rows of hexes whose centres are 1 apart.
const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

impl HexStyle {
    /// The x and z of a hex's centre, where hex (0, 0) is centred on the origin and the centres of
    /// neighbours are `spacing` world units apart.
    pub fn center(self, hex: Hex, spacing: f32) -> [f32; 2] {
        self.place(hex.q.into(), hex.r.into()).map(|part| (part * f64::from(spacing)) as f32)
    }

    /// The x and z of a hex's corners, laid out as for [`Self::center`]. Corners `n` and `n + 1`
    /// end the edge toward neighbour `n`.
    pub fn corners(self, hex: Hex, spacing: f32) -> [[f32; 2]; 6] {
        std::array::from_fn(|n| {
            let thirds = Hex::NEIGHBORS[(n + 5) % 6] + Hex::NEIGHBORS[n];
            let axial =
                |whole: i32, thirds: i32| (3.0 * f64::from(whole) + f64::from(thirds)) / 3.0;
            let corner = self.place(axial(hex.q, thirds.q), axial(hex.r, thirds.r));
            corner.map(|part| (part * f64::from(spacing)) as f32)
        })
    }

    /// The hex that holds the point `[x, z]`, laid out as for [`Self::center`].
    ///
    /// # Errors
    /// The spacing is not above 0, or the point is not finite or is over 2^30 hexes away.
    pub fn hex_at(self, [x, z]: [f32; 2], spacing: f32) -> Result<Hex> {
        ensure!(
            spacing > 0.0 && spacing.is_finite(),
            InvalidInput,
            "the spacing of hexes is {spacing}, but must be finite and above 0"
        );
        let plan = [x, z].map(|part| f64::from(part) / f64::from(spacing));
        ensure!(
            plan.iter().all(|part| part.abs() <= f64::from(1 << 30)),
            InvalidInput,
            "the point at x = {x}, z = {z} must be finite and within 2^30 hexes of the origin"
        );
        Ok(self.nearest(plan))
    }

    /// Where axial coordinates lie on the plan, at a spacing of 1.
    pub(crate) fn place(self, q: f64, r: f64) -> [f64; 2] {
        match self {
            Self::Pointy => [q + r / 2.0, r * ROW_PITCH],
            Self::Flat => [q * ROW_PITCH, r + q / 2.0],
        }
    }

    /// The hex whose centre is nearest to a point of the plan, at a spacing of 1.
    pub(crate) fn nearest(self, [x, z]: [f64; 2]) -> Hex {
        let [q, r] = match self {
            Self::Pointy => [x - z / ROW_PITCH / 2.0, z / ROW_PITCH],
            Self::Flat => [x / ROW_PITCH, z - x / ROW_PITCH / 2.0],
        };
        let exact = [q, r, -q - r];
        let [q, r, s] = exact.map(|part| (part + 0.5).floor());
        // The three must add up to 0, so the one that was rounded most gives way.
        let [off_q, off_r, off_s] = [q - exact[0], r - exact[1], s - exact[2]].map(f64::abs);
        if off_q > off_r && off_q > off_s {
            Hex::new((-r - s) as i32, r as i32)
        } else if off_r > off_s {
            Hex::new(q as i32, (-q - s) as i32)
        } else {
            Hex::new(q as i32, r as i32)
        }
    }
}

impl Add for Hex {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.q.saturating_add(other.q), self.r.saturating_add(other.r))
    }
}

impl Sub for Hex {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.q.saturating_sub(other.q), self.r.saturating_sub(other.r))
    }
}

impl Mul<i32> for Hex {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self::new(self.q.saturating_mul(factor), self.r.saturating_mul(factor))
    }
}

impl Neg for Hex {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self * -1
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.q, self.r)
    }
}

impl From<Hex> for Cell {
    #[inline]
    fn from(hex: Hex) -> Self {
        Self::new(hex.q, 0, hex.r)
    }
}

impl From<Cell> for Hex {
    /// The hex of the cell's column.
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::new(cell.x, cell.z)
    }
}
