//! Many rays at once, one to each lane of a vector.
//!
//! Every ray in a pool takes one leap per round, and finished rays make room for new ones, so
//! cache misses overlap and no branch depends on a ray. The arithmetic is `f32`. Wherever rounding
//! could change the order of two crossings, the ray is handed to `walk` instead: the answers are
//! the same bit for bit.
//!
//! There are no closures over vectors here, since one that is not inlined loses the instructions.

use std::arch::x86_64::{_CMP_EQ_OQ, _CMP_GT_OQ, _CMP_LE_OQ};
use std::array::from_fn;

use glam::IVec3;

use super::directory::Directory;
use super::lanes::{Set, Vector, Width};
use super::pool::{CAPACITY, Column, END, FIRST, GAP, NOW, PERIOD, Pool, RATE, TAG};
use super::pool::{CELL, ID_SHIFT};
use crate::voxel::Block;
use crate::voxel::entry::Entry;
use crate::voxel::mask::offset;

/// What one round finds out.
#[derive(Default)]
pub(super) struct Round {
    /// For each ray of the pool: its brick (its leaf's place times 512, plus the brick's), its slot
    /// in that brick, and the brick's entry.
    brick: Column,
    slot: Column,
    entry: Column,
    /// How many cells past the ray's own are empty on each axis, at least: a mask to round its cell
    /// up with, and above that a number of whole bricks to add.
    room: Column,
    /// Which are occupied of the 8 x 4 x 1 cells round the ray.
    occupied: Column,
    /// For each ray that must read those from a mixed brick: its place in the pool, its leaf, and a
    /// half word's place there.
    wanted: List<3>,
    /// The tag, brick and slot of each ray that is in an occupied cell.
    hits: List<3>,
    /// The tag of each ray that came too close to an edge to be sure.
    unsure: List<1>,
}

struct List<const N: usize> {
    columns: [Column; N],
    count: usize,
}

impl<const N: usize> Default for List<N> {
    fn default() -> Self {
        Self { columns: [Column::default(); N], count: 0 }
    }
}

impl<const N: usize> List<N> {
    #[inline(always)]
    fn push<W: Width>(&mut self, width: W, chosen: W::Set, values: [W::Vector; N]) {
        let (order, count) = (width.listing(chosen), self.count.min(CAPACITY));
        for (column, lanes) in self.columns.iter_mut().zip(&values) {
            lanes.picked(order).store(&mut column.0[count..]);
        }
        self.count = count + chosen.count();
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = [usize; N]> {
        (0..self.count.min(CAPACITY)).map(|row| from_fn(|n| self.columns[n].0[row] as usize))
    }
}

/// The rays of a pool that share one vector.
#[derive(Clone, Copy)]
struct Group<W: Width> {
    width: W,
    first: usize,
    /// The lanes that hold a ray.
    used: W::Set,
}

impl<W: Width> Group<W> {
    #[inline(always)]
    fn new(width: W, first: usize, count: usize) -> Self {
        let used = width.all((count - first) as i32).exceeds(width.counting());
        Self { width, first: first.min(CAPACITY), used }
    }

    #[inline(always)]
    fn load(self, column: &Column) -> W::Vector {
        self.width.load(&column.0[self.first..])
    }

    #[inline(always)]
    fn all(self, value: i32) -> W::Vector {
        self.width.all(value)
    }

    /// Some bits of each lane, after a shift to the left, or if that is negative to the right.
    #[inline(always)]
    fn bits(self, lanes: W::Vector, shift: i32, mask: i32) -> W::Vector {
        let by = self.all(shift.abs());
        (if shift < 0 { lanes.shifted_right(by) } else { lanes.shifted_left(by) }) & self.all(mask)
    }

    #[inline(always)]
    fn is_zero(self, lanes: W::Vector) -> W::Set {
        lanes.equals(self.all(0))
    }

    /// All ones in the lanes of rays that head toward minus on an axis.
    #[inline(always)]
    fn flips(self, tag: W::Vector, axis: usize) -> W::Vector {
        self.all(0) - self.bits(tag, -(axis as i32), 1)
    }
}

impl Round {
    /// The index, cell, block and entry axis of each ray that is in an occupied cell.
    #[inline(always)]
    pub fn hits(
        &self,
        directory: &Directory,
    ) -> impl Iterator<Item = (usize, IVec3, Block, Option<usize>)> {
        self.hits.rows().map(|[tag, brick, slot]| {
            let at = directory.leaf_corner(brick >> 9) + (offset(brick & 511) << 3) + offset(slot);
            let axis = Some(tag >> 3 & 3).filter(|&axis| axis < 3);
            (
                tag >> ID_SHIFT,
                at,
                directory.leaves[brick >> 9].brick(brick & 511).block_in(slot),
                axis,
            )
        })
    }

