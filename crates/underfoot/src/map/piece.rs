//! A ready-made cell type.

use std::sync::Arc;

use super::{MapCell, Span};
use crate::{Traits, Vec3};

/// A cell type for games that need none of their own, and the one that map files give.
///
/// Clones share all but the span. [`MapCell`] reads what the `with_` methods set.
///
/// ```
/// use underfoot::Traits;
/// use underfoot::map::{Piece, Span};
///
/// let bridge = Piece::new("bridge").with_span(Span::Rect(3, 2)).with_height(3.0).with_clearance(2.5);
/// let reeds = Piece::new("reeds").with_traits(Traits::SMOKE).with_cost(2.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    kind: Arc<Kind>,
    /// Columns and rows, or a radius and `RADIUS`. A `Span` would make each cell half as large again.
    span: [i32; 2],
}

const RADIUS: i32 = i32::MIN;

#[derive(Clone, Debug, PartialEq)]
struct Kind {
    name: Arc<str>,
    model: Arc<str>,
    height: f32,
    clearance: f32,
    traits: Traits,
    cost: f32,
    color: Option<[u8; 4]>,
    model_size: Vec3,
    turn: f32,
    mirrored: bool,
    number: u32,
}

impl Piece {
    /// A solid block, one cell wide and one level high, whose model has the same name.
    pub fn new(name: &str) -> Self {
        let name: Arc<str> = name.into();
        let kind = Kind {
            model: name.clone(),
            name,
            height: 1.0,
            clearance: 0.0,
            traits: Traits::SOLID,
            cost: 1.0,
            color: None,
            model_size: Vec3::new(1.0, 1.0, 1.0),
            turn: 0.0,
            mirrored: false,
            number: 0,
        };
        Self { kind: Arc::new(kind), span: [1, 1] }
    }

    /// Its name: in a document, the word for it.
    pub fn name(&self) -> &str {
        &self.kind.name
    }

    /// Its red, green, blue and alpha, if it was given any.
    pub fn color(&self) -> Option<[u8; 4]> {
        self.kind.color
    }

    /// The game's own number for it, such as a tile's id. It is 0 unless given.
    pub fn number(&self) -> u32 {
        self.kind.number
    }

    /// The same piece over other cells. This allocates nothing.
    #[must_use]
    pub fn with_span(self, span: Span) -> Self {
        let span = match span {
            Span::One | Span::Radius(0) => [1, 1],
            Span::Rect(across, deep) => [across, deep.max(RADIUS + 1)],
            Span::Radius(steps) => [steps, RADIUS],
        };
        Self { span, ..self }
    }

    /// The same piece with another [model](MapCell::model).
    #[must_use]
    pub fn with_model(self, model: &str) -> Self {
        self.changed(|kind| kind.model = model.into())
    }

    /// The same piece with another [height](MapCell::height).
    #[must_use]
    pub fn with_height(self, height: f32) -> Self {
        self.changed(|kind| kind.height = height)
    }

    /// The same piece with another [clearance](MapCell::clearance).
    #[must_use]
    pub fn with_clearance(self, clearance: f32) -> Self {
        self.changed(|kind| kind.clearance = clearance)
    }

    /// The same piece with other [traits](MapCell::traits).
    #[must_use]
    pub fn with_traits(self, traits: Traits) -> Self {
        self.changed(|kind| kind.traits = traits)
    }

    /// The same piece with another [cost](MapCell::cost).
    #[must_use]
    pub fn with_cost(self, cost: f32) -> Self {
        self.changed(|kind| kind.cost = cost)
    }

    /// The same piece with a [colour](Self::color).
    #[must_use]
    pub fn with_color(self, color: [u8; 4]) -> Self {
        self.changed(|kind| kind.color = Some(color))
    }

    /// The same piece with a model of another [size](MapCell::model_size).
    #[must_use]
    pub fn with_model_size(self, size: impl Into<Vec3>) -> Self {
        self.changed(|kind| kind.model_size = size.into())
    }

    /// The same piece with another [turn](MapCell::turn).
    #[must_use]
    pub fn with_turn(self, degrees: f32) -> Self {
        self.changed(|kind| kind.turn = degrees)
    }

    /// The same piece, [mirrored](MapCell::is_mirrored) or not.
    #[must_use]
    pub fn with_mirror(self, mirrored: bool) -> Self {
        self.changed(|kind| kind.mirrored = mirrored)
    }

    /// The same piece with another [number](Self::number).
    #[must_use]
    pub fn with_number(self, number: u32) -> Self {
        self.changed(|kind| kind.number = number)
    }

    fn changed(mut self, change: impl FnOnce(&mut Kind)) -> Self {
        change(Arc::make_mut(&mut self.kind));
        self
    }
}

impl MapCell for Piece {
    #[inline]
    fn model(&self) -> &str {
        &self.kind.model
    }

    #[inline]
    fn span(&self) -> Span {
        match self.span {
            [1, 1] => Span::One,
            [steps, RADIUS] => Span::Radius(steps),
            [across, deep] => Span::Rect(across, deep),
        }
    }

    #[inline]
    fn height(&self) -> f32 {
        self.kind.height
    }

    #[inline]
    fn clearance(&self) -> f32 {
        self.kind.clearance
    }

    #[inline]
    fn traits(&self) -> Traits {
        self.kind.traits
    }

    #[inline]
    fn cost(&self) -> f32 {
        self.kind.cost
    }

    #[inline]
    fn model_size(&self) -> Vec3 {
        self.kind.model_size
    }

    #[inline]
    fn turn(&self) -> f32 {
        self.kind.turn
    }

    #[inline]
    fn is_mirrored(&self) -> bool {
        self.kind.mirrored
    }
}
