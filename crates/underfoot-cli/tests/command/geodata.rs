//! Geodata and sectors, through every command.

use serde_json::{Value, json};

use crate::common::*;

const REALM: [&str; 6] =
    [".geomap", "_x0_z0.geo", "_x1_z0.geo", "_x0_z1.geo", "_x1_z1.geo", "_dungeon.geo"];

/// A folder with the real files in it.
fn with_geodata() -> Option<Folder> {
    let (folder, realm) = (Folder::new(), REALM.map(|end| format!("realm{end}")));
    let names = realm.iter().map(String::as_str).chain(["terrain.geo", "keep.geo", "house.geo"]);
    names.into_iter().try_for_each(|name| folder.fetch(&format!("setnet/{name}")))?;
    folder.fetch("polyanya/arena-merged.mesh").map(|()| folder)
}

#[track_caller]
fn ask(folder: &Folder, world: &str, requests: &[Value]) -> Vec<Value> {
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    folder.run_with(&format!("query {world}"), lines).answers()
}

/// A `.geo` height grid of one row.
fn ridge(heights: &[f32]) -> Vec<u8> {
    let count = heights.len() as u32;
    let header =
        [0, 0, 0, 1f32.to_bits(), count, 1, 0.25f32.to_bits(), count].map(u32::to_le_bytes);
    let cells = heights.iter().flat_map(|height| [1].into_iter().chain(height.to_le_bytes()));
    b"SNGD\x01\x01".iter().chain(header.as_flattened()).copied().chain(cells).collect()
}

#[test]
fn info_tells_each_kind_by_its_content() {
    let Some(folder) = with_geodata() else { return };
    for (name, kind) in [("keep.geo", "layered_grid"), ("arena-merged.mesh", "navmesh")] {
        folder.write("nameless", folder.read(name));
        assert_eq!(folder.json("info nameless")["sectors"][0]["kind"], kind);
    }
    let terrain = folder.json("info terrain.geo");
    assert_eq!(
        (&terrain["sectors"][0]["size"], &terrain["triangles"]),
        (&json!([48, 40]), &json!(0))
    );
    assert_eq!(
        (&terrain["bounds"]["min"][0], &terrain["bounds"]["max"][2]),
        (&json!(-8.0), &json!(44.0))
    );
    let house = folder.json("info house.geo");
    assert!(house["triangles"].as_u64() > Some(100) && house["warnings"] == json!([]));
    let moved = folder.json("info terrain.geo --scale 2 --mirror x");
    assert_eq!(
        (&moved["bounds"]["min"][0], &moved["sectors"][0]["step"]),
        (&json!(-80.0), &json!(1.2))
    );
    let realm = folder.json("info realm.geomap");
    assert_eq!(
        (&realm["format"], &realm["sectors"][4]["id"]),
        (&json!("geomap"), &json!("dungeon"))
    );
    std::fs::remove_file(folder.path("realm_x1_z0.geo")).unwrap();
    let missing = folder.run("info realm.geomap");
    assert!(
        missing.status == 1 && missing.err.contains("no file realm_x1_z0.geo"),
        "{}",
        missing.err
    );
}

