//! What a map needs to know of the game's cell type.

use crate::cell::CellGrid;
use crate::error::{Result, ensure};
use crate::{Traits, Vec3};

/// The cells that one instance covers, from its anchor: the cell that holds its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Span {
    /// The anchor alone.
    #[default]
    One,
    /// On squares, so many columns and rows, of which the anchor is the first.
    Rect(i32, i32),
    /// On hexes, the cells within so many steps of the anchor.
    Radius(i32),
}

impl Span {
    /// Whether it is the anchor alone, which suits squares and hexes alike.
    #[inline]
    pub const fn is_one(self) -> bool {
        matches!(self, Self::One | Self::Rect(1, 1) | Self::Radius(0))
    }
}

/// A value that a [`Map`](super::Map) can hold. [`Piece`](super::Piece) is one ready-made.
///
/// Heights are in levels, which [`Tiling`](super::Tiling) turns into world units. Each method must
/// always give the same answer for one value.
pub trait MapCell: Clone + Send + Sync + 'static {
    /// The key by which instances are grouped for drawing.
    fn model(&self) -> &str;

    /// The cells that it covers. The default is one.
    fn span(&self) -> Span {
        Span::One
    }

    /// How far it lifts the layers above, in levels. The default is 1, and at 0 it is a flat floor.
    fn height(&self) -> f32 {
        1.0
    }

    /// How much of its height is open space beneath it, as under a bridge or a roof, in levels. The
    /// default is 0.
    fn clearance(&self) -> f32 {
        0.0
    }

    /// What it stops, its ray layers and its area. The default is [`Traits::SOLID`].
    fn traits(&self) -> Traits {
        Traits::SOLID
    }

    /// The cost of walking on it or, if it stops no body, through it. It multiplies length. The
    /// default is 1, and under 1 counts as 1.
    fn cost(&self) -> f32 {
        1.0
    }

    /// The size at which its model was made, centred in X and Z with its foot at y = 0, in the
    /// model's own units. The default is 1 x 1 x 1.
    fn model_size(&self) -> Vec3 {
        Vec3::new(1.0, 1.0, 1.0)
    }

    /// How far its model is turned, as by [`Transform::turn`](crate::Transform::turn), in degrees.
    /// The default is 0.
    fn turn(&self) -> f32 {
        0.0
    }

    /// Whether its model is mirrored in X before it is turned. By default it is not.
    fn is_mirrored(&self) -> bool {
        false
    }
}

/// Refuses a value whose numbers cannot be stacked or drawn.
#[inline]
pub(super) fn check(value: &impl MapCell) -> Result<()> {
    let (height, clearance, cost) = (value.height(), value.clearance(), value.cost());
    ensure!(
        (0.0..=1e6).contains(&height),
        InvalidInput,
        "its height is {height:?}, but must be from 0 to 1e6"
    );
    ensure!(
        (0.0..=height).contains(&clearance),
        InvalidInput,
        "its clearance is {clearance:?}, but must be from 0 to its height of {height:?}"
    );
    ensure!(
        cost <= CellGrid::MAX_COST,
        InvalidInput,
        "its cost is {cost:?}, but must be at most 1e6"
    );
    let size = value.model_size().to_array();
    ensure!(
        size.iter().all(|side| (1e-9..=1e9).contains(side)),
        InvalidInput,
        "its model's size is {size:?}, but each side must be from 1e-9 to 1e9"
    );
    ensure!(value.turn().is_finite(), InvalidInput, "its turn is not finite");
    Ok(())
}
