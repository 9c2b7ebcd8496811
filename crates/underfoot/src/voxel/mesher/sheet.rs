//! One slice of faces as 64 rows of bits, and the greedy merge over it.

use super::Quad;
use super::detail::SliceDetails;
use super::surface::Surface;
use crate::voxel::Face;
use crate::voxel::cell_box::CellBox;
use crate::voxel::mask::{LOW_X, Mask, bits};

/// The faces toward plus and minus, then `JOINS_LEFT` and `JOINS_BELOW`. Keeping the four together
/// lets one vector instruction move them all.
pub(super) type Row = [u64; 4];
/// The faces that may merge with the one before them in their row.
pub(super) const JOINS_LEFT: usize = 2;
/// The faces that may merge with the one in the row before.
pub(super) const JOINS_BELOW: usize = 3;

/// 64 rows, and eight that stay empty, where the merge stops.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Sheet(pub [Row; 72]);

/// The eight slices through one layer of bricks. Between uses no face is set: the merge takes them
/// all, and joins mean nothing where there is no face.
pub(super) struct Sheets(Box<[Sheet; 8]>);

impl Default for Sheets {
    fn default() -> Self {
        Self(Box::new([const { Sheet([[0; 4]; 72]) }; 8]))
    }
}

#[inline(always)]
fn exchange(rows: &mut [Row; 8], apart: usize, shift: usize, low: u64) {
    for pair in 0..4 {
        let first = pair / apart * 2 * apart + pair % apart;
        let (mut a, mut b) = (rows[first], rows[first + apart]);
        for lane in 0..4 {
            let swapped = (a[lane] >> shift ^ b[lane]) & low;
            a[lane] ^= swapped << shift;
            b[lane] ^= swapped;
        }
        (rows[first], rows[first + apart]) = (a, b);
    }
}

/// Byte `i` of word `j` changes places with byte `j` of word `i`.
#[inline(always)]
fn transpose_bytes(rows: &mut [Row; 8]) {
    exchange(rows, 4, 32, 0x0000_0000_ffff_ffff);
    exchange(rows, 2, 16, 0x0000_ffff_0000_ffff);
    exchange(rows, 1, 8, 0x00ff_00ff_00ff_00ff);
}

/// In each byte, bit `i` of word `j` changes places with bit `j` of word `i`.
#[inline(always)]
fn transpose_bits(rows: &mut [Row; 8]) {
    exchange(rows, 4, 4, LOW_X * 0x0f);
    exchange(rows, 2, 2, LOW_X * 0x33);
    exchange(rows, 1, 1, LOW_X * 0x55);
}

impl Sheets {
    /// Appends the quads of a surface, without their blocks.
    #[inline(always)]
    pub fn merge(
        &mut self,
        surface: &Surface,
        greedy: bool,
        mut details: Option<&mut SliceDetails>,
        quads: &mut Vec<Quad>,
    ) {
        for axis in 0..3 {
            for layer in 0..8 {
                let live_bands = self.load(surface, axis, layer, greedy);
                for (depth, sheet) in self.0.iter_mut().enumerate() {
                    let live_rows = sheet.tiles_to_rows(live_bands[depth]);
                    for side in [0, 1] {
                        let (face, slice) = (Face::on(axis, side == 0), layer * 8 + depth);
                        let (rows, common) = (live_rows[side], Quad::slice_bits(face, slice));
                        let [u_shift, v_shift] = face.tangents().map(|axis| 6 * axis);
                        let place =
                            |u: usize, v: usize| common | (u << u_shift | v << v_shift) as u64;
                        match &mut details {
                            _ if rows == 0 => {}
                            None => sheet.merge(side, rows, quads, place),
                            Some(details) => {
                                let mut cut = details.cut(sheet, rows, face, slice);
                                cut.merge(side, rows, quads, |u, v| {
                                    place(u, v) | details.bits(u, v)
                                });
                            }
                        }
                    }
                }
            }
        }
    }

