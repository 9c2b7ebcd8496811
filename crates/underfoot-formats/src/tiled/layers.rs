//! The tile layers of a map, out of their groups and decoded.

use underfoot::map::MAX_CELLS;
use underfoot::{Result, Traits};

use super::schema::{Chunk, Layer, Map, Properties};
use super::tile::Tile;
use crate::Import;
use crate::error::{ensure, error};
use crate::io::quoted;

struct Block {
    corner: [i64; 2],
    width: usize,
    ids: Vec<u32>,
}

pub(super) struct TileLayer<'a> {
    pub name: &'a str,
    /// Its own, and then those of each group round it.
    pub properties: Vec<&'a Properties>,
    pub traits: Option<Traits>,
    blocks: Vec<Block>,
}

impl TileLayer<'_> {
    /// Each tile, with its column and row in Tiled.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], Tile)> {
        let all = self.blocks.iter().flat_map(|Block { corner: [x, y], width, ids }| {
            let rows = (*y..).zip(ids.chunks((*width).max(1)));
            rows.flat_map(|(y, row)| (*x..).zip(row).map(move |(x, &id)| ([x, y], Tile(id))))
        });
        all.filter(|(_, tile)| tile.id() != 0)
    }
}

pub(super) struct Gatherer<'a> {
    import: &'a Import,
    map: &'a Map,
    groups: Vec<&'a Layer>,
    decoded: u64,
    pub layers: Vec<TileLayer<'a>>,
    /// Object layers, image layers and pixel offsets.
    pub left_out: [usize; 3],
}

impl<'a> Gatherer<'a> {
    pub fn new(import: &'a Import, map: &'a Map) -> Self {
        Self { import, map, groups: Vec::new(), decoded: 0, layers: Vec::new(), left_out: [0; 3] }
    }

    pub fn gather(&mut self, layers: &'a [Layer]) -> Result<()> {
        for layer in layers {
            match layer.kind.as_str() {
                "objectgroup" => self.left_out[0] += 1,
                "imagelayer" => self.left_out[1] += 1,
                "group" => {
                    self.groups.push(layer);
                    self.gather(&layer.layers)?;
                    self.groups.pop();
                }
                _ => {
                    self.add(layer).map_err(|it| it.at(format!("layer {}", quoted(&layer.name))))?
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, layer: &'a Layer) -> Result<()> {
        ensure!(
            layer.kind == "tilelayer",
            Unsupported,
            "its type {} is unknown",
            quoted(&layer.kind)
        );
        let ancestors: Vec<&str> = self.groups.iter().map(|it| it.name.as_str()).collect();
        let Some(traits) = self.import.override_for(&layer.name, &ancestors) else { return Ok(()) };
        let owners: Vec<&Layer> =
            [layer].into_iter().chain(self.groups.iter().rev().copied()).collect();
        self.left_out[2] +=
            usize::from(owners.iter().any(|it| [it.offsetx, it.offsety] != [0.0; 2]));

        let has_data = layer.data.is_some() || !layer.chunks.is_empty();
        ensure!(has_data || self.map.infinite, Corrupt, "it has no data");
        let size = [layer.width.unwrap_or(self.map.width), layer.height.unwrap_or(self.map.height)];
        let whole = layer.data.iter().map(|data| ([0, 0], size, data));
        let chunks = layer.chunks.iter();
        let chunks =
            chunks.map(|Chunk { x, y, width, height, data }| ([*x, *y], [*width, *height], data));
        let mut blocks = Vec::new();
        for (corner @ [x, y], [width, height], data) in whole.chain(chunks) {
            let count = u64::from(width) * u64::from(height);
            self.decoded = self.decoded.saturating_add(count);
            if self.decoded > MAX_CELLS {
                return Err(error!(TooLarge, "the layers have over {MAX_CELLS} cells in all"));
            }
            let ids = super::data::ids(data, &layer.encoding, &layer.compression, count as usize);
            let ids = ids.map_err(|error| match layer.chunks.is_empty() {
                true => error,
                false => error.at(format_args!("the chunk at {x}, {y}")),
            })?;
            blocks.push(Block { corner: corner.map(i64::from), width: width as usize, ids });
        }
        let properties = owners.iter().map(|it| &it.properties).collect();
        self.layers.push(TileLayer { name: &layer.name, properties, traits, blocks });
        Ok(())
    }
}
