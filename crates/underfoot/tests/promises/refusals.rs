//! Bad input gets an error that names it, or a harmless answer, and the world stays as it was.

use std::ops::ControlFlow;

use underfoot::prop::{Filter, Prop, PropId};
use underfoot::{
    Aabb, Body, Effort, ErrorKind, Goal, Ray, Result, Settle, Space, Transform, Vec3, Walk, World,
};

use crate::worlds::{MUD, PERSON, block};

const ODD: [f32; 7] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, f32::MAX, -1.0];

fn room() -> World {
    let props = [block([0., -1., 0.], [4., 0., 4.]), block([0., 0., 2.], [4., 3., 2.5])];
    World::builder().props(props).build().unwrap()
}

fn point(numbers: &[f32]) -> Vec3 {
    Vec3::new(numbers[0], numbers[1], numbers[2])
}

/// Calls with each odd value in place of each number. A NaN must be refused, by name.
fn try_each(name: &str, numbers: &[f32], mut call: impl FnMut(&[f32]) -> Result<String>) {
    call(numbers).expect(name);
    for (index, odd) in (0..numbers.len()).flat_map(|index| ODD.map(|odd| (index, odd))) {
        let mut numbers = numbers.to_vec();
        numbers[index] = odd;
        match call(&numbers) {
            Ok(answer) => assert!(
                !odd.is_nan() && !answer.contains("NaN"),
                "{name} {numbers:?} gave {answer}"
            ),
            Err(error) => assert!(
                matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::TooLarge)
                    && (!odd.is_nan()
                        || ["NaN", "finite"].iter().any(|word| error.to_string().contains(word))),
                "{name} {numbers:?} gave {error:?}"
            ),
        }
    }
}

fn shown(answer: Result<impl std::fmt::Debug>) -> Result<String> {
    answer.map(|answer| format!("{answer:?}"))
}

#[test]
fn any_number_of_any_query_may_be_odd() {
    let world = room();
    let walk = Walk::new(&PERSON).partial();
    macro_rules! each {
        ($count:literal, |$a:ident, $b:pat_param, $far:pat_param| $($call:expr),+) => {$(
            let numbers = [1.0, 0.0, 1.0, 3.0, 0.0, 3.2, 1.5];
            let used: Vec<f32> = match $count { 4 => vec![1.0, 0.0, 1.0, 1.5], count => numbers[..count].into() };
            try_each(stringify!($call), &used, |n| {
                let ($a, $b, $far) = (point(n), point(&n[n.len().min(6) - 3..]), n[n.len() - 1]);
                shown($call)
            });
        )+};
    }
    each!(
        3,
        |a, _, _| world.walkable(a, &walk),
        world.why_not(a, &walk),
        world.settle(a, &walk),
        world.ground_below(a),
        world.nearest_floor(a)
    );
    each!(
        4,
        |a, _, far| world.nearest_standable(a, far, &walk),
        world.random_point(a, far, 1, &walk)
    );
    each!(
        6,
        |a, b, _| world.path(a, b, &walk).map(|path| world.follow_ground(&path)),
        world.path(a, Goal::nearest_of(&[b, b]), &walk.clone().exact()),
        world.begin_path(a, b, &walk).map(|mut search| search.resume(u64::MAX)),
        world.straight_walk(a, b, &walk),
        world.move_along_ground(a, b, &walk),
        world.reachable(a, b, &walk),
        world.closest_gap(a, b, &walk),
        world.line_of_sight(a, b),
        world.paths(&[(a, b)], &walk, &mut Vec::new(), Effort::new()),
        world.lines_of_sight(&[(a, b)], &Filter::new(), &mut Vec::new(), Effort::new())
    );
    each!(
        7,
        |a, b, far| world.path(a, Goal::within(b, far), &walk),
        world.ray(Ray::new(a, b).up_to(far))
    );

    let body = |n: &[f32]| Body::new(n[0], n[1]).step(n[2]).slope(n[3]);
    try_each("a walk", &[0.3, 1.8, 0.5, 45.0, 1.0, 1.0, 1.0, 2.0], |n| {
        let walk = Walk::new(&body(n)).settle(Settle::new(n[4], n[5], n[6])).cost(MUD, n[7]);
        shown(world.path([1.0, 0.5, 0.0], [3.0, 0.0, 1.9], &walk).map(|path| path.length()))
    });
    try_each("a survey", &[0.3, 1.8, 0.5, 45.0], |n| shown(world.survey(&body(n), Effort::new())));
    try_each("preparing", &[0.3, 1.8, 0.5, 45.0], |n| shown(world.fork().prepare(&body(n))));
    let negative = world.walkable([1.0, 0.0, 1.0], &Body::new(-1.0, 1.0)).unwrap_err();
    assert!(negative.to_string().contains("radius is -1"));
    let survey = world.survey(&PERSON, Effort::new()).unwrap();
    for odd in ODD.into_iter().filter(|odd| !odd.is_nan()) {
        assert_eq!(survey.storeys(odd, 1.0).count() + survey.storeys(1.0, odd).count(), 0);
    }
    assert_eq!(survey.storeys(f32::NAN, 1.0).count(), 0);
    assert_eq!(world.path([1.0, 0.0, 1.0], [3.0, 0.0, 1.0], &PERSON).unwrap().length(), 2.0);
}

