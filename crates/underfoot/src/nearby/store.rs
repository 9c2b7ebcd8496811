//! The true boxes by slot, and the ids that name them.

use std::fmt;

use glam::{DVec3, Vec3A};

use crate::error::{Error, ErrorKind, Result, ensure};
use crate::{Aabb, Layers};

const GENERATION_BITS: u32 = 26;
const LAST_GENERATION: u32 = (1 << GENERATION_BITS) - 1;
const MOST_BOXES: usize = 1 << (53 - GENERATION_BITS);

/// A box in a [`Nearby`](super::Nearby) index. Ids are never reused and fit in 53 bits, so a
/// script's number holds one. They follow from the order of insertions and removals alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxId(u64);

impl BoxId {
    /// The id as a number, which is never 0.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The id with this number. An index refuses one that it did not hand out.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// A small number for keeping data on each box in an array. No two boxes in an index share
    /// one, but a removed box's number is given out again. A new index counts from 0.
    #[inline]
    pub const fn index(self) -> usize {
        let slot = self.0 >> GENERATION_BITS;
        if slot < MOST_BOXES as u64 { slot as usize } else { MOST_BOXES }
    }
}

impl fmt::Display for BoxId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[inline(always)]
pub(super) fn wide(bounds: Aabb) -> [DVec3; 2] {
    [bounds.min.wide(), bounds.max.wide()]
}

#[inline(always)]
pub(super) fn corners(bounds: Aabb) -> [Vec3A; 2] {
    [Vec3A::from_array(bounds.min.to_array()), Vec3A::from_array(bounds.max.to_array())]
}

/// The square of the distance from a point to a box. No `f32` overflows or vanishes in it.
#[inline(always)]
pub(super) fn squared_distance([min, max]: [DVec3; 2], point: DVec3) -> f64 {
    let gap = (min - point).max(point - max).max(DVec3::ZERO);
    (gap.x * gap.x + gap.z * gap.z) + gap.y * gap.y
}

#[inline]
fn use_of(layers: Layers) -> u64 {
    u64::from(layers.bits()) | u64::from(layers.bits() == 0) << 32
}

/// An array for each field, since most of a query's results need only their generation.
#[derive(Clone, Default)]
pub(super) struct Store {
    pub boxes: Vec<Aabb>,
    /// Odd while the slot is in use.
    pub generations: Vec<u32>,
    layers: Vec<Layers>,
    free: Vec<u32>,
    /// Every layer that a box has been on, and above them a bit for being on none.
    layers_used: u64,
}

impl Store {
    #[inline(always)]
    pub fn id(&self, slot: u32) -> BoxId {
        BoxId(u64::from(slot) << GENERATION_BITS | u64::from(self.generations[slot as usize]))
    }

    pub fn is_live(&self, slot: u32) -> bool {
        self.generations[slot as usize] & 1 == 1
    }

