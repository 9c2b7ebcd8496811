//! Moves a position along a path.

use super::{Path, Segment};
use crate::Vec3;
use crate::error::{Result, ensure};
use crate::ground::{LinkTag, Passage, SegmentKind};

/// Moves a position along a route: a position and a distance in, the next position out.
///
/// It heads for each point in turn, in 3D, from wherever it is told that the body is, and knows
/// nothing of walls. Give it a path from [`follow_ground`](crate::Space::follow_ground) to stay on
/// uneven ground. Over a link it keeps to the segment's [`course`](Segment::course).
///
/// ```
/// use underfoot::{Follower, Vec3};
///
/// let mut follower = Follower::along([[0., 0., 0.], [3., 0., 0.], [3., 0., 4.]])?;
/// let at = follower.step([0., 0., 0.], 5.0)?;
/// assert_eq!((at, follower.index()), (Vec3::new(3., 0., 2.), 2));
/// assert_eq!(follower.step(at, 9.0)?, Vec3::new(3., 0., 4.));
/// assert!(follower.has_arrived());
/// # Ok::<(), underfoot::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Follower {
    route: Vec<Vec3>,
    passages: Vec<(usize, Passage)>,
    index: usize,
    /// How many of the current link's two bends are behind it.
    bends: usize,
    stops_at_links: bool,
    /// The end of the segment that it is on, if that is a walk, so that most steps read no route.
    heading: Option<Vec3>,
}

impl Follower {
    /// A follower of a path. One with no points has arrived already.
    pub fn new(path: &Path) -> Self {
        let mut follower = Self::default();
        follower.follow(path);
        follower
    }

    /// A follower that walks through any points, such as a patrol's.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn along(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self> {
        let route = points.into_iter().map(|point| point.into().finite("a point of the route"));
        let mut follower = Self { route: route.collect::<Result<_>>()?, ..Self::default() };
        follower.head_for(0);
        Ok(follower)
    }

    /// Makes it wait at the start of each segment that is not a walk, for the game to play it out
    /// and then call [`finish_segment`](Self::finish_segment).
    #[must_use]
    pub fn stopping_at_links(self) -> Self {
        Self { stops_at_links: true, ..self }
    }

    /// Starts on another path, in the memory of the last.
    pub fn follow(&mut self, path: &Path) {
        self.route.clone_from(&path.points);
        self.passages.clone_from(&path.passages);
        self.head_for(0);
    }

    fn head_for(&mut self, index: usize) {
        (self.index, self.bends) = (index, 0);
        let walk = self.segment().filter(|segment| segment.kind() == SegmentKind::Walk);
        self.heading = walk.map(|segment| segment.to());
    }

    /// Moves from `position` by `distance` world units, or until it arrives or must wait, and
    /// returns the new position. What is left at a corner is carried round it. A teleport takes
    /// no distance.
    ///
    /// # Errors
    /// The position is not finite, or the distance is negative or NaN.
    pub fn step(&mut self, position: impl Into<Vec3>, distance: f32) -> Result<Vec3> {
        let mut at = position.into().finite("the position")?.wide();
        ensure!(
            distance >= 0.0,
            InvalidInput,
            "the distance is {distance:?}, but must be 0 or more"
        );
        let mut left = f64::from(distance);
        if let Some(end) = self.heading.map(Vec3::wide).filter(|&end| at.distance(end) > left) {
            return Ok(Vec3::narrow(at.lerp(end, left / at.distance(end))));
        }
        while let Some(segment) = self.segment().filter(|_| !self.is_waiting()) {
            let (ahead, free) = still_ahead(&segment, self.bends);
            let gap = if free { 0.0 } else { at.distance(ahead[0].wide()) };
            if gap > left {
                return Ok(Vec3::narrow(at.lerp(ahead[0].wide(), left / gap)));
            }
            (at, left) = (ahead[0].wide(), left - gap);
            if ahead.len() == 1 {
                self.finish_segment();
            } else {
                self.bends += 1;
            }
        }
        Ok(Vec3::narrow(at))
    }

    /// Counts the current segment as done, and returns its end. `None` if it had arrived.
    pub fn finish_segment(&mut self) -> Option<Vec3> {
        let end = *self.route.get(self.index)?;
        self.head_for(self.index + 1);
        Some(end)
    }

    /// The points that it goes through.
    pub fn route(&self) -> &[Vec3] {
        &self.route
    }

    /// Which point of the route it is heading for: 0 at first, and the route's length at the end.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The segment that it is on, until it arrives. The way to the first point is a walk of no length.
    pub fn segment(&self) -> Option<Segment> {
        (!self.has_arrived()).then(|| Segment::ending_at(&self.route, &self.passages, self.index))
    }

    /// How the segment that it is on is covered, until it arrives.
    pub fn kind(&self) -> Option<SegmentKind> {
        self.segment().map(|segment| segment.kind())
    }

    /// Whether it has passed the last point.
    pub fn has_arrived(&self) -> bool {
        self.index == self.route.len()
    }

    /// Whether it is [stopping at links](Self::stopping_at_links), and has come to one.
    pub fn is_waiting(&self) -> bool {
        self.stops_at_links && self.kind().is_some_and(|kind| kind != SegmentKind::Walk)
    }

    /// The distance in world units that [`step`](Self::step) would need to arrive from a position.
    pub fn remaining(&self, position: impl Into<Vec3>) -> f32 {
        let (mut at, mut total) = (position.into().wide(), 0.0);
        for end in self.index..self.route.len() {
            let segment = Segment::ending_at(&self.route, &self.passages, end);
            let (ahead, free) =
                still_ahead(&segment, if end == self.index { self.bends } else { 0 });
            for point in ahead {
                total += if free { 0.0 } else { at.distance(point.wide()) };
                at = point.wide();
            }
        }
        total as f32
    }
}

/// The points of a segment that are left after some bends, and whether they take no distance.
fn still_ahead(segment: &Segment, bends: usize) -> (&[Vec3], bool) {
    let (bent, free) = match segment.kind() {
        SegmentKind::Walk => (false, false),
        SegmentKind::Link { tag, .. } => (false, tag == LinkTag::Teleport),
        _ => (true, false),
    };
    (&segment.course[if bent { 1 + bends } else { 3 }..], free)
}
