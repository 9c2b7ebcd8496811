//! Cell worlds, against slow and obvious oracles.

mod hexes;
