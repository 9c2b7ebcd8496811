//! `underfoot path`.

use serde_json::{Value, json};
use underfoot::{Body, Path, Refusal, Result, Snapshot, Space, Status, Vec3, Walk};
use underfoot_formats::Format;

use super::{check_output, file_name};
use crate::args::{PathArgs, PictureArgs, Reading};
use crate::load::{self, Inputs, Loader};
use crate::picture::{self, Marks, Route};
use crate::report::{self, Report, counted, json_number, json_point, number, point};
use crate::segments;

pub fn path(args: &PathArgs, reading: &Reading) -> Result<Report> {
    let PathArgs { from, to, .. } = *args;
    let mut loader = Loader::new(reading);
    if let Some(png) = &args.png {
        check_output(png, &[Format::Png], ".png", &Inputs::new([&args.world], reading))?;
    } else if args.picture != PictureArgs::default() {
        loader.warn(&args.world, "without --png, the options for a picture are ignored");
    }
    let world = loader.world(&[&args.world], &args.body)?;
    let body = load::body(&args.body, &world);
    let walk = if args.partial { Walk::new(&body).partial() } else { Walk::new(&body) };
    let path = world.path(from, to, &if args.exact { walk.exact() } else { walk })?;
    let status = path.status();

    let mut json = json!({ "status": status.name(), "body": report::json_body(&body) });
    let mut lines = Vec::new();
    let mut marks = Marks { ends: Some([from, to]), ..Marks::default() };
    if let Some(&start) = path.points().first() {
        let path = world.follow_ground(&path);
        let (length, cost) = (number(path.length()), number(path.cost()));
        lines.push(format!(
            "{status}: length {length}, cost {cost}, {}",
            counted(path.points().len(), "point")
        ));
        lines.push(format!("  {}", point(start)));
        lines.extend(path.segments().map(|segment| {
            format!("  {}{}", point(segment.to()), segments::remark(segment.kind()))
        }));
        add_points(&mut json, &path);
        let label = format!("{status} path, length {}", report::rough(path.length()));
        marks.routes.push(Route { label, path: path.clone() });
        marks.ends = Some([
            start,
            path.points().last().filter(|_| path.is_complete()).map_or(to, |end| *end),
        ]);
    }
    let why = match status {
        Status::Complete => None,
        Status::BadStart => {
            Some(why_not_standable(&world, from, path.refusal(), &body, &mut json)?)
        }
        Status::BadGoal => Some(why_not_standable(&world, to, path.refusal(), &body, &mut json)?),
        Status::NotLoaded => Some("the way may lead through a sector that is not loaded".into()),
        _ => Some(why_unreachable(&world, from, to, &body, &mut json)?),
    };
    lines.extend(why.iter().map(|why| format!("{status}: {why}")));

    if let Some(png) = &args.png {
        let (name, map) = (file_name(&args.world), loader.map.as_ref());
        let (mut sheet, _) = picture::of_level(&name, &world, map, &body, marks, &args.picture)?;
        sheet.notes.extend(why.map(|_| format!("No complete path: {status}")));
        sheet.save(png)?;
        lines.push(format!("Wrote {}", png.display()));
    }
    json["warnings"] = json!(loader.warnings);
    Ok(Report::new(lines, json))
}

pub(super) fn add_points(json: &mut Value, path: &Path) {
    json["points"] = path.points().iter().copied().map(json_point).collect();
    json["length"] = json_number(path.length());
    json["cost"] = json_number(path.cost());
    if let Some(segments) = segments::json(path, |id| id.to_string()) {
        json["segments"] = segments;
    }
}

/// Says what is wrong with a point and where to put it instead, and adds both to `json`.
pub(super) fn why_not_standable(
    now: &Snapshot,
    at: Vec3,
    refusal: Option<Refusal>,
    body: &Body,
    json: &mut Value,
) -> Result<String> {
    let mut why = refusal.map_or("not standable".into(), |refusal| refusal.to_string());
    json["reason"] = json!(why);
    if let Some(refusal) = refusal {
        json["rule"] = json!(refusal.name());
    }
    if let Some(nearest) = now.nearest_standable(at, 50.0 * body.height(), body)? {
        why += &format!("; the nearest place to stand is {}", point(nearest));
        json["nearest"] = json_point(nearest);
    }
    Ok(why)
}

/// Says where the islands of two points come closest, and adds that to `json`.
pub(super) fn why_unreachable(
    now: &Snapshot,
    from: Vec3,
    to: Vec3,
    body: &Body,
    json: &mut Value,
) -> Result<String> {
    let mut why = String::from("no route joins the two islands");
    if let Some(gap) = now.closest_gap(from, to, body)? {
        let (near, far, distance) = (point(gap.near()), point(gap.far()), number(gap.distance()));
        why += &format!("; they come closest at {near} and {far}, {distance} apart");
        json["gap"] = json!({
            "near": json_point(gap.near()),
            "far": json_point(gap.far()),
            "distance": json_number(gap.distance()),
        });
    }
    json["reason"] = json!(why);
    Ok(why)
}
