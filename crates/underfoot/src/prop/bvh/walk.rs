//! The walk down the tree, written once for every kind of lanes.

use super::lanes::{Lanes, Stack};
use super::{Bvh, Node, PACK, Pack};
use crate::geom::Vec3;
use crate::prop::line::Line;

/// A relative error well above that of the few `f32` operations in either test.
const SLACK: f32 = 8.0 * f32::EPSILON;

/// A line in `f32`, made thick enough to hold the true one. Distances count along its main axis.
pub(super) struct Probe {
    origin: [f32; 3],
    /// The main axis is last.
    axes: [usize; 3],
    shear: [f32; 2],
    /// 1 or -1, by the way that it runs along the main axis.
    heading: f32,
    margin: f32,
    /// By axis: the side of a box that it enters, and the origin and reciprocal direction to use
    /// for entering and for leaving.
    entry_sides: [usize; 3],
    slabs: [[[f32; 3]; 2]; 2],
    /// Its distances, per unit of the line's own.
    scale: f64,
}

impl Probe {
    #[inline(always)]
    pub(super) fn new(line: &Line, margin: f64) -> Self {
        let main = line.direction[line.axes[2]];
        let origin = line.origin.as_vec3a();
        let direction = (line.direction * line.per_main_axis.abs()).as_vec3a();
        // Finite reciprocals keep NaN away. A line that lies in a side of a box is still inside,
        // since the least padding times the greatest reciprocal is past the end of any mesh.
        let reciprocal = direction.recip().abs().min(glam::Vec3A::splat(1e30)).copysign(direction);
        let padding = origin.abs() * (2.0 * f32::EPSILON) + (margin as f32 * (1.0 + SLACK) + 1e-18);
        let forward = padding.copysign(direction);
        let backward = direction.is_negative_bitmask() as usize;
        Self {
            origin: origin.into(),
            axes: line.axes,
            shear: [line.shear[0] as f32, line.shear[1] as f32],
            heading: 1f32.copysign(main as f32),
            margin: 2.0 * (margin + (line.origin - origin.as_dvec3()).abs().element_sum()) as f32
                + 1e-18,
            entry_sides: [backward & 1, backward >> 1 & 1, backward >> 2 & 1],
            slabs: [
                [(origin + forward).into(), (reciprocal * (1.0 - SLACK)).into()],
                [(origin - forward).into(), (reciprocal * (1.0 + SLACK)).into()],
            ],
            scale: main.abs() * (1.0 + f64::from(SLACK)),
        }
    }

    /// Where it enters (`end` 0) or leaves (`end` 1) the children of a node, on one axis.
    #[inline(always)]
    fn slab<L: Lanes>(&self, node: &Node, axis: usize, end: usize) -> L {
        let [origin, reciprocal] = &self.slabs[end];
        let side = L::load(&node.sides[axis][self.entry_sides[axis] ^ end]);
        (side - L::splat(origin[axis])) * L::splat(reciprocal[axis])
    }

    /// A corner of each triangle as seen along the line: two offsets from it, and a depth.
    #[inline(always)]
    fn project<L: Lanes>(&self, pack: &Pack, corner: usize) -> [L; 3] {
        let [x, y, z] = self.axes;
        let depth = L::load(&pack.coordinates[z][corner]) - L::splat(self.origin[z]);
        let x = L::load(&pack.coordinates[x][corner]) - L::splat(self.origin[x]);
        let y = L::load(&pack.coordinates[y][corner]) - L::splat(self.origin[y]);
        [x - depth * L::splat(self.shear[0]), y - depth * L::splat(self.shear[1]), depth]
    }

    /// A bit for each triangle that it may touch.
    #[inline(always)]
    fn candidates<L: Lanes>(&self, pack: &Pack, reach: f32) -> u32 {
        let [ax, ay, az] = self.project::<L>(pack, 0);
        let [bx, by, bz] = self.project::<L>(pack, 1);
        let [cx, cy, cz] = self.project::<L>(pack, 2);
        let (u, v, w) = (bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx);

        let heading = L::splat(self.heading);
        let (az, bz, cz) = (az * heading, bz * heading, cz * heading);
        let (nearest, farthest) = (az.min(bz).min(cz), az.max(bz).max(cz));
        let width = (ax.abs().max_bits(ay.abs()))
            .max_bits(bx.abs().max_bits(by.abs()))
            .max_bits(cx.abs().max_bits(cy.abs()));
        // No offset is out by more than `error`, so no area is out by more than `doubt`.
        let size = nearest.abs().max_bits(farthest.abs()) + width;
        let error = size * L::splat(SLACK) + L::splat(self.margin);
        let doubt = error * (width + error) * L::splat(4.0);

        let zero = L::splat(0.0);
        let inside = zero.at_most(u.min(v).min(w) + doubt) | u.max(v).max(w).at_most(doubt);
        inside & zero.at_most(farthest + error) & nearest.at_most(L::splat(reach) + error)
    }
}

#[inline(always)]
pub(super) fn walk<L: Lanes>(
    bvh: &Bvh,
    probe: &Probe,
    reach: f64,
    mut visit: impl FnMut(u32, [Vec3; 3]) -> f64,
) {
    let [x, y, z] = probe.entry_sides;
    let octant = x | y << 1 | z << 2;
    let mut reach = (reach * probe.scale).abs() as f32;
    let mut stack = Stack { children: [0; _], starts: [0.0; _], len: 0 };
    let mut next = 0;
    loop {
        if next & PACK == 0 {
            let node = &bvh.nodes[next as usize];
            let starts = (probe.slab::<L>(node, 0, 0).max_bits(probe.slab(node, 1, 0)))
                .max_bits(probe.slab::<L>(node, 2, 0).max_bits(L::splat(0.0)));
            let ends = (probe.slab::<L>(node, 0, 1).min_bits(probe.slab(node, 1, 1)))
                .min_bits(probe.slab::<L>(node, 2, 1).min_bits(L::splat(reach)));
            let order = node.orders[octant];
            if let Some(child) = L::descend(starts, ends, &node.children, order, &mut stack) {
                next = child;
                continue;
            }
        } else {
            let pack = &bvh.packs[(next & !PACK) as usize];
            let mut lanes = probe.candidates::<L>(pack, reach);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % super::WIDTH;
                lanes &= lanes - 1;
                let further = visit(pack.triangles[lane], pack.corners(lane));
                if further < 0.0 {
                    return;
                }
                reach = (further * probe.scale).abs() as f32;
            }
        }
        loop {
            let Some(top) = stack.len.checked_sub(1) else { return };
            stack.len = top;
            if stack.starts[top % Stack::SIZE] <= reach {
                next = stack.children[top % Stack::SIZE];
                break;
            }
        }
    }
}
