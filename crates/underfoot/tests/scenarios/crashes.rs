use std::ops::ControlFlow;

use underfoot::prop::PropId;
use underfoot::voxel::BlockType;
use underfoot::{Area, Effort, Error, ErrorKind, Goal, Ray, Result, Settle, Transform, Walk};

use super::*;

fn small_room() -> World {
    World::builder().props(room(4.0, 4.0, [])).build().unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}

type Call = fn(&mut World, [f32; 12]) -> Result<()>;

fn points(numbers: [f32; 12]) -> (Vec3, Vec3, Walk) {
    let [ax, ay, az, bx, by, bz, radius, height, step, slope, ..] = numbers;
    (
        Vec3::new(ax, ay, az),
        Vec3::new(bx, by, bz),
        Walk::new(&Body::new(radius, height).step(step).slope(slope)),
    )
}

/// Each call, with a bit for each of the twelve numbers that it reads.
const CALLS: [(u32, Call); 20] = [
    (0x3c7, |world, n| world.why_not(points(n).0, &points(n).2).map(drop)),
    (0x007, |world, n| world.ground_below(points(n).0).map(drop)),
    (0x007, |world, n| world.nearest_floor(points(n).0).map(drop)),
    (0x7c7, |world, n| world.nearest_standable(points(n).0, n[10], &points(n).2).map(drop)),
    (0xfc7, |world, n| {
        world.settle(points(n).0, &points(n).2.settle(Settle::new(n[10], n[11], n[11]))).map(drop)
    }),
    (0x3ff, |world, n| world.straight_walk(points(n).0, points(n).1, &points(n).2).map(drop)),
    (0x3ff, |world, n| world.move_along_ground(points(n).0, points(n).1, &points(n).2).map(drop)),
    (0x03f, |world, n| world.line_of_sight(points(n).0, points(n).1).map(drop)),
    (0x43f, |world, n| world.raycast(Ray::new(points(n).0, points(n).1).up_to(n[10])).map(drop)),
    (0x3ff, |world, n| world.closest_gap(points(n).0, points(n).1, &points(n).2).map(drop)),
    (0x7c7, |world, n| world.random_point(points(n).0, n[10], 1, &points(n).2).map(drop)),
    (0x7ff, |world, n| {
        world.path(points(n).0, points(n).1, &points(n).2.cost(Area::GROUND, n[10])).map(drop)
    }),
    (0x7ff, |world, n| {
        world.path(points(n).0, Goal::within(points(n).1, n[10]), &points(n).2.partial()).map(drop)
    }),
    (0x3ff, |world, n| {
        world
            .begin_path(points(n).0, Goal::nearest_of(&[points(n).1]), &points(n).2.exact())
            .map(drop)
    }),
    (0x3c0, |world, n| world.prepare(points(n).2.body())),
    (0x03f, |world, n| {
        world.edit(|edit| edit.add(Prop::cuboid(Aabb::new(points(n).0, points(n).1)))).map(drop)
    }),
    (0x007, |world, n| {
        world
            .edit(|edit| edit.place(PropId::from_bits(2), Transform::translation(points(n).0)))
            .map(drop)
    }),
    (0x43f, |world, n| {
        world.edit(|edit| edit.paint_cost(Aabb::new(points(n).0, points(n).1), n[10])).map(drop)
    }),
    (0x400, |world, n| world.edit(|edit| edit.define_area(Area::new(1), "mud", n[10])).map(drop)),
    (0xc00, |_, n| {
        World::builder().cell(n[10]).cell_height(n[11]).props(room(4.0, 4.0, [])).build().map(drop)
    }),
];

#[test]
fn crash_1_no_number_panics_and_a_refused_call_changes_nothing() {
    let clean = small_room();
    let (sane, bytes) =
        ([1.0, 0.0, 1.0, 3.0, 0.1, 3.0, 0.3, 1.8, 0.5, 45.0, 1.0, 1.0], clean.to_bytes());
    for (call_index, (read, call)) in CALLS.into_iter().enumerate() {
        call(&mut clean.fork(), sane).unwrap();
        for index in (0..12).filter(|index| read >> index & 1 == 1) {
            for odd in [
                f32::NAN,
                f32::INFINITY,
                f32::NEG_INFINITY,
                1e30,
                -1e30,
                f32::MAX,
                1e-30,
                -1.0,
                0.0,
            ] {
                let (mut numbers, mut world) = (sane, clean.fork());
                numbers[index] = odd;
                let result = call(&mut world, numbers);
                // An infinite distance to look or reach is a fair way to say "any".
                let must_fail = odd.is_nan() || (odd.is_infinite() && index < 10);
                assert!(
                    result.is_err() || !must_fail,
                    "call {call_index} took {odd} as number {index}"
                );
                if result.is_err() {
                    assert!(
                        world.to_bytes() == bytes && world.version() == 0,
                        "call {call_index}, {odd} as number {index}"
                    );
                    assert_straight(&world, [1.0, 0.0, 1.0], [3.0, 0.0, 1.0], &PERSON, 2.0);
                }
            }
        }
    }
}

