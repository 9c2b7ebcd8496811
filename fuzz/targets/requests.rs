//! The command's JSON requests and lists of points. The first byte of an input chooses the world.
//!
//! The command is no library, so its modules are compiled in here, with stand-ins for the rest.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../crates/underfoot-cli/src"]
mod command {
    pub mod args;
    pub mod load;
    pub mod points;
    pub mod query;
    pub mod report;
    pub mod scale;
    pub mod segments;
    pub mod picture {
        mod colour;
        mod geometry;
        pub use geometry::Geometry;
    }
}

mod commands {
    use underfoot::{Error, ErrorKind, Result};

    #[derive(clap::Args)]
    pub struct Unused {}
    pub use {Unused as MapArgs, Unused as RunArgs, Unused as ViewArgs};

    pub fn check_output(
        _: &std::path::Path,
        _: &[underfoot_formats::Format],
        _: &str,
        _: &crate::load::Inputs,
    ) -> Result<()> {
        Err(Error::new(ErrorKind::Io, "nothing is saved here"))
    }
}

use std::sync::LazyLock;

use command::{args, load, picture, points, query, report, scale, segments};
use load::{Inputs, Live, Loader};
use underfoot::cell::{CellGrid, HexOffset};
use underfoot::map::{Footing, Map, MapWorld, Piece, Stamp, Style, Tiling};
use underfoot::{Effort, Result};
use underfoot_fuzz::{samples, small_builder, sow};

const REQUESTS: &str = r#"{"op":"fill","min":[0,0,0],"max":[5,0,5],"block":"a"}
{"op":"add_box","id":"b","min":[2,0,0],"max":[3,2.5,2]}
{"op":"add_link","id":"c","from":[1,1,1],"to":[4,1,4],"two_way":true,"tag":"lift","cost":1,"flags":1}
{"op":"cost","min":[0,0],"max":[2,2],"cost":3}
{"op":"path","from":[1,1,1],"to":[4,1,1],"exact":true,"partial":true,"body":{"radius":0.2,"height":1,"step":1,"slope":30,"drop":2,"jump":1,"climb":true,"flags":1}}
{"op":"cells","from":[0,0,0],"to":[3,0,3],"moves":"eight","cut_corners":true,"count_rise":true}
{"op":"cells","from":[0,2,0],"to":[3,1,3],"moves":"fly"}
{"op":"cells","from":[0,0,0],"to":[3,0,3],"moves":"hex","partial":true}
{"op":"reachable","from":[1,1,1],"to":[2.5,2.5,1]}
{"op":"straight","from":[1,1,1],"to":[1,1,3]}
{"op":"nearest","at":[9,1,1],"within":20}
{"op":"walkable","at":[2,1,1]}
{"op":"height","at":[1,5,1]}
{"op":"sight","from":[1,2,1],"to":[4,2,1]}
{"op":"ray","from":[1,5,1],"dir":[1,-4,0],"max":1e9}
{"op":"set_link","id":"c","enabled":false}
{"op":"remove","id":"main/1,1"}
{"op":"remove","id":"b"}
{"op":"unload","id":"mesh"}
{"op":"load","id":"mesh"}
{"op":"track","id":"d","min":[0,0,0],"max":[1,1,1]}
{"op":"near","at":[0,0,0],"radius":2}
{"op":"untrack","id":"d"}"#;
const POINTS: [&str; 3] = [
    "Spawns\nname;x;y;z\n\"gate, north\";1,5;0;-2 # a",
    "Spawn #2 (1.5f, 0, -2) // a\n1 2 3",
    r#"{"points": [{"id": 7, "x": 1, "y": "0", "z": 2}, {"at": [1, 2, 3]}]}"#,
];

static SECTORED: LazyLock<Vec<u8>> = LazyLock::new(|| samples::sectored().unwrap().to_bytes());

fn world(choice: u8) -> Result<Live> {
    let builder = small_builder().cell(0.5);
    let tiling = match choice % 5 {
        0 => return builder.build().map(Live::Plain),
        1 => return small_builder().cells(CellGrid::new([6, 1, 6])?).build().map(Live::Plain),
        2 => return builder.build_from_bytes(&SECTORED, Effort::new()).map(Live::Plain),
        3 => Tiling::squares(1.0),
        _ => Tiling::hexes(HexOffset::OddRows, 1.5),
    };
    let stamp = Stamp::canvas().with(Style::fill(Piece::new("grass")));
    let map = Map::builder(5, 5).tiling(tiling).layer("main", stamp).build()?;
    MapWorld::with(map, builder, Footing::default(), Effort::new()).map(Live::Authored)
}

fn serve(input: &[u8]) {
    let Some((&choice, text)) = input.split_first() else { return };
    let _ = points::parse(text, |_| ());
    // No request may name a file, even in escapes.
    if text.windows(4).any(|word| word == b"file" || word == br"\u00") {
        return;
    }
    let reading = args::Reading::default();
    let (world, mut loader) = (world(choice).unwrap(), Loader::new(&reading));
    let server = query::Server::new(world, Inputs::default(), &mut loader, &reading);
    let mut answers = Vec::new();
    server.unwrap().serve(text, &mut answers).unwrap();
    for line in answers.split_inclusive(|&byte| byte == b'\n') {
        assert!(serde_json::from_slice::<serde_json::Value>(line).unwrap().is_object());
    }
}

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let setting = REQUESTS.lines().take(3).collect::<Vec<_>>().join("\n");
    let singles = REQUESTS.lines().map(move |line| format!("{setting}\n{line}"));
    let texts = singles.chain([REQUESTS.into()]).chain(POINTS.map(String::from));
    texts.flat_map(|text| (0..5).map(move |world| [&[world], text.as_bytes()].concat()))
}

libfuzzer_sys::fuzz_target!(init: sow(seeds()), |input: &[u8]| serve(input));
