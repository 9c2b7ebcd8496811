use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use underfoot::cell::CellGrid;
use underfoot::geodata::{Geodata, GridCell, HeightGrid, LayeredGrid, Sector};
use underfoot::prop::{Filter, Mesh, Prop};
use underfoot::{Aabb, Body, ErrorKind, Link, Ray, Refusal, Space, Status, Vec3, Walk, World};

use crate::for_each_seed;
use crate::grids::Stacks;
use crate::navmeshes::{quads, ramp};

fn level(
    origin: [f32; 3],
    cell: f32,
    cells: u32,
    mut is_wall: impl FnMut(u32, u32) -> bool,
) -> HeightGrid {
    let mut grid = HeightGrid::builder(origin, cell, cells, cells).unwrap();
    grid.fill(|x, z| if is_wall(x, z) { GridCell::BLOCKED } else { GridCell::walkable(origin[1]) })
        .unwrap();
    grid.build().unwrap()
}

fn answers(
    space: &impl Space,
    [from, to]: [Vec3; 2],
    body: &Body,
) -> impl PartialEq + std::fmt::Debug {
    let (path, eye) =
        (space.path(from, to, &Walk::new(body).exact()).unwrap(), Vec3::new(0.0, 0.7, 0.0));
    let in_plan = path
        .points()
        .windows(2)
        .map(|leg| Vec3 { y: 0.0, ..leg[1] - leg[0] }.length())
        .sum::<f32>();
    let hit = space.raycast(Ray::new(from + eye, [to.x - from.x, -1.0, to.z - from.z])).unwrap();
    let walked = (
        path.status(),
        (in_plan * 16.0).round(),
        space.straight_walk(from, to, body),
        space.walkable(from, body),
    );
    let seen = (
        space.line_of_sight(from + eye, to + eye),
        space.nearest_floor(from).unwrap().map(|hit| hit.point()),
    );
    (walked, seen, hit.map(|hit| (hit.distance() * 16.0).round()))
}

#[test]
fn a_grid_cut_into_sectors_answers_as_the_whole_in_any_load_order() {
    for_each_seed(12, |seed, random| {
        let stacks = Stacks::new(random, 40);
        let cuts = [(); 2].map(|()| [0, random.u32(3..20), random.u32(20..38), 40]);
        let mut parts: Vec<_> = (0..9)
            .map(|at| {
                let [x, z] = [&cuts[0][at % 3..], &cuts[1][at / 3..]];
                (at.to_string(), stacks.part([x[0], z[0]], [x[1] - x[0], z[1] - z[0]]))
            })
            .collect();
        let door = Prop::cuboid(Aabb::new(
            [cuts[0][1] as f32 - 1.0, 0., 5.],
            [cuts[0][1] as f32 + 1.0, 3., 12.],
        ));
        let builder = || World::builder().tile_cells(8 << (seed % 4)).prop(door.clone());
        let whole = builder().geodata(stacks.grid()).build().unwrap();
        let mut cut = builder().suited_to(&parts[0].1.clone().into()).build().unwrap();
        let body = if seed % 3 == 0 { Body::new(0.2, 1.8).step(0.6) } else { whole.default_body() };
        if seed % 2 == 0 {
            cut.prepare(&body).unwrap();
        }
        for (name, part) in &parts {
            cut.edit(|edit| edit.add_sector(Sector::unloaded(name, part.bounds()))).unwrap();
        }
        for round in 0..3 {
            random.shuffle(&mut parts);
            for (name, part) in &parts {
                cut.edit(|edit| edit.load_sector(name, part.clone())).unwrap();
                cut.path(stacks.random_point(random), stacks.random_point(random), &body).unwrap();
            }
            for ends in (0..40).map(|_| [(); 2].map(|()| stacks.random_point(random))) {
                let (ours, expected) = (answers(&cut, ends, &body), answers(&whole, ends, &body));
                assert_eq!(
                    format!("{ours:?}"),
                    format!("{expected:?}"),
                    "seed {seed}, round {round}: {ends:?}"
                );
            }
            cut.edit(|edit| parts[..4].iter().try_for_each(|(name, _)| edit.unload_sector(name)))
                .unwrap();
        }
    });
}

/// A grid, a finer one off its lattice, a navmesh, a cell grid and a baked world, each 8 wide, in a row.
fn row() -> Vec<Sector> {
    let mut layered = LayeredGrid::builder([8., 0., -0.15], 0.4, 20, 20).unwrap();
    (0..400).for_each(|at| _ = layered.add_layer(at % 20, at / 20, 0.25).unwrap());
    let cells = CellGrid::between([24, 1, 0], [31, 1, 7]).unwrap();
    let slab = World::builder()
        .cell(0.25)
        .window([32., 0.], [40., 8.])
        .prop(Prop::cuboid(Aabb::new([32., 0., 0.], [40., 1., 8.])))
        .build()
        .unwrap();
    let grounds: [Geodata; 5] = [
        level([0.; 3], 1.0, 8, |_, _| false).into(),
        layered.build().unwrap().into(),
        quads(&[ramp([16., 24.], [0.25, 1.], [0., 8.])]).into(),
        Geodata::from_cells(cells).unwrap(),
        Geodata::from_world(&slab).unwrap(),
    ];
    (0..)
        .zip(grounds)
        .map(|(at, ground)| {
            let bounds = Aabb::new([8. * at as f32, -1., 0.], [8. * at as f32 + 8., 4., 8.]);
            Sector::new(&format!("s{at}"), ground).with_bounds(bounds)
        })
        .collect()
}

