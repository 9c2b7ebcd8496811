//! The rays of a batch that are under way, one array for each of their numbers.

use super::directory::Directory;
use super::line::Line;
use crate::Ray;
use crate::voxel::VoxelGrid;

/// How many rays join at once, which is also the most lanes that a vector has.
pub(super) const LANES: usize = 16;
pub(super) const CAPACITY: usize = 256;

// The columns. The first five have one for each axis, and all from `GAP` on hold floats.
/// The cell, from the directory's corner, with its bits inverted if the ray heads toward minus.
pub(super) const CELL: usize = 0;
/// The cell that the ray started in, counted the same way.
pub(super) const FIRST: usize = 3;
/// The octant of its direction in three bits, the axis that it last crossed in two, its index.
pub(super) const TAG: usize = 6;
/// How far ahead the end of its first cell lay at time zero.
pub(super) const GAP: usize = 7;
/// How long a cell takes, in cells of distance.
pub(super) const PERIOD: usize = 10;
/// One over the period.
pub(super) const RATE: usize = 13;
/// When it entered its cell.
pub(super) const NOW: usize = 16;
/// When it ends.
pub(super) const END: usize = 17;

pub(super) const ID_SHIFT: u32 = 5;
/// The most rays whose indices fit in tags.
pub(super) const MAX_RAYS: usize = 1 << (32 - ID_SHIFT);

/// A number for each ray, and room to store a whole vector after the last.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Column(pub [u32; CAPACITY + LANES]);

impl Default for Column {
    fn default() -> Self {
        Self([0; _])
    }
}

#[derive(Default)]
pub(super) struct Pool {
    pub columns: [Column; END + 1],
    pub count: usize,
}

type Lanes<T> = [T; LANES];

/// Up to sixteen rays, counted in cells. Loops over their lanes compile to vector instructions.
#[derive(Default)]
struct Group {
    start: [Lanes<f64>; 3],
    along: [Lanes<f64>; 3],
    reach: Lanes<f64>,
    /// The time at its start. Doubt grows with time, and so comes to cover a walk's [`drift`].
    lead: Lanes<f64>,
    /// Whether it comes into the grid's bounds too close to an edge to be sure of its first cell.
    unsure: Lanes<bool>,
}

/// More than rounding can part two crossings of a walk by, when it has come some cells.
fn drift(come: f64) -> f64 {
    1e-8 * (come + 10.0)
}

impl Group {
    /// Moves each ray's start into the grid's bounds. One that misses them gets a negative reach.
    #[inline(always)]
    fn new(grid: &VoxelGrid, directory: &Directory, rays: &[Ray]) -> Self {
        let mut given = [[1.0; LANES]; 7];
        for (lane, ray) in rays.iter().enumerate().take(LANES) {
            for axis in 0..3 {
                given[axis][lane] = ray.origin().to_array()[axis];
                given[3 + axis][lane] = ray.direction().to_array()[axis];
            }
            given[6][lane] = ray.max_distance();
        }
        let (size, bounds) = (f64::from(grid.block_size()), grid.tree.bounds());
        let (mut group, mut outside) = (Self::default(), [0u64; LANES]);
        for axis in 0..3 {
            let origin = f64::from(grid.origin().to_array()[axis]);
            let (min, max) = (f64::from(bounds.min[axis]), f64::from(bounds.max[axis] + 1));
            for (lane, &given_start) in given[axis].iter().enumerate() {
                let start = (f64::from(given_start) - origin) / size;
                group.start[axis][lane] = start;
                group.along[axis][lane] = given[3 + axis][lane].into();
                outside[lane] |= u64::from((start < min) | (start >= max));
            }
        }
        let scale = (1.0 + 2e-6) / size;
        group.reach = given[6].map(|distance| f64::from(distance) * scale + 2e-6);
        if outside.iter().fold(0, |any, lane| any | lane) != 0 {
            for (lane, &ray) in rays.iter().enumerate().filter(|&(lane, _)| outside[lane] != 0) {
                let line = Line::new(grid, ray);
                let entry = line.entry(bounds, drift);
                let (start, come) = entry.unwrap_or((directory.corner.as_dvec3(), 0.0));
                (0..3).for_each(|axis| group.start[axis][lane] = start[axis]);
                group.reach[lane] = if entry.is_some() { group.reach[lane] - come } else { -1.0 };
                group.lead[lane] = if line.starts_near(bounds) { come / 16.0 } else { 0.0 };
                group.unsure[lane] = entry.is_some() && line.passes_an_edge(start, drift(come));
            }
        }
        group
    }
}

/// A whole number below 2^31 in size as an integer. Unlike `as`, it compiles to vector code.
#[inline(always)]
fn whole(number: f64) -> u32 {
    (number + (3u64 << 51) as f64).to_bits() as u32
}

impl Pool {
    /// Adds up to sixteen rays, whose indices count from `first_index`.
    #[inline(always)]
    pub fn add(
        &mut self,
        grid: &VoxelGrid,
        directory: &Directory,
        rays: &[Ray],
        first_index: usize,
    ) {
        let Group { start, along, reach, lead, unsure } = Group::new(grid, directory, rays);
        let mut new = [[0; LANES]; END + 1];
        let mut per_length = [0.0; LANES];
        for lane in 0..LANES {
            let [x, y, z] = [along[0][lane], along[1][lane], along[2][lane]];
            per_length[lane] = 1.0 / (x * x + y * y + z * z).sqrt();
            new[TAG][lane] = ((first_index + lane) as u32) << ID_SHIFT | 24;
            new[NOW][lane] = if unsure[lane] { f32::MAX } else { -1.0 }.to_bits();
            new[END][lane] = ((reach[lane] + lead[lane]) as f32).to_bits();
        }
        for axis in 0..3 {
            let (last, corner) = (f64::from(grid.tree.bounds().max[axis]), directory.corner[axis]);
            for lane in 0..LANES {
                let (start, along) = (start[axis][lane], along[axis][lane]);
                let floor = if start < last { start.floor() } else { last };
                let flip = if along < 0.0 { !0 } else { 0 };
                let cell = whole(floor).wrapping_sub(corner as u32) ^ flip;
                let gap = if along < 0.0 { start - floor } else { floor + 1.0 - start };
                let rate = along.abs() * per_length[lane];
                let (gap, rate) = (gap + lead[lane] * rate, rate as f32);
                (new[CELL + axis][lane], new[FIRST + axis][lane]) = (cell, cell);
                new[TAG][lane] |= flip & 1 << axis;
                new[GAP + axis][lane] = if along == 0.0 { 1.0 } else { gap as f32 }.to_bits();
                new[RATE + axis][lane] = rate.to_bits();
                new[PERIOD + axis][lane] =
                    (1.0 / if rate > 1e-25 { rate } else { 1e-25 }).to_bits();
                if (rate <= 1e-25) & (along != 0.0) {
                    // Its period is wrong. A late start makes it unsure at its first leap.
                    new[NOW][lane] = f32::MAX.to_bits();
                }
            }
        }
        for (column, lanes) in self.columns.iter_mut().zip(new) {
            column.0[self.count..self.count + LANES].copy_from_slice(&lanes);
        }
        let added = self.count..self.count + rays.len();
        self.count = added.end;
        if reach.iter().fold(false, |any, &reach| any | (reach < 0.0)) {
            for (place, _) in added.zip(reach).rev().filter(|&(_, reach)| reach < 0.0) {
                self.count -= 1;
                self.columns.iter_mut().for_each(|column| column.0[place] = column.0[self.count]);
            }
        }
    }
}
