//! Bad input is an error, and changes nothing.

use std::ops::ControlFlow;

use underfoot::crowd::{Agent, AgentId, Crowd, State};
use underfoot::{Body, Effort, ErrorKind, Goal, Space, Status};

use crate::worlds::{LARGE, PERSON};
use crate::{Run, SPEED, room};

#[test]
fn refused_calls_leave_the_crowd_as_it_was() {
    let mut runs = [0; 2].map(|_| Run::new(room(12.0, 4.0, &[]).build().unwrap()));
    let [id, _] = runs.each_mut().map(|run| run.send([1.0, 0.0, 2.0], [11.0, 0.0, 2.0]));
    runs.iter_mut().for_each(Run::step);
    let Run { crowd, world, .. } = &mut runs[0];
    let (person, at) = (Agent::new(&PERSON, SPEED), [5.0, 0.0, 1.0]);
    for bad in [f32::NAN, -1.0, f32::INFINITY] {
        let errors = [
            crowd.step(world, bad),
            crowd.set_speed(id, bad),
            crowd.add(world, at, &Agent::new(&PERSON, bad)).map(drop),
            crowd.add(world, at, &person.clone().personal_radius(bad)).map(drop),
            crowd.add(world, at, &Agent::new(&Body::new(bad, 1.8), SPEED)).map(drop),
            crowd.add(world, [bad, 0.0, 1.0], &person).map(drop),
            crowd.place(world, id, [bad, 0.0, 1.0]),
            crowd.set_goal(id, [f32::NAN, 0.0, bad]),
            crowd.set_goal(id, Goal::within(at, -bad.abs())),
            crowd.set_budget(0),
            crowd.follow_field(id, &world.flow_field(at, 9.0, &LARGE).unwrap()),
            world.flow_field(at, -bad.abs(), &PERSON).map(drop),
            world.flow_field(at, 9.0, &PERSON).unwrap().heading([f32::NAN; 3]).map(drop),
        ];
        for (call, error) in errors.into_iter().enumerate() {
            assert_eq!(error.map_err(|it| it.kind()), Err(ErrorKind::InvalidInput), "call {call}");
        }
    }
    let cancelling = Effort::new().on_progress(|_| ControlFlow::Break(()));
    assert_eq!(crowd.step_with(world, 1.0, cancelling).unwrap_err().kind(), ErrorKind::Cancelled);
    let [first, second] = runs.each_mut().map(|run| (run.send(at, at), run.wait(1.0)));
    assert_eq!(first, second);
    assert_eq!(runs[0].crowd.positions(), runs[1].crowd.positions());
}

#[test]
fn a_stale_id_is_an_error_even_once_its_row_is_used_again() {
    let (world, mut crowd) = (room(12.0, 4.0, &[]).build().unwrap(), Crowd::new());
    let person = Agent::new(&PERSON, SPEED);
    let [gone, kept] = [2.0, 4.0].map(|x| crowd.add(&world, [x, 0.0, 2.0], &person).unwrap());
    crowd.set_budget(1).unwrap();
    [gone, kept].into_iter().for_each(|id| crowd.set_goal(id, [9.0, 0.0, 2.0]).unwrap());
    crowd.step(&world, 0.0).unwrap();
    crowd.remove(gone).unwrap();
    let new = crowd.add(&world, [1.0, 0.0, 1.0], &person).unwrap();
    assert!(new.index() == gone.index() && new != gone && new.to_bits() < 1 << 53);
    for id in [gone, AgentId::from_bits(0), AgentId::from_bits(u64::MAX)] {
        let errors = [crowd.remove(id), crowd.stop(id), crowd.position(id).map(drop)];
        assert!(errors.into_iter().all(|error| error.unwrap_err().kind() == ErrorKind::NotFound));
    }
    crowd.step(&world, 0.1).unwrap();
    assert_eq!([new, kept].map(|id| crowd.state(id).unwrap()), [State::Idle, State::Moving]);
    crowd.stop(kept).unwrap();
    crowd.step(&world, 0.1).unwrap();
    assert_eq!(crowd.velocity(kept).unwrap().length(), 0.0);
}

#[test]
fn a_goal_that_is_no_place_to_stand_blocks() {
    let mut run = Run::new(room(12.0, 4.0, &[]).build().unwrap());
    let ids = [run.send([1.0, 0.0, 1.0], [1e30, 0.0, 2.0]), run.send([1.0, 0.0, 3.0], [0.0; 3])];
    run.crowd.set_goal(ids[1], Goal::nearest_of(&[])).unwrap();
    run.wait(0.2);
    assert!(ids.iter().all(|&id| run.news_of(id) == [(State::Blocked, Status::BadGoal)]));
}
