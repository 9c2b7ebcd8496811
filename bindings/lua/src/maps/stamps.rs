//! Laying a map out in code.

use mlua::Value;
use underfoot::map::{self, Align, Line, Piece, Style, Track, Tracks};

use super::pieces::Window;
use crate::bridge::{Arg, Length, Result, Type, calls, classes, expected, held, options, words};

#[derive(Clone)]
pub struct Stamp(pub map::Stamp<Piece>);

classes! {
    /// A box of cells that paints itself, then its children. Each call gives a new stamp.
    Stamp as Stamp: painting, placing;
}

words!(Align:
    "start" => Self::Start,
    "center" => Self::Center,
    "end" => Self::End,
    "stretch" => Self::Stretch,
);

options!(
    struct LineOptions {
        gap: Option<i32>,
        /// Across the line.
        align: Option<Align>,
        /// Along the line.
        justify: Option<Align>,
        wrap: Option<bool>,
    }

    struct TrackOptions {
        columns: Option<Vec<Track>>,
        rows: Option<Vec<Track>>,
        gap: Option<i32>,
        /// For each row, the name of the area in each column.
        areas: Option<Vec<Vec<String>>>,
    }
);

impl Arg for Stamp {
    fn given() -> Type {
        Type::Class("Stamp")
    }

    fn read(value: &Value) -> Result<Self> {
        held::<Self>(value).map_or_else(|| expected("Stamp", value), |it| Ok(it.borrow().clone()))
    }
}

impl Arg for Track {
    fn given() -> Type {
        Type::Either(vec![Type::Integer, Type::String]).named(
            "Track",
            "So many cells, `auto`, a share such as `2fr`, or a part such as `25%`.",
        )
    }

    fn read(value: &Value) -> Result<Self> {
        let Ok(text) = String::read(value) else { return i32::read(value).map(Self::Fixed) };
        let before = |unit| text.strip_suffix(unit)?.parse::<f32>().ok();
        let track =
            before("fr").map(Self::Weight).or(before("%").map(|it| Self::Fraction(it / 100.0)));
        track
            .or((text == "auto").then_some(Self::Auto))
            .map_or_else(|| expected("a number, \"auto\", \"2fr\" or \"25%\"", value), Ok)
    }
}

impl Stamp {
    fn with(self, style: Style<Piece>) -> Self {
        Self(self.0.with(style))
    }
}

fn inner(children: Vec<Stamp>) -> impl Iterator<Item = map::Stamp<Piece>> {
    children.into_iter().map(|child| child.0)
}

fn line(options: Option<LineOptions>) -> Line {
    let Some(options) = options else { return Line::new() };
    let mut line = Line::new().gap(options.gap.unwrap_or(0));
    line = options.align.into_iter().fold(line, Line::align);
    line = options.justify.into_iter().fold(line, Line::justify);
    if options.wrap == Some(true) { line.wrap() } else { line }
}

fn tracks_of(options: TrackOptions) -> Tracks {
    let gap = options.gap.unwrap_or(0);
    let mut tracks = options.columns.into_iter().fold(Tracks::new().gap(gap, gap), Tracks::columns);
    tracks = options.rows.into_iter().fold(tracks, Tracks::rows);
    options.areas.into_iter().fold(tracks, Tracks::areas)
}

calls!(
    pub mod functions {
        /// A box that paints nothing yet. With no size, it takes the room that it is given.
        fn stamp(width: Option<i32>, height: Option<i32>) -> Stamp {
            Stamp(map::Stamp::new(width.unwrap_or(0), height.unwrap_or(0)))
        }

        /// Children that are each aligned in the whole box, and may overlap.
        fn stack(children: Vec<Stamp>) -> Stamp {
            Stamp(map::Stamp::stack(inner(children)))
        }

        /// Children that are each given the whole box.
        fn overlay(children: Vec<Stamp>) -> Stamp {
            Stamp(map::Stamp::overlay(inner(children)))
        }

        /// Children from left to right.
        fn row(children: Vec<Stamp>, options: Option<LineOptions>) -> Stamp {
            Stamp(map::Stamp::row(line(options), inner(children)))
        }

        /// Children from top to bottom.
        fn column(children: Vec<Stamp>, options: Option<LineOptions>) -> Stamp {
            Stamp(map::Stamp::column(line(options), inner(children)))
        }

        /// Children in columns and rows.
        fn tracks(children: Vec<Stamp>, options: TrackOptions) -> Stamp {
            Stamp(map::Stamp::grid(tracks_of(options), inner(children)))
        }

        /// Children at random places, none on another.
        fn scatter(children: Vec<Stamp>, seed: i32) -> Stamp {
            Stamp(map::Stamp::scatter(seed, inner(children)))
        }
    }
);

