//! Random props, and slow ways to ask about them.

use glam::DVec3;
use underfoot::prop::{Mesh, Prop, Shape};
use underfoot::{Aabb, Transform, Vec3};

pub fn wide(point: Vec3) -> DVec3 {
    point.to_array().map(f64::from).into()
}

pub fn random_vector(rng: &mut fastrand::Rng, reach: f32) -> Vec3 {
    [(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * reach).into()
}

/// Triangles of many sizes, some with no area. Half of the time their corners are whole numbers.
pub fn random_soup(rng: &mut fastrand::Rng) -> Prop {
    let (count, whole) = (rng.u32(1..30), rng.bool());
    let mut vertices = Vec::new();
    for _ in 0..count {
        let (at, size) = (random_vector(rng, 4.0), [0.1, 1.0, 5.0][rng.usize(..3)]);
        let [a, b, c] = [(); 3].map(|()| at + random_vector(rng, size));
        let corners = [[a, b, c], [a, b, c], [a, b, b], [a, b, (a + b) * 0.5]][rng.usize(..4)];
        let round = |at: Vec3| if whole { at.to_array().map(f32::round).into() } else { at };
        vertices.extend(corners.map(round));
    }
    let triangles = (0..count).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Prop::mesh(Mesh::new(vertices, triangles).unwrap())
}

pub fn random_placing(rng: &mut fastrand::Rng) -> Transform {
    let sizes = random_vector(rng, 3.0).to_array().map(|size| size + 1f32.copysign(size));
    Transform::scale(sizes)
        .then(Transform::rotation([(); 4].map(|()| rng.f32() - 0.5)))
        .then(Transform::translation(random_vector(rng, 3.0)))
}

pub fn triangles(prop: &Prop) -> Vec<[DVec3; 3]> {
    let Shape::Mesh(mesh) = prop.shape() else { unreachable!() };
    let matrix = glam::DMat4::from_cols_array_2d(&prop.transform().to_columns());
    let place = |corner: u32| matrix.transform_point3(wide(mesh.vertices()[corner as usize]));
    mesh.triangles().iter().map(|triangle| triangle.map(place)).collect()
}

/// Whether anything is left of the triangle once it is clipped to the box, grown by `margin`.
fn survives(triangle: [DVec3; 3], area: Aabb, margin: f64) -> bool {
    let (min, max) = (wide(area.min) - margin, wide(area.max) + margin);
    let mut outline = triangle.to_vec();
    for (axis, high) in (0..6).map(|side| (side / 2, side % 2 == 1)) {
        let beyond = |at: DVec3| if high { at[axis] - max[axis] } else { min[axis] - at[axis] };
        let whole = std::mem::take(&mut outline);
        for (&from, &to) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            if beyond(from) <= 0.0 {
                outline.push(from);
            }
            if (beyond(from) > 0.0) != (beyond(to) > 0.0) {
                outline.push(from.lerp(to, beyond(from) / (beyond(from) - beyond(to))));
            }
        }
    }
    !outline.is_empty()
}

/// Whether `claim` is right about any of the triangles touching the box. `doubt` allows for a box
/// that was rounded to `f32`; where it is 0, mere contact must count.
pub fn agrees(claim: bool, triangles: &[[DVec3; 3]], area: Aabb, doubt: f64) -> bool {
    let margin = if claim { doubt + 1e-6 } else { 1e-12 - doubt };
    claim == triangles.iter().any(|&triangle| survives(triangle, area, margin))
}
