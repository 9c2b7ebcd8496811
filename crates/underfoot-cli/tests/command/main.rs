//! The command, run as its users run it.

mod cells;
mod commands;
mod common;
mod files;
mod geodata;
mod help;
mod limits;
mod maps;
mod pictures;
mod query;
mod run;
mod saving;
mod tracking;
mod view;
mod warnings;
