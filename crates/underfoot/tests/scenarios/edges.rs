use underfoot::{Area, Effort, Ray, Traits, Transform};

use super::*;

#[test]
fn edge_1_rays_down_the_cracks() {
    let vertices = (0..81)
        .map(|index| Vec3::new((index % 9) as f32, (index % 9) as f32 / 4.0, (index / 9) as f32));
    let squares = (0..64).map(|square| square / 8 * 9 + square % 8);
    let triangles = squares.flat_map(|at| [[at, at + 9, at + 1], [at + 1, at + 9, at + 10]]);
    for world in
        worlds(vec![Prop::mesh(Mesh::new(vertices.collect(), triangles.collect()).unwrap())])
    {
        for (x, z) in (1..16).flat_map(|i| (1..16).map(move |j| (i as f32 / 2.0, j as f32 / 2.0))) {
            assert_near(
                world.raycast(Ray::new([x, 10.0, z], [0.0, -1.0, 0.0])).unwrap().unwrap().point().y,
                x / 4.0,
            );
            assert_near(world.nearest_floor([x, 10.0, z]).unwrap().unwrap().point().y, x / 4.0);
            assert_near(world.settle([x, x / 4.0 + 1.0, z], &PERSON).unwrap().unwrap().y, x / 4.0);
        }
    }
}

#[test]
fn edge_2_feed_the_answer_back() {
    // The body may overlap a wall by 1/256 of a cell.
    let limit = 4.7 + 0.25 / 256.0;
    for world in worlds(room(10.0, 10.0, [block(5.0..6.0, 0.0..3.0, 0.0..10.0)])) {
        let step = |from: Vec3| world.move_along_ground(from, [8.0, 0.0, 5.0], &PERSON).unwrap();
        let stop = step(Vec3::new(2.0, 0.0, 5.0)).position().unwrap();
        assert_at(stop, [4.7, 0.0, 5.0]);
        assert!(stop.x <= limit);
        assert_eq!((0..1000).fold(stop, |at, _| step(at).position().unwrap()), stop);
        assert_eq!(step(stop).status(), Status::Blocked);
        assert!(world.walkable(stop, &PERSON).unwrap());
        assert_eq!(world.nearest_standable(stop, 0.0, &PERSON).unwrap(), Some(stop));
        assert_straight(&world, stop.into(), [2.0, 0.0, 5.0], &PERSON, 2.7);

        let centre = Vec3::new(4.0, 0.0, 5.0);
        let draw = |seed| world.random_point(centre, 3.0, seed, &PERSON).unwrap().unwrap();
        let draws: Vec<Vec3> = (0..10_000).map(draw).collect();
        assert!(draws.iter().all(|&at| world.walkable(at, &PERSON).unwrap()
            && at.distance(centre) <= 3.0
            && at.x <= limit));
        assert_eq!(draws[..100], (0..100).map(draw).collect::<Vec<_>>());
        // The half disc is 14.14 of the 18.30 square metres on offer.
        assert!((7_500..7_950).contains(&draws.iter().filter(|at| at.x < 4.0).count()));
    }
}

#[test]
fn a_body_slides_along_a_wall_at_any_angle_in_short_moves() {
    for degrees in [0.0, 10.0, 30.0, 45.0, 70.0] {
        let turn = Transform::turn(degrees);
        let world = World::builder()
            .props(room(20.0, 4.0, []).into_iter().map(|prop| prop.with_transform(turn)))
            .build()
            .unwrap();
        let (mut at, push) = (turn.apply([1.0, 0.0, 0.5]), turn.apply([0.04, 0.0, -0.03]));
        for _ in 0..300 {
            let next = world.move_along_ground(at, at + push, &PERSON).unwrap().position().unwrap();
            assert!(
                next.distance(at) <= 0.051 && world.walkable(next, &PERSON).unwrap(),
                "at {degrees} degrees"
            );
            at = next;
        }
        // A smooth wall would give 13. Going round the stairs of a slanting outline costs some of that.
        let local = Transform::turn(-degrees).apply(at);
        assert!(
            (9.0..14.0).contains(&local.x) && (0.29..0.55).contains(&local.z),
            "at {degrees} degrees: {local}"
        );
    }
}

