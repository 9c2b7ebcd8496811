//! Exported: a navmesh keeps to the ground and to its islands, and a grid invents no step.

use underfoot::geodata::{GridCell, HeightGrid, Layer, LayeredGrid, Navmesh, Sector};
use underfoot::{Aabb, Body, Effort, ErrorKind, Space, Vec3, World};

use crate::seeds::for_seeds_and;
use crate::worlds::{Level, PERSON, block, one_of, stances};

/// What the export takes off a radius, so that an exact fit stays open.
const SLIMMER: f32 = 1.0 / 384.0;
/// How far the mesh's border may be from the body's own. Settling leaves points on that.
const EDGE: f32 = 0.006;

#[test]
fn a_navmesh_keeps_within_a_step_of_the_ground_and_has_the_same_islands() {
    // 84 and 408 have exact fits that branch, 111 and 287 a storey over a ragged border, and 256 a
    // point at a ledge that it cannot climb.
    for_seeds_and(60, &[84, 111, 256, 287, 408], 200, |seed, rng| {
        let level = Level::any(seed, rng);
        let (world, body) = (level.build(), level.body(rng));
        let slim = Body::new((body.radius() - SLIMMER).max(0.0), body.height());
        let slim = slim.step(body.max_step()).slope(body.max_slope());
        let mut points = stances(&world, &body, rng, 120);
        points.retain(|&at| world.walkable(at, &slim).unwrap());
        if points.is_empty() {
            return 0;
        }
        let mesh = Navmesh::from_space(&world, &body, Effort::new()).unwrap();
        let (point, step) = (mesh.default_body(), body.max_step() + level.cell / 16.0);
        let on_mesh = |at: Vec3| {
            // Nearest first, since a point stands as close as this to the floor beyond a ledge.
            let around = [[1., 1.], [1., -1.], [-1., 1.], [-1., -1.]];
            let ring = |by: f32| around.map(|[x, z]| at + Vec3::new(x, 0.0, z) * by);
            let places = (0..=12).flat_map(|twelfths| ring(twelfths as f32 / 12.0 * EDGE));
            let mut floors = places.filter_map(|at| mesh.nearest_floor(at).unwrap());
            let floor = floors.find(|floor| floor.distance() <= step);
            floor.unwrap_or_else(|| panic!("{body:?} stands at {at}, off the mesh")).point()
        };
        for pair in points.windows(2) {
            let expected = [body, slim].map(|it| world.reachable(pair[0], pair[1], &it).unwrap());
            let found = mesh.reachable(on_mesh(pair[0]), on_mesh(pair[1]), &point).unwrap();
            assert!(
                expected.contains(&found),
                "{found:?} for {body:?} from {} to {}",
                pair[0],
                pair[1]
            );
        }
        for _ in 0..200 {
            let [a, b, c] = one_of(rng, mesh.triangles()).map(|it| mesh.vertices()[it as usize]);
            let (u, v) = (rng.f32(), rng.f32());
            let at = a + (b - a) * (u * (1.0 - v)) + (c - a) * (u * v);
            let nearest = world.nearest_standable(at, 2.0 * step, &body).unwrap();
            let is_near = nearest.is_some_and(|found| found.distance(at) <= step + 0.01);
            let floor = world.nearest_floor(at).unwrap();
            assert!(is_near || floor.is_some_and(|it| it.distance() <= step), "{body:?} at {at}");
        }
        points.len() + 200
    });
}

#[test]
fn an_exact_fit_stays_open_in_a_navmesh() {
    let floor = block([0.0, -1.0, 0.0], [10.0, 0.0, 5.0]);
    let walls = [[0.0, 2.0], [3.0, 5.0]].map(|[a, b]| block([4.0, 0.0, a], [6.0, 3.0, b]));
    let world = World::builder().prop(floor).props(walls).build().unwrap();
    for (radius, passes) in [(0.5, true), (0.51, false)] {
        let mesh = Navmesh::from_space(&world, &Body::new(radius, 2.0), Effort::new()).unwrap();
        let status = mesh.reachable([1., 0., 1.], [9., 0., 1.], &mesh.default_body()).unwrap();
        assert_eq!(status.is_complete(), passes, "{radius}");
    }
}

