//! Closed: every point returned is valid input to every query.

use underfoot::{Body, Effort, Goal, Settle, Space, Status, Vec3, Walk};

use crate::oracle::faces::Faces;
use crate::seeds::for_seeds_and;
use crate::worlds::{Level, between, one_of, points_on, stances};

fn feed_back(seeds: u64, hard: &[u64], far: i32, tried: fn(&Body) -> bool) {
    // Only a few worlds draw a body of radius 0, so the average is low.
    for_seeds_and(seeds, hard, 2, |seed, rng| {
        let level = Level::any(seed, rng);
        let mut level = if rng.bool() { level.painted(rng) } else { level };
        level.offset = [one_of(rng, &[far, -far]), 0, far / 3];
        let (world, body) = (level.build(), level.body(rng));
        if !tried(&body) {
            return 0;
        }
        let (faces, walk, mut checked) = (Faces::of(&world), Walk::new(&body).partial(), 0);
        let unmoved = Walk::new(&body).settle(Settle::new(0.0, 0.0, 0.0));
        let rounding = world.cell() / 256.0 + 4.0 * far as f32 * f32::EPSILON;
        let mut check = |what: &str, at: Vec3, joined_to: Option<Vec3>| {
            let case = format!("{what} gave {at} for {body:?}, cell {}", world.cell());
            assert_eq!(world.why_not(at, &body).unwrap(), None, "{case}");
            let again = world.settle(at, &body).unwrap().expect(&case);
            // Rounding may carry a point over a riser within its column.
            let moved = again - at;
            let rise = if far == 0 { rounding * 4.0 } else { body.max_step() + 0.02 };
            assert!(moved.x.hypot(moved.z) <= rounding && moved.y.abs() <= rise, "{case}: {again}");
            assert_eq!(
                world.settle(again, &unmoved).unwrap().map(|it| it.distance(again) <= rounding),
                Some(true),
                "{case}"
            );
            let reachable = joined_to.map(|from| world.reachable(from, at, &body).unwrap());
            assert!(reachable.is_none_or(Status::is_complete), "{case} from {joined_to:?}");
            checked += 1;
        };
        for island in world.survey(&body, Effort::new()).unwrap().islands() {
            check("an island", island.point(), None);
        }
        for from in stances(&world, &body, rng, 8) {
            let to = points_on(&faces, rng, 1)[0];
            let (radius, start) = (between(rng, 0.1, 4.0), Some(from));
            let nearest = world.nearest_standable(to, 30.0, &body).unwrap().unwrap();
            check("nearest", nearest, None);
            let slid = world.move_along_ground(from, to, &body).unwrap().position().unwrap();
            check("a slide", slid, start);
            let drawn = world.random_point(from, radius, rng.u64(..), &body).unwrap().unwrap();
            assert!(drawn.distance(from) <= radius);
            check("a draw", drawn, start);
            for goal in [nearest.into(), Goal::within(to, radius)] {
                let path = world.path(from, goal, &walk).unwrap();
                world
                    .follow_ground(&path)
                    .points()
                    .iter()
                    .for_each(|&at| check("a path", at, start));
                for pair in path.points().windows(2) {
                    let status = world.straight_walk(pair[0], pair[1], &body).unwrap();
                    assert_eq!(
                        status,
                        Status::Complete,
                        "{body:?}, {pair:?} of {:?}",
                        path.points()
                    );
                }
            }
            let eye = Vec3::new(0.0, one_of(rng, &[0.0, 0.5, 1.0]), 0.0);
            let sees = |a: Vec3, b: Vec3| world.line_of_sight(a + eye, b + eye).unwrap();
            assert_eq!(sees(from, to), sees(to, from), "{from} and {to}");
        }
        checked
    });
}

#[test]
fn returned_points_are_valid_input() {
    feed_back(50, &[120, 388], 0, |_| true);
}

#[test]
fn returned_points_are_valid_input_thirty_kilometres_out() {
    feed_back(30, &[71, 87, 210, 321], 30_000, |body| body.radius() > 0.0);
}

#[test]
fn returned_points_are_valid_input_for_a_point_thirty_kilometres_out() {
    feed_back(200, &[220, 286, 3720], 30_000, |body| body.radius() == 0.0);
}
