//! The cells along one ray: Amanatides and Woo's steps inside occupied bricks, and leaps between.

use std::hint::select_unpredictable as select;

use glam::IVec3;

use super::line::Line;
use crate::voxel::Block;
use crate::voxel::brick::Brick;
use crate::voxel::cell_box::CellBox;
use crate::voxel::leaf::{LEAF_SHIFT, Leaf};
use crate::voxel::mask::{offset, slot};
use crate::voxel::tree::{BIAS, Branch, Children};

/// One cell of distance, in the units of a walk's times.
const CELL: f64 = (1u64 << 32) as f64;
/// Later than any ray can stay in a grid, yet 64 times it does not overflow.
const NEVER: f64 = (1u64 << 56) as f64;

/// A walk's progress along one axis. The two low bits of a time name its axis, so none tie.
#[derive(Clone, Copy)]
struct Progress {
    /// The cell plus the tree's bias, with its bits inverted if the ray heads toward minus: either
    /// way it then counts up, and aligned cubes stay aligned.
    cell: i32,
    /// All ones if the ray heads toward minus.
    flip: i32,
    /// When it leaves the cell.
    next: u64,
    /// How long a cell takes.
    period: u64,
    /// A little under 2^64 over the period.
    rate: u64,
}

#[inline(always)]
fn time(cells: f64) -> u64 {
    (if cells < NEVER { cells } else { NEVER }) as i64 as u64 & !3
}

impl Progress {
    #[inline(always)]
    fn new(axis: usize, line: &Line, start: f64, bounds: CellBox, per_length: f64) -> Self {
        let along = line.along[axis];
        let toward_zero = start as i32;
        let floor = toward_zero - i32::from(f64::from(toward_zero) > start);
        let cell = floor.min(bounds.max[axis]);
        let flip = -i32::from(along < 0.0);
        let gap = (f64::from(cell + 1 + flip) - start).abs();
        let period = line.length * CELL / along.abs();
        // With no motion the product may be NaN, which `time` takes for never.
        Self {
            cell: (cell + BIAS) ^ flip,
            flip,
            next: time(gap * period) | axis as u64,
            period: time(period),
            rate: (along.abs() * per_length) as i64 as u64,
        }
    }

    #[inline(always)]
    fn biased(self) -> i32 {
        self.cell ^ self.flip
    }

    /// When it has passed `cells` more after this one; they are fewer than 64.
    #[inline(always)]
    fn after(self, cells: i32) -> u64 {
        self.next + cells as u64 * self.period
    }

    #[inline(always)]
    fn after_many(self, cells: i32) -> u64 {
        self.next.saturating_add((cells as u64).saturating_mul(self.period))
    }

    /// Makes every crossing up to and including `time`.
    #[inline(always)]
    fn leap(&mut self, time: u64) {
        let since = (time + self.period).saturating_sub(self.next);
        let nearly = ((u128::from(since) * u128::from(self.rate)) >> 64) as u64;
        let next = self.next + nearly * self.period;
        self.cell += nearly as i32 + i32::from(next <= time);
        self.next = select(next <= time, next + self.period, next);
    }
}

#[inline(always)]
fn earliest(axes: &[Progress; 3], when: impl Fn(Progress) -> u64) -> u64 {
    when(axes[0]).min(when(axes[1])).min(when(axes[2]))
}

/// The leaf around a biased cell, or else the shift of the side of an empty cube around it.
#[inline(always)]
pub(super) fn descend(mut branch: &Branch, biased: IVec3) -> Result<&Leaf, i32> {
    loop {
        let place = slot(biased >> branch.shift);
        match &branch.children {
            Children::Leaves(leaves) => return leaves[place].as_deref().ok_or(LEAF_SHIFT),
            Children::Branches(all) => branch = all[place].as_deref().ok_or(branch.shift)?,
        }
    }
}

/// Offers `meet` each occupied cell along the line, with its block and the axis that it was
/// entered on, until it answers.
#[inline(always)]
pub(super) fn first<T>(
    root: &Branch,
    line: &Line,
    meet: impl Fn(IVec3, Block, Option<usize>) -> Option<T>,
) -> Option<T> {
    let bounds = root.bounds;
    let inside =
        line.from.cmpge(bounds.min.as_dvec3()) & line.from.cmplt((bounds.max + 1).as_dvec3());
    let (start, come) = if inside.all() { (line.from, 0.0) } else { line.entry(bounds)? };
    let per_length = CELL * (1.0 - 1e-8) / line.length;
    let progress = |axis: usize| Progress::new(axis, line, start[axis], bounds, per_length);
    let mut axes = [progress(0), progress(1), progress(2)];
    let octant = (axes[0].flip & 1 | axes[1].flip & 2 | axes[2].flip & 4) as u32;
    let leaving = |axis: usize| {
        let Progress { cell, flip, .. } = axes[axis];
        let last = select(flip == 0, bounds.max[axis], bounds.min[axis]);
        axes[axis].after_many(((last + BIAS) ^ flip) - cell)
    };
    let end =
        (time((line.reach() - come) * CELL) + 4).min(leaving(0)).min(leaving(1)).min(leaving(2));

    // The start is the one time whose low bits name no axis.
    let mut now = 3;
    loop {
        let biased = IVec3::new(axes[0].biased(), axes[1].biased(), axes[2].biased());
        now = match descend(root, biased) {
            Err(shift) => earliest(&axes, |axis| axis.after_many(!axis.cell & ((1 << shift) - 1))),
            Ok(leaf) => {
                let place = slot(biased >> 3);
                let entry = leaf.entries[place];
                if entry.is_empty() {
                    let more = 8 * entry.clearance(octant);
                    earliest(&axes, |axis| {
                        axis.after(((!axis.cell & 7) + more).min(!axis.cell & 63))
                    })
                } else {
                    let out = earliest(&axes, |axis| axis.after(!axis.cell & 7));
                    let found = scan(leaf.brick(place), &axes, biased, now..out.min(end), &meet);
                    if found.is_some() {
                        return found;
                    }
                    out
                }
            }
        };
        if now >= end {
            return None;
        }
        axes[0].leap(now);
        axes[1].leap(now);
        axes[2].leap(now);
    }
}

/// Steps through one brick, cell by cell.
#[inline(always)]
fn scan<T>(
    brick: Brick,
    [x, y, z]: &[Progress; 3],
    biased: IVec3,
    times: std::ops::Range<u64>,
    meet: &impl Fn(IVec3, Block, Option<usize>) -> Option<T>,
) -> Option<T> {
    let occupied = brick.occupied_words();
    let flip = slot(IVec3::new(x.flip, y.flip, z.flip));
    let (mut now, mut forward) = (times.start, slot(biased) ^ flip);
    let (mut next_x, mut next_y, mut next_z) = (x.next, y.next, z.next);
    loop {
        let here = (forward ^ flip) & 511;
        if occupied[here >> 6] >> (here & 63) & 1 != 0 {
            let axis = Some(now as usize & 3).filter(|&axis| axis < 3);
            let found = meet((biased & !7) - BIAS + offset(here), brick.block_in(here), axis);
            if found.is_some() {
                return found;
            }
        }
        now = next_x.min(next_y).min(next_z);
        if now >= times.end {
            return None;
        }
        next_x = select(now == next_x, next_x + x.period, next_x);
        next_y = select(now == next_y, next_y + y.period, next_y);
        next_z = select(now == next_z, next_z + z.period, next_z);
        forward += 1 << (3 * (now & 3));
    }
}
