//! The path follower.

use underfoot::{Follower, Link, LinkTag, Path, SegmentKind, Vec3};

use crate::seeds::for_seeds;
use crate::worlds::{PERSON, between};
use crate::{add_link, assert_near, built, room, way};

#[test]
fn steps_of_any_size_end_where_the_distance_along_the_route_says() {
    for_seeds(200, 5, |_, rng| {
        let mut point = || Vec3::from([(); 3].map(|()| rng.i32(-3..4) as f32));
        let (mut at, route): (_, Vec<_>) = (point(), (0..8).map(|_| point()).collect());
        let line: Vec<_> = [at].into_iter().chain(route.iter().copied()).collect();
        let total: f32 = line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let along = |mut distance: f32| {
            for pair in line.windows(2) {
                let length = pair[0].distance(pair[1]);
                if distance < length {
                    return pair[0] + (pair[1] - pair[0]) * (distance / length);
                }
                distance -= length;
            }
            route[7]
        };
        let (mut follower, mut gone, mut steps) = (Follower::along(route.clone()).unwrap(), 0.0, 0);
        while !follower.has_arrived() {
            assert_near(follower.remaining(at), total - gone);
            let distance = between(rng, 0.0, 3.0).powi(2);
            (at, gone, steps) = (follower.step(at, distance).unwrap(), gone + distance, steps + 1);
            assert_near(at.distance(along(gone)), 0.0);
        }
        assert_eq!((at, follower.index(), follower.kind()), (route[7], 8, None));
        steps
    });
}

/// Off a deck, and then by a teleport.
fn drop_and_teleport() -> Path {
    let mut world = built(room(40.0, 4.0, &[[[0.0, 0.0, 0.0], [4.0, 3.0, 4.0]]]));
    let gate = Link::one_way([6.0, 0.0, 2.0], [30.0, 0.0, 2.0]).with_tag(LinkTag::Teleport);
    add_link(&mut world, gate.with_cost(0.0));
    way(&world, [1.0, 3.0, 2.0], [32.0, 0.0, 2.0], &PERSON.drop(3.0))
}

#[test]
fn it_goes_out_before_it_falls_and_teleports_at_once() {
    let mut follower = Follower::new(&drop_and_teleport());
    let mut at = follower.route()[0];
    assert_near(follower.remaining(at), 5.0 + 3.0 + 2.0);
    let stages = [(3.0, [4.0, 3.0], "drop"), (1.3, [4.3, 2.0], "drop"), (4.7, [31.0, 0.0], "walk")];
    for (distance, [x, y], kind) in stages {
        at = follower.step(at, distance).unwrap();
        assert_near(at.distance(Vec3::new(x, y, 2.0)), 0.0);
        assert_eq!(follower.kind().unwrap().name(), kind);
    }
}

#[test]
fn it_can_wait_for_the_game_at_each_link() {
    let path = drop_and_teleport();
    let mut follower = Follower::new(&path).stopping_at_links();
    let mut at = path.points()[0];
    for link in path.segments().filter(|segment| segment.kind() != SegmentKind::Walk) {
        at = follower.step(at, f32::INFINITY).unwrap();
        assert!(follower.is_waiting() && at == link.from() && follower.segment() == Some(link));
        assert_eq!(follower.step(at, 1.0).unwrap(), at);
        at = follower.finish_segment().unwrap();
    }
    assert_eq!(Some(&follower.step(at, 9.0).unwrap()), path.points().last());
    assert!(follower.has_arrived() && follower.finish_segment().is_none());
}

#[test]
fn an_empty_path_has_arrived_and_bad_numbers_change_nothing() {
    let mut follower = Follower::new(&Path::default());
    assert!(follower.has_arrived());
    assert_eq!(follower.step([1.0, 2.0, 3.0], 5.0).unwrap(), Vec3::new(1.0, 2.0, 3.0));
    follower.follow(&drop_and_teleport());
    for (x, distance) in [(f32::NAN, 1.0), (1.0, -1.0), (1.0, f32::NAN)] {
        assert!(follower.step([x, 3.0, 2.0], distance).is_err() && follower.index() == 0);
    }
    assert!(Follower::along([[0.0, f32::INFINITY, 0.0]]).is_err());
}
