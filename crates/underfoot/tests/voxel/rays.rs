//! Rays, single and in batches.

use glam::DVec3;
use underfoot::voxel::{Block, BlockType, Face, GridOptions, VoxelGrid};
use underfoot::{Cell, Ray, Vec3};

use crate::model::{At, Model, cells, stone_grid};

/// A sparse world several leaves wide, for long leaps.
fn scattered(seed: u64) -> Model {
    let mut model = Model::after_edits(seed, 3);
    let spread = [40, 200, 700][seed as usize % 3];
    for _ in 0..150 {
        let min = model.focus.map(|middle| middle + model.rng.i32(-spread..spread));
        let (max, block) = (min.map(|low| low + model.rng.i32(0..4)), model.block());
        for at in cells(min, max).filter(|_| !block.is_empty()) {
            if model.grid.set(at, block).is_ok() {
                model.map.insert(at, block);
            }
        }
    }
    model
}

/// A ray that passes near a block. An awkward one starts and aims on the lattice of half cells.
fn random_ray(model: &mut Model, solid: &[At], awkward: bool) -> Ray {
    let rng = &mut model.rng;
    let target = DVec3::from(solid[rng.usize(..solid.len())].map(f64::from));
    let spread = [2.0, 20.0, 300.0][rng.usize(..3)];
    let mut around = |at: DVec3, spread: f64| {
        let point = at + DVec3::from([(); 3].map(|()| rng.f64() * 2.0 - 1.0)) * spread;
        if awkward { (point * 2.0).round() / 2.0 } else { point }
    };
    let (from, to) = (around(target, spread), around(target, 2.0));
    let mut direction = (to - from).as_vec3();
    direction[rng.usize(..3)] *= [1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1e-7, 1e-30][rng.usize(..8)];
    let direction = if direction == glam::Vec3::ZERO { glam::Vec3::X } else { direction };
    let reach = [f32::INFINITY, 8.0, rng.f32() * 300.0][rng.usize(..3)];
    Ray::new(model.world(from.into()), direction.to_array()).up_to(reach)
}

/// The distance at which the ray enters each block that it passes through, once the block has
/// grown by `margin`.
fn entries(model: &Model, ray: Ray, margin: f64) -> impl Iterator<Item = (f64, At, Block)> {
    let from = DVec3::from(model.local(ray.origin().to_array()));
    let along = glam::Vec3::from(ray.direction().to_array()).as_dvec3().normalize();
    model.map.iter().filter_map(move |(&at, &block)| {
        let min = DVec3::from(at.map(f64::from));
        let max = min + DVec3::new(1.0, model.height(block), 1.0);
        let [a, b] = [min - margin, max + margin].map(|side| (side - from) / along);
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (enter < leave).then_some((enter * f64::from(model.grid.block_size()), at, block))
    })
}

fn is_solid(entry: &BlockType) -> bool {
    entry.traits().stops_bodies()
}