pub fn world_of(sectors: Vec<Sector>) -> World {
    sectors
        .into_iter()
        .fold(World::builder(), |builder, sector| builder.sector(sector))
        .build()
        .unwrap()
}

#[test]
fn every_kind_joins_every_other_and_is_saved() {
    let mut sectors = row();
    let fence = Mesh::cuboid(Aabb::new([3., 0., 6.], [4., 3., 8.])).unwrap();
    sectors[0] = Sector::new("s0", sectors[0].ground().unwrap().clone().with_geometry(fence));
    sectors.push(Sector::unloaded("far", Aabb::new([100.; 3], [110.; 3])));
    let mut world = world_of(sectors);
    let lift = Link::one_way([1., 0., 1.], [105.; 3]).with_cost(500.0).with_number(7);
    world.edit(|edit| edit.add_link(lift)).unwrap();
    let golden = World::from_bytes(include_bytes!("../golden/version-1-sectors.ufw")).unwrap();
    assert!(golden.to_bytes() == world.to_bytes() && golden.links().all(|(_, link)| *link == lift));
    let loaded = World::from_bytes(&world.to_bytes()).unwrap();
    assert!(loaded.to_bytes() == world.to_bytes() && loaded.sectors().len() == 6);
    let mut other_lattice = World::builder().cell(0.1).tile_cells(16).build().unwrap();
    other_lattice
        .edit(|edit| world.sectors().try_for_each(|sector| edit.add_sector(sector)))
        .unwrap();
    for world in [&world, &loaded, &golden, &other_lattice] {
        let (from, to, eye) =
            (Vec3::new(1., 0., 4.), Vec3::new(39., 1., 4.), Vec3::new(0., 1.5, 0.));
        for body in [world.default_body(), Body::default()] {
            assert_eq!(world.straight_walk(from, to, &body), Ok(Status::Complete));
            assert_eq!(world.path(from, to, &body).unwrap().points(), [from, to]);
        }
        assert_eq!(world.line_of_sight(from + eye, to + eye), Ok(true));
        assert_eq!(world.line_of_sight([1., 1., 7.], [12., 1., 7.]), Ok(false));
        let hit = world.raycast(Ray::new([1., 0.625, 4.], [1., 0., 0.])).unwrap().unwrap();
        assert!((hit.distance() - 19.0).abs() < 1e-4, "{hit:?}");
        assert_eq!(world.ground_below([36., 3., 4.]).unwrap().unwrap().point().y, 1.0);
    }
    let bytes = world.to_bytes();
    assert!((0..bytes.len()).all(|length| World::from_bytes(&bytes[..length]).is_err()));
}

#[test]
fn what_depends_on_a_missing_sector_is_not_loaded() {
    let mut world = world_of(row());
    let (before, body) = (world.snapshot(), Body::default());
    let (from, inside, to) =
        (Vec3::new(1., 0., 4.), Vec3::new(20., 0.625, 4.), Vec3::new(39., 1., 4.));
    let path = world.path(from, to, &body).unwrap();
    assert!(world.edit(|edit| edit.unload_sector("s2")).unwrap().affects(&path));
    for (from, to) in [(from, inside), (inside, to), (from, to)] {
        assert_eq!(world.path(from, to, &body).unwrap().status(), Status::NotLoaded);
        assert_eq!(world.reachable(from, to, &body), Ok(Status::NotLoaded));
        assert_eq!(world.straight_walk(from, to, &body), Ok(Status::NotLoaded));
    }
    assert_eq!(world.why_not(inside, &body), Ok(Some(Refusal::NotLoaded)));
    let eyes = [[1., 2., 4.], [39., 2., 4.]];
    let error = world.line_of_sight(eyes[0], eyes[1]).unwrap_err();
    assert!(error.kind() == ErrorKind::NotLoaded && error.to_string().contains("s2"));
    assert_eq!(world.nearest_floor(inside).unwrap_err().kind(), ErrorKind::NotLoaded);
    assert_eq!(
        world.raycast(Ray::new(eyes[0], [1., 0., 0.])).unwrap_err().kind(),
        ErrorKind::NotLoaded
    );
    assert!(world.raycast(Ray::new(eyes[0], [1., -1., 0.])).unwrap().is_some());
    assert_eq!(
        world.line_of_sight_with(eyes[0], eyes[1], &Filter::new().through_unloaded()),
        Ok(true)
    );
    assert!(before.path(from, to, &body).unwrap().is_complete());

    world.edit(|edit| edit.remove_sector("s2")).unwrap();
    assert_eq!(world.reachable(from, to, &body), Ok(Status::Unreachable));
    assert_eq!(world.line_of_sight(eyes[0], eyes[1]), Ok(true));
    world
        .edit(|edit| {
            world_of(row())
                .sectors()
                .try_for_each(|sector| edit.remove_sector(sector.name()).or(Ok(())))
        })
        .unwrap();
    assert_eq!((world.tile_count(), world.baked_bytes()), (0, 0));
}

