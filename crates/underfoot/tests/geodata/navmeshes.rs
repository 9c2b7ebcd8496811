use glam::DVec2;
use underfoot::geodata::{Geodata, Navmesh};
use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Area, Body, Effort, Goal, Ray, Space, Status, Transform, Vec3, Walk, World};

use crate::for_each_seed;
use crate::maze::{Maze, check_paths, clearance, plan, point};

/// Quadrilaterals given as their corners, with no vertex shared.
pub fn quads(quads: &[[[f32; 3]; 4]]) -> Navmesh {
    let vertices = quads.as_flattened().iter().map(|&at| at.into()).collect();
    Navmesh::from_polygons(
        vertices,
        (0..quads.len() as u32).map(|quad| [0, 1, 2, 3].map(|by| 4 * quad + by)),
    )
    .unwrap()
}

/// From `x[0]` at height `y[0]` to `x[1]` at `y[1]`.
pub fn ramp(x: [f32; 2], y: [f32; 2], z: [f32; 2]) -> [[f32; 3]; 4] {
    [[x[0], y[0], z[0]], [x[0], y[0], z[1]], [x[1], y[1], z[1]], [x[1], y[1], z[0]]]
}

/// Ground, a ramp beside it, and a deck back over the ground.
fn house() -> Navmesh {
    quads(&[
        ramp([0., 10.], [0., 0.], [0., 6.]),
        ramp([0., 2.], [0., 0.], [6., 8.]),
        ramp([2., 8.], [0., 3.], [6., 8.]),
        ramp([8., 10.], [3., 3.], [6., 8.]),
        ramp([4., 10.], [3., 3.], [2., 6.]),
    ])
}

#[test]
fn paths_are_the_shortest_as_boxes_come_and_go() {
    let mut totals = [0.0; 2];
    for_each_seed(60, |seed, random| {
        let mut maze = Maze::new(random, 0.45);
        let mut world = World::builder().geodata(maze.navmesh()).build().unwrap();
        if seed % 2 == 0 {
            world.prepare(&world.default_body()).unwrap();
        }
        for round in 0..5 {
            let lengths =
                check_paths(&maze, &world, random, 2e-3, &format!("seed {seed}, round {round}"));
            totals = [0, 1].map(|kind| totals[kind] + lengths[kind]);
            let (oldest, new) = (world.props().next().map(|(id, _)| id), maze.add_box(random));
            world.edit(|edit| edit.add(Prop::cuboid(new))).unwrap();
            if let Some(id) = oldest.filter(|_| round == 2) {
                maze.boxes.remove(0);
                world.edit(|edit| edit.remove(id)).unwrap();
            }
        }
    });
    assert!(totals[1] <= 1.01 * totals[0], "{totals:?}");
}

#[test]
fn repeated_vertices_any_winding_and_triangles_with_no_area_change_nothing() {
    for_each_seed(20, |seed, random| {
        let maze = Maze::new(random, 0.45);
        let (welded, mut vertices) = (maze.navmesh(), Vec::new());
        for triangle in welded.triangles() {
            let [a, b, c] = triangle.map(|corner| {
                welded.vertices()[corner as usize] + Vec3::new(1e-4, 1e-4, -1e-4) * random.f32()
            });
            // Halving a side leaves a corner in the middle of the neighbour's.
            let middle = (a + b) * 0.5;
            vertices.extend(if random.bool() {
                [a, middle, c, c, b, middle]
            } else {
                [a, c, b, a, middle, b]
            });
        }
        let triangles =
            (0..vertices.len() as u32 / 3).map(|at| [0, 1, 2].map(|by| 3 * at + by)).collect();
        check_paths(
            &maze,
            &Navmesh::from_triangles(vertices, triangles).unwrap(),
            random,
            3e-3,
            &format!("seed {seed}"),
        );
    });
}