    /// The index of each ray that must be cast alone.
    pub fn unsure(&self) -> impl Iterator<Item = usize> {
        self.unsure.rows().map(|[tag]| tag >> ID_SHIFT)
    }

    /// Moves every ray out of the empty cube that it is in, and removes those that have finished.
    ///
    /// The grid is read in short scalar loops of their own. They keep more loads in flight than
    /// gather instructions do, which are also slow on many processors.
    #[inline(always)]
    pub fn run<W: Width>(&mut self, width: W, pool: &mut Pool, directory: &Directory) {
        let (count, leaves) = (pool.count, &directory.leaves[..]);
        (pool.count, self.wanted.count, self.hits.count, self.unsure.count) = (0, 0, 0, 0);
        for first in (0..count).step_by(W::LANES) {
            self.locate(Group::new(width, first, count), pool, directory);
        }
        for (entry, &brick) in self.entry.0.iter_mut().zip(&self.brick.0[..count]) {
            *entry = leaves[brick as usize >> 9].entries[brick as usize & 511].0;
        }
        for first in (0..count).step_by(W::LANES) {
            self.read_entries(Group::new(width, first, count), pool);
        }
        for [place, leaf, half] in self.wanted.rows() {
            self.occupied.0[place % CAPACITY] =
                (leaves[leaf].words[half / 2] >> (half % 2 * 32)) as u32;
        }
        for first in (0..count).step_by(W::LANES) {
            self.leap(Group::new(width, first, count), pool, directory);
        }
        for [_, brick, _] in self.hits.rows() {
            let leaf = leaves[brick >> 9];
            leaf.prefetch(leaf.entries[brick & 511]);
        }
    }

    #[inline(always)]
    fn locate<W: Width>(&mut self, group: Group<W>, pool: &Pool, directory: &Directory) {
        let tag = group.load(&pool.columns[TAG]);
        let (mut brick, mut slot) = (group.all(0), group.all(0));
        for axis in 0..3 {
            let cell = group.load(&pool.columns[CELL + axis]) ^ group.flips(tag, axis);
            let leaf = group.bits(cell, -6, !0).shifted_left(group.all(directory.shifts[axis] + 9));
            let digit = 3 * axis as i32;
            brick = brick | leaf | group.bits(cell, digit - 3, 7 << digit);
            slot = slot | group.bits(cell, digit, 7 << digit);
        }
        brick.store(&mut self.brick.0[group.first..]);
        slot.store(&mut self.slot.0[group.first..]);
    }

    #[inline(always)]
    fn read_entries<W: Width>(&mut self, group: Group<W>, pool: &Pool) {
        let (entry, slot) = (group.load(&self.entry), group.load(&self.slot));
        let kind = entry & group.all(Entry::KIND as i32);
        let eighth = group.bits(slot, -2, 1) | group.bits(slot, -4, 2) | group.bits(slot, -6, 4);
        let bit = group.all(1 << Entry::EIGHTHS_SHIFT).shifted_left(eighth);
        let empty = group.is_zero(kind);
        let near = !(empty | group.is_zero(entry & bit));

        let octant = group.load(&pool.columns[TAG]) & group.all(7);
        let shift = octant + octant + octant + group.all(Entry::CLEARANCE_SHIFT as i32 - 3);
        let bricks = entry.shifted_right(shift) & group.all(56);
        let room = group.all(3).or_in(near, group.all(0)).or_in(empty, bricks | group.all(7));
        room.store(&mut self.room.0[group.first..]);
        group.all(0).or_in(near, group.all(!0)).store(&mut self.occupied.0[group.first..]);

        let mixed = group.used & near & !kind.equals(group.all(Entry::UNIFORM as i32));
        let half =
            group.bits(entry, 1 - Entry::PAYLOAD_SHIFT as i32, !1) + group.bits(slot, -5, !0);
        let place = group.all(group.first as i32) + group.width.counting();
        let leaf = group.bits(group.load(&self.brick), -9, !0);
        self.wanted.push(group.width, mixed, [place, leaf, half]);
    }

