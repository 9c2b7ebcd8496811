//! From offsets in a text to lines and columns.

use std::cell::OnceCell;

use underfoot::Error;

/// How many characters of a line are shown on each side of a place.
const SHOWN: usize = 60;

/// A text whose lines are found when first needed.
pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: OnceCell<Vec<usize>>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, starts: OnceCell::new() }
    }

    /// The number of the line at `offset`, and its text before and after that.
    fn split(&self, offset: usize) -> (usize, &'a str, &'a str) {
        let bytes = self.text.as_bytes();
        let ends_line = |&at: &usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let starts = self.starts.get_or_init(|| {
            let first = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
            [first].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect()
        });
        let offset = (0..=offset.min(bytes.len())).rfind(|&at| self.text.is_char_boundary(at));
        let offset = offset.unwrap_or(0).max(starts[0]);
        let line = starts.partition_point(|&start| start <= offset);
        let end = starts.get(line).copied().unwrap_or(bytes.len());
        (line, &self.text[starts[line - 1]..offset], self.text[offset..end].trim_end())
    }

    /// The line and column, both from 1. Columns count characters.
    pub(crate) fn place(&self, offset: usize) -> (usize, usize) {
        let (line, before, _) = self.split(offset);
        (line, before.chars().count() + 1)
    }

    /// The line at `offset`, over one with a mark under that place.
    pub(crate) fn excerpt(&self, offset: usize) -> String {
        let (line, before, after) = self.split(offset);
        let start = before.char_indices().rev().nth(SHOWN).map_or(0, |(at, _)| at);
        let before = before[start..].trim_start();
        let shown = before.chars().chain(after.chars().take(SHOWN));
        let shown: String = shown.map(|it| if it.is_control() { ' ' } else { it }).collect();
        format!("{line:>5} | {shown}\n{:>5} | {:2$}^", "", "", before.chars().count())
    }

    /// `error` with the line and column of `offset` before its message.
    pub(crate) fn locate(&self, error: Error, offset: usize) -> Error {
        let (line, column) = self.place(offset);
        error.at(format_args!("{line}:{column}"))
    }
}
