//! Unit cubes of every kind of shape, and points on the half lattice, so that nearly every query
//! meets a face, an edge or a corner exactly. The oracles work in whole numbers.

use std::collections::BTreeSet;

use glam::IVec3;

use super::*;
use crate::geom::{Ray, Transform};
use crate::voxel::{BlockType, GridOptions};

const SIDE: i32 = 4;

struct Cubes {
    filled: BTreeSet<[i32; 3]>,
    shift: Vec3,
    solids: Solids,
}

impl Cubes {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let shift = Vec3::from([[0.0; 3], [-2.0; 3], [1e5, -64.0, -1e5]][rng.usize(..3)]);
        let mut terrain = VoxelGrid::new(GridOptions::unbounded().with_origin(shift)).unwrap();
        let mut vehicle = VoxelGrid::unbounded(1.0).unwrap();
        let stone = terrain.add_block(BlockType::new("stone")).unwrap();
        vehicle.add_block(BlockType::new("stone")).unwrap();
        let (mut filled, mut props) = (BTreeSet::new(), Vec::new());
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        let (density, only_kind) = (rng.f32() * 0.6, rng.u8(..10));
        for index in 0..SIDE.pow(3) {
            let cell = [index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE];
            if rng.f32() >= density {
                continue;
            }
            filled.insert(cell);
            let min = Vec3::from(cell.map(|i| i as f32)) + shift;
            let placing = Transform::scale([[0.25, -0.25][rng.usize(..2)]; 3])
                .then(Transform::turn(90.0 * f32::from(rng.u8(..4))))
                .then(Transform::translation(min + [0.5; 3].into()));
            match if only_kind < 5 { only_kind } else { rng.u8(..5) } {
                0 => terrain.set(cell, stone).unwrap(),
                1 => vehicle.set(cell, stone).unwrap(),
                2 => props.push(cuboid([-2.0; 3], [2.0; 3]).with_transform(placing)),
                3 => props.push(box_mesh([-2.0; 3], [2.0; 3]).with_transform(placing)),
                _ => {
                    let cube = Mesh::cuboid(Aabb::new(min, min + [1.0; 3].into())).unwrap();
                    let first = vertices.len() as u32;
                    vertices.extend(cube.vertices());
                    triangles.extend(cube.triangles().iter().map(|t| t.map(|i| first + i)));
                }
            }
        }
        props.push(Prop::voxels(vehicle).with_transform(Transform::translation(shift)));
        props.push(Prop::mesh(Mesh::new(vertices, triangles).unwrap()));
        Self { filled, shift, solids: Solids { voxels: terrain, ..solids(props) } }
    }

    fn is_free(&self, cell: IVec3) -> bool {
        !self.filled.contains(&cell.to_array())
    }

    fn in_world(&self, halves: IVec3) -> Vec3 {
        Vec3::narrow(halves.as_dvec3() / 2.0) + self.shift
    }

    /// Whether `to` is reached by moving along each axis at most once, through free cells.
    fn joined(&self, from: IVec3, to: IVec3) -> bool {
        let step = |axis: usize| from + IVec3::AXES[axis] * (to - from)[axis];
        let onward = (0..3).any(|axis| from[axis] != to[axis] && self.joined(step(axis), to));
        self.is_free(from) && (from == to || onward)
    }

    /// Follows the free cells that touch the line, in steps so short that it meets lattice planes
    /// only at the even ones.
    fn is_clear(&self, from: IVec3, to: IVec3) -> bool {
        let steps = 2 * (to - from).abs().max(IVec3::ONE).element_product();
        let touching = |step: i32| cells_at(from * steps + (to - from) * step, 2 * steps);
        let mut reached: Vec<IVec3> = touching(1).filter(|&cell| self.is_free(cell)).collect();
        for step in (3..steps).step_by(2) {
            let keeps_side = |a: IVec3, b: IVec3| (a.cmpeq(b) | from.cmpne(to)).all();
            let arrives =
                |&b: &IVec3| reached.iter().any(|&a| keeps_side(a, b) && self.joined(a, b));
            let arrived: Vec<IVec3> = touching(step).filter(arrives).collect();
            reached =
                touching(step).filter(|&b| arrived.iter().any(|&a| self.joined(a, b))).collect();
        }
        !reached.is_empty()
    }
}

/// The cells that touch the point `numerator / denominator`.
fn cells_at(numerator: IVec3, denominator: i32) -> impl Iterator<Item = IVec3> {
    let cell = move |i: i32| numerator - IVec3::new(i & 1, i >> 1 & 1, i >> 2);
    let all = (0..8).map(|i| cell(i).div_euclid(IVec3::splat(denominator)).to_array());
    all.collect::<BTreeSet<_>>().into_iter().map(IVec3::from)
}

fn random_point(rng: &mut fastrand::Rng) -> IVec3 {
    let whole = rng.bool();
    [(); 3].map(|()| if whole { 2 * rng.i32(0..=SIDE) } else { rng.i32(-1..=2 * SIDE + 1) }).into()
}

#[test]
fn sight_matches_a_walk_through_the_free_cells() {
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let cubes = Cubes::random(&mut rng);
        for _ in 0..100 {
            let (from, to) = (random_point(&mut rng), random_point(&mut rng));
            let seen = cubes.solids.sees(cubes.in_world(from), cubes.in_world(to));
            assert_eq!(seen, cubes.is_clear(from, to), "seed {seed}: halves {from} to {to}");
        }
    }
}

#[test]
fn heights_and_insides_match_the_cells() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let cubes = Cubes::random(&mut rng);
        for _ in 0..100 {
            let halves = random_point(&mut rng);
            let at = cubes.in_world(halves);
            let inside = cells_at(halves, 2).all(|cell| !cubes.is_free(cell));
            assert_eq!(cubes.solids.inside(at, &Filter::new()), inside, "seed {seed}: {at}");

            let is_top = |&y: &i32| {
                let mut above = cells_at(halves.with_y(2 * y + 1), 2);
                above.any(|cell| cubes.is_free(cell) && !cubes.is_free(cell - IVec3::Y))
            };
            let below = (0..=SIDE).filter(is_top).rfind(|y| 2 * y <= halves.y);
            let above = (0..=SIDE).filter(is_top).find(|y| 2 * y > halves.y);
            let expected = [below, above].map(|y| Some(y? as f32 + cubes.shift.y));
            assert_eq!(cubes.solids.heights(at), expected, "seed {seed}: {at}");
        }
    }
}

#[test]
fn a_ray_from_the_air_stops_on_a_cube_before_sight_does() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let cubes = Cubes::random(&mut rng);
        for _ in 0..100 {
            let (from, to) = (random_point(&mut rng), random_point(&mut rng));
            if from == to || !cells_at(from, 2).all(|cell| cubes.is_free(cell)) {
                continue;
            }
            let ray = Ray::between(cubes.in_world(from), cubes.in_world(to));
            let Some(hit) = cubes.solids.ray(ray, &Filter::new()).unwrap() else {
                assert!(cubes.is_clear(from, to), "seed {seed}: {ray:?}");
                continue;
            };
            let point = (hit.point() - cubes.shift).wide();
            let touches = |cell: [i32; 3]| {
                (point - IVec3::from(cell).as_dvec3() - 0.5).abs().max_element() < 0.51
            };
            assert!(cubes.filled.iter().any(|&cell| touches(cell)), "seed {seed}: {hit:?}");
            if let Some(cell) = hit.cell().map(|cell| cell.to_array()) {
                assert!(cubes.filled.contains(&cell) && touches(cell), "seed {seed}: {hit:?}");
            }
        }
    }
}
