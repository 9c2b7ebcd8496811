//! Cut: a world cut into sectors answers as the whole one does, and each sector stands alone.

use fastrand::Rng;
use underfoot::geodata::{Cut, Geodata, SectorInput};
use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Body, Effort, ErrorKind, Ray, Space, Transform, Vec3, Walk, World};

use crate::oracle::faces::Faces;
use crate::seeds::{for_seeds, for_seeds_and};
use crate::worlds::{HALF, Level, between, block, one_of, points_on, stances};

fn baked(cut: &Cut, name: &str) -> Vec<u8> {
    cut.input(name).unwrap().bake(Effort::new()).unwrap()
}

/// The frame with its sectors added in any order, and loaded in another.
fn assembled(cut: &Cut, rng: &mut Rng) -> World {
    let (mut world, mut sectors) = (cut.frame().unwrap(), cut.sectors().collect::<Vec<_>>());
    rng.shuffle(&mut sectors);
    world.edit(|edit| sectors.iter().try_for_each(|it| edit.add_sector(it.clone()))).unwrap();
    rng.shuffle(&mut sectors);
    for sector in sectors {
        let ground = Geodata::from_world(&World::from_bytes(&baked(cut, sector.name())).unwrap());
        world.edit(|edit| edit.load_sector(sector.name(), ground?)).unwrap();
    }
    world
}

/// All of a level's meshes as one, as an exporter would merge them.
fn merged(props: &[Prop]) -> Vec<Prop> {
    let (mut vertices, mut triangles, mut rest) = (Vec::new(), Vec::new(), Vec::new());
    for prop in props {
        let underfoot::prop::Shape::Mesh(mesh) = prop.shape() else {
            rest.push(prop.clone());
            continue;
        };
        let first = vertices.len() as u32;
        vertices.extend(mesh.vertices().iter().map(|&vertex| prop.transform().apply(vertex)));
        triangles.extend(mesh.triangles().iter().map(|corners| corners.map(|it| it + first)));
    }
    rest.push(Prop::mesh(Mesh::new(vertices, triangles).unwrap()));
    rest
}

fn compare(whole: &World, parts: &World, body: &Body, points: &[Vec3], rng: &mut Rng) -> usize {
    for &[from, to] in points.as_chunks().0 {
        let [eye, other] = [from, to].map(|at| at + Vec3::new(0.0, between(rng, 0.1, 3.0), 0.0));
        let ask = |world: &World| {
            let height = |hit: Option<underfoot::prop::Hit>| hit.map(|hit| hit.point().y);
            let path = world.path(from, to, &Walk::new(body).exact()).unwrap();
            let ray = world.raycast(Ray::new(eye, to - eye)).unwrap();
            let answers = (
                world.walkable(from, body).unwrap(),
                world.reachable(from, to, body).unwrap(),
                world.straight_walk(from, to, body).unwrap(),
                world.line_of_sight(eye, other).unwrap(),
                path.status(),
            );
            let measures = [
                height(world.nearest_floor(eye).unwrap()),
                height(world.ground_below(eye).unwrap()),
                ray.map(|hit| hit.distance()),
                Some(path.length()),
                Some(path.cost()),
            ];
            (answers, measures)
        };
        let ((expected, measures), (found, theirs)) = (ask(whole), ask(parts));
        let is_same = |(a, b): (&Option<f32>, Option<f32>)| {
            a.zip(b).map_or(*a == b, |(a, b)| (a - b).abs() <= 1e-4)
        };
        assert!(
            expected == found && measures.iter().zip(theirs).all(is_same),
            "{body:?} from {from} to {to}, seen from {eye} and {other}\n\
             {expected:?} {measures:?}\n{found:?} {theirs:?}"
        );
    }
    points.len() / 2
}

#[test]
fn a_cut_world_answers_as_the_whole_one_does() {
    // In 184 a ray runs through the very edge of a block.
    for_seeds_and(60, &[184], 40, |seed, rng| {
        let mut level = Level::any(seed, rng).painted(rng);
        level.tile_cells = one_of(rng, &[8, 8, 16]);
        if rng.bool() {
            level.props = merged(&level.props);
        }
        let (mut whole, body) = (level.build(), level.body(rng));
        let cut = whole.cut(one_of(rng, &[3.0, 4.0, 8.0])).unwrap();
        let mut parts = assembled(&cut, rng);
        assert!(cut.sectors().len() >= 4);
        assert_eq!(parts.areas().collect::<Vec<_>>(), whole.areas().collect::<Vec<_>>());
        let mut points = stances(&whole, &body, rng, 40);
        points.extend(points_on(&Faces::of(&whole), rng, 20));
        let checked = compare(&whole, &parts, &body, &points, rng);

        let z = between(rng, -HALF, 0.0);
        let door = block([-0.2, -1.0, z], [0.2, 3.0, z + HALF]);
        for world in [&mut whole, &mut parts] {
            world.edit(|edit| edit.add(door.clone())).unwrap();
        }
        checked + compare(&whole, &parts, &body, &points, rng)
    });
}

