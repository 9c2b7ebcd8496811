//! Meshes, transforms and props.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;
use underfoot::prop::{self, Prop, Shape};
use underfoot::{Aabb, Vec3};

use crate::bridge::{Any, Arg, Give, Out, Read, checked, class, detached, field, invalid};
use crate::bridge::{array, record, rows_of, shaped, wrong_type};
use crate::voxels::VoxelGrid;

/// Triangles that any number of props can share. Ground is counter-clockwise from above.
///
/// `vertices` and `triangles` are of shape (n, 3), and the triangles index the vertices.
#[pyclass(module = "underfoot", frozen, eq)]
#[derive(PartialEq)]
pub struct Mesh(prop::Mesh);

#[pymethods]
impl Mesh {
    #[new]
    fn new(py: Python<'_>, vertices: &Any<'_>, triangles: &Any<'_>) -> PyResult<Self> {
        let vertices = rows_of::<f32, _>(vertices, "vertices")?;
        let triangles = rows_of::<u32, _>(triangles, "triangles")?;
        detached(py, || prop::Mesh::new(vertices, triangles)).map(Self)
    }

    /// A copy of its vertices.
    fn vertices(&self) -> Out<Vec<Vec3>> {
        Out(self.0.vertices().to_vec())
    }

    /// A copy of its triangles.
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        shaped(py, self.0.triangles().to_vec())
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Out<Vec<Vec3>>, Any<'py>)> {
        Ok((self.vertices(), self.triangles(py)?))
    }

    fn __repr__(&self) -> String {
        format!("<Mesh of {} triangles>", self.0.triangles().len())
    }
}

/// Moves, turns, scales or mirrors.
///
/// `matrix` is 4 x 4, with the translation in its last column. Without it, nothing moves.
#[pyclass(module = "underfoot", frozen, eq)]
#[derive(PartialEq)]
pub struct Transform(pub underfoot::Transform);

fn transposed(rows: &[[f64; 4]]) -> [[f64; 4]; 4] {
    std::array::from_fn(|column| std::array::from_fn(|row| rows[row][column]))
}

#[pymethods]
impl Transform {
    #[new]
    #[pyo3(signature = (matrix=None))]
    fn new(py: Python<'_>, matrix: Option<&Any<'_>>) -> PyResult<Self> {
        let Some(matrix) = matrix else { return Ok(Self(underfoot::Transform::IDENTITY)) };
        let matrix = checked::<f64>(matrix, "matrix", &[&[Some(4), Some(4)]])?;
        let rows = matrix.as_slice()?.as_chunks().0;
        // An inverse or a product may be out by rounding.
        if !rows[3].iter().zip([0., 0., 0., 1.]).all(|(it, wanted)| (it - wanted).abs() < 1e-6) {
            return Err(invalid(py, "the matrix's last row must be 0, 0, 0, 1; is it transposed?"));
        }
        Ok(Self(underfoot::Transform::from_columns(transposed(rows))))
    }

    /// Moves by an offset.
    #[staticmethod]
    fn translation(offset: Arg<Vec3>) -> Self {
        Self(underfoot::Transform::translation(offset.0))
    }

    /// Scales each axis about the origin. A negative factor mirrors.
    #[staticmethod]
    fn scale(factors: Arg<Vec3>) -> Self {
        Self(underfoot::Transform::scale(factors.0))
    }

    /// Turns about the Y axis, counter-clockwise as seen from above.
    #[staticmethod]
    fn turn(degrees: f32) -> Self {
        Self(underfoot::Transform::turn(degrees))
    }

    /// Turns by the quaternion (x, y, z, w).
    #[staticmethod]
    fn rotation(quaternion: Arg<[f32; 4]>) -> Self {
        Self(underfoot::Transform::rotation(quaternion.0))
    }

    /// This transform followed by another.
    fn then(&self, next: &Self) -> Self {
        Self(self.0.then(next.0))
    }

    /// Where a point ends up.
    fn apply(&self, point: Arg<Vec3>) -> Out<Vec3> {
        Out(self.0.apply(point.0))
    }

    /// A copy of its matrix.
    fn matrix<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        array(py, transposed(&self.0.to_columns()).concat()).call_method1("reshape", (4, 4))
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>,)> {
        Ok((self.matrix(py)?,))
    }

    fn __repr__(&self) -> String {
        match self.0 == underfoot::Transform::IDENTITY {
            true => "Transform()".into(),
            false => format!("Transform({:?})", transposed(&self.0.to_columns())),
        }
    }
}

impl Read for underfoot::Transform {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        let transform = value.cast::<Transform>();
        Ok(transform.map_err(|_| wrong_type(value, name, "a Transform"))?.get().0)
    }
}

impl Read for Prop {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        let class: &Bound<'_, PyType> = class!(it.py(), "Prop");
        if !it.is_instance(class)? {
            return Err(wrong_type(it, name, "a Prop"));
        }
        let shape = it.getattr("shape")?;
        let prop = if let Ok(mesh) = shape.cast::<Mesh>() {
            Self::mesh(mesh.get().0.clone())
        } else if let Ok(grid) = shape.cast::<VoxelGrid>() {
            Self::voxels(grid.get().0.now(it.py())?)
        } else if shape.len().is_ok_and(|length| length == 2) {
            Self::cuboid(Aabb::read(&shape, "shape")?)
        } else {
            return Err(wrong_type(&shape, "shape", "an Aabb, a Mesh or a VoxelGrid"));
        };
        let prop = prop.with_transform(field(it, "transform")?).with_traits(field(it, "traits")?);
        let prop = field::<Option<String>>(it, "name")?.into_iter().fold(prop, Self::with_name);
        Ok(if field(it, "kinematic")? { prop.kinematic() } else { prop })
    }
}

impl Give for &Prop {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        let shape = match self.shape() {
            Shape::Mesh(mesh) => Mesh(mesh.clone()).into_bound_py_any(py),
            Shape::Cuboid(bounds) => bounds.give(py),
            Shape::Voxels(grid) => VoxelGrid::fixed(grid).into_bound_py_any(py),
            _ => Err(invalid(py, "the prop has a shape that Python does not")),
        }?;
        let rest =
            (Transform(*self.transform()), Out(self.traits()), self.name(), self.is_kinematic());
        record(class!(py, "Prop"), (shape,), &["transform", "traits", "name", "kinematic"], rest)
    }
}
