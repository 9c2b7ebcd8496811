//! Python's numbers, points and boxes as the library's.

use numpy::Element;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyList, PyString, PyTuple};
use underfoot::{Aabb, Area, Cell, Layers, Vec3};

use super::{Any, checked, invalid};

pub trait Read: Sized {
    /// `name` is what an error calls the value.
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self>;
}

/// An argument that is of one of the library's types. PyO3 adds its name to any error.
pub struct Arg<T>(pub T);

impl<'py, T: Read> FromPyObject<'_, 'py> for Arg<T> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        T::read(&value, "the argument").map(Self)
    }
}

pub fn field<T: Read>(owner: &Any<'_>, name: &str) -> PyResult<T> {
    T::read(&owner.getattr(name)?, name)
}

pub fn wrong_type(value: &Any<'_>, name: &str, wanted: &str) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} must be {wanted}, not {found}")),
        Err(failure) => failure,
    }
}

/// What a string stands for.
pub fn choice<T: Copy>(value: &Any<'_>, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let word = String::read(value, name)?;
    choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        invalid(value.py(), format!("{name} is {word:?}, but must be one of {words:?}"))
    })
}

macro_rules! plain {
    ($($type:ty: $wanted:literal,)*) => {$(
        impl Read for $type {
            fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
                value.extract::<Self>().map_err(|error| {
                    match error.is_instance_of::<PyOverflowError>(value.py()) {
                        true => invalid(value.py(), format!("{name} is {value}, but must be {}", $wanted)),
                        false => wrong_type(value, name, $wanted),
                    }
                })
            }
        }
    )*};
}

plain! {
    bool: "True or False",
    f32: "a number",
    u8: "a whole number from 0 to 255",
    u16: "a whole number from 0 to 65535",
    u32: "a whole number from 0 to 2^32 - 1",
    u64: "a whole number from 0 to 2^64 - 1",
    String: "a string",
    std::path::PathBuf: "a path",
}

impl<T: Read> Read for Option<T> {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        (!value.is_none()).then(|| T::read(value, name)).transpose()
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        let items = value.try_iter().ok().filter(|_| !value.is_instance_of::<PyString>());
        let items = items.ok_or_else(|| wrong_type(value, name, "a list"))?;
        let name = format!("an item of {name}");
        items.map(|item| T::read(&item?, &name)).collect()
    }
}

/// A tuple or a list of Python's own numbers is read here, as numpy would take many times longer.
fn few<T, const N: usize>(value: &Any<'_>, name: &str) -> PyResult<[T; N]>
where
    T: Element + Copy + Default + for<'py> FromPyObjectOwned<'py>,
{
    let quickly = || {
        let is_plain =
            value.is_exact_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>();
        (is_plain && value.len().ok()? == N).then_some(())?;
        let mut numbers = [T::default(); N];
        for (index, number) in numbers.iter_mut().enumerate() {
            let item = value.get_item(index).ok()?;
            (item.is_exact_instance_of::<PyFloat>() || item.is_exact_instance_of::<PyInt>())
                .then_some(())?;
            *number = item.extract().ok()?;
        }
        Some(numbers)
    };
    if let Some(numbers) = quickly() {
        return Ok(numbers);
    }
    let array = checked::<T>(value, name, &[&[Some(N)]])?;
    let numbers = array.as_slice()?.try_into();
    numbers.map_err(|_| invalid(value.py(), format!("{name} must be {N} numbers")))
}

impl<const N: usize> Read for [f32; N] {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        few(value, name)
    }
}

impl<const N: usize> Read for [i32; N] {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        few(value, name)
    }
}

impl Read for Vec3 {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        few::<f32, 3>(value, name).map(Self::from)
    }
}

impl Read for Cell {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        few::<i32, 3>(value, name).map(Self::from)
    }
}

impl Read for Aabb {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        if !value.len().is_ok_and(|length| length == 2) {
            return Err(wrong_type(value, name, "an Aabb, or its two corners"));
        }
        let corner = |index: usize, name| Vec3::read(&value.get_item(index)?, name);
        Ok(Self::new(corner(0, "a box's min")?, corner(1, "a box's max")?))
    }
}

impl Read for Area {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        u8::read(value, name).map(Self::new)
    }
}

impl Read for Layers {
    fn read(value: &Any<'_>, name: &str) -> PyResult<Self> {
        u32::read(value, name).map(Self::from_bits)
    }
}
