//! Manifests: keeping to their folder, streaming, and baking a level into one.

use std::ops::ControlFlow;
use std::path::Path;

use underfoot::geodata::{GridCell, HeightGrid};
use underfoot::prop::Prop;
use underfoot::{
    Aabb, Body, Effort, ErrorKind, Link, Progress, Ray, Space, Status, Vec3, Walk, World,
    WorldBuilder,
};
use underfoot_formats::geo::{self, Baked, Entry, Manifest, Sectors, bake_sectors};
use underfoot_formats::{Import, open};

use crate::common::*;

/// A row of level sectors, 10 wide, in a folder of their own.
fn write_row(path: &Path, ids: &[&str]) {
    std::fs::create_dir(path.with_file_name("parts")).unwrap();
    let entries = ids.iter().enumerate().map(|(index, id)| {
        let mut grid = HeightGrid::builder([10.0 * index as f32, 0., 0.], 0.5, 20, 20).unwrap();
        grid.fill(|_, _| GridCell::walkable(0.0)).unwrap();
        let grid = grid.build().unwrap().into();
        geo::write(path.with_file_name(format!("parts/{index}.geo")), &grid).unwrap();
        Entry::new(id, &format!(".\\parts\\{index}.geo"), grid.bounds()).unwrap()
    });
    Manifest::new(entries.collect()).unwrap().write(path).unwrap();
}

fn loaded(world: &World) -> String {
    world.sectors().filter(|it| it.ground().is_some()).map(|it| it.name().to_owned()).collect()
}

#[test]
fn a_manifest_keeps_to_its_folder_and_names_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("level")).unwrap();
    let path = folder.path().join("level/row.geomap");
    write_row(&path, &["a", "a", &"long".repeat(50)]);
    assert_eq!(loaded(&open(&path).unwrap()), format!("aa#1{}", "long".repeat(50)));

    let bytes = std::fs::read(&path).unwrap();
    let at = bytes.windows(7).position(|it| it == b".\\parts").unwrap();
    for start in ["../", "..\\", "/", "\\\\", "C:", "a/../../"] {
        let mut bytes = bytes.clone();
        bytes[at..at + start.len()].copy_from_slice(start.as_bytes());
        assert_refused(Manifest::from_bytes(&bytes), ErrorKind::Corrupt, "outside the manifest's");
    }
    assert_refused(Manifest::from_bytes(b"SNGM\x01\0\0\0\0"), ErrorKind::Corrupt, "one sector");
    assert_refused(Manifest::from_bytes(b"SNGM\x01\xff\xff\xff\x7f"), ErrorKind::Corrupt, "short");
    assert_refused(parse(&bytes), ErrorKind::Unsupported, "other files");
    let no_box = Entry::new("a", "a.geo", Aabb::new([0.0; 3], [f32::NAN; 3]));
    assert_refused(no_box, ErrorKind::InvalidInput, "sector \"a\": its box");

    let (inside, outside) = (path.with_file_name("parts/1.geo"), folder.path().join("1.geo"));
    std::fs::rename(&inside, &outside).unwrap();
    assert_refused(open(&path), ErrorKind::Io, "parts/1.geo");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, &inside).unwrap();
        assert_refused(open(&path), ErrorKind::Corrupt, "links outside");
    }
}

#[test]
fn only_the_sectors_near_the_points_stay_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.geomap");
    write_row(&path, &["a", "b", "c", "d", "e"]);
    let sectors = Sectors::read(&path).unwrap();
    let mut world = sectors.unloaded_world(World::builder()).unwrap();
    assert_eq!((loaded(&world), world.cell()), (String::new(), 0.5));
    let mut go = |places: &[f32]| {
        let points: Vec<_> = places.iter().map(|&x| Vec3::new(x, 99.0, 5.0)).collect();
        let version = world.version();
        let changed = sectors.keep_near(&mut world, &points, 2.0, 6.0).map(|it| it.is_some());
        assert_eq!(world.version() - version, u64::from(changed == Ok(true)));
        (changed.ok(), loaded(&world))
    };
    for (places, changed, expected) in [
        (&[5.0][..], true, "a"),
        (&[9.0], true, "ab"),
        (&[5.0], false, "ab"),
        (&[15.0], false, "ab"),
        (&[17.0, 45.0], true, "be"),
    ] {
        assert_eq!(go(places), (Some(changed), expected.into()), "{places:?}");
    }
    std::fs::write(path.with_file_name("parts/3.geo"), b"SNGD").unwrap();
    assert_eq!(go(&[30.0]), (None, "be".into()));
    let far = world.reachable([15., 0., 5.], [45., 0., 5.], &Body::default());
    assert_eq!(far.unwrap(), Status::NotLoaded);
    assert_refused(sectors.load("d"), ErrorKind::Corrupt, "sector \"d\": .\\parts\\3.geo");
    assert_refused(sectors.keep_near(&mut world, &[], 3.0, 2.0), ErrorKind::InvalidInput, "order");

    let doubled = Sectors::read_with(&path, &Import::new().scale(2.0)).unwrap();
    assert_eq!(doubled.load("e").unwrap().bounds(), Aabb::new([80., 0., 0.], [100., 0., 20.]));
}

