use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::common::*;

fn lines(requests: &[Value]) -> String {
    requests.iter().map(|request| format!("{request}\n")).collect()
}

#[track_caller]
fn answers(folder: &Folder, line: &str, requests: &[Value]) -> Vec<Value> {
    let outcome = folder.run_with(line, lines(requests));
    assert_eq!(outcome.status, 0, "{}{}", outcome.out, outcome.err);
    outcome.answers()
}

fn trip(op: &str) -> Value {
    json!({ "op": op, "from": [-5, 0, 2], "to": [5, 0, 2] })
}

#[test]
fn each_question_has_its_answer() {
    let hit = json!({ "point": [0.0, 1.0, 2.0], "normal": [-1.0, 0.0, 0.0], "distance": 5.0, "id": "wall" });
    let (requests, expected): (Vec<_>, Vec<_>) = [
        (json!({ "op": "walkable", "at": [-5, 0, 2] }), json!({ "walkable": true })),
        (
            json!({ "op": "walkable", "at": [7, 0, 2], "body": { "height": 3, "drop": 0 } }),
            json!({ "walkable": false, "reason": "headroom 2.5, needs 3", "rule": "low_ceiling" }),
        ),
        (json!({ "op": "height", "at": [7, 2, 2] }), json!({ "nearest": 3.0, "below": 0.0 })),
        (json!({ "op": "height", "at": [70, 2, 2] }), json!({ "nearest": null, "below": null })),
        (json!({ "op": "nearest", "at": [-5, 1, 2], "within": 2 }), json!({ "point": [-5.0, 0.0, 2.0] })),
        (json!({ "op": "nearest", "at": [-5, 3, 2], "within": 2 }), json!({ "point": null })),
        (
            json!({ "op": "path", "from": [-5, 0, 2], "to": [7, 0, 2], "body": { "height": 3 } }),
            json!({ "status": "bad_goal", "reason": "headroom 2.5, needs 3", "rule": "low_ceiling" }),
        ),
        (trip("straight"), json!({ "clear": false })),
        (json!({ "op": "straight", "from": [-5, 0, 7.5], "to": [5, 0, 7.5] }), json!({ "clear": true })),
        (json!({ "op": "sight", "from": [-5, 1, 2], "to": [5, 1, 2] }), json!({ "visible": false })),
        (json!({ "op": "ray", "from": [-5, 1, 2], "dir": [9, 0, 0] }), json!({ "hit": hit })),
        (json!({ "op": "ray", "from": [-5, 1, 2], "dir": [9, 0, 0], "max": 4 }), json!({ "hit": null })),
        (trip("reachable"), json!({ "reachable": true })),
        (
            json!({ "op": "reachable", "from": [-5, 0, 2], "to": [7, 3, 2] }),
            json!({ "reachable": false, "status": "unreachable" }),
        ),
        (
            json!({ "op": "path", "from": [-5, 0, 2], "to": [-2, 0, 6], "exact": true }),
            json!({ "status": "complete", "points": [[-5.0, 0.0, 2.0], [-2.0, 0.0, 6.0]], "length": 5.0, "cost": 5.0 }),
        ),
    ]
    .into_iter()
    .unzip();
    let answers = answers(&Folder::new(), "query level.obj", &requests);
    assert_eq!(answers, expected);
}

#[test]
fn a_path_that_drops_labels_its_segments() {
    let folder = Folder::new();
    let down = |drop| json!({ "op": "path", "from": [7, 3, 2], "to": [2, 0, 2], "body": { "drop": drop } });
    let answers = answers(&folder, "query level.obj", &[down(3.0), down(2.5)]);
    let segments =
        json!([{ "kind": "walk" }, { "kind": "drop", "height": 3.0 }, { "kind": "walk" }]);
    assert_eq!(
        (&answers[0]["segments"], &answers[1]["status"]),
        (&segments, &json!("unreachable"))
    );
    let report =
        folder.json("path level.obj --from 7,3,2 --to 2,0,2 --drop 3 --png way.png --size 200");
    assert_eq!((&report["segments"], &report["points"]), (&segments, &answers[0]["points"]));
}

