//! Cutting a face into triangles.

use earcut::Earcut;
use underfoot::{Result, Vec3};

use crate::error::ensure;

/// Cutting up a concave face takes quadratic time at worst.
const MAX_CONCAVE_CORNERS: usize = 1 << 13;

/// Adds the triangles of the face with these `corners` to `out`, wound as the face is.
pub(super) fn triangulate(
    corners: &[u32],
    vertices: &[Vec3],
    out: &mut Vec<[u32; 3]>,
) -> Result<()> {
    let count = corners.len();
    let points = corners.iter().map(|&corner| vertices[corner as usize]);
    let (flat, mut ears) =
        (if count > 3 { flatten(points) } else { Vec::new() }, Vec::<u32>::new());
    if !(2..flat.len()).all(|n| turn(flat[0], flat[n - 1], flat[n]) >= 0.0) {
        ensure!(
            count <= MAX_CONCAVE_CORNERS,
            TooLarge,
            "a concave face has {count} corners, over {MAX_CONCAVE_CORNERS}; export it as triangles"
        );
        Earcut::new().earcut(flat.iter().copied(), &[], &mut ears);
    }
    if ears.is_empty() {
        out.extend((2..count).map(|n| [corners[0], corners[n - 1], corners[n]]));
    }
    for &[a, b, c] in ears.as_chunks().0 {
        let forward = turn(flat[a as usize], flat[b as usize], flat[c as usize]) >= 0.0;
        out.push(if forward { [a, b, c] } else { [a, c, b] }.map(|n| corners[n as usize]));
    }
    Ok(())
}

/// The face as seen along the axis nearest its normal, counter-clockwise.
fn flatten(corners: impl Iterator<Item = Vec3>) -> Vec<[f64; 2]> {
    let points: Vec<_> = corners.map(|corner| corner.to_array().map(f64::from)).collect();
    let seen = |point: [f64; 3], axis: usize| [point[(axis + 1) % 3], point[(axis + 2) % 3]];
    let areas = [0, 1, 2].map(|axis| {
        let corner = |n: usize| seen(points[n], axis);
        (2..points.len()).map(|n| turn(corner(0), corner(n - 1), corner(n))).sum::<f64>()
    });
    let axis = (0..3).max_by(|&a, &b| areas[a].abs().total_cmp(&areas[b].abs())).unwrap_or(0);
    let flip = areas[axis].signum();
    points.iter().map(|&point| seen(point, axis)).map(|[u, v]| [u * flip, v]).collect()
}

/// Twice the triangle's area, positive if it runs counter-clockwise.
fn turn(a: [f64; 2], b: [f64; 2], c: [f64; 2]) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}
