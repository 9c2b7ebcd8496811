//! numpy's arrays, in and out.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn};
use numpy::{PyUntypedArrayMethods, dtype};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use underfoot::{Cell, Status, Vec3};

use super::{Any, Give, invalid};

/// Anything like an array of one of the shapes, in which `None` is any length.
pub fn checked<'py, T: Element>(
    value: &Any<'py>,
    name: &str,
    shapes: &[&[Option<usize>]],
) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    static CHECKED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = value.py();
    let convert = CHECKED.import(py, "underfoot._arrays", "checked")?;
    let array = convert.call1((value, name, dtype::<T>(py), shapes.to_vec()))?;
    let array = array.cast_into::<PyArrayDyn<T>>()?.try_readonly()?;
    // `as_slice` would take Fortran order too, and the rows would be misread.
    match array.is_c_contiguous() {
        true => Ok(array),
        false => Err(invalid(py, format!("{name} is not in C order"))),
    }
}

/// A copy of an array of shape (n,).
pub fn list<T: Element + Copy>(value: &Any<'_>, name: &str) -> PyResult<Vec<T>> {
    Ok(checked(value, name, &[&[None]])?.as_slice()?.to_vec())
}

/// A copy of an array of shape (n, 3).
pub fn rows_of<T: Element + Copy, R: From<[T; 3]>>(
    value: &Any<'_>,
    name: &str,
) -> PyResult<Vec<R>> {
    let array = checked::<T>(value, name, &[&[None, Some(3)]])?;
    Ok(array.as_slice()?.as_chunks().0.iter().map(|&row| row.into()).collect())
}

/// The points of a batch, read in place. A lone point stands for every row.
#[derive(Clone)]
pub struct Rows<'py>(PyReadonlyArrayDyn<'py, f32>);

impl<'py> Rows<'py> {
    pub fn new(value: &Any<'py>, name: &str) -> PyResult<Self> {
        checked(value, name, &[&[None, Some(3)], &[Some(3)]]).map(Self)
    }

    /// Two arrays that go together row by row, and how many rows that makes.
    pub fn pair(values: [&Any<'py>; 2], names: [&str; 2]) -> PyResult<(Self, Self, usize)> {
        let (first, second) = (Self::new(values[0], names[0])?, Self::new(values[1], names[1])?);
        let count = match [&first, &second].map(|it| (it.0.ndim() == 2).then(|| it.0.shape()[0])) {
            [Some(one), Some(other)] if one != other => {
                let message = format!("there are {one} {} but {other} {}", names[0], names[1]);
                return Err(invalid(values[0].py(), message));
            }
            [one, other] => one.or(other).unwrap_or(1),
        };
        Ok((first, second, count))
    }

    pub fn rows(&self) -> PyResult<&[[f32; 3]]> {
        Ok(self.0.as_slice()?.as_chunks().0)
    }
}

/// An array of shape (n,) that takes over the memory.
pub fn array<T: Element>(py: Python<'_>, items: Vec<T>) -> Any<'_> {
    PyArray1::from_vec(py, items).into_any()
}

/// An array of shape (n, 3) that takes over the memory.
pub fn shaped<T: Element>(py: Python<'_>, rows: Vec<[T; 3]>) -> PyResult<Any<'_>> {
    let shape = [rows.len(), 3];
    Ok(PyArray1::from_vec(py, rows.into_flattened()).reshape(shape)?.into_any())
}

impl Give for Vec<Vec3> {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        shaped(py, self.into_iter().map(Vec3::to_array).collect())
    }
}

impl Give for Vec<Cell> {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        shaped(py, self.into_iter().map(Cell::to_array).collect())
    }
}

/// An array that holds the members of Python's `Status`.
impl Give for Vec<Status> {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        let mut known: Vec<(Status, Any<'_>)> = Vec::new();
        let mut members = Vec::with_capacity(self.len());
        for status in self {
            let member = match known.iter().find(|(kind, _)| *kind == status) {
                Some((_, member)) => member.clone(),
                None => status.give(py).inspect(|member| known.push((status, member.clone())))?,
            };
            members.push(member.unbind());
        }
        Ok(array(py, members))
    }
}
