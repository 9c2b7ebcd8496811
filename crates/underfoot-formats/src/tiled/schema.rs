//! What a Tiled map says, in the shape of its JSON. TMX is read into the same.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

#[derive(Default, Deserialize)]
pub(super) struct Map {
    pub orientation: String,
    #[serde(default)]
    pub width: u32,
    #[serde(default)]
    pub height: u32,
    #[serde(default)]
    pub infinite: bool,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub properties: Properties,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub(super) enum Data {
    Ids(Vec<u32>),
    Text(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tilecount: Option<u32>,
    pub name: String,
    pub properties: Properties,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    /// Where Tiled kept them before version 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Default, Deserialize)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(default, alias = "type")]
    pub class: String,
    #[serde(default)]
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<IgnoredAny>,
}

/// Custom properties, each as its text, by their names in lower case.
#[derive(Clone, Debug, Default)]
pub(super) struct Properties(BTreeMap<String, String>);

impl Properties {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }
}

impl FromIterator<(String, String)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.trim().to_lowercase(), value)).collect())
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        Ok(match Value::deserialize(from)? {
            Value::Array(list) => {
                list.iter().map(|it| (text(&it["name"]), text(&it["value"]))).collect()
            }
            Value::Object(table) => {
                table.iter().map(|(name, it)| (name.clone(), text(it))).collect()
            }
            Value::Null => Self::default(),
            _ => return Err(D::Error::custom("properties must be a list")),
        })
    }
}

/// Before version 1.2 this was a table, with nothing in it that we need.
fn tiles<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Tile>, D::Error> {
    match Value::deserialize(from)? {
        Value::Object(_) => Ok(Vec::new()),
        list => Vec::deserialize(list).map_err(D::Error::custom),
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile ids, or base64")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Data, A::Error> {
        let ids = std::iter::from_fn(|| list.next_element().transpose());
        ids.collect::<Result<_, _>>().map(Data::Ids)
    }
}
