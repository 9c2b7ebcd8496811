//! Cell worlds, against slow and obvious oracles.

mod hexes;
mod masks;
#[path = "../common/seeds.rs"]
mod seeds;
mod sight;

use seeds::for_seeds;
