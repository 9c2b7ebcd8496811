//! An authored map of three layers at two sizes. There is no peer to race.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use underfoot::cell::HexOffset;
use underfoot::map::{
    DrawList, Footing, Map, MapBuilder, MapWorld, Piece, Rect, Span, Stamp, Style, Tiling,
};

use crate::harness::{Report, best_of, memory, show_bytes, show_time, timed};

const SIDES: [i32; 2] = [300, 1000];
/// Each district is laid out alike at both sizes, so one window holds the same instances in both.
const DISTRICT: i32 = 50;
const WINDOW: Rect = Rect::new(120, 130, 64, 48);
const FRAMES: usize = 200;

/// Ground everywhere; huts, plates and trees scattered on it; and litter on top.
fn level(side: i32, tiling: Tiling) -> MapBuilder<Piece> {
    let piece = |name, height| Piece::new(name).with_height(height);
    let soils = [piece("grass", 0.5), piece("sand", 0.5), piece("mud", 0.5).with_cost(3.0)];
    let ground = Style::texture(move |x, y| soils[((x / 7) ^ (y / 5)) as usize % 3].clone());
    let (span, anchor) = match tiling.hex_offset() {
        Some(_) => (Span::Radius(1), [1, 1]),
        None => (Span::Rect(3, 3), [0, 0]),
    };
    let plate = Stamp::new(3, 3).with(Style::cell(anchor, piece("plate", 0.25).with_span(span)));
    let hut = Stamp::new(6, 5).with(Style::rect(piece("wall", 2.5), piece("boards", 0.125)));
    let tree = Stamp::cell(piece("tree", 4.0));
    let things = [(hut.tagged("hut"), 8), (plate.tagged("plate"), 20), (tree.tagged("tree"), 100)];
    let things: Vec<_> = things.into_iter().flat_map(|(thing, count)| vec![thing; count]).collect();
    let districts = |district: &dyn Fn(i32) -> Stamp<Piece>| {
        Stamp::stack(Rect::new(0, 0, side / DISTRICT, side / DISTRICT).cells().map(|[x, y]| {
            district(x + 100 * y).sized(DISTRICT, DISTRICT).at(x * DISTRICT, y * DISTRICT)
        }))
    };
    let litter = |seed| Stamp::canvas().with(Style::noise(60, seed, piece("crate", 0.75)));
    Map::builder(side, side)
        .tiling(tiling)
        .layer("ground", Stamp::canvas().with(ground))
        .layer("buildings", districts(&|seed| Stamp::scatter(seed, things.clone())))
        .layer("litter", districts(&litter))
}

fn draw(map: &Map<Piece>, window: Option<Rect>, list: &mut DrawList) -> usize {
    list.clear();
    map.layers().iter().for_each(|layer| list.add(layer, window));
    list.len()
}

pub fn growth(report: &Report) -> Result<()> {
    let hexes = Tiling::hexes(HexOffset::OddRows, 2.0).level(1.0);
    for (name, tiling) in [("squares", Tiling::default()), ("hexes", hexes)] {
        if report.wants_input(name) {
            report.note(format!("\n{name:<30} {:>10} {:>10}", "300", "1000"));
            at_both_sizes(report, tiling)?;
        }
    }
    Ok(())
}

fn at_both_sizes(report: &Report, tiling: Tiling) -> Result<()> {
    let job = (f64::from(SIDES[1]) / f64::from(SIDES[0])).powi(2);
    let build = |n: usize| level(SIDES[n], tiling).build();
    let maps = [build(0)?, build(1)?];
    let compare = |name: &'static str, job: f64, passes, cost: &dyn Fn(usize) -> f64| {
        if report.wants(name) {
            let best = best_of(passes, [&mut || cost(0), &mut || cost(1)]);
            report.growth(name, best, job, show_time);
        }
    };
    // Each build takes fresh pages. If they were freed, the allocator would keep the small map's for
    // the next pass, and give the large one's back to the system.
    let kept = RefCell::new(Vec::new());
    compare("build", job, 5, &|n| timed(|| kept.borrow_mut().push(build(n))).0);
    drop(kept);
    if report.wants("memory") {
        report.growth("memory", [0, 1].map(|n| memory(|| build(n)).0.peak), job, show_bytes);
    }
    let frames = |n: usize, window, count| {
        let mut list = DrawList::default();
        draw(&maps[n], window, &mut list);
        timed(|| (0..count).map(|_| draw(&maps[n], window, &mut list)).max()).0 / count as f64
    };
    let shown = maps.each_ref().map(|map| draw(map, Some(WINDOW), &mut DrawList::default()));
    ensure!(shown[0] == shown[1], "the window holds {shown:?} instances");
    report.note(format!("the window holds {} instances", shown[0]));
    compare("draw-window", 1.0, 7, &|n| frames(n, Some(WINDOW), FRAMES));
    compare("draw-all", job, 3, &|n| frames(n, None, 1));
    compare("cell-grid", job, 3, &|n| timed(|| maps[n].cell_grid(&Footing::default())).0);
    if ["world", "remove"].map(|case| report.wants(case)).contains(&true) {
        let [small, large] = maps.map(|map| timed(|| MapWorld::new(map)));
        report.growth("world", [small.0, large.0], job, show_time);
        let levels = [small.1?, large.1?];
        compare("remove", 1.0, 3, &|n| removals(&levels[n]).unwrap_or(f64::NAN));
    }
    Ok(())
}

/// The mean time to remove one of the window's buildings, with all that follows from it.
fn removals(level: &MapWorld<Piece>) -> Result<f64> {
    let ids: Vec<_> = level.map().layers()[1].instances_in(WINDOW).map(|it| it.id()).collect();
    let mut fork = level.fork();
    let (seconds, removed) = timed(|| ids.iter().try_for_each(|&id| fork.remove(id).map(drop)));
    removed?;
    Ok(seconds / ids.len() as f64)
}
