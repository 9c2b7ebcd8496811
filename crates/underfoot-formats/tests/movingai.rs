//! The queries of the Moving AI scenario files give legal paths of the published lengths.
//!
//! All of them: `cargo test --release -p underfoot-formats --test movingai -- --ignored --nocapture`.
#![cfg(feature = "movingai")]

#[path = "formats/common.rs"]
#[expect(dead_code, reason = "the tests of formats use the rest")]
mod common;

use std::path::PathBuf;

use underfoot::cell::{CellGrid, Moves};
use underfoot::{Cell, Status};
use underfoot_formats::movingai::{Command, Scenario, read_map, read_scenarios, read_stream};

/// The files of a folder that have this extension, which must be `count`.
fn files(folder: &str, extension: &str, count: usize) -> Vec<PathBuf> {
    let Some(data) = common::data("movingai") else { return Vec::new() };
    let entries = data.join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        entries.filter(|file| file.extension().is_some_and(|it| it == extension)).collect();
    assert_eq!(files.len(), count, "{files:?}");
    files.sort();
    files
}

fn check(grid: &CellGrid, query: &Scenario) {
    let moves = if grid.size().y > 1 { Moves::fly() } else { Moves::eight() };
    let path = grid.path(query.from, query.to, &moves).unwrap();
    assert_eq!(grid.reachable(query.from, query.to, &moves), Ok(path.status()), "{query:?}");
    let Some(published) = query.length else {
        return assert_eq!(path.status(), Status::Unreachable, "{query:?}");
    };
    let cells = path.cells();
    assert_eq!([cells.first(), cells.last()], [Some(&query.from), Some(&query.to)], "{query:?}");
    let mut length = 0.0;
    for pair in cells.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(Cell::to_array);
        let step = [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis]));
        let corner = |bits: usize| [0, 1, 2].map(|axis| [from, to][bits >> axis & 1][axis]);
        let open = (0..8).all(|bits| grid.is_walkable(corner(bits)));
        assert!(open && step.iter().max() == Some(&1), "{query:?}: {pair:?} is illegal");
        length += f64::from(step.iter().sum::<u32>()).sqrt();
    }
    // The files round their lengths, some to two decimals.
    assert!((length - published).abs() <= 0.006 + 1e-6 * published, "{query:?}: {length}");
    assert!((length - f64::from(path.cost())).abs() <= 1e-6 * length, "{query:?}: {path:?}");
}

/// Checks one in so many of the flat queries and of those in flight.
fn check_every(flat: usize, flown: usize) {
    let maps = files("2d", "map", 12).into_iter().map(|file| (file, "map.scen", flat));
    let volumes = files("3d", "3dmap", 3).into_iter().map(|file| (file, "3dmap.3dscen", flown));
    for (file, extension, every) in maps.chain(volumes) {
        let (grid, queries) =
            (read_map(&file).unwrap(), read_scenarios(file.with_extension(extension)).unwrap());
        let checked = queries.iter().step_by(every).map(|query| check(&grid, query)).count();
        assert!(checked >= 800 / every);
        println!("{}: {checked} queries", file.file_name().unwrap().display());
    }
    for file in files("dynamic", "scen", 2) {
        let stream = read_stream(&file).unwrap();
        let (mut grid, mut asked) = (stream.grid, 0);
        for command in stream.commands {
            match command {
                Command::Patch { index, at, .. } => {
                    let patch = &stream.patches[index];
                    patch.apply(&mut grid, at).unwrap();
                }
                Command::Query(query) => {
                    if asked % flat == 0 {
                        check(&grid, &query);
                    }
                    asked += 1;
                }
                other => panic!("{other:?} is neither a patch nor a query"),
            }
        }
        assert!(asked >= 2000);
        println!("{}: {} queries", file.file_name().unwrap().display(), asked.div_ceil(flat));
    }
}

#[test]
fn a_sample_of_the_queries_has_the_published_lengths() {
    check_every(10, 100);
}

#[test]
#[ignore = "takes half a minute in release"]
fn every_query_has_the_published_length() {
    check_every(1, 1);
}
