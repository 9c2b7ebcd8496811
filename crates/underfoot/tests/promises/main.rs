//! The library's promises, each held against an independent oracle on generated worlds.
//!
//! `UNDERFOOT_SEEDS=50` runs fifty times as many worlds, and `UNDERFOOT_SEED=7` runs only that one.

mod answers;
mod closed;
mod complete;
mod cut;
mod deterministic;
mod exported;
mod fresh;
mod layout;
mod nearest;
mod oracle;
mod seamless;
#[path = "../common/seeds.rs"]
mod seeds;
mod short;
mod sound;
mod worlds;

use seeds::for_seeds;
use underfoot::Vec3;

fn plan_distance(a: Vec3, b: Vec3) -> f64 {
    (f64::from(a.x) - f64::from(b.x)).hypot(f64::from(a.z) - f64::from(b.z))
}

fn plan_length(points: &[Vec3]) -> f64 {
    points.windows(2).map(|pair| plan_distance(pair[0], pair[1])).sum()
}
