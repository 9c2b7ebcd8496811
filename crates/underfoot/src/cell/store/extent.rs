//! The box of cells that a grid covers, and how it is cut into chunks.

use glam::IVec3;

use super::layer::{MAX_CHUNKS, SIDE};
use crate::error::{Result, ensure};
use crate::geom::Cell;

const MAX_SIDE: i32 = 1 << 16;
const MAX_COORDINATE: i32 = 1 << 29;

#[inline]
pub(crate) fn coords(cell: impl Into<Cell>) -> IVec3 {
    IVec3::from_array(cell.into().to_array())
}

#[inline]
pub(crate) fn cell_of(at: IVec3) -> Cell {
    at.to_array().into()
}

/// The bits from `first` to `last` of a row, both included.
#[inline]
pub(crate) fn span(first: i32, last: i32) -> u64 {
    u64::MAX << first & u64::MAX >> (63 - last)
}

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Every point from `low` to `high`, both included: x changes fastest, then z.
pub(crate) fn points(low: IVec3, high: IVec3) -> impl Iterator<Item = IVec3> + Clone {
    (low.y..=high.y).flat_map(move |y| {
        (low.z..=high.z).flat_map(move |z| (low.x..=high.x).map(move |x| IVec3::new(x, y, z)))
    })
}

/// A place is a cell counted from `min`, so it is never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub min: IVec3,
    pub size: IVec3,
    /// The number of chunks along each axis.
    pub chunks: IVec3,
}

impl Extent {
    pub const CHUNK: IVec3 = IVec3::new(SIDE as i32, 1, SIDE as i32);

    pub fn new(min: Cell, size: Cell) -> Result<Self> {
        let sides = coords(size);
        ensure!(
            sides.min_element() > 0,
            InvalidInput,
            "the grid's size is {size}, but each side must be 1 or more"
        );
        ensure!(
            sides.max_element() <= MAX_SIDE,
            TooLarge,
            "the grid's size is {size}, but no side may be over {MAX_SIDE}"
        );
        let chunks = (sides - 1) / Self::CHUNK + 1;
        ensure!(
            chunks.as_i64vec3().element_product() <= MAX_CHUNKS as i64,
            TooLarge,
            "the grid's size is {size}, but it may hold at most 2^30 cells, counted with X and Z \
             rounded up to a multiple of {SIDE}"
        );
        ensure!(
            min.to_array().iter().all(|part| (-MAX_COORDINATE..=MAX_COORDINATE).contains(part)),
            TooLarge,
            "the grid's first cell is {min}, but must be within 2^29 cells of [0, 0, 0]"
        );
        Ok(Self { min: coords(min), size: sides, chunks })
    }

    pub fn between(min: Cell, max: Cell) -> Result<Self> {
        check_order(min, max)?;
        Self::new(min, cell_of(coords(max).saturating_sub(coords(min)).saturating_add(IVec3::ONE)))
    }

    #[inline]
    pub fn max(&self) -> IVec3 {
        self.min + self.size - 1
    }

    #[inline]
    pub fn holds(&self, place: IVec3) -> bool {
        place.as_uvec3().cmplt(self.size.as_uvec3()).all()
    }

    #[inline]
    pub fn place(&self, cell: Cell) -> Option<IVec3> {
        Some(coords(cell).wrapping_sub(self.min)).filter(|&place| self.holds(place))
    }

    pub fn checked_place(&self, cell: Cell) -> Result<IVec3> {
        let (place, min, max) = (self.place(cell), cell_of(self.min), cell_of(self.max()));
        ensure!(
            place.is_some(),
            InvalidInput,
            "the cell {cell} is outside the grid, which runs from {min} to {max}"
        );
        Ok(place.unwrap_or_default())
    }

    /// The first and last places of a caller's box, unless it misses the grid.
    pub fn clip(&self, min: Cell, max: Cell) -> Result<Option<[IVec3; 2]>> {
        check_order(min, max)?;
        let (low, high) = (coords(min).max(self.min), coords(max).min(self.max()));
        Ok(low.cmple(high).all().then(|| [low - self.min, high - self.min]))
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.element_product() as usize
    }

    /// The index of the chunk that holds a place.
    #[inline]
    pub fn chunk(&self, place: IVec3) -> usize {
        ((place.y * self.chunks.z + (place.z >> 6)) * self.chunks.x + (place.x >> 6)) as usize
    }

    /// The first place of a chunk.
    #[inline]
    pub fn corner(&self, chunk: usize) -> IVec3 {
        let (x, rest) = (chunk as i32 % self.chunks.x, chunk as i32 / self.chunks.x);
        IVec3::new(x, rest / self.chunks.z, rest % self.chunks.z) * Self::CHUNK
    }

    /// Each chunk under a box of places, with the part of the box that is in it.
    pub fn parts(self, [low, high]: [IVec3; 2]) -> impl Iterator<Item = (usize, [IVec3; 2])> {
        points(low / Self::CHUNK, high / Self::CHUNK).map(move |key| {
            let corner = key * Self::CHUNK;
            (self.chunk(corner), [low.max(corner), high.min(corner + Self::CHUNK - 1)])
        })
    }
}

fn check_order(min: Cell, max: Cell) -> Result<()> {
    let ordered = coords(min).cmple(coords(max)).all();
    ensure!(ordered, InvalidInput, "the box's min {min} exceeds its max {max}");
    Ok(())
}
