//! Costs as a world's areas.

use std::collections::BTreeMap;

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
    /// Areas that the world has for other things.
    reserved: Vec<Area>,
}

impl Prices {
    pub fn new(reserved: impl Iterator<Item = Area>) -> Self {
        Self { areas: BTreeMap::from([(Price::Plain, Area::GROUND)]), reserved: reserved.collect() }
    }

    /// Makes room for the prices of some solids. Returns whether any was new, in which case others
    /// may have new areas.
    pub fn learn(&mut self, solids: &[Solid]) -> Result<bool> {
        let known = self.areas.len();
        for solid in solids {
            self.areas.entry(solid.stuff.price).or_default();
        }
        if self.areas.len() == known {
            return Ok(false);
        }
        let mut own: BTreeMap<Area, f32> = BTreeMap::new();
        for (&price, area) in &mut self.areas {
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
        let mut free = all.filter(|area| !own.contains_key(area) && !self.reserved.contains(area));
        for (_, area) in self.areas.range_mut(Price::Spare(0, 0)..).rev() {
            let next = free.next();
            ensure!(
                next.is_some(),
                TooLarge,
                "the map has more different costs than a world's 255 areas can hold"
            );
            *area = next.unwrap_or_default();
        }
        Ok(true)
    }

    pub fn traits(&self, solid: &Solid) -> Traits {
        solid.stuff.traits.with_area(self.areas[&solid.stuff.price])
    }

    /// The areas to define, each with a name and a cost. The game's own are left alone if they are free.
    pub fn definitions(&self) -> impl Iterator<Item = (Area, String, f32)> {
        self.areas.iter().filter_map(|(&price, &area)| {
            let name = match price {
                Price::Own(..) if price.cost() > 1.0 => format!("area {}", area.index()),
                Price::Spare(0, _) => format!("cost {}", price.cost()),
                Price::Spare(after, _) => format!("cost {} in layer {}", price.cost(), after - 1),
                _ => return None,
            };
            Some((area, name, price.cost()))
        })
    }
}
