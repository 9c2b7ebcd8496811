//! Grids that change between queries.

use anyhow::{Result, ensure};
use fastrand::Rng;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use underfoot::Cell;
use underfoot::cell::{CellGrid, CellPath, Moves};
use underfoot_formats::movingai::{Command, Stream, read_stream};

use super::map::{Map, agree, files};
use super::peer::Peer;
use crate::harness::{Report, timed};

/// The peer answers one of so many queries of a stream.
const SAMPLE: usize = 10;

/// Makes every edit and answers every query, on a new grid.
fn our_stream(stream: &Stream) -> Result<Vec<CellPath>> {
    let (mut grid, moves, mut paths) =
        (CellGrid::new(stream.grid.size())?, Moves::eight(), Vec::new());
    for command in &stream.commands {
        match *command {
            Command::Patch { index, at, .. } => {
                stream.patches[index].apply(&mut grid, at)?;
            }
            Command::Query(query) => paths.push(grid.path(query.from, query.to, &moves)?),
            other => anyhow::bail!("{other:?} is neither a patch nor a query"),
        }
    }
    Ok(paths)
}

/// Checks our paths while it times the peer, and gives the peer's seconds for the whole stream.
fn their_stream(stream: &Stream, paths: &[CellPath]) -> Result<f64> {
    let mut map = Map::open(stream.grid.size());
    let (mut peer, mut editing, mut searching, mut asked) = (Peer::new(&map), 0.0, Vec::new(), 0);
    for command in &stream.commands {
        match *command {
            Command::Patch { index, at, .. } => {
                let patch = &stream.patches[index];
                editing += timed(|| peer.write(at, patch.size.x, &patch.blocked)).0;
                for (z, row) in (at.z..).zip(patch.blocked.chunks(patch.size.x as usize)) {
                    let first = map.index(Cell { z, ..at });
                    map.blocked[first..first + row.len()].copy_from_slice(row);
                }
            }
            Command::Query(query) => {
                let is_right = |cells: &[Cell]| match query.length {
                    Some(length) => map
                        .checked_cost(cells, [query.from, query.to])
                        .map(|cost| agree(cost, length)),
                    None => Ok(cells.is_empty()),
                };
                ensure!(is_right(paths[asked].cells())?, "we answer {query:?} wrongly");
                if asked % SAMPLE == 0 {
                    let (seconds, route) = timed(|| peer.path(query.from, query.to));
                    ensure!(
                        is_right(&route.unwrap_or_default())?,
                        "the peer answers {query:?} wrongly"
                    );
                    searching.push(seconds);
                }
                asked += 1;
            }
            other => anyhow::bail!("{other:?} is neither a patch nor a query"),
        }
    }
    Ok(editing + searching.iter().sum::<f64>() * asked as f64 / searching.len() as f64)
}

pub fn streams(report: &Report) -> Result<()> {
    let Some(mut case) = report.case("stream", "pathfinding", 60.0) else { return Ok(()) };
    for (name, file) in files(report, "dynamic", ".scen")? {
        let stream = read_stream(file)?;
        let (before, paths) = timed(|| our_stream(&stream));
        let paths = paths?;
        let theirs = their_stream(&stream, &paths)?;
        let ours = before.min(timed(|| our_stream(&stream)).0);
        case.times(
            &name[..name.len().min(28)],
            [ours, theirs],
            paths.len(),
            "a query, with its edits",
        );
    }
    case.finish();
    Ok(())
}

/// A cell to block, and two whose reachability is then asked.
pub fn blockings(map: &Map, count: usize) -> Vec<[Cell; 3]> {
    let (mut rng, mut map) = (Rng::with_seed(2), map.clone());
    let mut next = |_| {
        let cell = map.any_open_cell(&mut rng);
        let index = map.index(cell);
        map.blocked[index] = true;
        [cell, map.any_open_cell(&mut rng), map.any_open_cell(&mut rng)]
    };
    (0..count).map(&mut next).collect()
}

/// Our seconds and answers, on a grid that has been asked once. Corners are cut, as the peer's are.
pub fn block_and_ask(map: &Map, blockings: &[[Cell; 3]]) -> Result<(f64, Vec<bool>)> {
    let (mut grid, moves) = (map.grid()?, Moves::eight().cut_corners());
    grid.reachable(blockings[0][1], blockings[0][2], &moves)?;
    let mut answer = |&[cell, from, to]: &[Cell; 3]| {
        grid.set_blocked(cell, true)?;
        Ok(grid.reachable(from, to, &moves)?.is_complete())
    };
    let (seconds, answers) = timed(|| blockings.iter().map(&mut answer).collect::<Result<_>>());
    Ok((seconds, answers?))
}

pub fn single_cells(report: &Report) -> Result<()> {
    let Some(mut case) = report.case("edit", "grid_pathfinding", 500.0) else { return Ok(()) };
    let mut maps = Vec::new();
    for (name, file) in files(report, "2d", ".map")? {
        maps.extend(
            Some((name, Map::read(&file)?)).filter(|(_, map)| map.size == [1024, 1, 1024].into()),
        );
    }
    if report.wants_input("random") {
        maps.push(("random, a fifth blocked".into(), Map::speckled(1024)));
    }
    for (name, map) in maps {
        let blockings = blockings(&map, 200);
        let mut peer = PathingGrid::new(1024, 1024, false);
        map.cells().for_each(|cell| peer.grid.set(cell.x, cell.z, map.blocked[map.index(cell)]));
        peer.initialize();
        peer.generate_components();
        let (before, answers) = block_and_ask(&map, &blockings)?;
        let mut answer = |&[cell, from, to]: &[Cell; 3]| {
            peer.set(cell.x, cell.z, true);
            peer.update();
            peer.reachable(&Point::new(from.x, from.z), &Point::new(to.x, to.z))
        };
        let (theirs, peers) = timed(|| blockings.iter().map(&mut answer).collect::<Vec<_>>());
        ensure!(answers == peers, "{name}: we and the peer disagree on what is reachable");
        let ours = before.min(block_and_ask(&map, &blockings)?.0);
        let joined = answers.iter().filter(|&&joined| joined).count();
        case.times(
            &name,
            [ours, theirs],
            answers.len(),
            &format!("{joined} of {} joined", answers.len()),
        );
    }
    case.finish();
    Ok(())
}
