//! Agents that get in each other's way.

use underfoot::crowd::{Agent, Crowd, State};
use underfoot::{Goal, Status, Vec3, World};

use crate::worlds::{LARGE, PERSON};
use crate::{ARRIVED, Corners, Run, SPEED, TICK, plan_distance, room};

/// A room at the default cell and at a coarse one.
fn rooms(width: f32, depth: f32, boxes: &[Corners]) -> [World; 2] {
    [room(width, depth, boxes), room(width, depth, boxes).cell(0.25)].map(|it| it.build().unwrap())
}

#[test]
fn crowd_1_exactly_head_on() {
    for world in rooms(12.0, 4.0, &[[[0.0, 2.75, 0.0], [12.0, 3.0, 4.0]]]) {
        let mut run = Run::new(world);
        let ends = [[1.0, 0.0, 2.0], [11.0, 0.0, 2.0]];
        let pair = [run.send(ends[0], ends[1]), run.send(ends[1], ends[0])];
        let third = run.send([1.0, 3.0, 2.0], [11.0, 3.0, 2.0]);
        for _ in 0..200 {
            run.step();
            assert_eq!((run.at(third).y, run.at(third).z), (3.0, 2.0));
            let velocities = run.crowd.velocities();
            assert!(velocities.iter().all(|velocity| velocity.length() <= SPEED + 0.02));
        }
        for (id, goal) in [(pair[0], ends[1]), (pair[1], ends[0]), (third, [11.0, 3.0, 2.0])] {
            assert_eq!(run.news_of(id), [ARRIVED]);
            assert!(run.at(id).distance(goal.into()) <= 0.01, "{}", run.at(id));
        }
    }
}

#[test]
fn crowd_2_single_file() {
    let walls = [[[5.0, 0.0, 0.0], [8.0, 3.0, 2.5]], [[5.0, 0.0, 3.5], [8.0, 3.0, 6.0]]];
    for world in rooms(13.0, 6.0, &walls) {
        let (mut run, mut goals) = (Run::new(world), Vec::new());
        for z in [1.0, 3.0, 5.0] {
            for [from, to] in [[2.0, 12.0], [11.0, 1.0]] {
                goals.push((run.send([from, 0.0, z], [to, 0.0, z]), Vec3::new(to, 0.0, z)));
            }
        }
        run.finish(60.0);
        run.wait(2.0);
        assert!(goals.iter().all(|&(id, goal)| run.at(id).distance(goal) <= 0.01));
    }
}

#[test]
fn a_ring_of_200_swaps_sides() {
    let mut run = Run::new(room(64.0, 64.0, &[]).cell(0.25).build().unwrap());
    let on_ring = |place: usize| {
        let (sine, cosine) = (place as f32 / 200.0 * std::f32::consts::TAU).sin_cos();
        [32.0 + 28.0 * cosine, 0.0, 32.0 + 28.0 * sine]
    };
    let ids: Vec<_> =
        (0..200).map(|place| run.send(on_ring(place), on_ring(place + 100))).collect();
    // Alone, each would take 37 s.
    run.finish(100.0);
    run.wait(3.0);
    for (place, &id) in ids.iter().enumerate() {
        assert!(run.at(id).distance(on_ring(place + 100).into()) < 0.05, "{}", run.at(id));
    }
}

#[test]
fn two_crowds_pass_through_one_doorway() {
    for width in [0.6, 1.0, 2.0] {
        let walls =
            [[[9.5, 0.0, 0.0], [10.5, 3.0, 4.0]], [[9.5, 0.0, 4.0 + width], [10.5, 3.0, 9.0]]];
        let mut run = Run::new(room(20.0, 9.0, &walls).cell(0.2).build().unwrap());
        for place in 0..12 {
            let (x, z) = (1.0 + (place / 4) as f32 * 1.5, 1.5 + (place % 4) as f32 * 2.0);
            run.send([x, 0.0, z], [20.0 - x, 0.0, z]);
            run.send([20.0 - x, 0.0, z], [x, 0.0, z]);
        }
        run.finish(180.0);
    }
}

#[test]
fn whoever_is_cornered_in_a_dead_end_is_let_out() {
    let walls = [[[5.0, 0.0, 0.0], [12.0, 3.0, 2.5]], [[5.0, 0.0, 3.5], [12.0, 3.0, 6.0]]];
    let mut run = Run::new(room(12.0, 6.0, &walls).build().unwrap());
    run.send([4.0, 0.0, 3.0], [11.6, 0.0, 3.0]);
    run.send([10.0, 0.0, 3.0], [1.0, 0.0, 1.0]);
    run.finish(40.0);
}

