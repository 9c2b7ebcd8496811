//! Questions in arrays, and their answers in arrays.

use pyo3::prelude::*;
use underfoot::prop::Hit;
use underfoot::{Space as _, Vec3};

use super::Space;
use super::chunks::Batch;
use super::queries::{AnyFilter, AnyWalk, or_default, ray};
use crate::bridge::{Any, Give, Out, array, class, shaped};

const NOWHERE: [f32; 3] = [f32::NAN; 3];

fn pair(first: Vec3, second: Vec3) -> (Vec3, Vec3) {
    (first, second)
}

fn or_nowhere(point: Option<Vec3>) -> [f32; 3] {
    point.map_or(NOWHERE, Vec3::to_array)
}

struct Hits {
    points: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    distances: Vec<f32>,
    props: Vec<i64>,
}

impl Hits {
    fn with_capacity(count: usize) -> Self {
        Self {
            points: Vec::with_capacity(count),
            normals: Vec::with_capacity(count),
            distances: Vec::with_capacity(count),
            props: Vec::with_capacity(count),
        }
    }

    fn push(&mut self, hit: Option<&Hit>) {
        self.points.push(or_nowhere(hit.map(Hit::point)));
        self.normals.push(or_nowhere(hit.map(Hit::normal)));
        self.distances.push(hit.map_or(f32::INFINITY, Hit::distance));
        self.props.push(hit.and_then(Hit::prop).map_or(0, |id| id.to_bits() as i64));
    }

    fn give(self, py: Python<'_>) -> PyResult<Any<'_>> {
        let (points, normals) = (shaped(py, self.points)?, shaped(py, self.normals)?);
        class!(py, "Hits").call1((
            points,
            normals,
            array(py, self.distances),
            array(py, self.props),
        ))
    }
}

#[pymethods]
impl Space {
    /// `line_of_sight` for each row of two arrays of shape (n, 3).
    ///
    /// In this and every batch, a lone point stands for every row, other threads run meanwhile,
    /// and `parallel` spreads the work over all cores.
    #[pyo3(signature = (starts, ends, filter=None, *, parallel=false))]
    fn lines_of_sight<'py>(
        &self,
        starts: &Any<'py>,
        ends: &Any<'py>,
        filter: AnyFilter,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let batch = Batch::of_pairs([starts, ends], ["starts", "ends"])?;
        let (now, filter) = (self.now(), or_default(filter));
        let (mut all, mut some) = (Vec::with_capacity(batch.count), Vec::new());
        batch.run(parallel, pair, |ends, watch| {
            now.lines_of_sight(ends, &filter, &mut some, watch.effort())?;
            all.extend_from_slice(&some);
            Ok(())
        })?;
        Ok(array(starts.py(), all))
    }

