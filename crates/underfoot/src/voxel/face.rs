//! The six faces of a cell, and the rules for which of them are drawn.

use glam::IVec3;

use super::brick::Brick;
use super::mask::Mask;
use super::palette::Palette;
use super::{Block, VoxelGrid};
use crate::Vec3;

/// A side of a cell, named by the direction that it looks in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Face {
    /// Toward +X.
    PosX,
    /// Toward -X.
    NegX,
    /// The top.
    PosY,
    /// The bottom.
    NegY,
    /// Toward +Z.
    PosZ,
    /// Toward -Z.
    NegZ,
}

impl Face {
    /// All six, in the order of their numbers.
    pub const ALL: [Self; 6] =
        [Self::PosX, Self::NegX, Self::PosY, Self::NegY, Self::PosZ, Self::NegZ];

    /// The unit vector that points out of the cell.
    #[inline]
    pub fn normal(self) -> Vec3 {
        self.step().as_vec3().to_array().into()
    }

    #[inline]
    pub(super) fn on(axis: usize, positive: bool) -> Self {
        Self::ALL[2 * axis + usize::from(!positive)]
    }

    #[inline]
    pub(super) fn axis(self) -> usize {
        self as usize / 2
    }

    #[inline]
    pub(super) fn is_positive(self) -> bool {
        self as usize & 1 == 0
    }

    #[inline]
    pub(super) fn step(self) -> IVec3 {
        [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z][self as usize]
    }

    /// The axes along a quad's width and height.
    #[inline]
    pub(super) fn tangents(self) -> [usize; 2] {
        [[2, 1], [0, 2], [0, 1]][self.axis()]
    }

    /// For each cell of a brick, the bit of the cell across this face; `next` is the brick there.
    #[inline(always)]
    pub(super) fn across(self, own: Mask, next: Mask) -> Mask {
        match self {
            Self::PosX => own.slid(next, 0, 1),
            Self::NegX => next.slid(own, 0, 7),
            Self::PosY => own.slid(next, 1, 1),
            Self::NegY => next.slid(own, 1, 7),
            Self::PosZ => own.slid(next, 2, 1),
            Self::NegZ => next.slid(own, 2, 7),
        }
    }
}

impl Palette {
    /// The fractions of a cell's height between which a face of `block` shows, if it does, when
    /// `beyond` is across it.
    pub(super) fn showing(&self, block: Block, face: Face, beyond: Block) -> Option<[f32; 2]> {
        let height = self[block].height();
        let cover = self.get(beyond).filter(|other| beyond == block || !other.is_transparent());
        let covered = cover.map_or(0.0, |other| other.height());
        match face {
            Face::PosY => (height < 1.0 || cover.is_none()).then_some([height, height]),
            Face::NegY => (covered < 1.0).then_some([0.0, 0.0]),
            _ => (covered < height).then_some([covered, height]),
        }
    }

    /// The opaque cubes of a brick.
    #[inline]
    pub(super) fn plain_cells(&self, brick: Brick) -> Mask {
        if self.is_plain() {
            return brick.occupied();
        }
        brick.occupied() & !brick.cells_where(|block| !self[block].is_plain())
    }

    /// The cells of the brick `own` whose `face` shows, when the brick `next` is across it.
    pub(super) fn exposed(&self, own: Brick, face: Face, next: Brick) -> Mask {
        let mut hidden = face.across(self.plain_cells(own), self.plain_cells(next));
        if self.is_plain() {
            return own.occupied() & !hidden;
        }
        let unusual = |block: Block| !self[block].is_plain();
        if face == Face::PosY && self.has_slabs() {
            hidden &= !own.cells_where(|block| self[block].height() < 1.0);
        }
        let mut hide_behind = |beyond: Block, cells: Mask| {
            if cells.any() {
                let hides = |block| self.showing(block, face, beyond).is_none();
                hidden |= cells & own.cells_where(hides);
            }
        };
        own.for_blocks(unusual, |block, cells| hide_behind(block, face.across(cells, Mask::NONE)));
        next.for_blocks(unusual, |block, cells| hide_behind(block, face.across(Mask::NONE, cells)));
        own.occupied() & !hidden
    }
}

/// How many opaque cubes (0 to 3) shade each corner of a face, in two bits each: low width and low
/// height first, then high width, then both, then high height. `shades` tells of the cells in
/// front of the face, by their offsets along its tangents.
#[inline(always)]
pub(super) fn corner_shades(shades: impl Fn(i32, i32) -> bool) -> u8 {
    let corner = |u: i32, v: i32| match (shades(u, 0), shades(0, v)) {
        (true, true) => 3,
        (a, b) => u8::from(a) + u8::from(b) + u8::from(shades(u, v)),
    };
    corner(-1, -1) | corner(1, -1) << 2 | corner(1, 1) << 4 | corner(-1, 1) << 6
}

/// The cell in front of a face of a block of this height: a slab's top is inside its own cell.
#[inline]
pub(super) fn in_front(at: IVec3, face: Face, height: f32) -> IVec3 {
    if face == Face::PosY && height < 1.0 { at } else { at + face.step() }
}

impl VoxelGrid {
    /// What a mesh records of the face of an occupied cell, besides the block.
    pub(super) fn face_detail(&self, at: IVec3, face: Face) -> (Option<[f32; 2]>, u8) {
        let block = self.tree.get(at);
        let span = self.palette.showing(block, face, self.tree.get(at + face.step()));
        if !self.options.ambient_occlusion {
            return (span, 0);
        }
        let front = in_front(at, face, self.palette[block].height());
        let [along_u, along_v] = face.tangents().map(|axis| IVec3::AXES[axis]);
        let shades = corner_shades(|u, v| {
            let block = self.tree.get(front + along_u * u + along_v * v);
            self.palette.get(block).is_some_and(|entry| entry.is_plain())
        });
        (span, shades)
    }
}
