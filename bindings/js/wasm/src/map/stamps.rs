//! Stamps, written as nested objects.

use std::cell::Cell;

use underfoot::map::{Align, Line, Piece, Stamp, Track, Tracks};

use super::pieces::Pieces;
use super::styles::{ALIGNS, style};
use crate::arg::Arg;
use crate::failure::Result;
use crate::options::{when, with};

/// An object may hold itself, or the same child many times over.
const MAX_DEPTH: u32 = 64;
const MAX_STAMPS: u32 = 1 << 18;

pub struct Stamps<'a> {
    pieces: &'a Pieces,
    count: Cell<u32>,
}

/// The fields that say how a stamp lays out its children.
#[derive(Default)]
struct Layout {
    kind: Option<Arrange>,
    seed: i32,
    line: Line,
    tracks: Tracks,
    children: Vec<Stamp<Piece>>,
}

type Arrange = fn(Layout) -> Stamp<Piece>;
type Step = Box<dyn FnOnce(Stamp<Piece>) -> Stamp<Piece>>;

const LAYOUTS: [(&str, Arrange); 6] = [
    ("stack", |it| Stamp::stack(it.children)),
    ("overlay", |it| Stamp::overlay(it.children)),
    ("scatter", |it| Stamp::scatter(it.seed, it.children)),
    ("row", |it| Stamp::row(it.line, it.children)),
    ("column", |it| Stamp::column(it.line, it.children)),
    ("grid", |it| Stamp::grid(it.tracks, it.children)),
];

impl Layout {
    fn read(&mut self, key: &str, value: &Arg) -> Result<()> {
        let (line, tracks) = (std::mem::take(&mut self.line), std::mem::take(&mut self.tracks));
        (self.line, self.tracks) = match key {
            "gap" => value.whole().map(|gap| (line.gap(gap), tracks.gap(gap, gap)))?,
            "alignChildren" => (line.align(value.choice(&ALIGNS)?), tracks),
            "justify" => (line.justify(value.choice(&ALIGNS)?), tracks),
            "wrap" => (when(value.flag()?, line, Line::wrap), tracks),
            "columns" => (line, tracks.columns(value.items(track)?)),
            "rows" => (line, tracks.rows(value.items(track)?)),
            "areas" => {
                let rows = value.items(|row| row.text())?;
                (line, tracks.areas(rows.iter().map(|row| row.split_whitespace())))
            }
            _ => return Err(value.unknown()),
        };
        Ok(())
    }
}

fn track(arg: &Arg) -> Result<Track> {
    let text = arg.text().unwrap_or_default();
    let number = |unit: &str| text.strip_suffix(unit)?.parse::<f32>().ok();
    let track = (arg.whole().ok().map(Track::Fixed))
        .or((text == "auto").then_some(Track::Auto))
        .or(number("fr").map(Track::Weight))
        .or(number("%").map(|percent| Track::Fraction(percent / 100.0)));
    track.ok_or_else(|| arg.must_be(r#"a number of cells, "auto", or such as "2fr" or "25%""#))
}

fn step<T: 'static>(setting: T, apply: fn(Stamp<Piece>, T) -> Stamp<Piece>) -> Step {
    Box::new(move |stamp| apply(stamp, setting))
}

impl<'a> Stamps<'a> {
    pub fn new(pieces: &'a Pieces) -> Self {
        Self { pieces, count: Cell::new(0) }
    }

    pub fn read(&self, arg: &Arg, depth: u32) -> Result<Stamp<Piece>> {
        self.count.set(self.count.get() + 1);
        if depth > MAX_DEPTH || self.count.get() > MAX_STAMPS {
            return Err(
                arg.refuse(format_args!("is past {MAX_DEPTH} levels or {MAX_STAMPS} stamps"))
            );
        }
        // `own` shapes the stamp. `outer` places it in its parent, so it comes after `at` wraps it.
        let (mut layout, mut own, mut outer, mut at) = (Layout::default(), vec![], vec![], None);
        arg.fields(&mut |key, value| {
            match key {
                "layout" => layout.kind = Some(value.choice(&LAYOUTS)?),
                "seed" => layout.seed = value.whole()?,
                "children" => layout.children = value.items(|it| self.read(it, depth + 1))?,
                "paint" => {
                    own.push(step(value.items(|it| style(it, self.pieces))?, Stamp::with_all))
                }
                "size" => own.push(step(value.column()?, |it, [w, h]| it.sized(w, h))),
                "padding" => own.push(step(value.whole()?, Stamp::padded)),
                "tag" => own.push(step(value.text()?, |it, tag| it.tagged(&tag))),
                "at" => at = Some(value.column()?),
                "align" => {
                    let sides: [Align; 2] = value.exactly(value.items(|it| it.choice(&ALIGNS))?)?;
                    outer.push(step(sides, |it, [across, down]| it.aligned(across, down)));
                }
                "area" => outer.push(step(value.text()?, |it, area| it.in_area(&area))),
                "tracks" => {
                    let block: [i32; 4] = value.exactly(value.wholes()?)?;
                    outer.push(step(block, |it, [x, y, w, h]| it.in_tracks([x, y], [w, h])));
                }
                "expand" => outer.push(step(value.whole()?, Stamp::expand)),
                _ => layout.read(key, value)?,
            }
            Ok(())
        })?;
        let apply = |stamp, steps: Vec<Step>| steps.into_iter().fold(stamp, |it, step| step(it));
        let stamp = apply(layout.kind.unwrap_or(LAYOUTS[0].1)(layout), own);
        Ok(apply(with(at, stamp, |it, [x, y]| it.at(x, y)), outer))
    }
}
