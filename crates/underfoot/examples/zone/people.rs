//! Who is in the zone, and where they start.

use std::ops::Range;

use fastrand::Rng;
use underfoot::nearby::{BoxId, Nearby};
use underfoot::{Aabb, Body, Layers, Result, Space, Vec3, World};

use crate::land::{Land, SIEGE, height};
use crate::share;

pub const BODIES: [Body; 3] =
    [Body::new(0.25, 0.9).step(0.3), Body::new(0.4, 1.8), Body::new(0.9, 3.0).step(0.6)];

/// Everyone has a number, which is also the index of their box.
pub const FIGHTERS: Range<usize> = share(0..600);
pub const PATROLS: Range<usize> = share(600..700);
pub const STROLLERS: Range<usize> = share(700..5000);
pub const MOBS: Range<usize> = share(0..5000);
pub const PLAYERS: Range<usize> = share(5000..5500);
/// The players whom the fighters are after. The first leads them.
pub const RAID: Range<usize> = share(5000..5100);

pub const MOB_LAYER: Layers = Layers::from_bits(1);
pub const PLAYER_LAYER: Layers = Layers::from_bits(2);
/// Mobs that do not fight live in camps of this many, with consecutive numbers.
pub const CAMP: usize = 10;

/// Which of [`BODIES`] someone has: of ten mobs, three are small and one is large.
pub fn size(who: usize) -> usize {
    if PLAYERS.contains(&who) { 1 } else { [0, 1, 1, 0, 1, 1, 0, 1, 1, 2][who % 10] }
}

pub fn body(who: usize) -> &'static Body {
    &BODIES[size(who)]
}

pub struct People {
    pub at: Vec<Vec3>,
    pub index: Nearby,
    ids: Vec<BoxId>,
}

impl People {
    pub fn spawn(world: &World, land: &Land, rng: &mut Rng) -> Result<Self> {
        let mut people = Self { at: Vec::new(), index: Nearby::new(), ids: Vec::new() };
        let (mut camp, mut found) = (Vec3::ZERO, Vec::new());
        while people.at.len() < PLAYERS.end {
            let who = people.at.len();
            let besieging = FIGHTERS.contains(&who) || RAID.contains(&who);
            if who.is_multiple_of(CAMP) || PLAYERS.contains(&who) {
                camp = land.anywhere(rng);
            }
            let (centre, spread) = if besieging { (SIEGE, 90.0) } else { (camp, 16.0) };
            let [x, z] = [centre.x, centre.z].map(|at| at + (rng.f32() - 0.5) * spread);
            let near = Vec3::new(x, centre.y - height(centre.x, centre.z) + height(x, z), z);
            let Some(at) = world.nearest_standable(near, 12.0, body(who))? else {
                camp = land.anywhere(rng);
                continue;
            };
            people.index.within(at, body(who).radius() + 0.1, Layers::ALL, &mut found)?;
            if found.is_empty() {
                let layer = if MOBS.contains(&who) { MOB_LAYER } else { PLAYER_LAYER };
                people.at.push(at);
                people.ids.push(people.index.insert(people.bounds(who), layer)?);
            }
        }
        Ok(people)
    }

    fn bounds(&self, who: usize) -> Aabb {
        let (at, radius) = (self.at[who], body(who).radius());
        Aabb::new(
            at - Vec3::new(radius, 0.0, radius),
            at + Vec3::new(radius, body(who).height(), radius),
        )
    }

    pub fn eye(&self, who: usize) -> Vec3 {
        self.at[who] + Vec3::new(0.0, 0.9 * body(who).height(), 0.0)
    }

    pub fn update_index(&mut self) -> Result<usize> {
        for who in 0..self.at.len() {
            self.index.update(self.ids[who], self.bounds(who))?;
        }
        Ok(self.at.len())
    }
}

/// The numbers whose turn it is in a tick, when each has one in so many ticks.
pub fn turns(
    all: Range<usize>,
    tick: usize,
    every: usize,
) -> impl ExactSizeIterator<Item = usize> + Clone {
    (all.start + tick % every..all.end).step_by(every)
}
