//! The library's modules depend one way, in the order of the table in `ARCHITECTURE.md`.

use std::collections::HashMap;
use std::fs::{read_dir, read_to_string};
use std::path::{Path, PathBuf};

/// The row of each module in the table.
fn rows(architecture: &str) -> HashMap<&str, usize> {
    let table = architecture.lines().skip_while(|line| !line.starts_with("| Module |"));
    let firsts = table.skip(2).map_while(|line| line.strip_prefix('|')?.split('|').next());
    let names = |(row, cell)| str::split(cell, '`').skip(1).step_by(2).map(move |name| (name, row));
    firsts.enumerate().flat_map(names).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// The module behind each name that the crate's root passes on.
fn exports(root: &str) -> HashMap<&str, &str> {
    let statements = root.split("\npub use ").skip(1).filter_map(|it| it.split(';').next());
    let paths = statements.filter_map(|path| path.split_once("::"));
    paths.flat_map(|(module, names)| words(names).map(move |name| (name, module))).collect()
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match read_dir(path) {
        _ if path.file_stem().is_some_and(|name| name == "tests") => Vec::new(),
        Ok(folder) => folder.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The names that code takes from the crate's root, in a file so many modules below that. Comments
/// and a closing module of tests may name anything.
fn used(source: &str, depth: usize) -> Vec<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let code: Vec<_> = source.lines().filter_map(|line| line.split("//").next()).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let names = code.split("crate::").skip(1).flat_map(|path| {
        let group = path.strip_prefix('{').and_then(|rest| rest.split(';').next());
        words(group.unwrap_or(path)).take(if group.is_some() { usize::MAX } else { 1 })
    });
    names.map(String::from).collect()
}

#[test]
fn a_module_uses_only_those_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let architecture = read_to_string(src.join("../../../ARCHITECTURE.md")).unwrap();
    let root = read_to_string(src.join("lib.rs")).unwrap();
    let (rows, exports) = (rows(&architecture), exports(&root));
    let (mut uses, mut upward) = (0, Vec::new());
    for file in sources(&src).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let path = file.strip_prefix(&src).unwrap().with_extension("");
        let parts: Vec<_> = path.iter().filter_map(|part| part.to_str()).collect();
        let own = rows.get(parts[0]).unwrap_or_else(|| panic!("the table lacks `{}`", parts[0]));
        let depth = parts.iter().filter(|&&part| part != "mod").count();
        for name in used(&read_to_string(&file).unwrap(), depth) {
            let module = exports.get(&*name).copied().unwrap_or(&name);
            uses += usize::from(rows.contains_key(module));
            if rows.get(module).is_some_and(|row| row > own) {
                upward.push(format!("{} uses {name}, of `{module}`", file.display()));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
    assert!(uses > 1000, "only {uses} uses were found");
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let source = "use crate::{\n World, map::Map};\nuse super::super::crowd::Crowd;\n\
                  fn f(_: crate::path::Path, _: super::Own) {} // crate::cell";
    assert_eq!(used(source, 2), ["World", "map", "Map", "crowd", "path"]);
}
