//! Tests of what only the rest of the crate can call.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use fastrand::Rng;
use glam::{DVec3, IVec3};

use super::cell_box::{CellBox, cell_of, coords};
use super::{Block, BlockType, GridOptions, VoxelGrid};
use crate::{Area, Cell, ErrorKind, Layers, Traits};

fn edit(grid: &mut VoxelGrid, rng: &mut Rng) {
    let mut min = [(); 3].map(|()| rng.i32(-12..8));
    min[1] += [0, 0, 0, 64, -70_000][rng.usize(..5)];
    let size = if rng.bool() { 3 } else { 18 };
    let max = min.map(|low| low + rng.i32(0..size));
    grid.fill_box(min, max, Block::from_index(rng.u16(0..6))).unwrap();
}

fn random_grid(rng: &mut Rng) -> VoxelGrid {
    let options = GridOptions::unbounded().with_block_size(0.3).with_origin([1.0, -2.0, 0.7]);
    let mut grid = VoxelGrid::new(options.with_chunk_size(16)).unwrap();
    let road = Traits::GLASS.with_area(Area::new(7)).with_layers(Layers::from_bits(6));
    grid.set_palette([
        BlockType::new("stone"),
        BlockType::new("slab").with_height(0.4).with_material("wood").with_traits(road),
        BlockType::new("water").with_liquid(true).with_transparent(true),
        BlockType::new("ladder").with_climbable(true).with_color([0.1, 0.2, 0.3, 0.4]),
        BlockType::new("dirt"),
    ])
    .unwrap();
    (0..20).for_each(|_| edit(&mut grid, rng));
    grid
}

fn bytes_of(grid: &VoxelGrid) -> Vec<u8> {
    let mut bytes = Vec::new();
    grid.write_bytes(&mut bytes);
    bytes
}

#[test]
fn column_runs_match_the_cells() {
    let mut runs = Vec::new();
    for seed in 0..30 {
        let grid = random_grid(&mut Rng::with_seed(seed));
        let mut expected = BTreeMap::<_, Vec<(i32, i32, Block)>>::new();
        for (Cell { x, y, z }, block) in BTreeMap::from_iter(grid.blocks()) {
            let column = expected.entry((x, z)).or_default();
            match column.last_mut() {
                Some(run) if (run.1 + 1, run.2) == (y, block) => run.1 = y,
                _ => column.push((y, y, block)),
            }
        }
        for (x, z) in (-14..28).flat_map(|x| (-14..28).map(move |z| (x, z))) {
            grid.column_runs(x, z, &mut runs);
            assert_eq!(runs, expected.remove(&(x, z)).unwrap_or_default(), "seed {seed}");
        }
    }
}

#[test]
fn differences_are_one_tight_box_per_changed_chunk() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut grid = random_grid(&mut rng);
        let older = if seed % 10 == 0 { VoxelGrid::unbounded(1.0).unwrap() } else { grid.clone() };
        edit(&mut grid, &mut rng);
        grid.add_block(BlockType::new("stone").with_color([0.5; 4])).unwrap();
        let dirt = grid.add_block(BlockType::new("dirt").with_liquid(seed % 3 == 0)).unwrap();
        let mut expected = BTreeMap::new();
        for (cell, block) in grid.blocks().chain(older.blocks()) {
            if grid.get(cell) != older.get(cell) || (block == dirt && seed % 3 == 0) {
                let cells = expected.entry(grid.chunk_of(cell)).or_insert(CellBox::NOTHING);
                *cells = cells.union(CellBox::cube(coords(cell), 1));
            }
        }
        let expected = Vec::from_iter(expected.into_values().filter_map(CellBox::to_cells));
        assert_eq!(grid.differences(&older), expected, "seed {seed}");
    }
}

#[test]
fn a_write_to_a_clone_copies_one_leaf() {
    let mut grid = random_grid(&mut Rng::with_seed(0));
    grid.fill_box([-500, 0, -500], [500, 2, 500], Block::from_index(1)).unwrap();
    let mut clone = grid.clone();
    clone.set([100, 0, 100], Block::EMPTY).unwrap();
    clone.fill_box([200, 50, 200], [400, 60, 400], Block::EMPTY).unwrap();
    let mut copied = Vec::new();
    let _ = clone.tree.compare(&grid.tree, false, &mut |corner, _| {
        copied.push(corner);
        ControlFlow::Continue(())
    });
    assert_eq!(copied, [IVec3::new(64, 0, 64)]);
}

