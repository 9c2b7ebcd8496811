//! Gathering a scene as a file is read, within limits.

use underfoot::cell::CellGrid;
use underfoot::geodata::{Geodata, Sector};
use underfoot::map::{Map, Piece};
use underfoot::prop::{Mesh, Prop};
use underfoot::voxel::VoxelGrid;
use underfoot::{Result, Traits, Transform};

use super::Scene;
use crate::error::ensure;
use crate::io::checked_name;
use crate::{Format, Import, Up};

/// The deepest that nodes may nest.
pub(crate) const MAX_DEPTH: usize = 1024;
pub(crate) const MAX_PROPS: usize = 1 << 22;
/// With each instance counted. A bake lists each in eight bytes.
const MAX_PLACED_TRIANGLES: u64 = 1 << 29;
/// These are copied for each instance.
const MAX_FLATTENED_TRIANGLES: usize = 1 << 23;

/// What a reader fills in.
pub(crate) struct SceneBuilder<'a> {
    pub(crate) import: &'a Import,
    /// The name for geometry that has none.
    pub(crate) default_name: &'a str,
    scene: Scene,
    to_world: Transform,
    left_out: Vec<(&'static str, usize)>,
    placed_triangles: u64,
    flattened_triangles: usize,
}

impl<'a> SceneBuilder<'a> {
    pub(crate) fn new(format: Format, import: &'a Import, default_name: &'a str) -> Self {
        let scene = Scene { format: Some(format), ..Scene::default() };
        let to_world = import.transform();
        let (left_out, placed_triangles, flattened_triangles) = Default::default();
        Self {
            import,
            default_name,
            scene,
            to_world,
            left_out,
            placed_triangles,
            flattened_triangles,
        }
    }

    /// Adds a prop that `transform` places in the file's space.
    pub(crate) fn place(
        &mut self,
        name: &str,
        mesh: &Mesh,
        transform: Transform,
        traits: Traits,
    ) -> Result<()> {
        self.place_in_world(name, mesh, transform.then(self.to_world), traits)
    }

    pub(crate) fn place_in_world(
        &mut self,
        name: &str,
        mesh: &Mesh,
        transform: Transform,
        traits: Traits,
    ) -> Result<()> {
        let name = checked_name(name)?;
        self.check_room(1, mesh)?;
        self.placed_triangles += mesh.triangles().len() as u64;
        ensure!(
            transform.to_columns().as_flattened().iter().all(|entry| entry.is_finite()),
            Corrupt,
            "the transform of {name:?} is not finite"
        );
        let prop = if flattens(&transform) {
            self.flattened_triangles += mesh.triangles().len();
            ensure!(
                self.flattened_triangles <= MAX_FLATTENED_TRIANGLES,
                TooLarge,
                "it scales over {MAX_FLATTENED_TRIANGLES} triangles to no thickness"
            );
            // A world takes no such transform, but a floor scaled to no thickness is still a floor.
            let vertices = mesh.vertices().iter().map(|&vertex| transform.apply(vertex)).collect();
            Prop::mesh(Mesh::new(vertices, mesh.triangles().to_vec())?)
        } else {
            Prop::mesh(mesh.clone()).with_transform(transform)
        };
        self.scene.props.push(prop.with_name(name).with_traits(traits));
        Ok(())
    }

    /// Refuses so many more instances of `mesh`, if they would be too many.
    pub(crate) fn check_room(&self, props: usize, mesh: &Mesh) -> Result<()> {
        let room = MAX_PROPS - self.scene.props.len();
        ensure!(props <= room, TooLarge, "it places over {MAX_PROPS} meshes");
        ensure!(
            self.placed_triangles + props as u64 * mesh.triangles().len() as u64
                <= MAX_PLACED_TRIANGLES,
            TooLarge,
            "it places over {MAX_PLACED_TRIANGLES} triangles"
        );
        Ok(())
    }

    pub(crate) fn set_voxels(&mut self, grid: VoxelGrid) {
        self.suggest_cell(grid.block_size());
        self.scene.voxels = Some(grid);
    }

    pub(crate) fn set_cells(&mut self, grid: CellGrid) {
        self.suggest_cell(grid.cell_size().x);
        self.scene.cells = Some(grid);
    }

    pub(crate) fn set_map(&mut self, map: Map<Piece>) -> Result<()> {
        if self.import.mirror.is_some() || self.import.up == Some(Up::Z) {
            self.warn("a map has Y up and is never mirrored, so those options are ignored".into());
        }
        Scene { map: self.scene.map, props: self.scene.props, .. } = Scene::from_map(map)?;
        Ok(())
    }

    pub(crate) fn set_ground(&mut self, ground: Geodata) {
        self.scene.sectors = vec![Sector::new("", ground)];
    }

    pub(crate) fn suggest_cell(&mut self, width: f32) {
        self.scene.suggested_cell = Some(width);
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.scene.warnings.push(warning);
    }

    /// Notes that `count` more of `what` were left out, for one warning at the end.
    pub(crate) fn left_out(&mut self, count: usize, what: &'static str) {
        match self.left_out.iter_mut().find(|(known, _)| *known == what) {
            Some((_, total)) => *total += count,
            None => self.left_out.push((what, count)),
        }
    }

    pub(crate) fn finish(mut self) -> Scene {
        for (what, count) in self.left_out.into_iter().filter(|&(_, count)| count > 0) {
            self.scene.warnings.push(format!("left out {what}: {count}"));
        }
        self.scene
    }
}

/// Whether the transform squeezes space into a plane, or nearly.
fn flattens(transform: &Transform) -> bool {
    let [x, y, z, _] = transform.to_columns().map(|[x, y, z, _]| [x, y, z]);
    let lengths = [x, y, z].map(|axis| axis.iter().map(|entry| entry * entry).sum::<f64>().sqrt());
    determinant([x, y, z]).abs() <= 1e-8 * lengths.iter().product::<f64>()
        || lengths.iter().any(|&length| length < 1e-8)
}

pub(crate) fn determinant([a, b, c]: [[f64; 3]; 3]) -> f64 {
    a[0] * (b[1] * c[2] - b[2] * c[1])
        + a[1] * (b[2] * c[0] - b[0] * c[2])
        + a[2] * (b[0] * c[1] - b[1] * c[0])
}
