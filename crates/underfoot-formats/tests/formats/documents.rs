//! Documents that build: the original's fixtures, and what is accepted beyond them.

use std::path::Path;

use underfoot::cell::HexOffset;
use underfoot::map::{MapCell, Piece, Span, Tiling};
use underfoot_formats::document::{Diagnostic, Document, Surface, dump};
use underfoot_formats::{Format, Import, read_bytes};

use crate::common::*;

pub const SURFACE: &str = r#"{
  "words": {"a": {}, "b": {"height": 2}, "slab": {"span": [3, 2]}, "tower": {"radius": 1}},
  "kernels": {"stripes": ["a b"]},
  "elements": {"hut": {"extent": [3, 3], "body": "rect b a"}, "plate": {"body": "set 0 0 slab"}}
}"#;

pub fn build(text: &str) -> Result<Document<Piece>, Diagnostic> {
    Document::build(text, &Surface::from_json(SURFACE).unwrap())
}

#[track_caller]
fn dumped(text: &str) -> String {
    dump(build(text).unwrap().map())
}

fn surface_for(document: &Path) -> Surface<Piece> {
    let names = ["surface.json", "tests.surface.json"].map(|name| document.with_file_name(name));
    let mut paths = [document.with_extension("surface.json")].into_iter().chain(names);
    Surface::read(paths.find(|path| path.exists()).unwrap()).unwrap()
}

#[test]
fn every_fixture_gives_its_expected_file_however_it_is_saved() {
    let Some(folder) = data("mibo") else { return };
    let files = ["cases", "upstream"].iter().flat_map(|it| folder.join(it).read_dir().unwrap());
    let mut count = 0;
    for path in files.map(|entry| entry.unwrap().path()) {
        let Some(format) = Format::from_path(&path) else { continue };
        let text = std::fs::read_to_string(&path).unwrap();
        let expected = std::fs::read_to_string(path.with_extension("expected.txt")).unwrap();
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for bytes in [text.into_bytes(), windows.into_bytes(), wide] {
            assert_eq!(Format::from_content(&bytes), Some(format), "{}", path.display());
            let built = Document::build(bytes, &surface_for(&path)).map(|it| dump(it.map()));
            assert_eq!(built, Ok(expected.clone()), "{}", path.display());
        }
        count += 1;
    }
    assert_eq!(count, 48);
}

