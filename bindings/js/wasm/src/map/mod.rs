//! Authored maps.

mod pieces;
mod stamps;
mod styles;

use std::rc::Rc;

use underfoot::Body;
use underfoot::map::{DrawList, Footing, Instance, Layer, Map, Piece, Rect, Tiling};
use underfoot_formats::Scene;
use wasm_bindgen::prelude::*;

pub use self::pieces::Pieces;
use self::stamps::Stamps;
use crate::arg::{Arg, arg};
use crate::cell_grid::CellGrid;
use crate::failure::Result;
use crate::hex::OFFSETS;
use crate::options::{self, Opening, with};
use crate::reply::{Answer, Reply, list, object, reply};

#[wasm_bindgen]
#[derive(Clone)]
pub struct AuthoredMap {
    pub(crate) map: Map<Piece>,
    pub(crate) pieces: Rc<Pieces>,
    pub(crate) warnings: Rc<[String]>,
}

impl Reply for Rect {
    fn js(self) -> JsValue {
        list([self.x, self.y, self.w, self.h])
    }
}

impl Reply for Instance<'_, Piece> {
    fn js(self) -> JsValue {
        object! {
            name: self.name(), layer: self.id().layer(), anchor: list(self.id().anchor()),
            piece: self.value(), rect: self.rect(), bounds: self.bounds(),
            transform: &self.transform()[..],
        }
    }
}

impl AuthoredMap {
    /// The map that a file held. Its pieces are its surface's words, and all that it has placed.
    pub fn of_scene(scene: &Scene, opening: &Opening) -> Option<Self> {
        let (map, surface) = (scene.map()?, opening.import.sized_surface());
        let words = surface.iter().flat_map(|it| it.words().filter_map(|word| it.word(word)));
        let placed = map.layers().iter().flat_map(|it| it.grid().iter().map(|(_, piece)| piece));
        let pieces = Rc::new(words.chain(placed).collect());
        Some(Self { map: map.clone(), pieces, warnings: scene.warnings().into() })
    }

    /// A layer by its name or its index.
    pub fn layer(&self, arg: &Arg) -> Result<&Layer<Piece>> {
        let layer = match arg.text() {
            Ok(name) => self.map.layer(&name),
            Err(_) => arg.whole::<usize>().ok().and_then(|index| self.map.layers().get(index)),
        };
        layer.ok_or_else(|| arg.must_be("the name or index of one of the map's layers"))
    }
}

pub fn footing(arg: &Arg) -> Result<Footing> {
    let (mut body, mut eye, mut top) = (Body::default(), None, None);
    arg.fields(&mut |key, value| {
        match key {
            "body" => body = *options::walk(value, body)?.body(),
            "eye" => eye = Some(value.size()?),
            "upTo" => top = Some(value.number()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    Ok(with(top, with(eye, Footing::new(&body), Footing::eye), Footing::up_to))
}

fn tiling(arg: &Arg) -> Result<Tiling> {
    let (mut size, mut hexes, mut level, mut origin) = (1.0, None, None, None);
    arg.fields(&mut |key, value| {
        match key {
            "size" => size = value.positive()?,
            "hexes" => hexes = Some(value.choice(&OFFSETS)?),
            "level" => level = Some(value.positive()?),
            "origin" => origin = Some(value.point()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let tiling = hexes.map_or(Tiling::squares(size), |offset| Tiling::hexes(offset, size));
    Ok(with(origin, with(level, tiling, Tiling::level), Tiling::at))
}

#[wasm_bindgen]
impl AuthoredMap {
    pub fn create(
        size: JsValue,
        pieces: JsValue,
        layers: JsValue,
        tiling: JsValue,
    ) -> Result<Self> {
        let ([width, height], pieces) = (arg!(size).column()?, Pieces::read(&arg!(pieces))?);
        let (layers, stamps, mut painted) = (arg!(layers), Stamps::new(&pieces), Vec::new());
        for layer in layers.parts()? {
            let [name, stamp] = &layer.parts()?[..] else {
                return Err(layer.must_be("[name, stamp]"));
            };
            painted.push((name.text()?, stamps.read(stamp, 0)?));
        }
        let builder = Map::builder(width, height).tiling(self::tiling(&arg!(tiling))?);
        let builder = painted.into_iter().fold(builder, |it, (name, stamp)| it.layer(&name, stamp));
        let map = builder.build().map_err(underfoot::Error::from)?;
        let warnings = map.warnings().iter().map(ToString::to_string).collect();
        Ok(Self { map, pieces: Rc::new(pieces), warnings })
    }

    pub fn open(bytes: JsValue, options: JsValue) -> Result<Self> {
        let (bytes, opening) = (arg!(bytes), Opening::read(&arg!(options))?);
        let scene =
            opening.named(underfoot_formats::read_bytes(&bytes.bytes()?, &opening.import))?;
        Self::of_scene(&scene, &opening).ok_or_else(|| bytes.refuse("is a level, but not a map"))
    }

    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn summary(&self) -> JsValue {
        object! {
            width: self.map.width(), height: self.map.height(),
            layers: list(self.map.layers().iter().map(Layer::name)),
            warnings: list(self.warnings.iter().map(String::as_str)),
        }
    }

    pub fn owner(&self, layer: JsValue, cell: JsValue) -> Answer {
        reply(self.layer(&arg!(layer))?.owner(arg!(cell).column()?))
    }

    pub fn column(&self, cell: JsValue) -> Answer {
        Ok(list(self.map.column(arg!(cell).column()?)))
    }

    pub fn surface(&self, cell: JsValue) -> Answer {
        reply(self.map.surface(arg!(cell).column()?))
    }

    pub fn instances(&self, layer: JsValue, window: JsValue) -> Answer {
        let window = arg!(window).or(self.map.rect(), styles::rect)?;
        Ok(list(self.layer(&arg!(layer))?.instances_in(window)))
    }

    pub fn landmarks(&self, layer: JsValue) -> Answer {
        let landmarks = self.layer(&arg!(layer))?.landmarks().iter();
        Ok(list(landmarks.map(|it| object! { tag: it.tag(), rect: it.rect() })))
    }

    pub fn cell_center(&self, cell: JsValue) -> Answer {
        Ok(list(self.map.tiling().cell_center(arg!(cell).column()?)))
    }

    pub fn cell_at(&self, at: JsValue) -> Answer {
        reply(self.map.tiling().cell_at(arg!(at).plan()?).map(list))
    }

    pub fn grid_cell(&self, cell: JsValue) -> Answer {
        reply(self.map.tiling().cell(arg!(cell).column()?))
    }

    pub fn window(&self, min: JsValue, max: JsValue) -> Answer {
        reply(self.map.window(arg!(min).plan()?, arg!(max).plan()?))
    }

    pub fn draw_list(&self, window: JsValue, layers: JsValue) -> Answer {
        let window = arg!(window).or(None, |it| styles::rect(it).map(Some))?;
        let all = self.map.layers().iter().collect();
        let layers = arg!(layers).or(all, |it| it.items(|layer| self.layer(layer)))?;
        let mut drawn = DrawList::default();
        layers.into_iter().for_each(|layer| drawn.add(layer, window));
        Ok(list(drawn.batches().map(|it| object! { model: it.model(), transforms: it.floats() })))
    }

    pub fn cell_grid(&self, footing: JsValue) -> Result<CellGrid> {
        Ok(self.map.cell_grid(&self::footing(&arg!(footing))?)?.into())
    }
}
