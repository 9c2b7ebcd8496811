//! Which names may be written to, and inputs that are not plain files.

use serde_json::json;

use crate::common::*;

fn save(file: &str) -> String {
    json!({ "op": "save", "file": file }).to_string()
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    folder.fetch_samples();
    folder.write("level", folder.read("level.obj"));
    folder.write("words", folder.read("village.surface.json"));
    folder.json("bake level --cell 0.5 -o world");
    folder.json("bake level --cell 0.25 -o a.geomap --sector-size 8");
    folder.json("convert world a.geo");
    folder.write("copy.geomap", folder.read("a.geomap"));
    folder.json("bake level --cell 0.25 -o b_x0_z0.ufw");
    let load = r#"{"op": "load", "id": "a", "file": "ground"}"#;
    folder.write("ground", folder.read("a.geo"));
    folder.write("a.gltf", r#"{"buffers": [{"uri": "a.bin", "byteLength": 4}]}"#);
    folder.write("a.bin", "data");
    for (line, requests, input) in [
        ("bake a.gltf -o a.bin", "", "a.bin"),
        ("bake level -o ./level", "", "level"),
        ("bake level.obj level -o level", "", "level"),
        ("bake world level.obj -o world", "", "world"),
        ("query level --cell 0.5", &save("level"), "level"),
        ("query", &format!("{load}\n{}", save("ground")), "ground"),
        ("query", &format!("{}\n{}", load.replace("ground", "world"), save("world")), "world"),
        ("bake b_x0_z0.ufw -o b.geomap --sector-size 8", "", "b_x0_z0.ufw"),
        ("bake a_x0_z1.ufw -o a.geomap --sector-size 100", "", "a_x0_z1.ufw"),
        ("convert copy.geomap a.geomap", "", "a_x-1_z0.ufw"),
        ("render world -o world", "", "world"),
        ("path world --from 0,0,0 --to 0,0,0 --png world", "", "world"),
        ("bake village.kdl --surface words -o words", "", "words"),
        ("mesh a.geo --geometry level.obj -o level.obj", "", "level.obj"),
        ("convert a.geomap a_x0_z0.ufw", "", "a_x0_z0.ufw"),
    ] {
        let (before, outcome) = (folder.read(input), folder.run_with(line, requests));
        let said = outcome.out + &outcome.err;
        assert!(outcome.status == 1 && said.contains("it is an input"), "{line}: {said}");
        assert!(folder.read(input) == before, "{line}");
    }
    folder.json("bake world -o world");
    assert_eq!(folder.run_with("query world", save("world")).status, 0);
}

#[test]
fn a_name_may_promise_no_format_but_not_another() {
    let folder = Folder::new();
    for (command, ending, others) in [
        ("render level.obj --size 100 -o", ".png", ["a.svg", "a.JPG"]),
        ("path level.obj --from 0,0,0 --to 0,0,0 --size 100 --png", ".png", ["a.jpg", "a.ufw"]),
        ("bake level.obj -o", ".ufw", ["a.json", "a.png"]),
    ] {
        for name in others {
            let outcome = folder.run(&format!("{command} {name}"));
            assert!(outcome.status == 1 && outcome.err.contains(ending), "{command} {name}");
            assert!(!folder.path(name).exists());
        }
        for name in ["a", "a.tmp"] {
            folder.json(&format!("{command} {name} --cell 0.5"));
            assert_eq!(folder.json(&format!("info {name}"))["format"], ending[1..]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_world_through_a_pipe_keeps_its_links() {
    let folder = Folder::new();
    let link = json!({ "op": "add_link", "id": "lift", "from": [-5, 0, 2], "to": [7, 3, 2] });
    folder.run_with("query level.obj --cell 0.25", format!("{link}\n{}", save("a.ufw")));
    let path = "path /dev/stdin --from -5,0,5 --to 8,3,2 --json";
    let status = |name| folder.run_with(path, folder.read(name)).answers()[0]["status"].clone();
    assert_eq!([status("a.ufw"), status("level.obj")], ["complete", "unreachable"]);

    folder.json("bake level.obj --cell 0.25 -o a.geomap --sector-size 8");
    assert!(folder.run_with(path, folder.read("a.geomap")).err.contains("through a pipe"));
}
