//! Writes and the queries that read them back.

use std::collections::{BTreeMap, BTreeSet};

use underfoot::voxel::{Axis, Block, BlockType, Face, GridOptions, PasteOptions, VoxelGrid};
use underfoot::{Aabb, Cell, Traits};

use crate::model::{At, Map, Model, add, cells, collect, stone_grid};

fn assert_same_cells(grid: &VoxelGrid, map: &Map, seed: u64) {
    assert!(collect(grid.blocks()) == *map, "seed {seed}");
    assert_eq!((grid.solid_count(), grid.is_empty()), (map.len() as u64, map.is_empty()));
    let corner = |pick: fn(i32, i32) -> i32| {
        map.keys().copied().reduce(|a, b| [0, 1, 2].map(|n| pick(a[n], b[n]))).map(Cell::from)
    };
    assert_eq!(grid.occupied(), corner(i32::min).zip(corner(i32::max)), "seed {seed}");
    let chunk = |at: &At| Cell::from(at.map(|n| n.div_euclid(grid.chunk_size() as i32)));
    let chunks: BTreeSet<Cell> = map.keys().map(chunk).collect();
    assert_eq!(grid.chunks(), Vec::from_iter(chunks), "seed {seed}");
}

#[test]
fn edits_match_a_plain_map_and_leave_clones_alone() {
    for seed in 0..60 {
        let mut model = Model::new(seed);
        let mut clones = Vec::new();
        for step in 0..30 {
            if step % 6 == 5 {
                model.rearrange()
            } else {
                model.paint()
            }
            assert_same_cells(&model.grid, &model.map, seed);
            if step % 10 == 3 {
                clones.push((model.grid.clone(), model.map.clone()));
            }
        }
        clones.iter().for_each(|(grid, map)| assert_same_cells(grid, map, seed));
    }
}

#[test]
fn queries_match_a_plain_map() {
    for seed in 0..40 {
        let mut model = Model::after_edits(seed, 12);
        for _ in 0..5 {
            let ((min, max), at, to) = (model.region(24), model.cell(), model.cell());
            let grid = &model.grid;
            let all: Vec<(At, Block)> = cells(min, max).map(|at| (at, model.get(at))).collect();
            let solid: Map = all.iter().copied().filter(|(_, block)| !block.is_empty()).collect();
            assert!(collect(grid.blocks_in(min, max).unwrap()) == solid, "seed {seed}");

            let in_bounds = all.iter().filter(|(at, _)| grid.in_bounds(*at));
            let expected = in_bounds.map(|&(at, block)| (Cell::from(at), block));
            assert!(grid.cells_in(min, max).unwrap().eq(expected), "seed {seed}");

            let mut buffer = vec![Block::from_index(1); all.len()];
            grid.read_region(min, max, &mut buffer).unwrap();
            assert!(buffer.iter().eq(all.iter().map(|(_, block)| block)), "seed {seed}");

            let mut counts = BTreeMap::new();
            let names = solid.keys().map(|&at| grid.name_at(at).unwrap());
            names.for_each(|name| *counts.entry(name).or_insert(0) += 1);
            assert_eq!(grid.count_by_name(min, max).unwrap(), counts, "seed {seed}");

            let step = |face: Face| face.normal().to_array().map(|n| n as i32);
            assert_eq!(grid.neighbors(at), Face::ALL.map(|face| model.get(add(at, step(face)))));

            let line = Model::line(at, to).map(|at| (Cell::from(at), model.get(at)));
            let expected = line.filter(|(_, block)| !block.is_empty());
            assert!(grid.blocks_on_line(at, to).eq(expected), "seed {seed}");

            let mut near = model.map.clone();
            near.retain(|cell, _| (0..3).map(|n| (cell[n] - at[n]).pow(2)).sum::<i32>() <= 81);
            let found = grid.blocks_in_sphere(grid.cell_center(at), 9.0 * grid.block_size());
            assert!(collect(found.unwrap()) == near, "seed {seed}");
        }
    }
}

#[test]
fn the_same_cells_make_equal_grids_whatever_the_history() {
    for seed in 0..30 {
        let mut model = Model::after_edits(seed, 15);
        let mut fresh = Model::new(seed).grid;
        model.map.iter().for_each(|(&at, &block)| fresh.set(at, block).unwrap());
        assert_eq!(model.grid, fresh, "seed {seed}");
        assert!(model.grid.blocks().eq(fresh.blocks()), "seed {seed}");
        while let Some((at, _)) = model.map.pop_first() {
            model.grid.set(at, Block::EMPTY).unwrap();
            if model.map.len().is_multiple_of(2000) {
                assert_ne!(model.grid, fresh);
                assert_same_cells(&model.grid, &model.map, seed);
            }
        }
    }
}

#[test]
fn large_fills_count_right() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    grid.fill_box([-300, -70, -5], [299, 69, 194], stone).unwrap();
    assert_eq!(grid.solid_count(), 600 * 140 * 200);
    grid.fill_box([i32::MIN, 0, i32::MIN], [i32::MAX; 3], Block::EMPTY).unwrap();
    assert_eq!(grid.occupied(), Some(([-300, -70, -5].into(), [299, -1, 194].into())));

    grid.clear();
    grid.fill_sphere([0.5; 3], 120.0, stone).unwrap();
    let inside = |at: &At| at.iter().map(|n| n * n).sum::<i32>() <= 120 * 120;
    assert_eq!(grid.solid_count(), cells([-120; 3], [120; 3]).filter(inside).count() as u64);

    grid.clear();
    let height = |x: i32, z: i32| x + z;
    grid.fill_from_heights([-70, -100, -70], [70, 99, 70], &[(stone, u32::MAX)], height).unwrap();
    let columns = cells([-70, 0, -70], [70, 0, 70]).map(|[x, _, z]| (x + z + 100).clamp(0, 200));
    assert_eq!(grid.solid_count(), columns.sum::<i32>() as u64);
}

