//! A ray counted in cells, and where exactly it meets a block.

use glam::{DVec3, IVec3};

use super::VoxelHit;
use crate::voxel::cell_box::{CellBox, cell_of};
use crate::voxel::{Block, Face, VoxelGrid};
use crate::{Ray, Vec3};

/// From within this many cells of the blocks, a walk counts from the ray's own origin. Which way it
/// goes round an edge then does not depend on what other blocks the grid has.
const RUN_UP: f64 = 65_536.0;

pub(super) struct Line {
    ray: Ray,
    /// The origin, in cells.
    pub from: DVec3,
    /// The direction as given. A time is a multiple of it, in cells.
    pub along: DVec3,
    pub length: f64,
    pub block_size: f64,
}

/// When a line is in a box, and the axis that it enters on.
struct Crossing {
    enter: f64,
    leave: f64,
    axis: usize,
}

impl Line {
    #[inline(always)]
    pub fn new(grid: &VoxelGrid, ray: Ray) -> Self {
        let (from, along) = (grid.in_cells(ray.origin().wide()), ray.direction().wide());
        Self { ray, from, along, length: along.length(), block_size: grid.block_size().into() }
    }

    /// How many cells long it is, with room for the rounding of a hit's distance.
    #[inline(always)]
    pub fn reach(&self) -> f64 {
        f64::from(self.ray.max_distance()) / self.block_size * (1.0 + 1e-6) + 1e-6
    }

    /// Whether a walk through `cells` sets out from the origin, and not from its [entry](Self::entry).
    #[inline(always)]
    pub fn starts_near(&self, cells: CellBox) -> bool {
        (cells.min.as_dvec3() - self.from).max(self.from - cells.max.as_dvec3()).max_element()
            <= RUN_UP
    }

    /// Where the line enters `cells` from outside, and how many cells it has come by then. It counts
    /// if it is late by no more than the `leeway` for that distance.
    pub fn entry(&self, cells: CellBox, leeway: impl Fn(f64) -> f64) -> Option<(DVec3, f64)> {
        let (min, max) = (cells.min.as_dvec3(), cells.max.as_dvec3() + 1.0);
        let Crossing { enter, leave, axis } = self.cross(min, max)?;
        let come = enter * self.length;
        let meets = (enter - leave) * self.length <= leeway(come);
        (0.0 <= enter && meets && come <= self.reach()).then(|| {
            let mut point = (self.from + self.along * enter).clamp(min, max);
            point[axis] = if self.along[axis] > 0.0 { min[axis] } else { max[axis] };
            (point, come)
        })
    }

    /// Whether the line crosses walls on two axes within `distance` cells of a point on it.
    #[cfg(target_arch = "x86_64")]
    pub fn passes_an_edge(&self, point: DVec3, distance: f64) -> bool {
        let apart = (point - point.round()).abs() * self.length;
        apart.cmplt(self.along.abs() * distance).bitmask().count_ones() > 1
    }

    fn cross(&self, min: DVec3, max: DVec3) -> Option<Crossing> {
        let mut crossing = Crossing { enter: f64::NEG_INFINITY, leave: f64::INFINITY, axis: 0 };
        for axis in 0..3 {
            if self.along[axis] == 0.0 {
                (min[axis]..max[axis]).contains(&self.from[axis]).then_some(())?;
                continue;
            }
            let [a, b] = [min, max].map(|side| (side[axis] - self.from[axis]) / self.along[axis]);
            if a.min(b) > crossing.enter {
                (crossing.enter, crossing.axis) = (a.min(b), axis);
            }
            crossing.leave = crossing.leave.min(a.max(b));
        }
        Some(crossing)
    }

    /// The hit on a block in a cell that the line entered along `axis`, or started its walk in.
    #[inline(always)]
    pub fn hit(
        &self,
        at: IVec3,
        block: Block,
        height: f32,
        axis: Option<usize>,
    ) -> Option<VoxelHit> {
        if let Some(axis) = axis.filter(|_| height == 1.0) {
            let backward = self.along[axis] < 0.0;
            let wall = f64::from(at[axis] + i32::from(backward));
            let time = (wall - self.from[axis]) / self.along[axis];
            if time > 0.0 {
                return self.hit_at(time, at, block, Some(Face::on(axis, backward)));
            }
        }
        self.unusual_hit(at, block, height)
    }

    /// A hit on a slab, or on a block that the line starts in or on.
    #[inline(never)]
    fn unusual_hit(&self, at: IVec3, block: Block, height: f32) -> Option<VoxelHit> {
        let min = at.as_dvec3();
        let Crossing { enter, leave, axis } =
            self.cross(min, min + DVec3::new(1.0, height.into(), 1.0))?;
        if leave <= 0.0 || (height < 1.0 && enter > leave) {
            return None;
        }
        let face = (enter >= 0.0).then(|| Face::on(axis, self.along[axis] < 0.0));
        self.hit_at(if enter > 0.0 { enter } else { 0.0 }, at, block, face)
    }

    #[inline(always)]
    fn hit_at(&self, time: f64, at: IVec3, block: Block, face: Option<Face>) -> Option<VoxelHit> {
        let time = time * self.block_size;
        let distance = (time * self.length) as f32;
        let point = Vec3::narrow(self.ray.origin().wide() + self.along * time);
        let hit = VoxelHit { cell: cell_of(at), point, distance, block, face };
        (distance <= self.ray.max_distance()).then_some(hit)
    }
}