#[test]
fn edits_are_seen_at_once_and_their_ids_survive_saving() {
    let folder = Folder::new();
    let door = json!({ "op": "add_box", "id": "door", "min": [0, 0, 7], "max": [0.5, 3, 8] });
    let mut requests = vec![door];
    // Enough refusals for the body to be prepared along the way.
    requests.extend(vec![trip("path"); 6]);
    requests.extend([
        json!({ "op": "save", "file": "shut.ufw" }),
        json!({ "op": "remove", "id": "door" }),
    ]);
    requests.push(trip("path"));
    let first = answers(&folder, "query level.obj", &requests);
    assert_eq!(first[1..7], vec![json!({ "status": "unreachable" }); 6]);

    let second =
        answers(&folder, "query shut.ufw", &[trip("path"), requests[8].clone(), trip("path")]);
    assert_eq!(
        (&second[0]["status"], &second[2]["status"]),
        (&json!("unreachable"), &json!("complete"))
    );
    assert_eq!(second[2], first[9]);
}

#[test]
fn an_empty_world_takes_voxels_and_costs_in_cells_of_its_block_size() {
    let walk = |to: [f32; 3]| json!({ "op": "path", "from": [1, 0, 1], "to": to });
    let answers = answers(
        &Folder::new(),
        "query --block 2",
        &[
            json!({ "op": "fill", "min": [0, -1, 0], "max": [5, -1, 0], "block": "stone" }),
            json!({ "op": "fill", "min": [5, 0, 0], "max": [5, 0, 0], "block": "dirt" }),
            json!({ "op": "cost", "min": [1, 0], "max": [2, 0], "cost": 3 }),
            walk([9.0, 0.0, 1.0]),
            walk([11.0, 2.0, 1.0]),
            json!({ "op": "ray", "from": [11, 9, 1], "dir": [0, -1, 0] }),
            json!({ "op": "fill", "min": [3, -1, 0], "max": [3, -1, 0], "block": null }),
            walk([9.0, 0.0, 1.0]),
        ],
    );
    assert_near(&answers[3]["cost"], 4.0 + 3.0 * 4.0, 0.01);
    assert_eq!(answers[4]["status"], "complete", "the default step is a block");
    assert_eq!(answers[5]["hit"]["cell"], json!([5, 0, 0]));
    assert_eq!(answers[7]["status"], "unreachable");
}

#[test]
fn the_first_box_that_a_coarse_bake_widens_earns_a_warning() {
    let folder = Folder::new();
    answers(&folder, "query --cell 1", &[json!({ "op": "save", "file": "coarse.ufw" })]);
    let add =
        |id: &str, x: f32| json!({ "op": "add_box", "id": id, "min": [x, 0, 0], "max": [5, 1, 1] });
    let requests = lines(&[add("whole", 4.0), add("thin", 4.8), add("thinner", 4.9)]);
    let warnings = folder.run_with("query coarse.ufw", &requests).err;
    assert!(warnings.contains("\"thin\"") && warnings.lines().count() == 1, "{warnings}");
    for line in ["query", "query --cell 1"] {
        assert_eq!(folder.run_with(line, &requests).err, "");
    }
}

