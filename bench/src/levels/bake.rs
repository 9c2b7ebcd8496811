//! From flat arrays to one body's first path.

use anyhow::{Result, ensure};
use underfoot::{Space, World};

use super::course::{Course, body, builder, prepared};
use super::recast::{Navmesh, Point};
use super::rerecast;
use crate::data::Level;
use crate::harness::{Case, best_of, show_bytes, show_time, timed};

pub fn first_path(level: &Level, [from, to]: [Point; 2]) -> Result<World> {
    let world = builder(level)?.build()?;
    ensure!(world.path(from, to, &body())?.is_complete(), "{}: no first path", level.name);
    Ok(world)
}

pub fn race(case: &mut Case, course: &mut Course) -> Result<()> {
    let (level, [from, to]) = (course.level, course.typical_pair());
    first_path(level, [from, to])?;
    let recast = || {
        let mut navmesh = Navmesh::solo(level)?;
        anyhow::Ok((navmesh.path(&from, &to).is_some(), navmesh))
    };
    let mut port = || {
        let input = rerecast::input(level);
        let (seconds, baked) = timed(|| rerecast::bake(input));
        if baked.is_ok() { seconds } else { f64::INFINITY }
    };
    let [ours, everywhere, recast, port] = best_of(
        5,
        [
            &mut || timed(|| first_path(level, [from, to])).0,
            &mut || timed(|| prepared(level)).0,
            &mut || timed(recast).0,
            &mut port,
        ],
    );
    let remark = format!(
        "Recast {}, rerecast {}; ours with the body prepared everywhere {}",
        show_time(recast),
        if port.is_finite() { show_time(port) } else { "fails".into() },
        show_time(everywhere)
    );
    case.times(&level.name, [ours, recast.min(port)], 1, &remark);
    Ok(())
}

/// Our saved form against our own bake, each until the first path.
pub fn load(case: &mut Case, course: &mut Course) -> Result<()> {
    let (level, [from, to]) = (course.level, course.typical_pair());
    let bytes = course.world.to_bytes();
    let load = || anyhow::Ok(World::from_bytes(&bytes)?.path(from, to, &body())?);
    ensure!(load()? == course.world.path(from, to, &body())?, "{}: another path", level.name);
    let seconds = crate::harness::race(5, load, || first_path(level, [from, to]));
    case.times(&level.name, seconds, 1, &show_bytes(bytes.len() as f64));
    Ok(())
}