#[test]
fn boxes_along_visits_exactly_the_blocks_that_a_segment_touches() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let grid = random_grid(&mut rng);
        let blocks = Vec::from_iter(grid.blocks());
        for _ in 0..60 {
            // Ends on the lattice make segments that run along faces and through edges.
            let (spread, on_lattice) = ([3.0, 20.0, 200.0][rng.usize(..3)], rng.bool());
            let [from, to] = [(); 2].map(|()| {
                let point = DVec3::from([(); 3].map(|()| rng.f64() * 2.0 - 1.0)) * spread;
                grid.in_world(if on_lattice { point.round() } else { point })
            });
            let mut visited = BTreeSet::new();
            grid.boxes_along(from, to, 1e-9, |min, max, entry| {
                assert!((max.y - min.y - f64::from(entry.height() * 0.3)).abs() < 1e-6);
                assert!(visited.insert(cell_of(grid.in_cells(min).round().as_ivec3())));
                ControlFlow::Continue(())
            });
            let touched = |&&(cell, block): &&(Cell, Block)| {
                let size = DVec3::new(1.0, grid.palette[block].height().into(), 1.0);
                let min = grid.in_world(coords(cell).as_dvec3()) - 1e-9;
                let max = grid.in_world(coords(cell).as_dvec3() + size) + 1e-9;
                let (a, b) = ((min - from) / (to - from), (max - from) / (to - from));
                a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
            };
            let expected = BTreeSet::from_iter(blocks.iter().filter(touched).map(|found| found.0));
            assert_eq!(visited, expected, "seed {seed}, {from} to {to}");
        }
    }
}

#[test]
fn the_stored_form_is_canonical_and_loads_back() {
    for seed in 0..20 {
        let grid = random_grid(&mut Rng::with_seed(seed));
        let mut fresh = grid.emptied();
        grid.blocks().for_each(|(cell, block)| fresh.set(cell, block).unwrap());
        assert!(bytes_of(&grid) == bytes_of(&fresh), "seed {seed}");
        let loaded = VoxelGrid::read_bytes(&bytes_of(&grid)).unwrap();
        assert_eq!(loaded, grid, "seed {seed}");
        assert_eq!(
            (loaded.solid_count(), loaded.occupied()),
            (grid.solid_count(), grid.occupied())
        );
    }
}

#[test]
fn the_stored_form_is_as_documented() {
    let mut grid = VoxelGrid::new(GridOptions::dense([16, 8, 8]).with_block_size(2.0)).unwrap();
    let [a, b] = ["a", "b"].map(|name| grid.add_block(BlockType::new(name)).unwrap());
    grid.fill_box([0; 3], [7; 3], b).unwrap();
    grid.set_many([([8, 0, 0], a), ([9, 1, 0], b)]).unwrap();
    let ones = [0, 0, 0x80, 0x3f].repeat(5);
    let parts: [&[u8]; 15] = [
        &[1, 3, 32, 0, 0, 0, 0x40],
        &[0; 12],
        &[16, 0, 0, 0, 8, 0, 0, 0, 8, 0, 0, 0],
        &[2, 0, 0, 1, 0, b'a'],
        &ones,
        &[0, 1, 0, b'b'],
        &ones,
        &[1, 0, 0, 0],
        &[0; 12],
        &[0, 0, 1, 0, 2, 0],
        &[2, 0, 1, 0, 2, 0, 1, 2],
        &[0; 62],
        &[0, 2],
        &[0; 62],
        &[0, 0, 254, 1, 0, 0],
    ];
    assert_eq!(bytes_of(&grid), parts.concat());
}

#[test]
fn damaged_bytes_are_refused_or_load_as_a_sound_grid() {
    let mut rng = Rng::with_seed(3);
    let grid = random_grid(&mut rng).copy_region([-5; 3], [4; 3]).unwrap();
    assert!(grid.solid_count() > 100);
    let bytes = bytes_of(&grid);
    let kind = |bytes: &[u8]| VoxelGrid::read_bytes(bytes).unwrap_err().kind();
    (0..bytes.len()).for_each(|length| assert_eq!(kind(&bytes[..length]), ErrorKind::Corrupt));
    assert_eq!(kind(&[&bytes[..], &[0]].concat()), ErrorKind::Corrupt);
    assert_eq!(kind(&[&[2], &bytes[1..]].concat()), ErrorKind::Unsupported);
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] = rng.u8(..);
        if let Ok(loaded) = VoxelGrid::read_bytes(&damaged) {
            assert!(loaded.blocks().all(|(_, block)| loaded.block_type(block).is_some()));
            assert_eq!(loaded.blocks().count() as u64, loaded.solid_count(), "byte {place}");
        }
    }
}
