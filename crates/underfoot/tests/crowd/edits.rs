//! Crowds in a world that changes.

use underfoot::crowd::State;
use underfoot::prop::PropId;
use underfoot::{Aabb, Scratch, Space, Status, World};

use crate::grounds::Ground;
use crate::seeds::{for_seeds, for_seeds_and};
use crate::worlds::{MUD, PERSON, between, block};
use crate::{ARRIVED, Run, SPEED, room};

/// A wall across a room, with a doorway from 1 to 3 and another from 9 to 11.
fn two_doorways() -> Run {
    let walls =
        [[0.0, 1.0], [3.0, 9.0], [11.0, 12.0]].map(|[a, b]| [[9.5, 0.0, a], [10.5, 3.0, b]]);
    Run::new(room(20.0, 12.0, &walls).build().unwrap())
}

fn shut(world: &mut World, z: f32) -> PropId {
    world.edit(|edit| edit.add(block([9.5, 0.0, z], [10.5, 3.0, z + 2.0]))).unwrap().added()[0]
}

#[test]
fn a_door_shut_across_a_route_sends_the_agent_round_or_blocks_it_until_it_opens() {
    let mut run = two_doorways();
    let id = run.send([2.0, 0.0, 2.0], [18.0, 0.0, 2.0]);
    run.wait(2.0);
    let near = shut(&mut run.world, 1.0);
    run.step();
    assert!(run.crowd.path(id).unwrap().unwrap().points().iter().any(|at| at.z > 9.0));
    shut(&mut run.world, 9.0);
    run.wait(1.0);
    let stopped = run.at(id);
    run.world.edit(|edit| edit.add(block([15.0, 0.0, 5.0], [16.0, 1.0, 6.0]))).unwrap();
    run.wait(1.0);
    assert_eq!(run.at(id), stopped);
    run.world.edit(|edit| edit.remove(near)).unwrap();
    run.finish(10.0);
    assert_eq!(run.news_of(id), [(State::Blocked, Status::Unreachable), ARRIVED]);
}

#[test]
fn a_partial_walk_goes_as_near_as_it_can() {
    let mut run = two_doorways();
    let doors = [1.0, 9.0].map(|z| shut(&mut run.world, z));
    let agent = underfoot::crowd::Agent::new(&underfoot::Walk::new(&PERSON).partial(), SPEED);
    let id = run.crowd.add(&run.world, [2.0, 0.0, 6.0], &agent).unwrap();
    run.crowd.set_goal(id, [18.0, 0.0, 6.0]).unwrap();
    run.wait(7.0);
    assert!(run.at(id).distance([9.2, 0.0, 6.0].into()) < 0.05, "{}", run.at(id));
    run.world.edit(|edit| edit.add(block([15.0, 0.0, 1.0], [16.0, 1.0, 2.0]))).unwrap();
    run.wait(1.0);
    run.world.edit(|edit| edit.remove(doors[0])).unwrap();
    run.finish(12.0);
    assert_eq!(run.news_of(id), [(State::Blocked, Status::Unreachable), ARRIVED]);
}

#[test]
fn an_agent_steps_out_of_a_door_and_waits_for_ground_that_was_taken() {
    let mut run = two_doorways();
    let porter = run.add([9.7, 0.0, 2.0], &PERSON, 0.3, SPEED);
    let deck = || block([1.0, 4.0, 4.0], [8.0, 4.25, 8.0]);
    let id = run.world.edit(|edit| edit.add(deck())).unwrap().added()[0];
    let above = run.send([2.0, 4.25, 6.0], [7.0, 4.25, 6.0]);
    run.wait(1.0);
    shut(&mut run.world, 1.0);
    run.world.edit(|edit| edit.remove(id)).unwrap();
    run.wait(1.0);
    assert!(run.at(porter).distance([9.2, 0.0, 2.0].into()) < 0.01, "{}", run.at(porter));
    assert_eq!(run.state(above), State::Blocked);
    run.world.edit(|edit| edit.add(deck())).unwrap();
    run.finish(4.0);
    assert_eq!(run.news_of(above), [(State::Blocked, Status::BadStart), ARRIVED]);

    run.crowd.place(&run.world, above, [2.0, 4.25, 5.0]).unwrap();
    assert_eq!(run.state(above), State::Planning);
    run.finish(4.0);
}

