//! The blocks near a segment, for exact sight lines.

use std::ops::ControlFlow;

use glam::{DVec3, IVec3};

use super::mask::{Mask, offset};
use super::tree::{Branch, Children, Flow};
use super::{Block, BlockType, VoxelGrid};

/// A stretch of a segment, from 0 at its start to 1 at its end.
type Stretch = (f64, f64);

/// A thick segment, counted in cells.
struct Segment {
    from: DVec3,
    along: DVec3,
    inverse: DVec3,
    margin: f64,
}

impl Segment {
    /// The part of `stretch` within the margin of `low..=high` on an axis.
    #[inline]
    fn clip(&self, axis: usize, low: f64, high: f64, stretch: Stretch) -> Option<Stretch> {
        let (low, high) =
            (low - self.margin - self.from[axis], high + self.margin - self.from[axis]);
        if self.inverse[axis].is_infinite() {
            return (low <= 0.0 && 0.0 <= high).then_some(stretch);
        }
        let (a, b) = (low * self.inverse[axis], high * self.inverse[axis]);
        let (near, far) = if a < b { (a, b) } else { (b, a) };
        let start = if near > stretch.0 { near } else { stretch.0 };
        let end = if far < stretch.1 { far } else { stretch.1 };
        (start <= end).then_some((start, end))
    }

    fn clip_to_box(&self, min: DVec3, max: DVec3) -> Option<Stretch> {
        (0..3).try_fold((0.0, 1.0), |stretch, axis| self.clip(axis, min[axis], max[axis], stretch))
    }

    /// Visits, in order, those of the eight slices of a node along an axis that the stretch meets
    /// and that are `wanted`.
    #[inline(always)]
    fn slices(
        &self,
        axis: usize,
        (corner, side): (IVec3, f64),
        stretch: Stretch,
        wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, Stretch) -> Flow,
    ) -> Flow {
        let (base, per_side) = (f64::from(corner[axis]), side.recip());
        let step = if self.along[axis] < 0.0 { -1 } else { 1 };
        // The slack covers rounding here; `clip` decides.
        let slack = (self.margin + 1e-6) * f64::from(step);
        let slice_at = |t: f64, slack: f64| {
            (((self.from[axis] + self.along[axis] * t + slack - base) * per_side) as i32)
                .clamp(0, 7)
        };
        let (mut slice, last) = (slice_at(stretch.0, -slack), slice_at(stretch.1, slack));
        loop {
            let low = base + f64::from(slice) * side;
            if wanted(slice as usize)
                && let Some(part) = self.clip(axis, low, low + side, stretch)
            {
                visit(slice as usize, part)?;
            }
            if (last - slice) * step <= 0 {
                return Flow::Continue(());
            }
            slice += step;
        }
    }

    /// Visits the children of a node that are `present` and that the stretch meets.
    #[inline(always)]
    fn children(
        &self,
        node: (IVec3, f64),
        present: &Mask,
        stretch: Stretch,
        mut visit: impl FnMut(usize, Stretch) -> Flow,
    ) -> Flow {
        let layer = |z: usize| present.0[z];
        self.slices(
            2,
            node,
            stretch,
            |z| layer(z) != 0,
            |z, stretch| {
                let row = |y: usize| layer(z) >> (8 * y) & 0xff;
                self.slices(
                    1,
                    node,
                    stretch,
                    |y| row(y) != 0,
                    |y, stretch| {
                        let wanted = |x: usize| row(y) >> x & 1 != 0;
                        self.slices(0, node, stretch, wanted, |x, part| {
                            visit(x + 8 * y + 64 * z, part)
                        })
                    },
                )
            },
        )
    }

    fn blocks(
        &self,
        branch: &Branch,
        stretch: Stretch,
        visit: &mut impl FnMut(IVec3, Block) -> Flow,
    ) -> Flow {
        let node = (branch.corner, f64::from(1 << branch.shift));
        self.children(node, &branch.present, stretch, |place, stretch| match &branch.children {
            Children::Branches(branches) => {
                branches[place].iter().try_for_each(|child| self.blocks(child, stretch, visit))
            }
            Children::Leaves(leaves) => leaves[place].iter().try_for_each(|leaf| {
                let corner = branch.child_corner(place);
                self.children((corner, 8.0), &leaf.bricks, stretch, |place, stretch| {
                    let (brick, corner) = (leaf.brick(place), corner + (offset(place) << 3));
                    self.children((corner, 1.0), &brick.occupied(), stretch, |slot, _| {
                        visit(corner + offset(slot), brick.get(slot))
                    })
                })
            }),
        })
    }
}

impl VoxelGrid {
    /// Visits the corners, in world units, and the type of every block that comes within `margin`
    /// of the closed segment on each axis, roughly from near to far.
    pub(crate) fn boxes_along(
        &self,
        from: DVec3,
        to: DVec3,
        margin: f64,
        mut visit: impl FnMut(DVec3, DVec3, &BlockType) -> ControlFlow<()>,
    ) {
        let Some(root) = &self.tree.root else { return };
        let (from, to) = (self.in_cells(from), self.in_cells(to));
        // The second term outweighs the rounding of the change of units, and of `clip`.
        let margin = margin / f64::from(self.block_size())
            + (from.abs().max(to.abs()).max_element() + 1.0) * 1e-15;
        let segment = Segment { from, along: to - from, inverse: (to - from).recip(), margin };
        let (min, max) = (root.bounds.min.as_dvec3(), root.bounds.max.as_dvec3() + 1.0);
        let Some(stretch) = segment.clip_to_box(min, max) else { return };
        let _ = segment.blocks(root, stretch, &mut |at, block| {
            let (entry, min) = (&self.palette[block], at.as_dvec3());
            let max = min + DVec3::new(1.0, entry.height().into(), 1.0);
            if entry.height() < 1.0 && segment.clip_to_box(min, max).is_none() {
                return Flow::Continue(());
            }
            visit(self.in_world(min), self.in_world(max), entry)
        });
    }
}
