//! Map documents and Tiled maps.

use std::io::{BufRead, BufReader};
use std::process::Child;

use serde_json::{Value, json};

use crate::common::*;

const VILLAGE: &str = "village.kdl --surface village.surface.json";
const BATTLEFIELD: &str = "battlefield.xml --surface battlefield.surface.json";
/// A floor of 5 x 3, with a wall across all but the last row and mud in the gap.
const TILED: &str = r#"<map orientation="orthogonal" width="5" height="3">
  <tileset firstgid="1" source="tiles.tsx"/>
  <layer name="Floor"><data encoding="csv">1,1,1,1,1, 1,1,1,1,1, 1,1,3,1,1</data></layer>
  <layer name="Walls"><data encoding="csv">0,0,2,0,0, 0,0,2,0,0, 0,0,0,0,0</data></layer></map>"#;
const TILES: &str = r#"<tileset>
  <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
  <tile id="2"><properties><property name="cost" type="int" value="3"/></properties></tile></tileset>"#;

fn samples() -> Folder {
    let folder = Folder::new();
    folder.fetch_samples();
    folder.write("level", TILED);
    folder.write("tiles.tsx", TILES);
    folder
}

fn ask(folder: &Folder, world: &str, requests: &[Value]) -> Vec<Value> {
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    folder.run_with(&format!("query {world}"), lines).answers()
}

#[test]
fn dump_prints_the_expected_file() {
    let folder = Folder::new();
    for name in ["kdl", "xml", "surface.json", "expected.txt"] {
        let Some(()) = folder.fetch(&format!("mibo/upstream/blocks-3d.{name}")) else { return };
    }
    for syntax in ["kdl", "xml"] {
        let outcome =
            folder.run(&format!("map blocks-3d.{syntax} --surface blocks-3d.surface.json --dump"));
        assert_eq!(
            (outcome.status, outcome.out.as_bytes()),
            (0, &folder.read("blocks-3d.expected.txt")[..])
        );
    }
}

#[test]
fn faults_and_warnings_have_their_places_in_every_command() {
    let folder = samples();
    let surface = "--surface village.surface.json";
    assert_eq!([VILLAGE, BATTLEFIELD].map(|it| folder.run(&format!("map {it}")).err), ["", ""]);
    folder.write("bad", "// no extension\nmap 4 4 { fill grss }");
    folder.write("odd.kdl", "map 4 4 { fill grass; plot 3 }");
    for command in ["map", "info", "query"] {
        let outcome = folder.run(&format!("{command} bad {surface}"));
        assert!(
            outcome.status == 1 && outcome.err.starts_with("error: bad:2:11: "),
            "{}",
            outcome.err
        );
        let outcome = folder.run(&format!("{command} odd.kdl {surface}"));
        assert!(
            outcome.status == 0 && outcome.err.starts_with("warning: odd.kdl:1:23: "),
            "{}",
            outcome.err
        );
        let outcome = folder.run(&format!("{command} odd.kdl"));
        assert!(outcome.status == 1 && outcome.err.contains("--surface"), "{}", outcome.err);
    }
    let fault = &folder.run(&format!("map bad {surface} --json")).answers()[0];
    assert_eq!(
        json!([fault["code"], fault["line"], fault["column"]]),
        json!(["unknown-word", 2, 11])
    );
    let built = folder.json(&format!("map odd.kdl {surface} --hex flat"));
    assert_eq!(
        json!([built["grid"], built["warnings"][0]["code"]]),
        json!(["odd-columns", "ignored"])
    );
    assert_eq!(built["layers"][0]["landmarks"], json!({ "plot": [[0, 0, 4, 4]] }));
}

