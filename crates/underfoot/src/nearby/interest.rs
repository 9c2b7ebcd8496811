//! Who came and who went.

use super::index::Nearby;
use super::queries::check_distance;
use super::store::{BoxId, squared_distance, wide};
use crate::error::{Result, ensure};
use crate::{Layers, Vec3};

/// The boxes that one observer knows of, and how they changed at the last update. A box that was
/// removed from the index leaves like any other.
#[derive(Clone, Debug, Default)]
pub struct Interest {
    members: Vec<BoxId>,
    entered: Vec<BoxId>,
    left: Vec<BoxId>,
    next: Vec<BoxId>,
}

impl Interest {
    /// A set with no members.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these the members: the answer of any query, or several joined. Order and repeats do
    /// not matter.
    pub fn update(&mut self, members: &[BoxId]) {
        self.next.clear();
        self.next.extend_from_slice(members);
        self.next.sort_unstable();
        self.next.dedup();
        self.advance();
    }

    /// Makes the members those within `enter` of `at`, and those already members that are still
    /// within `leave`. Both are in world units. A `leave` above `enter` stops a box on the edge from
    /// coming and going at every tick.
    ///
    /// # Errors
    /// The point is not finite, `enter` is negative or NaN, or `leave` is not at least `enter`.
    pub fn update_within(
        &mut self,
        index: &Nearby,
        at: impl Into<Vec3>,
        enter: f32,
        leave: f32,
        layers: Layers,
    ) -> Result<()> {
        let at = at.into();
        check_distance(enter, "the distance to enter at")?;
        ensure!(
            leave >= enter,
            InvalidInput,
            "the distance to leave at is {leave}, but must be at least that to enter at, {enter}"
        );
        index.within(at, leave, layers, &mut self.next)?;
        if leave > enter {
            let (point, limit) = (at.wide(), f64::from(enter).powi(2));
            self.next.retain(|id| {
                squared_distance(wide(index.store.boxes[id.index()]), point) <= limit
                    || self.members.binary_search(id).is_ok()
            });
        }
        self.advance();
        Ok(())
    }

    fn advance(&mut self) {
        self.entered.clear();
        self.left.clear();
        let mut before = self.members.iter().copied().peekable();
        for &id in &self.next {
            self.left.extend(std::iter::from_fn(|| before.next_if(|&old| old < id)));
            if before.next_if_eq(&id).is_none() {
                self.entered.push(id);
            }
        }
        self.left.extend(before);
        self.members.clone_from(&self.next);
    }

    /// The members, in order of id.
    pub fn members(&self) -> &[BoxId] {
        &self.members
    }

    /// Those that the last update added, in order of id.
    pub fn entered(&self) -> &[BoxId] {
        &self.entered
    }

    /// Those that the last update dropped, in order of id.
    pub fn left(&self) -> &[BoxId] {
        &self.left
    }
}
