//! The boxes along a ray.

use glam::DVec3;

use super::grids::{Visitor, Work};
use super::index::Nearby;
use super::nearest::{Key, Neighbor};
use super::store::{Store, wide};
use crate::error::Result;
use crate::{Layers, Ray};

/// How many times `direction` it is from `origin` to where a ray enters and leaves a box.
pub(super) fn crossing(
    origin: DVec3,
    direction: DVec3,
    [min, max]: [DVec3; 2],
) -> Option<[f64; 2]> {
    let (mut enter, mut leave) = (0.0, f64::INFINITY);
    for axis in 0..3 {
        let (low, high, step) =
            (min[axis] - origin[axis], max[axis] - origin[axis], direction[axis]);
        if step != 0.0 {
            let (near, far) = if step > 0.0 { (low, high) } else { (high, low) };
            let (near, far) = (near / step, far / step);
            enter = if near > enter { near } else { enter };
            leave = if far < leave { far } else { leave };
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (enter <= leave).then_some([enter, leave])
}

impl Nearby {
    /// Replaces `found` with the boxes that a ray touches, in the order that it enters them. A tie
    /// goes to the lower id.
    ///
    /// # Errors
    /// A ray that is not finite, has no direction or has a negative length.
    pub fn along_ray(&self, ray: Ray, layers: Layers, found: &mut Vec<Neighbor>) -> Result<()> {
        let (ray, store) = (ray.checked()?, &self.store);
        let (origin, direction) = (ray.origin().wide(), ray.direction().wide());
        let (length, reach) = (direction.length(), ray.max_distance());
        found.clear();
        Work::with(|Work { keys, .. }| {
            keys.clear();
            self.grids.walk(&mut Cast { store, origin, direction, length, reach, layers, keys });
            keys.sort_unstable();
            found.extend(keys.iter().map(|&(distance, slot)| Neighbor {
                id: store.id(slot),
                distance: f64::from_bits(distance) as f32,
            }));
        });
        Ok(())
    }
}

struct Cast<'a> {
    store: &'a Store,
    origin: DVec3,
    direction: DVec3,
    length: f64,
    reach: f32,
    layers: Layers,
    keys: &'a mut Vec<Key>,
}

impl Visitor for Cast<'_> {
    fn distance(&self, corners: [DVec3; 2]) -> Option<f64> {
        let distance = crossing(self.origin, self.direction, corners)?[0] * self.length;
        // Rounded as the reach was, so that a ray between two points reaches the second.
        (distance as f32 <= self.reach).then_some(distance)
    }

    fn limit(&self) -> f64 {
        f64::INFINITY
    }

    fn focus(&self, corners: [DVec3; 2]) -> [DVec3; 2] {
        // No two points are this far apart.
        let furthest = f64::from(self.reach.next_up()).min(1e40) / self.length;
        let ends = crossing(self.origin, self.direction, corners).unwrap_or_default();
        let [from, to] = ends.map(|times| self.direction * times.min(furthest));
        let rounding = (self.origin.abs() + to.abs()) * 1e-12;
        [self.origin + from.min(to) - rounding, self.origin + from.max(to) + rounding]
    }

    fn visit(&mut self, slot: u32) {
        if self.store.is_on(slot, self.layers)
            && let Some(distance) = self.distance(wide(self.store.boxes[slot as usize]))
        {
            self.keys.push((distance.to_bits(), slot));
        }
    }
}
