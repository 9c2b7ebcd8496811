//! Places where agents could be held for good, and must not be.

use fastrand::Rng;
use underfoot::crowd::{Agent, Crowd, State};
use underfoot::{Body, Link, Space, Status, World};

use crate::worlds::{PERSON, between, block};
use crate::{ARRIVED, Run, SPEED, TICK, room};

fn world_of(boxes: &[[[f32; 3]; 2]]) -> World {
    World::builder().props(boxes.iter().map(|&[min, max]| block(min, max))).build().unwrap()
}

#[test]
fn two_get_past_each_other_in_a_passage_of_any_width() {
    let mut stuck = Vec::new();
    for radii in [[0.3, 0.3], [0.5, 0.5], [0.7, 0.3]] {
        for spare in [-0.3, -0.05, 0.0, 0.1] {
            let width = 2.0 * (radii[0] + radii[1]) + spare;
            let world = world_of(&[
                [[0.0, -1.0, -4.0], [6.0, 0.0, 6.0]],
                [[6.0, -1.0, 0.0], [12.0, 0.0, width]],
                [[12.0, -1.0, -4.0], [18.0, 0.0, 6.0]],
            ]);
            for seed in 0..12 {
                let (rng, mut run) = (&mut Rng::with_seed(seed), Run::new(world.fork()));
                let mut open = |x| [x, 0.0, between(rng, -3.0, 5.0)];
                let [start, goal, far, back] = [3.0, 17.0, 15.0, 1.0].map(&mut open);
                let inside = [between(rng, 8.0, 10.0), 0.0, between(rng, 0.45, 0.55) * width];
                let [walker, other] = [0, 1].map(|who| {
                    let at = [start, if seed % 3 == 0 { far } else { inside }][who];
                    run.add(at, &Body::new(radii[who], 2.0), radii[who], between(rng, 1.0, 3.0))
                });
                // The other comes the opposite way, has arrived, or is idle.
                if let Some(&to) = [back, inside].get(seed as usize % 3) {
                    run.crowd.set_goal(other, to).unwrap();
                }
                run.crowd.set_goal(walker, goal).unwrap();
                while run.state(walker) != State::Arrived && run.seconds < 60.0 {
                    run.step();
                }
                if run.state(walker) != State::Arrived {
                    stuck.push((radii, spare, seed, run.at(walker), run.at(other)));
                }
            }
        }
    }
    assert!(stuck.is_empty(), "{} are stuck: {stuck:?}", stuck.len());
}

fn ferry(origin: f32, width: f32) -> World {
    let bank = |x: f32| [[origin + x, -1.0, 0.0], [origin + x + 14.0, 0.0, width]];
    let mut world = world_of(&[bank(0.0), bank(16.0)]);
    let [from, to] = [13.0, 17.0].map(|x| [origin + x, 0.0, 0.5 * width]);
    world.edit(|edit| edit.add_link(Link::two_way(from, to))).unwrap();
    world
}

#[test]
fn a_large_idler_on_a_landing_does_not_close_the_link() {
    for (radius, idler) in [(0.3, 1.2), (0.15, 0.6), (0.0, 0.3)] {
        let mut run = Run::new(ferry(0.0, 8.0));
        run.add([17.0, 0.0, 4.0], &PERSON, idler, SPEED);
        let walker = run.add([10.0, 0.0, 4.0], &PERSON, radius, SPEED);
        run.crowd.set_goal(walker, [24.0, 0.0, 4.0]).unwrap();
        run.finish(15.0);
    }
}

#[test]
fn queues_at_both_ends_of_a_link_get_across() {
    for (width, abreast) in [(1.25, 1), (8.0, 5)] {
        let mut run = Run::new(ferry(0.0, width));
        for number in 0..5 * abreast {
            let x = 1.0 + (number / abreast) as f32;
            let z = width * ((number % abreast) as f32 + 0.5) / abreast as f32;
            run.send([x, 0.0, z], [x + 24.0, 0.0, z]);
            run.send([x + 24.0, 0.0, z], [x, 0.0, z]);
        }
        run.finish(120.0);
    }
}

