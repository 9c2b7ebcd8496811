use std::path::{Path, PathBuf};

use underfoot::prop::{Mesh, Prop, Shape};
use underfoot::{Aabb, ErrorKind, Result, Vec3};
use underfoot_formats::{Import, Scene, read_bytes};

/// The folder of real files of this kind, if it is there.
pub fn data(kind: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(kind);
    if !folder.is_dir() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", folder.display());
        eprintln!("skipped: {} is missing", folder.display());
        return None;
    }
    Some(folder)
}

/// The rows of the last table in a folder's `SOURCES.md`.
pub fn reference_rows(folder: &Path) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(folder.join("SOURCES.md")).unwrap();
    let table = text.rsplit_once("|---|\n").unwrap().1.lines().take_while(|it| it.starts_with('|'));
    let cells =
        |row: &str| row.split('|').skip(1).map(|it| it.trim_matches([' ', '`']).into()).collect();
    table.map(cells).collect()
}

/// The three numbers in text such as `(1, 2, 3)` or `1 x 2 x 3`.
pub fn triple(text: &str) -> [f32; 3] {
    let words = text.split(['(', ')', ',', 'x', ' ']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
}

pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Scene> {
    read_bytes(bytes.as_ref(), &Import::new())
}

pub fn mesh_of(prop: &Prop) -> &Mesh {
    match prop.shape() {
        Shape::Mesh(mesh) => mesh,
        other => panic!("{other:?} is not a mesh"),
    }
}

/// Every triangle as placed, with its corners in the mesh's order.
pub fn triangles(props: &[Prop]) -> Vec<[Vec3; 3]> {
    let mut all = Vec::new();
    for prop in props {
        let place = |n: u32| prop.transform().apply(mesh_of(prop).vertices()[n as usize]);
        all.extend(mesh_of(prop).triangles().iter().map(|triangle| triangle.map(place)));
    }
    all
}

/// The triangle's normal, as long as its area.
pub fn area_vector([a, b, c]: [Vec3; 3]) -> Vec3 {
    let (u, v) = (b - a, c - a);
    Vec3::new(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x) * 0.5
}

pub fn area(props: &[Prop]) -> f64 {
    triangles(props).into_iter().map(|triangle| f64::from(area_vector(triangle).length())).sum()
}

pub fn volume(props: &[Prop]) -> f64 {
    let cone = |triangle: [Vec3; 3]| {
        let (normal, at) = (area_vector(triangle), triangle[0]);
        f64::from(normal.x * at.x + normal.y * at.y + normal.z * at.z) / 3.0
    };
    triangles(props).into_iter().map(cone).sum()
}

pub fn names(scene: &Scene) -> Vec<&str> {
    scene.props().iter().map(|prop| prop.name().unwrap()).collect()
}

#[track_caller]
pub fn assert_bounds(found: Option<Aabb>, min: [f32; 3], max: [f32; 3]) {
    let found = found.unwrap();
    let error = found.min.distance(min.into()).max(found.max.distance(max.into()));
    assert!(error < 1e-3, "{found:?} should be {min:?} to {max:?}");
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.err().expect("it should be refused");
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}