#[test]
fn a_corner_on_the_far_edge_of_a_rough_column_is_on_the_true_ground() {
    // A kerb whose bevel ends on the lattice, 0.1 above the floor, facing each way in turn.
    let side = |z| [[0.0, 0.4, z], [1.95, 0.4, z], [2.0, 0.1, z]].map(Vec3::from);
    let kerb = Mesh::new(
        [side(0.0), side(4.0)].concat(),
        vec![[0, 3, 4], [0, 4, 1], [1, 4, 5], [1, 5, 2]],
    )
    .unwrap();
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        let turn = Transform::turn(degrees);
        // The floor's other area puts the corners of regions on the bevel's foot.
        let floor =
            block(2.0..4.0, -1.0..0.0, 0.0..4.0).with_traits(Traits::SOLID.with_area(Area::new(1)));
        let props = [Prop::mesh(kerb.clone()), floor].map(|prop| prop.with_transform(turn));
        let world = World::builder().cell(0.25).props(props).build().unwrap();
        let survey = world.survey(&PERSON, Effort::new()).unwrap();
        let on_kerb = survey.patches().filter(|patch| patch.area() == Area::GROUND);
        let corners: Vec<Vec3> = on_kerb.flat_map(|patch| patch.corners().to_vec()).collect();
        let at_foot =
            corners.iter().filter(|&&corner| Transform::turn(-degrees).apply(corner).x == 2.0);
        assert!(
            at_foot.inspect(|corner| assert_near(corner.y, 0.1)).count() >= 2,
            "at {degrees} degrees"
        );
    }
}

#[test]
fn a_point_over_a_hairline_crack_is_level_with_its_lips() {
    // A ridge, whose slopes part by a tenth of a millimetre. The column's bound is well above them.
    let slope = |[from, to]: [[f32; 2]; 2]| {
        let corners = [(from, 0.0), (from, 4.0), (to, 4.0), (to, 0.0)];
        let vertices = corners.map(|([x, y], z)| Vec3::new(x, y, z));
        Prop::mesh(Mesh::new(vertices.into(), vec![[0, 1, 2], [0, 2, 3]]).unwrap())
    };
    let props = [[[0.0, 0.6], [2.1, 1.0]], [[2.1001, 1.0], [4.2, 0.0]]].map(slope);
    let world = World::builder().cell(0.25).props(props).build().unwrap();
    let feet = world.settle([2.10005, 1.2, 2.1], &PERSON).unwrap().unwrap();
    assert!((feet.y - 1.0).abs() < 1e-3, "{feet}");
}

#[test]
fn a_point_on_the_edge_of_a_step_keeps_its_height() {
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        let turn = Transform::turn(degrees);
        let props = [block(-4.0..4.0, -1.0..0.0, -4.0..4.0), block(0.0..4.0, 0.0..0.4, -4.0..4.0)];
        let props = props.map(|prop| prop.with_transform(turn));
        let world = World::builder().props(props).build().unwrap();
        for at in [[0.0, 0.0, 1.1], [0.0, 0.4, 1.1]].map(|at| turn.apply(at)) {
            assert_at(world.settle(at, &PERSON).unwrap().unwrap(), at.into());
        }
    }
}

#[test]
fn a_followed_path_goes_over_a_plateau_and_into_a_trench_of_exactly_one_step() {
    for top in [1.0, -1.0] {
        let parts = [(0.0..5.0, 0.0), (5.0..25.0, top), (25.0..30.0, 0.0)];
        let props = parts.map(|(x, top)| block(x, -2.0..top, 0.0..3.0));
        let world = World::builder().cell(1.0).props(props).build().unwrap();
        let path = world.path([1., 0., 1.5], [28., 0., 1.5], &PERSON.step(1.0)).unwrap();
        let followed = world.follow_ground(&path);
        assert!(followed.points().iter().any(|at| at.y == top), "{:?}", followed.points());
    }
}