#[test]
fn stacked_sectors_keep_their_walls_and_heights_to_themselves() {
    let field = Sector::new("field", level([0.; 3], 1.0, 8, |x, _| x == 4));
    let dungeon = Sector::new("dungeon", level([0., -12., 0.], 1.0, 8, |_, z| z == 6));
    let mut world = world_of(vec![field]);
    assert_eq!(world.line_of_sight([1., -11., 1.], [7., -11., 1.]), Ok(false));
    world.edit(|edit| edit.add_sector(dungeon)).unwrap();
    let body = Body::default();
    for (y, owner, floor) in [(1., "field", 0.), (-5., "field", 0.), (-11., "dungeon", -12.)] {
        assert_eq!(world.sector_at([1., y, 1.]), Some(owner));
        assert_eq!(world.nearest_floor([1., y, 1.]).unwrap().unwrap().point().y, floor);
        assert_eq!(world.line_of_sight([1., y, 1.], [7., y, 1.]), Ok(floor != 0.));
        assert_eq!(
            world.reachable([1., y, 1.], [7., y, 1.], &body).unwrap().is_complete(),
            floor != 0.
        );
        assert_eq!(
            world.reachable([1., y, 1.], [1., y, 7.5], &body).unwrap().is_complete(),
            floor == 0.
        );
    }
    assert_eq!(world.nearest_floor([4.5, -1., 1.]), Ok(None));
    assert_eq!(world.straight_walk([1., 0., 1.], [2., -12., 1.], &body), Ok(Status::Blocked));
}

#[test]
fn a_hundred_forks_each_have_their_own_doors() {
    let grounds: [Geodata; 2] = [
        level([0.; 3], 1.0, 104, |_, _| false).into(),
        quads(&[ramp([0., 104.], [0., 0.], [0., 104.])]).into(),
    ];
    for ground in grounds {
        let dungeon = World::builder().geodata(ground).build().unwrap();
        let with_door = |at: u8| {
            let mut fork = dungeon.fork();
            fork.edit(|edit| {
                edit.add(Prop::cuboid(Aabb::new([4., 0., at.into()], [5., 3., f32::from(at) + 1.])))
            })
            .unwrap();
            fork
        };
        let (forks, body): (Vec<_>, _) =
            ((0..100).map(with_door).collect(), dungeon.default_body());
        for (at, fork) in (0u8..).zip(&forks) {
            for (lane, open) in [(at, false), (at + 1, true)] {
                let [from, to] = [1., 8.].map(|x| Vec3::new(x, 0.5, f32::from(lane) + 0.5));
                assert_eq!(fork.straight_walk(from, to, &body).unwrap().is_complete(), open);
                assert_eq!(fork.line_of_sight(from, to), Ok(open));
            }
        }
    }
}

/// The end of scenario RACE-1.
#[test]
fn a_search_finishes_on_the_sectors_that_it_began_with() {
    let sectors = row();
    let mut world = world_of(sectors.clone());
    world.edit(|edit| edit.add(Prop::cuboid(Aabb::new([4., 0., 0.], [5., 3., 6.])))).unwrap();
    let (reader, done, body) = (world.reader(), AtomicBool::new(false), Body::default());
    let (from, to) = (Vec3::new(1., 0., 1.), Vec3::new(39., 1., 1.));
    let (expected, mut search) =
        (world.path(from, to, &body).unwrap(), world.begin_path(from, to, &body).unwrap());
    assert_eq!(search.resume(1), Status::BudgetSpent);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                while !done.load(Relaxed) {
                    let now = reader.snapshot();
                    let path = now.path(from, to, &body).unwrap();
                    match now.sector("s2").unwrap().ground() {
                        Some(_) => assert_eq!(path.points(), expected.points()),
                        None => assert_eq!(path.status(), Status::NotLoaded),
                    }
                }
            });
        }
        for _ in 0..100 {
            world
                .edit(|edit| edit.load_sector("s2", sectors[2].ground().unwrap().clone()))
                .unwrap();
            world.edit(|edit| edit.unload_sector("s2")).unwrap();
        }
        done.store(true, Relaxed);
    });
    assert_eq!(
        (search.resume(u64::MAX), search.path().points()),
        (Status::Complete, expected.points())
    );
}