#[test]
fn a_map_is_the_same_level_as_a_document_saved_and_as_a_mesh() {
    let folder = samples();
    let trip = "--from 4,1,18.5 --to 29,1,12";
    let direct = folder.json(&format!("path {VILLAGE} {trip}"));
    assert_eq!(direct["status"], "complete");
    for command in [
        format!("bake {VILLAGE} -o a.ufw"),
        format!("convert {VILLAGE} b.ufw"),
        format!("map {VILLAGE} -o c.ufw -o c.obj"),
    ] {
        folder.json(&command);
    }
    for saved in ["a.ufw", "b.ufw", "c.ufw"] {
        assert_eq!(folder.json(&format!("path {saved} {trip}")), direct);
    }
    folder.write("points.txt", "4 1 18.5\n29 1 12\n");
    assert_eq!(folder.json(&format!("check {VILLAGE} points.txt"))["ok"], true);

    let info = folder.json(&format!("info {VILLAGE} --block 2"));
    assert_eq!(
        json!([info["bounds"]["max"], info["map"]["size"]]),
        json!([[64.0, 9.4, 48.0], [32, 24]])
    );
    let written = folder.json(&format!("mesh {VILLAGE} -o a.glb"));
    for mesh in ["a.glb", "c.obj"] {
        let read = folder.json(&format!("info {mesh}"));
        assert_eq!(
            [&read["triangles"], &read["bounds"]],
            [&written["triangles"], &written["bounds"]]
        );
    }
    assert!(
        String::from_utf8(folder.read("c.obj"))
            .unwrap()
            .contains("o buildings/22,10\nv 22 1 10 0.635 0.439 0.247\n")
    );
}

#[test]
fn a_ray_names_the_bridge_and_removing_it_parts_the_banks() {
    let down = json!({ "op": "ray", "from": [23.5, 9, 11.5], "dir": [0, -1, 0] });
    let cross = json!({ "op": "cells", "from": [20, 1, 10], "to": [26, 1, 10], "moves": "four" });
    let remove = json!({ "op": "remove", "id": "buildings/22,10" });
    let reach = json!({ "op": "reachable", "from": [20, 1, 10], "to": [26, 1, 10] });
    let requests = [&down, &cross, &remove, &down, &cross, &reach, &remove].map(Value::clone);
    let answers = ask(&samples(), VILLAGE, &requests);
    assert_eq!(answers[0]["hit"]["id"], "buildings/22,10");
    let bridge = json!({ "layer": "buildings", "word": "bridge", "model": "bridge", "rect": [22, 10, 3, 2] });
    assert_eq!(answers[0]["hit"]["instance"], bridge);
    assert_eq!(json!([answers[1]["cost"], answers[2]]), json!([6.0, {}]));
    assert_eq!(
        json!([answers[3]["hit"]["id"], answers[3]["hit"]["distance"]]),
        json!(["ground/23,11", 8.75])
    );
    assert_eq!([&answers[4]["status"], &answers[5]["status"]], ["unreachable"; 2]);
    assert!(answers[6]["error"].as_str().unwrap().contains("no instance"));
}

#[test]
fn hexes_are_columns_and_rows() {
    let cross = json!({ "op": "cells", "from": [7, 0, 8], "to": [10, 0, 8], "moves": "hex" });
    let (mut short_legs, mut square) = (cross.clone(), cross.clone());
    (short_legs["body"], square["moves"]) = (json!({ "step": 0.3 }), json!("four"));
    let remove = json!({ "op": "remove", "id": "features/8,8" });
    let requests = [&cross, &short_legs, &remove, &cross, &short_legs, &square].map(Value::clone);
    let answers = ask(&samples(), BATTLEFIELD, &requests);
    assert_eq!(answers[0]["cells"], json!([[7, 0, 8], [8, 0, 8], [9, 0, 8], [10, 0, 8]]));
    assert_eq!(answers[1], answers[0]);
    assert!(answers[3]["cells"].as_array().unwrap().contains(&json!([8, 0, 3])), "by the ford");
    assert_eq!(answers[4]["status"], "unreachable");
    assert!(answers[5]["error"].is_string());
}

