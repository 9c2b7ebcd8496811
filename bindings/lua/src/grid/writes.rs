//! Writing blocks. A name of nil erases.

use underfoot::prop::{Fill, Prop};
use underfoot::voxel::{Axis, Block, PasteOptions, VoxelGrid};
use underfoot::{Cell, Vec3};

use super::palette::named;
use super::{blocks, volume};
use crate::bridge::{Blame, Length, Numbers, Problem, Result, Shared, calls, options, words};

words!(Axis: "x" => Axis::X, "y" => Axis::Y, "z" => Axis::Z);
words!(Fill: "surface" => Fill::Surface, "solid" => Fill::Solid, "centers" => Fill::Centers);

options!(
    /// How a paste treats what is there.
    struct PasteOpts {
        /// Whether the region's empty cells erase: false.
        include_empty: Option<bool>,
        /// Whether only empty cells are written: false.
        keep_existing: Option<bool>,
    }

    /// One layer of ground.
    struct Stratum {
        name: Option<String>,
        /// In cells. Without it, the layer reaches the bottom of the box.
        thickness: Option<u32>,
    }
);

fn fill_ground(
    grid: &mut VoxelGrid,
    [min, max]: [Cell; 2],
    layers: Vec<Stratum>,
    heights: &[i32],
) -> Result<()> {
    let layer = |it: Stratum| Ok((named(grid, it.name)?, it.thickness.unwrap_or(u32::MAX)));
    let layers = layers.into_iter().map(layer).collect::<Result<Vec<_>>>().blame("layers")?;
    let from_min =
        |x: i32, z: i32| [(x, min.x), (z, min.z)].map(|(a, b)| i64::from(a) - i64::from(b));
    let [width, depth] = from_min(max.x, max.z).map(|side| side + 1);
    if volume([width, 1, depth]) != heights.len() as u128 {
        let cause = format_args!("expected {width} x {depth} numbers, got {}", heights.len());
        return Err(Problem::new(cause).within("heights"));
    }
    let height = |x, z| {
        let [x, z] = from_min(x, z);
        heights[(x + width * z) as usize]
    };
    grid.fill_from_heights(min, max, &layers, height).blame("min, max")
}

calls!(
    pub mod methods {
        /// Writes one cell, which must be in bounds.
        fn setBlock(this: &mut VoxelGrid, x: i32, y: i32, z: i32, name: Option<String>) {
            let block = named(&this, name)?;
            this.set([x, y, z], block).blame("x, y, z")?
        }

        /// Writes one cell by palette index. 0 erases.
        fn setBlockIndex(this: &mut VoxelGrid, x: i32, y: i32, z: i32, idx: Block) {
            let at_fault = if this.in_bounds([x, y, z]) { "idx" } else { "x, y, z" };
            this.set([x, y, z], idx).blame(at_fault)?
        }

        /// Fills a box, both corners included. Every fill stops at the grid's edge.
        fn fillBox(this: &mut VoxelGrid, min: Cell, max: Cell, name: Option<String>) {
            let block = named(&this, name)?;
            this.fill_box(min, max, block).blame("min, max")?
        }

        /// Fills the cells whose indices are within `radius` of `center`.
        fn fillSphere(this: &mut VoxelGrid, center: Vec3, radius: Length, name: Option<String>) {
            let block = named(&this, name)?;
            this.fill_cell_sphere(center, radius.0, block).blame("center, radius")?
        }

        /// Fills the cells whose indices are in a cylinder with flat ends.
        fn fillCylinder(
            this: &mut VoxelGrid,
            p1: Vec3,
            p2: Vec3,
            radius: Length,
            name: Option<String>,
        ) {
            let block = named(&this, name)?;
            this.fill_cell_cylinder(p1, p2, radius.0, block).blame("p1, p2, radius")?
        }

        /// Fills a line, both ends included.
        fn fillLine(this: &mut VoxelGrid, p1: Cell, p2: Cell, name: Option<String>) {
            let block = named(&this, name)?;
            this.fill_line(p1, p2, block).blame("p1, p2")?
        }

        /// Fills a box with ground, in layers from the surface down. `heights` has, as i32 with x
        /// changing fastest, the y of the first cell above the ground in each of its columns.
        fn fillFromHeights(
            this: &mut VoxelGrid,
            min: Cell,
            max: Cell,
            layers: Vec<Stratum>,
            heights: Numbers<i32>,
        ) {
            fill_ground(&mut this, [min, max], layers, &heights.0)?
        }

        /// Fills the cells of a prop as placed: by default, all that it touches or holds.
        fn fillProp(this: &mut VoxelGrid, prop: &Prop, name: Option<String>, fill: Option<Fill>) {
            let block = named(&this, name)?;
            this.fill_prop(&prop, fill.unwrap_or(Fill::Solid), block).blame("prop")?
        }

        /// Writes a box from palette indices, as u16, x changing fastest and z slowest.
        fn writeRegion(this: &mut VoxelGrid, min: Cell, max: Cell, indices: Numbers<u16>) {
            this.write_region(min, max, &blocks(indices))?
        }

        /// Empties every cell.
        fn clear(this: &mut VoxelGrid) {
            this.clear()
        }

        /// Makes sure that every cell has a value, as each always has: 0 if it was never written.
        fn densify(this: &VoxelGrid) {}

        /// A box as a grid of its own, whose cell 0 is `min`.
        fn copyRegion(this: &VoxelGrid, min: Cell, max: Cell) -> VoxelGrid {
            this.copy_region(min, max)?
        }

        /// A copy of the whole grid, in constant time.
        fn clone(this: &VoxelGrid) -> VoxelGrid {
            VoxelGrid::clone(&this)
        }

        /// Writes another grid with its cell 0 at `offset`. Blocks match by name, or are added.
        fn pasteRegion(
            this: Shared<VoxelGrid>,
            offset: Cell,
            region_data: Shared<VoxelGrid>,
            opts: Option<PasteOpts>,
        ) {
            let options = opts.map_or_else(PasteOptions::new, |opts| {
                PasteOptions::new()
                    .with_empty_cells(opts.include_empty == Some(true))
                    .with_existing_kept(opts.keep_existing == Some(true))
            });
            // A grid may be pasted into itself.
            let source = region_data.borrow().clone();
            this.borrow_mut().paste(offset, &source, &options).blame("regionData")?
        }

        /// Reverses the cells along an axis.
        fn mirror(this: &mut VoxelGrid, axis: Axis) {
            this.mirror(axis)
        }

        /// Turns the grid about an axis, counter-clockwise as seen from its positive end.
        fn rotate(this: &mut VoxelGrid, axis: Axis, quarter_turns: i32) {
            this.rotate(axis, quarter_turns)
        }

        /// Moves every block. Those that leave the grid are lost.
        fn translate(this: &mut VoxelGrid, dx: i32, dy: i32, dz: i32) {
            this.translate([dx, dy, dz])?
        }
    }
);
