//! Visiting cells from near to far by halving blocks of them, for queries that are not compact.

use glam::{DVec3, UVec3};

use super::frame::unpack;
use super::{Grid, Grids, ROOT};

pub trait Visitor {
    /// How far away a box is by the query's measure, which no box inside it may undercut. `None`
    /// if nothing in it can count.
    fn distance(&self, corners: [DVec3; 2]) -> Option<f64>;

    /// Boxes further away than this no longer count.
    fn limit(&self) -> f64;

    /// A box that whatever counts in this one must touch.
    fn focus(&self, corners: [DVec3; 2]) -> [DVec3; 2];

    fn visit(&mut self, slot: u32);
}

impl Grids {
    pub fn walk(&self, visitor: &mut impl Visitor) {
        if let Some(root) = self.grids.first() {
            self.walk_grid(root, visitor);
        }
    }

    fn walk_grid(&self, grid: &Grid, visitor: &mut impl Visitor) {
        if grid.count > 0 {
            self.walk_bucket(grid, grid.rest, visitor);
            self.walk_blocks(grid, [[UVec3::ZERO, grid.cells.counts - 1]], visitor);
        }
    }

    fn walk_blocks<const N: usize>(
        &self,
        grid: &Grid,
        blocks: [[UVec3; 2]; N],
        visitor: &mut impl Visitor,
    ) {
        let mut blocks = blocks.map(|[from, to]| {
            (visitor.distance(grid.frame.outside(grid.cells.sides(from, to))), from, to)
        });
        if blocks[N - 1].0 < blocks[0].0 {
            blocks.reverse();
        }
        for (distance, from, to) in blocks {
            if distance.is_none_or(|distance| distance > visitor.limit()) {
                continue;
            }
            if from == to {
                self.walk_bucket(grid, grid.rest + 1 + grid.cells.number(from), visitor);
                continue;
            }
            let (axis, mut end, mut start) = ((to - from).max_position(), to, from);
            end[axis] = from[axis].midpoint(to[axis]);
            start[axis] = end[axis] + 1;
            self.walk_blocks(grid, [[from, end], [start, to]], visitor);
        }
    }

    fn walk_bucket(&self, grid: &Grid, bucket: u32, visitor: &mut impl Visitor) {
        let bucket = &self.buckets[bucket as usize];
        if bucket.len > 0 {
            let focus = visitor.focus(grid.frame.outside(bucket.sides));
            let [low, high] = focus.map(|corner| grid.frame.steps(corner.as_vec3a()));
            for entry in &self.entries[bucket.range()] {
                let [min, max] = unpack(entry.sides);
                if (min.cmple(high) & max.cmpge(low)).all() {
                    visitor.visit(entry.slot);
                }
            }
        }
        if bucket.child != ROOT {
            self.walk_grid(&self.grids[bucket.child as usize], visitor);
        }
    }
}
