//! Imported ground against slow oracles: grids, navmeshes and sectors of them.

mod grids;
mod irregular;
mod long_routes;
mod maze;
mod navmeshes;
mod refusals;
mod sectors;

/// The seeds of a property test: `usual` of them, times `UNDERFOOT_SEEDS`.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    let factor = std::env::var("UNDERFOOT_SEEDS").ok().and_then(|text| text.parse().ok());
    0..usual * factor.unwrap_or(1)
}
