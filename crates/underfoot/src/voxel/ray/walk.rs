//! The cells along one ray: Amanatides and Woo's steps inside occupied bricks, and leaps between.

use std::hint::select_unpredictable as select;
use std::sync::Arc;

use glam::{DVec3, IVec3};

use super::line::Line;
use crate::voxel::Block;
use crate::voxel::brick::Brick;
use crate::voxel::cell_box::CellBox;
use crate::voxel::entry::Entry;
use crate::voxel::leaf::{EMPTY, LEAF_SHIFT, Leaf};
use crate::voxel::mask::{offset, slot};
use crate::voxel::tree::{BIAS, Branch, Children};

/// One cell of distance, in the units that [`time`] takes.
const CELL: f64 = (1u64 << 28) as f64;
/// Later than any ray can stay in a grid.
const NEVER: f64 = (15u64 << 48) as f64;
/// Adding this leaves a smaller number, rounded, in the low bits. That is faster than `as`.
const ROUNDER: f64 = (1u64 << 52) as f64;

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
fn rounded(number: f64) -> u64 {
    (number + ROUNDER).to_bits() - ROUNDER.to_bits()
}

#[inline(always)]
fn floor(number: f64) -> i32 {
    let nearest = (number + 1.5 * ROUNDER).to_bits() as i32;
    nearest - i32::from(f64::from(nearest) > number)
}

/// A distance of zero or more as a time. NaN, which comes of no motion, is never.
#[inline(always)]
fn time(distance: f64) -> u64 {
    rounded(if distance < NEVER { distance } else { NEVER }) << 2
}

