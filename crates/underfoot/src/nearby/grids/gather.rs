//! Finding the boxes that may be within some distance of a box.

use std::ops::Range;

use glam::{UVec3, Vec3A};

use super::probes::probes;
use super::{Grid, Grids, ROOT, Slots, Work};
use crate::geom::prefetch;
use crate::nearby::kernel::{GROUP, Kernel, Probe};

/// How many groups are tested before their results are put together.
const RUN: usize = 8;

impl Grids {
    /// Makes the candidates every box within `radius` of a box, and a few that are not quite. Gives
    /// up, with false, rather than look at more than `most_cells`.
    #[inline(always)]
    pub fn gather(
        &self,
        kernel: impl Kernel,
        corners: [Vec3A; 2],
        radius: f32,
        most_cells: usize,
        work: &mut Work,
    ) -> bool {
        (work.candidates.len, work.grids.len) = (0, 0);
        if !self.grids.is_empty() {
            work.grids.push(ROOT);
        }
        self.gather_noted(kernel, corners, radius, most_cells, work)
    }

    /// Adds candidates from the grids in `work.grids`.
    #[inline(always)]
    pub(super) fn gather_noted(
        &self,
        kernel: impl Kernel,
        corners: [Vec3A; 2],
        radius: f32,
        mut most_cells: usize,
        work: &mut Work,
    ) -> bool {
        while let Some(number) = work.grids.pop() {
            let grid = &self.grids[number as usize];
            let sides = grid.frame.sides(corners);
            let (in_rest, in_cells, reach) = probes(grid, corners, sides, radius);
            work.groups.len = 0;
            if reach >= 0.0 {
                let [from, to] = grid.cells.near(sides, reach);
                let cells = (to - from + 1).element_product() as usize;
                let Some(left) = most_cells.checked_sub(cells) else { return false };
                most_cells = left;
                self.enlist(kernel, grid, [from, to], &in_cells, work);
            }
            self.sift_bucket(kernel, grid.rest, &in_rest, work);
            self.sift_groups(kernel, work.groups.as_slice(), &in_cells, &mut work.candidates);
        }
        true
    }

    /// Lists the groups of those cells of a block that the probe reaches, and starts to fetch them.
    #[inline(always)]
    fn enlist(
        &self,
        kernel: impl Kernel,
        grid: &Grid,
        [from, to]: [UVec3; 2],
        probe: &Probe,
        work: &mut Work,
    ) {
        const WIDTH: u32 = GROUP as u32;
        let (size, counts) = (to - from + 1, grid.cells.counts);
        let spans = work.spans.spare(2 * size.element_product() as usize).as_chunks_mut().0;
        let (mut unused, mut total) = (&mut spans[..], 0);
        let mut layer = grid.rest + 1 + grid.cells.number(from);
        for _ in 0..size.y {
            for row in (0..size.z).map(|z| (layer + z * counts.x) as usize) {
                let spans: &mut [[u32; 2]];
                (spans, unused) = unused.split_at_mut(size.x as usize);
                for (span, bucket) in spans.iter_mut().zip(&self.buckets[row..][..size.x as usize])
                {
                    let reached = u32::from(kernel.reaches(probe, &bucket.sides)).wrapping_neg();
                    *span = [bucket.start & reached, bucket.len & reached];
                    total += bucket.len as usize;
                    let entries = self.entries.as_ptr().wrapping_add(span[0] as usize);
                    (0..5).for_each(|line| prefetch(entries.wrapping_add(4 * line)));
                    if bucket.child & reached != ROOT {
                        work.grids.push(bucket.child);
                    }
                }
            }
            layer += counts.z * counts.x;
        }

        let (groups, mut listed) = (work.groups.spare(total / GROUP + spans.len() + 4), 0);
        for &[start, len] in &*spans {
            // Four at a time, which is nearly always enough.
            let mut first = 0;
            loop {
                let group =
                    |at: u32| (start + at) * WIDTH + len.wrapping_sub(at + 1).min(WIDTH - 1);
                let four = [0, 1, 2, 3].map(|nth| group(first + nth * WIDTH));
                groups[listed + first as usize / GROUP..][..4].copy_from_slice(&four);
                first += 4 * WIDTH;
                if first >= len {
                    break;
                }
            }
            listed += len.div_ceil(WIDTH) as usize;
        }
        work.groups.len = listed;
    }

    #[inline(always)]
    fn sift_groups(&self, kernel: impl Kernel, groups: &[u32], probe: &Probe, to: &mut Slots) {
        let (entries, spare, mut found) = (&self.entries[..], to.spare(groups.len() * GROUP), 0);
        let mut marked = [[0; GROUP]; RUN];
        for run in groups.chunks(RUN) {
            let mut sets = 0;
            for (nth, (marked, &group)) in marked.iter_mut().zip(run).enumerate() {
                let (start, count) = (group as usize / GROUP, group as usize % GROUP + 1);
                sets |=
                    u64::from(kernel.test(&entries[start..], count, probe, marked)) << (8 * nth);
            }
            for marked in &marked[..run.len()] {
                found += kernel.pick(marked, sets as u8, &mut spare[found..]);
                sets >>= 8;
            }
        }
        to.len += found;
    }

    /// Adds candidates from a bucket, or notes its grid.
    #[inline(always)]
    pub(super) fn sift_bucket(
        &self,
        kernel: impl Kernel,
        bucket: u32,
        probe: &Probe,
        work: &mut Work,
    ) {
        let bucket = &self.buckets[bucket as usize];
        self.sift(kernel, bucket.range(), probe, &mut work.candidates);
        if bucket.child != ROOT {
            work.grids.push(bucket.child);
        }
    }

    #[inline(always)]
    pub(super) fn sift(
        &self,
        kernel: impl Kernel,
        range: Range<usize>,
        probe: &Probe,
        to: &mut Slots,
    ) {
        let (mut at, mut marked) = (range.start, [0; GROUP]);
        while at < range.end {
            let set =
                kernel.test(&self.entries[at..], (range.end - at).min(GROUP), probe, &mut marked);
            if set != 0 {
                to.len += kernel.pick(&marked, set, to.spare(GROUP));
            }
            at += GROUP;
        }
    }

    /// A guess at the radius about a point that holds `count` boxes.
    #[inline]
    pub fn radius_for(&self, point: Vec3A, count: usize) -> f32 {
        let Some(mut grid) = self.grids.first() else { return 0.0 };
        let bucket = loop {
            let home = grid.bucket_for(&self.buckets, grid.frame.sides([point; 2]));
            match &self.buckets[home as usize] {
                bucket if bucket.child == ROOT => break bucket,
                bucket => grid = &self.grids[bucket.child as usize],
            }
        };
        let cells = count as f32 / (bucket.len + 1) as f32;
        let side = (grid.cells.width.as_vec3a() / grid.frame.scale).max_element();
        let radius = side
            * match grid.cells.counts.cmpgt(UVec3::ONE).bitmask().count_ones() {
                1 => cells / 2.0,
                2 => (cells / 3.0).sqrt(),
                _ => libm::cbrtf(cells / 4.0),
            };
        // The boxes' own size brings them nearer, and the margin tells of that.
        let size = (grid.cells.margin.as_vec3a() / grid.frame.scale).min_element();
        (radius - size / 2.0).max(radius / 4.0)
    }
}
