//! The manual is true: its links resolve, its commands run, and the calls that it names exist.

mod calls;
mod commands;
#[allow(dead_code, reason = "the command's own tests use the rest")]
#[path = "../command/common.rs"]
mod common;
mod examples;
mod links;
mod page;
