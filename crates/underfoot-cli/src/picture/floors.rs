//! Where a body can stand in the part of a level that is drawn.

use std::collections::BTreeMap;
use std::ops::Range;

use underfoot::{Aabb, Body, Result, Snapshot, Survey};

use super::colour::{Colour, ISLANDS, SMALL_ISLANDS};
use super::frame::Frame;
use crate::load;

pub struct Floors {
    survey: Survey,
    /// The width of a bake cell.
    pub cell: f32,
    /// Each floor's sample and height on a coarse grid, in that order.
    pub samples: Vec<(usize, f32)>,
    /// The islands that have most in view, each of which gets a colour.
    pub in_view: Vec<u32>,
    /// Whether others are in view too.
    pub has_more: bool,
    /// The heights of the floors in view, without a few stray ones that would flatten the shading.
    pub heights: Range<f32>,
    /// The highest cost of any ground that the body can stand on.
    pub dearest: f32,
}

impl Floors {
    pub fn of(now: &Snapshot, body: &Body, area: Aabb) -> Result<Self> {
        let (survey, cell) = (load::survey(now, body)?, now.cell());
        let mut floors = Self {
            dearest: survey.patches().map(|patch| patch.cost()).fold(1.0, f32::max),
            survey,
            cell,
            samples: Vec::new(),
            in_view: Vec::new(),
            has_more: false,
            heights: 0.0..0.0,
        };
        let (frame, mut samples, mut counts) =
            (Frame::around(area, 200.0), Vec::new(), BTreeMap::new());
        for sample in 0..frame.len() {
            for (height, island) in floors.at(&frame, sample) {
                samples.push((sample, height));
                *counts.entry(island).or_insert(0) += 1;
            }
        }
        floors.in_view = counts.keys().copied().collect();
        floors.in_view.sort_by_key(|island| std::cmp::Reverse(counts[island]));
        floors.in_view.truncate(ISLANDS.len());
        floors.in_view.sort_unstable();
        floors.has_more = counts.len() > ISLANDS.len();
        let mut heights: Vec<f32> = samples.iter().map(|&(_, height)| height).collect();
        heights.sort_by(f32::total_cmp);
        let outliers = heights.len() / 100;
        if let [lowest, .., highest] = heights[outliers..heights.len() - outliers] {
            floors.heights = lowest..highest;
        }
        Ok(Self { samples, ..floors })
    }

    /// The height and island of each place to stand at a sample, lowest first.
    pub fn at(&self, frame: &Frame, sample: usize) -> impl Iterator<Item = (f32, u32)> {
        let [x, z] = frame.place(sample);
        self.survey.storeys(x, z).filter_map(|floor| Some((floor.height, floor.island? as u32)))
    }

    /// How dear the floor nearest to `height` is at a sample: 0 at a cost of 1, and 1 for the dearest.
    pub fn dearness(&self, frame: &Frame, sample: usize, height: f32) -> f32 {
        let [x, z] = frame.place(sample);
        let floors = (self.dearest > 1.0).then(|| self.survey.storeys(x, z)).into_iter().flatten();
        let nearest =
            floors.min_by(|a, b| (a.height - height).abs().total_cmp(&(b.height - height).abs()));
        nearest.map_or(0.0, |floor| libm::logf(floor.cost) / libm::logf(self.dearest))
    }

    pub fn colour(&self, island: u32) -> Colour {
        let mut coloured = self.in_view.iter().zip(ISLANDS);
        coloured
            .find(|&(&known, _)| known == island)
            .map_or(SMALL_ISLANDS[island as usize % SMALL_ISLANDS.len()], |(_, colour)| colour)
    }

    pub fn area(&self, island: u32) -> f32 {
        self.survey.islands()[island as usize].plan_area()
    }
}
