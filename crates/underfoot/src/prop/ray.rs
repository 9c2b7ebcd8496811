//! The closest hit of a ray on a mesh, on one prop, or on a whole world.

use super::facets::{Facet, Instance};
use super::filter::{Filter, Stopping};
use super::line::{Crossing, Line, hair};
use super::{Hit, Mesh, Prop, PropId, Solids};
use crate::error::Result;
use crate::geom::Ray;

/// The best crossing so far, and what it is on.
pub(super) struct Closest<T> {
    pub line: Line,
    length: f64,
    /// The `t` past which nothing can win.
    pub reach: f64,
    rank: (u64, u64, u64),
    found: Option<(Crossing, Facet, T)>,
}

/// A `t` that is not negative, rounded so that triangles which meet there tie.
#[inline]
pub(super) fn coarse(t: f64) -> u64 {
    (t.abs().to_bits() + (1 << 15)) >> 16
}

/// Past every `t` that ties with this one.
#[inline]
pub(super) fn past_ties(t: f64) -> f64 {
    t.abs() * (1.0 + 1e-10)
}

impl<T> Closest<T> {
    #[inline]
    pub(super) fn new(ray: Ray) -> Self {
        let line = Line::new(ray.origin().wide(), ray.direction().wide());
        let length = line.direction.length();
        // Half an `f32` step, so that a ray as long as a hit's distance reaches it again.
        let reach = f64::from(ray.max_distance()) * (1.0 + f64::from(f32::EPSILON) / 2.0) / length;
        Self { line, length, reach, rank: (u64::MAX, 0, 0), found: None }
    }

    #[inline]
    pub(super) fn offer(&mut self, id: u64, owner: T, facet: Facet) -> f64 {
        if let Some(Crossing { t, entering }) = self.line.crossing(facet.corners) {
            let t = if t.abs() * self.length <= hair(self.line.origin) / 64.0 { 0.0 } else { t };
            let rank = (coarse(t), id, u64::from(facet.part) << 32 | u64::from(facet.triangle));
            // A ray may leave the surface that it starts on.
            if (t > 0.0 || t == 0.0 && entering) && t <= self.reach && rank < self.rank {
                (self.rank, self.reach) = (rank, past_ties(t).min(self.reach));
                self.found = Some((Crossing { t, entering }, facet, owner));
            }
        }
        self.reach
    }

    #[inline]
    pub(super) fn triangle_hit(&self) -> Option<Hit> {
        let (Crossing { t, entering }, facet, _) = self.found.as_ref()?;
        let hit = facet.hit(self.line.at(*t), t * self.length, !entering);
        Some(Hit { triangle: Some(facet.triangle), ..hit })
    }

    #[inline]
    fn hit<P>(&self, id: Option<PropId>, instance: &Instance<P>) -> Option<Hit>
    where
        P: std::borrow::Borrow<Prop>,
    {
        let (Crossing { t, entering }, facet, _) = self.found.as_ref()?;
        Some(instance.hit(id, facet, self.line.at(*t), t * self.length, !entering))
    }
}

impl Mesh {
    /// The closest hit on either side of any triangle, in the mesh's own space. No ray slips between
    /// triangles that share an edge; there, the lowest index wins.
    ///
    /// The first call builds a tree, unless [`Self::prepare_rays`] did.
    ///
    /// # Errors
    /// A ray that is not finite, has no direction or has a negative length.
    pub fn raycast(&self, ray: Ray) -> Result<Option<Hit>> {
        let mut closest = Closest::new(ray.checked()?);
        let line = closest.line;
        self.bvh().along(&line, 0.0, closest.reach, |triangle, [a, b, c]| {
            closest.offer(
                0,
                (),
                Facet { corners: [a.wide(), b.wide(), c.wide()], part: 0, triangle },
            )
        });
        Ok(closest.triangle_hit())
    }
}

impl Prop {
    /// The closest hit on this prop as placed, whatever its traits and whatever else is in the way.
    /// For a segment, use [`Ray::between`].
    ///
    /// # Errors
    /// A ray that is not finite, has no direction or has a negative length, or a prop that a world
    /// would refuse.
    pub fn raycast(&self, ray: Ray) -> Result<Option<Hit>> {
        let mut closest = Closest::new(ray.checked()?);
        self.validate()?;
        let (line, instance, filter) = (closest.line, Instance::new(self), Filter::new());
        let sieve = filter.or(Stopping::EvenNothing);
        instance
            .facets_along(&line, 0.0, closest.reach, sieve, |facet| closest.offer(0, (), facet));
        Ok(closest.hit(None, &instance))
    }
}

impl Solids {
    /// The closest hit. Of equally close ones the terrain wins, then the lowest id and triangle.
    pub(crate) fn ray(&self, ray: Ray, filter: &Filter) -> Result<Option<Hit>> {
        let (ray, sieve) = (ray.checked()?, filter.or(Stopping::Either));
        let block = self.voxels.cast(ray, |kind| sieve.takes(kind.traits())).map(Hit::on_block);
        if self.props.by_place.is_empty() {
            return Ok(block);
        }
        let mut closest = Closest::new(block.map_or(ray, |hit| ray.up_to(hit.distance)));
        let line = closest.line;
        self.prop_facets(&line, 0.0, closest.reach, sieve, |id, instance, facet| {
            closest.offer(id.to_bits(), (id, instance), facet)
        });
        let prop = closest.found.and_then(|(_, _, (id, instance))| closest.hit(Some(id), instance));
        Ok(prop.filter(|hit| block.is_none_or(|block| hit.distance < block.distance)).or(block))
    }
}
