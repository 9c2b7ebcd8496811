//! The classes of `_values.py` as the library's types.

use pyo3::prelude::*;
use underfoot::cell::Moves;
use underfoot::crowd::Agent;
use underfoot::prop::{Filter, PropId};
use underfoot::{Area, Body, Cell, Link, LinkTag, Settle, Traits, Vec3, Walk};

use super::{Any, Read, Switch, call, choice, class, field, rows_of, wrong_type};

/// Refuses a value that is not of the class.
macro_rules! expect {
    ($value:ident, $name:ident, $class:literal, $wanted:literal) => {
        if !$value.is_instance(class!($value.py(), $class))? {
            return Err(wrong_type($value, $name, $wanted));
        }
    };
}

/// `change` of `value`, if a field of `owner` is true.
fn when<T>(owner: &Any<'_>, name: &str, value: T, change: Switch<T>) -> PyResult<T> {
    Ok(if field(owner, name)? { change(value) } else { value })
}

/// `change` of `value` by a field of `owner`, unless that is None.
fn given<T, F: Read>(owner: &Any<'_>, name: &str, value: T, change: fn(T, F) -> T) -> PyResult<T> {
    Ok(field::<Option<F>>(owner, name)?.into_iter().fold(value, change))
}

impl Read for Body {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        expect!(it, name, "Body", "a Body");
        Ok(Self::new(field(it, "radius")?, field(it, "height")?)
            .step(field(it, "step")?)
            .slope(field(it, "slope")?)
            .drop(field(it, "drop")?)
            .jump(field(it, "jump")?)
            .climb(field(it, "climb")?)
            .flags(field(it, "flags")?))
    }
}

impl Read for Settle {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        expect!(it, name, "Settle", "a Settle");
        Ok(Self::new(field(it, "sideways")?, field(it, "up")?, field(it, "down")?))
    }
}

impl Read for Walk {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        if it.is_instance(class!(it.py(), "Body"))? {
            return Ok(Self::new(&Body::read(it, name)?));
        }
        expect!(it, name, "Walk", "a Body or a Walk");
        let searches: [(_, Switch<Self>); 3] =
            [("fast", |walk| walk), ("near_exact", Self::near_exact), ("exact", Self::exact)];
        let walk =
            choice(&it.getattr("search")?, "search", &searches)?(Self::new(&field(it, "body")?));
        let walk = when(it, "partial", walk, Self::partial)?;
        let walk = given(it, "budget", walk, Self::budget)?;
        let mut walk = given(it, "settle", walk, Self::settle)?;
        let costs = it.getattr("costs")?;
        let items =
            costs.call_method0("items").map_err(|_| wrong_type(&costs, "costs", "a dict"))?;
        for item in items.try_iter()? {
            let (area, cost): (Any, Any) = item?.extract()?;
            walk = walk.cost(Area::read(&area, "a key of costs")?, f32::read(&cost, "a cost")?);
        }
        Ok(field::<Vec<Area>>(it, "forbid")?.into_iter().fold(walk, Self::forbid))
    }
}

impl Read for Filter {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        expect!(it, name, "Filter", "a Filter");
        let kinds: [(_, Switch<Self>); 4] = [
            ("sight", Self::stopping_sight),
            ("bodies", Self::stopping_bodies),
            ("either", Self::stopping_either),
            ("anything", Self::anything),
        ];
        let (mut filter, stopping) = (Self::new(), it.getattr("stopping")?);
        if !stopping.is_none() {
            filter = choice(&stopping, "stopping", &kinds)?(filter);
        }
        let filter = given(it, "layers", filter, Self::on_layers)?;
        let filter = when(it, "ignore_kinematic", filter, Self::ignoring_kinematic)?;
        let filter = when(it, "through_unloaded", filter, Self::through_unloaded)?;
        let ignored = field::<Vec<u64>>(it, "ignore")?.into_iter().map(PropId::from_bits);
        Ok(ignored.fold(filter, Self::ignoring))
    }
}

impl Read for Traits {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        expect!(it, name, "Traits", "a Traits");
        Ok(Self::stopping(field(it, "stops_bodies")?, field(it, "stops_sight")?)
            .with_layers(field(it, "layers")?)
            .with_area(field(it, "area")?))
    }
}

impl Read for Link {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        use LinkTag::{Door, Ladder, Lift, Plain, Teleport};
        expect!(it, name, "Link", "a Link");
        let (start, end): (Vec3, Vec3) = (field(it, "start")?, field(it, "end")?);
        let link = match field(it, "two_way")? {
            true => Self::two_way(start, end),
            false => Self::one_way(start, end),
        };
        let tags = [Plain, Ladder, Lift, Teleport, Door].map(|tag| (tag.name(), tag));
        Ok(given(it, "cost", link, Self::with_cost)?
            .with_enabled(field(it, "enabled")?)
            .with_flags(field(it, "flags")?)
            .with_tag(choice(&it.getattr("tag")?, "tag", &tags)?)
            .with_number(field(it, "number")?))
    }
}

impl Read for Moves {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        expect!(it, name, "Moves", "a Moves");
        let neighbors: String = field(it, "neighbors")?;
        let moves = call(it.py(), || Self::named(&neighbors))?;
        let moves = when(it, "cut_corners", moves, Self::cut_corners)?;
        let moves = when(it, "corners_only", moves, Self::corners_only)?;
        let moves = when(it, "partial", moves, Self::partial)?;
        let moves = given(it, "budget", moves, Self::budget)?;
        let moves = given(it, "size", moves, |moves, size: Cell| moves.size(size))?;
        Ok(moves.blocked(rows_of::<i32, Cell>(&it.getattr("blocked")?, "blocked")?))
    }
}

impl Read for Agent {
    fn read(it: &Any<'_>, name: &str) -> PyResult<Self> {
        expect!(it, name, "Agent", "an Agent");
        let agent = Self::new(&field::<Walk>(it, "walk")?, field(it, "speed")?);
        let agent = given(it, "personal_radius", agent, Self::personal_radius)?;
        given(it, "squeezing", agent, Self::squeezing)
    }
}

/// A goal that owns its points.
pub enum Goal {
    Point(Vec3),
    Within(Vec3, f32),
    NearestOf(Vec<Vec3>),
}

impl Goal {
    pub fn lent(&self) -> underfoot::Goal<'_> {
        match self {
            Self::Point(point) => (*point).into(),
            Self::Within(point, distance) => underfoot::Goal::within(*point, *distance),
            Self::NearestOf(points) => underfoot::Goal::nearest_of(points),
        }
    }
}

impl Read for Goal {
    fn read(it: &Any<'_>, _: &str) -> PyResult<Self> {
        Ok(if it.is_instance(class!(it.py(), "Within"))? {
            Self::Within(field(it, "point")?, field(it, "distance")?)
        } else if it.is_instance(class!(it.py(), "NearestOf"))? {
            Self::NearestOf(rows_of::<f32, _>(&it.getattr("points")?, "points")?)
        } else {
            Self::Point(Vec3::read(it, "the goal")?)
        })
    }
}
