//! The lines, headers and numbers that all of these files are made of.

use std::iter::Peekable;
use std::str::FromStr;

use underfoot::{Cell, Error, Result};

use crate::error::{ensure, error};
use crate::io::{numbered_lines, quoted};

type Numbered<'a> = Box<dyn Iterator<Item = (usize, &'a str)> + 'a>;

/// The lines of a file that are not blank or a comment, without the space round them.
pub(crate) struct Lines<'a> {
    rest: Peekable<Numbered<'a>>,
    /// That of the line taken last.
    number: usize,
}

impl<'a> Lines<'a> {
    /// Reads `text` with `read`, and names the line in any error.
    pub fn parse<T>(text: &'a str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{1a}' | '\u{feff}');
        let lines = numbered_lines(text).map(move |(n, line)| (n, line.trim_matches(is_space)));
        let rest: Numbered =
            Box::new(lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')));
        let mut lines = Self { rest: rest.peekable(), number: 1 };
        ensure!(lines.peek().is_some(), Corrupt, "the file is empty");
        read(&mut lines).map_err(|error| error.at(format_args!("line {}", lines.number)))
    }

    pub fn next(&mut self) -> Option<&'a str> {
        let (number, line) = self.rest.next()?;
        self.number = number;
        Some(line)
    }

    pub fn peek(&mut self) -> Option<&'a str> {
        self.rest.peek().map(|&(_, line)| line)
    }

    /// What follows `key` on the next line, which is taken only if it starts with that word.
    pub fn optional(&mut self, key: &str) -> Option<&'a str> {
        let line = self.peek()?;
        let (word, rest) = line.split_once(is_separator).unwrap_or((line, ""));
        word.eq_ignore_ascii_case(key).then(|| {
            self.next();
            rest.trim_matches(is_separator)
        })
    }

    pub fn required(&mut self, key: &str) -> Result<&'a str> {
        self.optional(key).ok_or_else(|| self.unexpected(&format!("`{key}`")))
    }

    pub fn unexpected(&mut self, expected: &str) -> Error {
        match self.next() {
            Some(line) => error!(Corrupt, "expected {expected}, but found {}", quoted(line)),
            None => error!(Corrupt, "the file ends where {expected} should follow"),
        }
    }

    /// The width and height, which may come in either order.
    pub fn width_and_height(&mut self) -> Result<[i32; 2]> {
        let early = self.optional("width").map(|word| side(word, "width")).transpose()?;
        let height = side(self.required("height")?, "height")?;
        Ok([early.map_or_else(|| side(self.required("width")?, "width"), Ok)?, height])
    }

    /// Whether each cell of a drawn map is blocked, row by row.
    pub fn rows(&mut self, [width, height]: [i32; 2]) -> Result<Vec<bool>> {
        self.required("map")?;
        // It grows with what is really there, whatever the header claims.
        let mut blocked = Vec::new();
        for row in 0..height {
            let line = self.next().ok_or_else(|| {
                error!(Corrupt, "the map ends after {row} rows, but its height is {height}")
            })?;
            let start = blocked.len();
            for (column, letter) in line.chars().enumerate() {
                blocked.push(match letter.to_ascii_uppercase() {
                    '.' | 'G' | 'S' => false,
                    '@' | 'O' | 'T' | 'W' => true,
                    _ => {
                        return Err(error!(
                            Corrupt,
                            "row {row}, column {column} is {letter:?}, but must be open (. G S) \
                             or blocked (@ O T W)"
                        ));
                    }
                });
            }
            let cells = blocked.len() - start;
            ensure!(
                cells == width as usize,
                Corrupt,
                "the map is ragged: row {row} has {cells} cells, but its width is {width}"
            );
        }
        Ok(blocked)
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

/// The words of a line. Commas part them only if nothing else does, so a decimal comma survives.
pub(super) fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let by_commas = line.matches(',').nth(1).is_some() && !line.contains(['\t', ';']);
    let by_commas = by_commas && line.matches(',').count() + 1 >= line.split_whitespace().count();
    let parts = line.split(move |c| is_separator(c) && (by_commas || c != ','));
    parts.map(|word| word.trim_matches('"')).filter(|word| !word.is_empty())
}

/// Exactly `N` words.
pub(super) fn exactly<'a, const N: usize>(
    words: impl Iterator<Item = &'a str>,
    form: &str,
) -> Result<[&'a str; N]> {
    let (mut found, mut count) = ([""; N], 0);
    for word in words {
        found[count.min(N - 1)] = word;
        count += 1;
    }
    ensure!(count == N, Corrupt, "it has {count} fields, but must have {N}: {form}");
    Ok(found)
}

pub(crate) fn whole<T: FromStr>(word: &str, name: &str) -> Result<T> {
    word.parse().map_err(|_| {
        error!(Corrupt, "the {name} is {}, but must be a whole number in range", quoted(word))
    })
}

pub(crate) fn side(word: &str, name: &str) -> Result<i32> {
    let side = whole(word, name)?;
    ensure!(side > 0, Corrupt, "the {name} is {side}, but must be 1 or more");
    Ok(side)
}

/// A cell of a grid of `size`, if that is known.
pub(super) fn cell(words: [&str; 3], name: &str, size: Option<Cell>) -> Result<Cell> {
    let index = |axis: usize| whole(words[axis], "coordinate");
    let cell = Cell::new(index(0)?, index(1)?, index(2)?);
    let sides = size.map_or([i32::MAX; 3], Cell::to_array);
    ensure!(
        cell.to_array().iter().zip(sides).all(|(index, side)| (0..side).contains(index)),
        Corrupt,
        "the {name} {cell} is outside the map{}",
        size.map_or(String::new(), |size| format!(", whose size is {size}"))
    );
    Ok(cell)
}