    /// Lays a layer of bricks on the sheets as tiles of 8 x 8 bits, eight to a band of rows.
    /// Returns for each sheet the bands with a face.
    #[inline(always)]
    fn load(&mut self, surface: &Surface, axis: usize, layer: usize, greedy: bool) -> [u64; 8] {
        let [u, v] = Face::on(axis, true).tangents();
        let mut cube = CellBox::cube(glam::IVec3::ZERO, 8);
        (cube.min[axis], cube.max[axis]) = (layer as i32, layer as i32);
        let in_layer = surface.live & Mask::of_box(cube, glam::IVec3::ZERO);
        let joins = if greedy { !0 } else { 0 };
        let mut live_bands = [0; 8];
        for z in 0..8 {
            for place in bits(in_layer.0[z]).map(|bit| z * 64 + bit) {
                let brick = surface.brick(place);
                let (plus, minus) = (&brick.faces[2 * axis], &brick.faces[2 * axis + 1]);
                let mut tiles = [[0; 4]; 8];
                for (z, tile) in tiles.iter_mut().enumerate() {
                    let (left, below) = (brick.same[u].0[z], brick.same[v].0[z]);
                    *tile = [plus.0[z], minus.0[z], left & joins, below & joins];
                }
                match axis {
                    0 => transpose_bits(&mut tiles),
                    1 => transpose_bytes(&mut tiles),
                    _ => {}
                }
                let (column, band) = (place >> (3 * u) & 7, place >> (3 * v) & 7);
                for (depth, tile) in tiles.into_iter().enumerate() {
                    self.0[depth].0[band * 8 + column] = tile;
                    live_bands[depth] |= u64::from(tile[0] | tile[1] != 0) << band;
                }
            }
        }
        live_bands
    }
}

impl Sheet {
    /// Turns bands of tiles into rows, and returns the rows with a face for each side.
    #[inline(always)]
    fn tiles_to_rows(&mut self, live_bands: u64) -> [u64; 2] {
        let mut live_rows = [0; 2];
        for band in bits(live_bands) {
            let rows = &mut self.0.as_chunks_mut().0[band & 7];
            transpose_bytes(rows);
            let mut live = [0u64; 4];
            for (v, row) in rows.iter().enumerate() {
                for lane in 0..4 {
                    live[lane] |= if row[lane] != 0 { 1 << v } else { 0 };
                }
            }
            live_rows[0] |= live[0] << (8 * band);
            live_rows[1] |= live[1] << (8 * band);
        }
        live_rows
    }

    /// Takes every face of one side: each run of a row, grown over as many later rows as hold it.
    /// It stops at a row that is wider at both ends, which it would cut in two.
    #[inline(always)]
    fn merge(
        &mut self,
        side: usize,
        live_rows: u64,
        quads: &mut Vec<Quad>,
        place: impl Fn(usize, usize) -> u64,
    ) {
        let rows = &mut self.0;
        for v in bits(live_rows) {
            let faces = std::mem::take(&mut rows[v][side]);
            let continuing = faces & faces << 1 & rows[v][JOINS_LEFT];
            let (mut starts, mut ends) = (faces & !continuing, faces & !(continuing >> 1));
            while starts != 0 {
                let (first, last) = (starts.trailing_zeros(), ends.trailing_zeros());
                let run = (ends ^ (ends - 1)) & !0 << first;
                // Its ends as joins. No row continues at bit 0, so the rotation is harmless.
                let flanks = 1 << first | (1u64 << last).rotate_left(1);
                let mut top = v + 1;
                loop {
                    let row = &mut rows[top];
                    let lacking = run & !(row[side] & row[JOINS_BELOW]) != 0;
                    let wider = flanks & !(row[side] & row[side] << 1 & row[JOINS_LEFT]) == 0;
                    if lacking | wider {
                        break;
                    }
                    row[side] ^= run;
                    top += 1;
                }
                let size = Quad::size_bits((last - first + 1) as usize, top - v);
                quads.push(Quad(place(first as usize, v) | size));
                starts &= starts - 1;
                ends &= ends - 1;
            }
        }
    }
}
