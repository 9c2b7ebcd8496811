//! The stretches of a path, each with how it is covered.

use super::Path;
use crate::Vec3;
use crate::ground::{Passage, SegmentKind};

/// The stretch between two points of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    kind: SegmentKind,
    pub(super) course: [Vec3; 4],
}

impl Segment {
    /// The segment that ends at one of a route's points, given which of them links lead to.
    pub(super) fn ending_at(points: &[Vec3], passages: &[(usize, Passage)], end: usize) -> Self {
        let (from, to) = (points[end.saturating_sub(1)], points[end]);
        let passage = passages.binary_search_by_key(&end, |(point, _)| *point);
        let (kind, via) = passage.map_or((SegmentKind::Walk, [from, to]), |index| {
            (passages[index].1.kind, passages[index].1.via)
        });
        Self { kind, course: [from, via[0], via[1], to] }
    }

    /// How it is covered.
    pub fn kind(&self) -> SegmentKind {
        self.kind
    }

    /// Where it starts, on the ground.
    pub fn from(&self) -> Vec3 {
        self.course[0]
    }

    /// Where it ends, on the ground.
    pub fn to(&self) -> Vec3 {
        self.course[3]
    }

    /// The line that the feet take, with points repeated where it has fewer than two bends. A drop
    /// or a jump goes out level and then straight down, and a climb goes to the ladder, along it and
    /// off it: that is where the body was found to have room. All others go straight.
    pub fn course(&self) -> [Vec3; 4] {
        self.course
    }
}

impl Path {
    /// The stretch from each of its [`points`](Self::points) to the next.
    pub fn segments(&self) -> impl ExactSizeIterator<Item = Segment> + DoubleEndedIterator {
        (1..self.points.len()).map(|end| Segment::ending_at(&self.points, &self.passages, end))
    }

    /// Whether any of its segments is not a walk.
    pub fn takes_links(&self) -> bool {
        self.passages.iter().any(|(_, passage)| passage.kind != SegmentKind::Walk)
    }
}