/// A lane one hex wide, from hex 0 to hex 4, in which hex 1 costs 2. Hex n's middle is n√3 along it.
fn ask_lane(is_flat: bool, edits: &[Value]) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("a.json", r#"{"words": {"a": {}, "mud": {"cost": 2}}}"#);
    folder.write("pointy.kdl", "map 5 1 { fill a; set 1 0 mud }");
    folder.write("flat.kdl", "map 1 5 { fill a; set 0 1 mud }");
    let cells = json!({ "op": "cells", "from": [0, 0, 0], "to": [4, 0, 0], "moves": "hex" });
    let path = json!({ "op": "path", "from": [0, 1, 0], "to": [48f32.sqrt(), 1, 0] });
    let mut requests: Vec<_> = edits.iter().flat_map(|it| [it, &cells, &path]).cloned().collect();
    for request in requests.iter_mut().filter(|_| is_flat) {
        let fields = request.as_object_mut().unwrap().values_mut();
        fields.filter_map(Value::as_array_mut).for_each(|point| point.reverse());
    }
    let style = if is_flat { "flat" } else { "pointy" };
    let answers = ask(&folder, &format!("{style}.kdl --surface a.json --hex {style}"), &requests);
    let outcomes = answers.chunks(3).map(|it| {
        assert_eq!((&it[0], &it[1]["status"]), (&json!({}), &it[2]["status"]), "{it:?}");
        let [on_cells, walked] = [&it[1], &it[2]].map(|it| it["cost"].as_f64().unwrap_or(0.0));
        assert!((on_cells - walked / 3f64.sqrt()).abs() < 0.3, "{it:?}");
        it[1]["cost"].clone()
    });
    outcomes.collect()
}

#[test]
fn hexes_follow_costs_boxes_and_blocks_as_paths_do() {
    let cost = |first, last, cost| json!({ "op": "cost", "min": [first, 0], "max": [last, 0], "cost": cost });
    let add = |[left, right]: [f32; 2], [bottom, top]: [f32; 2]| json!({ "op": "add_box", "id": "box", "min": [left, bottom, -2], "max": [right, top, 2] });
    let fill = |block| json!({ "op": "fill", "min": [3, 1, -2], "max": [3, 3, 2], "block": block });
    let (remove, shut) = (|id| json!({ "op": "remove", "id": id }), Value::Null);
    let steps = [
        (cost(1, 2, 3), json!(11.0)),
        (cost(i32::MIN, i32::MAX, 1), json!(5.0)),
        (cost(7, 9, 5), json!(5.0)),
        (add([3.0, 4.0], [1.0, 5.0]), shut.clone()),
        (remove("box"), json!(5.0)),
        (add([4.2, 4.4], [0.0, 3.0]), shut.clone()),
        (remove("box"), json!(5.0)),
        (add([3.0, 4.0], [2.0, 2.2]), shut.clone()),
        (remove("box"), json!(5.0)),
        (add([3.0, 4.0], [3.0, 3.2]), json!(5.0)),
        (remove("box"), json!(5.0)),
        (fill(json!("stone")), shut.clone()),
        (fill(Value::Null), json!(5.0)),
    ];
    let (edits, costs): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    assert_eq!(ask_lane(false, &edits), costs);
    assert_eq!(ask_lane(true, &edits), costs);
    let bridged = [cost(3, 3, 2), remove("main/1,0"), add([0.5, 3.0], [0.9, 1.1]), remove("box")];
    assert_eq!(ask_lane(false, &bridged), [json!(6.0), shut.clone(), json!(5.0), shut]);
}

#[test]
fn options_that_do_nothing_to_a_map_are_told_of() {
    let folder = samples();
    for (arguments, words) in [
        (format!("{VILLAGE} --skip ground"), "--skip ground is ignored"),
        (format!("{VILLAGE} --mirror x"), "ignored"),
        ("level --skip roofs".into(), "--skip roofs matches no name"),
        ("level --surface village.surface.json --hex flat".into(), "--hex is ignored"),
    ] {
        for command in ["map", "info"] {
            let warnings = folder.json(&format!("{command} {arguments}"))["warnings"].to_string();
            assert!(warnings.contains(words), "{command} {arguments}: {warnings}");
        }
    }
}