#[test]
fn a_ray_finds_the_nearest_block() {
    let mut hits = 0;
    for seed in 0..30 {
        let mut model = if seed % 2 == 0 { scattered(seed) } else { Model::after_edits(seed, 6) };
        let solid: Vec<At> = model.map.keys().copied().collect();
        for n in 0..if solid.is_empty() { 0 } else { 150 } {
            let ray = random_ray(&mut model, &solid, n % 3 == 0);
            let accept = if n % 2 == 0 { is_solid } else { |_: &BlockType| true };
            let hit = model.grid.raycast_where(ray, accept).unwrap();
            // Whether a ray that only grazes a block hits it is left open.
            let surely = entries(&model, ray, -1e-5)
                .filter(|&(_, _, block)| accept(model.grid.block_type(block).unwrap()))
                .fold(f64::INFINITY, |nearest, (distance, ..)| distance.min(nearest));
            let context = format!("seed {seed}, {ray:?}, {hit:?}, surely {surely}");
            let Some(hit) = hit else {
                assert!(surely >= ray.max_distance().into(), "{context}");
                continue;
            };
            hits += 1;
            let (distance, at) = (f64::from(hit.distance()), hit.cell().to_array());
            let earliest =
                entries(&model, ray, 1e-5).find(|entry| entry.1 == at).expect(&context).0;
            assert!(earliest - 1e-3 <= distance && distance <= surely + 1e-3, "{context}");
            assert!(
                hit.distance() <= ray.max_distance() && hit.block() == model.get(at),
                "{context}"
            );
            assert!(accept(model.grid.block_type(hit.block()).unwrap()), "{context}");
            assert!(
                (hit.point().distance(ray.origin()) - hit.distance()).abs() < 2e-3,
                "{context}"
            );
            let Some(face) = hit.face() else {
                assert_eq!(distance, 0.0, "{context}");
                continue;
            };
            let axis = face as usize / 2;
            let depth = [1.0, 0.0, model.height(hit.block()), 0.0, 1.0, 0.0][face as usize];
            let off_face = model.local(hit.point().to_array())[axis] - f64::from(at[axis]) - depth;
            let inward = ray.direction().to_array()[axis] * hit.normal().to_array()[axis] < 0.0;
            assert!(off_face.abs() < 2e-3 && inward, "{context}");
        }
    }
    assert!(hits > 1000, "only {hits} hits");
}

#[test]
fn a_batch_equals_single_rays_bit_for_bit() {
    let mut hits = Vec::new();
    for seed in 0..40 {
        let mut model = if seed % 2 == 0 { scattered(seed) } else { Model::after_edits(seed, 9) };
        let solid: Vec<At> = model.map.keys().copied().collect();
        let count =
            if solid.is_empty() { 0 } else { [5, 49, 10_003, 10_003][model.rng.usize(..4)] };
        let mut rays: Vec<Ray> =
            (0..count).map(|n| random_ray(&mut model, &solid, n % 3 == 0)).collect();
        if seed % 7 == 3 {
            // A far block makes the grid too wide to list, so only the rays' surroundings are.
            model.grid.set([100_000; 3], Block::from_index(1)).ok();
            rays.retain(|ray| ray.max_distance().is_finite());
        }
        model.grid.raycast_many(&rays, &mut hits).unwrap();
        assert_eq!(hits.len(), rays.len());
        for (&ray, &hit) in rays.iter().zip(&hits) {
            assert_eq!(hit, model.grid.raycast(ray).unwrap(), "seed {seed}, {ray:?}");
        }
        model.grid.raycast_many_where(&rays, is_solid, &mut hits).unwrap();
        for (&ray, &hit) in rays.iter().zip(&hits) {
            assert_eq!(
                hit,
                model.grid.raycast_where(ray, is_solid).unwrap(),
                "seed {seed}, {ray:?}"
            );
        }
    }
}

#[test]
fn axis_1_below_zero() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded().with_chunk_size(16));
    grid.set([-3, -1, -1], stone).unwrap();
    assert_eq!(grid.cell_at([-0.5; 3]), Some(Cell::new(-1, -1, -1)));
    assert_eq!(grid.chunk_of([-1; 3]), Cell::new(-1, -1, -1));
    for zero in [0.0, -0.0] {
        let cast = |x: f32, along: f32| {
            let hit =
                grid.raycast(Ray::new([x, -0.5, -0.5], [along, zero, zero])).unwrap().unwrap();
            (hit.distance(), hit.normal(), hit.before())
        };
        assert_eq!(cast(0.5, -1.0), (2.5, Vec3::new(1.0, 0.0, 0.0), Some(Cell::new(-2, -1, -1))));
        assert_eq!(cast(-6.0, 1.0), (3.0, Vec3::new(-1.0, 0.0, 0.0), Some(Cell::new(-4, -1, -1))));
    }
}

fn distance_and_face(grid: &VoxelGrid, ray: Ray) -> Option<(f32, Option<Face>)> {
    grid.raycast(ray).unwrap().map(|hit| (hit.distance(), hit.face()))
}

