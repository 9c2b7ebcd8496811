use super::Vec3;
use crate::error::{Result, ensure};

/// A half-line, or its first stretch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Vec3,
    direction: Vec3,
    max_distance: f32,
}

impl Ray {
    /// An unlimited ray. `direction` may have any length but zero; distances are in world units.
    #[inline]
    pub fn new(origin: impl Into<Vec3>, direction: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into(), max_distance: f32::INFINITY }
    }

    /// The segment between two points, which must differ.
    pub fn between(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        let (from, to) = (from.into(), to.into());
        Self::new(from, to - from).up_to(from.distance(to))
    }

    /// The same ray, ending `max_distance` world units from its origin.
    #[inline]
    #[must_use]
    pub fn up_to(self, max_distance: f32) -> Self {
        Self { max_distance, ..self }
    }

    /// Where it starts.
    #[inline]
    pub fn origin(self) -> Vec3 {
        self.origin
    }

    /// Its direction, as given.
    #[inline]
    pub fn direction(self) -> Vec3 {
        self.direction
    }

    /// How far it reaches, in world units.
    #[inline]
    pub fn max_distance(self) -> f32 {
        self.max_distance
    }

    #[inline]
    pub(crate) fn checked(self) -> Result<Self> {
        self.origin.finite("the ray's origin")?;
        self.direction.finite("the ray's direction")?;
        ensure!(self.direction != Vec3::ZERO, InvalidInput, "the ray's direction is zero");
        let reach = self.max_distance;
        ensure!(
            reach >= 0.0,
            InvalidInput,
            "the ray's max distance is {reach}, but must be 0 or more"
        );
        Ok(self)
    }
}
