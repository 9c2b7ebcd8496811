//! From a scene to a file.

use std::borrow::Cow;
use std::path::Path;

use underfoot::prop::{Mesh, Prop, Shape};
use underfoot::voxel::{MeshOptions, VoxelMesh};
use underfoot::{Result, Transform};

use crate::error::error;
use crate::instances::Look;
use crate::io::write_atomically;
use crate::scene::determinant;
use crate::{Format, Scene};

/// Writes `scene` as the OBJ or GLB that the extension of `path` names. Voxels become a greedy
/// mesh with their colours, and a map's instances boxes and prisms with theirs. Neither format holds traits.
///
/// # Errors
/// Another extension, a scene too large for the format, or a failed write. A file that was at
/// `path` is then left as it was.
pub fn write(path: impl AsRef<Path>, scene: &Scene) -> Result<()> {
    let path = path.as_ref();
    let bytes = Format::from_path(path)
        .ok_or_else(|| error!(Unsupported, "its name must end in .obj or .glb"))
        .and_then(|format| write_bytes(format, scene))
        .map_err(|error| error.at(path.display()))?;
    write_atomically(path, |out| out.write_all(&bytes))
}

/// The contents of the file that [`write()`] would make. The same scene gives the same bytes.
///
/// # Errors
/// A format other than [`Format::Obj`] and [`Format::Glb`], or a scene too large for it.
pub fn write_bytes(format: Format, scene: &Scene) -> Result<Vec<u8>> {
    let scene =
        &scene.clone().with_map_as_props()?.with_cells_as_prop()?.with_sectors_as_props()?;
    match format {
        #[cfg(feature = "obj")]
        Format::Obj => Ok(crate::obj::write(&parts(scene)?).into_bytes()),
        #[cfg(feature = "gltf")]
        Format::Glb => crate::gltf::write(&parts(scene)?),
        _ => Err(error!(Unsupported, "a mesh cannot be written as {format}; use .obj or .glb")),
    }
}

pub(crate) enum Surface {
    Plain(Mesh),
    Voxels(VoxelMesh),
}

/// Something with at least one triangle to write.
pub(crate) struct Part<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) surface: Surface,
    pub(crate) transform: Transform,
    pub(crate) look: Option<&'a Look>,
}

impl Part<'_> {
    /// Its vertices and triangles as placed, still counter-clockwise from outside.
    pub(crate) fn placed(&self) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
        let place = |point: [f32; 3]| self.transform.apply(point).to_array();
        let (vertices, mut triangles) = match &self.surface {
            Surface::Plain(mesh) => {
                let vertices = mesh.vertices().iter().map(|&vertex| place(vertex.into()));
                (vertices.collect(), mesh.triangles().to_vec())
            }
            Surface::Voxels(mesh) => {
                let vertices = mesh.positions().iter().copied().map(place);
                (vertices.collect(), mesh.indices().as_chunks().0.to_vec())
            }
        };
        let [x, y, z, _] = self.transform.to_columns().map(|[x, y, z, _]| [x, y, z]);
        if determinant([x, y, z]) < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        (vertices, triangles)
    }
}

fn parts(scene: &Scene) -> Result<Vec<Part<'_>>> {
    let mut parts = Vec::new();
    if let Some(grid) = scene.voxels() {
        let surface = Surface::Voxels(grid.mesh(&MeshOptions::new())?);
        parts.push(Part {
            name: "voxels".into(),
            surface,
            transform: Transform::IDENTITY,
            look: None,
        });
    }
    for (number, prop) in scene.visible_props() {
        let name = prop.name().map_or_else(|| format!("prop {number}").into(), Cow::Borrowed);
        let surface = surface(prop).map_err(|error| error.at(format_args!("prop {name:?}")))?;
        parts.push(Part {
            name,
            surface,
            transform: *prop.transform(),
            look: scene.looks.get(number),
        });
    }
    parts.retain(|part| match &part.surface {
        Surface::Plain(mesh) => !mesh.triangles().is_empty(),
        Surface::Voxels(mesh) => !mesh.is_empty(),
    });
    Ok(parts)
}

fn surface(prop: &Prop) -> Result<Surface> {
    if !prop.transform().to_columns().as_flattened().iter().all(|entry| entry.is_finite()) {
        return Err(error!(InvalidInput, "its transform is not finite"));
    }
    match prop.shape() {
        Shape::Mesh(mesh) => Ok(Surface::Plain(mesh.clone())),
        Shape::Cuboid(bounds) => Mesh::cuboid(*bounds).map(Surface::Plain),
        Shape::Voxels(grid) => grid.mesh(&MeshOptions::new()).map(Surface::Voxels),
        _ => Err(error!(Unsupported, "its kind of shape cannot be written")),
    }
}

impl Scene {
    /// All that [`write()`] would write, as one mesh with everything in its place.
    ///
    /// # Errors
    /// More triangles than a mesh holds.
    pub fn to_mesh(&self) -> Result<Mesh> {
        let scene =
            self.clone().with_map_as_props()?.with_cells_as_prop()?.with_sectors_as_props()?;
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for part in parts(&scene)? {
            let (own_vertices, own_triangles) = part.placed();
            let first = vertices.len() as u32;
            vertices.extend(own_vertices.into_iter().map(underfoot::Vec3::from));
            triangles.extend(own_triangles.iter().map(|it| it.map(|corner| first + corner)));
            // Instances can multiply a small file past any memory; the mesh will say so.
            if vertices.len() > Mesh::MAX_VERTICES || triangles.len() > Mesh::MAX_TRIANGLES {
                break;
            }
        }
        Mesh::new(vertices, triangles)
    }
}
