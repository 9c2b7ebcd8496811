use glam::DVec3;
use underfoot::prop::{Prop, Shape};
use underfoot::{Aabb, Camera, Ray, Traits, Transform, Vec3};

use crate::oracle::*;

/// Möller and Trumbore's test.
fn distance_to([a, b, c]: [DVec3; 3], ray: Ray) -> Option<f64> {
    let (direction, offset) = (wide(ray.direction()).normalize(), wide(ray.origin()) - a);
    let (p, q) = (direction.cross(c - a), offset.cross(b - a));
    let [u, v, t] = [offset.dot(p), direction.dot(q), (c - a).dot(q)].map(|x| x / (b - a).dot(p));
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && t >= 0.0 && t <= ray.max_distance().into())
        .then_some(t)
}

#[test]
fn a_segment_hits_the_triangle_that_a_scan_finds() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let plain = random_soup(&mut rng);
        let placed = plain.clone().with_transform(random_placing(&mut rng));
        let Shape::Mesh(mesh) = plain.shape() else { unreachable!() };
        for _ in 0..100 {
            let ray = Ray::between(random_vector(&mut rng, 6.0), random_vector(&mut rng, 6.0));
            assert_eq!(mesh.raycast(ray), plain.raycast(ray), "seed {seed}");
            let distances: Vec<_> =
                triangles(&placed).iter().map(|&t| distance_to(t, ray)).collect();
            let (hit, nearest) = (
                placed.raycast(ray).unwrap(),
                distances.iter().flatten().copied().reduce(f64::min),
            );
            assert_eq!(hit.is_some(), nearest.is_some(), "seed {seed}: {ray:?}");
            if let (Some(hit), Some(nearest)) = (hit, nearest) {
                let own = distances[hit.triangle().unwrap() as usize].unwrap();
                let error = (own - nearest).max((f64::from(hit.distance()) - nearest).abs());
                assert!(error < 1e-5, "seed {seed}: {ray:?}");
            }
        }
    }
}

#[test]
fn a_mirrored_prop_keeps_its_outside_and_any_prop_can_be_picked() {
    let grass = Prop::cuboid(Aabb::new([1.0; 3], [2.0; 3])).with_traits(Traits::PASSABLE);
    let grass = grass.with_transform(Transform::scale([-1.0, 1.0, 1.0]));
    let hit = grass.raycast(Ray::between([0.0, 1.5, 1.5], [-1.0, 1.5, 1.5])).unwrap().unwrap();
    assert_eq!((hit.normal(), hit.is_from_behind()), (Vec3::new(1.0, 0.0, 0.0), false));
    assert_eq!(grass.raycast(Ray::between([0.0, 1.5, 1.5], [-0.99, 1.5, 1.5])), Ok(None));
}

#[test]
fn the_ray_through_a_points_pixel_passes_through_the_point() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [eye, target, up] = [(); 3].map(|()| random_vector(&mut rng, 9.0));
        let size = [rng.u32(100..2000), rng.u32(100..2000)];
        let (aspect, angle) = (f64::from(size[0]) / f64::from(size[1]), 20.0 + rng.f32() * 100.0);

        let back = (wide(eye) - wide(target)).normalize();
        let right = wide(up).cross(back).normalize();
        let to_world = glam::DAffine3::from_cols(right, back.cross(right), back, wide(eye));
        let zoom = 1.0 / (f64::from(angle).to_radians() / 2.0).tan();
        // The perspective one has reversed depth and no far plane.
        let (camera, [near, far], scale, [z, w]) = if rng.bool() {
            let rest = [[0.0, 0.0, 0.0, -1.0], [0.0, 0.0, 0.5, 0.0]];
            (Camera::perspective(eye, target, angle), [1.0, 0.0], zoom, rest)
        } else {
            let rest = [[0.0, 0.0, -0.02, 0.0], [0.0, 0.0, -1.0, 1.0]];
            (Camera::orthographic(eye, target, angle), [-1.0, 1.0], 2.0 / f64::from(angle), rest)
        };
        let lens = [[scale / aspect, 0.0, 0.0, 0.0], [0.0, scale, 0.0, 0.0], z, w];
        let matrix = glam::DMat4::from_cols_array_2d(&lens) * to_world.inverse();

        let point = to_world.transform_point3(wide(random_vector(&mut rng, 3.0)) - DVec3::Z * 9.0);
        let clip = matrix.project_point3(point);
        let pixel = [(1.0 + clip.x) * f64::from(size[0]), (1.0 - clip.y) * f64::from(size[1])];
        let columns = matrix.as_mat4().to_cols_array_2d();
        for camera in [camera.with_up(up), Camera::from_matrix(columns, near, far)] {
            let ray = camera.ray(pixel.map(|twice| twice as f32 / 2.0), size).unwrap();
            let (offset, direction) = (point - wide(ray.origin()), wide(ray.direction()));
            assert!(offset.distance(direction * offset.length()) < 1e-3, "seed {seed}: {camera:?}");
        }
    }
}