#[test]
fn a_bad_request_names_its_line_and_changes_nothing() {
    let long = " ".repeat(3 << 20) + "{}";
    let bad = [
        ("{", "bad JSON"),
        ("[1]", "an object"),
        (&long, "bytes long"),
        (r#"{"op": "fly"}"#, "no such op"),
        (r#"{"op": "near", "at": [0, 0, 0], "radius": -1}"#, "must be 0 or more"),
        (r#"{"op": "height"}"#, "`at` is missing"),
        (r#"{"op": "height", "at": [0, 1e39, 0]}"#, "`at` is"),
        (r#"{"op": "walkable", "at": [0, 0, 0], "body": {"raduis": 1}}"#, "`raduis`"),
        (r#"{"op": "walkable", "at": [0, 0, 0], "body": {"radius": -1}}"#, "radius"),
        (r#"{"op": "walkable", "at": [0, 0, 0], "body": {"jump": -1}}"#, "jump is -1"),
        (r#"{"op": "ray", "from": [0, 0, 0], "dir": [0, 0, 0]}"#, "direction"),
        (r#"{"op": "fill", "min": [0, 0, 0], "max": [1, 1, 1]}"#, "`block` is missing"),
        (r#"{"op": "fill", "min": [0.5, 0, 0], "max": [1, 1, 1], "block": "a"}"#, "whole number"),
        (r#"{"op": "fill", "min": [2, 0, 0], "max": [1, 1, 1], "block": "a"}"#, "exceeds"),
        (r#"{"op": "add_box", "id": "wall", "min": [0, 0, 0], "max": [1, 1, 1]}"#, "in use"),
        (r#"{"op": "add_box", "id": "new", "min": [2, 0, 0], "max": [1, 1, 1]}"#, "exceeds"),
        (r#"{"op": "remove", "id": "new"}"#, "nothing has the id"),
        (r#"{"op": "cost", "min": [1, 0], "max": [0, 0], "cost": 2}"#, "exceeds"),
        (r#"{"op": "save", "file": "lost/a.ufw"}"#, "lost"),
        (r#"{"op": "save", "file": "level.obj"}"#, "must end in .ufw"),
        (r#"{"op": "fill", "min": [5e6, 0, 0], "max": [5e6, 0, 0], "block": "a"}"#, "4194304"),
    ];
    let save = |file: &str| json!({ "op": "save", "file": file });
    let input = bad.map(|(line, _)| line).join("\r\n");
    let folder = Folder::new();
    let outcome = folder
        .run_with("query level.obj", format!("\u{feff}{}\n\n{input}\n{}", save("a"), save("b")));
    let answers = outcome.answers();
    assert_eq!((outcome.status, answers.len()), (1, bad.len() + 2));
    for (line, (answer, (_, words))) in (3..).zip(answers[1..].iter().zip(bad)) {
        let error = answer["error"].as_str().unwrap_or_default();
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(words),
            "{words}: {answer}"
        );
    }
    assert_eq!(folder.read("a"), folder.read("b"));
}

#[test]
fn each_answer_comes_before_the_next_request_is_whole() {
    let folder = Folder::new();
    let mut child = folder.command("query level.obj").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut input = child.stdin.take().unwrap();
    for (sent, below) in [
        ("{\"op\": \"height\", \"at\": [7, 9, 2]}\n{\"op\": ", "3.0"),
        ("\"height\", \"at\": [7, 1, 2]}\n", "0.0"),
        ("{\"op\": \"height\", \"at\": [7, 9, 2]}\r\n", "3.0"),
        ("{\"op\": \"height\", \"at\": [7, 1, 2]}\r", "0.0"),
    ] {
        input.write_all(sent.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(&format!("\"below\":{below}")));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn any_line_ending_parts_requests_and_counts_once() {
    let (folder, good) = (Folder::new(), r#"{"op": "near", "at": [0, 0, 0], "radius": 1}"#);
    for ending in ["\n", "\r\n", "\r"] {
        let answers = folder.run_with("query", [good, "", "bad", good].join(ending)).answers();
        assert!(answers[1]["error"].as_str().unwrap().starts_with("line 3: "), "{ending:?}");
        assert_eq!([&answers[..1], &answers[2..]], [&[json!({ "ids": [] })]; 2], "{ending:?}");
    }
}

#[test]
fn stats_count_each_op() {
    let requests = lines(&[trip("path"), trip("sight"), trip("path")]);
    let outcome = Folder::new().run_with("query level.obj --stats", requests);
    let stats: Value = serde_json::from_str(&outcome.err).unwrap();
    assert_eq!([&stats["ops"]["path"]["count"], &stats["ops"]["sight"]["count"]], [2, 1]);
    assert!(stats["load_seconds"].is_f64() && stats["ops"]["path"]["seconds"].is_f64());
}
