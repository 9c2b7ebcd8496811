//! Maps and masks as worlds, and the `cells` request on every kind of world.

use serde_json::{Value, json};
use tiny_skia::{ColorU8, Pixmap};

use crate::common::*;

/// A wall at x = 2 with a gap in the last row.
pub const MAP: &str = "type octile\nheight 4\nwidth 5\nmap\n..@..\n..@..\n..T..\n.....\n";

fn cells(from: [i32; 3], to: [i32; 3], moves: &str) -> Value {
    json!({ "op": "cells", "from": from, "to": to, "moves": moves })
}

fn fill(min: [i32; 3], max: [i32; 3], block: Option<&str>) -> Value {
    json!({ "op": "fill", "min": min, "max": max, "block": block })
}

fn ask(folder: &Folder, line: &str, requests: &[Value]) -> Vec<Value> {
    let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
    let outcome = folder.run_with(line, input);
    assert_eq!((outcome.answers().len(), &*outcome.err), (requests.len(), ""));
    outcome.answers()
}

#[test]
fn a_map_is_known_by_its_content_and_follows_fills_and_costs() {
    let folder = Folder::new();
    folder.write("level", MAP.replace('\n', "\r\n"));
    let across = |moves| cells([0, 0, 0], [4, 0, 0], moves);
    let answers = ask(
        &folder,
        "query level",
        &[
            across("four"),
            across("eight"),
            json!({ "op": "path", "from": [0.5, 0, 0.5], "to": [4.5, 0, 0.5], "exact": true }),
            fill([2, 0, 3], [2, 0, 3], Some("rock")),
            across("eight"),
            json!({ "op": "reachable", "from": [0.5, 0, 0.5], "to": [4.5, 0, 0.5] }),
            fill([2, 0, 0], [2, 0, 0], None),
            json!({ "op": "cost", "min": [2, 0], "max": [2, 9], "cost": 3 }),
            across("four"),
            json!({ "op": "save", "file": "level.ufw" }),
            cells([2, 0, 1], [0, 0, 0], "four"),
            cells([0, 0, 0], [5, 0, 0], "four"),
            cells([0, 0, 0], [1, 1, 0], "four"),
            across("hex"),
            fill([0, 1, 0], [0, 1, 0], None),
        ],
    );
    assert_near(&answers[0]["cost"], 10.0, 0.0);
    assert_near(&answers[1]["cost"], 6.0 + 2.0 * 2f64.sqrt(), 1e-5);
    assert_near(&answers[2]["length"], 1.0 + 2.0 * 1.5f64.hypot(2.5), 0.02);
    assert_eq!(
        [&answers[4], &answers[5]["status"]],
        [&json!({ "status": "unreachable" }), &json!("unreachable")]
    );
    let straight: Vec<_> = (0..5).map(|x| [x, 0, 0]).collect();
    assert_eq!(answers[8], json!({ "status": "complete", "cells": straight, "cost": 6.0 }));
    assert_eq!([10, 11, 12].map(|n| &answers[n]["status"]), ["bad_start", "bad_goal", "bad_goal"]);
    assert!(answers[13]["error"].as_str().unwrap().contains("but the moves are hex"));
    assert!(answers[14]["error"].as_str().unwrap().contains("misses the grid"));
    assert_eq!(ask(&folder, "query level.ufw", &[across("four")])[0], answers[8]);
}

#[test]
fn a_box_on_a_map_is_a_door() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    let door = json!({ "op": "add_box", "id": "door", "min": [2, 0, 3], "max": [3, 3, 4] });
    let post = json!({ "op": "add_box", "id": "post", "min": [0, 0, 3], "max": [1, 3, 4] });
    let across = cells([0, 0, 0], [4, 0, 0], "four");
    let remove = json!({ "op": "remove", "id": "door" });
    let answers = ask(&folder, "query a.map", &[door, post, across.clone(), remove, across]);
    assert_eq!((&answers[2]["status"], &answers[4]["cost"]), (&json!("unreachable"), &json!(10.0)));
}

#[test]
fn info_bake_and_mesh_take_a_map_and_name_a_ragged_line() {
    let folder = Folder::new();
    folder.write("a.map", MAP);
    let baked = folder.json("bake a.map -o a.ufw");
    assert_eq!(
        (baked["islands"].as_array().unwrap().len(), &baked["body"]["radius"]),
        (1, &json!(0.0))
    );
    for info in [baked, folder.json("info a.map"), folder.json("info a.ufw")] {
        assert_eq!(info["cells"], json!({ "size": [5, 1, 4], "open": 17, "cell_size": 1.0 }));
        assert_eq!(info["bounds"], json!({ "min": [0.0, 0.0, 0.0], "max": [5.0, 0.0, 4.0] }));
    }
    folder.json("mesh a.map -o a.obj");
    assert_eq!(folder.json("info a.obj")["bounds"]["max"], json!([5.0, 2.0, 4.0]));
    assert!(folder.run("bake a.map a.map -o b.ufw").err.contains("one grid of cells"));

    folder.write("b.map", MAP.replace("..T..", "..T."));
    let outcome = folder.run("query b.map");
    assert!(outcome.status == 1 && outcome.err.contains("b.map: line 7: the map is ragged"));
}

