//! The keyword arguments of `_options.py`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use underfoot::WorldBuilder;

use super::{Read, choice};

/// Those that have not been taken yet. Any that is None counts as not given.
pub struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub fn new(py: Python<'py>, given: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        given.map_or_else(|| Ok(PyDict::new(py)), PyDictMethods::copy).map(Self)
    }

    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    /// The names of those that have a value.
    pub fn given(&self) -> Vec<String> {
        self.0.iter().filter(|(_, value)| !value.is_none()).map(|it| it.0.to_string()).collect()
    }

    fn pop(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.call_method1("pop", (name, self.py().None()))?;
        Ok(Some(value).filter(|value| !value.is_none()))
    }

    pub fn take<T: Read>(&self, name: &str) -> PyResult<Option<T>> {
        self.pop(name)?.map(|value| T::read(&value, name)).transpose()
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> PyResult<Option<T>> {
        self.pop(name)?.map(|value| choice(&value, name, choices)).transpose()
    }

    /// `change` of `value` by an option, if that was given.
    pub fn apply<T, F: Read>(&self, name: &str, value: T, change: fn(T, F) -> T) -> PyResult<T> {
        Ok(self.take(name)?.into_iter().fold(value, change))
    }

    /// What `LatticeOptions` do to a builder.
    pub fn lattice(&self) -> PyResult<impl Fn(WorldBuilder) -> WorldBuilder + Send + Sync + use<>> {
        let (cell, height) = (self.take("cell")?, self.take("cell_height")?);
        let tile: Option<u32> = self.take("tile_cells")?;
        Ok(move |builder| {
            let builder = Option::into_iter(cell).fold(builder, WorldBuilder::cell);
            let builder = Option::into_iter(height).fold(builder, WorldBuilder::cell_height);
            tile.into_iter().fold(builder, WorldBuilder::tile_cells)
        })
    }

    /// Refuses any that nobody took.
    pub fn finish(self) -> PyResult<()> {
        self.0.keys().iter().next().map_or(Ok(()), |name| {
            Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'")))
        })
    }
}
