//! From a glTF document to props.

use std::borrow::Cow;
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use underfoot::prop::Mesh;
use underfoot::{Result, Traits, Transform, Vec3};

use super::buffer::{self, Buffers};
use super::schema::{Document, Header, InstanceAttributes, Node, Primitive, item};
use crate::error::{ensure, error};
use crate::io::{decode_text, quoted};
use crate::scene::{MAX_DEPTH, SceneBuilder};
use crate::weld::Welder;

/// Starts of the names of extensions that are read, or that do not move a surface.
const UNDERSTOOD: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "KHR_mesh_quantization",
    #[cfg(feature = "draco")]
    "KHR_draco_mesh_compression",
    #[cfg(feature = "meshopt")]
    "EXT_meshopt_compression",
    #[cfg(feature = "meshopt")]
    "KHR_meshopt_compression",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_techniques_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_",
    "KHR_node_",
    "KHR_xmp",
];

type Positions = Rc<Vec<[f32; 3]>>;

struct Reader<'a> {
    buffers: Buffers<'a>,
    meshes: FxHashMap<usize, Option<Mesh>>,
    /// Kept because many primitives may each use a little of one large accessor.
    positions: FxHashMap<usize, Positions>,
}

pub(crate) fn read(bytes: &[u8], folder: Option<&Path>, scene: &mut SceneBuilder) -> Result<()> {
    let (json, binary) = buffer::split(bytes)?;
    let document = parse(decode_text(json).trim_end_matches('\0'))?;
    let buffers = Buffers::new(&document, binary, folder, scene.import, bytes.len());
    let mut reader = Reader { buffers, meshes: Default::default(), positions: Default::default() };
    let names: Vec<_> =
        (0..document.nodes.len()).map(|index| node_name(&document, index)).collect();

    let mut visited = vec![false; document.nodes.len()];
    let mut ancestors = Vec::new();
    let roots = roots(&document)?.into_iter().rev();
    let mut pending: Vec<_> = roots.map(|root| (root, 0, Transform::IDENTITY)).collect();
    while let Some((index, depth, parent)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        ensure!(!visited[index], Corrupt, "node {index} has two parents, or is its own ancestor");
        ensure!(depth < MAX_DEPTH, TooLarge, "nodes nest over {MAX_DEPTH} deep");
        visited[index] = true;
        ancestors.truncate(depth);
        let (name, transform) = (&*names[index], local_transform(node).then(parent));
        if let Some(mesh) = node.mesh
            && let Some(traits) = scene.import.choose(name, &ancestors, Traits::SOLID)
        {
            let in_node = |error: underfoot::Error| error.at(format_args!("node {}", quoted(name)));
            if let Some(mesh) = reader.mesh(mesh, node, scene).map_err(in_node)? {
                for instance in reader.instances(node, name, &mesh, scene).map_err(in_node)? {
                    scene.place(name, &mesh, instance.then(transform), traits)?;
                }
            }
        }
        ancestors.push(name);
        pending.extend(node.children.iter().rev().map(|&child| (child, depth + 1, transform)));
    }

    let unseen = document.nodes.iter().zip(visited).filter(|(_, seen)| !seen);
    let unseen = unseen.filter(|(node, _)| node.mesh.is_some()).count();
    scene.left_out(unseen, "nodes with meshes outside the default scene");
    let mut unplaced = vec![true; document.meshes.len()];
    for mesh in document.nodes.iter().filter_map(|node| node.mesh) {
        unplaced.get_mut(mesh).into_iter().for_each(|unplaced| *unplaced = false);
    }
    scene.left_out(unplaced.iter().filter(|&&it| it).count(), "meshes that no node places");
    Ok(())
}

fn parse(json: &str) -> Result<Document> {
    let invalid = |cause| error!(Corrupt, "its JSON is not valid glTF: {cause}");
    let version = serde_json::from_str::<Header>(json).map_err(invalid)?.asset.version;
    ensure!(
        version.split('.').next() == Some("2"),
        Unsupported,
        "it is glTF {version}, but only version 2 is read"
    );
    let document: Document = crate::json::from_str(json).map_err(invalid)?;
    for extension in &document.extensions_required {
        ensure!(
            UNDERSTOOD.iter().any(|start| extension.starts_with(start)),
            Unsupported,
            "it requires the extension {extension}, which this build does not read"
        );
    }
    Ok(document)
}

/// The top nodes of the default scene or, with no scenes, every node without a parent.
fn roots(document: &Document) -> Result<Vec<usize>> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone());
    }
    let mut is_root = vec![true; document.nodes.len()];
    for &child in document.nodes.iter().flat_map(|node| &node.children) {
        item(&document.nodes, child, "node")?;
        is_root[child] = false;
    }
    Ok((0..is_root.len()).filter(|&node| is_root[node]).collect())
}

fn node_name(document: &Document, index: usize) -> Cow<'_, str> {
    let node = &document.nodes[index];
    let of_mesh = node.mesh.and_then(|mesh| document.meshes.get(mesh)?.name.as_ref());
    let name = node.name.iter().chain(of_mesh).find(|name| !name.is_empty());
    name.map_or_else(|| format!("node {index}").into(), Cow::from)
}

fn local_transform(node: &Node) -> Transform {
    match node.matrix {
        Some(m) => {
            Transform::from_columns([0, 4, 8, 12].map(|n| [m[n], m[n + 1], m[n + 2], m[n + 3]]))
        }
        None => compose(node.translation, node.rotation, node.scale),
    }
}

