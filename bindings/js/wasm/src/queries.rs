//! What a world is asked.

use underfoot::prop::Hit;
use underfoot::{CellWalk, Effort, Ray, Space};
use wasm_bindgen::prelude::*;

use crate::arg::{Arg, arg};
use crate::cell_results::{CellField, CellRange};
use crate::failure::Result;
use crate::options::{self, OwnedGoal};
use crate::path::{FlowField, Path, PathSearch};
use crate::reply::{Answer, list, object, reply};
use crate::world::World;

#[wasm_bindgen]
impl World {
    pub fn walkable(&self, at: JsValue, walk: JsValue) -> Answer {
        reply(self.now().walkable(arg!(at).point()?, &self.walk(arg!(walk))?)?)
    }

    pub fn why_not(&self, at: JsValue, walk: JsValue) -> Answer {
        reply(self.now().why_not(arg!(at).point()?, &self.walk(arg!(walk))?)?)
    }

    pub fn ground_below(&self, at: JsValue, filter: JsValue) -> Answer {
        let (at, filter) = (arg!(at).point()?, options::filter(&arg!(filter))?);
        self.hit(self.now().ground_below_with(at, &filter)?)
    }

    pub fn nearest_floor(&self, at: JsValue, filter: JsValue) -> Answer {
        let (at, filter) = (arg!(at).point()?, options::filter(&arg!(filter))?);
        self.hit(self.now().nearest_floor_with(at, &filter)?)
    }

    pub fn nearest_standable(&self, at: JsValue, within: JsValue, walk: JsValue) -> Answer {
        let (at, within) = (arg!(at).point()?, arg!(within).reach()?);
        reply(self.now().nearest_standable(at, within, &self.walk(arg!(walk))?)?)
    }

    pub fn settle(&self, at: JsValue, walk: JsValue) -> Answer {
        reply(self.now().settle(arg!(at).point()?, &self.walk(arg!(walk))?)?)
    }

    pub fn random_point(
        &self,
        at: JsValue,
        radius: JsValue,
        seed: JsValue,
        walk: JsValue,
    ) -> Answer {
        let (at, radius, seed) = (arg!(at).point()?, arg!(radius).reach()?, arg!(seed).whole()?);
        reply(self.now().random_point(at, radius, seed, &self.walk(arg!(walk))?)?)
    }

    pub fn straight_walk(&self, from: JsValue, to: JsValue, walk: JsValue) -> Answer {
        let (from, to) = (arg!(from).point()?, arg!(to).point()?);
        reply(self.now().straight_walk(from, to, &self.walk(arg!(walk))?)?)
    }

    pub fn move_along_ground(&self, from: JsValue, to: JsValue, walk: JsValue) -> Answer {
        let (from, to) = (arg!(from).point()?, arg!(to).point()?);
        let movement = self.now().move_along_ground(from, to, &self.walk(arg!(walk))?)?;
        Ok(object! { status: movement.status(), position: movement.position() })
    }

    pub fn reachable(&self, from: JsValue, to: JsValue, walk: JsValue) -> Answer {
        let (from, to) = (arg!(from).point()?, arg!(to).point()?);
        reply(self.now().reachable(from, to, &self.walk(arg!(walk))?)?)
    }

    pub fn closest_gap(&self, from: JsValue, to: JsValue, walk: JsValue) -> Answer {
        let (from, to) = (arg!(from).point()?, arg!(to).point()?);
        let gap = self.now().closest_gap(from, to, &self.walk(arg!(walk))?)?;
        reply(gap.map(|gap| object! { near: gap.near(), far: gap.far(), distance: gap.distance() }))
    }

    pub fn line_of_sight(&self, from: JsValue, to: JsValue, filter: JsValue) -> Answer {
        let (from, to) = (arg!(from).point()?, arg!(to).point()?);
        reply(self.now().line_of_sight_with(from, to, &options::filter(&arg!(filter))?)?)
    }

    pub fn lines_of_sight(&self, ends: JsValue, filter: JsValue) -> Answer {
        let (ends, filter) = (arg!(ends).pairs()?, options::filter(&arg!(filter))?);
        let mut visible = Vec::new();
        self.now().lines_of_sight(&ends, &filter, &mut visible, Effort::new())?;
        reply(visible.into_iter().map(u8::from).collect::<Vec<_>>())
    }

    pub fn raycast(
        &self,
        from: JsValue,
        direction: JsValue,
        max: JsValue,
        filter: JsValue,
    ) -> Answer {
        let ray = options::ray(&arg!(from), &arg!(direction), &arg!(max))?;
        self.hit(self.now().raycast_with(ray, &options::filter(&arg!(filter))?)?)
    }

