//! What is wrong, or doubtful, in a map.

use std::fmt;

use crate::{Error, ErrorKind};

/// Why a map cannot be built, or a warning about one that was. `?` turns it into an [`Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    code: &'static str,
    message: String,
    source: Option<u32>,
    cell: Option<[i32; 2]>,
}

impl Problem {
    #[cold]
    pub(super) fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), source: None, cell: None }
    }

    /// A name for what sort of problem it is, such as `span-overlap`. The manual lists them.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The [source](super::Stamp::source_id) of the stamp or style at fault, if it has one.
    pub fn source_id(&self) -> Option<u32> {
        self.source
    }

    /// The cell at fault, if it is about one.
    pub fn cell(&self) -> Option<[i32; 2]> {
        self.cell
    }

    /// Gives it a source, unless it has one already.
    pub(super) fn caused_by(self, source: Option<u32>) -> Self {
        Self { source: self.source.or(source), ..self }
    }

    pub(super) fn at_cell(self, cell: [i32; 2]) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub(super) fn in_layer(self, name: &str) -> Self {
        Self { message: format!("layer {name:?}: {}", self.message), ..self }
    }

    pub(super) fn of(error: Error) -> Self {
        let code = if error.kind() == ErrorKind::TooLarge { "too-large" } else { "bad-value" };
        Self::new(code, error.to_string())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        let is_size = problem.code == "too-large";
        let kind = if is_size { ErrorKind::TooLarge } else { ErrorKind::InvalidInput };
        Self::new(kind, problem.message)
    }
}

/// The first warning of each code and source, up to a number that someone might read.
#[derive(Default)]
pub(super) struct Warnings {
    pub found: Vec<Problem>,
    seen: rustc_hash::FxHashSet<(&'static str, Option<u32>)>,
}

impl Warnings {
    const MOST: usize = 100;

    pub fn add(&mut self, code: &'static str, source: Option<u32>, say: impl FnOnce() -> String) {
        if self.found.len() < Self::MOST && self.seen.insert((code, source)) {
            self.found.push(Problem::new(code, say()).caused_by(source));
        }
    }
}