#[test]
fn models_with_no_colour_get_different_ones() {
    let folder = Folder::new();
    // The names of these two pick the same one.
    folder.write("a.json", r#"{"words": {"a": {}, "m": {}}}"#);
    folder.write("a.kdl", "map 2 1 { fill a; set m }");
    folder.json("mesh a.kdl --surface a.json -o a.obj");
    let text = String::from_utf8(folder.read("a.obj")).unwrap();
    let colours = text.lines().filter_map(|line| line.strip_prefix("v ")?.splitn(4, ' ').nth(3));
    assert_eq!(colours.collect::<std::collections::BTreeSet<_>>().len(), 2);
}

#[test]
fn a_tiled_map_has_its_tiles_walls_and_costs() {
    let folder = samples();
    let cross = json!({ "op": "cells", "from": [0, 0, 0], "to": [4, 0, 0], "moves": "four" });
    let look = json!({ "op": "sight", "from": [0.5, 1, 0.5], "to": [4.5, 1, 0.5] });
    let requests = [&cross, &look, &json!({ "op": "remove", "id": "Walls/2,0" }), &cross, &look];
    let answers = ask(&folder, "level", &requests.map(Value::clone));
    assert_eq!(json!([answers[0]["cost"], answers[1]["visible"]]), json!([10.0, false]));
    assert_eq!(json!([answers[3]["cost"], answers[4]["visible"]]), json!([4.0, true]));
    assert_eq!(ask(&folder, "level --skip walls", &[cross])[0]["cost"], 4.0);
    assert_eq!(folder.json("map level")["layers"][0]["words"], json!({ "1": 14, "3": 1 }));
}

/// Ends the process, even if the test fails.
struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Gives the next build's JSON each time that it is called.
fn watch(folder: &Folder, arguments: &str) -> impl FnMut() -> Value + use<> {
    let mut watcher =
        Watcher(folder.command(&format!("map --watch --json {arguments}")).spawn().unwrap());
    let lines = BufReader::new(watcher.0.stdout.take().unwrap()).lines();
    let (sender, builds) = std::sync::mpsc::channel();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    move || {
        let _running = &watcher;
        serde_json::from_str(&builds.recv_timeout(std::time::Duration::from_secs(60)).unwrap())
            .unwrap()
    }
}

#[test]
fn watching_keeps_the_last_good_map() {
    let folder = samples();
    let save = |name: &str, text: &str| {
        folder.write("saving", text);
        std::fs::rename(folder.path("saving"), folder.path(name)).unwrap();
    };
    save("a.kdl", "map 2 2 { fill a }");
    save("a.json", r#"{"words": {"a": {}}}"#);
    let mut next = watch(&folder, "a.kdl --surface a.json -o a.obj");
    assert_eq!(next()["last_good"], 1);
    let good = folder.read("a.obj");

    save("a.kdl", "map 3 2 { fill b }");
    let failed = next();
    assert_eq!(
        json!([failed["build"], failed["last_good"], failed["code"]]),
        json!([2, 1, "unknown-word"])
    );
    assert_eq!(folder.read("a.obj"), good);
    save("a.json", r#"{"words": {"b": {}}}"#);
    let mended = next();
    assert_eq!([&mended["last_good"], &mended["width"]], [3, 3]);
    assert_ne!(folder.read("a.obj"), good);

    std::fs::remove_file(folder.path("tiles.tsx")).unwrap();
    let mut next = watch(&folder, "level");
    assert!(next()["error"].as_str().unwrap().contains("cannot read the tileset \"tiles.tsx\""));
    save("tiles.tsx", &TILES.replace("true", "maybe"));
    assert!(next()["error"].as_str().unwrap().contains("`solid` is \"maybe\""));
    save("tiles.tsx", TILES);
    assert_eq!(next()["last_good"], 3);
}
