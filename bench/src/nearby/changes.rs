//! Building, moving, and moving and then finding pairs.

use anyhow::{Result, ensure};
use fastrand::Rng;
use rstar::RTree;
use underfoot::Layers;

use super::peers::{Parry, star_boxes};
use super::queries::check_within;
use super::scenes::Scene;
use crate::harness::{Case, best_of, timed};

/// Steps are summed, so that the upkeep which only some of them do is charged.
const STEPS: usize = 10;

fn add(totals: &mut [f64; 2], seconds: [f64; 2]) {
    *totals = [totals[0] + seconds[0], totals[1] + seconds[1]];
}

pub fn build(case: &mut Case, scene: Scene) -> Result<()> {
    let mut theirs = || {
        let boxes = star_boxes(&scene.boxes);
        timed(|| RTree::bulk_load(boxes)).0
    };
    let seconds = best_of(3, [&mut || timed(|| scene.index()).0, &mut theirs]);
    check_within(&scene, &scene.index()?.0)?;
    case.times(&scene.name, seconds, 1, "");
    Ok(())
}

pub fn moves(case: &mut Case, mut scene: Scene) -> Result<()> {
    let ((mut index, ids), mut parry) = (scene.index()?, Parry::new(&scene.boxes));
    let mut totals = [0.0; 2];
    for _ in 0..STEPS {
        scene.advance_all();
        let (ours, moved) = timed(|| index.update_all(&ids, &scene.boxes));
        add(&mut totals, [ours, timed(|| parry.move_all(&scene.boxes)).0]);
        moved?;
    }
    check_within(&scene, &index)?;
    case.times(&format!("{}, all", scene.name), totals, STEPS, "");

    // The peer tidies its tree once for as many moves as above.
    let (mut totals, mut rng) = ([0.0; 2], Rng::with_seed(3));
    for _ in 0..100 {
        let numbers: Vec<_> = (0..ids.len()).filter(|_| rng.u8(..100) == 0).collect();
        let (some, boxes): (Vec<_>, Vec<_>) =
            numbers.iter().map(|&number| (ids[number], scene.advance(number))).unzip();
        let (ours, moved) = timed(|| index.update_all(&some, &boxes));
        add(&mut totals, [ours, timed(|| parry.move_some(&numbers, &boxes)).0]);
        moved?;
    }
    totals[1] += timed(|| parry.tidy()).0;
    check_within(&scene, &index)?;
    case.times(&format!("{}, 1%", scene.name), totals, 100, "");
    Ok(())
}

pub fn pairs(case: &mut Case, mut scene: Scene) -> Result<()> {
    let ((mut index, ids), mut parry) = (scene.index()?, Parry::new(&scene.boxes));
    let (mut totals, mut ours, mut theirs) = ([0.0; 2], Vec::new(), Vec::new());
    for _ in 0..STEPS {
        scene.advance_all();
        let (our_time, done) = timed(|| {
            index.update_all(&ids, &scene.boxes)?;
            index.pairs(Layers::ALL, &mut ours)
        });
        let (their_time, ()) = timed(|| {
            parry.move_all(&scene.boxes);
            parry.pairs(&mut theirs);
        });
        add(&mut totals, [our_time, their_time]);
        done?;
        theirs.iter_mut().for_each(|pair| pair.sort_unstable());
        theirs.sort_unstable();
        let same =
            theirs.iter().map(|pair| pair.map(|it| ids[it as usize])).eq(ours.iter().copied());
        ensure!(same, "{}: {} pairs against {}", scene.name, ours.len(), theirs.len());
    }
    case.times(&scene.name, totals, STEPS, &format!("{} pairs", ours.len()));
    Ok(())
}
