//! Flow fields against searches.

use underfoot::{Goal, Link, SegmentKind, Space, Status, Vec3};

use crate::grounds::Ground;
use crate::room;
use crate::seeds::for_seeds_and;
use crate::worlds::PERSON;

#[test]
fn a_field_agrees_with_a_search_from_each_point() {
    let (mut totals, mut worst) = ([0.0; 2], 0f32);
    for_seeds_and(96, &[114, 804, 888, 4868], 8, |seed, rng| {
        let (mut ground, mut checked) = (Ground::any(seed, rng), 0);
        let body = ground.bodies[rng.usize(..2)].0;
        let body = if rng.u8(..3) == 0 { body.drop(3.0) } else { body };
        let places = ground.stances(&body, rng, 40);
        let [goal, other, a, b, starts @ ..] = &places[..] else { return 0 };
        if rng.bool() {
            ground.world.edit(|edit| edit.add_link(Link::one_way(*a, *b))).unwrap();
        }
        let (world, both) = (&ground.world, [*goal, *other]);
        let goal =
            [(*goal).into(), Goal::nearest_of(&both), Goal::within(*goal, 1.5)][rng.usize(..3)];
        let field = world.flow_field(goal, f32::INFINITY, &body).unwrap();
        let near = world.flow_field(goal, 6.0, &body).unwrap();
        for &from in starts {
            let (traced, found) =
                (field.path(from).unwrap(), world.path(from, goal, &body).unwrap());
            assert_eq!(traced.status(), found.status(), "from {from}");
            let cost = field.heading(from).unwrap().map(|heading| heading.cost());
            assert_eq!(cost, traced.is_complete().then(|| traced.cost()));
            let Some(cost) = cost else { continue };
            assert!(world.is_valid(&traced), "{traced:?}");
            assert!(cost <= 1.25 * found.cost() + 1.0, "{traced:?} against {found:?}");
            assert_eq!(near.path(from).unwrap().is_complete(), cost <= 6.0, "{cost} from {from}");
            totals = [totals[0] + cost, totals[1] + found.cost()];
            (worst, checked) = (worst.max(cost / (found.cost() + 1.0)), checked + 1);
        }
        checked
    });
    println!("{totals:?}, at worst {worst}");
    assert!((totals[0] / totals[1] - 1.0).abs() < 0.015, "{totals:?}");
}

#[test]
fn following_the_direction_leads_to_the_goal() {
    for_seeds_and(32, &[90], 4, |seed, rng| {
        let (ground, mut checked) = (Ground::any(seed, rng), 0);
        let (world, body) = (&ground.world, ground.bodies[1].0);
        let [goal, starts @ ..] = &ground.stances(&body, rng, 16)[..] else { return 0 };
        let field = world.flow_field(*goal, 200.0, &body).unwrap();
        for &(mut at) in starts {
            let Some(first) = field.heading(at).unwrap() else { continue };
            for _ in 0..(first.cost() * 8.0) as usize + 40 {
                let heading = field.heading(at).unwrap().unwrap();
                at = match crate::plan_distance(at, heading.next()) < 0.25 {
                    true => heading.next(),
                    false => {
                        let ahead = at + heading.direction() * 0.25;
                        world.move_along_ground(at, ahead, &body).unwrap().position().unwrap()
                    }
                };
            }
            assert!(at.distance(*goal) < 0.05, "stopped at {at}, short of {goal}");
            checked += 1;
        }
        checked
    });
}

#[test]
fn a_field_keeps_to_storeys_and_to_the_way_that_a_link_goes() {
    let mut world = room(12.0, 4.0, &[[[0.0, 2.75, 0.0], [12.0, 3.0, 4.0]]]).build().unwrap();
    let (hatch, below) = (Vec3::new(11.0, 3.0, 2.0), Vec3::new(11.0, 0.0, 2.0));
    world.edit(|edit| edit.add_link(Link::one_way(hatch, below))).unwrap();
    let down = world.flow_field([1.0, 0.0, 2.0], 30.0, &PERSON).unwrap();
    let read = |at| down.heading(at).unwrap().map(|it| (it.direction().x, it.cost().round()));
    assert_eq!(
        [read([5.0, 0.0, 2.0]), read([5.0, 3.0, 2.0])],
        [Some((-1.0, 4.0)), Some((1.0, 19.0))]
    );
    assert_eq!([read([1.0, 0.0, 2.0]), read([50.0, 0.0, 2.0])], [Some((0.0, 0.0)), None]);
    assert!(matches!(down.heading(hatch).unwrap().unwrap().kind(), SegmentKind::Link { .. }));

    let up = world.flow_field(hatch, 30.0, &PERSON).unwrap();
    assert_eq!(up.path(below).unwrap().status(), Status::Unreachable);
    let short = world.flow_field(hatch, 3.0, &PERSON).unwrap();
    assert_eq!(short.path([1.0, 3.0, 2.0]).unwrap().status(), Status::BudgetSpent);
    assert_eq!(world.flow_field([50.0; 3], 3.0, &PERSON).unwrap().status(), Status::BadGoal);
}
