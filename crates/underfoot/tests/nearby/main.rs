//! The nearby index, held against a scan of all boxes.

mod allocation;
mod churn;
mod cones;
mod perception;
mod refusals;
mod scan;
mod scenarios;
mod scenes;
#[path = "../common/seeds.rs"]
mod seeds;
