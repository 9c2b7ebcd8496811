//! Pictures of levels: a plan of each storey and a 3D view, with paths drawn over them.

mod canvas;
pub mod colour;
mod drawing;
mod floors;
mod frame;
mod geometry;
mod plan;
mod raster;
mod sheet;
mod solid;
mod storeys;
mod tint;

use std::ops::Range;

use underfoot::map::{Map, Piece};
use underfoot::{Aabb, Body, Error, ErrorKind, Result, Snapshot, Vec3};
use underfoot_formats::Scene;

use crate::args::{PictureArgs, View};
use crate::report::{self, counted, number};
pub use drawing::{Drawing, Marks, Route};
pub use frame::Frame;
pub use geometry::Geometry;
pub use sheet::Sheet;
pub use tint::Tint;

/// A path is shown with its whole level if that is under this many of the body's heights across.
const SMALL_LEVEL: f32 = 60.0;

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}

/// The picture that `args` ask for, and the heights that each plan in it spans.
pub fn of_level(
    name: &str,
    now: &Snapshot,
    map: Option<&Map<Piece>>,
    body: &Body,
    marks: Marks,
    args: &PictureArgs,
) -> Result<(Sheet, Vec<Range<f32>>)> {
    let scene = Scene::from(now).with_cells_as_prop()?.with_sectors_as_props()?;
    let geometry = Geometry::of(&scene)
        .ok_or_else(|| invalid(format!("{name} is empty, so there is nothing to draw")))?;
    let (area, whole) = (area(&geometry, body, &marks, args)?, geometry.bounds());
    let has_colours = scene.voxels().is_some() || map.is_some();
    let view =
        args.view.unwrap_or(if has_colours && args.storey.is_none() && marks.tint.is_none() {
            View::Both
        } else {
            View::Plan
        });
    let drawing = Drawing::with_geometry(geometry, now, body, area, marks)?;

    let mut all =
        if args.cuts.is_empty() { drawing.storeys() } else { storeys::between(&args.cuts) };
    if view == View::Solid {
        all.clear();
    }
    let mut shown: Vec<usize> =
        (0..all.len()).filter(|&n| drawing.is_worth_showing(&all[n])).collect();
    if let Some(storey) = args.storey.map(usize::from).filter(|_| view != View::Solid) {
        if storey > all.len() {
            let found = counted(all.len(), "storey");
            return Err(invalid(format!(
                "--storey is {storey}, but {name} has {found}; see --cuts"
            )));
        }
        shown = vec![storey - 1];
    }

    let count = shown.len() + usize::from(view != View::Plan);
    let side =
        args.size.map_or([1000.0, 1000.0, 720.0].get(count).copied().unwrap_or(600.0), f32::from);
    let frame = Frame::around(area, side);
    let mut panels = Vec::new();
    if view != View::Plan {
        let coloured =
            map.map(|map| Scene::from_map(map.clone())?.with_map_as_props()).transpose()?;
        let coloured = coloured.as_ref().and_then(Geometry::of);
        panels.push(drawing.solid(coloured.as_ref(), args.turn, side * 1.15));
    }
    panels.extend(shown.iter().map(|&n| drawing.plan("", frame, &all, n)));

    let mut notes = vec![format!("For a body of {}", report::body(body))];
    if area.size().x < whole.size().x || area.size().z < whole.size().z {
        let [x, _, z] = whole.size().to_array().map(number);
        notes.push(format!("Part of a level of {x} x {z}; choose another with --area"));
    }
    let legend = drawing.legend(all.len());
    let sheet = Sheet { title: name.into(), notes, rows: sheet::in_rows(panels), legend };
    Ok((sheet, shown.into_iter().map(|n| all[n].clone()).collect()))
}

fn area(geometry: &Geometry, body: &Body, marks: &Marks, args: &PictureArgs) -> Result<Aabb> {
    let (low, high) = (geometry.bounds().min.y, geometry.bounds().max.y);
    if let Some([x0, z0, x1, z1]) = args.area {
        let area = Aabb::new([x0.min(x1), low, z0.min(z1)], [x0.max(x1), high, z0.max(z1)]);
        let fits = [area.size().x, area.size().z].iter().all(|side| (1e-3..1e9).contains(side));
        if !(fits && area.touches(geometry.bounds())) {
            let [min, max] = [geometry.bounds().min, geometry.bounds().max].map(report::point);
            return Err(invalid(format!(
                "--area must enclose part of the level, from {min} to {max}"
            )));
        }
        return Ok(area);
    }
    let level = geometry.detailed_part();
    let span = |area: Aabb| area.size().x.max(area.size().z);
    if let Some(reached) = marks.tint.as_ref().map(|tint| tint.bounds) {
        let margin = Vec3::new(0.25, 0.0, 0.25) * span(reached).max(4.0 * body.height());
        let (min, max) = (reached.min - margin, reached.max + margin);
        let near = Aabb::new(Vec3 { y: low, ..min }, Vec3 { y: high, ..max });
        return Ok(if span(level) <= 1.5 * span(near) { level.union(reached) } else { near });
    }
    // A point far outside the level must not shrink it to a dot.
    let Aabb { min, max } = geometry.bounds();
    let is_near = |at: &Vec3| at.distance((min + max) * 0.5) <= 1.5 * min.distance(max);
    let Some(marked) = Aabb::around(marks.points().filter(is_near)) else { return Ok(level) };
    if span(level) <= (SMALL_LEVEL * body.height()).max(2.5 * span(marked)) {
        return Ok(level.union(marked));
    }
    let margin = Vec3::new(1.0, 0.0, 1.0) * (0.3 * span(marked)).max(10.0 * body.height());
    let (min, max) = (marked.min - margin, marked.max + margin);
    Ok(Aabb::new(Vec3 { y: low, ..min }, Vec3 { y: high, ..max }))
}
