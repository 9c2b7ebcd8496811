//! A cone finds a box if and only if they share a point.

use fastrand::Rng;
use underfoot::nearby::{Cone, Nearby};
use underfoot::{Aabb, Layers, Vec3};

use crate::scenes::offset;
use crate::seeds::for_seeds;

const STEPS: u16 = 24;

fn finds(cone: Cone, bounds: Aabb) -> bool {
    let (mut index, mut found) = (Nearby::new(), Vec::new());
    index.insert(bounds, Layers::DEFAULT).unwrap();
    index.in_cone(cone, Layers::ALL, &mut found).unwrap();
    !found.is_empty()
}

/// The sides of a box, which is flat or thin now and then.
fn size(rng: &mut Rng) -> Vec3 {
    [(); 3].map(|()| if rng.u8(..6) == 0 { 0.0 } else { rng.f32() * 12.0 }).into()
}

#[test]
fn a_cone_agrees_with_a_lattice_of_points_in_the_box() {
    for_seeds(30, 70, |_, rng| {
        let mut decided = 0;
        for _ in 0..100 {
            let (eye, size) = (offset(rng, 5.0), size(rng));
            let min = offset(rng, 8.0) - size * 0.5;
            let facing = if rng.u8(..4) == 0 { Vec3::new(0., 0., -2.) } else { offset(rng, 1.0) };
            let angle = [rng.f32() * 180.0, rng.f32() * 50.0, 90.0][rng.usize(..3)];
            let range = rng.f32() * 16.0;
            let outside = |point: Vec3| {
                let (to, axis) = (point - eye, facing * (1.0 / facing.length()));
                let cosine = (to.x * axis.x + to.y * axis.y + to.z * axis.z) / to.length();
                let past = (cosine.clamp(-1.0, 1.0).acos() - angle.to_radians()).min(1.5);
                (to.length() - range).max(to.length() * past.max(-1.5).sin())
            };
            let mut least = f32::INFINITY;
            for n in 0..(STEPS + 1).pow(3) {
                let part =
                    |axis| f32::from(n / (STEPS + 1).pow(axis) % (STEPS + 1)) / f32::from(STEPS);
                let step = Vec3::new(size.x * part(0), size.y * part(1), size.z * part(2));
                least = least.min(outside(min + step));
            }
            // Every point of the box is within this of a point of the lattice.
            let coarseness = size.length() / f32::from(STEPS) / 2.0;
            if least < -1e-3 || least > coarseness + 1e-3 {
                let (cone, bounds) =
                    (Cone::new(eye, facing, angle, range), Aabb::new(min, min + size));
                assert_eq!(finds(cone, bounds), least < 0.0, "{cone:?} {bounds:?}");
                decided += 1;
            }
        }
        decided
    });
}

#[test]
fn the_side_and_the_range_count_as_inside() {
    let ahead = |angle, range| Cone::new([0.; 3], [1., 0., 0.], angle, range);
    let point = |x, z| Aabb::new([x, 0., z], [x, 0., z]);
    assert!(finds(ahead(45.0, 9.0), point(3., 3.)) && !finds(ahead(45.0, 9.0), point(3., 3.001)));
    assert!(finds(ahead(90.0, 5.0), point(0., 5.)) && !finds(ahead(90.0, 5.0), point(-0.001, 4.)));
    assert!(finds(ahead(0.0, 5.0), point(5., 0.)) && !finds(ahead(0.0, 5.0), point(-1., 0.)));
    assert!(finds(ahead(0.0, 0.0), point(0., 0.)) && finds(ahead(180.0, 5.0), point(-5., 0.)));
    assert!(finds(ahead(1.0, f32::INFINITY), point(1e30, 1e27)));

    // This wall is in range beside the eye, and in the angle only from 5 away.
    let wall = Aabb::new([-50., -1., 3.], [50., 1., 4.]);
    let angle = 0.6_f32.asin().to_degrees();
    assert!(finds(ahead(angle, 5.01), wall) && !finds(ahead(angle, 4.99), wall));
}
