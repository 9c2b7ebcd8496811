//! The memory of loaded geodata, and a walk across a world that is never loaded whole.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use underfoot::geodata::{Geodata, GridCell, HeightGrid, LayeredGrid, Navmesh};
use underfoot::{Body, Space, Vec3, Walk, World};
use underfoot_formats::geo::{self, Entry, Manifest, Sectors};

use crate::harness::{Report, memory, show_bytes, show_time, timed};

/// The most memory for each byte of a file.
const MEMORY_LIMIT: f64 = 2.0;

/// The streamed world is this many sectors a side, each of this many cells.
const SECTORS: u32 = 64;
const CELLS: u32 = 128;
const CELL: f32 = 2.0;
const SIDE: f32 = CELLS as f32 * CELL;
/// How far ahead the walker plans, and within what distances sectors come and go.
const LEG: f32 = 150.0;
const LOAD_WITHIN: f32 = 250.0;
const UNLOAD_BEYOND: f32 = 350.0;

fn hills(x: f32, z: f32) -> f32 {
    6.0 * (x / 70.0).sin() * (z / 90.0).cos()
}

/// Hills, with a block 8 cells wide in every square of 32.
fn terrain([x0, z0]: [f32; 2], side: u32) -> Result<Geodata> {
    let mut grid = HeightGrid::builder([x0, 0.0, z0], CELL, side, side)?;
    grid.fill(|x, z| match x % 32 >= 24 && z % 32 >= 24 {
        true => GridCell::BLOCKED,
        false => GridCell::walkable(hills(x0 + x as f32 * CELL, z0 + z as f32 * CELL)),
    })?;
    Ok(grid.build()?.into())
}

/// Hills, of which a quarter have a second storey.
fn storeys(side: u32) -> Result<Geodata> {
    let mut grid = LayeredGrid::builder([0.0; 3], 1.0, side, side)?;
    for (x, z) in (0..side * side).map(|cell| (cell % side, cell / side)) {
        for storey in 0..1 + u8::from(x % 32 < 16 && z % 32 < 16) {
            grid.add_layer(x, z, hills(x as f32, z as f32) + 4.0 * f32::from(storey))?;
        }
    }
    Ok(grid.build()?.into())
}

/// Hills as squares 4 wide.
fn triangles(side: u32) -> Result<Geodata> {
    let row = side + 1;
    let places = (0..row * row).map(|at| [at % row, at / row].map(|index| 4.0 * index as f32));
    let vertices = places.map(|[x, z]| Vec3::new(x, hills(x, z), z)).collect();
    let corners = (0..side * side).map(|square| square / side * row + square % side);
    let squares = corners.map(|at| [at, at + row, at + row + 1, at + 1]);
    Ok(Navmesh::from_polygons(vertices, squares)?.into())
}

pub fn loaded(report: &Report) -> Result<()> {
    report.note(format!(
        "\n{:<30} {:>10} {:>8} {:>8} {:>8}",
        "memory over file size", "file", "geodata", "world", "asked"
    ));
    let kinds = [
        ("height grid", terrain([0.0; 2], 1024)?),
        ("layered grid", storeys(1024)?),
        ("navmesh", triangles(256)?),
    ];
    for (name, made) in kinds {
        let bytes = geo::write_bytes(&made)?;
        let world = || World::builder().geodata(geo::read_bytes(&bytes)?).build();
        let asked = || {
            let world = world()?;
            world.nearest_floor([1.0; 3]).map(|_| world)
        };
        let (alone, ground) = memory(|| geo::read_bytes(&bytes));
        let [(in_world, first), (after, second)] = [memory(world), memory(asked)];
        ground.and(first).and(second)?;
        let ratios = [alone, in_world, after].map(|it| it.held / bytes.len() as f64);
        let verdict = if ratios[1] <= MEMORY_LIMIT { "meets" } else { "MISSES" };
        report.note(format!(
            "  {name:<28} {:>10}{}  {verdict} {MEMORY_LIMIT}",
            show_bytes(bytes.len() as f64),
            ratios.map(|ratio| format!(" {ratio:>8.2}")).concat()
        ));
    }
    Ok(())
}

