//! Sound: a body swept along anything returned never enters a solid, leaves the ground or
//! exceeds its step.

use fastrand::Rng;
use underfoot::{Body, Goal, Space, Status, Vec3, Walk, World};

use crate::oracle::faces::Faces;
use crate::oracle::sweep::{Sweep, Verdict};
use crate::seeds::for_seeds_and;
use crate::worlds::{Level, MUD, PERSON, WATER, between, block, points_on, stances, wedge};
use crate::{for_seeds, plan_distance, plan_length};

#[track_caller]
fn accept(verdict: Verdict, what: &str, body: &Body, world: &World, points: &[Vec3]) {
    if let Err(fault) = verdict {
        panic!("{what}: the body {fault}\n{body:?}, cell {}\n{points:?}", world.cell());
    }
}

fn check_paths(level: Level, rng: &mut Rng, followed: bool) -> usize {
    let level = if rng.bool() { level.painted(rng) } else { level };
    let (world, body) = (level.build(), level.body(rng));
    let faces = Faces::of(&world);
    let sweep = Sweep::new(&faces, &body, world.cell());
    let (plain, mut checked) = (Walk::new(&body), 0);
    for pair in stances(&world, &body, rng, 16).chunks_exact(2) {
        let (from, to) = (pair[0], pair[1]);
        let (several, anywhere) = (points_on(&faces, rng, 3), points_on(&faces, rng, 1)[0]);
        let asked = [
            ("default", Goal::from(to), plain.clone().partial()),
            ("exact", to.into(), plain.clone().exact().partial()),
            ("within", Goal::within(anywhere, between(rng, 0.0, 3.0)), plain.clone()),
            ("nearest of", Goal::nearest_of(&several), plain.clone().near_exact()),
            ("weighted", to.into(), plain.clone().cost(MUD, 6.0).forbid(WATER)),
        ];
        for (what, goal, walk) in asked {
            let mut path = world.path(from, goal, &walk).unwrap();
            if !path.points().is_empty() {
                if followed {
                    path = world.follow_ground(&path);
                }
                let points = path.points();
                let verdict = if followed { sweep.hugging(points) } else { sweep.along(points) };
                accept(verdict, what, &body, &world, points);
                checked += 1;
            }
        }
    }
    checked
}

#[test]
fn paths_on_voxels_pass_the_sweep() {
    for_seeds(40, 15, |_, rng| check_paths(Level::voxels(rng), rng, false));
}

#[test]
fn paths_on_meshes_pass_the_sweep() {
    for_seeds_and(60, &[892], 15, |_, rng| check_paths(Level::meshes(rng), rng, false));
}

#[test]
fn followed_paths_stay_within_a_step_of_the_ground() {
    for_seeds(60, 15, |seed, rng| check_paths(Level::any(seed, rng), rng, true));
}

#[test]
fn straight_walks_and_slides_pass_the_sweep() {
    for_seeds(60, 30, |seed, rng| {
        let level = Level::any(seed, rng);
        let (world, body) = (level.build(), level.body(rng));
        let faces = Faces::of(&world);
        let (sweep, mut checked) = (Sweep::new(&faces, &body, world.cell()), 0);
        for mut at in stances(&world, &body, rng, 8) {
            for _ in 0..8 {
                let most = if rng.bool() { 0.3 } else { 4.0 };
                let to = at + Vec3::new(between(rng, -most, most), 0.0, between(rng, -most, most));
                if world.straight_walk(at, to, &body).unwrap() == Status::Complete {
                    let ends = [at, world.settle(to, &body).unwrap().unwrap()];
                    accept(sweep.along(&ends), "straight", &body, &world, &ends);
                }
                let moved = world.move_along_ground(at, to, &body).unwrap();
                let end = moved.position().expect("the last move ended on standable ground");
                // A slide does not say how it went, but some way no longer than asked must lead there.
                let way = world.path(at, end, &Walk::new(&body).exact()).unwrap();
                let allowed = plan_distance(at, to) + f64::from(world.cell()) / 128.0;
                assert!(
                    way.is_complete() && plan_length(way.points()) <= allowed,
                    "{body:?} slid from {at} toward {to} and got to {end} by {way:?}"
                );
                let free = moved.status() == Status::Complete;
                assert!(!free || plan_distance(end, to) == 0.0, "{moved:?} is not at {to}");
                let points = if free { &[at, end][..] } else { way.points() };
                accept(sweep.along(points), "slide", &body, &world, points);
                (at, checked) = (end, checked + 1);
            }
        }
        checked
    });
}

#[test]
fn the_sweep_rejects_bad_paths() {
    let steep =
        wedge(2.0, 2.4, 2.0).with_transform(underfoot::Transform::translation([3., 0., 17.]));
    let props = [
        block([0., -1., 0.], [10., 0., 20.]),
        block([11., -1., 0.], [14., 0., 20.]),
        block([4., 0., 1.], [4.01, 3., 3.]),
        block([4., 1.79, 4.], [5., 3., 6.]),
        block([4., 0., 7.], [7., 0.51, 9.]),
        block([4., 0., 10.], [7., 0.5, 12.]),
        block([2., 0., 13.], [8., 4., 16.]),
        steep,
    ];
    let world = World::builder().props(props).build().unwrap();
    let faces = Faces::of(&world);
    let sweep = Sweep::new(&faces, &PERSON, world.cell());
    let judge = |from: [f32; 3], to: [f32; 3]| sweep.along(&[from.into(), to.into()]);
    let faults = [
        ([2., 0., 2.], [8., 0., 2.], "is in the face"),
        ([2., 0., 3.29], [6., 0., 3.29], "is in the face"),
        ([2., 0., 5.], [8., 0., 5.], "is in the face"),
        ([2., 0., 8.], [5., 0.51, 8.], "is in the face"),
        ([5., 0.51, 8.], [2., 0., 8.], "no ground within a step"),
        ([9., 0., 2.], [12., 0., 2.], "no ground within a step"),
        ([9.72, 0., 1.], [9.72, 0., 9.], "overhangs"),
        ([1., 0., 1.], [1., 0.01, 5.], "not on the ground"),
        ([1., 0., 11.], [5., 0., 11.], "not on the ground"),
        ([4., 0., 14.], [6., 0., 15.], "inside a solid"),
        ([1., 0., 18.], [4.5, 1.8, 18.], "slope of 50"),
    ];
    for (from, to, fault) in faults {
        let verdict = judge(from, to);
        assert!(verdict.as_ref().is_err_and(|it| it.contains(fault)), "{from:?}: {verdict:?}");
    }
    judge([2., 0., 3.3], [6., 0., 3.3]).unwrap();
    judge([9.7, 0., 1.], [9.7, 0., 9.]).unwrap();
    judge([1., 0., 11.], [5., 0.5, 11.]).unwrap();

    let over_the_step = [[1., 0., 11.], [9., 0., 11.]].map(Vec3::from);
    sweep.hugging(&over_the_step).unwrap();
    let hill = [block([0., -1., 0.], [9., 0., 2.]), block([2., 0., 0.], [7., 0.5, 2.])];
    let world = World::builder().props(hill).prop(block([4., 0., 0.], [5., 1., 2.]));
    let faces = Faces::of(&world.build().unwrap());
    let (sweep, across) = (Sweep::new(&faces, &PERSON, 0.25), [[1., 0., 1.], [8., 0., 1.]]);
    sweep.along(&across.map(Vec3::from)).unwrap();
    assert!(sweep.hugging(&across.map(Vec3::from)).unwrap_err().contains("strays"));
}
