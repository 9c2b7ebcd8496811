//! The boxes nearest to a point.

use glam::{DVec3, Vec3A};

use super::grids::{Visitor, Work};
use super::index::Nearby;
use super::kernel::{slot_of, with_kernel};
use super::queries::check_distance;
use super::store::{BoxId, Store, squared_distance, wide};
use crate::error::Result;
use crate::geom::prefetch;
use crate::{Layers, Vec3};

/// How many ever larger balls are tried before the search goes cell by cell.
const GUESSES: usize = 4;

/// A box, and how far away it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbor {
    /// The box.
    pub id: BoxId,
    /// World units to its nearest point, or along a ray to where that enters it. 0 from inside.
    pub distance: f32,
}

/// The bits of a measure that is 0 or more, which order as it does, and a slot to break ties.
pub(super) type Key = (u64, u32);

impl Nearby {
    /// Replaces `found` with the `count` boxes nearest to `at` among those `within` a distance in
    /// world units, which may be infinite. The nearest is first, and a tie goes to the lower id.
    ///
    /// # Errors
    /// The point is not finite, or the distance is negative or NaN.
    pub fn nearest(
        &self,
        at: impl Into<Vec3>,
        count: usize,
        within: f32,
        layers: Layers,
        found: &mut Vec<Neighbor>,
    ) -> Result<()> {
        let at = at.into().finite("the point")?;
        check_distance(within, "the distance to look within")?;
        self.find_nearest(at, count.min(self.len()), within, layers, found);
        Ok(())
    }

    fn find_nearest(
        &self,
        at: Vec3,
        count: usize,
        within: f32,
        layers: Layers,
        found: &mut Vec<Neighbor>,
    ) {
        found.clear();
        if count == 0 {
            return;
        }
        let (store, point) = (&self.store, at.wide());
        let spot = Vec3A::from_array(at.to_array());
        Work::with(|work| {
            let (mut radius, mut enough) =
                (self.grids.radius_for(spot, count + count / 2 + 3), false);
            for _ in 0..GUESSES {
                radius = radius.min(within);
                // A ball in empty space may take in a whole crowd at its edge.
                let most_cells = 200 + 2 * count;
                if !with_kernel!(|kernel| self
                    .grids
                    .gather(kernel, [spot; 2], radius, most_cells, work))
                {
                    break;
                }
                if !store.all_on(layers) {
                    work.candidates.retain(|it| store.layers(slot_of(it)).overlaps(layers));
                }
                let (candidates, last) = (work.candidates.as_slice(), radius == within);
                if candidates.len() >= count || last {
                    measure(store, candidates, point, radius, &mut work.keys);
                    enough = work.keys.len() >= count || last;
                    if enough {
                        break;
                    }
                }
                radius *= if candidates.len() > count / 2 { 1.35 } else { 1.8 };
            }
            let keys = &mut work.keys;
            if !enough {
                keys.clear();
                let limit = f64::from(within).powi(2);
                self.grids.walk(&mut Search { store, point, layers, count, limit, keys });
            }
            if keys.len() > 32.max(count) {
                keep_least(keys, count);
            }
            keys.sort_unstable_by_key(|&(bits, slot)| u128::from(bits) << 32 | u128::from(slot));
            found.extend(keys.iter().take(count).map(|&(square, slot)| Neighbor {
                id: store.id(slot),
                distance: f64::from_bits(square).sqrt() as f32,
            }));
        });
    }
}

/// Replaces `keys` with those of the candidates that are within `radius`.
fn measure(store: &Store, candidates: &[u32], point: DVec3, radius: f32, keys: &mut Vec<Key>) {
    for slot in candidates.iter().map(|&candidate| slot_of(candidate) as usize) {
        prefetch(store.boxes.as_ptr().wrapping_add(slot));
        prefetch(store.generations.as_ptr().wrapping_add(slot));
    }
    let square = |slot: u32| squared_distance(wide(store.boxes[slot as usize]), point);
    keys.clear();
    keys.extend(candidates.iter().map(|&it| (square(slot_of(it)).to_bits(), slot_of(it))));
    keys.retain(|key| f64::from_bits(key.0) <= f64::from(radius).powi(2));
}

/// Keeps the least `count` keys, and gives the measure of the last of them.
fn keep_least(keys: &mut Vec<Key>, count: usize) -> f64 {
    let last = keys.select_nth_unstable(count - 1).1.0;
    keys.truncate(count);
    f64::from_bits(last)
}

struct Search<'a> {
    store: &'a Store,
    point: DVec3,
    layers: Layers,
    count: usize,
    /// The square of a distance within which there are enough.
    limit: f64,
    keys: &'a mut Vec<Key>,
}

impl Visitor for Search<'_> {
    fn distance(&self, corners: [DVec3; 2]) -> Option<f64> {
        Some(squared_distance(corners, self.point))
    }

    fn limit(&self) -> f64 {
        self.limit
    }

    fn focus(&self, _: [DVec3; 2]) -> [DVec3; 2] {
        let reach = self.limit.sqrt() * (1.0 + 1e-9);
        [self.point - reach, self.point + reach]
    }

    fn visit(&mut self, slot: u32) {
        let square = squared_distance(wide(self.store.boxes[slot as usize]), self.point);
        if square <= self.limit && self.store.is_on(slot, self.layers) {
            self.keys.push((square.to_bits(), slot));
            if self.keys.len() == self.count || self.keys.len() > self.count + self.count / 2 {
                self.limit = keep_least(self.keys, self.count);
            }
        }
    }
}
