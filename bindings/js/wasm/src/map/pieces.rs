//! What a map's cells hold, by name.

use std::collections::BTreeMap;

use underfoot::map::{MapCell, Piece, Span};
use wasm_bindgen::JsValue;

use crate::arg::Arg;
use crate::failure::Result;
use crate::options::TraitFields;
use crate::reply::{Reply, list, object};

#[derive(Default)]
pub struct Pieces(BTreeMap<String, Piece>);

impl Pieces {
    pub fn read(arg: &Arg) -> Result<Self> {
        let mut pieces = Self::default();
        arg.fields(&mut |name, value| {
            pieces.0.insert(name.into(), piece(name, value)?);
            Ok(())
        })?;
        Ok(pieces)
    }

    pub fn named(&self, arg: &Arg) -> Result<Piece> {
        let piece = self.0.get(&arg.text()?).cloned();
        piece.ok_or_else(|| arg.must_be("the name of one of the map's pieces"))
    }
}

impl<'a> FromIterator<&'a Piece> for Pieces {
    fn from_iter<I: IntoIterator<Item = &'a Piece>>(pieces: I) -> Self {
        let mut all = BTreeMap::new();
        for piece in pieces {
            if !all.contains_key(piece.name()) {
                all.insert(piece.name().into(), piece.clone());
            }
        }
        Self(all)
    }
}

fn piece(name: &str, arg: &Arg) -> Result<Piece> {
    let (mut piece, mut traits) = (Piece::new(name), TraitFields::default());
    arg.fields(&mut |key, value| {
        let before = piece.clone();
        piece = match key {
            "model" => before.with_model(&value.text()?),
            "height" => before.with_height(value.size()?),
            "clearance" => before.with_clearance(value.size()?),
            "cost" => before.with_cost(value.size()?),
            "span" => value.column().map(|[x, y]| before.with_span(Span::Rect(x, y)))?,
            "radius" => before.with_span(Span::Radius(value.whole()?)),
            "color" => before.with_color(value.exactly(value.wholes()?)?),
            "modelSize" => before.with_model_size(value.point()?),
            "turn" => before.with_turn(value.number()?),
            "mirrored" => before.with_mirror(value.flag()?),
            "number" => before.with_number(value.whole()?),
            _ => traits.read(key, value).map(|()| before)?,
        };
        Ok(())
    })?;
    let traits = traits.over(piece.traits());
    Ok(piece.with_traits(traits))
}

impl Reply for &Piece {
    fn js(self) -> JsValue {
        object! {
            name: self.name(), model: self.model(), height: self.height(), cost: self.cost(),
            color: self.color().map(list), number: self.number(),
        }
    }
}
