//! Writing GLB.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use underfoot::voxel::{Submesh, VoxelMesh};
use underfoot::{Result, Transform};

use crate::error::error;
use crate::instances::Look;
use crate::voxels::linear;
use crate::write::{Part, Surface};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_DATA: u32 = 34962;
const INDEX_DATA: u32 = 34963;

#[derive(Default)]
struct Writer {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    looks: FxHashMap<Look, usize>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

pub(crate) fn write(parts: &[Part]) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    let mut shared = FxHashMap::default();
    for part in parts {
        let mut node = json!({ "name": part.name });
        if is_decomposable(&part.transform) {
            node["mesh"] = match &part.surface {
                Surface::Plain(mesh) => {
                    *shared.entry((mesh.triangles().as_ptr(), part.look)).or_insert_with(|| {
                        let vertices: Vec<_> =
                            mesh.vertices().iter().map(|it| it.to_array()).collect();
                        writer.plain_mesh(&vertices, mesh.triangles(), part.look)
                    })
                }
                Surface::Voxels(mesh) => writer.voxel_mesh(mesh),
            }
            .into();
            if part.transform != Transform::IDENTITY {
                node["matrix"] = part.transform.to_columns().as_flattened().into();
            }
        } else {
            let (vertices, triangles) = part.placed();
            node["mesh"] = writer.plain_mesh(&vertices, &triangles, part.look).into();
        }
        writer.nodes.push(node);
    }
    writer.finish()
}

/// Whether it is a scale, then a turn, then a shift. A node's matrix may not shear.
fn is_decomposable(transform: &Transform) -> bool {
    let columns = transform.to_columns();
    let dot = |a: usize, b: usize| (0..3).map(|n| columns[a][n] * columns[b][n]).sum::<f64>();
    [(0, 1), (1, 2), (2, 0)]
        .iter()
        .all(|&(a, b)| dot(a, b).abs() < 1e-7 * (dot(a, a) * dot(b, b)).sqrt())
}

fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl Writer {
    fn plain_mesh(
        &mut self,
        vertices: &[[f32; 3]],
        triangles: &[[u32; 3]],
        look: Option<&Look>,
    ) -> usize {
        let material = match look {
            Some(look) => self.coloured(look),
            None => self.material("default", false),
        };
        let primitive = json!({
            "attributes": { "POSITION": self.positions(vertices) },
            "indices": self.indices(triangles.as_flattened(), 0),
            "material": material,
        });
        push(&mut self.meshes, json!({ "primitives": [primitive] }))
    }

    fn voxel_mesh(&mut self, mesh: &VoxelMesh) -> usize {
        let primitives: Vec<_> = mesh.submeshes().iter().map(|it| self.submesh(mesh, it)).collect();
        push(&mut self.meshes, json!({ "primitives": primitives }))
    }

    fn submesh(&mut self, mesh: &VoxelMesh, submesh: &Submesh) -> Value {
        let vertices = || submesh.vertices();
        json!({
            "attributes": {
                "POSITION": self.positions(&mesh.positions()[vertices()]),
                "NORMAL": self.vectors(&mesh.normals()[vertices()]),
                "COLOR_0": self.vectors(&mesh.colors()[vertices()]),
                "TEXCOORD_0": self.vectors(&mesh.uvs()[vertices()]),
            },
            "indices": self.indices(&mesh.indices()[submesh.indices()], vertices().start as u32),
            "material": self.material(submesh.material().unwrap_or("default"), submesh.is_transparent()),
        })
    }

    fn material(&mut self, name: &str, transparent: bool) -> usize {
        let (metallic, roughness) = match name {
            "metal" => (1.0, 0.4),
            "glass" | "water" => (0.0, 0.1),
            _ => (0.0, 0.9),
        };
        let material = json!({
            "name": name,
            "alphaMode": if transparent { "BLEND" } else { "OPAQUE" },
            "pbrMetallicRoughness": { "metallicFactor": metallic, "roughnessFactor": roughness },
        });
        let known = self.materials.iter().position(|known| *known == material);
        known.unwrap_or_else(|| push(&mut self.materials, material))
    }

    fn coloured(&mut self, look: &Look) -> usize {
        let [r, g, b, alpha] = look.colour;
        *self.looks.entry(look.clone()).or_insert_with(|| {
            let colour = linear([r, g, b], f32::from(alpha) / 255.0);
            let material = json!({
                "name": *look.model,
                "alphaMode": if alpha < 255 { "BLEND" } else { "OPAQUE" },
                "pbrMetallicRoughness": { "baseColorFactor": colour, "metallicFactor": 0.0 },
            });
            push(&mut self.materials, material)
        })
    }

    fn positions(&mut self, points: &[[f32; 3]]) -> usize {
        let extreme = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).reduce(pick).map(f64::from))
        };
        let accessor = self.vectors(points);
        self.accessors[accessor]["min"] = json!(extreme(f32::min));
        self.accessors[accessor]["max"] = json!(extreme(f32::max));
        accessor
    }

    fn vectors<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let view = self.view(vectors.as_flattened().iter().map(|it| it.to_bits()), VERTEX_DATA);
        self.accessor(view, FLOAT, vectors.len(), &format!("VEC{N}"))
    }

    fn indices(&mut self, indices: &[u32], first: u32) -> usize {
        let view = self.view(indices.iter().map(|index| index - first), INDEX_DATA);
        self.accessor(view, UNSIGNED_INT, indices.len(), "SCALAR")
    }

    fn accessor(&mut self, view: usize, component: u32, count: usize, shape: &str) -> usize {
        let accessor = json!({ "bufferView": view, "componentType": component, "count": count, "type": shape });
        push(&mut self.accessors, accessor)
    }

    fn view(&mut self, words: impl Iterator<Item = u32>, target: u32) -> usize {
        let start = self.binary.len();
        self.binary.extend(words.flat_map(u32::to_le_bytes));
        let length = self.binary.len() - start;
        let view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": length, "target": target });
        push(&mut self.views, view)
    }

    fn finish(self) -> Result<Vec<u8>> {
        let mut document = json!({
            "asset": { "version": "2.0", "generator": "Underfoot" },
            "scene": 0,
            "scenes": [{}],
        });
        // glTF forbids empty lists.
        if !self.nodes.is_empty() {
            document["scenes"][0]["nodes"] = (0..self.nodes.len()).collect();
            document["nodes"] = self.nodes.into();
            document["meshes"] = self.meshes.into();
            document["materials"] = self.materials.into();
            document["accessors"] = self.accessors.into();
            document["bufferViews"] = self.views.into();
            document["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        }
        let mut json = document.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');

        let chunks = [(b"JSON", json), (b"BIN\0", self.binary)];
        let chunks = || chunks.iter().filter(|(_, content)| !content.is_empty());
        let length = 12 + chunks().map(|(_, content)| 8 + content.len()).sum::<usize>();
        let stated = u32::try_from(length)
            .map_err(|_| error!(TooLarge, "it would take {length} bytes, but a GLB holds 4 GB"))?;
        let mut bytes = [*b"glTF", 2u32.to_le_bytes(), stated.to_le_bytes()].concat();
        for (kind, content) in chunks() {
            bytes.extend([(content.len() as u32).to_le_bytes(), **kind].as_flattened());
            bytes.extend(content);
        }
        Ok(bytes)
    }
}