#[test]
fn a_route_that_becomes_dear_is_planned_again() {
    let mut run = two_doorways();
    let doorway = Aabb::new([8.0, -1.0, 0.0], [12.0, 1.0, 4.0]);
    let paint = |edit: &mut underfoot::Edit| {
        edit.define_area(MUD, "mud", 1.0).and(edit.paint_area(doorway, MUD))
    };
    run.world.edit(paint).unwrap();
    let id = run.send([2.0, 0.0, 2.0], [18.0, 0.0, 2.0]);
    run.step();
    assert!(run.crowd.path(id).unwrap().unwrap().length() < 16.1);
    run.world.edit(|edit| edit.define_area(MUD, "mud", 20.0)).unwrap();
    run.step();
    assert!(run.crowd.path(id).unwrap().unwrap().length() > 20.0);
}

#[test]
fn a_field_that_an_edit_has_spoilt_still_gets_its_followers_there() {
    let mut run = two_doorways();
    let field = run.world.flow_field([18.0, 0.0, 2.0], 100.0, &PERSON).unwrap();
    shut(&mut run.world, 1.0);
    let id = run.add([2.0, 0.0, 2.0], &PERSON, 0.3, SPEED);
    run.crowd.follow_field(id, &field).unwrap();
    run.finish(17.0);
    assert_eq!(run.news_of(id), [ARRIVED]);
}

/// Adds a post, or takes one away.
fn churn(world: &mut World, posts: &mut Vec<PropId>, rng: &mut fastrand::Rng) {
    let [x, z] = [0; 2].map(|_| between(rng, -8.0, 14.0));
    let post = block([x, -0.5, z], [x + between(rng, 0.2, 3.0), rng.f32() * 3.0, z + 1.0]);
    match posts.pop_if(|_| rng.u8(..3) == 0) {
        Some(id) => drop(world.edit(|edit| edit.remove(id)).unwrap()),
        None => posts.extend(world.edit(|edit| edit.add(post)).unwrap().added()),
    }
}

#[test]
fn everyone_keeps_their_footing_through_edits() {
    for_seeds_and(24, &[274], 100, |seed, rng| {
        let (ground, mut posts, mut checked) = (Ground::any(seed, rng), Vec::new(), 0);
        let (mut run, (body, _)) = (Run::new(ground.world.fork()), ground.bodies[0]);
        for &[from, to] in ground.stances(&body, rng, 24).as_chunks().0 {
            // An edit may move one agent onto another.
            let id = run.add(from, &body, 0.0, SPEED);
            run.crowd.set_goal(id, to).unwrap();
        }
        for _ in 0..30 {
            // Now and then there are more edits between two steps than a world remembers.
            let edits = if rng.u8(..60) == 0 { 34 } else { rng.usize(1..3) };
            (0..edits).for_each(|_| churn(&mut run.world, &mut posts, rng));
            run.wait(0.2);
            for path in run.crowd.ids().filter_map(|id| run.crowd.path(id).unwrap()) {
                checked += usize::from(run.world.is_valid(path));
            }
        }
        checked
    });
}

#[test]
fn a_scratch_carried_through_edits_answers_as_a_new_one() {
    for_seeds(24, 50, |seed, rng| {
        let (ground, mut posts, mut checked) = (Ground::any(seed, rng), Vec::new(), 0);
        let (mut world, (body, _)) = (ground.world.fork(), ground.bodies[0]);
        let body = if rng.bool() { body.drop(2.0) } else { body };
        let places = ground.stances(&body, rng, 12);
        if rng.bool() {
            world.prepare(&body).unwrap();
        }
        for _ in 0..16 {
            let before = world.snapshot();
            (0..rng.usize(1..4)).for_each(|_| churn(&mut world, &mut posts, rng));
            for space in [world.snapshot(), before].iter().take(rng.usize(1..3)) {
                let mut fresh = Scratch::new();
                for &[from, to] in places.as_chunks().0 {
                    let expected = fresh.on(space).path(from, to, &body).unwrap();
                    assert_eq!(space.path(from, to, &body).unwrap(), expected);
                    checked += 1;
                }
            }
        }
        checked
    });
}
