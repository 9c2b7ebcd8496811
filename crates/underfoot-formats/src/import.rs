//! Options for reading.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use underfoot::map::{Piece, Tiling};
use underfoot::prop::Mesh;
use underfoot::{Result, Traits, Transform};

#[cfg(feature = "document")]
use crate::document::Surface;
use crate::error::ensure;

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Up {
    /// As in Underfoot: nothing is turned.
    Y,
    /// The file's `(x, y, z)` becomes `(x, z, -y)`.
    Z,
}

/// The axis to negate, for files from left-handed engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mirror {
    /// `x` becomes `-x`.
    X,
    /// `z` becomes `-z`.
    Z,
}

/// A part of a file, as a filter sees it: a node with a mesh, an OBJ group, an STL solid, a
/// placed MagicaVoxel model, a schematic's kind of block or a Tiled map's layer.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub(crate) name: &'a str,
    pub(crate) ancestors: &'a [&'a str],
}

impl<'a> Node<'a> {
    /// Its name in the file, or one made from its number.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The names of the nodes that hold it, outermost first.
    pub fn ancestors(&self) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
        self.ancestors.iter().copied()
    }
}

/// What a filter wants done with a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Read it as usual.
    Keep,
    /// Leave it out.
    Skip,
    /// Read it and give it these traits.
    Traits(Traits),
}

