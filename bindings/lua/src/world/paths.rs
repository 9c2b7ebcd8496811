//! Paths, searches that are spread over frames, flow fields and followers.

use underfoot::{
    FlowField, Follower, LinkId, Path, PathSearch, Segment, SegmentKind, Snapshot, Space, Status,
    Vec3,
};

use super::{Target, Walker, walk};
use crate::bridge::{Call, Length, Limit, Steps, answers, calls, classes};

classes! {
    /// A way through a world: its corners, on the true ground.
    Path as Path: path;
    /// A search for a path, on the version of the world that it began in.
    PathSearch as PathSearch weighing 64: search;
    /// The ways to one goal from everywhere near it, in the version that it was made in.
    FlowField as FlowField weighing 128: field;
    /// Moves a point along a path.
    Follower as Follower: follower;
}

answers!(
    /// One stretch of a path.
    pub struct SegmentInfo {
        /// `walk`, `drop`, `jump`, `climb` or `link`.
        kind: &'static str,
        from: Vec3,
        to: Vec3,
        /// The id of a placed link.
        link: Option<LinkId>,
        /// Its tag, such as `ladder` or `door`.
        tag: Option<&'static str>,
        /// The game's own number for it.
        number: Option<u32>,
    }

    /// Which way a flow field leads from a point.
    struct Heading {
        direction: Vec3,
        /// The next corner.
        next: Vec3,
        /// How that corner is reached, as for a segment.
        kind: &'static str,
        /// What is left to pay.
        cost: f32,
    }
);

impl From<Segment> for SegmentInfo {
    fn from(segment: Segment) -> Self {
        let (link, tag, number) = match segment.kind() {
            SegmentKind::Link { id, tag, number, .. } => (Some(id), Some(tag.name()), Some(number)),
            _ => (None, None, None),
        };
        Self {
            kind: segment.kind().name(),
            from: segment.from(),
            to: segment.to(),
            link,
            tag,
            number,
        }
    }
}

/// A path and its status, or nil and the reason.
pub fn found<T>(status: Status, path: impl FnOnce() -> T) -> (Option<T>, Status) {
    (matches!(status, Status::Complete | Status::Partial).then(path), status)
}

fn outcome(path: Path) -> (Option<Path>, Status) {
    found(path.status(), || path)
}

calls!(
    pub mod methods {
        /// The way there, or nil and the reason.
        fn path(
            this: Snapshot,
            from: Vec3,
            goal: Target,
            body: Option<Walker>,
        ) -> (Option<Path>, Status) {
            outcome(this.path(from, goal.goal(), &walk(&this, body))?)
        }

        /// Begins a search for the same path, to be spread over frames.
        fn beginPath(this: Snapshot, from: Vec3, goal: Target, body: Option<Walker>) -> PathSearch {
            this.begin_path(from, goal.goal(), &walk(&this, body))?
        }

        /// The ways to a goal from all points whose way costs at most `radius`.
        fn flowField(
            this: Snapshot,
            goal: Target,
            radius: Limit,
            body: Option<Walker>,
        ) -> FlowField {
            this.flow_field(goal.goal(), radius.0, &walk(&this, body))?
        }

        /// Whether a path can still be walked.
        fn isValid(this: Snapshot, path: &Path) -> bool {
            this.is_valid(&path)
        }

        /// The path with the points that keep it within a step of the ground.
        fn followGround(this: Snapshot, path: &Path) -> Path {
            this.follow_ground(&path)
        }
    }
);

calls!(
    mod path {
        /// `complete` or `partial`.
        fn status(this: &Path) -> Status {
            this.status()
        }

        /// Its corners.
        fn points(this: &Path) -> Vec<Vec3> {
            this.points().to_vec()
        }

        /// The stretches between them, each with how it is covered.
        fn segments(this: &Path) -> Vec<SegmentInfo> {
            this.segments().map(SegmentInfo::from).collect()
        }

        /// In world units.
        fn length(this: &Path) -> f32 {
            this.length()
        }

        /// Its length, weighted by the costs of the ground and of links.
        fn cost(this: &Path) -> f32 {
            this.cost()
        }

        /// Which of the points of `nearestOf` it leads to, counting from 1.
        fn goalIndex(this: &Path) -> Option<usize> {
            this.goal_index().map(|index| index + 1)
        }

        /// Something to move a point along it, which may wait at each link.
        fn follower(this: &Path, stops_at_links: Option<bool>) -> Follower {
            let follower = Follower::new(&this);
            if stops_at_links == Some(true) { follower.stopping_at_links() } else { follower }
        }
    }
);

fn search() -> Vec<Call> {
    Call::with_wait(resuming())
}

calls!(
    mod resuming {
        /// Takes up to `steps` more steps. Until the search ends, it gives nil and `budget_spent`.
        fn resume(this: &mut PathSearch, steps: Steps) -> (Option<Path>, Status) {
            found(this.resume(steps.0), || this.path().clone())
        }
    }
);

calls!(
    mod field {
        /// `complete`, or why the field is empty.
        fn status(this: &FlowField) -> Status {
            this.status()
        }

        /// The way on from a point, or nil if it is outside the field.
        fn heading(this: &FlowField, at: Vec3) -> Option<Heading> {
            this.heading(at)?.map(|it| Heading {
                direction: it.direction(),
                next: it.next(),
                kind: it.kind().name(),
                cost: it.cost(),
            })
        }

        /// The whole way from a point, or nil and the reason.
        fn path(this: &FlowField, from: Vec3) -> (Option<Path>, Status) {
            outcome(this.path(from)?)
        }
    }
);

calls!(
    mod follower {
        /// Where something at `position` is after going `distance` further.
        fn step(this: &mut Follower, position: Vec3, distance: Length) -> Vec3 {
            this.step(position, distance.0)?
        }

        /// Whether it is at the end.
        fn hasArrived(this: &Follower) -> bool {
            this.has_arrived()
        }

        /// Whether it is waiting at a link.
        fn isWaiting(this: &Follower) -> bool {
            this.is_waiting()
        }

        /// The stretch that it is on.
        fn segment(this: &Follower) -> Option<SegmentInfo> {
            this.segment().map(SegmentInfo::from)
        }

        /// Skips to the end of that stretch, and returns it.
        fn finishSegment(this: &mut Follower) -> Option<Vec3> {
            this.finish_segment()
        }

        /// How far it has still to go.
        fn remaining(this: &Follower, position: Vec3) -> f32 {
            this.remaining(position)
        }
    }
);
