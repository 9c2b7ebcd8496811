//! The panels and legend for one level as one body finds it.

use std::ops::Range;

use underfoot::{Aabb, Body, Path, Result, SegmentKind, Snapshot, Vec3};

use super::canvas::{Canvas, Spot};
use super::colour::{self, Colour, PAPER};
use super::floors::Floors;
use super::frame::Frame;
use super::geometry::Geometry;
use super::plan::Plan;
use super::sheet::{self, Symbol};
use super::solid::Solid;
use super::storeys;
use super::tint::Tint;
use crate::report::{self, number};

pub struct Route {
    pub label: String,
    pub path: Path,
}

/// What is drawn over a level.
#[derive(Default)]
pub struct Marks {
    /// Each is drawn thinner than the one before, so that both show where they agree.
    pub routes: Vec<Route>,
    /// The start and the goal.
    pub ends: Option<[Vec3; 2]>,
    pub door: Option<Aabb>,
    pub tint: Option<Tint>,
}

impl Marks {
    pub(super) fn points(&self) -> impl Iterator<Item = Vec3> {
        let routes = self.routes.iter().flat_map(|route| route.path.points().iter().copied());
        routes.chain(self.ends.into_iter().flatten())
    }

    /// Draws them in full where `shows` holds, and dotted or pale elsewhere.
    fn draw(&self, canvas: &mut Canvas, spot: impl Fn(Vec3) -> Spot, shows: impl Fn(Vec3) -> bool) {
        let mut lines: Vec<(Vec<Spot>, f32, Colour, bool)> = Vec::new();
        let mut link_ends = Vec::new();
        for (n, (route, colour)) in self.routes.iter().zip(colour::PATHS).enumerate() {
            let width = 3.5 + 3.0 * (self.routes.len() - 1 - n) as f32;
            for (points, on_foot) in stretches(&route.path) {
                let steps: Vec<_> =
                    in_small_steps(&points, &spot).map(|at| (spot(at), shows(at))).collect();
                let mut last = None;
                for run in steps.chunk_by(|a, b| a.1 == b.1) {
                    let spots: Vec<Spot> =
                        last.into_iter().chain(run.iter().map(|step| step.0)).collect();
                    last = spots.last().copied();
                    lines.push((
                        spots,
                        width,
                        if on_foot { colour } else { colour::LINK },
                        run[0].1,
                    ));
                }
                link_ends
                    .extend([points[0], points[points.len() - 1]].into_iter().filter(|_| !on_foot));
            }
        }
        for (spots, width, ..) in lines.iter().filter(|line| line.3) {
            canvas.line(spots, width + 2.5, PAPER, false);
        }
        for (spots, width, colour, in_full) in &lines {
            canvas.line(spots, if *in_full { *width } else { 2.5 }, *colour, !in_full);
        }
        for at in link_ends {
            canvas.disc(spot(at), 5.5, colour::LINK);
            canvas.disc(spot(at), if shows(at) { 2.0 } else { 4.0 }, PAPER);
        }
        for (at, letter) in self.ends.into_iter().flatten().zip(['S', 'G']) {
            sheet::marker(canvas, spot(at), letter, !shows(at));
        }
    }
}

/// The points of each unbroken walk and of each link, and whether they are a walk's.
fn stretches(path: &Path) -> Vec<(Vec<Vec3>, bool)> {
    let mut stretches: Vec<(Vec<Vec3>, bool)> = Vec::new();
    for segment in path.segments() {
        match (segment.kind(), stretches.last_mut()) {
            (SegmentKind::Walk, Some((points, true))) => points.push(segment.to()),
            (SegmentKind::Walk, _) => stretches.push((vec![segment.from(), segment.to()], true)),
            _ => stretches.push((segment.course().into(), false)),
        }
    }
    stretches
}

/// The points of a line, with more between them so that none is over a few pixels from the next.
fn in_small_steps(points: &[Vec3], spot: &impl Fn(Vec3) -> Spot) -> impl Iterator<Item = Vec3> {
    let between = points.windows(2).flat_map(move |pair| {
        let ([x0, y0], [x1, y1]) = (spot(pair[0]), spot(pair[1]));
        let count = (((x1 - x0).abs() + (y1 - y0).abs()) / 3.0).clamp(1.0, 4000.0) as u16;
        (0..count).map(move |n| pair[0] + (pair[1] - pair[0]) * (f32::from(n) / f32::from(count)))
    });
    between.chain(points.last().copied())
}

pub struct Drawing {
    geometry: Geometry,
    floors: Floors,
    body: Body,
    area: Aabb,
    marks: Marks,
}

impl Drawing {
    /// Of the whole of a level, unless it is empty.
    pub fn new(now: &Snapshot, body: &Body, marks: Marks) -> Result<Option<Self>> {
        let Some(geometry) = Geometry::of(&now.into()) else { return Ok(None) };
        let area = geometry.bounds();
        Self::with_geometry(geometry, now, body, area, marks).map(Some)
    }

    pub(super) fn with_geometry(
        geometry: Geometry,
        now: &Snapshot,
        body: &Body,
        area: Aabb,
        marks: Marks,
    ) -> Result<Self> {
        let floors = Floors::of(now, body, area)?;
        Ok(Self { geometry, floors, body: *body, area, marks })
    }

    pub fn area(&self) -> Aabb {
        self.area
    }

    pub fn storeys(&self) -> Vec<Range<f32>> {
        storeys::find(&self.floors, &self.body)
    }

