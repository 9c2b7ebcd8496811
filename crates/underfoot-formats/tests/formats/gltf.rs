use underfoot::{ErrorKind, Result};
use underfoot_formats::{Import, Scene, read};

use crate::common::*;

/// The corners of a unit square on y = 0, in the order of a strip that faces up.
const SQUARE: [f32; 12] = [0., 0., 0., 0., 0., 1., 1., 0., 0., 1., 0., 1.];

const DOCUMENT: &str = r#"{
    "asset": {"version": "2.0"},
    "scenes": [{"nodes": [0]}],
    "nodes": [
        {"name": "yard", "translation": [10, 0, 0], "scale": [2, 2, 2], "children": [1]},
        {"name": "tile", "rotation": [0, 0.70710678, 0, 0.70710678], "mesh": 0}
    ],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 48}],
    "buffers": [{"uri": "parts/a%20b.bin", "byteLength": 48}]
}"#;

/// Reads the document, with one change, from a folder that also has its buffer inside and outside.
fn read_changed(from: &str, to: &str) -> Result<Scene> {
    assert!(DOCUMENT.contains(from));
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("level");
    std::fs::create_dir_all(folder.join("parts")).unwrap();
    for buffer in [folder.join("parts/a b.bin"), outer.path().join("outside.bin")] {
        std::fs::write(buffer, SQUARE.map(f32::to_le_bytes).concat()).unwrap();
    }
    let to = to.replace("OUTER", &outer.path().display().to_string().replace('\\', "/"));
    std::fs::write(folder.join("misnamed.obj"), DOCUMENT.replace(from, &to)).unwrap();
    read(folder.join("misnamed.obj"), &Import::new())
}

#[test]
fn nested_nodes_place_a_strip_that_keeps_its_winding() {
    let scene = read_changed("", "").unwrap();
    assert_eq!(names(&scene), ["tile"]);
    assert_bounds(scene.bounds(), [10., 0., -2.], [12., 0., 0.]);
    let areas: Vec<_> = triangles(scene.props()).into_iter().map(area_vector).collect();
    assert!(areas.len() == 2 && areas.iter().all(|area| (area.y - 2.0).abs() < 1e-4), "{areas:?}");
}

#[test]
fn a_node_scaled_flat_keeps_its_surface() {
    let scene = read_changed("[2, 2, 2]", "[2, 0, 2]").unwrap();
    assert_bounds(scene.bounds(), [10., 0., -2.], [12., 0., 0.]);
    assert_eq!(*scene.props()[0].transform(), underfoot::Transform::IDENTITY);
}

#[test]
fn buffers_stay_within_the_files_folder() {
    for uri in [
        "../outside.bin",
        "parts/../../outside.bin",
        "%2e%2e%2foutside.bin",
        "..\\\\outside.bin",
        "OUTER/outside.bin",
        "file://OUTER/outside.bin",
    ] {
        assert_refused(read_changed("parts/a%20b.bin", uri), ErrorKind::Unsupported, "folder");
    }
    assert!(read_changed("parts/a%20b.bin", "./parts/../parts/a b.bin").is_ok());
    assert_refused(read_changed("a%20b", "lost"), ErrorKind::Io, "lost.bin");
    assert_refused(parse(DOCUMENT), ErrorKind::Unsupported, "from its path");
}

#[test]
fn what_is_left_out_is_reported() {
    for (from, to, words) in [
        (r#""mode": 5"#, r#""mode": 1"#, "lines"),
        (r#", "children": [1]"#, "", "outside the default scene"),
        (r#", "mesh": 0"#, "", "no node places"),
        (r#""mesh": 0"#, r#""mesh": 0, "skin": 0"#, "rest pose"),
    ] {
        let warnings = read_changed(from, to).unwrap().warnings().join("\n");
        assert!(warnings.contains(words), "{words} in {warnings:?}");
    }
}

#[test]
fn faults_name_their_place() {
    use ErrorKind::*;
    let unbacked = r#""bufferView": 0, "componentType": 5126, "count": 4"#;
    for (from, to, kind, words) in [
        (r#""count": 4"#, r#""count": 2000000000"#, Corrupt, "accessor 0: it has 2000000000"),
        (unbacked, r#""componentType": 5126, "count": 2000000000"#, TooLarge, "no data"),
        (r#""mesh": 0"#, r#""mesh": 7"#, Corrupt, "node \"tile\": there is no mesh 7"),
        (r#""mesh": 0"#, r#""children": [0]"#, Corrupt, "its own ancestor"),
        (r#""mode": 5"#, r#""mode": 4"#, Corrupt, "4 corners"),
        (r#""buffer": 0,"#, r#""buffer": 0, "byteOffset": 4,"#, Corrupt, "buffer 0 has 48"),
        ("[0, 0.70710678, 0, 0.70710678]", "[0, 0, 0, 0]", Corrupt, "not finite"),
        ("2.0", "1.0", Unsupported, "glTF 1.0"),
        (
            r#""scenes""#,
            r#""extensionsRequired": ["ACME_blobs"], "scenes""#,
            Unsupported,
            "ACME_blobs",
        ),
    ] {
        assert_refused(read_changed(from, to), kind, words);
    }
}

#[test]
fn a_buffer_may_be_supplied_from_memory() {
    let with = |names: &[&str]| {
        let bytes: Vec<u8> = SQUARE.iter().flat_map(|number| number.to_le_bytes()).collect();
        let import = names.iter().fold(Import::new(), |import, name| import.file(name, &*bytes));
        underfoot_formats::read_bytes(DOCUMENT.as_bytes(), &import)
    };
    for names in [&["a b.bin"][..], &["other/a b.bin", ".\\parts\\a b.bin"]] {
        assert_eq!(with(names).unwrap().triangle_count(), 2);
    }
    assert_refused(with(&["one/a b.bin", "two/a b.bin"]), ErrorKind::Unsupported, "supply it");
}

#[test]
fn a_whole_number_may_have_a_point_or_an_exponent() {
    for count in ["4.0", "4e0"] {
        let scene = read_changed(r#""count": 4"#, &format!(r#""count": {count}"#));
        assert_eq!(scene.unwrap().triangle_count(), 2);
    }
    assert_refused(read_changed(r#""count": 4"#, r#""count": 4.5"#), ErrorKind::Corrupt, "line 9");
}