    pub fn live_slots(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.generations).filter(|it| it.1 & 1 == 1).map(|it| it.0)
    }

    #[inline(always)]
    pub fn layers(&self, slot: u32) -> Layers {
        self.layers[slot as usize]
    }

    /// Whether every box is sure to be on one of these layers.
    #[inline(always)]
    pub fn all_on(&self, layers: Layers) -> bool {
        self.layers_used & !u64::from(layers.bits()) == 0
    }

    #[inline(always)]
    pub fn is_on(&self, slot: u32, layers: Layers) -> bool {
        self.all_on(layers) || self.layers(slot).overlaps(layers)
    }

    #[inline]
    pub fn set_layers(&mut self, slot: u32, layers: Layers) {
        self.layers[slot as usize] = layers;
        self.layers_used |= use_of(layers);
    }

    #[inline(always)]
    pub fn find(&self, id: BoxId) -> Option<u32> {
        let (slot, generation) = (id.index(), id.0 as u32 & LAST_GENERATION);
        (*self.generations.get(slot)? == generation && generation & 1 == 1).then_some(slot as u32)
    }

    #[inline(always)]
    pub fn slot(&self, id: BoxId) -> Result<u32> {
        #[cold]
        fn missing(id: BoxId) -> Error {
            let message = format!("no box has the id {id}; it may have been removed");
            Error::new(ErrorKind::NotFound, message)
        }
        self.find(id).ok_or_else(|| missing(id))
    }

    pub fn make_room(&mut self, count: usize) -> Result<()> {
        let more = count.saturating_sub(self.free.len());
        let fits = more <= MOST_BOXES - self.boxes.len();
        ensure!(fits, TooLarge, "an index holds at most {MOST_BOXES} boxes");
        reserve_gently(&mut self.boxes, more);
        reserve_gently(&mut self.generations, more);
        reserve_gently(&mut self.layers, more);
        Ok(())
    }

    /// Call [`make_room`](Self::make_room) first.
    #[inline]
    pub fn add(&mut self, bounds: Aabb, layers: Layers) -> u32 {
        let Some(slot) = self.free.pop() else {
            self.extend(&[bounds], [layers].into_iter());
            return self.boxes.len() as u32 - 1;
        };
        self.boxes[slot as usize] = bounds;
        self.generations[slot as usize] += 1;
        self.set_layers(slot, layers);
        slot
    }

    /// [`add`](Self::add) for each box, with the layers that `layers` gives its place in the list.
    pub fn add_all(
        &mut self,
        boxes: &[Aabb],
        layers: impl Fn(usize) -> Layers,
        ids: &mut Vec<BoxId>,
    ) {
        let reused = boxes.len().min(self.free.len());
        for (item, &bounds) in boxes[..reused].iter().enumerate() {
            let slot = self.add(bounds, layers(item));
            ids.push(self.id(slot));
        }
        let fresh = self.boxes.len() as u64..(self.boxes.len() + boxes.len() - reused) as u64;
        self.extend(&boxes[reused..], (reused..boxes.len()).map(layers));
        ids.extend(fresh.map(|slot| BoxId(slot << GENERATION_BITS | 1)));
    }

    #[inline]
    fn extend(&mut self, boxes: &[Aabb], layers: impl Iterator<Item = Layers>) {
        let start = self.boxes.len();
        self.boxes.extend_from_slice(boxes);
        self.generations.resize(self.boxes.len(), 1);
        self.layers.extend(layers);
        self.layers_used |= self.layers[start..].iter().fold(0, |used, &it| used | use_of(it));
    }

    pub fn remove(&mut self, slot: u32) {
        let generation = &mut self.generations[slot as usize];
        *generation += 1;
        // A slot that has run out of generations is left empty for good.
        if *generation < LAST_GENERATION {
            self.free.push(slot);
        }
    }

    /// Checks that each id is in use and is listed once.
    pub fn check_distinct(&mut self, ids: &[BoxId]) -> Result<()> {
        // An id that has been seen is hidden, so that its twin is not found.
        let mut hide = |id: &&BoxId| {
            self.find(**id).map(|slot| self.generations[slot as usize] += 1).is_some()
        };
        let good = ids.iter().take_while(&mut hide).count();
        ids[..good].iter().for_each(|id| self.generations[id.index()] -= 1);
        let Some(&id) = ids.get(good) else { return Ok(()) };
        let twice = || Error::new(ErrorKind::InvalidInput, format!("the id {id} is listed twice"));
        Err(self.slot(id).err().unwrap_or_else(twice).at(format_args!("item {good}")))
    }
}

/// Grows by an eighth rather than by doubling, which would waste up to half of a large index.
#[inline]
pub(super) fn reserve_gently<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / 8 + 16));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_retired_before_its_ids_repeat() {
        let (mut store, spot) = (Store::default(), Aabb::new([0.0; 3], [0.0; 3]));
        store.add(spot, Layers::ALL);
        let first = store.id(0);
        store.generations[0] = LAST_GENERATION - 2;
        store.remove(0);
        assert_eq!(store.add(spot, Layers::ALL), 0);
        let last = store.id(0);
        assert_eq!(store.find(last), Some(0));
        store.remove(0);
        assert_eq!(store.add(spot, Layers::ALL), 1);
        assert_eq!((store.find(first), store.find(last)), (None, None));
    }
}