#[test]
fn a_body_keeps_its_radius_from_borders_and_boxes() {
    let mut found = 0;
    for_each_seed(12, |seed, random| {
        let mut maze = Maze::new(random, 0.3);
        let door = Prop::cuboid(maze.add_box(random));
        let world = World::builder().geodata(maze.navmesh()).prop(door).build().unwrap();
        let (walls, body) = (maze.walls(), Body::new(0.1 + 0.3 * random.f32(), 1.8));
        for _ in 0..30 {
            let [from, to] = [(); 2].map(|()| maze.random_point(random));
            let (room, radius) = (clearance(&walls, plan(from)), f64::from(body.radius()));
            let stands = world.walkable(from, &body).unwrap();
            assert!(
                if stands { room >= radius - 1e-3 } else { room < radius + 2.0 / 12.0 },
                "seed {seed}: {from}"
            );
            let path = world.path(from, to, &body).unwrap();
            found += usize::from(path.is_complete());
            for (leg, share) in
                path.points().windows(2).flat_map(|leg| (0..=50).map(move |share| (leg, share)))
            {
                let at = plan(leg[0]).lerp(plan(leg[1]), f64::from(share) / 50.0);
                assert!(
                    maze.holds(at, 0.0) && clearance(&walls, at) >= radius - 1e-3,
                    "seed {seed}: {at}"
                );
            }
        }
    });
    assert!(found > 150);
}

#[test]
fn borders_hide_what_a_straight_walk_cannot_reach() {
    for_each_seed(30, |seed, random| {
        let maze = Maze::new(random, if seed % 2 == 0 { 0.45 } else { 0.0 });
        let (mesh, walls, eye) = (maze.navmesh(), maze.walls(), Vec3::new(0.0, 1.5, 0.0));
        let unfenced = mesh.clone().with_edges_hiding(false);
        for _ in 0..300 {
            // Corners too, from which lines run along borders and through other corners.
            let [from, to] = [(); 2].map(|()| match random.bool() {
                true => point(random.choice(&walls).unwrap()[0]),
                false => maze.random_point(random),
            });
            let [strict, loose] =
                [1e-9, 3e-3].map(|margin| maze.sees(&walls, plan(from), plan(to), margin));
            if strict == loose {
                assert_eq!(
                    mesh.line_of_sight(from + eye, to + eye),
                    Ok(strict),
                    "seed {seed}: {from} to {to}"
                );
                assert_eq!(mesh.line_of_sight(to, from), Ok(strict), "seed {seed}: {from} to {to}");
            }
            assert_eq!(unfenced.line_of_sight(from + eye, to + eye), Ok(true));
        }
    });
}

#[test]
fn other_queries_keep_to_the_polygons() {
    for_each_seed(20, |seed, random| {
        let maze = Maze::new(random, 0.45);
        let (mesh, walls) = (maze.navmesh(), maze.walls());
        let (body, mut at) = (mesh.default_body(), maze.random_point(random));
        let start = at;
        for draw in 0..100 {
            let anywhere = DVec2::new(random.f64(), random.f64()) * 26.0 - 4.0;
            let nearest = mesh.nearest_standable(point(anywhere), 99.0, &body).unwrap().unwrap();
            let expected =
                if maze.holds(anywhere, 0.0) { 0.0 } else { clearance(&walls, anywhere) };
            assert!(
                (plan(nearest).distance(anywhere) - expected).abs() < 1e-3,
                "seed {seed}: {anywhere}"
            );
            assert_eq!(mesh.walkable(nearest, &body), Ok(true), "seed {seed}: {nearest}");

            at = mesh.move_along_ground(at, point(anywhere), &body).unwrap().position().unwrap();
            let drawn = mesh.random_point(at, 3.0, draw, &body).unwrap().unwrap();
            for place in [at, drawn] {
                assert!(
                    maze.holds(plan(place), 1e-3) && place.distance(at) <= 3.0,
                    "seed {seed}: {place}"
                );
                assert_eq!(
                    mesh.reachable(start, place, &body),
                    Ok(Status::Complete),
                    "seed {seed}: {place}"
                );
            }
            let near = mesh.path(start, Goal::within(drawn, 1.0), &body).unwrap();
            assert!(
                near.points().last().unwrap().distance(drawn) <= 1.0 + 1e-3,
                "seed {seed}: {drawn}"
            );
        }
        let area = |[a, b, c, d]: [DVec2; 4]| 0.5 * (c - a).perp_dot(d - b);
        let expected: f64 = maze
            .quads()
            .iter()
            .map(|quad| area(quad.map(|corner| plan(maze.vertices()[corner as usize]))))
            .sum();
        let survey = mesh.survey(&body, Effort::new()).unwrap();
        assert!(
            (f64::from(survey.islands().iter().map(|island| island.plan_area()).sum::<f32>())
                - expected)
                .abs()
                < 0.02
        );
    });
}

