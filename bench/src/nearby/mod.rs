//! Moving boxes: building, moving and asking.

mod changes;
mod crowd;
mod few;
mod peers;
mod queries;
mod scale;
mod scenes;

use anyhow::Result;

use self::scenes::{Kind, Scene};
use crate::harness::{Case, Report};

pub use scale::growth;

type Race = fn(&mut Case, Scene) -> Result<()>;

/// The cases that run on every scene: name, peer, target and race.
const ON_SCENES: [(&str, &str, f64, Race); 5] = [
    ("build", "rstar", 7.0, changes::build),
    ("move", "parry3d", 4.0, changes::moves),
    ("radius", "parry3d", 5.0, queries::radius),
    ("nearest", "rstar", 3.0, queries::nearest),
    ("pairs", "parry3d", 1.5, changes::pairs),
];

pub fn run(report: &Report) -> Result<()> {
    for (name, peer, target, race) in ON_SCENES {
        let Some(mut case) = report.case(name, peer, target) else { continue };
        for count in [100_000, 1_000_000] {
            for kind in Kind::ALL {
                if report.wants_input(&kind.name(count)) {
                    race(&mut case, Scene::new(kind, count))?;
                }
            }
        }
        case.finish();
    }
    // Cases with inputs of their own, a file each.
    few::run(report)?;
    crowd::run(report)?;
    scale::closest(report)?;
    scale::memory_held(report)
}
