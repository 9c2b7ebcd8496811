//! Where cells are in the world.

use glam::DVec3;

use super::{CellGrid, cell_of, coords};
use crate::error::{Result, ensure};
use crate::geom::{Aabb, Cell, Vec3};

impl CellGrid {
    /// The same cells with another origin and size, in world units. Searches count in cells, so
    /// their answers stay.
    ///
    /// Square cell `i` covers `[origin + i * cell_size, origin + (i + 1) * cell_size)` on each
    /// axis. On hexes `origin` is the middle of the floor of hex (0, 0), and the x and z of
    /// `cell_size` are both the distance between the centres of neighbours.
    ///
    /// # Errors
    /// A number that is not finite, a size that is not above 0, or hexes whose x and z differ.
    pub fn placed(self, origin: impl Into<Vec3>, cell_size: impl Into<Vec3>) -> Result<Self> {
        let origin = origin.into().finite("the grid's origin")?;
        let cell_size = cell_size.into().finite("the grid's cell size")?;
        let [x, y, z] = cell_size.to_array();
        ensure!(
            x.min(y).min(z) > 0.0,
            InvalidInput,
            "the grid's cell size is [{x}, {y}, {z}], but must be above 0 on each axis"
        );
        ensure!(
            self.hex_style.is_none() || x == z,
            InvalidInput,
            "the cell size is {x} along X and {z} along Z, but on hexes both are the distance \
             between neighbours"
        );
        // Adding zero turns -0 into 0, so that equal grids have equal bytes.
        let grid = Self { origin: Vec3::narrow(origin.wide() + 0.0), cell_size, ..self };
        grid.bounds().checked("the grid's box")?;
        Ok(grid)
    }

    /// The lowest corner of cell `[0, 0, 0]`, or the middle of the floor of hex (0, 0).
    pub fn origin(&self) -> Vec3 {
        self.origin
    }

    /// The size of a cell in world units. On hexes, x and z are the distance between neighbours.
    pub fn cell_size(&self) -> Vec3 {
        self.cell_size
    }

    /// The cell that holds a point in world units, unless that is outside the grid.
    pub fn cell_at(&self, point: impl Into<Vec3>) -> Option<Cell> {
        let point = point.into();
        let cells = (point.wide() - self.origin.wide()) / self.cell_size.wide();
        if !cells.abs().cmplt(DVec3::splat(f64::from(1 << 30))).all() {
            return None;
        }
        // A border belongs to the cell above it, even where `cell_bounds` had to round it down.
        let below = cells.floor();
        let past = point.wide().cmpge(self.in_world(below + 1.0).wide())
            & point.wide().cmpgt(self.in_world(below + 0.5).wide());
        let cell = cell_of(DVec3::select(past, below + 1.0, below).as_ivec3());
        let hex = self.hex_style.map(|style| style.nearest([cells.x, cells.z]));
        Some(hex.map_or(cell, |hex| Cell::new(hex.q, cell.y, hex.r))).filter(|&c| self.in_bounds(c))
    }

    /// The centre of a cell in world units, half way up. The cell may be outside the grid.
    pub fn cell_center(&self, cell: impl Into<Cell>) -> Vec3 {
        self.in_world(self.centre_in_cells(cell.into()))
    }

    /// The box of a cell, or around a hex, in world units. The cell may be outside the grid.
    pub fn cell_bounds(&self, cell: impl Into<Cell>) -> Aabb {
        let half = self.hex_style.map_or(DVec3::splat(0.5), |style| {
            let corners = style.corners(Default::default(), 1.0).into_iter();
            corners.map(|[x, z]| DVec3::new(x.into(), 0.5, z.into())).fold(DVec3::ZERO, DVec3::max)
        });
        let centre = self.centre_in_cells(cell.into());
        Aabb::new(self.in_world(centre - half), self.in_world(centre + half))
    }

    /// The box around all the cells, in world units.
    pub fn bounds(&self) -> Aabb {
        self.cell_bounds(self.min()).union(self.cell_bounds(self.max()))
    }

    fn centre_in_cells(&self, cell: Cell) -> DVec3 {
        let at = coords(cell).as_dvec3();
        let plan = self.hex_style.map(|style| style.place(at.x, at.z));
        plan.map_or(at + 0.5, |[x, z]| DVec3::new(x, at.y + 0.5, z))
    }

    fn in_world(&self, cells: DVec3) -> Vec3 {
        Vec3::narrow(self.origin.wide() + cells * self.cell_size.wide())
    }
}