#[test]
fn a_grid_has_layers_where_the_body_stands_and_joins_only_what_it_walks() {
    // In 63 a cell's middle is over a crack.
    for_seeds_and(30, &[63], 100, |seed, rng| {
        let level = Level::any(seed, rng);
        let (world, body, cell) = (level.build(), level.body(rng), one_of(rng, &[0.25, 0.5, 1.0]));
        if world
            .survey(&body, Effort::new())
            .unwrap()
            .islands()
            .iter()
            .all(|it| it.plan_area() < 9.0)
        {
            return 0;
        }
        let grid = LayeredGrid::from_space(&world, cell, &body, Effort::new()).unwrap();
        let check = |step: f32, heights: &dyn Fn(u32, u32) -> Vec<f32>| {
            let points = |x: u32, z: u32| {
                let middle = grid.origin() + Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) * cell;
                heights(x, z).into_iter().map(move |y| Vec3 { y, ..middle })
            };
            let mut checked = 0;
            for (x, z) in (0..grid.depth()).flat_map(|z| (0..grid.width()).map(move |x| (x, z))) {
                for from in points(x, z) {
                    assert!(world.walkable(from, &body).unwrap(), "{body:?} at {from}");
                    let next = points(x + 1, z).chain(points(x, z + 1));
                    for to in next.filter(|to| (to.y - from.y).abs() <= step) {
                        let status = world.straight_walk(from, to, &body).unwrap();
                        assert!(status.is_complete(), "{body:?} from {from} to {to}");
                        checked += 1;
                    }
                }
            }
            checked
        };
        let flat = HeightGrid::from_space(&world, cell, &body, Effort::new()).unwrap();
        let ground = |x, z| flat.cell(x, z).filter(|it| it.is_walkable()).map(GridCell::height);
        let layered =
            check(grid.max_step(), &|x, z| grid.layers(x, z).map(Layer::height).collect());
        layered.min(check(flat.max_step(), &|x, z| ground(x, z).into_iter().collect()))
    });
}

#[test]
fn a_height_grid_keeps_the_main_floor_and_its_walls_and_not_a_roof_or_a_cellar() {
    let props = [
        block([0.0, -1.0, 0.0], [10.0, 0.0, 6.0]),
        block([5.0, 0.0, 0.0], [6.0, 3.0, 4.0]),
        block([4.0, 3.0, 0.0], [9.0, 3.5, 5.0]),
        block([2.4, 0.0, 2.4], [2.6, 3.0, 2.6]),
        block([6.0, -5.0, 0.0], [12.0, -4.0, 3.0]),
    ];
    let world = World::builder().props(props).build().unwrap();
    let grid = HeightGrid::from_space(&world, 1.0, &PERSON, Effort::new()).unwrap();
    let row = [7, 11].map(|x| grid.cell(x, 1).unwrap());
    assert_eq!(row, [GridCell::walkable(0.0), GridCell::walkable(-4.0)]);
    assert_eq!([grid.cell(11, 5), grid.cell(2, 2)], [GridCell::EMPTY, GridCell::BLOCKED].map(Some));
    let path = grid.path([1., 0., 1.], [8., 0., 1.], &grid.default_body()).unwrap();
    assert!(path.is_complete() && path.length() > 9.0, "{path:?}");
    assert_eq!(grid.cell(5, 1), Some(GridCell::walkable(3.5)), "the roof is all that is there");
    assert!(!grid.with_terrain_hiding(true).line_of_sight([1., 1., 1.], [8., 1., 1.]).unwrap());
}

#[test]
fn a_grid_keeps_a_rooms_walls_and_door_and_a_grid_exports_as_itself() {
    let floor = block([0.0, -1.0, 0.0], [10.0, 0.0, 6.0]);
    let walls = [[0.0, 4.0], [5.5, 6.0]].map(|[a, b]| block([5.0, 0.0, a], [5.2, 3.0, b]));
    let world = World::builder().prop(floor).props(walls).build().unwrap();
    let grid = LayeredGrid::from_space(&world, 0.5, &PERSON, Effort::new()).unwrap();
    let ends = [[1.0, 0.0, 1.0], [9.0, 0.0, 1.0]];
    let lengths =
        [world.path(ends[0], ends[1], &PERSON), grid.path(ends[0], ends[1], &grid.default_body())];
    let [length, on_grid] = lengths.map(|path| path.unwrap().length());
    assert!((length..length + 0.7).contains(&on_grid), "{length} and {on_grid}");
    assert!(!grid.line_of_sight([1., 1., 1.], [9., 1., 1.]).unwrap());
    assert!(grid.line_of_sight([1., 1., 4.7], [9., 1., 4.7]).unwrap());

    let again = LayeredGrid::from_space(&grid, 0.5, &grid.default_body(), Effort::new()).unwrap();
    let cells = |grid: &LayeredGrid| -> Vec<(bool, Vec<Layer>)> {
        let all = (0..grid.depth()).flat_map(|z| (0..grid.width()).map(move |x| (x, z)));
        all.map(|(x, z)| (grid.is_wall(x, z), grid.layers(x, z).collect())).collect()
    };
    assert_eq!((again.origin(), cells(&again)), (grid.origin(), cells(&grid)));
}

#[test]
fn nothing_is_exported_from_a_world_with_a_part_missing_or_nowhere_to_stand() {
    let refusals = |world: &World| {
        let grid = LayeredGrid::from_space(world, 1.0, &PERSON, Effort::new()).unwrap_err();
        let flat = HeightGrid::from_space(world, 1.0, &PERSON, Effort::new()).unwrap_err();
        let mesh = Navmesh::from_space(world, &PERSON, Effort::new()).unwrap_err();
        [grid, flat, mesh].map(|it| it.kind())
    };
    let missing = Sector::unloaded("far", Aabb::new([0.0; 3], [9.0; 3]));
    assert_eq!(
        refusals(&World::builder().sector(missing).build().unwrap()),
        [ErrorKind::NotLoaded; 3]
    );
    let post = World::builder().prop(block([0.0; 3], [0.2; 3])).build().unwrap();
    assert_eq!(refusals(&post), [ErrorKind::InvalidInput; 3]);
}
