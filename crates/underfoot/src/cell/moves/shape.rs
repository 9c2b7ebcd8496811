//! The steps that a unit can take, and the cells that it covers.

use glam::IVec3;

use crate::cell::search::{Cost, LENGTHS};
use crate::cell::store::points;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbours {
    Four,
    Eight,
    Hex,
    Fly,
}

impl Neighbours {
    /// The cost of the cheapest moves that add up to `step` over open ground.
    #[inline(always)]
    pub fn distance(self, step: IVec3) -> Cost {
        let [x, y, z] = step.to_array().map(|part| Cost::from(part.unsigned_abs()));
        let [_, one, two, three] = LENGTHS;
        match self {
            Self::Four => (x + z) * one,
            Self::Eight => x.max(z) * one + x.min(z) * (two - one),
            Self::Hex => x.max(z).max((i64::from(step.x) + i64::from(step.z)).unsigned_abs()) * one,
            Self::Fly => {
                let (most, least) = (x.max(y).max(z), x.min(y).min(z));
                most * one + (x + y + z - most - least) * (two - one) + least * (three - two)
            }
        }
    }
}

/// The cells that a unit covers, as steps from its own cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footprint {
    pub low: IVec3,
    pub high: IVec3,
    pub(super) hexagon: bool,
}

impl Footprint {
    pub const ONE: Self = Self { low: IVec3::ZERO, high: IVec3::ZERO, hexagon: false };

    #[inline]
    pub fn covers(self, step: IVec3) -> bool {
        (step.cmpge(self.low) & step.cmple(self.high)).all()
            && (!self.hexagon || (step.x + step.z).abs() <= self.high.x)
    }

    pub fn steps(self) -> impl Iterator<Item = IVec3> + Clone {
        points(self.low, self.high).filter(move |&step| self.covers(step))
    }
}
