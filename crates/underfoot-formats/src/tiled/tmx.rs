//! TMX maps and TSX tilesets.

use std::str::FromStr;

use serde::de::IgnoredAny;
use underfoot::{Error, ErrorKind, Result};

use super::schema::{Chunk, Data, Layer, Map, Properties, Tile, Tileset};
use crate::error::error;
use crate::io::quoted;
use crate::place::Lines;
use crate::xml::{self, Element, Flaw};

pub(super) fn is_xml(text: &str) -> bool {
    text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}').starts_with('<')
}

pub(super) fn map(text: &str) -> Result<Map> {
    let reader = Tmx(Lines::new(text));
    reader.map(&reader.root(text, "map")?)
}

pub(super) fn tileset(text: &str) -> Result<Tileset> {
    let reader = Tmx(Lines::new(text));
    reader.tileset(&reader.root(text, "tileset")?)
}

struct Tmx<'a>(Lines<'a>);

impl Tmx<'_> {
    fn root(&self, text: &str, name: &str) -> Result<Element> {
        let root = xml::parse(text).map_err(|it| {
            let is_large = it.flaw == Flaw::TooLarge;
            let kind = if is_large { ErrorKind::TooLarge } else { ErrorKind::Corrupt };
            self.0.locate(Error::new(kind, it.message), it.offset)
        })?;
        if root.name != name {
            let error = error!(Corrupt, "it holds a {}, and not a {name}", quoted(&root.name));
            return Err(self.0.locate(error, root.offset));
        }
        Ok(root)
    }

    fn optional<T: FromStr>(&self, element: &Element, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            let unfit = |_| error!(Corrupt, "`{name}` cannot be {}", quoted(text));
            text.trim().parse().map_err(|it| self.0.locate(unfit(it), element.offset))
        };
        element.attribute(name).map(parse).transpose()
    }

    fn or_default<T: FromStr + Default>(&self, element: &Element, name: &str) -> Result<T> {
        Ok(self.optional(element, name)?.unwrap_or_default())
    }

    fn required<T: FromStr>(&self, element: &Element, name: &str) -> Result<T> {
        self.optional(element, name)?.ok_or_else(|| {
            self.0.locate(error!(Corrupt, "<{}> has no `{name}`", element.name), element.offset)
        })
    }

    fn map(&self, map: &Element) -> Result<Map> {
        let tilesets = map.children_named("tileset").map(|it| self.tileset(it));
        Ok(Map {
            orientation: self.required(map, "orientation")?,
            width: self.or_default(map, "width")?,
            height: self.or_default(map, "height")?,
            infinite: matches!(map.attribute("infinite"), Some("1" | "true")),
            staggeraxis: self.optional(map, "staggeraxis")?,
            staggerindex: self.optional(map, "staggerindex")?,
            layers: self.layers(map)?,
            tilesets: tilesets.collect::<Result<_>>()?,
        })
    }

    fn layers(&self, parent: &Element) -> Result<Vec<Layer>> {
        let kinds = ["layer", "group", "objectgroup", "imagelayer"];
        let layers = parent.children.iter().filter(|it| kinds.contains(&it.name.as_str()));
        layers.map(|it| self.layer(it)).collect()
    }

    fn layer(&self, element: &Element) -> Result<Layer> {
        let mut layer = Layer {
            kind: if element.name == "layer" { "tilelayer" } else { &element.name }.into(),
            name: self.or_default(element, "name")?,
            properties: properties(element),
            offsetx: self.or_default(element, "offsetx")?,
            offsety: self.or_default(element, "offsety")?,
            width: self.optional(element, "width")?,
            height: self.optional(element, "height")?,
            layers: self.layers(element)?,
            ..Layer::default()
        };
        let Some(data) = element.children_named("data").next() else { return Ok(layer) };
        layer.encoding = self.or_default(data, "encoding")?;
        layer.compression = self.or_default(data, "compression")?;
        for chunk in data.children_named("chunk") {
            layer.chunks.push(Chunk {
                x: self.required(chunk, "x")?,
                y: self.required(chunk, "y")?,
                width: self.required(chunk, "width")?,
                height: self.required(chunk, "height")?,
                data: self.data(chunk)?.unwrap_or(Data::Ids(Vec::new())),
            });
        }
        layer.data = self.data(data)?;
        Ok(layer)
    }

    fn data(&self, element: &Element) -> Result<Option<Data>> {
        if let Some((text, _)) = &element.text {
            return Ok(Some(Data::Text(text.clone())));
        }
        let ids = element.children_named("tile").map(|tile| self.or_default(tile, "gid"));
        Ok(Some(ids.collect::<Result<Vec<_>>>()?).filter(|ids| !ids.is_empty()).map(Data::Ids))
    }

    fn tileset(&self, tileset: &Element) -> Result<Tileset> {
        let tiles = tileset.children_named("tile").map(|tile| {
            let class = tile.attribute("class").or(tile.attribute("type")).unwrap_or_default();
            let id = self.required(tile, "id")?;
            let objectgroup = tile.children_named("objectgroup").next().map(|_| IgnoredAny);
            Ok(Tile { id, class: class.into(), properties: properties(tile), objectgroup })
        });
        Ok(Tileset {
            firstgid: self.or_default(tileset, "firstgid")?,
            source: self.optional(tileset, "source")?,
            tilecount: self.optional(tileset, "tilecount")?,
            name: self.or_default(tileset, "name")?,
            properties: properties(tileset),
            tiles: tiles.collect::<Result<_>>()?,
            ..Tileset::default()
        })
    }
}

fn properties(owner: &Element) -> Properties {
    let all = owner.children_named("properties").flat_map(|it| it.children_named("property"));
    let pair = |it: &Element| {
        let value = it.attribute("value").or(it.text.as_ref().map(|text| text.0.as_str()));
        Some((it.attribute("name")?.into(), value.unwrap_or_default().into()))
    };
    all.filter_map(pair).collect()
}
