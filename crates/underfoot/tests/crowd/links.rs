//! Agents that take links.

use underfoot::crowd::{Agent, State};
use underfoot::{Link, LinkId, LinkTag, SegmentKind, Status, Vec3};

use crate::worlds::PERSON;
use crate::{ARRIVED, Run, SPEED, room};

const AT_LINK: (State, Status) = (State::AtLink, Status::Complete);
const FOOT: [f32; 3] = [7.0, 0.0, 4.0];
const TOP: [f32; 3] = [9.0, 3.0, 4.0];

/// A room whose far half is 3 higher.
fn terrace() -> Run {
    Run::new(room(16.0, 8.0, &[[[8.0, 0.0, 0.0], [16.0, 3.0, 8.0]]]).build().unwrap())
}

fn linked(link: Link) -> (Run, LinkId) {
    let mut run = terrace();
    let id = run.world.edit(|edit| edit.add_link(link)).unwrap().added_links()[0];
    (run, id)
}

#[test]
fn queues_at_both_ends_of_a_ladder_get_past_each_other() {
    let (mut run, _) = linked(Link::two_way(FOOT, TOP));
    for z in [1.0, 2.5, 4.0, 5.5, 7.0] {
        run.send([2.0, 0.0, z], [14.0, 3.0, z]);
        run.send([14.0, 3.0, z], [2.0, 0.0, z]);
    }
    run.finish(60.0);
    assert!(
        run.crowd.ids().all(|id| run.news_of(id).iter().filter(|it| **it == AT_LINK).count() == 1)
    );
}

#[test]
fn an_agent_can_wait_for_the_game_to_take_it_across() {
    let (mut run, link) = linked(Link::one_way(FOOT, TOP));
    let agent = Agent::new(&PERSON, SPEED).stopping_at_links();
    let id = run.crowd.add(&run.world, [2.0, 0.0, 4.0], &agent).unwrap();
    run.crowd.set_goal(id, [14.0, 3.0, 4.0]).unwrap();
    assert!(run.crowd.finish_link(id).is_err());
    run.wait(20.0);
    let kind = run.crowd.link(id).unwrap().unwrap().kind();
    assert!(matches!(kind, SegmentKind::Link { id, .. } if id == link));
    assert!(run.at(id).distance(FOOT.into()) < 0.1);
    run.crowd.finish_link(id).unwrap();
    assert!(run.at(id).distance(TOP.into()) < 0.01);
    run.finish(4.0);
    assert_eq!(run.news_of(id), [AT_LINK, ARRIVED]);

    run.crowd.set_goal(id, [2.0, 0.0, 4.0]).unwrap();
    run.step();
    assert_eq!(run.crowd.status(id).unwrap(), Status::Unreachable);
}

#[test]
fn a_teleport_takes_no_time_and_lands_beside_whoever_stands_there() {
    let (mut run, _) = linked(Link::one_way(FOOT, TOP).with_tag(LinkTag::Teleport));
    run.add(TOP, &PERSON, 0.3, 0.0);
    let id = run.send(FOOT, [14.0, 3.0, 4.0]);
    run.wait(0.1);
    assert_eq!(run.at(id).y, 3.0);
    run.finish(4.0);
}

#[test]
fn a_drop_goes_out_and_then_down() {
    let mut run = terrace();
    let id = run.add([12.0, 3.0, 4.0], &PERSON.drop(4.0), 0.3, SPEED);
    run.crowd.set_goal(id, [2.0, 0.0, 4.0]).unwrap();
    for _ in 0..220 {
        run.step();
        let Vec3 { x, y, .. } = run.at(id);
        assert!(y == 3.0 || x <= 7.71, "inside the terrace at {}", run.at(id));
    }
    assert_eq!(run.news_of(id), [AT_LINK, ARRIVED]);
}

#[test]
fn taking_the_only_ladder_away_blocks_those_who_were_heading_for_it() {
    let (mut run, link) = linked(Link::two_way(FOOT, TOP));
    let id = run.send([1.0, 0.0, 4.0], [14.0, 3.0, 4.0]);
    run.wait(1.0);
    run.world.edit(|edit| edit.remove_link(link)).unwrap();
    run.step();
    assert_eq!(run.news_of(id), [(State::Blocked, Status::Unreachable)]);
}