fn hall(length: f32, posts: &[f32]) -> WorldBuilder {
    let floor = Prop::cuboid(Aabb::new([0., -1., 0.], [length, 0., 8.]));
    let posts = posts.iter().map(|&x| Prop::cuboid(Aabb::new([x, 0., 3.], [x + 1., 3., 5.])));
    World::builder().cell(0.25).tile_cells(32).prop(floor).props(posts)
}

#[test]
fn a_bake_skips_what_is_current_mends_what_is_not_and_can_be_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let (path, file) =
        (folder.path().join("hall.geomap"), |id| folder.path().join(format!("hall_{id}_z0.ufw")));
    let bake = |level: WorldBuilder, stop: usize| {
        let progress = |it: Progress| {
            if it.done < stop { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        bake_sectors(&path, &level.cut(8.0).unwrap(), Effort::new().on_progress(progress))
    };
    let baked = |level| bake(level, usize::MAX).unwrap().baked;
    let sees = || open(&path).unwrap().line_of_sight([1., 1., 4.], [15., 1., 4.]).unwrap();
    assert_eq!(baked(hall(32.0, &[])).len(), 4);
    assert!(baked(hall(32.0, &[])).is_empty());
    std::fs::remove_file(file("x0")).unwrap();
    std::fs::write(file("x2"), &std::fs::read(file("x2")).unwrap()[..100]).unwrap();
    assert_eq!(baked(hall(32.0, &[])), ["x0_z0", "x2_z0"]);

    assert_refused(bake(hall(32.0, &[11.0, 27.0]), 3), ErrorKind::Cancelled, "3 of 4");
    assert!(sees());
    assert_eq!(baked(hall(32.0, &[11.0, 27.0])), ["x3_z0"]);
    assert!(!sees());

    std::fs::write(file("x9"), "not ours").unwrap();
    let Baked { removed, stale, .. } = bake(hall(24.0, &[]), usize::MAX).unwrap();
    assert_eq!((removed, stale), (vec![file("x3")], vec![file("x9")]));
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);
    assert_refused(bake(World::builder(), 9), ErrorKind::InvalidInput, "the level is empty");
}

#[test]
fn links_and_kinematic_props_keep_their_ids_in_a_manifest() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut level) =
        (folder.path().join("hall.geomap"), hall(16.0, &[11.0]).build().unwrap());
    let cart = Prop::cuboid(Aabb::new([1., 0., 1.], [2., 1., 2.]));
    let mut edit = level.begin_edit();
    let link = edit.add_link(Link::one_way([1., 0., 7.], [15., 0., 7.])).unwrap();
    let moving = edit.add(cart.clone().kinematic()).unwrap();
    let fixed = edit.add(cart.clone()).unwrap();
    level.commit(edit).unwrap();
    bake_sectors(&path, &level.cut(8.0).unwrap(), Effort::new()).unwrap();

    let mut parts = open(&path).unwrap();
    assert_eq!(parts.links().map(|(id, _)| id).collect::<Vec<_>>(), [link]);
    assert_eq!(parts.props().map(|(id, _)| id).collect::<Vec<_>>(), [moving]);
    assert!(parts.edit(|edit| edit.add(cart)).unwrap().added()[0] > fixed);
}

