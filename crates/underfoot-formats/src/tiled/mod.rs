//! Maps from the Tiled editor, as TMX or JSON.
//!
//! ```
//! use underfoot_formats::Import;
//! use underfoot_formats::tiled::TiledMap;
//!
//! let text = r#"<map orientation="orthogonal" width="3" height="1">
//!   <tileset firstgid="1">
//!     <tile id="1"><properties><property name="height" value="2.5"/></properties></tile>
//!   </tileset>
//!   <layer name="ground"><data encoding="csv">1,2,1</data></layer>
//! </map>"#;
//! let tiled = TiledMap::from_bytes(text.as_bytes(), &Import::new())?;
//! assert_eq!([0, 1].map(|x| tiled.map().surface([x, 0])), [Some(0.0), Some(2.5)]);
//! # Ok::<(), underfoot::Error>(())
//! ```

mod data;
mod layers;
mod meaning;
mod schema;
mod tile;
mod tilesets;
mod tmx;

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use underfoot::Result;
use underfoot::cell::HexOffset;
use underfoot::map::{Grid, MAX_CELLS, MAX_LAYERS, Map, Piece, Tiling};

use self::layers::{Gatherer, TileLayer};
pub use self::tile::Tile;
use self::tilesets::Tilesets;
use crate::error::{ensure, error};
use crate::io::{decode_text, in_file, quoted, read_file};
use crate::scene::SceneBuilder;
use crate::{Import, json};

/// A Tiled map as a [`Map`], with a layer for each tile layer.
///
/// A cell's name is its tile's global id, and [`Tile::of`] gives that with its flags.
#[derive(Clone, Debug)]
pub struct TiledMap {
    map: Map<Piece>,
    first: [i32; 2],
    tilesets: Tilesets,
    warnings: Vec<String>,
}

impl TiledMap {
    /// Reads a map and the tilesets that it names. Of `import`, the block size, the scale, the
    /// filter and the supplied files apply.
    ///
    /// # Errors
    /// The file cannot be read, is damaged or is past a limit, or a tile's property is not usable.
    /// A tileset that is missing is an error if any of its tiles is placed, and otherwise a warning.
    pub fn read(path: impl AsRef<Path>, import: &Import) -> Result<Self> {
        let path = path.as_ref();
        let map = read_file(path).and_then(|bytes| Self::parse(&bytes, path.parent(), import));
        map.map_err(|error| in_file(error, path))
    }

    /// [`read`](Self::read) from memory. Supply tilesets with [`Import::file`].
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8], import: &Import) -> Result<Self> {
        Self::parse(bytes, None, import)
    }

    /// The layers, lowest first.
    pub fn map(&self) -> &Map<Piece> {
        &self.map
    }

    /// The map, to keep.
    pub fn into_map(self) -> Map<Piece> {
        self.map
    }

    /// Tiled's column and row for the cell `[0, 0]`. It is `[0, 0]` unless the map is infinite.
    pub fn first_cell(&self) -> [i32; 2] {
        self.first
    }

    /// Any custom property of a tile or else of its tileset, as text. Letter case in its name
    /// does not matter.
    pub fn property(&self, tile: Tile, name: &str) -> Option<&str> {
        let (known, name) = (self.tilesets.tile(tile.id()), name.to_lowercase());
        known.own.into_iter().chain(known.of_tileset).find_map(|it| it.get(&name))
    }

    /// A sentence for each kind of thing that was left out, and for each layer with a tile that is in
    /// no tileset.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn parse(bytes: &[u8], folder: Option<&Path>, import: &Import) -> Result<Self> {
        import.check()?;
        let mut stored = stored(bytes)?;
        let (tiling, mut warnings) = (import.sized(tiling(&stored)?), Vec::new());
        let listed = std::mem::take(&mut stored.tilesets);
        let tilesets = Tilesets::load(listed, folder, import, &mut warnings)?;

        let mut found = Gatherer::new(import, &stored);
        found.gather(&stored.layers)?;
        let kinds = ["object layers", "image layers", "pixel offsets of layers"];
        let left_out = kinds.into_iter().zip(found.left_out).filter(|(_, count)| *count > 0);
        warnings.extend(left_out.map(|(what, count)| format!("left out {what}: {count}")));
        ensure!(!found.layers.is_empty(), InvalidInput, "it has no tile layer");
        ensure!(found.layers.len() <= MAX_LAYERS, TooLarge, "it has over {MAX_LAYERS} tile layers");

        let (first, [width, height]) = extent(&stored, &found.layers, tiling)?;
        let ([x, z], [x0, z0]) = (tiling.cell_center(first), tiling.cell_center([0, 0]));
        let mut map = Map::builder(width, height).tiling(tiling.at([x - x0, 0.0, z - z0]));
        let mut names = FxHashSet::default();
        for layer in found.layers {
            let mut grid = Grid::new(width, height)?;
            let place = format!("layer {}", quoted(layer.name));
            let stray = paint(&mut grid, &layer, first, &tilesets, tiling);
            if let Some((tile, [x, y])) = stray.map_err(|error| error.at(&place))? {
                warnings.push(format!(
                    "{place}: tile {} at {x}, {y} is in no tileset, so it has no properties of its own",
                    tile.id()
                ));
            }
            map = map.grid(&unused_name(layer.name, &mut names), grid);
        }
        Ok(Self { map: map.build()?, first, tilesets, warnings })
    }
}

