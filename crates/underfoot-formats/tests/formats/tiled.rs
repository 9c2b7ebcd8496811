//! Tiled maps.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use underfoot::cell::HexOffset;
use underfoot::map::MapCell;
use underfoot::{ErrorKind, Result, Traits};
use underfoot_formats::tiled::{Tile, TiledMap, tileset_files};
use underfoot_formats::{Choice, Format, Import};

use crate::common::*;

fn load(text: &str) -> Result<TiledMap> {
    TiledMap::from_bytes(text.as_bytes(), &Import::new())
}

/// A square map of one row.
fn row(width: usize, inside: &str) -> String {
    format!(r#"<map orientation="orthogonal" width="{width}" height="1">{inside}</map>"#)
}

fn csv(ids: &str) -> String {
    format!(r#"<layer name="L"><data encoding="csv">{ids}</data></layer>"#)
}

fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

fn tiles(tiled: &TiledMap, layer: &str) -> Vec<([i32; 2], Tile)> {
    let ([left, top], grid) = (tiled.first_cell(), tiled.map().layer(layer).unwrap().grid());
    grid.iter().map(|([x, y], piece)| ([left + x, top + y], Tile::of(piece))).collect()
}

#[test]
fn real_maps_give_their_reference_facts() {
    let Some(folder) = data("tiled") else { return };
    let rows = reference_rows(&folder);
    assert_eq!(rows.len(), 11);
    for row in &rows {
        let path = folder.join(&row[0]);
        let format = if row[0].ends_with("tmx") { Format::Tmx } else { Format::TiledJson };
        assert_eq!(Format::from_content(&std::fs::read(&path).unwrap()), Some(format));
        let tiled = TiledMap::read(&path, &Import::new()).unwrap();
        assert!(tiled.warnings().iter().all(|it| it.starts_with("left out")), "{row:?}");

        let (map, tiles) = (tiled.map(), tiles(&tiled, &row[2]));
        let shape = match map.tiling().hex_offset() {
            Some(HexOffset::OddRows) => {
                format!("hexagonal, {}x{}, stagger y odd", map.width(), map.height())
            }
            _ if row[1].ends_with("infinite") => "orthogonal, infinite".into(),
            _ => format!("orthogonal, {}x{}", map.width(), map.height()),
        };
        let along = |axis: usize| tiles.iter().map(move |(at, _)| at[axis]);
        let [x0, y0] = [0, 1].map(|axis| along(axis).min().unwrap());
        let [x1, y1] = [0, 1].map(|axis| along(axis).max().unwrap() + 1);
        let facts = [
            shape,
            row[2].clone(),
            tiles.len().to_string(),
            tiles.iter().map(|it| it.1.id()).sum::<u32>().to_string(),
            tiles.iter().filter(|it| it.1.is_flipped()).count().to_string(),
            format!("({x0}, {y0}) to ({x1}, {y1})"),
        ];
        assert_eq!(facts, row[1..7]);
    }
}

#[test]
fn every_encoding_and_compression_gives_the_same_tiles() {
    let ids = [1u32, 0, 0x8000_0007, 300];
    let raw: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&raw).and_then(|()| gzip.write_all(&raw)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);

    let json = |data: String| {
        format!(
            r#"{{"orientation": "orthogonal", "width": 4, "height": 1, "layers": [{{"type": "tilelayer", "name": "L", {data}}}]}}"#
        )
    };
    let listed = r#"<tile gid="1"/><tile/><tile gid="2147483655"/><tile gid="300"/>"#;
    let mut texts = vec![
        row(4, &csv("\r\n1, 0,\r\n2147483655,300\r\n")),
        row(4, &format!(r#"<layer name="L"><data>{listed}</data></layer>"#)),
        json(format!(r#""data": {ids:?}"#)),
    ];
    for (name, bytes) in [
        ("", raw),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let text = base64(&bytes);
        texts.push(json(format!(
            r#""encoding": "base64", "compression": "{name}", "data": "{text}""#
        )));
        let data = format!(r#"<data encoding="base64" compression="{name}"> {text} </data>"#);
        texts.push(row(4, &format!(r#"<layer name="L">{data}</layer>"#)));
    }
    for text in texts {
        let found: Vec<_> =
            tiles(&load(&text).unwrap(), "L").iter().map(|(at, it)| (at[0], it.bits())).collect();
        assert_eq!(found, [(0, ids[0]), (2, ids[2]), (3, ids[3])], "{text}");
    }
}

#[test]
fn a_flipped_tiles_model_lies_as_tiled_draws_it() {
    for flags in 0..8u32 {
        let tiled = load(&row(1, &csv(&(flags << 29 | 1).to_string()))).unwrap();
        let matrix = tiled.map().top([0, 0]).unwrap().transform();
        let [mut x, mut y] = [0.25, 0.125];
        let placed = [0, 2].map(|axis| matrix[axis] * x + matrix[8 + axis] * y);
        if flags & 1 != 0 {
            (x, y) = (y, x);
        }
        let drawn = [if flags & 4 != 0 { -x } else { x }, if flags & 2 != 0 { -y } else { y }];
        assert!((0..2).all(|n| (placed[n] - drawn[n]).abs() < 1e-6), "{flags:03b}: {placed:?}");
    }
    let hexes = row(2, &csv("536870913,268435457")).replace("orthogonal", "hexagonal");
    let tiled = load(&hexes).unwrap();
    assert_eq!([0, 1].map(|x| tiled.map().top([x, 0]).unwrap().value().turn()), [300.0, 240.0]);
}

#[test]
fn infinite_hexes_lie_where_they_would_in_a_map_from_the_origin() {
    use HexOffset::*;
    for (axis, index, offset) in [
        ("y", "odd", OddRows),
        ("y", "even", EvenRows),
        ("x", "odd", OddColumns),
        ("x", "even", EvenColumns),
    ] {
        let tiled = load(&format!(
            r#"<map orientation="hexagonal" infinite="1" staggeraxis="{axis}" staggerindex="{index}"><layer name="L">
            <data encoding="csv"><chunk x="-3" y="-5" width="2" height="2">1,2,3,4</chunk></data></layer></map>"#
        ));
        let (tiled, plain) = (tiled.unwrap(), underfoot::map::Tiling::hexes(offset, 3f32.sqrt()));
        for ((cell, _), place) in
            tiled.map().layers()[0].grid().iter().zip([[-3, -5], [-2, -5], [-3, -4], [-2, -4]])
        {
            assert_eq!(
                plain.cell_at(tiled.map().tiling().cell_center(cell)),
                Some(place),
                "{offset:?}"
            );
        }
    }
}

#[test]
fn properties_come_from_the_tile_then_its_layer_then_its_tileset() {
    let folder = tempfile::tempdir().unwrap();
    let tileset = r##"{"properties": [{"name": "cost", "value": 2}], "tiles": [
        {"id": 1, "type": "wall", "properties": [{"name": "Solid", "value": true}, {"name": "loot", "value": "gold"}]},
        {"id": 2, "properties": [{"name": "height", "value": 0.5}, {"name": "cost", "value": 4}, {"name": "color", "value": "#80102030"}]}]}"##;
    let group = format!(
        r#"<group name="G"><properties><property name="height" value="3"/></properties>{}</group>"#,
        csv("5,0,7")
    );
    let text = row(
        3,
        &format!(r#"<tileset firstgid="5" source="..\sets\a.tsj"/>{}{group}"#, csv("5,6,7")),
    );
    for (path, contents) in [("sets/a.tsj", tileset), ("maps/a.tmx", &text)] {
        std::fs::create_dir(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), contents).unwrap();
    }
    let supplied = Import::new().file("a.tsj", tileset.as_bytes());
    for tiled in [
        TiledMap::read(folder.path().join("maps/a.tmx"), &Import::new()),
        TiledMap::from_bytes(text.as_bytes(), &supplied),
    ] {
        let tiled = tiled.unwrap();
        let piece = |name| tiled.map().instance_named(name).unwrap().value();
        let facts = ["L/0,0", "L/1,0", "L/2,0", "L (2)/0,0", "L (2)/2,0"].map(piece);
        assert_eq!(facts.map(|it| it.height()), [0.0, 2.0, 0.5, 3.0, 0.5]);
        assert_eq!(facts.map(|it| it.cost()), [2.0, 2.0, 4.0, 2.0, 4.0]);
        assert_eq!(facts.map(|it| it.traits() == Traits::SOLID), [false, true, true, true, true]);
        assert_eq!((facts[1].model(), facts[2].color()), ("wall", Some([16, 32, 48, 128])));
        assert_eq!(
            (tiled.property(Tile::of(facts[1]), "Loot"), tiled.warnings()),
            (Some("gold"), &[][..])
        );
    }
    let skip = supplied.filter(|node| {
        if node.ancestors().any(|it| it == "G") { Choice::Skip } else { Choice::Keep }
    });
    assert_eq!(TiledMap::from_bytes(text.as_bytes(), &skip).unwrap().map().layers().len(), 1);
}

#[test]
fn a_missing_tileset_is_an_error_only_if_a_tile_of_it_is_placed() {
    let sets = r#"<tileset firstgid="1"/><tileset firstgid="5" source="walls.tsx"/>"#;
    let [unused, used] = ["1,4", "1,5"].map(|ids| row(2, &(sets.to_owned() + &csv(ids))));
    assert!(load(&unused).unwrap().warnings()[0].contains("the tileset \"walls.tsx\""));
    assert_refused(load(&used), ErrorKind::Io, "at 1, 0: cannot read the tileset \"walls.tsx\"");
    assert_eq!(tileset_files(used.as_bytes()).unwrap(), ["walls.tsx"]);
}

#[test]
fn collision_shapes_are_told_of_unless_a_property_decides() {
    let solid = r#"<properties><property name="solid" value="true"/></properties>"#;
    let tiles =
        format!(r#"<tile id="0"><objectgroup/></tile><tile id="1">{solid}<objectgroup/></tile>"#);
    let tmx = row(2, &format!(r#"<tileset firstgid="1">{tiles}</tileset>{}"#, csv("1,2")));
    let json = r#"{"orientation": "orthogonal", "width": 1, "height": 1,
        "layers": [{"type": "tilelayer", "data": [1]}],
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "objectgroup": {}}, {"id": 1}]}]}"#;
    for text in [&tmx, json] {
        let expected = ["left out collision shapes of tiles with no `solid`: 1"];
        assert_eq!(load(text).unwrap().warnings(), expected);
    }
}

#[test]
fn faults_name_their_place() {
    use ErrorKind::*;
    let mut bomb = ZlibEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![0; 1 << 20]).unwrap();
    let packed = |name: &str, bytes: &[u8]| {
        row(
            2,
            &format!(
                r#"<layer><data encoding="base64" compression="{name}">{}</data></layer>"#,
                base64(bytes)
            ),
        )
    };
    let tall = r#"<tileset firstgid="1"><properties><property name="height" value="tall"/></properties></tileset>"#;
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    for (text, kind, words) in [
        (row(3, &csv("1,2")), Corrupt, "layer \"L\": its data has 2 of its 3 tiles"),
        (row(2, &csv("")), Corrupt, "layer \"L\": it has no data"),
        (row(1, r#"<tileset name="a"/>"#), Corrupt, "\"a\" needs a `firstgid`"),
        (row(1, &r#"<tileset firstgid="1"/>"#.repeat(2)), Corrupt, "`firstgid` of its own"),
        (row(1, "<layer></data>"), Corrupt, "`</layer>`"),
        (row(2, &csv("1,x")), Corrupt, "its tile 2, \"x\""),
        (packed("zlib", &bomb.finish().unwrap()), Corrupt, "more than its 2 tiles"),
        (packed("zstd", b"nonsense"), Corrupt, "zstd data is damaged"),
        (packed("lzma", b"nonsense"), Unsupported, "\"lzma\""),
        (row(2, "\n <layer width='wide'/>"), Corrupt, "2:2: `width` cannot be \"wide\""),
        (
            row(2, &(tall.to_owned() + &csv("0,1"))),
            InvalidInput,
            "tile 1 at 1, 0: its `height` is \"tall\"",
        ),
        (row(2, "<objectgroup/>"), InvalidInput, "no tile layer"),
        (row(1, &csv("1")).replace("orthogonal", "staggered"), Unsupported, "\"staggered\""),
        (row(4_000_000_000, &csv("1")), TooLarge, "cells in all"),
        (row(1, &csv(&(chunk(i32::MIN) + &chunk(i32::MAX)))), TooLarge, "spread over"),
        (row(1, &"<group>".repeat(100_000)), TooLarge, "nest"),
        (format!(r#"{{"layers": {}"#, r#"[{"layers": "#.repeat(100_000)), Corrupt, "recursion"),
    ] {
        assert_refused(load(&text), kind, words);
    }
}

#[test]
fn a_tile_in_no_tileset_is_told_of() {
    let tilesets =
        r#"<tileset firstgid="2" tilecount="2"><tile id="7"/></tileset><tileset firstgid="20"/>"#;
    let warnings =
        |ids| load(&row(3, &(tilesets.to_owned() + &csv(ids)))).unwrap().warnings().join("");
    assert_eq!(warnings("3,9,999"), "");
    assert!(warnings("2,4,5").starts_with(r#"layer "L": tile 4 at 1, 0 is in no tileset"#));
    assert!(warnings("1,2,3").contains("tile 1 at 0, 0"));
}

#[test]
fn json_may_write_whole_numbers_with_a_point_but_has_no_comments() {
    let text = r#"{"orientation": "orthogonal", "width": 1.0, "height": 1.0,
        "layers": [{"type": "tilelayer", "name": "L", "data": [7.0]}]}"#;
    assert_eq!(tiles(&load(text).unwrap(), "L")[0].1.id(), 7);
    assert_refused(
        load(&format!("// a map\n{text}")),
        ErrorKind::Corrupt,
        "1:1: cannot read it as JSON",
    );
}
