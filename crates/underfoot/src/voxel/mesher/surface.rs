//! Which faces of a chunk show and which may merge, as masks for each brick.

use glam::IVec3;

use super::Quad;
use crate::voxel::brick::Brick;
use crate::voxel::cell_box::CellBox;
use crate::voxel::leaf::{LEAF_SIDE, Leaf};
use crate::voxel::mask::{Mask, bits, offset, slot};
use crate::voxel::palette::Palette;
use crate::voxel::{Block, Face, VoxelGrid};

#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct BrickSurface {
    pub faces: [Mask; 6],
    /// For each axis, the cells with the same block as the one before. It is only right where both
    /// have a face that shows.
    pub same: [Mask; 3],
    showing: Mask,
    /// A copy of a brick of up to eight blocks, in a shape that is read without a branch.
    planes: [Mask; 3],
    blocks: Option<[Block; 8]>,
}

impl BrickSurface {
    #[inline(always)]
    fn copy_blocks(&mut self, brick: Brick) {
        self.blocks = match brick {
            Brick::Uniform(block) => Some([block; 8]),
            Brick::Mixed(mixed) if mixed.width <= 3 => {
                (0..mixed.width).for_each(|bit| self.planes[bit] = mixed.plane(bit));
                // The list repeats, so the planes left from another brick make no difference.
                Some(std::array::from_fn(|index| mixed.block(index & ((1 << mixed.width) - 1))))
            }
            Brick::Mixed(_) => None,
        };
    }
}

pub(super) struct Surface {
    /// The bricks with a face that shows, counted from the chunk's corner.
    pub live: Mask,
    /// For each of those bricks, its place in `bricks`.
    places: [u16; 512],
    bricks: Vec<BrickSurface>,
    /// The chunk's first brick in its leaf.
    first: usize,
}

impl Default for Surface {
    fn default() -> Self {
        let bricks = vec![BrickSurface::default(); 512];
        Self { live: Mask::NONE, places: [0; 512], bricks, first: 0 }
    }
}

/// The bricks among `wanted` that hold a slab or a transparent block.
fn unusual_bricks(palette: &Palette, leaf: &Leaf, wanted: Mask) -> Mask {
    let mut unusual = Mask::NONE;
    if !palette.is_plain() {
        for place in (leaf.bricks & wanted).slots() {
            unusual.set(
                place,
                match leaf.brick(place) {
                    Brick::Uniform(block) => !palette[block].is_plain(),
                    Brick::Mixed(mixed) => mixed.blocks().any(|block| !palette[block].is_plain()),
                },
            );
        }
    }
    unusual
}

/// A leaf and the six around it.
struct Neighbourhood<'a> {
    own: &'a Leaf,
    around: [Option<&'a Leaf>; 6],
}

impl Neighbourhood<'_> {
    /// The leaf and place of the brick across a face of the brick at `place`.
    #[inline(always)]
    fn across(&self, place: usize, face: Face) -> (Option<&Leaf>, usize) {
        let shift = 3 * face.axis();
        let moved = (place >> shift & 7) + if face.is_positive() { 9 } else { 7 };
        let leaf = if moved >> 3 == 1 { Some(self.own) } else { self.around[face as usize] };
        (leaf, place & !(7 << shift) | (moved & 7) << shift)
    }

    #[inline(always)]
    fn plain_faces(&self, place: usize, occupied: Mask, face: Face) -> Mask {
        let (leaf, next) = self.across(place, face);
        let next = if let Some(leaf) = leaf { leaf.occupied(next) } else { Mask::NONE };
        occupied & !face.across(occupied, next)
    }

    #[inline(never)]
    fn unusual_faces(&self, palette: &Palette, place: usize) -> [Mask; 6] {
        Face::ALL.map(|face| {
            let (leaf, next) = self.across(place, face);
            let next = leaf.map_or(Brick::EMPTY, |leaf| leaf.brick(next));
            palette.exposed(self.own.brick(place), face, next)
        })
    }
}

impl Surface {
    #[inline(always)]
    pub fn brick(&self, place: usize) -> &BrickSurface {
        &self.bricks[usize::from(self.places[place])]
    }

