//! How a stretch of a path is covered.

use super::{LinkId, LinkTag};
use crate::Vec3;

/// How a body gets from one point of a path to the next. Heights are in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SegmentKind {
    /// Over the ground.
    Walk,
    /// Off a ledge.
    #[non_exhaustive]
    Drop {
        /// How much lower it lands.
        height: f32,
    },
    /// Over a gap.
    #[non_exhaustive]
    Jump {
        /// How much higher it lands; negative if lower.
        rise: f32,
    },
    /// Along climbable blocks.
    #[non_exhaustive]
    Climb {
        /// How much higher it ends; negative if lower.
        rise: f32,
    },
    /// By a link that was placed by hand.
    #[non_exhaustive]
    Link {
        /// The link.
        id: LinkId,
        /// Its tag.
        tag: LinkTag,
        /// The game's own number for it.
        number: u32,
    },
}

impl SegmentKind {
    /// A stable name in snake case: `walk`, `drop`, `jump`, `climb` or `link`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Drop { .. } => "drop",
            Self::Jump { .. } => "jump",
            Self::Climb { .. } => "climb",
            Self::Link { .. } => "link",
        }
    }
}

/// What lies between the ends of a link, whether placed or derived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    pub kind: SegmentKind,
    /// The two bends of the course that the feet take.
    pub via: [Vec3; 2],
    pub cost: f32,
}

impl Passage {
    /// One that the body makes by its own means, at a cost that follows from its course.
    pub fn along(kind: SegmentKind, course: [Vec3; 4]) -> Self {
        let length: f32 = course.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        // Else a body would jump every corner that it could walk round.
        let strenuous = matches!(kind, SegmentKind::Jump { .. } | SegmentKind::Climb { .. });
        Self {
            kind,
            via: [course[1], course[2]],
            cost: if strenuous { 2.0 * length } else { length },
        }
    }
}
