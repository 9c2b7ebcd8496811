//! The answer to a search.

use pyo3::prelude::*;
use underfoot::{Refusal, SegmentKind, Status, Vec3};

use crate::bridge::{Any, Out, class};

/// The way to a goal, or why there is none. It is true only if it is complete.
#[pyclass(module = "underfoot", frozen)]
pub struct Path(pub underfoot::Path);

#[pymethods]
impl Path {
    /// How the search ended.
    #[getter]
    fn status(&self) -> Out<Status> {
        Out(self.0.status())
    }

    /// Its corners, of shape (n, 3). There are none unless it is complete or partial.
    #[getter]
    fn points(&self) -> Out<Vec<Vec3>> {
        Out(self.0.points().to_vec())
    }

    /// The length along its points.
    #[getter]
    fn length(&self) -> f32 {
        self.0.length()
    }

    /// The length with each stretch multiplied by its ground's cost.
    #[getter]
    fn cost(&self) -> f32 {
        self.0.cost()
    }

    /// How many steps the search took, as a budget counts them.
    #[getter]
    fn steps(&self) -> u64 {
        self.0.steps()
    }

    /// Which of the points of `NearestOf` it leads to.
    #[getter]
    fn goal_index(&self) -> Option<usize> {
        self.0.goal_index()
    }

    /// For a bad start or goal, why the body cannot stand there.
    #[getter]
    fn refusal(&self) -> Out<Option<Refusal>> {
        Out(self.0.refusal())
    }

    /// How each stretch between two points is covered.
    fn segments<'py>(&self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let class = class!(py, "Segment");
        let segments = self.0.segments().map(|it| {
            let link = match it.kind() {
                SegmentKind::Link { id, .. } => Some(id.to_bits()),
                _ => None,
            };
            class.call1((it.kind().name(), Out(it.from()), Out(it.to()), link))
        });
        segments.collect()
    }

    fn __bool__(&self) -> bool {
        self.0.is_complete()
    }

    fn __repr__(&self) -> String {
        let (status, points) = (self.0.status().name(), self.0.points().len());
        match self.0.refusal() {
            Some(refusal) => format!("<Path {status}: {refusal}>"),
            None => format!("<Path {status} points={points} length={}>", self.0.length()),
        }
    }
}
