//! The grid of a mesh.

use underfoot::cell::{CellGrid, CellPath, Moves};
use underfoot::prop::{Fill, Occupancy, Prop};
use underfoot::{Aabb, Cell, Result};

use crate::bridge::{Numbers, answers, calls, classes};
use crate::files::mask;

pub struct Grid3D {
    cells: CellGrid,
    /// The box as it was cut up, which the cells' own has been rounded from.
    bounds: Aabb,
    travel: [Cell; 2],
}

classes! {
    /// Equal cells over a mesh's box, counted from 0. Paths fly, and cut no corners.
    Grid3D as Grid3D: methods;
}

answers!(
    /// One cell.
    struct CubeGrid3D {
        box_: Aabb,
        pos_x: i32,
        pos_y: i32,
        pos_z: i32,
        /// Whether it is empty.
        passed: bool,
    }
);

impl Grid3D {
    pub(super) fn over(prop: &Prop, size: Cell) -> Result<Self> {
        // This refuses too many cells before any is filled.
        CellGrid::new(size)?;
        let occupancy = Occupancy::new(prop, size, Fill::Surface)?;
        let cells = CellGrid::from_occupancy(&occupancy)?;
        let mut grid = Self { cells, bounds: occupancy.bounds(), travel: Default::default() };
        grid.open_all()?;
        Ok(grid)
    }

    fn open_all(&mut self) -> Result<()> {
        self.cells.fill_box(self.cells.min(), self.cells.max(), false)
    }

    pub(super) fn fill_from(&mut self, prop: &Prop) -> Result<()> {
        let occupancy = Occupancy::within(self.bounds, prop, self.cells.size(), Fill::Surface)?;
        self.open_all()?;
        occupancy.filled().try_for_each(|cell| self.cells.set_blocked(cell, true))
    }

    fn clamped(&self, [x, y, z]: [i32; 3]) -> Cell {
        let last = self.cells.max();
        Cell::new(x.clamp(0, last.x), y.clamp(0, last.y), z.clamp(0, last.z))
    }

    fn path(&self) -> Result<CellPath> {
        let ([from, to], mut cells) = (self.travel, self.cells.clone());
        // A unit may leave a blocked cell, though it may not end in one.
        if from != to && !cells.is_walkable(from) {
            cells.set_blocked(from, false)?;
        }
        // One layer has the same moves either way, and this search is the quicker.
        cells.path(from, to, &if cells.size().y == 1 { Moves::eight() } else { Moves::fly() })
    }

    fn cube(&self, cell: Cell) -> CubeGrid3D {
        let (box_, passed) = (self.cells.cell_bounds(cell), self.cells.is_walkable(cell));
        CubeGrid3D { box_, pos_x: cell.x, pos_y: cell.y, pos_z: cell.z, passed }
    }
}

calls!(
    mod methods {
        /// Sets the ends of the next path. Each is clamped into the grid.
        fn setTravel(this: &mut Grid3D, x1: i32, y1: i32, z1: i32, x2: i32, y2: i32, z2: i32) {
            this.travel = [[x1, y1, z1], [x2, y2, z2]].map(|end| this.clamped(end))
        }

        /// The cheapest path, both ends included. It is empty if there is none.
        fn MakeTravelCubesGrid(this: &Grid3D) -> Vec<CubeGrid3D> {
            this.path()?.cells().iter().map(|&cell| this.cube(cell)).collect()
        }

        /// One cell, or nil outside the grid.
        fn getCube(this: &Grid3D, x: i32, y: i32, z: i32) -> Option<CubeGrid3D> {
            this.cells.in_bounds([x, y, z]).then(|| this.cube(Cell::new(x, y, z)))
        }

        /// Stretches a PNG over the grid. Columns whose pixel has red, green and blue all under
        /// the threshold, 128 by default, are blocked, and the rest are opened.
        fn fillGrid3DFromImage(
            this: &mut Grid3D,
            path: String,
            threshold: Option<u8>,
            flip_z: Option<bool>,
            flip_x: Option<bool>,
        ) {
            this.cells.fill_from_mask(&mask(&path, threshold, [flip_z, flip_x])?)
        }

        /// Gives a cost to the columns whose pixel is not dark, and leaves the rest.
        fn fillCostFromImage(
            this: &mut Grid3D,
            path: String,
            threshold: Option<u8>,
            cost: f32,
            flip_z: Option<bool>,
            flip_x: Option<bool>,
        ) {
            this.cells
                .cost_from_mask(&mask(&path, threshold, [flip_z, flip_x])?, cost)
                .blame("cost")?
        }

        /// Gives a cost to some columns, listed as x, z, x, z as i32. Under 1 counts as 1.
        fn setCellsCost(this: &mut Grid3D, cells: Numbers<i32>, cost: f32) {
            this.cells.set_costs(cells.groups().blame("cells")?, cost).blame("cost")?
        }

        /// The cost of a column, or 1 outside the grid.
        fn getCellCost(this: &Grid3D, x: i32, z: i32) -> f32 {
            this.cells.cost(x, z)
        }

        /// Whether the lowest cell of a column is open.
        fn isCellWalkable(this: &Grid3D, gx: i32, gz: i32) -> bool {
            this.cells.is_walkable([gx, 0, gz])
        }

        /// The nearest walkable column within a radius, or the same one; then whether any was.
        fn snapToWalkable(this: &Grid3D, gx: i32, gz: i32, max_radius: u32) -> (i32, i32, bool) {
            let nearest = this.cells.nearest_walkable_in_layer([gx, 0, gz], max_radius);
            nearest.map_or((gx, gz, false), |cell| (cell.x, cell.z, true))
        }

        /// A copy as a `CellGrid`, which has ranges, fields and sight.
        fn toCellGrid(this: &Grid3D) -> CellGrid {
            this.cells.clone()
        }
    }
);
