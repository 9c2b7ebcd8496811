//! The ground of sectors as props and voxels, to draw or to write as a mesh.

use rustc_hash::FxHashMap;
use underfoot::geodata::{Geodata, Layer, Sector};
use underfoot::prop::{Mesh, Prop, Shape};
use underfoot::voxel::{PasteOptions, VoxelGrid};
use underfoot::{Aabb, Result, Transform, Vec3};

/// How far over a grid's highest floor its walls are drawn. To queries they have no top.
const WALL_HEIGHT: f32 = 2.0;

pub(crate) struct Unbaker {
    pub props: Vec<Prop>,
    pub voxels: Option<VoxelGrid>,
    /// Baked sectors overlap. For the bits of each triangle or box as placed, the first that has it.
    owners: FxHashMap<[[u32; 3]; 3], usize>,
}

impl Unbaker {
    pub fn new(props: Vec<Prop>, voxels: Option<VoxelGrid>) -> Self {
        Self { props, voxels, owners: FxHashMap::default() }
    }

    pub fn add(&mut self, index: usize, sector: &Sector) -> Result<()> {
        let Some(ground) = sector.ground() else { return Ok(()) };
        let name = if sector.name().is_empty() { "ground" } else { sector.name() };
        let Some(world) = ground.as_world() else {
            self.props.extend(as_prop(ground)?.map(|prop| prop.with_name(name)));
            return Ok(());
        };
        world.props().try_for_each(|(_, prop)| self.add_prop(index, prop))?;
        let (more, placing) =
            (world.voxels(), |grid: &VoxelGrid| (grid.origin(), grid.block_size()));
        match &mut self.voxels {
            _ if more.is_empty() => {}
            Some(all) if placing(all) == placing(more) && all.size() == more.size() => {
                all.paste([0, 0, 0], more, &PasteOptions::new())?;
            }
            Some(_) => self.props.push(Prop::voxels(more.clone()).with_name(name)),
            None => self.voxels = Some(more.clone()),
        }
        Ok(())
    }

    fn add_prop(&mut self, sector: usize, prop: &Prop) -> Result<()> {
        let place: &Transform = prop.transform();
        let mut is_new = |corners: [Vec3; 3]| {
            let bits = corners.map(|corner| corner.to_array().map(f32::to_bits));
            *self.owners.entry(bits).or_insert(sector) == sector
        };
        let Shape::Mesh(mesh) = prop.shape() else {
            let is_new =
                prop.bounds().is_some_and(|it| is_new([it.min, it.max, place.apply(Vec3::ZERO)]));
            self.props.extend(is_new.then(|| prop.clone()));
            return Ok(());
        };
        let mut triangles = mesh.triangles().to_vec();
        triangles
            .retain(|corners| is_new(corners.map(|it| place.apply(mesh.vertices()[it as usize]))));
        if triangles.len() == mesh.triangles().len() {
            self.props.push(prop.clone());
        } else if !triangles.is_empty() {
            let part = Prop::mesh(Mesh::new(mesh.vertices().into(), triangles)?);
            let part = part.with_transform(*place).with_traits(prop.traits());
            self.props.push(prop.name().into_iter().fold(part, Prop::with_name));
        }
        Ok(())
    }
}

/// A navmesh's triangles, or a grid's floors and walls.
fn as_prop(ground: &Geodata) -> Result<Option<Prop>> {
    let mesh = if let Some(mesh) = ground.as_navmesh() {
        Mesh::new(mesh.vertices().into(), mesh.triangles().into())
    } else if let Some(grid) = ground.as_height_grid() {
        let column = |x, z| match grid.cell(x, z) {
            Some(cell) if cell.is_blocked() => None,
            cell => Some(cell.iter().filter(|it| it.is_walkable()).map(|it| it.height()).collect()),
        };
        squares(grid.bounds(), grid.cell_size(), [grid.width(), grid.depth()], column)
    } else if let Some(grid) = ground.as_layered_grid() {
        let floors = |x, z| grid.layers(x, z).filter(|it| it.is_walkable()).map(Layer::height);
        let column = |x, z| (!grid.is_wall(x, z)).then(|| floors(x, z).collect());
        squares(grid.bounds(), grid.cell_size(), [grid.width(), grid.depth()], column)
    } else {
        return ground.as_cells().map(crate::cells::as_prop).transpose();
    };
    mesh.map(|mesh| Some(Prop::mesh(mesh)))
}

/// A quad for each floor and a box for each wall, as long as its row stays the same. `column` gives
/// a cell's heights, or `None` for a wall.
fn squares(
    Aabb { min, max }: Aabb,
    cell: f32,
    [width, depth]: [u32; 2],
    column: impl Fn(u32, u32) -> Option<Vec<f32>>,
) -> Result<Mesh> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let mut add = |corners: &[Vec3], faces: &[[u32; 3]]| {
        triangles.extend(faces.iter().map(|face| face.map(|it| it + vertices.len() as u32)));
        vertices.extend_from_slice(corners);
    };
    let at =
        |x: u32, y: f32, z: u32| Vec3::new(min.x + x as f32 * cell, y, min.z + z as f32 * cell);
    for z in 0..depth {
        let (row, mut from): (Vec<_>, _) = ((0..width).map(|x| column(x, z)).collect(), 0);
        for run in row.chunk_by(|a, b| a == b) {
            let to = from + run.len() as u32;
            for &y in run[0].iter().flatten() {
                let quad = [at(from, y, z), at(from, y, z + 1), at(to, y, z + 1), at(to, y, z)];
                add(&quad, &[[0, 1, 2], [0, 2, 3]]);
            }
            if run[0].is_none() {
                let top = max.y + WALL_HEIGHT;
                let wall = Mesh::cuboid(Aabb::new(at(from, min.y, z), at(to, top, z + 1)))?;
                add(wall.vertices(), wall.triangles());
            }
            from = to;
        }
    }
    Mesh::new(vertices, triangles)
}