#[test]
fn a_png_is_a_mask_with_a_threshold_and_flips() {
    let folder = Folder::new();
    let mut image = Pixmap::new(4, 2).unwrap();
    for (pixel, grey) in image.pixels_mut().iter_mut().zip([255, 255, 255, 127, 128, 255, 255, 255])
    {
        *pixel = ColorU8::from_rgba(grey, grey, grey, 255).premultiply();
    }
    folder.write("mask.png", image.encode_png().unwrap());
    let corners = [[0, 0, 0], [3, 0, 0], [0, 0, 1], [3, 0, 1]].map(|at| cells(at, at, "four"));
    for (options, blocked) in [
        ("", &[1][..]),
        ("--threshold 129", &[1, 2]),
        ("--threshold 0", &[]),
        ("--flip-x", &[0]),
        ("--flip-z", &[3]),
    ] {
        let answers = ask(&folder, &format!("query mask.png {options}"), &corners);
        let found: Vec<_> = (0..4).filter(|&n| answers[n]["status"] == "bad_start").collect();
        assert_eq!(found, blocked, "{options}");
    }
    assert_eq!(folder.run("info mask.png --threshold 256").status, 2);
}

#[test]
fn a_flight_stays_inside_a_voxel_map_s_box() {
    let folder = Folder::new();
    folder.write("a.3dmap", "voxel 3 2 1\n1 0 0\n");
    let over = cells([0, 0, 0], [2, 0, 0], "fly");
    let requests = [
        over.clone(),
        cells([0, 0, 0], [0, 2, 0], "fly"),
        fill([1, 1, 0], [1, 1, 0], Some("lid")),
        over,
    ];
    let answers = ask(&folder, "query a.3dmap", &requests);
    assert_eq!(answers[0]["cells"], json!([[0, 0, 0], [0, 1, 0], [1, 1, 0], [2, 1, 0], [2, 0, 0]]));
    assert_eq!([1, 3].map(|n| &answers[n]["status"]), ["bad_goal", "unreachable"]);
}

#[test]
fn in_the_empty_world_cells_are_voxels_and_on_a_mesh_they_are_bake_columns() {
    let folder = Folder::new();
    let along = cells([0, 0, 0], [4, 0, 0], "eight");
    let mut short = along.clone();
    short["body"] = json!({ "step": 0.5 });
    let answers = ask(
        &folder,
        "query",
        &[
            json!({ "op": "add_box", "id": "floor", "min": [0, -1, 0], "max": [5, 0, 1] }),
            along.clone(),
            fill([2, 0, 0], [2, 0, 0], Some("stone")),
            json!({ "op": "cost", "min": [3, 0], "max": [3, 0], "cost": 2.5 }),
            along,
            short,
        ],
    );
    assert_eq!(answers[1]["cost"], 4.0);
    assert_eq!((&answers[4]["cells"][2], &answers[4]["cost"]), (&json!([2, 1, 0]), &json!(5.5)));
    assert_eq!(answers[5]["status"], "unreachable");

    let requests = [cells([-2, 0, 4], [2, 0, 4], "four"), cells([2, 0, 4], [10, 6, 4], "four")];
    let answers = ask(&folder, "query level.obj --cell 0.5", &requests);
    assert_eq!((&answers[0]["cost"], &answers[1]["status"]), (&json!(24.0), &json!("unreachable")));
}

#[test]
fn published_maps_give_their_published_lengths() {
    let folder = Folder::new();
    for (name, scenarios, moves) in
        [("2d/den520d.map", "scen", "eight"), ("3d/Simple.3dmap", "3dscen", "fly")]
    {
        let Some(map) = data(&format!("movingai/{name}")) else { return };
        std::fs::copy(&map, folder.path("map")).unwrap();
        let all =
            underfoot_formats::movingai::read_scenarios(format!("{}.{scenarios}", map.display()));
        let sample: Vec<_> = all.unwrap().into_iter().step_by(40).collect();
        let requests: Vec<_> =
            sample.iter().map(|it| cells(it.from.into(), it.to.into(), moves)).collect();
        let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
        let answers = folder.run_with("query map", input).answers();
        assert!(answers.len() == sample.len() && sample.len() > 20);
        for (answer, query) in answers.iter().zip(sample) {
            assert_near(&answer["cost"], query.length.unwrap(), 0.006);
        }
        std::fs::remove_file(folder.path("map")).unwrap();
    }
}
