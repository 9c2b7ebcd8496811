//! Imported ground against slow oracles: grids, navmeshes and sectors of them.

mod forks;
mod grids;
mod irregular;
mod long_routes;
mod maze;
mod navmeshes;
mod refusals;
mod sectors;
#[path = "../common/seeds.rs"]
mod seeds;

use seeds::for_each_seed;
