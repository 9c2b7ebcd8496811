//! The library's answers as Python's values.

use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::PyType;
use underfoot::prop::{Hit, PropId};
use underfoot::{Aabb, Body, Cell, Movement, Refusal, Status, Traits, Vec3};

use super::{Any, class};

pub trait Give {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>>;
}

/// A result that is of one of the library's types.
pub struct Out<T>(pub T);

impl<'py, T: Give> IntoPyObject<'py> for Out<T> {
    type Target = PyAny;
    type Output = Any<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.0.give(py)
    }
}

/// An instance of a class whose first fields go by position, and the rest by name.
pub fn record<'py>(
    class: &Bound<'py, PyType>,
    first: impl PyCallArgs<'py>,
    names: &[&str],
    rest: impl IntoPyObject<'py>,
) -> PyResult<Any<'py>> {
    let named = pyo3::types::PyDict::new(class.py());
    for (name, value) in names.iter().zip(rest.into_bound_py_any(class.py())?.try_iter()?) {
        named.set_item(name, value?)?;
    }
    class.call(first, Some(&named))
}

impl<T: Give> Give for Option<T> {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        self.map(Out).into_bound_py_any(py)
    }
}

impl Give for Vec3 {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        (self.x, self.y, self.z).into_bound_py_any(py)
    }
}

impl Give for Cell {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        (self.x, self.y, self.z).into_bound_py_any(py)
    }
}

impl Give for Aabb {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        class!(py, "Aabb").call1((Out(self.min), Out(self.max)))
    }
}

impl Give for Status {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        class!(py, "Status").call1((self.name(),))
    }
}

impl Give for Refusal {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        class!(py, "Refusal").call1((self.name(), self.to_string()))
    }
}

impl Give for Movement {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        class!(py, "Movement").call1((Out(self.status()), Out(self.position())))
    }
}

impl Give for Hit {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        class!(py, "Hit").call1((
            Out(self.point()),
            Out(self.normal()),
            self.distance(),
            self.is_from_behind(),
            self.prop().map(PropId::to_bits),
            Out(self.cell()),
            self.triangle(),
        ))
    }
}

impl Give for Body {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        let (it, names) = (self, ["step", "slope", "drop", "jump", "climb", "flags"]);
        let rest = (
            it.max_step(),
            it.max_slope(),
            it.max_drop(),
            it.max_jump(),
            it.can_climb(),
            it.link_flags(),
        );
        record(class!(py, "Body"), (it.radius(), it.height()), &names, rest)
    }
}

impl Give for Traits {
    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        let (it, names) = (self, ["stops_bodies", "stops_sight", "layers", "area"]);
        let fields = (it.stops_bodies(), it.stops_sight(), it.layers().bits(), it.area().index());
        record(class!(py, "Traits"), (), &names, fields)
    }
}
