//! Seeded worlds of every kind, with bodies and places to stand.

use fastrand::Rng;
use underfoot::geodata::{Geodata, LayeredGrid, Navmesh};
use underfoot::{Body, Space, Vec3, World};

use crate::worlds::{Level, between, stances};

const SIDE: u32 = 16;

pub struct Ground {
    pub world: World,
    /// Each with a personal radius.
    pub bodies: Vec<(Body, f32)>,
    imported: bool,
}

/// A yard with walls, and a ramp up to a deck over part of it.
fn layered(rng: &mut Rng) -> Geodata {
    let mut grid = LayeredGrid::builder([0.0; 3], 1.0, SIDE, SIDE).unwrap();
    for (x, z) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |z| (x, z))) {
        let ramp = z < 3 && (4..10).contains(&x);
        if z > 3 && rng.u8(..10) == 0 {
            grid.set_wall(x, z).unwrap();
            continue;
        }
        grid.add_layer(x, z, if ramp { 0.5 * (x - 3) as f32 } else { 0.0 }).unwrap();
        if x >= 10 && z < 12 {
            grid.add_layer(x, z, 3.5).unwrap();
        }
    }
    grid.build().unwrap().into()
}

/// Crooked, rolling triangles with holes among them.
fn navmesh(rng: &mut Rng) -> Geodata {
    let corner = |index: u32| {
        let [x, z] = [index % 9, index / 9].map(|at| 2.0 * at as f32 + between(rng, -0.4, 0.4));
        Vec3::new(x, between(rng, 0.0, 0.4), z)
    };
    let vertices = (0..81).map(corner).collect();
    let squares = (0..64).map(|square| square / 8 * 9 + square % 8).filter(|_| rng.u8(..6) != 0);
    let triangles = squares.flat_map(|at| [[at, at + 9, at + 1], [at + 1, at + 9, at + 10]]);
    Navmesh::from_triangles(vertices, triangles.collect()).unwrap().into()
}

impl Ground {
    /// Voxels, meshes, a layered grid and a navmesh in turn.
    pub fn any(seed: u64, rng: &mut Rng) -> Self {
        if seed % 4 < 2 {
            let level = Level::any(seed, rng);
            let level = if rng.u8(..3) == 0 { level.painted(rng) } else { level };
            let bodies = [level.body(rng), level.body(rng)].map(|body| (body, body.radius()));
            return Self { world: level.build(), bodies: bodies.into(), imported: false };
        }
        let ground = if seed % 4 == 2 { layered(rng) } else { navmesh(rng) };
        let world = World::builder().suited_to(&ground).geodata(ground).build().unwrap();
        let bodies = vec![(world.default_body(), 0.3), (Body::new(0.3, 1.8).step(0.6), 0.3)];
        Self { world, bodies, imported: true }
    }

    pub fn stances(&self, body: &Body, rng: &mut Rng, count: usize) -> Vec<Vec3> {
        if !self.imported {
            return stances(&self.world, body, rng, count);
        }
        let mut draw = |_| {
            let at = [16.0, 4.0, 16.0].map(|most| between(rng, 0.0, most));
            self.world.nearest_standable(at, 4.0, body).unwrap()
        };
        (0..count).filter_map(&mut draw).collect()
    }
}
