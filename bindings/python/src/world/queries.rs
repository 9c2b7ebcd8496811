//! One question at a time. Those that search release the interpreter lock.

use pyo3::prelude::*;
use underfoot::prop::{Filter, Hit};
use underfoot::{Body, Movement, Ray, Refusal, Space as _, Status, Vec3, Walk};

use super::{Path, Space};
use crate::bridge::{Any, Arg, Goal, Out, call, class, detached, interruptible};

pub type Point = Arg<Vec3>;
pub type AnyWalk = Option<Arg<Walk>>;
pub type AnyFilter = Option<Arg<Filter>>;

pub fn or_default(filter: AnyFilter) -> Filter {
    filter.map_or_else(Filter::new, |filter| filter.0)
}

pub fn ray(origin: Vec3, direction: Vec3, max_distance: Option<f32>) -> Ray {
    max_distance.into_iter().fold(Ray::new(origin, direction), Ray::up_to)
}

#[pymethods]
impl Space {
    /// Whether the body can stand at a point, give or take an eighth of its height.
    #[pyo3(signature = (at, walk=None))]
    fn walkable(&self, py: Python<'_>, at: Point, walk: AnyWalk) -> PyResult<bool> {
        let (now, walk) = self.walking(walk);
        call(py, || now.walkable(at.0, &walk))
    }

    /// Why the body cannot stand at a point, or None if it can.
    #[pyo3(signature = (at, walk=None))]
    fn why_not(&self, py: Python<'_>, at: Point, walk: AnyWalk) -> PyResult<Out<Option<Refusal>>> {
        let (now, walk) = self.walking(walk);
        call(py, || now.why_not(at.0, &walk).map(Out))
    }

    /// Where a path would start from a point: nearby, and never through a wall or a ceiling.
    #[pyo3(signature = (at, walk=None))]
    fn settle(&self, py: Python<'_>, at: Point, walk: AnyWalk) -> PyResult<Out<Option<Vec3>>> {
        let (now, walk) = self.walking(walk);
        call(py, || now.settle(at.0, &walk).map(Out))
    }

    /// The nearest place to stand within a distance, whatever is between.
    #[pyo3(signature = (at, within, walk=None))]
    fn nearest_standable(
        &self,
        py: Python<'_>,
        at: Point,
        within: f32,
        walk: AnyWalk,
    ) -> PyResult<Out<Option<Vec3>>> {
        let (now, walk) = self.walking(walk);
        detached(py, || now.nearest_standable(at.0, within, &walk).map(Out))
    }

    /// Somewhere within a radius that the body can reach. A seed always gives the same point.
    #[pyo3(signature = (center, radius, seed, walk=None))]
    fn random_point(
        &self,
        py: Python<'_>,
        center: Point,
        radius: f32,
        seed: Arg<u64>,
        walk: AnyWalk,
    ) -> PyResult<Out<Option<Vec3>>> {
        let (now, walk) = self.walking(walk);
        detached(py, || now.random_point(center.0, radius, seed.0, &walk).map(Out))
    }

    /// Whether the body gets there without turning.
    #[pyo3(signature = (start, end, walk=None))]
    fn straight_walk(
        &self,
        py: Python<'_>,
        start: Point,
        end: Point,
        walk: AnyWalk,
    ) -> PyResult<Out<Status>> {
        let (now, walk) = self.walking(walk);
        call(py, || now.straight_walk(start.0, end.0, &walk).map(Out))
    }

    /// Moves the body toward `end`, whose height is ignored, sliding along walls and ledges.
    #[pyo3(signature = (start, end, walk=None))]
    fn move_along_ground(
        &self,
        py: Python<'_>,
        start: Point,
        end: Point,
        walk: AnyWalk,
    ) -> PyResult<Out<Movement>> {
        let (now, walk) = self.walking(walk);
        call(py, || now.move_along_ground(start.0, end.0, &walk).map(Out))
    }

    /// Whether any route leads from one point to another.
    #[pyo3(signature = (start, goal, walk=None))]
    fn reachable(
        &self,
        py: Python<'_>,
        start: Point,
        goal: Point,
        walk: AnyWalk,
    ) -> PyResult<Out<Status>> {
        let (now, walk) = self.walking(walk);
        detached(py, || now.reachable(start.0, goal.0, &walk).map(Out))
    }

    /// The way to a point or another goal, or why there is none.
    #[pyo3(signature = (start, goal, walk=None))]
    fn path(&self, py: Python<'_>, start: Point, goal: Arg<Goal>, walk: AnyWalk) -> PyResult<Path> {
        let (now, walk) = self.walking(walk);
        detached(py, || now.path(start.0, goal.0.lent(), &walk).map(Path))
    }

    /// The path with the points added that keep each segment within a step of the ground.
    fn follow_ground(&self, py: Python<'_>, path: &Path) -> PyResult<Path> {
        detached(py, || Ok(Path(self.now().follow_ground(&path.0))))
    }

    /// Whether a path that was found in any version of this world can be walked in this one.
    fn is_valid(&self, py: Python<'_>, path: &Path) -> PyResult<bool> {
        call(py, || Ok(self.now().is_valid(&path.0)))
    }

    /// Whether nothing that stops sight lies between two exact points.
    #[pyo3(signature = (start, end, filter=None))]
    fn line_of_sight(
        &self,
        py: Python<'_>,
        start: Point,
        end: Point,
        filter: AnyFilter,
    ) -> PyResult<bool> {
        call(py, || self.now().line_of_sight_with(start.0, end.0, &or_default(filter)))
    }

    /// The first thing along a ray. The direction may have any length.
    #[pyo3(signature = (origin, direction, max_distance=None, filter=None))]
    fn raycast(
        &self,
        py: Python<'_>,
        origin: Point,
        direction: Point,
        max_distance: Option<f32>,
        filter: AnyFilter,
    ) -> PyResult<Out<Option<Hit>>> {
        let ray = ray(origin.0, direction.0, max_distance);
        call(py, || self.now().raycast_with(ray, &or_default(filter)).map(Out))
    }

    /// The first upward-facing surface at or under a point.
    #[pyo3(signature = (at, filter=None))]
    fn ground_below(
        &self,
        py: Python<'_>,
        at: Point,
        filter: AnyFilter,
    ) -> PyResult<Out<Option<Hit>>> {
        call(py, || self.now().ground_below_with(at.0, &or_default(filter)).map(Out))
    }

    /// The floor over or under a point that is nearest in height.
    #[pyo3(signature = (at, filter=None))]
    fn nearest_floor(
        &self,
        py: Python<'_>,
        at: Point,
        filter: AnyFilter,
    ) -> PyResult<Out<Option<Hit>>> {
        call(py, || self.now().nearest_floor_with(at.0, &or_default(filter)).map(Out))
    }

    /// Everywhere that a body can stand, largest first.
    #[pyo3(signature = (body=None))]
    fn islands<'py>(&self, py: Python<'py>, body: Option<Arg<Body>>) -> PyResult<Vec<Any<'py>>> {
        let (now, class) = (self.now(), class!(py, "Island"));
        let body = body.map_or_else(|| now.default_body(), |body| body.0);
        let survey = interruptible(py, true, |watch| now.survey(&body, watch.effort()))?;
        let islands = survey.islands().iter();
        islands.map(|it| class.call1((it.plan_area(), Out(it.bounds()), Out(it.point())))).collect()
    }
}