#[test]
fn the_body_is_the_files_own_and_options_choose_what_hides() {
    let folder = Folder::new();
    folder.write("ridge.geo", ridge(&[0.0, 0.25, 0.65, 0.25, 0.0]));
    let walk =
        |body| json!({"op": "straight", "from": [0.1, 0, 0.1], "to": [4.5, 0, 0.1], "body": body});
    let walks = [json!({}), json!({"step": 0.4}), json!({"step": 0.4, "radius": 0.6})].map(walk);
    let clear: Vec<_> =
        ask(&folder, "ridge.geo", &walks).iter().map(|it| it["clear"] == true).collect();
    assert_eq!(clear, [false, true, false]);
    let body = &folder.json("path ridge.geo --from 0.5,0,0.5 --to 1.5,0,0.5")["body"];
    assert_eq!((&body["radius"], &body["step"]), (&json!(0.0), &json!(0.25)));

    folder.write("screen.obj", boxes(&[("screen", [[2., 3.], [0., 2.], [0., 1.]])]));
    folder.write(
        "two.mesh",
        "mesh 3 6 2  0 0 1 0 0 1  4 0 5 0 5 1  1 3 1 2 3 0 0 0  1 3 4 5 6 0 0 0",
    );
    let sight = [json!({"op": "sight", "from": [0.2, 0.5, 0.2], "to": [4.8, 0.5, 0.2]})];
    for (world, visible) in [
        ("ridge.geo", true),
        ("ridge.geo --terrain-hides", false),
        ("ridge.geo --geometry screen.obj", false),
        ("two.mesh", false),
        ("two.mesh --see-past-edges", true),
    ] {
        assert_eq!(ask(&folder, world, &sight), [json!({ "visible": visible })], "{world}");
    }
    assert_eq!(folder.json("info two.mesh --up z")["bounds"]["min"], json!([0.0, 0.0, -1.0]));
}

#[test]
fn a_sector_that_is_not_loaded_says_so_and_comes_back() {
    let folder = Folder::new();
    folder.json("bake level.obj -o level.geomap --sector-size 5");
    folder.json("convert level.geomap level.ufw");
    let (from, to) = ([-9.0, 1.0, 7.5], [9.0, 1.0, 7.5]);
    let questions = [
        json!({"op": "height", "at": to}),
        json!({"op": "sight", "from": from, "to": to}),
        json!({"op": "ray", "from": [-9, 1, 7.5], "dir": [18, -1, 0]}),
        json!({"op": "straight", "from": from, "to": to}),
        json!({"op": "path", "from": from, "to": to}),
    ];
    let [unload, load] = ["unload", "load"].map(|op| [json!({"op": op, "id": "x1_z1"})]);
    for world in ["level.geomap", "level.ufw"] {
        let answers =
            ask(&folder, world, &[&questions[..], &unload, &questions, &load, &questions].concat());
        assert_eq!(
            answers[..5],
            ask(&folder, "level.obj", &questions)[..].iter().map(without_id).collect::<Vec<_>>()
        );
        assert!(answers[6..11].iter().all(|it| it["status"] == "not_loaded"), "{answers:?}");
        assert_eq!(answers[12..], answers[..5]);
    }
    let near = |x: f32| json!({"op": "keep_near", "points": [[x, 0, 2]], "within": 1});
    let requests =
        [questions[0].clone(), near(2.0), near(8.0), json!({"op": "load", "id": "moon"})];
    let answers = ask(&folder, "level.geomap --unloaded", &requests);
    assert_eq!(answers[0], json!({"nearest": null, "below": null, "status": "not_loaded"}));
    assert_eq!(answers[1..3], [json!({"loaded": ["x0_z0"]}), json!({"loaded": ["x1_z0"]})]);
    assert!(answers[3]["error"].as_str().unwrap().contains("no sector \"moon\""));

    folder.write("ridge.geo", ridge(&[4.0]));
    let added = [
        json!({"op": "load", "id": "a", "file": "ridge.geo"}),
        json!({"op": "height", "at": [0.5, 9, 0.5]}),
    ];
    assert_eq!(ask(&folder, "", &added)[1]["below"], 4.0);
}

/// Hits in a baked sector do not name their prop.
fn without_id(answer: &Value) -> Value {
    let mut answer = answer.clone();
    answer.get_mut("hit").and_then(Value::as_object_mut).map(|hit| hit.remove("id"));
    answer
}