#[test]
fn what_is_added_to_a_cut_world_seals_sight_with_what_it_touches() {
    for_seeds(20, 5, |_, rng| {
        let corner = |rng: &mut Rng| [rng.i32(-5..5), rng.i32(0..2), rng.i32(-5..5)];
        let cube = |rng: &mut Rng| {
            let min = corner(rng).map(|it| it as f32);
            block(min, min.map(|it| it + f32::from(rng.u8(1..3))))
        };
        let props = (0..8).map(|_| cube(rng)).chain([block([-6., -1., -6.], [6., 0., 6.])]);
        let mut whole = World::builder().cell(0.5).tile_cells(8).props(props).build().unwrap();
        let mut parts = assembled(&whole.cut(4.0).unwrap(), rng);
        let (bare, mut added, mut sealed) = (whole.snapshot(), World::new(), 0);
        for door in (0..8).map(|_| cube(rng)) {
            for world in [&mut whole, &mut parts, &mut added] {
                world.edit(|edit| edit.add(door.clone())).unwrap();
            }
        }
        for _ in 0..400 {
            let [from, to] = [corner(rng), corner(rng)].map(|at| at.map(|it| it as f32));
            let to = if from == to { [0.5; 3] } else { to };
            let expected = whole.line_of_sight(from, to).unwrap();
            assert_eq!(parts.line_of_sight(from, to), Ok(expected), "{from:?} to {to:?}");
            let apart = [bare.line_of_sight(from, to), added.line_of_sight(from, to)];
            sealed += usize::from(!expected && apart == [Ok(true), Ok(true)]);
        }
        sealed
    });
}

#[test]
fn a_sector_bakes_alone_to_the_same_bytes_and_only_a_change_near_it_is_seen() {
    for_seeds(12, 4, |seed, rng| {
        let mut level = Level { tile_cells: 8, ..Level::any(seed, rng) };
        let cut = level.builder().cut(4.0).unwrap();
        let of_baked = level.build().cut(4.0).unwrap();
        // At the front of the list, so that it moves the id of every other prop.
        level.props.insert(0, block([5.0, 20.0, 5.0], [5.5, 21.0, 5.5]));
        let changed = level.builder().cut(4.0).unwrap();
        for sector in cut.sectors() {
            let (name, input) = (sector.name(), cut.input(sector.name()).unwrap());
            let file = baked(&cut, name);
            let sent = SectorInput::from_bytes(&input.to_bytes()).unwrap();
            assert!(sent.bake(Effort::new().parallel()).unwrap() == file, "{name}");
            assert!(baked(&of_baked, name) == file, "{name}");

            let Aabb { min, max } = sector.bounds();
            let apart = (min.x - 5.5).max(5.0 - max.x).max(min.z - 5.5).max(5.0 - max.z);
            let is_current = changed.input(name).unwrap().is_baked_in(&file);
            assert!(apart >= 0.0 || !is_current, "{name}");
            assert!(apart <= 2.1 * level.cell || is_current, "{name}");
            let (mut damaged, at) = (file.clone(), rng.usize(..file.len()));
            damaged[at] ^= 0x10;
            assert!(input.is_baked_in(&file) && !input.is_baked_in(&damaged));
            assert!(!input.is_baked_in(&file[..at]));
        }
        cut.sectors().len()
    });
}

#[test]
fn a_sector_holds_only_the_geometry_near_it() {
    let corners = (0..65 * 65).map(|n| Vec3::new((n % 65) as f32, 0.0, (n / 65) as f32));
    let squares = (0..64 * 64).map(|n| n / 64 * 65 + n % 64);
    let triangles = squares.flat_map(|at| [[at, at + 65, at + 1], [at + 1, at + 65, at + 66]]);
    let floor = Prop::mesh(Mesh::new(corners.collect(), triangles.collect()).unwrap());
    let cart = block([0.0; 3], [1.0; 3]).with_transform(Transform::translation([9., 0., 9.]));
    let level = World::builder().cell(0.25).tile_cells(16).props([floor, cart.kinematic()]);
    let cut = level.clone().cut(8.9).unwrap();
    assert_eq!((cut.sector_size(), cut.sectors().len()), (8.0, 64));
    let sector = World::from_bytes(&baked(&cut, "x1_z1")).unwrap();
    let counts: Vec<_> = sector.props().map(|(_, prop)| prop.triangle_count()).collect();
    assert!(matches!(counts[..], [128..=200]), "{counts:?}");
    assert_eq!((sector.tile_count(), cut.frame().unwrap().props().len()), (4, 1));

    assert_eq!(cut.input("x8_z0").unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(level.cut(f32::NAN).unwrap_err().kind(), ErrorKind::InvalidInput);
    let plain = World::builder().prop(block([0.0; 3], [1e5, 1.0, 1e5]));
    assert_eq!(plain.cut(1.0).unwrap_err().kind(), ErrorKind::TooLarge);
}
