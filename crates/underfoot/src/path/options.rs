//! How a query moves a body.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::Area;
use crate::error::{Result, ensure};
use crate::ground::Body;
use crate::traits::checked_cost;

/// How far a query may move a point to put it where the body can stand, in world units. It never
/// moves one through a wall or a ceiling.
///
/// A point that settles nowhere has tried all the ground in reach, which takes time by its area. To look
/// further than a few metres, call [`nearest_standable`](crate::Space::nearest_standable) first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settle {
    pub(super) sideways: f32,
    pub(super) up: f32,
    pub(super) down: f32,
}

impl Settle {
    /// Up to these distances. Rounding to `f32` is forgiven even when they are zero.
    pub const fn new(sideways: f32, up: f32, down: f32) -> Self {
        Self { sideways, up, down }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Precision {
    Fast,
    /// At most this many times the shortest.
    Bounded(f64),
}

/// A body, and everything else that a walking query can be told. Where the defaults will do, pass
/// the [`Body`] itself.
///
/// ```
/// use underfoot::{Area, Body, Walk};
///
/// const WATER: Area = Area::new(1);
/// let cat = Walk::new(&Body::new(0.2, 0.4)).forbid(WATER).partial().budget(2_000);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    pub(crate) body: Body,
    pub(super) settle: Option<Settle>,
    /// `None` forbids the area.
    pub(super) costs: SmallVec<[(Area, Option<f32>); 8]>,
    pub(super) partial: bool,
    pub(super) precision: Precision,
    pub(crate) budget: u64,
}

impl Walk {
    /// The defaults: the world's costs, no partial paths, the fast search and no budget. Points
    /// settle by up to the radius plus 0.25 sideways, a step up and the body's height down.
    #[inline]
    pub fn new(body: &Body) -> Self {
        let (costs, precision) = (SmallVec::new(), Precision::Fast);
        Self { body: *body, settle: None, costs, partial: false, precision, budget: u64::MAX }
    }

    /// Settles points by other distances.
    #[must_use]
    pub fn settle(self, settle: Settle) -> Self {
        Self { settle: Some(settle), ..self }
    }

    /// Gives an area another cost for this walk. Costs multiply length; those under 1 count as 1,
    /// and the most is 1e6.
    #[must_use]
    pub fn cost(self, area: Area, cost: f32) -> Self {
        self.with_cost(area, Some(cost))
    }

    /// Keeps the body's centre off an area.
    #[must_use]
    pub fn forbid(self, area: Area) -> Self {
        self.with_cost(area, None)
    }

    fn with_cost(mut self, area: Area, cost: Option<f32>) -> Self {
        self.costs.retain(|(known, _)| *known != area);
        self.costs.push((area, cost));
        self
    }

    /// When no loaded route leads to the goal, asks for a path to the closest approach instead.
    #[must_use]
    pub fn partial(self) -> Self {
        Self { partial: true, ..self }
    }

    /// Asks for the shortest path in plan. The promise holds where the way costs 1 throughout and
    /// the goal is a point, or several.
    #[must_use]
    pub fn exact(self) -> Self {
        Self { precision: Precision::Bounded(1.0), ..self }
    }

    /// Like [`exact`](Self::exact), but quicker, and up to 5% longer than the shortest.
    #[must_use]
    pub fn near_exact(self) -> Self {
        Self { precision: Precision::Bounded(1.05), ..self }
    }

    /// Gives up with [`Status::BudgetSpent`](crate::Status::BudgetSpent) after this many steps of
    /// the search. A step is one region looked at, and never depends on time or on what is cached.
    /// By default there is no limit.
    #[must_use]
    pub fn budget(self, steps: u64) -> Self {
        Self { budget: steps, ..self }
    }

    /// The body that walks.
    pub fn body(&self) -> &Body {
        &self.body
    }

    #[inline]
    pub(crate) fn settling(&self) -> Settle {
        let body = &self.body;
        self.settle.unwrap_or(Settle::new(body.radius() + 0.25, body.max_step(), body.height()))
    }

    /// How far off the ground a point may be and still count as standing there.
    pub(crate) fn standing(&self) -> Settle {
        let leeway = self.body.height() / 8.0;
        self.settle.unwrap_or(Settle::new(0.0, leeway, leeway))
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        if let Some(settle) = self.settle {
            let distances = [settle.sideways, settle.up, settle.down];
            ensure!(
                distances.iter().all(|&distance| distance >= 0.0),
                InvalidInput,
                "the settling distances are {distances:?}, but each must be 0 or more"
            );
        }
        for &(area, cost) in &self.costs {
            checked_cost(cost.unwrap_or(1.0))
                .map_err(|error| error.at(format_args!("area {}", area.index())))?;
        }
        Ok(())
    }
}

pub trait Sealed {
    fn as_walk(&self) -> Cow<'_, Walk>;
}

/// What walking queries take: a [`Body`], or a [`Walk`] with more to say.
pub trait AsWalk: Sealed {}

impl AsWalk for Body {}

impl AsWalk for Walk {}

impl Sealed for Body {
    #[inline]
    fn as_walk(&self) -> Cow<'_, Walk> {
        Cow::Owned(Walk::new(self))
    }
}

impl Sealed for Walk {
    #[inline]
    fn as_walk(&self) -> Cow<'_, Walk> {
        Cow::Borrowed(self)
    }
}
