//! A grid as bytes. Equal grids give equal bytes. All numbers are little-endian.
//!
//! ```text
//! u8        0 for squares, 1 for pointy hexes, 2 for flat hexes
//! i32 x 6   the first cell, and the size
//! f32 x 6   the origin, and the size of a cell
//! 11 layers of flags: blocked; opacity that differs from that; a wall on each of sides 0 to 2;
//!           a closed exit on each of sides 0 to 5. A chunk is 64 rows, each a u64
//! 1 layer of costs. A chunk is 64 x 64 columns, each the bits of an f32
//!
//! layer:    u32 count, then for each chunk that is not blank, in order, a u32 index and its runs
//! run:      u16 length, then the value that so many rows or columns have
//! ```
//!
//! A chunk is 64 x 1 x 64 cells counted from the first cell. Indices go by x, then z, then y.

use std::array;
use std::sync::Arc;

use glam::IVec3;

use super::layer::Chunk;
use super::{Bits, CLOSED_EXITS, CellGrid, Costs, Extent, Layer, SIDE, WALLS, span};
use crate::Vec3;
use crate::bytes::{Field, Input};
use crate::cell::HexStyle;
use crate::error::{Error, ErrorKind, Result, ensure};

const STYLES: [Option<HexStyle>; 3] = [None, Some(HexStyle::Pointy), Some(HexStyle::Flat)];

impl CellGrid {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        (STYLES.iter().take_while(|&&style| style != self.hex_style).count() as u8).put(&mut out);
        [self.min().to_array(), self.size().to_array()].put(&mut out);
        [self.origin, self.cell_size].put(&mut out);
        self.flags.iter().for_each(|layer| put_layer(layer, &mut out));
        put_layer(&self.costs, &mut out);
        out
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = |error: Error| Error::new(ErrorKind::Corrupt, format!("cell grid: {error}"));
        Self::read(&mut Input(bytes)).map_err(damaged)
    }

    fn read(input: &mut Input) -> Result<Self> {
        let style: u8 = input.take()?;
        ensure!(usize::from(style) < STYLES.len(), Corrupt, "no cell has the shape {style}");
        let [min, size]: [[i32; 3]; 2] = input.take()?;
        let extent = Extent::new(min.into(), size.into())?;
        ensure!(style == 0 || (min[1], size[1]) == (0, 1), Corrupt, "the hexes are not flat");
        let mut grid = Self::open(extent, STYLES[usize::from(style)])
            .placed(input.take::<Vec3>()?, input.take::<Vec3>()?)?;
        for layer in 0..grid.flags.len() {
            let side = layer.checked_sub(if layer < CLOSED_EXITS { WALLS } else { CLOSED_EXITS });
            let across = side.map_or(IVec3::ZERO, |side| grid.sides()[side]);
            let fits = |chunk, rows: &Bits| {
                let allowed = allowed_rows(&extent, chunk, across);
                rows.iter().zip(allowed).all(|(row, allowed)| row & !allowed == 0)
            };
            grid.flags[layer] = take_layer(input, extent.chunk_count(), fits)?;
        }
        let fits = |chunk, costs: &Costs| {
            let allowed = allowed_rows(&extent, chunk, IVec3::ZERO);
            costs.iter().enumerate().all(|(at, &cost)| {
                let inside = allowed[at / SIDE] >> (at % SIDE) & 1 != 0;
                cost >= 1.0 && cost <= if inside { Self::MAX_COST } else { 1.0 }
            })
        };
        let columns = (extent.chunks.x * extent.chunks.z) as usize;
        grid.costs = take_layer(input, columns, fits)?;
        ensure!(input.0.is_empty(), Corrupt, "{} bytes follow its end", input.0.len());
        Ok(grid)
    }
}

/// The cells of a chunk that are inside the grid, as is the cell `across` from each.
fn allowed_rows(extent: &Extent, chunk: usize, across: IVec3) -> Bits {
    let corner = extent.corner(chunk);
    let low = ((-across).max(IVec3::ZERO) - corner).max(IVec3::ZERO);
    let high = (extent.size - 1 - across.max(IVec3::ZERO) - corner).min(Extent::CHUNK - 1);
    let row = if low.cmple(high).all() { span(low.x, high.x) } else { 0 };
    array::from_fn(|z| if (low.z..=high.z).contains(&(z as i32)) { row } else { 0 })
}

fn put_layer<T: Field + Copy + PartialEq, const N: usize>(layer: &Layer<[T; N]>, out: &mut Vec<u8>)
where
    [T; N]: Chunk,
{
    let mut count = 0u32;
    layer.for_each(|_, _| count += 1);
    count.put(out);
    layer.for_each(|index, chunk| {
        (index as u32).put(out);
        for run in chunk.chunk_by(|a, b| a == b) {
            (run.len() as u16).put(out);
            run[0].put(out);
        }
    });
}

fn take_layer<T: Field + Copy, const N: usize>(
    input: &mut Input,
    chunks: usize,
    fits: impl Fn(usize, &[T; N]) -> bool,
) -> Result<Layer<[T; N]>>
where
    [T; N]: Chunk,
{
    let (mut layer, mut next) = (Layer::default(), 0);
    let mut last = Arc::new(*<[T; N]>::BLANK);
    for _ in 0..input.take::<u32>()? {
        let index = input.take::<u32>()? as usize;
        ensure!((next..chunks).contains(&index), Corrupt, "chunk {index} is out of place");
        let (mut chunk, mut filled) = (*last, 0);
        while filled < N {
            let length = usize::from(input.take::<u16>()?);
            let inside = (1..=N - filled).contains(&length);
            ensure!(inside, Corrupt, "chunk {index} has a run of {length} after {filled}");
            chunk[filled..filled + length].fill(input.take()?);
            filled += length;
        }
        ensure!(fits(index, &chunk), Corrupt, "chunk {index} holds what no grid can");
        if chunk != *last {
            last = Arc::new(chunk);
        }
        layer.share(index, &last);
        next = index + 1;
    }
    Ok(layer)
}