/// Returns the bytes of all the sectors' files.
fn write_world(path: &Path) -> Result<usize> {
    let (mut entries, mut total) = (Vec::new(), 0);
    for (x, z) in (0..SECTORS * SECTORS).map(|sector| (sector % SECTORS, sector / SECTORS)) {
        let ground = terrain([x, z].map(|index| index as f32 * SIDE), CELLS)?;
        let (file, bytes) = (format!("x{x}_z{z}.geo"), geo::write_bytes(&ground)?);
        total += bytes.len();
        std::fs::write(path.with_file_name(&file), bytes)?;
        entries.push(Entry::new(&format!("x{x}_z{z}"), &file, ground.bounds())?);
    }
    Manifest::new(entries)?.write(path)?;
    Ok(total)
}

#[derive(Default)]
struct Journey {
    length: f64,
    most_loaded: usize,
    opening: f64,
    streaming: f64,
    searching: f64,
    legs: u32,
}

/// From one corner to the other, a leg at a time.
fn walk(path: &Path) -> Result<Journey> {
    let (opening, opened) = timed(|| {
        let sectors = Sectors::read(path)?;
        sectors.unloaded_world(World::builder()).map(|world| (sectors, world))
    });
    let ((sectors, mut world), mut journey) = (opened?, Journey { opening, ..Journey::default() });
    let (body, end) = (Walk::new(&Body::new(0.4, 1.8).step(1.0)), SECTORS as f32 * SIDE - 30.0);
    let mut at = Vec3::new(10.0, hills(10.0, 10.0), 10.0);
    while at.x < end - LEG {
        let (seconds, kept) =
            timed(|| sectors.keep_near(&mut world, &[at], LOAD_WITHIN, UNLOAD_BEYOND));
        kept?;
        let ahead = at.x + LEG / 2f32.sqrt();
        let (searching, leg) = timed(|| {
            let goal = world.nearest_standable([ahead, hills(ahead, ahead), ahead], 20.0, &body)?;
            anyhow::Ok(world.path(at, goal.context("there is no ground ahead")?, &body)?)
        });
        let leg = leg?;
        ensure!(leg.is_complete(), "the leg from {at} is {}", leg.status());
        at = leg.points()[leg.points().len() - 1];
        let loaded = world.sectors().filter(|sector| sector.ground().is_some()).count();
        journey.most_loaded = journey.most_loaded.max(loaded);
        journey.length += f64::from(leg.length());
        journey.streaming += seconds;
        journey.searching += searching;
        journey.legs += 1;
    }
    Ok(journey)
}

/// The least seconds for reading a sector, for loading it beside its neighbours, and for unloading it.
fn one_sector(path: &Path) -> Result<[f64; 3]> {
    let sectors = Sectors::read(path)?;
    let mut world = sectors.unloaded_world(World::builder())?;
    sectors.keep_near(&mut world, &[Vec3::new(9.5 * SIDE, 0.0, 9.5 * SIDE)], SIDE, SIDE)?;
    let mut best = [f64::INFINITY; 3];
    for _ in 0..20 {
        let (unloading, unloaded) = timed(|| world.edit(|edit| edit.unload_sector("x9_z9")));
        let (reading, ground) = timed(|| sectors.load("x9_z9"));
        let (loading, loaded) = timed(|| world.edit(|edit| edit.load_sector("x9_z9", ground?)));
        unloaded.and(loaded)?;
        best = [best[0].min(reading), best[1].min(loading), best[2].min(unloading)];
    }
    Ok(best)
}

pub fn streamed(report: &Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("world.geomap");
    let files = write_world(&path)?;
    let (journey, (used, counted)) = (walk(&path)?, memory(|| walk(&path)));
    let (legs, [reading, loading, unloading]) = (f64::from(counted?.legs), one_sector(&path)?);
    report.note(format!(
        "\n{} sectors of {SIDE} m, {} of files, opened in {}\n  \
         a walk of {:.1} km holds at most {} of them, and peaks at {}\n  \
         a leg of {LEG} m takes {} to stream and {} to search\n  \
         a sector takes {} to read, {} to load and {} to unload",
        SECTORS * SECTORS,
        show_bytes(files as f64),
        show_time(journey.opening),
        journey.length / 1e3,
        journey.most_loaded,
        show_bytes(used.peak),
        show_time(journey.streaming / legs),
        show_time(journey.searching / legs),
        show_time(reading),
        show_time(loading),
        show_time(unloading),
    ));
    Ok(())
}
