//! `underfoot run`.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use underfoot::Result;

use crate::args::Reading;
use crate::report::{Report, tell, warn};

const MAX_GATHERED_BYTES: usize = 1 << 26;

#[derive(clap::Args)]
pub struct RunArgs {
    /// The script, which can require("@underfoot")
    script: PathBuf,
    /// What the script gets as `...` and in `arg`
    #[arg(value_name = "ARGUMENT", trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

pub fn run(args: &RunArgs, reading: &Reading, json: bool) -> Result<Report> {
    if *reading != Reading::default() {
        warn("options for reading do not reach a script; put -- before those that are its own");
    }
    if json { Ok(gathering(args)) } else { printing(args) }
}

fn printing(args: &RunArgs) -> Result<Report> {
    let mut reader_left = false;
    let outcome = underfoot_lua::run(&args.script, &args.arguments, |line| {
        let written = std::io::stdout().write_all(line);
        written.inspect_err(|cause| reader_left = cause.kind() == ErrorKind::BrokenPipe)
    });
    // A reader such as `head` may leave early.
    if !reader_left {
        outcome?;
    }
    Ok(Report::new(Vec::new(), Value::Null))
}

fn gathering(args: &RunArgs) -> Report {
    let mut printed = Vec::new();
    let outcome = underfoot_lua::run(&args.script, &args.arguments, |line| {
        if printed.len() + line.len() > MAX_GATHERED_BYTES {
            return Err(std::io::Error::other(format!(
                "--json holds {MAX_GATHERED_BYTES} bytes of output"
            )));
        }
        printed.write_all(line)
    });
    let printed = String::from_utf8_lossy(&printed);
    let mut json = json!({ "output": printed.lines().collect::<Vec<_>>() });
    if let Err(error) = &outcome {
        tell(format_args!("error: {error}"));
        json["error"] = json!(error.to_string());
    }
    Report { lines: Vec::new(), json, passed: outcome.is_ok() }
}