    /// Whether the marks, if there are any, reach the storey.
    pub(super) fn is_worth_showing(&self, storey: &Range<f32>) -> bool {
        let marked = Aabb::around(self.marks.points());
        marked.is_none_or(|it| it.min.y < storey.end && storey.start <= it.max.y)
    }

    /// The plan of storey `index` of `all`, whose caption begins with `prefix`.
    pub fn plan(&self, prefix: &str, frame: Frame, all: &[Range<f32>], index: usize) -> Canvas {
        let Self { geometry, floors, body, marks, .. } = self;
        let storey = all[index].clone();
        let tint = marks.tint.as_ref();
        let mut canvas =
            Plan { geometry, floors, tint, body, frame, storey: storey.clone() }.draw();
        tint.inspect(|tint| tint.draw(&mut canvas, &frame, |at| storey.contains(&at.y)));
        if let Some(door) = marks.door.filter(|door| storey.contains(&door.min.y)) {
            let ([left, top], [right, bottom]) = (frame.spot(door.min), frame.spot(door.max));
            canvas.rectangle([left - 2.0, top], [right - left + 4.0, bottom - top], colour::DOOR);
        }
        marks.draw(&mut canvas, |at| frame.spot(at), |at| storey.contains(&at.y));

        let rounded = |height: f32| number((height * 100.0).round() / 100.0);
        let heights = match [storey.start, storey.end].map(|it| it.is_finite().then(|| rounded(it)))
        {
            [None, None] => String::new(),
            [None, Some(top)] => format!(": y under {top}"),
            [Some(bottom), None] => format!(": y over {bottom}"),
            [Some(bottom), Some(top)] => format!(": y {bottom} to {top}"),
        };
        let caption = match all.len() {
            1 => format!("{prefix}From above"),
            count => format!("{prefix}Storey {} of {count}{heights}", index + 1),
        };
        sheet::captioned(&caption, &sheet::with_rulers(&canvas, &frame))
    }

    /// The 3D view, of `coloured` if the level has looks that its world does not know.
    pub(super) fn solid(
        &self,
        coloured: Option<&Geometry>,
        turn: Option<f32>,
        side: f32,
    ) -> Canvas {
        let geometry = coloured.unwrap_or(&self.geometry);
        let turn = turn.unwrap_or_else(|| Solid::best_turn(geometry, self.area));
        let solid = Solid::new(geometry, self.area, turn, side);
        let mut canvas = solid.draw();
        let slack = 2.0 * self.body.max_step();
        self.marks.draw(&mut canvas, |at| solid.spot(at), |at| solid.shows(at, slack));
        let [x, y, z] = self.area.size().to_array().map(report::rough);
        sheet::captioned(&format!("In 3D: {x} x {y} x {z} units, from --turn {turn}"), &canvas)
    }

    /// For plans of a level of this many storeys, or with 0 for the 3D view alone.
    pub fn legend(&self, storeys: usize) -> Vec<(Symbol, String)> {
        let mut legend = Vec::new();
        for (route, colour) in self.marks.routes.iter().zip(colour::PATHS) {
            legend.push((Symbol::Line { colour, dotted: false }, route.label.clone()));
        }
        if self.marks.routes.iter().any(|route| route.path.takes_links()) {
            let line = Symbol::Line { colour: colour::LINK, dotted: false };
            legend.push((line, "drop, jump, climb or link".into()));
        }
        if !legend.is_empty() {
            let dotted = Symbol::Line { colour: colour::FAINT_INK, dotted: true };
            legend.push((dotted, "hidden, or on another storey".into()));
        }
        for (at, (letter, name)) in
            self.marks.ends.into_iter().flatten().zip([('S', "start"), ('G', "goal")])
        {
            legend.push((Symbol::Marker(letter), format!("{name} {}", report::point(at))));
        }
        if storeys > 0 {
            match &self.marks.tint {
                Some(tint) => legend.extend(tint.legend()),
                None => self.add_islands(&mut legend),
            }
            self.add_floors(storeys, &mut legend);
        }
        legend
    }

    fn add_islands(&self, legend: &mut Vec<(Symbol, String)>) {
        let islands = &self.floors.in_view;
        for (&island, colour) in islands.iter().zip(colour::ISLANDS) {
            let label =
                format!("island {}, area {}", island + 1, report::rough(self.floors.area(island)));
            legend.push((Symbol::Fill(colour::by_height(colour, 0.4)), label));
        }
        if self.floors.has_more {
            legend.push((Symbol::Stripes(&colour::SMALL_ISLANDS), "smaller islands".into()));
        }
        let Range { start, end } = self.floors.heights;
        if end > start {
            let label = format!("floor height {} to {}", report::rough(start), report::rough(end));
            legend.push((Symbol::Shades(colour::ISLANDS[0]), label));
        }
    }

    fn add_floors(&self, storeys: usize, legend: &mut Vec<(Symbol, String)>) {
        if self.floors.dearest > 1.0 {
            let label = format!("ground that costs up to {}", number(self.floors.dearest));
            legend.push((Symbol::Hatch, label));
        }
        if storeys > 1 {
            legend.push((
                Symbol::Fill(colour::faded(colour::ISLANDS[0])),
                "on another storey".into(),
            ));
        }
        legend.push((Symbol::Fill(colour::BARE), "no place to stand".into()));
        legend.push((Symbol::Fill(colour::WALL), "wall or ledge".into()));
        legend.extend(self.marks.door.map(|_| (Symbol::Fill(colour::DOOR), "door".into())));
    }
}
