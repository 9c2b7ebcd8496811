//! `underfoot run`. The library's own calls are tested in `bindings/lua`.

use crate::common::*;

#[test]
fn a_script_has_the_library_its_neighbours_and_its_arguments() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("game")).unwrap();
    folder.write("game/places.luau", "return { west = { -5, 0, 2 }, east = { 2, 0, 2 } }");
    let script = "local level: string, flag = ...
        local places = require('./places')
        local world = require('@underfoot').open(level)
        print(flag, arg[0], #arg, select(2, world:path(places.west, places.east)))";
    folder.write("game/main.luau", script);
    let outcome = folder.run("run game/main.luau level.obj --fast");
    assert_eq!((outcome.status, &*outcome.err), (0, ""));
    assert_eq!(outcome.out, "--fast\tgame/main.luau\t2\tcomplete\n");
}

#[test]
fn an_error_names_the_script_the_line_and_the_argument() {
    let folder = Folder::new();
    let script =
        "#!/usr/bin/env underfoot\r\nprint('hello')\r\nrequire('@underfoot').cellGrid(5)\r\n";
    folder.write("bad.luau", format!("\u{feff}{script}"));
    folder.write("broken.luau", "\nlocal = 1");
    for (script, out, err) in [
        ("bad.luau", "hello\n", "error: bad.luau:3: bad argument 'size' to 'underfoot.cellGrid'"),
        ("broken.luau", "", "error: broken.luau:2: "),
        ("absent.luau", "", "error: absent.luau: "),
    ] {
        let outcome = folder.run(&format!("run {script}"));
        assert_eq!((outcome.status, &*outcome.out), (1, out));
        assert!(outcome.err.starts_with(err), "{}", outcome.err);
    }
}

#[test]
fn the_colony_learns_at_once_that_its_ladder_has_gone() {
    let folder = Folder::new();
    folder.write("colony.luau", include_str!("../../../../examples/colony.luau"));
    let blueprint = folder.fetch("vox/obj_house7.vox").map_or("", |()| "obj_house7.vox");
    let outcome = folder.run(&format!("run colony.luau {blueprint}"));
    assert_eq!(outcome.status, 0, "{}{}", outcome.out, outcome.err);
    for line in ["2000 of 2000", "walk, climb, walk", "50 paths are broken", "50 miners know"] {
        assert!(outcome.out.contains(line), "{}", outcome.out);
    }
}
