//! Moving a box until it meets a block.

use glam::{DVec3, IVec3};

use super::cell_box::{CellBox, cell_of};
use super::mask::{Mask, offset};
use super::tree::{Branch, Children};
use super::{Block, Face, VoxelGrid};
use crate::error::{Result, ensure};
use crate::{Aabb, Cell, Vec3};

/// Where a moving box is stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SweepHit {
    fraction: f32,
    cell: Cell,
    block: Block,
    face: Option<Face>,
}

impl SweepHit {
    /// How much of the motion is free, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The cell that stops the box.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The block in that cell.
    pub fn block(&self) -> Block {
        self.block
    }

    /// The face that the box meets, unless it starts inside the block.
    pub fn face(&self) -> Option<Face> {
        self.face
    }

    /// The normal of that face, or zero if the box starts inside the block.
    pub fn normal(&self) -> Vec3 {
        self.face.map_or(Vec3::ZERO, Face::normal)
    }
}

/// When the box meets a block, and on which face.
#[derive(Clone, Copy)]
struct Contact {
    /// When it would be deeper in than the skin, which orders contacts.
    deep: f64,
    /// When it touches.
    touch: f64,
    face: Option<Face>,
}

/// A moving box, counted in cells.
struct Sweep<'a> {
    grid: &'a VoxelGrid,
    min: DVec3,
    max: DVec3,
    motion: DVec3,
    /// How far the box may overlap a block, on each axis.
    skin: DVec3,
    first: Option<(Contact, IVec3, Block)>,
}

impl Sweep<'_> {
    fn limit(&self) -> f64 {
        self.first.map_or(1.0, |(contact, ..)| contact.deep.max(0.0))
    }

    /// When the box starts and stops overlapping `low..high` by more than the skin, on each axis.
    fn overlap(&self, low: DVec3, high: DVec3) -> Option<(DVec3, DVec3)> {
        let (ahead, behind) = (low + self.skin - self.max, high - self.skin - self.min);
        let still = self.motion.cmpeq(DVec3::ZERO);
        if (still & (ahead.cmpge(DVec3::ZERO) | behind.cmple(DVec3::ZERO))).any() {
            return None;
        }
        let forward = self.motion.cmpgt(DVec3::ZERO);
        let start = DVec3::select(forward, ahead, behind) / self.motion;
        let end = DVec3::select(forward, behind, ahead) / self.motion;
        let start = DVec3::select(still, DVec3::NEG_INFINITY, start);
        let end = DVec3::select(still, DVec3::INFINITY, end);
        let (first, last) = (start.max_element(), end.min_element());
        (first < last && last > 0.0 && first <= self.limit()).then_some((start, end))
    }

    /// The cells that the box passes through while it overlaps `cells`, until the first contact.
    fn passing(&self, cells: CellBox) -> CellBox {
        // The extra cell keeps blocks thinner than the skin from slipping past this test.
        let Some((start, end)) =
            self.overlap(cells.min.as_dvec3() - 1.0, cells.max.as_dvec3() + 2.0)
        else {
            return CellBox::NOTHING;
        };
        let times = [start.max_element().max(0.0), end.min_element().min(self.limit())];
        let [a, b] = times.map(|time| self.motion * time);
        let (min, max) = ((self.min + a.min(b)).floor(), (self.max + a.max(b)).floor());
        CellBox { min: min.as_ivec3(), max: max.as_ivec3() }.within(cells)
    }

    fn meet(&mut self, at: IVec3, block: Block) {
        let entry = &self.grid.palette[block];
        let (low, size) = (at.as_dvec3(), DVec3::new(1.0, entry.height().into(), 1.0));
        let Some((start, _)) =
            self.overlap(low, low + size).filter(|_| entry.traits().stops_bodies())
        else {
            return;
        };
        let (axis, deep) = (start.max_position(), start.max_element());
        let gap = if self.motion[axis] > 0.0 { low - self.max } else { low + size - self.min };
        let contact = if deep < 0.0 {
            Contact { deep: -1.0, touch: 0.0, face: None }
        } else {
            let face = Some(Face::on(axis, self.motion[axis] < 0.0));
            Contact { deep, touch: (gap[axis] / self.motion[axis]).max(0.0), face }
        };
        // On a tie the lowest cell wins, whatever the order of the search.
        let rank = |contact: Contact, at: IVec3| (contact.deep, cell_of(at));
        if self.first.is_none_or(|(best, cell, _)| rank(contact, at) < rank(best, cell)) {
            self.first = Some((contact, at, block));
        }
    }

    /// The places, nearest first, of the children of a node that the box may meet.
    fn children(
        &self,
        present: Mask,
        corner: IVec3,
        shift: i32,
    ) -> impl Iterator<Item = usize> + use<> {
        let near = self.passing(CellBox::cube(corner, 8 << shift));
        let reversed = self.motion.cmplt(DVec3::ZERO);
        let flip = super::mask::slot(IVec3::select(reversed, IVec3::splat(7), IVec3::ZERO));
        let wanted = present & Mask::of_children(near, corner, shift);
        (0..8).flat_map(move |z| {
            let z = z ^ flip >> 6;
            let mut word = wanted.0[z];
            word = if reversed.y { word.swap_bytes() } else { word };
            word = if reversed.x { word.reverse_bits().swap_bytes() } else { word };
            super::mask::bits(word).map(move |bit| z * 64 + (bit ^ flip & 63))
        })
    }

    fn search(&mut self, branch: &Branch) {
        for place in self.children(branch.present, branch.corner, branch.shift) {
            match &branch.children {
                Children::Branches(all) => all[place].iter().for_each(|child| self.search(child)),
                Children::Leaves(all) => {
                    let Some(leaf) = &all[place] else { continue };
                    let corner = branch.child_corner(place);
                    for place in self.children(leaf.bricks, corner, 3) {
                        let (brick, corner) = (leaf.brick(place), corner + (offset(place) << 3));
                        for slot in self.children(brick.occupied(), corner, 0) {
                            self.meet(corner + offset(slot), brick.get(slot));
                        }
                    }
                }
            }
        }
    }
}