#[test]
fn a_bake_in_steps_takes_only_the_right_files_and_in_any_order() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let cut = hall(24.0, &[11.0]).cut(8.0).unwrap();
    let begin = || geo::SectorBake::begin(there.path().join("hall.geomap"), &cut).unwrap();
    let mut bake = begin();
    let [first, second, third] = ["x0_z0", "x1_z0", "x2_z0"]
        .map(|name| bake.wanted(name).unwrap().unwrap().bake(Effort::new()).unwrap());
    assert_refused(bake.store("x0_z0", &second), ErrorKind::Corrupt, "another input");
    assert_refused(bake.store("x0_z0", &first[..99]), ErrorKind::Corrupt, "damaged");
    assert_refused(bake.store("x7_z0", &first), ErrorKind::NotFound, "x7_z0");
    bake.store("x2_z0", &third).unwrap();
    assert_refused(bake.store("x2_z0", &third), ErrorKind::InvalidInput, "not waiting");
    assert_refused(bake.finish(), ErrorKind::InvalidInput, "\"x0_z0\" has not been baked");
    assert_eq!(there.path().read_dir().unwrap().count(), 1);

    let mut bake = begin();
    assert!(bake.wanted("x2_z0").unwrap().is_none());
    for name in ["x1_z0", "x0_z0"] {
        bake.bake_here(name, Effort::new()).unwrap();
    }
    let Baked { baked, skipped, .. } = bake.finish().unwrap();
    assert_eq!([baked, skipped], [&["x0_z0", "x1_z0"][..], &["x2_z0"]]);
    bake_sectors(here.path().join("hall.geomap"), &cut, Effort::new().parallel()).unwrap();
    for file in here.path().read_dir().unwrap().flatten() {
        let twin = std::fs::read(there.path().join(file.file_name())).unwrap();
        assert!(std::fs::read(file.path()).unwrap() == twin, "{file:?}");
    }
    let nowhere = geo::SectorBake::begin(here.path().join("none/hall.geomap"), &cut);
    assert_refused(nowhere, ErrorKind::Io, "no such folder");
}

#[test]
fn a_real_level_cut_into_files_answers_as_the_whole_one_does() {
    let Some(levels) = data("levels") else { return };
    let folder = tempfile::tempdir().unwrap();
    let (mut rng, body) = (fastrand::Rng::with_seed(5), Body::default());
    for name in ["dungeon.obj", "nav_test.obj"] {
        let level = underfoot_formats::read(levels.join(name), &Import::new()).unwrap();
        let (level, path) =
            (level.into_builder().cell(0.25), folder.path().join(name).with_extension("geomap"));
        bake_sectors(&path, &level.clone().cut(16.0).unwrap(), Effort::new().parallel()).unwrap();
        let (whole, parts) = (level.build().unwrap(), open(&path).unwrap());
        assert!(parts.sectors().len() > 10);
        let start = whole.survey(&body, Effort::new()).unwrap().islands()[0].point();
        for _ in 0..200 {
            let [from, to] = [(); 2]
                .map(|()| whole.random_point(start, 200.0, rng.u64(..), &body).unwrap().unwrap());
            let [eye, other] = [from, to].map(|at| at + Vec3::new(0.0, 1.6, 0.0));
            let ask = |world: &World| {
                let path = world.path(from, to, &Walk::new(&body).exact()).unwrap();
                let hits = [world.raycast(Ray::new(eye, to - eye)), world.ground_below(eye)];
                let hits = hits.map(|hit| hit.unwrap().map(|hit| hit.point()));
                (path.status(), path.length(), hits, world.line_of_sight(eye, other).unwrap())
            };
            assert_eq!(ask(&parts), ask(&whole), "{name} from {from} to {to}");
        }
    }
}

#[test]
fn a_manifests_sectors_may_be_supplied_from_memory() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("row.geomap");
    write_row(&path, &["a", "b"]);
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    let first = Import::new().file("0.geo", read("parts/0.geo"));
    let open = |import: &Import| underfoot_formats::open_bytes(&read("row.geomap"), import);
    assert_refused(open(&first), ErrorKind::Unsupported, "1.geo");
    let world = open(&first.file("parts/1.geo", read("parts/1.geo"))).unwrap();
    assert_eq!(loaded(&world), "ab");
}
