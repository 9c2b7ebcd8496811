//! Navmeshes on which a ramp's side lies over the edge of the floor beside it.

use underfoot::crowd::{Agent, Crowd};
use underfoot::geodata::Navmesh;
use underfoot::prop::Prop;
use underfoot::{Aabb, Space, Status, Transform, Vec3, World};

use crate::navmeshes::{quads, ramp};

type Quad = [[f32; 3]; 4];

/// A ramp up to a deck, and a floor from its foot along its side as far as `end`.
fn ramp_beside_floor(end: f32) -> [Quad; 4] {
    [
        ramp([-2., 0.], [0.; 2], [-2., 0.]),
        ramp([-2., end], [0.; 2], [0., 2.]),
        ramp([0., 8.], [0., 4.], [-2., 0.]),
        ramp([8., 10.], [4.; 2], [-2., 2.]),
    ]
}

fn placed(parts: &[Quad], place: impl Fn([f32; 3]) -> Vec3) -> Navmesh {
    quads(&parts.iter().map(|quad| quad.map(|at| place(at).to_array())).collect::<Vec<_>>())
}

#[test]
fn a_way_along_a_ramps_side_is_told_from_the_floor_beside_it() {
    let parts = ramp_beside_floor(6.0);
    for degrees in [0.0, 90.0, 180.0, 270.0, 17.0, 45.0, 121.0, 200.0] {
        let place = |at: [f32; 3]| Transform::turn(degrees).apply(at);
        let mesh = placed(&parts, place);
        let mut world = World::builder().geodata(mesh).build().unwrap();
        let (body, [beside, deck]) =
            (world.default_body(), [[3., 0., 1.], [9., 4., 1.]].map(place));
        let expected = 10f32.sqrt() + 80f32.sqrt() + 2f32.sqrt();
        let field = world.flow_field(deck, 50.0, &body).unwrap();
        let [up, down] = [[beside, deck], [deck, beside]].map(|[a, b]| world.path(a, b, &body));
        let pebble = Prop::cuboid(Aabb::new([-0.1; 3], [0.1; 3]));
        let pebble = pebble.with_transform(Transform::translation(place([-1.5, 0., 1.])));
        world.edit(|edit| edit.add(pebble)).unwrap();
        for path in [up, down, field.path(beside)].map(Result::unwrap) {
            let followed = world.follow_ground(&path);
            assert!(
                (followed.length() - expected).abs() < 0.01,
                "{degrees}: {:?}",
                followed.points()
            );
            assert!(world.is_valid(&path), "{degrees}: {:?}", path.points());
        }
        let mut crowd = Crowd::new();
        let agent = crowd.add(&world, beside, &Agent::new(&body, 3.0)).unwrap();
        crowd.set_goal(agent, deck).unwrap();
        (0..120).for_each(|_| crowd.step(&world, 0.05).unwrap());
        assert!(crowd.positions()[0].distance(deck) < 0.01, "{degrees}: {:?}", crowd.positions());
    }
    let (mesh, [foot, top]) = (quads(&parts), [[0., 0., 0.], [8., 4., 0.]]);
    for [from, to] in [[foot, top], [top, foot]] {
        assert_eq!(mesh.straight_walk(from, to, &mesh.default_body()), Ok(Status::Complete));
    }
}

#[test]
fn a_way_that_doubles_back_under_a_ramps_side_keeps_its_corner_at_the_foot() {
    let parts = [&ramp_beside_floor(8.0)[..], &[ramp([6., 8.], [0.; 2], [-2., 0.])]].concat();
    for (degrees, mirror) in [0., 45., 90., 121., 180., 270.].into_iter().zip([1., -1.].repeat(3)) {
        let place = |[x, y, z]: [f32; 3]| Transform::turn(degrees).apply([x, y, mirror * z]);
        let mesh = placed(&parts, place);
        let (body, deck) = (mesh.default_body(), place([9., 4., 1.]));
        for (below, on_the_floor) in [([7., 0., -1.], 6.0 + 2f32.sqrt()), ([2., 0., 0.], 2.0)] {
            let expected = 2f32.sqrt() + 80f32.sqrt() + on_the_floor;
            for [from, to] in [[deck, place(below)], [place(below), deck]] {
                let field = mesh.flow_field(to, 50.0, &body).unwrap();
                for path in [mesh.path(from, to, &body), field.path(from)].map(Result::unwrap) {
                    assert!(
                        (path.length() - expected).abs() < 0.01,
                        "{degrees}: {:?}",
                        path.points()
                    );
                }
            }
        }
    }
}
