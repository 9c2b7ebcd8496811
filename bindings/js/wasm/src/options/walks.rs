//! Bodies, walks, agents, goals and rays.

use underfoot::crowd::Agent;
use underfoot::{Area, Body, Goal, Ray, Settle, Vec3, Walk};

use super::{Step, when, with};
use crate::arg::Arg;
use crate::failure::Result;

pub fn walk(arg: &Arg, usual: Body) -> Result<Walk> {
    walk_and(arg, usual, &mut |_, value| Err(value.unknown()))
}

pub fn agent(arg: &Arg, usual: Body) -> Result<Agent> {
    let (mut speed, mut room, mut squeeze, mut stops) = (None, None, None, false);
    let walk = walk_and(arg, usual, &mut |key, value| {
        match key {
            "speed" => speed = Some(value.size()?),
            "personalRadius" => room = Some(value.size()?),
            "squeezing" => squeeze = Some(value.size()?),
            "stopsAtLinks" => stops = value.flag()?,
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let agent = with(room, Agent::new(&walk, arg.needs("speed", speed)?), Agent::personal_radius);
    Ok(when(stops, with(squeeze, agent, Agent::squeezing), Agent::stopping_at_links))
}

/// A walk whose body is `usual` but for the fields given. Fields of neither go to `other`.
fn walk_and(
    arg: &Arg,
    usual: Body,
    other: &mut dyn FnMut(&str, &Arg) -> Result<()>,
) -> Result<Walk> {
    let (mut radius, mut height) = (usual.radius(), usual.height());
    let (mut step, mut slope) = (usual.max_step(), usual.max_slope());
    let (mut drop, mut jump, mut climb, mut flags) = (0.0, 0.0, false, 0);
    let (mut partial, mut search, mut budget, mut settling) = (false, None, None, None);
    let (mut costs, mut forbidden) = (Vec::new(), Vec::new());
    let searches: [(_, Step<Walk>); 3] =
        [("fast", |walk| walk), ("near_exact", Walk::near_exact), ("exact", Walk::exact)];
    arg.fields(&mut |key, value| {
        match key {
            "radius" => radius = value.size()?,
            "height" => height = value.positive()?,
            "step" => step = value.size()?,
            "slope" => slope = value.size()?,
            "drop" => drop = value.size()?,
            "jump" => jump = value.size()?,
            "climb" => climb = value.flag()?,
            "flags" => flags = value.bits()?,
            "partial" => partial = value.flag()?,
            "search" => search = Some(value.choice(&searches)?),
            "budget" => budget = Some(value.steps()?),
            "settle" => settling = Some(settle(value)?),
            "forbid" => forbidden = value.wholes()?,
            "costs" => value.fields(&mut |area, cost| {
                let area = area.parse().map_err(|_| cost.refuse("is not an area from 0 to 255"))?;
                costs.push((Area::new(area), cost.size()?));
                Ok(())
            })?,
            _ => other(key, value)?,
        }
        Ok(())
    })?;
    let body = Body::new(radius, height).step(step).slope(slope);
    let walk = Walk::new(&body.drop(drop).jump(jump).climb(climb).flags(flags));
    let walk = costs.into_iter().fold(walk, |walk, (area, cost)| walk.cost(area, cost));
    let walk = forbidden.into_iter().map(Area::new).fold(walk, Walk::forbid);
    let walk = with(budget, with(settling, walk, Walk::settle), Walk::budget);
    Ok(with(search, when(partial, walk, Walk::partial), |walk, search| search(walk)))
}

fn settle(arg: &Arg) -> Result<Settle> {
    let (mut sideways, mut up, mut down) = (None, None, None);
    arg.fields(&mut |key, value| {
        match key {
            "sideways" => sideways = Some(value.size()?),
            "up" => up = Some(value.size()?),
            "down" => down = Some(value.size()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let sideways = arg.needs("sideways", sideways)?;
    Ok(Settle::new(sideways, arg.needs("up", up)?, arg.needs("down", down)?))
}

pub enum OwnedGoal {
    Point(Vec3),
    Within(Vec3, f32),
    NearestOf(Vec<Vec3>),
}

impl OwnedGoal {
    pub fn read(arg: &Arg) -> Result<Self> {
        let point = arg.point();
        if point.is_ok() || !["of", "within", "nearestOf"].iter().any(|key| arg.has(key)) {
            return point.map(Self::Point);
        }
        let (mut of, mut within, mut points) = (None, None, None);
        arg.fields(&mut |key, value| {
            match key {
                "of" => of = Some(value.point()?),
                "within" => within = Some(value.size()?),
                "nearestOf" => points = Some(value.points()?),
                _ => return Err(value.unknown()),
            }
            Ok(())
        })?;
        match (of, within, points) {
            (Some(of), Some(within), None) => Ok(Self::Within(of, within)),
            (None, None, Some(points)) => Ok(Self::NearestOf(points)),
            _ => Err(arg.must_be("a point, { within, of } or { nearestOf }")),
        }
    }

    pub fn goal(&self) -> Goal<'_> {
        match self {
            Self::Point(point) => (*point).into(),
            Self::Within(point, distance) => Goal::within(*point, *distance),
            Self::NearestOf(points) => Goal::nearest_of(points),
        }
    }
}

pub fn ray(from: &Arg, direction: &Arg, max: &Arg) -> Result<Ray> {
    let (origin, heading) = (from.point()?, direction.point()?);
    if heading == Vec3::ZERO {
        return Err(direction.refuse("has no length"));
    }
    Ok(Ray::new(origin, heading).up_to(max.or(f32::INFINITY, Arg::reach)?))
}
