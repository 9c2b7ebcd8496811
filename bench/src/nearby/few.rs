//! A small game's tick: every box moves, and then asks who is near.

use anyhow::Result;
use underfoot::Layers;

use super::queries::{ask, check_same, scan};
use super::scenes::{Kind, Scene, centre};
use crate::harness::{Report, timed};

const TICKS: usize = 50;
const RADIUS: f32 = 5.0;

pub fn run(report: &Report) -> Result<()> {
    let Some(mut case) = report.case("few", "plain-loop", 2.0) else { return Ok(()) };
    for (count, kind) in
        [200, 1000].into_iter().flat_map(|it| [(it, Kind::Uniform), (it, Kind::Flat)])
    {
        if report.wants_input(&kind.name(count)) {
            let mut best = [f64::INFINITY; 2];
            for _ in 0..5 {
                let [ours, theirs] = ticks(Scene::new(kind, count))?;
                best = [best[0].min(ours), best[1].min(theirs)];
            }
            case.times(&kind.name(count), best, TICKS, "");
        }
    }
    case.finish();
    Ok(())
}

fn ticks(mut scene: Scene) -> Result<[f64; 2]> {
    let (mut index, ids) = scene.index()?;
    let (mut totals, mut ours, mut theirs) = ([0.0; 2], Vec::new(), Vec::new());
    for _ in 0..TICKS {
        scene.advance_all();
        let points: Vec<_> = scene.boxes.iter().copied().map(centre).collect();
        let (seconds, done) = timed(|| {
            index.update_all(&ids, &scene.boxes).map(|()| ask(&index, &points, RADIUS, &mut ours))
        });
        done?;
        totals[0] += seconds;
        let mut count = |&at| {
            scan(&scene, at, RADIUS, &mut theirs);
            theirs.len()
        };
        totals[1] += timed(|| points.iter().map(&mut count).sum::<usize>()).0;
        for &at in &points {
            index.within(at, RADIUS, Layers::ALL, &mut ours)?;
            scan(&scene, at, RADIUS, &mut theirs);
            check_same(&scene, at, RADIUS, &ours, &mut theirs)?;
        }
    }
    Ok(totals)
}
