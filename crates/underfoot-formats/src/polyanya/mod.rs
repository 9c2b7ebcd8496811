//! Polyanya's navigation meshes, of versions 2 and 3, and their scenarios.
//!
//! A file's `(x, y)` is the point `[x, 0, y]`.
//!
//! ```
//! use underfoot_formats::polyanya;
//!
//! let square = b"mesh 3  4 1  0 0  2 0  2 2  0 2  1 4 1 2 3 4 0 0 0 0";
//! assert_eq!(polyanya::read_bytes(square)?.triangles().len(), 2);
//! # Ok::<(), underfoot::Error>(())
//! ```

mod mesh;

use std::path::Path;

use underfoot::geodata::Navmesh;
use underfoot::{Result, Vec3};

use crate::Up;
use crate::error::{ensure, error};
use crate::io::{decode_text, quoted};
use crate::movingai::from_file;
use crate::movingai::lines::{Lines, side, whole};
use crate::movingai::scenario::{flat_fields, length, version};
use crate::scene::SceneBuilder;

/// One query of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The start.
    pub from: Vec3,
    /// The goal.
    pub to: Vec3,
    /// The published length of a shortest path, in world units, or `None` if there is no path.
    pub length: Option<f64>,
    /// The file's grouping of queries by length.
    pub bucket: u32,
}

/// Reads a `.mesh`. Polygons that are not walkable are left out, and an edge between two that are
/// becomes one of the navmesh's [walls](Navmesh::walls) unless the file says that it can be crossed.
///
/// # Errors
/// It cannot be read, is cut short, or has a count, an index or a number that cannot be right. The
/// message names the line or the polygon.
pub fn read(path: impl AsRef<Path>) -> Result<Navmesh> {
    from_file(path.as_ref(), read_bytes)
}

/// [`read`] from memory.
///
/// # Errors
/// As for [`read`].
pub fn read_bytes(bytes: &[u8]) -> Result<Navmesh> {
    Lines::parse(&decode_text(bytes), mesh::Faces::read)?.into_navmesh()
}

pub(crate) fn read_scene(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let mut faces = Lines::parse(&decode_text(bytes), mesh::Faces::read)?;
    if scene.import.up == Some(Up::Z) {
        // Its `(x, y)` is then `(x, y, 0)`, which the turn to Y up lays at `(x, 0, -y)`.
        faces.negate_z();
    }
    let laid = scene.import.clone().up(Up::Y);
    laid.adapt(faces.into_navmesh()?.into()).map(|ground| scene.set_ground(ground))
}

/// Reads the queries of a `.scen`. The mesh that it names is ignored.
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
    Lines::parse(&decode_text(bytes), |lines| {
        ensure!(lines.peek().is_some(), Corrupt, "the file is empty");
        let version = version(lines)?;
        ensure!(version < 2, Unsupported, "the version is {version}, but we read 1");
        std::iter::from_fn(|| lines.next()).map(scenario).collect()
    })
}

fn scenario(line: &str) -> Result<Scenario> {
    let [bucket, width, height, x0, z0, x1, z1, text] = flat_fields(line)?;
    side(width, "width").and(side(height, "height"))?;
    let bucket = whole(bucket, "bucket")?;
    Ok(Scenario { from: point(x0, z0)?, to: point(x1, z1)?, length: length(text)?, bucket })
}

fn point(x: &str, z: &str) -> Result<Vec3> {
    let coordinate = |word: &str| {
        let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse::<f32>()).ok();
        number.filter(|number| number.is_finite()).ok_or_else(|| {
            error!(Corrupt, "a coordinate is {}, but must be a finite number", quoted(word))
        })
    };
    Ok(Vec3::new(coordinate(x)?, 0.0, coordinate(z)?))
}
