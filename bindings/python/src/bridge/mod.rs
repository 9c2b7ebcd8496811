//! Between Python's values and the library's.

mod arrays;
mod calls;
mod give;
mod options;
mod read;
mod values;

pub use arrays::{Rows, array, checked, list, rows_of, shaped};
pub use calls::*;
pub use give::{Give, Out, record};
pub use options::Options;
pub use read::{Arg, Read, choice, field, wrong_type};
pub use values::Goal;

/// One of the package's classes that are written in Python.
macro_rules! class {
    ($py:expr, $name:literal) => {{
        use pyo3::{Py, sync::PyOnceLock, types::PyType};
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS.import($py, "underfoot", $name)?
    }};
}
pub(crate) use class;

pub type Any<'py> = pyo3::Bound<'py, pyo3::PyAny>;

/// A builder's method that takes no argument.
pub type Switch<T> = fn(T) -> T;
