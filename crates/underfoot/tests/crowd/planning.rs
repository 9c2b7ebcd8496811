//! The budget for planning.

use underfoot::crowd::{Agent, State};
use underfoot::{Space, Status, Walk};

use crate::worlds::{PERSON, block};
use crate::{Corners, Run, SPEED, room};

/// Walls that a route along X must wind between.
fn maze() -> Run {
    let wall = |index: u32| -> Corners {
        let (x, z) = (3.0 + 3.0 * index as f32, 3.0 * (index % 2) as f32);
        [[x, 0.0, z], [x + 0.5, 3.0, z + 21.0]]
    };
    let walls: Vec<_> = (0..11).map(wall).collect();
    Run::new(room(36.0, 24.0, &walls).tile_cells(8).build().unwrap())
}

#[test]
fn nobody_starves_under_a_tiny_budget_while_the_world_and_others_goals_keep_changing() {
    for budget in [1, 40] {
        let mut run = maze();
        run.crowd.set_budget(budget).unwrap();
        let restless = run.send([1.5, 0.0, 0.5], [4.5, 0.0, 1.0]);
        let lane = |it: usize| 2.0 + 3.0 * it as f32;
        let ids: Vec<_> =
            (0..7).map(|it| run.send([1.5, 0.0, lane(it)], [4.5, 0.0, lane(it)])).collect();
        let cost = run.world.path([1.5, 0.0, 2.0], [4.5, 0.0, 2.0], &PERSON).unwrap().steps();
        let mut steps = 0;
        while ids.iter().any(|&id| run.state(id) == State::Planning) {
            run.crowd.set_goal(restless, [4.5, 0.0, 1.0 + 0.01 * (steps % 7) as f32]).unwrap();
            if steps % 20 == 0 {
                let post = block([35.5, 0.0, 23.5], [36.0, 1.0 + steps as f32 * 1e-4, 24.0]);
                run.world.edit(|edit| edit.add(post)).unwrap();
            }
            run.crowd.step(&run.world, 0.0).unwrap();
            steps += 1;
            assert!(steps * budget < 20 * (cost + 40), "still planning after {steps} steps");
        }
        assert!(steps * budget >= cost, "the budget was overspent");
        assert!(ids.iter().all(|&id| run.state(id) == State::Moving));
    }
}

#[test]
fn a_short_search_does_not_wait_for_long_ones() {
    let mut run = maze();
    run.crowd.set_budget(400).unwrap();
    let far = run.send([1.5, 0.0, 1.0], [35.0, 0.0, 1.0]);
    let near = run.send([1.5, 0.0, 20.0], [4.5, 0.0, 20.0]);
    while run.state(near) == State::Planning {
        run.step();
    }
    assert_eq!(run.state(far), State::Planning);
    run.wait(1.0);
    let found = run.crowd.path(far).unwrap().unwrap();
    assert_eq!(*found, run.world.path([1.5, 0.0, 1.0], [35.0, 0.0, 1.0], &PERSON).unwrap());
}

#[test]
fn a_walks_own_budget_ends_its_search() {
    let mut run = maze();
    let agent = Agent::new(&Walk::new(&PERSON).budget(50), SPEED);
    let id = run.crowd.add(&run.world, [1.5, 0.0, 1.0], &agent).unwrap();
    run.crowd.set_goal(id, [35.0, 0.0, 1.0]).unwrap();
    run.wait(0.5);
    assert_eq!(run.news_of(id), [(State::Blocked, Status::BudgetSpent)]);
}

#[test]
fn followers_of_a_field_spend_next_to_nothing() {
    let mut run = maze();
    run.crowd.set_budget(400).unwrap();
    let field = run.world.flow_field([35.0, 0.0, 1.0], f32::INFINITY, &PERSON).unwrap();
    for place in 0..20 {
        let id = run.add([1.5, 0.0, 1.0 + place as f32], &PERSON, 0.3, 6.0);
        run.crowd.follow_field(id, &field).unwrap();
    }
    run.wait(0.1);
    assert!(run.crowd.ids().all(|id| run.state(id) == State::Moving));
    run.finish(90.0);
}
