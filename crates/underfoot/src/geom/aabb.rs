use super::Vec3;
use crate::error::{Result, ensure};

/// An axis-aligned box in world units, faces included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Aabb {
    /// The corner with the lowest coordinates.
    pub min: Vec3,
    /// The corner with the highest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// The box between two corners. Calls that take a box refuse one whose `min` exceeds its `max`.
    #[inline]
    pub fn new(min: impl Into<Vec3>, max: impl Into<Vec3>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The smallest box that holds all the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self::new(point, point)).reduce(Self::union)
    }

    /// The smallest box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self::new(
            [a.min.x.min(b.min.x), a.min.y.min(b.min.y), a.min.z.min(b.min.z)],
            [a.max.x.max(b.max.x), a.max.y.max(b.max.y), a.max.z.max(b.max.z)],
        )
    }

    /// Whether the point is inside or on a face.
    #[inline]
    pub fn contains(self, point: Vec3) -> bool {
        self.touches(Self::new(point, point))
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        (self.min.x <= other.max.x && other.min.x <= self.max.x)
            && (self.min.y <= other.max.y && other.min.y <= self.max.y)
            && (self.min.z <= other.max.z && other.min.z <= self.max.z)
    }

    /// The extent along each axis.
    #[inline]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The box itself, or an error that calls it `name` if it is not finite or is inside out.
    pub(crate) fn checked(self, name: &str) -> Result<Self> {
        let Self { min, max } = self;
        min.finite("min").and(max.finite("max")).map_err(|error| error.at(name))?;
        ensure!(self.touches(self), InvalidInput, "{name}: min {min} exceeds max {max}");
        Ok(self)
    }
}
