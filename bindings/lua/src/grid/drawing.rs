//! Chunks, their dirty flags and their meshes.

use mlua::{Lua, Value};
use underfoot::Cell;
use underfoot::voxel::{MeshOptions, VoxelGrid, VoxelMesh};

use crate::bridge::{Answer, Arg, Keyed, Packed, Result, Type, answers, calls, expected};

/// A chunk's place as `"cx,cy,cz"`, which can be a key of a table.
pub struct ChunkKey(pub Cell);

impl Arg for ChunkKey {
    fn given() -> Type {
        Type::String
    }

    fn read(value: &Value) -> Result<Self> {
        let parsed = String::read(value).ok().and_then(|key| {
            let parts: Option<Vec<i32>> = key.split(',').map(|part| part.parse().ok()).collect();
            <[i32; 3]>::try_from(parts?).ok()
        });
        parsed
            .map_or_else(|| expected("a key such as \"0,-1,2\"", value), |key| Ok(Self(key.into())))
    }
}

impl Answer for ChunkKey {
    fn kind() -> Type {
        Type::String
    }

    fn write(self, lua: &Lua) -> Result<Value> {
        format!("{},{},{}", self.0.x, self.0.y, self.0.z).write(lua)
    }
}

answers!(
    /// A chunk's place in chunks, and its first and last cells.
    struct Chunk {
        cx: i32,
        cy: i32,
        cz: i32,
        min: Cell,
        max: Cell,
    }

    struct ChunkEntry {
        key: ChunkKey,
        chunk: Chunk,
    }

    /// The triangles of one material. Places in buffers count from 0.
    struct Submesh {
        /// Nil for the default material.
        material: Option<String>,
        /// These come after the opaque ones.
        transparent: bool,
        first_index: usize,
        index_count: usize,
        first_vertex: usize,
        vertex_count: usize,
    }

    /// Buffers ready for a GPU, in world units.
    struct MeshDescriptor {
        vertex_count: usize,
        index_count: usize,
        /// Three f32 for each vertex.
        positions: Packed,
        /// Three f32 for each vertex.
        normals: Packed,
        /// Four f32 for each vertex.
        colors: Packed,
        /// Two f32 for each vertex.
        uvs: Packed,
        /// One f32 for each vertex, if the grid has ambient occlusion.
        occlusion: Packed,
        /// Three u32 for each triangle, counting from 0, counter-clockwise from outside.
        indices: Packed,
        submeshes: Vec<Submesh>,
    }
);

fn entry(grid: &VoxelGrid, key: Cell) -> ChunkEntry {
    let side = grid.chunk_size() as i32;
    let [min, max] = [0, side - 1].map(|by| key.to_array().map(|part| part * side + by).into());
    ChunkEntry { key: ChunkKey(key), chunk: Chunk { cx: key.x, cy: key.y, cz: key.z, min, max } }
}

fn mesh_options(greedy: Option<bool>, cut_above: Option<i32>) -> MeshOptions {
    let options = MeshOptions::new().with_greedy(greedy == Some(true));
    cut_above.into_iter().fold(options, MeshOptions::with_cut_above)
}

fn descriptor(mesh: &VoxelMesh) -> MeshDescriptor {
    let floats = |floats: &[f32]| Packed::of(floats.iter().copied());
    let submeshes = mesh.submeshes().iter().map(|part| Submesh {
        material: part.material().map(Into::into),
        transparent: part.is_transparent(),
        first_index: part.indices().start,
        index_count: part.indices().len(),
        first_vertex: part.vertices().start,
        vertex_count: part.vertices().len(),
    });
    MeshDescriptor {
        vertex_count: mesh.positions().len(),
        index_count: mesh.indices().len(),
        positions: floats(mesh.positions().as_flattened()),
        normals: floats(mesh.normals().as_flattened()),
        colors: floats(mesh.colors().as_flattened()),
        uvs: floats(mesh.uvs().as_flattened()),
        occlusion: floats(mesh.occlusion()),
        indices: Packed::of(mesh.indices().iter().copied()),
        submeshes: submeshes.collect(),
    }
}

calls!(
    pub mod methods {
        /// Whether any of its mesh has changed since the flags were cleared.
        fn isDirty(this: &VoxelGrid) -> bool {
            this.is_dirty()
        }

        /// The set of the keys of the chunks whose mesh has changed. A dense grid has none.
        fn dirtyChunks(this: &VoxelGrid) -> Keyed<ChunkKey, bool> {
            let keys = if this.is_dense() { Vec::new() } else { this.dirty_chunks() };
            Keyed(keys.into_iter().map(|key| (ChunkKey(key), true)).collect())
        }

        /// Clears one chunk's dirty flag, or all of them.
        fn clearDirty(this: &mut VoxelGrid, key: Option<ChunkKey>) {
            match key {
                Some(ChunkKey(key)) => this.clear_dirty(key),
                None => this.clear_all_dirty(),
            }
        }

        /// The chunks that hold a block, sorted by cx, cy and cz.
        fn chunks_sorted(this: &VoxelGrid) -> Vec<ChunkEntry> {
            this.chunks().into_iter().map(|key| entry(&this, key)).collect()
        }

        /// The key of the chunk that holds a cell.
        fn chunkKey(this: &VoxelGrid, x: i32, y: i32, z: i32) -> ChunkKey {
            ChunkKey(this.chunk_of([x, y, z]))
        }

        /// The whole grid's mesh. `greedy` merges faces, and `cutAbove` leaves out the cells above
        /// that y and caps the cut.
        fn buildMesh(
            this: &VoxelGrid,
            greedy: Option<bool>,
            cut_above: Option<i32>,
        ) -> MeshDescriptor {
            descriptor(&this.mesh(&mesh_options(greedy, cut_above))?)
        }

        /// One chunk's mesh, right at its seams, or nil if it has nothing to draw.
        fn buildChunkMesh(
            this: &VoxelGrid,
            key: ChunkKey,
            greedy: Option<bool>,
            cut_above: Option<i32>,
        ) -> Option<MeshDescriptor> {
            let mesh = this.chunk_mesh(key.0, &mesh_options(greedy, cut_above));
            (!mesh.is_empty()).then(|| descriptor(&mesh))
        }
    }
);
