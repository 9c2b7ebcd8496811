//! `underfoot check`.

use std::path::Path;

use serde_json::{Value, json};
use underfoot::{Body, Result, Snapshot, Space, Vec3};
use underfoot_formats::io::{read_file_within, read_within};

use super::path::{why_not_standable, why_unreachable};
use crate::args::{BodyArgs, Reading};
use crate::load::{self, Loader};
use crate::points::{self, NamedPoint};
use crate::report::{self, Report, counted, json_point, point};

/// Finding where two islands come closest goes over both, so only the first few failures get it.
const GAPS_FOUND: usize = 20;

pub fn check(world: &Path, points: &Path, body: &BodyArgs, reading: &Reading) -> Result<Report> {
    let mut loader = Loader::new(reading);
    let points = read_points(points, &mut loader).map_err(|error| error.at(points.display()))?;
    let mut world = loader.world(&[world], body)?;
    let body = load::body(body, &world);
    if points.len() > 2 {
        world.prepare_with(&body, load::effort("Finding islands"))?;
    }
    let first = world.settle(points[0].at, &body)?;
    let mut checker = Checker { now: &world, body, first, gaps_left: GAPS_FOUND };

    let (mut lines, mut entries, mut failures) = (Vec::new(), Vec::new(), 0usize);
    for NamedPoint { name, at } in &points {
        let mut entry = json!({ "name": name, "at": json_point(*at) });
        let fault = checker.fault(*at, &mut entry).map_err(|error| error.at(name))?;
        failures += usize::from(fault.is_some());
        entry["ok"] = json!(fault.is_none());
        entries.push(entry);
        lines.push(match fault {
            None => format!("ok    {name} ({})", point(*at)),
            Some(fault) => format!("FAIL  {name} ({}): {fault}", point(*at)),
        });
    }
    lines.push(format!(
        "{failures} of {} failed for {}",
        counted(points.len(), "point"),
        report::body(&body)
    ));
    let json = json!({
        "ok": failures == 0,
        "points": entries,
        "body": report::json_body(&body),
        "warnings": loader.warnings,
    });
    Ok(Report { lines, json, passed: failures == 0 })
}

fn read_points(path: &Path, loader: &mut Loader) -> Result<Vec<NamedPoint>> {
    /// Tens of millions of points.
    const MOST_BYTES: u64 = 1 << 30;
    let bytes = match path == Path::new("-") {
        true => read_within(std::io::stdin(), 0, MOST_BYTES),
        false => read_file_within(path, MOST_BYTES),
    };
    points::parse(&bytes?, |warning| loader.warn(path, warning))
}

struct Checker<'a> {
    now: &'a Snapshot,
    body: Body,
    /// Where the first point settles, if it does.
    first: Option<Vec3>,
    gaps_left: usize,
}

impl Checker<'_> {
    /// What is wrong with a point, if anything. The findings go into `entry`.
    fn fault(&mut self, at: Vec3, entry: &mut Value) -> Result<Option<String>> {
        let Self { now, ref body, first, .. } = *self;
        let settled = now.settle(at, body)?;
        entry["standable"] = json!(settled.is_some());
        entry["reachable"] = json!(false);
        let Some(settled) = settled else {
            let why = why_not_standable(now, at, now.why_not(at, body)?, body, entry)?;
            return Ok(Some(format!("not standable: {why}")));
        };
        entry["settled"] = json_point(settled);
        let why = match first {
            Some(first) if now.reachable(first, settled, body)?.is_complete() => {
                entry["reachable"] = json!(true);
                return Ok(None);
            }
            Some(first) if self.gaps_left > 0 => {
                self.gaps_left -= 1;
                why_unreachable(now, first, settled, body, entry)?
            }
            Some(_) => "no route joins the two islands".into(),
            None => "the first point is not standable".into(),
        };
        entry["reason"] = json!(why);
        Ok(Some(format!("unreachable: {why}")))
    }
}
