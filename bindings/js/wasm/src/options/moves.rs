//! Rules for moving over cells.

use underfoot::cell::Moves;
use underfoot::{Body, CellWalk};

use super::{walk, when, with};
use crate::arg::Arg;
use crate::failure::Result;

pub fn moves(arg: &Arg) -> Result<Moves> {
    moves_and(arg, &mut |_, value| Err(value.unknown()))
}

pub fn cell_walk(arg: &Arg, usual: Body) -> Result<CellWalk> {
    let (mut body, mut counts_rise) = (None, false);
    let moves = moves_and(arg, &mut |key, value| {
        match key {
            "body" => body = Some(*walk(value, usual)?.body()),
            "countRise" => counts_rise = value.flag()?,
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    let walk = with(body.as_ref(), CellWalk::new(moves), CellWalk::body);
    Ok(when(counts_rise, walk, CellWalk::count_rise))
}

fn moves_and(arg: &Arg, other: &mut dyn FnMut(&str, &Arg) -> Result<()>) -> Result<Moves> {
    let named = |name: &Arg| name.blame(Moves::named(&name.text()?));
    if arg.is_text() {
        return named(arg);
    }
    // The neighbours come first, wherever they are written.
    let mut neighbors = None;
    arg.fields(&mut |key, value| {
        if key == "neighbors" {
            neighbors = Some(named(value)?);
        }
        Ok(())
    })?;
    let expected = r#""four", "eight", "hex", "fly", or an object with one as its `neighbors`"#;
    let mut moves = neighbors.ok_or_else(|| arg.must_be(expected))?;
    arg.fields(&mut |key, value| {
        let before = std::mem::replace(&mut moves, Moves::four());
        moves = match key {
            "neighbors" => before,
            "cutCorners" => when(value.flag()?, before, Moves::cut_corners),
            "cornersOnly" => when(value.flag()?, before, Moves::corners_only),
            "partial" => when(value.flag()?, before, Moves::partial),
            "size" => before.size(value.cell()?),
            "radius" => before.radius(value.whole()?),
            "budget" => before.budget(value.steps()?),
            "blocked" => before.blocked(value.cells()?),
            "passOnly" => before.pass_only(value.cells()?),
            "endsMove" => before.ends_move(value.cells()?),
            "dear" => {
                let lists = value.items(dear)?.into_iter();
                lists.fold(before, |moves, (cells, cost)| moves.dear(cells, cost))
            }
            _ => other(key, value).map(|()| before)?,
        };
        Ok(())
    })?;
    Ok(moves)
}

fn dear(arg: &Arg) -> Result<(Vec<underfoot::Cell>, f32)> {
    let (mut cells, mut cost) = (None, None);
    arg.fields(&mut |key, value| {
        match key {
            "cells" => cells = Some(value.cells()?),
            "cost" => cost = Some(value.size()?),
            _ => return Err(value.unknown()),
        }
        Ok(())
    })?;
    Ok((arg.needs("cells", cells)?, arg.needs("cost", cost)?))
}
