//! Boxes that are turned, stretched and mirrored at random, against a test of each in its own space.

use glam::DVec3;

use super::*;
use crate::geom::{Ray, Transform};

struct Heap {
    centre: Vec3,
    placings: Vec<Transform>,
    solids: Solids,
}

fn random_vector(rng: &mut fastrand::Rng, reach: f32) -> Vec3 {
    [(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach).into()
}

impl Heap {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let centre = Vec3::from([[0.0; 3], [1e5, 30.0, -1e5]][rng.usize(..2)]);
        let placing = |_| {
            let sizes = random_vector(rng, 2.0).to_array().map(|s| s + 0.3f32.copysign(s));
            Transform::scale(sizes)
                .then(Transform::rotation([(); 4].map(|()| rng.f32() - 0.5)))
                .then(Transform::translation(centre + random_vector(rng, 6.0)))
        };
        let placings: Vec<Transform> = (0..20).map(placing).collect();
        let shapes = [cuboid([-1.0; 3], [1.0; 3]), box_mesh([-1.0; 3], [1.0; 3])];
        let props = shapes.iter().cycle().zip(&placings).map(|(s, &t)| s.clone().with_transform(t));
        Self { centre, solids: solids(props), placings }
    }

    /// Where a line enters and leaves each box that it meets, with the box's id.
    fn spans(&self, origin: Vec3, direction: DVec3) -> Vec<(f64, f64, u64)> {
        let span = |(id, placing): (u64, &Transform)| {
            let local = placing.0.inverse();
            let (from, along) = (local.transform_point3(origin.wide()), local.matrix3 * direction);
            let (a, b) = ((-1.0 - from) / along, (1.0 - from) / along);
            (a.min(b).max_element(), a.max(b).min_element(), id)
        };
        (0..).zip(&self.placings).map(span).filter(|span| span.0 <= span.1).collect()
    }
}

#[test]
fn rays_match_and_their_hits_can_be_seen() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let heap = Heap::random(&mut rng);
        for _ in 0..200 {
            let origin = heap.centre + random_vector(&mut rng, 8.0);
            let ray = Ray::new(origin, random_vector(&mut rng, 9.0)).up_to(rng.f32() * 20.0);
            let ignored = rng.u64(..20);
            let filter = Filter::new().ignoring(PropId::from_bits(ignored));
            let mut spans = heap.spans(origin, ray.direction().wide().normalize());
            spans.retain(|span| span.2 != ignored);
            let faces = spans.iter().flat_map(|&(a, b, id)| [(a, id, false), (b, id, true)]);
            let ahead = faces.filter(|face| (0.0..=ray.max_distance().into()).contains(&face.0));
            let expected = ahead.min_by(|a, b| a.0.total_cmp(&b.0));

            let hit = heap.solids.ray(ray, &filter).unwrap();
            let found = hit.map(|hit| (hit.prop().unwrap().to_bits(), hit.is_from_behind()));
            assert_eq!(found, expected.map(|face| (face.1, face.2)), "seed {seed}: {ray:?}");
            let (Some(hit), Some((distance, ..))) = (hit, expected) else { continue };
            assert!((f64::from(hit.distance()) - distance).abs() < 2e-6, "seed {seed}: {ray:?}");
            assert!(hit.normal().wide().dot(ray.direction().wide()) < 0.0, "seed {seed}");

            // Far out, rounding the point swings the line enough to clip a box on the way.
            if heap.centre == Vec3::ZERO && spans.iter().all(|span| span.0 > 0.0 || span.1 < 0.0) {
                let seen = heap.solids.line_of_sight(origin, hit.point(), &filter);
                assert_eq!(seen, Ok(true), "seed {seed}: {ray:?}");
                assert!(!heap.solids.inside(hit.point(), &filter), "seed {seed}: {ray:?}");
            }
        }
    }
}

#[test]
fn sight_matches() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let heap = Heap::random(&mut rng);
        for _ in 0..200 {
            let from = heap.centre + random_vector(&mut rng, 7.0);
            let to = from + random_vector(&mut rng, 4.0);
            let on_a_surface = |at: Vec3| {
                let spans = DVec3::AXES.map(|axis| heap.spans(at, axis)).concat();
                spans.iter().any(|span| span.0.abs().min(span.1.abs()) < 0.05)
            };
            if !on_a_surface(from) && !on_a_surface(to) {
                let spans = heap.spans(from, to.wide() - from.wide());
                let clear = spans.iter().all(|span| span.0 > 1.0 || span.1 < 0.0);
                assert_eq!(heap.solids.sees(from, to), clear, "seed {seed}: {from} to {to}");
            }
        }
    }
}

#[test]
fn heights_match_and_are_their_own_ground() {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let heap = Heap::random(&mut rng);
        for _ in 0..200 {
            let at = heap.centre + random_vector(&mut rng, 7.0);
            let spans = heap.spans(at, DVec3::Y);
            let exposed = |&top: &f64| !spans.iter().any(|span| span.0 < top && top < span.1);
            let tops = || spans.iter().map(|span| span.1).filter(exposed);
            let below = tops().filter(|&top| top <= 0.0).reduce(f64::max);
            let above = tops().filter(|&top| top > 0.0).reduce(f64::min);
            for (found, rise) in heap.solids.heights(at).into_iter().zip([below, above]) {
                assert_eq!(found.is_some(), rise.is_some(), "seed {seed}: {at}");
                let (Some(y), Some(rise)) = (found, rise) else { continue };
                assert!((f64::from(y - at.y) - rise).abs() < 1e-5, "seed {seed}: {at}");
                let again = heap.solids.heights(Vec3 { y, ..at })[0];
                assert!(again.is_some_and(|again| (again - y).abs() < 1e-5), "seed {seed}: {at}");
                assert!(!heap.solids.inside(Vec3 { y, ..at }, &Filter::new()), "seed {seed}: {at}");
            }
        }
    }
}
