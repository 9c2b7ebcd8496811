//! Ambient occlusion and the sides of slabs: what keeps faces of one block from merging.

use glam::IVec3;

use super::Quad;
use super::sheet::{JOINS_BELOW, JOINS_LEFT, Sheet};
use crate::voxel::cell_box::CellBox;
use crate::voxel::face::{corner_shades, in_front};
use crate::voxel::mask::bits;
use crate::voxel::{Face, VoxelGrid};

/// The side of a leaf with a border of one brick.
const PADDED: i32 = 80;
const STRIDES: IVec3 = IVec3::new(1, PADDED, PADDED * PADDED);

#[derive(Clone, Copy, Default, PartialEq)]
struct Detail {
    /// The fraction of a side that a slab beside it hides.
    covered: f32,
    shades: u8,
}

#[derive(Default)]
pub(super) struct Details {
    /// A bit for each opaque cube in and around the chunk.
    opaque: Vec<u8>,
    /// The faces of the current slice, row by row.
    faces: Vec<Detail>,
}

pub(super) struct SliceDetails<'a> {
    grid: &'a VoxelGrid,
    corner: IVec3,
    memory: &'a mut Details,
}

impl Details {
    /// Gets ready for a chunk, unless the grid has no details.
    pub fn prepared<'a>(
        &'a mut self,
        grid: &'a VoxelGrid,
        cube: CellBox,
    ) -> Option<SliceDetails<'a>> {
        if grid.options.ambient_occlusion {
            self.opaque.resize((PADDED.pow(3) / 8) as usize, 0);
            for corner in cube.grown(1).corners(3) {
                let opaque = grid.palette.plain_cells(grid.tree.brick(corner));
                let first = (corner - cube.min + 8).dot(STRIDES);
                for (z, word) in (0..).zip(opaque.0) {
                    for (y, row) in (0..).zip(word.to_le_bytes()) {
                        self.opaque[(first + y * STRIDES.y + z * STRIDES.z) as usize / 8] = row;
                    }
                }
            }
        } else if !grid.palette.has_slabs() {
            return None;
        }
        self.faces.resize(64 * 64, Detail::default());
        Some(SliceDetails { grid, corner: cube.min, memory: self })
    }
}

impl SliceDetails<'_> {
    pub fn bits(&self, u: usize, v: usize) -> u64 {
        let Detail { covered, shades } = self.memory.faces[v * 64 + u];
        Quad::detail_bits(covered, shades)
    }

    /// The detail of a face, and whether it spans its whole cell.
    #[inline(always)]
    fn of(&self, at: IVec3, face: Face) -> (Detail, bool) {
        let Self { grid, corner, memory } = self;
        let (mut detail, mut height) = (Detail::default(), 1.0);
        if grid.palette.has_slabs() {
            let block = grid.tree.get(corner + at);
            height = grid.palette[block].height();
            if face.axis() != 1 {
                let beyond = grid.tree.get(corner + at + face.step());
                detail.covered =
                    grid.palette.showing(block, face, beyond).map_or(0.0, |[low, _]| low);
            }
        }
        if grid.options.ambient_occlusion {
            let front = (in_front(at, face, height) + 8).dot(STRIDES);
            let [along_u, along_v] = face.tangents().map(|axis| STRIDES[axis]);
            detail.shades = corner_shades(|u, v| {
                let bit = (front + u * along_u + v * along_v) as usize;
                memory.opaque[bit / 8] >> (bit % 8) & 1 != 0
            });
        }
        (detail, face.axis() == 1 || (height == 1.0 && detail.covered == 0.0))
    }

    /// Moves one side's faces to a new sheet, where only those with equal details join.
    #[inline(never)]
    pub fn cut(&mut self, sheet: &mut Sheet, live_rows: u64, face: Face, slice: usize) -> Sheet {
        let mut cut = sheet.clone();
        let side = usize::from(!face.is_positive());
        let [along_u, along_v] = face.tangents().map(|axis| IVec3::AXES[axis]);
        for v in bits(live_rows) {
            let row_start = IVec3::AXES[face.axis()] * slice as i32 + along_v * v as i32;
            for u in bits(std::mem::take(&mut sheet.0[v][side])) {
                let (detail, whole) = self.of(row_start + along_u * u as i32, face);
                let (faces, place) = (&mut self.memory.faces, v * 64 + u);
                faces[place] = detail;
                let joins_left = u > 0 && faces[place - 1] == detail;
                let joins_below = whole && v > 0 && faces[place - 64] == detail;
                cut.0[v][JOINS_LEFT] &= !(u64::from(!joins_left) << u);
                cut.0[v][JOINS_BELOW] &= !(u64::from(!joins_below) << u);
            }
        }
        cut
    }
}
