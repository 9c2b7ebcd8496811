//! A bit for each cell of a lattice, set from a prop.

use glam::{DVec3, IVec3};

use super::{Fill, Lattice, raster};
use crate::error::{Result, ensure};
use crate::prop::{Mesh, Prop};

/// The most cells, with each side rounded up to whole bricks: 256 MiB of bits.
pub(super) const MAX_CELLS: u64 = 1 << 31;

/// Cells are kept in bricks of 8 x 8 x 8, a cache line each, so that a wall is as quick to write as
/// a floor. Cell (x, y, z) of a brick is bit `x + 8 * y` of word `z`.
#[derive(Clone)]
pub(super) struct Bits {
    bricks: IVec3,
    words: Vec<u64>,
}

impl Bits {
    pub(super) fn new(prop: &Prop, lattice: &Lattice, fill: Fill) -> Result<Self> {
        let bricks = (lattice.size - 1) / 8 + 1;
        let cells = bricks.to_array().iter().fold(512u64, |all, &n| all.saturating_mul(n as u64));
        ensure!(
            cells <= MAX_CELLS,
            TooLarge,
            "{} cells are too many: with each side rounded up to a multiple of 8, the limit is \
             {MAX_CELLS} in all; use larger cells",
            lattice.size
        );
        let mut bits = Self { bricks, words: vec![0; cells as usize / 64] };
        for (part, _) in prop.parts() {
            let triangles =
                || prop.placed(part).map(|corners| corners.map(|at| lattice.in_cells(at)));
            if fill != Fill::Centers {
                triangles()
                    .for_each(|corners| raster::touched(corners, lattice.size, |at| bits.set(at)));
            }
            if fill != Fill::Surface {
                bits.set_insides(part, triangles(), lattice.size);
            }
        }
        Ok(bits)
    }

    /// Counts the winding number down each column.
    fn set_insides(
        &mut self,
        part: &Mesh,
        triangles: impl Iterator<Item = [DVec3; 3]>,
        size: IVec3,
    ) {
        let mut crossings = Vec::new();
        for (corners, _) in triangles.zip(part.closed()).filter(|&(_, &closed)| closed) {
            raster::crossed(corners, size, |at, turn| crossings.push((at.z, at.x, at.y, turn)));
        }
        crossings.sort_unstable();
        for column in crossings.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let mut winding = 0;
            for pair in column.windows(2).rev() {
                let ((z, x, bottom, _), (_, _, top, turn)) = (pair[0], pair[1]);
                winding += turn;
                if winding > 0 {
                    self.set_run(IVec3::new(x, bottom, z), top);
                }
            }
        }
    }

    /// Sets the cells from `at` up to, but without, the height `top`.
    fn set_run(&mut self, mut at: IVec3, top: i32) {
        while at.y < top {
            let count = (top - at.y).min(8 - at.y % 8);
            let (word, bit) = self.place(at);
            self.words[word] |= 0x0101_0101_0101_0101 >> (64 - 8 * count) << bit;
            at.y += count;
        }
    }

    #[inline]
    fn place(&self, at: IVec3) -> (usize, i32) {
        let brick = (at.x >> 3) + self.bricks.x * ((at.y >> 3) + self.bricks.y * (at.z >> 3));
        ((8 * brick + (at.z & 7)) as usize, (at.x & 7) + 8 * (at.y & 7))
    }

    #[inline]
    fn set(&mut self, at: IVec3) {
        let (word, bit) = self.place(at);
        self.words[word] |= 1 << bit;
    }

    /// The cell is in the lattice.
    #[inline]
    pub(super) fn get(&self, at: IVec3) -> bool {
        let (word, bit) = self.place(at);
        self.words[word] >> bit & 1 != 0
    }

    pub(super) fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The lowest cells of the bricks that are not empty.
    pub(super) fn bricks(&self) -> impl Iterator<Item = IVec3> {
        let IVec3 { x: width, y: height, .. } = self.bricks;
        let bricks =
            (0..).zip(self.words.as_chunks::<8>().0).filter(|(_, words)| **words != [0; 8]);
        bricks.map(move |(i, _)| IVec3::new(i % width, i / width % height, i / width / height) * 8)
    }

    /// The set cells of the brick whose lowest cell is `first`.
    pub(super) fn cells_in(&self, first: IVec3) -> impl Iterator<Item = IVec3> {
        (0..8).zip(&self.words[self.place(first).0..]).flat_map(move |(z, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros() as i32)?;
                rest &= rest - 1;
                Some(first + IVec3::new(bit & 7, bit >> 3, z))
            })
        })
    }
}
