//! Rays, against `parry3d` and against the faster of two plain walks over a flat array.

use std::hint::black_box;

use anyhow::{Result, ensure};
use fastrand::Rng;
use parry3d::math::{IVector, Vector};
use parry3d::query::RayCast;
use parry3d::shape::Voxels;
use underfoot::Ray;
use underfoot::voxel::VoxelGrid;

use super::plain;
use super::scenes::Scene;
use crate::harness::{Report, best_of, timed};

const RAYS: usize = 100_000;
const PASSES: usize = 5;

/// Rays in random directions from empty cells: within four cells of a block, or anywhere.
fn random_rays(scene: &Scene, near: bool, reach: f32) -> Vec<Ray> {
    let solid = Vec::from_iter(scene.solid_cells());
    let (mut rng, mut rays) = (Rng::with_seed(7), Vec::new());
    while rays.len() < RAYS {
        let cell = match near {
            true => solid[rng.usize(..solid.len())].map(|n| n + rng.i32(-4..=4)),
            false => scene.size.map(|side| rng.i32(0..side)),
        };
        let along = Vector::from_array([(); 3].map(|()| rng.f32() * 2.0 - 1.0));
        if scene.contains(cell) && scene.get(cell) == 0 && (0.1..1.0).contains(&along.length()) {
            let from = cell.map(|n| n as f32 + 0.001 + 0.998 * rng.f32());
            rays.push(Ray::new(from, along.normalize().to_array()).up_to(reach));
        }
    }
    rays
}

/// The time of casting each ray, with the whole of each answer kept from the optimiser.
fn time_each<T>(rays: &[Ray], cast: impl Fn(Ray) -> T) -> f64 {
    timed(|| rays.iter().for_each(|&ray| _ = black_box(cast(ray)))).0
}

/// Fails unless the distances agree. The peers round in `f32`, so a few rays pass an edge on its
/// other side.
fn check(
    name: &str,
    rays: &[Ray],
    grid: &VoxelGrid,
    peer: impl Fn(Ray) -> Option<f32>,
) -> Result<()> {
    let mut differing = 0;
    for &ray in rays {
        differing += match (grid.raycast(ray)?, peer(ray)) {
            (Some(ours), Some(theirs)) => usize::from((ours.distance() - theirs).abs() > 0.02),
            (ours, theirs) => usize::from(ours.is_some() != theirs.is_some()),
        };
    }
    ensure!(differing <= rays.len() / 2000, "{name}: {differing} rays differ from the peer's");
    Ok(())
}

/// A row of a table: the input, our seconds and the peer's, and a remark.
type Row = (String, [f64; 2], String);

#[derive(Default)]
struct Rows {
    parry: Vec<Row>,
    short: Vec<Row>,
    long: Vec<Row>,
    batch: Vec<Row>,
}

impl Rows {
    fn race(&mut self, scene: &Scene, with_parry: bool, with_plain: bool) -> Result<()> {
        let grid = scene.grid(32)?;
        let parry = with_parry.then(|| {
            Voxels::new(Vector::ONE, &Vec::from_iter(scene.solid_cells().map(IVector::from_array)))
        });
        let kinds =
            [("near, 8", true, 8.0), ("near", true, f32::INFINITY), ("open", false, f32::INFINITY)];
        for (kind, near, reach) in kinds {
            let (name, rays) = (format!("{}, {kind}", scene.name), random_rays(scene, near, reach));
            let mut hits = Vec::new();
            grid.raycast_many(&rays, &mut hits)?;
            let same = rays.iter().zip(&hits).all(|(&ray, &hit)| grid.raycast(ray) == Ok(hit));
            ensure!(same, "{name}: the batch differs from single rays");
            let remark = format!("{}% hit", 100 * hits.iter().flatten().count() / RAYS);
            let mut single = || time_each(&rays, |ray| grid.raycast(ray));
            if let Some(parry) = &parry {
                let cast = |ray: Ray| {
                    let [from, along] =
                        [ray.origin(), ray.direction()].map(|v| v.to_array().into());
                    let theirs = parry3d::query::Ray::new(from, along);
                    parry.cast_local_ray_and_get_normal(&theirs, ray.max_distance().min(1e9), true)
                };
                check(&name, &rays, &grid, |ray| cast(ray).map(|hit| hit.time_of_impact))?;
                let times = best_of(PASSES, [&mut single, &mut || time_each(&rays, cast)]);
                self.parry.push((name.clone(), times, remark.clone()));
            }
            if with_plain {
                check(&name, &rays, &grid, |ray| plain::branching(scene, ray).map(|hit| hit.0))?;
                check(&name, &rays, &grid, |ray| plain::branchless(scene, ray).map(|hit| hit.0))?;
                let [single, batch, branching, branchless] = best_of(
                    PASSES,
                    [
                        &mut single,
                        &mut || timed(|| grid.raycast_many(&rays, &mut hits)).0,
                        &mut || time_each(&rays, |ray| plain::branching(scene, ray)),
                        &mut || time_each(&rays, |ray| plain::branchless(scene, ray)),
                    ],
                );
                let plain = branching.min(branchless);
                let remark = format!("{remark}; the textbook loop takes {:.2}x", branching / plain);
                let rows = if reach.is_finite() { &mut self.short } else { &mut self.long };
                rows.push((name.clone(), [single, plain], remark.clone()));
                self.batch.push((name, [batch, plain], remark));
            }
        }
        Ok(())
    }
}

pub fn run(report: &Report) -> Result<()> {
    let [with_parry, short, long, batch] =
        ["ray", "ray-short", "ray-long", "ray-batch"].map(|case| report.wants(case));
    let with_plain = short || long || batch;
    let mut rows = Rows::default();
    for name in ["terrain", "phantom_mansion", "balls"] {
        if (with_parry || with_plain) && report.wants_input(name) {
            let scene = match name {
                "terrain" => Scene::terrain([512, 128, 512]),
                "balls" => Scene::balls(),
                file => Scene::file(file)?,
            };
            rows.race(&scene, with_parry, with_plain)?;
        }
    }
    for (name, peer, target, rows) in [
        ("ray", "parry3d", 7.0, rows.parry),
        ("ray-short", "plain-dda", 1.0, rows.short),
        ("ray-long", "plain-dda", 2.5, rows.long),
        ("ray-batch", "plain-dda", 5.0, rows.batch),
    ] {
        if let Some(mut case) = report.case(name, peer, target) {
            rows.iter().for_each(|(input, times, remark)| case.times(input, *times, RAYS, remark));
            case.finish();
        }
    }
    Ok(())
}
