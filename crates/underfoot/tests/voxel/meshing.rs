//! Meshes, and the chunks that an edit dirties.

use std::collections::{BTreeMap, BTreeSet};

use underfoot::Cell;
use underfoot::voxel::{Block, BlockType, Face, GridOptions, MeshOptions, VoxelGrid, VoxelMesh};

use crate::model::{At, Model, add, cells, stone_grid};

fn tangents(face: Face) -> [At; 2] {
    let [x, y, z] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
    [[z, y], [x, z], [x, y]][face as usize / 2]
}

fn along(start: At, [u, v]: [At; 2], i: i32, j: i32) -> At {
    add(start, add(u.map(|n| n * i), v.map(|n| n * j)))
}

/// The block, covered fraction and shades of each face of one cell.
type Faces = BTreeMap<(At, Face), (Block, f32, [u8; 4])>;

fn expected_faces(model: &Model) -> Faces {
    let entry = |at: At| model.grid.block_type(model.get(at));
    let mut faces = Faces::new();
    for (&at, &block) in &model.map {
        let height = entry(at).unwrap().height();
        for face in Face::ALL {
            let beyond = add(at, face.normal().to_array().map(|n| n as i32));
            let hiding =
                entry(beyond).filter(|e| !e.is_transparent() || model.get(beyond) == block);
            let hidden_to = hiding.map_or(0.0, BlockType::height);
            let (shows, covered) = match face {
                Face::PosY => (height < 1.0 || hiding.is_none(), 0.0),
                Face::NegY => (hidden_to < 1.0, 0.0),
                _ => (hidden_to < height, hidden_to),
            };
            let front = if face == Face::PosY && height < 1.0 { at } else { beyond };
            let opaque = |i, j| {
                let entry = entry(along(front, tangents(face), i, j));
                u8::from(entry.is_some_and(|e| !e.is_transparent() && e.height() == 1.0))
            };
            let shade = |(i, j)| match opaque(i, 0) + opaque(0, j) {
                _ if !model.grid.has_ambient_occlusion() => 0,
                2 => 3,
                sides => sides + opaque(i, j),
            };
            if shows {
                let shades = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(shade);
                faces.insert((at, face), (block, covered, shades));
            }
        }
    }
    faces
}

/// The faces that the chunks' quads cover, and the number of quads.
fn meshed_faces(grid: &VoxelGrid, options: &MeshOptions) -> (Faces, usize) {
    let (mut faces, mut quads, mut count) = (Faces::new(), Vec::new(), 0);
    for chunk in grid.chunks() {
        grid.chunk_quads(chunk, options, &mut quads);
        count += quads.len();
        for quad in &quads {
            let corner = chunk.to_array().map(|n| n * grid.chunk_size() as i32);
            let [width, height] = quad.size().map(|n| n as i32);
            for [i, j, _] in cells([0; 3], [width - 1, height - 1, 0]) {
                let at = along(add(corner, quad.cell().to_array()), tangents(quad.face()), i, j);
                let old =
                    faces.insert((at, quad.face()), (quad.block(), quad.covered(), quad.shades()));
                assert_eq!(old, None, "two quads cover {at:?}");
            }
        }
    }
    (faces, count)
}

/// The area and signed volume of some triangles, each of which must face along its normals.
fn measure(mesh: &VoxelMesh, indices: std::ops::Range<usize>) -> (f64, f64) {
    let (mut area, mut volume) = (0.0, 0.0);
    for triangle in mesh.indices()[indices].chunks(3) {
        let vertex = |n: usize| glam::Vec3::from(mesh.positions()[triangle[n] as usize]).as_dvec3();
        let doubled = (vertex(1) - vertex(0)).cross(vertex(2) - vertex(0));
        assert_eq!(doubled.normalize().as_vec3().to_array(), mesh.normals()[triangle[0] as usize]);
        area += doubled.length() / 2.0;
        volume += vertex(0).dot(doubled);
    }
    (area, volume / 6.0)
}

fn area(mesh: &VoxelMesh) -> f64 {
    measure(mesh, 0..mesh.indices().len()).0
}

