//! The `underfoot` command.

mod args;
mod commands;
mod load;
mod picture;
mod points;
mod query;
mod report;
mod scale;
mod segments;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;
use serde_json::json;

use args::{Cli, Command};
use report::{Report, tell};

fn main() -> ExitCode {
    let cli = Cli::parse();
    let report = run(&cli).unwrap_or_else(|error| {
        tell(format_args!("error: {error}"));
        Report { lines: Vec::new(), json: json!({ "error": error.to_string() }), passed: false }
    });
    match report.print(cli.json) {
        // A reader such as `head` may leave early.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            tell(format_args!("error: cannot write to standard output: {cause}"));
            ExitCode::FAILURE
        }
        _ if report.passed => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

fn run(Cli { command, threads, reading, json }: &Cli) -> underfoot::Result<Report> {
    if let Some(threads) = *threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global().map_err(
            |cause| {
                underfoot::Error::new(
                    underfoot::ErrorKind::Io,
                    format!("--threads {threads}: {cause}"),
                )
            },
        )?;
    }
    match command {
        Command::Demo { output } => commands::demo(output, reading),
        Command::Bake { inputs, output, sector_size: Some(size), body } => {
            commands::bake_sectors(inputs, output, *size, body, reading)
        }
        Command::Bake { inputs, output, body, .. } => commands::bake(inputs, output, body, reading),
        Command::Info { world } => commands::info(world, reading),
        Command::Path(args) => commands::path(args, reading),
        Command::Query { world, stats, unloaded } => {
            query::run(world.as_deref(), *stats, *unloaded, reading)
        }
        Command::Check { world, points, body } => commands::check(world, points, body, reading),
        Command::Render { world, output, picture, cells, body } => {
            commands::render(world, output, picture, cells, body, reading)
        }
        Command::Mesh { world, output, walkable, export, body } => {
            commands::mesh(world, output, *walkable, export, body, reading)
        }
        Command::Map(args) => commands::map(args, reading, *json),
        Command::Convert { input, output, export, body } => {
            commands::convert(input, output, export, body, reading)
        }
        Command::View(args) => commands::view(args, reading, *json),
        Command::Run(args) => commands::run(args, reading, *json),
    }
}
