//! The scenarios of the Moving AI maps. Each of our passes starts from a new grid, so it pays for
//! all that is derived.

use anyhow::{Context, Result, ensure};
use underfoot::cell::{CellPath, Moves};
use underfoot_formats::movingai::{Scenario, read_scenarios};

use super::map::{Map, agree, files};
use super::peer::Peer;
use crate::harness::{Report, show_time, timed};

/// Our seconds for the queries on a new grid, and the paths.
fn ours(map: &Map, queries: &[Scenario], moves: &Moves) -> Result<(f64, Vec<CellPath>)> {
    let grid = map.grid()?;
    let (seconds, paths) =
        timed(|| queries.iter().map(|query| grid.path(query.from, query.to, moves)).collect());
    let paths: underfoot::Result<_> = paths;
    Ok((seconds, paths?))
}

/// The peer is too slow to repeat, so our passes come before and after its one.
fn race(map: &Map, queries: &[Scenario], moves: &Moves) -> Result<[f64; 2]> {
    let peer = Peer::new(map);
    let (before, paths) = ours(map, queries, moves)?;
    let (theirs, routes) =
        timed(|| queries.iter().map(|query| peer.path(query.from, query.to)).collect::<Vec<_>>());
    let (after, again) = ours(map, queries, moves)?;
    ensure!(paths == again, "two passes gave different paths");
    let level = map.costs.iter().all(|&cost| cost == 1);
    for ((query, path), route) in queries.iter().zip(paths).zip(routes) {
        let ends = [query.from, query.to];
        let cost = map.checked_cost(path.cells(), ends)?;
        let peers = map.checked_cost(&route.context("the peer found no path")?, ends)?;
        let listed = query.length.filter(|_| level).unwrap_or(peers);
        ensure!(
            [path.cost().into(), peers, listed].into_iter().all(|other| agree(cost, other)),
            "{query:?}: our path costs {cost}, and the peer's {peers}"
        );
    }
    Ok([before.min(after), theirs])
}

pub fn flat(report: &Report, name: &'static str, target: f64, prepare: fn(&mut Map)) -> Result<()> {
    let Some(mut case) = report.case(name, "pathfinding", target) else { return Ok(()) };
    for (name, file) in files(report, "2d", ".map")? {
        let mut map = Map::read(&file)?;
        prepare(&mut map);
        let all = read_scenarios(file.with_extension("map.scen"))?;
        let queries: Vec<_> = all.iter().copied().step_by(20).collect();
        let seconds = race(&map, &queries, &Moves::eight())?;
        let (grid, mut path) = (map.grid()?, CellPath::default());
        let mut pass = || {
            let ask =
                |query: &Scenario| grid.path_into(query.from, query.to, &Moves::eight(), &mut path);
            timed(|| queries.iter().try_for_each(ask)).0 / queries.len() as f64
        };
        let warm = show_time(pass().min(pass()));
        case.times(&name, seconds, queries.len(), &format!("{warm} once warm"));
    }
    case.finish();
    Ok(())
}

pub fn fly(report: &Report) -> Result<()> {
    let Some(mut case) = report.case("fly", "pathfinding", 15.0) else { return Ok(()) };
    for (name, file) in files(report, "3d", ".3dmap")? {
        let all = read_scenarios(file.with_extension("3dmap.3dscen"))?;
        let every = if name == "A1" { all.len() / 20 } else { 10 };
        let queries: Vec<_> = all.into_iter().step_by(every).collect();
        let seconds = race(&Map::read(&file)?, &queries, &Moves::fly())?;
        case.times(&name, seconds, queries.len(), &format!("{} queries", queries.len()));
    }
    case.finish();
    Ok(())
}
