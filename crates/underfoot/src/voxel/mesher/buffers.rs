//! Quads as flat vertex buffers.

use std::ops::Range;

use glam::{DVec3, IVec3};

use super::Quad;
use crate::Vec3;
use crate::voxel::{Block, BlockType, Face, VoxelGrid};

/// The triangles of one material, either all opaque or all transparent.
#[derive(Clone, Debug, PartialEq)]
pub struct Submesh {
    material: Option<String>,
    transparent: bool,
    quads: Range<usize>,
}

impl Submesh {
    /// The material's name, unless it is the default one.
    pub fn material(&self) -> Option<&str> {
        self.material.as_deref()
    }

    /// Whether its blocks are transparent.
    pub fn is_transparent(&self) -> bool {
        self.transparent
    }

    /// Its part of [`VoxelMesh::indices`].
    pub fn indices(&self) -> Range<usize> {
        6 * self.quads.start..6 * self.quads.end
    }

    /// The vertices that those indices refer to.
    pub fn vertices(&self) -> Range<usize> {
        4 * self.quads.start..4 * self.quads.end
    }
}

/// Buffers ready for a GPU. Each quad has four vertices of its own and six indices, and both its
/// vertices and its triangles run counter-clockwise as seen from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VoxelMesh {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colors: Vec<[f32; 4]>,
    uvs: Vec<[f32; 2]>,
    occlusion: Vec<f32>,
    indices: Vec<u32>,
    blocks: Vec<Block>,
    submeshes: Vec<Submesh>,
}

