//! What the fuzz targets share.

pub mod samples;

use std::path::{Path, PathBuf};

use underfoot::cell::Moves;
use underfoot::{Aabb, CellWalk, Ray, Snapshot, Space, Vec3, Walk, World, WorldBuilder};

/// Parts the pieces of an input. Unlike a length, it stays true when bytes are inserted.
pub const PARTING: &[u8] = b"\xffPART";

pub fn parts(mut input: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(end) = input.windows(PARTING.len()).position(|bytes| bytes == PARTING) {
        parts.push(&input[..end]);
        input = &input[end + PARTING.len()..];
    }
    parts.push(input);
    parts
}

/// Writes a target's first inputs, before the fuzzer reads its folder.
pub fn sow(seeds: impl IntoIterator<Item = Vec<u8>>) {
    let Some(folder) = std::env::var_os("UNDERFOOT_CORPUS") else { return };
    for (number, seed) in seeds.into_iter().enumerate() {
        std::fs::write(Path::new(&folder).join(format!("seed-{number}")), seed).unwrap();
    }
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// It refuses any world that would take long to bake.
pub fn small_builder() -> WorldBuilder {
    World::builder().memory_limit(1 << 17)
}

/// Asks a question of each kind across a world. Any answer will do, and so will an error.
pub fn ask(world: &Snapshot) {
    let Aabb { min, max } = world.bounds().unwrap_or(Aabb::new([0.0; 3], [4.0; 3]));
    let at = |share: f32| Vec3 { y: max.y, ..min + (max - min) * share };
    let body = world.default_body();
    let [from, to] = [at(0.1), at(0.9)]
        .map(|at| world.nearest_standable(at, f32::INFINITY, &body).ok().flatten().unwrap_or(at));
    for walk in [Walk::new(&body).partial(), Walk::new(&body.drop(2.0).jump(1.0)).exact()] {
        let _ = world.path(from, to, &walk).map(|path| world.follow_ground(&path));
    }
    let _ = (world.why_not(at(0.5), &body), world.move_along_ground(from, to, &body));
    let _ = (world.nearest_floor(at(0.5)), world.line_of_sight(from, at(0.9)));
    let _ = world.raycast(Ray::new(at(0.0), to - at(0.0)));
    let _ = world.cell_path([0, 0, 0], [3, 0, 3], &CellWalk::new(Moves::eight()));
}
