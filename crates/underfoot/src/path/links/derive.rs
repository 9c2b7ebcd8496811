//! A slot's drops, jumps, climbs and one-way steps: from the shelf, or derived now.

use std::sync::Arc;

use super::{Leap, spanning};
use crate::ground::{
    Abilities, Derived, Fit, Ground, Mover, Passage, Point, SegmentKind, TileKey, UNITS,
};
use crate::path::{Node, Settle, Spot, Walker};
use crate::{Aabb, Vec3};

impl Ground {
    /// Whether a body has links here that nobody placed.
    #[inline]
    pub(crate) fn derives_for(&self, abilities: Abilities) -> bool {
        abilities != Abilities::NONE || self.imported.has_one_way_exits()
    }

    /// The keys of all slots that a view can pin.
    pub(crate) fn slot_keys(&self, fit: Fit) -> Vec<TileKey> {
        match self.sheet_key(fit) {
            Some(key) => vec![key],
            None => self.tiles.entries().into_iter().map(|(key, _)| key).collect(),
        }
    }
}

/// A link from one spot to another, by way of two bends.
pub(super) fn derived(kind: SegmentKind, from: &Spot, via: [Vec3; 2], to: &Spot) -> Derived {
    let passage = Passage::along(kind, [from.at, via[0], via[1], to.at]);
    Derived { region: from.node.region, point: from.point, ends: [from.at, to.at], passage }
}

impl Walker<'_> {
    pub(super) fn mover(&self) -> Mover {
        (self.fit, self.view.links.means.abilities)
    }

    /// How far in plan units a derived link can end from where it starts.
    pub(in crate::path) fn link_reach(&self) -> f64 {
        let climbing = if self.mover().1.climbs { 2.0 * self.ladder_reach() } else { 0.0 };
        let stepping =
            if self.ground.imported.has_one_way_exits() { self.least_flight() } else { 0.0 };
        self.flight_reach().max(climbing).max(stepping)
    }

    /// The slots, this one among them, whose derived links can end in it.
    pub(super) fn slots_in_reach(&mut self, slot: u32) -> Vec<u32> {
        if self.ground.sheet_key(self.fit).is_some() {
            return vec![slot];
        }
        let extent = self.extent(slot).filter(|_| self.ground.derives_for(self.mover().1));
        let Some([min, max]) = extent else { return Vec::new() };
        let reach = Point::nearest([self.link_reach() + f64::from(UNITS); 2]);
        let (mut keys, tile_of) = (Vec::new(), |point| self.lattice.tile_of(point));
        self.ground
            .tiles
            .visit(tile_of(min - reach), tile_of(max + reach), |key, _| keys.push(key));
        keys.into_iter().filter_map(|key| self.slot_of(key)).collect()
    }

    /// A box round the ground that decides a slot's regions and all within `reach` of them.
    pub(super) fn ground_read(&self, slot: u32, reach: f64) -> Aabb {
        // Regions are numbered across a tile, so an edit anywhere in it matters.
        let corner = self.slot(slot).origin;
        let tile = [corner, corner + Point::nearest([self.lattice.tile_units().into(); 2])];
        let all = self.extent(slot).map_or(tile, |extent| spanning(extent, tile));
        self.column_round(all, reach + f64::from(self.fit.radius + 3 * UNITS))
    }

    pub(super) fn links_read(&self, slot: u32) -> Aabb {
        self.ground_read(slot, self.link_reach())
    }

    /// The walk must be unrestricted.
    pub(super) fn derived_leaps(&mut self, slot: u32) -> Vec<Leap> {
        if !self.ground.derives_for(self.mover().1) {
            return Vec::new();
        }
        let (links, hair) = (self.derived_links(slot), self.lattice.slack());
        let leap = |link: &Derived| {
            let node = Node { slot, region: link.region };
            let to = self.settle_by(link.ends[1], Settle::new(0.0, hair, hair))?;
            Some(self.new_leap(
                Spot { node, point: link.point, at: link.ends[0] },
                to,
                link.passage,
            ))
        };
        links.iter().filter_map(leap).collect()
    }

    fn derived_links(&mut self, slot: u32) -> Arc<[Derived]> {
        let (mover, key) = (self.mover(), self.slot(slot).key);
        let kept = self.ground.with_kept(mover, |kept| kept.links.get(key).cloned());
        kept.flatten().unwrap_or_else(|| {
            let mut found = Vec::new();
            let (flies, exits) =
                (self.flight_reach() > 0.0, self.ground.imported.has_one_way_exits());
            for (from, outward) in if flies || exits { self.takeoffs(slot) } else { Vec::new() } {
                if flies {
                    self.add_flights(&from, outward, &mut found);
                }
                if exits {
                    self.add_one_way(&from, outward, &mut found);
                }
            }
            if mover.1.climbs {
                self.add_climbs(slot, &mut found);
            }
            let (found, read): (Arc<[_]>, _) = (found.into(), self.links_read(slot));
            self.ground.with_kept(mover, |kept| kept.links.keep(key, read, found.clone()));
            found
        })
    }
}
