//! The closed mesh that the tests' ramps are made of.

use underfoot::Vec3;
use underfoot::prop::{Mesh, Prop};

/// A wedge from the X and Y of its toe and of its top edge, between two values of Z.
pub fn wedge_between(toe: [f32; 2], top: [f32; 2], z: [f32; 2]) -> Prop {
    let side = |z| [[toe[0], toe[1], z], [top[0], toe[1], z], [top[0], top[1], z]].map(Vec3::from);
    let faces = vec![
        [0, 2, 1],
        [3, 4, 5],
        [0, 3, 5],
        [0, 5, 2],
        [1, 2, 5],
        [1, 5, 4],
        [0, 1, 4],
        [0, 4, 3],
    ];
    Prop::mesh(Mesh::new(z.map(side).concat(), faces).unwrap())
}
