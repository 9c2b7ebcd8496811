//! Links placed by hand.

use underfoot::{
    Area, Body, ErrorKind, Goal, Link, LinkId, LinkTag, SegmentKind, Space, Status, Vec3, Walk,
    World,
};

use crate::worlds::{LARGE, PERSON, block};
use crate::{add_link, assert_near, built, leaps, room, way};

const WEST: [f32; 3] = [1.0, 0.0, 2.0];
const EAST: [f32; 3] = [19.0, 0.0, 2.0];

/// A room 20 long with a wall across its middle.
fn halves() -> World {
    built(room(20.0, 4.0, &[[[9.0, 0.0, 0.0], [11.0, 9.0, 4.0]]]))
}

fn over_the_wall() -> Link {
    Link::one_way([8.0, 0.0, 2.0], [12.0, 0.0, 2.0])
}

#[test]
fn seam_2_storeys_and_a_long_link() {
    let decks = [[[0.0, 3.0, 0.0], [16.0, 3.25, 4.0]], [[16.0, 4.0, 0.0], [32.0, 4.25, 4.0]]];
    let (mut world, start) = (built(room(48.0, 4.0, &decks)), [8.0, 3.25, 2.0]);
    for goal in [[24.0, 4.25, 2.0], [24.0, 0.0, 2.0]] {
        assert_eq!(way(&world, start, goal, &PERSON).status(), Status::Unreachable);
    }
    let link = add_link(&mut world, Link::one_way(start, [40.0, 0.0, 2.0]).with_number(7));
    for prepared in [false, true] {
        if prepared {
            world.prepare(&PERSON).unwrap();
        }
        let path = world.follow_ground(&way(&world, start, [44.0, 0.0, 2.0], &PERSON));
        let segments: Vec<_> = path.segments().collect();
        assert_eq!(segments.len(), 2);
        assert!(
            matches!(segments[0].kind(), SegmentKind::Link { id, number: 7, .. } if id == link)
        );
        assert_near(segments[1].from().distance(segments[1].to()), 4.0);
        assert_near(path.cost(), 32f32.hypot(3.25) + 4.0);
        assert_eq!(way(&world, [44.0, 0.0, 2.0], start, &PERSON).status(), Status::Unreachable);
    }
}

#[test]
fn a_teleport_behind_the_start_beats_the_straight_walk() {
    let mut world = built(room(60.0, 4.0, &[]));
    let (from, to) = ([5.0, 0.0, 2.0], [50.0, 0.0, 2.0]);
    let gate = Link::one_way([2.0, 0.0, 2.0], [54.0, 0.0, 2.0]).with_tag(LinkTag::Teleport);
    let id = add_link(&mut world, gate.with_cost(1.0));
    let path = way(&world, from, to, &PERSON);
    assert_near(path.cost(), 3.0 + 1.0 + 4.0);
    assert_near(path.length(), 3.0 + 52.0 + 4.0);
    assert_near(world.path(from, Goal::within(to, 1.0), &PERSON).unwrap().cost(), 7.0);
    let goals = [Vec3::new(20.0, 0.0, 2.0), to.into()];
    assert_eq!(world.path(from, Goal::nearest_of(&goals), &PERSON).unwrap().goal_index(), Some(1));
    assert_eq!(way(&world, to, from, &PERSON).points().len(), 2);

    world.edit(|edit| edit.remove_link(id).and(edit.add_link(gate.with_cost(39.0)))).unwrap();
    assert!(!way(&world, from, to, &PERSON).takes_links());
}

#[test]
fn switching_a_link_off_spoils_the_paths_through_it_and_no_fork() {
    let mut world = halves();
    let refused = way(&world, WEST, EAST, &PERSON);
    let changes = world.edit(|edit| edit.add_link(over_the_wall())).unwrap();
    assert!(changes.affects(&refused) && changes.added().is_empty());
    let (id, fork) = (changes.added_links()[0], world.fork());
    let [over, beside] = [EAST, [5.0, 0.0, 1.0]].map(|to| way(&world, WEST, to, &PERSON));

    let other = world.edit(|edit| edit.add_link(Link::two_way(EAST, [15.0, 0.0, 1.0]))).unwrap();
    assert!(!other.affects(&over));
    let changes = world.edit(|edit| edit.set_link_enabled(id, false)).unwrap();
    assert!(changes.affects(&over) && !changes.affects(&beside) && !world.is_valid(&over));
    assert_eq!(way(&world, WEST, EAST, &PERSON).status(), Status::Unreachable);
    assert!(fork.is_valid(&over) && !world.link(id).unwrap().is_enabled());

    world.edit(|edit| edit.set_link_enabled(id, true)).unwrap();
    assert_eq!(way(&world, WEST, EAST, &PERSON), over);
    let crate_on_the_end = block([11.0, 0.0, 1.0], [13.0, 3.0, 3.0]);
    let changes = world.edit(|edit| edit.add(crate_on_the_end)).unwrap();
    assert!(changes.affects(&over));
    assert_eq!(way(&world, WEST, EAST, &PERSON).status(), Status::Unreachable);
    world.edit(|edit| edit.remove(changes.added()[0])).unwrap();
    assert!(world.is_valid(&over));
}

