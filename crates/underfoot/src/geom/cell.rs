use std::fmt;

/// A cell of a grid. Cell `i` covers `[origin + i * size, origin + (i + 1) * size)` on each axis.
/// Cells sort by x, then y, then z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
pub struct Cell {
    /// The index along X.
    pub x: i32,
    /// The index along Y, which is up.
    pub y: i32,
    /// The index along Z.
    pub z: i32,
}

impl Cell {
    /// The cell with these indices.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The indices in the order x, y, z.
    #[inline]
    pub const fn to_array(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}, {}]", self.x, self.y, self.z)
    }
}

impl From<[i32; 3]> for Cell {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Cell> for [i32; 3] {
    #[inline]
    fn from(cell: Cell) -> Self {
        cell.to_array()
    }
}