    /// The block in the first cell of a quad.
    #[inline(always)]
    pub fn block(&self, leaf: &Leaf, quad: Quad) -> Block {
        let (place, cell) = (slot(quad.offset() >> 3), slot(quad.offset()));
        let BrickSurface { planes, blocks, .. } = self.brick(place);
        let bit = |bit: usize| usize::from(planes[bit].has(cell)) << bit;
        match blocks {
            Some(blocks) => blocks[bit(0) | bit(1) | bit(2)],
            None => leaf.brick(self.first + place).block_in(cell),
        }
    }

    /// Finds the surface of `cube`, which lies in `leaf`, and returns whether there is any.
    #[inline(always)]
    pub fn find(&mut self, grid: &VoxelGrid, leaf: &Leaf, cube: CellBox) -> bool {
        let (palette, corner) = (&*grid.palette, cube.min & -LEAF_SIDE);
        let near = |corner: IVec3| Mask::of_box(cube.grown(1).coarse(3), corner >> 3);
        let own_unusual = unusual_bricks(palette, leaf, near(corner));
        let own_sealing = leaf.full & !own_unusual;
        let mut leaves = Neighbourhood { own: leaf, around: [None; 6] };
        let (mut unusual, mut buried) = (own_unusual, own_sealing);
        for face in Face::ALL {
            let corner = corner + face.step() * LEAF_SIDE;
            let next = grid.tree.leaf_around(corner);
            let odd = next.map_or(Mask::NONE, |next| unusual_bricks(palette, next, near(corner)));
            unusual |= face.across(own_unusual, odd);
            buried &= face.across(own_sealing, next.map_or(Mask::NONE, |next| next.full) & !odd);
            leaves.around[face as usize] = next;
        }
        let candidates = leaf.bricks & !buried & Mask::of_box(cube.coarse(3), corner >> 3);

        (self.live, self.first) = (Mask::NONE, slot(cube.min >> 3));
        let mut count = 0;
        for z in 0..8 {
            for place in bits(candidates.0[z]).map(|bit| z * 64 + bit) {
                let found = &mut self.bricks[count];
                if unusual.has(place) {
                    found.faces = leaves.unusual_faces(palette, place);
                } else {
                    let occupied = leaf.occupied(place);
                    found.faces = [
                        leaves.plain_faces(place, occupied, Face::PosX),
                        leaves.plain_faces(place, occupied, Face::NegX),
                        leaves.plain_faces(place, occupied, Face::PosY),
                        leaves.plain_faces(place, occupied, Face::NegY),
                        leaves.plain_faces(place, occupied, Face::PosZ),
                        leaves.plain_faces(place, occupied, Face::NegZ),
                    ];
                }
                let [a, b, c, d, e, f] = found.faces;
                found.showing = a | b | c | d | e | f;
                if found.showing.any() {
                    self.live.insert(place - self.first);
                    self.places[place - self.first] = count as u16;
                    self.bricks[count].same = [
                        self.same(leaf, place, Face::NegX),
                        self.same(leaf, place, Face::NegY),
                        self.same(leaf, place, Face::NegZ),
                    ];
                    self.bricks[count].copy_blocks(leaf.brick(place));
                    count += 1;
                }
            }
        }
        count > 0
    }

    /// The cells of a brick that hold the same block as the cell across the face `back`.
    #[inline(always)]
    fn same(&self, leaf: &Leaf, place: usize, back: Face) -> Mask {
        let own = leaf.brick(place);
        let mut differing = Mask::NONE;
        if let Brick::Mixed(mixed) = own {
            for bit in 0..mixed.width {
                differing |= mixed.plane(bit) ^ back.across(mixed.plane(bit), Mask::NONE);
            }
        }
        let mut same = back.across(Mask::ALL, Mask::NONE) & !differing;

        let (local, stride) = (place - self.first, 1 << (3 * back.axis()));
        if offset(local)[back.axis()] == 0 || !self.live.has(local - stride) {
            return same;
        }
        let mut open =
            self.brick(local).showing & back.across(Mask::NONE, self.brick(local - stride).showing);
        // The two bricks number their blocks differently, so settle one pair of blocks at a time.
        let before = leaf.brick(place - stride);
        while open.any() {
            let cell = open.first();
            let (block, cells) = own.cells_like(cell);
            let (their_block, theirs) = before.cells_like(cell + 7 * stride);
            let theirs = back.across(Mask::NONE, theirs);
            if block == their_block {
                same |= cells & theirs;
                open &= !(cells | theirs);
            } else {
                open &= !(cells & theirs);
            }
        }
        same
    }
}