#[test]
fn quads_cover_exactly_the_faces_that_show() {
    for seed in 0..60 {
        let model = Model::after_edits(seed, 10);
        let expected = expected_faces(&model);
        let (plain, plain_count) =
            meshed_faces(&model.grid, &MeshOptions::new().with_greedy(false));
        let (greedy, _) = meshed_faces(&model.grid, &MeshOptions::new());
        assert!(plain == expected && greedy == expected, "seed {seed}");
        assert_eq!(plain_count, expected.len(), "seed {seed}");

        let face_area = |(&(_, face), &(block, covered, _)): (&(At, Face), &(Block, f32, _))| {
            let upright = !matches!(face, Face::PosY | Face::NegY);
            if upright { model.height(block) - f64::from(covered) } else { 1.0 }
        };
        let total = expected.iter().map(face_area).sum::<f64>()
            * f64::from(model.grid.block_size()).powi(2);
        let (options, chunks) = (MeshOptions::new(), model.grid.chunks());
        let pieces = model
            .grid
            .chunk_meshes(&chunks, &options, underfoot::Effort::new().parallel())
            .unwrap();
        assert!(chunks.iter().map(|&key| model.grid.chunk_mesh(key, &options)).eq(pieces.clone()));
        assert_eq!(pieces.iter().map(area).sum::<f64>(), total, "seed {seed}");
        assert_eq!(area(&model.grid.mesh(&options).unwrap()), total, "seed {seed}");
    }
}

#[test]
fn vertices_agree_with_their_quads() {
    for seed in 0..30 {
        let model = Model::after_edits(seed, 6);
        let (grid, mesh) = (&model.grid, model.grid.mesh(&MeshOptions::new()).unwrap());
        let keys = mesh.submeshes().iter().map(|part| (part.is_transparent(), part.material()));
        assert!(keys.is_sorted_by(|a, b| a < b), "seed {seed}");
        assert_eq!(mesh.occlusion().is_empty(), !grid.has_ambient_occlusion() || mesh.is_empty());
        for part in mesh.submeshes() {
            let indices = &mesh.indices()[part.indices()];
            assert!(indices.iter().all(|&index| part.vertices().contains(&(index as usize))));
            for first in part.vertices().step_by(4) {
                let entry = grid.block_type(mesh.blocks()[first / 4]).unwrap();
                assert_eq!(entry.material(), part.material());
                assert_eq!(entry.is_transparent(), part.is_transparent());
                assert_eq!(mesh.colors()[first..first + 4], [entry.color(); 4]);
                // Just behind the middle of a quad lies its block.
                let [a, c] =
                    [0, 2].map(|n| glam::DVec3::from(model.local(mesh.positions()[first + n])));
                let inside =
                    a.midpoint(c) - glam::Vec3::from(mesh.normals()[first]).as_dvec3() * 0.01;
                assert_eq!(model.get(inside.floor().as_ivec3().into()), mesh.blocks()[first / 4]);
                let [uv_a, uv_c] =
                    [0, 2].map(|n| glam::Vec2::from(mesh.uvs()[first + n]).as_dvec2());
                assert_eq!(uv_a.distance_squared(uv_c), a.distance_squared(c), "seed {seed}");
            }
        }
    }
}

#[test]
fn the_dark_corners_are_those_beside_a_block() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded().with_ambient_occlusion(true));
    grid.fill_box([-2, 0, -2], [2, 0, 2], stone).unwrap();
    grid.set([0, 1, 0], stone).unwrap();
    let mesh = grid.mesh(&MeshOptions::new()).unwrap();
    for (&[x, y, z], &occlusion) in mesh.positions().iter().zip(mesh.occlusion()) {
        let at_foot = y == 1.0 && (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&z);
        assert_eq!(occlusion > 0.0, at_foot, "at {x}, {y}, {z}");
    }
}

#[test]
fn a_cut_away_view_is_the_mesh_of_what_is_left() {
    for seed in 0..15 {
        let mut model = Model::after_edits(seed, 8);
        let y = model.focus[1] + model.rng.i32(-2..5);
        let (options, mut rest) = (MeshOptions::new().with_cut_above(y), model.grid.clone());
        rest.fill_box([i32::MIN, y + 1, i32::MIN], [i32::MAX; 3], Block::EMPTY).unwrap();
        assert!(model.grid.mesh(&options) == rest.mesh(&MeshOptions::new()), "seed {seed}");
        for key in model.grid.chunks() {
            let same =
                model.grid.chunk_mesh(key, &options) == rest.chunk_mesh(key, &MeshOptions::new());
            assert!(same, "seed {seed}");
        }
    }
}

fn meshes(grid: &VoxelGrid) -> BTreeMap<Cell, VoxelMesh> {
    let all = grid.chunks().into_iter().map(|key| (key, grid.chunk_mesh(key, &MeshOptions::new())));
    all.filter(|(_, mesh)| !mesh.is_empty()).collect()
}

