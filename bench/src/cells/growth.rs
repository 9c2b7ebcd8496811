//! A map with a fifth of its cells blocked at random, at two sizes, and the largest flat grid.

use anyhow::{Result, ensure};
use underfoot::Cell;
use underfoot::cell::{CellGrid, Moves};

use super::edits::{block_and_ask, blockings};
use super::map::Map;
use crate::harness::{Report, best_of, memory, show_bytes, show_time, timed};

const SIDES: [i32; 2] = [1024, 3240];

/// A grid with all that its first query derives.
fn ready(map: &Map, cell: Cell) -> Result<CellGrid> {
    let grid = map.grid()?;
    grid.reachable(cell, cell, &Moves::eight())?;
    Ok(grid)
}

pub fn growth(report: &Report) -> Result<()> {
    let job = (f64::from(SIDES[1]) / f64::from(SIDES[0])).powi(2);
    let mut maps = SIDES.map(Map::speckled);
    let (middle, corner) = (Cell::new(500, 0, 500), Cell::new(600, 0, 560));
    for map in &mut maps {
        let [low, high] = [middle, corner].map(|cell| map.index(cell));
        map.blocked[low - 4..low + 4].fill(false);
        map.blocked[high - 4..high + 4].fill(false);
    }
    let grids = [ready(&maps[0], middle)?, ready(&maps[1], middle)?];
    let moves = Moves::eight();
    let compare = |name: &'static str, job: f64, cost: &dyn Fn(usize) -> f64| {
        if report.wants(name) {
            report.growth(name, best_of(3, [&mut || cost(0), &mut || cost(1)]), job, show_time);
        }
    };
    compare("build", job, &|n| timed(|| ready(&maps[n], middle)).0);
    if report.wants("memory") {
        let peaks = maps.each_ref().map(|map| alone(|| memory(|| ready(map, middle)).0.peak));
        report.growth("memory", peaks, job, show_bytes);
    }
    compare("field", job, &|n| timed(|| grids[n].field(&[middle], f32::INFINITY, &moves)).0);
    compare("short-path", 1.0, &|n| timed(|| grids[n].path(middle, corner, &moves)).0);
    compare("range", 1.0, &|n| timed(|| grids[n].range(middle, 12.0, &moves)).0);
    let edits = maps.each_ref().map(|map| blockings(map, 2000));
    compare("edit", 1.0, &|n| {
        block_and_ask(&maps[n], &edits[n]).map_or(f64::NAN, |it| it.0 / 2000.0)
    });
    if report.wants("largest") { largest(report) } else { Ok(()) }
}

/// Works on a new thread, which has derived nothing and so frees nothing.
fn alone<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| scope.spawn(work).join()).expect("the work does not panic")
}

fn largest(report: &Report) -> Result<()> {
    let map = Map::speckled(8192);
    let cell = map.any_open_cell(&mut fastrand::Rng::with_seed(3));
    let (stored, grid) = memory(|| map.grid());
    let grid = grid?;
    let (derived, (seconds, _)) =
        alone(|| memory(|| timed(|| grid.reachable(cell, cell, &Moves::eight()))));
    report.note(format!(
        "8192 x 8192: the grid holds {}; a thread's first query takes {} and keeps {}",
        show_bytes(stored.held),
        show_time(seconds),
        show_bytes(derived.held)
    ));
    ensure!(stored.peak < 64e6, "the largest grid takes more than 64 MB");
    Ok(())
}
