//! Documents that are refused.

use underfoot::{Error, ErrorKind};
use underfoot_formats::document::{Document, Surface};

use crate::common::*;
use crate::documents::build;

#[test]
fn every_faulty_fixture_is_refused_with_its_code_and_place() {
    let Some(folder) = data("mibo/cases") else { return };
    let surface = Surface::read(folder.join("surface.json")).unwrap();
    let table = std::fs::read_to_string(folder.join("errors.tsv")).unwrap();
    assert!(table.lines().count() > 70);
    for row in table.lines().skip(1) {
        let [code, place, _, text] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let fault = Document::build(text, &surface).expect_err(row);
        assert_eq!(fault.code(), code, "{row}: {fault}");
        assert!(
            place == "-" || fault.to_string().starts_with(&format!("{place}: ")),
            "{row}: {fault}"
        );
    }
}

#[test]
fn faults_of_layout_and_occupancy_have_places_in_both_syntaxes() {
    // Each fault is at the `@`.
    for (code, marked) in [
        ("syntax", "map 4 4 {\n  @plot {\n fill a\n"),
        ("syntax", "map 4 4 { fill a } @}"),
        ("syntax", "map 4 4 {\r\n\tfill @#nan }"),
        ("syntax", "map 4 4 { fill @(word)a }"),
        ("syntax", "<map w='4' h='4'>\n  @fill a</map>"),
        ("syntax", "<map w='4' h='4'>\n<plot>@</map>"),
        ("syntax", "@<map w='4' h='4'>"),
        ("syntax", "<map w='4' h='4'/>@<map w='4' h='4'/>"),
        ("syntax", "<map w='4' h='4'>@<plot w=2/></map>"),
        ("repeated-property", "<map w='4' h='4'>@<plot w='1' w='2'/></map>"),
        ("map-count", "map 4 4\n@map 4 4"),
        ("unknown-word", "/* é */ map 4 4 { @fill lava }"),
        ("unknown-word", "<map w='4' h='4'>\r  @<fill cell='lava'/></map>"),
        ("bad-value", "map 4 4 { @set 4294967297 0 a }"),
        ("duplicate-layer", "map 4 4 { fill a; @layer main { fill b } }"),
        ("xy-outside-stack", "map 4 4 pack=scatter {\n @hut x=1 }"),
        ("unknown-area", "map 4 4 { plot x=9 cols=1 {\n @hut area=p } }"),
        ("bad-slot", "map 4 4 { plot x=9 cols=1 { hut; @hut col=1 } }"),
        ("flow-no-fit", "map 4 4 cols=\"fixed 2\" { plot; @hut }"),
        ("scatter-no-fit", "<map w='4' h='4' pack='scatter'>\n<hut/>\n@<hut/></map>"),
        ("span-off-grid", "map 4 4 { layer a { fill a }\n layer b { @set 2 0 slab } }"),
        ("span-overlap", "<map w='6' h='6'><plate/>\n@<plate x='1' y='1'/></map>"),
        ("span-geometry", "map 4 4 { fill a; @set 1 1 tower }"),
    ] {
        let before = marked.split_once('@').unwrap().0.replace("\r\n", "\n").replace('\r', "\n");
        let (line, column) =
            (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        let fault = build(&marked.replace('@', "")).expect_err(marked);
        assert_eq!(
            (fault.code(), fault.line(), fault.column()),
            (code, line, column),
            "{marked}: {fault}"
        );
    }
}

#[test]
fn a_fault_shows_its_line_and_the_nearest_name() {
    let error = Error::from(build("map 4 4 {\n\tfill a; Hut x=1\n}").unwrap_err());
    let expected = "2:10: there is no element \"Hut\"; did you mean \"hut\"? [unknown-element]
    2 | fill a; Hut x=1
      |         ^";
    assert_eq!((error.kind(), error.to_string()), (ErrorKind::InvalidInput, expected.into()));
    for (inside, nearest) in [
        ("set slap", "\"slab\""),
        ("generate strips", "\"stripes\""),
        ("hut colspam=1", "\"colspan\""),
        ("hut place=centre", "\"center\""),
        ("fillrect 0 0 1 1 a", "\"fillRect\""),
        ("element e { boarder a }", "\"border\""),
        ("grid cols=\"1 1\" areas=\"gate yard\" { plot area=gat }", "\"gate\""),
        ("slab", "is a word"),
    ] {
        let fault = build(&format!("map 4 4 {{ {inside} }}")).unwrap_err();
        assert!(fault.message().contains(nearest), "{fault}");
    }
}

#[test]
fn a_fault_in_the_text_says_what_is_wrong() {
    for (text, words) in [
        ("<map w='4' h='4'><fill cell='a'></map>", "`</fill>`"),
        ("<map w='4' h='4'><!-- never closed", "`-->`"),
        ("<map w='4' h='4'><fill cell='&nbsp;'/></map>", "nbsp"),
        ("Map 4 4", "\"Map\" where its `map` should be"),
    ] {
        let fault = build(text).unwrap_err();
        assert!(fault.message().contains(words), "{fault}");
    }
}

#[test]
fn limits_hold_for_the_whole_document() {
    let nested = |open: &str, close: &str, depth| open.repeat(depth) + &close.repeat(depth);
    for (code, inside) in [
        ("too-large", nested("plot {", "}", 200_000)),
        (
            "repeat-limit",
            "repeat 1000 { plot { repeat 1000 { plot { repeat 1000 { plot } } } } }".into(),
        ),
        ("repeat-limit", "element e { repeat 100000 { set a } }; repeat 100000 { e }".into()),
        ("repeat-limit", format!("repeat 100000 {{ plot; {} }}", "repeat 0; ".repeat(100))),
        ("too-large", "plot cols=1 { plot row=2147483647 rowspan=2147483647 }".into()),
        ("too-large", "plot cols=1 { plot h=2147483647 }".into()),
        ("span-off-grid", "set 1 1 a spanX=2147483647 spanZ=2147483647".into()),
    ] {
        let fault = build(&format!("map 4 4 {{ {inside} }}")).expect_err(&inside[..20]);
        assert_eq!(fault.code(), code, "{inside:.80}");
    }
    for text in [
        &format!("<map w='4' h='4'>{}</map>", nested("<plot>", "</plot>", 200_000)),
        "map 2000000000 2000000000",
    ] {
        assert_eq!(Error::from(build(text).unwrap_err()).kind(), ErrorKind::TooLarge);
    }
    for inside in [
        nested("plot x=0 {", "}", 127),
        format!("/- {}", nested("plot {", "}", 200_000)),
        nested("/*", "*/", 200_000),
        nested("repeat 100000 {", "}", 100),
        "fillRect 2147483647 -2147483648 2147483647 2147483647 a; plot pad=2147483647 { hut }"
            .into(),
    ] {
        build(&format!("map 4 4 {{ {inside} }}")).expect(&inside[..20]);
    }
}

#[test]
fn altered_documents_build_or_are_refused_at_a_place_in_them() {
    let kdl = r##"element "e f" 2 2 { rect a b }; style hut x=1 /* c */
        map 9 7 { layer g cols="1 fixed 2 auto" areas="p q" { "e f" area=p; plot col=2 { generate stripes } }
        layer #"h"# { plot pack=scatter seed=3 { repeat 2 { plate } } /-{}; hut; set hplace=end a } }"##;
    let xml = r#"<?xml version="1.0"?><map w="9" h="7"><!-- c --><layer name="&lt;g"><hut x="1"/></layer></map>"#;
    let pieces = [
        "{", "}", "\"", "/-", "\\", "\n", "é", "-", "99999999", "<", ">", "&", "#", "=", "\"\"\"",
        "",
    ];
    for (seed, original) in (0..6000).zip([kdl, kdl, xml].into_iter().cycle()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut parts: Vec<String> = original.chars().map(String::from).collect();
        for _ in 0..random.usize(..4) {
            let at = random.usize(..parts.len());
            parts[at] = pieces[random.usize(..pieces.len())].into();
        }
        let text = parts.concat();
        if let Err(fault) = build(&text) {
            let line = text.split('\n').nth(fault.line() - 1);
            let is_inside = line.is_some_and(|line| fault.column() <= line.chars().count() + 1);
            assert!(is_inside && text != original, "seed {seed}: {fault}\n{text}");
        }
    }
}