    /// `raycast` for each row of two arrays of shape (n, 3).
    #[pyo3(signature = (origins, directions, max_distance=None, filter=None, *, parallel=false))]
    fn raycast_many<'py>(
        &self,
        origins: &Any<'py>,
        directions: &Any<'py>,
        max_distance: Option<f32>,
        filter: AnyFilter,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let batch = Batch::of_pairs([origins, directions], ["origins", "directions"])?;
        let (now, filter) = (self.now(), or_default(filter));
        let (mut all, mut some) = (Hits::with_capacity(batch.count), Vec::new());
        let question = |origin, direction| ray(origin, direction, max_distance);
        batch.run(parallel, question, |rays, watch| {
            now.raycast_many(rays, &filter, &mut some, watch.effort())?;
            some.iter().for_each(|hit| all.push(hit.as_ref()));
            Ok(())
        })?;
        all.give(origins.py())
    }

    /// `ground_below` for each row of an array of shape (n, 3).
    #[pyo3(signature = (points, filter=None, *, parallel=false))]
    fn ground_below_many<'py>(
        &self,
        points: &Any<'py>,
        filter: AnyFilter,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let (batch, now, filter) = (Batch::of_points(points)?, self.now(), or_default(filter));
        let mut all = Hits::with_capacity(batch.count);
        let ask = |at, _| now.ground_below_with(at, &filter);
        batch.each(parallel, ask, |hit| all.push(hit.as_ref()))?;
        all.give(points.py())
    }

    /// `walkable` for each row of an array of shape (n, 3).
    #[pyo3(signature = (points, walk=None, *, parallel=false))]
    fn walkable_many<'py>(
        &self,
        points: &Any<'py>,
        walk: AnyWalk,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let (batch, (now, walk)) = (Batch::of_points(points)?, self.walking(walk));
        let mut all = Vec::with_capacity(batch.count);
        batch.each(parallel, |at, _| now.walkable(at, &walk), |answer| all.push(answer))?;
        Ok(array(points.py(), all))
    }

    /// `settle` for each row of an array of shape (n, 3), with NaN for those that do not.
    #[pyo3(signature = (points, walk=None, *, parallel=false))]
    fn settle_many<'py>(
        &self,
        points: &Any<'py>,
        walk: AnyWalk,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let (batch, (now, walk)) = (Batch::of_points(points)?, self.walking(walk));
        let mut all = Vec::with_capacity(batch.count);
        batch.each(parallel, |at, _| now.settle(at, &walk), |at| all.push(or_nowhere(at)))?;
        shaped(points.py(), all)
    }

    /// `reachable` for each row of two arrays of shape (n, 3), as an array of `Status`.
    #[pyo3(signature = (starts, goals, walk=None, *, parallel=false))]
    fn reachable_many<'py>(
        &self,
        starts: &Any<'py>,
        goals: &Any<'py>,
        walk: AnyWalk,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let batch = Batch::of_pairs([starts, goals], ["starts", "goals"])?;
        let ((now, walk), mut all) = (self.walking(walk), Vec::with_capacity(batch.count));
        batch.each(
            parallel,
            |from, to| now.reachable(from, to, &walk),
            |status| all.push(status),
        )?;
        all.give(starts.py())
    }

    /// `move_along_ground` for each row of two arrays of shape (n, 3).
    #[pyo3(signature = (starts, ends, walk=None, *, parallel=false))]
    fn moves_along_ground<'py>(
        &self,
        starts: &Any<'py>,
        ends: &Any<'py>,
        walk: AnyWalk,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let batch = Batch::of_pairs([starts, ends], ["starts", "ends"])?;
        let (py, (now, walk), mut some) = (starts.py(), self.walking(walk), Vec::new());
        let mut statuses = Vec::with_capacity(batch.count);
        let mut positions = Vec::with_capacity(batch.count);
        batch.run(parallel, pair, |ends, watch| {
            now.moves_along_ground(ends, &walk, &mut some, watch.effort())?;
            statuses.extend(some.iter().map(|it| it.status()));
            positions.extend(some.iter().map(|it| or_nowhere(it.position())));
            Ok(())
        })?;
        class!(py, "Movements").call1((Out(statuses), shaped(py, positions)?))
    }

    /// `path` for each row of two arrays of shape (n, 3).
    #[pyo3(signature = (starts, goals, walk=None, *, parallel=false))]
    fn paths<'py>(
        &self,
        starts: &Any<'py>,
        goals: &Any<'py>,
        walk: AnyWalk,
        parallel: bool,
    ) -> PyResult<Any<'py>> {
        let batch = Batch::of_pairs([starts, goals], ["starts", "goals"])?;
        let (py, (now, walk), mut some) = (starts.py(), self.walking(walk), Vec::new());
        let (count, mut statuses) = (batch.count, Vec::with_capacity(batch.count));
        let (mut lengths, mut costs) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut points = Vec::<Vec3>::with_capacity(2 * count);
        let mut offsets = Vec::with_capacity(count + 1);
        offsets.push(0);
        batch.run(parallel, pair, |ends, watch| {
            now.paths(ends, &walk, &mut some, watch.effort())?;
            for path in &some {
                let if_any = |measure| if path.points().is_empty() { f32::NAN } else { measure };
                statuses.push(path.status());
                lengths.push(if_any(path.length()));
                costs.push(if_any(path.cost()));
                points.extend_from_slice(path.points());
                offsets.push(points.len() as i64);
            }
            Ok(())
        })?;
        let (lengths, costs, offsets) = (array(py, lengths), array(py, costs), array(py, offsets));
        class!(py, "Paths").call1((Out(statuses), lengths, costs, Out(points), offsets))
    }
}
