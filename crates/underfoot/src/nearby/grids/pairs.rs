//! Finding the pairs of boxes that may overlap.
//!
//! Each box looks only at what comes after it: in its bucket, in its grid, and in each grid above.
//! The rest comes before the cells, so the few large boxes look for the many small ones.

use std::ops::ControlFlow;

use glam::UVec3;

use super::probes::touching;
use super::{Entry, Grid, Grids, ROOT, Sides, Work};
use crate::Aabb;
use crate::geom::prefetch;
use crate::nearby::kernel::Kernel;
use crate::nearby::store::corners;

impl Grids {
    /// Tells `found` of each box's candidates, so that each pair comes up once.
    #[inline(always)]
    pub fn pairs(
        &self,
        kernel: impl Kernel,
        boxes: &[Aabb],
        work: &mut Work,
        mut found: impl FnMut(u32, &[u32]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        work.grids.len = 0;
        for (grid, number) in self.grids.iter().zip(0..) {
            if !self.is_in_use(number) {
                continue;
            }
            for home in grid.buckets() {
                let range = self.buckets[home].range();
                if number != ROOT {
                    let entries = &self.entries[range.clone()];
                    entries.iter().for_each(|entry| prefetch(&boxes[entry.slot as usize]));
                }
                for place in range.clone() {
                    let Entry { mut sides, slot } = self.entries[place];
                    let bounds = &boxes[slot as usize];
                    work.candidates.len = 0;
                    self.sift(kernel, place + 1..range.end, &touching(sides), &mut work.candidates);
                    let (mut grid, mut home) = (grid, home as u32);
                    loop {
                        self.after(kernel, grid, home, sides, work);
                        if grid.depth == 0 {
                            break;
                        }
                        home = grid.parent;
                        grid = &self.grids[self.buckets[home as usize].grid as usize];
                        sides = grid.frame.sides(corners(*bounds));
                    }
                    if work.grids.len > 0 {
                        self.gather_noted(kernel, corners(*bounds), 0.0, usize::MAX, work);
                    }
                    if work.candidates.len > 0 {
                        found(slot, work.candidates.as_slice())?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether neither this grid nor one above it has been replaced.
    fn is_in_use(&self, number: u32) -> bool {
        let parent = &self.buckets[self.grids[number as usize].parent as usize];
        number == ROOT || parent.child == number && self.is_in_use(parent.grid)
    }

    /// Looks through the cells of a grid that come after a bucket.
    #[inline(always)]
    fn after(&self, kernel: impl Kernel, grid: &Grid, home: u32, sides: Sides, work: &mut Work) {
        let [from, to] = grid.cells.near(sides, 0.0);
        if grid.rest + 1 + grid.cells.number(to) <= home {
            return;
        }
        let probe = touching(sides);
        for y in from.y..to.y + 1 {
            for z in from.z..to.z + 1 {
                let row = grid.rest + 1 + grid.cells.number(UVec3::new(0, y, z));
                for number in (row + from.x).max(home + 1)..row + to.x + 1 {
                    self.sift_bucket(kernel, number, &probe, work);
                }
            }
        }
    }
}
