use serde_json::json;
use tiny_skia::Pixmap;

use crate::common::*;

/// How many pixels of a picture have a colour that `is` accepts.
fn count(folder: &Folder, name: &str, is: impl Fn([i32; 3]) -> bool) -> usize {
    let picture = Pixmap::decode_png(&folder.read(name)).unwrap();
    picture
        .pixels()
        .iter()
        .filter(|it| is([it.red(), it.green(), it.blue()].map(i32::from)))
        .count()
}

fn is_green([r, g, b]: [i32; 3]) -> bool {
    g > r + 40 && g > b + 20
}

fn is_yellow([r, g, b]: [i32; 3]) -> bool {
    r > b + 60 && g > b + 40
}

fn is_red([r, g, _]: [i32; 3]) -> bool {
    r > g + 150
}

#[test]
fn each_storey_shows_its_own_island() {
    let folder = Folder::new();
    let all = folder.json("render level.obj -o all.png --size 200");
    assert_eq!(all["storeys"], json!([{ "from": null, "to": 2.5 }, { "from": 2.5, "to": null }]));
    let [ground, loft] = [1, 2].map(|storey| {
        folder.json(&format!("render level.obj -o one.png --size 400 --storey {storey}"));
        [count(&folder, "one.png", is_green), count(&folder, "one.png", is_yellow)]
    });
    // The islands' areas are 175 and 24, and the legend has a little of each colour.
    assert!(ground[1] < 1000 && loft[0] < 1000, "{ground:?} and {loft:?}");
    assert!((6.0..8.5).contains(&(ground[0] as f32 / loft[1] as f32)), "{ground:?} and {loft:?}");
}

#[test]
fn a_path_is_drawn_if_there_is_one() {
    let folder = Folder::new();
    for (to, view, has_path) in
        [("5,0,2", "plan", true), ("5,0,2", "3d", true), ("7,3,2", "plan", false)]
    {
        folder.json(&format!(
            "path level.obj --from -5,0,2 --to {to} --png a.png --size 400 --view {view}"
        ));
        assert_eq!(count(&folder, "a.png", is_red) > 300, has_path, "{to} in {view}");
    }
}

#[test]
fn voxels_are_drawn_in_their_own_colours() {
    let folder = Folder::new();
    let Some(()) = folder.fetch("schem/green-cottage.schem") else { return };
    folder.json("render green-cottage.schem -o a.png --view 3d --size 300");
    assert!(count(&folder, "a.png", |[r, g, b]| g > r + 10 && g > b + 30) > 5000);
}

#[test]
fn a_vast_apron_is_left_out_of_the_frame() {
    let folder = Folder::new();
    let mut level = vec![("apron", [[-200., 200.], [-1., 0.], [-200., 200.]])];
    let place = |n: u8| [2.0 * f32::from(n), 2.0 * f32::from(n) + 0.5];
    level.extend((0..100).map(|n| ("post", [place(n % 10), [0., 3.], place(n / 10)])));
    folder.write("posts.obj", boxes(&level));
    let walls = ["", "--area -200,-200,200,200"].map(|area| {
        folder.json(&format!("render posts.obj -o a.png --size 400 {area}"));
        count(&folder, "a.png", |colour| colour == [0x30, 0x34, 0x3c])
    });
    assert!(walls[0] > 5 * walls[1], "{walls:?}");
}

#[test]
fn costs_ranges_and_fields_are_drawn() {
    let folder = Folder::new();
    folder.write("a.map", crate::cells::MAP);
    let requests = r#"{"op": "cost", "min": [3, 0], "max": [4, 1], "cost": 4}
        {"op": "save", "file": "dear.ufw"}"#;
    assert_eq!(folder.run_with("query a.map", requests).status, 0);
    let draw = |line: &str, is: fn([i32; 3]) -> bool| {
        let report = folder.json(&format!("render {line} -o a.png --size 300"));
        (report["reached"].clone(), count(&folder, "a.png", is))
    };
    let is_brown = |[r, g, b]: [i32; 3]| r > g + 10 && g > b + 20 && r < 170;
    assert!(draw("a.map", is_brown).1 == 0 && draw("dear.ufw", is_brown).1 > 3000);

    let is_violet = |[r, g, b]: [i32; 3]| b > r + 40 && r > g + 10;
    let (reached, far) = draw("a.map --range 0,0,0 --max-cost 2 --moves four", is_violet);
    assert_eq!(reached, json!({ "cells": 5, "cost": 2.0 }));
    // Two cells are at the highest cost, and each is about 64 pixels wide.
    assert!((6000..10_000).contains(&far), "{far}");
    let (reached, _) = draw("dear.ufw --field 0,0,0 --field 0,0,3 --moves four", is_violet);
    assert_eq!(reached, json!({ "cells": 17, "cost": 10.0 }));

    assert!(
        folder
            .run("render level.obj -o a.png --cell 1 --range 5,1,8")
            .err
            .contains("try [5, 0, 8]")
    );
    assert_eq!(folder.run("render a.map -o a.png --max-cost 3").status, 2);
}

#[test]
fn a_flat_map_has_a_plan_of_its_floor_and_a_view_in_its_own_colours() {
    let folder = Folder::new();
    folder.write("rug.kdl", "map 6 6 { fill rug }");
    folder.write(
        "rug.json",
        r##"{"words": {"rug": {"height": 0, "solid": false, "colour": "#f00"}}}"##,
    );
    let [plan, solid] = ["plan", "3d"].map(|view| {
        folder
            .json(&format!("render rug.kdl --surface rug.json -o a.png --size 200 --view {view}"));
        [is_green, is_red].map(|colour| count(&folder, "a.png", colour) > 5000)
    });
    assert_eq!((plan, solid), ([true, false], [false, true]));
}