calls!(
    mod painting {
        /// Paints the whole box, or a part.
        fn fill(this: Stamp, piece: Piece, window: Option<Window>) -> Stamp {
            match window {
                Some(window) => this.with(Style::fill_rect(window.into(), piece)),
                None => this.with(Style::fill(piece)),
            }
        }

        /// Paints the outline of the box, or of a part.
        fn border(this: Stamp, piece: Piece, window: Option<Window>) -> Stamp {
            match window {
                Some(window) => this.with(Style::border_rect(window.into(), piece)),
                None => this.with(Style::border(piece)),
            }
        }

        /// Paints one cell.
        fn set(this: Stamp, x: i32, y: i32, piece: Piece) -> Stamp {
            this.with(Style::cell([x, y], piece))
        }

        /// Paints a line, both ends included.
        fn line(this: Stamp, x1: i32, y1: i32, x2: i32, y2: i32, piece: Piece) -> Stamp {
            this.with(Style::line([x1, y1], [x2, y2], piece))
        }

        /// Paints a circle, or just its outline.
        fn circle(
            this: Stamp,
            x: i32,
            y: i32,
            radius: i32,
            piece: Piece,
            hollow: Option<bool>,
        ) -> Stamp {
            let style = if hollow == Some(true) { Style::circle } else { Style::filled_circle };
            this.with(style([x, y], radius, piece))
        }

        /// Paints two pieces by turns.
        fn checker(this: Stamp, even: Piece, odd: Piece) -> Stamp {
            this.with(Style::checker(even, odd))
        }

        /// Paints so many cells at random.
        fn noise(this: Stamp, count: u32, seed: i32, piece: Piece) -> Stamp {
            this.with(Style::noise(count, seed, piece))
        }

        /// Paints `new` over each `old`, with a chance from 0 to 1.
        fn weather(this: Stamp, old: Piece, new: Piece, chance: Length, seed: i32) -> Stamp {
            this.with(Style::weather(old, new, chance.0, seed))
        }

        /// Empties the box.
        fn clear(this: Stamp) -> Stamp {
            this.with(Style::clear())
        }
    }
);

calls!(
    mod placing {
        /// The same with another size.
        fn sized(this: Stamp, width: i32, height: i32) -> Stamp {
            Stamp(this.0.sized(width, height))
        }

        /// The same with its children so many cells from its edges.
        fn padded(this: Stamp, cells: i32) -> Stamp {
            Stamp(this.0.padded(cells))
        }

        /// The same at a cell of whatever box it is given.
        fn at(this: Stamp, x: i32, y: i32) -> Stamp {
            Stamp(this.0.at(x, y))
        }

        /// Where it goes in a stack, or within its tracks.
        fn aligned(this: Stamp, across: Align, down: Align) -> Stamp {
            Stamp(this.0.aligned(across, down))
        }

        /// The named area of its parent's tracks that it goes in.
        fn inArea(this: Stamp, name: String) -> Stamp {
            Stamp(this.0.in_area(&name))
        }

        /// Its share of the room that is left in a row or a column.
        fn expand(this: Stamp, weight: u32) -> Stamp {
            Stamp(this.0.expand(weight))
        }

        /// So many of it side by side.
        fn repeated(this: Stamp, count: u32) -> Stamp {
            Stamp(this.0.repeat(count))
        }

        /// Makes its box a landmark.
        fn tagged(this: Stamp, tag: String) -> Stamp {
            Stamp(this.0.tagged(&tag))
        }
    }
);
