//! Where a map's cells lie in the world.

use super::Rect;
use crate::cell::{Hex, HexOffset, HexStyle};
use crate::error::{Result, ensure};
use crate::{Cell, Vec3};

/// The shape and size of a map's cells, and where they are. A map's y runs along the world's Z.
///
/// The default is squares of size 1 from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiling {
    hexes: Option<HexOffset>,
    size: f32,
    level: f32,
    origin: Vec3,
}

impl Tiling {
    /// Squares that are `size` world units wide.
    pub const fn squares(size: f32) -> Self {
        Self { hexes: None, size, level: size, origin: Vec3::ZERO }
    }

    /// Hexes in columns and rows, whose centres are `spacing` world units from their neighbours'.
    pub const fn hexes(offset: HexOffset, spacing: f32) -> Self {
        Self { hexes: Some(offset), ..Self::squares(spacing) }
    }

    /// The same cells from another origin: the lowest corner of square `[0, 0]`, or the middle of
    /// the foot of that hex.
    #[must_use]
    pub fn at(self, origin: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Makes a height of 1 this many world units. By default it is the size of a cell.
    #[must_use]
    pub const fn level(self, height: f32) -> Self {
        Self { level: height, ..self }
    }

    /// Which rows or columns are pushed on, or `None` for squares.
    pub const fn hex_offset(&self) -> Option<HexOffset> {
        self.hexes
    }

    /// The distance between the centres of neighbours, in world units.
    pub const fn size(&self) -> f32 {
        self.size
    }

    /// Where cell `[0, 0]` is: see [`Self::at`].
    pub const fn origin(&self) -> Vec3 {
        self.origin
    }

    /// The world's y at a height in levels above the map's plane.
    #[inline]
    pub fn elevation(&self, height: f32) -> f32 {
        (f64::from(self.origin.y) + f64::from(height) * f64::from(self.level)) as f32
    }

    /// The world's x and z at the centre of a cell.
    pub fn cell_center(&self, cell: [i32; 2]) -> [f32; 2] {
        self.middle(Rect::of(cell))
    }

    /// The cell that holds the point `[x, z]`, inside the map or not. There is none if the point is
    /// not finite or is over 2^30 cells away.
    pub fn cell_at(&self, point: [f32; 2]) -> Option<[i32; 2]> {
        self.cell_at_wide(point.map(f64::from))
    }

    /// A cell as a [`CellGrid`](crate::cell::CellGrid) has it: `[x, 0, y]`, or `[q, 0, r]` on hexes.
    pub fn cell(&self, [x, y]: [i32; 2]) -> Cell {
        self.hexes.map_or(Cell::new(x, 0, y), |offset| Hex::from_offset(x, y, offset).into())
    }

    /// The column and row of such a cell.
    pub fn column_and_row(&self, cell: impl Into<Cell>) -> [i32; 2] {
        let cell = cell.into();
        self.hexes.map_or([cell.x, cell.z], |offset| Hex::from(cell).to_offset(offset))
    }

    /// The four or six cells that share a side with this one, inside the map or not.
    pub fn neighbors(&self, cell: [i32; 2]) -> impl Iterator<Item = [i32; 2]> + Clone + use<> {
        let (tiling, center) = (*self, Hex::from(self.cell(cell)));
        let steps = Hex::NEIGHBORS.into_iter();
        steps
            .filter(move |step| tiling.hexes.is_some() || step.q * step.r == 0)
            .map(move |step| tiling.column_and_row(center + step))
    }

    pub(super) fn checked(self) -> Result<Self> {
        self.origin.finite("the map's origin")?;
        for (what, length) in [("cell size", self.size), ("level", self.level)] {
            ensure!(
                (1e-3..=1e4).contains(&length),
                InvalidInput,
                "the map's {what} is {length:?}, but must be from 1e-3 to 1e4"
            );
        }
        Ok(self)
    }

    pub(super) fn level_height(&self) -> f32 {
        self.level
    }

    pub(super) fn cell_at_wide(&self, point: [f64; 2]) -> Option<[i32; 2]> {
        let cells = self.in_cells(point);
        cells.iter().all(|at| at.abs() <= f64::from(1 << 30)).then(|| match self.hexes {
            Some(offset) => offset.style().nearest(cells).to_offset(offset),
            None => cells.map(|at| at.floor() as i32),
        })
    }

    /// The centre of a rectangle of squares, or of the middle hex of one.
    #[inline]
    pub(super) fn middle(&self, rect: Rect) -> [f32; 2] {
        let [x, z] = match self.hexes {
            Some(offset) => {
                let hex = Hex::from_offset(rect.x + rect.w / 2, rect.y + rect.h / 2, offset);
                offset.style().place(hex.q.into(), hex.r.into())
            }
            None => [0, 1].map(|axis| rect.start()[axis] as f64 + rect.size()[axis] as f64 / 2.0),
        };
        [(x, self.origin.x), (z, self.origin.z)]
            .map(|(cells, origin)| (f64::from(origin) + cells * f64::from(self.size)) as f32)
    }

    /// The width and depth of a rectangle of squares, or of the hexagon of hexes within one.
    #[inline]
    pub(super) fn extent(&self, rect: Rect) -> [f32; 2] {
        let cells = match self.hexes.map(HexOffset::style) {
            None => [rect.w, rect.h].map(f64::from),
            Some(style) => {
                let long = f64::from(rect.w);
                let short = (long + 1.0 / 3.0) * row_pitch();
                if style == HexStyle::Pointy { [long, short] } else { [short, long] }
            }
        };
        cells.map(|cells| (cells * f64::from(self.size)) as f32)
    }

    /// The cells of `bounds` that a box on the plan may meet.
    pub(super) fn window(&self, min: [f32; 2], max: [f32; 2], bounds: Rect) -> Rect {
        if !(min[0] <= max[0] && min[1] <= max[1]) {
            return Rect::default();
        }
        let (pitch, slack) = match self.hexes.map(HexOffset::style) {
            None => ([1.0; 2], 0),
            Some(HexStyle::Pointy) => ([1.0, row_pitch()], 1),
            Some(HexStyle::Flat) => ([row_pitch(), 1.0], 1),
        };
        let [first, last] = [min, max].map(|corner| {
            let cells = self.in_cells(corner.map(f64::from));
            [0, 1].map(|axis| i64::from((cells[axis] / pitch[axis]).floor() as i32))
        });
        let size = [0, 1].map(|axis| last[axis] - first[axis] + 1 + 2 * slack);
        bounds.cut(first.map(|at| at - slack), size)
    }

    fn in_cells(&self, [x, z]: [f64; 2]) -> [f64; 2] {
        [x - f64::from(self.origin.x), z - f64::from(self.origin.z)]
            .map(|at| at / f64::from(self.size))
    }
}

#[inline]
pub(super) fn row_pitch() -> f64 {
    HexStyle::Pointy.place(0.0, 1.0)[1]
}

impl Default for Tiling {
    fn default() -> Self {
        Self::squares(1.0)
    }
}
