//! Links in the saved form.

use underfoot::{ErrorKind, Link, LinkTag, World};

use crate::layout::{pack, unpack};
use crate::worlds::PERSON;
use crate::{add_link, built, room, way};

fn linked() -> World {
    let mut world = built(room(20.0, 4.0, &[[[9.0, 0.0, 0.0], [11.0, 9.0, 4.0]]]));
    let lift = Link::two_way([8.0, 0.0, 2.0], [12.0, 0.0, 2.0]).with_tag(LinkTag::Lift);
    add_link(&mut world, lift.with_cost(2.5).with_number(9).with_flags(4));
    add_link(&mut world, Link::one_way([1.0, 0.0, 1.0], [19.0, 0.0, 1.0]).with_enabled(false));
    world
}

#[test]
fn links_come_back_with_their_ids_and_only_a_world_with_links_has_the_section() {
    let world = linked();
    let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
    assert!(loaded.links().eq(world.links()) && loaded.to_bytes() == world.to_bytes());
    let trip = |world| way(world, [2.0, 0.0, 2.0], [18.0, 0.0, 2.0], &PERSON.flags(4));
    assert!(trip(&loaded).takes_links() && trip(&loaded) == trip(&world));

    let ids: Vec<_> = loaded.links().map(|(id, _)| id).collect();
    loaded.edit(|edit| ids.iter().try_for_each(|&id| edit.remove_link(id).map(drop))).unwrap();
    let bare = loaded.to_bytes();
    assert!(unpack(&bare).iter().all(|(tag, _)| tag != b"LINK"));
    let link = Link::one_way([0.0; 3], [0.0; 3]);
    assert!(add_link(&mut World::from_bytes(&bare).unwrap(), link) > ids[1]);
}

#[test]
fn a_damaged_link_is_named() {
    const RECORD: usize = 46;
    let sections = unpack(&linked().to_bytes());
    let own = sections.iter().position(|(tag, _)| tag == b"LINK").unwrap();
    assert_eq!(sections[own].1.len(), 2 * RECORD);
    // The id, an end, the switches, the tag and the cost.
    for (offset, length) in [(0, 8), (12, 4), (32, 1), (33, 1), (34, 4)] {
        let mut damaged = sections.clone();
        damaged[own].1[offset..offset + length].fill(0xff);
        let error = World::from_bytes(&pack(&damaged)).unwrap_err();
        assert!(error.to_string().contains("section LINK: record 0"), "{error}");
    }
    for length in (1..2 * RECORD).filter(|&length| length != RECORD) {
        let mut cut = sections.clone();
        cut[own].1.truncate(length);
        assert_eq!(World::from_bytes(&pack(&cut)).unwrap_err().kind(), ErrorKind::Corrupt);
    }
}
