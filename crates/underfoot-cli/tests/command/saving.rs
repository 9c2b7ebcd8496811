//! Every output survives a save that is killed midway or that finds the disk full.
//!
//! A cap on the size of files does both at a chosen byte: its signal kills the process, and with
//! that ignored the write fails as it does on a full disk.
#![cfg(target_os = "linux")]

use std::collections::BTreeMap;

use crate::common::*;

/// The files in `out`, with or without the drafts that a stopped save may leave.
fn outputs(folder: &Folder, is_left_out: fn(&str) -> bool) -> BTreeMap<String, Vec<u8>> {
    let names = folder.path("out").read_dir().unwrap();
    let names = names.map(|file| file.unwrap().file_name().into_string().unwrap());
    let kept = names.filter(|name| !is_left_out(name));
    kept.map(|name| (name.clone(), folder.read(&format!("out/{name}")))).collect()
}

/// Runs `line` on one level, and then on another with ever more room, until it succeeds.
fn assert_the_old_files_survive(line: &str, input: &str) {
    let folder = Folder::new();
    let level = |height: f32, posts: u8| {
        let floor = ("floor", [[0., 16.], [-1., height], [0., 8.]]);
        let post = |n: u8| {
            let (x, z) = (9. + f32::from(n % 4) * 1.5, 1. + f32::from(n / 4) * 1.5);
            ("post", [[x, x + 0.5], [0., 2. + 0.1 * f32::from(n)], [z, z + 0.5]])
        };
        folder.write("level.obj", boxes(&(0..posts).map(post).chain([floor]).collect::<Vec<_>>()));
        if line.contains("parts.geomap") {
            folder.json("bake level.obj --cell 0.25 --sector-size 8 -o parts.geomap");
        }
    };
    std::fs::create_dir(folder.path("out")).unwrap();
    level(0.0, 1);
    assert_eq!(folder.run_with(line, input).status, 0, "{line}");
    let old = outputs(&folder, |_| false);
    level(0.25, 16);

    let is_sector_draft = |name: &str| name.ends_with(".new");
    let is_draft = |name: &str| name.starts_with(".underfoot") || name.ends_with(".new");
    // Where there are several files, each in turn is the one that does not fit.
    let sizes: &[u32] = if line.contains(".geomap") { &[0, 1, 2, 4, 8] } else { &[1] };
    for &blocks in sizes.iter().chain(&[1 << 20]) {
        let before = outputs(&folder, is_sector_draft);
        let full = folder.run_capped(&format!("trap '' XFSZ; ulimit -f {blocks}"), line, input);
        if full.status == 0 {
            assert!(blocks > 1 && outputs(&folder, is_draft) != old, "{line} with {blocks} blocks");
            return;
        }
        let said = full.out + &full.err;
        assert!(full.status == 1 && said.contains("out/") && said.contains("too large"), "{said}");
        assert!(outputs(&folder, is_sector_draft) == before, "{line}, full at {blocks} blocks");

        let killed = folder.run_capped(&format!("ulimit -c 0; ulimit -f {blocks}"), line, input);
        assert_eq!(killed.status, KILLED, "{line}: {}", killed.err);
        assert!(outputs(&folder, is_draft) == old, "{line}, killed at {blocks} blocks");
    }
    panic!("{line} never succeeded");
}

#[test]
fn a_saved_world_survives() {
    assert_the_old_files_survive("bake level.obj --cell 0.25 -o out/level.ufw", "");
    let save = r#"{"op": "save", "file": "out/level.ufw"}"#;
    assert_the_old_files_survive("query level.obj --cell 0.25", save);
}

#[test]
fn sectors_survive_all_together() {
    let bake = "bake level.obj --cell 0.25 --sector-size 8 -o out/level.geomap";
    assert_the_old_files_survive(bake, "");
    assert_the_old_files_survive("convert parts.geomap out/level.geomap", "");
}

#[test]
fn geodata_meshes_and_pictures_survive() {
    for line in [
        "convert level.obj out/level.geo --cell 0.25",
        "convert level.obj out/level.glb",
        "convert level.obj out/level.obj",
        "render level.obj --cell 0.25 -o out/level.png",
    ] {
        assert_the_old_files_survive(line, "");
    }
}

#[test]
fn an_output_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    for (command, name) in [("bake level.obj -o", "a.ufw"), ("convert level.obj", "a.glb")] {
        let real = folder.path(&format!("real-{name}"));
        std::fs::write(&real, "old").unwrap();
        std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        symlink(&real, folder.path(name)).unwrap();
        folder.json(&format!("{command} {name}"));
        let file = real.metadata().unwrap();
        assert!(folder.path(name).is_symlink() && file.len() > 3, "{name}");
        assert_eq!(file.permissions().mode() & 0o777, 0o640, "{name}");
    }
}
