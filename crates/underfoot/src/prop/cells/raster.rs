//! The cells that a triangle touches. Coordinates here count cells.
//!
//! A box and a triangle touch when the box meets the triangle's plane and they overlap as seen along
//! each axis (Schwarz and Seidel, "Fast parallel surface and solid voxelization on GPUs", 2010).
//! Each of those conditions is linear, so it is solved for a range of cells and not tried on each.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec3, Vec3Swizzles};

use crate::prop::line::vertical_crossing;

/// How much nearer than touching counts as touching, so that rounding misses nothing.
pub(super) const SLACK: f64 = 1e-7;

/// The second coordinates of the cells that a flat triangle touches, given their first.
struct Outline {
    /// The slope and offset of lines that the cells lie above, and of lines that they lie below.
    floors: [[f64; 2]; 3],
    ceilings: [[f64; 2]; 3],
}

impl Outline {
    #[inline]
    fn new([a, b, c]: [DVec2; 3]) -> Self {
        let mut outline =
            Self { floors: [[0.0, f64::NEG_INFINITY]; 3], ceilings: [[0.0, f64::INFINITY]; 3] };
        let turn = 1f64.copysign((b - a).perp_dot(c - a));
        for (index, edge) in [b - a, c - b, a - c].into_iter().enumerate() {
            let inward = edge.perp() * turn;
            let reach = inward.max(DVec2::ZERO).element_sum() + SLACK * inward.abs().element_sum();
            // The least of all three, in case rounding chose the wrong side of a sliver.
            let least = lesser(inward.dot(a), lesser(inward.dot(b), inward.dot(c))) - reach;
            let line = [-inward.x / inward.y, least / inward.y];
            // An edge along the second axis adds nothing to the triangle's box.
            if inward.y > 1e-100 {
                outline.floors[index] = line;
            } else if inward.y < -1e-100 {
                outline.ceilings[index] = line;
            }
        }
        outline
    }

    #[inline]
    fn narrow(&self, first: f64, [low, high]: [f64; 2]) -> [f64; 2] {
        let at = |[slope, offset]: &[f64; 2]| slope * first + offset;
        [
            self.floors.iter().map(at).fold(low, greater),
            self.ceilings.iter().map(at).fold(high, lesser),
        ]
    }
}

#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The whole numbers above `low`, which is above -1, and up to `high`.
#[inline]
fn between([low, high]: [f64; 2]) -> Range<i32> {
    (low + 1.0) as i32..(high + 1.0) as i32
}

/// Bounds for [`between`] of the cells from zero to `size` that a triangle's box touches.
#[inline]
fn extent([a, b, c]: [DVec3; 3], size: IVec3) -> [[f64; 2]; 3] {
    let low = (a.min(b).min(c) - (1.0 + SLACK)).max(DVec3::splat(-0.5));
    let high = (a.max(b).max(c) + SLACK).min(size.as_dvec3() - 0.5);
    [[low.x, high.x], [low.y, high.y], [low.z, high.z]]
}

/// Visits, once each, the cells from zero to `size` that a triangle touches.
#[inline]
pub(super) fn touched(corners: [DVec3; 3], size: IVec3, mut visit: impl FnMut(IVec3)) {
    let extent = extent(corners, size);
    let [xs, ys, zs] = extent.map(between);
    let lengths = [xs.len(), ys.len(), zs.len()];
    if lengths.contains(&0) {
        return;
    }
    // A triangle that lies in one row of cells touches all of its box.
    let [a, b, c] = corners;
    let is_whole =
        (a.min(b).min(c).cmpge(DVec3::ZERO) & a.max(b).max(c).cmple(size.as_dvec3())).all();
    let (first, count) =
        (IVec3::new(xs.start, ys.start, zs.start), lengths.iter().sum::<usize>() - 2);
    if is_whole && lengths.contains(&count) {
        let step = IVec3::from(lengths.map(|length| i32::from(length > 1)));
        return (0..count as i32).for_each(|index| visit(first + step * index));
    }
    // Along the axis that it faces most, it is at most three cells thick.
    match (b - a).cross(c - a).abs().max_position() {
        0 => {
            let (corners, extent) = (corners.map(DVec3::yzx), [extent[1], extent[2], extent[0]]);
            touched_facing_z(corners, extent, |cell| visit(cell.zxy()));
        }
        1 => {
            let (corners, extent) = (corners.map(DVec3::xzy), [extent[0], extent[2], extent[1]]);
            touched_facing_z(corners, extent, |cell| visit(cell.xzy()));
        }
        _ => touched_facing_z(corners, extent, visit),
    }
}

#[inline]
fn touched_facing_z(
    corners: [DVec3; 3],
    [xs, ys, zs]: [[f64; 2]; 3],
    mut visit: impl FnMut(IVec3),
) {
    let x_by_y = Outline::new(corners.map(DVec3::yx));
    let z_by_y = Outline::new(corners.map(DVec3::yz));
    let z_by_x = Outline::new(corners.map(DVec3::xz));

    // A cell at (x, y) meets the plane from `slope . (x, y) + bottom` to the same plus `top`.
    let [a, b, c] = corners;
    let normal = (b - a).cross(c - a);
    let slope = if normal.z == 0.0 { DVec2::ZERO } else { normal.xy() / -normal.z };
    let [a, b, c] = corners.map(|corner| corner.z - slope.dot(corner.xy()));
    let bottom =
        lesser(a, lesser(b, c)) + slope.min(DVec2::ZERO).element_sum() - (1.0 + 3.0 * SLACK);
    let top = greater(a, greater(b, c)) + slope.max(DVec2::ZERO).element_sum() + 3.0 * SLACK;

    for y in between(ys) {
        let [low, high] = z_by_y.narrow(y.into(), zs);
        for x in between(x_by_y.narrow(y.into(), xs)) {
            let plane = slope.dot(DVec2::new(x.into(), y.into()));
            let in_plane = [greater(low, plane + bottom), lesser(high, plane + top)];
            between(z_by_x.narrow(x.into(), in_plane)).for_each(|z| visit(IVec3::new(x, y, z)));
        }
    }
}

/// Visits each column whose middle a triangle crosses, with the number of cell centres below the
/// crossing as its y, and with 1 if the triangle faces up or -1 if it faces down.
pub(super) fn crossed(corners: [DVec3; 3], size: IVec3, mut visit: impl FnMut(IVec3, i32)) {
    let [xs, _, zs] = extent(corners, size);
    let x_by_z = Outline::new(corners.map(DVec3::zx));
    for z in between(zs) {
        for x in between(x_by_z.narrow(z.into(), xs)) {
            let middle = DVec3::new(f64::from(x) + 0.5, 0.0, f64::from(z) + 0.5);
            if let Some((height, turn)) = vertical_crossing(corners.map(|corner| corner - middle)) {
                visit(IVec3::new(x, ((height + 0.5) as i32).clamp(0, size.y), z), turn);
            }
        }
    }
}
