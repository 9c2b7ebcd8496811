//! Where a path should end.

use crate::Vec3;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind<'a> {
    Point(Vec3),
    Within(Vec3, f32),
    NearestOf(&'a [Vec3]),
}

/// Where a path should end. A plain point converts to one.
#[derive(Clone, Copy, Debug)]
pub struct Goal<'a>(pub(super) Kind<'a>);

impl<'a> Goal<'a> {
    /// Anywhere at most `distance` from `point`, in 3D, whatever stands between. The point need not
    /// be standable: it may be a tree to fell or a foe on a ledge.
    pub fn within(point: impl Into<Vec3>, distance: f32) -> Self {
        Self(Kind::Within(point.into(), distance))
    }

    /// Whichever of the points is cheapest to reach; [`Path::goal_index`](crate::Path::goal_index)
    /// says which. Those that do not settle are passed over.
    pub fn nearest_of(points: &'a [Vec3]) -> Self {
        Self(Kind::NearestOf(points))
    }
}

impl<T: Into<Vec3>> From<T> for Goal<'_> {
    #[inline]
    fn from(point: T) -> Self {
        Self(Kind::Point(point.into()))
    }
}
