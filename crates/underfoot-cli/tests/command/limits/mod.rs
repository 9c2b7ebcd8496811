//! Input past the limits of `docs/limits.md` is refused within small caps on memory and processor
//! time, in words that give the page's figure.
#![cfg(target_os = "linux")]

mod bombs;

use serde_json::json;

use self::bombs::*;
use crate::common::*;

const PAGE: &str = include_str!("../../../../../docs/limits.md");
const CAPS: &str = "ulimit -c 0; ulimit -v 400000; ulimit -t 3";

/// What a refusal must say.
enum Says {
    /// The first figure in the page's row that starts so.
    Limit(&'static str),
    Words(&'static str),
}
use Says::{Limit, Words};

fn figure(row: &str) -> String {
    let line = PAGE.lines().find(|line| line.starts_with(&format!("| {row}"))).expect(row);
    let mut words = line.split('|').nth(2).unwrap().split_whitespace();
    let figure = words.find(|word| word.starts_with(|it: char| it.is_ascii_digit())).expect(row);
    let figure = figure.trim_end_matches([';', ':']).replace(',', "");
    match figure.split_once('^') {
        Some((base, power)) => base.parse::<u64>().unwrap().pow(power.parse().unwrap()).to_string(),
        None => figure,
    }
}

#[track_caller]
fn assert_refused(outcome: Outcome, says: Says) {
    let said = outcome.out + &outcome.err;
    let words = match says {
        Limit(row) => figure(row),
        Words(words) => words.into(),
    };
    assert!(
        outcome.status == 1 && said.contains(&words),
        "{} for {words}: {said:.600}",
        outcome.status
    );
}

#[track_caller]
fn refuse(name: &str, contents: impl AsRef<[u8]>, options: &str, says: Says) {
    let folder = Folder::new();
    folder.write(name, contents);
    folder.write("words.json", r#"{"words": {"a": {}}}"#);
    let outcome = folder.run_capped(CAPS, &format!("query {name} --threads 1 {options}"), "");
    assert!(outcome.status != 1 || outcome.err.contains(name), "{}", outcome.err);
    assert_refused(outcome, says);
}

#[test]
fn images() {
    refuse("a.png", png(32_768, &zlib(8192)), "", Limit("Pixels of a mask"));
    refuse("a.png", png(8192, &zlib(513)), "--heights 0,1", Limit("Pixels of a heightmap"));
    refuse("a.png", png(16_384, &zlib(1)), "", Words("cannot hold 16384 x 16384"));
    refuse("a.png", png(16_384, &zlib(2100)), "", Words("needs 2147 MB of memory"));
}

#[test]
fn schematics() {
    let schematic = |tags: &[u8]| gzip(&[b"\x0a\0\0", tags].concat(), 2048);
    refuse(
        "a.schem",
        schematic(b"\x07\0\x04Data\x7f\0\0\0"),
        "",
        Limit("Unpacked bytes of a schem"),
    );
    refuse("a.schem", schematic(&b"\x0a\0\0".repeat(600)), "", Limit("Nesting of NBT"));
    refuse("a.schem", schematic(b"\x09\0\0\x0a\x7f\0\0\0"), "", Limit("Tags of NBT"));
    refuse("a.schem", schematic(b""), "", Words("more follows"));
}

#[test]
fn tiled_maps() {
    let map = |side: u32, compression: &str, packed: &[u8]| {
        let layer = json!({"type": "tilelayer", "encoding": "base64", "compression": compression, "data": base64(packed)});
        json!({"orientation": "orthogonal", "width": side, "height": side, "layers": [layer]})
    };
    for (name, packed) in [("zlib", zlib(1024)), ("gzip", gzip(&[], 1024)), ("zstd", zstd(1024))] {
        refuse("a.tmj", map(4, name, &packed).to_string(), "", Words("more than its 16 tiles"));
        refuse("a.tmj", map(16_384, name, &packed).to_string(), "", Limit("Cells of a map"));
    }
    let mut many = map(1, "", &[0; 4]);
    many["tilesets"] = (1..5000).map(|first| json!({ "firstgid": first })).collect();
    refuse("a.tmj", many.to_string(), "", Limit("Tilesets"));
    let deep = format!(r#"{{"orientation": "", "layers": [{}"#, r#"{"layers": ["#.repeat(100_000));
    refuse("a.tmj", deep, "", Words("recursion limit"));
}

#[test]
fn compressed_meshes() {
    let draco =
        json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    let meshes = json!([{"primitives": [{"attributes": {"POSITION": 0}, "extensions": draco}]}]);
    // 2^25 faces and points.
    let boast =
        [&b"DRACO\x02\x02\x01\0\0\0"[..], &b"\x80\x80\x80\x10".repeat(2), &[0; 9000]].concat();
    refuse("a.gltf", gltf(3, &boast, json!({ "meshes": meshes })), "", Words("Draco"));

    let layout = json!({"buffer": 0, "byteLength": 500_000, "byteStride": 256, "count": 7_000_000, "mode": "ATTRIBUTES"});
    let changes = json!({
        "bufferViews": [{"buffer": 0, "byteLength": 0, "extensions": {"EXT_meshopt_compression": layout}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    });
    refuse("a.gltf", gltf(3, &vec![0xa1; 500_000], changes), "", Words("the limit for a file of"));
    refuse("a.fbx", fbx(), "", Words("the limit for a file of"));
    refuse("a.ufw", ufw(b"\xff\xff\xff\xff\x0f\0\0"), "", Limit("Unpacked bytes of a piece"));
}

#[test]
fn instances() {
    let instanced = |corners: u32, count: u32, attribute: &str| {
        let node = json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {attribute: 1}}}});
        let zeros = |count| json!({"componentType": 5126, "count": count, "type": "VEC3"});
        gltf(0, &[], json!({"nodes": [node], "accessors": [zeros(corners), zeros(count)]}))
    };
    refuse("a.gltf", instanced(3, 1 << 23, "TRANSLATION"), "", Limit("Props of a file"));
    refuse("a.gltf", instanced(3, 1 << 22, "TRANSLATION"), "", Words("the limit for a file of"));
    refuse("a.gltf", instanced(100_000, 100_000, "TRANSLATION"), "", Limit("Triangles placed"));
    refuse("a.gltf", instanced(50_000, 10_000, "SCALE"), "", Limit("Triangles scaled"));
    let nodes = |all: Vec<_>| json!({ "nodes": all });
    let shared = nodes(vec![json!({"mesh": 0}); 20_000]);
    refuse("a.gltf", gltf(100_000, &[], shared), "", Limit("Triangles placed"));
    let chain = (1..2000).map(|next| json!({ "children": [next] })).chain([json!({})]);
    refuse("a.gltf", gltf(3, &[], nodes(chain.collect())), "", Limit("Nesting of nodes"));
    let doubling = (1..60).map(|next| json!({ "children": [next, next] })).chain([json!({})]);
    refuse("a.gltf", gltf(3, &[], nodes(doubling.collect())), "", Words("two parents"));
    refuse("a.vox", vox(40, 1), "", Limit("MagicaVoxel nodes"));
    refuse("a.vox", vox(14, 50_000), "", Words("a file of its size"));
}

#[test]
fn documents() {
    let refuse = |name, text: &str, says| refuse(name, text, "--surface words.json", says);
    let kdl = |inside: &str, says| refuse("a.kdl", &format!("map 8192 8192 {{ {inside} }}"), says);
    kdl(&("plot {".repeat(100_000) + &"}".repeat(100_000)), Limit("Nesting of KDL"));
    kdl("repeat 999 { plot { repeat 999 { plot { repeat 999 { plot } } } } }", Limit("Nodes of a"));
    kdl("repeat 2000000000 { plot }", Limit("Rounds of"));
    let properties: String = (0..50_000).map(|n| format!(" p{n}=1")).collect();
    kdl(&format!("repeat 99999 {{ plot; repeat 0{properties} }}"), Limit("Properties of"));
    for work in ["fill a", "border a", "plot { rect a a }"] {
        kdl(&format!("repeat 100000 {{ {work} }}"), Words("more work than the limit"));
    }
    kdl(&format!("layer {} {{ fill a }}", "a".repeat(5000)), Limit("Bytes of a name"));
    refuse("a.kdl", "map 60000 60000", Limit("Cells of a map"));

    let entity = |n| format!(r#"<!ENTITY e{n} "{}">"#, format!("&e{};", n - 1).repeat(10));
    let entities =
        format!(r#"<!DOCTYPE map [<!ENTITY e0 "ha">{}]>"#, (1..12).map(entity).collect::<String>());
    for map in [r#"<map w="1" h="1">&e11;</map>"#, r#"<map orientation="&e11;"/>"#] {
        refuse("a.xml", &format!("{entities}{map}"), Words("entity"));
    }
    refuse("a.xml", &format!("<map>{}", "<plot>".repeat(100_000)), Limit("Nesting of KDL"));
}

#[test]
fn sizes_and_coordinates() {
    let triangle = |far: &str| format!("v 0 0 0\nv 0 0 {far}\nv {far} 0 0\nf 1 2 3");
    refuse("a.obj", triangle("2e9"), "", Limit("A coordinate of a prop"));
    refuse("a.obj", triangle("9e8"), "", Words("from its origin"));
    refuse("a.obj", triangle("5e6"), "", Words("the bake would take"));
    refuse("a.obj", triangle("1") + &" 1 2 3 1 3 2".repeat(30_000), "", Limit("Corners of an OBJ"));
    refuse(
        "a.obj",
        format!("o {}\n", "a".repeat(5000)) + &triangle("1"),
        "",
        Limit("Bytes of a name"),
    );
    refuse(
        "a.map",
        "type octile\nheight 70000\nwidth 70000\nmap\n",
        "",
        Limit("A side of a cell grid"),
    );
    refuse("a.mesh", "mesh 3 0 1 1 2000000000", "", Limit("Corners of a navmesh"));
    let boast = [&[0; 80][..], &u32::MAX.to_le_bytes()].concat();
    refuse("a.stl", boast, "", Words("cut short"));
    refuse("a.geo", b"SNGD\x01\x02\xff\xff\xff\x7f", "", Words("cut short"));

    let folder = Folder::new();
    std::fs::File::create(folder.path("hollow.glb")).unwrap().set_len(5 << 30).unwrap();
    for (line, row) in [
        ("info hollow.glb", "Bytes of a file"),
        ("map hollow.glb", "Bytes of a file"),
        ("run hollow.glb", "Bytes of a file"),
        ("check level.obj hollow.glb", "Bytes of the points"),
    ] {
        assert_refused(folder.run_capped(CAPS, &format!("{line} --threads 1"), ""), Limit(row));
    }
}

#[test]
fn requests() {
    let fill =
        |far: i32| json!({"op": "fill", "min": [0, 0, 0], "max": [far, far, far], "block": "a"});
    let cube = |max: [f32; 3]| json!({"op": "add_box", "id": "a", "min": [0, 0, 0], "max": max});
    let walker = |body| json!({"op": "walkable", "at": [0, 0, 0], "body": body});
    for (request, says) in [
        (" ".repeat(2 << 20), Limit("Bytes of a request")),
        ("[".repeat(100_000), Words("recursion limit")),
        (fill(5_000_000).to_string(), Limit("A voxel's index")),
        (fill(4_000_000).to_string(), Limit("One fill")),
        (cube([1.0, 2e7, 1.0]).to_string(), Limit("Height")),
        (cube([1e6, 1.0, 1e6]).to_string(), Words("the bake would take")),
        (walker(json!({"radius": 300})).to_string(), Limit("A body's radius")),
        (walker(json!({"jump": 2000})).to_string(), Limit("A body's jump")),
    ] {
        assert_refused(Folder::new().run_capped(CAPS, "query --threads 1", request), says);
    }
    let cells = r#"{"op": "cells", "from": [0, 0, 0], "to": [3, 0, 3], "moves": "four", "body": {"radius": 0}}"#;
    let outcome = Folder::new().run_capped(CAPS, "query --threads 1 --cell 0.0002", cells);
    assert_refused(outcome, Limit("Width of a voxel"));
}

#[test]
fn scripts() {
    let hoard = "local all = {} while true do all[#all + 1] = ";
    for (script, words) in [
        (format!("{hoard} buffer.create(1e6) end"), "MiB of memory"),
        (format!("{hoard} {{ 1, 2, 3 }} end"), "MiB of memory"),
        ("local text = 'a' while true do text ..= text end".into(), "MiB of memory"),
        ("local function again() return 1 + again() end again()".into(), "stack overflow"),
        (format!("return {}", "(".repeat(100_000)), "recursion"),
        ("local line = string.rep('a', 1e6) while true do print(line) end".into(), "--json holds"),
    ] {
        let folder = Folder::new();
        folder.write("a.luau", script);
        assert_refused(folder.run_capped(CAPS, "run --json a.luau", ""), Words(words));
    }
}
