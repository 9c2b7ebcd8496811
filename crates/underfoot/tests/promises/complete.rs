//! Complete: a route that exists with the stated margin is found.

use std::collections::{HashSet, VecDeque};

use glam::{DVec2, DVec3, Vec3Swizzles};
use underfoot::{Body, Space, Transform, Vec3, World};

use crate::for_seeds;
use crate::oracle::faces::{Faces, narrow, wide};
use crate::oracle::margin::is_tight;
use crate::oracle::sweep::Sweep;
use crate::worlds::{
    Level, PERSON, SMALL, STONE, between, block, placed, points_on, stances, wedge,
};

/// The body with four cells more width and one cell height more headroom.
fn with_margin(body: &Body, world: &World) -> Body {
    Body::new(body.radius() + 2.0 * world.cell(), body.height() + world.cell_height())
        .step(body.max_step())
        .slope(body.max_slope())
}

/// Floods the source with a body larger by the margin. Each place must be reachable from the first,
/// unless the ground there or on the way is too tight for the margin.
#[test]
fn all_that_a_larger_body_floods_is_reachable() {
    let (mut places, mut excused) = (0, 0);
    for_seeds(16, 100, |seed, rng| {
        let mut level = Level::any(seed, rng);
        level.cell = level.cell.min(0.25);
        let (world, body) = (level.build(), level.body(rng));
        let (faces, larger) = (Faces::of(&world), with_margin(&body, &world));
        let sweep = Sweep::new(&faces, &larger, world.cell()).strict();
        let mut is_reached = |start: DVec3, [from, to]: [DVec3; 2], came_by_lost: bool| {
            let status = world.reachable(narrow(start), narrow(to), &body).unwrap();
            let is_tight = |at| is_tight(&faces, &larger, world.cell(), at);
            assert!(
                status.is_complete() || came_by_lost || is_tight(to) || is_tight(from),
                "{status}: {body:?}, {from} to {to}, cell {}",
                world.cell()
            );
            (places, excused) = (places + 1, excused + usize::from(!status.is_complete()));
            status.is_complete()
        };
        let starts =
            points_on(&faces, rng, 100).into_iter().map(|at| wide(at) + SKEW.extend(0.0).xzy());
        let starts = starts.filter_map(|at| Some(at.with_y(sweep.stride_to(at, at.xz()).ok()?)));
        let mut starts = starts.filter(|&at| !faces.encloses(at.with_y(at.y + 0.01)));
        let Some(start) = starts.find(|&at| is_reached(at, [at; 2], false)) else { return 0 };
        let (mut seen, mut pending) = (HashSet::new(), VecDeque::from([(start, true)]));
        while let Some((at, reached)) = pending.pop_back().filter(|_| seen.len() < 800) {
            for way in [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y] {
                let key = |at: DVec3| ((at - start) / 0.3).round().as_ivec3();
                let to = at.xz() + way * 0.3;
                if seen.contains(&key(to.extend(at.y).xzy())) {
                    continue;
                }
                let end = (1..=3).try_fold(at, |from, third| {
                    let to = at.xz().lerp(to, f64::from(third) / 3.0);
                    sweep.stride_to(from, to).map(|height| to.extend(height).xzy())
                });
                let Some(end) = end.ok().filter(|&end| seen.insert(key(end))) else { continue };
                // Places that are lost wait until last, so that none is excused that has another way in.
                match is_reached(start, [at, end], !reached) {
                    true => pending.push_back((end, true)),
                    false => pending.push_front((end, false)),
                }
            }
        }
        seen.len()
    });
    println!("{excused} of {places} places were too tight, or beyond such a place");
    assert!(100 * excused <= places);
}

/// Keeps the flood off the lattice's lines, where the ground has two heights.
const SKEW: DVec2 = DVec2::new(0.013, 0.029);

#[test]
fn a_small_body_gets_onto_a_sunken_ramp_at_any_angle() {
    for degrees in (0..90).step_by(5) {
        let placing = Transform::turn(degrees as f32).then(Transform::translation([0.1, 0., 0.07]));
        let props = [block([-8., -1., -8.], [8., 0., 8.]), placed(&wedge(4.0, 1.8, 3.0), placing)];
        let world = World::builder().cell(0.25).props(props).build().unwrap();
        let [foot, top] = [[-2.0, 0.0, 1.5], [3.0, 1.35, 1.5]].map(|at| placing.apply(at));
        assert!(world.reachable(foot, top, &SMALL).unwrap().is_complete(), "at {degrees} degrees");
    }
}

#[test]
fn shrinking_by_the_margin_loses_no_route() {
    for_seeds(40, 5, |seed, rng| {
        let mut level = Level::any(seed, rng);
        level.cell = level.cell.min(0.25);
        let (world, body) = (level.build(), level.body(rng));
        let larger = with_margin(&body, &world);
        let mut joined = 0;
        for pair in stances(&world, &larger, rng, 30).windows(2) {
            if world.reachable(pair[0], pair[1], &larger).unwrap().is_complete() {
                assert!(world.walkable(pair[0], &body).unwrap(), "{body:?} at {}", pair[0]);
                assert!(world.path(pair[0], pair[1], &body).unwrap().is_complete(), "{pair:?}");
                joined += 1;
            }
        }
        joined
    });
}

#[test]
fn an_exact_fit_passes_a_winding_tunnel_and_a_larger_body_does_not() {
    for_seeds(40, 1, |seed, rng| {
        let (width, height) = (rng.i32(1..3), rng.i32(1..4));
        let mut level =
            Level { cell: 0.5f32.powi(rng.i32(0..3)), tile_cells: 8, ..Level::default() };
        let mut open = vec![[rng.i32(-3..3), rng.i32(-3..3)]];
        for _ in 0..8 {
            let mut next = open[open.len() - 1];
            next[rng.usize(..2)] += 1;
            open.push(next);
        }
        for square in (0..16 * 16).map(|index| [index % 16 - 4, index / 16 - 4]) {
            let [x, z] = square.map(|index| index * width);
            let roof = if open.contains(&square) { height } else { 0 };
            for [low, high] in [[-1, -1], [roof, 4]] {
                let (min, max) = ([x, low, z], [x + width - 1, high, z + width - 1]);
                match seed % 2 {
                    0 => level.fills.push((min, max, STONE)),
                    _ => level
                        .props
                        .push(block(min.map(|it| it as f32), max.map(|it| it as f32 + 1.0))),
                }
            }
        }
        let [from, to] = [open[0], open[8]]
            .map(|[x, z]| Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * width as f32);
        let (world, radius, height) = (level.build(), 0.5 * width as f32, height as f32);
        let passes = |radius: f32, height: f32| {
            world.path(from, to, &Body::new(radius, height)).unwrap().is_complete()
        };
        assert!(passes(radius, height) && passes(between(rng, 0.0, radius), height));
        assert!(!passes(radius + 0.01, height) && !passes(radius, height + 0.01));
        assert!(world.reachable(from, to, &PERSON).unwrap().is_complete() == (height > 1.0));
        1
    });
}
