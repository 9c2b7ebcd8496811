//! Styles, each written as an array of its name and its arguments.

use std::collections::BTreeMap;

use underfoot::map::{Align, Piece, Rect, Style};

use super::pieces::Pieces;
use crate::arg::Arg;
use crate::failure::Result;

pub const ALIGNS: [(&str, Align); 4] = [
    ("start", Align::Start),
    ("center", Align::Center),
    ("end", Align::End),
    ("stretch", Align::Stretch),
];

pub fn rect(arg: &Arg) -> Result<Rect> {
    arg.exactly(arg.wholes()?).map(|[x, y, w, h]| Rect::new(x, y, w, h))
}

pub fn style(arg: &Arg, pieces: &Pieces) -> Result<Style<Piece>> {
    let parts = arg.parts()?;
    let [name, given @ ..] = &parts[..] else { return Err(arg.must_be("a name and arguments")) };
    let piece = |arg| pieces.named(arg);
    let corners = |arg: &Arg| arg.items(|corner| corner.column());
    Ok(match (name.text()?.as_str(), given) {
        ("fill", [it]) => Style::fill(piece(it)?),
        ("fillRect", [area, it]) => Style::fill_rect(rect(area)?, piece(it)?),
        ("border", [it]) => Style::border(piece(it)?),
        ("borderRect", [area, it]) => Style::border_rect(rect(area)?, piece(it)?),
        ("rect", [edge, floor]) => Style::rect(piece(edge)?, piece(floor)?),
        ("corners", [it]) => Style::corners(piece(it)?),
        ("checker", [even, odd]) => Style::checker(piece(even)?, piece(odd)?),
        ("checkerBorder", [even, odd]) => Style::checker_border(piece(even)?, piece(odd)?),
        ("repeatX", [count, it]) => Style::repeat_x(count.whole()?, piece(it)?),
        ("repeatY", [count, it]) => Style::repeat_y(count.whole()?, piece(it)?),
        ("cell", [at, it]) => Style::cell(at.column()?, piece(it)?),
        ("cellIfEmpty", [at, it]) => Style::cell_if_empty(at.column()?, piece(it)?),
        ("cellAligned", [across, down, it]) => {
            Style::cell_aligned(across.choice(&ALIGNS)?, down.choice(&ALIGNS)?, piece(it)?)
        }
        ("line", [from, to, it]) => Style::line(from.column()?, to.column()?, piece(it)?),
        ("circle", [at, radius, it]) => Style::circle(at.column()?, radius.whole()?, piece(it)?),
        ("filledCircle", [at, radius, it]) => {
            Style::filled_circle(at.column()?, radius.whole()?, piece(it)?)
        }
        ("polygon", [ring, it]) => Style::polygon(corners(ring)?, piece(it)?),
        ("filledPolygon", [ring, it]) => Style::filled_polygon(corners(ring)?, piece(it)?),
        ("clear", []) => Style::clear(),
        ("replace", [old, new]) => Style::replace(piece(old)?, piece(new)?),
        ("noise", [count, seed, it]) => Style::noise(count.whole()?, seed.whole()?, piece(it)?),
        ("scatterBorder", [count, seed, it]) => {
            Style::scatter_border(count.whole()?, seed.whole()?, piece(it)?)
        }
        ("weather", [old, new, chance, seed]) => {
            Style::weather(piece(old)?, piece(new)?, chance.size()?, seed.whole()?)
        }
        ("picture", [rows, legend]) => picture(rows, legend, pieces)?,
        _ => return Err(arg.must_be("the name of a style, and as many arguments as it takes")),
    })
}

/// Rows of letters that stand for pieces. A space is left alone.
fn picture(rows: &Arg, legend: &Arg, pieces: &Pieces) -> Result<Style<Piece>> {
    let mut meanings = BTreeMap::new();
    legend.fields(&mut |letter, name| {
        let letter: char = letter.parse().map_err(|_| name.refuse("is not a single letter"))?;
        meanings.insert(letter, pieces.named(name)?);
        Ok(())
    })?;
    let rows = rows.items(|row| {
        let text = row.text()?;
        match text.chars().find(|letter| *letter != ' ' && !meanings.contains_key(letter)) {
            Some(letter) => {
                Err(row.refuse(format_args!("has {letter:?}, but the legend does not")))
            }
            None => Ok(text),
        }
    })?;
    Ok(Style::custom(move |brush| {
        for (y, row) in (0..brush.size()[1]).zip(&rows) {
            for (x, letter) in (0..brush.size()[0]).zip(row.chars()) {
                if let Some(piece) = meanings.get(&letter) {
                    brush.set([x, y], piece.clone());
                }
            }
        }
    }))
}
