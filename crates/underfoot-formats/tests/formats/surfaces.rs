//! Surface files.

use underfoot::cell::HexOffset;
use underfoot::map::{MapCell, Span, Tiling};
use underfoot::{ErrorKind, Traits};
use underfoot_formats::document::{Document, Surface};

use crate::common::*;

#[test]
fn a_word_may_say_how_it_looks_and_what_it_stops() {
    let surface = Surface::from_json(
        r##"{"grid": "even-columns", "cell_size": 2, "origin": [1, 2, 3], "game": {"music": "drums"}, "words": {
            "reeds": {"solid": false, "opaque": true, "cost": 3, "color": "#0a0", "model": "plant"},
            "glass": {"opaque": false, "colour": [0.0, 0.2, 1.0, 0.4], "radius": 2.0, "game": 7},
            "arch": {"height": 3, "clearance": 2.5, "colour": [200, 100, 0], "model_size": [2, 1, 2]}
        }}"##,
    )
    .unwrap();
    assert_eq!(
        surface.tiling(),
        Tiling::hexes(HexOffset::EvenColumns, 12f32.sqrt()).level(2.0).at([1.0, 2.0, 3.0])
    );
    let [reeds, glass, arch] = ["reeds", "glass", "arch"].map(|name| surface.word(name).unwrap());
    assert_eq!((reeds.traits(), reeds.cost(), reeds.model()), (Traits::SMOKE, 3.0, "plant"));
    assert_eq!(
        (glass.traits(), glass.span(), glass.model()),
        (Traits::GLASS, Span::Radius(2), "glass")
    );
    assert_eq!((arch.height(), arch.clearance(), arch.model_size().x), (3.0, 2.5, 2.0));
    let colours = [[0, 170, 0, 255], [0, 51, 255, 102], [200, 100, 0, 255]];
    assert_eq!([reeds, glass, arch].map(|it| it.color().unwrap()), colours);
}

#[test]
fn without_spans_every_cell_covers_one() {
    let surface =
        Surface::from_json(r#"{"spans": false, "words": {"a": {"span": [2, 2]}}}"#).unwrap();
    let filled = Document::build("map 2 2 { fill a }", &surface).unwrap();
    assert_eq!(filled.map().layers()[0].instances().count(), 4);
    let fault = Document::build("map 2 2 { set 0 0 a spanX=2 spanZ=2 }", &surface).unwrap_err();
    assert_eq!(fault.code(), "bad-span");
}

#[test]
fn faults_name_the_entry_or_the_place() {
    use ErrorKind::{Corrupt, InvalidInput};
    for (rest, kind, words) in [
        (r#", "a": {}}"#, Corrupt, "\"a\" is given twice"),
        (",\n\"b\": {\"hieght\": 1}}", Corrupt, "2:14: unknown field `hieght`"),
        (r#", "b": {"height": -1}}"#, InvalidInput, "the word \"b\": its `height` is -1"),
        (r#", "b": {"cost": 1e39}}"#, InvalidInput, "its `cost` is inf"),
        (r#", "b": {"radius": 1.5}}"#, Corrupt, "1.5 is not a whole number"),
        (r#", "b": {"span": [0, 1]}}"#, InvalidInput, "`span` from 1"),
        (r#", "b": {"colour": "grün"}}"#, InvalidInput, "its colour is \"grün\""),
        (r#"}, "kernels": {"k": ["a", " "]}"#, InvalidInput, "the kernel \"k\": it needs"),
        (r#"}, "kernels": {"k": ["a A"]}"#, InvalidInput, "did you mean \"a\""),
        (r#"}, "elements": {"fill": {}}"#, InvalidInput, "[reserved-name]"),
        (
            r#"}, "elements": {"e": {"body": "set a; generate k"}}"#,
            InvalidInput,
            "element \"e\": 1:8: there is no kernel",
        ),
        (r#"}, "elements": {"e": {"body": "fill a"}}"#, InvalidInput, "[span-in-area]"),
        (r#"}, "cell_size": 0"#, InvalidInput, "`cell_size`"),
        (r#"}, "cell_size": 1e-9"#, InvalidInput, "`cell_size` is 1e-9"),
        (r#"}, "origin": [1e30, 0, 0]"#, InvalidInput, "`origin`"),
        (r#", "b": {"model_size": [1e-20, 1, 1]}}"#, InvalidInput, "`model_size`"),
        (r#", "b": {"height": "1"}}"#, Corrupt, "expected a number"),
        (r#", "b": NaN}"#, Corrupt, "cannot read it as JSON"),
        (r#", "b": 2}"#, Corrupt, "expected an object"),
    ] {
        let text = format!(r#"{{"words": {{"a": {{"span": [2, 1]}}{rest}}}"#);
        assert_refused(Surface::from_json(text), kind, words);
    }
}
