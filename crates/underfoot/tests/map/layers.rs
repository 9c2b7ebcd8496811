use std::collections::BTreeSet;

use underfoot::Space;
use underfoot::cell::{Hex, HexOffset};
use underfoot::map::{Layer, Map, MapCell, Occupancy, Piece, Rect, Span, Stamp, Tiling};

use crate::seeds::for_seeds;
use crate::{any_cell, any_map, block, rebuilt};

#[test]
fn axis_3_row_minus_one_is_odd() {
    let tiling = Tiling::hexes(HexOffset::OddRows, 1.0);
    let around: BTreeSet<_> = tiling.neighbors([2, -1]).collect();
    assert_eq!(around, [[1, -1], [3, -1], [2, -2], [3, -2], [2, 0], [3, 0]].into());
    assert!(around.iter().all(|&cell| tiling.neighbors(cell).any(|back| back == [2, -1])));
}

#[test]
fn axis_3_heights_add() {
    let plate = Piece::new("plate").with_height(0.25).with_span(Span::Rect(3, 2));
    let map = Map::builder(6, 4)
        .layer("ground", block(0, 0, Piece::new("ground").with_height(0.5)))
        .layer("plates", Stamp::cell(plate).at(1, 1))
        .layer("pillars", Stamp::cell(Piece::new("pillar").with_height(2.0)).at(3, 2))
        .build()
        .unwrap();
    assert_eq!(map.layers()[1].occupancy().owner([3, 2]), Some([1, 1]));
    let pillar = map.top([3, 2]).unwrap().bounds();
    assert_eq!([pillar.min.y, pillar.max.y], [0.75, 2.75]);
    let world = map.to_world().unwrap();
    for (cell, height) in [([2, 1], 0.75), ([4, 2], 0.5), ([3, 2], 2.75)] {
        let [x, z] = map.tiling().cell_center(cell);
        let ground = world.ground_below([x, 9.0, z]).unwrap().unwrap();
        assert_eq!((map.surface(cell), ground.point().y), (Some(height), height));
    }
}

/// The anchors in order, each with its rectangle and its cells.
fn instances(layer: &Layer<Piece>) -> Vec<([i32; 2], Rect, Vec<[i32; 2]>)> {
    let (mut found, tiling) = (Vec::new(), layer.grid().tiling());
    for ([x, y], piece) in layer.grid().iter() {
        match piece.span() {
            Span::Rect(w, h) => {
                found.push((
                    [x, y],
                    Rect::new(x, y, w, h),
                    Rect::new(x, y, w, h).cells().collect(),
                ));
            }
            Span::Radius(r) => {
                let hexes = Hex::from(tiling.cell([x, y])).range(r as u32);
                let cells: Vec<_> = hexes.map(|hex| tiling.column_and_row(hex)).collect();
                found.push(([x, y], Rect::new(x - r, y - r, 2 * r + 1, 2 * r + 1), cells));
            }
            _ => {}
        }
    }
    for ([x, y], _) in layer.grid().iter() {
        if found.iter().all(|(.., cells)| !cells.contains(&[x, y])) {
            found.push(([x, y], Rect::new(x, y, 1, 1), vec![[x, y]]));
        }
    }
    found
}

#[test]
fn owners_feet_and_windows_match_a_scan_after_any_edits() {
    for_seeds(60, 100, |_, rng| {
        let size = [rng.i32(1..22), rng.i32(1..22)];
        let mut edited = any_map(rng, size);
        for _ in 0..30 {
            let owner = edited.layers()[rng.usize(..3)].owner(any_cell(rng, size));
            if let Some(id) = owner.map(|instance| instance.id()) {
                edited.remove(id).unwrap();
            }
        }
        let mut checked = 0;
        for map in [&rebuilt(&edited, size), &edited] {
            let mut feet = vec![0.0; (size[0] * size[1]) as usize];
            for layer in map.layers() {
                let (expected, occupancy) = (instances(layer), layer.occupancy());
                let filled = Occupancy::identity(layer.grid()).len();
                assert_eq!(
                    (occupancy.len(), occupancy.claimed()),
                    (expected.len(), filled - expected.len())
                );
                for (cell, feet) in map.rect().cells().zip(&mut feet) {
                    let owner = expected.iter().find(|(.., cells)| cells.contains(&cell));
                    assert_eq!(
                        occupancy.owner(cell).zip(occupancy.rect_of(cell)),
                        owner.map(|it| (it.0, it.1))
                    );
                    assert_eq!(layer.feet(cell), *feet);
                    *feet += owner.map_or(0.0, |it| layer.grid().get(it.0).unwrap().height());
                }
                for _ in 0..20 {
                    let window = Rect::new(
                        rng.i32(-5..22),
                        rng.i32(-5..22),
                        rng.i32(-1..25),
                        rng.i32(0..25),
                    );
                    let met = expected.iter().filter(|it| !it.1.intersection(window).is_empty());
                    assert!(
                        occupancy.anchors_in(window).eq(met.map(|it| (it.0, it.1))),
                        "{window}"
                    );
                }
                checked += expected.len();
            }
        }
        checked
    });
}