#[test]
fn any_number_of_any_edit_or_setting_may_be_odd() {
    let world = room();
    let (bytes, wall) = (world.to_bytes(), PropId::from_bits(2));
    let try_edit =
        |name, numbers: &[f32], edit: &dyn Fn(&mut underfoot::Edit, &[f32]) -> Result<()>| {
            try_each(name, numbers, |n| {
                let mut fork = world.fork();
                let done = fork.edit(|draft| edit(draft, n));
                assert!(done.is_ok() || (fork.to_bytes() == bytes && fork.version() == 0));
                World::from_bytes(&fork.to_bytes()).expect("what was saved loads");
                shown(done.and(fork.path([1.0, 0.0, 1.0], [3.0, 0.0, 1.0], &PERSON)))
            });
        };
    let volume = |n: &[f32]| Aabb::new(point(n), point(&n[3..]));
    let numbers = [1.5, -0.5, 0.0, 2.0, 1.0, 1.5, 2.0];
    try_edit("add", &numbers[..6], &|edit, n| edit.add(Prop::cuboid(volume(n))).map(drop));
    try_edit("paint area", &numbers[..6], &|edit, n| edit.paint_area(volume(n), MUD));
    try_edit("paint cost", &numbers, &|edit, n| edit.paint_cost(volume(n), n[6]));
    try_edit("columns", &[0.0, 0.0, 2.0, 2.0, 3.0], &|edit, n| {
        edit.paint_column_cost([n[0], n[1]], [n[2], n[3]], n[4])
    });
    try_edit("define", &[2.0], &|edit, n| edit.define_area(MUD, "mud", n[0]));
    try_edit("place", &[1.0; 7], &|edit, n| {
        let scale = Transform::scale(point(&n[3..]));
        edit.place(wall, scale.then(Transform::turn(n[6])).then(Transform::translation(point(n))))
    });
    try_each("settings", &[0.25, 0.05], |n| {
        shown(World::builder().cell(n[0]).cell_height(n[1]).build())
    });
    assert!(World::builder().tile_cells(48).build().unwrap_err().to_string().contains("48"));
}

#[test]
fn a_stale_id_is_refused_and_undoes_the_whole_edit() {
    let (mut world, wall) = (room(), PropId::from_bits(2));
    world.edit(|edit| edit.remove(wall)).unwrap();
    let (bytes, post) = (world.to_bytes(), block([1.0; 3], [2.0; 3]));
    for (id, why) in [(wall, "was removed"), (PropId::from_bits(99), "was never")] {
        let errors = [
            world.prop(id).map(drop),
            world.edit(|edit| edit.add(post.clone()).and(edit.remove(id))).map(drop),
            world.edit(|edit| edit.place(id, Transform::IDENTITY)).map(drop),
            world.edit(|edit| edit.replace(id, post.clone())).map(drop),
        ];
        for error in errors.map(Result::unwrap_err) {
            assert!(error.kind() == ErrorKind::NotFound && error.to_string().contains(why));
        }
    }
    assert!(world.to_bytes() == bytes);
}

#[test]
fn a_bake_past_the_memory_limit_or_cancelled_changes_nothing() {
    let plain = |width: f32| block([0.0, -1.0, 0.0], [width, 0.0, width]);
    let vast = World::builder().prop(plain(1e6)).build().unwrap_err();
    assert!(vast.kind() == ErrorKind::TooLarge && vast.to_string().contains("limit"), "{vast}");

    let mut world = World::builder().memory_limit(1 << 20).prop(plain(4.0)).build().unwrap();
    let bytes = world.to_bytes();
    let stop = || Effort::new().on_progress(|_| ControlFlow::Break(()));
    let kind = |result: Result<()>| result.unwrap_err().kind();
    assert_eq!(kind(world.edit(|edit| edit.add(plain(5000.0))).map(drop)), ErrorKind::TooLarge);
    let cancelled = [
        world.edit_with(stop(), |edit| edit.add(plain(20.0))).map(drop),
        world.prepare_with(stop(), &PERSON),
        world.survey(&PERSON, stop()).map(drop),
        World::builder().prop(plain(20.0)).build_with(stop()).map(drop),
    ];
    assert_eq!(cancelled.map(kind), [ErrorKind::Cancelled; 4]);
    assert!(world.to_bytes() == bytes && world.prepared().len() == 0 && world.version() == 0);
}
