//! Steps that are high for the body, where one point in plan has more than one height.

use underfoot::{Body, Space, Vec3, World};

use crate::worlds::block;
use crate::{ARRIVED, Run, TICK};

/// Seven treads that rise by 1 along X from zero, between two landings.
fn staircase(tread: f32, width: f32) -> World {
    let treads = (0..8).map(|number| {
        let start = if number == 0 { -4.0 } else { (number - 1) as f32 * tread };
        let end = number as f32 * tread + if number == 7 { 4.0 } else { 0.0 };
        block([start, -1.0, 0.0], [end, number as f32, width])
    });
    World::builder().cell(0.25).props(treads).build().unwrap()
}

#[test]
fn a_goal_on_the_very_edge_of_a_high_step_is_reached_from_both_sides() {
    let body = Body::new(0.3, 1.8).step(1.0);
    for from in [[-3.0, 0.0, 2.0], [8.0, 7.0, 1.0]] {
        let mut run = Run::new(staircase(1.0, 4.0));
        let goal = run.world.settle([3.0, 4.0, 2.0], &body).unwrap().unwrap();
        let id = run.add(from, &body, 0.3, 2.0);
        run.crowd.set_goal(id, goal).unwrap();
        run.finish(3.0 + 4.0 * TICK);
        run.wait(0.5);
        assert_eq!((run.at(id), run.news_of(id)), (goal, vec![ARRIVED]));
    }
}

/// Each step of the run checks that nobody overlaps.
#[test]
fn two_who_meet_on_steep_stairs_do_not_step_into_each_other() {
    for (tread, radius, height) in [(1.0, 0.5, 2.0), (1.0, 0.8, 1.3), (0.5, 0.4, 1.5)] {
        let (world, body) = (staircase(tread, 5.0), Body::new(radius, height).step(1.0));
        for lead in 0..20 {
            let mut run = Run::new(world.fork());
            let foot = Vec3::new(-2.0 - 0.05 * lead as f32, 0.0, 2.5);
            let head = Vec3::new(6.0 * tread + 2.0, 7.0, 2.5);
            for [from, to] in [[foot, head], [head, foot]] {
                let id = run.add(from, &body, radius, 2.0);
                run.crowd.set_goal(id, to).unwrap();
            }
            run.finish(10.0);
        }
    }
}

#[test]
fn one_who_stands_still_on_steep_stairs_is_walked_round() {
    let (world, body) = (staircase(0.5, 6.0), Body::new(0.5, 1.3).step(1.0));
    for aside in 0..12 {
        let z = 3.0 + 0.09 * aside as f32;
        let ends = [Vec3::new(-2.0, 0.0, z), Vec3::new(5.0, 7.0, z)];
        for [from, to] in [ends, [ends[1], ends[0]]] {
            let mut run = Run::new(world.fork());
            run.add([1.75, 4.0, 3.0], &body, 0.5, 0.0);
            let id = run.add(from, &body, 0.5, 2.0);
            run.crowd.set_goal(id, to).unwrap();
            run.finish(15.0);
        }
    }
}
