//! SetNet's geodata: a `.geo` holds a height grid, a layered grid or a navmesh, and a `.geomap`
//! lists the sectors of a world.
//!
//! ```
//! use underfoot::Space;
//! use underfoot::geodata::LayeredGrid;
//! use underfoot_formats::geo;
//!
//! let mut cells = LayeredGrid::builder([0., 0., 0.], 1.0, 3, 1)?;
//! cells.add_layer(0, 0, 0.0)?.add_layer(0, 0, 4.0)?.set_wall(1, 0)?;
//! let bytes = geo::write_bytes(&cells.build()?.into())?;
//! assert!(!geo::read_bytes(&bytes)?.line_of_sight([0.5, 5.0, 0.5], [2.5, 5.0, 0.5])?);
//! # Ok::<(), underfoot::Error>(())
//! ```

mod baking;
mod bytes;
mod decode;
mod encode;
mod manifest;
mod sectors;
mod spreading;

use std::path::Path;

use underfoot::geodata::Geodata;
use underfoot::{Error, ErrorKind, Result};

pub use self::baking::{Baked, SectorBake, bake_sectors};
pub use self::manifest::{Entry, Manifest};
pub use self::sectors::Sectors;
pub use self::spreading::write_sectors;
use crate::Import;
use crate::io::{read_file, write_atomically};

const SIGNATURE: &[u8; 4] = b"SNGD";

const HEIGHT_GRID: u8 = 1;
const NAVMESH: u8 = 2;
const LAYERED_GRID: u8 = 3;

/// The flags of a height grid's cell.
const WALKABLE: u8 = 1;
const BLOCKED: u8 = 2;

/// Reads a `.geo` of any kind, in its own units and axes.
///
/// # Errors
/// It cannot be read, is cut short, is past a limit, or has a count, an index or a number that cannot
/// be right. The message names the file and the place.
pub fn read(path: impl AsRef<Path>) -> Result<Geodata> {
    let path = path.as_ref();
    read_file(path).and_then(|bytes| read_bytes(&bytes)).map_err(|error| error.at(path.display()))
}

/// [`read`] from memory. Bytes after the end are ignored.
///
/// # Errors
/// As for [`read`].
pub fn read_bytes(bytes: &[u8]) -> Result<Geodata> {
    decode::ground(bytes).map_err(as_damage)
}

/// Writes a `.geo`, whole or not at all. One that was read is written as it was. Whether terrain or
/// edges hide things is a choice of its user, and not part of the ground.
///
/// # Errors
/// A failed write, or what the format cannot hold: closed exits, a navmesh's walls or a tolerance of
/// its own, attached geometry, a cell grid or a baked world.
pub fn write(path: impl AsRef<Path>, ground: &Geodata) -> Result<()> {
    let bytes = write_bytes(ground).map_err(|error| error.at(path.as_ref().display()))?;
    write_atomically(path, |out| out.write_all(&bytes))
}

/// The contents of the file that [`write()`] would make.
///
/// # Errors
/// The ground is one that [`write()`] refuses.
pub fn write_bytes(ground: &Geodata) -> Result<Vec<u8>> {
    encode::ground(ground)
}

pub(crate) fn sectors_in(bytes: &[u8], path: Option<&Path>, import: &Import) -> Result<Sectors> {
    Sectors::of(path, Manifest::from_bytes(bytes)?, import)
}

/// What would be a caller's mistake is, in a file, damage.
fn as_damage(error: Error) -> Error {
    match error.kind() {
        ErrorKind::InvalidInput => Error::new(ErrorKind::Corrupt, error.to_string()),
        _ => error,
    }
}
