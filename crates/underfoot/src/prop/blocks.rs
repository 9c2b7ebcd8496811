//! The surface of a voxel prop: one closed mesh for each set of traits among its blocks.

use glam::DVec3;

use super::Mesh;
use super::placed::Parts;
use crate::error::{Result, ensure};
use crate::geom::{Cell, Vec3};
use crate::traits::Traits;
use crate::voxel::VoxelGrid;

const MAX_FACES: usize = 1 << 22;

/// A rectangle across `axis`, in cells.
#[derive(Clone, Copy)]
struct Face {
    part: usize,
    axis: usize,
    faces_high: bool,
    min: DVec3,
    max: DVec3,
}

/// A filled stretch of a column: its part, its bottom and its top.
type Span = (usize, f64, f64);

pub(super) fn parts(grid: &VoxelGrid) -> Result<Parts> {
    let Some((min, max)) = grid.occupied() else { return Ok([].into()) };
    let size = [max.x - min.x, max.y - min.y, max.z - min.z].map(|gap| gap as u64 + 1);
    ensure!(
        size.into_iter().fold(1, u64::saturating_mul) <= VoxelGrid::MAX_DENSE_CELLS,
        TooLarge,
        "the blocks span {size:?} cells, but a prop may span {} in all; \
         split it, or make it the world's terrain",
        VoxelGrid::MAX_DENSE_CELLS
    );
    let mut all_traits = Vec::new();
    let mut faces = exposed_faces(grid, min, max, &mut all_traits)?;
    for axis in 0..3 {
        merge_along(axis, &mut faces);
    }
    let part = |faces: &[Face]| Ok((mesh_of(grid, faces)?, all_traits[faces[0].part]));
    faces.chunk_by(|a, b| a.part == b.part).map(part).collect()
}

fn exposed_faces(
    grid: &VoxelGrid,
    min: Cell,
    max: Cell,
    all_traits: &mut Vec<Traits>,
) -> Result<Vec<Face>> {
    let (mut faces, mut runs) = (Vec::new(), Vec::new());
    // The last column seen at each x, after one that stays empty.
    let mut row: Vec<Vec<Span>> = vec![Vec::new(); (max.x - min.x) as usize + 3];
    for z in min.z..=max.z + 1 {
        for (place, x) in (1..).zip(min.x..=max.x + 1) {
            grid.column_runs(x, z, &mut runs);
            let mut column = Vec::new();
            for &(low, high, block) in &runs {
                let Some(kind) = grid.block_type(block) else { continue };
                let known = all_traits.iter().position(|&traits| traits == kind.traits());
                let part = known.unwrap_or_else(|| {
                    all_traits.push(kind.traits());
                    all_traits.len() - 1
                });
                for bottom in (low..=high).map(f64::from) {
                    let top = bottom + f64::from(kind.height());
                    match column.last_mut() {
                        Some((own, _, end)) if *own == part && *end == bottom => *end = top,
                        _ => column.push((part, bottom, top)),
                    }
                }
            }
            let mut add = |axis: usize, faces_high: bool, (part, bottom, top): Span| {
                let min = DVec3::new(x.into(), bottom, z.into());
                let mut max = (min + 1.0).with_y(top);
                max[axis] = min[axis];
                faces.push(Face { part, axis, faces_high, min, max });
            };
            for &(part, bottom, top) in &column {
                add(1, false, (part, bottom, bottom));
                add(1, true, (part, top, top));
            }
            for (axis, before) in [(0, &row[place - 1]), (2, &row[place])] {
                uncovered(before, &column, |span| add(axis, true, span));
                uncovered(&column, before, |span| add(axis, false, span));
            }
            row[place] = column;
            ensure!(
                faces.len() <= MAX_FACES,
                TooLarge,
                "the blocks have more than the {MAX_FACES} faces that a prop may have; split it"
            );
        }
    }
    Ok(faces)
}

/// Visits the stretches of `own` that no span of the same part covers in the column beside it.
fn uncovered(own: &[Span], beside: &[Span], mut visit: impl FnMut(Span)) {
    for &(part, mut bottom, top) in own {
        let first = beside.partition_point(|other| other.2 <= bottom);
        let level = beside[first..].iter().take_while(|other| other.1 < top);
        for &(_, start, end) in level.filter(|other| other.0 == part) {
            if bottom < start {
                visit((part, bottom, start));
            }
            bottom = end;
        }
        if bottom < top {
            visit((part, bottom, top));
        }
    }
}

/// Joins rectangles that continue each other along an axis, and leaves them sorted by part.
fn merge_along(axis: usize, faces: &mut Vec<Face>) {
    let strip = |face: &Face| {
        let across = [(axis + 1) % 3, (axis + 2) % 3];
        let extent = across.map(|other| [face.min[other].to_bits(), face.max[other].to_bits()]);
        (face.part, face.axis, face.faces_high, extent)
    };
    faces.sort_by(|a, b| strip(a).cmp(&strip(b)).then(a.min[axis].total_cmp(&b.min[axis])));
    faces.dedup_by(|next, kept| {
        let continues = strip(next) == strip(kept) && next.min[axis] == kept.max[axis];
        if continues {
            kept.max = next.max;
        }
        continues
    });
}

fn mesh_of(grid: &VoxelGrid, faces: &[Face]) -> Result<Mesh> {
    let (origin, size) = (grid.origin().wide(), f64::from(grid.block_size()));
    let corners = |face: &Face| {
        let first = (face.axis + if face.faces_high { 1 } else { 2 }) % 3;
        let (mut second, mut fourth) = (face.min, face.max);
        (second[first], fourth[first]) = (face.max[first], face.min[first]);
        [face.min, second, face.max, fourth].map(|at| Vec3::narrow(origin + at * size))
    };
    let firsts = (0..4 * faces.len() as u32).step_by(4);
    let triangles = firsts.flat_map(|i| [[i, i + 1, i + 2], [i, i + 2, i + 3]]).collect();
    Mesh::new(faces.iter().flat_map(corners).collect(), triangles).map(Mesh::known_closed)
}