#[test]
fn links_are_placed_switched_removed_and_survive_a_cut() {
    let folder = Folder::new();
    let (floor, loft) = ([-5, 0, 2], [7, 3, 2]);
    let [up, down] = [(floor, loft), (loft, floor)]
        .map(|(from, to)| json!({"op": "path", "from": from, "to": to}));
    let add = json!({"op": "add_link", "id": "lift", "from": [-4, 0, 2], "to": [6, 3, 2], "tag": "lift", "cost": 3});
    let requests = [
        add.clone(),
        up.clone(),
        down,
        add,
        json!({"op": "save", "file": "linked.ufw"}),
        json!({"op": "set_link", "id": "lift", "enabled": false}),
        up.clone(),
        json!({"op": "remove", "id": "lift"}),
        json!({"op": "set_link", "id": "lift", "enabled": true}),
    ];
    let answers = ask(&folder, "level.obj", &requests);
    assert_eq!(
        (&answers[1]["cost"], &answers[1]["segments"][1]["id"]),
        (&json!(5.0), &json!("lift"))
    );
    assert!([2, 6].iter().all(|&line| answers[line]["status"] == "unreachable"));
    assert!(
        [3, 8].iter().all(|&line| answers[line]["error"].is_string()) && answers[7] == json!({})
    );
    folder.json("bake linked.ufw -o linked.geomap --sector-size 5");
    assert_eq!(ask(&folder, "linked.geomap", &[up])[0]["cost"], 5.0);
    assert!(folder.run("convert linked.geomap a.geo").err.contains("links are left out"));
}

#[test]
fn baked_sectors_take_edits_as_the_whole_level_does_or_refuse_them() {
    let folder = Folder::new();
    folder.json("bake level.obj -o level.geomap --sector-size 8");
    let requests = [
        json!({"op": "cost", "min": [-6, 0], "max": [-5, 9], "cost": 5}),
        json!({"op": "path", "from": [-8, 0, 2], "to": [-2, 0, 2]}),
        json!({"op": "fill", "min": [-4, 0, 0], "max": [-4, 0, 9], "block": "kerb"}),
        json!({"op": "reachable", "from": [-8, 0, 2], "to": [-2, 0, 2]}),
        json!({"op": "fill", "min": [-4, 0, 0], "max": [-4, 0, 9], "block": null}),
    ];
    let answers = ask(&folder, "level.geomap", &requests);
    assert_eq!(answers, ask(&folder, "level.obj", &requests));
    assert_eq!((&answers[1]["cost"], &answers[3]["reachable"]), (&json!(14.0), &json!(true)));

    let elsewhere = json!({"op": "load", "id": "x-1_z0", "file": "level_x0_z0.ufw"});
    let nearest = json!({"op": "nearest", "at": [-8, 0, 2], "within": 2});
    let answers = ask(&folder, "level.geomap --unloaded", &[elsewhere, nearest]);
    assert!(answers[0]["error"].as_str().unwrap().contains("somewhere else"));
    assert_eq!(answers[1], json!({"point": null, "status": "not_loaded"}));

    let fill = |min: [i32; 3], block: Value| json!({"op": "fill", "min": min, "max": [9, min[1], 3], "block": block});
    let save = json!({"op": "save", "file": "blocks.ufw"});
    ask(&folder, "--cell 1", &[fill([0, -1, 0], json!("stone")), save]);
    folder.json("bake blocks.ufw -o blocks.geomap --sector-size 32");
    let digs = [[-99, -1, 3], [0, 0, 0]].map(|min| fill(min, Value::Null));
    let answers = ask(&folder, "blocks.geomap", &digs);
    assert!(answers[0]["error"].as_str().unwrap().contains("has blocks there"));
    assert_eq!(answers[1], json!({}));
    let answers = ask(&folder, "blocks.geomap --unloaded", &digs);
    assert!(answers[0]["error"].as_str().unwrap().contains("may have blocks"));
}

#[test]
fn a_block_on_geodata_leaves_the_files_own_step_before_and_after_saving() {
    let folder = Folder::new();
    folder.write("ridge.geo", ridge(&[0.0, 0.75, 0.75]));
    let up = json!({"op": "reachable", "from": [0.5, 0, 0.5], "to": [1.5, 0.75, 0.5]});
    let fill = json!({"op": "fill", "min": [9, 0, 9], "max": [9, 0, 9], "block": "stone"});
    let save = json!({"op": "save", "file": "ridge.ufw"});
    let live = ask(&folder, "ridge.geo", &[up.clone(), fill, up.clone(), save]);
    for answer in [&live[0], &live[2], &ask(&folder, "ridge.ufw", &[up])[0]] {
        assert_eq!(answer["status"], "unreachable");
    }
}