    pub fn ray_distances(&self, rays: JsValue, max: JsValue, filter: JsValue) -> Answer {
        let (given, max) = (arg!(rays), arg!(max).or(f32::INFINITY, Arg::reach)?);
        let rays =
            given.pairs()?.into_iter().map(|(from, toward)| Ray::new(from, toward).up_to(max));
        let (rays, mut hits): (Vec<_>, _) = (rays.collect(), Vec::new());
        given.blame(self.now().raycast_many(
            &rays,
            &options::filter(&arg!(filter))?,
            &mut hits,
            Effort::new(),
        ))?;
        let distances = hits.iter().map(|hit| hit.map_or(f32::INFINITY, |hit| hit.distance()));
        reply(distances.collect::<Vec<_>>())
    }

    pub fn path(&self, from: JsValue, to: JsValue, walk: JsValue) -> Result<Path> {
        let (from, to) = (arg!(from).point()?, OwnedGoal::read(&arg!(to))?);
        Ok(self.now().path(from, to.goal(), &self.walk(arg!(walk))?)?.into())
    }

    pub fn begin_path(&self, from: JsValue, to: JsValue, walk: JsValue) -> Result<PathSearch> {
        let (from, to) = (arg!(from).point()?, OwnedGoal::read(&arg!(to))?);
        Ok(PathSearch(self.now().begin_path(from, to.goal(), &self.walk(arg!(walk))?)?))
    }

    pub fn follow_ground(&self, path: JsValue) -> Result<Path> {
        Ok(self.now().follow_ground(&arg!(path).handle::<Path>("Path")?.0).into())
    }

    pub fn is_valid(&self, path: JsValue) -> Result<bool> {
        Ok(self.now().is_valid(&arg!(path).handle::<Path>("Path")?.0))
    }

    pub fn flow_field(&self, goal: JsValue, radius: JsValue, walk: JsValue) -> Result<FlowField> {
        let (goal, radius) = (OwnedGoal::read(&arg!(goal))?, arg!(radius).reach()?);
        Ok(FlowField(self.now().flow_field(goal.goal(), radius, &self.walk(arg!(walk))?)?))
    }

    pub fn islands(&self, body: JsValue) -> Answer {
        Ok(islands(&self.now().survey(self.walk(arg!(body))?.body(), Effort::new())?))
    }

    pub fn cell_path(&self, from: JsValue, to: JsValue, moves: JsValue) -> Answer {
        let (from, to) = (arg!(from).cell()?, arg!(to).cell()?);
        reply(&self.now().cell_path(from, to, &self.cell_walk(moves)?)?)
    }

    pub fn cell_path_to_nearest(&self, from: JsValue, goals: JsValue, moves: JsValue) -> Answer {
        let (from, goals) = (arg!(from).cell()?, arg!(goals).cells()?);
        reply(&self.now().cell_path_to_nearest(from, &goals, &self.cell_walk(moves)?)?)
    }

    pub fn cell_reachable(&self, from: JsValue, to: JsValue, moves: JsValue) -> Answer {
        let (from, to) = (arg!(from).cell()?, arg!(to).cell()?);
        reply(self.now().cell_reachable(from, to, &self.cell_walk(moves)?)?)
    }

    pub fn cell_range(
        &self,
        from: JsValue,
        max_cost: JsValue,
        moves: JsValue,
    ) -> Result<CellRange> {
        let (from, max_cost) = (arg!(from).cell()?, arg!(max_cost).reach()?);
        Ok(CellRange(self.now().cell_range(from, max_cost, &self.cell_walk(moves)?)?))
    }

    pub fn cell_field(
        &self,
        sources: JsValue,
        max_cost: JsValue,
        moves: JsValue,
    ) -> Result<CellField> {
        let (sources, max_cost) = (arg!(sources).cells()?, arg!(max_cost).reach()?);
        Ok(CellField(self.now().cell_field(&sources, max_cost, &self.cell_walk(moves)?)?))
    }

    pub fn cell_under(&self, at: JsValue, moves: JsValue) -> Answer {
        reply(self.now().cell_under(arg!(at).point()?, &self.cell_walk(moves)?)?)
    }

    pub fn cell_point(&self, cell: JsValue, moves: JsValue) -> Answer {
        reply(self.now().cell_point(arg!(cell).cell()?, &self.cell_walk(moves)?)?)
    }
}

impl World {
    fn hit(&self, hit: Option<Hit>) -> Answer {
        let level = self.world.borrow();
        reply(hit.map(|hit| {
            object! {
                point: hit.point(), normal: hit.normal(), distance: hit.distance(),
                fromBehind: hit.is_from_behind(), prop: hit.prop(), cell: hit.cell(),
                triangle: hit.triangle(),
                instance: level.mapped().and_then(|world| world.instance_hit(&hit)),
            }
        }))
    }

    fn cell_walk(&self, moves: JsValue) -> Result<CellWalk> {
        options::cell_walk(&arg!(moves), self.now().default_body())
    }
}

pub fn islands(survey: &underfoot::Survey) -> JsValue {
    let islands = survey.islands().iter();
    list(
        islands
            .map(|it| object! { planArea: it.plan_area(), bounds: it.bounds(), point: it.point() }),
    )
}