#[test]
fn an_edit_dirties_exactly_the_chunks_whose_mesh_changes() {
    for seed in 0..30 {
        let mut model = Model::new(seed);
        let mut before = BTreeMap::new();
        for step in 0..40 {
            match step % 8 {
                0 | 1 => model.paint(),
                7 => {
                    let name = format!("block {}", model.rng.usize(0..7));
                    let entry = BlockType::new(name).with_color([model.rng.f32(); 4]);
                    let entry = entry.with_height([1.0, 1.0, 0.5][model.rng.usize(0..3)]);
                    model.grid.add_block(entry.with_transparent(model.rng.bool())).unwrap();
                }
                6 if step == 22 => model.grid.set_ambient_occlusion(model.rng.bool()),
                _ => model.set_one(),
            }
            let after = meshes(&model.grid);
            let keys: BTreeSet<Cell> = before.keys().chain(after.keys()).copied().collect();
            let changed =
                Vec::from_iter(keys.into_iter().filter(|k| before.get(k) != after.get(k)));
            assert_eq!(model.grid.is_dirty(), !changed.is_empty(), "seed {seed}, step {step}");
            assert_eq!(model.grid.take_dirty(), changed, "seed {seed}, step {step}");
            before = after;
        }
    }
}

#[test]
fn dirty_flags_clear_one_at_a_time() {
    let (mut grid, stone) = stone_grid(GridOptions::unbounded());
    grid.set_many([([5, 5, 5], stone), ([40, 5, 5], stone)]).unwrap();
    grid.clear_dirty([0, 0, 0]);
    assert_eq!(grid.dirty_chunks(), [Cell::new(1, 0, 0)]);
    grid.set([6, 5, 5], stone).unwrap();
    grid.clear_dirty([1, 0, 0]);
    assert_eq!(grid.dirty_chunks(), [Cell::new(0, 0, 0)]);
    grid.clear_all_dirty();
    grid.set([6, 5, 5], stone).unwrap();
    assert!(!grid.is_dirty());
}

#[test]
fn face_1_chunk_borders() {
    let options = MeshOptions::new();
    let (mut grid, stone) = stone_grid(GridOptions::unbounded().with_chunk_size(16));
    grid.fill_box([15, 0, 0], [16, 0, 0], stone).unwrap();
    let pieces = grid.take_dirty().into_iter().map(|key| grid.chunk_mesh(key, &options));
    let pieces: Vec<VoxelMesh> = pieces.collect();
    assert_eq!(pieces.iter().map(area).sum::<f64>(), 10.0);
    let mut quads = pieces.iter().flat_map(|mesh| mesh.positions().chunks(4));
    assert!(!quads.any(|quad| quad.iter().all(|corner| corner[0] == 16.0)));

    grid.set([16, 0, 0], Block::EMPTY).unwrap();
    assert_eq!(grid.dirty_chunks(), [Cell::new(0, 0, 0), Cell::new(1, 0, 0)]);
    assert_eq!(area(&grid.chunk_mesh([0, 0, 0], &options)), 6.0);
    assert!(grid.chunk_mesh([1, 0, 0], &options).is_empty());

    grid.fill_box([0; 3], [15; 3], stone).unwrap();
    let full = grid.chunk_mesh([0, 0, 0], &options);
    assert_eq!((area(&full), full.quad_count()), (1536.0, 6));
    grid.set([8; 3], Block::EMPTY).unwrap();
    let hollow = grid.chunk_mesh([0, 0, 0], &options);
    assert_eq!(measure(&hollow, 0..hollow.indices().len()), (1542.0, 4095.0));
}

#[test]
fn face_2_glass_beside_stone() {
    let (mut grid, stone) = stone_grid(GridOptions::dense([3, 1, 1]));
    let glass = grid.add_block(BlockType::new("glass").with_transparent(true)).unwrap();
    grid.write_region([0, 0, 0], [2, 0, 0], &[stone, glass, glass]).unwrap();
    for (greedy, quads) in [(true, 11), (false, 15)] {
        let mesh = grid.mesh(&MeshOptions::new().with_greedy(greedy)).unwrap();
        let parts = mesh.submeshes().iter();
        let parts = parts.map(|part| (part.is_transparent(), measure(&mesh, part.indices()).0));
        assert_eq!(Vec::from_iter(parts), [(false, 6.0), (true, 9.0)]);
        assert_eq!(mesh.quad_count(), quads);
    }
}
