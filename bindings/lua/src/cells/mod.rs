//! Grids of squares, hexes and boxes.

mod hexes;
mod moves;
mod searches;
mod sight;

use underfoot::cell::{CellGrid, HexOffset, HexStyle};
use underfoot::voxel::VoxelGrid;
use underfoot::{Aabb, Cell, Vec3};

pub use self::hexes::functions as hex_functions;
pub use self::searches::of_world;
use crate::bridge::{Length, Numbers, calls, classes, words};
use crate::files::mask;

classes! {
    /// Cells that are open or blocked. Column x of row z is the cell {x, 0, z}, and hex (q, r) is
    /// {q, 0, r}.
    CellGrid as CellGrid weighing 8: methods, searches::of_grid, sight::of_grid;
}

words!(HexStyle: "pointy" => Self::Pointy, "flat" => Self::Flat);
words!(HexOffset:
    "odd_rows" => Self::OddRows,
    "even_rows" => Self::EvenRows,
    "odd_columns" => Self::OddColumns,
    "even_columns" => Self::EvenColumns,
);

calls!(
    pub mod functions {
        /// Open squares or boxes, counted from 0.
        fn cellGrid(size: Cell) -> CellGrid {
            CellGrid::new(size)?
        }

        /// The open hexes at most `radius` steps from (0, 0).
        fn hexagonGrid(radius: u32, style: Option<HexStyle>) -> CellGrid {
            CellGrid::hexagon(radius, style.unwrap_or(HexStyle::Pointy)).blame("radius")?
        }

        /// A rectangle of open hexes.
        fn hexGrid(columns: i32, rows: i32, offset: HexOffset) -> CellGrid {
            CellGrid::hex_rectangle(columns, rows, offset).blame("columns, rows")?
        }

        /// A box of voxels as cells, blocked where they stop bodies.
        fn cellsOfVoxels(grid: &VoxelGrid, min: Cell, max: Cell) -> CellGrid {
            CellGrid::from_voxels(&grid, min, max).blame("min, max")?
        }
    }
);

calls!(
    mod methods {
        /// A copy, in constant time.
        fn clone(this: &CellGrid) -> CellGrid {
            CellGrid::clone(&this)
        }

        /// A copy whose cells lie elsewhere in the world.
        fn placed(this: &CellGrid, origin: Vec3, cell_size: Vec3) -> CellGrid {
            CellGrid::clone(&this).placed(origin, cell_size)?
        }

        /// Its first and last cells.
        fn extent(this: &CellGrid) -> (Cell, Cell) {
            (this.min(), this.max())
        }

        /// Whether a cell is open. None outside the grid is.
        fn isWalkable(this: &CellGrid, cell: Cell) -> bool {
            this.is_walkable(cell)
        }

        /// The nearest open cell within a radius in cells.
        fn nearestWalkable(this: &CellGrid, cell: Cell, radius: u32) -> Option<Cell> {
            this.nearest_walkable(cell, radius)
        }

        /// Blocks or opens a cell.
        fn setBlocked(this: &mut CellGrid, cell: Cell, blocked: bool) {
            this.set_blocked(cell, blocked).blame("cell")?
        }

        /// Sets whether a cell stops sight, after it is blocked or opened.
        fn setOpaque(this: &mut CellGrid, cell: Cell, opaque: bool) {
            this.set_opaque(cell, opaque).blame("cell")?
        }

        /// Blocks or opens a box, both corners included.
        fn fillBox(this: &mut CellGrid, min: Cell, max: Cell, blocked: bool) {
            this.fill_box(min, max, blocked).blame("min, max")?
        }

        /// Writes a box from u8, where 0 is open, x changing fastest and z slowest.
        fn writeRegion(this: &mut CellGrid, min: Cell, max: Cell, blocked: Numbers<u8>) {
            this.write_region(min, max, &blocked.0.iter().map(|&it| it != 0).collect::<Vec<_>>())?
        }

        /// Stretches a PNG over the grid, and blocks the columns under its dark pixels.
        fn fillFromImage(
            this: &mut CellGrid,
            path: String,
            threshold: Option<u8>,
            flip_z: Option<bool>,
            flip_x: Option<bool>,
        ) {
            this.fill_from_mask(&mask(&path, threshold, [flip_z, flip_x])?)
        }

        /// The cost of a column.
        fn cost(this: &CellGrid, x: i32, z: i32) -> f32 {
            this.cost(x, z)
        }

        /// Sets the cost of a column. Under 1 counts as 1.
        fn setCost(this: &mut CellGrid, x: i32, z: i32, cost: f32) {
            this.set_cost(x, z, cost)?
        }

        /// Sets the cost of the columns of a box.
        fn fillCost(this: &mut CellGrid, min: Cell, max: Cell, cost: Length) {
            this.fill_cost([min.x, min.z], [max.x, max.z], cost.0)?
        }

        /// Puts up or takes down a thin wall between two cells.
        fn setWall(this: &mut CellGrid, cell: Cell, neighbor: Cell, wall: bool) {
            this.set_wall(cell, neighbor, wall).blame("cell, neighbour")?
        }

        /// Opens or closes the way from a cell to its neighbour, but not the way back.
        fn setExit(this: &mut CellGrid, cell: Cell, neighbor: Cell, open: bool) {
            this.set_exit(cell, neighbor, open).blame("cell, neighbour")?
        }

        /// Whether no wall or closed exit lies between a cell and its neighbour.
        fn canLeave(this: &CellGrid, cell: Cell, neighbor: Cell) -> bool {
            this.can_leave(cell, neighbor)
        }

        /// The cell that holds a point, or nil outside the grid.
        fn cellAt(this: &CellGrid, point: Vec3) -> Option<Cell> {
            this.cell_at(point)
        }

        /// The middle of a cell, in world units.
        fn cellCenter(this: &CellGrid, cell: Cell) -> Vec3 {
            this.cell_center(cell)
        }

        /// A cell's box, in world units.
        fn cellBounds(this: &CellGrid, cell: Cell) -> Aabb {
            this.cell_bounds(cell)
        }
    }
);
