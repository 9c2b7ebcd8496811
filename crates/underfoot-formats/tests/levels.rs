//! Real levels bake with no options, and a body swept along their paths touches nothing.
//!
//! The long run is `cargo test --release -p underfoot-formats --test levels -- --ignored --nocapture`.
#![cfg(all(feature = "obj", feature = "gltf"))]

#[path = "../../underfoot/tests/promises/oracle"]
#[expect(dead_code, reason = "the library's own tests use the rest")]
mod oracle {
    pub mod faces;
    pub mod sweep;
}

use std::path::Path;

use fastrand::Rng;
use oracle::faces::{Face, Faces, narrow};
use oracle::sweep::Sweep;
use underfoot::{Body, Space, Vec3, Walk, World};
use underfoot_formats::{Import, read};

const BODIES: [(&str, Body); 3] = [
    ("small", Body::new(0.2, 0.9).step(0.25)),
    ("person", Body::new(0.3, 1.8)),
    ("large", Body::new(0.7, 2.4)),
];

/// Each level's file, its scale, and the least share of its random pairs that must be joined.
const LEVELS: [(&str, f32, f64); 6] = [
    ("nav_test.obj", 1.0, 0.12),
    ("dungeon.obj", 1.0, 0.6),
    ("undulating.obj", 1.0, 0.9),
    ("pandora.obj", 0.125, 0.07),
    ("zdm2.obj", 0.125, 0.07),
    ("town_model.gltf", 1.0, 0.7),
];

/// Draws points on faces that look up, by area, except that a vast apron counts for little.
struct Floors<'a>(Vec<(f64, &'a Face)>);

impl<'a> Floors<'a> {
    fn of(faces: &'a Faces) -> Self {
        let mut total = 0.0;
        let floors = faces.all.iter().filter(|face| face.normal.y > 0.0 && face.tangent() < 1.0);
        let summed = floors.map(|face| {
            total += (face.normal.y / 2.0).min(50.0);
            (total, face)
        });
        Self(summed.collect())
    }

    fn draw(&self, rng: &mut Rng) -> Vec3 {
        let drawn = rng.f64() * self.0[self.0.len() - 1].0;
        let [a, b, c] = self.0[self.0.partition_point(|&(total, _)| total < drawn)].1.corners;
        narrow(a.lerp(b.lerp(c, rng.f64()), rng.f64().sqrt()))
    }
}

fn sweep_levels(paths: usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/levels");
    if !folder.is_dir() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", folder.display());
        return eprintln!("skipped: {} is missing", folder.display());
    }
    let mut failures = Vec::new();
    for (file, scale, least_joined) in LEVELS {
        let scene = read(folder.join(file), &Import::new().scale(scale)).unwrap();
        let mut world = World::builder().props(scene.props().iter().cloned()).build().unwrap();
        let faces = Faces::of(&world);
        let floors = Floors::of(&faces);
        for (name, body) in BODIES {
            world.prepare(&body).unwrap();
            let (sweep, mut rng) = (Sweep::new(&faces, &body, world.cell()), Rng::with_seed(1));
            let mut stance = || {
                let mut draws = (0..1000).map(|_| floors.draw(&mut rng));
                draws.find_map(|at| world.settle(at, &body).unwrap()).expect("the body fits")
            };
            let (mut complete, mut length, mut faults) = (0, 0.0, Vec::new());
            let (mut drawn, mut joined) = (0, 0);
            for index in 0..paths {
                // Most pairs are drawn until they are joined. The rest may give a closest approach.
                let (from, to) = loop {
                    let (from, to) = (stance(), stance());
                    let reachable = world.reachable(from, to, &body).unwrap().is_complete();
                    (drawn, joined) = (drawn + 1, joined + usize::from(reachable));
                    if reachable || index % 25 == 0 {
                        break (from, to);
                    }
                };
                let walk = Walk::new(&body).partial();
                let walk = if index % 15 == 7 { walk.exact() } else { walk };
                let path = world.path(from, to, &walk).unwrap();
                let verdict = match index % 2 {
                    0 => sweep.hugging(world.follow_ground(&path).points()),
                    _ => sweep.along(path.points()),
                };
                faults.extend(verdict.err().map(|fault| format!("{from} to {to}: {fault}")));
                complete += usize::from(path.is_complete());
                length += f64::from(path.length());
            }
            let report = format!(
                "{file}, {name}: {paths} paths, {complete} complete, {:.1} km, {} rejected; {joined} of {drawn} pairs joined",
                length / 1000.0,
                faults.len()
            );
            println!("{report}");
            faults.iter().take(5).for_each(|fault| println!("  {fault}"));
            if !faults.is_empty()
                || complete < paths - paths.div_ceil(25)
                || (joined as f64) < least_joined * drawn as f64
            {
                failures.push(report);
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_sample_of_paths_on_each_level_passes_the_sweep() {
    sweep_levels(200);
}

#[test]
#[ignore = "takes minutes, even in release"]
fn ten_thousand_paths_on_each_level_pass_the_sweep() {
    sweep_levels(10_000);
}