#[test]
fn storeys_stay_apart_and_ramps_join_them() {
    let mesh = house();
    let (body, under, over) = (mesh.default_body(), Vec3::new(6., 0., 4.), Vec3::new(6., 3., 4.));
    let height = |y: f32| mesh.nearest_floor([6., y, 4.]).unwrap().unwrap().point().y;
    assert_eq!([-50., 1.4, 1.6, 1000.].map(height), [0., 0., 3., 3.]);
    assert_eq!(
        [0.7, 0.8, 2.3, 1000.].map(|y| mesh.walkable([6., y, 4.], &body).unwrap()),
        [true, false, true, false]
    );
    assert_eq!(mesh.path([6., 1000., 4.], under, &body).unwrap().status(), Status::BadStart);
    assert_eq!(mesh.straight_walk(under, over, &body), Ok(Status::Blocked));

    let path = mesh.follow_ground(&mesh.path(under, over, &Walk::new(&body).exact()).unwrap());
    assert!((path.length() - (20f32.sqrt() + 45f32.sqrt() + 8f32.sqrt())).abs() < 2e-3, "{path:?}");
    let straight =
        mesh.follow_ground(&mesh.path([0., 0., 7.], [10., 3., 7.], &body.step(0.1)).unwrap());
    assert!((straight.length() - (4.0 + 45f32.sqrt())).abs() < 2e-3, "{straight:?}");
    assert_eq!(mesh.reachable(under, over, &body.slope(20.0)), Ok(Status::Unreachable));
    let gap = mesh.closest_gap(under, over, &body.slope(20.0)).unwrap().unwrap();
    assert!((gap.distance() - 3.0).abs() < 1e-3, "{gap:?}");
    assert!(mesh.path(under, over, &Body::default()).unwrap().is_complete());

    assert_eq!(mesh.line_of_sight([6., 1.5, 4.], [6., 4.5, 4.]), Ok(false));
    assert_eq!(mesh.line_of_sight([1., 1.5, 4.], [9., 1.5, 3.]), Ok(true));
    assert_eq!(mesh.line_of_sight([1., 4.5, 4.], [9., 4.5, 3.]), Ok(false));

    let (lower, upper) = (mesh.triangle_at(under).unwrap(), mesh.triangle_at(over).unwrap());
    assert!(lower < 2 && upper >= 8 && mesh.triangle_at([20., 0., 0.]).is_none());
    let portals = |triangle| mesh.portals(triangle).map(move |portal| (triangle, portal.to()));
    let joins: Vec<_> = (0..11).flat_map(portals).collect();
    assert!(joins.len() == 18 && joins.iter().all(|&(a, b)| joins.contains(&(b, a))), "{joins:?}");
}

#[test]
fn a_box_blocks_only_its_own_storey_and_only_if_it_is_over_a_step() {
    let body = house().default_body();
    let walks = |y: [f32; 2], storey: f32| {
        let door = Prop::cuboid(Aabb::new([7., y[0], -1.], [7.25, y[1], 6.]));
        let world = World::builder().geodata(house()).prop(door).build().unwrap();
        world.straight_walk([5., storey, 4.], [9., storey, 4.], &body).unwrap().is_complete()
    };
    assert_eq!(
        [[0., 2.], [3., 5.], [0., 0.4], [2., 2.5]].map(|y| [walks(y, 0.), walks(y, 3.)]),
        [[false, true], [true, false], [true; 2], [true; 2]]
    );
}

