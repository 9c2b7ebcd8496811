//! How a query moves a body over a world's cells.

use crate::Body;
use crate::cell::Moves;

/// [`Moves`], and what else a query over a world's cells can be told. Where the defaults will do,
/// pass the moves themselves.
///
/// ```
/// use underfoot::cell::Moves;
/// use underfoot::{Body, CellWalk};
///
/// let spider = CellWalk::new(Moves::eight()).body(&Body::new(0.0, 0.9).step(2.0)).count_rise();
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CellWalk {
    moves: Moves,
    body: Option<Body>,
    count_rise: bool,
}

impl CellWalk {
    /// These moves, for the world's default body, with lengths measured in plan.
    pub fn new(moves: Moves) -> Self {
        Self { moves, body: None, count_rise: false }
    }

    /// Takes its height, step and slope from a body. The radius is not used: a unit is one cell
    /// wide unless [`Moves::size`] says otherwise. Flight uses none of them.
    #[must_use]
    pub fn body(self, body: &Body) -> Self {
        Self { body: Some(*body), ..self }
    }

    /// Makes a move's length the distance in 3D between the centres of its floors, in cell widths.
    #[must_use]
    pub fn count_rise(self) -> Self {
        Self { count_rise: true, ..self }
    }
}

/// A [`CellWalk`], borrowed.
#[derive(Clone, Copy)]
pub struct Gait<'a> {
    pub(crate) moves: &'a Moves,
    pub(crate) body: Option<Body>,
    pub(crate) count_rise: bool,
}

pub trait Sealed {
    fn gait(&self) -> Gait<'_>;
}

/// What queries over a world's cells take: [`Moves`], or a [`CellWalk`] with more to say.
pub trait AsCellWalk: Sealed {}

impl AsCellWalk for Moves {}

impl Sealed for Moves {
    fn gait(&self) -> Gait<'_> {
        Gait { moves: self, body: None, count_rise: false }
    }
}

impl AsCellWalk for CellWalk {}

impl Sealed for CellWalk {
    fn gait(&self) -> Gait<'_> {
        Gait { moves: &self.moves, body: self.body, count_rise: self.count_rise }
    }
}
