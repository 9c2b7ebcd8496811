//! What a search returns.

use super::links::Leap;
use super::{Refusal, Spot, Walk};
use crate::ground::{Body, Passage, Point};
use crate::{Status, Vec3};

/// A corner as the search knew it, which rounding to `f32` would blur.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waypoint {
    pub point: Point,
    pub at: Vec3,
    /// The cost per length of the segment that ends here.
    pub rate: f32,
    /// Whether that segment is the next of the path's passages, and not a walk.
    pub leaps: bool,
}

/// What tells whether an edit has come near a path. It is no part of the answer.
#[derive(Clone, Copy, Default)]
pub(crate) struct FoundIn {
    /// That of the ground that it was found in, or 0.
    pub serial: u64,
    /// The rectangle in which an edit can spoil it, if it was found and takes no links.
    pub around: Option<[Point; 2]>,
}

impl PartialEq for FoundIn {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for FoundIn {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// The way to a goal, or why there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(crate) status: Status,
    pub(crate) points: Vec<Vec3>,
    pub(crate) corners: Vec<Waypoint>,
    /// The links that it takes, each with the index of the point that it leads to.
    pub(crate) passages: Vec<(usize, Passage)>,
    pub(crate) walk: Walk,
    pub(crate) length: f64,
    pub(crate) cost: f64,
    pub(crate) steps: u64,
    pub(crate) goal_index: usize,
    pub(crate) refusal: Option<Refusal>,
    pub(crate) found_in: FoundIn,
}

impl Path {
    /// How the search ended.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it leads all the way to the goal.
    pub fn is_complete(&self) -> bool {
        self.status.is_complete()
    }

    /// The settled start, each corner and the end, on the true ground. Empty unless the status is
    /// complete or partial. Between corners the ground may rise and fall: see
    /// [`Space::follow_ground`](crate::Space::follow_ground).
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The 3D length along [`points`](Self::points), in world units.
    pub fn length(&self) -> f32 {
        self.length as f32
    }

    /// The length in world units, with each stretch multiplied by its ground's cost, and each
    /// link's cost in place of its length.
    pub fn cost(&self) -> f32 {
        self.cost as f32
    }

    /// The steps that the search took, as [`Walk::budget`] counts them.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Which of several goals it leads to or toward. `None` when it has no points.
    pub fn goal_index(&self) -> Option<usize> {
        (!self.points.is_empty()).then_some(self.goal_index)
    }

    /// For a bad start or goal, why the body cannot stand there.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    pub(crate) fn reset(&mut self, walk: &Walk) {
        self.points.clear();
        self.corners.clear();
        self.passages.clear();
        if self.walk != *walk {
            self.walk.clone_from(walk);
        }
        (self.status, self.refusal, self.found_in) =
            (Status::BudgetSpent, None, FoundIn::default());
        (self.length, self.cost, self.steps, self.goal_index) = (0.0, 0.0, 0, 0);
    }

    /// Becomes equal to another path, in its own memory.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.reset(&other.walk);
        self.points.extend_from_slice(&other.points);
        self.corners.extend_from_slice(&other.corners);
        self.passages.extend_from_slice(&other.passages);
        (self.status, self.refusal, self.goal_index) =
            (other.status, other.refusal, other.goal_index);
        (self.length, self.cost, self.steps) = (other.length, other.cost, other.steps);
    }

    #[inline]
    pub(crate) fn push_point(&mut self, at: Vec3, rate: f32) {
        let length = self.points.last().map_or(0.0, |last| last.wide().distance(at.wide()));
        self.length += length;
        self.cost += length * f64::from(rate);
        self.points.push(at);
    }

    /// Adds a leap whose takeoff the path has reached in plan. On a riser, the body may have come to
    /// it on the other tread, which is so when their heights differ by more than `slack`.
    pub(super) fn push_leap(&mut self, leap: &Leap, rate: f32, slack: f32) {
        let Spot { point, at, .. } = leap.from;
        if self.points.last().is_some_and(|last| (last.y - at.y).abs() > slack) {
            self.corners.push(Waypoint { point, at, rate: 1.0, leaps: false });
            self.push_point(at, 1.0);
        }
        self.corners.push(Waypoint { point: leap.to.point, at: leap.to.at, rate, leaps: true });
        self.push_passage(leap.to.at, leap.passage);
    }

    /// Says why a start or goal did not settle.
    pub(super) fn refuse(&mut self, status: Status, why: Option<Refusal>) {
        self.status = status;
        self.refusal = if status == Status::NotLoaded { Some(Refusal::NotLoaded) } else { why };
    }

    pub(crate) fn push_passage(&mut self, to: Vec3, passage: Passage) {
        self.passages.push((self.points.len(), passage));
        self.push_point(to, 0.0);
        self.cost += f64::from(passage.cost);
    }
}

impl Default for Path {
    /// An empty path for [`Space::path_into`](crate::Space::path_into) to fill. Until then its
    /// status is [`Status::BudgetSpent`]: nothing has been searched.
    fn default() -> Self {
        Self {
            status: Status::BudgetSpent,
            points: Vec::new(),
            corners: Vec::new(),
            passages: Vec::new(),
            walk: Walk::new(&Body::default()),
            length: 0.0,
            cost: 0.0,
            steps: 0,
            goal_index: 0,
            refusal: None,
            found_in: FoundIn::default(),
        }
    }
}
