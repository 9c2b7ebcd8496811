//! Flat grids of cells in a scene.

use underfoot::cell::{CellGrid, Mask};
use underfoot::prop::Prop;
use underfoot::voxel::{Block, BlockType, VoxelGrid};
use underfoot::{Aabb, Result, Transform, Vec3};

use crate::scene::SceneBuilder;

/// How many cells high a blocked cell is drawn. To queries it has no top.
const WALL_HEIGHT: i32 = 2;

/// Makes the scene a grid with a cell for each pixel. Mirrored, it lies on the other side of the
/// origin, and its cells still count up from 0.
pub(crate) fn place(mask: Mask, scene: &mut SceneBuilder) -> Result<()> {
    let (size, signs) = (scene.import.block_size * scene.import.scale, scene.import.signs());
    let [width, height] = [mask.width(), mask.height()].map(|side| side as i32);
    let start = |sign: f32, cells: i32| sign.min(0.0) * cells as f32 * size;
    let origin = [start(signs[0], width), 0.0, start(signs[2], height)];
    let mut grid = CellGrid::new([width, 1, height])?.placed(origin, [size; 3])?;
    let mask = if signs[0] < 0.0 { mask.flip_x() } else { mask };
    grid.fill_from_mask(&if signs[2] < 0.0 { mask.flip_z() } else { mask });
    scene.set_cells(grid);
    Ok(())
}

/// The box of a grid's floor, which has no height.
pub(crate) fn floor_of(grid: &CellGrid) -> Aabb {
    let Aabb { min, max } = grid.bounds();
    Aabb::new(min, Vec3 { y: min.y, ..max })
}

/// Blocks for the floor, under the grid, and for its blocked cells.
pub(crate) fn as_prop(grid: &CellGrid) -> Result<Prop> {
    let mut voxels = VoxelGrid::unbounded(1.0)?;
    let floor = voxels.add_block(BlockType::new("floor").with_color([0.6, 0.6, 0.6, 1.0]))?;
    let wall = voxels.add_block(BlockType::new("wall").with_color([0.1, 0.1, 0.12, 1.0]))?;
    let (min, max, mut blocks) = (grid.min(), grid.max(), Vec::new());
    voxels.fill_box([min.x, min.y - 1, min.z], [max.x, min.y - 1, max.z], floor)?;
    for first in (min.z..=max.z).step_by(64) {
        let last = max.z.min(first + 63);
        blocks.clear();
        for z in (first..=last).flat_map(|z| [z; WALL_HEIGHT as usize]) {
            let block = |x| if grid.is_walkable([x, min.y, z]) { Block::EMPTY } else { wall };
            blocks.extend((min.x..=max.x).map(block));
        }
        voxels.write_region(
            [min.x, min.y, first],
            [max.x, min.y + WALL_HEIGHT - 1, last],
            &blocks,
        )?;
    }
    let transform = Transform::scale(grid.cell_size()).then(Transform::translation(grid.origin()));
    Ok(Prop::voxels(voxels).with_transform(transform).with_name("cells"))
}
