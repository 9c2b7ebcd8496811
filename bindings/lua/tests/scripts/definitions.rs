//! The files in `types/` are written from the calls' declarations. After a change to those,
//! `UNDERFOOT_WRITE_TYPES=1 cargo test -p underfoot-lua definitions` writes them again.

use std::path::Path;

use crate::harness::Folder;

#[test]
fn the_files_are_those_of_the_calls_that_exist() {
    for (name, text) in underfoot_lua::definitions::files() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("types").join(&name);
        if std::env::var_os("UNDERFOOT_WRITE_TYPES").is_some() {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, &text).unwrap();
        }
        let stored = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(stored == text, "types/{name} is out of date: see the top of {}", file!());
        if name.ends_with(".luau") {
            mlua::Lua::new().load(text).set_name(name).into_function().unwrap();
        }
    }
}

#[test]
fn a_script_finds_just_the_calls_that_they_name_and_none_panics() {
    let files = underfoot_lua::definitions::files();
    let lines = files.iter().flat_map(|(_, text)| text.lines());
    let names: Vec<_> =
        lines.filter_map(|line| line.strip_prefix("function ")?.split('(').next()).collect();
    Folder::new().run("definitions", include_str!("lua/definitions.lua"), &[&names.join(" ")]);
}
