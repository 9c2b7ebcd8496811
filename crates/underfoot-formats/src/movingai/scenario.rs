//! Queries with their published answers.

use underfoot::{Cell, Result};

use super::lines::{Lines, cell, exactly, side, whole, words};
use crate::error::{ensure, error};
use crate::io::quoted;

/// One query of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The start.
    pub from: Cell,
    /// The goal.
    pub to: Cell,
    /// The published length of a shortest path, in cells, or `None` if there is no path. Files
    /// round it, some to two decimals.
    pub length: Option<f64>,
    /// The file's grouping of queries by length. It is 0 in 3D.
    pub bucket: u32,
}

/// The major number of the `version` line, which the oldest files lack.
pub(crate) fn version(lines: &mut Lines) -> Result<u32> {
    let Some(text) = lines.optional("version") else { return Ok(1) };
    whole(text.split(['.', ',']).next().unwrap_or(text), "version")
}

pub(super) fn read(lines: &mut Lines) -> Result<Vec<Scenario>> {
    let version = version(lines)?;
    ensure!(version != 2, Unsupported, "version 2 is an edit stream; read it with `read_stream`");
    ensure!(version < 2, Unsupported, "the version is {version}, but we read 1 and 2");
    // A 3D file names its map once, on a line of its own.
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    let in_3d = lines.peek().is_some_and(|line| {
        words(line).filter(|word| is_number(word)).count() < 4
            && words(line).next_back().is_some_and(|word| length(word).is_err())
    });
    if in_3d {
        lines.next();
    }
    std::iter::from_fn(|| lines.next()).map(if in_3d { solid } else { flat }).collect()
}

fn flat(line: &str) -> Result<Scenario> {
    let [bucket, width, height, x0, z0, x1, z1, length] = flat_fields(line)?;
    let size = Cell::new(side(width, "width")?, 1, side(height, "height")?);
    on_plan([bucket, x0, z0, x1, z1, length], size)
}

/// A flat query's fields, without the name of its map.
pub(crate) fn flat_fields(line: &str) -> Result<[&str; 8]> {
    const FORM: &str = "bucket, map, width, height, start x and y, goal x and y, and length";
    // The map's name may have spaces.
    let spare = words(line).count().saturating_sub(9);
    let fields = words(line).take(2).chain(words(line).skip(2 + spare));
    let [bucket, name, width, height, x0, z0, x1, z1, length] = exactly(fields, FORM)?;
    let name = words(line).nth(1 + spare).unwrap_or(name);
    ensure!(
        spare == 0 || name.parse::<f64>().is_err(),
        Corrupt,
        "it has {} fields, but must have 9: {FORM}",
        9 + spare
    );
    Ok([bucket, width, height, x0, z0, x1, z1, length])
}

pub(super) fn on_plan([bucket, x0, z0, x1, z1, text]: [&str; 6], size: Cell) -> Result<Scenario> {
    Ok(Scenario {
        from: cell([x0, "0", z0], "start", Some(size))?,
        to: cell([x1, "0", z1], "goal", Some(size))?,
        length: length(text)?,
        bucket: whole(bucket, "bucket")?,
    })
}

fn solid(line: &str) -> Result<Scenario> {
    const FORM: &str = "start x, y and z, goal x, y and z, length, and its ratio to the estimate";
    let [x0, y0, z0, x1, y1, z1, text, _] = exactly(words(line), FORM)?;
    Ok(Scenario {
        from: cell([x0, y0, z0], "start", None)?,
        to: cell([x1, y1, z1], "goal", None)?,
        length: length(text)?,
        bucket: 0,
    })
}

pub(crate) fn length(word: &str) -> Result<Option<f64>> {
    match word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f64>()) {
        Ok(-1.0) => Ok(None),
        Ok(length @ 0.0..=f64::MAX) => Ok(Some(length)),
        _ => Err(error!(
            Corrupt,
            "the length is {}, but must be 0 or more, or -1 for no path",
            quoted(word)
        )),
    }
}
