//! The Moving AI benchmark files: maps, voxel maps, scenarios and edit streams.
//!
//! Column `x` of row `r` of a flat map is the cell `[x, 0, r]`. A voxel map keeps its own axes.
//!
//! ```
//! use underfoot_formats::movingai;
//!
//! let grid = movingai::read_map_bytes(b"type octile\nheight 2\nwidth 3\nmap\n..@\n...\n")?;
//! assert!(!grid.is_walkable([2, 0, 0]));
//! # Ok::<(), underfoot::Error>(())
//! ```

pub(crate) mod lines;
mod map;
pub(crate) mod scenario;
mod stream;

use std::path::Path;

use underfoot::Result;
use underfoot::cell::CellGrid;

use self::lines::Lines;
pub use self::scenario::Scenario;
pub use self::stream::{Command, Patch, Stream};
use crate::error::ensure;
use crate::io::{decode_text, read_file};
use crate::scene::SceneBuilder;

pub(crate) fn from_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    read_file(path).and_then(|bytes| parse(&bytes)).map_err(|error| error.at(path.display()))
}

/// Reads a `.map` or a `.3dmap`, whichever its content shows it to be.
///
/// # Errors
/// It cannot be read, is ragged or otherwise damaged, or is too large for a grid. The message names
/// the line.
pub fn read_map(path: impl AsRef<Path>) -> Result<CellGrid> {
    from_file(path.as_ref(), read_map_bytes)
}

/// [`read_map`] from memory.
///
/// # Errors
/// As for [`read_map`].
pub fn read_map_bytes(bytes: &[u8]) -> Result<CellGrid> {
    Lines::parse(&decode_text(bytes), map::read)
}

pub(crate) fn read_scene(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    Lines::parse(&decode_text(bytes), |lines| map::read_scene(lines, scene))
}

/// Reads the queries of a `.scen` of version 1, or of a `.3dscen`. The map that it names is ignored.
///
/// # Errors
/// It cannot be read or is damaged. The message names the line.
pub fn read_scenarios(path: impl AsRef<Path>) -> Result<Vec<Scenario>> {
    from_file(path.as_ref(), read_scenarios_bytes)
}

/// [`read_scenarios`] from memory.
///
/// # Errors
/// As for [`read_scenarios`].
pub fn read_scenarios_bytes(bytes: &[u8]) -> Result<Vec<Scenario>> {
    Lines::parse(&decode_text(bytes), scenario::read)
}

/// Reads a `.scen` of version 2, and the `.patch` file that it names, from the same folder.
///
/// # Errors
/// Either cannot be read or is damaged, or a command reaches outside the grid.
pub fn read_stream(path: impl AsRef<Path>) -> Result<Stream> {
    let path = path.as_ref();
    from_file(path, |bytes| {
        stream::read(&decode_text(bytes), |name| {
            // Files name the folders of the machine that made them.
            let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
            let beside = path.with_file_name(name);
            ensure!(beside.is_file(), Io, "there is no file {}", beside.display());
            from_file(&beside, stream::patches)
        })
    })
}

/// [`read_stream`] from the contents of both files.
///
/// # Errors
/// As for [`read_stream`].
pub fn read_stream_bytes(scenario: &[u8], patches: &[u8]) -> Result<Stream> {
    stream::read(&decode_text(scenario), |_| {
        stream::patches(patches).map_err(|error| error.at("the patches"))
    })
}