fn compose(shift: Option<[f64; 3]>, turn: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Transform {
    let scale = scale.map(Transform::scale).unwrap_or_default();
    let mut columns = scale.then(turn.map(Transform::rotation).unwrap_or_default()).to_columns();
    columns[3][..3].copy_from_slice(&shift.unwrap_or_default());
    Transform::from_columns(columns)
}

impl Reader<'_> {
    /// All of a mesh's primitives as one, so that a shell of several materials stays closed.
    fn mesh(
        &mut self,
        index: usize,
        node: &Node,
        scene: &mut SceneBuilder,
    ) -> Result<Option<Mesh>> {
        let source = item(&self.buffers.document.meshes, index, "mesh")?;
        // Any number of nodes may share a mesh's weights, so not all of those are read.
        let weights = node.weights.as_ref().unwrap_or(&source.weights);
        let morphed = weights.iter().take(1024).any(|&weight| weight != 0.0);
        let posed = usize::from(morphed || node.skin.is_some());
        scene.left_out(posed, "skins and blend shapes (meshes keep their rest pose)");
        if let Some(mesh) = self.meshes.get(&index) {
            return Ok(mesh.clone());
        }
        let mut welder = Welder::default();
        for (n, primitive) in source.primitives.iter().enumerate() {
            self.add_primitive(primitive, &mut welder, scene)
                .map_err(|error| error.at(format_args!("mesh {index}, primitive {n}")))?;
        }
        let mesh = welder.finish()?;
        self.meshes.insert(index, mesh.clone());
        Ok(mesh)
    }

    fn add_primitive(
        &mut self,
        primitive: &Primitive,
        welder: &mut Welder,
        scene: &mut SceneBuilder,
    ) -> Result<()> {
        let mode = primitive.mode.unwrap_or(4);
        ensure!(mode <= 6, Corrupt, "{mode} is not a primitive mode");
        let Some(accessor) = primitive.attributes.position.filter(|_| mode >= 4) else {
            scene.left_out(1, "primitives of points, of lines or without positions");
            return Ok(());
        };
        let (positions, corners, mode) = match &primitive.extensions.draco {
            #[cfg(feature = "draco")]
            Some(draco) => {
                let accessor = item(&self.buffers.document.accessors, accessor, "accessor")?;
                let (positions, corners) =
                    super::draco::decompress(&self.buffers, draco, accessor)?;
                (Rc::new(positions), corners, 4)
            }
            _ => {
                let positions = self.positions(accessor)?;
                let corners = match primitive.indices {
                    Some(indices) => self.buffers.indices(indices)?,
                    None => {
                        self.buffers.spend(positions.len())?;
                        (0..positions.len() as u32).collect()
                    }
                };
                (positions, corners, mode)
            }
        };
        if let Some(index) = corners.iter().find(|&&corner| corner as usize >= positions.len()) {
            return Err(error!(Corrupt, "it uses vertex {index}, but has {}", positions.len()));
        }
        let count = corners.len();
        ensure!(mode != 4 || count % 3 == 0, Corrupt, "{count} corners do not make triangles");
        let triangles = if mode == 4 { count / 3 } else { count.saturating_sub(2) };
        let has_room = welder.triangles.len() + triangles <= Mesh::MAX_TRIANGLES;
        ensure!(has_room, TooLarge, "the mesh has over {} triangles", Mesh::MAX_TRIANGLES);
        for n in 0..triangles {
            let triangle = match mode {
                4 => [3 * n, 3 * n + 1, 3 * n + 2],
                5 => [n, n + 1 + n % 2, n + 2 - n % 2],
                _ => [n + 1, n + 2, 0],
            };
            welder.triangle(triangle.map(|at| Vec3::from(positions[corners[at] as usize])));
        }
        Ok(())
    }

    fn positions(&mut self, accessor: usize) -> Result<Positions> {
        if let Some(known) = self.positions.get(&accessor) {
            return Ok(known.clone());
        }
        let positions = Rc::new(self.buffers.vectors(accessor)?);
        self.positions.insert(accessor, positions.clone());
        Ok(positions)
    }

    /// Where the copies of a node's mesh are, relative to the node.
    fn instances(
        &self,
        node: &Node,
        name: &str,
        mesh: &Mesh,
        scene: &SceneBuilder,
    ) -> Result<Vec<Transform>> {
        let Some(instancing) = &node.extensions.instancing else {
            return Ok(vec![Transform::IDENTITY]);
        };
        let InstanceAttributes { translation, rotation, scale } = instancing.attributes;
        let mut count = None;
        for accessor in [translation, rotation, scale].into_iter().flatten() {
            let length = item(&self.buffers.document.accessors, accessor, "accessor")?.count;
            let first = *count.get_or_insert(length);
            ensure!(length == first, Corrupt, "its instances number both {first} and {length}");
        }
        let count = count.unwrap_or(1);
        scene.check_room(count, mesh)?;
        // A prop takes as much memory as many vertices do.
        self.buffers.spend(count.saturating_mul(32 + name.len() / 4))?;
        let shifts = translation.map(|accessor| self.buffers.vectors::<3>(accessor)).transpose()?;
        let turns = rotation.map(|accessor| self.buffers.vectors(accessor)).transpose()?;
        let scales = scale.map(|accessor| self.buffers.vectors(accessor)).transpose()?;
        let instance = |n: usize| {
            let shift = shifts.as_ref().map(|all| all[n].map(f64::from));
            compose(shift, turns.as_ref().map(|all| all[n]), scales.as_ref().map(|all| all[n]))
        };
        Ok((0..count).map(instance).collect())
    }
}
