//! The requests that `query` takes.

use underfoot::cell::Moves;
use underfoot::{Aabb, Cell, Ray, Result, Vec3};

use super::fields::{Fields, invalid};
use super::links::Linking;
use super::sectors::Streaming;
use super::tracking::Tracking;
use crate::args::BodyArgs;

const OPS: &str = "walkable, height, nearest, straight, sight, ray, reachable, path, cells, fill, \
    add_box, add_link, set_link, remove, cost, load, unload, keep_near, save, track, untrack and near";

pub struct Trip {
    pub from: Vec3,
    pub to: Vec3,
    pub body: BodyArgs,
}

pub enum Request {
    Walkable { at: Vec3, body: BodyArgs },
    Height { at: Vec3 },
    Nearest { at: Vec3, within: f32, body: BodyArgs },
    Straight(Trip),
    Sight { from: Vec3, to: Vec3 },
    Ray(Ray),
    Reachable(Trip),
    Path { trip: Trip, partial: bool, exact: bool },
    Cells { from: Cell, to: Cell, moves: Moves, body: BodyArgs, count_rise: bool },
    Fill { min: Cell, max: Cell, block: Option<String> },
    AddBox { id: String, bounds: Aabb },
    Remove { id: String },
    Cost { min: [i32; 2], max: [i32; 2], cost: f32 },
    Save { file: String },
    Linking(Linking),
    Streaming(Streaming),
    Tracking(Tracking),
}

impl Request {
    /// The request on a line, and its `op`.
    pub fn parse(line: &[u8]) -> Result<(String, Self)> {
        let mut fields = Fields::parse(line)?;
        let op: String = fields.required("op")?;
        let request = Self::read(&op, &mut fields).and_then(|it| fields.finish().map(|()| it));
        let request = request.map_err(|error| error.at(format_args!("{op:.60}")))?;
        Ok((op, request))
    }

    fn read(op: &str, it: &mut Fields) -> Result<Self> {
        let trip = |it: &mut Fields| -> Result<Trip> {
            Ok(Trip { from: it.required("from")?, to: it.required("to")?, body: it.body()? })
        };
        let limit = |it: &mut Fields, name| it.optional(name).map(|it| it.unwrap_or(f32::INFINITY));
        Ok(match op {
            "walkable" => Self::Walkable { at: it.required("at")?, body: it.body()? },
            "height" => Self::Height { at: it.required("at")? },
            "nearest" => Self::Nearest {
                at: it.required("at")?,
                within: limit(it, "within")?,
                body: it.body()?,
            },
            "straight" => Self::Straight(trip(it)?),
            "sight" => Self::Sight { from: it.required("from")?, to: it.required("to")? },
            "ray" => {
                let ray = Ray::new(it.required::<Vec3>("from")?, it.required::<Vec3>("dir")?);
                Self::Ray(ray.up_to(limit(it, "max")?))
            }
            "reachable" => Self::Reachable(trip(it)?),
            "path" => Self::Path {
                trip: trip(it)?,
                partial: it.optional("partial")?.unwrap_or(false),
                exact: it.optional("exact")?.unwrap_or(false),
            },
            "cells" => Self::Cells {
                from: it.required("from")?,
                to: it.required("to")?,
                moves: moves(it)?,
                body: it.body()?,
                count_rise: it.optional("count_rise")?.unwrap_or(false),
            },
            "fill" => Self::Fill {
                min: it.required("min")?,
                max: it.required("max")?,
                block: it.nullable("block")?,
            },
            "add_box" => Self::AddBox {
                id: it.required("id")?,
                bounds: Aabb { min: it.required("min")?, max: it.required("max")? },
            },
            "remove" => Self::Remove { id: it.required("id")? },
            "cost" => Self::Cost {
                min: it.required("min")?,
                max: it.required("max")?,
                cost: it.required("cost")?,
            },
            "save" => Self::Save { file: it.required("file")? },
            "add_link" | "set_link" => Self::Linking(Linking::read(op, it)?),
            "load" | "unload" | "keep_near" => Self::Streaming(Streaming::read(op, it)?),
            "track" | "untrack" | "near" => Self::Tracking(Tracking::read(op, it)?),
            _ => return Err(invalid(format!("there is no such op; the ops are {OPS}"))),
        })
    }
}

fn moves(fields: &mut Fields) -> Result<Moves> {
    let mut moves: Moves = fields.required("moves")?;
    if fields.optional("cut_corners")?.unwrap_or(false) {
        moves = moves.cut_corners();
    }
    Ok(if fields.optional("partial")?.unwrap_or(false) { moves.partial() } else { moves })
}
