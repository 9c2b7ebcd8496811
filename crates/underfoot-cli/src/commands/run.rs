//! `underfoot run`.

use std::path::PathBuf;

use serde_json::Value;
use underfoot::Result;

use crate::args::Reading;
use crate::report::Report;

#[derive(clap::Args)]
pub struct RunArgs {
    /// The script, which can require("@underfoot")
    script: PathBuf,
    /// What the script gets as `...` and in `arg`
    #[arg(value_name = "ARGUMENT", trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

/// A script gives its own options for the files that it reads, and prints for itself.
pub fn run(args: &RunArgs, _: &Reading) -> Result<Report> {
    underfoot_lua::run(&args.script, &args.arguments)?;
    Ok(Report::new(Vec::new(), Value::Null))
}
