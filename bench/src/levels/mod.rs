//! Bakes, paths, edits and rays on real levels.

mod bake;
pub mod course;
mod edits;
mod queries;
mod rays;
pub mod recast;
mod rerecast;
mod scale;

use anyhow::Result;

use self::course::Course;
use crate::data::{LEVELS, Level};
use crate::harness::{Case, Report};

type Race = fn(&mut Case, &mut Course) -> Result<()>;

/// Each case, with its peer and the ratio to reach.
const RACES: [(&str, &str, f64, Race); 8] = [
    ("bake", "recast", 2.0, bake::race),
    ("path", "detour", 1.25, queries::path),
    ("unreachable", "detour", 5.0, queries::unreachable),
    ("nearest", "detour", 2.0, queries::nearest),
    ("straight", "detour", 1.0, queries::straight),
    ("door", "tilecache", 1.0, edits::door),
    ("rebuild", "recast", 4.0, edits::rebuild),
    ("load", "our bake", 3.0, bake::load),
];

pub fn run(report: &Report) -> Result<()> {
    let names = LEVELS.iter().map(|level| level.0).filter(|name| report.wants_input(name));
    let levels = names.map(Level::load).collect::<Result<Vec<_>>>()?;
    let mut courses = Vec::new();
    for (name, peer, target, race) in RACES {
        let Some(mut case) = report.case(name, peer, target) else { continue };
        if courses.is_empty() {
            courses = levels.iter().map(Course::new).collect::<Result<_>>()?;
        }
        courses.iter_mut().try_for_each(|course| race(&mut case, course))?;
        case.finish();
    }
    rays::race_parry(report, &levels)?;
    if report.wants("threads") {
        scale::threads(report, &levels)?;
    }
    if report.wants("apron") {
        scale::apron(report)?;
    }
    Ok(())
}

pub use self::scale::growth;
