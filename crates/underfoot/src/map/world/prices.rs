//! Costs as a world's areas.

use std::collections::{BTreeMap, BTreeSet};

use super::solids::Solid;
use crate::error::{Result, ensure};
use crate::{Area, Traits};

/// The area and cost that a solid gives to floors. Where several are lent to one, the greatest wins.
///
/// A cost is kept as its bits, which are in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Price {
    Plain,
    /// An area of the game's own.
    Own(Area, u32),
    /// A cost that needs an area, after one more than the layer that lends it, or 0.
    Spare(usize, u32),
}

impl Price {
    pub fn of_top(area: Area, cost: f32) -> Self {
        match cost.max(1.0) {
            cost if area != Area::GROUND => Self::Own(area, cost.to_bits()),
            1.0 => Self::Plain,
            cost => Self::Spare(0, cost.to_bits()),
        }
    }

    /// With `covers`, even a cost of 1 takes the place of the floor's.
    pub fn lent(area: Area, cost: f32, layer: usize, covers: bool) -> Self {
        match Self::of_top(area, cost) {
            Self::Plain if covers => Self::Spare(layer + 1, 1f32.to_bits()),
            Self::Spare(_, cost) => Self::Spare(layer + 1, cost),
            other => other,
        }
    }

    pub fn cost(self) -> f32 {
        match self {
            Self::Plain => 1.0,
            Self::Own(_, cost) | Self::Spare(_, cost) => f32::from_bits(cost),
        }
    }
}

/// The area of each price. Spare ones count down from 255, in the order of their prices.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Prices {
    areas: BTreeMap<Price, Area>,
    /// Every area that spare prices have had, which the world may still have a definition of.
    spent: BTreeSet<Area>,
    /// Likewise the game's own areas that the map has given a cost.
    priced: BTreeSet<Area>,
}

impl Default for Prices {
    fn default() -> Self {
        let (spent, priced) = Default::default();
        Self { areas: BTreeMap::from([(Price::Plain, Area::GROUND)]), spent, priced }
    }
}

impl Prices {
    pub fn knows(&self, solids: &[Solid]) -> bool {
        solids.iter().all(|solid| self.areas.contains_key(&solid.stuff.price))
    }

    /// The prices of a map that now has just these solids. Spare ones keep off the areas that the
    /// world has `defined` for other things.
    pub fn revised(&self, solids: &[Solid], defined: &[Area]) -> Result<Self> {
        let Self { mut areas, .. } = Self::default();
        for solid in solids {
            areas.entry(solid.stuff.price).or_default();
        }
        let mut own: BTreeMap<Area, f32> = BTreeMap::new();
        for (&price, area) in &mut areas {
            let Price::Own(given, _) = price else { continue };
            let (cost, other) = (price.cost(), *own.entry(given).or_insert(price.cost()));
            ensure!(
                cost == other,
                InvalidInput,
                "cells of area {} cost both {other} and {cost}, but an area has one cost",
                given.index()
            );
            *area = given;
        }
        let all = (1..=u8::MAX).rev().map(Area::new);
        let is_reserved = |area: &Area| defined.contains(area) && !self.spent.contains(area);
        let mut free = all.filter(|area| !own.contains_key(area) && !is_reserved(area));
        let mut spent = self.spent.clone();
        spent.retain(|area| !own.contains_key(area));
        for (_, area) in areas.range_mut(Price::Spare(0, 0)..).rev() {
            let next = free.next();
            ensure!(
                next.is_some(),
                TooLarge,
                "the map has more different costs than a world's 255 areas can hold"
            );
            *area = next.unwrap_or_default();
            spent.insert(*area);
        }
        let dear = own.iter().filter(|(_, cost)| **cost > 1.0).map(|(area, _)| area);
        let priced = self.priced.iter().filter(|area| !own.contains_key(area)).chain(dear);
        Ok(Self { areas, spent, priced: priced.copied().collect() })
    }

    pub fn traits(&self, solid: &Solid) -> Traits {
        solid.stuff.traits.with_area(self.areas[&solid.stuff.price])
    }

    /// The areas to define since `old`, each with a name and a cost. The game's own are left alone if
    /// they are free, unless the map had given them a cost.
    pub fn definitions(&self, old: &Self) -> impl Iterator<Item = (Area, String, f32)> {
        let new = self.areas.iter().filter(|(price, area)| old.areas.get(price) != Some(area));
        new.filter_map(|(&price, &area)| {
            let was_priced = old.spent.contains(&area) || old.priced.contains(&area);
            let name = match price {
                Price::Own(..) if price.cost() > 1.0 || was_priced => {
                    format!("area {}", area.index())
                }
                Price::Spare(0, _) => format!("cost {}", price.cost()),
                Price::Spare(after, _) => format!("cost {} in layer {}", price.cost(), after - 1),
                _ => return None,
            };
            Some((area, name, price.cost()))
        })
    }
}
