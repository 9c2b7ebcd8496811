//! `underfoot demo`: the library's main job from start to finish.

mod level;

use std::time::Instant;

use serde_json::{Value, json};
use underfoot::prop::Prop;
use underfoot::{Body, Path, Result, Snapshot, Space, World};
use underfoot_formats::Format;

use super::check_output;
use super::path::add_points;
use crate::args::Reading;
use crate::load::Inputs;
use crate::picture::{Drawing, Frame, Marks, Route, Sheet};
use crate::report::{self, Report, counted, point, rough, warn};
use level::{DOOR, GOAL, START};

const BODIES: [(&str, Body); 2] =
    [("ogre", Body::new(0.6, 2.4)), ("cat", Body::new(0.2, 0.5).step(0.3))];

pub fn demo(output: &std::path::Path, reading: &Reading) -> Result<Report> {
    check_output(output, &[Format::Png], ".png", &Inputs::default())?;
    let idle = (*reading != Reading::default())
        .then_some("the demo's level is built in, so the options for reading are ignored");
    idle.into_iter().for_each(warn);
    let props = level::props()?;
    let started = Instant::now();
    let mut world = World::builder().props(props).build()?;
    let baked = milliseconds(started);
    let mut lines = vec![format!(
        "Baked two storeys and a bridge ({}) in {baked}.",
        counted(world.props().len(), "prop")
    )];
    lines.push(format!(
        "Two bodies share that one bake, and walk from {} to {}:",
        point(START),
        point(GOAL)
    ));
    lines.extend(BODIES.map(|(name, body)| format!("  {name:5} {}", report::body(&body))));

    let open = world.snapshot();
    let before = paths(&open)?;
    lines.push("\nWith the door open:".into());
    lines.extend(describe(&before));

    let started = Instant::now();
    let changes = world.edit(|edit| edit.add(Prop::cuboid(DOOR).with_name("door")))?;
    let edited = milliseconds(started);
    let broken = before.iter().filter(|path| changes.affects(path)).count();
    let after = paths(&world)?;
    lines.push(format!(
        "\nThe door shuts in {edited}, which breaks {}. Asked again:",
        counted(broken, "path")
    ));
    lines.extend(describe(&after));

    picture([("Door open. ", &open, &before), ("Door shut. ", &world, &after)])?.save(output)?;
    lines.push(format!("\nWrote {}", output.display()));
    let json = json!({
        "open": to_json(&before),
        "shut": to_json(&after),
        "file": output.to_string_lossy(),
        "warnings": idle.as_slice(),
    });
    Ok(Report::new(lines, json))
}

fn milliseconds(since: Instant) -> String {
    format!("{:.1} ms", since.elapsed().as_secs_f64() * 1e3)
}

/// A path for each body.
fn paths(now: &Snapshot) -> Result<Vec<Path>> {
    BODIES.iter().map(|(_, body)| Ok(now.follow_ground(&now.path(START, GOAL, body)?))).collect()
}

fn describe(paths: &[Path]) -> impl Iterator<Item = String> {
    BODIES.iter().zip(paths).map(|((name, _), path)| {
        let way = match path.points() {
            points if points.iter().any(|at| at.y > DOOR.max.y) => "upstairs and over the bridge",
            points if points.iter().any(|at| at.x > GOAL.x) => "in by the drain",
            [] => "with no way in",
            _ => "through the doorway",
        };
        format!("  {name:5} {}, length {}, {way}", path.status(), rough(path.length()))
    })
}

fn to_json(paths: &[Path]) -> Value {
    let entries = BODIES.iter().zip(paths).map(|((name, body), path)| {
        let mut json = json!({ "name": name, "body": report::json_body(body), "status": path.status().name() });
        add_points(&mut json, path);
        json
    });
    entries.collect()
}

/// A row of storeys for each moment.
fn picture(moments: [(&str, &Snapshot, &[Path]); 2]) -> Result<Sheet> {
    let (smallest, body) = BODIES[1];
    let mut sheet = Sheet {
        title: "Underfoot: two bodies, one bake, and a door that shuts".into(),
        notes: vec![format!("Floors are coloured where the {smallest} can stand.")],
        rows: Vec::new(),
        legend: Vec::new(),
    };
    for (caption, now, paths) in moments {
        let routes = BODIES.iter().zip(paths).map(|((name, body), path)| Route {
            label: format!("{name}: radius {}, height {}", body.radius(), body.height()),
            path: path.clone(),
        });
        let door = now.prop_named("door").map(|_| DOOR);
        let marks = Marks { routes: routes.collect(), ends: Some([START, GOAL]), door, tint: None };
        let Some(drawing) = Drawing::new(now, &body, marks)? else { continue };
        let (frame, storeys) = (Frame::around(drawing.area(), 490.0), drawing.storeys());
        sheet
            .rows
            .push((0..storeys.len()).map(|n| drawing.plan(caption, frame, &storeys, n)).collect());
        sheet.legend = drawing.legend(storeys.len());
    }
    Ok(sheet)
}
