//! `underfoot view`.

use underfoot::{Error, ErrorKind, Result};

use crate::args::Reading;
use crate::report::Report;

#[derive(clap::Args)]
pub struct ViewArgs {}

pub fn view(_: &ViewArgs, _: &Reading) -> Result<Report> {
    Err(Error::new(ErrorKind::Unsupported, "`view` is not built yet"))
}
