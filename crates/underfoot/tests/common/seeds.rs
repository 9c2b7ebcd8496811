//! Running a property test on many seeds.
//!
//! `UNDERFOOT_SEEDS=50` runs fifty times as many, and `UNDERFOOT_SEED=7` runs only that one.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

/// Runs `case` for each seed, and names all those that fail. A case returns how many answers it
/// checked, which must average `least`, so that a test cannot pass by finding nothing to check.
pub fn for_seeds(count: u64, least: usize, mut case: impl FnMut(u64, &mut Rng) -> usize) {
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

/// [`for_seeds`] for a case that always has something to check.
#[allow(dead_code, reason = "not every suite has one")]
pub fn for_each_seed(count: u64, mut case: impl FnMut(u64, &mut Rng)) {
    for_seeds(count, 1, |seed, rng| {
        case(seed, rng);
        1
    });
}
