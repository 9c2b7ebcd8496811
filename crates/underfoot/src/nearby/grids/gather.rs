//! Finding the boxes that may be within some distance of a box.

use std::ops::Range;

use glam::{UVec3, Vec3A};

use super::frame::{WITHIN_FRAME, encloses, pack, unpack};
use super::{Grid, Grids, ROOT, Sides, Slots, Work};
use crate::nearby::kernel::{GROUP, Kernel, Probe, prefetch};

/// Rounding can change the gap along each axis by a step, and so a distance by nearly this.
const ROUNDING: f32 = 1.8;
/// How many groups are tested before their results are put together.
const RUN: usize = 8;

/// The probe for what is within `reach` steps of a box, which is sure of nothing.
#[inline(always)]
pub(super) fn probe(sides: Sides, reach: f32) -> Probe {
    let [low, high] = unpack(sides);
    Probe { sides: pack(high, low), limit: (reach * reach) as u32, doubtful: 0 }
}

impl Grids {
    /// Makes the candidates every box within `radius` of a box, and a few that are not quite.
    #[inline(always)]
    pub fn gather(&self, kernel: impl Kernel, corners: [Vec3A; 2], radius: f32, work: &mut Work) {
        work.candidates.len = 0;
        if !self.grids.is_empty() {
            self.gather_from(kernel, ROOT, corners, radius, work);
        }
    }

    /// Adds candidates from one grid, and from those in `work.grids`.
    #[inline(always)]
    pub(super) fn gather_from(
        &self,
        kernel: impl Kernel,
        first: u32,
        corners: [Vec3A; 2],
        radius: f32,
        work: &mut Work,
    ) {
        let mut next = Some(first);
        while let Some(number) = next {
            let grid = &self.grids[number as usize];
            let (sides, steps) =
                (grid.frame.sides(corners), radius * grid.frame.scale.max_element());
            let reach = if radius > 0.0 { steps + ROUNDING } else { 0.0 };
            let mut probe = probe(sides, reach);
            self.enlist(kernel, grid, grid.cells.near(sides, reach), &probe, work);
            self.sift_bucket(kernel, grid.rest, &probe, work);
            if grid.true_to_scale && encloses(WITHIN_FRAME, sides) {
                probe.doubtful = (steps - ROUNDING).max(0.0).powi(2) as u32;
            }
            self.sift_groups(kernel, work.groups.as_slice(), &probe, &mut work.candidates);
            next = work.grids.pop();
        }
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
                    (0..4).for_each(|line| prefetch(entries.wrapping_add(4 * line)));
                    if bucket.child & reached != ROOT {
                        work.grids.push(bucket.child);
                    }
                }
            }
            layer += counts.z * counts.x;
        }

        work.groups.len = 0;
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
        side * match grid.cells.counts.cmpgt(UVec3::ONE).bitmask().count_ones() {
            1 => cells / 2.0,
            2 => (cells / 3.0).sqrt(),
            _ => libm::cbrtf(cells / 4.0),
        }
    }
}
