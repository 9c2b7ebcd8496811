//! Large terrains: generated, meshed and edited, at two sizes and at 4096 x 256 x 4096.

use anyhow::{Result, ensure};
use fastrand::Rng;
use underfoot::Vec3;
use underfoot::voxel::{Block, GridOptions, MeshOptions, VoxelGrid};

use super::scenes::{ground_height, terrain_palette};
use crate::harness::{Report, best_of, memory, show_bytes, show_time, timed};

const TOP: i32 = 256;
const EDITS: usize = 1000;

/// Hills in layers, with a winding cave and eight pockets of ore for each 64 x 64 columns.
fn generate(side: i32) -> Result<VoxelGrid> {
    let mut grid = VoxelGrid::new(GridOptions::chunked([side, TOP, side]))?;
    grid.set_palette(terrain_palette())?;
    let [grass, dirt, stone, ore] = [1, 2, 3, 4].map(Block::from_index);
    let (layers, last) =
        ([(grass, 1), (dirt, 3), (stone, u32::MAX)], [side - 1, TOP - 1, side - 1]);
    grid.fill_from_heights([0; 3], last, &layers, |x, z| ground_height(x, z, TOP))?;
    let mut rng = Rng::with_seed(1);
    for _ in 0..(side / 64).pow(2) {
        for _ in 0..8 {
            grid.fill_sphere(in_ground(&mut rng, side, 8..50), 2.5, ore)?;
        }
        let mut at = in_ground(&mut rng, side, 0..50);
        for _ in 0..12 {
            let next = at + Vec3::from([20.0, 8.0, 20.0].map(|reach| reach * (rng.f32() - 0.5)));
            grid.fill_cylinder(at, next, 3.5, Block::EMPTY)?;
            at = next;
        }
    }
    Ok(grid)
}

fn in_ground(rng: &mut Rng, side: i32, depth: std::ops::Range<i32>) -> Vec3 {
    let (x, z) = (rng.i32(0..side), rng.i32(0..side));
    let y = ground_height(x, z, TOP) - 1 - rng.i32(depth);
    [x, y, z].map(|n| n as f32 + 0.5).into()
}

/// Meshes the dirty chunks, dropping each mesh, and returns the number of quads.
fn redraw(grid: &mut VoxelGrid) -> usize {
    let options = MeshOptions::new();
    grid.take_dirty().into_iter().map(|chunk| grid.chunk_mesh(chunk, &options).quad_count()).sum()
}

/// Digs at the surface while a snapshot is held, and finds the chunks to draw again each time.
fn dig(grid: &mut VoxelGrid, radius: f32, mut redraw: impl FnMut(&mut VoxelGrid)) -> Result<()> {
    let (mut rng, side) = (Rng::with_seed(2), grid.size().map_or(0, |size| size.x));
    for _ in 0..EDITS {
        let _snapshot = grid.clone();
        grid.fill_sphere(in_ground(&mut rng, side, 0..1), radius, Block::EMPTY)?;
        redraw(grid);
    }
    Ok(())
}

pub fn growth(report: &Report) -> Result<()> {
    let sides = [512, 1600];
    let job = (f64::from(sides[1]) / f64::from(sides[0])).powi(2);
    let compare = |name: &'static str, job: f64, cost: &dyn Fn(usize) -> f64| {
        if report.wants(name) {
            report.growth(name, best_of(3, [&mut || cost(0), &mut || cost(1)]), job, show_time);
        }
    };
    let (small_memory, small) = memory(|| generate(sides[0]));
    let (large_memory, large) = memory(|| generate(sides[1]));
    let grids = [small?, large?];
    compare("generate", job, &|n| timed(|| generate(sides[n])).0);
    if report.wants("memory") {
        report.growth("memory", [small_memory.peak, large_memory.peak], job, show_bytes);
    }
    compare("mesh", job, &|n| timed(|| redraw(&mut grids[n].clone())).0);
    for (name, radius) in [("edit", 0.0), ("blast", 6.0)] {
        compare(name, 1.0, &|n| {
            let mut grid = grids[n].clone();
            grid.clear_all_dirty();
            timed(|| dig(&mut grid, radius, |grid| _ = grid.take_dirty())).0 / EDITS as f64
        });
    }
    Ok(())
}

pub fn largest(report: &Report) -> Result<()> {
    let (used, result) = memory(|| {
        let (generating, grid) = timed(|| generate(4096));
        let mut grid = grid?;
        let (meshing, quads) = timed(|| redraw(&mut grid));
        let (editing, dug) = timed(|| dig(&mut grid, 6.0, |grid| _ = redraw(grid)));
        dug.map(|()| ([generating, meshing, editing / EDITS as f64].map(show_time), quads))
    });
    let ([generating, meshing, editing], quads) = result?;
    report.note(format!(
        "4096 x 256 x 4096: generated in {generating}, {quads} quads meshed in {meshing}, a blast \
         dug and meshed in {editing}; {} of heap at the peak",
        show_bytes(used.peak)
    ));
    ensure!(used.peak < 1e9, "the largest terrain takes more than 1 GB");
    Ok(())
}
