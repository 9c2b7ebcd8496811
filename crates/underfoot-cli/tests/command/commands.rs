use serde_json::json;

use crate::common::*;

#[test]
fn the_demos_paths_change_when_its_door_shuts() {
    let folder = Folder::new();
    let demo = folder.json("demo");
    let highest = |when: &str, body: usize| {
        assert_eq!(demo[when][body]["status"], "complete");
        let points = demo[when][body]["points"].as_array().unwrap();
        points.iter().map(|point| point[1].as_f64().unwrap()).fold(0.0, f64::max)
    };
    assert_eq!([highest("open", 0), highest("open", 1)], [0.0, 0.0]);
    assert_eq!([highest("shut", 0), highest("shut", 1)], [3.25, 0.0]);
    assert!(demo["shut"][1]["length"].as_f64() > demo["open"][1]["length"].as_f64());
    assert!(folder.read("demo.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_baked_world_answers_as_its_source_does_whatever_its_name() {
    let folder = Folder::new();
    let bake = folder.json("bake level.obj -o level.ufw --threads 1");
    assert_eq!(bake["islands"].as_array().unwrap().len(), 2);
    assert_near(&bake["islands"][1]["plan_area"], 5.4 * 4.4, 0.1);
    folder.json("convert level.obj again.ufw --threads 3");
    assert_eq!(folder.read("level.ufw"), folder.read("again.ufw"));

    folder.write("saved.obj", folder.read("level.ufw"));
    for command in ["path {} --from -5,0,2 --to 5,0,2", "info {}"] {
        let [source, saved] =
            ["level.obj", "saved.obj"].map(|it| folder.json(&command.replace("{}", it)));
        for key in ["points", "length", "triangles", "bounds", "names"] {
            assert_eq!(source[key], saved[key], "{key}");
        }
    }
}

#[test]
fn bake_joins_its_inputs() {
    let folder = Folder::new();
    folder.write("door.obj", boxes(&[("door", [[0., 0.5], [0., 3.], [7., 8.]])]));
    let bake = folder.json("bake level.obj door.obj -o both.ufw");
    assert_eq!((&bake["triangles"], bake["islands"].as_array().unwrap().len()), (&json!(60), 3));

    let Some(()) = folder.fetch("schem/sponge-v3.schem").and(folder.fetch("vox/obj_house7.vox"))
    else {
        return;
    };
    let [one, other] = ["sponge-v3.schem obj_house7.vox", "obj_house7.vox sponge-v3.schem"]
        .map(|inputs| folder.json(&format!("bake {inputs} -o both.ufw"))["voxels"].as_u64());
    assert!(one == other && one > Some(16026), "{one:?} and {other:?}");
}

#[test]
fn options_for_reading_move_and_trim_a_level() {
    let folder = Folder::new();
    let info = folder.json("info level.obj");
    assert_eq!((&info["triangles"], &info["voxels"]), (&json!(48), &json!(0)));
    assert_eq!(info["bounds"], json!({ "min": [-10.0, -1.0, 0.0], "max": [10.0, 3.0, 10.0] }));

    let info = folder
        .json("info level.obj --skip FL* --skip ?ost --skip roof --up z --mirror x --scale 2");
    assert_eq!(info["names"], json!(["loft", "wall"]));
    assert_eq!(info["bounds"], json!({ "min": [-20.0, 0.0, -6.0], "max": [0.0, 14.0, 0.0] }));
    assert!(info["warnings"][0].as_str().unwrap().contains("--skip roof matches no name"));
}

#[test]
fn a_path_fits_its_body_or_says_why_there_is_none() {
    let folder = Folder::new();
    let path = |rest: &str| folder.json(&format!("path level.obj --from -5,0,2 {rest}"));
    assert_near(&path("--to 5,0,2")["length"], 14.8, 0.2);
    assert_eq!(path("--to 5,0,2 --radius 0.6")["status"], "unreachable");
    assert_eq!(path("--to 5,0,2 --height 2.6")["status"], "bad_goal");

    let loft = path("--to 7,3,2 --partial");
    assert_eq!(loft["status"], "partial");
    assert_near(&loft["gap"]["distance"], 3.0, 0.01);
    let outside = path("--to 15,0,2");
    assert_near(&outside["nearest"][0], 9.7, 0.01);
    assert_eq!(outside["rule"], "outside");
}

#[test]
fn check_fails_with_a_reason_for_each_bad_point() {
    let folder = Folder::new();
    folder.write("good.csv", "\u{feff}name;x;y;z\r\nspawn;-5;0,1;2\r\nexit;5;0;2\r\n");
    assert_eq!(folder.json("check level.obj good.csv")["ok"], true);

    let outcome =
        folder.run_with("check level.obj -", "spawn -5 0 2\nloft 7 3 2\nsky 0 50 20\nexit 5 0 2\n");
    assert_eq!(outcome.status, 1);
    let starts = [
        "ok    spawn",
        "FAIL  loft (7,3,2): unreachable",
        "FAIL  sky (0,50,20): not standable",
        "ok    exit",
    ];
    for (line, start) in outcome.out.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    assert!(outcome.out.contains("2 of 4 points failed"));
    let low = folder.run_with("check level.obj - --height 3 --json", "7 0 2").answers();
    assert_eq!(low[0]["points"][0]["rule"], "low_ceiling");
}

#[test]
fn meshes_are_written_and_read_back() {
    let folder = Folder::new();
    folder.json("convert level.obj level.glb");
    assert_eq!(folder.json("info level.glb")["bounds"], folder.json("info level.obj")["bounds"]);

    folder.json("mesh level.glb -o floors.obj --walkable --radius 0.4");
    let floors = folder.json("info floors.obj");
    assert_eq!(floors["names"], json!(["island 1", "island 2"]));
    assert_near(&floors["bounds"]["min"][0], -9.6, 0.01);
    assert_eq!(folder.json("path floors.obj --from -5,0,2 --to -5,0,5")["status"], "complete");
}

#[test]
fn a_heightmap_is_walked_at_its_heights() {
    let folder = Folder::new();
    let mut image = tiny_skia::Pixmap::new(8, 4).unwrap();
    for (n, pixel) in image.data_mut().chunks_mut(4).enumerate() {
        pixel.copy_from_slice(&[(n % 8 * 10) as u8; 4]);
        pixel[3] = 255;
    }
    folder.write("hill.png", image.encode_png().unwrap());
    let path = folder.json("path hill.png --heights -5,20.5 --block 2 --from 1,-5,4 --to 15,2,4");
    assert_near(&path["length"], 14f64.hypot(7.0), 0.01);
}

#[test]
fn an_implausible_scale_is_warned_of() {
    let folder = Folder::new();
    for (options, warns) in [("", false), ("--scale 100 --cell 8", true), ("--scale 0.01", true)] {
        let outcome = folder.run(&format!("path level.obj --from 0,0,0 --to 0,0,0 {options}"));
        assert_eq!((outcome.status, outcome.err.contains("--scale")), (0, warns), "{options}");
    }
    folder.write("coin.obj", boxes(&[("coin", [[1., 1.1], [0., 0.1], [1., 1.1]])]));
    for (options, warns) in [("", false), ("--scale 100 --cell 8", true), ("--scale 0.01", true)] {
        let bake = folder.json(&format!("bake coin.obj level.obj -o both.ufw {options}"));
        assert_eq!(bake["warnings"].to_string().contains("the level is"), warns, "{options}");
    }
    let Some(()) = folder.fetch("vox/obj_house7.vox") else { return };
    for level in ["pandora.obj", "zdm2.obj"] {
        folder.fetch(&format!("levels/{level}"));
        for (scale, warns) in [(1.0, true), (0.125, false)] {
            let outcome = folder.run(&format!("query {level} --scale {scale} --cell 8"));
            assert_eq!((outcome.status, outcome.err.contains("--scale")), (0, warns), "{level}");
        }
    }
    for (options, warns) in [("", true), ("--block 0.15", false), ("--block 0.01", true)] {
        let outcome = folder.run(&format!("convert obj_house7.vox house.ufw {options}"));
        assert_eq!((outcome.status, outcome.err.contains("--block")), (0, warns), "{options}");
    }
}

#[test]
fn bad_input_is_1_and_bad_usage_is_2() {
    let folder = Folder::new();
    let level = folder.read("level.obj");
    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("bad.txt", "0 0 0\n1 2\n");
    folder.write("cut.ufw", b"\x89UFW\r\n\x1a\n\x01");
    for (line, status, words) in [
        ("info lost.obj", 1, "lost.obj: cannot read it"),
        ("info bad.obj", 1, "bad.obj: line 2"),
        ("info cut.ufw", 1, "cut.ufw"),
        ("check level.obj bad.txt", 1, "bad.txt: line 2"),
        ("bake level.obj -o level.obj", 1, ".ufw"),
        ("mesh level.obj -o ./level.obj --walkable", 1, "it is an input"),
        ("mesh level.obj -o none.obj --walkable --radius 9", 1, "can stand nowhere"),
        ("convert level.obj a.ufw --navmesh", 1, "--navmesh"),
        ("convert level.obj a.geomap --layered 1", 1, "--layered"),
        ("mesh level.obj -o level.fbx", 1, ".obj, .glb or .geo"),
        ("render level.obj -o lost/plan.png", 1, "no folder lost"),
        ("render level.obj -o plan.png --storey 3", 1, "2 storeys"),
        ("bake level.obj -o big.ufw --scale 100000", 1, "--cell"),
        ("", 2, "Usage"),
        ("path level.obj --from 1,2 --to 0,0,0", 2, "3 numbers"),
        ("path level.obj --from nan,0,0 --to 0,0,0", 2, "finite"),
        ("path level.obj --from 0,0,0 --to 0,0,0 --radius -1", 2, "0 or more"),
        ("info level.obj --cell 0", 2, "above 0"),
    ] {
        let outcome = folder.run(line);
        assert!(outcome.err.contains(words), "{line}: {}", outcome.err);
        assert_eq!((outcome.status, &*outcome.out), (status, ""), "{line}");
    }
    assert_eq!(folder.read("level.obj"), level);
    assert!(folder.run("info lost.obj --json").answers()[0]["error"].is_string());
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let folder = Folder::new();
    folder.write("requests", "{\"op\": \"height\", \"at\": [0, 0, 0]}\n".repeat(10_000));
    for line in ["info level.obj --skip nothing", "query --stats", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(line);
        command.stdin(std::fs::File::open(folder.path("requests")).unwrap());
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(0), "{line}");
    }
}
