//! Drops and jumps, in small worlds with answers worked out on paper.

use underfoot::prop::Prop;
use underfoot::{Body, SegmentKind, Space, Status, Traits, Transform, World};

use crate::worlds::{LARGE, PERSON, block, placed};
use crate::{assert_near, built, leaps, room, way};

const ROOF: [f32; 3] = [1.5, 3.0, 2.0];
const YARD: [f32; 3] = [6.0, 0.0, 2.0];

fn roofed_cave(more: &[[[f32; 3]; 2]]) -> Vec<Prop> {
    let cave = [[[0.0, 2.0, 0.0], [4.0, 3.0, 4.0]], [[3.0, 0.0, 0.0], [4.0, 2.0, 4.0]]];
    room(8.0, 4.0, &[&cave, more].concat())
}

#[test]
fn body_4_drops_go_one_way_through_air() {
    for cell in [1.0 / 12.0, 0.25, 1.0] {
        let world = World::builder().cell(cell).props(roofed_cave(&[])).build().unwrap();
        let path = way(&world, ROOF, YARD, &PERSON.drop(3.0));
        assert!(matches!(leaps(&path)[..], [SegmentKind::Drop { height: 3.0, .. }]), "{path:?}");
        assert_eq!(leaps(&world.follow_ground(&path)), leaps(&path));
        let refused = [(ROOF, YARD, 2.5), (YARD, ROOF, 3.0), (ROOF, [1.5, 0.0, 2.0], 10.0)];
        for (from, to, drop) in refused {
            assert_eq!(way(&world, from, to, &PERSON.drop(drop)).status(), Status::Unreachable);
        }
    }
}

#[test]
fn a_drop_needs_room_for_the_whole_body() {
    let drops = |more: &[[[f32; 3]; 2]], body: Body| {
        way(&built(roofed_cave(more)), ROOF, YARD, &body.drop(3.0)).is_complete()
    };
    let across = |x: [f32; 2], y: [f32; 2]| [[x[0], y[0], 0.0], [x[1], y[1], 4.0]];
    assert!(drops(&[across([3.9, 4.0], [3.0, 3.3])], PERSON), "a kerb");
    for rail in [3.7, 4.13, 4.7] {
        assert!(!drops(&[across([3.98, 4.0], [rail, rail + 0.02])], PERSON), "a rail at {rail}");
    }
    assert!(drops(&[across([3.9, 4.0], [4.8, 6.0])], PERSON), "a lintel that just clears");
    assert!(!drops(&[across([3.9, 4.0], [3.0, 3.4]), across([3.9, 4.0], [4.9, 6.0])], PERSON));
    let shaft = [across([5.0, 5.1], [2.6, 9.0])];
    assert!(drops(&shaft, Body::new(0.5, 1.8)) && !drops(&shaft, Body::new(0.51, 1.8)));
    let window =
        [[[3.5, 3.0, 0.0], [4.0, 9.0, 1.0 + 1.0 / 12.0]], [[3.5, 3.0, 1.75], [4.0, 9.0, 4.0]]];
    assert!(drops(&window, Body::new(1.0 / 3.0, 1.8)) && !drops(&window, Body::new(0.35, 1.8)));
}

/// Two decks with a gap of 2 between them, the far one higher by `rise`.
fn decks(rise: f32) -> Vec<Prop> {
    vec![block([0.0, -1.0, 0.0], [4.0, 0.0, 4.0]), block([6.0, -9.0, 0.0], [10.0, rise, 4.0])]
}

#[test]
fn a_jump_clears_its_gap_and_no_more() {
    let jumps = |props: Vec<Prop>, rise: f32, body: Body| {
        leaps(&way(&built(props), [2.0, 0.0, 2.0], [8.0, rise, 2.0], &body))
    };
    for body in [PERSON, LARGE, Body::new(0.0, 1.8)] {
        assert!(matches!(jumps(decks(0.0), 0.0, body.jump(2.0))[..], [SegmentKind::Jump { .. }]));
        assert!(jumps(decks(0.0), 0.0, body.jump(1.95).drop(9.0)).is_empty());
    }
    let leaper = PERSON.jump(2.0);
    let rises = [(0.5, 0.0, true), (0.6, 9.0, false), (-0.6, 0.0, false), (-3.0, 3.0, true)];
    for (rise, drop, lands) in rises {
        assert_eq!(jumps(decks(rise), rise, leaper.drop(drop)).len(), usize::from(lands), "{rise}");
    }
    assert!(jumps(decks(-3.0), -3.0, PERSON.drop(3.0)).is_empty(), "a drop is no jump");
    for (traits, passes) in [(Traits::GLASS, false), (Traits::SMOKE, true)] {
        let pane = block([5.0, -1.0, -9.0], [5.01, 9.0, 9.0]).with_traits(traits);
        assert_eq!(
            jumps([decks(0.0), vec![pane]].concat(), 0.0, leaper).len(),
            usize::from(passes)
        );
    }
}

