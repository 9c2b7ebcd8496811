//! Small worlds with answers worked out on paper, one for each way that spatial libraries fail.

mod bakes;
mod blocks;
mod bodies;
mod crashes;
mod cut_short;
mod edges;
mod edits;
#[path = "../promises/layout.rs"]
mod layout;
mod outcomes;
mod routes;
mod saved;
#[path = "../common/sectored.rs"]
mod sectored;
mod surveys;
#[path = "../common/wedge.rs"]
mod wedge;

use underfoot::prop::{Mesh, Prop};
use underfoot::{Aabb, Body, Path, Space, Status, Vec3, World};

const SMALL: Body = Body::new(0.2, 0.9).step(0.25);
const PERSON: Body = Body::new(0.3, 1.8);
const LARGE: Body = Body::new(0.7, 2.4);

type Range = std::ops::Range<f32>;

fn bounds(x: Range, y: Range, z: Range) -> Aabb {
    Aabb::new([x.start, y.start, z.start], [x.end, y.end, z.end])
}

fn block(x: Range, y: Range, z: Range) -> Prop {
    Prop::cuboid(bounds(x, y, z))
}

/// A floor with a wall just outside each side, and `contents` in it.
fn room(width: f32, depth: f32, contents: impl IntoIterator<Item = Prop>) -> Vec<Prop> {
    let mut props = vec![
        block(0.0..width, -1.0..0.0, 0.0..depth),
        block(-1.0..0.0, 0.0..8.0, 0.0..depth),
        block(width..width + 1.0, 0.0..8.0, 0.0..depth),
        block(0.0..width, 0.0..8.0, -1.0..0.0),
        block(0.0..width, 0.0..8.0, depth..depth + 1.0),
    ];
    props.extend(contents);
    props
}

/// A closed wedge that rises along X.
fn wedge(x: Range, height: f32, z: Range) -> Prop {
    wedge::wedge_between([x.start, 0.0], [x.end, height], [z.start, z.end])
}

fn as_mesh(prop: &Prop) -> Prop {
    match prop.shape() {
        underfoot::prop::Shape::Cuboid(bounds) => {
            Prop::mesh(Mesh::cuboid(*bounds).unwrap()).with_traits(prop.traits())
        }
        _ => prop.clone(),
    }
}

/// The same level as boxes and as triangles, each at the default cell and at a coarse one.
fn worlds(props: Vec<Prop>) -> Vec<World> {
    let meshes: Vec<Prop> = props.iter().map(as_mesh).collect();
    let builders = [props, meshes].map(|props| World::builder().props(props));
    builders
        .into_iter()
        .flat_map(|builder| [builder.clone(), builder.cell(0.25)])
        .map(|builder| builder.build().unwrap())
        .collect()
}

fn plan_length(path: &Path) -> f32 {
    path.points().windows(2).map(|pair| (pair[1].x - pair[0].x).hypot(pair[1].z - pair[0].z)).sum()
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 0.01, "found {found}, expected {expected}");
}

#[track_caller]
fn assert_at(found: Vec3, expected: [f32; 3]) {
    assert!(found.distance(expected.into()) <= 0.01, "found {found}, expected {expected:?}");
}

#[track_caller]
fn assert_straight(
    space: &impl Space,
    from: [f32; 3],
    to: [f32; 3],
    body: &Body,
    length: f32,
) -> Path {
    let path = space.path(from, to, body).unwrap();
    assert_eq!((path.status(), path.points().len()), (Status::Complete, 2), "{path:?}");
    assert_eq!(space.straight_walk(from, to, body).unwrap(), Status::Complete);
    assert_near(plan_length(&path), length);
    path
}

#[track_caller]
fn assert_shortest(
    space: &impl Space,
    from: [f32; 3],
    to: [f32; 3],
    body: &Body,
    length: f32,
) -> Path {
    let path = space.path(from, to, body).unwrap();
    assert_eq!(path.status(), Status::Complete);
    assert!(
        (length - 0.01..=1.05 * length + 0.3).contains(&plan_length(&path)),
        "expected {length}: {path:?}"
    );
    path
}

#[track_caller]
fn assert_cut_off(space: &impl Space, from: [f32; 3], to: [f32; 3], body: &Body) {
    assert_eq!(space.path(from, to, body).unwrap().status(), Status::Unreachable);
    assert_eq!(space.reachable(from, to, body).unwrap(), Status::Unreachable);
}