    /// The lanes that are in an occupied cell, and the far corner of an empty box round the others.
    #[inline(always)]
    fn look<W: Width>(&self, group: Group<W>, pool: &Pool) -> (W::Set, [W::Vector; 3]) {
        let (occupied, slot) = (group.load(&self.occupied), group.load(&self.slot));
        let own = group.all(1).shifted_left(slot & group.all(31));
        // An empty square of 2 x 2 x 1 cells.
        let square = group.all(0x303).shifted_left(slot & group.all(0b10110));
        let wider = group.all(0).or_in(group.is_zero(occupied & square), group.all(1));
        let room = group.load(&self.room);
        let (rounding, more) = (room & group.all(7), room & group.all(56));
        let mut last = [rounding | wider, rounding | wider, rounding];
        for (axis, last) in last.iter_mut().enumerate() {
            let cell = group.load(&pool.columns[CELL + axis]);
            *last = ((cell | *last) + more).least(cell | group.all(63));
        }
        (!group.is_zero(occupied & own), last)
    }

    #[inline(always)]
    fn leap<W: Width>(&mut self, group: Group<W>, pool: &mut Pool, directory: &Directory) {
        let (width, columns) = (group.width, &pool.columns);
        let (inside, last) = self.look(group, pool);
        let mut times = last;
        for (axis, time) in times.iter_mut().enumerate() {
            let passed = (last[axis] - group.load(&columns[FIRST + axis])).to_f32();
            let cells = passed.add_f32(group.load(&columns[GAP + axis]));
            *time = cells.mul_f32(group.load(&columns[PERIOD + axis]));
        }
        let [x, y, z] = times;
        let time = x.least_f32(y).least_f32(z);
        let second = x.least_f32(y).most_f32(x.most_f32(y).least_f32(z));

        // A time is off by under 4e-7 of itself. Taking only the crossings before `surely` can leave
        // a ray a cell behind but never ahead, and if that matters its next time is a close call.
        let surely = time.mul_f32(width.all_f32(1.0 - 1e-6)).add_f32(width.all_f32(-1e-8));
        let doubt = time.mul_f32(width.all_f32(2e-6)).add_f32(width.all_f32(1e-7));
        let closest = second.sub_f32(time).least_f32(time.sub_f32(group.load(&columns[NOW])));
        let sure = group.used & closest.compare_f32::<_CMP_GT_OQ>(doubt);
        let tag = group.load(&columns[TAG]);
        self.hits.push(
            width,
            sure & inside,
            [tag, group.load(&self.brick), group.load(&self.slot)],
        );
        if (group.used & !sure).count() > 0 {
            self.unsure.push(width, group.used & !sure, [tag]);
        }

        let mut going =
            sure & !inside & surely.compare_f32::<_CMP_LE_OQ>(group.load(&columns[END]));
        let (mut tag, mut cells) = (tag & group.all(!24), last);
        for (axis, cell) in cells.iter_mut().enumerate() {
            let moved = surely.mul_f32(group.load(&columns[RATE + axis]));
            let passed = moved.sub_f32(group.load(&columns[GAP + axis])).ceiling_f32();
            let reached = group.load(&columns[FIRST + axis]) + passed;
            let leaving = times[axis].compare_f32::<_CMP_EQ_OQ>(time);
            *cell = (group.load(&columns[CELL + axis]).most(reached))
                .or_in(leaving, last[axis] + group.all(1));
            tag = tag | group.all(0).or_in(leaving, group.all(8 * axis as i32));
            let forward = group.is_zero(tag & group.all(1 << axis));
            let (min, max) = (directory.cells.min[axis], directory.cells.max[axis]);
            going = going & !cell.exceeds(group.all(!min).or_in(forward, group.all(max)));
        }

        let (order, count) = (width.listing(going), pool.count.min(CAPACITY));
        for (number, column) in pool.columns.iter_mut().enumerate() {
            let lanes = match number {
                CELL..FIRST => cells[number - CELL],
                TAG => tag,
                NOW => time,
                _ => group.load(column),
            };
            lanes.picked(order).store(&mut column.0[count..]);
        }
        pool.count = count + going.count();
    }
}
