//! The queries whose answers come in order of id.

use std::ops::ControlFlow;

use glam::Vec3A;

use super::cone::Cone;
use super::grids::Work;
use super::index::{Nearby, check};
use super::kernel::{is_doubtful, slot_of, with_kernel};
use super::store::{BoxId, corners, squared_distance, wide};
use crate::error::{Error, ErrorKind, Result, ensure};
use crate::geom::prefetch;
use crate::{Aabb, Layers, Vec3};

const MOST_PAIRS: usize = 1 << 26;

/// What the grids are asked on behalf of a query.
#[derive(Clone, Copy)]
enum Shape {
    Box([Vec3A; 2]),
    /// All that is within a radius of a centre.
    Ball(Vec3A, f32),
    /// Some of that.
    InBall(Vec3A, f32),
}

#[inline]
pub(super) fn check_distance(distance: f32, name: &str) -> Result<()> {
    ensure!(distance >= 0.0, InvalidInput, "{name} is {distance}, but must be 0 or more");
    Ok(())
}

impl Nearby {
    /// Replaces `found` with the boxes that have a point within `radius` of `at`, in order of id.
    /// The radius is in world units, counts as inside, and may be infinite.
    ///
    /// # Errors
    /// The point is not finite, or the radius is negative or NaN.
    pub fn within(
        &self,
        at: impl Into<Vec3>,
        radius: f32,
        layers: Layers,
        found: &mut Vec<BoxId>,
    ) -> Result<()> {
        let at = at.into().finite("the point")?;
        check_distance(radius, "the radius")?;
        let (spot, limit) = (corners(Aabb::new(at, at)), f64::from(radius).powi(2));
        let test = |bounds| squared_distance(wide(bounds), at.wide()) <= limit;
        self.select(Shape::Ball(spot[0], radius), layers, found, &test);
        Ok(())
    }

    /// Replaces `found` with the boxes that share a point with `area`, in order of id.
    ///
    /// # Errors
    /// The box is not finite or is inside out.
    pub fn in_box(&self, area: Aabb, layers: Layers, found: &mut Vec<BoxId>) -> Result<()> {
        check(area)?;
        self.select(Shape::Box(corners(area)), layers, found, &|bounds| bounds.touches(area));
        Ok(())
    }

    /// Replaces `found` with the boxes that touch the cube reaching 1.5 bins each way from `at`, in
    /// order of id. The index must have been made [`with_bin_size`](Self::with_bin_size).
    ///
    /// # Errors
    /// The point is not finite, or the index has no bin size.
    pub fn around(
        &self,
        at: impl Into<Vec3>,
        layers: Layers,
        found: &mut Vec<BoxId>,
    ) -> Result<()> {
        let at = at.into().finite("the point")?.wide();
        let Some(bin_size) = self.bin_size() else {
            let message = "`around` needs a bin size; make the index with `with_bin_size`";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        };
        let reach = 1.5 * f64::from(bin_size);
        let (low, high) = (at - reach, at + reach);
        self.select(Shape::Box([low.as_vec3a(), high.as_vec3a()]), layers, found, &|bounds| {
            (bounds.min.wide().cmple(high) & bounds.max.wide().cmpge(low)).all()
        });
        Ok(())
    }

    /// Replaces `found` with the boxes that have a point in a cone, in order of id.
    ///
    /// # Errors
    /// The cone's eye or facing is not finite, it faces no way, or its angle or range is not one
    /// that [`Cone::new`] allows.
    pub fn in_cone(&self, cone: Cone, layers: Layers, found: &mut Vec<BoxId>) -> Result<()> {
        let sector = cone.checked()?;
        let (centre, radius) = sector.ball();
        let test = |bounds| sector.touches(wide(bounds));
        self.select(Shape::InBall(centre, radius), layers, found, &test);
        Ok(())
    }

    /// Replaces `pairs` with the pairs of boxes that share a point and are both on `layers`. Each
    /// has its lower id first, and they are sorted.
    ///
    /// # Errors
    /// There are over 2^26 pairs.
    pub fn pairs(&self, layers: Layers, pairs: &mut Vec<[BoxId; 2]>) -> Result<()> {
        let (store, boxes) = (&self.store, &self.store.boxes[..]);
        Work::with(|work| {
            let mut keys = std::mem::take(&mut work.pairs);
            keys.clear();
            let mut note = |slot: u32, candidates: &[u32]| {
                for &candidate in candidates {
                    let other = slot_of(candidate);
                    if store.is_on(slot, layers)
                        && store.is_on(other, layers)
                        && (!is_doubtful(candidate)
                            || boxes[other as usize].touches(boxes[slot as usize]))
                    {
                        if keys.len() == MOST_PAIRS {
                            return ControlFlow::Break(());
                        }
                        keys.push(u64::from(slot.min(other)) << 32 | u64::from(slot.max(other)));
                    }
                }
                ControlFlow::Continue(())
            };
            let flow = with_kernel!(|kernel| self.grids.pairs(kernel, boxes, work, &mut note));
            ensure!(flow.is_continue(), TooLarge, "more than {MOST_PAIRS} pairs of boxes overlap");
            keys.sort_unstable();
            pairs.clear();
            pairs.extend(
                keys.iter().map(|&key| [store.id((key >> 32) as u32), store.id(key as u32)]),
            );
            work.pairs = keys;
            Ok(())
        })
    }

    /// Replaces `found` with the boxes in a shape, in order. `test` has the last word.
    fn select(
        &self,
        shape: Shape,
        layers: Layers,
        found: &mut Vec<BoxId>,
        test: &dyn Fn(Aabb) -> bool,
    ) {
        let (store, boxes) = (&self.store, &self.store.boxes[..]);
        let (corners, radius, doubt) = match shape {
            Shape::Box(corners) => (corners, 0.0, 0),
            Shape::Ball(centre, radius) => ([centre; 2], radius, 0),
            Shape::InBall(centre, radius) => ([centre; 2], radius, 1),
        };
        Work::with(|work| {
            with_kernel!(|kernel| {
                self.grids.gather(kernel, corners, radius, usize::MAX, work);
                let candidates = &mut work.candidates;
                if !store.all_on(layers) {
                    candidates
                        .retain(|candidate| store.layers(slot_of(candidate)).overlaps(layers));
                }
                for candidate in candidates.as_mut_slice() {
                    *candidate |= doubt;
                    let slot = slot_of(*candidate) as usize;
                    prefetch(store.generations.as_ptr().wrapping_add(slot));
                    if is_doubtful(*candidate) {
                        prefetch(boxes.as_ptr().wrapping_add(slot));
                    }
                }
                candidates.sort(kernel);
            });
            found.resize(work.candidates.len, BoxId::from_bits(0));
            let (places, mut kept) = (&mut found[..], 0);
            for &candidate in work.candidates.as_slice() {
                let slot = slot_of(candidate);
                if !is_doubtful(candidate) || test(boxes[slot as usize]) {
                    places[kept] = store.id(slot);
                    kept += 1;
                }
            }
            found.truncate(kept);
        });
    }
}
