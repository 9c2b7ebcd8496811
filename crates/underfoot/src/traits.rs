//! What a block or prop does to bodies and to sight.

use crate::error::{Result, ensure};

/// The highest cost that an area, a painted volume or a cell may have.
pub(crate) const MAX_COST: f32 = 1e6;

/// A cost as it is used: refused if it is NaN or too high, and raised to 1.
pub(crate) fn checked_cost(cost: f32) -> Result<f32> {
    ensure!(
        cost.is_finite() && cost <= MAX_COST,
        InvalidInput,
        "the cost is {cost:?}, but must be a finite number up to {MAX_COST:e}"
    );
    Ok(cost.max(1.0))
}

/// A kind of ground (road, mud, water). The numbers are the game's own; a world can give each a
/// name and a default cost, and a query can override the cost or forbid the area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Area(u8);

impl Area {
    /// The area of everything that was not given another.
    pub const GROUND: Self = Self(0);

    /// The area with this number.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The area's number.
    pub const fn index(self) -> u8 {
        self.0
    }
}

/// A set of the 32 layers that rays and sight can be limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers(u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Layer 0, where things are unless told otherwise.
    pub const DEFAULT: Self = Self(1);

    /// The set in which bit `n` stands for layer `n`.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The set as bits.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the two sets share a layer.
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl std::ops::BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What a block or prop stops, which layers it is on and what kind of ground it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traits {
    stops_bodies: bool,
    stops_sight: bool,
    layers: Layers,
    area: Area,
}

impl Traits {
    /// Stops bodies and sight.
    pub const SOLID: Self = Self::stopping(true, true);
    /// Stops bodies alone.
    pub const GLASS: Self = Self::stopping(true, false);
    /// Stops sight alone.
    pub const SMOKE: Self = Self::stopping(false, true);
    /// Stops nothing, like grass.
    pub const PASSABLE: Self = Self::stopping(false, false);

    /// Traits that stop bodies, sight, both or neither.
    pub const fn stopping(bodies: bool, sight: bool) -> Self {
        Self {
            stops_bodies: bodies,
            stops_sight: sight,
            layers: Layers::DEFAULT,
            area: Area::GROUND,
        }
    }

    /// The same traits on other layers.
    #[must_use]
    pub const fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The same traits with another area. Something that stops bodies gives the area to its top;
    /// something that does not (water, grass) gives it to the floors inside it.
    #[must_use]
    pub const fn with_area(self, area: Area) -> Self {
        Self { area, ..self }
    }

    /// Whether bodies stand on it and cannot pass through it.
    pub const fn stops_bodies(self) -> bool {
        self.stops_bodies
    }

    /// Whether it hides what is behind it.
    pub const fn stops_sight(self) -> bool {
        self.stops_sight
    }

    /// The layers that it is on.
    pub const fn layers(self) -> Layers {
        self.layers
    }

    /// The kind of ground that it makes.
    pub const fn area(self) -> Area {
        self.area
    }
}

impl Default for Traits {
    fn default() -> Self {
        Self::SOLID
    }
}
