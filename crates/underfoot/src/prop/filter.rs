//! Which blocks and props a ray or sight line takes notice of.

use smallvec::SmallVec;

use super::{Prop, PropId};
use crate::traits::{Layers, Traits};

/// Which blocks and props count for a ray, a sight line or a height.
///
/// By default every layer counts. Sight then heeds what stops sight, heights what stops bodies,
/// and rays what stops either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    layers: Layers,
    stopping: Option<Stopping>,
    kinematic: bool,
    through_unloaded: bool,
    /// Sorted.
    ignored: SmallVec<[PropId; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stopping {
    Sight,
    Bodies,
    Either,
    EvenNothing,
}

impl Filter {
    /// The default filter.
    #[inline]
    pub fn new() -> Self {
        Self {
            layers: Layers::ALL,
            stopping: None,
            kinematic: true,
            through_unloaded: false,
            ignored: SmallVec::new(),
        }
    }

    /// Counts only what is on one of these layers.
    #[must_use]
    pub fn on_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Passes through this prop too, such as the one that is looking. An id that is not in the
    /// world does no harm. Up to four ids need no allocation.
    #[must_use]
    pub fn ignoring(mut self, id: PropId) -> Self {
        if let Err(place) = self.ignored.binary_search(&id) {
            self.ignored.insert(place, id);
        }
        self
    }

    /// Passes through every kinematic prop.
    #[must_use]
    pub fn ignoring_kinematic(self) -> Self {
        Self { kinematic: false, ..self }
    }

    /// Takes a sector that is not loaded for empty space, where otherwise it is an error.
    #[must_use]
    pub fn through_unloaded(self) -> Self {
        Self { through_unloaded: true, ..self }
    }

    pub(crate) fn passes_unloaded(&self) -> bool {
        self.through_unloaded
    }

    /// The same filter where the ids of props mean others.
    pub(crate) fn for_other_world(&self) -> Self {
        Self { ignored: SmallVec::new(), ..*self }
    }

    /// Counts what stops sight: smoke, but not glass.
    #[must_use]
    pub fn stopping_sight(self) -> Self {
        Self { stopping: Some(Stopping::Sight), ..self }
    }

    /// Counts what stops bodies: glass, but not smoke.
    #[must_use]
    pub fn stopping_bodies(self) -> Self {
        Self { stopping: Some(Stopping::Bodies), ..self }
    }

    /// Counts what stops bodies or sight.
    #[must_use]
    pub fn stopping_either(self) -> Self {
        Self { stopping: Some(Stopping::Either), ..self }
    }

    /// Counts everything, even grass and water, as an editor's cursor does.
    #[must_use]
    pub fn anything(self) -> Self {
        Self { stopping: Some(Stopping::EvenNothing), ..self }
    }

    /// The filter for a query that by default heeds `usual`.
    #[inline]
    pub(crate) fn or(&self, usual: Stopping) -> Sieve<'_> {
        Sieve { filter: self, stopping: self.stopping.unwrap_or(usual) }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::new()
    }
}

/// A filter with its default filled in.
#[derive(Clone, Copy)]
pub(crate) struct Sieve<'a> {
    filter: &'a Filter,
    stopping: Stopping,
}

impl Sieve<'_> {
    #[inline]
    pub(crate) fn takes(self, traits: Traits) -> bool {
        let stops = match self.stopping {
            Stopping::Sight => traits.stops_sight(),
            Stopping::Bodies => traits.stops_bodies(),
            Stopping::Either => traits.stops_sight() || traits.stops_bodies(),
            Stopping::EvenNothing => true,
        };
        stops && traits.layers().overlaps(self.filter.layers)
    }

    #[inline]
    pub(super) fn takes_prop(self, id: PropId, prop: &Prop) -> bool {
        (self.filter.kinematic || !prop.is_kinematic())
            && self.filter.ignored.binary_search(&id).is_err()
    }
}