#[test]
fn a_link_serves_those_who_have_its_flags_and_can_stand_at_its_ends() {
    const MUD: Area = Area::new(1);
    let mut world = halves();
    add_link(&mut world, Link::two_way([9.0, 0.4, 2.0], [11.0, 0.0, 2.0]).with_flags(0b101));
    for (flags, serves) in [(0, false), (0b100, false), (0b101, true), (0b111, true)] {
        assert_eq!(way(&world, EAST, WEST, &PERSON.flags(flags)).is_complete(), serves);
    }
    for body in [PERSON, LARGE] {
        let path = way(&world, WEST, EAST, &body.flags(0b101));
        assert_near(path.points()[1].x, 9.0 - body.radius());
    }
    let walk = Walk::new(&PERSON.flags(0b101)).forbid(MUD);
    world.edit(|edit| edit.paint_column_area([11.0, 0.0], [12.0, 4.0], MUD)).unwrap();
    assert_eq!(way(&world, WEST, EAST, &walk).status(), Status::Unreachable);
    world.edit(|edit| edit.add(block([11.0, 2.0, 0.0], [15.0, 2.2, 4.0]))).unwrap();
    assert!(way(&world, WEST, EAST, &PERSON.flags(0b101)).is_complete());
    assert_eq!(way(&world, WEST, EAST, &LARGE.flags(0b101)).status(), Status::Unreachable);
}

#[test]
fn partial_paths_gaps_and_random_points_follow_links_one_way() {
    let walls = [[[9.0, 0.0, 0.0], [11.0, 9.0, 4.0]], [[15.0, 0.0, 0.0], [16.0, 9.0, 4.0]]];
    let mut world = built(room(20.0, 4.0, &walls));
    add_link(&mut world, over_the_wall());
    let partial = world.path(WEST, EAST, &Walk::new(&PERSON).partial()).unwrap();
    assert_eq!((partial.status(), leaps(&partial).len()), (Status::Partial, 1));
    assert_near(partial.points().last().unwrap().x, 14.7);
    assert_near(world.closest_gap(WEST, EAST, &PERSON).unwrap().unwrap().near().x, 14.7);
    assert_near(world.closest_gap(EAST, WEST, &PERSON).unwrap().unwrap().far().x, 8.7);
    let middle = [13.0, 0.0, 2.0];
    assert_near(world.closest_gap(middle, WEST, &PERSON).unwrap().unwrap().near().x, 11.3);
    let drawn = |from: [f32; 3]| -> Vec<f32> {
        (0..60)
            .map(|seed| world.random_point(from, 30.0, seed, &PERSON).unwrap().unwrap().x)
            .collect()
    };
    assert!(drawn(WEST).iter().any(|&x| x > 11.0) && drawn(WEST).iter().all(|&x| x < 15.0));
    assert!(drawn(middle).iter().all(|x| (11.0..15.0).contains(x)));
}

#[test]
fn bad_links_ids_and_abilities_are_refused() {
    let mut world = halves();
    let id = add_link(&mut world, over_the_wall());
    let bad = [
        Link::one_way([f32::NAN, 0.0, 0.0], EAST),
        Link::one_way(WEST, [1e30, 0.0, 0.0]),
        over_the_wall().with_cost(-1.0),
        over_the_wall().with_cost(f32::NAN),
        over_the_wall().with_cost(f32::INFINITY),
    ];
    for link in bad {
        let error = world.edit(|edit| edit.remove_link(id).and(edit.add_link(link))).unwrap_err();
        assert!(error.to_string().contains("the link's"), "{error}");
    }
    assert_eq!(world.links().collect::<Vec<_>>(), [(id, &over_the_wall())]);
    world.edit(|edit| edit.remove_link(id)).unwrap();
    for stale in [id, LinkId::from_bits(1), LinkId::from_bits(u64::MAX)] {
        assert_eq!(world.link(stale).unwrap_err().kind(), ErrorKind::NotFound);
        assert!(world.edit(|edit| edit.set_link_enabled(stale, true)).is_err());
    }
    assert_ne!(add_link(&mut world, over_the_wall()), id);
    let person = Body::default();
    for body in
        [person.drop(-1.0), person.drop(f32::NAN), person.jump(f32::NAN), person.jump(500.0)]
    {
        assert!(world.path(WEST, EAST, &body).is_err() && world.prepare(&body).is_err());
    }
}
