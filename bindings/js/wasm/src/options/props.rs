//! Props, links and filters.

use underfoot::prop::{self, Filter, Prop, PropId};
use underfoot::{Link, LinkTag, Traits, Transform};
use wasm_bindgen::prelude::*;

use super::{Step, when, with};
use crate::arg::{Arg, arg};
use crate::failure::Result;
use crate::voxels::VoxelGrid;

#[wasm_bindgen]
#[derive(Clone)]
pub struct Mesh(pub(crate) prop::Mesh);

#[wasm_bindgen]
impl Mesh {
    pub fn create(positions: JsValue, indices: JsValue) -> Result<Self> {
        let (positions, indices) = (arg!(positions).points()?, arg!(indices));
        let triangles = indices.grouped(indices.wholes()?)?;
        Ok(Self(indices.blame(prop::Mesh::new(positions, triangles))?))
    }

    pub fn share(&self) -> Self {
        self.clone()
    }
}

/// The fields that blocks and props have in common.
#[derive(Default)]
pub struct TraitFields {
    bodies: Option<bool>,
    sight: Option<bool>,
    layers: Option<underfoot::Layers>,
    area: Option<underfoot::Area>,
}

impl TraitFields {
    pub fn read(&mut self, key: &str, value: &Arg) -> Result<()> {
        match key {
            "stopsBodies" => self.bodies = Some(value.flag()?),
            "stopsSight" => self.sight = Some(value.flag()?),
            "layers" => self.layers = Some(value.layers()?),
            "area" => self.area = Some(value.area()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    }

    pub fn over(self, usual: Traits) -> Traits {
        let bodies = self.bodies.unwrap_or(usual.stops_bodies());
        Traits::stopping(bodies, self.sight.unwrap_or(usual.stops_sight()))
            .with_layers(self.layers.unwrap_or(usual.layers()))
            .with_area(self.area.unwrap_or(usual.area()))
    }
}

pub fn prop(arg: &Arg) -> Result<Prop> {
    let (mut shapes, mut traits) = (Vec::new(), TraitFields::default());
    let (mut name, mut placing, mut kinematic) = (None, None, false);
    arg.fields(&mut |key, value| {
        match key {
            "box" => shapes.push(Prop::cuboid(value.aabb()?)),
            "mesh" => shapes.push(Prop::mesh(value.handle::<Mesh>("Mesh")?.0)),
            "voxels" => shapes.push(Prop::voxels(VoxelGrid::copy_of(value)?)),
            "name" => name = Some(value.text()?),
            "transform" => placing = Some(transform(value)?),
            "kinematic" => kinematic = value.flag()?,
            _ => traits.read(key, value)?,
        }
        Ok(())
    })?;
    let [shape] = <[Prop; 1]>::try_from(shapes)
        .map_err(|_| arg.refuse("needs exactly one of `box`, `mesh` and `voxels`"))?;
    let prop = with(name, with(placing, shape, Prop::with_transform), Prop::with_name);
    Ok(when(kinematic, prop.with_traits(traits.over(Traits::SOLID)), Prop::kinematic))
}

/// Sixteen numbers by columns, or a scale, a turn and a position, applied in that order.
pub fn transform(arg: &Arg) -> Result<Transform> {
    if arg.has("length") {
        let columns = arg.grouped(arg.doubles()?).ok().and_then(|it| it.try_into().ok());
        return columns.map(Transform::from_columns).ok_or_else(|| arg.must_be("16 numbers"));
    }
    if arg.is_absent() {
        return Err(arg.must_be("16 numbers or an object"));
    }
    let [mut scale, mut rotation, mut turn, mut position] = [Transform::IDENTITY; 4];
    arg.fields(&mut |key, value| {
        match key {
            "scale" => scale = Transform::scale(value.point()?),
            "rotation" => rotation = Transform::rotation(value.exactly(value.floats()?)?),
            "turn" => turn = Transform::turn(value.number()?),
            "position" => position = Transform::translation(value.point()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    Ok(scale.then(rotation).then(turn).then(position))
}

pub fn link(arg: &Arg) -> Result<Link> {
    use LinkTag::{Door, Ladder, Lift, Plain, Teleport};
    let tags = [Plain, Ladder, Lift, Teleport, Door].map(|tag| (tag.name(), tag));
    let (mut from, mut to, mut two_way, mut enabled) = (None, None, false, true);
    let (mut cost, mut flags, mut tag, mut number) = (None, 0, Plain, 0);
    arg.fields(&mut |key, value| {
        match key {
            "from" => from = Some(value.point()?),
            "to" => to = Some(value.point()?),
            "twoWay" => two_way = value.flag()?,
            "enabled" => enabled = value.flag()?,
            "cost" => cost = Some(value.size()?),
            "flags" => flags = value.bits()?,
            "tag" => tag = value.choice(&tags)?,
            "number" => number = value.whole()?,
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let (from, to) = (arg.needs("from", from)?, arg.needs("to", to)?);
    let link = if two_way { Link::two_way(from, to) } else { Link::one_way(from, to) };
    let link = link.with_flags(flags).with_tag(tag).with_number(number).with_enabled(enabled);
    Ok(with(cost, link, Link::with_cost))
}

pub fn filter(arg: &Arg) -> Result<Filter> {
    let kinds: [(_, Step<Filter>); 4] = [
        ("sight", Filter::stopping_sight),
        ("bodies", Filter::stopping_bodies),
        ("either", Filter::stopping_either),
        ("anything", Filter::anything),
    ];
    let mut filter = Filter::new();
    arg.fields(&mut |key, value| {
        let before = std::mem::take(&mut filter);
        filter = match key {
            "layers" => before.on_layers(value.layers()?),
            "stopping" => value.choice(&kinds)?(before),
            "ignore" => {
                value.wholes()?.into_iter().map(PropId::from_bits).fold(before, Filter::ignoring)
            }
            "ignoreKinematic" => when(value.flag()?, before, Filter::ignoring_kinematic),
            "throughUnloaded" => when(value.flag()?, before, Filter::through_unloaded),
            _ => return Err(value.unknown()),
        };
        Ok(())
    })?;
    Ok(filter)
}
