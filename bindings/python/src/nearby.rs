//! The index of moving boxes.

use pyo3::prelude::*;
use underfoot::nearby::{self, BoxId};
use underfoot::{Aabb, Layers, Result, Vec3};

use crate::bridge::{Any, Arg, Shared, array, checked, list};

type AnyLayers = Option<Arg<Layers>>;

/// An index of moving boxes, of any sizes and anywhere. Threads take turns at it.
///
/// `layers` is a mask of 32 bits. A box is on layer 0 unless told, and a query looks at them all.
#[pyclass(module = "underfoot", frozen)]
pub struct Nearby(Shared<nearby::Nearby>);

fn or_all(layers: AnyLayers) -> Layers {
    layers.map_or(Layers::ALL, |layers| layers.0)
}

fn boxes_in(boxes: &Any<'_>) -> PyResult<Vec<Aabb>> {
    let array = checked::<f32>(boxes, "boxes", &[&[None, Some(2), Some(3)]])?;
    let corners = array.as_slice()?.as_chunks::<3>().0.as_chunks::<2>().0;
    Ok(corners.iter().map(|&[min, max]| Aabb::new(min, max)).collect())
}

fn ids_in(ids: &Any<'_>) -> PyResult<Vec<BoxId>> {
    Ok(list(ids, "ids")?.into_iter().map(BoxId::from_bits).collect())
}

fn give_ids(py: Python<'_>, ids: impl IntoIterator<Item = BoxId>) -> Any<'_> {
    array(py, ids.into_iter().map(|id| id.to_bits() as i64).collect())
}

impl Nearby {
    fn found<'py>(
        &self,
        py: Python<'py>,
        query: impl FnOnce(&mut nearby::Nearby, &mut Vec<BoxId>) -> Result<()>,
    ) -> PyResult<Any<'py>> {
        let mut ids = Vec::new();
        self.0.call(py, |index| query(index, &mut ids))?;
        Ok(give_ids(py, ids))
    }
}

#[pymethods]
impl Nearby {
    #[new]
    fn new() -> Self {
        Self(Shared::new(nearby::Nearby::new()))
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.0.lock(py)?.len())
    }

    /// Adds a box, and gives its id.
    #[pyo3(signature = (bounds, layers=None))]
    fn insert(&self, py: Python<'_>, bounds: Arg<Aabb>, layers: AnyLayers) -> PyResult<u64> {
        let layers = layers.map_or(Layers::DEFAULT, |layers| layers.0);
        self.0.call(py, |index| index.insert(bounds.0, layers).map(BoxId::to_bits))
    }

    /// Moves or resizes a box.
    fn update(&self, py: Python<'_>, id: Arg<u64>, bounds: Arg<Aabb>) -> PyResult<()> {
        self.0.call(py, |index| index.update(BoxId::from_bits(id.0), bounds.0))
    }

    /// Takes a box out. Its id is an error from then on.
    fn remove(&self, py: Python<'_>, id: Arg<u64>) -> PyResult<()> {
        self.0.call(py, |index| index.remove(BoxId::from_bits(id.0)))
    }

    /// Adds all the boxes of an array of shape (n, 2, 3), or none, and gives their ids.
    #[pyo3(signature = (boxes, layers=None))]
    fn insert_all<'py>(&self, boxes: &Any<'py>, layers: AnyLayers) -> PyResult<Any<'py>> {
        let (py, boxes) = (boxes.py(), boxes_in(boxes)?);
        let layers = [layers.map_or(Layers::DEFAULT, |layers| layers.0)];
        self.found(py, |index, ids| py.detach(|| index.insert_all(&boxes, &layers, ids)))
    }

    /// Gives each id its box from an array of shape (n, 2, 3): all of them, or none.
    fn update_all(&self, py: Python<'_>, ids: &Any<'_>, boxes: &Any<'_>) -> PyResult<()> {
        let (ids, boxes) = (ids_in(ids)?, boxes_in(boxes)?);
        self.0.detached(py, |index| index.update_all(&ids, &boxes))
    }

    /// Takes out all the boxes, or none.
    fn remove_all(&self, py: Python<'_>, ids: &Any<'_>) -> PyResult<()> {
        let ids = ids_in(ids)?;
        self.0.detached(py, |index| index.remove_all(&ids))
    }

    /// The ids of the boxes that have a point within a radius, in order.
    #[pyo3(signature = (at, radius, layers=None))]
    fn within<'py>(
        &self,
        py: Python<'py>,
        at: Arg<Vec3>,
        radius: f32,
        layers: AnyLayers,
    ) -> PyResult<Any<'py>> {
        self.found(py, |index, ids| index.within(at.0, radius, or_all(layers), ids))
    }

    /// The ids of the boxes that share a point with a box, in order.
    #[pyo3(signature = (bounds, layers=None))]
    fn in_box<'py>(
        &self,
        py: Python<'py>,
        bounds: Arg<Aabb>,
        layers: AnyLayers,
    ) -> PyResult<Any<'py>> {
        self.found(py, |index, ids| index.in_box(bounds.0, or_all(layers), ids))
    }

    /// The ids and the distances of the `count` nearest boxes, nearest first.
    #[pyo3(signature = (at, count, within=None, layers=None))]
    fn nearest<'py>(
        &self,
        py: Python<'py>,
        at: Arg<Vec3>,
        count: Arg<u32>,
        within: Option<f32>,
        layers: AnyLayers,
    ) -> PyResult<(Any<'py>, Any<'py>)> {
        let (count, within, mut found) =
            (count.0 as usize, within.unwrap_or(f32::INFINITY), vec![]);
        self.0.call(py, |index| index.nearest(at.0, count, within, or_all(layers), &mut found))?;
        let distances = array(py, found.iter().map(|it| it.distance).collect());
        Ok((give_ids(py, found.iter().map(|it| it.id)), distances))
    }

    /// The ids of each two boxes that share a point, of shape (n, 2).
    #[pyo3(signature = (layers=None))]
    fn pairs<'py>(&self, py: Python<'py>, layers: AnyLayers) -> PyResult<Any<'py>> {
        let mut pairs = Vec::new();
        self.0.detached(py, |index| index.pairs(or_all(layers), &mut pairs))?;
        give_ids(py, pairs.into_flattened()).call_method1("reshape", (-1, 2))
    }
}
