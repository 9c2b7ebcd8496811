//! Running a property test on many seeds.
//!
//! `UNDERFOOT_SEEDS=50` runs fifty times as many, `UNDERFOOT_SEEDS=20..50` only those past the
//! twentieth time, and `UNDERFOOT_SEED=7` only that one.

#![allow(dead_code, reason = "no suite has every kind of case")]

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// Which multiples of a test's usual count of seeds to run.
fn rounds() -> Range<u64> {
    let text = std::env::var("UNDERFOOT_SEEDS").unwrap_or_else(|_| "1".into());
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let [first, end] = [first, end].map(|number| number.parse().expect("UNDERFOOT_SEEDS"));
    assert!(first < end, "UNDERFOOT_SEEDS={text} has no seeds");
    first..end
}

/// Runs `case` for each seed, and names all those that fail. A case returns how many answers it
/// checked, which must average `least`, so that a test cannot pass by finding nothing to check.
pub fn for_seeds(count: u64, least: usize, case: impl FnMut(u64, &mut Rng) -> usize) {
    for_seeds_and(count, &[], least, case);
}

/// [`for_seeds`], and then the `hard` seeds, whose worlds have a rare feature.
pub fn for_seeds_and(
    count: u64,
    hard: &[u64],
    least: usize,
    mut case: impl FnMut(u64, &mut Rng) -> usize,
) {
    if let Ok(seed) = std::env::var("UNDERFOOT_SEED") {
        let seed = seed.parse().expect("UNDERFOOT_SEED");
        case(seed, &mut Rng::with_seed(seed));
        return;
    }
    let Range { start, end } = rounds();
    let usual = count * start..count * end;
    let rare = hard.iter().copied().filter(|seed| !usual.contains(seed));
    let (seeds, mut checked): (Vec<u64>, _) = (usual.clone().chain(rare).collect(), 0);
    let mut fails = |&seed: &u64| {
        let run = catch_unwind(AssertUnwindSafe(|| case(seed, &mut Rng::with_seed(seed))));
        let run = run.map(|count| checked += if usual.contains(&seed) { count } else { 0 });
        run.inspect_err(|_| eprintln!("that was seed {seed}")).is_err()
    };
    let failed: Vec<u64> = seeds.iter().copied().filter(&mut fails).collect();
    assert!(failed.is_empty(), "{} of {} seeds failed: {failed:?}", failed.len(), seeds.len());
    assert!(checked >= least * usual.count(), "only {checked} checks in {} worlds", seeds.len());
}

/// [`for_seeds`] for a case that always has something to check.
pub fn for_each_seed(count: u64, case: impl FnMut(u64, &mut Rng)) {
    for_each_seed_and(count, &[], case);
}

/// [`for_seeds_and`] for a case that always has something to check.
pub fn for_each_seed_and(count: u64, hard: &[u64], mut case: impl FnMut(u64, &mut Rng)) {
    for_seeds_and(count, hard, 1, |seed, rng| {
        case(seed, rng);
        1
    });
}
