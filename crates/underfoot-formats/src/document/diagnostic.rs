//! Errors and warnings, with their places.

use std::collections::BTreeMap;
use std::fmt;

use underfoot::{Error, ErrorKind};

use crate::io::quoted;
use crate::place::Lines;

/// The most warnings that one build gives.
const MAX_WARNINGS: usize = 100;

/// An error or a warning about a place in a document.
///
/// It prints as `3:9: there is no word "gras"; did you mean "grass"? [unknown-word]`. With `{:#}`,
/// and as an [`Error`], the line itself follows with a mark under the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    code: &'static str,
    line: usize,
    column: usize,
    message: String,
    excerpt: String,
}

impl Diagnostic {
    /// A stable name for the cause, such as `unknown-word`. The manual lists them.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1. Unless the syntax is at fault, a node starts there.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause, for people.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, line, column, message, excerpt } = self;
        write!(f, "{line}:{column}: {message} [{code}]")?;
        if f.alternate() { write!(f, "\n{excerpt}") } else { Ok(()) }
    }
}

impl std::error::Error for Diagnostic {}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        let kind = match diagnostic.code {
            "syntax" => ErrorKind::Corrupt,
            "too-large" | "repeat-limit" => ErrorKind::TooLarge,
            _ => ErrorKind::InvalidInput,
        };
        Self::new(kind, format!("{diagnostic:#}"))
    }
}

/// A diagnostic whose place is still an offset in bytes.
pub(super) struct Fault {
    pub code: &'static str,
    pub offset: usize,
    pub message: String,
}

pub(super) type Checked<T> = Result<T, Fault>;

impl Fault {
    pub fn new(code: &'static str, offset: usize, message: impl Into<String>) -> Self {
        Self { code, offset, message: message.into() }
    }

    pub fn located(self, lines: &Lines<'_>) -> Diagnostic {
        let ((line, column), excerpt) = (lines.place(self.offset), lines.excerpt(self.offset));
        Diagnostic { code: self.code, line, column, message: self.message, excerpt }
    }
}

/// One warning of each kind for each node, however often it is repeated.
#[derive(Default)]
pub(super) struct Warnings {
    found: BTreeMap<(usize, &'static str), String>,
    first_unlisted: Option<usize>,
}

impl Warnings {
    pub fn add(&mut self, code: &'static str, offset: usize, message: impl FnOnce() -> String) {
        if self.found.len() < MAX_WARNINGS {
            self.found.entry((offset, code)).or_insert_with(message);
        } else if !self.found.contains_key(&(offset, code)) {
            self.first_unlisted.get_or_insert(offset);
        }
    }

    /// In the order of the text.
    pub fn located(self, lines: &Lines<'_>) -> Vec<Diagnostic> {
        let found = self.found.into_iter().map(|((at, code), text)| Fault::new(code, at, text));
        let more = self.first_unlisted.map(|at| {
            Fault::new("more-warnings", at, format!("only {MAX_WARNINGS} warnings are listed"))
        });
        found.chain(more).map(|fault| fault.located(lines)).collect()
    }
}

/// Says that there is no `what` of this name, and which of the `known` ones is nearest to it.
pub(super) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    // Comparing takes the product of two lengths.
    let start = |name: &str| name.chars().take(40).flat_map(char::to_lowercase).collect::<String>();
    let wanted = start(name);
    let distance = |other: &str| strsim::osa_distance(&wanted, &start(other));
    let hint = match known.into_iter().map(|it| (distance(it), it)).min() {
        Some((edits, it)) if edits <= wanted.chars().count().div_ceil(3) => {
            format!("; did you mean {}?", quoted(it))
        }
        Some((_, it)) => format!("; the nearest is {}", quoted(it)),
        None => String::new(),
    };
    format!("there is no {what} {}{hint}", quoted(name))
}
