//! Cell worlds, against slow and obvious oracles.

mod grids;
mod hexes;
mod masks;
mod oracle;
mod scenarios;
mod searches;
#[path = "../common/seeds.rs"]
mod seeds;
mod sight;
mod storeys;

use seeds::for_seeds;
