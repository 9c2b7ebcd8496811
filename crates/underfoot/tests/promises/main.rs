//! The library's promises, each held against an independent oracle on generated worlds.
//!
//! `UNDERFOOT_SEEDS=50` runs fifty times as many worlds, and `UNDERFOOT_SEED=7` runs only that one.

mod answers;
mod closed;
mod complete;
mod deterministic;
mod fresh;
mod layout;
mod nearest;
mod oracle;
mod seamless;
mod short;
mod sound;
mod worlds;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use underfoot::Vec3;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

/// Runs `case` for each seed, and names all those that fail. A case returns how many answers it
/// checked, which must average `least`, so that a test cannot pass by finding nothing to check.
fn for_seeds(count: u64, least: usize, mut case: impl FnMut(u64, &mut Rng) -> usize) {
    if let Some(seed) = setting("UNDERFOOT_SEED") {
        case(seed, &mut Rng::with_seed(seed));
        return;
    }
    let (count, mut checked) = (count * setting("UNDERFOOT_SEEDS").unwrap_or(1), 0);
    let mut fails = |&seed: &u64| {
        let run =
            catch_unwind(AssertUnwindSafe(|| checked += case(seed, &mut Rng::with_seed(seed))));
        run.inspect_err(|_| eprintln!("that was seed {seed}")).is_err()
    };
    let failed: Vec<u64> = (0..count).filter(&mut fails).collect();
    assert!(failed.is_empty(), "{} of {count} seeds failed: {failed:?}", failed.len());
    assert!(checked >= least * count as usize, "only {checked} checks in {count} worlds");
}

fn plan_distance(a: Vec3, b: Vec3) -> f64 {
    (f64::from(a.x) - f64::from(b.x)).hypot(f64::from(a.z) - f64::from(b.z))
}

fn plan_length(points: &[Vec3]) -> f64 {
    points.windows(2).map(|pair| plan_distance(pair[0], pair[1])).sum()
}