type Filter = dyn Fn(Node<'_>) -> Choice + Send + Sync;

/// How to read a file. Its axes are turned to Y up first, then mirrored, then scaled.
///
/// ```
/// use underfoot::Traits;
/// use underfoot_formats::{Choice, Import, Up};
///
/// let import = Import::new().scale(0.01).up(Up::Z).filter(|node| match node.name() {
///     _ if node.ancestors().any(|name| name == "Sky") => Choice::Skip,
///     name if name.starts_with("Window") => Choice::Traits(Traits::GLASS),
///     _ => Choice::Keep,
/// });
/// ```
#[derive(Clone)]
pub struct Import {
    pub(crate) scale: f32,
    pub(crate) up: Option<Up>,
    pub(crate) mirror: Option<Mirror>,
    pub(crate) block_size: f32,
    pub(crate) heights: Option<(f32, f32)>,
    pub(crate) threshold: u8,
    pub(crate) flipped: [bool; 2],
    pub(crate) opaque: bool,
    pub(crate) terrain_hiding: bool,
    pub(crate) edges_hiding: bool,
    pub(crate) geometry: Option<Mesh>,
    #[cfg(feature = "document")]
    surface: Option<Surface<Piece>>,
    files: BTreeMap<String, Arc<[u8]>>,
    filter: Option<Arc<Filter>>,
}

impl Import {
    /// Reads everything, with the units and axes that the format states.
    pub fn new() -> Self {
        Self {
            scale: 1.0,
            up: None,
            mirror: None,
            block_size: 1.0,
            heights: None,
            threshold: 128,
            flipped: [false; 2],
            opaque: false,
            terrain_hiding: false,
            edges_hiding: true,
            geometry: None,
            #[cfg(feature = "document")]
            surface: None,
            files: BTreeMap::new(),
            filter: None,
        }
    }

    /// Multiplies every length, after any unit that the file states has been turned into metres.
    /// The default is 1.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Says which axis is up in the file. Otherwise it is Z for MagicaVoxel, the stated one for
    /// FBX, and Y for the rest.
    #[must_use]
    pub fn up(self, up: Up) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Mirrors about the origin. Solids stay solid and floors stay floors.
    #[must_use]
    pub fn mirror(self, mirror: Mirror) -> Self {
        Self { mirror: Some(mirror), ..self }
    }

    /// The size of a voxel, a map's cell or an image's pixel in world units, before scaling. It is
    /// 1 unless given.
    #[must_use]
    pub fn block_size(self, block_size: f32) -> Self {
        Self { block_size, ..self }
    }

    /// Reads a PNG as a heightmap, with black at `low` and white at `high`, in world units.
    #[must_use]
    pub fn heights(self, low: f32, high: f32) -> Self {
        Self { heights: Some((low, high)), ..self }
    }

    /// In a PNG that is read as a mask, a pixel blocks when its red, green and blue are all below
    /// this. It is 128 unless given.
    #[must_use]
    pub fn threshold(self, threshold: u8) -> Self {
        Self { threshold, ..self }
    }

    /// Lays a mask's last column at x = 0.
    #[must_use]
    pub fn flip_x(self) -> Self {
        Self { flipped: [true, self.flipped[1]], ..self }
    }

    /// Lays a mask's bottom row at z = 0.
    #[must_use]
    pub fn flip_z(self) -> Self {
        Self { flipped: [self.flipped[0], true], ..self }
    }

    /// Makes every voxel an opaque, solid cube, whatever the file says of glass, water or slabs.
    #[must_use]
    pub fn opaque(self) -> Self {
        Self { opaque: true, ..self }
    }

    /// Whether the hills and ledges of a `.geo` grid hide what is behind them. By default they do not.
    #[must_use]
    pub fn terrain_hiding(self, terrain_hiding: bool) -> Self {
        Self { terrain_hiding, ..self }
    }

    /// Whether the border edges of a navmesh hide what is behind them. By default they do.
    #[must_use]
    pub fn edges_hiding(self, edges_hiding: bool) -> Self {
        Self { edges_hiding, ..self }
    }

    /// Gives a grid or a navmesh, or each that a manifest lists, this
    /// [true geometry](underfoot::geodata::Geodata::with_geometry), which is in world units already.
    #[must_use]
    pub fn geometry(self, geometry: Mesh) -> Self {
        Self { geometry: Some(geometry), ..self }
    }

    /// Says what the words of a [map document](crate::document) stand for. The block size and the
    /// scale multiply the size of its cells.
    #[cfg(feature = "document")]
    #[must_use]
    pub fn surface(self, surface: Surface<Piece>) -> Self {
        Self { surface: Some(surface), ..self }
    }

    /// The [surface](Self::surface), with its cells at the block size and the scale.
    #[cfg(feature = "document")]
    #[doc(hidden)]
    pub fn sized_surface(&self) -> Option<Surface<Piece>> {
        self.surface.clone().map(|it| {
            let tiling = self.sized(it.tiling());
            it.with_tiling(tiling)
        })
    }

    /// Supplies a file that the one being read may name, such as a glTF's buffer, a manifest's
    /// sector or a Tiled map's tileset, in place of any on disk. It is found by `name` as it is
    /// written there or, if only one was supplied with that file name, without its folders.
    #[must_use]
    pub fn file(mut self, name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.files.insert(plain_name(name), bytes.into());
        self
    }

    pub(crate) fn supplied(&self, name: &str) -> Option<&[u8]> {
        let name = plain_name(name);
        let by_file_name = || {
            let is_alike = |other: &str| other.rsplit('/').next() == name.rsplit('/').next();
            let mut alike = self.files.iter().filter(|(other, _)| is_alike(other));
            Some(alike.next().filter(|_| alike.next().is_none())?.1)
        };
        self.files.get(&name).or_else(by_file_name).map(|bytes| &bytes[..])
    }

    /// Lets `filter` skip parts of the file or set their traits.
    #[must_use]
    pub fn filter(self, filter: impl Fn(Node<'_>) -> Choice + Send + Sync + 'static) -> Self {
        Self { filter: Some(Arc::new(filter)), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let sizes = [
            ("scale", self.scale),
            ("block size", self.block_size),
            ("block size times the scale", self.block_size * self.scale),
        ];
        for (name, size) in sizes {
            ensure!(
                size > 0.0 && size.is_finite(),
                InvalidInput,
                "the {name} is {size}, but must be finite and above 0"
            );
        }
        let (low, high) = self.heights.unwrap_or_default();
        ensure!(
            low.is_finite() && high.is_finite(),
            InvalidInput,
            "the heights are {low} and {high}, but must be finite"
        );
        Ok(())
    }

    /// The traits of a part that would have `usual` ones, or `None` if it is to be left out.
    pub(crate) fn choose(&self, name: &str, ancestors: &[&str], usual: Traits) -> Option<Traits> {
        Some(self.override_for(name, ancestors)?.unwrap_or(usual))
    }

    /// `None` if the part is to be left out, and otherwise any traits that the filter gives it.
    pub(crate) fn override_for(&self, name: &str, ancestors: &[&str]) -> Option<Option<Traits>> {
        match self.filter.as_ref().map_or(Choice::Keep, |filter| filter(Node { name, ancestors })) {
            Choice::Keep => Some(None),
            Choice::Skip => None,
            Choice::Traits(traits) => Some(Some(traits)),
        }
    }

    /// A map's cells at this block size and scale.
    pub(crate) fn sized(&self, tiling: Tiling) -> Tiling {
        let factor = self.block_size * self.scale;
        let (size, level) = (tiling.size() * factor, tiling.at([0.0; 3]).elevation(factor));
        let cells = tiling.hex_offset().map_or(Tiling::squares(size), |it| Tiling::hexes(it, size));
        cells.level(level).at(tiling.origin() * self.scale)
    }

    /// The factor for each world axis that does the mirroring.
    pub(crate) fn signs(&self) -> [f32; 3] {
        match self.mirror {
            None => [1.0, 1.0, 1.0],
            Some(Mirror::X) => [-1.0, 1.0, 1.0],
            Some(Mirror::Z) => [1.0, 1.0, -1.0],
        }
    }

    /// From a mesh file's space to the world's.
    pub(crate) fn transform(&self) -> Transform {
        const Z_UP: [[f64; 4]; 4] =
            [[1., 0., 0., 0.], [0., 0., -1., 0.], [0., 1., 0., 0.], [0., 0., 0., 1.]];
        let turn = match self.up {
            Some(Up::Z) => Transform::from_columns(Z_UP),
            _ => Transform::IDENTITY,
        };
        turn.then(Transform::scale(self.signs().map(|sign| sign * self.scale)))
    }
}

fn plain_name(name: &str) -> String {
    name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}

impl Default for Import {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Import")
            .field("scale", &self.scale)
            .field("up", &self.up)
            .field("mirror", &self.mirror)
            .field("block_size", &self.block_size)
            .field("heights", &self.heights)
            .field("threshold", &self.threshold)
            .field("flipped", &self.flipped)
            .field("opaque", &self.opaque)
            .field("terrain_hiding", &self.terrain_hiding)
            .field("edges_hiding", &self.edges_hiding)
            .field("geometry", &self.geometry)
            .field("files", &self.files.keys())
            .finish_non_exhaustive()
    }
}
