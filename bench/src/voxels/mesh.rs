//! Greedy quads, against `binary-greedy-meshing`. Each side has its largest chunks: 62 and 64.

use anyhow::{Result, ensure};
use binary_greedy_meshing::Mesher;
use underfoot::voxel::MeshOptions;

use super::scenes::{Scene, cells};
use crate::harness::{Case, best_of, timed};

const SIDE: i32 = 62;

/// A chunk with its border and its mask, made before the clock starts.
struct Padded {
    cells: Vec<u16>,
    opaque: Vec<u64>,
}

fn padded_chunks(scene: &Scene) -> Vec<Padded> {
    let corners = cells([0; 3], scene.size.map(|side| (side + SIDE - 1) / SIDE));
    let corners = corners.map(|chunk| chunk.map(|n| n * SIDE));
    let padded = |corner: [i32; 3]| {
        let around = cells(corner.map(|n| n - 1), [SIDE + 2; 3]);
        let cells = Vec::from_iter(around.map(|at| u16::from(scene.get(at))));
        let mut opaque = vec![0; 64 * 64];
        build_mask(&cells, &mut opaque);
        Padded { cells, opaque }
    };
    corners
        .filter(|&corner| cells(corner, [SIDE; 3]).any(|at| scene.get(at) != 0))
        .map(padded)
        .collect()
}

fn build_mask(cells: &[u16], opaque: &mut [u64]) {
    let rows = cells.as_chunks::<64>().0;
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has AVX2.
        return unsafe { build_mask_avx2(rows, opaque) };
    }
    for (word, row) in opaque.iter_mut().zip(rows) {
        *word = row.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell != 0));
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn build_mask_avx2(rows: &[[u16; 64]], opaque: &mut [u64]) {
    use std::arch::x86_64::*;
    for (word, row) in opaque.iter_mut().zip(rows) {
        let empty = |first: usize| {
            // SAFETY: the slice has 32 bytes, and the load needs no alignment.
            let cells = unsafe { _mm256_loadu_si256(row[first..first + 16].as_ptr().cast()) };
            _mm256_cmpeq_epi16(cells, _mm256_setzero_si256())
        };
        let half = |first: usize| {
            let packed = _mm256_packs_epi16(empty(first), empty(first + 16));
            u64::from(_mm256_movemask_epi8(_mm256_permute4x64_epi64::<0xd8>(packed)) as u32)
        };
        *word = !(half(0) | half(32) << 32);
    }
}

/// Meshes every chunk and shows its quads to `take`. Building the mask first pulls the cells into
/// the cache, which can be faster than being given it, so both ways race.
fn peer(chunks: &[Padded], masks_given: bool) -> impl FnMut(&mut dyn FnMut(&Mesher<62>)) {
    let (mut mesher, mut built, clear) = (Mesher::new(), vec![0; 64 * 64], vec![0; 64 * 64]);
    move |take| {
        for chunk in chunks {
            if !masks_given {
                build_mask(&chunk.cells, &mut built);
            }
            // Its buffers need no clearing: it rewrites the masks and leaves its counters at zero.
            mesher.quads.iter_mut().for_each(Vec::clear);
            mesher.fast_mesh(
                &chunk.cells,
                if masks_given { &chunk.opaque } else { &built },
                &clear,
            );
            take(&mesher);
        }
    }
}

/// Races on one scene, and returns our number of quads and the peer's.
pub fn race(case: &mut Case, scene: &Scene) -> Result<[usize; 2]> {
    let (grid, chunks) = (scene.grid(64)?, padded_chunks(scene));
    let (options, mut quads) = (MeshOptions::new(), Vec::new());
    let (mut given, mut building) = (peer(&chunks, true), peer(&chunks, false));

    let (mut counts, mut areas) = ([0; 2], [[0u64; 256]; 2]);
    for chunk in grid.chunks() {
        grid.chunk_quads(chunk, &options, &mut quads);
        counts[0] += quads.len();
        for quad in &quads {
            areas[0][usize::from(quad.block().index())] +=
                u64::from(quad.size()[0] * quad.size()[1]);
        }
    }
    building(&mut |mesher| {
        for quad in mesher.quads.iter().flatten() {
            counts[1] += 1;
            areas[1][quad.voxel_id() as usize] += quad.width() * quad.height();
        }
    });
    ensure!(areas[0] == areas[1], "{}: the meshes' areas differ for some block", scene.name);

    let mut ours = || {
        for chunk in grid.chunks() {
            grid.chunk_quads(chunk, &options, &mut quads);
            std::hint::black_box(&quads);
        }
    };
    let keep = |mesher: &Mesher<62>| _ = std::hint::black_box(mesher);
    let [ours, given, building] = best_of(
        25,
        [&mut || timed(&mut ours).0, &mut || timed(|| given(&mut { keep })).0, &mut || {
            timed(|| building(&mut { keep })).0
        }],
    );
    let more = 100.0 * (counts[0] as f64 / counts[1] as f64 - 1.0);
    let remark = format!("{} quads, {more:+.2}%", counts[0]);
    case.times(&scene.name, [ours, given.min(building)], 1, &remark);
    Ok(counts)
}