impl Progress {
    #[inline(always)]
    fn new(axis: usize, line: &Line, start: f64, cell: i32, per_length: f64) -> Self {
        let along = line.along[axis];
        let flip = -i32::from(along < 0.0);
        let gap = (f64::from(cell + 1 + flip) - start).abs();
        let period = line.length * CELL / along.abs();
        Self {
            cell: (cell + BIAS) ^ flip,
            flip,
            next: time(gap * period) | axis as u64,
            period: time(period),
            rate: rounded(along.abs() * per_length).saturating_sub(1),
        }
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

    /// How far ahead of this cell the first and the last of a box's are.
    #[inline(always)]
    fn cells_to(self, bounds: CellBox, axis: usize) -> [i32; 2] {
        let (min, max, forward) = (bounds.min[axis], bounds.max[axis], self.flip == 0);
        [select(forward, min, max), select(forward, max, min)]
            .map(|cell| ((cell + BIAS) ^ self.flip) - self.cell)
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

/// When a walk has come as far as a box on every axis, unless it is in it already.
#[inline(always)]
fn arrival(axes: &[Progress; 3], bounds: CellBox) -> Option<u64> {
    let on = |axis: usize| match axes[axis].cells_to(bounds, axis) {
        [_, last] if last < 0 => Some(u64::MAX),
        [first, _] if first > 0 => Some(axes[axis].after_many(first - 1)),
        _ => None,
    };
    on(0).max(on(1)).max(on(2))
}

/// Finds bricks, and remembers the lowest branch, which a ray seldom leaves.
struct Finder<'a> {
    root: &'a Branch,
    leaves: &'a [Option<Arc<Leaf>>; 512],
    /// A biased cell in that branch.
    near: IVec3,
}

impl<'a> Finder<'a> {
    #[inline(always)]
    fn new(root: &'a Branch) -> Self {
        static NONE: [Option<Arc<Leaf>>; 512] = [const { None }; 512];
        Self { root, leaves: &NONE, near: IVec3::MIN }
    }

    /// The leaf and entry of a biased cell's brick, or the shift of an empty cube around it.
    #[inline(always)]
    fn find(&mut self, biased: IVec3) -> Result<(&'a Leaf, Entry), i32> {
        let moved = biased ^ self.near;
        if (moved.x | moved.y | moved.z) >> (LEAF_SHIFT + 3) != 0 {
            let mut branch = self.root;
            self.leaves = loop {
                match &branch.children {
                    Children::Leaves(leaves) => break leaves,
                    Children::Branches(all) => {
                        branch =
                            all[slot(biased >> branch.shift)].as_deref().ok_or(branch.shift)?;
                    }
                }
            };
            self.near = biased;
        }
        let leaf = self.leaves[slot(biased >> LEAF_SHIFT)].as_deref();
        let leaf = select(leaf.is_some(), leaf, Some(&EMPTY)).unwrap_or(&EMPTY);
        let entry = leaf.entries[slot(biased >> 3)];
        leaf.prefetch(entry);
        Ok((leaf, entry))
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
    let origin = (line.from, 0.0);
    if inside.all() {
        return first_from::<true, T>(root, line, origin, meet);
    }
    let start = if line.starts_near(bounds) { origin } else { line.entry(bounds, |_| 0.0)? };
    first_from::<false, T>(root, line, start, meet)
}

/// [`first`] from a point of the line, to which it has come some cells. Compiled apart for a start
/// inside the bounds, since most are, and what the others need slows them.
#[inline(always)]
fn first_from<const INSIDE: bool, T>(
    root: &Branch,
    line: &Line,
    (start, come): (DVec3, f64),
    meet: impl Fn(IVec3, Block, Option<usize>) -> Option<T>,
) -> Option<T> {
    let bounds = root.bounds;
    let cell = IVec3::from_array(start.to_array().map(floor));
    // The first brick reaches the cache while the rest is worked out.
    let mut finder = Finder::new(root);
    let mut here = if INSIDE { finder.find(cell + BIAS) } else { Err(0) };
    let per_length = (1u64 << 62) as f64 / CELL * (1.0 - 1e-8) / line.length;
    let progress = |axis: usize| Progress::new(axis, line, start[axis], cell[axis], per_length);
    let mut axes = [progress(0), progress(1), progress(2)];
    let octant = (axes[0].flip & 1 | axes[1].flip & 2 | axes[2].flip & 4) as u32;
    let leaving = |axis: usize| axes[axis].after_many(axes[axis].cells_to(bounds, axis)[1]);
    let end =
        (time((line.reach() - come) * CELL) + 4).min(leaving(0)).min(leaving(1)).min(leaving(2));

    // The start is the one time whose low bits name no axis.
    let mut now = 3;
    if !INSIDE {
        if let Some(arrival) = arrival(&axes, bounds) {
            (arrival < end).then_some(())?;
            axes.iter_mut().for_each(|axis| axis.leap(arrival));
            now = arrival;
        }
        here = finder.find(biased(&axes));
    }
    loop {
        let before = axes;
        let out = match here {
            Err(shift) => earliest(&axes, |axis| axis.after_many(!axis.cell & ((1 << shift) - 1))),
            Ok((_, entry)) => {
                let more = select(entry.is_empty(), 8 * entry.clearance(octant), 0);
                earliest(&axes, |axis| axis.after(((!axis.cell & 7) + more).min(!axis.cell & 63)))
            }
        };
        // Looking at the next brick before scanning this one lets their cache misses overlap.
        let scanned = here;
        if out < end {
            axes[0].leap(out);
            axes[1].leap(out);
            axes[2].leap(out);
            here = finder.find(biased(&axes));
        }
        if let Ok((leaf, entry)) = scanned
            && !entry.is_empty()
            && let Some(found) = scan(leaf.brick_of(entry), &before, now..out.min(end), &meet)
        {
            return Some(found);
        }
        if out >= end {
            return None;
        }
        now = out;
    }
}

#[inline(always)]
fn biased(axes: &[Progress; 3]) -> IVec3 {
    IVec3::from_array(axes.map(|axis| axis.cell ^ axis.flip))
}

/// Steps through one brick, cell by cell.
#[inline(always)]
fn scan<T>(
    brick: Brick,
    axes @ [x, y, z]: &[Progress; 3],
    times: std::ops::Range<u64>,
    meet: &impl Fn(IVec3, Block, Option<usize>) -> Option<T>,
) -> Option<T> {
    let (occupied, biased) = (brick.occupied_words(), biased(axes));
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
