use super::*;

#[test]
fn body_1_two_doors_three_widths() {
    let wall = || [0.0..1.5, 2.5..8.0, 10.0..12.0].map(|z| block(4.0..5.0, 0.0..3.0, z));
    let mut live = worlds(room(10.0, 12.0, []));
    for world in &mut live {
        world
            .edit(|edit| wall().into_iter().try_for_each(|piece| edit.add(piece).map(drop)))
            .unwrap();
    }
    for world in worlds(room(10.0, 12.0, wall())).iter().chain(&live) {
        let (from, to) = ([2.0, 0.0, 2.0], [7.0, 0.0, 2.0]);
        assert_straight(world, from, to, &PERSON, 5.0);
        assert_shortest(world, from, to, &LARGE, 15.48);
        assert_cut_off(world, from, to, &Body::new(1.1, 1.8));
    }
}

#[test]
fn body_2_corner_to_corner() {
    for world in worlds(room(
        6.0,
        6.0,
        [block(0.0..3.0, 0.0..3.0, 3.0..6.0), block(3.0..6.0, 0.0..3.0, 0.0..3.0)],
    )) {
        for radius in [0.0, 0.01, 0.3, 1.0] {
            assert_cut_off(&world, [1.5, 0.0, 1.5], [4.5, 0.0, 4.5], &Body::new(radius, 1.8));
        }
        assert!(!world.line_of_sight([1.5, 1.6, 1.5], [4.5, 1.6, 4.5]).unwrap());
    }
}

#[test]
fn body_3_step_under_a_lintel() {
    for world in worlds(room(
        8.0,
        2.0,
        [block(0.0..4.0, 2.0..4.0, 0.0..2.0), block(4.0..8.0, 0.0..0.5, 0.0..2.0)],
    )) {
        let (low, high) = ([1.0, 0.0, 1.0], [7.0, 0.5, 1.0]);
        assert_cut_off(&world, low, high, &PERSON);
        assert_cut_off(&world, high, low, &PERSON);
        assert_straight(&world, low, high, &Body::new(0.3, 1.5), 6.0);
        assert_straight(&world, high, low, &Body::new(0.3, 1.5), 6.0);
        assert_cut_off(&world, low, high, &SMALL);
    }
}

#[test]
fn body_5a_real_slopes() {
    for world in worlds(room(
        10.0,
        2.0,
        [wedge(2.0..6.0, 3.0, 0.0..2.0), block(6.0..10.0, 0.0..3.0, 0.0..2.0)],
    )) {
        let (from, to) = ([1.0, 0.0, 1.0], [9.0, 3.0, 1.0]);
        for body in [PERSON, LARGE, SMALL] {
            assert_straight(&world, from, to, &body.slope(40.0), 8.0);
            assert_cut_off(&world, from, to, &body.slope(30.0));
        }
        assert_near(world.follow_ground(&world.path(from, to, &PERSON).unwrap()).length(), 9.0);
        assert_near(world.ground_below([4.0, 5.0, 1.0]).unwrap().unwrap().point().y, 1.5);
        assert_near(world.settle([4.0, 2.0, 1.0], &PERSON).unwrap().unwrap().y, 1.5);
    }
}

#[test]
fn body_5b_real_rises() {
    for world in worlds(room(
        6.0,
        2.0,
        [block(2.0..4.0, 0.0..0.5, 0.0..2.0), block(4.0..6.0, 0.0..2.0, 0.0..2.0)],
    )) {
        assert_straight(&world, [3.0, 0.5, 1.0], [1.0, 0.0, 1.0], &PERSON.step(1.0), 2.0);
        assert_cut_off(&world, [3.0, 0.5, 1.0], [5.0, 2.0, 1.0], &PERSON.step(1.0));
    }
}

#[test]
fn floor_1_under_a_deck() {
    for world in worlds(room(10.0, 6.0, [block(0.0..10.0, 2.75..3.0, 0.0..3.0)])) {
        for (y, floor) in [(0.1, 0.0), (1.4, 0.0), (1.6, 3.0), (2.9, 3.0), (3.4, 3.0)] {
            assert_eq!(
                world.nearest_floor([5.0, y, 1.5]).unwrap().unwrap().point().y,
                floor,
                "from {y}"
            );
        }
        assert_eq!(world.ground_below([5.0, 1.6, 1.5]).unwrap().unwrap().point().y, 0.0);
        assert_at(
            world.nearest_standable([5.0, 0.0, 1.5], 2.5, &Body::new(0.3, 3.0)).unwrap().unwrap(),
            [5.0, 0.0, 3.3],
        );
    }
}

#[test]
fn floor_2_the_goal_is_overhead() {
    let stairs =
        [1.0, 2.0, 3.0, 4.0, 5.0].map(|k| block(3.0 + k..4.0 + k, 0.0..3.0 - 0.5 * k, 0.0..2.0));
    for world in
        worlds(room(12.0, 6.0, stairs.into_iter().chain([block(0.0..4.0, 2.75..3.0, 0.0..6.0)])))
    {
        let path = world.path([2.0, 0.0, 4.0], [2.0, 3.0, 4.0], &PERSON).unwrap();
        assert!((12.0..=15.6).contains(&plan_length(&path)), "{path:?}");
        assert_at(*path.points().last().unwrap(), [2.0, 3.0, 4.0]);
        assert_eq!(
            world.straight_walk([6.0, 0.0, 4.0], [2.0, 3.0, 4.0], &PERSON).unwrap(),
            Status::Blocked
        );
        assert!(!world.line_of_sight([2.0, 1.6, 4.0], [2.0, 4.6, 4.0]).unwrap());
    }
}

#[test]
fn the_default_cell_passes_a_person_through_a_narrow_door_at_any_angle() {
    let mut random = fastrand::Rng::with_seed(1);
    for degrees in 0..180 {
        let place = underfoot::Transform::turn(degrees as f32 * 0.5)
            .then(underfoot::Transform::translation([random.f32(), 0.0, random.f32()]));
        let thickness = [0.1, 0.3, 2.0][degrees % 3];
        let props = room(
            6.0,
            3.0,
            [0.0..1.05, 1.95..3.0].map(|z| block(2.0..2.0 + thickness, 0.0..3.0, z)),
        );
        let world = World::builder()
            .props(props.into_iter().map(|prop| prop.with_transform(place)))
            .build()
            .unwrap();
        let status = world
            .reachable(place.apply([1.0, 0.0, 1.0]), place.apply([5.0, 0.0, 2.0]), &PERSON)
            .unwrap();
        assert_eq!(status, Status::Complete, "at {} degrees", degrees as f32 * 0.5);
    }
}