#[test]
fn what_the_original_refused_in_error_builds() {
    for (text, same_as) in [
        (r#"<map w="8" h="6"><set x="1" y="1" cell="slab"/></map>"#, "map 8 6 { set 1 1 slab }"),
        (r#"<map w="2" h="2"><set cell="a"/></map>"#, "map 2 2 { set 0 0 a }"),
        ("map 5 5 { set hplace=center a; set valign=end b }", "map 5 5 { set 2 0 a; set 0 4 b }"),
        ("map 5 5 { set vplace=end center a }", "map 5 5 { set 2 4 a }"),
        (
            "map 5 5 { set hplace=center a spanX=2 spanZ=3 }",
            "map 5 5 { set 2 0 a spanX=2 spanZ=3 }",
        ),
        (
            r#"map 5 3 cols="1 1" gapx=3 gapy=1 { repeat 4 { plot { fill a } } }"#,
            r#"map 5 3 { plot x=0 w=1 h=1 { fill a }; plot x=4 w=1 h=1 { fill a }
                plot y=2 w=1 h=1 { fill a }; plot x=4 y=2 w=1 h=1 { fill a } }"#,
        ),
        ("map 0x10 0b11 { set 1_0 0o2 a }", "map 16 3 { set 10 2 a }"),
        ("map 4 /-9 4 /-pad=1 /-{ fill b } { hut /-x=1 }", "map 4 4 { hut }"),
    ] {
        assert_eq!(dumped(text), dumped(same_as), "{text}");
    }
}

#[test]
fn a_node_ends_at_its_own_brace() {
    let plain = dumped("map 4 4 { plot { fill a }; hut; set 3 3 b }");
    for text in [
        "map 4 4 { plot { fill a } hut {}set 3 3 b } style nothing",
        "map 4 4 { plot { fill a } /- plot { fill b } hut; set 3 3 b }",
        "map 4 4 { plot { fill a } /-{ fill b } /-{ fill b }; hut; set 3 3 b }",
        "map 4 4 { plot /-{ x { y } z } /-{} { fill a } hut; set 3 3 b }",
    ] {
        assert_eq!(dumped(text), plain, "{text}");
    }
    let fault = build("map 4 4 { plot {} plot {} castle }").unwrap_err();
    assert_eq!((fault.code(), fault.column()), ("unknown-element", 27));
}

#[test]
fn xml_may_have_all_that_editors_add() {
    let text = r#"<?xml version="1.0"?><!DOCTYPE map><!-- <tileset> -->
        <m:map xmlns:m="urn:maps" xmlns="urn:other" w=" 4 " h='+2' cols="1">
          <?note hello?><m:fill cell="&#97;"></m:fill></m:map>"#;
    assert_eq!(Format::from_content(text.as_bytes()), Some(Format::Xml));
    assert_eq!(dumped(text), dumped("map 4 2 { fill a }"));
}

#[test]
fn quirks_and_whatever_does_nothing_warn_once_at_their_node() {
    for (inside, code, at) in [
        ("repeat 3 { hut w=2 }", "half-size", "hut"),
        ("style hut w=2 h=2; style hut w=3", "pair-reset", "style hut w=3"),
        ("plot w=2 h=2 { set 3 3 a }", "set-outside-box", "set"),
        ("plot cols=auto { hut place=end }", "track-collapsed", "hut"),
        (r#"plot cols="1 1" gapx=4 { hut }"#, "cut-by-tracks", "hut"),
        (
            r#"plot cols="1 1" areas="p p; p ." { plot area=p }"#,
            "area-not-rectangular",
            "plot area",
        ),
        ("plate; plot { set 1 1 a }", "hidden-by-span", "set"),
        ("plate; plot { fill a }", "anchor-painted-over", "plate"),
        ("set 0 0 a; layer top { plate }", "uneven-feet", "plate"),
        ("plot 3 4", "ignored", "plot"),
        ("repeat 1 2 { hut }", "ignored", "repeat"),
        ("repeat 1 x=2 { hut }", "ignored", "repeat"),
        ("style hut 2", "ignored", "style"),
        ("fill a { hut }", "ignored", "hut"),
        ("style hut { fill a }", "ignored", "fill"),
        ("hut col=1", "ignored", "hut"),
        ("hut seed=1", "ignored", "hut"),
        ("hut x=1 place=end", "ignored", "hut"),
        ("style hutt x=1", "unused-style", "style"),
    ] {
        let text = format!("map 8 8 {{ {inside} }}");
        let document = build(&text).unwrap();
        let found: Vec<_> = document.warnings().iter().map(|it| (it.code(), it.column())).collect();
        assert_eq!(found, [(code, text.find(at).unwrap() + 1)], "{text}");
    }
    assert_eq!(build("map 8 8 { hut w=4 h=4; style hut x=1; plate x=4 }").unwrap().warnings(), []);
    let many = build(&format!("map 8 8 {{ {} }}", "plot 1; ".repeat(500))).unwrap();
    assert_eq!((many.warnings().len(), many.warnings()[100].code()), (101, "more-warnings"));
}

#[test]
fn a_large_map_is_drawn_in_rows_that_keep_their_colours() {
    let import = Import::new().surface(Surface::from_json(SURFACE).unwrap());
    let text =
        "map 200 100 { layer low { fill a; set 50 0 b }; layer high { fillRect 0 0 200 1 a } }";
    let scene = read_bytes(text.as_bytes(), &import).unwrap().with_map_as_props().unwrap();
    assert_eq!((scene.props().len(), volume(scene.props()).round()), (105, 20_201.0));
    assert_eq!(names(&scene)[..4], ["low/0,0", "low/50,0", "low/51,0", "low/0,1"]);
    let [a, b, next] = [0, 1, 2].map(|prop| scene.color(prop).unwrap());
    assert!(a == next && a != b);
}

#[test]
fn a_game_brings_its_own_cells_and_hexes() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Terrain {
        Plain(i32),
        Keep,
    }
    impl MapCell for Terrain {
        fn model(&self) -> &str {
            "terrain"
        }
        fn span(&self) -> Span {
            if *self == Self::Keep { Span::Radius(1) } else { Span::One }
        }
    }
    let builder = Surface::builder().element("fort", None, "set 1 1 keep");
    let builder =
        builder.word("keep", Terrain::Keep).kernel("slope", |x, y| Terrain::Plain(x + 10 * y));
    let tiling = Tiling::hexes(HexOffset::OddColumns, 2.0).at([5.0, 1.0, 0.0]);
    let surface = builder.build().unwrap().with_tiling(tiling);

    let text = "map 7 7 { plot x=1 y=1 { generate 1 0 5 5 slope }; fort x=2 y=2 }";
    let map = Document::build(text, &surface).unwrap().into_map();
    assert_eq!(*map.tiling(), tiling);
    assert_eq!(map.layers()[0].grid().get([6, 4]), Some(&Terrain::Plain(35)));
    assert_eq!(
        map.top([3, 4]).map(|keep| (keep.name(), keep.cells().count())),
        Some(("main/3,3".into(), 7))
    );
    let fault = Document::build("map 7 7 { set 1 1 keep spanX=1 spanZ=1 }", &surface).unwrap_err();
    assert_eq!(fault.code(), "bad-span");
}

#[test]
fn no_break_spaces_part_a_list_as_they_do_a_node() {
    let surface = Surface::from_json(r#"{"words": {"a": {}}}"#).unwrap();
    let text = r#"map 4 1 cols="1 fixed 3" areas=". b" { plot area=b { fill a } }"#;
    let dumped = |text: &str| dump(Document::build(text, &surface).unwrap().map());
    assert_eq!(dumped(&text.replace(' ', "\u{a0}")), dumped(text));
}
