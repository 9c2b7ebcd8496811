//! Choosing the heights at which to part a level into storeys.

use std::ops::Range;

use underfoot::Body;

use super::floors::Floors;

const MAX_STOREYS: usize = 6;
/// A cut must uncover this share of the floor to be worth a plan of its own.
const LEAST_GAIN: f32 = 0.015;

/// Ranges of height, lowest first, within which few floors hide one another. Hills and ramps make
/// no storeys, however high they go; only floors that lie over floors do.
pub fn find(floors: &Floors, body: &Body) -> Vec<Range<f32>> {
    let samples = &floors.samples;
    let stacked = samples.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    // A cut just under an upper floor leaves the stairs and furniture with the lower one.
    let margin = body.max_step().clamp(0.05 * body.height(), 0.5 * body.height());
    let mut gaps: Vec<_> = stacked.map(|pair| pair[0].1..pair[1].1 - margin).collect();
    gaps.retain(|gap| !gap.is_empty());

    let mut cuts = Vec::new();
    while cuts.len() + 1 < MAX_STOREYS
        && let Some((gain, cut)) = busiest_height(&gaps)
        && gain as f32 >= LEAST_GAIN * samples.len() as f32
    {
        gaps.retain(|gap| !(gap.start < cut && cut <= gap.end));
        cuts.push(cut);
    }
    between(&cuts)
}

/// The storeys that these heights part, lowest first.
pub fn between(cuts: &[f32]) -> Vec<Range<f32>> {
    let mut cuts = [cuts, &[f32::NEG_INFINITY, f32::INFINITY]].concat();
    cuts.sort_by(f32::total_cmp);
    cuts.dedup();
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// The most gaps that one height is in, and the highest such height.
fn busiest_height(gaps: &[Range<f32>]) -> Option<(usize, f32)> {
    let sorted = |end: fn(&Range<f32>) -> f32| {
        let mut ends: Vec<f32> = gaps.iter().map(end).collect();
        ends.sort_by(f32::total_cmp);
        ends
    };
    let (starts, ends) = (sorted(|gap| gap.start), sorted(|gap| gap.end));
    let open = |(closed, &end)| (starts.partition_point(|&start| start < end) - closed, end);
    ends.iter().enumerate().map(open).max_by_key(|&(count, _)| count)
}
