//! How time and memory go with the number of boxes.

use anyhow::{Result, ensure};
use underfoot::nearby::Nearby;
use underfoot::{Layers, Vec3};

use super::queries::ask;
use super::scenes::{Kind, Scene, squared_distance};
use crate::harness::{Report, best_of, memory, race, show_bytes, show_time, timed};

const QUERIES: usize = 20_000;

/// The one box nearest to a point, against a look at them all.
pub fn closest(report: &Report) -> Result<()> {
    const SCANS: usize = 100;
    let Some(mut case) = report.case("closest", "plain-loop", 1.0) else { return Ok(()) };
    for count in [10_000, 100_000, 1_000_000] {
        if !report.wants_input(&Kind::Uniform.name(count)) {
            continue;
        }
        let scene = Scene::new(Kind::Uniform, count);
        let (index, mut found) = (scene.index()?.0, Vec::new());
        // Drawn toward the middle, and so off the boxes.
        let points: Vec<_> = scene.points(QUERIES).into_iter().map(|at| at * 0.9).collect();
        let mut ask = |&at: &Vec3| {
            let done = index.nearest(at, 1, f32::INFINITY, Layers::ALL, &mut found);
            done.map_or(f32::NAN, |()| found[0].distance)
        };
        let scan = |&at: &Vec3| {
            let squares = scene.boxes.iter().map(|bounds| squared_distance(bounds, at));
            squares.fold(f32::INFINITY, |least, it| if it < least { it } else { least }).sqrt()
        };
        let same = points[..SCANS].iter().all(|at| (ask(at) - scan(at)).abs() < 1e-4);
        ensure!(same, "{}: the distances differ", scene.name);
        let [ours, theirs] = race(
            3,
            || points.iter().map(&mut ask).sum::<f32>(),
            || points[..SCANS].iter().map(scan).sum::<f32>(),
        );
        case.times(&scene.name, [ours / QUERIES as f64, theirs / SCANS as f64], 1, "");
    }
    case.finish();
    Ok(())
}

/// The heap that a million boxes take at the peak, inserted one by one and then moved.
pub fn memory_held(report: &Report) -> Result<()> {
    const COUNT: usize = 1_000_000;
    if !report.wants("memory") {
        return Ok(());
    }
    report.note("\nmemory");
    for kind in Kind::ALL.into_iter().filter(|kind| report.wants_input(&kind.name(COUNT))) {
        let (mut scene, mut ids) = (Scene::new(kind, COUNT), Vec::with_capacity(COUNT));
        let (used, done) = memory(|| {
            let mut index = Nearby::new();
            for &bounds in &scene.boxes {
                ids.push(index.insert(bounds, Layers::DEFAULT)?);
            }
            (0..50).try_for_each(|_| {
                scene.advance_all();
                index.update_all(&ids, &scene.boxes)
            })
        });
        done?;
        report.note(format!("  {:<28} {:>10}", scene.name, show_bytes(used.peak)));
        ensure!(used.peak < 1e8, "{} takes over 100 MB", scene.name);
    }
    Ok(())
}

/// Seconds to build, move all, move one, ask a radius, ask the nearest and find pairs.
fn costs(mut scene: Scene) -> Result<[f64; 6]> {
    let ((mut index, ids), points) = (scene.index()?, scene.points(QUERIES));
    let (mut found, mut nearest, mut pairs) = (Vec::new(), Vec::new(), Vec::new());
    let [build] = best_of(3, [&mut || timed(|| scene.index()).0]);
    let (mut all, mut one) = (0.0, 0.0);
    for _ in 0..10 {
        scene.advance_all();
        let (seconds, done) = timed(|| index.update_all(&ids, &scene.boxes));
        all += done.map(|()| seconds / 10.0)?;
        let some = (0..QUERIES).map(|number| number * 7919 % ids.len());
        let some: Vec<_> = some.map(|number| (ids[number], scene.advance(number))).collect();
        let (seconds, done) = timed(|| some.iter().try_for_each(|it| index.update(it.0, it.1)));
        one += done.map(|()| seconds / 10.0 / QUERIES as f64)?;
    }
    let mut near = |&at| index.nearest(at, 8, f32::INFINITY, Layers::ALL, &mut nearest);
    let [radius, nearest, pairs] = best_of(
        3,
        [
            &mut || timed(|| ask(&index, &points, 5.0, &mut found)).0 / QUERIES as f64,
            &mut || timed(|| points.iter().try_for_each(&mut near)).0 / QUERIES as f64,
            &mut || timed(|| index.pairs(Layers::ALL, &mut pairs)).0,
        ],
    );
    Ok([build, all, one, radius, nearest, pairs])
}

pub fn growth(report: &Report) -> Result<()> {
    let scenes = [100_000, 1_000_000].map(|count| Scene::new(Kind::Uniform, count));
    if report.wants("memory") {
        let peaks = scenes.each_ref().map(|scene| memory(|| scene.index()).0.peak);
        report.growth("memory", peaks, 10.0, show_bytes);
    }
    let [small, large] = scenes.map(costs);
    let jobs = [
        ("build", 10.),
        ("move", 10.),
        ("update", 1.),
        ("radius", 1.),
        ("nearest", 1.),
        ("pairs", 10.),
    ];
    for ((name, job), costs) in jobs.into_iter().zip(small?.into_iter().zip(large?)) {
        if report.wants(name) {
            report.growth(name, costs.into(), job, show_time);
        }
    }
    Ok(())
}
