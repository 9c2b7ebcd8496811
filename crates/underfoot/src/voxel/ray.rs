//! Rays against blocks.

use glam::{DVec3, IVec3};

use super::cell_box::{cell_of, coords};
use super::mask::slot;
use super::tree::{BIAS, Branch, Children};
use super::{Block, BlockType, Face, VoxelGrid};
use crate::{Cell, Ray, Vec3};

/// Where a ray meets a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VoxelHit {
    cell: Cell,
    point: Vec3,
    distance: f32,
    block: Block,
    face: Option<Face>,
}

impl VoxelHit {
    /// The cell that was hit.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The block in that cell.
    pub fn block(&self) -> Block {
        self.block
    }

    /// How far along the ray the hit is, in world units.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// Where the hit is, in world units.
    pub fn point(&self) -> Vec3 {
        self.point
    }

    /// The face that was hit, unless the ray starts inside the block.
    pub fn face(&self) -> Option<Face> {
        self.face
    }

    /// The normal of that face, or zero if the ray starts inside the block.
    pub fn normal(&self) -> Vec3 {
        self.face.map_or(Vec3::ZERO, Face::normal)
    }

    /// The cell across that face, where a player would build, unless the ray starts inside the block.
    pub fn before(&self) -> Option<Cell> {
        self.face.map(|face| cell_of(coords(self.cell) + face.step()))
    }
}

/// The block at `at`, or else the shift of the side of an empty cube around it.
fn probe(mut branch: &Branch, at: IVec3) -> Result<Block, i32> {
    let leaf = loop {
        let place = branch.place_of(at);
        match &branch.children {
            Children::Leaves(leaves) => break leaves[place].as_deref().ok_or(branch.shift)?,
            Children::Branches(all) => branch = all[place].as_deref().ok_or(branch.shift)?,
        }
    };
    let brick = leaf.brick(slot(at >> 3));
    Some(brick.get(slot(at))).filter(|b| !b.is_empty()).ok_or(if brick.is_empty() { 3 } else { 0 })
}

/// When a ray enters and leaves a box, and the axis that it enters on.
fn cross(from: DVec3, along: DVec3, min: DVec3, max: DVec3) -> Option<(f64, f64, usize)> {
    let (mut enter, mut leave, mut entry_axis) = (f64::NEG_INFINITY, f64::INFINITY, 0);
    for axis in 0..3 {
        if along[axis] == 0.0 {
            (min[axis]..max[axis]).contains(&from[axis]).then_some(())?;
            continue;
        }
        let [a, b] = [min, max].map(|side| (side[axis] - from[axis]) / along[axis]);
        if a.min(b) > enter {
            (enter, entry_axis) = (a.min(b), axis);
        }
        leave = leave.min(a.max(b));
    }
    Some((enter, leave, entry_axis))
}

impl VoxelGrid {
    /// The first block that `accept` takes along a ray that has been checked.
    pub(crate) fn cast(&self, ray: Ray, accept: impl Fn(&BlockType) -> bool) -> Option<VoxelHit> {
        let root = self.tree.root.as_deref()?;
        let size = f64::from(self.block_size());
        let (from, along) =
            (self.in_cells(ray.origin().wide()), ray.direction().wide().normalize());
        let bounds = root.bounds;
        let (enter, leave, _) =
            cross(from, along, bounds.min.as_dvec3(), bounds.max.as_dvec3() + 1.0)?;
        let reach = leave.min(f64::from(ray.max_distance()) / size);
        let mut t = enter.max(0.0);
        let mut at = (from + along * t).floor().as_ivec3().clamp(bounds.min, bounds.max);
        while t <= reach && bounds.contains(at) {
            let found = probe(root, at);
            if let Some(block) = found.ok().filter(|&block| accept(&self.palette[block])) {
                let height = f64::from(self.palette[block].height());
                let min = at.as_dvec3();
                if let Some((enter, leave, axis)) =
                    cross(from, along, min, min + DVec3::new(1.0, height, 1.0))
                    && leave > 0.0
                    && (height == 1.0 || enter <= leave.min(reach))
                {
                    let t = enter.max(0.0);
                    return Some(VoxelHit {
                        cell: cell_of(at),
                        point: Vec3::narrow(self.in_world(from + along * t)),
                        distance: (t * size) as f32,
                        block,
                        face: (enter >= 0.0).then(|| Face::on(axis, along[axis] < 0.0)),
                    });
                }
            }
            let side = 1 << found.err().unwrap_or(0);
            let low = ((at + BIAS) & -side) - BIAS;
            let forward = along.cmpgt(DVec3::ZERO);
            let walls = IVec3::select(forward, low + side, low).as_dvec3();
            let times = DVec3::select(along.cmpeq(DVec3::ZERO), DVec3::MAX, (walls - from) / along);
            let axis = times.min_position();
            t = times[axis];
            let next = (from + along * t).floor().as_ivec3().clamp(low, low + (side - 1));
            at = IVec3::select(forward, next.max(at), next.min(at));
            at[axis] = if along[axis] > 0.0 { low[axis] + side } else { low[axis] - 1 };
        }
        None
    }
}
