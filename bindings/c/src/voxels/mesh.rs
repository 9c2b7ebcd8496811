//! Meshes of voxels, to draw.

use std::ffi::c_char;

use underfoot::voxel::{MeshOptions, VoxelMesh};

use super::palette::UfColor;
use super::{UfVoxels, read};
use crate::bridge::{UfError, call, init};
use crate::values::{UfBool, UfCell, UfVec3, nth};

/// Buffers for a GPU. Each quad has four vertices of its own and six indices, counter-clockwise
/// from outside.
pub struct UfVoxelMesh(VoxelMesh);

/// How to mesh.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct UfMeshOptions {
    /// The size of this struct, which its init function sets.
    pub struct_size: u32,
    /// Whether equal faces merge into larger quads, as they do by default.
    pub greedy: UfBool,
    /// Cells above this y count as empty, for a cut-away view. The default is the largest number.
    pub cut_above: i32,
}

impl Default for UfMeshOptions {
    fn default() -> Self {
        Self { struct_size: 0, greedy: 1, cut_above: i32::MAX }
    }
}

impl UfMeshOptions {
    fn get(self) -> MeshOptions {
        let options = MeshOptions::new().with_greedy(self.greedy != 0);
        if self.cut_above == i32::MAX { options } else { options.with_cut_above(self.cut_above) }
    }
}

/// Sets the defaults. `size` is `sizeof(UfMeshOptions)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_mesh_options_init(options: *mut UfMeshOptions, size: usize) -> UfError {
    init(options, size)
}

/// Texture coordinates, for a texture that repeats once in each cell.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfUv {
    /// On a side, it grows to the right.
    pub u: f32,
    /// On a side, it grows downward.
    pub v: f32,
}

/// The triangles of one material, either all opaque or all transparent.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct UfSubmesh {
    /// Where its indices start.
    pub first_index: u32,
    /// How many it has.
    pub index_count: u32,
    /// Whether its blocks are transparent.
    pub transparent: UfBool,
}

/// An empty mesh, to fill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_new(mesh: *mut *mut UfVoxelMesh) -> UfError {
    call(|| made!(mesh).set(UfVoxelMesh(VoxelMesh::default())))
}

/// Meshes the whole grid. That is refused past 2^24 quads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_mesh(
    voxels: *const UfVoxels,
    options: *const UfMeshOptions,
    mesh: *mut UfVoxelMesh,
) -> UfError {
    call(|| {
        let mut mesh = unique!(mesh);
        mesh.0 = read(voxels, |grid| Ok(grid.mesh(&options!(options).get())?))?;
        Ok(())
    })
}

/// Meshes one chunk, taking its neighbours into account.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxels_chunk_mesh(
    voxels: *const UfVoxels,
    chunk: UfCell,
    options: *const UfMeshOptions,
    mesh: *mut UfVoxelMesh,
) -> UfError {
    call(|| {
        let mut mesh = unique!(mesh);
        mesh.0 = read(voxels, |grid| Ok(grid.chunk_mesh(chunk, &options!(options).get())))?;
        Ok(())
    })
}

/// The number of quads, from which the sizes of the buffers follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_quad_count(
    mesh: *const UfVoxelMesh,
    count: *mut usize,
) -> UfError {
    call(|| out!(count).set(shared!(mesh).0.quad_count()))
}

/// Each vertex's position, in world units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_positions(
    mesh: *const UfVoxelMesh,
    positions: *mut UfVec3,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(positions, capacity, count)
            .fill(shared!(mesh).0.positions().iter().map(|&[x, y, z]| UfVec3 { x, y, z }))
    })
}

/// Each vertex's unit normal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_normals(
    mesh: *const UfVoxelMesh,
    normals: *mut UfVec3,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(normals, capacity, count)
            .fill(shared!(mesh).0.normals().iter().map(|&[x, y, z]| UfVec3 { x, y, z }))
    })
}

/// Each vertex's colour: that of its block, without occlusion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_colors(
    mesh: *const UfVoxelMesh,
    colors: *mut UfColor,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(colors, capacity, count)
            .fill(shared!(mesh).0.colors().iter().map(|&[r, g, b, a]| UfColor { r, g, b, a }))
    })
}

/// Each vertex's texture coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_uvs(
    mesh: *const UfVoxelMesh,
    uvs: *mut UfUv,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        buffer!(uvs, capacity, count)
            .fill(shared!(mesh).0.uvs().iter().map(|&[u, v]| UfUv { u, v }))
    })
}

/// Each vertex's ambient occlusion, from 0 (open) to 1. There is none unless the grid has it turned
/// on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_occlusion(
    mesh: *const UfVoxelMesh,
    occlusion: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(occlusion, capacity, count).copy(shared!(mesh).0.occlusion()))
}

/// Three vertices for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_indices(
    mesh: *const UfVoxelMesh,
    indices: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| buffer!(indices, capacity, count).copy(shared!(mesh).0.indices()))
}

/// The parts to draw, opaque ones first and then by material.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_submeshes(
    mesh: *const UfVoxelMesh,
    submeshes: *mut UfSubmesh,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mesh = shared!(mesh);
        buffer!(submeshes, capacity, count).fill(mesh.0.submeshes().iter().map(|part| UfSubmesh {
            first_index: part.indices().start as u32,
            index_count: part.indices().len() as u32,
            transparent: part.is_transparent().into(),
        }))
    })
}

/// The name of a submesh's material, which is empty for the default one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn uf_voxel_mesh_material(
    mesh: *const UfVoxelMesh,
    submesh: usize,
    name: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> UfError {
    call(|| {
        let mesh = shared!(mesh);
        buffer!(name, capacity, count)
            .write(nth(mesh.0.submeshes().iter(), submesh, "submesh")?.material().unwrap_or(""))
    })
}
