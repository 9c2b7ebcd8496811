//! A grid that stands alone, or is a world's or an edit's.

use pyo3::prelude::*;
use underfoot::{Error, ErrorKind, Result};

use super::Edit;
use crate::bridge::{Shared, call, detached};

pub enum Held<T> {
    Own(Shared<T>),
    /// A write to it would be lost, so it is refused.
    Fixed(T),
    Lent(Py<Edit>, fn(&mut underfoot::Edit) -> Result<&mut T>),
}

impl<T: Clone + Send + Sync> Held<T> {
    pub fn own(grid: T) -> Self {
        Self::Own(Shared::new(grid))
    }

    /// For a short look.
    pub fn read<R>(&self, py: Python<'_>, work: impl FnOnce(&T) -> Result<R>) -> PyResult<R> {
        match self {
            Self::Fixed(grid) => call(py, || work(grid)),
            _ => self.write(py, |grid| work(grid)),
        }
    }

    /// A clone, which costs the same whatever the size.
    pub fn now(&self, py: Python<'_>) -> PyResult<T> {
        self.read(py, |grid| Ok(grid.clone()))
    }

    /// For a long look, during which other threads may read and write.
    pub fn search<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&T) -> Result<R> + Send,
    ) -> PyResult<R> {
        let grid = self.now(py)?;
        detached(py, || work(&grid))
    }

    /// For a short write.
    pub fn write<R>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> Result<R>) -> PyResult<R> {
        match self {
            Self::Own(grid) => grid.call(py, work),
            Self::Lent(edit, part) => edit.get().change(py, |edit| work(part(edit)?)),
            Self::Fixed(_) => call(py, || {
                let message = "this grid is only to read: change it in an edit, or change a copy";
                Err(Error::new(ErrorKind::InvalidInput, message))
            }),
        }
    }

    /// For a long write.
    pub fn fill(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut T) -> Result<()> + Send,
    ) -> PyResult<()> {
        self.write(py, |grid| py.detach(|| work(grid)))
    }
}