/// The files of the tilesets that a map names, as it writes them, with none of them read. These are
/// what to supply with [`Import::file`], and what a game that reloads the map must watch too.
///
/// # Errors
/// The bytes are not a Tiled map.
pub fn tileset_files(map: &[u8]) -> Result<Vec<String>> {
    let names: BTreeSet<_> = stored(map)?.tilesets.into_iter().filter_map(|it| it.source).collect();
    Ok(names.into_iter().collect())
}

fn stored(bytes: &[u8]) -> Result<schema::Map> {
    let text = decode_text(bytes);
    if tmx::is_xml(&text) { tmx::map(&text) } else { json::parse(&text) }
}

fn tiling(map: &schema::Map) -> Result<Tiling> {
    let stagger = (map.staggeraxis.as_deref(), map.staggerindex.as_deref());
    let offset = match (&*map.orientation, stagger.0.unwrap_or("y"), stagger.1.unwrap_or("odd")) {
        // An isometric map is a square one, drawn from a corner.
        ("orthogonal" | "isometric", ..) => return Ok(Tiling::squares(1.0)),
        ("hexagonal", "y", "odd") => HexOffset::OddRows,
        ("hexagonal", "y", "even") => HexOffset::EvenRows,
        ("hexagonal", "x", "odd") => HexOffset::OddColumns,
        ("hexagonal", "x", "even") => HexOffset::EvenColumns,
        ("hexagonal", axis, index) => {
            let (axis, index) = (quoted(axis), quoted(index));
            return Err(error!(
                Corrupt,
                "its stagger is {axis} {index}, not x or y and odd or even"
            ));
        }
        (other, ..) => {
            let known = "orthogonal, isometric and hexagonal maps are read";
            return Err(error!(
                Unsupported,
                "its orientation is {}, but only {known}",
                quoted(other)
            ));
        }
    };
    Ok(crate::pieces::tiling(Some(offset), 1.0))
}

/// The first column and row, and the size, of a grid that holds every tile.
fn extent(map: &schema::Map, layers: &[TileLayer], tiling: Tiling) -> Result<([i32; 2], [i32; 2])> {
    let stated = [[0, 0], [map.width, map.height].map(|side| i64::from(side.max(1)) - 1)];
    let places = layers.iter().flat_map(TileLayer::tiles).map(|(place, _)| place);
    let places = stated.into_iter().filter(|_| !map.infinite).chain(places).map(|it| (it, it));
    let union = |a: ([i64; 2], [i64; 2]), b: ([i64; 2], [i64; 2])| {
        ([0, 1].map(|n| a.0[n].min(b.0[n])), [0, 1].map(|n| a.1[n].max(b.1[n])))
    };
    let (first, last) = places.reduce(union).unwrap_or_default();
    // Hexes start on an even row and column, so that the same ones are pushed aside.
    let first = first.map(|index| if tiling.hex_offset().is_some() { index & !1 } else { index });
    let size @ [width, height] = [0, 1].map(|n| last[n] - first[n] + 1);
    let cells = width.saturating_mul(height).saturating_mul(layers.len() as i64);
    ensure!(
        cells as u64 <= MAX_CELLS,
        TooLarge,
        "its tiles spread over {width} x {height} cells, and all layers may have {MAX_CELLS}"
    );
    Ok((first.map(|index| index as i32), size.map(|side| side as i32)))
}

/// Returns the first tile that is in no tileset, and its place.
fn paint(
    grid: &mut Grid<Piece>,
    layer: &TileLayer,
    first: [i32; 2],
    tilesets: &Tilesets,
    tiling: Tiling,
) -> Result<Option<(Tile, [i64; 2])>> {
    let mut stray = None;
    let (mut pieces, is_hex) = (FxHashMap::default(), tiling.hex_offset().is_some());
    for (place @ [x, y], tile) in layer.tiles() {
        let piece = match pieces.entry(tile) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                stray = stray.or(tilesets.tile(tile.id()).is_stray.then_some((tile, place)));
                let piece = meaning::piece(tile, &layer.properties, tilesets, is_hex)
                    .map_err(|error| error.at(format_args!("tile {} at {x}, {y}", tile.id())))?;
                new.insert(layer.traits.into_iter().fold(piece, Piece::with_traits))
            }
        };
        grid.set([0, 1].map(|n| (place[n] - i64::from(first[n])) as i32), piece.clone())?;
    }
    Ok(stray)
}

/// Tiled lets layers share a name, or have none.
fn unused_name(wanted: &str, used: &mut FxHashSet<String>) -> String {
    let wanted = if wanted.is_empty() { "layer" } else { wanted };
    let (mut name, mut number) = (wanted.to_owned(), 1);
    while !used.insert(name.clone()) {
        number += 1;
        name = format!("{wanted} ({number})");
    }
    name
}

pub(crate) fn read_scene(
    bytes: &[u8],
    path: Option<&Path>,
    scene: &mut SceneBuilder,
) -> Result<()> {
    let tiled = TiledMap::parse(bytes, path.and_then(Path::parent), scene.import)?;
    tiled.warnings.into_iter().for_each(|warning| scene.warn(warning));
    scene.set_map(tiled.map)
}
