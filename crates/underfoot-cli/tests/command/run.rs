//! `underfoot run`. The library's own calls are tested in `bindings/lua`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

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
    folder.write("broken.luau", "\rlocal = 1");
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
fn required_scripts_are_read_as_people_save_them() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("pack")).unwrap();
    folder.write("marked.luau", "\u{feff}return 1\r\n");
    folder.write("command.lua", "#!/usr/bin/env lua\rreturn 2");
    let wide = "\u{feff}return 3".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("pack/wide.luau", wide.collect::<Vec<_>>());
    folder.write("pack/init.luau", "return require('@self/wide') + require('./marked')");
    folder.write("pack/broken.luau", "\u{feff}\r\nlocal = 1");
    let script = "print(require('./marked'), require('./command'), require('./pack'))
        require('./pack/broken')";
    folder.write("main.luau", script);
    let outcome = folder.run("run main.luau");
    assert_eq!((outcome.status, &*outcome.out), (1, "1\t2\t4\n"), "{}", outcome.err);
    assert!(outcome.err.replace('\\', "/").contains("pack/broken.luau:2: "), "{}", outcome.err);
}

#[test]
fn json_has_what_was_printed_even_after_an_error() {
    let folder = Folder::new();
    folder.write("talk.luau", "print('a\"b', nil, 1.5) print() assert(not ..., 'no luck')");
    let lines = json!(["a\"b\tnil\t1.5", ""]);
    assert_eq!(folder.json("run talk.luau"), json!({ "output": lines }));
    let outcome = folder.run("run --json talk.luau fail");
    let [answer] = &outcome.answers()[..] else { panic!("{}", outcome.out) };
    assert_eq!((outcome.status, &answer["output"]), (1, &lines));
    assert!(answer["error"].as_str().unwrap().contains("no luck"));
}

#[test]
fn options_for_reading_are_not_swallowed_in_silence() {
    let folder = Folder::new();
    folder.write("echo.luau", "print(...)");
    assert!(folder.run("run echo.luau --scale 2").err.contains("put -- before"));
    let outcome = folder.run("run echo.luau -- --scale 2");
    assert_eq!((&*outcome.out, &*outcome.err), ("--scale\t2\n", ""));
}

#[test]
fn a_script_ends_quietly_when_its_reader_leaves() {
    let folder = Folder::new();
    folder.write("yes.luau", "for _ = 1, 1e6 do print('y') end error('nobody stopped it')");
    let mut child = folder.command("run yes.luau").stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "y");
    assert!(child.wait().unwrap().success());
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