impl VoxelMesh {
    /// Each vertex's position, in world units.
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.positions
    }

    /// Each vertex's unit normal.
    pub fn normals(&self) -> &[[f32; 3]] {
        &self.normals
    }

    /// Each vertex's colour: that of its block, without occlusion.
    pub fn colors(&self) -> &[[f32; 4]] {
        &self.colors
    }

    /// Each vertex's texture coordinates, for a texture that repeats once per cell. On a side, u
    /// grows to the right and v downward.
    pub fn uvs(&self) -> &[[f32; 2]] {
        &self.uvs
    }

    /// Each vertex's ambient occlusion, from 0 (open) to 1. Empty unless the grid has it turned on.
    pub fn occlusion(&self) -> &[f32] {
        &self.occlusion
    }

    /// Three vertices for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// Each quad's block.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The parts to draw, opaque ones first and then by material.
    pub fn submeshes(&self) -> &[Submesh] {
        &self.submeshes
    }

    /// The number of quads.
    pub fn quad_count(&self) -> usize {
        self.blocks.len()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// `pieces` gives the cell that each range of `quads` is counted from.
    pub(super) fn build(
        grid: &VoxelGrid,
        quads: &[Quad],
        pieces: &[(IVec3, Range<usize>)],
    ) -> Self {
        let (submeshes, submesh_of) = group(grid, quads);
        let mut next: Vec<usize> = submeshes.iter().map(|submesh| submesh.quads.start).collect();
        let vertices = 4 * quads.len();
        let mut mesh = Self {
            positions: vec![[0.0; 3]; vertices],
            normals: vec![[0.0; 3]; vertices],
            colors: vec![[0.0; 4]; vertices],
            uvs: vec![[0.0; 2]; vertices],
            occlusion: vec![0.0; if grid.options.ambient_occlusion { vertices } else { 0 }],
            indices: vec![0; 6 * quads.len()],
            blocks: vec![Block::EMPTY; quads.len()],
            submeshes,
        };
        for (corner, range) in pieces {
            for &quad in &quads[range.clone()] {
                let place = &mut next[submesh_of[usize::from(quad.block().index())]];
                mesh.write(*place, grid, *corner, quad);
                *place += 1;
            }
        }
        mesh
    }

    #[inline]
    fn write(&mut self, place: usize, grid: &VoxelGrid, corner: IVec3, quad: Quad) {
        let (face, at, entry) = (quad.face(), corner + quad.offset(), &grid.palette[quad.block()]);
        let beyond =
            if grid.palette.has_slabs() { grid.tree.get(at + face.step()) } else { Block::EMPTY };
        let span = grid.palette.showing(quad.block(), face, beyond).unwrap_or_default();
        let [bottom, top] = span.map(f64::from);
        let [width, height] = quad.size().map(f64::from);
        let (low, high) =
            if face.axis() == 1 { (0.0, height) } else { (bottom, height - 1.0 + top) };
        let lift = match face {
            Face::PosX => DVec3::X,
            Face::PosY => DVec3::Y * top,
            Face::PosZ => DVec3::Z,
            _ => DVec3::ZERO,
        };
        let [along_u, along_v] = face.tangents().map(|axis| DVec3::AXES[axis]);
        // From outside these faces, the quad's width runs to the left.
        let mirrored = matches!(face, Face::PosX | Face::PosY | Face::NegZ);
        let order = if mirrored { [1, 0, 3, 2] } else { [0, 1, 2, 3] };
        let corners = order.map(|n| [(0.0, low), (width, low), (width, high), (0.0, high)][n]);
        let shades = order.map(|n| quad.shades()[n]);

        self.positions.as_chunks_mut().0[place] = corners.map(|(u, v)| {
            Vec3::narrow(grid.in_world(at.as_dvec3() + lift + along_u * u + along_v * v)).into()
        });
        self.uvs.as_chunks_mut().0[place] = corners
            .map(|(u, v)| [if mirrored { width - u } else { u } as f32, (height - v) as f32]);
        self.normals.as_chunks_mut().0[place] = [face.normal().into(); 4];
        self.colors.as_chunks_mut().0[place] = [entry.color(); 4];
        if let Some(occlusion) = self.occlusion.as_chunks_mut().0.get_mut(place) {
            *occlusion = shades.map(|shade| f32::from(shade) / 3.0);
        }
        // Splitting along the lighter diagonal keeps a dark corner's shade in its corner.
        let flipped = shades[0] + shades[2] > shades[1] + shades[3];
        let triangles = if flipped { [1, 2, 3, 1, 3, 0] } else { [0, 1, 2, 0, 2, 3] };
        self.indices.as_chunks_mut().0[place] = triangles.map(|n| 4 * place as u32 + n);
        self.blocks[place] = quad.block();
    }
}

/// The submeshes that the quads make, and for each block's index the place of its submesh.
fn group(grid: &VoxelGrid, quads: &[Quad]) -> (Vec<Submesh>, Vec<usize>) {
    let last = quads.iter().map(|quad| quad.block().index()).max().unwrap_or(0);
    let mut counts = vec![0; usize::from(last) + 1];
    quads.iter().for_each(|quad| counts[usize::from(quad.block().index())] += 1);
    let mut used: Vec<(Block, &BlockType)> = (1..=last)
        .filter(|&index| counts[usize::from(index)] > 0)
        .map(|index| (Block::from_index(index), &grid.palette[Block::from_index(index)]))
        .collect();
    fn key<'a>((_, entry): &(Block, &'a BlockType)) -> (bool, Option<&'a str>) {
        (entry.is_transparent(), entry.material())
    }
    used.sort_by_key(key);
    let (mut submeshes, mut submesh_of, mut end) = (Vec::new(), vec![0; counts.len()], 0);
    for alike in used.chunk_by(|a, b| key(a) == key(b)) {
        let start = end;
        for (block, _) in alike {
            end += counts[usize::from(block.index())];
            submesh_of[usize::from(block.index())] = submeshes.len();
        }
        let (transparent, material) = key(&alike[0]);
        submeshes.push(Submesh {
            material: material.map(Into::into),
            transparent,
            quads: start..end,
        });
    }
    (submeshes, submesh_of)
}
