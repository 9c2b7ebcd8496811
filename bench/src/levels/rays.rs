//! The closest hit on a triangle mesh.

use anyhow::{Result, ensure};
use parry3d::query::RayCast;
use parry3d::shape::TriMesh;
use underfoot::{Ray, Vec3};

use crate::data::Level;
use crate::harness::{Report, race, show_time, timed};

const RAYS: usize = 100_000;

/// Rays in all directions that start within a metre of a random triangle.
pub fn random_rays(level: &Level, count: usize) -> Vec<Ray> {
    let mut rng = fastrand::Rng::with_seed(1);
    let in_ball = |rng: &mut fastrand::Rng| loop {
        let point = Vec3::from([(); 3].map(|()| rng.f32() * 2.0 - 1.0));
        if (0.1..1.0).contains(&point.length()) {
            return point;
        }
    };
    let ray = |_| {
        let triangle = level.triangles[rng.usize(..level.triangles.len())];
        let [a, b, c] = triangle.map(|corner| Vec3::from(level.vertices[corner as usize]));
        let (offset, direction) = (in_ball(&mut rng), in_ball(&mut rng));
        Ray::new((a + b + c) * (1.0 / 3.0) + offset, direction * direction.length().recip())
    };
    (0..count).map(ray).collect()
}

pub fn race_parry(report: &Report, levels: &[Level]) -> Result<()> {
    let Some(mut case) = report.case("triangle-ray", "parry3d", 2.5) else { return Ok(()) };
    for level in levels {
        let mesh = level.mesh()?;
        let (our_build, ()) = timed(|| mesh.prepare_rays());
        let vertices = level.vertices.iter().map(|&at| at.into()).collect();
        let (their_build, peer) = timed(|| TriMesh::new(vertices, level.triangles.clone()));
        let peer = peer?;

        let rays = random_rays(level, RAYS);
        let ours =
            |&ray: &Ray| mesh.raycast(ray).ok().flatten().map(|hit| (hit.distance(), hit.normal()));
        let theirs = |ray: &Ray| {
            let [origin, direction] =
                [ray.origin(), ray.direction()].map(|at| at.to_array().into());
            let ray = parry3d::query::Ray::new(origin, direction);
            let hit = peer.cast_local_ray_and_get_normal(&ray, f32::MAX, false);
            hit.map(|hit| (hit.time_of_impact, Vec3::from(hit.normal.to_array())))
        };
        let differ = |ray: &&Ray| match (ours(ray), theirs(ray)) {
            (Some(a), Some(b)) => (a.0 - b.0).abs() > 0.01,
            (a, b) => a.is_some() != b.is_some(),
        };
        // The peer works in `f32`, and lets a few rays slip between triangles.
        let differing = rays.iter().filter(differ).count();
        ensure!(differing * 2000 <= RAYS, "{}: {differing} rays disagree", level.name);

        let seconds = race(
            5,
            || rays.iter().map(ours).filter_map(std::hint::black_box).count(),
            || rays.iter().map(theirs).filter_map(std::hint::black_box).count(),
        );
        let hits = rays.iter().filter_map(ours).count() * 100 / RAYS;
        let (our_build, their_build) = (show_time(our_build), show_time(their_build));
        let remark =
            format!("{hits}% hit, {differing} differ; built in {our_build}, {their_build}");
        case.times(&level.name, seconds, RAYS, &remark);
    }
    case.finish();
    Ok(())
}
