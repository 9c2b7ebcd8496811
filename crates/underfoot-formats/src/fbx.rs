//! FBX, through ufbx.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use underfoot::prop::Mesh;
use underfoot::{Result, Traits, Transform, Vec3};

use crate::error::{ensure, error};
use crate::io::decode_text;
use crate::scene::{MAX_DEPTH, SceneBuilder};
use crate::weld::Welder;

const MAX_MEMORY: usize = u32::MAX as usize;
/// Under that, parsing may take this much, and more for each byte of the file.
const FREE_MEMORY: usize = 1 << 27;
const MEMORY_PER_BYTE: usize = 256;

pub(crate) fn read(bytes: &[u8], scene: &mut SceneBuilder) -> Result<()> {
    let file = load(bytes)?;
    let to_world = to_world(&file.settings, scene.import.up.is_none());
    let mut meshes = FxHashMap::default();
    for node in &file.nodes {
        let Some(source) = &node.mesh else { continue };
        let name = match &*node.element.name {
            "" => format!("node {}", node.element.typed_id),
            name => name.to_owned(),
        };
        let parents = std::iter::successors(node.parent.as_ref(), |node| node.parent.as_ref());
        let mut ancestors: Vec<&str> =
            parents.filter(|node| !node.is_root).map(|node| &*node.element.name).collect();
        ancestors.reverse();
        let Some(traits) = scene.import.choose(&name, &ancestors, Traits::SOLID) else { continue };

        let mesh = match meshes.entry(source.element.typed_id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                new.insert(triangulate(source, scene).map_err(|it| it.at(&name))?)
            }
        };
        if let Some(mesh) = mesh {
            scene.place(&name, mesh, transform(&node.geometry_to_world).then(to_world), traits)?;
        }
    }
    let unplaced = file.meshes.iter().filter(|mesh| mesh.element.instances.is_empty());
    scene.left_out(unplaced.count(), "meshes that no node places");
    scene.left_out(file.nurbs_surfaces.len(), "NURBS surfaces (export them as meshes)");
    scene.left_out(file.nurbs_curves.len() + file.line_curves.len(), "curves");
    scene.left_out(file.procedural_geometries.len(), "procedural geometries");
    for warning in &file.metadata.warnings {
        scene.warn(warning.description.to_string());
    }
    Ok(())
}

fn load(bytes: &[u8]) -> Result<ufbx::SceneRoot> {
    let earned = bytes.len().saturating_mul(MEMORY_PER_BYTE);
    let memory_limit = earned.saturating_add(FREE_MEMORY).min(MAX_MEMORY);
    let limited = || ufbx::AllocatorOpts { memory_limit, ..Default::default() };
    let options = ufbx::LoadOpts {
        temp_allocator: limited(),
        result_allocator: limited(),
        ignore_animation: true,
        ignore_embedded: true,
        skip_skin_vertices: true,
        index_error_handling: ufbx::IndexErrorHandling::AbortLoading,
        node_depth_limit: MAX_DEPTH as u32,
        file_format: ufbx::FileFormat::Fbx,
        ..Default::default()
    };
    let text;
    let bytes = if bytes.starts_with(b"Kaydara") {
        bytes
    } else {
        text = whole_text(bytes)?;
        text.trim_start().as_bytes()
    };
    ufbx::load_memory(bytes, options).map_err(|cause| match cause.type_ {
        ufbx::ErrorType::MemoryLimit => error!(
            TooLarge,
            "reading it would take over {memory_limit} bytes, the limit for a file of its size"
        ),
        ufbx::ErrorType::OutOfMemory => error!(TooLarge, "there is not the memory to read it"),
        ufbx::ErrorType::NodeDepthLimit => error!(TooLarge, "nodes nest over {MAX_DEPTH} deep"),
        _ => error!(Corrupt, "the FBX data is damaged or cut short: {}", &*cause.description),
    })
}

/// A text file with plain line endings. ufbx would take one that is cut short between two
/// statements for a whole file with nothing placed.
fn whole_text(bytes: &[u8]) -> Result<String> {
    let text = decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = text.lines().map(|line| line.trim_matches([' ', '\t', '\0', '\x1a']));
    let last = lines.rfind(|line| !line.is_empty() && !line.starts_with(';'));
    ensure!(
        text.contains("Connections:") && last.is_some_and(|line| line.ends_with('}')),
        Corrupt,
        "it is not FBX, or it is cut short before the end of its Connections"
    );
    Ok(text)
}

/// Into metres and, if `turn` is set, from the file's axes into ours.
fn to_world(settings: &ufbx::SceneSettings, turn: bool) -> Transform {
    let ufbx::CoordinateAxes { right, up, front } = settings.axes;
    // Axes are numbered +X, -X, +Y, -Y, +Z, -Z, unknown.
    let stated = [right, up, front].map(|axis| axis as usize);
    let axes = if turn && stated.iter().all(|&axis| axis < 6) { stated } else { [0, 2, 4] };
    let unit = if settings.unit_meters > 0.0 { settings.unit_meters } else { 1.0 };
    let mut columns = [[0.0; 4]; 4];
    for (ours, theirs) in axes.into_iter().enumerate() {
        columns[theirs / 2][ours] = if theirs % 2 == 0 { unit } else { -unit };
    }
    Transform::from_columns(columns)
}

fn transform(m: &ufbx::Matrix) -> Transform {
    Transform::from_columns([
        [m.m00, m.m10, m.m20, 0.0],
        [m.m01, m.m11, m.m21, 0.0],
        [m.m02, m.m12, m.m22, 0.0],
        [m.m03, m.m13, m.m23, 1.0],
    ])
}

fn triangulate(mesh: &ufbx::Mesh, scene: &mut SceneBuilder) -> Result<Option<Mesh>> {
    scene.left_out(mesh.num_point_faces + mesh.num_line_faces, "points and lines");
    scene
        .left_out(mesh.all_deformers.len(), "skins and blend shapes (meshes keep their rest pose)");
    let mut welder = Welder::default();
    let mut corners = vec![0; mesh.max_face_triangles * 3];
    for &face in mesh.faces.iter().filter(|face| face.num_indices >= 3) {
        let count = mesh.triangulate_face(&mut corners, face) as usize;
        for triangle in &corners.as_chunks::<3>().0[..count] {
            welder.triangle(triangle.map(|corner| {
                let point = mesh.vertex_position[corner as usize];
                Vec3::new(point.x as f32, point.y as f32, point.z as f32)
            }));
        }
    }
    welder.finish()
}