#[test]
fn a_walker_goes_round_agents_that_nothing_moves() {
    let pair: &[[f32; 2]] = &[[8.0, 3.65], [8.0, 4.35]];
    let row: &[[f32; 2]] = &[[8.0, 3.0], [8.0, 3.7], [8.0, 4.4], [8.0, 5.1]];
    let by_walls = [(0.3, [[8.0, 0.5]]), (7.7, [[8.0, 7.4]]), (0.3, [[8.0, 0.7]])];
    let cases = by_walls.iter().map(|(z, post)| (*z, &post[..])).chain([(4.0, pair), (4.0, row)]);
    for (z, posts) in cases {
        let mut run = Run::new(room(16.0, 8.0, &[]).build().unwrap());
        for &[x, z] in posts {
            run.add([x, 0.0, z], &PERSON, 0.3, 0.0);
        }
        run.send([2.0, 0.0, z], [14.0, 0.0, z]);
        run.finish(20.0);
    }
}

#[test]
fn far_from_the_origin_a_crossing_ends_and_an_agent_arrives_once() {
    let (origin, mut crowd) = (30_000.0, Crowd::new());
    let world = ferry(origin, 8.0);
    let id = crowd.add(&world, [origin + 13.0, 0.0, 4.0], &Agent::new(&PERSON, 0.2)).unwrap();
    crowd.set_goal(id, [origin + 17.5, 0.0, 4.0]).unwrap();
    (0..30 * 240).for_each(|_| crowd.step(&world, 1.0 / 240.0).unwrap());
    assert_eq!(crowd.state(id).unwrap(), State::Arrived);

    for radius in [0.3, 0.4, 0.5, 0.6, 0.7] {
        let mut run = Run::new(world.fork());
        let id = run.add([origin + 4.0, 0.0, 4.0], &Body::new(radius, 2.0), radius, SPEED);
        run.crowd.set_goal(id, [origin + radius - 0.1, 0.0, 3.0]).unwrap();
        run.wait(10.0);
        assert_eq!(run.news_of(id), [ARRIVED], "radius {radius}");
    }
}

#[test]
fn followers_of_ever_new_fields_to_one_place_come_to_rest() {
    let mut run = Run::new(room(16.0, 10.0, &[]).build().unwrap());
    for number in 0..20 {
        run.add([1.0 + (number % 4) as f32, 0.0, 1.0 + (number / 4) as f32], &PERSON, 0.3, SPEED);
    }
    for _ in 0..120 {
        let field = run.world.flow_field([11.0, 0.0, 5.0], 30.0, &PERSON).unwrap();
        run.agents.iter().for_each(|agent| run.crowd.follow_field(agent.0, &field).unwrap());
        run.wait(0.25);
    }
    assert!(run.crowd.ids().all(|id| run.state(id) == State::Arrived));
}

#[test]
fn a_goal_that_trembles_neither_hides_a_block_nor_makes_one() {
    for is_barred in [false, true] {
        let mut run = Run::new(room(40.0, 1.0, &[]).build().unwrap());
        if is_barred {
            run.add([3.0, 0.0, 0.5], &PERSON, 0.3, 0.0);
        }
        let id = run.send([1.0, 0.0, 0.5], [39.0, 0.0, 0.5]);
        for tick in 0..(15.0 / TICK) as u32 {
            run.crowd.set_goal(id, [39.0 + 0.001 * (tick % 2) as f32, 0.0, 0.5]).unwrap();
            run.step();
        }
        let blocked = [(State::Blocked, Status::Blocked)];
        assert_eq!(run.news_of(id), blocked[..usize::from(is_barred)]);
    }
}

#[test]
fn one_with_no_speed_arrives_if_it_is_on_its_goal() {
    let mut run = Run::new(room(4.0, 4.0, &[]).build().unwrap());
    let id = run.add([2.0, 0.0, 2.0], &PERSON, 0.3, 0.0);
    run.crowd.set_goal(id, [2.0, 0.0, 2.0]).unwrap();
    run.wait(0.2);
    assert_eq!(run.news_of(id), [ARRIVED]);
}
