//! The lists `cols`, `rows` and `areas`.

use std::collections::BTreeSet;

use underfoot::map::{Track, Tracks};

use super::diagnostic::Checked;
use super::node::Node;
use crate::io::quoted;

pub(super) const LISTS: [&str; 3] = ["cols", "rows", "areas"];

pub(super) fn tracks(node: &Node) -> Checked<Tracks> {
    let (columns, rows) = (track_list(node, "cols")?, track_list(node, "rows")?);
    let width = columns.as_ref().map_or(1, Vec::len);
    let tracks = columns.into_iter().fold(Tracks::new(), Tracks::columns);
    let tracks = rows.into_iter().fold(tracks, Tracks::rows);
    let Some(text) = node.property("areas").map(|value| value.text()) else { return Ok(tracks) };

    let areas: Vec<Vec<&str>> = text.split(';').map(|row| tokens(row).collect()).collect();
    for (number, names) in (1..).zip(areas.iter().map(Vec::len)) {
        let why = match names {
            0 => "is blank; rows are parted by `;`, with none after the last".into(),
            _ if names > width => format!("has {names} names, but `cols` has room for {width}"),
            _ => continue,
        };
        return Err(node.fault("bad-list", format!("row {number} of `areas` {why}")));
    }
    Ok(tracks.areas(areas))
}

pub(super) fn area_names(areas: &str) -> BTreeSet<&str> {
    areas.split(';').flat_map(tokens).filter(|name| *name != ".").collect()
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace()
}

fn track_list(node: &Node, name: &str) -> Checked<Option<Vec<Track>>> {
    let Some(text) = node.property(name).map(|value| value.text()) else { return Ok(None) };
    let refuse = |found: &str| {
        let wanted = "weights, `fixed n` and `auto`, with whole numbers from 1";
        node.fault("bad-list", format!("`{name}` has {found}, but must list {wanted}"))
    };
    let count = |token: &str| token.parse::<i32>().ok().filter(|&count| count >= 1);
    let (mut tokens, mut tracks) = (tokens(&text), Vec::new());
    while let Some(token) = tokens.next() {
        tracks.push(match token {
            "auto" => Track::Auto,
            "fixed" => {
                let cells = tokens.next().and_then(count);
                Track::Fixed(cells.ok_or_else(|| refuse("`fixed` with no length"))?)
            }
            _ => Track::Weight(count(token).ok_or_else(|| refuse(&quoted(token)))? as f32),
        });
    }
    if tracks.is_empty() { Err(refuse("nothing")) } else { Ok(Some(tracks)) }
}
