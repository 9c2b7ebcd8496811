//! Within a radius, and the nearest.

use anyhow::{Result, ensure};
use rstar::RTree;
use underfoot::nearby::{BoxId, Nearby};
use underfoot::{Layers, Vec3};

use super::peers::{Parry, star_boxes};
use super::scenes::{Scene, squared_distance};
use crate::harness::{Case, race};

const QUERIES: usize = 20_000;
const NEAREST: usize = 8;

/// Checks that two answers differ only in boxes that are on the edge by the peer's rounding.
pub fn check_same(
    scene: &Scene,
    at: Vec3,
    radius: f32,
    ours: &[BoxId],
    theirs: &mut [u32],
) -> Result<()> {
    theirs.sort_unstable();
    let ours: Vec<_> = ours.iter().map(|id| id.index() as u32).collect();
    let disputed = |it: &&u32| ours.binary_search(it).is_err() || theirs.binary_search(it).is_err();
    for &number in ours.iter().chain(&*theirs).filter(disputed) {
        let distance = squared_distance(&scene.boxes[number as usize], at).sqrt();
        ensure!((distance / radius - 1.0).abs() < 1e-6, "{}: answers differ at {at}", scene.name);
    }
    Ok(())
}

pub fn scan(scene: &Scene, at: Vec3, radius: f32, found: &mut Vec<u32>) {
    found.clear();
    for (number, bounds) in scene.boxes.iter().enumerate() {
        if squared_distance(bounds, at) <= radius * radius {
            found.push(number as u32);
        }
    }
}

/// Checks that an index holds a scene as it is now, by a few scans.
pub fn check_within(scene: &Scene, index: &Nearby) -> Result<()> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    scene.points(20).into_iter().try_for_each(|at| {
        index.within(at, 20.0, Layers::ALL, &mut ours)?;
        scan(scene, at, 20.0, &mut theirs);
        check_same(scene, at, 20.0, &ours, &mut theirs)
    })
}

/// How many boxes are found about all the points.
pub fn ask(index: &Nearby, points: &[Vec3], radius: f32, found: &mut Vec<BoxId>) -> usize {
    let mut count = |&at| index.within(at, radius, Layers::ALL, found).map_or(0, |()| found.len());
    points.iter().map(&mut count).sum()
}

/// The radius that finds this many boxes on average.
fn radius_for(index: &Nearby, points: &[Vec3], results: usize) -> f32 {
    let (mut radius, mut found) = (0.5, Vec::new());
    while ask(index, points, radius, &mut found) < results * points.len() {
        radius *= 1.02;
    }
    radius
}

pub fn radius(case: &mut Case, scene: Scene) -> Result<()> {
    let (index, parry, points) =
        (scene.index()?.0, Parry::new(&scene.boxes), scene.points(QUERIES));
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for results in [16, 250] {
        let radius = radius_for(&index, &points[..300], results);
        let ask_peer = || {
            let mut count = |&at| {
                parry.within(at, radius, &mut theirs);
                theirs.len()
            };
            points.iter().map(&mut count).sum::<usize>()
        };
        let seconds = race(3, || ask(&index, &points, radius, &mut ours), ask_peer);
        let mut found = 0;
        for &at in &points {
            index.within(at, radius, Layers::ALL, &mut ours)?;
            parry.within(at, radius, &mut theirs);
            check_same(&scene, at, radius, &ours, &mut theirs)?;
            found += ours.len();
        }
        let remark = format!("radius {radius:.1} finds {}", found / QUERIES);
        case.times(&format!("{}, {results}", scene.name), seconds, QUERIES, &remark);
    }
    Ok(())
}

pub fn nearest(case: &mut Case, scene: Scene) -> Result<()> {
    let (index, tree) = (scene.index()?.0, RTree::bulk_load(star_boxes(&scene.boxes)));
    let (points, mut found) = (scene.points(QUERIES), Vec::new());
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let ask = || {
        ours.clear();
        points.iter().try_for_each(|&at| {
            let done = index.nearest(at, NEAREST, f32::INFINITY, Layers::ALL, &mut found);
            done.map(|()| ours.extend(found.iter().map(|it| it.distance)))
        })
    };
    let ask_peer = || {
        theirs.clear();
        for &at in &points {
            let nearest = tree.nearest_neighbor_iter_with_distance_2(at.to_array());
            theirs.extend(nearest.take(NEAREST).map(|it| it.1));
        }
    };
    let seconds = race(3, ask, ask_peer);
    let same = ours.iter().zip(&theirs).all(|(a, b)| (a - b.sqrt()).abs() <= a * 1e-6);
    ensure!(same && ours.len() == theirs.len(), "{}: the distances differ", scene.name);
    case.times(&scene.name, seconds, QUERIES, "");
    Ok(())
}