#[test]
fn the_farthest_cells_work() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    let (low, high) = ([-VoxelGrid::MAX_EXTENT; 3], [VoxelGrid::MAX_EXTENT - 1; 3]);
    grid.set_many([(low, stone), (high, stone)]).unwrap();
    assert_eq!(collect(grid.blocks()), Map::from([(low, stone), (high, stone)]));
    assert_eq!(grid.mesh(&Default::default()).unwrap().quad_count(), 12);
    assert_eq!(grid.dirty_chunks(), [grid.chunk_of(low), grid.chunk_of(high)]);
    let mut mirrored = grid.clone();
    [Axis::X, Axis::Y, Axis::Z].into_iter().for_each(|axis| mirrored.mirror(axis));
    assert_eq!(mirrored, grid);
}

#[test]
fn a_quarter_turn_is_counter_clockwise() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    grid.set([5, 1, 0], stone).unwrap();
    let expected = underfoot::Transform::turn(90.0).apply(grid.cell_center([5, 1, 0]));
    grid.rotate(Axis::Y, 1);
    assert_eq!(grid.get(grid.cell_at(expected).unwrap()), stone);
}

#[test]
fn a_paste_matches_blocks_by_name() {
    let (mut world, stone) = stone_grid(GridOptions::unbounded());
    let mut hut = VoxelGrid::new(GridOptions::dense([2, 1, 1])).unwrap();
    hut.set_palette(["unused", "wood", "stone"].map(BlockType::new)).unwrap();
    hut.set_named([0, 0, 0], "wood").unwrap();
    hut.set_named([1, 0, 0], "stone").unwrap();
    world.paste([-1, 0, 0], &hut, &PasteOptions::new()).unwrap();
    assert_eq!((world.name_at([-1, 0, 0]), world.get([0, 0, 0])), (Some("wood"), stone));
    assert_eq!(Vec::from_iter(world.palette().map(|(_, entry)| entry.name())), ["stone", "wood"]);
}

#[test]
fn a_block_is_updated_by_name() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    assert_eq!(grid.add_block(BlockType::new("stone").with_height(0.5)), Ok(stone));
    assert_eq!(grid.block_type(stone).map(BlockType::height), Some(0.5));
    assert_eq!((grid.palette().len(), grid.block_type(Block::EMPTY)), (1, None));
}

#[test]
fn liquids_and_ladders_let_bodies_through() {
    let block = || BlockType::new("block");
    assert_eq!(block().traits(), Traits::SOLID);
    assert_eq!(block().with_transparent(true).traits(), Traits::GLASS);
    assert!(!block().with_climbable(true).traits().stops_bodies());
    assert!(block().with_climbable(true).with_traits(Traits::SOLID).traits().stops_bodies());
    assert!(!block().with_liquid(true).with_traits(Traits::SOLID).traits().stops_bodies());
}

#[test]
fn bounds_are_in_world_units() {
    let options = GridOptions::unbounded().with_block_size(0.5).with_origin([10.0, 0.0, 0.0]);
    let (mut grid, stone) = stone_grid(options);
    assert_eq!(grid.bounds(), None);
    grid.fill_box([-2, 0, 0], [1, 0, 3], stone).unwrap();
    assert_eq!(grid.bounds(), Some(Aabb::new([9.0, 0.0, 0.0], [11.0, 0.5, 2.0])));
}

#[test]
fn round_fills_in_cells_take_no_notice_of_place_and_scale() {
    let options = GridOptions::unbounded().with_block_size(0.1).with_origin([7.3, -2.0, 900.1]);
    let mut grid = VoxelGrid::new(options).unwrap();
    let snow = grid.add_block(BlockType::new("snow")).unwrap();
    grid.fill_cell_sphere([1.0, 0.0, 0.0], 5.0, snow).unwrap();
    grid.fill_cell_cylinder([20.0, 0.0, 0.0], [20.0, 3.0, 0.0], 2.0, snow).unwrap();
    let in_sphere = |&[x, y, z]: &At| (x - 1) * (x - 1) + y * y + z * z <= 25;
    let in_cylinder = |&[x, y, z]: &At| (x - 20) * (x - 20) + z * z <= 4 && (0..=3).contains(&y);
    let all = || cells([-9; 3], [29, 9, 9]);
    let expected = all().filter(|at| in_sphere(at) || in_cylinder(at));
    assert_same_cells(&grid, &expected.map(|at| (at, snow)).collect(), 0);
    let found = grid.blocks_in_cell_sphere([1.0, 0.0, 0.0], 5.0).unwrap();
    assert_eq!(found.count(), all().filter(in_sphere).count());
}

#[test]
fn restoring_dirties_what_differs_from_the_last_drawing() {
    let mut grid = VoxelGrid::unbounded(1.0).unwrap();
    let snow = grid.add_block(BlockType::new("snow")).unwrap();
    grid.set([5, 5, 5], snow).unwrap();
    let earlier = grid.clone();
    grid.set([40, 5, 5], snow).unwrap();
    grid.clear_all_dirty();
    grid.restore(&earlier).unwrap();
    assert_eq!((grid.solid_count(), grid.dirty_chunks()), (1, vec![Cell::new(1, 0, 0)]));
    grid.mark_all_dirty();
    assert_eq!(grid.take_dirty(), [Cell::new(0, 0, 0), Cell::new(1, 0, 0)]);
    assert!(grid.restore(&VoxelGrid::unbounded(2.0).unwrap()).is_err());
    assert!(grid.solid_count() == 1 && !grid.is_dirty());
}
