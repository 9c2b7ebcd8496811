//! Agents that draw in when they are held up.

use underfoot::crowd::{Agent, AgentId};
use underfoot::{ErrorKind, Goal};

use crate::worlds::PERSON;
use crate::{Run, SPEED, plan_distance, room};

/// The run checks at each step that it keeps its tightest radius.
fn send(run: &mut Run, from: [f32; 3], to: impl Into<Goal<'static>>, tightest: f32) -> AgentId {
    let agent = Agent::new(&PERSON, SPEED).squeezing(tightest);
    let id = run.crowd.add(&run.world, from, &agent).unwrap();
    run.agents.push((id, PERSON, 0.3 * tightest));
    run.crowd.set_goal(id, to).unwrap();
    id
}

fn least_distance(run: &Run) -> f32 {
    let all = run.crowd.positions();
    let apart = |(place, &at)| all[..place].iter().map(move |&it| plan_distance(at, it));
    all.iter().enumerate().flat_map(apart).fold(f32::INFINITY, f32::min)
}

/// The seconds that two crowds of 20 take to swap rooms through a passage 1 wide.
fn swap_rooms(tightest: impl Fn(usize) -> f32) -> f32 {
    let walls = [[[5.0, 0.0, 0.0], [8.0, 3.0, 2.5]], [[5.0, 0.0, 3.5], [8.0, 3.0, 6.0]]];
    let mut run = Run::new(room(13.0, 6.0, &walls).build().unwrap());
    for number in 0..20 {
        let (x, z) = (0.6 + (number % 4) as f32, 1.0 + (number / 4) as f32);
        send(&mut run, [x, 0.0, z], [x + 8.6, 0.0, z], tightest(number));
        send(&mut run, [x + 8.6, 0.0, z], [x, 0.0, z], tightest(number));
    }
    run.finish(400.0);
    let seconds = run.seconds;
    run.wait(5.0);
    assert!(least_distance(&run) > 0.57, "they are still {} apart", least_distance(&run));
    seconds
}

#[test]
fn crowds_shoulder_through_each_other_in_a_passage_and_fill_out_after() {
    // Alone, the walk takes 6 s.
    let [free, snug] = [0.0, 0.3].map(|tightest| swap_rooms(|_| tightest));
    assert!(free < 15.0 && snug < 40.0, "{free} s and {snug} s");
}

#[test]
fn those_who_may_not_squeeze_keep_their_room_among_those_who_do() {
    swap_rooms(|number| if number % 5 == 0 { 1.0 } else { 0.2 });
}

#[test]
fn a_crowd_with_one_goal_spreads_out_round_it_and_comes_to_rest() {
    for goal in [[10.0, 0.0, 5.0].into(), Goal::within([10.0, 0.0, 5.0], 1.0)] {
        let mut run = Run::new(room(16.0, 10.0, &[]).build().unwrap());
        for number in 0..30 {
            send(&mut run, [0.5 + (number % 4) as f32, 0.0, 1.0 + (number / 4) as f32], goal, 0.0);
        }
        run.finish(30.0);
        run.wait(30.0);
        assert!(least_distance(&run) > 0.55, "they are {} apart", least_distance(&run));
        let fastest = run.crowd.velocities().iter().map(|it| it.length()).fold(0.0, f32::max);
        assert!(fastest < 0.1, "one still moves at {fastest}");
    }
}

#[test]
fn a_part_outside_0_to_1_is_refused() {
    let mut run = Run::new(room(4.0, 4.0, &[]).build().unwrap());
    for tightest in [-0.1, 1.5, f32::NAN] {
        let agent = Agent::new(&PERSON, SPEED).squeezing(tightest);
        let refused = run.crowd.add(&run.world, [2.0, 0.0, 2.0], &agent).unwrap_err();
        assert!(refused.kind() == ErrorKind::InvalidInput && run.crowd.is_empty());
    }
}
