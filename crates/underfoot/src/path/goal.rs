//! Where a path should end.

use smallvec::SmallVec;

use crate::Vec3;
use crate::error::{Result, ensure};

#[derive(Clone, Copy, Debug)]
enum Kind<'a> {
    Point(Vec3),
    Within(Vec3, f32),
    NearestOf(&'a [Vec3]),
}

/// Where a path should end. A plain point converts to one.
#[derive(Clone, Copy, Debug)]
pub struct Goal<'a>(Kind<'a>);

impl<'a> Goal<'a> {
    /// Anywhere at most `distance` world units from `point`, in 3D, whatever stands between. The
    /// point need not be standable: it may be a tree to fell or a foe on a ledge.
    pub fn within(point: impl Into<Vec3>, distance: f32) -> Self {
        Self(Kind::Within(point.into(), distance))
    }

    /// Whichever of the points is cheapest to reach; [`Path::goal_index`](crate::Path::goal_index)
    /// says which. Those that do not settle are passed over.
    pub fn nearest_of(points: &'a [Vec3]) -> Self {
        Self(Kind::NearestOf(points))
    }

    /// Its points, and how near to them is near enough, if both are valid.
    pub(super) fn checked(&self) -> Result<(&[Vec3], Option<f32>)> {
        let (points, within) = match &self.0 {
            Kind::Point(point) => (std::slice::from_ref(point), None),
            Kind::Within(point, distance) => (std::slice::from_ref(point), Some(*distance)),
            Kind::NearestOf(points) => (*points, None),
        };
        points.iter().try_for_each(|point| point.finite("the goal").map(drop))?;
        let distance = within.unwrap_or(0.0);
        ensure!(
            distance >= 0.0,
            InvalidInput,
            "the goal's distance is {distance:?}, but must be 0 or more"
        );
        Ok((points, within.map(|distance| distance.min(1e15))))
    }
}

impl<T: Into<Vec3>> From<T> for Goal<'_> {
    #[inline]
    fn from(point: T) -> Self {
        Self(Kind::Point(point.into()))
    }
}

/// A goal that borrows nothing, and has been checked.
#[derive(Clone, PartialEq)]
pub(crate) struct KeptGoal {
    pub points: SmallVec<[Vec3; 1]>,
    pub within: Option<f32>,
}

impl KeptGoal {
    pub fn new(goal: Goal) -> Result<Self> {
        let (points, within) = goal.checked()?;
        Ok(Self { points: points.into(), within })
    }

    pub fn goal(&self) -> Goal<'_> {
        let within = |distance| Goal::within(self.points[0], distance);
        self.within.map_or(Goal::nearest_of(&self.points), within)
    }
}
