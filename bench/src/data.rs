//! The input files, which are kept beside the repository.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use underfoot::Vec3;
use underfoot::prop::{Mesh, Shape};
use underfoot_formats::{Choice, Import, Node};

/// A file or folder under `../shared/data`.
pub fn path(relative: &str) -> Result<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data").join(relative);
    ensure!(path.exists(), "the benchmark's data is missing: {}", path.display());
    Ok(path)
}

/// Each level's name, its file, and the scale that puts it in metres.
pub const LEVELS: [(&str, &str, f32); 6] = [
    ("nav_test", "nav_test.obj", 1.0),
    ("dungeon", "dungeon.obj", 1.0),
    ("undulating", "undulating.obj", 1.0),
    ("pandora", "pandora.obj", 0.125),
    ("zdm2", "zdm2.obj", 0.125),
    ("town", "town_model.gltf", 1.0),
];

/// A level as the flat arrays that every contender starts from.
#[derive(Clone, Default)]
pub struct Level {
    pub name: String,
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Level {
    /// One of [`LEVELS`]. The town comes without its 2 km apron.
    pub fn load(name: &str) -> Result<Self> {
        let is_apron = |node: Node| {
            node.ancestors().chain([node.name()]).any(|name| name.starts_with("OuterGround"))
        };
        let choose = move |node: Node| if is_apron(node) { Choice::Skip } else { Choice::Keep };
        Self::read(name, Import::new().filter(choose))
    }

    /// The town with its apron.
    pub fn whole_town() -> Result<Self> {
        Self::read("town", Import::new())
    }

    fn read(name: &str, import: Import) -> Result<Self> {
        let known = LEVELS.iter().find(|level| level.0 == name);
        let &(_, file, scale) =
            known.ok_or_else(|| anyhow::anyhow!("no level is called {name}"))?;
        let scene = underfoot_formats::read(path("levels")?.join(file), &import.scale(scale))?;
        let mut level = Self { name: name.into(), ..Self::default() };
        for prop in scene.props() {
            let Shape::Mesh(mesh) = prop.shape() else { continue };
            let place = |&vertex: &Vec3| prop.transform().apply(vertex).to_array();
            let [x, y, z, _] = prop.transform().to_columns();
            let minor = |i: usize, j: usize| y[i] * z[j] - y[j] * z[i];
            let mirrored = x[0] * minor(1, 2) + x[1] * minor(2, 0) + x[2] * minor(0, 1) < 0.0;
            let wind = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] };
            level.append(mesh.vertices().iter().map(place), mesh.triangles().iter().map(wind));
        }
        Ok(level)
    }

    /// Adds triangles whose indices count from the first of these vertices.
    pub fn append(
        &mut self,
        vertices: impl Iterator<Item = [f32; 3]>,
        triangles: impl Iterator<Item = [u32; 3]>,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.triangles.extend(triangles.map(|triangle| triangle.map(|corner| first + corner)));
    }

    /// A new mesh, with nothing prepared.
    pub fn mesh(&self) -> Result<Mesh> {
        Ok(Mesh::new(self.vertices.iter().map(|&at| at.into()).collect(), self.triangles.clone())?)
    }
}
