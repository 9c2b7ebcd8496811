//! Edits and queries in turn, on a grid that starts open.

use underfoot::cell::CellGrid;
use underfoot::{Cell, Result};

use super::lines::{Lines, cell, exactly, whole, words};
use super::scenario::{Scenario, on_plan, version};
use crate::error::{ensure, error};
use crate::io::{decode_text, quoted};

/// A rectangle of open and blocked cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// Its width, 1, and its height.
    pub size: Cell,
    /// Whether each cell is blocked, row by row, as [`CellGrid::write_region`] takes it.
    pub blocked: Vec<bool>,
}

impl Patch {
    /// Overwrites a part of a grid, with its first cell at `at`.
    ///
    /// # Errors
    /// It does not lie wholly inside the grid.
    pub fn apply(&self, grid: &mut CellGrid, at: Cell) -> Result<()> {
        let last = |first: i32, side: i32| first.saturating_add(side.saturating_sub(1));
        let max = [last(at.x, self.size.x), last(at.y, self.size.y), last(at.z, self.size.z)];
        grid.write_region(at, max, &self.blocked)
    }
}

/// One step of a [`Stream`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Overwrite a part of the grid.
    #[non_exhaustive]
    Patch {
        /// An index into [`Stream::patches`].
        index: usize,
        /// Where the patch's first cell goes. All of it then lies inside the grid.
        at: Cell,
    },
    /// Find a path on the grid as it then stands.
    Query(Scenario),
}

/// An edit stream.
///
/// ```no_run
/// use underfoot_formats::movingai::{Command, read_stream};
///
/// let stream = read_stream("dao_arena2.scen")?;
/// let mut grid = stream.grid.clone();
/// for command in &stream.commands {
///     match *command {
///         Command::Patch { index, at, .. } => {
///             let patch = &stream.patches[index];
///             patch.apply(&mut grid, at)?;
///         }
///         Command::Query(query) => println!("{} to {}: {:?}", query.from, query.to, query.length),
///         _ => {}
///     }
/// }
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stream {
    /// The grid before the first command, which is all open.
    pub grid: CellGrid,
    /// What the commands write.
    pub patches: Vec<Patch>,
    /// The commands, in order.
    pub commands: Vec<Command>,
}

pub(super) fn patches(bytes: &[u8]) -> Result<Vec<Patch>> {
    Lines::parse(&decode_text(bytes), |lines| {
        let kind = lines.required("type")?;
        let is_patch = kind.eq_ignore_ascii_case("patch");
        ensure!(is_patch, Unsupported, "the type is {}, but must be patch", quoted(kind));
        let count: usize = whole(lines.required("patches")?, "number of patches")?;
        let mut patches = Vec::new();
        for expected in 0..count {
            let number: usize = whole(lines.required("patch")?, "patch's number")?;
            ensure!(number == expected, Corrupt, "patch {number} stands where {expected} should");
            let [width, height] = lines.width_and_height()?;
            let blocked = lines.rows([width, height])?;
            patches.push(Patch { size: Cell::new(width, 1, height), blocked });
        }
        match lines.peek() {
            Some(_) => Err(lines.unexpected(&format!("the end after {count} patches"))),
            None => Ok(patches),
        }
    })
}

pub(super) fn read(text: &str, load: impl FnOnce(&str) -> Result<Vec<Patch>>) -> Result<Stream> {
    Lines::parse(text, |lines| {
        let version = version(lines)?;
        ensure!(version == 2, Unsupported, "the version is {version}, but an edit stream's is 2");
        let [width, height] = lines.width_and_height()?;
        let grid = CellGrid::new([width, 1, height])?;
        let costs = lines.required("cost")?;
        ensure!(
            words(costs).map(str::to_ascii_lowercase).eq(["1", "octile"]),
            Unsupported,
            "the costs are {}, but we read only `1 octile`",
            quoted(costs)
        );
        let patches = load(lines.required("patch")?)?;
        lines.required("commands")?;
        let commands = std::iter::from_fn(|| lines.next());
        let commands =
            commands.map(|line| command(line, &grid, &patches)).collect::<Result<_>>()?;
        Ok(Stream { grid, patches, commands })
    })
}

fn command(line: &str, grid: &CellGrid, patches: &[Patch]) -> Result<Command> {
    match words(line).next() {
        Some("Q" | "q") => {
            let form = "Q, bucket, start x and y, goal x and y, and length";
            let [_, fields @ ..] = exactly::<7>(words(line), form)?;
            on_plan(fields, grid.size()).map(Command::Query)
        }
        Some("P" | "p") => {
            let [_, bucket, index, x, z] = exactly(words(line), "P, bucket, patch, x and y")?;
            whole::<u32>(bucket, "bucket")?;
            let (index, count): (usize, _) = (whole(index, "patch")?, patches.len());
            ensure!(index < count, Corrupt, "it uses patch {index}, but there are {count}");
            let (at, size) = (cell([x, "0", z], "corner", Some(grid.size()))?, patches[index].size);
            let last = [at.x.saturating_add(size.x - 1), 0, at.z.saturating_add(size.z - 1)];
            ensure!(grid.in_bounds(last), Corrupt, "patch {index} at {at} reaches outside the map");
            Ok(Command::Patch { index, at })
        }
        _ => Err(error!(Corrupt, "expected a P or Q command, but found {}", quoted(line))),
    }
}
