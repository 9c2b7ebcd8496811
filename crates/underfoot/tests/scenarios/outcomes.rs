use underfoot::{Refusal, Traits};

use super::*;

#[test]
fn silent_1_five_different_outcomes() {
    for world in worlds(room(10.0, 4.0, [block(4.0..5.0, 0.0..3.0, 0.0..4.0)])) {
        let (start, in_wall) = ([1.0, 0.0, 2.0], [4.5, 0.0, 2.0]);
        assert_cut_off(&world, start, [8.0, 0.0, 2.0], &PERSON);
        let outcome = |from, to| {
            world.path(from, to, &PERSON).map(|path| (path.status(), path.refusal())).unwrap()
        };
        assert_eq!(outcome(in_wall, start), (Status::BadStart, Some(Refusal::InsideSolid)));
        assert_eq!(
            outcome([4.05, 0.0, 2.0], start),
            (Status::BadStart, Some(Refusal::InsideSolid))
        );
        assert_eq!(outcome(start, [500.0, 0.0, 2.0]), (Status::BadGoal, Some(Refusal::Outside)));
        assert_straight(&world, start, start, &PERSON, 0.0);
        assert_eq!(world.nearest_standable(in_wall, 0.25, &PERSON).unwrap(), None);
        assert_near(
            world
                .nearest_standable(in_wall, 1.0, &PERSON)
                .unwrap()
                .unwrap()
                .distance(in_wall.into()),
            0.8,
        );
    }
}

#[test]
fn settling_never_goes_through_a_wall_or_a_ceiling() {
    // A slot too narrow to stand in, behind a thin wall, and a low shelf.
    let props = [
        block(0.25..0.3, 0.0..3.0, 0.0..4.0),
        block(5.0..10.0, 0.35..0.45, 0.0..4.0),
        block(3.0..5.0, 0.0..0.45, 0.0..4.0),
    ];
    for world in worlds(room(10.0, 4.0, props)) {
        assert_eq!(world.settle([0.2, 0.0, 2.0], &PERSON).unwrap(), None);
        assert_eq!(world.settle([8.0, 0.0, 2.0], &PERSON).unwrap(), None);
        assert_at(world.settle([2.0, 1.0, 0.05], &PERSON).unwrap().unwrap(), [2.0, 0.0, 0.3]);
        assert_at(world.settle([4.0, 0.1, 2.0], &PERSON).unwrap().unwrap(), [4.0, 0.45, 2.0]);
    }
}

#[test]
fn sight_1_seeing_is_not_walking() {
    let across = |x, top, traits| block(x, 0.0..top, 0.0..4.0).with_traits(traits);
    let props = [
        across(3.0..4.0, 1.0, Traits::SOLID),
        across(6.0..7.0, 3.0, Traits::GLASS),
        across(9.0..10.0, 3.0, Traits::SMOKE),
    ];
    for world in worlds(room(12.0, 4.0, props)) {
        let sees = |[ax, ay]: [f32; 2], [bx, by]: [f32; 2]| {
            world.line_of_sight([ax, ay, 2.0], [bx, by, 2.0]).unwrap()
        };
        assert!(
            sees([1.0, 1.6], [8.0, 1.6])
                && !sees([1.0, 0.5], [8.0, 0.5])
                && !sees([8.0, 1.6], [11.0, 1.6])
        );
        assert!(sees([5.0, 0.5], [4.05, 0.5]) && !sees([1.0, 0.5], [4.05, 0.5]));
        assert_straight(&world, [8.0, 0.0, 2.0], [11.0, 0.0, 2.0], &PERSON, 3.0);
        assert_eq!(
            world.straight_walk([5.0, 0.0, 2.0], [8.0, 0.0, 2.0], &PERSON).unwrap(),
            Status::Blocked
        );
    }
}

#[test]
fn a_very_far_point_is_near_nothing() {
    let world = World::builder().props(room(4.0, 4.0, [])).build().unwrap();
    for far in [[1e30, 0.0, 1.0], [1.0, 1e30, 1.0], [1.0, 0.0, -1e12]] {
        assert_eq!(world.nearest_standable(far, 1e9, &PERSON).unwrap(), None);
        assert_eq!(world.settle(far, &PERSON).unwrap(), None);
    }
    assert!(world.nearest_standable([1e6, 0.0, 1.0], f32::INFINITY, &PERSON).unwrap().is_some());
}
