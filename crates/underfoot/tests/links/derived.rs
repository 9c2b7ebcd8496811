//! Derived links in generated worlds: none passes through a solid, and none is missing.

use glam::{DVec2, DVec3, Vec3Swizzles};
use underfoot::{Body, Segment, SegmentKind, Space, Vec3, Walk};

use crate::oracle::faces::{Faces, wide};
use crate::plan_distance;
use crate::seeds::{for_seeds, for_seeds_and};
use crate::worlds::{Level, between, one_of, stances};

/// A point of a face that is in the body, among a fine mesh of points on each.
fn intruder(faces: &Faces, body: &Body, feet: DVec3, leeway: f64) -> Option<DVec3> {
    let (radius, height) = (f64::from(body.radius()) - leeway, f64::from(body.height()) - leeway);
    let (step, tangent) =
        (f64::from(body.max_step()), f64::from(body.max_slope()).to_radians().tan());
    let (min, max) =
        (feet + DVec3::new(-radius, step, -radius), feet + DVec3::new(radius, height, radius));
    let inside = |point: DVec3| {
        let (aside, up) = (point.xz().distance(feet.xz()), point.y - feet.y);
        aside < radius && up < height && up > step + aside * tangent + leeway
    };
    let mut pieces: Vec<_> = faces.touching(min, max).map(|face| face.corners).collect();
    while let Some([a, b, c]) = pieces.pop() {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let aside = feet.xz().clamp(low.xz(), high.xz()).distance(feet.xz());
        if inside(a) {
            return Some(a);
        } else if aside < radius
            && low.y < max.y
            && high.y > min.y + leeway
            && low.distance(high) > 0.04
        {
            let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
            let longest = turns.max_by(|p, q| p[0].distance(p[1]).total_cmp(&q[0].distance(q[1])));
            let [a, b, c] = longest.unwrap();
            pieces.extend([[a.midpoint(b), c, a], [a.midpoint(b), b, c]]);
        }
    }
    None
}

fn assert_sound(faces: &Faces, body: &Body, segment: &Segment, cell: f32) {
    let (from, to, leeway) = (segment.from(), segment.to(), cell / 100.0 + 1e-4);
    assert!(from.y - to.y <= body.max_drop().max(body.max_step()) + leeway, "{segment:?}");
    assert!(to.y - from.y <= body.max_step() + leeway, "{segment:?}");
    if let SegmentKind::Jump { .. } = segment.kind() {
        assert!(plan_distance(from, to) <= body.max_jump() + 2.0 * body.radius() + leeway);
    }
    for pair in segment.course().windows(2) {
        let strides = (pair[0].distance(pair[1]) / 0.15) as u32 + 1;
        for stride in 0..=strides {
            let feet = wide(pair[0]).lerp(wide(pair[1]), f64::from(stride) / f64::from(strides));
            let met = intruder(faces, body, feet, leeway.into());
            assert!(met.is_none(), "{body:?} at {feet} meets {met:?} on {segment:?}");
            let head = feet + DVec3::Y * f64::from(body.height() - 0.01);
            assert!(body.radius() < 0.01 || !faces.encloses(head), "{segment:?}");
        }
    }
}

#[test]
fn every_drop_and_jump_that_a_path_takes_has_room() {
    for_seeds(60, 8, |seed, rng| {
        let level = Level::any(seed, rng);
        let body = level.body(rng).drop(between(rng, 0.5, 5.0)).jump(one_of(rng, &[0.0, 1.0, 2.5]));
        let world = level.build();
        let (faces, mut seen) = (Faces::of(&world), Vec::new());
        for pair in stances(&world, &body, rng, 90).windows(2) {
            let path = world.path(pair[0], pair[1], &Walk::new(&body).partial()).unwrap();
            assert!(world.is_valid(&path), "{path:?}");
            for segment in path.segments().filter(|segment| segment.kind() != SegmentKind::Walk) {
                if !seen.contains(&segment) {
                    assert_sound(&faces, &body, &segment, world.cell());
                    seen.push(segment);
                }
            }
        }
        seen.len()
    });
}

/// Whether no face comes near the box that a body sweeps along X or Z, and then down.
fn is_open(faces: &Faces, body: &Body, from: Vec3, to: Vec3) -> bool {
    let (from, to) = (wide(from), wide(to));
    let (round, height) =
        (DVec2::splat(f64::from(body.radius()).max(0.01) - 1e-3), f64::from(body.height()));
    let level = from.y.max(to.y);
    [(from, level), (to, to.y)].into_iter().all(|(start, bottom)| {
        let (min, max) = (start.xz().min(to.xz()) - round, start.xz().max(to.xz()) + round);
        let (min, max) = (min.extend(bottom + 1e-3).xzy(), max.extend(level + height - 1e-3).xzy());
        faces.touching(min, max).next().is_none()
    })
}

#[test]
fn on_voxels_every_open_drop_and_jump_that_dense_sampling_finds_is_there() {
    for_seeds_and(12, &[96, 154, 321, 422], 20, |_, rng| {
        let level = Level::voxels(rng);
        let (drop, jump) = (one_of(rng, &[2.0, 3.0, 9.0]), one_of(rng, &[0.0, 1.0, 2.0]));
        let walker =
            Body::new(one_of(rng, &[0.25, 0.5, 0.75, 1.0]), 2.0).step(one_of(rng, &[0.5, 1.0]));
        let (body, mut world) = (walker.drop(drop).jump(jump), level.build());
        world.prepare(&body).unwrap();
        let faces = Faces::of(&world);
        let stands = |x: f32, z: f32| -> Vec<Vec3> {
            let tops = faces.tops(DVec2::new(x.into(), z.into()), -9.0, 99.0);
            let settled = |at: &Vec3| {
                world.settle(*at, &walker).unwrap().is_some_and(|to| to.distance(*at) < 1e-3)
            };
            tops.map(|(y, _)| Vec3::new(x, y as f32, z)).filter(settled).collect()
        };
        let highest = if jump > 0.0 { body.max_step() } else { -body.max_step() - 0.1 };
        let mut needed = 0;
        for from in (0..81 * 81)
            .flat_map(|at| stands((at % 81 - 40) as f32 / 4.0, (at / 81 - 40) as f32 / 4.0))
        {
            for [dx, dz] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
                let ahead = Vec3::new(from.x + 0.01 * dx, from.y, from.z + 0.01 * dz);
                if world.move_along_ground(from, ahead, &walker).unwrap().status().is_complete() {
                    continue;
                }
                for out in (0..=jump as u8).map(|gap| 2.0 * body.radius() + f32::from(gap)) {
                    for to in stands(from.x + dx * out, from.z + dz * out) {
                        if (-drop..=highest).contains(&(to.y - from.y))
                            && !world.reachable(from, to, &walker).unwrap().is_complete()
                            && is_open(&faces, &body, from, to)
                        {
                            let status = world.reachable(from, to, &body).unwrap();
                            assert!(status.is_complete(), "{body:?} from {from} to {to}");
                            needed += 1;
                        }
                    }
                }
            }
        }
        needed
    });
}
