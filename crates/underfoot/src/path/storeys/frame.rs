//! Where a world's cells are.

use glam::DVec3;

use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::ground::{Ground, Lattice, as_meant, floor};
use crate::{Aabb, Cell, Vec3};

/// Cells further out than this hold nothing.
const MAX_INDEX: i64 = 1 << 28;
/// The widest cell, in columns of the bake. A search notes every tile of the bake under its cells.
const MAX_COLUMNS: f64 = 256.0;
/// The share of a cell by which a height may fall short, so that rounding moves no floor down a cell.
const SLACK: f64 = 1.0 / 256.0;

/// The grid of cells that is a world's ground, if one is.
pub(crate) fn grid_of(ground: &Ground) -> Option<&CellGrid> {
    ground.imported.lone()?.source.as_ref()?.cells()
}

/// Cell `i` covers `origin + i * size` up to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub origin: DVec3,
    pub size: DVec3,
    /// Added to a floor's height in cells before it is rounded down.
    lift: f64,
    lattice: Lattice,
}

impl Frame {
    /// The cells of the world's grid, or else its voxels if it has blocks or is a navmesh, or else
    /// the columns of its bake.
    pub fn of(ground: &Ground) -> Self {
        let (lattice, voxels) = (ground.lattice, &ground.solids.voxels);
        let (origin, size, lift) = if let Some(grid) = grid_of(ground) {
            (grid.origin().wide(), grid.cell_size().to_array().map(as_meant).into(), SLACK)
        } else if voxels.palette().len() > 0 || ground.lone_navmesh().is_some() {
            // On a slab the feet count as in the empty voxel above it.
            (voxels.origin().wide(), DVec3::splat(voxels.block_size().into()), 0.5 + SLACK)
        } else {
            (
                DVec3::new(lattice.origin[0], 0.0, lattice.origin[1]),
                DVec3::splat(lattice.cell),
                SLACK,
            )
        };
        Self { origin, size, lift, lattice }
    }

    pub fn checked(self) -> Result<Self> {
        let (width, column) = (self.size.x.max(self.size.z), self.lattice.cell);
        ensure!(
            width <= MAX_COLUMNS * column,
            TooLarge,
            "a cell {} wide spans more than {MAX_COLUMNS} bake cells; raise the bake's cell size from {}",
            width as f32,
            column as f32
        );
        Ok(self)
    }

    /// The bake's column under the centre of a column of cells.
    #[inline]
    pub fn column(&self, [x, z]: [i32; 2]) -> [i64; 2] {
        let centre = self.in_world(Cell::new(x, 0, z), 0.5);
        self.lattice.cells(centre.x, centre.z).map(|cells| floor(cells + self.nudge()))
    }

    /// The bake's first and last columns under a square of cells.
    pub fn columns(&self, [x, z]: [i32; 2], side: i32) -> [[i64; 2]; 2] {
        [(0.0, self.nudge()), (side.into(), -self.nudge())].map(|(part, nudge)| {
            let corner = self.in_world(Cell::new(x, 0, z), part);
            self.lattice.cells(corner.x, corner.z).map(|columns| floor(columns + nudge))
        })
    }

    /// Enough of a column to take a point off a line of the lattice, and never out of its cell.
    #[inline]
    fn nudge(&self) -> f64 {
        0.25 * (self.size.x.min(self.size.z) / self.lattice.cell).min(1.0)
    }

    /// Whether each cell is one column of the bake.
    pub fn is_lattice(&self) -> bool {
        [self.size.x, self.size.z].iter().all(|size| (size / self.lattice.cell - 1.0).abs() < 1e-6)
    }

    pub fn is_near(&self, cell: Cell) -> bool {
        let [x, z] = self.column([cell.x, cell.z]);
        [cell.x.into(), cell.z.into(), x, z]
            .iter()
            .all(|index| (-MAX_INDEX..MAX_INDEX).contains(index))
    }

    /// The y of the cell that stands for a floor.
    #[inline]
    pub fn level(&self, height: f32) -> i32 {
        floor(self.in_cells(height) + self.lift).clamp(-MAX_INDEX, MAX_INDEX) as i32
    }

    /// Whether a floor is in the cells of this y, or in those just under them.
    pub fn is_about(&self, height: f32, y: i32) -> bool {
        (self.in_cells(height) - f64::from(y)).abs() < 1.0 - SLACK
    }

    #[inline]
    fn in_cells(&self, height: f32) -> f64 {
        (f64::from(height) - self.origin.y) / self.size.y
    }

    pub fn cell_at(&self, at: Vec3) -> Cell {
        ((at.wide() - self.origin) / self.size).floor().as_ivec3().to_array().into()
    }

    /// The point that is `part` of the way through a cell along each axis.
    #[inline]
    pub fn in_world(&self, cell: Cell, part: f64) -> DVec3 {
        self.origin + (DVec3::from(cell.to_array().map(f64::from)) + part) * self.size
    }

    pub fn bounds(&self, cell: Cell) -> Aabb {
        Aabb::new(Vec3::narrow(self.in_world(cell, 0.0)), Vec3::narrow(self.in_world(cell, 1.0)))
    }

    /// The first and last cells that a box enters, or lies against if it is flat.
    pub fn cells_of(&self, volume: Aabb) -> [Cell; 2] {
        let [min, max] = [volume.min, volume.max].map(|at| (at.wide() - self.origin) / self.size);
        let (first, last) = ((min + SLACK).floor(), (max - SLACK).floor());
        [first.min(last), first.max(last)].map(|cell| cell.as_ivec3().to_array().into())
    }

    /// [`Self::cells_of`], and those that it touches.
    pub fn cells_round(&self, volume: Aabb) -> [Cell; 2] {
        let margin = Vec3::narrow(self.size / 2.0);
        self.cells_of(Aabb::new(volume.min - margin, volume.max + margin))
    }
}
