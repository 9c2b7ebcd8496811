//! `underfoot run`.

use underfoot::{Error, ErrorKind, Result};

use crate::args::Reading;
use crate::report::Report;

#[derive(clap::Args)]
pub struct RunArgs {}

pub fn run(_: &RunArgs, _: &Reading) -> Result<Report> {
    Err(Error::new(ErrorKind::Unsupported, "`run` is not built yet"))
}
