//! The properties of tiles, from the tilesets in a map and beside it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use underfoot::{Error, Result};

use super::schema::{self, Properties};
use super::tmx;
use crate::error::{ensure, error};
use crate::io::{decode_text, in_file, quoted, read_file};
use crate::{Import, json};

const MAX_TILESETS: usize = 4096;
const MAX_FILE_BYTES: u64 = 1 << 26;

#[derive(Debug, Default)]
struct Tileset {
    properties: Properties,
    /// By the id within the tileset: the class, and the properties.
    tiles: BTreeMap<u32, (String, Properties)>,
    /// Old files do not say. A collection of images lists its tiles, whose ids may go past this.
    count: Option<u32>,
    /// How many tiles have a collision shape, and no property that says whether they are solid.
    shaped: usize,
    /// Why it could not be read.
    missing: Option<Error>,
}

#[derive(Clone, Debug)]
pub(super) struct Tilesets {
    by_first_id: BTreeMap<u32, Arc<Tileset>>,
}

/// What the tilesets say of one tile.
#[derive(Default)]
pub(super) struct Known<'a> {
    pub class: Option<&'a str>,
    pub own: Option<&'a Properties>,
    pub of_tileset: Option<&'a Properties>,
    pub missing: Option<&'a Error>,
    /// Whether the map has tilesets, and none of them has this tile.
    pub is_stray: bool,
}

impl Tilesets {
    pub fn load(
        listed: Vec<schema::Tileset>,
        folder: Option<&Path>,
        import: &Import,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        ensure!(listed.len() <= MAX_TILESETS, TooLarge, "it has over {MAX_TILESETS} tilesets");
        let (mut all, mut files) = (BTreeMap::new(), BTreeMap::<String, Arc<Tileset>>::new());
        for mut entry in listed {
            let (first, name) = (entry.firstgid, entry.source.as_ref().unwrap_or(&entry.name));
            let is_new = first > 0 && !all.contains_key(&first);
            ensure!(is_new, Corrupt, "the tileset {} needs a `firstgid` of its own", quoted(name));
            let Some(source) = entry.source.take() else {
                all.insert(first, Arc::new(entry.into()));
                continue;
            };
            if !files.contains_key(&source) {
                // Maps keep naming tilesets that they no longer use.
                let tileset = match bytes_of(&source, folder, import) {
                    Ok(bytes) => parse(&bytes).map_err(|error| in_file(error, source.as_ref()))?,
                    Err(why) => {
                        let why =
                            why.at(format_args!("cannot read the tileset {}", quoted(&source)));
                        warnings.push(why.to_string());
                        Tileset { missing: Some(why), ..Tileset::default() }
                    }
                };
                files.insert(source.clone(), Arc::new(tileset));
            }
            all.insert(first, files[&source].clone());
        }
        let shaped: usize = all.values().map(|set| set.shaped).sum();
        if shaped > 0 {
            warnings.push(format!("left out collision shapes of tiles with no `solid`: {shaped}"));
        }
        Ok(Self { by_first_id: all })
    }

    pub fn tile(&self, id: u32) -> Known<'_> {
        let Some((first, set)) = self.by_first_id.range(..=id).next_back() else {
            return Known { is_stray: !self.by_first_id.is_empty(), ..Known::default() };
        };
        let tile = set.tiles.get(&(id - first));
        Known {
            class: tile.map(|it| it.0.as_str()).filter(|class| !class.is_empty()),
            own: tile.map(|it| &it.1),
            of_tileset: Some(&set.properties),
            missing: set.missing.as_ref(),
            is_stray: tile.is_none() && set.count.is_some_and(|count| id - first >= count),
        }
    }
}

impl From<schema::Tileset> for Tileset {
    fn from(stored: schema::Tileset) -> Self {
        let says = |it: &Properties| it.get("solid").or(it.get("height")).is_some();
        let is_unsaid = |tile: &&schema::Tile| !says(&tile.properties) && !says(&stored.properties);
        let shaped =
            stored.tiles.iter().filter(|it| it.objectgroup.is_some()).filter(is_unsaid).count();
        let old = stored.tileproperties.into_iter().map(|(id, it)| (id, (String::new(), it)));
        let tiles = stored.tiles.into_iter().map(|tile| (tile.id, (tile.class, tile.properties)));
        Self {
            properties: stored.properties,
            tiles: old.chain(tiles).collect(),
            count: stored.tilecount,
            shaped,
            missing: None,
        }
    }
}

fn parse(bytes: &[u8]) -> Result<Tileset> {
    let text = decode_text(bytes);
    if tmx::is_xml(&text) { tmx::tileset(&text) } else { json::parse(&text) }.map(Tileset::from)
}

/// Projects keep tilesets in a folder beside their maps', so `..` is followed. Nothing but a plain
/// file with a tileset's extension is opened.
fn bytes_of<'a>(source: &str, folder: Option<&Path>, import: &'a Import) -> Result<Cow<'a, [u8]>> {
    if let Some(bytes) = import.supplied(source) {
        return Ok(bytes.into());
    }
    let folder = folder.ok_or_else(|| error!(Io, "that file was not supplied"))?;
    let is_relative = !source.starts_with(['/', '\\']) && !source.contains(':');
    ensure!(is_relative, Unsupported, "its path is not relative to the map");
    let path = folder.join(source.replace('\\', "/"));
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_tileset = ["tsx", "tsj", "json", "xml"].iter().any(|known| extension == *known);
    ensure!(is_tileset, Unsupported, "its name does not end in .tsx, .tsj, .json or .xml");
    let file = path.metadata().ok().filter(|it| it.is_file());
    let length = file.ok_or_else(|| error!(Io, "there is no file {}", path.display()))?.len();
    ensure!(length <= MAX_FILE_BYTES, TooLarge, "it is over {MAX_FILE_BYTES} bytes long");
    read_file(&path).map(Cow::Owned)
}
