//! Links, placed and derived: worked examples, and generated worlds against independent oracles.

mod composed;
mod derived;
mod follower;
mod imported;
mod kept;
mod ladders;
#[allow(dead_code)]
#[path = "../promises/layout.rs"]
mod layout;
mod ledges;
#[allow(dead_code)]
#[path = "../promises/oracle/mod.rs"]
mod oracle;
mod placed;
mod saved;
#[path = "../common/seeds.rs"]
mod seeds;
#[allow(dead_code)]
#[path = "../promises/worlds.rs"]
mod worlds;

use underfoot::prop::Prop;
use underfoot::{Link, LinkId, Path, SegmentKind, Space, Status, Vec3, Walk, World};

use crate::worlds::block;

/// A floor with a wall just outside each side, and boxes in it.
fn room(width: f32, depth: f32, boxes: &[[[f32; 3]; 2]]) -> Vec<Prop> {
    let shell = [
        [[0.0, -1.0, 0.0], [width, 0.0, depth]],
        [[-1.0, 0.0, 0.0], [0.0, 20.0, depth]],
        [[width, 0.0, 0.0], [width + 1.0, 20.0, depth]],
        [[0.0, 0.0, -1.0], [width, 20.0, 0.0]],
        [[0.0, 0.0, depth], [width, 20.0, depth + 1.0]],
    ];
    shell.iter().chain(boxes).map(|&[min, max]| block(min, max)).collect()
}

fn built(props: Vec<Prop>) -> World {
    World::builder().props(props).build().unwrap()
}

fn add_link(world: &mut World, link: Link) -> LinkId {
    world.edit(|edit| edit.add_link(link)).unwrap().added_links()[0]
}

/// The segments that are not walks.
fn leaps(path: &Path) -> Vec<SegmentKind> {
    path.segments()
        .map(|segment| segment.kind())
        .filter(|kind| *kind != SegmentKind::Walk)
        .collect()
}

/// The default search's path, which the exact search, reachability and validity must agree with.
#[track_caller]
fn way(world: &World, from: [f32; 3], to: [f32; 3], walk: &impl underfoot::AsWalk) -> Path {
    let path = world.path(from, to, walk).unwrap();
    let exact: Walk = walk.as_walk().into_owned().exact();
    assert_eq!(world.path(from, to, &exact).unwrap().status(), path.status());
    assert_eq!(world.reachable(from, to, walk).unwrap(), path.status());
    assert_eq!(world.is_valid(&path), path.status() == Status::Complete, "{path:?}");
    path
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 0.01, "found {found}, expected {expected}");
}

fn plan_distance(a: Vec3, b: Vec3) -> f32 {
    (a.x - b.x).hypot(a.z - b.z)
}