#[test]
fn crash_1_errors_name_their_cause() {
    let (mut world, at) = (small_room(), [1.0, 0.0, 1.0]);
    assert_refused(
        world.path(at, [f32::NAN; 3], &PERSON),
        ErrorKind::InvalidInput,
        "the goal is (NaN",
    );
    assert_refused(
        world.walkable(at, &Body::new(-1.0, 2.0)),
        ErrorKind::InvalidInput,
        "radius is -1",
    );
    assert_refused(
        world.walkable(at, &Body::new(99.0, 2.0)),
        ErrorKind::TooLarge,
        "raise the cell size",
    );
    assert_refused(
        world.raycast(Ray::new(at, [0.0; 3])),
        ErrorKind::InvalidInput,
        "direction is zero",
    );
    assert!(world.raycast(Ray::new([1.0; 3], [1.0, 1e-30, 0.0])).unwrap().is_some());
    assert!(Mesh::new(vec![Vec3::ZERO; 3], vec![[0, 1, 3]]).unwrap_err().to_string().contains('3'));
    assert_refused(
        world.edit(|edit| edit.voxels().set_named([0; 3], "gold")),
        ErrorKind::NotFound,
        "gold",
    );
    let wall = PropId::from_bits(2);
    world.edit(|edit| edit.remove(wall)).unwrap();
    assert_refused(world.edit(|edit| edit.remove(wall)), ErrorKind::NotFound, "was removed");
    assert_refused(world.prop(PropId::from_bits(99)), ErrorKind::NotFound, "never in this world");
    let pairs = [(at.into(), at.into()), (at.into(), [f32::NAN; 3].into())];
    for effort in [Effort::new(), Effort::new().parallel()] {
        assert_refused(
            world.paths(&pairs, &PERSON, &mut Vec::new(), effort),
            ErrorKind::InvalidInput,
            "item 1",
        );
    }
}

#[test]
fn an_edit_that_fails_is_cancelled_or_would_not_fit_changes_nothing() {
    let mut world = small_room();
    let bytes = world.to_bytes();
    let wall = || block(2.0..2.5, 0.0..3.0, 0.0..4.0);
    let abandon = |edit: &mut underfoot::Edit| {
        edit.add(wall()).and(Err::<(), _>(Error::new(ErrorKind::Cancelled, "no")))
    };
    assert_refused(world.edit(abandon), ErrorKind::Cancelled, "no");
    let midway = Effort::new().on_progress(|progress| {
        if progress.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let plain = block(0.0..200.0, 0.0..1.0, 0.0..200.0);
    assert_refused(
        world.edit_with(midway, |edit| edit.add(plain)),
        ErrorKind::Cancelled,
        "cancelled after",
    );
    for huge in [
        block(0.0..1e6, 0.0..1.0, 0.0..1e6),
        as_mesh(&block(0.0..1e6, 0.0..1.0, 0.0..1e6)),
        wedge(0.0..5e3, 9.0, 0.0..5e3),
    ] {
        assert_refused(
            world.edit(|edit| edit.add(wall()).and(edit.add(huge))),
            ErrorKind::TooLarge,
            "raise the cell size",
        );
    }
    let far_block = |edit: &mut underfoot::Edit| {
        let stone = edit.voxels().add_block(BlockType::new("stone"))?;
        edit.set([9_000_000, 0, 0], stone)
    };
    assert!(world.edit(far_block).unwrap_err().to_string().contains("9000000"));
    assert!(world.to_bytes() == bytes && world.version() == 0);
    assert_straight(&world, [1.0, 0.0, 1.0], [3.0, 0.0, 1.0], &PERSON, 2.0);
}