#[test]
fn a_second_bake_does_only_the_sectors_that_changed() {
    let folder = Folder::new();
    let first = folder.json("bake level.obj -o level.geomap --sector-size 5");
    assert_eq!((first["baked"].as_array().unwrap().len(), &first["skipped"]), (8, &json!([])));
    let [whole, cut] =
        ["level.obj", "level.geomap"].map(|name| folder.json(&format!("info {name}")));
    assert_eq!((&cut["triangles"], &cut["bounds"]), (&whole["triangles"], &whole["bounds"]));
    folder.write("crate.obj", boxes(&[("crate", [[-9., -8.], [0., 1.], [1., 2.]])]));
    let second =
        folder.json("bake crate.obj level.obj -o level.geomap --sector-size 5 --threads 1");
    assert_eq!(second["baked"], json!(["x-2_z0"]));
    for (line, words) in [
        ("bake level.obj -o a.ufw --sector-size 5", "must end in .geomap"),
        ("bake level.obj -o a.geomap", "--sector-size"),
        ("bake level.geomap -o a.geomap --sector-size 5", "imported ground"),
        ("info level.geomap --scale 2", "cannot be scaled"),
    ] {
        let refused = folder.run(line);
        assert!(refused.status == 1 && refused.err.contains(words), "{line}: {}", refused.err);
    }
}

#[test]
fn any_world_is_written_as_geodata_that_finds_the_same_way() {
    let folder = Folder::new();
    let length = |world: &str| {
        folder.json(&format!("path {world} --from -5,0,2 --to 5,0,2 --exact"))["length"].clone()
    };
    let expected = length("level.obj").as_f64().unwrap();
    for (line, kind, margin) in [
        ("convert level.obj out.geo", "navmesh", 0.02),
        ("mesh level.obj -o out.geo --layered 0.25", "layered_grid", 0.5),
        ("convert level.obj out.geo --height-grid 0.25", "height_grid", 0.5),
    ] {
        assert_eq!(folder.json(line)["sectors"][0]["kind"], kind);
        assert_near(&length("out.geo"), expected, margin);
    }
    folder.json("mesh level.obj -o wide.geo --radius 0.6");
    assert_eq!(length("wide.geo"), Value::Null);
    let written = folder.json("mesh level.obj -o out.glb --navmesh");
    assert_eq!(folder.json("info out.glb")["triangles"], written["triangles"]);
}

#[test]
fn real_geodata_converts_to_itself_bakes_and_is_drawn() {
    let Some(folder) = with_geodata() else { return };
    for name in ["terrain.geo", "keep.geo", "house.geo"] {
        folder.json(&format!("bake {name} -o saved.ufw"));
        for source in [name, "saved.ufw"] {
            folder.json(&format!("convert {source} copy.geo"));
            assert!(folder.read("copy.geo") == folder.read(name), "{name} by {source}");
        }
    }
    std::fs::create_dir(folder.path("copy")).unwrap();
    folder.json("convert realm.geomap copy/realm.geomap");
    assert!(
        REALM
            .iter()
            .all(|end| folder.read(&format!("copy/realm{end}"))
                == folder.read(&format!("realm{end}")))
    );
    let both = folder.json("bake realm_x0_z0.geo realm_x1_z0.geo -o both.ufw");
    assert_eq!(both["sectors"][1]["id"], "realm_x1_z0");

    let path = folder.json("path arena-merged.mesh --from 1,0,13 --to 4,0,12 --exact --png a.png");
    assert_near(&path["length"], 3.1623, 1e-3);
    for (name, storeys) in
        [("terrain.geo", 1), ("keep.geo", 2), ("house.geo", 2), ("realm.geomap", 2)]
    {
        let drawn = folder.json(&format!("render {name} -o a.png --size 200"));
        assert!(drawn["storeys"].as_array().unwrap().len() >= storeys, "{name}: {drawn}");
    }
}