#[test]
fn an_idle_agent_makes_way_and_one_without_speed_does_not() {
    let walls = [[[5.0, 0.0, 0.0], [8.0, 3.0, 2.5]], [[5.0, 0.0, 3.5], [8.0, 3.0, 6.0]]];
    let mut run = Run::new(room(13.0, 6.0, &walls).build().unwrap());
    let guard = run.add([6.5, 0.0, 3.0], &PERSON, 0.3, 0.0);
    let visitor = run.send([2.0, 0.0, 3.0], [12.0, 0.0, 3.0]);
    run.wait(20.0);
    assert_eq!(run.news_of(visitor), [(State::Blocked, Status::Blocked)]);
    assert_eq!(run.at(guard), Vec3::new(6.5, 0.0, 3.0));
    run.crowd.set_speed(guard, 1.0).unwrap();
    run.finish(15.0);
    assert_eq!((run.state(guard), run.news_of(visitor)[1]), (State::Idle, ARRIVED));
}

#[test]
fn an_obstacle_dead_ahead_is_walked_round() {
    let mut run = Run::new(room(12.0, 6.0, &[]).build().unwrap());
    run.add([6.0, 0.0, 3.0], &LARGE, 0.7, 0.0);
    run.send([1.0, 0.0, 3.0], [11.0, 0.0, 3.0]);
    run.finish(9.0);
}

#[test]
fn many_with_one_goal_gather_round_it_and_come_to_rest() {
    for within in [None, Some(1.5)] {
        let mut run = Run::new(room(24.0, 24.0, &[]).cell(0.25).build().unwrap());
        let centre = Vec3::new(16.0, 0.0, 16.0);
        for place in 0..60 {
            let at = [1.0 + (place % 8) as f32, 0.0, 1.0 + (place / 8) as f32];
            let id = run.add(at, &PERSON, 0.3, SPEED);
            let goal = within.map_or(centre.into(), |distance| Goal::within(centre, distance));
            run.crowd.set_goal(id, goal).unwrap();
        }
        run.finish(40.0);
        run.wait(25.0);
        assert!(run.crowd.velocities().iter().all(|velocity| velocity.length() < 0.05));
        assert!(run.crowd.positions().iter().all(|&at| at.distance(centre) < 6.5));
        let count = |status| run.events.iter().filter(|event| event.status() == status).count();
        assert!(count(Status::Complete) >= 1 && count(Status::Partial) >= 30);
    }
}

#[test]
fn agents_put_down_on_one_spot_move_apart() {
    let mut run = Run::new(room(12.0, 12.0, &[]).build().unwrap());
    for _ in 0..20 {
        run.crowd.add(&run.world, [6.0, 0.0, 6.0], &Agent::new(&PERSON, SPEED)).unwrap();
    }
    (0..200).for_each(|_| run.crowd.step(&run.world, TICK).unwrap());
    let all = run.crowd.positions();
    for (place, &at) in all.iter().enumerate() {
        assert!(all[..place].iter().all(|&other| plan_distance(at, other) >= 0.59), "{all:?}");
    }
}

#[test]
fn short_and_long_steps_cover_the_same_ground() {
    for (seconds, steps) in [(0.001, 4000), (0.05, 80), (2.0, 2)] {
        let mut run = Run::new(room(12.0, 4.0, &[]).cell(1.0).build().unwrap());
        let id = run.add([1.0, 0.0, 2.0], &PERSON, 0.3, 0.5);
        run.crowd.set_goal(id, [11.0, 0.0, 2.0]).unwrap();
        (0..steps).for_each(|_| run.crowd.step(&run.world, seconds).unwrap());
        assert!((run.at(id).x - 3.0).abs() < 0.01, "{} at {seconds} s a step", run.at(id));
    }
}

#[test]
fn one_who_stands_near_a_corner_does_not_hold_another_on_it() {
    let world = crate::room(10.0, 10.0, &[[[5.0, 0.0, 5.0], [10.0, 3.0, 10.0]]]).build().unwrap();
    let spots =
        (0..30).map(|index| [3.6 + 0.1 * (index % 6) as f32, 0.0, 5.0 + 0.2 * (index / 6) as f32]);
    for spot in spots {
        for (seconds, speed, has_arrived) in
            [(0.1, 4.0, false), (0.05, 4.0, true), (0.1, 1.5, true)]
        {
            let (mut crowd, agent) = (Crowd::new(), Agent::new(&PERSON, speed));
            let bystander = crowd.add(&world, spot, &agent).unwrap();
            if has_arrived {
                crowd.set_goal(bystander, spot).unwrap();
                crowd.step(&world, seconds).unwrap();
            }
            let walker = crowd.add(&world, [8.0, 0.0, 4.5], &agent).unwrap();
            crowd.set_goal(walker, [4.7, 0.0, 9.0]).unwrap();
            (0..(15.0 / seconds) as u32).for_each(|_| crowd.step(&world, seconds).unwrap());
            assert_eq!(crowd.state(walker), Ok(State::Arrived), "past {spot:?} at {speed}");
        }
    }
}
