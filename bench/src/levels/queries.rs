//! Questions about a baked level, for a prepared body.

use anyhow::{Context, Result};
use underfoot::{Path, Space, Status, Vec3, Walk};

use super::course::{Course, body, length, percent};
use super::recast::{Navmesh, Point};
use crate::harness::{Case, ask, best_of, race, show_time, timed};

const PASSES: usize = 9;
/// How far `nearest` looks, in metres.
const WITHIN: f32 = 2.0;

fn race_paths(world: &impl Space, peer: &mut Navmesh, pairs: &[[Point; 2]]) -> [f64; 2] {
    let (walk, mut path) = (Walk::new(&body()), Path::default());
    race(
        PASSES,
        || ask(pairs, |&[from, to]| world.path_into(from, to, &walk, &mut path)),
        || ask(pairs, |[from, to]| peer.path(from, to).is_some()),
    )
}

pub fn path(case: &mut Case, course: &mut Course) -> Result<()> {
    let Course { level, world, peer, joined, joined_by_peer, .. } = course;
    let (mut ours, mut theirs) = (0.0, 0.0);
    for [from, to] in &*joined {
        ours += length(world.path(*from, *to, &body())?.points());
        theirs += length(peer.path(from, to).context("the peer lost a path")?);
    }
    let remark = format!(
        "we join {} of its {joined_by_peer} pairs; length {:.3} of its{}",
        percent(joined.len(), *joined_by_peer),
        ours / theirs,
        if ours > 1.01 * theirs { ", TOO LONG" } else { "" }
    );
    case.times(&level.name, race_paths(world, peer, joined), joined.len(), &remark);
    Ok(())
}

pub fn unreachable(case: &mut Case, course: &mut Course) -> Result<()> {
    let Course { level, world, peer, parted, .. } = course;
    // On open hills every pair is joined.
    if parted.len() >= 100 {
        let remark = format!("{} pairs", parted.len());
        case.times(&level.name, race_paths(world, peer, parted), parted.len(), &remark);
    }
    Ok(())
}

pub fn nearest(case: &mut Case, course: &mut Course) -> Result<()> {
    let Course { level, world, peer, points, .. } = course;
    let (walk, mut rng) = (Walk::new(&body()), fastrand::Rng::with_seed(1));
    let points: Vec<Point> =
        points.iter().map(|at| at.map(|x| x + rng.f32() * 2.0 - 1.0)).collect();
    let (mut both, mut ours, mut theirs) = (0, 0.0, 0.0);
    for at in &points {
        if let (Some(our), Some(their)) =
            (world.nearest_standable(*at, WITHIN, &walk)?, peer.nearest(at, WITHIN))
        {
            both += 1;
            ours += our.distance(Vec3::from(*at));
            theirs += Vec3::from(their).distance(Vec3::from(*at));
        }
    }
    let seconds = race(
        PASSES,
        || ask(&points, |&at| world.nearest_standable(at, WITHIN, &walk)),
        || ask(&points, |at| peer.nearest(at, WITHIN)),
    );
    let (found, count) = (percent(both, points.len()), both as f32);
    let remark =
        format!("both find {found}, on average {:.2} and {:.2} away", ours / count, theirs / count);
    case.times(&level.name, seconds, points.len(), &remark);
    Ok(())
}

pub fn straight(case: &mut Case, course: &mut Course) -> Result<()> {
    let Course { level, world, peer, joined, .. } = course;
    let walk = Walk::new(&body());
    let (mut settled, mut clear, mut agreed) = (Vec::new(), 0, 0);
    for &[from, to] in &*joined {
        let (polygon, start) = peer.settle(&from).context("the peer lost a point")?;
        let ours = world.straight_walk(from, to, &walk)? == Status::Complete;
        clear += usize::from(ours);
        agreed += usize::from(ours == peer.raycast(polygon, &start, &to));
        settled.push((polygon, start, to));
    }
    let peer = std::cell::RefCell::new(peer);
    let mut whole = || {
        let peer = &mut **peer.borrow_mut();
        let cast = |[from, to]: &[Point; 2]| {
            peer.settle(from).map(|(polygon, at)| peer.raycast(polygon, &at, to))
        };
        timed(|| ask(joined, cast)).0
    };
    let mut kept = || {
        let peer = &mut **peer.borrow_mut();
        timed(|| ask(&settled, |(polygon, from, to)| peer.raycast(*polygon, from, to))).0
    };
    let mut ours = || timed(|| ask(joined, |&[from, to]| world.straight_walk(from, to, &walk))).0;
    let [ours, whole, kept] = best_of(PASSES, [&mut ours, &mut whole, &mut kept]);
    let remark = format!(
        "{} clear, {} agree; {} ({:.2}) with its start polygon kept",
        percent(clear, joined.len()),
        percent(agreed, joined.len()),
        show_time(kept / joined.len() as f64),
        kept / ours
    );
    case.times(&level.name, [ours, whole], joined.len(), &remark);
    Ok(())
}