#[test]
fn paint_costs_and_forbids() {
    const MUD: Area = Area::new(1);
    let mut world = World::builder()
        .geodata(quads(&[[[0., 0., 0.], [-1., 0., 11.], [21., 0., 10.], [20., 0., -1.]]]))
        .build()
        .unwrap();
    world.edit(|edit| edit.paint_column_area([9., -5.], [11., 8.], MUD)).unwrap();
    let walk = Walk::new(&world.default_body());
    let cost = |walk: Walk| world.path([2., 0., 2.], [18., 0., 2.], &walk).unwrap().cost();
    let round = 2.0 * 85f32.sqrt() + 2.0;
    assert!((cost(walk.clone().cost(MUD, 2.0)) - 18.0).abs() < 0.01);
    assert!((cost(walk.clone().cost(MUD, 9.0)) - round).abs() < 0.01);
    assert!((cost(walk.forbid(MUD).exact()) - round).abs() < 0.01);
}

#[test]
fn walls_part_triangles_and_true_geometry_decides_sight() {
    let two = quads(&[ramp([0., 4.], [0., 0.], [0., 4.]), ramp([4., 8.], [0., 0.], [0., 4.])]);
    let (body, from, to) = (two.default_body(), Vec3::new(1., 0., 1.), Vec3::new(7., 0., 1.));
    assert_eq!(two.reachable(from, to, &body), Ok(Status::Complete));
    let parted = two.with_walls(vec![[2, 3]]).unwrap();
    for body in [body, Body::default()] {
        assert_eq!(parted.reachable(from, to, &body), Ok(Status::Unreachable));
    }
    let low_wall = Mesh::cuboid(Aabb::new([3.9, 0., 0.], [4.1, 1., 4.])).unwrap();
    let sees = |ground: &Geodata| {
        [0.5, 1.5].map(|y| ground.line_of_sight(Vec3 { y, ..from }, Vec3 { y, ..to }).unwrap())
    };
    assert_eq!(sees(&parted.clone().into()), [false, false]);
    assert_eq!(sees(&Geodata::from(parted).with_geometry(low_wall)), [false, true]);
}

#[test]
fn a_point_passes_no_turned_prop_and_goes_wherever_a_slim_body_does() {
    let in_plan = |path: &underfoot::Path| {
        path.points().windows(2).map(|leg| plan(leg[0]).distance(plan(leg[1]))).sum::<f64>()
    };
    let mut walked = 0;
    for_each_seed(25, |seed, random| {
        let maze = Maze::new(random, 0.45);
        let bumps = if seed % 2 == 0 { 0.0 } else { 0.1 };
        let tilted = maze
            .vertices()
            .into_iter()
            .map(|at| Vec3 { y: 0.1 * at.x + bumps * random.f32(), ..at })
            .collect();
        let mesh = Navmesh::from_polygons(tilted, maze.quads()).unwrap();
        let props = (0..12).map(|_| {
            let [turn, x, z, length] = [3.0, 18.0, 18.0, 4.0].map(|most| most * random.f32());
            let place = Transform::rotation([0.0, turn, 0.0, 1.0])
                .then(Transform::translation([x, 0.0, z]));
            Prop::cuboid(Aabb::new([0.0, -1.0, 0.0], [length + 0.05, 6.0, 0.05]))
                .with_transform(place)
        });
        let world =
            World::builder().geodata(mesh).props(props.collect::<Vec<_>>()).build().unwrap();
        let (point, slim, walls) = (world.default_body(), Body::new(0.05, 1.8), maze.walls());
        for _ in 0..30 {
            let [from, to] =
                [(); 2].map(|()| maze.random_point(random)).map(|at| Vec3 { y: 0.1 * at.x, ..at });
            if [from, to].iter().all(|&at| world.walkable(at, &slim).unwrap()) {
                let [path, wider] = [point, slim]
                    .map(|body| world.path(from, to, &Walk::new(&body).exact()).unwrap());
                let case = format!("seed {seed}: {from} to {to}");
                assert!(
                    !wider.is_complete()
                        || (path.is_complete() && in_plan(&path) <= in_plan(&wider) + 1e-3),
                    "{case}"
                );
                for leg in path.points().windows(2) {
                    let [a, b] = [leg[0], leg[1]].map(|at| Vec3 { y: 4.0, ..at });
                    let hit = world.raycast(Ray::between(a, b)).unwrap();
                    assert!(
                        hit.is_none() && maze.sees(&walls, plan(a), plan(b), 1e-3),
                        "{case}: {hit:?}"
                    );
                    walked += 1;
                }
            }
        }
    });
    assert!(walked > 1000);
}