impl VoxelGrid {
    /// Moves a box by `motion`, in world units, and reports the first block that stops bodies in
    /// its way. Slabs count at their height.
    ///
    /// The box stops in the plane of the face that it meets. It may overlap a block by 1/256 of a cell, or by the
    /// rounding of its coordinates if that is more, so one that rests on the ground or against a
    /// wall slides along it freely. A box that starts deeper in is stopped at once, with no face.
    /// A box with no thickness is stopped by what it only touches.
    ///
    /// # Errors
    /// The box is inside out, or it or the motion is not finite or reaches past 1e8 cells.
    pub fn sweep_box(&self, moving: Aabb, motion: impl Into<Vec3>) -> Result<Option<SweepHit>> {
        let Aabb { min, max } = moving.checked("the swept box")?;
        let (size, given) = (f64::from(self.block_size()), motion.into());
        let motion = given.finite("the motion")?.wide() / size;
        let rounding = min.wide().abs().max(max.wide().abs()) * f64::from(f32::EPSILON) / size;
        let (min, max) = (self.in_cells(min.wide()), self.in_cells(max.wide()));
        ensure!(
            min.abs().max(max.abs()).max(motion.abs()).max_element() <= 1e8,
            TooLarge,
            "the box from {} to {}, moving by {given}, reaches more than 1e8 cells",
            moving.min,
            moving.max
        );
        let skin = rounding.clamp(DVec3::splat(1.0 / 256.0), DVec3::splat(0.25));
        // A box thinner than its skin would fit in the seam between two blocks.
        let thin = (max - min).cmplt(skin * 3.0);
        let skin = DVec3::select(thin, (max - min) / 3.0 - 1e-7, skin);
        let mut sweep = Sweep { grid: self, min, max, motion, skin, first: None };
        self.tree.root.iter().for_each(|root| sweep.search(root));
        Ok(sweep.first.map(|(Contact { touch, face, .. }, at, block)| SweepHit {
            fraction: touch as f32,
            cell: cell_of(at),
            block,
            face,
        }))
    }
}