#[test]
fn ledges_at_any_angle_are_dropped_from_and_jumped() {
    for degrees in (0..90).step_by(7) {
        let half = (degrees as f32).to_radians() / 2.0;
        let turn = Transform::rotation([0.0, half.sin(), 0.0, half.cos()]);
        let (sin, cos) = (2.0 * half).sin_cos();
        let at = |x: f32, y: f32| [x * cos + 2.0 * sin, y, 2.0 * cos - x * sin];
        let turned =
            |props: Vec<Prop>| built(props.iter().map(|prop| placed(prop, turn)).collect());
        let (cave, gap) = (turned(roofed_cave(&[])), turned(decks(0.0)));
        for body in [PERSON, LARGE] {
            assert!(
                way(&cave, at(1.5, 3.0), at(6.0, 0.0), &body.drop(3.0)).is_complete(),
                "{degrees}"
            );
            assert!(
                way(&gap, at(2.0, 0.0), at(8.0, 0.0), &body.jump(2.5)).is_complete(),
                "{degrees}"
            );
            assert!(!way(&gap, at(2.0, 0.0), at(8.0, 0.0), &body.jump(1.95)).is_complete());
        }
    }
}

#[test]
fn a_turned_ledge_is_dropped_from_in_a_corridor_and_at_a_coarse_cell() {
    for (width, cell) in [(1.4, 1.0 / 12.0), (1.1, 1.0 / 12.0), (6.0, 0.25), (6.0, 0.5)] {
        for degrees in (0..=90).step_by(5) {
            let turn = Transform::turn(degrees as f32);
            let props = room(8.0, width, &[[[0.0, 0.0, 0.0], [4.0, 1.0, width]]]);
            let props = props.iter().map(|prop| placed(prop, turn));
            let world = World::builder().cell(cell).props(props).build().unwrap();
            let [from, to] =
                [[1.5, 1.0], [6.0, 0.0]].map(|[x, y]| turn.apply([x, y, width / 2.0]).to_array());
            let path = way(&world, from, to, &PERSON.drop(3.0));
            // It goes 4.5 along and 1 down.
            assert!(
                path.is_complete() && path.cost() < 5.5 + 0.3 + cell,
                "{width} wide, at {degrees} degrees and a cell of {cell}: {path:?}"
            );
        }
    }
}

#[test]
fn a_drop_is_taken_when_it_is_cheaper_and_lost_when_it_is_railed_off() {
    // Stairs at the far end also lead down.
    let mut boxes = vec![[[0.0, 0.0, 0.0], [4.0, 1.5, 30.0]]];
    boxes.extend([1.0, 2.0].map(|stair| [[4.0, 0.0, 28.0], [7.0 - stair, 0.5 * stair, 30.0]]));
    let (mut world, body) = (built(room(8.0, 30.0, &boxes)), PERSON.drop(2.0));
    let path = way(&world, [2.0, 1.5, 2.0], [6.0, 0.0, 2.0], &body);
    assert_near(path.cost(), 4.0 + 1.5);
    let far = world.edit(|edit| edit.add(block([1.0, 1.5, 20.0], [2.0, 3.0, 21.0]))).unwrap();
    let rail = world.edit(|edit| edit.add(block([3.95, 2.4, 0.0], [4.0, 2.5, 28.0]))).unwrap();
    assert!(!far.affects(&path) && rail.affects(&path));
    assert!(way(&world, [2.0, 1.5, 2.0], [6.0, 0.0, 2.0], &body).cost() > 50.0);
}

#[test]
fn a_jump_that_fits_only_on_a_riser_takes_off_from_its_upper_tread() {
    let body = Body::new(1.0, 2.0).step(1.0).jump(1.0);
    for sign in [1.0, -1.0] {
        // Only the lane at zero leads to the perch, and it is two steps above the lower tread.
        let slab = |x: [f32; 2], top: f32, z: [f32; 2]| {
            let [a, b] = z.map(|z| sign * z);
            block([x[0], -1.0, a.min(b)], [x[1], top, a.max(b)])
        };
        let props = [
            slab([0.0, 4.0], 0.0, [-4.0, 0.0]),
            slab([0.0, 4.0], 1.0, [0.0, 4.0]),
            slab([5.0, 9.0], 2.0, [-1.0, 1.0]),
        ];
        let world = World::builder().cell(0.5).props(props).build().unwrap();
        let on_the_brink = [3.0 + 1.0 / 1024.0, 0.0, 0.0];
        let perch = [7.0, 2.0, 0.0];
        let field = world.flow_field(perch, 50.0, &body).unwrap();
        let ways = |from| [way(&world, from, perch, &body), field.path(from).unwrap()];
        for path in [[2.0, 0.0, -2.0 * sign], on_the_brink].into_iter().flat_map(ways) {
            let jump = path.segments().find(|segment| segment.kind() != SegmentKind::Walk);
            assert_eq!(jump.map(|jump| [jump.from().y, jump.to().y]), Some([1.0, 2.0]), "{path:?}");
            assert_eq!(leaps(&world.follow_ground(&path)), leaps(&path));
        }
    }
}
