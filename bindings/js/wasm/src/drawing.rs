//! Buffers to draw: voxels, props, imported ground and where a body can walk.

use underfoot::prop::{Mesh, Prop, PropId, Shape};
use underfoot::voxel::{MeshOptions, VoxelMesh};
use underfoot::{Effort, Patch, Space, Vec3};
use underfoot_formats::Scene;
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::queries::islands;
use crate::reply::{Answer, Reply, list, object};
use crate::world::World;

impl Reply for VoxelMesh {
    fn js(self) -> JsValue {
        let submeshes = self.submeshes().iter().map(|it| {
            object! {
                material: it.material(), transparent: it.is_transparent(),
                start: it.indices().start, count: it.indices().len(),
            }
        });
        let blocks: Vec<u16> = self.blocks().iter().map(|block| block.index()).collect();
        object! {
            positions: self.positions().as_flattened(), normals: self.normals().as_flattened(),
            colors: self.colors().as_flattened(), uvs: self.uvs().as_flattened(),
            occlusion: self.occlusion(), indices: self.indices(), blocks: blocks,
            submeshes: list(submeshes),
        }
    }
}

fn surface(prop: &Prop) -> Answer {
    let plain = |mesh: &Mesh| (mesh.vertices().js(), mesh.triangles().as_flattened().js(), None);
    let (positions, indices, colors) = match prop.shape() {
        Shape::Mesh(mesh) => plain(mesh),
        Shape::Cuboid(bounds) => plain(&Mesh::cuboid(*bounds)?),
        Shape::Voxels(grid) => {
            let mesh = grid.mesh(&MeshOptions::new())?;
            let colors = mesh.colors().as_flattened().js();
            (mesh.positions().as_flattened().js(), mesh.indices().js(), Some(colors))
        }
        _ => plain(&Mesh::new(Vec::new(), Vec::new())?),
    };
    Ok(object! {
        positions: positions, indices: indices, colors: colors,
        transform: prop.transform().to_columns().as_flattened(),
    })
}

/// Whether a line lies along one of a patch's walls, in plan.
fn is_on_wall(patch: &Patch, line: &[Vec3; 2], margin: f32) -> bool {
    let corners = patch.corners();
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.zip(patch.walls()).filter(|(_, is_wall)| **is_wall).any(|((&from, &to), _)| {
        let along = Vec3 { y: 0.0, ..to - from };
        line.iter().map(|&end| end - from).all(|end| {
            let past = (end.x * along.x + end.z * along.z) / along.length();
            let aside = (end.x * along.z - end.z * along.x) / along.length();
            aside.abs() <= margin && (-margin..=along.length() + margin).contains(&past)
        })
    })
}

#[wasm_bindgen]
impl World {
    pub fn prop_surface(&self, id: JsValue) -> Answer {
        let id = arg!(id);
        surface(id.blame(self.now().prop(PropId::from_bits(id.whole()?)))?)
    }

    pub fn ground_surfaces(&self) -> Answer {
        let whole = Scene::from(&*self.now()).with_cells_as_prop()?;
        let cells = &whole.props()[self.now().props().len()..];
        let sectors =
            Scene::new().with_sectors(whole.sectors().to_vec()).with_sectors_as_props()?;
        let voxels = sectors.voxels().cloned().map(Prop::voxels);
        let surfaces = cells.iter().chain(sectors.props()).chain(&voxels).map(surface);
        Ok(list(surfaces.collect::<Result<Vec<_>, _>>()?))
    }

    pub fn survey(&self, body: JsValue, tolerance: JsValue) -> Answer {
        let (walk, tolerance) = (self.walk(arg!(body))?, arg!(tolerance).or(0.1, Arg::reach)?);
        let survey = self.now().survey(walk.body(), Effort::new())?;
        let (mut triangles, mut owners) = (Vec::new(), Vec::new());
        let (mut borders, mut border_owners) = (Vec::new(), Vec::new());
        let margin = self.now().cell() / 64.0;
        for patch in survey.patches() {
            let draped = survey.drape(&patch, tolerance);
            let sides = draped.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
            borders.extend(sides.filter(|side| is_on_wall(&patch, side, margin)));
            triangles.extend(draped);
            owners.resize(triangles.len(), patch.island() as u32);
            border_owners.resize(borders.len(), patch.island() as u32);
        }
        Ok(object! {
            islands: islands(&survey), positions: triangles.as_flattened(), triangleIslands: owners,
            borders: borders.as_flattened(), borderIslands: border_owners,
        })
    }
}
