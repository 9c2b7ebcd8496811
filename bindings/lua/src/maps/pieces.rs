//! What a map's cells hold, and how they lie in the world.

use mlua::Value;
use underfoot::cell::HexOffset;
use underfoot::map::{self, MapCell, Piece, Rect, Span};
use underfoot::{Aabb, Area, Layers, Traits, Vec3};

use crate::bridge::{Arg, Length, Problem, Result, Type, answers, expected, options};

options!(
    /// What stands in a cell.
    pub struct PieceOptions {
        name: Option<String>,
        /// What draws it: its name.
        model: Option<String>,
        /// In levels: 1.
        height: Option<Length>,
        /// The open space at the bottom of its height, as under a bridge: 0.
        clearance: Option<Length>,
        /// Whether it stops bodies: true.
        solid: Option<bool>,
        /// Whether it stops sight: as `solid`.
        opaque: Option<bool>,
        layers: Option<Layers>,
        area: Option<Area>,
        /// Of walking on it: 1.
        cost: Option<Length>,
        /// The columns and rows of squares that it covers.
        span: Option<[i32; 2]>,
        /// The rings of hexes that it covers.
        radius: Option<i32>,
        /// In degrees.
        turn: Option<f32>,
        /// The game's own number for it.
        number: Option<u32>,
    }

    /// The shape and place of a map's cells.
    pub struct Tiling {
        /// Without it, they are squares.
        hexes: Option<HexOffset>,
        /// From one centre to the next: 1.
        size: Option<Length>,
        /// The height of one level: the size.
        level: Option<Length>,
        origin: Option<Vec3>,
    }

    /// Some columns and rows, counted from 0.
    pub struct Window {
        x: i32,
        y: i32,
        w: i32,
        h: i32,
    }
);

answers!(
    /// Some columns and rows, counted from 0.
    pub struct Region {
        x: i32,
        y: i32,
        w: i32,
        h: i32,
    }

    /// One piece in a map.
    pub struct Instance {
        /// `layer/x,y`, by which it is removed.
        id: String,
        /// The piece's name.
        name: String,
        model: String,
        number: u32,
        rect: Region,
        /// In world units.
        bounds: Aabb,
        /// Sixteen numbers, column by column.
        transform: Vec<f32>,
    }
);

impl PieceOptions {
    pub fn piece(self, default_name: &str) -> Result<Piece> {
        let solid = self.solid != Some(false);
        let traits = Traits::stopping(solid, self.opaque.unwrap_or(solid))
            .with_layers(self.layers.unwrap_or(Layers::DEFAULT))
            .with_area(self.area.unwrap_or(Area::GROUND));
        let span = match (self.span, self.radius) {
            (Some(_), Some(_)) => {
                return Err(Problem::new("expected a span or a radius, not both"));
            }
            (Some([across, deep]), None) => Span::Rect(across, deep),
            (None, radius) => radius.map_or(Span::One, Span::Radius),
        };
        let mut piece = Piece::new(self.name.as_deref().unwrap_or(default_name));
        piece = self.model.iter().fold(piece, |piece, model| piece.with_model(model));
        piece = self.height.iter().fold(piece, |piece, height| piece.with_height(height.0));
        piece = self.clearance.iter().fold(piece, |piece, height| piece.with_clearance(height.0));
        piece = self.cost.iter().fold(piece, |piece, cost| piece.with_cost(cost.0));
        piece = self.turn.into_iter().fold(piece, Piece::with_turn);
        piece = self.number.into_iter().fold(piece, Piece::with_number);
        Ok(piece.with_traits(traits).with_span(span))
    }
}

impl Arg for Piece {
    fn given() -> Type {
        Type::Either(vec![Type::String, PieceOptions::given()])
            .named("Piece", "A name alone is a solid block one level high.")
    }

    fn read(value: &Value) -> Result<Self> {
        match value {
            Value::String(_) => Ok(Self::new(&String::read(value)?)),
            Value::Table(_) => PieceOptions::read(value)?.piece("piece"),
            _ => expected("a name or a table", value),
        }
    }
}

impl From<Tiling> for map::Tiling {
    fn from(given: Tiling) -> Self {
        let size = given.size.map_or(1.0, |size| size.0);
        let tiling = given.hexes.map_or(Self::squares(size), |offset| Self::hexes(offset, size));
        let tiling = given.level.iter().fold(tiling, |tiling, level| tiling.level(level.0));
        given.origin.into_iter().fold(tiling, Self::at)
    }
}

impl From<Window> for Rect {
    fn from(Window { x, y, w, h }: Window) -> Self {
        Self { x, y, w, h }
    }
}

impl From<Rect> for Region {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { x, y, w, h }
    }
}

impl From<map::Instance<'_, Piece>> for Instance {
    fn from(instance: map::Instance<'_, Piece>) -> Self {
        Self {
            id: instance.name(),
            name: instance.value().name().into(),
            model: instance.value().model().into(),
            number: instance.value().number(),
            rect: instance.rect().into(),
            bounds: instance.bounds(),
            transform: instance.transform().into(),
        }
    }
}
