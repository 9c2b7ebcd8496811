//! Cuts a navmesh's polygon into triangles that each have an area in plan.

use glam::{DVec2, Vec3Swizzles};

use crate::Vec3;
use crate::error::{Result, ensure};

const MAX_CORNERS: usize = 1024;

/// Appends the polygon's triangles, wound as it is. Corners in line with their neighbours stay
/// corners, since other polygons meet it there.
pub(super) fn triangulate(
    vertices: &[Vec3],
    polygon: &[u32],
    triangles: &mut Vec<[u32; 3]>,
) -> Result<()> {
    let count = polygon.len();
    ensure!(
        (3..=MAX_CORNERS).contains(&count),
        InvalidInput,
        "it has {count} corners, but must have 3 to {MAX_CORNERS}"
    );
    let last = polygon.iter().copied().max().unwrap_or(0);
    ensure!(
        (last as usize) < vertices.len(),
        InvalidInput,
        "it uses vertex {last}, but the mesh has {} vertices",
        vertices.len()
    );
    let plan =
        |corner: u32| vertices[corner as usize].wide().xz() - vertices[last as usize].wide().xz();
    let area = |ring: &[u32]| {
        ring.iter()
            .zip(ring.iter().cycle().skip(1))
            .map(|(&a, &b)| plan(a).perp_dot(plan(b)))
            .sum::<f64>()
    };
    let (mut ring, whole) = (polygon.to_vec(), area(polygon));
    ring.dedup_by_key(|corner| plan(*corner));
    let turn = |a: DVec2, b: DVec2, c: DVec2| (b - a).perp_dot(c - a) * whole.signum();
    let (mut tip, mut tried) = (0, 0);
    while ring.len() >= 3 && tried < ring.len() {
        let ear = [ring.len() - 1, 0, 1].map(|by| ring[(tip + by) % ring.len()]);
        let [a, b, c] = ear.map(plan);
        let within = |at: DVec2| {
            ![a, b, c].contains(&at)
                && turn(a, b, at) >= 0.0
                && turn(b, c, at) >= 0.0
                && turn(c, a, at) >= 0.0
        };
        if turn(a, b, c) > 0.0 && !ring.iter().any(|&corner| within(plan(corner))) {
            triangles.push(ear);
            ring.remove(tip);
            tried = 0;
        } else {
            tried += 1;
        }
        tip = (tip + 1) % ring.len();
    }
    ensure!(area(&ring).abs() <= 1e-6 * whole.abs(), InvalidInput, "it crosses itself");
    Ok(())
}