#[test]
fn rays_that_start_in_on_or_just_short_of_a_block() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    grid.set([0; 3], stone).unwrap();
    // Once with the faces on the bounds of what is occupied, and once within them.
    for _ in 0..2 {
        let cast = |x: f32, along: f32, reach: f32| {
            distance_and_face(&grid, Ray::new([x, 0.5, 0.5], [along, 0.0, 0.0]).up_to(reach))
        };
        assert_eq!(cast(0.5, 1.0, 0.0), Some((0.0, None)));
        assert_eq!(cast(0.0, 1.0, 0.0), Some((0.0, Some(Face::NegX))));
        assert_eq!(cast(1.0, -1.0, 9.0), Some((0.0, Some(Face::PosX))));
        assert_eq!((cast(0.0, -1.0, 9.0), cast(1.0, 1.0, 9.0)), (None, None));
        assert_eq!(cast(3.0, -7.0, 2.0), Some((2.0, Some(Face::PosX))));
        assert_eq!(cast(3.0, -7.0, 2.0f32.next_down()), None);
        grid.set_many([([-20; 3], stone), ([20; 3], stone)]).unwrap();
    }
}

#[test]
fn no_ray_slips_between_blocks_that_share_an_edge() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    grid.set_many((-40..40).map(|n| ([n, 0, -1 - n], stone))).unwrap();
    for n in -20..20 {
        for side in [-1.0, 1.0] {
            let from = [n as f32 - 5.5 * side, 0.5, -n as f32 - 5.5 * side];
            let hit = distance_and_face(&grid, Ray::new(from, [side, 0.0, side]));
            assert!(hit.is_some_and(|hit| (hit.0 - 5.5 * 2f32.sqrt()).abs() < 1e-4), "{from:?}");
        }
    }
}

#[test]
fn a_block_out_of_the_way_changes_no_ray_through_an_edge() {
    let (mut rng, mut hits) = (fastrand::Rng::with_seed(1), Vec::new());
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    let blocks: Vec<At> = (0..12).map(|_| [(); 3].map(|()| rng.i32(-4..4))).collect();
    grid.set_many(blocks.iter().map(|&at| (at, stone))).unwrap();
    let mut wider = grid.clone();
    wider.set_many([[-9000; 3], [9000; 3]].map(|at| (at, stone))).unwrap();
    let ray = |number: usize| {
        let corner = blocks[number % blocks.len()].map(|low| (low + rng.i32(0..2)) as f32);
        let (corner, most) = (Vec3::from(corner), [9, 60, 4000, 9, 9][number % 5]);
        let away = Vec3::from([(); 3].map(|()| rng.i32(-most..most) as f32 + 0.25));
        Ray::new(corner + away, away * -1.0).up_to(away.length() + 20.0)
    };
    let rays: Vec<Ray> = (0..20_000).map(ray).collect();
    grid.raycast_many(&rays, &mut hits).unwrap();
    assert!((5_000..19_000).contains(&hits.iter().flatten().count()));
    for (&ray, &hit) in rays.iter().zip(&hits) {
        assert_eq!([hit; 2], [&grid, &wider].map(|grid| grid.raycast(ray).unwrap()), "{ray:?}");
    }
}

#[test]
fn rays_cross_the_whole_range_of_cells() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    let far = VoxelGrid::MAX_EXTENT - 1;
    grid.set_many([[-far, 9, 9], [far, 0, 0], [far; 3]].map(|at| (at, stone))).unwrap();
    let cell = |from: [f32; 3], along: [f32; 3]| {
        grid.raycast(Ray::new(from, along)).unwrap().map(|hit| hit.cell().to_array())
    };
    assert_eq!(cell([-4e6, 0.5, 0.5], [1.0, 1e-30, 0.0]), Some([far, 0, 0]));
    assert_eq!(cell([-1e30, 0.5, 0.5], [1e30, 0.0, 0.0]), Some([far, 0, 0]));
    assert_eq!(cell([0.25, 0.5, 0.75], [1e-40; 3]), Some([far; 3]));
    assert_eq!(cell([1e30; 3], [1.0, -2.0, 3.0]), None);
}
