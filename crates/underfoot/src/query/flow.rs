//! The way to one goal from everywhere round it.

use std::sync::Arc;

use super::Asker;
use crate::error::{Result, ensure};
use crate::ground::Ground;
use crate::path::{Flow, Goal, KeptGoal, Path, Status, Walk};
use crate::{SegmentKind, Vec3};

pub(crate) struct Shared {
    pub ground: Ground,
    pub walk: Walk,
    pub goal: KeptGoal,
    pub flow: Flow,
}

/// The way to a goal from every point near it, from [`Space::flow_field`](crate::Space::flow_field).
///
/// It answers for the version of the world that it was made in, and keeps that until it is dropped.
/// A clone is cheap, and any number of threads can read it at once.
#[derive(Clone)]
pub struct FlowField(pub(crate) Arc<Shared>);

/// Where a [`FlowField`] leads from one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heading {
    direction: Vec3,
    next: Vec3,
    kind: SegmentKind,
    cost: f32,
}

impl Heading {
    /// The level direction to go in, of length 1. It is zero at the goal, and for a link that goes
    /// straight up or down.
    pub fn direction(&self) -> Vec3 {
        self.direction
    }

    /// The next corner, where that direction stops holding.
    pub fn next(&self) -> Vec3 {
        self.next
    }

    /// How the way to that corner is covered.
    pub fn kind(&self) -> SegmentKind {
        self.kind
    }

    /// The cost of the whole way left, as [`Path::cost`] counts it.
    pub fn cost(&self) -> f32 {
        self.cost
    }
}

impl FlowField {
    pub(super) fn new(asker: Asker, goal: Goal, radius: f32, walk: &Walk) -> Result<Self> {
        ensure!(radius >= 0.0, InvalidInput, "the radius is {radius:?}, but must be 0 or more");
        let goal = KeptGoal::new(goal)?;
        let flow =
            asker.walking(walk, |walker, tools| Ok(tools.spread.run(walker, &goal, radius)))?;
        Ok(Self(Arc::new(Shared { ground: asker.ground.clone(), walk: walk.clone(), goal, flow })))
    }

    /// `Complete`, or why the goal did not settle.
    pub fn status(&self) -> Status {
        self.0.flow.status
    }

    /// The direction and the cost left at a point, if the field has a way from there.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn heading(&self, at: impl Into<Vec3>) -> Result<Option<Heading>> {
        let (Shared { ground, walk, flow, .. }, at) = (&*self.0, at.into().finite("the point")?);
        Asker::new(ground).walking(walk, |walker, tools| {
            let path = &mut tools.traced;
            tools.trace.run(walker, flow, at, path);
            let Some(&next) = path.points().last() else { return Ok(None) };
            let rest =
                Heading { direction: Vec3::ZERO, next, kind: SegmentKind::Walk, cost: path.cost() };
            let ahead = path.segments().zip(path.corners.windows(2)).find_map(|(segment, ends)| {
                let (way, kind) = ((ends[1].point - ends[0].point).real(), segment.kind());
                let [x, z] = way.normalize_or_zero().as_vec2().to_array();
                let heading =
                    Heading { direction: Vec3::new(x, 0.0, z), next: segment.to(), kind, ..rest };
                (ends[1].leaps || heading.direction != Vec3::ZERO).then_some(heading)
            });
            Ok(Some(ahead.unwrap_or(rest)))
        })
    }

    /// The whole way from a point, with no search. Its status is [`Status::BudgetSpent`] for a point
    /// that the field's radius did not reach.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn path(&self, from: impl Into<Vec3>) -> Result<Path> {
        let mut path = Path::default();
        self.path_into(from, &mut path).map(|()| path)
    }

    /// [`path`](Self::path) into the memory of an earlier one. An error leaves that as it was.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn path_into(&self, from: impl Into<Vec3>, path: &mut Path) -> Result<()> {
        let (Shared { ground, walk, flow, .. }, from) =
            (&*self.0, from.into().finite("the start")?);
        Asker::new(ground).walking(walk, |walker, tools| {
            tools.trace.run(walker, flow, from, path);
            Ok(())
        })
    }
}

impl std::fmt::Debug for FlowField {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FlowField")
            .field("status", &self.status())
            .field("radius", &self.0.flow.radius)
            .finish_non_exhaustive()
    }
}
