use serde_json::{Value, json};

use crate::common::*;

fn track(id: &str, min: [i32; 3], max: [i32; 3]) -> Value {
    json!({ "op": "track", "id": id, "min": min, "max": max })
}

#[test]
fn tracked_boxes_are_found_by_name_and_bad_requests_change_nothing() {
    let near = |radius: i32| json!({ "op": "near", "at": [0, 0, 0], "radius": radius });
    let untrack = |id: &str| json!({ "op": "untrack", "id": id });
    let steps = [
        (near(5), Ok(json!({ "ids": [] }))),
        (track("wall", [4, 0, -1], [60, 1, 1]), Ok(json!({}))),
        (track("ant", [3, 0, 4], [3, 0, 4]), Ok(json!({}))),
        (track("bat", [0, 6, 0], [0, 6, 0]), Ok(json!({}))),
        (track("ant", [9, 9, 9], [8, 9, 9]), Err("exceeds")),
        (track("cat", [1, 0, 0], [0, 0, 0]), Err("exceeds")),
        (untrack("cat"), Err("no tracked box has the id \"cat\"")),
        (near(-1), Err("the radius is -1")),
        (near(5), Ok(json!({ "ids": ["ant", "wall"] }))),
        (track("ant", [100, 0, 0], [100, 0, 0]), Ok(json!({}))),
        (untrack("wall"), Ok(json!({}))),
        (untrack("wall"), Err("no tracked box")),
        (track("cat", [0, 0, 0], [1, 1, 1]), Ok(json!({}))),
        (near(6), Ok(json!({ "ids": ["bat", "cat"] }))),
    ];
    let input: String = steps.iter().map(|(request, _)| format!("{request}\n")).collect();
    let outcome = Folder::new().run_with("query", input);
    assert_eq!((outcome.status, outcome.answers().len()), (1, steps.len()));
    for (answer, (request, expected)) in outcome.answers().iter().zip(steps) {
        match expected {
            Ok(expected) => assert_eq!(*answer, expected, "{request}"),
            Err(words) => assert!(answer["error"].as_str().unwrap().contains(words), "{answer}"),
        }
    }
}
