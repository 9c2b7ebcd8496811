//! What `map` says of a map.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use underfoot::cell::HexOffset;
use underfoot::map::{Layer, Map, Piece, Rect};

use crate::report::{Report, counted, json_number};

pub fn of(path: &Path, map: &Map<Piece>) -> Report {
    let (width, height, tiling) = (map.width(), map.height(), map.tiling());
    let grid = match tiling.hex_offset() {
        None => "square",
        Some(HexOffset::OddRows) => "odd-rows",
        Some(HexOffset::EvenRows) => "even-rows",
        Some(HexOffset::OddColumns) => "odd-columns",
        Some(HexOffset::EvenColumns) => "even-columns",
    };
    let cells = tiling.hex_offset().map_or("squares".into(), |_| format!("hexes ({grid})"));
    let layers = counted(map.layers().len(), "layer");
    let mut lines = vec![format!("{}: {width} x {height} {cells} in {layers}", path.display())];
    lines.extend(map.layers().iter().map(|layer| {
        let instances = counted(layer.occupancy().len(), "instance");
        let (spans, marks) = (spans(layer).count(), layer.landmarks().iter().len());
        let (spans, marks) = (counted(spans, "span"), counted(marks, "landmark"));
        format!("  {:?}: {instances}, {spans}, {marks}", layer.name())
    }));
    let json = json!({
        "width": width,
        "height": height,
        "grid": grid,
        "spacing": json_number(tiling.size()),
        "layers": map.layers().iter().map(json_layer).collect::<Value>(),
    });
    Report::new(lines, json)
}

/// They come before the other instances.
fn spans(layer: &Layer<Piece>) -> impl Iterator<Item = Rect> {
    layer.instances().map(|it| it.rect()).take_while(|rect| rect.w > 1 || rect.h > 1)
}

fn json_rect(Rect { x, y, w, h }: Rect) -> [i32; 4] {
    [x, y, w, h]
}

fn json_layer(layer: &Layer<Piece>) -> Value {
    let (mut words, mut marks) = (BTreeMap::<_, u64>::new(), BTreeMap::<_, Vec<_>>::new());
    for (_, piece) in layer.grid().iter() {
        *words.entry(piece.name()).or_default() += 1;
    }
    for mark in layer.landmarks().iter() {
        marks.entry(mark.tag()).or_default().push(json_rect(mark.rect()));
    }
    json!({
        "name": layer.name(),
        "cells": words.values().sum::<u64>(),
        "words": words,
        "instances": layer.occupancy().len(),
        "claimed": layer.occupancy().claimed(),
        "spans": spans(layer).map(json_rect).collect::<Vec<_>>(),
        "landmarks": marks,
    })
}
